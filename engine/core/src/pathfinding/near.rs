//! Where a point that is not allowed goes instead.

use super::Point;
use super::geometry::{Border, Bounds, ExactPoint, RANGE, Share, Vector, edges};
use super::ring::Ring;

/// How far a free pixel is sought in a scene that has no display to bound the search.
const REACH_WITHOUT_DISPLAY: i32 = 1024;

/// The point of a ring's outline nearest to `point`, border edges left out unless there are no
/// others. Among equals it has the smallest y, then x.
pub(super) fn near_point(ring: &Ring, point: Point) -> ExactPoint {
    nearest_on(ring.inner_edges(), point)
        .or_else(|| nearest_on(edges(&ring.points), point))
        .unwrap_or(Share::NONE.along(point, point))
}

/// The point of these edges nearest to `point`, unless it is more than `reach` pixels away.
pub(super) fn nearest_within(
    edges: impl Iterator<Item = (Point, Point)>,
    point: Point,
    reach: i64,
) -> Option<ExactPoint> {
    let within = |foot: &Foot| foot.squared_distance <= (reach * reach * foot.share.whole).into();
    nearest_foot(edges, point).filter(within).map(|foot| foot.point())
}

fn nearest_on(edges: impl Iterator<Item = (Point, Point)>, point: Point) -> Option<ExactPoint> {
    nearest_foot(edges, point).map(|foot| foot.point())
}

fn nearest_foot(edges: impl Iterator<Item = (Point, Point)>, point: Point) -> Option<Foot> {
    let feet = edges.map(|(a, b)| Foot::new(a, b, point));
    feet.min_by(|a, b| {
        let scaled = |a: &Foot, b: &Foot| a.squared_distance * i128::from(b.share.whole);
        scaled(a, b).cmp(&scaled(b, a)).then_with(|| a.point().compare(&b.point()))
    })
}

/// The nearest point of one edge.
struct Foot {
    edge: (Point, Point),
    share: Share,
    /// Times `share.whole`. It takes up to 84 bits, and a comparison 127.
    squared_distance: i128,
}

impl Foot {
    fn new(a: Point, b: Point, point: Point) -> Self {
        let edge = Vector::between(a, b);
        let (from_a, from_b) = (Vector::between(a, point), Vector::between(b, point));
        let (part, whole) = (edge.dot(from_a), edge.dot(edge));
        let (share, squared_distance) = if part <= 0 {
            (Share::NONE, from_a.dot(from_a).into())
        } else if part >= whole {
            (Share::ALL, from_b.dot(from_b).into())
        } else {
            (Share { part, whole }, i128::from(edge.cross(from_a)).pow(2))
        };
        Self { edge: (a, b), share, squared_distance }
    }

    fn point(&self) -> ExactPoint {
        self.share.along(self.edge.0, self.edge.1)
    }
}

/// The free pixel nearest to `point` that is on the display and off its border. Among equals it
/// has the smallest y, then x.
pub(super) fn nearest_free_pixel(rings: &[&Ring], border: Border, point: Point) -> Option<Point> {
    let shifted = |by: i32| {
        let shift = |value: i32| (value + by).clamp(RANGE.low.x, RANGE.high.x);
        Point::new(shift(point.x), shift(point.y))
    };
    let area = match border.last {
        Some(last) => Bounds { low: Point::new(1, 1), high: Point::new(last.x - 1, last.y - 1) },
        None => Bounds::between(shifted(-REACH_WITHOUT_DISPLAY), shifted(REACH_WITHOUT_DISPLAY)),
    };
    let mut rows: Vec<i32> = (area.low.y..=area.high.y).collect();
    rows.sort_by_key(|y| y.abs_diff(point.y));
    let mut best: Option<(i64, i32, i32)> = None;
    for y in rows {
        if best.is_some_and(|(squared, ..)| i64::from(y - point.y).pow(2) > squared) {
            break;
        }
        for (first, last) in free_runs(rings, y, area.low.x, area.high.x) {
            let x = point.x.clamp(first, last);
            let offset = Vector::between(point, Point::new(x, y));
            best = best.into_iter().chain([(offset.dot(offset), y, x)]).min();
        }
    }
    best.map(|(_, y, x)| Point::new(x, y))
}

/// What happens to one ring on reaching a column.
enum Change {
    Crossed,
    OutlineBegins,
    OutlineEnds,
}

/// The first and last column of each run of free pixels in a row, from `left` to `right`.
fn free_runs(rings: &[&Ring], y: i32, left: i32, right: i32) -> Vec<(i32, i32)> {
    let mut changes = Vec::new();
    for (number, ring) in rings.iter().enumerate() {
        for (a, b) in
            edges(&ring.points).filter(|(a, b)| (a.y.min(b.y)..=a.y.max(b.y)).contains(&y))
        {
            let (top, bottom) = if a.y < b.y { (a, b) } else { (b, a) };
            let edge = Vector::between(top, bottom);
            let mut outline = Some((a.x.min(b.x), a.x.max(b.x)));
            if edge.y != 0 {
                let run = edge.x * i64::from(y - top.y);
                let x = top.x + run.div_euclid(edge.y) as i32;
                outline = (run % edge.y == 0).then_some((x, x));
                changes.extend((y < bottom.y).then_some((x + 1, number, Change::Crossed)));
            }
            if let Some((first, last)) = outline {
                changes.push((first, number, Change::OutlineBegins));
                changes.push((last + 1, number, Change::OutlineEnds));
            }
        }
    }
    changes.sort_unstable_by_key(|change| change.0);

    // For each ring: whether this is its forbidden side, and how many of its edges are here.
    let mut states: Vec<(bool, i32)> = rings.iter().map(|ring| (!ring.is_obstacle(), 0)).collect();
    let forbids = |state: &(bool, i32)| usize::from(*state == (true, 0));
    let mut forbidding: usize = states.iter().map(forbids).sum();
    let (mut runs, mut first) = (Vec::new(), left);
    for (x, number, change) in changes.into_iter().take_while(|change| change.0 <= right) {
        if forbidding == 0 && first < x {
            runs.push((first, x - 1));
        }
        first = first.max(x);
        let state = &mut states[number];
        forbidding -= forbids(state);
        match change {
            Change::Crossed => state.0 = !state.0,
            Change::OutlineBegins => state.1 += 1,
            Change::OutlineEnds => state.1 -= 1,
        }
        forbidding += forbids(state);
    }
    runs.extend((forbidding == 0 && first <= right).then_some((first, right)));
    runs
}
