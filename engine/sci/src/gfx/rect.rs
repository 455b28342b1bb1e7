//! Points and rectangles.

use serde::{Deserialize, Serialize};
use std::ops::{Add, Neg, Range, Sub};

/// Scripts give 16-bit coordinates, so nothing true lies further out. A saved value is held to
/// this, and sums of a few coordinates then never overflow.
const REACH: i32 = 1 << 20;

/// A pixel's place, or a distance.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "[i32; 2]", into = "[i32; 2]")]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

impl Point {
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The point as a script's 16-bit words would hold it.
    pub fn wrapped(self) -> Self {
        Self::new((self.x as i16).into(), (self.y as i16).into())
    }
}

impl Add for Point {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl Neg for Point {
    type Output = Self;
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y)
    }
}

impl From<[i32; 2]> for Point {
    fn from(saved: [i32; 2]) -> Self {
        let [x, y] = saved.map(|n| n.clamp(-REACH, REACH));
        Self { x, y }
    }
}

impl From<Point> for [i32; 2] {
    fn from(point: Point) -> Self {
        [point.x, point.y]
    }
}

/// A rectangle without its right and bottom edges. One that is inside out is empty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "[i32; 4]", into = "[i32; 4]")]
pub struct Rect {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Rect {
    pub const fn new(left: i32, top: i32, right: i32, bottom: i32) -> Self {
        Self { left, top, right, bottom }
    }

    pub const fn sized(corner: Point, width: i32, height: i32) -> Self {
        Self::new(corner.x, corner.y, corner.x + width, corner.y + height)
    }

    /// The top-left corner.
    pub fn corner(self) -> Point {
        Point::new(self.left, self.top)
    }

    pub fn width(self) -> i32 {
        self.right - self.left
    }

    pub fn height(self) -> i32 {
        self.bottom - self.top
    }

    pub fn rows(self) -> Range<i32> {
        self.top..self.bottom
    }

    pub fn is_empty(self) -> bool {
        self.right <= self.left || self.bottom <= self.top
    }

    pub fn is_inside_out(self) -> bool {
        self.right < self.left || self.bottom < self.top
    }

    pub fn contains(self, point: Point) -> bool {
        (self.left..self.right).contains(&point.x) && self.rows().contains(&point.y)
    }

    pub fn moved(self, by: Point) -> Self {
        Self::new(self.left + by.x, self.top + by.y, self.right + by.x, self.bottom + by.y)
    }

    /// Larger by `margin` on each side.
    pub fn grown(self, margin: i32) -> Self {
        Self::new(self.left - margin, self.top - margin, self.right + margin, self.bottom + margin)
    }

    /// The part that lies in `other`.
    pub fn clipped(self, other: Self) -> Self {
        Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        }
    }

    /// The least rectangle that holds both.
    pub fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    /// The same edges, with each pair in order.
    pub fn ordered(self) -> Self {
        self.union(Self::new(self.right, self.bottom, self.left, self.top))
    }

    /// The pixel of the rectangle that is nearest to `point`.
    pub fn nearest(self, point: Point) -> Point {
        let x = point.x.max(self.left).min(self.right - 1);
        let y = point.y.max(self.top).min(self.bottom - 1);
        Point::new(x, y)
    }
}

impl From<[i32; 4]> for Rect {
    fn from(saved: [i32; 4]) -> Self {
        let [left, top, right, bottom] = saved.map(|n| n.clamp(-REACH, REACH));
        Self { left, top, right, bottom }
    }
}

impl From<Rect> for [i32; 4] {
    fn from(rect: Rect) -> Self {
        [rect.left, rect.top, rect.right, rect.bottom]
    }
}

/// The pixels of a line. Halves round away from the start, so its reverse can differ.
pub fn line(from: Point, to: Point) -> impl Iterator<Item = Point> {
    let distance = to - from;
    let steps = distance.x.abs().max(distance.y.abs());
    let along = move |length: i32, step: i32| {
        length.signum() * ((2 * length.abs() * step + steps) / (2 * steps).max(1))
    };
    (0..=steps).map(move |step| from + Point::new(along(distance.x, step), along(distance.y, step)))
}
