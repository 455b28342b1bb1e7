//! The maps that say where each recording lies in an audio volume.

use super::map::number;
use super::{AudioId, Kind, Tuple};
use wayfarer_core::Result;
use wayfarer_core::bytes::Reader;

/// The number of the map of sound effects.
pub const EFFECTS: u16 = 65535;

const END: u16 = 0xffff;
const HAS_SYNC: u8 = 0x80;
const HAS_PORTRAIT: u8 = 0x40;
const SEQUENCE: u8 = 0x3f;

/// Where a recording lies: after its lip sync and the data for a portrait, if it has those.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Spot {
    pub volume: u32,
    pub offset: u32,
    pub sync_bytes: u16,
    pub portrait_bytes: u16,
    /// Where the recording's own header does not tell.
    pub size: Option<u32>,
}

impl Spot {
    fn at(offset: u32) -> Self {
        Self { offset, ..Self::default() }
    }
}

/// `audioLLL.map` of an SCI1 CD.
pub fn sci1(map: &[u8]) -> Vec<(AudioId, Spot)> {
    let id = |record: &[u8]| number(&record[..2]) as u16;
    let mut records = map.chunks_exact(10).take_while(|record| id(record) != END).peekable();
    let is_old = records.peek().is_some_and(|first| id(first) >> 11 == Kind::Audio as u16);
    let (number_mask, offset_bits) = if is_old { (0x7ff, 25) } else { (0xffff, 28) };
    let entry = |record: &[u8]| {
        let word = number(&record[2..6]);
        let spot = Spot {
            volume: word >> offset_bits,
            size: Some(number(&record[6..])),
            ..Spot::at(word & ((1 << offset_bits) - 1))
        };
        (AudioId::Number(id(record) & number_mask), spot)
    };
    records.map(entry).collect()
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    /// A number and an offset.
    Offsets,
    /// A number, and the distance from the recording before.
    Steps,
    /// A number, an offset and a size, with the high bytes first.
    BigEndian,
    /// A number, two unused bytes and an offset.
    Padded,
    SpeechOffsets,
    SpeechSteps,
}

/// A map resource of SCI1.1. Only King's Quest VI `has_portraits`.
pub fn sci11(module: u16, map: &[u8], has_portraits: bool) -> Vec<(AudioId, Spot)> {
    // A map ends in as many bytes of 0xff as one of its records has.
    let record_bytes = map.iter().rev().take_while(|&&byte| byte == 0xff).count();
    let form = match (module, record_bytes, map) {
        (EFFECTS, 6, _) => Form::Offsets,
        (EFFECTS, ..) => Form::Steps,
        (0, 10, [_, _, _, 0, ..]) => Form::BigEndian,
        (0, 8, [_, _, 0xff, 0xff, ..]) => Form::Padded,
        (_, 11, _) => Form::SpeechSteps,
        _ => Form::SpeechOffsets,
    };
    let mut records = Records { reader: Reader::new(map), form, module, has_portraits, offset: 0 };
    if form == Form::SpeechSteps {
        records.offset = records.reader.u32("the base").unwrap_or(0);
    }
    std::iter::from_fn(|| records.next().ok()?).collect()
}

struct Records<'a> {
    reader: Reader<'a>,
    form: Form,
    module: u16,
    has_portraits: bool,
    /// Of the record before.
    offset: u32,
}

impl Records<'_> {
    fn step(&mut self) -> Result<Spot> {
        self.offset = self.offset.wrapping_add(number(self.reader.bytes("a step", 3)?));
        Ok(Spot::at(self.offset))
    }

    fn next(&mut self) -> Result<Option<(AudioId, Spot)>> {
        let own = match self.form {
            Form::SpeechOffsets | Form::SpeechSteps => return self.next_speech(),
            Form::BigEndian => self.reader.u16_be("a number")?,
            _ => self.reader.u16("a number")?,
        };
        if self.form == Form::Padded {
            self.reader.u16("padding")?;
        }
        let spot = match self.form {
            Form::Steps => self.step()?,
            Form::BigEndian => {
                let offset = self.reader.u32_be("an offset")?;
                Spot { size: Some(self.reader.u32_be("a size")?), ..Spot::at(offset) }
            }
            _ => Spot::at(self.reader.u32("an offset")?),
        };
        Ok((own != END).then_some((AudioId::Number(own), spot)))
    }

    fn next_speech(&mut self) -> Result<Option<(AudioId, Spot)>> {
        let [noun, verb, condition, flags] = self.reader.array("a tuple")?;
        if flags == 0xff {
            return Ok(None);
        }
        let has_steps = self.form == Form::SpeechSteps;
        let mut spot = if has_steps { self.step()? } else { Spot::at(self.reader.u32("offset")?) };
        if !has_steps || flags & HAS_SYNC != 0 {
            spot.sync_bytes = self.reader.u16("the size of the lip sync")?;
        }
        if has_steps && self.has_portraits && flags & HAS_PORTRAIT != 0 {
            spot.portrait_bytes = self.reader.u16("the size of the portrait's data")?;
        }
        let tuple = Tuple { noun, verb, condition, sequence: flags & SEQUENCE };
        Ok(Some((AudioId::Speech { module: self.module, tuple }, spot)))
    }
}
