//! Scripts as text.

use super::Library;
use super::opcode::{Instruction, Opcode, Operand, mnemonic};
use super::script::{Definition, ScriptFile, Word};
use crate::data::Data;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use wayfarer_core::Result;

/// The longest string that is quoted beside an instruction.
const LONGEST_QUOTE: usize = 60;

/// The instructions that can be reached from an address without a call, with their addresses.
pub fn routine(library: &Library, code: &[u8], start: u16) -> Vec<(u16, Instruction)> {
    let mut found = BTreeMap::new();
    let mut pending = vec![start];
    while let Some(at) = pending.pop() {
        let Some(instruction) = Instruction::decode(code, at) else { continue };
        if found.insert(at, instruction).is_some() {
            continue;
        }
        let next = at.wrapping_add(instruction.size.into());
        let next = next.wrapping_add(library.file_name_after(instruction, code, next).unwrap_or(0));
        let target = next.wrapping_add(instruction.operand);
        match instruction.opcode {
            Opcode::Ret | Opcode::Undefined => {}
            Opcode::Jmp => pending.push(target),
            Opcode::Bt | Opcode::Bnt => pending.extend([target, next]),
            _ => pending.push(next),
        }
    }
    found.into_iter().collect()
}

/// One method or procedure.
pub struct Routine {
    pub name: String,
    pub instructions: Vec<(u16, Instruction)>,
}

/// Every method and export of a script, and the procedures that they call, in order of address.
pub fn routines(data: &Data, file: &ScriptFile) -> Vec<Routine> {
    let mut pending = Vec::new();
    for (index, &address) in file.exports.iter().enumerate() {
        if address != 0 && file.object_at(address).is_none() {
            pending.push((address, format!("export {index}")));
        }
    }
    for object in &file.objects {
        let name = |selector| format!("{}::{}", object.name, data.selector_name(selector));
        pending.extend(object.methods.iter().map(|&(selector, at)| (at, name(selector))));
    }
    let mut seen: BTreeSet<u16> = pending.iter().map(|(address, _)| *address).collect();
    let mut routines = BTreeMap::new();
    // Routines of a valid script do not overlap, so they have fewer instructions than it has bytes.
    let mut room = 4 * file.code.len();
    while let Some((address, name)) = pending.pop().filter(|_| room > 0) {
        let instructions = routine(&data.library, &file.code, address);
        room = room.saturating_sub(instructions.len());
        for (at, call) in instructions.iter().filter(|(_, it)| it.opcode == Opcode::Call) {
            let target = at.wrapping_add(call.size.into()).wrapping_add(call.operand);
            if seen.insert(target) {
                pending.push((target, format!("procedure {target:04x}")));
            }
        }
        routines.insert(address, Routine { name, instructions });
    }
    routines.into_values().collect()
}

/// A script's variables, objects and code. With `only`, just the routines whose names hold that.
pub fn script(data: &Data, number: u16, only: Option<&str>) -> Result<String> {
    let file = data.library.script(number)?;
    let mut text = format!("script {number}\n");
    if only.is_none() {
        for (index, &word) in file.locals.iter().enumerate().filter(|(_, word)| word.bits != 0) {
            _ = writeln!(text, "local{index} = {}", word_text(data, file, word));
        }
        file.objects.iter().for_each(|object| write_object(&mut text, data, file, object));
    }
    for routine in routines(data, file).iter().filter(|it| it.name.contains(only.unwrap_or(""))) {
        _ = writeln!(text, "\n{}:", routine.name);
        for &(at, instruction) in &routine.instructions {
            _ = writeln!(text, "  {at:04x}  {}", line(data, file, at, instruction));
        }
    }
    Ok(text)
}

fn write_object(text: &mut String, data: &Data, file: &ScriptFile, object: &Definition) {
    let class = object.parent.and_then(|number| data.library.class(number));
    let kind = if object.class_number.is_some() { "class" } else { "instance" };
    let parent = class.map(|class| format!(" of {}", class.name)).unwrap_or_default();
    _ = writeln!(text, "\n{kind} {}{parent}", object.name);
    let naming = if object.class_number.is_some() { Some(object) } else { class };
    let selectors = naming.map_or(&[][..], |class| &class.selectors);
    for (&selector, &word) in selectors.iter().zip(&object.properties).skip(file.layout.name + 1) {
        _ = writeln!(text, "  {} = {}", data.selector_name(selector), word_text(data, file, word));
    }
}

fn word_text(data: &Data, file: &ScriptFile, word: Word) -> String {
    if word.is_address { pointee(data, file, word.bits) } else { (word.bits as i16).to_string() }
}

/// The object or string at an address of the data.
fn pointee(data: &Data, file: &ScriptFile, address: u16) -> String {
    if let Some(index) = file.object_at(address) {
        return file.objects[usize::from(index)].name.clone();
    }
    let bytes = file.data.get(usize::from(address)..).unwrap_or_default();
    if file.said.iter().any(|block| block.contains(&address.into())) {
        let vocabulary = data.vocabularies.as_ref().map(|all| all.for_language(1));
        let spec = vocabulary.and_then(|it| it.spec_to_text(bytes.iter().copied()));
        return spec.map_or_else(|| format!("said {address:04x}"), |spec| format!("'{spec}'"));
    }
    let length = bytes.iter().take(LONGEST_QUOTE).take_while(|&&byte| byte != 0).count();
    format!("\"{}\"", bytes[..length].escape_ascii())
}

/// One instruction, with names for its operands where they have them.
pub fn line(data: &Data, file: &ScriptFile, at: u16, instruction: Instruction) -> String {
    let Instruction { opcode, operand, size, .. } = instruction;
    let next = at.wrapping_add(size.into());
    let first = match opcode {
        Opcode::Bt | Opcode::Bnt | Opcode::Jmp | Opcode::Call => {
            Some(format!("{:04x}", next.wrapping_add(operand)))
        }
        Opcode::Callk => data.numbering.get(operand).map(|kernel| kernel.name().to_owned()),
        Opcode::Class | Opcode::SendSuper => data.library.class(operand).map(|it| it.name.clone()),
        Opcode::Lofsa | Opcode::Lofss => {
            Some(pointee(data, file, data.library.data_address(instruction, next)))
        }
        _ => None,
    };
    let mut text = mnemonic(instruction.first_byte());
    for (index, kind) in opcode.operands().iter().enumerate() {
        _ = match (index, kind, &first) {
            (0, _, Some(name)) => write!(text, " {name}"),
            (_, Operand::Byte, _) => write!(text, " {}", instruction.argument_bytes()),
            (0, Operand::Signed, _) => write!(text, " {}", operand as i16),
            (0, ..) => write!(text, " {operand}"),
            _ => write!(text, " {}", instruction.second_operand()),
        };
    }
    if let Some(name) = data.resources.selectors().name(operand).filter(|_| opcode == Opcode::Pushi)
    {
        _ = write!(text, "  ; {}", name.escape_debug());
    }
    text
}
