//! Playing an SEQ video straight onto the screen.

use super::format::seq::{self, Header};
use super::maps::Plane;
use super::screen::Screen;
use serde::{Deserialize, Serialize};
use wayfarer_core::Result;

/// A video under way.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Video {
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
    screen.video = Some(Video { delay: delay.max(1), frames_left, next_offset, wait: 0 });
    Ok(())
}

/// Plays one tick, and returns whether the video goes on.
pub fn advance(screen: &mut Screen, file: &[u8]) -> Result<bool> {
    let Some(video) = &mut screen.video else { return Ok(false) };
    if video.wait == 0 && video.frames_left > 0 {
        video.next_offset = seq::paint_frame(file, video.next_offset, &mut screen.monitor.pixels)?;
        video.frames_left -= 1;
        // The last frame is not held.
        video.wait = if video.frames_left > 0 { video.delay } else { 1 };
    }
    let goes_on = video.wait > 0;
    video.wait = video.wait.saturating_sub(1);
    Ok(goes_on)
}

/// The last frame stays, even where the maps are shown again. King's Quest VI fades it out.
pub fn end(screen: &mut Screen) {
    screen.video = None;
    screen.maps.display = Some(screen.monitor.pixels.clone());
    screen.colours.adopt_screen();
}
