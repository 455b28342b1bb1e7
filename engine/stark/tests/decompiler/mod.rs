//! The decompiler on seeded scripts, tidy and tangled, against what ScummVM 2.7.0 prints for them.
//!
//! To record again, set `WAYFARER_WRITE_ARCHIVE` to the `45/02/02.xarc` of a copy of the probe, run
//! this test, and keep what ScummVM's `dumpLocation` prints there from the first generated script on.
//! `tools/oracles/stark.py` runs that command.

use std::path::Path;
use wayfarer_core::game::Settings;
use wayfarer_core::steps::Session;
use wayfarer_core::vfs::{Vfs, Xarc};
use wayfarer_stark::format::opcode::Opcode;
use wayfarer_stark::format::xrc::{Argument, Command, Kind, Payload, Resource, Xrc, subtype};
use wayfarer_stark::{Edition, create};

const SCRIPTS: u16 = 400;
const ARCHIVE: &str = "45/02/02.xarc";

/// Commands as an opcode and its links, under construction.
struct Program {
    seed: u64,
    commands: Vec<(Opcode, Vec<usize>)>,
}

impl Program {
    fn below(&mut self, bound: usize) -> usize {
        self.seed = wayfarer_core::hash::mix(self.seed, 0);
        self.seed as usize % bound
    }

    fn add(&mut self, opcode: Opcode, links: Vec<usize>) -> usize {
        self.commands.push((opcode, links));
        self.commands.len() - 1
    }

    /// A block that leads on to `next`, built from its end. Returns its first command.
    fn block(&mut self, mut next: usize, depth: usize) -> usize {
        for _ in 0..self.below(3) + usize::from(depth == 0) {
            next = match self.below(if depth < 3 { 12 } else { 6 }) {
                0..5 => self.add(Opcode::GameLoop, vec![next]),
                5 if depth > 0 => self.add(Opcode::GameLoop, vec![1]),
                5..9 => {
                    let sides = vec![self.block(next, depth + 1), self.block(next, depth + 1)];
                    self.add(Opcode::IsRandom, sides)
                }
                9..11 => {
                    let test = self.add(Opcode::IsRandom, vec![next, next]);
                    let side = self.below(2);
                    self.commands[test].1[side] = self.block(test, depth + 1);
                    test
                }
                _ => {
                    let head = self.add(Opcode::GameLoop, vec![next]);
                    self.commands[head].1[0] = self.block(head, depth + 1);
                    head
                }
            };
        }
        next
    }

    fn tangle(&mut self) -> usize {
        let count = 2 + self.below(7);
        for own in 2..2 + count {
            let mut links: Vec<_> =
                (0..1 + self.below(2)).map(|_| 1 + self.below(count + 1)).collect();
            let side = self.below(links.len());
            links[side] = if own == count + 1 { links[side] } else { own + 1 };
            self.add(if links.len() == 2 { Opcode::IsRandom } else { Opcode::GameLoop }, links);
        }
        2
    }
}

fn script(number: u16) -> Resource {
    let commands = vec![(Opcode::Begin, vec![1]), (Opcode::End, Vec::new())];
    let mut program = Program { seed: number.into(), commands };
    program.commands[0].1[0] =
        if number.is_multiple_of(2) { program.block(1, 0) } else { program.tangle() };
    // One in eight keeps its unreachable commands.
    let mut reached = vec![0];
    for at in 0.. {
        let Some(&command) = reached.get(at) else { break };
        for &link in &program.commands[command].1 {
            reached.extend((!reached.contains(&link)).then_some(link));
        }
    }
    let kept = program
        .commands
        .iter()
        .enumerate()
        .filter(|(index, _)| number % 16 < 2 || reached.contains(index));
    let commands = kept.map(|(index, (opcode, links))| {
        let operand = opcode.operands().first().map(|_| index);
        let arguments =
            links.iter().copied().chain(operand).map(|it| Argument::Integer(it as i32)).collect();
        Resource::new(
            Kind::COMMAND,
            opcode.code(),
            index as u16,
            "",
            Payload::Command(Command { arguments }),
        )
    });
    let payload = Payload::Script(Default::default());
    Resource::new(
        Kind::SCRIPT,
        subtype::SCRIPT_SUBROUTINE,
        100 + number,
        format!("Generated {number}"),
        payload,
    )
    .with_children(commands)
}

/// Each script's text, without the fields that all share.
fn scripts_of(dump: &str) -> Vec<String> {
    let lines = |script: &str| {
        let (name, rest) = script.split_once(" - ").unwrap();
        format!("{name}:{}", rest.split_once("Decompiled output").unwrap().1)
    };
    dump.split("- Script - Generated ").skip(1).map(lines).collect()
}

#[test]
fn generated_scripts_decompile_as_in_scummvm() {
    let probe = Vfs::folder(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/probe/game"));
    let mut archive = Xarc::parse(&probe.read(ARCHIVE).unwrap()).unwrap();
    let member = archive.members.iter_mut().find(|member| member.name.ends_with(b".xrc")).unwrap();
    member.data = Xrc::read(&member.data)
        .unwrap()
        .root
        .with_children((0..SCRIPTS).map(script))
        .write()
        .unwrap();
    let archive = archive.to_bytes().unwrap();
    if let Some(path) = option_env!("WAYFARER_WRITE_ARCHIVE") {
        std::fs::write(path, &archive).unwrap();
    }
    let vfs = Vfs::memory("generated", [(ARCHIVE, archive)]).unwrap().over(&probe);
    let game = create(vfs.clone(), Edition::guess(&vfs), 1, Settings::default()).unwrap();
    let ours = scripts_of(&Session::new(game).run("changeLocation 45 02\ndumpLocation").unwrap());
    let theirs = scripts_of(include_str!("scummvm.txt"));
    assert_eq!(theirs.len(), usize::from(SCRIPTS));
    let differing: Vec<_> =
        ours.iter().zip(&theirs).filter(|(ours, theirs)| ours != theirs).collect();
    let shown =
        differing.iter().take(12).map(|(ours, theirs)| format!("ours {ours}ScummVM's {theirs}"));
    assert!(differing.is_empty(), "{} differ:\n{}", differing.len(), shown.collect::<String>());
}
