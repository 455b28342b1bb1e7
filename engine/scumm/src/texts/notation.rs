//! A message as a translator reads it, with its escapes in braces.

use super::CODE_PAGE;
use crate::resource::message::{self, ESCAPE, LATE_ESCAPE, NEW_LINE, PADDING, Token, VERB_LINE};
use crate::vm::messages::escape;
use std::ops::Range;
use wayfarer_core::text::CodePage;

const NAMES: [(u8, &str); 11] = [
    (escape::KEEP, "keep"),
    (escape::WAIT, "wait"),
    (escape::NUMBER, "number"),
    (escape::VERB, "verb"),
    (escape::NAME, "name"),
    (escape::STRING, "string"),
    (VERB_LINE, "line"),
    (escape::ANIMATION, "animation"),
    (escape::SAMPLE, "sample"),
    (message::COLOUR, "colour"),
    (message::CHARSET, "charset"),
];
/// At either end of a message these are kept out of the translator's way.
const FRAMING: [u8; 5] =
    [escape::KEEP, escape::ANIMATION, escape::SAMPLE, message::COLOUR, message::CHARSET];
/// No escape is longer than this, so the search for its closing brace ends there.
const LONGEST_ESCAPE: usize = 20;

pub struct Written<'a> {
    pub before: &'a [u8],
    pub words: String,
    pub after: &'a [u8],
}

impl<'a> Written<'a> {
    /// `None` for a message that has no letter.
    pub fn of(text: &'a [u8]) -> Option<Self> {
        let tokens = Vec::from_iter(message::shown(text).filter(|it| it.1 != Token::Char(PADDING)));
        let is_letter = |token: Token| matches!(token, Token::Char(it) if it.is_ascii_alphabetic() || it >= 0x80);
        if !tokens.iter().any(|&(_, token)| is_letter(token)) {
            return None;
        }
        let is_content = |(_, token): &(Range<usize>, Token)| match token {
            Token::Escape { code, .. } => !FRAMING.contains(code),
            Token::Char(_) => true,
        };
        let (first, last) =
            (tokens.iter().position(is_content)?, tokens.iter().rposition(is_content)?);
        Some(Self {
            before: &text[..tokens[first].0.start],
            words: tokens[first..=last].iter().map(|&(_, token)| written(token)).collect(),
            after: &text[tokens[last].0.end..],
        })
    }
}

fn written(token: Token) -> String {
    let (code, operand) = match token {
        Token::Char(byte) => return CODE_PAGE.decode(&[byte]),
        Token::Escape { code: NEW_LINE, .. } => return "\n".into(),
        Token::Escape { code, operand } => (code, operand),
    };
    let name = NAMES.iter().find(|it| it.0 == code).map_or(code.to_string(), |it| it.1.into());
    if message::has_operand(code) { format!("{{{name}:{operand}}}") } else { format!("{{{name}}}") }
}

/// The byte of a character, unless that would end the message or start an escape.
pub fn character(letter: char, code_page: CodePage) -> Option<u8> {
    code_page.byte(letter).filter(|byte| (1..LATE_ESCAPE).contains(byte))
}

/// Braces that hold no escape are text.
pub fn encode(mut words: &str, code_page: CodePage) -> Vec<u8> {
    let mut bytes = Vec::new();
    while let Some(letter) = words.chars().next() {
        if let Some((escape, rest)) = leading_escape(words) {
            bytes.extend(escape);
            words = rest;
            continue;
        }
        match letter {
            '\n' => bytes.extend([ESCAPE, NEW_LINE]),
            _ => bytes.push(character(letter, code_page).unwrap_or(b'?')),
        }
        words = &words[letter.len_utf8()..];
    }
    bytes
}

fn leading_escape(words: &str) -> Option<(Vec<u8>, &str)> {
    let words = words.strip_prefix('{')?;
    let end = words.bytes().take(LONGEST_ESCAPE).position(|byte| byte == b'}')?;
    let (name, operand) = words[..end].split_once(':').unwrap_or((&words[..end], ""));
    let code = NAMES.iter().find(|it| it.1 == name).map(|it| it.0).or(name.parse().ok())?;
    let mut bytes = vec![ESCAPE, code];
    if message::has_operand(code) {
        bytes.extend(operand.parse::<u16>().ok()?.to_le_bytes());
    }
    Some((bytes, &words[end + 1..]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn speech_and_padding_stay_outside_and_the_rest_reads_back() {
        let text = b"\xff\x0a\x01\x00Caf\x82 \xff\x06\x07\x00.\xff\x03Two\xff\x01lines@@\xff\x02";
        let Written { before, words, after } = Written::of(text).unwrap();
        assert_eq!(words, "Café {name:7}.{wait}Two\nlines");
        assert_eq!([before, &encode(&words, CODE_PAGE), after].concat(), text);
        assert!(Written::of(b"\xff\x04\x07\x00: 12").is_none());
    }

    #[test]
    fn no_letter_can_start_an_escape() {
        assert_eq!(encode("{name}ая\0", CodePage::Windows1251), b"{name}\xe0??");
    }
}
