//! A track of a Standard MIDI File.

use super::sysex;
use super::tune::{Event, Kind, Variant};
use crate::resource::Edition;
use wayfarer_core::audio::midi::{self, Message};

const SYSEX: u8 = 0xF0;
const ESCAPE: u8 = 0xF7;
const META: u8 = 0xFF;
const END_OF_TRACK: u8 = 0x2F;
const TEMPO: u8 = 0x51;

/// The events of a track that begins at tick `start`. Bad data ends it.
pub fn read(bytes: &[u8], start: u32, variant: Variant, edition: Edition) -> Vec<Event> {
    let mut reader = Reader { rest: bytes, tick: start, status: None };
    let mut events = Vec::new();
    while let Some(kinds) = reader.next(variant, edition) {
        events.extend(kinds.into_iter().map(|kind| Event { tick: reader.tick, kind }));
    }
    events.push(Event { tick: reader.tick, kind: Kind::End });
    events
}

struct Reader<'a> {
    rest: &'a [u8],
    tick: u32,
    status: Option<u8>,
}

impl<'a> Reader<'a> {
    fn next(&mut self, variant: Variant, edition: Edition) -> Option<Vec<Kind>> {
        self.tick = self.tick.saturating_add(self.number()?);
        let status = if *self.rest.first()? >= 0x80 { self.byte()? } else { self.status? };
        Some(match status {
            SYSEX | ESCAPE => {
                let body = self.counted()?;
                sysex::read(body.strip_suffix(&[ESCAPE]).unwrap_or(body), variant, edition)
            }
            META => match (self.byte()?, self.counted()?) {
                (END_OF_TRACK, _) => return None,
                (TEMPO, &[a, b, c]) => vec![Kind::Tempo(u32::from_be_bytes([0, a, b, c]))],
                _ => Vec::new(),
            },
            0xF1.. => return None,
            _ => {
                self.status = Some(status);
                let first = self.byte()?;
                let second = if midi::data_bytes(status) == 2 { self.byte()? } else { 0 };
                vec![Kind::Message(Message::new(status, status, first, second))]
            }
        })
    }

    fn byte(&mut self) -> Option<u8> {
        self.rest.split_off_first().copied()
    }

    fn number(&mut self) -> Option<u32> {
        let mut number = 0;
        for _ in 0..4 {
            let byte = self.byte()?;
            number = number << 7 | u32::from(byte & 0x7F);
            if byte < 0x80 {
                break;
            }
        }
        Some(number)
    }

    fn counted(&mut self) -> Option<&'a [u8]> {
        let length = self.number()? as usize;
        self.rest.split_off(..length)
    }
}
