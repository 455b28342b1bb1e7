//! Random stories, saved at a random tick and continued after random edits.
//!
//! Every deed adds 1 to a variable of its own, and stands in a block or topic that runs once.

use super::*;
use wayfarer_core::game::Value;
use wayfarer_core::hash;

const CASES: u64 = 20;
const DEEDS: usize = 200;

struct Dice(u64);

impl Dice {
    fn below(&mut self, count: usize) -> usize {
        self.0 = hash::mix(self.0, 1);
        (self.0 % count as u64) as usize
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Statement {
    Deed(usize),
    Say(usize),
    Wait(usize),
}

#[derive(Clone, Debug)]
struct Block {
    is_topic: bool,
    is_cutscene: bool,
    wording: usize,
    /// The deed that no edit removes, without which the block would be another.
    core: usize,
    statements: Vec<Statement>,
}

#[derive(Clone, Debug)]
struct Place {
    id: usize,
    level: usize,
    blocks: Vec<Block>,
}

#[derive(Clone, Debug, Default)]
struct Story {
    /// The first is the start.
    places: Vec<Place>,
    /// How many numbers have been given out.
    numbers: usize,
}

impl Story {
    fn new(dice: &mut Dice) -> Self {
        let mut story = Self::default();
        (0..3).for_each(|_| story.add_place(dice));
        story
    }

    fn number(&mut self) -> usize {
        self.numbers += 1;
        self.numbers
    }

    fn statement(&mut self, dice: &mut Dice) -> Statement {
        [Statement::Deed, Statement::Say, Statement::Wait][dice.below(3)](self.number())
    }

    fn block(&mut self, dice: &mut Dice) -> Block {
        let (core, wording) = (self.number(), self.number());
        let mut statements: Vec<_> = (0..1 + dice.below(4)).map(|_| self.statement(dice)).collect();
        statements.insert(dice.below(statements.len() + 1), Statement::Deed(core));
        let (is_topic, is_cutscene) = (dice.below(2) == 0, dice.below(3) > 0);
        Block { is_topic, is_cutscene, wording, core, statements }
    }

    fn add_place(&mut self, dice: &mut Dice) {
        let blocks = (0..2 + dice.below(2)).map(|_| self.block(dice)).collect();
        let place = Place { id: self.number(), level: dice.below(2), blocks };
        self.places.push(place);
    }

    fn edit(&mut self, dice: &mut Dice, favoured: usize) {
        let (block, statement) = (self.block(dice), self.statement(dice));
        let (number, count) = (self.number(), self.places.len());
        let at = if dice.below(3) == 0 { dice.below(count) } else { favoured % count };
        let blocks = &mut self.places[at].blocks;
        let (one, other) = (dice.below(blocks.len()), dice.below(blocks.len()));
        let Block { statements, core, .. } = &mut blocks[one];
        let (first, second) = (dice.below(statements.len()), dice.below(statements.len()));
        match dice.below(15) {
            0 | 1 => statements.insert(first, statement),
            2 | 3 if statements[first] != Statement::Deed(*core) => _ = statements.remove(first),
            4 => statements.swap(first, second),
            5 => statements.reverse(),
            6 => {
                blocks[one].wording = number;
                for statement in &mut blocks[one].statements {
                    if let Statement::Say(line) = statement {
                        *line += 1000;
                    }
                }
            }
            7 => blocks[one].is_cutscene ^= true,
            8 => blocks.insert(one, block),
            9 if blocks.len() > 2 => _ = blocks.remove(one),
            10 => blocks.swap(one, other),
            11 => self.places[at].level += 1,
            12 => self.places.swap(0, at),
            13 if at > 0 && count > 2 => _ = self.places.remove(at),
            14 => self.add_place(dice),
            _ => {}
        }
    }

    fn deeds(&self) -> impl Iterator<Item = (&Block, usize)> {
        self.places.iter().flat_map(|place| &place.blocks).flat_map(|block| {
            block.statements.iter().filter_map(move |statement| match statement {
                Statement::Deed(deed) => Some((block, *deed)),
                _ => None,
            })
        })
    }

    fn sources(&self) -> Sources {
        let mut manifest = format!("version = 1\nid = 'story'\nstart = 'p{}'\n", self.places[0].id);
        (0..DEEDS).for_each(|deed| manifest += &format!("variables.d{deed} = 0\n"));
        for (at, Place { id, level, blocks }) in self.places.iter().enumerate() {
            let next = self.places[(at + 1) % self.places.len()].id;
            let mut script = "on use talker { dialog chat }\n".to_owned();
            let mut topics = String::new();
            for block in blocks {
                let (body, wording) = (block.body(), block.wording);
                match block.is_topic {
                    true => {
                        topics +=
                            &format!("{{ ask = 'Ask{wording}', once = true, then = '{body}' }}, ")
                    }
                    false => script += &format!("on enter once=true {{ {body} }}\n"),
                }
            }
            manifest += &format!(
                "[places.p{id}]\nlevel = 'l{level}'\nscript = '''\n{script}'''\n\
                 hotspots.out = {{ rect = [0, 0, 9, 9], exit = 'p{next}' }}\n\
                 hotspots.talker.rect = [20, 0, 29, 9]\n\
                 dialogs.chat.topics = [{topics}{{ ask = 'Bye', end = true }}, {{ ask = 'Hm' }}]\n"
            );
        }
        Sources::from_manifest(&manifest)
    }
}

impl Block {
    fn body(&self) -> String {
        let text = |statement: &Statement| match statement {
            Statement::Deed(deed) => format!("d{deed} += 1"),
            Statement::Say(line) => format!("say \"Line{line}--\""),
            Statement::Wait(number) => format!("wait {}", 200 + number),
        };
        let body = self.statements.iter().map(text).collect::<Vec<_>>().join("; ");
        if self.is_cutscene { format!("cutscene {{ {body} }}") } else { body }
    }
}

/// Asks all that there is to ask, and leaves a conversation if one is going on.
fn finish_talk(session: &mut Session, pause: &mut dyn FnMut(&mut Session)) {
    loop {
        pause(session);
        let offered = session.run("choices").unwrap();
        let line = offered.lines().find(|it| it.contains("Ask"));
        let Some(line) = line.or(offered.lines().find(|it| it.contains("Bye"))) else { return };
        session.run(&format!("key {}", &line[..1])).unwrap();
    }
}

/// Goes round all places, from one in which a script may be running.
fn tour(session: &mut Session, places: usize, pause: &mut dyn FnMut(&mut Session)) {
    for _ in 0..=places {
        finish_talk(session, pause);
        session.run("use talker").unwrap();
        finish_talk(session, pause);
        session.run("click 7 39").unwrap();
    }
    pause(session);
}

fn count(session: &Session, deed: usize) -> i64 {
    match session.game().variable(&format!("d{deed}")).unwrap() {
        Value::Number(count) => count,
        Value::Text(text) => panic!("{text}"),
    }
}

#[test]
fn a_save_loads_gives_control_and_repeats_nothing() {
    let mut saved_without_control = 0;
    for seed in 0..CASES {
        let mut dice = Dice(seed);
        let old = Story::new(&mut dice);
        let (mut session, mut saves) = (start(&build(&old.sources())), Vec::new());
        session.run("newGame").unwrap();
        let mut moments = Dice(seed + CASES);
        tour(&mut session, 2, &mut |session| {
            for _ in 0..12 {
                session.run(&format!("frames {}", 1 + moments.below(9))).unwrap();
                saves.push(session.game().fork());
            }
            session.run("wait 6\nsettle").unwrap();
        });
        let mut new = old.clone();
        let favoured = dice.below(3);
        (0..1 + dice.below(6)).for_each(|_| new.edit(&mut dice, favoured));
        let game = build(&new.sources());
        for _ in 0..4 {
            let before = Session::new(saves[dice.below(saves.len())].fork());
            saved_without_control += usize::from(!before.game().status().settled);
            let mut session = resume(&game, &before.game().snapshot());
            let context = format!("seed {seed}\n{old:?}\n{new:?}");
            tour(&mut session, new.places.len(), &mut |session| {
                session.run("wait 6\nsettle").unwrap_or_else(|error| panic!("{error}\n{context}"));
            });
            for (block, deed) in new.deeds() {
                // What is added to a block that has begun may come too late for this player.
                let is_old = |deed| old.deeds().any(|it| it.1 == deed);
                let may_be_missed = !is_old(deed) && is_old(block.core);
                let count = count(&session, deed);
                assert!(
                    count == 1 || (count == 0 && may_be_missed),
                    "d{deed} = {count}, {context}"
                );
            }
            assert_eq!(session.game().faults(), [], "{context}");
        }
    }
    assert!(saved_without_control > CASES as usize / 2, "{saved_without_control}");
}
