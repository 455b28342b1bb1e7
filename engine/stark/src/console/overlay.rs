//! Draws the floor, the pathfinder's polygons and every route over the scene.

use crate::format::xrc;
use crate::scene::{SCENE, rect};
use crate::world::View;
use glam::{IVec2, Vec3};
use wayfarer_core::gfx::{Canvas, Colour};

const OPEN_FACE: Colour = Colour::rgba(255, 255, 255, 70);
const CLOSED_FACE: Colour = Colour::rgba(255, 60, 60, 170);
const POLYGON: Colour = Colour::hex(0x3c_ff78);
const ROUTE: Colour = Colour::hex(0xff_dc00);

impl View<'_, '_> {
    pub fn draw_floor(self, canvas: &mut Canvas) {
        let (Some((ground, edges)), Some(camera), Some(location)) =
            (self.ground(), self.camera(), self.location())
        else {
            return;
        };
        let eye = location.camera().map_or(Vec3::ZERO, |camera| camera.data.eye);
        // A line to a point behind the camera is cut where it passes the lens.
        let line = |canvas: &mut Canvas, ends: [Vec3; 2], width: f32, colour: Colour| {
            let [near, far] = ends.map(|end| (end - eye).dot(camera.forward()) - 1.0);
            let cut = ends[0].lerp(ends[1], near / (near - far));
            if near > 0.0 || far > 0.0 {
                let [from, to] = [(ends[0], near), (ends[1], far)]
                    .map(|(end, depth)| camera.project(if depth > 0.0 { end } else { cut }));
                canvas.line(from.into(), to.into(), width, colour);
            }
        };
        let ring = |canvas: &mut Canvas, corners: &[Vec3], width: f32, colour: Colour| {
            corners
                .iter()
                .zip(corners.iter().cycle().skip(1))
                .for_each(|(from, to)| line(canvas, [*from, *to], width, colour));
        };
        canvas.within(SCENE, |canvas| {
            for (face, corners) in (0..ground.floor.face_count())
                .filter_map(|face| Some((face, ground.floor.corners(face)?)))
            {
                ring(
                    canvas,
                    &corners,
                    1.0,
                    if ground.floor.is_face_open(edges, face) { OPEN_FACE } else { CLOSED_FACE },
                );
            }
            let from = self.player().map_or(Vec3::ZERO, |player| self.get(player).position);
            ground
                .floor
                .outlines(edges, from.truncate())
                .iter()
                .for_each(|outline| ring(canvas, outline, 1.5, POLYGON));
            for (item, walk) in
                location.all::<xrc::Item>().filter_map(|item| Some((item, self.walk_of(item)?)))
            {
                let mut from = self.get(item).position;
                for &to in walk.ahead.iter().rev() {
                    line(canvas, [std::mem::replace(&mut from, to), to], 2.0, ROUTE);
                    canvas.rounded(
                        rect(
                            camera.project(to).as_ivec2().saturating_sub(IVec2::splat(3)),
                            IVec2::splat(6),
                        ),
                        3.0,
                        ROUTE,
                    );
                }
            }
        });
    }
}
