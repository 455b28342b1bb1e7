//! Byte code as text, an instruction to a line.

use super::interpreter::DEEPEST_EXPRESSION;
use super::opcodes::decode::{Argument, Flaw, Index, Reader, Reference, Sink, Source};
use super::opcodes::{self, Operand, Table, Tail};
use super::variables::Address;
use crate::resource::Version;
use crate::resource::message::{self, Token};

type Messages<'a> = Vec<&'a [u8]>;

/// Lists the code from `start` to its end. If some of it cannot be read, also says where and why.
pub fn disassemble(version: Version, code: &[u8], start: usize) -> (String, Option<String>) {
    let mut reader = Reader { code, at: start, version };
    let mut listing = String::new();
    while reader.at < code.len() {
        let at = reader.at;
        match instruction(&mut reader, 0, &mut Vec::new()) {
            Ok(text) => listing += &format!("{at:04x}  {text}\n"),
            Err(flaw) => return (listing, Some(format!("at {at:#06x}: {flaw}"))),
        }
    }
    (listing, None)
}

/// The one instruction at an offset, or why there is none.
pub fn instruction_at(version: Version, code: &[u8], at: usize) -> String {
    let text = instruction(&mut Reader { code, at, version }, 0, &mut Vec::new());
    text.unwrap_or_else(|flaw| flaw.to_string())
}

/// The messages in the code from `start` on, as far as it can be read.
pub fn texts(version: Version, code: &[u8], start: usize) -> Messages<'_> {
    let (mut reader, mut messages) = (Reader { code, at: start, version }, Vec::new());
    while instruction(&mut reader, 0, &mut messages).is_ok() {}
    messages
}

/// Text in quotes, with escapes as `{code:operand}` and all but printable ASCII in hexadecimal.
pub fn quoted(text: &[u8]) -> String {
    let parts = message::tokens(text).map(|(_, token)| match token {
        Token::Char(byte) => byte.escape_ascii().to_string().replace("\\'", "'"),
        Token::Escape { code, operand: 0 } => format!("{{{code}}}"),
        Token::Escape { code, operand } => format!("{{{code}:{operand}}}"),
    });
    format!("\"{}\"", parts.collect::<String>())
}

fn instruction<'a>(
    reader: &mut Reader<'a>,
    depth: usize,
    messages: &mut Messages<'a>,
) -> Result<String, Flaw> {
    if depth > DEEPEST_EXPRESSION {
        return Err(Flaw::TooLarge);
    }
    let opcode = reader.byte()?;
    Ok(part(reader, opcodes::of(reader.version), opcode, depth, messages)?.text)
}

struct Part {
    text: String,
    is_last: bool,
}

/// An opcode or sub-opcode with all that belongs to it.
fn part<'a>(
    reader: &mut Reader<'a>,
    table: &Table,
    opcode: u8,
    depth: usize,
    messages: &mut Messages<'a>,
) -> Result<Part, Flaw> {
    let Some(row) = reader.row(table, opcode)? else {
        return Ok(Part { text: format!("unused{opcode:02X}"), is_last: false });
    };
    let mut words = Words::default();
    reader.operands(row, opcode, &mut words)?;
    messages.extend(words.text.filter(|_| row.operands.contains(&Operand::Message)));
    if row.operands.contains(&Operand::Instruction) {
        words.done.push(format!("({})", instruction(reader, depth + 1, messages)?));
    }
    let mut text = row.name();
    if !words.done.is_empty() {
        text = format!("{text} {}", words.done.join(", "));
    }
    match row.tail {
        Tail::None => {}
        Tail::One(sub) => {
            let opcode = reader.byte()?;
            text = format!("{text} {{{}}}", part(reader, sub, opcode, depth, messages)?.text);
        }
        Tail::Many(sub) => {
            text = format!("{text} {{{}}}", parts(reader, sub, depth, messages)?.join("; "))
        }
    }
    Ok(Part { text, is_last: row.operands.contains(&Operand::Last) })
}

fn parts<'a>(
    reader: &mut Reader<'a>,
    table: &Table,
    depth: usize,
    messages: &mut Messages<'a>,
) -> Result<Vec<String>, Flaw> {
    let mut texts = Vec::new();
    loop {
        let opcode = reader.byte()?;
        if opcode == table.form.end {
            return Ok(texts);
        }
        let part = part(reader, table, opcode, depth, messages)?;
        texts.push(part.text);
        if part.is_last {
            return Ok(texts);
        }
    }
}

#[derive(Default)]
struct Words<'a> {
    text: Option<&'a [u8]>,
    done: Vec<String>,
    items: Vec<String>,
    last_value: Option<i32>,
}

impl<'a> Sink<'a> for Words<'a> {
    fn take(&mut self, argument: Argument<'a>) {
        let word = match argument {
            Argument::Value(value) => {
                self.last_value = match value {
                    Source::Literal(number) => Some(number),
                    Source::Variable(_) => None,
                };
                source(value)
            }
            Argument::Result(name) | Argument::Update(name) | Argument::Holder(name) => {
                variable(name)
            }
            Argument::Jump(target) => format!("@{:04x}", target as u32),
            Argument::Item(item) => return self.items.push(source(item)),
            Argument::ListEnd => format!("[{}]", std::mem::take(&mut self.items).join(", ")),
            Argument::Text(text) => quoted(self.text.insert(text)),
            Argument::Fixed(_) | Argument::ListStart | Argument::Implied(_) => return,
        };
        self.done.push(word);
    }

    fn last_value(&self) -> Option<i32> {
        self.last_value
    }
}

fn source(source: Source) -> String {
    match source {
        Source::Literal(number) => number.to_string(),
        Source::Variable(reference) => variable(reference),
    }
}

fn variable(reference: Reference) -> String {
    let name = Address::of(reference.address);
    match reference.index {
        None => name.to_string(),
        Some(Index::Literal(index)) => format!("{name}[{index}]"),
        Some(Index::Variable(index)) => format!("{name}[{}]", Address::of(index)),
    }
}
