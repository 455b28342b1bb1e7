//! The resource map, which says where in which volume each resource lies. Nothing in it says which
//! of six layouts it has.

use super::{Id, Kind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// SCI0 and early SCI1: one list, with offsets of 26 bits.
    Flat26,
    /// Middle SCI1: offsets of 28 bits.
    Flat28,
    /// Late SCI1: a directory of types, then records of six bytes.
    Directory6,
    /// SCI1.1: records of five bytes, and one volume.
    Directory5,
    /// King's Quest V for the FM-TOWNS: records of seven bytes.
    Flat7,
    /// SCI2 and later: a map for each volume.
    Directory32,
}

#[derive(Clone, Copy)]
pub struct Record {
    pub id: Id,
    /// `None` where a map has only one volume.
    pub volume: Option<u32>,
    pub offset: u32,
}

/// A map as one layout reads it.
pub struct Reading {
    /// In the map's order.
    pub records: Vec<Record>,
    /// The map ends as this layout demands, and no record is cut short.
    pub is_tidy: bool,
}

const END_OF_DIRECTORY: u8 = 0xff;

impl Layout {
    /// Whether the first of two records for one resource counts. In a directory the last does.
    pub fn is_flat(self) -> bool {
        matches!(self, Self::Flat26 | Self::Flat28 | Self::Flat7)
    }

    /// `None` if the map cannot have this layout.
    pub fn read(self, map: &[u8]) -> Option<Reading> {
        match self {
            Self::Flat26 => Some(self.flat(map, 2)),
            Self::Flat28 => Some(self.flat(map, 2)),
            Self::Flat7 => Some(self.flat(map, 3)),
            Self::Directory5 => self.directory(map, 5),
            Self::Directory6 | Self::Directory32 => self.directory(map, 6),
        }
    }

    fn record(self, id: Id, word: u32) -> Record {
        let split = |bits: u32| (Some(word >> bits), word & ((1 << bits) - 1));
        let (volume, offset) = match self {
            Self::Flat26 => split(26),
            Self::Flat28 | Self::Flat7 | Self::Directory6 => split(28),
            Self::Directory5 => (None, 2 * word),
            Self::Directory32 => (None, word),
        };
        Record { id, volume, offset }
    }

    /// Editors leave several terminators, so the length of the last says nothing of a record's.
    fn flat(self, map: &[u8], id_bytes: usize) -> Reading {
        let fields = map.chunks_exact(id_bytes + 4).map(|record| record.split_at(id_bytes));
        let records = fields
            .take_while(|(_, word)| number(word) != u32::MAX)
            .filter_map(|(own, word)| Some(self.record(id(own)?, number(word))));
        Reading { records: records.collect(), is_tidy: map.ends_with(&[0xff; 4]) }
    }

    fn directory(self, map: &[u8], size: usize) -> Option<Reading> {
        let mut entries = map.chunks_exact(3).map(|entry| (entry[0], number(&entry[1..]) as usize));
        let (mut code, mut start) = entries.next()?;
        let mut reading = Reading { records: Vec::new(), is_tidy: true };
        while code != END_OF_DIRECTORY {
            let (next, end) = entries.next()?;
            let records = map.get(start..end)?;
            reading.is_tidy &= records.len().is_multiple_of(size);
            if let Some(kind) = Kind::from_code(code.into()) {
                let fields = records.chunks_exact(size).map(|record| record.split_at(2));
                let record = |(own, word)| self.record((kind, number(own) as u16), number(word));
                reading.records.extend(fields.map(record));
            }
            code = next;
            start = end;
        }
        reading.is_tidy &= start == map.len();
        Some(reading)
    }
}

/// A little-endian number of up to four bytes.
pub fn number(bytes: &[u8]) -> u32 {
    bytes.iter().rev().fold(0, |high, &byte| (high << 8) | u32::from(byte))
}

/// From two bytes that hold both type and number, or from a type and two bytes.
pub fn id(bytes: &[u8]) -> Option<Id> {
    let (code, own) = match *bytes {
        [code, low, high] => (code.into(), u16::from_le_bytes([low, high])),
        _ => (number(bytes) as u16 >> 11, number(bytes) as u16 & 0x7ff),
    };
    Some((Kind::from_code(code)?, own))
}
