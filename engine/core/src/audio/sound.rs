//! A sound whose length is known at once and whose samples are decoded as they are asked for.

use crate::{Error, Result, limits};
use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// How many samples from the start stay decoded: all of a short effect, and enough of a long loop
/// that its seam needs no seek.
const HEAD_SAMPLES: usize = 1 << 17;
const FASTEST_RATE: u32 = 768_000;

/// Mono or stereo 16-bit sound. What it yields never changes, so share it in an `Arc`.
pub struct Sound {
    rate: u32,
    channels: u32,
    frames: u64,
    samples: Samples,
}

/// Yields a compressed sound piece by piece. Positions count interleaved samples.
pub trait Decoder: Send {
    /// Appends the next piece, or returns false at the end.
    fn decode(&mut self, samples: &mut Vec<i16>) -> Result<bool>;

    /// Moves to some position at or before `wanted`, and returns it. Decoding from there gives the
    /// same samples as decoding from the start. `current` is where the decoder stands.
    fn seek(&mut self, current: usize, wanted: usize) -> Result<usize>;
}

enum Samples {
    Plain(Vec<i16>),
    Compressed(Mutex<Stream>),
}

/// The decoded start of a sound, and a window that follows the reader.
struct Stream {
    decoder: Box<dyn Decoder>,
    head: Vec<i16>,
    window: Vec<i16>,
    window_start: usize,
    /// Where the samples were found to end, and the fault that ended them, if any.
    end: Option<(usize, Option<Error>)>,
}

impl Sound {
    /// From interleaved samples.
    pub fn pcm(rate: u32, channels: u32, samples: Vec<i16>) -> Result<Self> {
        let frames = samples.len() as u64 / u64::from(channels.max(1));
        limits::SOUND_SAMPLES.check(samples.len())?;
        Self::new(rate, channels, frames, Samples::Plain(samples))
    }

    /// From a decoder that stands at its start. If it yields too little, the rest is silence.
    pub fn compressed(
        rate: u32,
        channels: u32,
        frames: u64,
        decoder: impl Decoder + 'static,
    ) -> Result<Self> {
        limits::SOUND_SAMPLES.check(frames.saturating_mul(channels.into()))?;
        Self::streamed(rate, channels, frames, decoder)
    }

    /// As [`Self::compressed`], but it may be as long as a compact disc.
    pub fn streamed(
        rate: u32,
        channels: u32,
        frames: u64,
        decoder: impl Decoder + 'static,
    ) -> Result<Self> {
        limits::TRACK_SAMPLES.check(frames.saturating_mul(channels.into()))?;
        let (head, window) = Default::default();
        let stream =
            Stream { decoder: Box::new(decoder), head, window, window_start: 0, end: None };
        Self::new(rate, channels, frames, Samples::Compressed(Mutex::new(stream)))
    }

    fn new(rate: u32, channels: u32, frames: u64, samples: Samples) -> Result<Self> {
        check_format(rate, channels)?;
        Ok(Self { rate, channels, frames, samples })
    }

    /// Frames a second.
    pub fn rate(&self) -> u32 {
        self.rate
    }

    /// 1 or 2.
    pub fn channels(&self) -> u32 {
        self.channels
    }

    /// The length, in samples of each channel.
    pub fn frames(&self) -> u64 {
        self.frames
    }

    /// The length, rounded up: the sound is over once this much has played.
    pub fn duration_ms(&self) -> u32 {
        u32::try_from((self.frames * 1000).div_ceil(self.rate.into())).unwrap_or(u32::MAX)
    }

    /// All samples, interleaved, or the fault that playing would pass over in silence.
    pub fn samples(&self) -> Result<Vec<i16>> {
        limits::SOUND_SAMPLES.check(self.frames * u64::from(self.channels))?;
        let mut samples = Vec::new();
        self.read(0..self.frames, &mut samples);
        self.fault().map_or(Ok(samples), Err)
    }

    /// What has gone wrong in decoding so far.
    pub fn fault(&self) -> Option<Error> {
        let Samples::Compressed(stream) = &self.samples else { return None };
        lock(stream).end.as_ref()?.1.clone()
    }

    /// Appends exactly these frames, interleaved; those that do not exist are silent.
    pub fn read(&self, frames: Range<u64>, out: &mut Vec<i16>) {
        let channels = self.channels as usize;
        let full = out.len() + frames.end.saturating_sub(frames.start) as usize * channels;
        let [start, end] = [frames.start, frames.end].map(|at| at.min(self.frames) as usize);
        let wanted = start * channels..end.max(start) * channels;
        match &self.samples {
            Samples::Plain(samples) => out.extend(&samples[wanted]),
            Samples::Compressed(stream) => lock(stream).read(wanted, out),
        }
        out.resize(full, 0);
    }
}

impl std::fmt::Debug for Sound {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "Sound({} frames of {} at {} Hz)", self.frames, self.channels, self.rate)
    }
}

pub(super) fn check_format(rate: u32, channels: u32) -> Result<()> {
    if !(1..=FASTEST_RATE).contains(&rate) || !matches!(channels, 1 | 2) {
        return Err(Error::unsupported(format!("a sound of {channels} channels at {rate} Hz")));
    }
    Ok(())
}

fn lock(stream: &Mutex<Stream>) -> MutexGuard<'_, Stream> {
    stream.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Stream {
    fn read(&mut self, mut wanted: Range<usize>, out: &mut Vec<i16>) {
        let first = wanted.start;
        while !wanted.is_empty() {
            let in_window = || self.window.get(wanted.start.checked_sub(self.window_start)?..);
            let in_head = self.head.get(wanted.start..).filter(|held| !held.is_empty());
            let held = in_head.or_else(in_window).unwrap_or_default();
            let taken = held.len().min(wanted.len());
            out.extend(&held[..taken]);
            wanted.start += taken;
            if taken > 0 {
                continue;
            }
            if self.end.as_ref().is_some_and(|&(end, _)| wanted.start >= end) {
                return;
            }
            // The next read may overlap this one a little, but a huge read is not worth keeping.
            let keep_from = first.max(wanted.start.saturating_sub(HEAD_SAMPLES / 8));
            match self.advance(keep_from, wanted.start) {
                Ok(true) => {}
                outcome => {
                    let end = self.window_start + self.window.len();
                    self.end = Some((end.min(wanted.start), outcome.err()));
                }
            }
        }
    }

    /// Decodes until the window holds `wanted`, or returns false at the end.
    fn advance(&mut self, keep_from: usize, wanted: usize) -> Result<bool> {
        let current = self.window_start + self.window.len();
        if wanted != current {
            self.window_start = self.decoder.seek(current, wanted)?;
            self.window.clear();
        }
        while self.window_start + self.window.len() <= wanted {
            let passed = keep_from.saturating_sub(self.window_start).min(self.window.len());
            self.window.drain(..passed);
            self.window_start += passed;
            if !self.decoder.decode(&mut self.window)? {
                return Ok(false);
            }
            let new = self.head.len().checked_sub(self.window_start);
            let new = new.and_then(|from| self.window.get(from..)).unwrap_or_default();
            self.head.extend(&new[..new.len().min(HEAD_SAMPLES - self.head.len())]);
        }
        Ok(true)
    }
}
