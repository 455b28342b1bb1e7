//! What the player sees, as palette indices.

use super::maps::{self, Maps, Plane, SCREEN};
use super::rect::{Point, Rect};
use serde::{Deserialize, Serialize};

/// For how many ticks a shaken screen stays in each place.
const SHAKE_TICKS: u32 = 3;
const SHAKE_PIXELS: i32 = 10;

/// Which map is shown. Only debugging scripts choose another than the first.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub enum Source {
    #[default]
    Colours,
    Priority,
    Control,
}

/// The pixels that have been shown.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Monitor {
    pub pixels: Plane,
    source: Source,
    shake: Point,
    shake_ticks_left: u32,
}

impl Monitor {
    /// Shows exactly this rectangle of the screen.
    pub fn copy(&mut self, maps: &Maps, rect: Rect) {
        let from = match self.source {
            Source::Colours => maps.display(),
            Source::Priority => &maps.priority,
            Source::Control => &maps.control,
        };
        maps::copy(from, &mut self.pixels, rect);
    }

    /// Shows a rectangle of the screen in whole bytes of video memory, which hold two pixels.
    pub fn show(&mut self, maps: &Maps, rect: Rect) {
        if !rect.is_empty() {
            self.copy(maps, Rect { left: rect.left & !1, right: (rect.right + 1) & !1, ..rect });
        }
    }

    pub fn set_source(&mut self, maps: &Maps, source: Source) {
        self.source = source;
        self.copy(maps, SCREEN);
    }

    /// Bit 0 of `directions` shakes down and bit 1 to the right.
    pub fn start_shaking(&mut self, count: u16, directions: i16) {
        let distance = |bit: i16| if directions & bit != 0 { SHAKE_PIXELS } else { 0 };
        self.shake = Point::new(distance(2), distance(1));
        self.shake_ticks_left = u32::from(count) * 2 * SHAKE_TICKS;
    }

    pub fn is_shaking(&self) -> bool {
        self.shake_ticks_left > 0
    }

    /// How far the whole screen is out of place.
    pub fn shift(&self) -> Point {
        let shifted = self.shake_ticks_left.div_ceil(SHAKE_TICKS).is_multiple_of(2);
        if self.is_shaking() && shifted { self.shake } else { Point::default() }
    }

    pub(super) fn tick(&mut self) {
        self.shake_ticks_left = self.shake_ticks_left.saturating_sub(1);
    }
}
