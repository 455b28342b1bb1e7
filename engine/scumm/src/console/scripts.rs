//! Commands that show scripts.
//!
//! A script is named by its number, `entry`, `exit` or `objectN`, with `@ROOM` added for another
//! room's.

use super::Outcome;
use crate::dialog::readable;
use crate::game::Scumm;
use crate::resource::{Kind, Room, Version};
use crate::vm::disassemble::{disassemble, instruction_at};
use crate::vm::opcodes::{self, Table, Tail};
use crate::vm::slots::Code;
use crate::vm::variables::var;
use wayfarer_core::game::Output;
use wayfarer_core::{Error, Result};

pub fn word(code: Code) -> String {
    match code {
        Code::Global(number) => number.to_string(),
        Code::Local { room, number } => format!("{number}@{room}"),
        Code::Entry { room } => format!("entry@{room}"),
        Code::Exit { room } => format!("exit@{room}"),
        Code::Object { room, number } => format!("object{number}@{room}"),
    }
}

pub fn named(game: &Scumm, word: &str) -> Result<Code> {
    let world = game.world();
    let parse = || {
        let (name, given) = match word.split_once('@') {
            Some((name, room)) => (name, Some(room.parse().ok()?)),
            None => (word, None),
        };
        let room = given.unwrap_or(world.room.data);
        match (name, name.strip_prefix("object")) {
            ("entry", _) => Some(Code::Entry { room }),
            ("exit", _) => Some(Code::Exit { room }),
            (_, Some(number)) => {
                let number: u16 = number.parse().ok()?;
                let home = world.objects.whereabouts(number.into()).map(|(home, _)| home.room);
                Some(Code::Object { room: given.or(home).unwrap_or(room), number })
            }
            _ => Code::of_script(name.parse().ok()?, room),
        }
    };
    let code = parse().filter(|code| code.bytes(&game.data).is_some());
    code.ok_or_else(|| Error::not_found(format!("there is no script `{word}`; see `listScripts`")))
}

fn global(game: &Scumm) -> impl Iterator<Item = Code> {
    let codes = game.data.numbers(Kind::Script).into_iter().filter_map(|it| Code::of_script(it, 0));
    codes.filter(|code| matches!(code, Code::Global(_)))
}

fn of_room(source: &Room) -> impl Iterator<Item = Code> {
    let room = source.number;
    let objects = source.objects.iter().filter(|object| !object.verbs.is_empty());
    (source.entry.iter().map(move |_| Code::Entry { room }))
        .chain(source.exit.iter().map(move |_| Code::Exit { room }))
        .chain(source.locals.keys().map(move |&number| Code::Local { room, number }))
        .chain(objects.map(move |object| Code::Object { room, number: object.number }))
}

fn of_this_room(game: &Scumm) -> impl Iterator<Item = Code> {
    game.data.room(game.world().room.data.into()).into_iter().flat_map(of_room)
}

pub fn in_reach(game: &Scumm) -> Vec<Code> {
    global(game).chain(of_this_room(game)).collect()
}

pub fn all(game: &Scumm) -> Vec<Code> {
    let rooms = game.data.numbers(Kind::Room).into_iter().filter_map(|it| game.data.room(it));
    global(game).chain(rooms.flat_map(of_room)).collect()
}

/// An object's begins with where each verb leads.
fn listing(game: &Scumm, code: Code) -> String {
    let verbs = match code {
        Code::Object { room, number } => {
            let object = game.data.room(room.into()).and_then(|room| room.object(number.into()));
            object.map_or(&[][..], |object| &object.verbs)
        }
        _ => &[(0, 0)],
    };
    let mut text = String::new();
    for (verb, offset) in verbs.iter().filter(|(verb, _)| *verb != 0) {
        let shown = game.world().verbs.iter().find(|it| it.number == i32::from(*verb));
        let name = shown.map(|it| readable(&it.text)).unwrap_or_default();
        text += &remarked(&format!("verb {verb}: @{offset:04x}"), &name);
    }
    if let Some(start) = verbs.iter().map(|&(_, offset)| usize::from(offset)).min() {
        let bytes = code.bytes(&game.data).unwrap_or_default();
        let (instructions, problem) = disassemble(game.data.edition.version, bytes, start);
        text.extend(instructions.lines().map(|line| remarked(line, &variable_names(line))));
        text.extend(problem.map(|problem| problem + "\n"));
    }
    text
}

fn remarked(line: &str, remark: &str) -> String {
    match remark.trim() {
        "" => format!("{line}\n"),
        remark => format!("{line}  // {remark}\n"),
    }
}

/// What the engine calls those variables of an instruction that it knows.
fn variable_names(line: &str) -> String {
    let code = line.split('"').next().unwrap_or_default();
    let words = code.split(|it: char| !it.is_ascii_alphanumeric());
    let numbers = words.filter_map(|word| word.strip_prefix("var")?.parse::<u16>().ok());
    let known = numbers.filter_map(|number| var::NAMES.iter().find(|(own, _)| *own == number));
    // Scripts keep any result in variable 0.
    let names = known.filter(|(number, _)| *number != var::RESULT).map(|(_, name)| *name);
    names.collect::<Vec<_>>().join(", ")
}

pub fn has_instruction(game: &Scumm, code: Code, offset: u32) -> bool {
    listing(game, code).lines().any(|line| line.starts_with(&format!("{offset:04x}  ")))
}

pub fn list(game: &Scumm, arguments: &[&str], output: &mut Output) -> Outcome {
    let codes: Vec<_> = match arguments {
        [] => of_this_room(game).collect(),
        ["global"] => global(game).collect(),
        _ => return None,
    };
    for code in codes {
        let runs = game.world().slots.iter().any(|(_, slot)| slot.code == code);
        let name = match code {
            Code::Object { number, .. } => game.world().objects.name(&game.data, number.into()),
            _ => &[],
        };
        let line = format!("{}{}", word(code), if runs { " (running)" } else { "" });
        output.text += &remarked(&line, &readable(name));
    }
    Some(Ok(()))
}

pub fn decompile(game: &Scumm, arguments: &[&str], output: &mut Output) -> Outcome {
    let [name] = arguments else { return None };
    Some(named(game, name).map(|code| output.text += &listing(game, code)))
}

pub fn find(game: &Scumm, arguments: &[&str], output: &mut Output) -> Outcome {
    let (text, codes) = match arguments {
        [text] => (text, in_reach(game)),
        [text, "all"] => (text, all(game)),
        _ => return None,
    };
    let text = text.to_lowercase();
    for code in codes {
        for line in listing(game, code).lines().filter(|line| line.to_lowercase().contains(&text)) {
            output.line(format_args!("{} {line}", word(code)));
        }
    }
    Some(Ok(()))
}

pub fn waiting(game: &Scumm, output: &mut Output) {
    for (index, slot) in game.world().slots.iter() {
        let cause = match slot.delay {
            _ if slot.freezes > 0 => format!("frozen {} deep", slot.freezes),
            Some(delay) => format!("asleep for {delay}/60 s"),
            None if slot.frames_left > 0 => format!("asleep for {} frames", slot.frames_left),
            None => "awake".into(),
        };
        let bytes = slot.code.bytes(&game.data).unwrap_or_default();
        let next = instruction_at(game.data.edition.version, bytes, slot.position as usize);
        output.line(format_args!(
            "{index}: {} {cause}; {:04x}  {next}",
            word(slot.code),
            slot.position
        ));
    }
}

pub fn opcodes(game: &Scumm, output: &mut Output) {
    let version = game.data.edition.version;
    describe(opcodes::of(version), version, "", output);
}

fn describe(table: &Table, version: Version, indent: &str, output: &mut Output) {
    for row in table.rows.iter().filter(|row| row.is_in(version)) {
        let codes: Vec<_> = row.codes.iter().map(|code| format!("{code:02X}")).collect();
        let (name, summary) = (row.name(), row.op.summary());
        output.line(format_args!(
            "{indent}{} {name} {:?}: {summary}",
            codes.join(" "),
            row.operands
        ));
        if let Tail::One(sub) | Tail::Many(sub) = row.tail {
            describe(sub, version, "    ", output);
        }
    }
}
