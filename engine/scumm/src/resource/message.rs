//! Message strings: characters in the game's own code page, mixed with escapes.

use super::block::u16_at;
use std::ops::Range;

pub const ESCAPE: u8 = 0xff;
/// Starts an escape too, but only once the text is being shown.
pub const LATE_ESCAPE: u8 = 0xfe;
/// Fills a name out to the length of its longest replacement, and is never shown.
pub const PADDING: u8 = b'@';

pub const NEW_LINE: u8 = 1;
pub const KEEP: u8 = 2;
pub const WAIT: u8 = 3;
pub const VERB_LINE: u8 = 8;
pub const ANIMATION: u8 = 9;
pub const COLOUR: u8 = 12;
pub const CHARSET: u8 = 14;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token {
    Char(u8),
    /// The operand is 0 for the codes that have none.
    Escape {
        code: u8,
        operand: u16,
    },
}

pub fn has_operand(code: u8) -> bool {
    !matches!(code, NEW_LINE | KEEP | WAIT | VERB_LINE)
}

/// The number of bytes before the 0 that ends a message; `None` if there is none.
pub fn length(bytes: &[u8]) -> Option<usize> {
    let end = tokens(bytes).last().map_or(0, |(range, _)| range.end);
    (bytes.get(end) == Some(&0)).then_some(end)
}

/// The tokens of stored text with their places, up to a 0 or the end.
pub fn tokens(bytes: &[u8]) -> impl Iterator<Item = (Range<usize>, Token)> + Clone {
    split(bytes, ESCAPE)
}

/// The same for text that is being shown.
pub fn shown(bytes: &[u8]) -> impl Iterator<Item = (Range<usize>, Token)> + Clone {
    split(bytes, LATE_ESCAPE)
}

fn split(bytes: &[u8], least_escape: u8) -> impl Iterator<Item = (Range<usize>, Token)> + Clone {
    let mut at = 0;
    std::iter::from_fn(move || {
        let (length, token) = match *bytes.get(at)? {
            0 => return None,
            byte if byte < least_escape => (1, Token::Char(byte)),
            _ => match *bytes.get(at + 1)? {
                code if !has_operand(code) => (2, Token::Escape { code, operand: 0 }),
                code => (4, Token::Escape { code, operand: u16_at(bytes, at + 2)? }),
            },
        };
        at += length;
        Some((at - length..at, token))
    })
}
