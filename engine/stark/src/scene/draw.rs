//! Lists the scene for the renderer.

use super::{SCENE, SCENE_SIZE, Shown, Visual, parallax, rect};
use crate::tree::{Image, Tree};
use crate::world::{Trail, View};
use glam::{IVec2, Vec2};
use wayfarer_core::game::TICK_MS;
use wayfarer_core::gfx::{Canvas, Colour, Look};
use wayfarer_core::hash;

/// The moment between two ticks that a frame shows.
#[derive(Clone, Copy)]
pub struct Moment<'a> {
    pub trail: &'a Trail,
    /// From 0, the last tick, to 1, the one before.
    pub ticks_ago: f32,
    pub scroll: Vec2,
}

impl<'d: 's, 's> View<'d, 's> {
    pub fn draw_scene(self, canvas: &mut Canvas, trail: &Trail, between: f32) {
        let (Some(location), Some(own)) = (self.location(), self.location_state()) else { return };
        let ticks_ago = if self.state.world_ran { 1.0 - between.clamp(0.0, 1.0) } else { 0.0 };
        let scroll =
            own.scroll.as_vec2().lerp(trail.scroll.unwrap_or(own.scroll).as_vec2(), ticks_ago);
        let moment = Moment { trail, ticks_ago, scroll };
        canvas.within(SCENE, |canvas| {
            self.draw_items(canvas, location, moment);
            self.draw_marks(canvas, (own.scroll.as_vec2() - scroll).round().as_ivec2());
            let brightness = (own.brightness - own.fade_step * ticks_ago).clamp(0.0, 1.0);
            if brightness < 1.0 {
                canvas.fill(rect(IVec2::ZERO, SCENE_SIZE), Colour::BLACK.faded(1.0 - brightness));
            }
        });
    }

    fn draw_items(self, canvas: &mut Canvas, location: &'d Tree, moment: Moment) {
        let stage = self.stage(moment);
        let rumbles = self.location_state().is_some_and(|own| own.rumble_ms > 0);
        let scroll = self.scroll(location);
        let scrolls = [scroll, moment.trail.scroll.unwrap_or(scroll)];
        for shown in self.draw_list(location) {
            if let Visual::Figure(_) | Visual::Prop(_) = shown.visual {
                stage.iter().for_each(|stage| _ = self.draw_model(canvas, stage, shown, moment));
                continue;
            }
            // It glides between the whole pixels of the two ticks, so it never steps back.
            let [now, before] = scrolls.map(|scroll| parallax(shown.layer, scroll).as_vec2());
            let mut shift = -now.lerp(before, moment.ticks_ago);
            if rumbles {
                // Drawing must not use up the scripts' random numbers.
                let noise = hash::mix(shown.layer.id().key, self.state.story.ticks);
                shift += Vec2::new((noise & 1) as f32, (noise >> 1 & 1) as f32);
            }
            // A video has places of its own, and does not move with its item.
            if let Some(before) = moment.trail.items.iter().find(|it| it.item == shown.item.id())
                && !matches!(shown.visual, Visual::Video(..))
            {
                shift += (before.point.as_vec2() - self.get(shown.item).point.as_vec2())
                    * moment.ticks_ago;
            }
            canvas.shifted(shift.x, shift.y, |canvas| self.draw_flat(canvas, shown, None));
        }
    }

    /// Draws a 2D visual where it lies in its layer. Text may be given another colour.
    pub fn draw_flat(self, canvas: &mut Canvas, shown: Shown<'d>, colour: Option<Colour>) {
        let Some((corner, size)) = self.bounds(shown) else { return };
        match shown.visual {
            Visual::Still(image) => self.draw_still(canvas, image, corner, Look::PLAIN),
            Visual::Text(_, written) => {
                canvas.text(
                    &written.layout,
                    corner.x as f32,
                    corner.y as f32,
                    colour.unwrap_or(written.colour),
                );
            }
            Visual::Effect(image) if self.settings.enable_special_effects => {
                if let Some(effect) = self.library.effect(image) {
                    let ms = self.state.story.ticks.wrapping_mul(TICK_MS.into());
                    effect.draw(canvas, corner.x as f32, corner.y as f32, image.id().key, ms);
                }
            }
            Visual::Video(anim, clip, frame) => match clip.picture(frame) {
                Ok(picture) => canvas.picture(&picture, rect(corner, size)),
                Err(error) => self.library.failure(anim.node, error),
            },
            _ => {}
        }
    }

    /// Draws a still by its top-left corner.
    pub fn draw_still(self, canvas: &mut Canvas, image: Image<'d>, corner: IVec2, look: Look) {
        if let (Some(still), Some(picture)) =
            (self.library.still(image), self.library.picture(image))
        {
            canvas.picture_with(picture, rect(corner, still.size), look);
        }
    }
}
