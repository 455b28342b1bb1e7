//! The calls that look up the game's messages and speeches.

use super::{Args, Call, Step};
use crate::data::Data;
use crate::exceptions::Remedy;
use crate::resource::{Message, Tuple};
use crate::vm::Value;
use serde::{Deserialize, Serialize};

/// The deepest that references may nest.
const MAX_DEPTH: usize = 32;
/// The most records that one look-up visits, however they refer to each other.
const MAX_VISITS: usize = 1024;
const MAX_SAVED: usize = 256;

/// Where a script stands among the messages.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct MessageCursor {
    present: Cursor,
    saved: Vec<Cursor>,
    /// The module and tuple of the last message that was read, by which scripts find its speech.
    last: (u16, Tuple),
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Cursor {
    module: u16,
    /// The next message is last, after those whose references led to it.
    tuples: Vec<Tuple>,
}

impl Cursor {
    fn new(module: u16, tuple: Tuple) -> Self {
        Self { module, tuples: vec![tuple] }
    }

    /// Follows references, and returns from them, until it stands on a message.
    fn resolve<'a>(&mut self, data: &'a Data) -> Option<Message<'a>> {
        for _ in 0..MAX_VISITS {
            match data.resources.message(self.module, *self.tuples.last()?) {
                Some(Message { reference: Some(target), .. }) => {
                    self.advance();
                    if self.tuples.len() < MAX_DEPTH {
                        self.tuples.push(target);
                    }
                }
                None if self.tuples.len() > 1 => _ = self.tuples.pop(),
                found => return found,
            }
        }
        None
    }

    fn advance(&mut self) {
        if let Some(tuple) = self.tuples.last_mut() {
            tuple.sequence = tuple.sequence.wrapping_add(1);
        }
    }
}

/// The noun, verb, condition and sequence that start some arguments.
pub fn tuple(args: Args) -> Tuple {
    [0, 1, 2, 3].map(|index| args.unsigned(index) as u8).into()
}

pub fn message(call: &mut Call) -> Step {
    let (args, state) = (call.args, &mut call.services.messages);
    let (module, tuple) = (args.unsigned(1), tuple(args.skip(2)));
    match args.signed(0) {
        0 => {
            state.present = Cursor::new(module, tuple);
            Step::answer(next_message(call, args.get(6).unwrap_or_default()))
        }
        1 => Step::answer(next_message(call, args.get(1).unwrap_or_default())),
        2 => {
            let found = Cursor::new(module, tuple).resolve(call.data);
            Step::answer(found.map_or(0, |message| message.text.len() + 1))
        }
        part @ 3..=5 => Step::answer(call.data.resources.message(module, tuple).map_or(-1, |it| {
            let Tuple { noun, verb, condition, .. } = it.reference.unwrap_or_default();
            i16::from([noun, verb, condition][part as usize - 3])
        })),
        6 => {
            if state.saved.len() >= MAX_SAVED {
                state.saved.remove(0);
            }
            state.saved.push(state.present.clone());
            Step::answer(0)
        }
        7 => {
            match state.saved.pop() {
                Some(cursor) => state.present = cursor,
                None => call.fault("no place among the messages was saved"),
            }
            Step::answer(0)
        }
        8 => {
            let (module, Tuple { noun, verb, condition, sequence }) = state.last;
            let words = [module, noun.into(), verb.into(), condition.into(), sequence.into()];
            for (at, word) in (0..).step_by(2).zip(words) {
                call.heap.set_word(args.value(1).moved(at), word);
            }
            Step::answer(0)
        }
        other => call.unknown(other),
    }
}

pub fn get_message(call: &mut Call) -> Step {
    let args = call.args;
    let tuple = [args.unsigned(0) as u8, args.unsigned(2) as u8, 0, 1].into();
    call.services.messages.present = Cursor::new(args.unsigned(1), tuple);
    next_message(call, args.value(3));
    Step::Answer(args.value(3))
}

/// Returns the next message's talker. With a buffer, also writes its text and moves past it.
fn next_message(call: &mut Call, buffer: Value) -> u8 {
    let state = &mut call.services.messages;
    let mut cursor = state.present.clone();
    let found = cursor.resolve(call.data);
    if !buffer.is_null() {
        let (module, tuple) = (cursor.module, cursor.tuples.last().copied().unwrap_or_default());
        let text = match found {
            Some(message) => {
                state.last = (module, tuple);
                cursor.advance();
                message_text(call.data, message.text)
            }
            None => format!("Msg {module}: {tuple} not found").into_bytes(),
        };
        state.present = cursor;
        let fits = text.len() < call.heap.room(buffer);
        call.heap.set_string(buffer, if fits { &text } else { &[] });
    }
    found.map_or(0, |message| message.talker)
}

/// A message's text as scripts get it.
pub fn message_text(data: &Data, stored: &[u8]) -> Vec<u8> {
    Spelling::of(data).convert(stored)
}

/// How a game writes escapes, and tells directions to the actors from text in brackets.
struct Spelling {
    hex_escapes: bool,
    /// Bytes from here up are letters that no direction has.
    first_foreign_letter: Option<u8>,
}

impl Spelling {
    fn of(data: &Data) -> Self {
        Self {
            hex_escapes: !data
                .library
                .exceptions
                .all()
                .any(|it| matches!(it, Remedy::NoHexEscapes)),
            first_foreign_letter: match data.resources.edition().language.as_str() {
                "ru" => Some(b'a'),
                "he" => Some(0x80),
                _ => None,
            },
        }
    }

    fn convert(&self, mut rest: &[u8]) -> Vec<u8> {
        let mut text = Vec::with_capacity(rest.len());
        while let Some(&byte) = rest.split_off_first() {
            if byte == b'\\' && !rest.is_empty() {
                let (byte, size) = self.coded_byte(rest).map_or((rest[0], 1), |byte| (byte, 2));
                text.push(byte);
                rest = &rest[size..];
            } else if let Some(after) = self.after_direction(byte, rest) {
                rest = after;
            } else {
                text.push(byte);
            }
        }
        text
    }

    fn coded_byte(&self, escape: &[u8]) -> Option<u8> {
        // Sierra's interpreter counts A to F as 11 to 16, and the games' texts allow for it.
        let digit = |byte: u8| char::from(byte).to_digit(16).map(|it| it + u32::from(it > 9));
        let &[high, low] = escape.first_chunk().filter(|_| self.hex_escapes)?;
        Some((16 * digit(high)? + digit(low)?) as u8)
    }

    fn after_direction<'a>(&self, opening: u8, rest: &'a [u8]) -> Option<&'a [u8]> {
        let is_text = |&byte: &u8| {
            byte.is_ascii_lowercase()
                || byte.is_ascii_digit()
                || self.first_foreign_letter.is_some_and(|first| byte >= first)
        };
        let rest = (opening == b'(').then_some(rest)?;
        let end = rest.iter().position(|byte| *byte == b')' || is_text(byte))?;
        let after = rest[end..].strip_prefix(b")")?;
        Some(&after[after.iter().take_while(|byte| b" \r\n".contains(byte)).count()..])
    }
}

#[test]
fn escapes_are_decoded_and_directions_to_actors_are_dropped() {
    let spelling = Spelling { hex_escapes: true, first_foreign_letter: None };
    assert_eq!(spelling.convert(b"(SADLY) \r\nNo (not 2) \\(A\\)"), b"No (not 2) (A)");
    assert_eq!(spelling.convert(b"\\41\\0a\\4g(OPEN"), b"A\x0b4g(OPEN");
}
