//! A polygon made ready for queries, and the rules by which it stops a leg.

use super::geometry::{self, Border, Bounds, Place, Share, Vector, edges, orient};
use super::{Point, Polygon, PolygonKind};

/// How much of the display's border stops a walk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Seal {
    /// Vertices on it, and obstacles' edges along it.
    Whole,
    /// Only obstacles' edges along it.
    Edges,
    Nothing,
}

#[derive(Debug)]
pub(super) struct Ring {
    pub kind: PolygonKind,
    /// Never empty, and without vertices that change nothing.
    pub points: Vec<Point>,
    pub bounds: Bounds,
    pub border: Border,
    pub seal: Seal,
    /// The corners where an edge on the border was moved outwards. Their edges stand for it.
    pub outposts: Vec<Point>,
    /// The outline never meets itself. It then winds so that the forbidden side is to the left,
    /// and a vertex's two edges tell all about its surroundings.
    pub simple: bool,
}

impl Ring {
    /// `None` for a polygon without vertices.
    pub fn new(polygon: &Polygon, border: Border) -> Option<Self> {
        let bounds = Bounds::around(polygon.points.iter().copied())?;
        let points = essential_vertices(&polygon.points, border);
        let simple = points.len() >= 3 && !outlines_meet(&[&points]);
        let mut ring = Self {
            kind: polygon.kind,
            points,
            bounds,
            border,
            seal: Seal::Whole,
            outposts: Vec::new(),
            simple,
        };
        let area: i64 = edges(&ring.points).map(|(a, b)| orient(bounds.low, a, b)).sum();
        if (area > 0) != ring.is_obstacle() {
            ring.points.reverse();
        }
        Some(ring)
    }

    pub fn is_obstacle(&self) -> bool {
        self.kind != PolygonKind::Contained
    }

    /// A vertex, between the one before and the one after.
    #[inline]
    pub fn around(&self, index: usize) -> [Point; 3] {
        around(&self.points, index)
    }

    #[inline]
    pub fn locate(&self, point: Point) -> Place {
        let near = self.bounds.contains(point);
        if near { geometry::locate(&self.points, point) } else { Place::Outside }
    }

    pub fn forbidden_place(&self) -> Place {
        if self.is_obstacle() { Place::Inside } else { Place::Outside }
    }

    /// The edges that are not on the display's border.
    pub fn inner_edges(&self) -> impl Iterator<Item = (Point, Point)> + Clone {
        edges(&self.points).filter(|&(a, b)| !self.is_border_edge(a, b))
    }

    fn is_border_edge(&self, a: Point, b: Point) -> bool {
        self.border.has_edge(a, b) || self.outposts.iter().any(|&post| post == a || post == b)
    }

    /// Whether the border keeps a walk from turning at a vertex.
    pub fn bans_vertex(&self, vertex: Point) -> bool {
        self.seal == Seal::Whole && self.border.has_vertex(vertex)
    }

    /// Whether the border keeps a walk from following an edge.
    fn bans_edge(&self, a: Point, b: Point) -> bool {
        self.is_obstacle() && self.seal != Seal::Nothing && self.is_border_edge(a, b)
    }

    /// Whether a walk may not start or end at a point, which is at this place of the ring.
    pub fn displaces(&self, point: Point, place: Place) -> bool {
        place == self.forbidden_place()
            || (place == Place::Outline
                && self.is_obstacle()
                && !self.inner_edges().any(|(a, b)| geometry::on_segment(a, b, point)))
    }

    /// How far a leg from a free point gets before an edge, or the vertex that begins the edge,
    /// stops it. A leg of some length is legal when no edge of any active ring does.
    pub fn obstruction(&self, index: usize, from: Point, to: Point) -> Option<Share> {
        let [before, a, b] = self.around(index);
        let leg = Vector::between(from, to);
        let (side_a, side_b) = (orient(from, to, a), orient(from, to, b));
        if side_a != 0 {
            if side_a.signum() != -side_b.signum() {
                return None;
            }
            let (side_from, side_to) = (orient(a, b, from), orient(a, b, to));
            if side_from == 0 {
                let enters = if self.simple { side_to > 0 } else { self.forbids_beyond(from, leg) };
                return enters.then_some(Share::NONE);
            }
            let share = Share { part: side_from.abs(), whole: (side_from - side_to).abs() };
            return (side_from.signum() == -side_to.signum()).then_some(share);
        }

        let whole = leg.dot(leg);
        let (at_a, at_b) = (leg.dot(Vector::between(from, a)), leg.dot(Vector::between(from, b)));
        let part = at_a.min(at_b).max(0);
        if side_b == 0 && part < at_a.max(at_b).min(whole) && self.bans_edge(a, b) {
            return Some(Share { part, whole });
        }
        let enters = || {
            if !self.simple {
                return self.forbids_beyond(a, leg);
            }
            let left_of_out = Vector::between(a, b).cross(leg) > 0;
            let left_of_in = Vector::between(before, a).cross(leg) > 0;
            let convex = orient(before, a, b) > 0;
            if convex { left_of_in && left_of_out } else { left_of_in || left_of_out }
        };
        let sealed = || self.is_obstacle() && self.bans_vertex(a);
        ((0..whole).contains(&at_a) && ((at_a > 0 && sealed()) || enters()))
            .then_some(Share { part: at_a, whole })
    }

    /// Whether the points just past `point` in a direction are forbidden, by counting the edges
    /// that the ray crosses.
    fn forbids_beyond(&self, point: Point, direction: Vector) -> bool {
        let mut inside = false;
        for (a, b) in edges(&self.points) {
            let (a, b) = (Vector::between(point, a), Vector::between(point, b));
            let (side_a, side_b) = (direction.cross(a), direction.cross(b));
            if side_a == 0 && side_b == 0 && (direction.dot(a) > 0) != (direction.dot(b) > 0) {
                return false;
            }
            let ahead = if side_b > 0 { a.cross(b) > 0 } else { a.cross(b) < 0 };
            inside ^= (side_a > 0) != (side_b > 0) && ahead;
        }
        inside == self.is_obstacle()
    }
}

#[inline]
fn around(points: &[Point], index: usize) -> [Point; 3] {
    let before = if index == 0 { points.len() } else { index } - 1;
    let after = if index + 1 == points.len() { 0 } else { index + 1 };
    [points[before], points[index], points[after]]
}

/// Drops repeated vertices, and those in the middle of a straight run unless on the border.
fn essential_vertices(points: &[Point], border: Border) -> Vec<Point> {
    let mut distinct = points.to_vec();
    distinct.dedup();
    if distinct.len() > 1 && distinct.first() == distinct.last() {
        distinct.pop();
    }
    let matters = |index: usize| {
        let [before, vertex, after] = around(&distinct, index);
        let (into, out) = (Vector::between(before, vertex), Vector::between(vertex, after));
        into.cross(out) != 0 || into.dot(out) <= 0 || border.has_vertex(vertex)
    };
    if (0..distinct.len()).all(matters) {
        return distinct;
    }
    (0..distinct.len()).filter(|&index| matters(index)).map(|index| distinct[index]).collect()
}

/// Whether any two edges meet, other than where one leads on to the next.
pub(super) fn outlines_meet(rings: &[&[Point]]) -> bool {
    let mut spans = Vec::with_capacity(rings.iter().map(|ring| ring.len()).sum());
    for (number, ring) in rings.iter().enumerate() {
        for index in 0..ring.len() {
            let [before, a, b] = around(ring, index);
            let (into, out) = (Vector::between(before, a), Vector::between(a, b));
            if into.cross(out) == 0 && into.dot(out) < 0 {
                return true;
            }
            spans.push((a.x.min(b.x), number, index, (a, b)));
        }
    }
    spans.sort_unstable_by_key(|span| span.0);
    spans.iter().enumerate().any(|(position, &(_, ring, index, edge))| {
        let right = edge.0.x.max(edge.1.x);
        let mut overlapping = spans[position + 1..].iter().take_while(|span| span.0 <= right);
        overlapping.any(|&(_, other_ring, other_index, other)| {
            let apart = index.abs_diff(other_index);
            let adjacent = ring == other_ring && (apart == 1 || apart + 1 == rings[ring].len());
            !adjacent && geometry::segments_meet(edge, other)
        })
    })
}
