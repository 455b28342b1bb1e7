//! Recordings: Sierra's SOL files, the usual formats, and bare samples.

use wayfarer_core::audio::{Decoder, Encoding, Sound};
use wayfarer_core::bytes::Reader;
use wayfarer_core::vfs::File;
use wayfarer_core::{Result, limits};

const BARE_RATE: u32 = 11025;
const DPCM: u8 = 0x01;
const WIDE: u8 = 0x04;
const SIGNED: u8 = 0x08;
const NARROW_STEPS: [i16; 16] = [0, 1, 2, 3, 6, 10, 15, 21, -21, -15, -10, -6, -3, -2, -1, 0];

/// A recording, of which only the header has been read.
pub struct Recording {
    pub sound: Sound,
    /// The length that scripts are told, in ticks.
    pub told_length: u16,
}

impl Recording {
    pub fn open(file: File) -> Result<Self> {
        let head = file.head(13)?;
        let sound = match head[..] {
            [0x8D | 0x0D, _, b'S', b'O', b'L', 0, ..] => sol(&file, &head)?,
            [b'R', b'I', b'F', b'F', ..] => {
                let sound = Sound::open(file)?;
                let told_length = (sound.frames() * 60 / u64::from(sound.rate())) as u16;
                return Ok(Self { sound, told_length });
            }
            [b'O', b'g', b'g', b'S', ..]
            | [b'f', b'L', b'a', b'C', ..]
            | [b'I', b'D', b'3', ..] => Sound::open(file)?,
            // Bare samples can begin as an MP3 frame does, if they begin at full scale.
            [0xFF, 0xE2 | 0xE3 | 0xF2 | 0xF3 | 0xFA | 0xFB, ..] => {
                Sound::open(file.clone()).or_else(|_| bare(file))?
            }
            _ => bare(file)?,
        };
        let milliseconds = sound.frames() * 1000 / u64::from(sound.rate());
        Ok(Self { sound, told_length: (milliseconds * 60 / 1000) as u16 })
    }
}

/// How many ticks pass before a sound is over.
pub fn duration(sound: &Sound) -> u32 {
    u32::try_from((sound.frames() * 60).div_ceil(sound.rate().into())).unwrap_or(u32::MAX)
}

fn bare(file: File) -> Result<Sound> {
    Sound::plain(file, BARE_RATE, 1, Encoding::Unsigned8)
}

fn sol(file: &File, head: &[u8]) -> Result<Sound> {
    let start = (u64::from(head[1]) + 2).min(file.len());
    let mut reader = Reader::new(&head[6..]);
    let rate = reader.u16("the rate")?.into();
    let flags = reader.u8("the flags")?;
    let count = if head[1] >= 11 { reader.u32("the size")?.into() } else { u64::MAX };
    let file = file.slice(start, count.min(file.len() - start))?;
    let is_wide = flags & WIDE != 0;
    if flags & DPCM != 0 {
        let frames = file.len() * if is_wide { 1 } else { 2 };
        limits::SOUND_SAMPLES.check(frames)?;
        return Sound::streamed(rate, 1, frames, Dpcm { file, is_wide, is_done: false });
    }
    let encoding = match (is_wide, flags & SIGNED != 0) {
        (false, false) => Encoding::Unsigned8,
        (false, true) => Encoding::Signed8,
        (true, false) => Encoding::Unsigned16,
        (true, true) => Encoding::Signed16,
    };
    Sound::plain(file, rate, 1, encoding)
}

/// Each sample depends on all before it, so the whole recording is one piece.
struct Dpcm {
    file: File,
    is_wide: bool,
    is_done: bool,
}

impl Decoder for Dpcm {
    fn decode(&mut self, samples: &mut Vec<i16>) -> Result<bool> {
        if std::mem::replace(&mut self.is_done, true) {
            return Ok(false);
        }
        let mut value = 0i16;
        for byte in self.file.read_all()? {
            if self.is_wide {
                let step = wide_step(byte & 0x7F);
                value = value.saturating_add(if byte & 0x80 == 0 { step } else { -step });
                samples.push(value);
                continue;
            }
            for code in [byte >> 4, byte & 0x0F] {
                value = (value + NARROW_STEPS[usize::from(code)]).clamp(-128, 127);
                samples.push(value << 8);
            }
        }
        Ok(true)
    }

    fn seek(&mut self, _current: usize, _wanted: usize) -> Result<usize> {
        self.is_done = false;
        Ok(0)
    }
}

fn wide_step(code: u8) -> i16 {
    let code = i16::from(code);
    match code {
        0..=1 => 8 * code,
        2..=33 => 16 * (code - 1),
        34..=97 => 512 + 8 * (code - 33),
        98..=113 => 1024 + 64 * (code - 97),
        114..=121 => 2048 + 256 * (code - 113),
        122..=125 => 4096 + 1024 * (code - 121),
        _ => 8192 + 4096 * (code - 125),
    }
}
