//! A video's sound: chunks scattered through the file, which are read as they are played.

use super::{Damage, Fault};
use crate::audio::{Decoder, Sound};
use crate::vfs::File;
use crate::{Error, Result, limits};
use std::ops::Range;

pub struct Track {
    pub rate: u32,
    pub channels: u32,
    pub chunks: Vec<Chunk>,
    pub codec: Box<dyn Codec>,
}

pub struct Chunk {
    pub bytes: Range<u64>,
    /// How many interleaved samples it says that it holds.
    pub samples: u64,
}

/// A chunk's samples may depend on the chunk before it, but on no earlier one.
pub trait Codec: Send {
    /// Forgets the chunk before.
    fn reset(&mut self) {}

    /// Appends up to about `samples` samples.
    fn decode(&mut self, chunk: &[u8], samples: usize, out: &mut Vec<i16>) -> Result<(), Damage>;
}

impl Track {
    pub fn into_sound(mut self, file: File, fault: Fault) -> Result<Sound> {
        let (rate, channels, name) = (self.rate, self.channels, file.name().to_owned());
        self.chunks.retain(|chunk| chunk.samples > 0);
        let mut starts = vec![0];
        let mut total = 0;
        for chunk in &self.chunks {
            limits::VIDEO_SOUND_SAMPLES.check(chunk.samples).map_err(|e| e.within(&name))?;
            total += chunk.samples;
            starts.push(total as usize);
        }
        let player = Player { track: self, starts, next: 0, file, fault };
        Sound::compressed(rate, channels, total / u64::from(channels), player)
            .map_err(|error| error.within(name))
    }
}

struct Player {
    track: Track,
    /// The first sample of each chunk.
    starts: Vec<usize>,
    next: usize,
    file: File,
    fault: Fault,
}

impl Decoder for Player {
    fn decode(&mut self, out: &mut Vec<i16>) -> Result<bool> {
        let Some(Chunk { bytes, samples }) = self.track.chunks.get(self.next) else {
            return Ok(false);
        };
        let data = self.file.read_range(bytes.start, bytes.end - bytes.start)?;
        let end = out.len() + *samples as usize;
        if let Err(damage) = self.track.codec.decode(&data, *samples as usize, out) {
            let place = format_args!("{}: sound at byte {:#x}", self.file.name(), bytes.start);
            self.fault.get_or_init(|| Error::invalid(damage).within(place));
            self.track.codec.reset();
        }
        // Silence in place of what was lost keeps the rest in time with the picture.
        out.resize(end, 0);
        self.next += 1;
        Ok(true)
    }

    fn seek(&mut self, _current: usize, wanted: usize) -> Result<usize> {
        let chunk = self.starts.partition_point(|&start| start <= wanted) - 1;
        self.track.codec.reset();
        self.next = chunk.saturating_sub(1);
        if chunk > 0 {
            self.decode(&mut Vec::new())?;
        }
        Ok(self.starts[chunk])
    }
}
