//! Keeps the sound of a run, for the steps `listen` and `wav`.

use crate::audio::{Audio, Mixer, RATE, Sound};
use crate::vfs::File;
use crate::{Result, limits};
use std::path::PathBuf;

pub struct Listener {
    mixer: Mixer,
    samples: Vec<i16>,
}

impl Listener {
    /// Only a font that the step names is used, so that the steps sound the same everywhere.
    pub fn new(font: Option<String>) -> Result<Self> {
        let font = font.map(PathBuf::from);
        font.as_deref().map(File::open).transpose()?;
        Ok(Self { mixer: Mixer::with_fonts(Vec::from_iter(font)), samples: Vec::new() })
    }

    /// Adds a tick, and returns what went wrong.
    pub fn hear(&mut self, audio: &Audio) -> Vec<String> {
        if limits::HEARD_SAMPLES.check(self.samples.len()).is_ok() {
            self.mixer.mix(audio, &mut self.samples);
        }
        self.mixer.take_problems()
    }

    pub fn into_wav(self) -> Result<Vec<u8>> {
        limits::HEARD_SAMPLES.check(self.samples.len())?;
        Sound::pcm(RATE, 2, self.samples)?.to_wav()
    }
}
