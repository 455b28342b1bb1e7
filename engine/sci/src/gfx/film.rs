//! Playing an SEQ film straight onto the screen.

use super::format::seq::{self, Header};
use super::maps::Plane;
use super::screen::Screen;
use serde::{Deserialize, Serialize};
use wayfarer_core::Result;

/// A film under way.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Film {
    /// Ticks from one frame to the next.
    delay: u16,
    frames_left: u16,
    next_offset: usize,
    /// Ticks until the next frame, or the end.
    wait: u16,
}

pub fn start(screen: &mut Screen, file: &[u8], delay: u16) -> Result<()> {
    let header = Header::parse(file)?;
    screen.colours.dim_screen(&header.palette, 0..=254, 100);
    screen.monitor.pixels = Plane::default();
    let (frames_left, next_offset) = (header.frames, header.first_frame);
    screen.film = Some(Film { delay: delay.max(1), frames_left, next_offset, wait: 0 });
    Ok(())
}

/// Plays one tick, and returns whether the film goes on.
pub fn advance(screen: &mut Screen, file: &[u8]) -> Result<bool> {
    let Some(film) = &mut screen.film else { return Ok(false) };
    if film.wait == 0 && film.frames_left > 0 {
        film.next_offset = seq::paint_frame(file, film.next_offset, &mut screen.monitor.pixels)?;
        film.frames_left -= 1;
        // The last frame is not held.
        film.wait = if film.frames_left > 0 { film.delay } else { 1 };
    }
    let goes_on = film.wait > 0;
    film.wait = film.wait.saturating_sub(1);
    Ok(goes_on)
}

/// The last frame stays, even where the maps are shown again. King's Quest VI fades it out.
pub fn end(screen: &mut Screen) {
    screen.film = None;
    screen.maps.display = Some(screen.monitor.pixels.clone());
    screen.colours.adopt_screen();
}
