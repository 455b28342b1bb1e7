//! Which questions a game may ask and in what order: `GT07`, `GT21`, `ordr`, `Used` and `Nuke`.

use super::header::Name;
use serde::{Deserialize, Serialize};
use wayfarer_core::Result;
use wayfarer_core::bytes::{Reader, Writer};

/// A filter that every value passes.
pub const ANY: u8 = b'*';
/// The format filter that demands a special format.
pub const SPECIAL: u8 = b'v';

/// One step of a game: up to three fixed questions, and filters for drawing the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    pub fixed: [Option<Name>; 3],
    pub set: u8,
    pub intro: u8,
    pub kind: u8,
    pub level: u8,
    pub topic: u8,
    pub format: u8,
}

impl Entry {
    pub fn of_kind(kind: u8) -> Self {
        Self { fixed: [None; 3], set: ANY, intro: ANY, kind, level: ANY, topic: ANY, format: ANY }
    }
}

pub fn read_template(bytes: &[u8]) -> Result<Vec<Entry>> {
    let entry = |b: [u8; 20]| Entry {
        fixed: [0, 4, 8].map(|at| Name::stored(&b[at..])),
        set: b[12],
        intro: b[13],
        kind: b[14],
        level: b[15],
        topic: b[16],
        format: b[17],
    };
    Ok(records(bytes, "template entries")?.map(entry).collect())
}

pub fn write_template(entries: &[Entry]) -> Vec<u8> {
    let mut w = Writer::default();
    w.u32_be(entries.len() as u32);
    for e in entries {
        w.bytes(e.fixed.map(Name::field).as_flattened());
        w.bytes(&[e.set, e.intro, e.kind, e.level, e.topic, e.format, 0, 0]);
    }
    w.0
}

/// The templates of the first games played on an install.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Order {
    pub games: u16,
    pub short: u16,
    pub long: u16,
}

pub fn read_order(bytes: &[u8]) -> Result<Vec<Order>> {
    let order = |b: [u8; 6]| {
        let [games, short, long] = [0, 2, 4].map(|at| u16::from_be_bytes([b[at], b[at + 1]]));
        Order { games, short, long }
    };
    Ok(records(bytes, "game order")?.map(order).collect())
}

pub fn write_order(orders: &[Order]) -> Vec<u8> {
    let mut w = Writer::default();
    w.u32_be(orders.len() as u32);
    for order in orders {
        w.u16_be(order.games).u16_be(order.short).u16_be(order.long);
    }
    w.0
}

/// The playable questions, each with the sum of its two counters of use.
pub fn read_used(bytes: &[u8]) -> Vec<(Name, u32)> {
    let record = |b: &[u8; 8]| {
        let uses = [4, 6].map(|at| u32::from(u16::from_be_bytes([b[at], b[at + 1]])));
        Some((Name::stored(b)?, uses[0] + uses[1]))
    };
    bytes.as_chunks().0.iter().map_while(record).collect()
}

/// Lists questions as never used.
pub fn write_used(names: impl IntoIterator<Item = Name>) -> Vec<u8> {
    let fields = names.into_iter().map(Some).chain([None]).map(Name::field);
    fields.flat_map(|field| [field, [0; 4]]).flatten().collect()
}

/// The questions that a `Nuke` withdraws.
pub fn read_withdrawn(bytes: &[u8]) -> Vec<Name> {
    bytes.chunks_exact(4).skip(1).filter_map(Name::stored).collect()
}

fn records<'a, const N: usize>(
    bytes: &'a [u8],
    what: &str,
) -> Result<impl Iterator<Item = [u8; N]> + use<'a, N>> {
    let mut r = Reader::new(bytes);
    let count = r.u32_be(what)? as usize;
    Ok(r.bytes(what, count.saturating_mul(N))?.as_chunks().0.iter().copied())
}
