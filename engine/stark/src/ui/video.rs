//! Full-screen videos. Only their length matters to state, so a headless run decodes nothing.

use crate::state::Video;
use crate::world::World;
use wayfarer_core::game::TICK_MS;

impl World<'_> {
    /// Has a video start with the next tick, if the game has it: the logo and credits are optional.
    pub fn offer_video(&mut self, file: &[u8]) {
        if self.library.has_video(file) {
            self.state.ui.video = Some(Video { file: file.to_vec(), time_ms: None });
        }
    }

    #[inline]
    pub(crate) fn advance_video(&mut self) {
        let Some(Video { time_ms, .. }) = &mut self.state.ui.video else { return };
        *time_ms = Some(time_ms.map_or(0, |ms| ms.saturating_add(TICK_MS)));
        if self.view().video().is_none_or(|(video, time_ms)| time_ms >= video.duration_ms()) {
            self.state.ui.video = None;
        }
    }
}
