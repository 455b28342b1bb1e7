//! The compact disc of Loom and Monkey Island, played from files.

use super::format::Cue;
use super::library;
use crate::resource::{Resources, Title};
use serde::{Deserialize, Serialize};
use wayfarer_core::audio::{Decoder, Sound, Voice};
use wayfarer_core::game::TICK_MS;
use wayfarer_core::vfs::{File, Vfs};
use wayfarer_core::{Error, Result};

/// Downloaded copies of Loom have this in place of their track.
const PACKED_TRACK: &str = "cdda.sou";
const PACKED_HEADER: u64 = 800;
const PACKED_BLOCK: u64 = 1177;
const SAMPLES_IN_A_BLOCK: usize = 2 * 588;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Disc {
    /// The sound whose cue was last started.
    pub cue: Option<i32>,
    playing: Option<Playing>,
    timer_ms: u32,
    is_timer_running: bool,
    is_packed: bool,
}

#[derive(Clone, Serialize, Deserialize)]
struct Playing {
    track: u8,
    start_ms: u32,
    length_ms: u32,
    /// When all its plays are over; None for ever.
    end_ms: Option<u32>,
    played_ms: u32,
}

fn milliseconds(frames: u32) -> u32 {
    (u64::from(frames) * 1000 / 75) as u32
}

impl Disc {
    pub fn is_playing(&self) -> bool {
        self.playing.is_some()
    }

    pub fn start(&mut self, data: &Resources, cue: Cue) {
        let start_ms = milliseconds(cue.start);
        let whole = library::track(data, cue.track).map_or(0, |track| track.duration_ms());
        let length_ms = cue.length.map_or(whole.saturating_sub(start_ms), milliseconds);
        let end_ms = cue.plays.map(|plays| length_ms.saturating_mul(plays.max(1).into()));
        self.playing =
            Some(Playing { track: cue.track, start_ms, length_ms, end_ms, played_ms: 0 });
        self.timer_ms = 0;
        self.is_timer_running = true;
        self.is_packed = data.edition.is(Title::Loom) && data.vfs.exists(PACKED_TRACK);
    }

    /// Loom's scripts count tenths of a second from a place before the track. Two zeros stop the
    /// sound, but not the timer.
    pub fn play_stretch(&mut self, data: &Resources, position: u16, length: u16) {
        if (position, length) == (0, 0) {
            self.playing = None;
            return;
        }
        let [position, length] = [position, length].map(|tenths| u32::from(tenths) * 15 / 2);
        let start = position.saturating_sub(22_650);
        self.start(data, Cue { track: 1, start, length: Some(length + 5), plays: Some(1) });
    }

    pub fn stop(&mut self) {
        self.cue = None;
        self.playing = None;
        self.is_timer_running = false;
    }

    pub fn tick(&mut self) {
        if self.is_timer_running {
            self.timer_ms = self.timer_ms.saturating_add(TICK_MS);
        }
        self.playing.take_if(|playing| {
            playing.played_ms = playing.played_ms.wrapping_add(TICK_MS);
            playing.end_ms.is_some_and(|end| playing.played_ms >= end)
        });
    }

    /// `jiffies` turns milliseconds into the game's own sixtieths.
    pub fn timer(&self, jiffies: impl FnOnce(u32) -> u32) -> u32 {
        match self.timer_ms {
            0 => 0,
            time if self.is_packed => 1 + (u64::from(time) * 60 / 1000) as u32,
            time => 1 + jiffies(time),
        }
    }

    pub fn voice(&self, data: &Resources, gain: f32) -> Option<Voice> {
        let playing = self.playing.as_ref()?;
        let within = playing.played_ms.checked_rem(playing.length_ms)?;
        let sound = library::track(data, playing.track)?.clone();
        Some(Voice { gain, ..Voice::new(sound, playing.start_ms.saturating_add(within)) })
    }
}

pub fn read_track(folder: &Vfs, number: u8) -> Result<Sound> {
    if let Some(file) = folder.open(PACKED_TRACK)?.filter(|_| number == 1) {
        let blocks = file.len().saturating_sub(PACKED_HEADER) / PACKED_BLOCK;
        return Sound::streamed(44_100, 2, blocks * 588, Packed { file, blocks, next: 0 });
    }
    let missing = || Error::not_found(format!("track{number}.flac, .ogg, .mp3 or .wav is missing"));
    Sound::disc_track(folder, number.into())?.ok_or_else(missing)
}

/// Each block is a shift for either side, and 8-bit samples.
struct Packed {
    file: File,
    blocks: u64,
    next: u64,
}

impl Decoder for Packed {
    fn decode(&mut self, samples: &mut Vec<i16>) -> Result<bool> {
        if self.next >= self.blocks {
            return Ok(false);
        }
        let block = self.file.read_range(PACKED_HEADER + self.next * PACKED_BLOCK, PACKED_BLOCK)?;
        let shifts = [block[0] >> 4, block[0] & 15].into_iter().cycle();
        let bytes = block[1..].iter().zip(shifts);
        samples.extend(bytes.map(|(&byte, shift)| i16::from(byte as i8) << shift));
        self.next += 1;
        Ok(true)
    }

    fn seek(&mut self, _current: usize, wanted: usize) -> Result<usize> {
        self.next = (wanted / SAMPLES_IN_A_BLOCK) as u64;
        Ok(wanted - wanted % SAMPLES_IN_A_BLOCK)
    }
}
