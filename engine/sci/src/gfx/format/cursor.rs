//! Cursor resources.

use crate::gfx::rect::Point;
use crate::gfx::rules::Rules;
use crate::resource::Version;
use wayfarer_core::bytes::Reader;
use wayfarer_core::{Error, Result};

const SIDE: usize = 16;
const SIZE: usize = 4 + 4 * SIDE;
const GREY: u8 = 7;

/// A cursor's shape.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cursor {
    pub width: usize,
    /// The pixel that points.
    pub hot_spot: Point,
    /// Palette indices row by row, and `None` where it is transparent.
    pub pixels: Vec<Option<u8>>,
}

impl Cursor {
    pub fn parse(data: &[u8], rules: &Rules) -> Result<Self> {
        if data.len() != SIZE {
            return Err(Error::invalid(format!("a cursor has {SIZE} bytes, not {}", data.len())));
        }
        let early = rules.version <= Version::Sci01;
        let mut first = Reader::new(data);
        let x = first.i16("the hot spot")?;
        let y = first.i16("the hot spot")?;
        let hot_spot = match (early, data[3]) {
            (true, 0) => Point::new(0, 0),
            (true, _) => Point::new(8, 8),
            (false, _) => Point::new(x.into(), y.into()),
        };
        let colours =
            [Some(0), Some(rules.white()), None, Some(if early { rules.white() } else { GREY })];
        let mut second = Reader::new(&data[4 + 2 * SIDE..]);
        let mut pixels = Vec::with_capacity(SIDE * SIDE);
        for _ in 0..SIDE {
            let a = usize::from(first.u16("a row")?);
            let b = usize::from(second.u16("a row")?);
            pixels.extend((0..SIDE).rev().map(|bit| colours[(a >> bit & 1) * 2 + (b >> bit & 1)]));
        }
        Ok(Self { width: SIDE, hot_spot, pixels })
    }
}
