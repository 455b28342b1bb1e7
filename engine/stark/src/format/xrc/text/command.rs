//! A command: its opcode, its operands by name, and the commands that follow it.

use super::cursor::Cursor;
use super::value::{Context, Value};
use crate::format::opcode::{Flow, Opcode};
use crate::format::xrc::{Argument, Command};
use wayfarer_core::{Error, Result, typed};

pub fn show(code: u8, command: &Command, context: &Context) -> String {
    let values = Vec::from_iter(command.arguments.iter().map(|argument| argument.show(context)));
    let link_count = |opcode: &Opcode| opcode.flow().link_count();
    let Some(opcode) = Opcode::from_code(code).filter(|it| link_count(it) <= values.len()) else {
        return format!("opcode {code}({})", values.join(", "));
    };
    let (links, operands) = values.split_at(link_count(&opcode));
    let named = operands.iter().enumerate().map(|(at, value)| match opcode.operands().get(at) {
        Some(operand) => format!("{}: {value}", operand.name),
        None => value.clone(),
    });
    let onward = match links {
        [no, yes] => format!(" -> {yes} if true, else {no}"),
        [next] => format!(" -> {next}"),
        _ => String::new(),
    };
    format!("{}({}){onward}", opcode.name(), Vec::from_iter(named).join(", "))
}

/// Gives the opcode's number too.
pub fn read(line: &mut Cursor) -> Result<(u8, Command)> {
    if line.keyword("opcode") {
        let code = line.number("an opcode from 0 to 255")?;
        line.expect("(")?;
        return Ok((code, Command { arguments: line.list(")", Argument::read)? }));
    }
    let opcode = opcode(line.word())?;
    let mut expected = opcode.operands().iter().map(|operand| operand.name);
    line.expect("(")?;
    let operands = line.list(")", |line| match (line.label(), expected.next()) {
        (Some(given), expected) if Some(given.as_str()) != expected => {
            let names = Vec::from_iter(opcode.operands().iter().map(|operand| operand.name));
            let usage = format!("{}({})", opcode.name(), names.join(", "));
            Err(Error::invalid(format!("`{given}` does not belong here; the order is {usage}")))
        }
        _ => Argument::read(line),
    })?;
    Ok((opcode.code(), Command { arguments: [links(opcode.flow(), line)?, operands].concat() }))
}

fn opcode(name: &str) -> Result<Opcode> {
    let all = || Opcode::ALL.iter().copied();
    all().find(|opcode| opcode.name().eq_ignore_ascii_case(name)).ok_or_else(|| {
        let near = typed::suggestion(name, all().map(Opcode::name));
        Error::invalid(format!("`{name}` is not a command{near}"))
    })
}

fn links(flow: Flow, line: &mut Cursor) -> Result<Vec<Argument>> {
    if flow == Flow::Stop {
        return Ok(Vec::new());
    }
    if !line.eat("->") {
        return Err(line.expected("`->` and the index of the next command"));
    }
    let first = Argument::read(line)?;
    if flow == Flow::Next {
        return Ok(vec![first]);
    }
    if !(line.keyword("if") && line.keyword("true") && line.eat(",") && line.keyword("else")) {
        return Err(line.expected("`if true, else` and another index"));
    }
    Ok(vec![Argument::read(line)?, first])
}
