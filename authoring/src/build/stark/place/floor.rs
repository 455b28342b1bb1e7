//! A place's floor with its zones and markers.

use super::super::compiler::Compiler;
use super::super::forest::{Id, Node};
use super::super::names::{Scope, Sort};
use super::super::script::facing_of;
use super::mesh::{Mesh, encloses};
use super::stage::Stage;
use crate::build::document::{Field, all};
use glam::{DVec2, DVec3};
use wayfarer_core::limits;
use wayfarer_stark::format::opcode::Opcode;
use wayfarer_stark::format::xrc::{
    Argument, Bookmark, Floor, FloorFace, FloorField, Kind, Payload,
};

impl Stage {
    /// Reads the floor and where the markers lie. Says whether the compiler may add detail.
    pub fn lay_floor(&mut self, place: Field) -> bool {
        let floor = place.get("floor").and_then(Field::table);
        let exact = floor.filter(|it| it.get("faces").is_some());
        let mesh = match (exact, floor) {
            (Some(floor), _) => self.exact_mesh(floor),
            (_, Some(floor)) => {
                let rings = floor.require("outline").into_iter().chain(floor.list_at("holes"));
                let (rings, points) = (
                    all(rings.map(|it| self.ring(it))),
                    floor.get("points").and_then(|it| self.points(it)),
                );
                rings.and_then(|rings| {
                    floor.check(Mesh::from_outline(&rings, &points.unwrap_or_default()))
                })
            }
            _ => {
                let mesh =
                    self.usual_outline().and_then(|ring| Mesh::from_outline(&[ring], &[]).ok());
                mesh.or_else(|| {
                    place.error("with this camera the place needs a `floor` of its own")
                })
            }
        };
        self.mesh = mesh.unwrap_or_default();
        for marker in place.entries("markers") {
            let point = marker.main("at").and_then(|it| self.point(it));
            self.markers.insert(marker.key().into(), point.unwrap_or_default());
        }
        exact.is_none()
    }

    fn exact_mesh(&self, floor: Field) -> Option<Mesh> {
        let vertices = self.points(floor.require("vertices")?)?;
        let last = vertices.len().min(1 << 15) as i32 - 1;
        let face = |field: Field| {
            let corners =
                all(field.list().iter().map(|it| it.integer(0..=last).map(|it| it as usize)))?;
            corners
                .try_into()
                .ok()
                .or_else(|| field.error("a face is three positions in `vertices`"))
        };
        let faces = all(floor.require("faces")?.list().into_iter().map(face))?;
        if faces.is_empty() {
            floor.error("this floor has no area")
        } else {
            Some(Mesh { vertices, faces })
        }
    }

    /// Adds the edges that zones and sorting need, and makes face 0 a speck at `home`.
    ///
    /// A player who arrives without a marker is put in the centre of face 0; so is one who comes
    /// back from a close-up while standing anywhere on it, which is why it must be small.
    pub fn add_detail(&mut self, zones: &[Vec<DVec3>], bases: &[DVec3], home: Option<DVec3>) {
        let centres = self.mesh.faces.iter().map(|it| self.mesh.centre(it));
        let home = home.unwrap_or_else(|| centres.sum::<DVec3>() / self.mesh.faces.len() as f64);
        self.mesh.refine();
        zones.iter().for_each(|ring| self.mesh.engrave(ring));
        // The engine sorts a figure by its face, so no face may straddle the depth of a thing.
        let across = self.ahead().perp() * 4e6;
        bases
            .iter()
            .for_each(|base| self.mesh.cut(base.truncate() - across, base.truncate() + across));
        let Some(home) = self.mesh.settle(home.truncate()) else { return };
        let speck = [DVec2::new(0.0, 8.0), DVec2::new(-7.0, -4.0), DVec2::new(7.0, -4.0)];
        self.mesh.engrave(&speck.map(|it| home + it.extend(0.0)));
        if let Some(face) = self.mesh.face_at(home.truncate()) {
            self.mesh.faces.swap(0, face);
        }
    }
}

impl Compiler<'_> {
    pub fn floor(&mut self, layer: Node, place: Field, stage: &Stage) -> Node {
        let Mesh { vertices, faces } = &stage.mesh;
        place.check(limits::FLOOR_FACES.check(faces.len()));
        let floor =
            Floor { face_count: 0, vertices: vertices.iter().map(|it| it.as_vec3()).collect() };
        let node = self.append(layer, "Floor", Kind::FLOOR, 0, Payload::Floor(floor));
        for face in faces {
            self.add_face(node, face.map(|it| it as i16), stage.depth(stage.mesh.centre(face)));
        }
        node
    }

    /// Gives the face's number. With all corners 0 it has no area, and only lends its depth.
    pub fn add_face(&mut self, floor: Node, corners: [i16; 3], depth: f32) -> i32 {
        let Payload::Floor(Floor { face_count, .. }) = self.forest.payload(floor) else {
            return -1;
        };
        let number = std::mem::replace(face_count, *face_count + 1);
        let payload = Payload::FloorFace(FloorFace { corners, depth, ..FloorFace::default() });
        self.add(
            floor,
            &Id::at(number as usize, format!("Face {number}")),
            Kind::FLOOR_FACE,
            0,
            payload,
        );
        number as i32
    }

    pub fn zone(&mut self, scope: Scope, layer: Node, field: Field, ring: &[DVec3], mesh: &Mesh) {
        let mut faces: Vec<_> = mesh
            .faces
            .iter()
            .map(|it| u8::from(encloses(ring, mesh.centre(it).truncate())))
            .collect();
        for number in field
            .list_at("faces")
            .iter()
            .filter_map(|it| it.integer(0..=mesh.faces.len() as i32 - 1))
        {
            faces[number as usize] = 1;
        }
        if !faces.contains(&1) && !faces.is_empty() && !ring.is_empty() {
            self.report.warning(field.key_span(), "this zone covers no part of the floor");
        }
        let node = self.add(
            layer,
            &Id::of(field),
            Kind::FLOOR_FIELD,
            0,
            Payload::FloorField(FloorField { faces }),
        );
        self.names.define(scope, field.key(), Sort::Zone, node);
        if !field.flag_or("open", true) {
            let close = (
                Opcode::EnableFloorField,
                vec![Argument::Reference(self.forest.address(node)), Argument::Integer(0)],
            );
            self.set_up(scope, &format!("Close {}", field.key()), vec![close]);
        }
    }

    /// A marker from a table's `at` and `facing`, or from a bare point.
    pub fn marker(&mut self, layer: Node, id: &Id, field: Field, stage: &Stage) -> Node {
        let point = field.main("at").and_then(|it| stage.standing_point(it)).unwrap_or_default();
        let node = self.add(
            layer,
            id,
            Kind::BOOKMARK,
            0,
            Payload::Bookmark(Bookmark { position: point.truncate().as_vec2() }),
        );
        self.notes.facings.extend(field.get("facing").and_then(facing).map(|it| (node, it)));
        node
    }
}

pub fn facing(field: Field) -> Option<i32> {
    if !field.is_text() {
        return field.integer(-360..=360);
    }
    facing_of(field.text()?)
        .or_else(|| field.error("a facing is \"away\", \"right\", \"camera\", \"left\" or degrees"))
}
