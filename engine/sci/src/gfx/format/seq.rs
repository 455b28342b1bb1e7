//! SEQ videos: 320x200 in 256 colours, with no sound. Each frame paints over the one before.

use super::{Palette, at, u8_at, u16_at, usize_at};
use crate::gfx::maps::{PIXELS, Plane, WIDTH};
use wayfarer_core::Result;
use wayfarer_core::bytes::Reader;

const FRAME_HEADER: usize = 28;
const ROW: usize = WIDTH as usize;

/// The start of a video.
#[derive(Clone, Debug)]
pub struct Header {
    pub frames: u16,
    pub palette: Palette,
    /// The offset of the first frame.
    pub first_frame: usize,
}

impl Header {
    pub fn parse(file: &[u8]) -> Result<Self> {
        let mut reader = Reader::new(file);
        let frames = reader.u16("the frame count")?;
        let palette = Palette::new_form(reader.str32("the palette")?, 1);
        Ok(Self { frames, palette, first_frame: reader.offset() })
    }
}

/// Paints the frame at `offset`, and returns the offset of the next.
pub fn paint_frame(file: &[u8], offset: usize, canvas: &mut Plane) -> Result<usize> {
    let header = at(file, "a frame", offset)?.bytes("a frame's header", FRAME_HEADER)?;
    let word = |offset| u16_at(header, "a frame's header", offset).map(usize::from);
    let (width, height, left, top) = (word(0)?, word(2)?, word(4)?, word(6)?);
    let mut data = at(file, "a frame's data", usize_at(header, "a frame's header", 24)?)?;
    let bottom = top + height;
    let mut brush =
        Brush { canvas: canvas.edit(), literals: &[], left, width, bottom, x: left, y: top };
    if u8_at(header, "a frame's kind", 9)? == 0 {
        brush.literals = data.bytes("a frame's pixels", width * height)?;
        brush.copy_rows(height);
    } else {
        let mut coded = Reader::new(data.bytes("a frame's data", word(12)?)?);
        let codes = coded.bytes("a frame's codes", word(16)?)?;
        brush.literals = coded.rest();
        brush.run(codes);
    }
    Ok(data.offset())
}

/// Where painting has come to in a frame. Its methods give `None` when the frame must end.
struct Brush<'a> {
    canvas: &'a mut [u8; PIXELS],
    literals: &'a [u8],
    left: usize,
    width: usize,
    bottom: usize,
    x: usize,
    y: usize,
}

impl Brush<'_> {
    fn run(&mut self, codes: &[u8]) -> Option<()> {
        let mut codes = codes.iter().map(|&code| usize::from(code));
        while let Some(code) = codes.next() {
            let count = if code >= 0x80 { code & 63 } else { (code & 7) << 8 | codes.next()? };
            let rows = if count == 0 { self.bottom.saturating_sub(self.y) } else { count };
            match code {
                0xC0 => self.next_row(),
                0x80 => {
                    self.copy((self.left + self.width).checked_sub(self.x)?)?;
                    self.next_row();
                }
                0xC1.. | 0x10..0x18 => self.x += count,
                0x81.. | 0x18..0x20 => {
                    self.copy(count)?;
                    self.x += count;
                }
                0x30..0x38 => self.copy_rows(rows)?,
                0x38..0x40 => self.y += rows,
                _ => return None,
            }
        }
        Some(())
    }

    fn next_row(&mut self) {
        self.x = self.left;
        self.y += 1;
    }

    fn copy(&mut self, count: usize) -> Option<()> {
        let start = self.y.checked_mul(ROW)?.checked_add(self.x)?;
        let frame = &mut self.canvas[..PIXELS.min(self.bottom * ROW)];
        let pixels = frame.get_mut(start..)?.get_mut(..count)?;
        pixels.copy_from_slice(self.literals.split_off(..count)?);
        Some(())
    }

    fn copy_rows(&mut self, rows: usize) -> Option<()> {
        for _ in 0..rows {
            self.copy(self.width)?;
            self.y += 1;
        }
        Some(())
    }
}
