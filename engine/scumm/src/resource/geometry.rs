//! Points and rectangles. Coordinates have 16 bits, and are held in 32 so that sums are safe.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "[i16; 2]", into = "[i16; 2]")]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

impl Point {
    /// Wraps both coordinates to 16 bits.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x: x as i16 as i32, y: y as i16 as i32 }
    }

    #[must_use]
    pub fn wrapped(self) -> Self {
        Self::new(self.x, self.y)
    }
}

impl From<[i16; 2]> for Point {
    fn from([x, y]: [i16; 2]) -> Self {
        Self { x: x.into(), y: y.into() }
    }
}

impl From<Point> for [i16; 2] {
    fn from(point: Point) -> Self {
        [point.x as i16, point.y as i16]
    }
}

/// Without its right and bottom edges.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "[i16; 4]", into = "[i16; 4]")]
pub struct Rect {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Rect {
    /// Limits all four edges to 16 bits.
    pub fn new(left: i32, top: i32, right: i32, bottom: i32) -> Self {
        <[i16; 4]>::from(Self { left, top, right, bottom }).into()
    }

    pub fn sized(at: Point, width: i32, height: i32) -> Self {
        Self::new(at.x, at.y, at.x.saturating_add(width), at.y.saturating_add(height))
    }

    pub fn is_empty(self) -> bool {
        self.left >= self.right || self.top >= self.bottom
    }

    #[must_use]
    pub fn intersection(self, other: Self) -> Self {
        Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        }
    }

    pub fn contains(self, point: Point) -> bool {
        (self.left..self.right).contains(&point.x) && (self.top..self.bottom).contains(&point.y)
    }
}

impl From<[i16; 4]> for Rect {
    fn from(edges: [i16; 4]) -> Self {
        let [left, top, right, bottom] = edges.map(i32::from);
        Self { left, top, right, bottom }
    }
}

impl From<Rect> for [i16; 4] {
    fn from(rect: Rect) -> Self {
        [rect.left, rect.top, rect.right, rect.bottom]
            .map(|edge| edge.clamp(i16::MIN.into(), i16::MAX.into()) as i16)
    }
}
