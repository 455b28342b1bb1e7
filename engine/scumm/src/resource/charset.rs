//! Charsets: bitmap fonts of up to 256 colours.

use super::block::u32_at;
use super::{Bytes, Version};
use wayfarer_core::bytes::Reader;
use wayfarer_core::{Error, Result};

#[derive(Clone, Debug)]
pub struct Charset {
    /// For the pixel values 1 to 15.
    pub colours: [u8; 15],
    pub line_height: i32,
    bits: usize,
    count: u16,
    /// From the header of the font.
    font: Bytes,
}

#[derive(Clone, Copy, Debug)]
pub struct Glyph<'a> {
    pub width: i32,
    pub height: i32,
    pub x_offset: i32,
    pub y_offset: i32,
    bits: usize,
    pixels: &'a [u8],
}

impl Charset {
    /// Reads a `CHAR` block, or a file of version 4.
    pub(super) fn read(stored: &Bytes, version: Version) -> Result<Self> {
        let mut from = Reader::new(stored);
        from.bytes("header", if version == Version::V4 { 6 } else { 14 })?;
        let colours = from.array("colours")?;
        let font = stored.tail(from.offset());
        let [bits, line_height] = from.array("font header")?;
        if !matches!(bits, 1 | 2 | 4 | 8) {
            return Err(Error::invalid(format!("it has {bits} bits a pixel")));
        }
        let count = from.u16("count of characters")?;
        Ok(Self { colours, line_height: line_height.into(), bits: bits.into(), count, font })
    }

    pub fn glyph(&self, character: u8) -> Option<Glyph<'_>> {
        let offset = u32_at(&self.font, 4 + 4 * usize::from(character));
        let offset = offset.filter(|&offset| offset != 0 && u16::from(character) < self.count)?;
        let (&[width, height, x, y], pixels) =
            self.font.get(offset as usize..)?.split_first_chunk()?;
        Some(Glyph {
            width: width.into(),
            height: height.into(),
            x_offset: (x as i8).into(),
            y_offset: (y as i8).into(),
            bits: self.bits,
            pixels,
        })
    }

    /// How far a character moves the pen.
    pub fn advance(&self, character: u8) -> i32 {
        self.glyph(character).map_or(0, |glyph| glyph.width + glyph.x_offset)
    }
}

impl Glyph<'_> {
    /// The value of a pixel inside the glyph. 0 is transparent.
    #[inline]
    pub fn pixel(&self, x: i32, y: i32) -> u8 {
        let bit = (y * self.width + x) as usize * self.bits;
        self.pixels.get(bit / 8).map_or(0, |byte| byte << (bit % 8) >> (8 - self.bits))
    }

    pub fn is_whole(&self) -> bool {
        (self.width * self.height) as usize * self.bits <= 8 * self.pixels.len()
    }
}
