//! Reads every instruction that can be reached, whether or not it ever runs.

use crate::data::Data;
use crate::resource::Kind;
use crate::vm::disassemble::routines;
use crate::vm::opcode::Opcode;
use std::collections::{BTreeMap, BTreeSet};
use wayfarer_core::game::Report;

/// For each number, the scripts that use it, one entry for each use.
type Uses = BTreeMap<u16, Vec<u16>>;

pub fn check(data: &Data, report: &mut Report) {
    let (mut instructions, mut objects) = (0, 0);
    let (mut calls, mut needed) = (Uses::new(), Uses::new());
    for number in data.resources.list(Kind::Script) {
        // One that cannot be read has been reported.
        let Ok(file) = data.library.script(number) else { continue };
        objects += file.objects.len();
        let mut classes: Vec<_> = file.objects.iter().filter_map(|object| object.parent).collect();
        for (at, instruction) in routines(data, file).into_iter().flat_map(|it| it.instructions) {
            instructions += 1;
            match instruction.opcode {
                Opcode::Callk => calls.entry(instruction.operand).or_default().push(number),
                Opcode::Calle => needed.entry(instruction.operand).or_default().push(number),
                Opcode::Class | Opcode::SendSuper => classes.push(instruction.operand),
                Opcode::Undefined => report.faults.push(format!(
                    "script {number}, at {at:04x}: no instruction starts with {:#04x}",
                    instruction.first_byte()
                )),
                _ => {}
            }
        }
        for script in classes.into_iter().filter_map(|it| data.library.script_of_class(it)) {
            needed.entry(script).or_default().push(number);
        }
    }
    for (call, users) in calls.iter().filter(|(call, _)| data.numbering.get(**call).is_none()) {
        let (uses, version) = (describe(users), data.version);
        report
            .faults
            .push(format!("kernel call {call:#04x}, {uses}: not implemented in {version}"));
    }
    // Sierra left out the scripts of its debuggers, and not what calls them.
    for (script, users) in needed.iter().filter(|it| !data.resources.has(Kind::Script, *it.0)) {
        report.notes.push(format!("script {script}, {}: the game lacks it", describe(users)));
    }
    report.counts.push(("objects".into(), objects));
    report.counts.push(("instructions".into(), instructions));
    report.counts.push(("different kernel calls".into(), calls.len()));
}

fn describe(users: &[u16]) -> String {
    let scripts = BTreeSet::from_iter(users).into_iter().map(u16::to_string).collect::<Vec<_>>();
    let plural = |count: usize| if count == 1 { "" } else { "s" };
    let (uses, several) = (plural(users.len()), plural(scripts.len()));
    format!("{} use{uses} in script{several} {}", users.len(), scripts.join(" "))
}
