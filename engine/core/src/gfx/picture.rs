//! Pictures in memory.

use super::Colour;
use crate::{Result, hash, limits};
use std::ops::Range;
use std::sync::OnceLock;

/// Premultiplied RGBA pixels, row by row from the top.
#[derive(Clone, Default)]
pub struct Picture {
    width: u32,
    height: u32,
    pixels: Vec<[u8; 4]>,
    summary: OnceLock<Summary>,
}

/// What the renderer asks about a picture in every frame.
#[derive(Clone, Copy)]
pub(super) struct Summary {
    pub hash: u64,
    pub opaque: bool,
}

impl Picture {
    /// Refuses a size past the limits. A reader calls it before it allocates.
    pub fn check_size(width: u32, height: u32) -> Result<()> {
        limits::PICTURE_SIDE.check(width.max(height))?;
        limits::PICTURE_PIXELS.check(u64::from(width) * u64::from(height))
    }

    /// A picture of premultiplied pixels. Missing ones are clear and surplus ones are dropped.
    pub fn new(width: u32, height: u32, mut pixels: Vec<[u8; 4]>) -> Self {
        pixels.resize(width as usize * height as usize, [0; 4]);
        Self { width, height, pixels, summary: OnceLock::new() }
    }

    /// The same from pixels with straight alpha.
    pub fn from_straight(width: u32, height: u32, mut pixels: Vec<[u8; 4]>) -> Self {
        for pixel in pixels.iter_mut().filter(|pixel| pixel[3] != 255) {
            let [r, g, b, a] = *pixel;
            *pixel = Colour::rgba(r, g, b, a).premultiplied();
        }
        Self::new(width, height, pixels)
    }

    pub fn filled(width: u32, height: u32, colour: Colour) -> Self {
        Self::new(width, height, vec![colour.premultiplied(); width as usize * height as usize])
    }

    /// A picture whose premultiplied pixel at (x, y) is `pixel(x, y)`.
    pub fn from_fn(width: u32, height: u32, mut pixel: impl FnMut(u32, u32) -> [u8; 4]) -> Self {
        let mut pixels = Vec::with_capacity(width as usize * height as usize);
        for y in 0..height {
            pixels.extend((0..width).map(|x| pixel(x, y)));
        }
        Self::new(width, height, pixels)
    }

    #[inline]
    pub fn width(&self) -> u32 {
        self.width
    }

    #[inline]
    pub fn height(&self) -> u32 {
        self.height
    }

    #[inline]
    pub fn pixels(&self) -> &[[u8; 4]] {
        &self.pixels
    }

    pub fn pixels_mut(&mut self) -> &mut [[u8; 4]] {
        self.summary.take();
        &mut self.pixels
    }

    pub fn into_pixels(self) -> Vec<[u8; 4]> {
        self.pixels
    }

    /// The pixels as R, G, B, A bytes, with no padding between rows.
    pub fn bytes(&self) -> &[u8] {
        self.pixels.as_flattened()
    }

    /// The pixel at (x, y); clear outside the picture.
    #[inline]
    pub fn pixel(&self, x: i32, y: i32) -> [u8; 4] {
        match (u32::try_from(x), u32::try_from(y)) {
            (Ok(x), Ok(y)) if x < self.width && y < self.height => self.row(y)[x as usize],
            _ => [0; 4],
        }
    }

    /// Row `y`, which must exist.
    #[inline]
    pub fn row(&self, y: u32) -> &[[u8; 4]] {
        &self.pixels[y as usize * self.width as usize..][..self.width as usize]
    }

    /// The pixels with straight alpha.
    pub fn straight_pixels(&self) -> Vec<[u8; 4]> {
        let colours = self.pixels.iter().map(|&pixel| Colour::from_premultiplied(pixel));
        colours.map(|Colour { r, g, b, a }| [r, g, b, a]).collect()
    }

    pub fn is_opaque(&self) -> bool {
        self.summary().opaque
    }

    /// A hash of the size and the pixels, worked out once.
    pub fn hash(&self) -> u64 {
        self.summary().hash
    }

    /// A copy of a part; what lies outside the picture is clear.
    #[must_use]
    pub fn cropped(&self, left: i32, top: i32, width: u32, height: u32) -> Self {
        let mut part = Self::filled(width, height, Colour::CLEAR);
        // Where the overlap starts in this picture and in the part, and its length.
        let overlap = |start: i32, length: u32, most: u32| {
            let (from, to) = (start.max(0) as u32, start.min(0).unsigned_abs());
            (from, to, most.saturating_sub(from).min(length.saturating_sub(to)))
        };
        let (from_x, to_x, columns) = overlap(left, width, self.width);
        let (from_y, to_y, rows) = overlap(top, height, self.height);
        for y in (0..rows).filter(|_| columns > 0) {
            let row = &self.row(from_y + y)[from_x as usize..][..columns as usize];
            let start = (to_y + y) as usize * width as usize + to_x as usize;
            part.pixels[start..][..row.len()].copy_from_slice(row);
        }
        part
    }

    /// A copy at another size, in which each pixel is the mean of those that it covers.
    #[must_use]
    pub fn resized(&self, width: u32, height: u32) -> Self {
        if self.pixels.is_empty() {
            return Self::filled(width, height, Colour::CLEAR);
        }
        let columns = Vec::from_iter((0..width).map(|x| covered(x, self.width, width)));
        let mut pixels = Vec::with_capacity(width as usize * height as usize);
        let mut column_sums = vec![[0u32; 4]; self.width as usize];
        for y in 0..height {
            let rows = covered(y, self.height, height);
            column_sums.fill([0; 4]);
            for row in rows.clone() {
                let channels = self.row(row as u32).as_flattened();
                for (sum, &channel) in column_sums.as_flattened_mut().iter_mut().zip(channels) {
                    *sum += u32::from(channel);
                }
            }
            pixels.extend(columns.iter().map(|span| mean(&column_sums[span.clone()], rows.len())));
        }
        Self::new(width, height, pixels)
    }

    pub(super) fn summary(&self) -> Summary {
        *self.summary.get_or_init(|| {
            let size = u64::from(self.width) << 32 | u64::from(self.height);
            let common = |all: u32, pixel: &[u8; 4]| all & u32::from_le_bytes(*pixel);
            Summary {
                hash: hash::mix(hash::of_bytes(self.bytes()), size),
                opaque: self.pixels.iter().fold(u32::MAX, common) >> 24 == 255,
            }
        })
    }
}

/// Which of `from` pixels lie under one of `to`.
fn covered(index: u32, from: u32, to: u32) -> Range<usize> {
    let edge = |index: u32| (u64::from(index) * u64::from(from) / u64::from(to)) as usize;
    edge(index)..edge(index + 1).max(edge(index) + 1)
}

/// The rounded mean of a block of pixels, from the sums of its columns.
#[inline]
fn mean(column_sums: &[[u32; 4]], rows: usize) -> [u8; 4] {
    let count = (column_sums.len() * rows) as u64;
    let mut sums = [count / 2; 4];
    for column in column_sums {
        for (sum, &channel) in sums.iter_mut().zip(column) {
            *sum += u64::from(channel);
        }
    }
    // Halving and quartering are the usual cases, and dividing would take most of their time.
    if count.is_power_of_two() {
        return sums.map(|sum| (sum >> count.trailing_zeros()) as u8);
    }
    sums.map(|sum| (sum / count) as u8)
}

impl PartialEq for Picture {
    fn eq(&self, other: &Self) -> bool {
        (self.width, self.height) == (other.width, other.height) && self.pixels == other.pixels
    }
}

impl Eq for Picture {}

impl std::fmt::Debug for Picture {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "Picture({}x{}, {:016x})", self.width, self.height, self.hash())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_change_of_pixels_changes_the_summary() {
        let mut picture = Picture::filled(3, 2, Colour::WHITE);
        let before = picture.hash();
        assert!(picture.is_opaque());
        picture.pixels_mut()[5] = [9, 9, 9, 254];
        assert!(!picture.is_opaque());
        assert_ne!(picture.hash(), before);
        assert_eq!((picture.pixel(2, 1), picture.pixel(3, 0)), ([9, 9, 9, 254], [0; 4]));
    }

    #[test]
    fn shrinking_takes_means() {
        let picture = Picture::from_fn(4, 2, |x, y| [x as u8 * 10, y as u8 * 100, 0, 255]);
        assert_eq!(picture.resized(2, 1).pixels(), [[5, 50, 0, 255], [25, 50, 0, 255]]);
        assert_eq!(picture.resized(8, 4).resized(4, 2), picture);
        let thirds = Picture::from_fn(3, 1, |x, _| [[0, 1, 1][x as usize], x as u8, 0, 255]);
        assert_eq!(thirds.resized(1, 1).pixels(), [[1, 1, 0, 255]]);
    }

    #[test]
    fn a_part_has_the_pixels_beneath_it_and_is_clear_elsewhere() {
        let picture = Picture::from_fn(4, 3, |x, y| [x as u8, y as u8, 0, 255]);
        let starts = [i32::MIN, -7, -2, 0, 1, 3, 4, 9, i32::MAX - 9];
        for (left, top) in starts.iter().flat_map(|&left| starts.map(|top| (left, top))) {
            for (width, height) in [(0, 0), (1, 2), (4, 3), (9, 9)] {
                let beneath = |x, y| picture.pixel(left + x as i32, top + y as i32);
                let part = picture.cropped(left, top, width, height);
                assert_eq!(part, Picture::from_fn(width, height, beneath));
            }
        }
    }
}
