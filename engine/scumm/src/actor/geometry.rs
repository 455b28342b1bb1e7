//! Points, edges and boxes. The order of the integer arithmetic decides pixels, so it is fixed.

use crate::resource::Point;
use crate::resource::boxes::WalkBox;
use std::ops::RangeInclusive;

type Edge = (Point, Point);

pub fn squared_distance(a: Point, b: Point) -> i64 {
    i64::from(a.x - b.x).pow(2) + i64::from(a.y - b.y).pow(2)
}

fn transposed(point: Point) -> Point {
    Point { x: point.y, y: point.x }
}

fn edges(walk_box: &WalkBox) -> [Edge; 4] {
    let [a, b, c, d] = walk_box.corners;
    [(a, b), (b, c), (c, d), (d, a)]
}

/// Whether the rectangle around a box, grown by `reach`, holds a point.
pub fn is_near(walk_box: &WalkBox, point: Point, reach: i32) -> bool {
    let spans = |axis: fn(&Point) -> i32| {
        let corners = walk_box.corners.each_ref().map(axis);
        corners.iter().any(|it| it - reach <= axis(&point))
            && corners.iter().any(|it| it + reach >= axis(&point))
    };
    spans(|point| point.x) && spans(|point| point.y)
}

pub fn is_inside(walk_box: &WalkBox, point: Point) -> bool {
    let is_within = |(p, q): Edge| {
        i64::from(q.y - p.y) * i64::from(point.x - p.x)
            <= i64::from(point.y - p.y) * i64::from(q.x - p.x)
    };
    is_near(walk_box, point, 0) && edges(walk_box).into_iter().all(is_within)
}

/// Whether a box is a mere line, and a point is next to it.
pub fn is_beside_line(walk_box: &WalkBox, point: Point) -> bool {
    let [a, b, c, d] = walk_box.corners;
    ((a == b && c == d) || (a == d && b == c))
        && is_near(walk_box, point, 0)
        && squared_distance(point, nearest_on_edge((a, c), point)) <= 4
}

pub fn nearest_on_edge((p, q): Edge, target: Point) -> Point {
    if (q.x - p.x).abs() > (q.y - p.y).abs() {
        return nearest_along_x((p, q), target);
    }
    transposed(nearest_along_x((transposed(p), transposed(q)), transposed(target)))
}

/// For an edge that is at least as wide as it is high.
fn nearest_along_x((p, q): Edge, target: Point) -> Point {
    let [px, py, qx, tx, ty] = [p.x, p.y, q.x, target.x, target.y].map(i64::from);
    let (dx, dy) = (qx - px, i64::from(q.y - p.y));
    let (x, y) = if dy == 0 {
        (tx, py)
    } else {
        let a = px * dy / dx;
        let x = (a + tx * dx / dy - py + ty) * dy * dx / (dx * dx + dy * dy);
        (x, x * dy / dx - a + py)
    };
    if x < px.min(qx) {
        return if dx > 0 { p } else { q };
    }
    if x > px.max(qx) {
        return if dx > 0 { q } else { p };
    }
    Point::new(x as i32, y as i32)
}

/// The nearest point of a box's outline, and its squared distance.
pub fn nearest(walk_box: &WalkBox, target: Point) -> (Point, i64) {
    let measured = |edge| {
        let point = nearest_on_edge(edge, target);
        (point, squared_distance(point, target))
    };
    let [first, others @ ..] = edges(walk_box).map(measured);
    others.into_iter().fold(first, |best, other| if other.1 < best.1 { other } else { best })
}

/// Where two boxes touch.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Gate {
    is_vertical: bool,
    /// The x of a vertical gate, else its y.
    line: i32,
    span: RangeInclusive<i32>,
}

impl Gate {
    pub fn between(from: &WalkBox, next: &WalkBox) -> Option<Self> {
        let flipped = |(p, q): Edge| (transposed(p), transposed(q));
        let shared = |a: Edge, b: Edge| {
            Self::vertical(a, b).or_else(|| {
                Some(Self { is_vertical: false, ..Self::vertical(flipped(a), flipped(b))? })
            })
        };
        edges(next).into_iter().find_map(|a| edges(from).into_iter().find_map(|b| shared(a, b)))
    }

    fn vertical((a, b): Edge, (c, d): Edge) -> Option<Self> {
        let first = a.y.min(b.y).max(c.y.min(d.y));
        let last = a.y.max(b.y).min(c.y.max(d.y));
        let overlaps = first < last || (first == last && (a == b || c == d));
        ([b.x, c.x, d.x] == [a.x; 3] && overlaps).then_some(Self {
            is_vertical: true,
            line: a.x,
            span: first..=last,
        })
    }

    /// Where an actor crosses. `goal` is given if it lies in the next box; then `None` means that
    /// the way to it is straight.
    pub fn crossing(&self, actor: Point, goal: Option<Point>) -> Option<Point> {
        let turned = |point| if self.is_vertical { point } else { transposed(point) };
        let (actor, goal) = (turned(actor), goal.map(turned));
        let mut wanted = i64::from(actor.y);
        if let Some(goal) = goal.filter(|goal| goal.x != actor.x) {
            let dividend = i64::from(goal.y - actor.y) * i64::from(self.line - actor.x);
            let divisor = i64::from(goal.x - actor.x);
            wanted += match dividend / divisor {
                0 if self.is_vertical && dividend.signum() != divisor.signum() => -1,
                quotient => quotient,
            };
        }
        let limited = wanted.clamp((*self.span.start()).into(), (*self.span.end()).into());
        (goal.is_none() || limited != wanted).then(|| turned(Point::new(self.line, limited as i32)))
    }
}
