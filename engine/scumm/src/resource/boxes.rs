//! The boxes in which actors walk, the routes between them, and scale slots.

use super::block::u16_at;
use super::{Point, Version};
use serde::{Deserialize, Serialize};
use wayfarer_core::bytes::Reader;
use wayfarer_core::{Error, Result};

/// In a table of routes: the boxes are not connected.
pub const NO_ROUTE: u8 = 255;
const ROW_END: u8 = 255;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct WalkBox {
    /// Clockwise from the upper left.
    pub corners: [Point; 4],
    /// The z-plane that hides an actor standing here.
    pub plane: u8,
    pub flags: u8,
    /// A scale, or with the high bit set a scale slot counted from 0.
    pub scale: u16,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct BoxSet {
    pub boxes: Vec<WalkBox>,
    /// A row for each box: the next box on the way to each other one.
    pub routes: Vec<u8>,
}

impl BoxSet {
    /// Version 4 has no block for the matrix, which follows the list.
    pub fn read(list: &[u8], matrix: Option<&[u8]>, version: Version) -> Result<Self> {
        let mut from = Reader::new(list);
        let count = match version {
            Version::V4 => from.u8("count of boxes")?.into(),
            _ => usize::from(from.u16("count of boxes")?),
        };
        if count > usize::from(NO_ROUTE) {
            return Err(Error::invalid(format!("{count} boxes are more than can be numbered")));
        }
        let boxes = (0..count).map(|_| walk_box(&mut from)).collect::<Result<_>>()?;
        Ok(Self { boxes, routes: routes(matrix.unwrap_or(from.rest()), count) })
    }
}

fn walk_box(from: &mut Reader) -> Result<WalkBox> {
    let mut corners = [Point::default(); 4];
    for corner in &mut corners {
        *corner = [from.i16("corner")?, from.i16("corner")?].into();
    }
    let [plane, flags] = from.array("flags of a box")?;
    Ok(WalkBox { corners, plane, flags, scale: from.u16("scale of a box")? })
}

fn routes(matrix: &[u8], count: usize) -> Vec<u8> {
    let mut routes = vec![NO_ROUTE; count * count];
    let mut rest = matrix.strip_prefix(&[ROW_END]).unwrap_or(matrix);
    for row in routes.chunks_mut(count.max(1)) {
        while let [first @ 0..=254, last, next, after @ ..] = rest {
            let reached = row.iter_mut().take(usize::from(*last) + 1).skip(usize::from(*first));
            reached.for_each(|route| *route = *next);
            rest = after;
        }
        rest = rest.get(1..).unwrap_or_default();
    }
    routes
}

/// Two scales with the row at which each holds: s1, y1, s2, y2.
pub type ScaleSlot = [u16; 4];

pub fn scale_slots(body: &[u8]) -> Vec<ScaleSlot> {
    let slot = |entry| [0, 2, 4, 6].map(|at| u16_at(entry, at).unwrap_or(0));
    body.chunks_exact(8).take(4).map(slot).collect()
}
