//! Games with randomly damaged trees are played, drawn, dumped, saved and checked. Nothing may
//! panic or hang. `WAYFARER_MUTATIONS=FIRST..END` chooses other seeds, for a long run.

use super::*;
use std::ops::Range;
use std::path::Path;
use std::sync::mpsc;
use std::time::Duration;
use wayfarer_core::hash;
use wayfarer_stark::format::opcode::{Opcode, Type};
use wayfarer_stark::format::xrc::{Argument, Command, Reference, Xrc};

/// Far more than any case needs on a busy machine.
const HANG: Duration = Duration::from_secs(120);
const NUMBERS: [i32; 12] = [0, 1, 1, 1, 2, 3, -1, 100, 65_535, 1 << 24, i32::MAX, i32::MIN];
const FLOATS: [f32; 8] = [0.0, 1e-30, -1.0, 1e9, f32::MAX, f32::MIN, f32::INFINITY, f32::NAN];
/// The length of a nameless resource's header, and of what follows its payload.
const FRAME: (usize, usize) = (10, 4);

/// Added to every name and text, so that a report which quotes one gives itself away.
const CONTENT: &str = "spoiler";

struct Dice(u64);

impl Dice {
    fn below(&mut self, end: usize) -> usize {
        self.0 = hash::mix(self.0, 1);
        (self.0 >> 11) as usize % end.max(1)
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())].clone()
    }
}

/// A game to damage, and the address of each resource of its world.
struct Base {
    game: Built,
    addresses: Vec<Reference>,
}

impl Base {
    fn new(mut game: Built) -> Self {
        fn list(resource: &Resource, parent: &Reference, all: &mut Vec<Reference>) {
            let own = parent.child(resource.kind, resource.index);
            resource.children.iter().for_each(|child| list(child, &own, all));
            all.push(own);
        }
        game.files.retain(|path, _| !path.starts_with("lang/"));
        let (mut addresses, none) = (Vec::new(), Reference::default());
        let paths = game.files.keys().filter(|it| it.ends_with(".xarc") && is_world(it));
        for path in &Vec::from_iter(paths.cloned()) {
            game.edit_tree(path, |root| root.visit_mut(&mut mark_content)).unwrap();
            let level = u16::from_str_radix(&path[..2], 16).ok().filter(|_| path.len() > 10);
            let parent = level.map_or(none.clone(), |level| none.child(Kind::LEVEL, level));
            list(&game.tree(path).unwrap(), &parent, &mut addresses);
        }
        Self { game, addresses }
    }

    /// Mostly a resource of the wanted type; else any, or one that does not exist.
    fn reference(&self, dice: &mut Dice, wanted: Option<Kind>) -> Reference {
        let fitting: Vec<_> = self.addresses.iter().filter(|it| it.kind() == wanted).collect();
        match dice.below(12) {
            0 => Reference::default(),
            1 => dice.pick(&self.addresses).child(wanted.unwrap_or_default(), 999),
            3.. if !fitting.is_empty() => dice.pick(&fitting).clone(),
            _ => dice.pick(&self.addresses),
        }
    }

    fn argument(&self, dice: &mut Dice, wanted: Type) -> Argument {
        let any = [Type::Integer, Type::Hex, Type::Entry];
        let kind = match if dice.below(20) == 0 { dice.pick(&any) } else { wanted } {
            Type::Integer | Type::Flag | Type::Switch => {
                return Argument::Integer(dice.pick(&NUMBERS));
            }
            Type::Hex => {
                return Argument::Text(dice.pick(&["45", "45", "00", "01", "2", "", "z"]).into());
            }
            Type::Place => dice.pick(&[Kind::BOOKMARK, Kind::ITEM, Kind::PATH]),
            Type::Entry => Kind::BOOKMARK,
            Type::Resource(kind) => kind,
        };
        Argument::Reference(self.reference(dice, Some(kind)))
    }

    /// Makes a script run in every tick, with commands and links chosen by chance.
    fn rewrite_script(&self, dice: &mut Dice, script: &mut Resource) {
        let count = 2 + dice.below(12);
        let command = |index: usize| {
            let opcode = if index == 0 { Opcode::Begin } else { dice.pick(Opcode::ALL) };
            let mut link = || if dice.below(5) == 0 { dice.below(count) } else { index + 1 } as i32;
            let links = (0..opcode.flow().link_count()).map(|_| Argument::Integer(link()));
            let mut arguments = Vec::from_iter(links);
            arguments.extend(opcode.operands().iter().map(|it| self.argument(dice, it.kind)));
            let payload = Payload::Command(Command { arguments });
            Resource::new(Kind::COMMAND, opcode.code(), index as u16, "", payload)
        };
        script.children = (0..count).map(command).collect();
        if let (Payload::Script(data), 1..) = (&mut script.payload, dice.below(4)) {
            (script.subtype, data.mode, data.trigger) = (4, 0, dice.pick(&[0, 0, 0, 1, 2, 3]));
        }
    }

    fn mutate(&self, dice: &mut Dice, resource: &mut Resource) {
        let (count, how) = (resource.children.len(), dice.below(12));
        let repoint = |dice: &mut Dice, it: &mut Reference| *it = self.reference(dice, it.kind());
        match (how, &mut resource.payload) {
            (0, _) if count > 0 => drop(resource.children.remove(dice.below(count))),
            (1, _) if count > 0 => resource.children.push(dice.pick(&resource.children)),
            (2, _) if count > 0 => {
                let child = resource.children.remove(dice.below(count));
                let at = dice.below(count - 1);
                resource
                    .children
                    .get_mut(at)
                    .into_iter()
                    .for_each(|it| it.children.push(child.clone()));
            }
            (3, _) => resource.index = dice.below(4) as u16,
            (4, _) => resource.subtype = dice.below(11) as u8,
            // A line's text would become another type's file name, which reports do give.
            (5, Payload::Speech(_)) => {}
            (5, _) if dice.below(3) == 0 => resource.kind = Kind(dice.below(40) as u8),
            (6..10, Payload::Script(_)) => self.rewrite_script(dice, resource),
            (6..9, Payload::Item(item)) => repoint(dice, &mut item.reference),
            (6..8, Payload::AnimHierarchy(hierarchy)) => {
                hierarchy.base = self.reference(dice, Some(Kind::ANIM_HIERARCHY));
            }
            (8, Payload::AnimHierarchy(hierarchy)) => {
                hierarchy.anims.iter_mut().for_each(|it| repoint(dice, it))
            }
            (6..9, Payload::Dialog(dialog)) => {
                for reply in dialog.topics.iter_mut().flat_map(|topic| &mut topic.replies) {
                    reply.condition_script = self.reference(dice, Some(Kind::SCRIPT));
                    reply.next_script = self.reference(dice, Some(Kind::SCRIPT));
                    (reply.condition, reply.next_dialog) =
                        (dice.below(8) as u32, resource.index.into());
                    reply.line_pairs.truncate(dice.below(2));
                }
            }
            _ => damage_payload(dice, resource),
        }
    }
}

fn mark_content(resource: &mut Resource) {
    if resource.name != b"Diary" {
        resource.name.extend(CONTENT.bytes());
    }
    match &mut resource.payload {
        Payload::Speech(speech) => speech.text.extend(CONTENT.bytes()),
        Payload::Image(image) => image.text.extend(CONTENT.bytes()),
        _ => {}
    }
}

fn is_world(path: &str) -> bool {
    !path.starts_with("static/") && path != "x.xarc"
}

/// Cuts a payload short, or puts an extreme number somewhere in it.
fn damage_payload(dice: &mut Dice, resource: &mut Resource) {
    let bare = Resource::new(resource.kind, resource.subtype, 0, "", resource.payload.clone());
    let mut file = bare.write().unwrap();
    let length = file.len() - FRAME.0 - FRAME.1;
    let mut bytes = file.split_off(FRAME.0);
    bytes.truncate(if dice.below(8) == 0 { dice.below(length) } else { length });
    let word = [dice.pick(&NUMBERS).to_le_bytes(), dice.pick(&FLOATS).to_le_bytes()][dice.below(2)];
    // Fields follow texts of any length, so they line up with one end or the other.
    let at = 4 * dice.below(bytes.len() / 4) + dice.pick(&[0, bytes.len() % 4]);
    bytes.iter_mut().skip(at).zip(word).for_each(|(byte, new)| *byte = new);
    let damaged = Resource { payload: Payload::Unknown(bytes), ..bare }.write().unwrap();
    resource.payload = Xrc::read(&damaged).unwrap().root.payload;
}

fn mutated(base: &Base, dice: &mut Dice) -> Built {
    let mut game = base.game.clone();
    for path in base.game.files.keys().filter(|path| path.ends_with(".xarc")) {
        let mutations =
            if is_world(path) { dice.below(12) } else { dice.below(8).saturating_sub(4) };
        let change = |root: &mut Resource| {
            // Choosing the type first keeps commands and faces from drawing all the damage.
            let mut kinds = Vec::new();
            root.visit_mut(&mut |resource| kinds.push(resource.kind));
            let mut distinct = Vec::from_iter(std::collections::BTreeSet::from_iter(kinds.clone()));
            distinct.extend([Kind::SCRIPT; 6]);
            for _ in 0..mutations {
                let kind = dice.pick(&distinct);
                let mut left = dice.below(kinds.iter().filter(|it| **it == kind).count());
                root.visit_mut(&mut |resource| {
                    if resource.kind == kind {
                        (left == 0).then(|| base.mutate(dice, resource));
                        left = left.wrapping_sub(1);
                    }
                });
            }
        };
        game.edit_tree(path, change).unwrap();
    }
    game
}

/// Says whether the game got as far as a location.
fn exercise(base: &Base, seed: u64) -> bool {
    const STEPS: &str = "frames 30;frames 30;wait 4;pixels;pixels;hotspots;choose 1;key Escape;key i;\
        key x;key Tab;keydown Left;keyup Left;key F1;key F4;key F5;key F7;rightclick 300 300;newGame;\
        changeLocation 45 00;changeLocation 45 01;changeLocation 45 02;dumpLocation;dumpGlobal;\
        dumpLevel;dumpStatic;dumpKnowledge;listScripts;listAnimations;listInventoryItems;\
        testDecompiler;waiting;diary;showFloor on;rewind 1;trace on;find a";
    let dice = &mut Dice(seed);
    let Ok(mut session) = open_as(&mutated(base, dice), |_| ()) else { return false };
    // A step may be refused, since what it names may be gone.
    let _ = session.run("set enable_time_skip true\npixels\nnewGame\nframes 5\npixels");
    let has_started = session.game().status().started;
    for _ in 0..40 {
        let _ = session.run(&match dice.below(8) {
            0 | 1 => format!("click {} {}\nframes 9", dice.below(640), dice.below(480)),
            2 => format!("forceScript {}\nframes 9", dice.below(30)),
            3 => format!("forceAnimation {}\nframes 3\npixels", dice.below(20)),
            _ => dice.pick(&Vec::from_iter(STEPS.split(';'))).into(),
        });
        std::hint::black_box(session.game().audio());
    }
    let (game, mut copy) = (session.game(), session.game().fork());
    copy.restore(game.identity().state_version, &game.snapshot()).unwrap();
    copy.tick();
    let report = game.check(&|_, _| ());
    let mut lines = report.notes.iter().chain(&report.faults);
    assert_eq!(lines.find(|line| line.contains(CONTENT)), None);
    has_started
}

fn seeds() -> Range<u64> {
    let Some(chosen) = std::env::var_os("WAYFARER_MUTATIONS") else { return 0..16 };
    let (first, end) = chosen.to_str().and_then(|it| it.split_once("..")).expect("FIRST..END");
    first.parse().unwrap()..end.parse().unwrap()
}

#[test]
fn damaged_trees_neither_panic_nor_hang() {
    let folder = Vfs::folder(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/probe/game"));
    let mut probe = Built::default();
    for found in folder.files().files {
        probe.add(String::from_utf8_lossy(&found.name), folder.read(&found.name).unwrap());
    }
    // The second has what the probe lacks: videos, paths, level templates and every opcode.
    let everything = build(&crate::fixture());
    let (bases, (sender, outcomes)) = ([probe, everything].map(Base::new), mpsc::channel());
    std::thread::spawn(move || {
        for seed in seeds() {
            let case = std::panic::AssertUnwindSafe(|| exercise(&bases[seed as usize % 2], seed));
            sender.send(std::panic::catch_unwind(case).ok()).unwrap();
        }
    });
    let (mut started, mut panicked) = (0, Vec::new());
    for seed in seeds() {
        match outcomes.recv_timeout(HANG).unwrap_or_else(|_| panic!("seed {seed} hangs")) {
            Some(has_started) => started += usize::from(has_started),
            None => panicked.push(seed),
        }
    }
    assert_eq!(panicked, [0; 0], "these seeds panic");
    assert!(2 * started >= seeds().count(), "only {started} games could be played");
}
