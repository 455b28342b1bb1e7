//! Lights and draws the 3D part of the scene, and tests it for hits.

use super::draw::Moment;
use super::{Shown, Visual};
use crate::format::xrc;
use crate::visual::{Camera, Light, LightKind, Lights, Skin};
use crate::world::{STILL, View};
use glam::IVec2;
use wayfarer_core::gfx::Canvas;

/// What all 3D items of one frame share.
pub(super) struct Stage {
    camera: Camera,
    lights: Lights,
    /// The longest shadow, if there are any.
    shadows: Option<u32>,
}

impl<'d: 's, 's> View<'d, 's> {
    pub(super) fn stage(self, moment: Moment) -> Option<Stage> {
        let location = self.location()?;
        let layers =
            location.root().children::<xrc::Layer>().filter(|layer| self.get(*layer).enabled);
        let lights = layers.flat_map(|layer| layer.children::<xrc::Light>()).filter_map(|light| {
            let xrc::Light {
                direction, narrow_cone, wide_cone, falloff_start, falloff_end, ..
            } = *light.data;
            let (kind, state) = (LightKind::of_subtype(light.subtype)?, self.get(light));
            let (colour, position) = (state.colour, state.position);
            Some(
                Light {
                    kind,
                    colour,
                    position,
                    direction,
                    narrow_cone,
                    wide_cone,
                    falloff_start,
                    falloff_end,
                }
                .named(&light.name),
            )
        });
        let layer = location.layer_3d()?.data;
        let shadows =
            (layer.shadows && self.settings.enable_shadows).then_some(layer.shadow_length);
        Some(Stage {
            camera: self.camera()?.scrolled(moment.scroll),
            lights: lights.collect(),
            shadows,
        })
    }

    pub(super) fn draw_model(
        self,
        canvas: &mut Canvas,
        stage: &Stage,
        shown: Shown<'d>,
        moment: Moment,
    ) -> Option<()> {
        let (item, Moment { trail, ticks_ago, .. }) = (shown.item, moment);
        match shown.visual {
            Visual::Figure(anim) => {
                let figure = self.figure(item, anim, &stage.camera, trail, ticks_ago)?;
                let worn = self.get(item).figure.as_ref()?.worn;
                let textures = |set| self.library.textures(self.find(set)?);
                let face = self.get(anim).lips.and_then(|shape| textures(worn.face)?.face(shape));
                figure.draw(canvas, &stage.lights, Skin { textures: textures(worn.body), face });
                figure.draw_shadow(
                    canvas,
                    &stage.lights,
                    stage.shadows.filter(|_| anim.data.casts_shadow)?,
                );
            }
            Visual::Prop(anim) => {
                let (prop, textures) = self.library.prop(anim)?;
                prop.draw(
                    canvas,
                    &self.placement(item, trail, ticks_ago),
                    &stage.camera,
                    &stage.lights,
                    textures.as_ref(),
                );
            }
            _ => {}
        }
        Some(())
    }

    pub(super) fn hits_model(self, shown: Shown<'d>, point: IVec2) -> bool {
        let Some(camera) = self.camera() else { return false };
        let ray = camera.ray(point.as_vec2());
        match shown.visual {
            Visual::Figure(anim) => {
                self.figure(shown.item, anim, &camera, STILL, 0.0).is_some_and(|it| it.is_hit(ray))
            }
            Visual::Prop(anim) => self
                .library
                .prop(anim)
                .is_some_and(|(prop, _)| prop.is_hit(ray, &self.placement(shown.item, STILL, 0.0))),
            _ => false,
        }
    }
}
