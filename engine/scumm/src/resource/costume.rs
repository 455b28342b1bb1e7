//! Costumes: up to 16 limbs, each with its cels, and the animations that step through them.

use super::block::u16_at;
use super::{Bytes, Point, Version};
use wayfarer_core::bytes::Reader;
use wayfarer_core::{Error, Result};

pub const LIMBS: usize = 16;
const PALETTE_AT: usize = 8;
const CEL_HEADER: usize = 12;
const LINKED_CEL_HEADER: usize = 14;

/// The commands of an animation that are no cel's number.
pub mod command {
    pub const FIRST_SOUND: u8 = 0x71;
    /// Before version 6, the only one.
    pub const LAST_SOUND: u8 = 0x78;
    pub const HIDE: u8 = 0x79;
    pub const UNHIDE: u8 = 0x7a;
    pub const BLANK: u8 = 0x7b;
    pub const COUNT: u8 = 0x7c;
}

#[derive(Clone, Debug)]
pub struct Costume {
    /// From the base of all offsets.
    data: Bytes,
    /// Facing west shows the pictures for east, mirrored.
    pub mirrors: bool,
    /// The highest number of an animation record.
    pub last_record: u8,
    colours: usize,
    has_links: bool,
    commands: usize,
    cel_tables: [u16; LIMBS],
    records: usize,
    header_bytes: usize,
}

/// The commands through which a limb steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Run {
    pub first: u16,
    pub last: u16,
    pub is_once: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Cel<'a> {
    pub width: i32,
    pub height: i32,
    pub offset: Point,
    /// Moves the limbs that are drawn after this one.
    pub carry: Point,
    runs: &'a [u8],
    count_bits: u8,
}

impl Costume {
    pub(super) fn read(block: &Bytes, version: Version) -> Result<Self> {
        let data = block.tail(match version {
            Version::V4 => 0,
            Version::V5 => 2,
            Version::V6 => 8,
        });
        let mut from = Reader::new(&data);
        let [.., last_record, format] = from.array::<PALETTE_AT>("header")?;
        let (colours, has_links) = match format & 0x7f {
            0x58 => (16, false),
            0x59 => (32, false),
            0x60 => (16, true),
            0x61 => (32, true),
            other => return Err(Error::unsupported(format!("its format is {other:#x}"))),
        };
        from.bytes("palette", colours)?;
        let commands = from.u16("offset of the commands")?.into();
        let mut cel_tables = [0; LIMBS];
        for table in &mut cel_tables {
            *table = from.u16("offset of a limb")?;
        }
        let records = from.offset();
        Ok(Self {
            mirrors: format & 0x80 == 0,
            last_record,
            colours,
            has_links,
            commands,
            cel_tables,
            records,
            // The last entry of the table of records is often the start of something else.
            header_bytes: records + 2 * usize::from(last_record),
            data,
        })
    }

    /// The index in the room's palette of each of its 16 or 32 colours.
    pub fn palette(&self) -> &[u8] {
        &self.data[PALETTE_AT..][..self.colours]
    }

    pub fn command(&self, position: u16) -> Option<u8> {
        self.data.get(self.commands + usize::from(position)).copied()
    }

    /// The limbs that an animation record names, each with its run or `None` to switch it off.
    /// Empty if the record is absent or makes no sense.
    pub fn record(&self, number: i32) -> Vec<(usize, Option<Run>)> {
        self.read_record(number).unwrap_or_default()
    }

    fn read_record(&self, number: i32) -> Option<Vec<(usize, Option<Run>)>> {
        let number = u8::try_from(number).ok().filter(|&number| number <= self.last_record)?;
        let offset = self.body_offset(self.records + 2 * usize::from(number))?;
        let named = u16_at(&self.data, offset)?;
        let mut at = offset + 2;
        let mut limbs = Vec::new();
        for limb in (0..LIMBS).filter(|limb| named & (0x8000 >> limb) != 0) {
            let first = u16_at(&self.data, at)?;
            at += 2;
            if first == u16::MAX {
                limbs.push((limb, None));
                continue;
            }
            let extra = *self.data.get(at)?;
            at += 1;
            let last = first.checked_add(u16::from(extra & 0x7f))?;
            self.command(last)?;
            limbs.push((limb, Some(Run { first, last, is_once: extra & 0x80 != 0 })));
        }
        Some(limbs)
    }

    /// The offset stored at a place, unless it points into the header.
    fn body_offset(&self, at: usize) -> Option<usize> {
        u16_at(&self.data, at).map(usize::from).filter(|&offset| offset >= self.header_bytes)
    }

    fn cel_bytes(&self, limb: usize, number: u8) -> Option<&[u8]> {
        let entry = usize::from(*self.cel_tables.get(limb)?) + 2 * usize::from(number);
        self.data.get(self.body_offset(entry)?..)
    }

    pub fn cel(&self, limb: usize, number: u8) -> Option<Cel<'_>> {
        let bytes = self.cel_bytes(limb, number)?;
        let (header, rest) = bytes.split_first_chunk::<CEL_HEADER>()?;
        let runs = match *rest {
            _ if !self.has_links => rest,
            [0xff, 0xff, ..] => &rest[2..],
            [limb, number, ..] => self.cel_bytes(limb.into(), number)?.get(LINKED_CEL_HEADER..)?,
            _ => return None,
        };
        let word = |at: usize| i32::from(u16::from_le_bytes([header[at], header[at + 1]]));
        Some(Cel {
            width: word(0),
            height: word(2),
            offset: Point::new(word(4), word(6)),
            carry: Point::new(word(8), word(10)),
            runs,
            count_bits: if self.colours == 32 { 3 } else { 4 },
        })
    }

    /// The limb and number of each cel that some animation shows.
    pub fn shown_cels(&self) -> std::collections::BTreeSet<(usize, u8)> {
        let entries = (0..=self.last_record).flat_map(|number| self.record(number.into()));
        let runs = entries.filter_map(|(limb, run)| Some((limb, run?)));
        runs.flat_map(|(limb, run)| (run.first..=run.last).map(move |at| (limb, at)))
            .filter_map(|(limb, at)| Some((limb, self.command(at)? & 0x7f)))
            .filter(|&(_, number)| number < command::FIRST_SOUND)
            .collect()
    }
}

impl<'a> Cel<'a> {
    pub fn columns(&self) -> Columns<'a> {
        Columns { runs: self.runs, count_bits: self.count_bits, colour: 0, left: 0 }
    }
}

/// Decodes a cel from left to right. Colour 0 is transparent.
pub struct Columns<'a> {
    runs: &'a [u8],
    count_bits: u8,
    colour: u8,
    left: usize,
}

impl Columns<'_> {
    /// Calls `paint` with the rows and the colour of each opaque run in the next column. `None` if
    /// the data has run out.
    #[inline]
    pub fn next(
        &mut self,
        height: usize,
        mut paint: impl FnMut(std::ops::Range<usize>, u8),
    ) -> Option<()> {
        let mut row = 0;
        while row < height {
            if self.left == 0 {
                let head = *self.runs.split_off_first()?;
                self.colour = head >> self.count_bits;
                self.left = usize::from(head & ((1 << self.count_bits) - 1));
                if self.left == 0 {
                    self.left = usize::from(self.runs.split_off_first()?.wrapping_sub(1)) + 1;
                }
            }
            let count = self.left.min(height - row);
            if self.colour != 0 {
                paint(row..row + count, self.colour);
            }
            self.left -= count;
            row += count;
        }
        Some(())
    }
}
