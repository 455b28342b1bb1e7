//! From a spectrum to samples: an inverse real Fourier transform, and the cosine transform that
//! is built on it. Both scale by 2 / sqrt(size).

use glam::Vec2;
use std::f64::consts::TAU;

/// Complex numbers are `Vec2`s, which `rotate` multiplies.
pub struct Transform {
    /// The first half of a quarter turn that has `size` steps.
    quarter: Vec<Vec2>,
    /// For each power of two n, from index n: half of the unit circle in n steps.
    halves: Vec<Vec2>,
    work: Vec<Vec2>,
    samples: Vec<f32>,
}

impl Transform {
    /// `size` is a power of two.
    pub fn new(size: usize) -> Self {
        let point = |step: usize, steps: usize| {
            let (sine, cosine) = libm::sincos(TAU * step as f64 / steps as f64);
            Vec2::new(cosine as f32, sine as f32)
        };
        let half = |at: usize| point(at - (1 << at.ilog2()), 2 << at.ilog2());
        Self {
            quarter: (0..=size / 2).map(|step| point(step, 4 * size)).collect(),
            halves: (0..size).map(|at| half(at.max(1))).collect(),
            work: vec![Vec2::ZERO; size / 2],
            samples: vec![0.0; size],
        }
    }

    /// The spectrum is the constant term, the Nyquist term, then a cosine and a sine weight for
    /// each frequency. One complex transform of half the size gives two samples a point.
    pub fn fourier(&mut self, spectrum: &[f32]) -> &[f32] {
        let half = self.work.len();
        let scale = 1.0 / libm::sqrtf(2.0 * half as f32);
        self.work[0] = Vec2::new(spectrum[0] + spectrum[1], spectrum[0] - spectrum[1]) * scale;
        for k in 1..half {
            let low = Vec2::new(spectrum[2 * k], -spectrum[2 * k + 1]);
            let high = Vec2::from_slice(&spectrum[2 * (half - k)..]);
            let odd = self.halves[half + k].rotate(low - high).perp();
            self.work[k.reverse_bits() >> (usize::BITS - half.ilog2())] =
                (low + high + odd) * scale;
        }
        for span in (0..half.ilog2()).map(|stage| 1 << stage) {
            for group in self.work.chunks_exact_mut(2 * span) {
                let (evens, odds) = group.split_at_mut(span);
                for ((even, odd), turn) in evens.iter_mut().zip(odds).zip(&self.halves[span..]) {
                    let turned = turn.rotate(*odd);
                    (*even, *odd) = (*even + turned, *even - turned);
                }
            }
        }
        for (pair, point) in self.samples.as_chunks_mut().0.iter_mut().zip(&self.work) {
            *pair = point.to_array();
        }
        &self.samples
    }

    /// A DCT-III whose constant term has full weight. Turning each pair of mirrored coefficients
    /// makes it a Fourier transform that gives the even samples, then the odd ones backwards.
    pub fn cosine<'a>(&mut self, spectrum: &[f32], out: impl Iterator<Item = &'a mut f32>) {
        let (size, half) = (spectrum.len(), spectrum.len() / 2);
        let mut turned = Vec::with_capacity(half);
        turned.push([2.0 * spectrum[0], 2.0 * spectrum[half] * self.quarter[half].x]);
        turned.extend((1..half).map(|k| {
            let backwards = self.quarter[k] * Vec2::new(1.0, -1.0);
            backwards.rotate(Vec2::new(spectrum[k], spectrum[size - k])).to_array()
        }));
        let samples = self.fourier(turned.as_flattened());
        for (at, place) in out.enumerate() {
            *place = samples[if at % 2 == 0 { at / 2 } else { size - 1 - at / 2 }];
        }
    }
}
