//! Scripts of random instructions, and damaged saves: neither may panic or hang the engine.

use super::start;
use crate::resource::build::GameSource;
use crate::resource::{Title, Version};
use crate::vm::disassemble::disassemble;
use crate::vm::opcodes::{self, Operand, Row, Table, Tail};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use wayfarer_core::game::{Button, Game, Input, Message};
use wayfarer_core::gfx::Canvas;

const GAMES: [(Version, Title); 5] = [
    (Version::V4, Title::Loom),
    (Version::V5, Title::Atlantis),
    (Version::V6, Title::Tentacle),
    (Version::V6, Title::SamAndMax),
    (Version::V6, Title::Fan),
];
const CASES: u64 = 30;
/// These globals hold the numbers that do not fit an instruction.
const EXTREMES: [(u8, i32); 3] = [(140, i32::MAX), (141, i32::MIN), (142, 65536)];
const KERNEL_CALLS: [std::ops::Range<i16>; 3] = [3..10, 104..125, 206..216];

/// Writes well-formed instructions with senseless operands.
struct Scribbler {
    version: Version,
    random: Xoshiro256PlusPlus,
    code: Vec<u8>,
}

impl Scribbler {
    fn number(&mut self) -> i16 {
        match self.random.random_range(0..10) {
            0..4 => 1,
            4..7 => self.random.random_range(0..6),
            7 | 8 => self.random.random_range(-20..340),
            _ => *[i16::MIN, i16::MAX, -1, 255].choose(&mut self.random).unwrap(),
        }
    }

    fn variable(&mut self) -> u8 {
        match self.random.random_range(0..3) {
            0 => self.random.random_range(0..80),
            _ => self.random.random_range(140..146),
        }
    }

    fn push(&mut self) {
        match self.random.random_ratio(1, 5) {
            true => {
                let variable = self.variable();
                self.code.extend([0x02, variable]);
            }
            false => {
                let number = self.number();
                self.push_number(number);
            }
        }
    }

    fn push_number(&mut self, number: i16) {
        self.code.push(0x01);
        self.code.extend(number.to_le_bytes());
    }

    fn row(&mut self, table: &Table) -> &'static Row {
        loop {
            let row = table.rows.choose(&mut self.random).unwrap();
            let ends = matches!(&*row.name(), "end" | "control" | "system" | "stopScript");
            if row.is_in(self.version) && (!ends || self.random.random_ratio(1, 10)) {
                return row;
            }
        }
    }

    fn instruction(&mut self) {
        let row = self.row(opcodes::of(self.version));
        let mut subs = match row.tail {
            Tail::None => Vec::new(),
            Tail::One(table) => vec![self.row(table)],
            Tail::Many(table) => (0..3).map(|_| self.row(table)).collect(),
        };
        let last = subs.iter().position(|row| row.operands.contains(&Operand::Last));
        subs.truncate(last.map_or(subs.len(), |last| last + 1));
        let rows = || [row].into_iter().chain(subs.iter().copied());
        if self.version == Version::V6 {
            rows().for_each(|row| self.stack_operands(row));
        }
        rows().for_each(|row| self.write(row));
        if let (Tail::Many(table), None) = (row.tail, last) {
            self.code.push(table.form.end);
        }
    }

    fn stack_operands(&mut self, row: &Row) {
        for operand in row.operands {
            match operand {
                Operand::Pop | Operand::Discard => self.push(),
                Operand::PopList => {
                    let calls = KERNEL_CALLS.choose(&mut self.random).unwrap().clone();
                    let (first, more) =
                        (self.random.random_range(calls), self.random.random_range(0..9));
                    self.push_number(first);
                    (0..more).for_each(|_| self.push());
                    self.push_number(more + 1);
                }
                _ => {}
            }
        }
    }

    fn write(&mut self, row: &Row) {
        let has_sentinel = row.operands.iter().any(|it| matches!(it, Operand::EndIf(_)));
        let chosen = self.random.random::<u8>() & self.random.random::<u8>();
        let mut flags = if has_sentinel { 0 } else { chosen & row.flag_bits() };
        self.code.push(row.codes.choose(&mut self.random).unwrap() | flags);
        for operand in row.operands {
            let (variable, [low, high]) = (self.variable(), self.number().to_le_bytes());
            let bytes: &[u8] = match operand {
                Operand::Byte | Operand::Word if flags & 0x80 != 0 => &[variable, 0],
                Operand::Byte if has_sentinel => &[low & 0x7F],
                Operand::Byte | Operand::U8 => &[low],
                Operand::Word | Operand::I16 => &[low, high],
                Operand::U24 => &[low & 7, 0, 0],
                Operand::Flags => &[0],
                Operand::Variable | Operand::Result | Operand::Update | Operand::Holder => {
                    &[variable, 0]
                }
                Operand::Variable8 | Operand::Result8 | Operand::Update8 | Operand::Holder8 => {
                    &[variable]
                }
                Operand::Jump => &[0, 0],
                Operand::List => &[1, low, high, 0x81, variable, 0, 0xFF],
                Operand::Bytes => &[2, low, high],
                Operand::Words => &[1, low, high],
                Operand::Message => &[
                    b'A',
                    b' ',
                    0xFF,
                    3,
                    0xFF,
                    [4, 5, 6, 7, 9, 10, 12, 14][low as usize % 8],
                    variable,
                    0,
                    b'B',
                    0,
                ],
                Operand::Name => &[b'.', b'/', low | 0x80, 0],
                Operand::Instruction => &[0x46, 0, 0],
                _ => &[],
            };
            self.code.extend(bytes);
            flags = if *operand == Operand::Flags { 0 } else { flags };
            flags <<= u8::from(matches!(operand, Operand::Byte | Operand::Word | Operand::Skip));
        }
    }

    /// Enters the room with an actor in it, and fills the variables of [`EXTREMES`].
    fn opening(&mut self) {
        for (variable, value) in EXTREMES {
            // (high * 256) * 256 + low, where a low half of -1 borrows from the high one.
            let (high, low) = ((value.wrapping_add(1) >> 16) as i16, value as i16);
            if self.version == Version::V6 {
                for (number, opcode) in [(high, 0xBD), (256, 0x16), (256, 0x16), (low, 0x14)] {
                    self.push_number(number);
                    self.code.push(opcode);
                }
                self.code.extend([0x42, variable]);
            } else {
                for (number, opcode) in [(high, 0x1A), (256, 0x1B), (256, 0x1B), (low, 0x5A)] {
                    self.code.extend([opcode, variable, 0]);
                    self.code.extend(number.to_le_bytes());
                }
            }
        }
        self.code.extend(match self.version {
            Version::V6 => {
                &b"\0\x01\x7B\0\x01\x9D\xC5\0\x01\x9D\x4C\0\x01\0\x50\0\x60\0\x01\x7F\x6B\x92"[..]
            }
            _ => b"\x72\x01\x13\x01\x01\x01\xFF\x2D\x01\x01\x01\x01\x50\0\x60\0\x2C\x03",
        });
    }

    fn script(&mut self, instructions: usize) -> Vec<u8> {
        let is_v6 = self.version == Version::V6;
        for _ in 0..instructions {
            self.instruction();
            if self.random.random_ratio(1, 10) {
                self.code.push(if is_v6 { 0x6C } else { 0x80 });
            }
        }
        self.code.push(if is_v6 { 0x66 } else { 0xA0 });
        let code = std::mem::take(&mut self.code);
        assert_eq!(disassemble(self.version, &code, 0).1, None);
        code
    }
}

fn wild_game(version: Version, title: Title, seed: u64) -> Box<dyn Game> {
    let random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut scribbler = Scribbler { version, random, code: Vec::new() };
    let mut source = GameSource::sample(version);
    scribbler.opening();
    // The first script starts the others, so that one that sleeps for good stops nothing else.
    for script in 2..8 {
        scribbler.code.extend(match version {
            Version::V6 => vec![0, script, 0, 0, 0x5F],
            _ => vec![0x0A, script, 0xFF],
        });
    }
    source.scripts = (1..8).map(|number| (number, scribbler.script(60))).collect();
    start(&source, title)
}

fn play(game: &mut dyn Game, ticks: i32) {
    for tick in 0..ticks {
        game.input(Input::Move(tick * 37 % 640, tick * 53 % 480));
        game.input([Input::Press(Button::Left), Input::Release(Button::Left)][tick as usize % 2]);
        game.tick();
        game.audio();
    }
    game.draw(&mut Canvas::new(), 0.0);
}

#[test]
fn senseless_scripts_are_played_past_and_can_be_saved() {
    for (version, title) in GAMES {
        let mut faults = 0;
        for seed in 0..CASES {
            let mut game = wild_game(version, title, seed);
            play(&mut *game, 10);
            let mut loaded = wild_game(version, title, seed);
            loaded.restore(game.identity().state_version, &game.snapshot()).unwrap();
            // Scripts can turn subtitles off, which is the player's setting.
            loaded.tell(Message::Settings(game.settings().clone()));
            play(&mut *game, 10);
            play(&mut *loaded, 10);
            assert_eq!(game.hash(), loaded.hash(), "{version:?} {title:?}, seed {seed}");
            faults += game.faults().len() as u64;
        }
        assert!(faults > CASES, "{version:?}: only {faults} faults were reported");
    }
}

#[test]
fn a_damaged_save_is_refused_or_plays_on() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut outcomes = [0; 2];
    for (seed, (version, title)) in (0..).zip(GAMES) {
        let mut game = wild_game(version, title, seed);
        play(&mut *game, 3);
        let saved = game.snapshot();
        // Most of a save is pixels, which mean nothing. The rest lies where bytes vary.
        let is_varied = |at: &usize| saved[*at..].iter().take(24).any(|&byte| byte > 0x40);
        let places: Vec<_> = (0..saved.len()).filter(is_varied).collect();
        for _ in 0..CASES {
            let mut damaged = saved.clone();
            let at = *places.choose(&mut random).unwrap();
            let bytes: [&[u8]; 3] =
                [&[random.random()], &[0xFF, 0xFF, 3], &[0xFE, 0xFF, 0xFF, 0xFF, 15]];
            damaged.splice(at..=at, bytes.choose(&mut random).unwrap().iter().copied());
            let is_loaded = game.restore(game.identity().state_version, &damaged).is_ok();
            outcomes[usize::from(is_loaded)] += 1;
            play(&mut *game, 3 * i32::from(is_loaded));
        }
    }
    assert!(outcomes.iter().all(|&count| count > 10), "{outcomes:?}");
}
