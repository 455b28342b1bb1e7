//! What the player was last shown, and the shaking of it.

use super::Palette;
use super::buffer::Buffer;
use super::screen::{Band, HEIGHT, PIXELS, Screen, WIDTH};
use crate::resource::{Point, Rect, Version};
use serde::{Deserialize, Serialize};
use wayfarer_core::game::TICK_MS;
use wayfarer_core::gfx::Picture;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Display {
    pub pixels: Buffer<PIXELS>,
    colours: Buffer<768>,
    /// An effect has left it different from the screen.
    pub is_stale: bool,
}

impl Display {
    pub fn new(palette: &Palette) -> Self {
        Self { pixels: Buffer::filled(0), colours: palette.shown(), is_stale: false }
    }

    pub fn take_pixels(&mut self, screen: &mut Screen) {
        if screen.take_change() | std::mem::take(&mut self.is_stale) {
            for band in [Band::Text, Band::Room, Band::Verb] {
                screen.copy_band(band, self.pixels.edit());
                screen.copy_speech(band, self.pixels.edit());
            }
        }
    }

    pub fn take_colours(&mut self, palette: &Palette) {
        self.colours = palette.shown();
    }

    fn rgba(&self, colour: u8) -> [u8; 4] {
        let [red, green, blue] = self.colours.as_chunks().0[usize::from(colour)];
        [red, green, blue, 255]
    }

    /// The picture, moved up by some rows with black below.
    pub fn picture(&self, rows: usize) -> Picture {
        let shown = self.pixels.iter().skip(rows * WIDTH as usize);
        let mut pixels: Vec<_> = shown.map(|&colour| self.rgba(colour)).collect();
        pixels.resize(PIXELS, [0, 0, 0, 255]);
        Picture::new(WIDTH as u32, HEIGHT as u32, pixels)
    }

    /// Sets a pixel of a [`Display::picture`] to one of this display's colours.
    pub fn put(&self, picture: &mut Picture, at: Point, colour: u8) {
        if Rect::new(0, 0, WIDTH, HEIGHT).contains(at) {
            picture.pixels_mut()[(at.y * WIDTH + at.x) as usize] = self.rgba(colour);
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shake {
    /// Since it began.
    ticks: Option<u32>,
}

impl Shake {
    pub fn is_on(&self) -> bool {
        self.ticks.is_some()
    }

    pub fn restart(&mut self, is_on: bool) {
        self.ticks = is_on.then_some(0);
    }

    pub fn tick(&mut self) {
        self.ticks = self.ticks.map(|ticks| ticks.wrapping_add(1));
    }

    /// By how many rows the display is moved up.
    pub fn offset(&self, version: Version) -> usize {
        const ROWS: [usize; 8] = [1, 2, 1, 0, 2, 3, 1, 0];
        let step_microseconds = if version == Version::V4 { 33_800 } else { 27_460 };
        let step = |ticks| u64::from(ticks) * TICK_MS as u64 * 1000 / step_microseconds;
        self.ticks.map_or(0, |ticks| ROWS[(step(ticks) % 8) as usize])
    }
}
