//! Audio tracks of the game's disc. They are timed by what scripts ask for, whether or not the
//! player has copied them.

use super::format::digital;
use super::{Library, Playback};
use serde::{Deserialize, Serialize};

const FRAMES_A_SECOND: u32 = 75;

/// The stretch of a track that is playing.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Excerpt {
    /// Counted from the first audio track.
    pub(super) track: u16,
    pub(super) playback: Playback,
    /// Ticks since it began.
    pub position: u32,
    pub duration: u32,
}

impl Excerpt {
    /// The line with this number in `cdaudio.map`.
    pub fn from_map(map: &[u8], number: u16) -> Option<Self> {
        let mut records = map.as_chunks::<10>().0.iter();
        let record = records.find(|it| u16::from_le_bytes([it[0], it[1]]) & 0x1FFF == number)?;
        let frames =
            |at: usize| u32::from_le_bytes([record[at], record[at + 1], record[at + 2], 0]);
        let start_ms = u64::from(frames(2)) * 1000 / u64::from(FRAMES_A_SECOND);
        Some(Self::new(1, start_ms as u32, frames(6) * 60 / FRAMES_A_SECOND))
    }

    /// Scripts count the disc's data as track 1. With no duration it plays to the track's end.
    pub fn of_track(library: &Library, track: u16, start_seconds: u16, seconds: u16) -> Self {
        let track = track.saturating_sub(1);
        let start = u32::from(start_seconds);
        let whole = || library.disc_track(track).map_or(0, |sound| digital::duration(&sound));
        let duration = match seconds {
            0 => whole().saturating_sub(start * 60),
            _ => u32::from(seconds) * 60,
        };
        Self::new(track, start * 1000, duration)
    }

    fn new(track: u16, start_ms: u32, duration: u32) -> Self {
        Self { track, playback: Playback(start_ms), position: 0, duration }
    }

    /// Returns whether it is over.
    pub(super) fn tick(&mut self) -> bool {
        self.position = self.position.saturating_add(1);
        self.position > self.duration
    }
}
