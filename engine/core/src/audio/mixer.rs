//! The mixer, which the host owns: recorded sounds on top of performed music.

use super::font::FontSynth;
use super::voices::mix_over;
use super::{Music, MusicDriver, Performer, Synths, Voice, frames_in_tick};
use std::path::PathBuf;

/// A performer's steps do not end with the ticks, so some frames wait for the next. Never more.
const MOST_WAITING: usize = 2048;

/// All that is heard during one tick.
#[derive(Default)]
pub struct Audio {
    pub voices: Vec<Voice>,
    pub music: Option<Music>,
}

impl From<Vec<Voice>> for Audio {
    fn from(voices: Vec<Voice>) -> Self {
        Self { voices, music: None }
    }
}

/// Turns each tick's [`Audio`] into samples. The host owns it, so a run without sound has none.
#[derive(Default)]
pub struct Mixer {
    ticks: u64,
    synths: Synths,
    performer: Performer,
    /// The moment and driver of the last tick's music.
    last: Option<(u64, MusicDriver)>,
    music_gain: f32,
    has_missed_font: bool,
}

impl Mixer {
    /// General MIDI music gets the first of these SoundFonts that works. None is opened before.
    pub fn with_fonts(paths: Vec<PathBuf>) -> Self {
        let mut mixer = Self::default();
        mixer.synths.font = FontSynth::new(paths);
        mixer
    }

    /// Appends the next tick, as interleaved stereo.
    pub fn mix(&mut self, audio: &Audio, out: &mut Vec<i16>) {
        self.perform(audio.music.as_ref());
        let count = frames_in_tick(self.ticks);
        self.synths.advance(count.saturating_sub(self.synths.frames.len()));
        let gain = (self.music_gain * 256.0) as i32;
        let music = self.synths.frames.drain(..count).map(|it| it.map(|side| side * gain / 256));
        mix_over(music.collect(), &audio.voices, self.ticks, out);
        let excess = self.synths.frames.len().saturating_sub(MOST_WAITING);
        self.synths.frames.drain(..excess);
        self.ticks += 1;
    }

    /// What the player should be told, each thing once.
    pub fn take_problems(&mut self) -> Vec<String> {
        std::mem::take(&mut self.synths.font.problems)
    }

    fn perform(&mut self, music: Option<&Music>) {
        let now = music.map(|music| (music.moment, music.driver));
        let last = std::mem::replace(&mut self.last, now);
        let follows = last.map(|(moment, driver)| (moment.wrapping_add(1), driver)) == now;
        let font_failed = std::mem::take(&mut self.synths.font.has_failed);
        if (!follows || font_failed) && self.performer.dismiss() {
            self.synths.reset();
        }
        let Some(music) = music.filter(|_| now != last) else { return };
        if music.driver == MusicDriver::Midi && !self.has_missed_font && !self.synths.has_font() {
            self.has_missed_font = true;
            let problem = "No SoundFont: music plays on AdLib. Name one in the setting `soundfont`";
            self.synths.font.problems.push(problem.into());
        }
        self.music_gain = music.gain.clamp(0.0, 1.0);
        music.score.perform(&mut self.performer, &mut self.synths);
    }
}
