//! Full-screen films. Only their length matters to state, so a headless run decodes nothing.

use crate::state::Film;
use crate::world::World;
use wayfarer_core::game::TICK_MS;

impl World<'_> {
    /// Has a film start with the next tick, if the game has it: the logo and credits are optional.
    pub fn offer_film(&mut self, file: &[u8]) {
        if self.library.has_film(file) {
            self.state.ui.film = Some(Film { file: file.to_vec(), time_ms: None });
        }
    }

    #[inline]
    pub(crate) fn advance_film(&mut self) {
        let Some(Film { time_ms, .. }) = &mut self.state.ui.film else { return };
        *time_ms = Some(time_ms.map_or(0, |ms| ms.saturating_add(TICK_MS)));
        if self.view().film().is_none_or(|(film, time_ms)| time_ms >= film.duration_ms()) {
            self.state.ui.film = None;
        }
    }
}
