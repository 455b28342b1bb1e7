//! A band's depth buffer and unshaded pixels, in blocks of four by four.

use super::area::{Area, Band};
use super::rows;
use super::tiles::TILE;
use fearless_simd::prelude::*;
use fearless_simd::{mask32x16, u32x4, u32x16};

pub const SIDE: i32 = 4;
pub const DOWN: usize = (TILE / SIDE) as usize;

/// One number for each pixel of a block, row by row.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub struct Lanes<T>(pub [T; 16]);

impl Lanes<u32> {
    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> u32x16<S> {
        u32x16::load_array(simd, self.0)
    }

    #[inline(always)]
    pub fn put<S: Simd>(&mut self, mask: mask32x16<S>, values: u32x16<S>) {
        self.0 = mask.select(values, self.load(values.token())).to_array();
    }
}

/// What shading needs to know of each pixel in a block.
#[derive(Clone, Copy, Default)]
pub struct Fragments {
    /// The bits of an `f32`, like the next.
    pub u: Lanes<u32>,
    pub v: Lanes<u32>,
    /// Red, green and blue in the three low bytes.
    pub light: Lanes<u32>,
    /// The mip level's width, and its height in the upper half.
    pub size: Lanes<u32>,
    /// Where the mip level starts.
    pub start: Lanes<u32>,
}

/// Blocks are numbered down each column of the band, from the left.
#[derive(Default)]
pub struct Blocks {
    /// Each pixel's nearness, negated where a shadow has fallen.
    pub depth: Vec<Lanes<f32>>,
    pub fragments: Vec<Fragments>,
    /// One bit for each pixel that waits to be shaded.
    pub waiting: Vec<u16>,
    /// For each column. Depth is cleared when it is first needed.
    cleared: Vec<bool>,
}

impl Blocks {
    pub fn reset(&mut self, width: usize) {
        self.cleared.clear();
        self.cleared.resize(width.div_ceil(SIDE as usize), false);
    }

    pub fn prepare(&mut self, area: Area) {
        let count = self.cleared.len() * DOWN;
        self.depth.resize(count, Lanes::default());
        self.fragments.resize(count, Fragments::default());
        self.waiting.resize(count, 0);
        for column in (area.left / SIDE) as usize..=((area.right - 1) / SIDE) as usize {
            if !std::mem::replace(&mut self.cleared[column], true) {
                self.depth[column * DOWN..][..DOWN].fill(Lanes::default());
            }
        }
    }
}

/// The number of the block that holds a pixel of the frame.
#[inline(always)]
pub fn number(x: i32, y: i32) -> usize {
    x as usize / SIDE as usize * DOWN + y as usize / SIDE as usize % DOWN
}

/// The pixels of the block whose corner is given. Those outside the frame are of no meaning.
#[inline(always)]
pub fn read<S: Simd>(simd: S, band: &Band, corner: (i32, i32)) -> u32x16<S> {
    let (start, width) = (band.index(corner), band.width);
    let Some(pixels) = band.pixels.get(start..start + 3 * width + 4) else {
        return rows::load(simd, &read_slowly(band, start));
    };
    let upper = read_row(simd, pixels, 0).combine(read_row(simd, pixels, width));
    upper.combine(read_row(simd, pixels, 2 * width).combine(read_row(simd, pixels, 3 * width)))
}

/// Writes a block back. Pixels outside the frame must be as they were read.
#[inline(always)]
pub fn write<S: Simd>(band: &mut Band, corner: (i32, i32), block: u32x16<S>) {
    let (start, width) = (band.index(corner), band.width);
    match band.pixels.get_mut(start..start + 3 * width + 4) {
        Some(pixels) if width >= SIDE as usize => {
            let (upper, lower) = block.split();
            write_row(pixels, 0, upper.split().0);
            write_row(pixels, width, upper.split().1);
            write_row(pixels, 2 * width, lower.split().0);
            write_row(pixels, 3 * width, lower.split().1);
        }
        _ => write_slowly(band, corner, bytemuck::cast(block.to_array())),
    }
}

#[inline(always)]
fn read_row<S: Simd>(simd: S, pixels: &[[u8; 4]], at: usize) -> u32x4<S> {
    let four = pixels[at..].first_chunk::<4>().copied().unwrap_or([[0; 4]; 4]);
    u32x4::load_array(simd, bytemuck::cast(four))
}

#[inline(always)]
fn write_row<S: Simd>(pixels: &mut [[u8; 4]], at: usize, row: u32x4<S>) {
    if let Some(four) = pixels[at..].first_chunk_mut::<4>() {
        *four = bytemuck::cast(row.to_array());
    }
}

#[cold]
fn read_slowly(band: &Band, start: usize) -> [[u8; 4]; 16] {
    let pixel = |lane: usize| band.pixels.get(start + lane / 4 * band.width + lane % 4).copied();
    std::array::from_fn(|lane| pixel(lane).unwrap_or_default())
}

#[cold]
fn write_slowly(band: &mut Band, (left, top): (i32, i32), block: [[u8; 4]; 16]) {
    for (lane, pixel) in (0..).zip(block) {
        let (x, y) = (left + lane % SIDE, top + lane / SIDE);
        let (inside, index) = ((x as usize) < band.width, band.index((x, y)));
        if let Some(place) = band.pixels.get_mut(index).filter(|_| inside) {
            *place = pixel;
        }
    }
}
