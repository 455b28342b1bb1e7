//! Reads an instruction as the disassembler prints it, and a little more.

use crate::resource::message::{ESCAPE, KEEP, NEW_LINE, VERB_LINE, WAIT};
use crate::vm::opcodes::decode::INDEXED;

#[derive(Clone, Debug, Default)]
pub struct Instruction {
    pub name: String,
    /// Which of its row's codes to use, as in `end#A0`.
    pub code: Option<u8>,
    pub arguments: Vec<Argument>,
    pub subs: Vec<Instruction>,
}

#[derive(Clone, Debug)]
pub enum Argument {
    Number(i32),
    /// `=5`: a number that is never passed in a variable.
    Literal(i32),
    /// Its address, and any index.
    Variable(Vec<u16>),
    Label(String),
    Text(Vec<u8>),
    List(Vec<Argument>),
    Nested(Instruction),
}

/// Cuts text at each separator that is outside brackets and quotes.
pub fn split(text: &str, separator: char) -> Vec<&str> {
    let (mut parts, mut start, mut depth) = (Vec::new(), 0, 0);
    let (mut is_quoted, mut characters) = (false, text.char_indices());
    while let Some((at, character)) = characters.next() {
        match character {
            '\\' => _ = characters.next(),
            '"' => is_quoted = !is_quoted,
            _ if is_quoted => {}
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth -= 1,
            _ if character == separator && depth == 0 => {
                parts.push(text[start..at].trim());
                start = at + 1;
            }
            _ => {}
        }
    }
    parts.push(text[start..].trim());
    parts.retain(|part| !part.is_empty());
    parts
}

/// The first word and the rest.
pub fn head(text: &str) -> (&str, &str) {
    text.split_once(' ').map_or((text, ""), |(word, rest)| (word, rest.trim()))
}

pub fn instruction(text: &str) -> Instruction {
    let (word, mut rest) = head(text);
    let mut subs = Vec::new();
    if let Some(inside) = split(rest, ' ').last().and_then(|last| between(last, '{', '}')) {
        subs = split(inside, ';').into_iter().map(instruction).collect();
        rest = &rest[..rest.len() - inside.len() - 2];
    }
    let (name, code) = word.split_once('#').map_or((word, None), |(a, b)| (a, Some(hex(b))));
    Instruction { name: name.into(), code, arguments: arguments(rest), subs }
}

pub fn arguments(text: &str) -> Vec<Argument> {
    split(text, ',').into_iter().map(argument).collect()
}

pub fn hex(text: &str) -> u8 {
    u8::from_str_radix(text, 16).unwrap_or_else(|_| panic!("`{text}` is no hexadecimal byte"))
}

pub fn number(text: &str) -> i32 {
    let parsed = text.strip_prefix("0x").map_or(text.parse(), |it| i32::from_str_radix(it, 16));
    parsed.unwrap_or_else(|_| panic!("`{text}` is no number"))
}

fn between(text: &str, open: char, close: char) -> Option<&str> {
    text.strip_prefix(open)?.strip_suffix(close)
}

fn argument(text: &str) -> Argument {
    let inside = || &text[1..text.len() - 1];
    match text.as_bytes()[0] {
        b'"' => Argument::Text(message(inside())),
        b'[' => Argument::List(arguments(inside())),
        b'(' => Argument::Nested(instruction(inside())),
        b'@' => Argument::Label(text[1..].into()),
        b'=' => Argument::Literal(number(&text[1..])),
        b'a'..=b'z' => Argument::Variable(variable(text)),
        _ => Argument::Number(number(text)),
    }
}

fn variable(text: &str) -> Vec<u16> {
    let Some((name, index)) = text.strip_suffix(']').and_then(|it| it.split_once('[')) else {
        return vec![address(text)];
    };
    vec![address(name) | INDEXED, index.parse().unwrap_or_else(|_| address(index) | INDEXED)]
}

fn address(text: &str) -> u16 {
    let mut kinds = [("var", 0), ("local", 0x4000), ("bit", 0x8000)].into_iter();
    let found = kinds.find_map(|(kind, bits)| Some(bits | number(text.strip_prefix(kind)?) as u16));
    found.unwrap_or_else(|| panic!("`{text}` is no variable"))
}

fn message(mut text: &str) -> Vec<u8> {
    let mut bytes = Vec::new();
    while !text.is_empty() {
        let length = match text.as_bytes() {
            [b'\\', b'x', ..] => {
                bytes.push(hex(&text[2..4]));
                4
            }
            [b'{', ..] => {
                let inside = &text[1..text.find('}').expect("an escape is closed")];
                let (code, operand) = inside.split_once(':').unwrap_or((inside, "0"));
                let code = number(code) as u8;
                bytes.extend([ESCAPE, code]);
                if ![NEW_LINE, KEEP, WAIT, VERB_LINE].contains(&code) {
                    bytes.extend((number(operand) as u16).to_le_bytes());
                }
                inside.len() + 2
            }
            rest => {
                let is_escaped = usize::from(rest[0] == b'\\');
                bytes.push(rest[is_escaped]);
                1 + is_escaped
            }
        };
        text = &text[length..];
    }
    bytes
}
