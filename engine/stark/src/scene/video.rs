//! The full-screen video in view.

use super::SCENE;
use crate::state::Film;
use crate::world::View;
use std::sync::Arc;
use wayfarer_core::game::TICK_MS;
use wayfarer_core::gfx::Canvas;
use wayfarer_core::video::Video;

impl View<'_, '_> {
    #[inline]
    pub fn shows_film(self) -> bool {
        matches!(self.state.ui.film, Some(Film { time_ms: Some(_), .. }))
    }

    /// The film in view, and where in it the present tick begins.
    pub fn film(self) -> Option<(Arc<Video>, u32)> {
        let Film { file, time_ms } = self.state.ui.film.as_ref()?;
        let time_ms = (*time_ms)?;
        let video = self.library.film(file, self.settings.play_high_resolution_videos);
        Some((video.map_err(|error| self.library.record(error)).ok()?, time_ms))
    }

    pub(crate) fn draw_film(self, canvas: &mut Canvas, between: f32) {
        let Some((film, time_ms)) = self.film() else { return };
        match film
            .frame(film.frame_at(time_ms.saturating_add((between * (TICK_MS - 1) as f32) as u32)))
        {
            Ok(picture) => canvas.picture(&picture, SCENE),
            Err(error) => self.library.record(error),
        }
    }
}
