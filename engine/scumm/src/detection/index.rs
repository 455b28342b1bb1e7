//! The rooms that an index lists, and the disk of each.

use super::header::Header;
use super::tables::Variant;
use crate::resource::block::{Layout, decoded};
use crate::resource::index::{self, Kind};
use crate::resource::naming::Part;
use wayfarer_core::bytes::Reader;
use wayfarer_core::{Error, Result};

/// The earliest indexes state no counts. By their size: objects, rooms, costumes, scripts, sounds.
const COUNTS: [(usize, [usize; 5]); 6] = [
    (783, [256, 55, 25, 55, 40]),
    (1188, [256, 55, 25, 160, 70]),
    (1896, [775, 61, 37, 155, 120]),
    (1914, [775, 59, 38, 155, 127]),
    (1972, [800, 55, 35, 200, 100]),
    (2082, [775, 55, 80, 200, 100]),
];

pub fn rooms(index: &[u8], header: Header, variant: &Variant) -> Result<Vec<Part>> {
    let disks = match header {
        Header::V1 | Header::Extracted(_) => {
            let counts = COUNTS.iter().find(|(size, _)| *size == index.len());
            let odd = || Error::invalid(format!("no such index has {} bytes", index.len()));
            bundle(&decoded(index, 0xff), Some(counts.ok_or_else(odd)?.1), 1)?
        }
        Header::OldBundle => {
            bundle(&decoded(index, 0xff), None, if variant.version == 3 { 4 } else { 1 })?
        }
        Header::Small | Header::V4 => small_header(index)?,
        // All rooms of these are in one file.
        Header::Blocks { .. } if (70..98).contains(&variant.he) => vec![0, 1],
        Header::Blocks { key } => directory(&decoded(index, key), variant)?,
    };
    let used = (0..=u16::MAX).zip(disks).filter(|&(number, disk)| number != 0 && disk != 0);
    Ok(used.map(|(number, disk)| Part::Room { number, disk }).collect())
}

/// The list of rooms has unused entries, so a room counts only if another resource lies in it.
fn bundle(index: &[u8], counts: Option<[usize; 5]>, object_bytes: usize) -> Result<Vec<u8>> {
    let mut from = Reader::new(index);
    from.u16("signature")?;
    let objects =
        counts.map_or_else(|| from.u16("object count").map(Into::into), |it| Ok(it[0]))?;
    from.bytes("objects", objects * object_bytes)?;
    let mut disks = Vec::new();
    for (at, what) in ["rooms", "costumes", "scripts", "sounds"].into_iter().enumerate() {
        let count = counts.map_or_else(|| from.u8(what).map(Into::into), |it| Ok(it[at + 1]))?;
        let (rooms, offsets) = (from.bytes(what, count)?, from.bytes(what, 2 * count)?);
        if at == 0 {
            disks = vec![0; count];
            continue;
        }
        for (&room, offset) in rooms.iter().zip(offsets.chunks(2)) {
            if let Some(disk) = disks.get_mut(usize::from(room)) {
                *disk |= u8::from(!matches!(offset, [0, 0] | [0xff, 0xff]));
            }
        }
    }
    Ok(disks)
}

fn small_header(index: &[u8]) -> Result<Vec<u8>> {
    let rooms = index::directory(index, Layout::Small, Kind::Room.directory_tag(Layout::Small))?;
    Ok(rooms.iter().map(|room| room.place).collect())
}

fn directory(index: &[u8], variant: &Variant) -> Result<Vec<u8>> {
    let tag = if variant.he >= 98 { "DISK" } else { Kind::Room.directory_tag(Layout::Large) };
    let mut from = Reader::new(index::find(index, Layout::Large, tag)?.body);
    Ok(if variant.version == 8 { from.str32("directory")? } else { index::places(&mut from)? }
        .into())
}
