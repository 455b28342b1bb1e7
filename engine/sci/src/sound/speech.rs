//! The one channel of speech, and the cursor of its lip sync.

use super::format::digital;
use super::{Library, Playback};
use crate::resource::AudioId;
use serde::{Deserialize, Serialize};

/// The time that ends a list of lip positions, and the cue that goes with it.
const NO_MORE: i16 = -1;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Speech {
    pub(super) line: Option<Line>,
    pub is_preloaded: bool,
    /// From 0 to 127.
    pub volume: u8,
    /// The language that a script has chosen on an SCI1 CD.
    pub language: Option<u16>,
    /// How many recordings and samples have been started.
    pub plays: u16,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Line {
    pub id: AudioId,
    pub language: Option<u16>,
    pub playback: Playback,
    pub is_paused: bool,
    position: u32,
    duration: u32,
}

impl Default for Speech {
    fn default() -> Self {
        Self { line: None, is_preloaded: false, volume: 127, language: None, plays: 0 }
    }
}

impl Speech {
    /// Returns the recording's length, if there is one.
    pub fn preload(&mut self, library: &Library, id: AudioId) -> Option<u16> {
        self.is_preloaded = true;
        Some(library.recording(id, self.language)?.1)
    }

    /// Returns the recording's length, if there is one.
    pub fn play(&mut self, library: &Library, id: AudioId) -> Option<u16> {
        self.plays = self.plays.wrapping_add(1);
        let (sound, told_length) = library.recording(id, self.language)?;
        self.is_preloaded = false;
        self.line = Some(Line {
            id,
            language: self.language,
            playback: Playback::default(),
            is_paused: false,
            position: 0,
            duration: digital::duration(&sound),
        });
        Some(told_length)
    }

    pub fn stop(&mut self) {
        self.line = None;
    }

    pub fn set_paused(&mut self, is_paused: bool) {
        if let Some(line) = &mut self.line {
            line.is_paused = is_paused;
        }
    }

    /// In ticks; 0 for a recording that is only preloaded.
    pub fn position(&self) -> Option<u32> {
        self.line.as_ref().map(|line| line.position).or(self.is_preloaded.then_some(0))
    }

    pub(super) fn tick(&mut self) {
        self.line.take_if(|line| {
            line.position = line.position.saturating_add((!line.is_paused).into());
            line.position >= line.duration
        });
    }
}

/// What is left of a list of times and mouth shapes, last word first.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct LipSync(Vec<i16>);

impl LipSync {
    pub fn new(bytes: &[u8]) -> Self {
        Self(bytes.as_chunks().0.iter().rev().map(|&word| i16::from_le_bytes(word)).collect())
    }

    /// The next time and its cue.
    pub fn advance(&mut self) -> Option<(i16, i16)> {
        let time = self.0.pop()?;
        let cue = if time == NO_MORE { None } else { self.0.pop() };
        Some((time, cue.unwrap_or(NO_MORE)))
    }
}
