//! Bink's two sound codecs, which quantise the spectra of overlapping blocks band by band.

use super::spectrum::Transform;
use super::tables::{AUDIO_BAND_HZ, AUDIO_SPAN_LENGTHS};
use crate::video::Damage;
use crate::video::bits::Bits;
use crate::video::track::Codec;

const DCT: u16 = 0x1000;
const STEREO: u16 = 0x2000;

pub struct Decoder {
    pub channels: usize,
    is_dct: bool,
    /// The first coefficient of each band, then the size of a spectrum.
    edges: Vec<usize>,
    steps: [f32; 96],
    transform: Transform,
    spectrum: Vec<f32>,
    /// Interleaved.
    block: Vec<f32>,
    /// The end of the block before, which fades into this one; empty at first.
    tail: Vec<f32>,
}

impl Decoder {
    pub fn new(rate: u32, flags: u16) -> Self {
        let (is_dct, channels) = (flags & DCT != 0, if flags & STEREO == 0 { 1 } else { 2 });
        let frames = match rate {
            ..22050 => 512,
            22050..44100 => 1024,
            _ => 2048,
        };
        // The Fourier codec takes the interleaved samples for one signal.
        let woven = if is_dct { 1 } else { channels };
        let (size, highest) = (frames * woven, (rate as usize * woven).div_ceil(2));
        let bands =
            AUDIO_BAND_HZ.iter().map(|&hertz| hertz as usize).filter(|&hertz| hertz < highest);
        let inner_edges = bands.map(|hertz| 2 * (hertz * size / (2 * highest)));
        Self {
            channels,
            is_dct,
            edges: [2].into_iter().chain(inner_edges).chain([size]).collect(),
            steps: std::array::from_fn(|level| libm::exp10(0.0664 * level as f64) as f32),
            transform: Transform::new(size),
            spectrum: vec![0.0; size],
            block: vec![0.0; frames * channels],
            tail: Vec::new(),
        }
    }

    /// How many interleaved samples a block yields.
    pub fn block_samples(&self) -> usize {
        self.block.len() / 16 * 15
    }

    fn read_spectrum(&mut self, stream: &mut Bits) {
        let (mut bits, size) = (*stream, self.spectrum.len());
        for value in &mut self.spectrum[..2] {
            let (exponent, mantissa) = (bits.read(5) as i32, bits.read(23) as f32);
            *value = libm::ldexpf(if bits.bit() { -mantissa } else { mantissa }, exponent - 23);
        }
        let steps = self.edges[1..].iter().map(|_| self.steps[bits.read(8).min(95) as usize]);
        let steps = Vec::from_iter(steps);
        let mut start = 2;
        while start < size {
            let length = if bits.bit() { AUDIO_SPAN_LENGTHS[bits.read(4) as usize] } else { 8 };
            let end = size.min(start + usize::from(length));
            match bits.read(4) {
                0 => self.spectrum[start..end].fill(0.0),
                width => self.spectrum[start..end].fill_with(|| bits.read_signed(width) as f32),
            }
            start = end;
        }
        for (band, step) in self.edges.windows(2).zip(steps) {
            self.spectrum[band[0]..band[1]].iter_mut().for_each(|value| *value *= step);
        }
        *stream = bits;
    }
}

impl Codec for Decoder {
    fn reset(&mut self) {
        self.tail.clear();
    }

    fn decode(&mut self, chunk: &[u8], samples: usize, out: &mut Vec<i16>) -> Result<(), Damage> {
        let mut bits = Bits::new(chunk);
        for _ in 0..samples / self.block_samples() {
            if self.is_dct {
                bits.read(2);
                for channel in 0..self.channels {
                    self.read_spectrum(&mut bits);
                    let places = self.block[channel..].iter_mut().step_by(self.channels);
                    self.transform.cosine(&self.spectrum, places);
                }
            } else {
                self.read_spectrum(&mut bits);
                self.block.copy_from_slice(self.transform.fourier(&self.spectrum));
            }
            bits.check()?;
            bits.align();

            let overlap = self.tail.len() as f32;
            for (at, (new, old)) in self.block.iter_mut().zip(&self.tail).enumerate() {
                *new = (old * (overlap - at as f32) + *new * at as f32) / overlap;
            }
            let (heard, tail) = self.block.split_at(self.block_samples());
            out.extend(heard.iter().map(|&value| nearest(value)));
            tail.clone_into(&mut self.tail);
        }
        Ok(())
    }
}

/// Adding 1.5 * 2^23 leaves the rounded value in the low bits, with no call to the maths library.
fn nearest(value: f32) -> i16 {
    (value.clamp(-32768.0, 32767.0) + 12_582_912.0).to_bits() as i16
}
