//! What the rescue option changes: a step onto a floor close by, and rings with a looser border.

use super::geometry::{Bounds, Place, RANGE, edges, segments_meet};
use super::ring::{Ring, Seal};
use super::{Point, Polygon, near};

/// How many pixels off a floor a walker may start and still be bound by it.
const FLOOR_REACH: i64 = 3;

/// Two for each side of the display, which bounds the vertices that a ring gains.
const MAX_OUTPOSTS: usize = 8;

/// The nearest pixel of a floor, for a start that is on none but within reach of one. Edges on the
/// border count, since a walker just below the display is next to one.
pub(super) fn step_onto_floor(rings: &[Ring], start: Point) -> Option<Point> {
    let floors = rings.iter().filter(|ring| !ring.is_obstacle());
    let is_on_floor = |point| floors.clone().any(|floor| floor.locate(point) != Place::Outside);
    if is_on_floor(start) {
        return None;
    }
    let outlines = floors.clone().flat_map(|floor| edges(&floor.points));
    near::nearest_within(outlines, start, FLOOR_REACH)?.snaps().find(|&pixel| is_on_floor(pixel))
}

/// The ring under another seal.
///
/// Rooms are often one obstacle whose outline runs round the border, with passages cut into it. A
/// passage that bends off the display crosses that outline, which is then moved out of its way.
pub(super) fn loosen(ring: &Ring, seal: Seal) -> Option<Ring> {
    let mut points = Vec::with_capacity(ring.points.len());
    let mut outposts = Vec::new();
    for (a, b) in edges(&ring.points) {
        points.push(a);
        let has_room = outposts.len() + 2 <= ring.points.len().min(MAX_OUTPOSTS);
        let may_move = ring.is_obstacle() && !ring.simple && has_room;
        if let Some(detour) = may_move.then(|| detour(ring, a, b)).flatten() {
            points.extend(detour);
            outposts.extend([detour[1], detour[2]]);
        }
    }
    let ring = Ring::new(&Polygon::new(ring.kind, points), ring.border)?;
    Some(Ring { seal, outposts, ..ring })
}

/// The four corners by which an edge on the border passes outside all of its ring that lies beyond
/// that line, if any of that meets the edge.
fn detour(ring: &Ring, a: Point, b: Point) -> Option<[Point; 4]> {
    if a == b || !ring.border.has_edge(a, b) {
        return None;
    }
    // Seen this way the edge is upright, whichever side of the display it is on.
    let turn = |point: Point| if a.x == b.x { point } else { Point::new(point.y, point.x) };
    let (from, to) = (turn(a), turn(b));
    let outwards = if from.x == 0 { -1 } else { 1 };
    let is_beyond = |point: Point| (turn(point).x - from.x) * outwards > 0;
    let strays = edges(&ring.points).filter(|&(c, d)| is_beyond(c) || is_beyond(d));
    let joins = |c: Point, d: Point| [c, d].iter().any(|end| [a, b].contains(end));
    if !strays.clone().any(|(c, d)| !joins(c, d) && segments_meet((a, b), (c, d))) {
        return None;
    }
    let reach = Bounds::around(strays.flat_map(|(c, d)| [turn(c), turn(d)]))?;
    let x = if outwards > 0 { reach.high.x + 1 } else { reach.low.x - 1 };
    let x = x.clamp(RANGE.low.x, RANGE.high.x);
    let span = Bounds::between(from, to);
    let mut rows = [(reach.low.y - 1).max(span.low.y), (reach.high.y + 1).min(span.high.y)];
    if from.y > to.y {
        rows.reverse();
    }
    let corners = [[from.x, rows[0]], [x, rows[0]], [x, rows[1]], [from.x, rows[1]]];
    Some(corners.map(|corner| turn(corner.into())))
}
