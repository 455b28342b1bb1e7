//! Where the 3D items appear in the scene. Scrolling and headings depend on it, as drawing does.

use super::{Trail, View};
use crate::format::xrc::subtype;
use crate::state::{Blend, Wave};
use crate::tree::{Anim, Item, Mesh, Tree};
use crate::visual::{self, Camera, Figure, Model, Placement, Pose};
use glam::{IVec2, Vec2, Vec3};
use wayfarer_core::game::TICK_MS;
use wayfarer_core::gfx::Rect;

/// The present tick, with nothing in between.
pub(crate) const STILL: &Trail = &Trail { items: Vec::new(), scroll: None };

fn corners(rect: Rect) -> (IVec2, IVec2) {
    (Vec2::new(rect.x, rect.y).as_ivec2(), Vec2::new(rect.right(), rect.bottom()).as_ivec2())
}

impl<'d: 's, 's> View<'d, 's> {
    pub fn scroll(self, tree: &Tree) -> IVec2 {
        self.state.tree(tree.id).map_or(IVec2::ZERO, |state| state.location.scroll)
    }

    /// The current location's camera, scrolled as the view is.
    pub fn camera(self) -> Option<Camera> {
        let location = self.location()?;
        let (layer, camera) = (location.layer_3d()?.data, location.camera()?.data);
        let [left, top, right, bottom] = camera.frame.map(|edge| edge as f32);
        let size = Vec2::new(right - left, bottom - top);
        let camera =
            Camera::new(camera.eye, camera.look, camera.fov, size, layer.near_clip, layer.far_clip);
        Some(camera.scrolled(self.scroll(location).as_vec2()))
    }

    /// Where a point of the world appears in the scene.
    pub fn project(self, point: Vec3) -> Option<Vec2> {
        Some(self.camera()?.project(point))
    }

    pub(crate) fn placement(self, item: Item<'d>, trail: &Trail, ticks_ago: f32) -> Placement {
        let state = self.get(item);
        let mut placement = Placement::new(state.position, state.heading);
        if let Some(before) = trail.items.iter().find(|before| before.item == item.id()) {
            placement.position += (before.position - state.position) * ticks_ago;
            placement.heading +=
                ((before.heading - state.heading + 180.0).rem_euclid(360.0) - 180.0) * ticks_ago;
        }
        if let Some(own) = self.location_state() {
            let cycle = |wave: Wave| wave.time - ticks_ago * TICK_MS as f32 / wave.period_ms as f32;
            placement.sway = own
                .sway
                .map_or(0.0, |it| visual::sway_degrees(it.amplitude, 1.0, it.offset, cycle(it)));
            placement.float =
                own.float.map_or(0.0, |it| visual::float_height(it.amplitude, cycle(it)));
        }
        placement
    }

    /// The pose that trails an item's anim. Anims made for another skeleton are never blended in.
    fn pose(self, item: Item<'d>, shown: Anim<'d>, model: &Model, ticks_ago: f32) -> Option<Pose> {
        let figure = self.get(item).figure.as_ref()?;
        let ago_ms = ticks_ago * TICK_MS as f32;
        let keys = |id| {
            self.library
                .motion(self.find(id)?)
                .filter(|keys| keys.tracks.len() == model.bone_count())
        };
        let (pose, ago_ms) = match figure.pose.filter(|(id, _)| *id != shown.id()) {
            // While the next anim waits, time stands still, for a blend under way too.
            Some((held, ms)) if let Some(held) = keys(held) => (model.pose(held, ms as f32), 0.0),
            _ => {
                let own = self.library.motion(shown)?;
                let (ms, length) = (self.get(shown).time_ms as f32, own.length_ms.max(1) as f32);
                let ms = match (shown.data.loops, self.get(shown).done) {
                    (true, _) => (ms - ago_ms).rem_euclid(length),
                    (false, true) => ms,
                    (false, false) => ms - ago_ms,
                };
                (model.pose(own, ms), ago_ms)
            }
        };
        let Some((blend, old)) = figure.blend.and_then(|blend| Some((blend, keys(blend.from)?)))
        else {
            return Some(pose);
        };
        let weight = 1.0 - (blend.left_ms as f32 + ago_ms) / Blend::LENGTH_MS as f32;
        Some(model.pose(old, blend.from_ms as f32 - ago_ms).blended(pose, weight.max(0.0)))
    }

    pub(crate) fn figure(
        self,
        item: Item<'d>,
        anim: Anim<'d>,
        camera: &Camera,
        trail: &Trail,
        ticks_ago: f32,
    ) -> Option<Figure<'d>> {
        let mesh: Mesh = self.find(self.get(item).figure.as_ref()?.worn.mesh)?;
        let model = self.library.model(if self.settings.enable_high_resolution_models {
            mesh
        } else {
            mesh.low_detail()
        })?;
        let pose = self.pose(item, anim, model, ticks_ago)?;
        Some(model.figure(&pose, &self.placement(item, trail, ticks_ago), camera))
    }

    /// The least and greatest corner of what a figure or prop covers of the scene.
    pub(crate) fn model_extent(self, item: Item<'d>) -> Option<(IVec2, IVec2)> {
        let camera = self.camera()?;
        let anim = self.shown_anim(item)?;
        let bounds = match anim.subtype {
            subtype::ANIM_SKELETAL => self.figure(item, anim, &camera, STILL, 0.0)?.screen_bounds(),
            subtype::ANIM_PROP => {
                self.library.prop(anim)?.0.screen_bounds(&self.placement(item, STILL, 0.0), &camera)
            }
            _ => None,
        };
        bounds.map(corners)
    }

    /// The row of the scene that is halfway up a figure.
    pub fn figure_middle(self, item: Item<'d>) -> Option<i32> {
        self.model_extent(item).map(|(least, most)| least.y.midpoint(most.y))
    }
}
