//! The outlines of the open faces around an actor.

use super::face::Side;
use super::{Edges, Floor};
use glam::{Vec2, Vec3};

impl Floor {
    /// The rings of walls around the open faces that are joined to the one at or nearest to
    /// `from`. The floor lies to the left of each.
    pub fn outlines(&self, edges: &Edges, from: Vec2) -> Vec<Vec<Vec3>> {
        let nearest = || Some(self.nearest_spot(edges, from.as_dvec2(), |_| true)?.face);
        let Some(face) = self.open_face_at(edges, from).or_else(nearest) else { return Vec::new() };
        self.rings(edges, &self.sheet(edges, face))
    }

    /// Marks the faces that lie flat beside this one, and beside those, with open edges between.
    pub(super) fn sheet(&self, edges: &Edges, face: usize) -> Vec<bool> {
        let mut members = vec![false; self.faces.len()];
        let mut pending = vec![face];
        while let Some(face) = pending.pop() {
            if !std::mem::replace(&mut members[face], true) {
                let beyond = (0..3).filter_map(|index| self.across(edges, Side { face, index }));
                pending.extend(beyond.map(|side| side.face));
            }
        }
        members
    }

    pub(super) fn rings(&self, edges: &Edges, members: &[bool]) -> Vec<Vec<Vec3>> {
        let mut seen = vec![[false; 3]; self.faces.len()];
        let mut rings = Vec::new();
        let faces = (0..members.len()).filter(|&face| members[face]);
        for mut side in faces.flat_map(|face| (0..3).map(move |index| Side { face, index })) {
            if self.across(edges, side).is_some() {
                continue;
            }
            let mut ring = Vec::new();
            while !std::mem::replace(&mut seen[side.face][side.index], true) {
                ring.extend(
                    self.face(side.face).map(|face| {
                        face.ring[side.index].as_vec2().extend(face.heights[side.index])
                    }),
                );
                // Turning about the vertex through open edges keeps to this side of a place
                // where two walls touch.
                side = side.next();
                while let Some(twin) = self.across(edges, side) {
                    side = twin.next();
                }
            }
            if !ring.is_empty() {
                rings.push(ring);
            }
        }
        rings
    }
}
