//! Remapping: one index of a cel changes the colour beneath it, as a shadow does.

use super::{Colours, Mapping};
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;

/// The remapped index and what it does.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Remap {
    pub index: u8,
    /// If not 0, the table follows the palette.
    percent: u16,
    table: Mapping,
}

impl Remap {
    pub(super) fn by_percent(index: u8, percent: u16, colours: &Colours) -> Self {
        let scaled = |part: u8| (u32::from(part) * u32::from(percent) / 100) as u8;
        let table = Mapping::from_fn(|i| colours.nearest(colours.system.rgb(i as u8).map(scaled)));
        Self { index, percent, table }
    }

    pub(super) fn by_range(index: u8, range: RangeInclusive<u8>, base: u8) -> Self {
        let shifted = |i: u8| if range.contains(&i) { i.wrapping_add(base) } else { i };
        Self { index, percent: 0, table: Mapping::from_fn(|i| shifted(i as u8)) }
    }

    /// The same for the present colours, if it depends on them.
    pub(super) fn rebuilt(&self, colours: &Colours) -> Option<Self> {
        (self.percent != 0).then(|| Self::by_percent(self.index, self.percent, colours))
    }

    pub fn of(&self, colour: u8) -> u8 {
        self.table[usize::from(colour)]
    }
}
