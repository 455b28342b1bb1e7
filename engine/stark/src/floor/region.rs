//! The open faces around an actor as polygons: one contained, with barred holes.

use super::{Edges, Floor, flat};
use glam::{DVec2, Vec3};
use std::sync::{Arc, Mutex, PoisonError};
use wayfarer_core::pathfinding::{Optimization, Point, Polygon, PolygonKind, Scene, StartPolicy};

/// How far outlines are moved into the floor, in cells of the grid. An outline may be walked on,
/// so without this a walk could slip between two corners that touch, or through the bend of a
/// wall that has no width.
const INSET: f64 = 4.0;

/// Further along an axis than any floor is wide, in cells.
const FAR: f64 = 600_000.0;

const KEPT_REGIONS: usize = 8;

#[derive(Debug)]
pub(super) struct Region {
    /// The state that it was built for.
    edges: Edges,
    pub members: Vec<bool>,
    /// `None` past the limit on vertices.
    scene: Option<Scene>,
    /// No part lies over another, so the polygons are the whole truth.
    is_flat: bool,
    /// The grid's step in floor units. The floor lies within 2^18 cells of the origin.
    cell: f64,
}

/// The regions last used, oldest first.
#[derive(Debug, Default)]
pub(super) struct Regions(Mutex<Vec<Arc<Region>>>);

impl Floor {
    pub(super) fn region(&self, edges: &Edges, face: usize) -> Arc<Region> {
        let mut kept = self.regions.0.lock().unwrap_or_else(PoisonError::into_inner);
        let known = kept.iter().position(|region| region.members[face] && region.edges == *edges);
        let region = match known {
            Some(position) => kept.remove(position),
            None => Arc::new(Region::new(self, edges, face)),
        };
        if kept.len() == KEPT_REGIONS {
            kept.remove(0);
        }
        kept.push(Arc::clone(&region));
        region
    }
}

impl Region {
    fn new(floor: &Floor, edges: &Edges, face: usize) -> Self {
        let cell = 2.0 * floor.edge_width;
        let members = floor.sheet(edges, face);
        let polygons: Vec<Polygon> =
            floor.rings(edges, &members).iter().map(|ring| polygon(ring, cell)).collect();
        let scene = Scene::new(&polygons).ok();
        let is_flat = scene.as_ref().is_some_and(|scene| !scene.outlines_meet());
        Self { edges: edges.clone(), members, scene, is_flat, cell }
    }

    /// How far from the walls a point must be to lie within the polygons.
    pub fn margin(&self) -> f64 {
        (INSET + 2.0) * self.cell
    }

    /// The shortest route, both ends included; only its start if there is none.
    pub fn route(&self, from: DVec2, to: DVec2) -> Option<Vec<DVec2>> {
        self.ask(from, to, Optimization::Shortest)
    }

    /// How far a straight walk gets. `None` where the polygons cannot tell.
    pub fn free_length(&self, from: DVec2, direction: DVec2) -> Option<f64> {
        let far = from + direction * (FAR * self.cell / direction.abs().max_element());
        let stop = self.is_flat.then(|| self.ask(from, far, Optimization::Straight))??[1];
        let length = (stop - from).dot(direction);
        // Between a wall and its inset outline, she is either put back or not confined at all.
        (self.margin() < length && length < from.distance(far) - self.margin()).then_some(length)
    }

    fn ask(&self, from: DVec2, to: DVec2, optimization: Optimization) -> Option<Vec<DVec2>> {
        let [from, to] = [from, to].map(|point| on_grid(point / self.cell));
        let path =
            self.scene.as_ref()?.find_path(from, to, optimization, StartPolicy::Leave).ok()?;
        Some(path.points.iter().map(|p| DVec2::new(p.x.into(), p.y.into()) * self.cell).collect())
    }
}

fn on_grid(cells: DVec2) -> Point {
    cells.round().as_ivec2().to_array().into()
}

/// A ring of walls, moved [`INSET`] to its left.
fn polygon(ring: &[Vec3], cell: f64) -> Polygon {
    let mut corners: Vec<DVec2> = ring.iter().map(|&corner| flat(corner) / cell).collect();
    corners.dedup();
    if corners.len() > 1 && corners.first() == corners.last() {
        corners.pop();
    }
    let mut moved = Vec::new();
    for (index, &corner) in corners.iter().enumerate() {
        let before = corners[(index + corners.len() - 1) % corners.len()];
        let after = corners[(index + 1) % corners.len()];
        let (into, out) =
            ((corner - before).normalize_or_zero(), (after - corner).normalize_or_zero());
        if into.dot(out) < -0.1 && into.perp_dot(out) <= 0.0 {
            // A sharp tip is cut square, since its mitre would reach far into the room.
            moved.extend([into.perp() + into, out.perp() - out].map(|way| corner + way * INSET));
        } else {
            let mitre = (into + out).perp() * (INSET / (1.0 + into.dot(out)).max(1e-9));
            let room = corner.distance(before).min(corner.distance(after)) / 2.0;
            moved.push(corner + mitre.clamp_length_max(room.max(INSET)));
        }
    }
    let next = moved.iter().cycle().skip(1);
    let area: f64 = moved.iter().zip(next).map(|(a, b)| a.perp_dot(*b)).sum();
    let kind = if area > 0.0 { PolygonKind::Contained } else { PolygonKind::Barred };
    Polygon::new(kind, moved.into_iter().map(on_grid))
}
