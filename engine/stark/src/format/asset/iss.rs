//! ISS sounds (`.iss`, `.isn`, `.ssn`, `.sn`): a line of text, then ADPCM or PCM samples.

use super::fields::{name, name_bytes};
use wayfarer_core::audio::{Sound, adpcm};
use wayfarer_core::bytes::Reader;
use wayfarer_core::{Error, Result};

const FULL_RATE: u32 = 44100;
const ADPCM: &str = "IMA_ADPCM_Sound";
const PCM: &str = "Sound";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Iss {
    pub codec: Codec,
    pub name: String,
    /// Unused: the length follows from the data.
    pub sample_count: u32,
    pub stereo: bool,
    /// The rate is 44100 divided by this; 0 counts as 1.
    pub rate_divisor: u32,
    pub unknown: [u32; 2],
    pub version: String,
    pub data: Vec<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Codec {
    /// Blocks are usually 512 bytes for mono and 2048 for stereo.
    Adpcm {
        block_size: u32,
    },
    Pcm,
}

impl Iss {
    /// Stores interleaved samples exactly. The rate must be 44100 divided by a whole number.
    pub fn pcm(name: &str, rate: u32, channels: u32, samples: &[i16]) -> Result<Self> {
        let data = samples.iter().flat_map(|sample| sample.to_le_bytes()).collect();
        Ok(Self { data, ..Self::header(name, rate, channels, samples)? })
    }

    /// Stores them at a quarter of the size. Mono of odd length gains one sample.
    pub fn adpcm(name: &str, rate: u32, channels: u32, samples: &[i16]) -> Result<Self> {
        let header = Self::header(name, rate, channels, samples)?;
        let block_size = if header.stereo { 2048 } else { 512 };
        let data = adpcm::encode_blocks(samples, channels as usize, block_size as usize);
        Ok(Self { codec: Codec::Adpcm { block_size }, data, ..header })
    }

    pub fn read(bytes: &[u8]) -> Result<Self> {
        let reader = &mut Reader::new(bytes);
        let starts_with = |codec: &str| bytes.starts_with(format!("{codec} ").as_bytes());
        if !starts_with(ADPCM) && !starts_with(PCM) {
            return Err(Error::invalid(format!(
                "not an ISS sound: it starts with neither {ADPCM:?} nor {PCM:?}"
            )));
        }
        let codec = match &*text(reader, "codec")? {
            ADPCM => Codec::Adpcm { block_size: number(reader, "block size")? },
            _ => Codec::Pcm,
        };
        let name = text(reader, "name")?;
        let sample_count = number(reader, "sample count")?;
        let stereo = number(reader, "stereo flag")? != 0;
        let first_unknown = number(reader, "header")?;
        let rate_divisor = number(reader, "rate divisor")?;
        let unknown = [first_unknown, number(reader, "header")?];
        let version = text(reader, "version")?;
        let size = if codec == Codec::Pcm { u32::MAX } else { number(reader, "data size")? };
        let data = reader.rest().get(..size as usize).unwrap_or(reader.rest()).to_vec();
        Ok(Self { codec, name, sample_count, stereo, rate_divisor, unknown, version, data })
    }

    pub fn write(&self) -> Result<Vec<u8>> {
        let Self { sample_count, rate_divisor, unknown: [first, second], .. } = self;
        let [name, version] = [&self.name, &self.version].map(|text| text.replace(' ', "_"));
        let stereo = u8::from(self.stereo);
        let shared =
            format!("{name} {sample_count} {stereo} {first} {rate_divisor} {second} {version}");
        let mut bytes = name_bytes(&match self.codec {
            Codec::Adpcm { block_size } => {
                format!("{ADPCM} {block_size} {shared} {} ", self.data.len())
            }
            Codec::Pcm => format!("{PCM} {shared} "),
        });
        bytes.extend(&self.data);
        Ok(bytes)
    }

    pub fn into_sound(self) -> Result<Sound> {
        let (rate, channels) = (FULL_RATE / self.rate_divisor.max(1), 1 + u32::from(self.stereo));
        match self.codec {
            Codec::Adpcm { block_size } => Sound::adpcm(rate, channels, block_size, self.data),
            Codec::Pcm => {
                let samples = self.data.as_chunks().0.iter().copied().map(i16::from_le_bytes);
                Sound::pcm(rate, channels, samples.collect())
            }
        }
    }

    fn header(name: &str, rate: u32, channels: u32, samples: &[i16]) -> Result<Self> {
        let rate_divisor = FULL_RATE.checked_div(rate).unwrap_or(0);
        if FULL_RATE.checked_div(rate_divisor) != Some(rate) || !matches!(channels, 1 | 2) {
            return Err(Error::unsupported(format!(
                "ISS holds 1 or 2 channels at 44100 Hz divided by a whole number, \
                 not {channels} at {rate} Hz"
            )));
        }
        Ok(Self {
            codec: Codec::Pcm,
            name: name.replace(' ', "_"),
            sample_count: samples.len() as u32 / channels,
            stereo: channels == 2,
            rate_divisor,
            unknown: [1, 0],
            version: "1.000".into(),
            data: Vec::new(),
        })
    }
}

/// A Stark sound file of either kind, ISS or Ogg Vorbis, told apart by content.
pub fn sound(bytes: &[u8]) -> Result<Sound> {
    if wayfarer_core::audio::is_ogg(bytes) {
        Sound::vorbis(bytes)
    } else {
        Iss::read(bytes)?.into_sound()
    }
}

/// Only a space ends a token; a name may hold a NUL before it.
fn text(reader: &mut Reader, field: &str) -> Result<String> {
    let length = reader.rest().iter().take_while(|&&byte| byte != b' ').count();
    Ok(name(&reader.bytes(field, length + 1)?[..length]))
}

fn number(reader: &mut Reader, field: &str) -> Result<u32> {
    let token = text(reader, field)?;
    let digits = token.chars().map_while(|digit| digit.to_digit(10));
    Ok(digits.fold(0u32, |number, digit| number.saturating_mul(10).saturating_add(digit)))
}
