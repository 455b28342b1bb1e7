//! A picture's rows at another size.

use super::rows;
use crate::gfx::{Filter, Picture};
use fearless_simd::Level;
use std::ops::Range;

/// The two neighbouring source pixels that an output pixel mixes, and the second's 256ths.
#[derive(Clone, Copy)]
struct Tap {
    first: u16,
    second: u16,
    part: u16,
}

/// Maps output pixels to source pixels along one side.
#[derive(Clone, Copy, Default)]
struct Axis {
    /// Source pixels for each output pixel, with 32 bits of fraction.
    step: u64,
    last: u64,
    filter: Filter,
}

impl Axis {
    fn new(from: u32, to: u32, filter: Filter) -> Self {
        Self {
            step: (u64::from(from) << 32).div_ceil(to.into()),
            last: u64::from(from) - 1,
            filter,
        }
    }

    #[inline]
    fn tap(self, index: u32) -> Tap {
        let centre = u64::from(index) * self.step + self.step / 2;
        let place = match self.filter {
            Filter::Nearest => centre >> 32 << 8,
            Filter::Sharp if self.step <= 1 << 32 => {
                // The share of this output pixel that lies past the edge of its first source pixel.
                let start = u64::from(index) * self.step;
                let past = (start + self.step).saturating_sub((start | 0xffff_ffff) + 1);
                (start >> 32 << 8) + (past * 256 + self.step / 2) / self.step
            }
            Filter::Sharp | Filter::Smooth => centre.saturating_sub(1 << 31) >> 24,
        };
        let first = (place >> 8).min(self.last);
        Tap {
            first: first as u16,
            second: (first + 1).min(self.last) as u16,
            part: place as u16 & 255,
        }
    }
}

/// Which of `from` source pixels along a side go into some of `to` output pixels.
pub fn sources(from: u32, to: u32, filter: Filter, output: Range<i32>) -> Range<usize> {
    let axis = Axis::new(from, to, filter);
    let (first, last) = (axis.tap(output.start as u32), axis.tap(output.end as u32 - 1));
    first.first.into()..usize::from(last.second) + 1
}

/// Scales some columns of a picture, row by row. Each source row is stretched sideways once and
/// then serves all the output rows near it.
#[derive(Default)]
pub struct Scaler {
    down: Axis,
    taps: Vec<Tap>,
    /// Stretched rows by the parity of their number, so that two neighbours are always held.
    stretched: [(Option<u16>, Vec<[u8; 4]>); 2],
}

impl Scaler {
    /// Prepares for `columns` of the picture at the size `to`. Neither may be empty.
    pub fn start(
        &mut self,
        picture: &Picture,
        to: (u32, u32),
        filter: Filter,
        columns: Range<u32>,
    ) {
        let across = Axis::new(picture.width(), to.0, filter);
        self.down = Axis::new(picture.height(), to.1, filter);
        self.taps.clear();
        self.taps.extend(columns.map(|x| across.tap(x)));
        self.stretched.iter_mut().for_each(|(number, _)| *number = None);
    }

    pub fn row(&mut self, level: Level, picture: &Picture, y: u32, out: &mut [[u8; 4]]) {
        let Tap { first, second, part } = self.down.tap(y);
        let first = self.stretch(picture, first);
        if part == 0 {
            return out.copy_from_slice(&self.stretched[first].1);
        }
        let second = self.stretch(picture, second);
        rows::mix(level, out, &self.stretched[first].1, &self.stretched[second].1, part);
    }

    fn stretch(&mut self, picture: &Picture, y: u16) -> usize {
        let slot = usize::from(y & 1);
        let (held, pixels) = &mut self.stretched[slot];
        if held.replace(y) != Some(y) {
            let row = picture.row(y.into());
            pixels.clear();
            pixels.extend(self.taps.iter().map(|tap| {
                rows::pixel_mix(row[usize::from(tap.first)], row[usize::from(tap.second)], tap.part)
            }));
        }
        slot
    }
}

/// Halves each side until it is under twice its size in `to`, since mixing two neighbours would
/// skip pixels of a larger picture. Nothing if it is that small already.
pub fn reduced(level: Level, picture: &Picture, to: (u32, u32)) -> Option<Picture> {
    let (narrow, flatten) = (picture.width() / 2 >= to.0, picture.height() / 2 >= to.1);
    if !narrow && !flatten {
        return None;
    }
    let width = picture.width().div_ceil(1 + u32::from(narrow));
    let height = picture.height().div_ceil(1 + u32::from(flatten));
    let mut pixels = Vec::with_capacity(width as usize * height as usize);
    let mut row = vec![[0; 4]; picture.width() as usize];
    for y in 0..height {
        let [a, b] = if flatten { [2 * y, (2 * y + 1).min(picture.height() - 1)] } else { [y, y] };
        rows::mix(level, &mut row, picture.row(a), picture.row(b), 128);
        let (pairs, odd) = if narrow { row.as_chunks() } else { ([].as_slice(), row.as_slice()) };
        pixels.extend(pairs.iter().map(|&[a, b]| {
            // A mean that rounds down, to make up for the one above that rounds up.
            let (a, b) = (u32::from_ne_bytes(a), u32::from_ne_bytes(b));
            ((a & b) + ((a ^ b) >> 1 & 0x7f7f_7f7f)).to_ne_bytes()
        }));
        pixels.extend(odd);
    }
    let halved = Picture::new(width, height, pixels);
    Some(reduced(level, &halved, to).unwrap_or(halved))
}
