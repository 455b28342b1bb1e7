//! WAV and Ogg Vorbis files as samples, at whatever rate a format needs.

use std::f64::consts::PI;
use wayfarer_core::audio::wav::{self, Wav};
use wayfarer_core::audio::{Sound, is_ogg};
use wayfarer_core::{Error, Result};

/// Mono or stereo sound.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Recording {
    pub rate: u32,
    pub channels: u32,
    /// Interleaved.
    pub samples: Vec<i16>,
}

impl Recording {
    /// Reads a WAV or Ogg Vorbis file, whichever its content shows it to be.
    pub fn read(bytes: &[u8]) -> Result<Self> {
        if is_ogg(bytes) {
            let sound = open_ogg(bytes)?;
            return Ok(Self {
                rate: sound.rate(),
                channels: sound.channels(),
                samples: sound.samples()?,
            });
        }
        if !wav::is_wav(bytes) {
            return Err(Error::unsupported("not a WAV or Ogg Vorbis file; convert it to one"));
        }
        let Wav { rate, channels, mut samples } = wav::read(bytes)?;
        if !(1000..=768_000).contains(&rate) {
            return Err(Error::invalid(format!("{rate} Hz is not a rate of sound")));
        }
        if channels > 2 {
            samples = samples.chunks_exact(channels).map(mean).collect();
        }
        Ok(Self { rate, channels: if channels == 2 { 2 } else { 1 }, samples })
    }

    pub fn silence(rate: u32, ms: u32) -> Self {
        Self::tone(rate, 0.0, ms)
    }

    /// A sine wave that swells quickly and dies away.
    pub fn tone(rate: u32, pitch: f32, ms: u32) -> Self {
        let count = u64::from(rate) * u64::from(ms) / 1000;
        let sample = |number: u64| {
            let (seconds, left) =
                (number as f64 / f64::from(rate), 1.0 - number as f64 / count as f64);
            let loudness = 9000.0 * (seconds * 200.0).min(1.0) * left * left;
            (loudness * libm::sin(2.0 * PI * f64::from(pitch) * seconds)) as i16
        };
        Self { rate, channels: 1, samples: (0..count).map(sample).collect() }
    }

    #[must_use]
    pub fn into_mono(self) -> Self {
        let samples = self.samples.chunks_exact(self.channels as usize).map(mean).collect();
        Self { channels: 1, samples, ..self }
    }

    /// The same sound at another rate, by a windowed sinc that gives the same bits on every CPU.
    #[must_use]
    pub fn resampled(self, rate: u32) -> Self {
        const PHASES: usize = 256;
        if rate == self.rate {
            return self;
        }
        let cutoff = 0.95 * (f64::from(rate) / f64::from(self.rate)).min(1.0);
        let reach = (12.0 / cutoff) as usize;
        let weight = |x: f64| {
            let sinc = if x == 0.0 { cutoff } else { libm::sin(PI * cutoff * x) / (PI * x) };
            (sinc * (0.5 + 0.5 * libm::cos(PI * x / reach as f64))) as f32
        };
        let kernel = |phase| {
            let centre = (reach - 1) as f64 + phase as f64 / PHASES as f64;
            (0..2 * reach).map(|tap| weight(tap as f64 - centre)).collect()
        };
        let kernels: Vec<Vec<f32>> = (0..PHASES).map(kernel).collect();
        let channels = self.channels as usize;
        let frames =
            (self.samples.len() / channels) as u64 * u64::from(rate) / u64::from(self.rate);
        let mut samples = vec![0; frames as usize * channels];
        for channel in 0..channels {
            let mut input = vec![0.0; reach - 1];
            input.extend(
                self.samples.iter().skip(channel).step_by(channels).map(|&it| f32::from(it)),
            );
            for (frame, out) in samples.iter_mut().skip(channel).step_by(channels).enumerate() {
                let at = (frame as u64 * u64::from(self.rate) * PHASES as u64 / u64::from(rate))
                    as usize;
                let terms = kernels[at % PHASES].iter().zip(&input[at / PHASES..]);
                *out = terms.map(|(weight, sample)| weight * sample).sum::<f32>().round() as i16;
            }
        }
        Self { rate, channels: self.channels, samples }
    }

    #[cfg(not(feature = "vorbis"))]
    pub fn to_vorbis(&self) -> Result<Vec<u8>> {
        Err(Error::unsupported("this Wayfarer was built without the feature `vorbis`"))
    }

    #[cfg(feature = "vorbis")]
    pub fn to_vorbis(&self) -> Result<Vec<u8>> {
        use std::num::{NonZeroU8, NonZeroU32};

        let fault = |cause| Error::invalid(format!("cannot encode Ogg Vorbis: {cause}"));
        let rate = NonZeroU32::new(self.rate).unwrap_or(NonZeroU32::MIN);
        let channels = NonZeroU8::new(self.channels as u8).unwrap_or(NonZeroU8::MIN);
        // A fixed serial number keeps builds reproducible.
        let mut builder =
            vorbis_rs::VorbisEncoderBuilder::new_with_serial(rate, channels, Vec::new(), 1);
        let mut encoder = builder.build().map_err(fault)?;
        let channels = self.channels as usize;
        for block in self.samples.chunks(1024 * channels) {
            let channel = |first| -> Vec<f32> {
                block
                    .iter()
                    .skip(first)
                    .step_by(channels)
                    .map(|&it| f32::from(it) / 32768.0)
                    .collect()
            };
            encoder
                .encode_audio_block((0..channels).map(channel).collect::<Vec<_>>())
                .map_err(fault)?;
        }
        encoder.finish().map_err(fault)
    }
}

/// Reads the headers of an Ogg file.
pub fn open_ogg(bytes: &[u8]) -> Result<Sound> {
    if bytes.get(28..36) == Some(b"OpusHead") {
        return Err(Error::unsupported("this Ogg file holds Opus; encode it as Vorbis"));
    }
    Sound::vorbis(bytes)
}

fn mean(frame: &[i16]) -> i16 {
    (frame.iter().map(|&it| i32::from(it)).sum::<i32>() / frame.len() as i32) as i16
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sine(rate: u32, pitch: f64) -> Recording {
        let sample =
            |n| (10000.0 * libm::sin(2.0 * PI * pitch * f64::from(n) / f64::from(rate))) as i16;
        Recording { rate, channels: 1, samples: (0..rate / 10).map(sample).collect() }
    }

    fn worst_difference(a: &Recording, b: &Recording) -> u16 {
        assert_eq!(a.samples.len(), b.samples.len());
        let inner = 100..a.samples.len() - 100;
        inner.map(|at| a.samples[at].abs_diff(b.samples[at])).max().unwrap()
    }

    #[test]
    fn resampling_keeps_a_tone() {
        for (from, to) in [(48000, 44100), (16000, 22050), (96000, 44100), (8000, 11025)] {
            assert!(worst_difference(&sine(from, 440.0).resampled(to), &sine(to, 440.0)) < 40);
        }
    }

    #[test]
    fn resampling_drops_what_the_new_rate_cannot_hold() {
        assert!(worst_difference(&sine(96000, 30000.0).resampled(44100), &sine(44100, 0.0)) < 40);
    }
}
