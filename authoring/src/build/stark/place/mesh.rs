//! A floor as triangles. The author's outline is triangulated once; all later detail comes from
//! splitting triangles, which cannot crack the floor or change its slope.

use glam::{DVec2, DVec3};
use spade::{ConstrainedDelaunayTriangulation, Point2, Triangulation};
use wayfarer_core::{Error, Result, limits};

/// A cut that passes this near a vertex goes through it, so that no triangle is a hair's breadth.
const SNAP: f64 = 2.5;
/// How far inside a face a marker lies: on an edge it would belong to no face.
const MARGIN: f64 = 0.25;

#[derive(Default)]
pub struct Mesh {
    pub vertices: Vec<DVec3>,
    pub faces: Vec<[usize; 3]>,
}

pub fn sides<T: Copy>(ring: &[T]) -> impl Iterator<Item = (T, T)> {
    ring.iter().copied().zip(ring.iter().copied().cycle().skip(1))
}

pub fn encloses(ring: &[DVec3], point: DVec2) -> bool {
    let crosses = |(a, b): &(DVec3, DVec3)| {
        (a.y > point.y) != (b.y > point.y)
            && point.x < a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y)
    };
    sides(ring).filter(crosses).count() % 2 == 1
}

/// The point of a segment that is nearest to `point`, seen from above.
fn nearest_on(a: DVec3, b: DVec3, point: DVec2) -> DVec3 {
    let along = (b - a).truncate();
    a.lerp(
        b,
        ((point - a.truncate()).dot(along) / along.length_squared().max(1e-12)).clamp(0.0, 1.0),
    )
}

fn nearest_of(points: impl Iterator<Item = DVec3>, to: DVec2) -> Option<DVec3> {
    points.min_by(|a, b| {
        a.truncate().distance_squared(to).total_cmp(&b.truncate().distance_squared(to))
    })
}

/// The share of each corner in a point.
fn shares(corners: [DVec3; 3], point: DVec2) -> DVec3 {
    let [a, b, c] = corners.map(|it| it.truncate() - point);
    let areas = DVec3::new(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b));
    areas / areas.element_sum()
}

fn blend([a, b, c]: [DVec3; 3], shares: DVec3) -> DVec3 {
    a * shares.x + b * shares.y + c * shares.z
}

impl Mesh {
    /// The area inside the first ring and outside the others. `points` only shape its slope.
    pub fn from_outline(rings: &[Vec<DVec3>], points: &[DVec3]) -> Result<Self> {
        let given: Vec<_> = rings.iter().flatten().chain(points).copied().collect();
        limits::FLOOR_POINTS.check(given.len())?;
        let mut triangulation = ConstrainedDelaunayTriangulation::<Point2<f64>>::new();
        // On a grid, points that are meant to be one are one.
        let snapped = |it: f64| (it * 64.0).round() / 64.0;
        let handles =
            given.iter().map(|it| triangulation.insert(Point2::new(snapped(it.x), snapped(it.y))));
        let handles = handles
            .collect::<Result<Vec<_>, _>>()
            .map_err(|_| Error::invalid("a point is too far away"))?;
        let mut rest = &handles[..];
        for ring in rings {
            let own;
            (own, rest) = rest.split_at(ring.len());
            for (from, to) in sides(own).filter(|(from, to)| from != to) {
                triangulation.add_constraint_and_split(from, to, |crossing| crossing);
                limits::FLOOR_FACES.check(triangulation.num_inner_faces())?;
            }
        }
        let lifted = |at: Point2<f64>| {
            let at = DVec2::new(at.x, at.y);
            let on_rings =
                rings.iter().flat_map(|ring| sides(ring)).map(|(a, b)| nearest_on(a, b, at));
            at.extend(
                nearest_of(on_rings.chain(points.iter().copied()), at)
                    .map_or(0.0, |it| snapped(it.z)),
            )
        };
        let mut mesh = Self {
            vertices: triangulation.vertices().map(|it| lifted(it.position())).collect(),
            faces: Vec::new(),
        };
        let faces =
            triangulation.inner_faces().map(|face| face.vertices().map(|it| it.fix().index()));
        let is_inside = |face: &[usize; 3]| {
            let [a, b, c] = mesh.corners(face).map(DVec3::truncate);
            let centre = (a + b + c) / 3.0;
            let breadth =
                (b - a).perp_dot(c - a).abs() / (a.distance(b) + b.distance(c) + c.distance(a));
            breadth > 0.02
                && rings.iter().enumerate().all(|(at, ring)| encloses(ring, centre) == (at == 0))
        };
        mesh.faces = faces.filter(is_inside).collect();
        if mesh.faces.is_empty() { Err(Error::invalid("this floor has no area")) } else { Ok(mesh) }
    }

    pub fn corners(&self, face: &[usize; 3]) -> [DVec3; 3] {
        face.map(|it| self.vertices[it])
    }

    pub fn centre(&self, face: &[usize; 3]) -> DVec3 {
        self.corners(face).iter().sum::<DVec3>() / 3.0
    }

    pub fn face_at(&self, point: DVec2) -> Option<usize> {
        self.faces
            .iter()
            .position(|face| shares(self.corners(face), point).cmpge(DVec3::splat(-1e-9)).all())
    }

    /// The point of the floor at or nearest to a point seen from above.
    pub fn nearest(&self, point: DVec2) -> Option<DVec3> {
        if let Some(face) = self.face_at(point) {
            let corners = self.corners(&self.faces[face]);
            return Some(blend(corners, shares(corners, point)));
        }
        nearest_of(
            self.edges().map(|(a, b)| nearest_on(self.vertices[a], self.vertices[b], point)),
            point,
        )
    }

    /// The nearest point that lies strictly inside a face.
    pub fn settle(&self, point: DVec2) -> Option<DVec3> {
        let inside = |face: &[usize; 3]| {
            let corners @ [a, b, c] = self.corners(face);
            let lengths = DVec3::from([b - c, c - a, a - b].map(|it| it.truncate().length()));
            let inradius =
                (b - a).truncate().perp_dot((c - a).truncate()).abs() / lengths.element_sum();
            let incentre = blend(corners, lengths / lengths.element_sum());
            let inner = (inradius > MARGIN)
                .then(|| corners.map(|it| it.lerp(incentre, MARGIN / inradius)))?;
            match shares(inner, point) {
                shares if shares.min_element() >= 0.0 => Some(point.extend(blend(inner, shares).z)),
                _ => nearest_of(sides(&inner).map(|(a, b)| nearest_on(a, b, point)), point),
            }
        };
        nearest_of(self.faces.iter().filter_map(inside), point)
    }

    /// Where a ray first meets the floor.
    pub fn hit(&self, from: DVec3, direction: DVec3) -> Option<DVec3> {
        let distance = |face: &[usize; 3]| {
            let corners @ [a, b, c] = self.corners(face);
            let normal = (b - a).cross(c - a);
            let distance = (a - from).dot(normal) / direction.dot(normal);
            let is_inside = shares(corners, (from + direction * distance).truncate())
                .cmpge(DVec3::splat(-1e-6))
                .all();
            (distance > 0.0 && is_inside).then_some(distance)
        };
        self.faces
            .iter()
            .filter_map(distance)
            .min_by(f64::total_cmp)
            .map(|it| from + direction * it)
    }

    fn edges(&self) -> impl Iterator<Item = (usize, usize)> {
        self.faces.iter().flat_map(|face| sides(face)).map(|(a, b)| (a.min(b), a.max(b)))
    }

    fn is_full(&self) -> bool {
        limits::FLOOR_FACES.check(self.faces.len()).is_err()
    }

    /// Splits the faces on both sides of an edge.
    fn split(&mut self, (a, b): (usize, usize), at: DVec3) {
        let new = self.vertices.len();
        self.vertices.push(at);
        for number in 0..self.faces.len() {
            let face = self.faces[number];
            if face.contains(&a) && face.contains(&b) {
                self.faces[number] = face.map(|it| if it == a { new } else { it });
                self.faces.push(face.map(|it| if it == b { new } else { it }));
            }
        }
    }

    /// Splits long edges: a click beside the floor leads to the centre of a face, so large faces
    /// would lead far from the click.
    pub fn refine(&mut self) {
        let length =
            |mesh: &Self, (a, b): (usize, usize)| mesh.vertices[a].distance(mesh.vertices[b]);
        let longest =
            |mesh: &Self| mesh.edges().max_by(|&a, &b| length(mesh, a).total_cmp(&length(mesh, b)));
        let Some(first) = longest(self) else { return };
        let most = (length(self, first) / 6.0).max(260.0);
        while let Some((a, b)) =
            longest(self).filter(|&it| length(self, it) > most && !self.is_full())
        {
            // Off the middle, so that round coordinates seldom fall on an edge.
            self.split((a, b), self.vertices[a].lerp(self.vertices[b], 0.473));
        }
    }

    /// Makes a vertex at or near a point, if that is on the floor.
    fn pin(&mut self, point: DVec2) {
        let Some(number) = self.face_at(point) else { return };
        let (face, corners) = (self.faces[number], self.corners(&self.faces[number]));
        let is_near = |it: DVec3| it.truncate().distance(point) < SNAP;
        if corners.into_iter().any(is_near) {
            return;
        }
        let on_edges = sides(&face)
            .map(|(a, b)| ((a, b), nearest_on(self.vertices[a], self.vertices[b], point)));
        if let Some((edge, at)) =
            on_edges.collect::<Vec<_>>().into_iter().find(|(_, at)| is_near(*at))
        {
            return self.split(edge, at);
        }
        let ([a, b, c], new) = (face, self.vertices.len());
        self.vertices.push(blend(corners, shares(corners, point)));
        self.faces[number] = [a, b, new];
        self.faces.extend([[b, c, new], [c, a, new]]);
    }

    /// Splits every edge that a segment crosses.
    pub fn cut(&mut self, from: DVec2, to: DVec2) {
        let Some(along) = (to - from).try_normalize() else { return };
        for edge @ (a, b) in self.edges().collect::<std::collections::BTreeSet<_>>() {
            let (a, b) = (self.vertices[a], self.vertices[b]);
            let [before, after] = [a, b].map(|it| along.perp_dot(it.truncate() - from));
            let crossing = a.lerp(b, before / (before - after));
            let is_within =
                (0.0..=from.distance(to)).contains(&along.dot(crossing.truncate() - from));
            if before.min(after) < -SNAP && before.max(after) > SNAP && is_within && !self.is_full()
            {
                self.split(edge, crossing);
            }
        }
    }

    /// Makes the sides of a polygon into edges, so that each face is wholly inside or outside it.
    pub fn engrave(&mut self, ring: &[DVec3]) {
        ring.iter().for_each(|it| self.pin(it.truncate()));
        sides(ring).for_each(|(from, to)| self.cut(from.truncate(), to.truncate()));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;
    use std::collections::BTreeMap;

    fn area(mesh: &Mesh, chosen: impl Fn(DVec2) -> bool) -> f64 {
        let faces = mesh.faces.iter().filter(|it| chosen(mesh.centre(it).truncate()));
        faces
            .map(|it| mesh.corners(it).map(DVec3::truncate))
            .map(|[a, b, c]| (b - a).perp_dot(c - a).abs() / 2.0)
            .sum()
    }

    /// The length of the edges that have a face on one side only. A crack would add to it.
    fn border(mesh: &Mesh) -> f64 {
        let mut uses = BTreeMap::new();
        mesh.edges().for_each(|edge| *uses.entry(edge).or_insert(0) += 1);
        let single = uses.into_iter().filter(|&(_, count)| count == 1);
        single
            .map(|((a, b), _)| mesh.vertices[a].truncate().distance(mesh.vertices[b].truncate()))
            .sum()
    }

    /// A square on a slope that rises by a tenth of x.
    fn square(x: f64, y: f64, side: f64) -> Vec<DVec3> {
        [(x, y), (x + side, y), (x + side, y + side), (x, y + side)]
            .map(|(x, y)| DVec3::new(x, y, x / 10.0))
            .into()
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 60,
            rng_seed: proptest::test_runner::RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn detail_keeps_area_border_and_slope(x in 0.0..700.0, y in 500.0..700.0, depth in 0.0..1000.0) {
            let mut mesh = Mesh::from_outline(&[square(0.0, 0.0, 1000.0), square(400.0, 200.0, 200.0)], &[]).unwrap();
            let zone = square(x, y, 300.0);
            mesh.refine();
            mesh.engrave(&zone);
            mesh.cut(DVec2::new(-1e6, depth), DVec2::new(1e6, depth));
            prop_assert!((area(&mesh, |_| true) - 960_000.0).abs() < 1e-3);
            prop_assert!((border(&mesh) - 4800.0).abs() < 1e-6);
            prop_assert!((area(&mesh, |it| encloses(&zone, it)) - 90_000.0).abs() < 1200.0 * SNAP);
            prop_assert!(mesh.vertices.iter().all(|it| (it.z - it.x / 10.0).abs() < 1e-6));
            for corners in mesh.faces.iter().map(|it| mesh.corners(it)) {
                prop_assert!(corners.iter().all(|it| it.y <= depth + SNAP) || corners.iter().all(|it| it.y >= depth - SNAP));
            }
            let settled = mesh.settle(zone[0].truncate()).unwrap().truncate();
            let face = &mesh.faces[mesh.face_at(settled).unwrap()];
            prop_assert!(shares(mesh.corners(face), settled).min_element() > 1e-5);
        }
    }
}
