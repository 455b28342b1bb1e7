//! The resource map, which says where in which volume each resource lies. Nothing in it says which
//! of six layouts it has.

use std::collections::BTreeMap;

/// A resource's type and number.
pub type Id = (u8, u16);

pub const VIEW: u8 = 0;
pub const SCRIPT: u8 = 2;
pub const TEXT: u8 = 3;
pub const HEAP: u8 = 17;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// Late SCI1: a directory of types, then records of six bytes.
    Directory6,
    /// SCI1.1: records of five bytes, and one volume.
    Directory5,
    /// SCI2 and later: a map for each volume.
    Directory32,
    /// SCI0 and early SCI1: one list, with offsets of 26 bits.
    Flat26,
    /// Middle SCI1: offsets of 28 bits.
    Flat28,
    /// King's Quest V for the FM-TOWNS: records of seven bytes.
    Flat7,
}

#[derive(Clone, Copy)]
pub struct Place {
    pub volume: u32,
    pub offset: u32,
}

impl Place {
    fn split(word: u32, offset_bits: u32) -> Self {
        Self { volume: word >> offset_bits, offset: word & ((1 << offset_bits) - 1) }
    }
}

impl Layout {
    /// In the order in which they are tried.
    pub const ALL: [Self; 6] = [
        Self::Directory6,
        Self::Directory5,
        Self::Directory32,
        Self::Flat26,
        Self::Flat28,
        Self::Flat7,
    ];

    /// `None` if the map cannot have this layout. `number` is the one in the map's name.
    pub fn read(self, map: &[u8], number: u32) -> Option<BTreeMap<Id, Place>> {
        match self {
            Self::Directory6 => directory(map, 6, |word| Place::split(word, 28)),
            Self::Directory5 => directory(map, 5, |word| Place { volume: 0, offset: 2 * word }),
            Self::Directory32 => directory(map, 6, |offset| Place { volume: number, offset }),
            Self::Flat26 => flat(map, 2, 26),
            Self::Flat28 => flat(map, 2, 28),
            Self::Flat7 => flat(map, 3, 28),
        }
    }
}

/// A little-endian number of up to four bytes.
pub fn number(bytes: &[u8]) -> u32 {
    bytes.iter().rev().fold(0, |high, &byte| (high << 8) | u32::from(byte))
}

/// From two bytes that hold both, or from a type and two bytes.
pub fn id(bytes: &[u8]) -> Id {
    match bytes {
        [kind, rest @ ..] if rest.len() == 2 => (kind & 0x7f, number(rest) as u16),
        _ => ((number(bytes) >> 11) as u8, number(bytes) as u16 & 0x7ff),
    }
}

/// Of two records for one resource the last counts.
fn directory(map: &[u8], size: usize, place: impl Fn(u32) -> Place) -> Option<BTreeMap<Id, Place>> {
    let mut entries = map.chunks_exact(3).map(|entry| (entry[0], number(&entry[1..]) as usize));
    let (mut kind, mut start) = entries.next()?;
    let mut places = BTreeMap::new();
    while kind != 0xff {
        let (next, end) = entries.next()?;
        let records = map.get(start..end).filter(|records| records.len().is_multiple_of(size))?;
        for (own, word) in records.chunks(size).map(|record| record.split_at(2)) {
            places.insert((kind & 0x7f, number(own) as u16), place(number(word)));
        }
        (kind, start) = (next, end);
    }
    (start == map.len()).then_some(places)
}

/// Of two records for one resource the first counts. Editors leave several terminators, so the
/// length of the last says nothing about that of a record.
fn flat(map: &[u8], id_bytes: usize, offset_bits: u32) -> Option<BTreeMap<Id, Place>> {
    let mut places = BTreeMap::new();
    for (own, word) in map.chunks_exact(id_bytes + 4).map(|record| record.split_at(id_bytes)) {
        if number(word) == u32::MAX {
            break;
        }
        places.entry(id(own)).or_insert(Place::split(number(word), offset_bits));
    }
    map.ends_with(&[0xff; 4]).then_some(places)
}
