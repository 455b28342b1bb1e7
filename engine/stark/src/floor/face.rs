//! One triangle of a floor, and how triangles are joined side to side.

use super::flat;
use glam::{DVec2, DVec3, Vec3};
use std::collections::BTreeMap;

/// Side `index` of a face runs from that corner of its ring to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Side {
    pub face: usize,
    pub index: usize,
}

impl Side {
    pub fn next(self) -> Self {
        Self { index: (self.index + 1) % 3, ..self }
    }
}

#[derive(Debug)]
pub(super) struct Face {
    /// In the order of the file.
    pub corners: [Vec3; 3],
    /// The corners from above, anticlockwise. The arrays below follow this order.
    pub ring: [DVec2; 3],
    pub heights: [f32; 3],
    vertices: [i16; 3],
    /// The number of each side's edge.
    pub edges: [usize; 3],
    /// The side of the neighbour that lies beyond each side.
    pub twins: [Option<Side>; 3],
    low: DVec2,
    high: DVec2,
}

/// Positive when `c` lies to the left of the line from `a` to `b`.
pub(super) fn orient(a: DVec2, b: DVec2, c: DVec2) -> f64 {
    (b - a).perp_dot(c - a)
}

impl Face {
    pub fn new(corners: [Vec3; 3], vertices: [i16; 3], edges: [usize; 3]) -> Self {
        let ring @ [a, b, c] = corners.map(flat);
        let (low, high) = (a.min(b).min(c), a.max(b).max(c));
        let heights = corners.map(|corner| corner.z);
        let mut face =
            Self { corners, ring, heights, vertices, edges, twins: [None; 3], low, high };
        if orient(a, b, c) < 0.0 {
            face.reverse();
        }
        face
    }

    fn reverse(&mut self) {
        self.ring.swap(1, 2);
        self.heights.swap(1, 2);
        self.vertices.swap(1, 2);
        self.edges.swap(0, 2);
    }

    pub fn centre(&self) -> Vec3 {
        (self.corners.iter().map(|corner| corner.as_dvec3()).sum::<DVec3>() / 3.0).as_vec3()
    }

    pub fn may_touch(&self, point: DVec2, margin: f64) -> bool {
        point.cmpge(self.low - margin).all() && point.cmple(self.high + margin).all()
    }

    pub fn surrounds(&self, point: DVec2) -> bool {
        let weights = weights(self.ring, point);
        weights.min_element() > 0.0 || weights.max_element() < 0.0
    }

    pub fn distance_to_sides(&self, point: DVec2) -> f64 {
        nearest_on_sides(self.ring, point).distance(point)
    }

    pub fn distance(&self, point: DVec2) -> f64 {
        if self.surrounds(point) { 0.0 } else { self.distance_to_sides(point) }
    }

    /// The nearest point that is `margin` from all sides, or as far from them as any is.
    pub fn nearest_inside(&self, point: DVec2, margin: f64) -> DVec2 {
        let [a, b, c] = self.ring;
        let radius = self.inner_radius();
        if radius == 0.0 {
            return nearest_on_sides(self.ring, point);
        }
        let lengths = self.opposite_lengths();
        let middle = (a * lengths.x + b * lengths.y + c * lengths.z) / lengths.element_sum();
        let shrunk = self.ring.map(|corner| corner.lerp(middle, (margin / radius).min(1.0)));
        let inside = weights(shrunk, point).min_element() > 0.0;
        if inside { point } else { nearest_on_sides(shrunk, point) }
    }

    pub fn height(&self, point: DVec2) -> f32 {
        let (weights, heights) = (weights(self.ring, point), Vec3::from(self.heights));
        let height = (weights.dot(heights.as_dvec3()) / weights.element_sum()) as f32;
        // Just outside a sliver, its plane can be at any height.
        let within = height.clamp(heights.min_element(), heights.max_element());
        if height.is_finite() { within } else { self.centre().z }
    }

    /// Where a ray meets the face, seen from above.
    pub fn hit(&self, origin: DVec3, direction: DVec3) -> Option<DVec2> {
        let [a, b, c] = self.corners.map(|corner| corner.as_dvec3());
        let normal = (b - a).cross(c - a);
        let along = normal.dot(a - origin) / normal.dot(direction);
        let point = (origin + direction * along).truncate();
        let ahead = normal.z != 0.0 && along >= 0.0 && self.may_touch(point, 0.0);
        (ahead && weights(self.ring, point).min_element() >= 0.0).then_some(point)
    }

    fn opposite_lengths(&self) -> DVec3 {
        let [a, b, c] = self.ring;
        DVec3::new(b.distance(c), c.distance(a), a.distance(b))
    }

    fn inner_radius(&self) -> f64 {
        let [a, b, c] = self.ring;
        let area = orient(a, b, c).abs();
        if area == 0.0 { 0.0 } else { area / self.opposite_lengths().element_sum() }
    }

    fn side_vertices(&self, index: usize) -> (i16, i16) {
        (self.vertices[index], self.vertices[(index + 1) % 3])
    }
}

/// Pairs each side with one that runs the other way along the same edge.
///
/// A side stays single at a border, where the mesh folds back over itself, and as the third on
/// its edge. So paired faces always lie flat beside each other.
pub(super) fn join(faces: &mut [Option<Face>], edge_width: f64) {
    let is_sliver = |face: &Face| face.inner_radius() < edge_width;
    let mut order: Vec<usize> = (0..faces.len()).collect();
    order.sort_by_key(|&number| faces[number].as_ref().is_some_and(is_sliver));
    let mut single: BTreeMap<(i16, i16), Side> = BTreeMap::new();
    for number in order {
        let Some(face) = &mut faces[number] else { continue };
        // Rounding decides which way a sliver winds, so it follows its neighbours.
        if is_sliver(face) && (0..3).any(|index| single.contains_key(&face.side_vertices(index))) {
            face.reverse();
        }
        let pairs = [0, 1, 2].map(|index| face.side_vertices(index));
        if pairs.iter().any(|(from, to)| from == to) {
            continue;
        }
        for (index, (from, to)) in pairs.into_iter().enumerate() {
            let side = Side { face: number, index };
            let Some(twin) = single.remove(&(to, from)) else {
                single.entry((from, to)).or_insert(side);
                continue;
            };
            for (one, other) in [(side, twin), (twin, side)] {
                if let Some(face) = &mut faces[one.face] {
                    face.twins[one.index] = Some(other);
                }
            }
        }
    }
}

/// Barycentric weights, times twice the triangle's signed area.
fn weights([a, b, c]: [DVec2; 3], point: DVec2) -> DVec3 {
    DVec3::new(orient(b, c, point), orient(c, a, point), orient(a, b, point))
}

fn nearest_on_sides([a, b, c]: [DVec2; 3], point: DVec2) -> DVec2 {
    let closer = |p: DVec2, q: DVec2| {
        if q.distance_squared(point) < p.distance_squared(point) { q } else { p }
    };
    let [p, q, r] = [(a, b), (b, c), (c, a)].map(|(from, to)| nearest_on_segment(from, to, point));
    closer(closer(p, q), r)
}

fn nearest_on_segment(from: DVec2, to: DVec2, point: DVec2) -> DVec2 {
    let along = (point - from).dot(to - from) / from.distance_squared(to);
    if along > 0.0 { from + (to - from) * along.min(1.0) } else { from }
}
