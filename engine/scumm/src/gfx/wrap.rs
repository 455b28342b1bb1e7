//! Measuring text, and breaking speech into lines.

use crate::resource::Resources;
use crate::resource::charset::Charset;
use crate::resource::message::{ANIMATION, CHARSET, KEEP, NEW_LINE, Token, VERB_LINE, WAIT};

/// Pads names, and is never shown.
pub const FILLER: u8 = b'@';
const SPACE: Token = Token::Char(b' ');
pub const BREAK: Token = Token::Char(b'\r');

/// A charset that is missing, as 0 always is, stands for the first.
pub fn charset(data: &Resources, number: i32) -> Option<&Charset> {
    data.charset(number).or_else(|| data.charset(1))
}

/// Adds up the width of a line.
struct Ruler<'a> {
    data: &'a Resources,
    charset: Option<&'a Charset>,
    width: i32,
}

impl<'a> Ruler<'a> {
    fn new(data: &'a Resources, number: i32) -> Self {
        Self { data, charset: charset(data, number), width: 1 }
    }

    fn add(&mut self, token: Token) {
        match token {
            Token::Char(FILLER) => {}
            Token::Char(character) => {
                let advance = self.charset.map_or(0, |it| it.advance(character));
                self.width = (self.width + advance).clamp(i16::MIN.into(), i16::MAX.into());
            }
            Token::Escape { code: CHARSET, operand } => {
                self.charset = charset(self.data, operand.into());
            }
            Token::Escape { .. } => {}
        }
    }
}

/// What the escape for a new line of a verb does to a measurement.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum VerbLine {
    Ends,
    /// The original passes over the spaces after it, and one character too many.
    Hides,
}

/// The width of the first line.
pub fn line_width(data: &Resources, number: i32, tokens: &[Token], verb_line: VerbLine) -> i32 {
    let mut ruler = Ruler::new(data, number);
    let mut tokens = tokens.iter();
    while let Some(&token) = tokens.next() {
        match token {
            Token::Char(b'\n' | b'\r') => break,
            Token::Escape { code: NEW_LINE | KEEP | WAIT | ANIMATION, .. } => break,
            Token::Escape { code: VERB_LINE, .. } if verb_line == VerbLine::Ends => break,
            Token::Escape { code: VERB_LINE, .. } => _ = tokens.find(|&&token| token != SPACE),
            _ => ruler.add(token),
        }
    }
    ruler.width
}

/// Turns spaces into breaks wherever a line grows wider than `limit`.
pub fn wrap(data: &Resources, number: i32, tokens: &mut [Token], limit: i32) {
    let mut ruler = Ruler::new(data, number);
    let mut latest_space = None;
    let mut next = 0;
    while let Some(&token) = tokens.get(next) {
        next += 1;
        match token {
            Token::Escape { code: NEW_LINE, .. } => ruler.width = 1,
            Token::Escape { code: VERB_LINE, .. } => {
                let spaces = tokens[next..].iter_mut().take_while(|token| **token == SPACE);
                spaces.for_each(|token| *token = Token::Char(FILLER));
            }
            // The original measures this one's bytes, and takes a 0 among them for the end.
            Token::Escape { code: ANIMATION, operand } => {
                let [low, high] = operand.to_le_bytes();
                if low == 0 || high == 0 {
                    return;
                }
                [ANIMATION, low, high].into_iter().for_each(|byte| ruler.add(Token::Char(byte)));
            }
            SPACE => {
                latest_space = Some(next - 1);
                ruler.add(token);
            }
            _ => ruler.add(token),
        }
        if let Some(space) = latest_space.take_if(|_| ruler.width > limit) {
            tokens[space] = BREAK;
            ruler.width = 1;
            next = space + 1;
        }
    }
}
