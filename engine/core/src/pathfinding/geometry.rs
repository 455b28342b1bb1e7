//! Exact predicates on pixels.
//!
//! Coordinates are at most `MAX_COORDINATE`, so a product of two differences fits 44 bits. "Left"
//! is the side where a cross product is positive, however that looks on a screen.

use super::Point;
use std::cmp::Ordering;

/// The difference of two points.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Vector {
    pub x: i64,
    pub y: i64,
}

impl Vector {
    #[inline]
    pub fn between(from: Point, to: Point) -> Self {
        Self { x: i64::from(to.x) - i64::from(from.x), y: i64::from(to.y) - i64::from(from.y) }
    }

    /// Positive when `other` points to the left of `self`.
    #[inline]
    pub fn cross(self, other: Self) -> i64 {
        self.x * other.y - self.y * other.x
    }

    #[inline]
    pub fn dot(self, other: Self) -> i64 {
        self.x * other.x + self.y * other.y
    }
}

/// Positive when `c` lies to the left of the line from `a` to `b`.
#[inline]
pub(super) fn orient(a: Point, b: Point, c: Point) -> i64 {
    Vector::between(a, b).cross(Vector::between(a, c))
}

#[inline]
pub(super) fn distance(a: Point, b: Point) -> f64 {
    let Vector { x, y } = Vector::between(a, b);
    let (x, y) = (x as f64, y as f64);
    (x * x + y * y).sqrt()
}

pub(super) fn on_segment(a: Point, b: Point, point: Point) -> bool {
    orient(a, b, point) == 0 && Bounds::between(a, b).contains(point)
}

/// Whether two segments have any point in common.
pub(super) fn segments_meet((a, b): (Point, Point), (c, d): (Point, Point)) -> bool {
    Bounds::between(a, b).meets(Bounds::between(c, d))
        && orient(a, b, c).signum() * orient(a, b, d).signum() <= 0
        && orient(c, d, a).signum() * orient(c, d, b).signum() <= 0
}

/// The edges of a ring, each from a vertex to the next. A single vertex gives one of no length.
pub(super) fn edges(ring: &[Point]) -> impl Iterator<Item = (Point, Point)> + Clone {
    let closing = ring.last().copied().zip(ring.first().copied());
    ring.windows(2).map(|pair| (pair[0], pair[1])).chain(closing)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Place {
    Inside,
    Outline,
    Outside,
}

/// Where a point is by the even-odd rule. Exact for all of `i32`.
pub(super) fn locate(ring: &[Point], point: Point) -> Place {
    let Some(mut from) = ring.last().copied() else { return Place::Outside };
    let mut inside = false;
    for &to in ring {
        let (edge, offset) = (Vector::between(from, to), Vector::between(from, point));
        let wide = |a: i64, b: i64| i128::from(a) * i128::from(b);
        let side = wide(edge.x, offset.y) - wide(edge.y, offset.x);
        if side == 0 && Bounds::between(from, to).contains(point) {
            return Place::Outline;
        }
        inside ^= ((from.y > point.y) != (to.y > point.y)) & ((side > 0) == (edge.y > 0));
        from = to;
    }
    if inside { Place::Inside } else { Place::Outside }
}

/// A rectangle that includes its sides.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bounds {
    pub low: Point,
    pub high: Point,
}

impl Bounds {
    #[inline]
    pub fn between(a: Point, b: Point) -> Self {
        Self {
            low: Point::new(a.x.min(b.x), a.y.min(b.y)),
            high: Point::new(a.x.max(b.x), a.y.max(b.y)),
        }
    }

    pub fn around(points: impl IntoIterator<Item = Point>) -> Option<Self> {
        points.into_iter().map(|point| Self { low: point, high: point }).reduce(|a, b| Self {
            low: Self::between(a.low, b.low).low,
            high: Self::between(a.high, b.high).high,
        })
    }

    #[inline]
    pub fn contains(self, point: Point) -> bool {
        self.meets(Self { low: point, high: point })
    }

    #[inline]
    pub fn meets(self, other: Self) -> bool {
        (self.low.x <= other.high.x)
            & (other.low.x <= self.high.x)
            & (self.low.y <= other.high.y)
            & (other.low.y <= self.high.y)
    }
}

/// The display's four border lines, if there is a display.
#[derive(Clone, Copy, Debug)]
pub(super) struct Border {
    /// The bottom right pixel.
    pub last: Option<Point>,
}

impl Border {
    /// Whether a point is off the display.
    pub fn excludes(self, point: Point) -> bool {
        self.last.is_some_and(|last| !Bounds { low: Point::new(0, 0), high: last }.contains(point))
    }

    pub fn has_vertex(self, point: Point) -> bool {
        self.has_edge(point, point)
    }

    /// Whether one line holds both ends.
    pub fn has_edge(self, a: Point, b: Point) -> bool {
        self.last.is_some_and(|last| {
            (a.x == b.x && (a.x == 0 || a.x == last.x))
                || (a.y == b.y && (a.y == 0 || a.y == last.y))
        })
    }
}

/// How far along a segment something is, from 0 to 1.
#[derive(Clone, Copy, Debug)]
pub(super) struct Share {
    pub part: i64,
    /// Positive.
    pub whole: i64,
}

impl Share {
    pub const NONE: Self = Self { part: 0, whole: 1 };
    pub const ALL: Self = Self { part: 1, whole: 1 };

    pub fn compare(&self, other: &Self) -> Ordering {
        let scaled = |a: &Self, b: &Self| i128::from(a.part) * i128::from(b.whole);
        scaled(self, other).cmp(&scaled(other, self))
    }

    /// The point that far from `from` to `to`.
    pub fn along(self, from: Point, to: Point) -> ExactPoint {
        let (part, whole) = (i128::from(self.part), i128::from(self.whole));
        let mix = |from: i32, to: i32| i128::from(from) * (whole - part) + i128::from(to) * part;
        ExactPoint { x: mix(from.x, to.x), y: mix(from.y, to.y), divisor: whole }
    }
}

/// A point with rational coordinates.
#[derive(Clone, Copy, Debug)]
pub(super) struct ExactPoint {
    x: i128,
    y: i128,
    divisor: i128,
}

impl ExactPoint {
    /// Orders by y, then by x.
    pub fn compare(&self, other: &Self) -> Ordering {
        let key = |a: &Self, b: &Self| (a.y * b.divisor, a.x * b.divisor);
        key(self, other).cmp(&key(other, self))
    }

    /// The pixels that may stand for it, best first: the rounded one, then the four around it.
    pub fn snaps(self) -> impl Iterator<Item = Point> {
        let split = |value: i128| {
            let floor = value.div_euclid(self.divisor);
            (floor as i32, i32::from(2 * (value - floor * self.divisor) >= self.divisor))
        };
        let ((x, round_x), (y, round_y)) = (split(self.x), split(self.y));
        [(round_x, round_y), (0, 0), (1, 0), (1, 1), (0, 1)]
            .into_iter()
            .map(move |(right, down)| Point::new(x + right, y + down))
            .filter(|&pixel| RANGE.contains(pixel))
    }
}

/// All points that may be used.
pub(super) const RANGE: Bounds = Bounds {
    low: Point::new(-super::MAX_COORDINATE, -super::MAX_COORDINATE),
    high: Point::new(super::MAX_COORDINATE, super::MAX_COORDINATE),
};
