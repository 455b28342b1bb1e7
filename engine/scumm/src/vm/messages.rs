//! Expands the escapes in a text that stand for numbers, verbs, names and strings.

use crate::context::Context;
use crate::resource::Version;
use crate::resource::message::{self, PADDING, Token};
use crate::sound::Sample;

/// The codes of escapes.
pub mod escape {
    pub const KEEP: u8 = 2;
    pub const WAIT: u8 = 3;
    pub const NUMBER: u8 = 4;
    pub const VERB: u8 = 5;
    pub const NAME: u8 = 6;
    pub const STRING: u8 = 7;
    pub const ANIMATION: u8 = 9;
    pub const SAMPLE: u8 = 10;
}

const DEEPEST: usize = 8;
/// The bytes that one text may read, with all that it inserts. Texts can insert themselves.
const MOST_BYTES: usize = 1 << 14;

pub fn expand(cx: &mut Context, text: &[u8]) -> Vec<u8> {
    let mut expansion = Expansion { text: Vec::with_capacity(text.len()), allowance: MOST_BYTES };
    expansion.add(cx, text, 0);
    expansion.text
}

struct Expansion {
    text: Vec<u8>,
    allowance: usize,
}

impl Expansion {
    fn add(&mut self, cx: &mut Context, text: &[u8], depth: usize) {
        let translated = cx.data.translated(text);
        let text = translated.as_deref().unwrap_or(text);
        for (range, token) in message::tokens(text) {
            let Some(left) = self.allowance.checked_sub(range.len()) else { return };
            self.allowance = left;
            match token {
                Token::Char(PADDING) => {}
                Token::Escape { code: code @ escape::NUMBER..=escape::STRING, operand } => {
                    if depth < DEEPEST {
                        let inserted = insertion(cx, code, operand);
                        self.add(cx, &inserted, depth + 1);
                    }
                }
                _ => self.text.extend_from_slice(&text[range]),
            }
        }
    }
}

fn insertion(cx: &mut Context, code: u8, operand: u16) -> Vec<u8> {
    let is_literal = code == escape::STRING && cx.version() < Version::V6;
    let value = if is_literal { operand.into() } else { cx.read(operand) };
    match code {
        escape::NUMBER => value.to_string().into_bytes(),
        _ if value == 0 => Vec::new(),
        escape::VERB => cx.world.verbs.text_of(value).to_vec(),
        escape::NAME => cx.world.name_of(cx.data, value).to_vec(),
        _ => cx.world.arrays.text(value),
    }
}

/// The sample that four escapes in a row name.
pub fn sample(text: &[u8]) -> Option<Sample> {
    let mut words = message::shown(text).filter_map(|(_, token)| match token {
        Token::Escape { code: escape::SAMPLE, operand } => Some(u32::from(operand)),
        _ => None,
    });
    let mut number = || Some(words.next()? | words.next()? << 16);
    Some(Sample { offset: number()?, marks_length: number()? })
}
