//! Floors: faces, heights and routes.
//!
//! A [`Floor`] is a mesh of triangles that never changes. What scripts change is which of its
//! edges are open, and that is the separate value [`Edges`].

mod face;
mod outline;
mod region;
mod route;
#[cfg(test)]
mod tests;

use face::{Face, Side, orient};
use glam::{DVec2, Vec2, Vec3};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use wayfarer_core::{Result, limits};

/// A point this close to an edge is on it, as a share of the floor's largest coordinate: about
/// 16 steps of an `f32`, which covers the drift of a walker who follows the edge.
const EDGE_WIDTH: f64 = 1.0 / (1 << 19) as f64;

/// Which edges of a floor are open, in the order in which saves list them.
///
/// An edge past the end of the list is open, so the default value is a floor as it loads.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Edges(Vec<bool>);

impl Edges {
    pub fn from_flags(flags: Vec<bool>) -> Self {
        Self(flags)
    }

    pub fn flags(&self) -> &[bool] {
        &self.0
    }

    fn is_open(&self, edge: usize) -> bool {
        self.0.get(edge).copied().unwrap_or(true)
    }

    fn opens(&self, face: &Face) -> bool {
        face.edges.iter().any(|&edge| self.is_open(edge))
    }
}

/// The triangles that actors walk on.
#[derive(Debug)]
pub struct Floor {
    /// `None` for a face that contains nothing.
    faces: Vec<Option<Face>>,
    edges: Vec<Edge>,
    /// [`EDGE_WIDTH`] in the floor's units.
    edge_width: f64,
    regions: region::Regions,
}

#[derive(Debug)]
struct Edge {
    ends: [Vec3; 2],
    faces: Vec<usize>,
}

impl Floor {
    /// A face whose corners are all vertex 0 is a placeholder. It keeps its number but has no
    /// edges and contains nothing, and so does a face with a missing or infinite corner.
    pub fn new(vertices: &[Vec3], faces: &[[i16; 3]]) -> Result<Self> {
        limits::FLOOR_FACES.check(faces.len())?;
        let vertex = |index: i16| {
            vertices.get(usize::try_from(index).ok()?).copied().filter(|v| v.is_finite())
        };
        let mut numbers = BTreeMap::new();
        let mut edges: Vec<Edge> = Vec::new();
        let mut built = Vec::with_capacity(faces.len());
        for (number, &indices) in faces.iter().enumerate() {
            let ([Some(a), Some(b), Some(c)], false) = (indices.map(vertex), indices == [0; 3])
            else {
                built.push(None);
                continue;
            };
            let corners = [a, b, c];
            let mut own = [0; 3];
            for side in [2, 0, 1] {
                let next = (side + 1) % 3;
                let pair = (indices[side].min(indices[next]), indices[side].max(indices[next]));
                own[side] = *numbers.entry(pair).or_insert_with(|| {
                    edges.push(Edge { ends: [corners[side], corners[next]], faces: Vec::new() });
                    edges.len() - 1
                });
                let users = &mut edges[own[side]].faces;
                if users.last() != Some(&number) {
                    users.push(number);
                }
            }
            built.push(Some(Face::new(corners, indices, own)));
        }
        let reach =
            built.iter().flatten().flat_map(|face| face.ring).map(|p| p.abs().max_element());
        let edge_width = reach.fold(1.0, f64::max) * EDGE_WIDTH;
        face::join(&mut built, edge_width);
        Ok(Self { faces: built, edges, edge_width, regions: Default::default() })
    }

    pub fn all_open(&self) -> Edges {
        Edges(vec![true; self.edges.len()])
    }

    pub fn edge_count(&self) -> usize {
        self.edges.len()
    }

    /// Placeholders count.
    pub fn face_count(&self) -> usize {
        self.faces.len()
    }

    /// Opens or closes all three edges of a face, the shared ones too.
    pub fn set_face(&self, edges: &mut Edges, face: usize, open: bool) {
        edges.0.resize(self.edges.len(), true);
        for &edge in self.face(face).iter().flat_map(|face| &face.edges) {
            edges.0[edge] = open;
        }
    }

    /// Whether any of the face's edges is open.
    pub fn is_face_open(&self, edges: &Edges, face: usize) -> bool {
        self.face(face).is_some_and(|face| edges.opens(face))
    }

    /// The first face, open or not, that has the point strictly inside. A point on an edge
    /// belongs to the first open face there.
    pub fn face_at(&self, edges: &Edges, point: Vec2) -> Option<usize> {
        let point = point.as_dvec2();
        let near = || self.real_faces().filter(|(_, face)| face.may_touch(point, self.edge_width));
        let around = near().find(|(_, face)| face.surrounds(point));
        if let Some((number, face)) = around
            && (edges.opens(face) || face.distance_to_sides(point) > self.edge_width)
        {
            return Some(number);
        }
        near()
            .find(|(_, face)| edges.opens(face) && face.distance(point) <= self.edge_width)
            .or(around)
            .map(|(number, _)| number)
    }

    /// Whether a point lies on one of a face's edges, give or take a walker's drift.
    pub fn is_on_edge(&self, face: usize, point: Vec2) -> bool {
        self.face(face).is_some_and(|it| it.distance_to_sides(point.as_dvec2()) <= self.edge_width)
    }

    /// The height of a face at a point; 0 for a face that contains nothing.
    pub fn height_at(&self, face: usize, point: Vec2) -> f32 {
        self.face(face).map_or(0.0, |face| face.height(point.as_dvec2()))
    }

    pub fn centre(&self, face: usize) -> Option<Vec3> {
        self.face(face).map(Face::centre)
    }

    pub fn corners(&self, face: usize) -> Option<[Vec3; 3]> {
        self.face(face).map(|face| face.corners)
    }

    /// Whether a segment starts on an open face and cuts across no border and no closed edge.
    /// Touching one does not count.
    pub fn is_clear(&self, edges: &Edges, from: Vec2, to: Vec2) -> bool {
        let (a, b) = (from.as_dvec2(), to.as_dvec2());
        let blocks = |(number, edge): (usize, &Edge)| {
            let [c, d] = edge.ends.map(flat);
            (edge.faces.len() == 1 || !edges.is_open(number))
                && orient(a, b, c) * orient(a, b, d) < 0.0
                && orient(c, d, a) * orient(c, d, b) < 0.0
        };
        self.open_face_at(edges, from).is_some() && !self.edges.iter().enumerate().any(blocks)
    }

    /// Where a click sends the player: where its ray hits the first face in face order, if that
    /// is open, or else the centre of the open face nearest to the ray's line, never face 0.
    pub fn click_goal(&self, edges: &Edges, origin: Vec3, direction: Vec3) -> Option<Vec3> {
        let (origin, direction) = (origin.as_dvec3(), direction.as_dvec3().try_normalize()?);
        let hit =
            self.real_faces().find_map(|(_, face)| Some((face, face.hit(origin, direction)?)));
        if let Some((face, point)) = hit
            && edges.opens(face)
        {
            let point = point.as_vec2();
            return Some(point.extend(face.height(point.as_dvec2())));
        }
        let miss = |centre: &Vec3| (centre.as_dvec3() - origin).cross(direction).length_squared();
        self.real_faces()
            .filter(|&(number, face)| number != 0 && edges.opens(face))
            .map(|(_, face)| face.centre())
            .min_by(|a, b| miss(a).total_cmp(&miss(b)))
    }

    fn face(&self, number: usize) -> Option<&Face> {
        self.faces.get(number)?.as_ref()
    }

    fn real_faces(&self) -> impl Iterator<Item = (usize, &Face)> {
        self.faces.iter().enumerate().filter_map(|(number, face)| Some((number, face.as_ref()?)))
    }

    fn open_face_at(&self, edges: &Edges, point: Vec2) -> Option<usize> {
        self.face_at(edges, point).filter(|&face| self.is_face_open(edges, face))
    }

    /// The side that a walker comes in by when she leaves a face by this one; `None` at a wall.
    fn across(&self, edges: &Edges, side: Side) -> Option<Side> {
        let face = self.face(side.face)?;
        face.twins[side.index].filter(|_| edges.is_open(face.edges[side.index]))
    }
}

fn flat(point: Vec3) -> DVec2 {
    point.truncate().as_dvec2()
}
