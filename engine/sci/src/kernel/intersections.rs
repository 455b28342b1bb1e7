//! `Intersections`: where a segment crosses a chain of points, in Sierra's rounded arithmetic.

use super::path::DISPLAY;
use super::{Call, Step};

/// In the first word of a chain: its last point joins its first.
const CLOSED: i64 = 0x2000;
/// The bits of a point's first word that are its x.
const X_BITS: i64 = 0x1FF;
/// Slopes and heights are held in hundredths of a pixel.
const UNIT: i64 = 100;

#[derive(Clone, Copy)]
struct Point {
    x: i64,
    y: i64,
}

/// The line y = (slope * x + height) / [`UNIT`].
#[derive(Clone, Copy, PartialEq)]
struct Line {
    slope: i64,
    height: i64,
}

impl Line {
    fn hundredths_at(self, x: i64) -> i64 {
        self.slope * x + self.height
    }

    fn point_at(self, x: i64) -> Point {
        Point { x, y: rounded(self.hundredths_at(x), UNIT) }
    }
}

#[derive(Clone, Copy)]
struct Segment {
    start: Point,
    end: Point,
    /// `None` if it is upright.
    line: Option<Line>,
}

impl Segment {
    fn new(start: Point, end: Point) -> Self {
        let line = (start.x != end.x).then(|| {
            let slope = rounded(UNIT * (start.y - end.y), start.x - end.x);
            Line { slope, height: UNIT * end.y - slope * end.x }
        });
        Self { start, end, line }
    }

    /// Moves the start back along the line to the edge of the picture.
    fn extend(&mut self) {
        let (right, bottom) = (i64::from(DISPLAY.x) - 1, i64::from(DISPLAY.y) - 1);
        let Some(line) = self.line else {
            self.start.y = if self.start.y < self.end.y { 0 } else { bottom };
            return;
        };
        let side = if self.start.x < self.end.x { 0 } else { right };
        let y_at_side = line.hundredths_at(side) / UNIT;
        let y = y_at_side.clamp(0, bottom);
        let x = (UNIT * y - line.height).checked_div(line.slope).filter(|_| y != y_at_side);
        self.start = Point { x: x.unwrap_or(side), y };
    }

    /// Whether a point is within a pixel of the bounding box.
    fn is_near(self, point: Point) -> bool {
        let between = |value, a: i64, b: i64| (a.min(b) - 1..=a.max(b) + 1).contains(&value);
        between(point.x, self.start.x, self.end.x) && between(point.y, self.start.y, self.end.y)
    }

    fn crossing(self, edge: Self) -> Option<Point> {
        let shared = if self.is_near(edge.start) { edge.start } else { self.end };
        let point = match (self.line, edge.line) {
            (None, None) => (self.end.x == edge.end.x).then_some(shared)?,
            (Some(a), Some(b)) if a.slope == b.slope => (a == b).then_some(shared)?,
            (None, Some(line)) => line.point_at(self.end.x),
            (Some(line), None) => line.point_at(edge.end.x),
            (Some(a), Some(b)) => {
                let x = UNIT * (b.height - a.height) / (a.slope - b.slope);
                let y = b.slope.checked_mul(x)?.checked_add(UNIT * b.height)? / UNIT;
                Point { x: rounded(x, UNIT), y: rounded(y, UNIT) }
            }
        };
        (self.is_near(point) && edge.is_near(point)).then_some(point)
    }
}

/// The quotient, with halves going away from zero.
fn rounded(dividend: i64, divisor: i64) -> i64 {
    (dividend.abs() + divisor.abs() / 2) / divisor.abs() * dividend.signum() * divisor.signum()
}

/// `Intersections(x1, y1, x2, y2, chain, first, last, stride, out, extend)`. It writes x, y and the
/// index of the edge's end for each crossing, and answers with their number.
pub fn intersections(call: &mut Call) -> Step {
    let args = call.args;
    let given = |first| Point { x: args.signed(first).into(), y: args.signed(first + 1).into() };
    let mut segment = Segment::new(given(0), given(2));
    if args.unsigned(9) != 0 {
        segment.extend();
    }
    let word =
        |index: i16| i64::from(call.heap.word(args.value(4).moved(2 * i32::from(index))).signed());
    let point = |index: i16| Point { x: word(index) & X_BITS, y: word(index.wrapping_add(1)) };
    let (first, last) = (args.signed(5), args.signed(6));
    let closing = (word(first) & CLOSED != 0).then_some(first);
    let chain: Vec<i16> =
        (first..=last).step_by(args.unsigned(7).max(1).into()).chain(closing).collect();
    let crossings = chain.windows(2).filter_map(|ends| {
        let Point { x, y } = segment.crossing(Segment::new(point(ends[0]), point(ends[1])))?;
        Some([x as i16, y as i16, ends[1]])
    });
    let crossings: Vec<[i16; 3]> = crossings.collect();
    let bytes: Vec<u8> = crossings.iter().flatten().flat_map(|word| word.to_le_bytes()).collect();
    call.heap.set_bytes(args.value(8), &bytes);
    Step::answer(crossings.len() as u16)
}
