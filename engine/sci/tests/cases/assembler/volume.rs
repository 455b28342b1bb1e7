//! Resources as a map and one volume, uncompressed.

use super::Dialect;
use super::output::Output;
use std::collections::BTreeMap;

/// A resource's type, by its number.
pub type Kind = i32;

const KINDS: &str = "view pic script text sound memory vocab font cursor patch bitmap palette \
    cdaudio audio sync message map heap";

pub fn kind(name: &str) -> Kind {
    let index = KINDS.split_whitespace().position(|kind| kind == name);
    index.unwrap_or_else(|| panic!("{name} is no type of resource")) as Kind
}

/// `resource.map` and `resource.000`.
pub fn pack(resources: &BTreeMap<(Kind, i32), Vec<u8>>, dialect: Dialect) -> [Vec<u8>; 2] {
    let is_flat = dialect <= Dialect::Sci1Early;
    let mut volume = Output::default();
    let mut records: BTreeMap<Kind, Output> = BTreeMap::new();
    // ScummVM guesses the headers' layout, and can be misled if the first resource is small.
    let mut largest_first = Vec::from_iter(resources);
    largest_first.sort_by_key(|(_, bytes)| std::cmp::Reverse(bytes.len()));
    for (&(kind, number), bytes) in largest_first {
        let (size, offset) = (bytes.len() as i32, volume.here());
        let id = if is_flat { kind << 11 | number } else { number };
        let record = records.entry(kind).or_default();
        record.word(id);
        volume.bytes.extend((!is_flat).then_some(0x80 | kind as u8));
        if dialect == Dialect::Sci11 {
            record.bytes.extend(&(offset / 2).to_le_bytes()[..3]);
            volume.words([id, size, size, 0]);
            volume.bytes.extend(bytes);
            volume.align();
        } else {
            record.bytes.extend(offset.to_le_bytes());
            volume.words([id, size + 4, size, 0]);
            volume.bytes.extend(bytes);
        }
    }
    let mut map = Output::default();
    if !is_flat {
        let mut offset = 3 * (records.len() as i32 + 1);
        for (kind, size) in
            records.iter().map(|(kind, list)| (*kind, list.here())).chain([(0xFF, 0)])
        {
            map.byte(0x80 | kind);
            map.word(offset);
            offset += size;
        }
    }
    map.bytes.extend(records.into_values().flat_map(|list| list.bytes));
    map.words(is_flat.then_some([-1; 3]).into_iter().flatten());
    [map.bytes, volume.bytes]
}
