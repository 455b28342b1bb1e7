//! Rectangles and bands of output pixels.

use super::Region;
use crate::hash;
use std::ops::Range;

/// Coordinates are held within this, so that sums of a few cannot overflow.
const FAR: f32 = (1 << 22) as f32;

/// The nearest edge between pixels. Halves go away from zero, so a shift and its opposite cancel.
pub fn snap(position: f32) -> i32 {
    (position.clamp(-FAR, FAR) + 0.5_f32.copysign(position)) as i32
}

/// Output pixels, without the right and bottom edges.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Area {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Area {
    #[inline]
    pub fn and(self, other: Self) -> Self {
        Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        }
    }

    /// The smallest area that holds both.
    #[inline]
    pub fn or(self, other: Self) -> Self {
        if self.is_empty() || other.is_empty() {
            return if self.is_empty() { other } else { self };
        }
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.left >= self.right || self.top >= self.bottom
    }

    pub fn contains(self, other: Self) -> bool {
        self.and(other) == other
    }

    pub fn moved(self, dx: i32, dy: i32) -> Self {
        let Self { left, top, right, bottom } = self;
        Self { left: left + dx, top: top + dy, right: right + dx, bottom: bottom + dy }
    }

    #[inline]
    pub fn columns(self) -> Range<i32> {
        self.left..self.right
    }

    #[inline]
    pub fn rows(self) -> Range<i32> {
        self.top..self.bottom
    }

    pub fn size(self) -> (u32, u32) {
        (self.columns().len() as u32, self.rows().len() as u32)
    }

    pub fn pixels(self) -> usize {
        self.columns().len().saturating_mul(self.rows().len())
    }

    pub fn hash(self) -> u64 {
        hash::of_bytes(bytemuck::bytes_of(&[self.left, self.top, self.right, self.bottom]))
    }
}

impl From<Region> for Area {
    fn from(Region { x, y, width, height }: Region) -> Self {
        Self { left: 0, top: 0, right: width as i32, bottom: height as i32 }
            .moved(x as i32, y as i32)
    }
}

impl From<Area> for Region {
    fn from(area: Area) -> Self {
        let (width, height) = area.size();
        Self { x: area.left as u32, y: area.top as u32, width, height }
    }
}

/// Whole rows of the frame, from row `top` on.
pub struct Band<'a> {
    pub pixels: &'a mut [[u8; 4]],
    pub width: usize,
    pub top: i32,
}

impl Band<'_> {
    #[inline(always)]
    pub fn index(&self, (x, y): (i32, i32)) -> usize {
        (y - self.top) as usize * self.width + x as usize
    }

    #[inline]
    pub fn row(&mut self, y: i32, columns: Range<i32>) -> &mut [[u8; 4]] {
        let start = self.index((columns.start, y));
        &mut self.pixels[start..][..columns.len()]
    }
}
