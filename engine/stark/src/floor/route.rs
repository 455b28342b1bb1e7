//! Routes to a goal, and strides in a direction.
//!
//! Both come from the polygons of a region. Polygons cannot show faces that overlap or a passage
//! thinner than their grid, so every leg is then followed from face to face, and where that fails
//! the route goes by the middles of edges instead.

use super::face::{Side, orient};
use super::{Edges, Floor, flat};
use glam::{DVec2, Vec2, Vec3};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// How far from a wall a stride ends and a stray actor is put back. A point on a closed edge
/// could belong to the face on its far side.
const STAND_OFF: f64 = 0.25;

/// How far a turn keeps from its corner where there is room. Actors keep 30 from each other.
const CLEARANCE: f64 = 10.0;

/// A point with the face that it is on, which the point alone does not tell where faces overlap.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spot {
    pub point: DVec2,
    pub face: usize,
}

impl Floor {
    /// The waypoints after `from`, the last being `to`.
    ///
    /// There is a route exactly when open edges join the face at `from` to the face at `to`. An
    /// actor who is off the floor counts as being on face 0.
    pub fn route(&self, edges: &Edges, from: Vec3, to: Vec3) -> Option<Vec<Vec3>> {
        let goal = Spot { point: flat(to), face: self.open_face_at(edges, to.truncate())? };
        let mut spots = Vec::new();
        let start = match self.face_at(edges, from.truncate()) {
            Some(face) => Spot { point: flat(from), face },
            None => {
                let joined = self.joined_faces(edges, 0);
                let entry = self.nearest_spot(edges, flat(from), |face| joined[face])?;
                spots.push(entry);
                entry
            }
        };
        if !self.reaches(edges, start, goal) {
            let by_edges =
                || Some(self.pull_taut(edges, start, &self.crossings(edges, start, goal)?, goal));
            spots.extend(self.shortest_turns(edges, start, goal).or_else(by_edges)?);
        }
        Some(spots.into_iter().map(|spot| self.lift(edges, spot)).chain([to]).collect())
    }

    /// Where a straight walk ends: just short of the first wall. `from` itself when that wall is
    /// at her feet, or she is on no open face.
    pub fn stride(&self, edges: &Edges, from: Vec3, direction: Vec2) -> Vec3 {
        let face = self.open_face_at(edges, from.truncate());
        let (Some(face), Some(direction)) = (face, direction.as_dvec2().try_normalize()) else {
            return from;
        };
        let start = Spot { point: flat(from), face };
        let advance = |length: f64| {
            let (Ok(end) | Err(end)) = self.trace(edges, start, start.point + direction * length);
            end
        };
        let free = self.region(edges, face).free_length(start.point, direction);
        let wall = advance(free.unwrap_or(4.0 * self.edge_width / super::EDGE_WIDTH));
        let length = wall.point.distance(start.point) - STAND_OFF;
        if length < STAND_OFF {
            return from;
        }
        self.lift(edges, self.moved_inside(advance(length), self.edge_width))
    }

    /// The nearest point on an open face, seen from above.
    pub fn nearest_open_point(&self, edges: &Edges, point: Vec3) -> Option<Vec3> {
        let here = self.open_face_at(edges, point.truncate());
        let spot = here.map(|face| Spot { point: flat(point), face });
        Some(self.lift(edges, spot.or_else(|| self.nearest_spot(edges, flat(point), |_| true))?))
    }

    /// The nearest spot a little way inside one of the wanted open faces.
    pub(super) fn nearest_spot(
        &self,
        edges: &Edges,
        point: DVec2,
        wanted: impl Fn(usize) -> bool,
    ) -> Option<Spot> {
        let point = if point.is_finite() { point } else { DVec2::ZERO };
        let mut spots: Vec<Spot> = self
            .real_faces()
            .filter(|&(number, face)| wanted(number) && edges.opens(face))
            .map(|(face, _)| self.moved_inside(Spot { point, face }, STAND_OFF))
            .collect();
        spots.sort_by(|a, b| a.point.distance(point).total_cmp(&b.point.distance(point)));
        // A closed face that overlaps an open one can hide it.
        let shows = |spot: &&Spot| self.open_face_at(edges, spot.point.as_vec2()).is_some();
        spots.iter().find(shows).or(spots.first()).copied()
    }

    /// The turns of the route that the polygons give, if the faces bear it out.
    pub(super) fn shortest_turns(
        &self,
        edges: &Edges,
        start: Spot,
        goal: Spot,
    ) -> Option<Vec<Spot>> {
        let region =
            Some(self.region(edges, start.face)).filter(|region| region.members[goal.face])?;
        let [from, to] = [start, goal].map(|end| self.moved_inside(end, region.margin()).point);
        let (mut spots, mut last) = (Vec::new(), start);
        for point in region.route(from, to)? {
            last = self.trace(edges, last, point).ok()?;
            spots.push(last);
        }
        let turns = || self.pull_taut(edges, start, &spots, goal);
        self.reaches(edges, last, goal).then(|| self.widen(edges, start, turns(), goal))
    }

    /// Moves each turn away from its corner, but no further than the middle of a narrow place.
    fn widen(&self, edges: &Edges, start: Spot, turns: Vec<Spot>, goal: Spot) -> Vec<Spot> {
        let taut = [&[start], &turns[..], &[goal]].concat();
        let mut wide = taut.clone();
        for index in 1..=turns.len() {
            let [before, turn, after] = [taut[index - 1], taut[index], taut[index + 1]];
            let away = |other: Spot| (turn.point - other.point).normalize_or_zero();
            let outward = (away(before) + away(after)).normalize_or_zero();
            let moved = |distance: f64| {
                let step =
                    |length: f64| self.trace(edges, turn, turn.point + outward * length).ok();
                step(2.0 * distance).and(step(distance)).filter(|&spot| {
                    self.reaches(edges, wide[index - 1], spot)
                        && self.reaches(edges, spot, wide[index + 1])
                })
            };
            if let Some(spot) = [1.0, 0.5, 0.25].into_iter().find_map(|by| moved(by * CLEARANCE)) {
                wide[index] = spot;
            }
        }
        wide[1..=turns.len()].to_vec()
    }

    /// Marks the faces that open edges join to this one.
    pub fn joined_faces(&self, edges: &Edges, face: usize) -> Vec<bool> {
        let mut joined = vec![false; self.faces.len()];
        let mut crossed = vec![false; self.edges.len()];
        let mut pending = vec![face];
        while let Some(number) = pending.pop() {
            let Some(face) = self.face(number) else { continue };
            joined[number] = true;
            for edge in face.edges {
                if edges.is_open(edge) && !std::mem::replace(&mut crossed[edge], true) {
                    pending.extend(&self.edges[edge].faces);
                }
            }
        }
        joined
    }

    /// The middles of the open edges on the cheapest way from face to face, each with the face
    /// that it leads into. Every leg between them lies in one face, whatever the mesh is like.
    fn crossings(&self, edges: &Edges, start: Spot, goal: Spot) -> Option<Vec<Spot>> {
        let mut came_from: Vec<Option<(Option<usize>, usize)>> = vec![None; self.edges.len()];
        let middle = |edge: usize| {
            let [a, b] = self.edges[edge].ends.map(flat);
            a.midpoint(b)
        };
        // Costs are never negative, so their bits sort as they do.
        let mut queue = BinaryHeap::new();
        let (mut last, mut point, mut cost) = (None, start.point, 0.0);
        let mut faces = std::slice::from_ref(&start.face);
        while !faces.contains(&goal.face) {
            for &face in faces {
                for edge in self.face(face)?.edges {
                    if edges.is_open(edge) && came_from[edge].is_none() {
                        let cost: f64 = cost + point.distance(middle(edge));
                        queue.push(Reverse((cost.to_bits(), edge, last, face)));
                    }
                }
            }
            let Reverse((bits, edge, previous, face)) = std::iter::from_fn(|| queue.pop())
                .find(|Reverse((_, edge, ..))| came_from[*edge].is_none())?;
            came_from[edge] = Some((previous, face));
            (last, point, cost) = (Some(edge), middle(edge), f64::from_bits(bits));
            faces = &self.edges[edge].faces;
        }
        let (mut spots, mut face) = (Vec::new(), goal.face);
        while let Some(edge) = last {
            spots.push(Spot { point: middle(edge), face });
            (last, face) = came_from[edge]?;
        }
        spots.reverse();
        Some(spots)
    }

    /// The waypoints that are left when each leg skips as many as it can.
    fn pull_taut(&self, edges: &Edges, start: Spot, crossings: &[Spot], goal: Spot) -> Vec<Spot> {
        let mut turns = Vec::new();
        let mut from = start;
        for (&crossing, &next) in crossings.iter().zip(crossings.iter().chain([&goal]).skip(1)) {
            if !self.reaches(edges, from, next) {
                turns.push(crossing);
                from = crossing;
            }
        }
        turns
    }

    fn reaches(&self, edges: &Edges, from: Spot, to: Spot) -> bool {
        let end = self.trace(edges, from, self.off_the_edge(to).point);
        end.is_ok_and(|end| end.face == to.face)
    }

    /// Follows a straight line from face to face. The error is where a wall stops it.
    fn trace(&self, edges: &Edges, from: Spot, to: DVec2) -> Result<Spot, Spot> {
        let start = self.off_the_edge(from).point;
        let mut number = from.face;
        for _ in 0..self.faces.len() {
            let ring = self.face(number).ok_or(from)?.ring;
            // A corner on the line counts as being to its right, so the line never meets one.
            let left = ring.map(|corner| orient(start, to, corner) > 0.0);
            let Some(index) = (0..3).find(|&index| !left[index] && left[(index + 1) % 3]) else {
                return if start == to { Ok(from) } else { Err(from) };
            };
            let inward = |point| orient(ring[index], ring[(index + 1) % 3], point);
            if inward(to) >= 0.0 {
                return Ok(Spot { point: to, face: number });
            }
            let Some(twin) = self.across(edges, Side { face: number, index }) else {
                let room = inward(start).max(0.0);
                let point = start.lerp(to, room / (room - inward(to)));
                return Err(Spot { point, face: number });
            };
            number = twin.face;
        }
        Err(from)
    }

    /// Moves a spot into its face by too little to matter, so that a line along a wall has a side.
    fn off_the_edge(&self, spot: Spot) -> Spot {
        let moved = self.moved_inside(spot, self.edge_width / 4096.0);
        if moved.point.distance(spot.point) <= 2.0 * self.edge_width { moved } else { spot }
    }

    fn moved_inside(&self, spot: Spot, margin: f64) -> Spot {
        let moved = self.face(spot.face).map(|face| face.nearest_inside(spot.point, margin));
        Spot { point: moved.unwrap_or(spot.point), ..spot }
    }

    /// The spot at the height that a walker has there.
    fn lift(&self, edges: &Edges, spot: Spot) -> Vec3 {
        let point = spot.point.as_vec2();
        point.extend(self.height_at(self.face_at(edges, point).unwrap_or(spot.face), point))
    }
}
