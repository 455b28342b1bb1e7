//! The maps that drawing writes to. Everything here is in screen coordinates and is cut to the
//! screen.

use super::rect::{Point, Rect};
use super::shared_bytes::SharedBytes;
use serde::{Deserialize, Serialize};
use std::ops::Range;

pub const WIDTH: i32 = 320;
pub const HEIGHT: i32 = 200;
pub const PIXELS: usize = (WIDTH * HEIGHT) as usize;
pub const SCREEN: Rect = Rect::new(0, 0, WIDTH, HEIGHT);

/// A byte for each pixel of the screen, row by row.
pub type Plane = SharedBytes<PIXELS>;

/// Where a plane holds a pixel of the screen.
pub fn offset(point: Point) -> usize {
    (point.y * WIDTH + point.x) as usize
}

/// Where a plane holds each row of a rectangle.
pub fn spans(rect: Rect) -> impl Iterator<Item = Range<usize>> {
    let rect = rect.clipped(SCREEN);
    let rows = if rect.is_empty() { 0..0 } else { rect.rows() };
    rows.map(move |y| offset(Point::new(rect.left, y))..offset(Point::new(rect.right, y)))
}

pub fn fill(plane: &mut Plane, rect: Rect, value: u8) {
    let pixels = plane.edit();
    spans(rect).for_each(|span| pixels[span].fill(value));
}

pub fn copy(from: &Plane, to: &mut Plane, rect: Rect) {
    let to = to.edit();
    spans(rect).for_each(|span| to[span.clone()].copy_from_slice(&from[span]));
}

/// A choice of maps, as scripts give it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mask(pub u8);

impl Mask {
    pub const VISUAL: Self = Self(1);
    pub const PRIORITY: Self = Self(2);
    pub const CONTROL: Self = Self(4);
    pub const VISUAL_AND_PRIORITY: Self = Self(3);
    pub const ALL: Self = Self(7);

    pub fn has(self, map: Self) -> bool {
        self.0 & map.0 != 0
    }
}

/// What to write to each map, if anything.
#[derive(Clone, Copy, Debug, Default)]
pub struct Ink {
    pub colour: Option<u8>,
    pub priority: Option<u8>,
    pub control: Option<u8>,
}

impl Ink {
    pub fn colour(colour: u8) -> Self {
        Self { colour: Some(colour), ..Self::default() }
    }
}

/// The three maps.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Maps {
    /// Palette indices.
    pub visual: Plane,
    /// How near each pixel is, from 0 to 15.
    pub priority: Plane,
    /// Walls and triggers, from 0 to 15.
    pub control: Plane,
    /// What is shown in place of the visual map, and takes every write to it. There is one only
    /// while the two can differ: after a video, and with undithering.
    pub(super) display: Option<Plane>,
}

impl Maps {
    /// The colours that are copied to the screen.
    pub fn display(&self) -> &Plane {
        self.display.as_ref().unwrap_or(&self.visual)
    }

    pub fn fill(&mut self, rect: Rect, ink: Ink) {
        if let Some(colour) = ink.colour {
            self.colour_planes().for_each(|plane| fill(plane, rect, colour));
        }
        if let Some(priority) = ink.priority {
            fill(&mut self.priority, rect, priority);
        }
        if let Some(control) = ink.control {
            fill(&mut self.control, rect, control);
        }
    }

    /// Changes each colour for which `change` gives another.
    pub fn recolour(&mut self, rect: Rect, change: impl Fn(u8) -> Option<u8>) {
        let visual = self.visual.edit();
        let mut display = self.display.as_mut().map(Plane::edit);
        for at in spans(rect).flatten() {
            let Some(colour) = change(visual[at]) else { continue };
            visual[at] = colour;
            if let Some(display) = &mut display {
                display[at] = colour;
            }
        }
    }

    /// The visual map and its shadow.
    pub(super) fn colour_planes(&mut self) -> impl Iterator<Item = &mut Plane> {
        std::iter::once(&mut self.visual).chain(&mut self.display)
    }
}

/// A word with bit v set for each value v in the rectangle.
pub fn values_in(plane: &Plane, rect: Rect) -> u16 {
    let bit = |value: &u8| 1u16.checked_shl((*value).into()).unwrap_or(0);
    spans(rect).flat_map(|span| &plane[span]).fold(0, |bits, value| bits | bit(value))
}
