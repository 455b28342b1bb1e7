//! The full-screen video in view.

use super::SCENE;
use crate::state;
use crate::world::View;
use std::sync::Arc;
use wayfarer_core::game::TICK_MS;
use wayfarer_core::gfx::Canvas;
use wayfarer_core::video::Video;

impl View<'_, '_> {
    #[inline]
    pub fn shows_video(self) -> bool {
        matches!(self.state.ui.video, Some(state::Video { time_ms: Some(_), .. }))
    }

    /// The video in view, and where in it the present tick begins.
    pub fn video(self) -> Option<(Arc<Video>, u32)> {
        let state::Video { file, time_ms } = self.state.ui.video.as_ref()?;
        let time_ms = (*time_ms)?;
        let video = self.library.video(file, self.settings.play_high_resolution_videos);
        Some((video.map_err(|error| self.library.record(error)).ok()?, time_ms))
    }

    pub(crate) fn draw_video(self, canvas: &mut Canvas, between: f32) {
        let Some((video, time_ms)) = self.video() else { return };
        match video
            .frame(video.frame_at(time_ms.saturating_add((between * (TICK_MS - 1) as f32) as u32)))
        {
            Ok(picture) => canvas.picture(&picture, SCENE),
            Err(error) => self.library.record(error),
        }
    }
}
