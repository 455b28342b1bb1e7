//! The General MIDI synthesiser. Its SoundFont is opened when first needed, and one that turns
//! out to be damaged gives way to the next.

use super::{RATE, midi::Message};
use crate::catch_panic;
use crate::vfs::File;
use crate::{Error, Result};
use rustysynth::{SoundFont, Synthesizer, SynthesizerSettings};
use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// After this many silent frames with no message, the synthesiser rests.
const PATIENCE: usize = RATE as usize;
/// Twice full scale, since the synthesiser plays at half volume and would be far softer than AdLib.
const SCALE: f32 = 65536.0;

#[derive(Default)]
pub(super) struct FontSynth {
    untried: VecDeque<PathBuf>,
    open: Option<(PathBuf, Box<Synthesizer>)>,
    frames_until_rest: usize,
    sides: [Vec<f32>; 2],
    pub problems: Vec<String>,
    /// Set when a font fails in play, so that the music must be started again without it.
    pub has_failed: bool,
}

impl FontSynth {
    pub fn new(paths: Vec<PathBuf>) -> Self {
        Self { untried: paths.into(), ..Self::default() }
    }

    /// Opens the first font that will open, if none is open yet.
    pub fn is_usable(&mut self) -> bool {
        while self.open.is_none()
            && let Some(path) = self.untried.pop_front()
        {
            match open(&path) {
                Ok(synthesiser) => self.open = Some((path, synthesiser)),
                Err(cause) => self.problems.push(format!("The SoundFont is not used: {cause}")),
            }
        }
        self.open.is_some()
    }

    pub fn send(&mut self, message: Message) {
        self.frames_until_rest = PATIENCE;
        let [channel, kind, first, second] =
            [message.channel(), message.kind(), message.first, message.second].map(i32::from);
        self.guarded(|synthesiser, _| {
            synthesiser.process_midi_message(channel, kind, first & 0x7F, second & 0x7F);
        });
    }

    pub fn reset(&mut self) {
        self.frames_until_rest = 0;
        self.guarded(|synthesiser, _| synthesiser.reset());
    }

    pub fn add(&mut self, frames: &mut [[i32; 2]]) {
        if self.frames_until_rest == 0 {
            return;
        }
        let mut is_heard = false;
        self.guarded(|synthesiser, [left, right]| {
            left.resize(frames.len(), 0.0);
            right.resize(frames.len(), 0.0);
            synthesiser.render(left, right);
            for (frame, (left, right)) in frames.iter_mut().zip(left.iter().zip(right)) {
                let samples = [*left, *right].map(|it| (it.clamp(-4.0, 4.0) * SCALE) as i32);
                is_heard |= samples != [0; 2];
                frame[0] += samples[0];
                frame[1] += samples[1];
            }
        });
        self.frames_until_rest =
            if is_heard { PATIENCE } else { self.frames_until_rest.saturating_sub(frames.len()) };
    }

    /// The synthesiser trusts the numbers in its font, and panics where they are wrong.
    fn guarded(&mut self, work: impl FnOnce(&mut Synthesizer, &mut [Vec<f32>; 2])) {
        let Some((path, synthesiser)) = &mut self.open else { return };
        if catch_panic(|| work(synthesiser, &mut self.sides)).is_err() {
            self.problems.push(format!("The SoundFont is not used: {}", damaged(path)));
            self.open = None;
            self.has_failed = true;
        }
    }
}

fn damaged(path: &Path) -> Error {
    Error::invalid("it is damaged").within(path.display())
}

fn open(path: &Path) -> Result<Box<Synthesizer>> {
    let bytes = File::open(path)?.read_all()?;
    let refuse = |cause: &dyn std::fmt::Display| {
        Error::invalid(format!("not a usable SF2 file: {cause}")).within(path.display())
    };
    if !chunks_fit(&bytes, 0) {
        return Err(refuse(&"a chunk runs past its end"));
    }
    let load = || {
        let font = SoundFont::new(&mut &bytes[..]).map_err(|cause| refuse(&cause))?;
        let settings = SynthesizerSettings::new(RATE as i32);
        Synthesizer::new(&Arc::new(font), &settings).map(Box::new).map_err(|cause| refuse(&cause))
    };
    catch_panic(load).unwrap_or_else(|_| Err(damaged(path)))
}

/// The loader allocates what a chunk claims, and a failed allocation cannot be caught.
fn chunks_fit(mut bytes: &[u8], depth: usize) -> bool {
    while let Some((&[a, b, c, d, size @ ..], rest)) = bytes.split_first_chunk::<8>() {
        let Some((body, rest)) = rest.split_at_checked(u32::from_le_bytes(size) as usize) else {
            return false;
        };
        let is_list = matches!(&[a, b, c, d], b"RIFF" | b"LIST") && depth < 2;
        if is_list && !chunks_fit(body.get(4..).unwrap_or_default(), depth + 1) {
            return false;
        }
        // Nothing after the outermost chunk is read.
        bytes = if depth == 0 { &[] } else { rest };
    }
    true
}
