//! Priority bands: how near to the viewer something is that stands on each row of the picture.

use super::maps::HEIGHT;
use super::rules::Rules;
use super::shared_bytes::SharedBytes;
use crate::resource::Version;
use serde::{Deserialize, Serialize};

/// How many rows a picture gives when it sets the bands itself.
pub const EXPLICIT_BANDS: usize = 14;

/// The priority of each row.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Bands {
    rows: SharedBytes<{ HEIGHT as usize }>,
    count: u8,
    bottom: u8,
}

impl Bands {
    /// The bands that a game starts with.
    pub fn new(rules: &Rules) -> Self {
        let count = if rules.old_graphics { 15 } else { 14 };
        let mut bands = Self { rows: SharedBytes::default(), count, bottom: 0 };
        let top = if rules.version == Version::Sci11 { 0 } else { 42 };
        bands.set_even(top, if rules.old_graphics { 200 } else { 190 });
        bands
    }

    /// Spreads the bands evenly between two rows, if those make sense.
    pub fn set_even(&mut self, top: i32, bottom: i32) {
        if top < 0 || top >= bottom || bottom > HEIGHT {
            return;
        }
        let size = (bottom - top) * 2000 / i32::from(self.count.max(1));
        for (y, band) in (0..).zip(self.rows.edit()) {
            *band = match y {
                _ if y < top => 0,
                _ if y < bottom => (1 + (y - top) * 2000 / size).min(14) as u8,
                _ => self.count,
            };
        }
        self.bottom = bottom.min(HEIGHT - 1) as u8;
    }

    /// Takes the row at which each band ends.
    pub fn set_explicit(&mut self, ends: [u8; EXPLICIT_BANDS]) {
        self.rows = SharedBytes::from_fn(|y| {
            ends.iter().position(|&end| y < end.into()).unwrap_or(EXPLICIT_BANDS) as u8
        });
    }

    pub fn priority_at(&self, y: i32) -> u8 {
        self.used_rows()[y.clamp(0, self.last_row()) as usize]
    }

    /// The first row of a band, or the last of all if it has none.
    pub fn first_row(&self, priority: u8) -> i32 {
        let row = self.used_rows().iter().position(|&band| band == priority);
        row.filter(|_| priority <= self.count).map_or(self.last_row(), |row| row as i32)
    }

    fn last_row(&self) -> i32 {
        i32::from(self.bottom).min(HEIGHT - 1)
    }

    fn used_rows(&self) -> &[u8] {
        &self.rows[..=self.last_row() as usize]
    }
}
