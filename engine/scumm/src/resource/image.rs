//! A picture: a row of strips with their masks, or the rows of a blast object.

use super::Bytes;
use super::block::{Block, u16_at, u32_at};
use super::strip::{self, Decoded, Target};

pub const MOST_PLANES: usize = 4;
const MOST_V4_PLANES: usize = 3;
/// Taller pictures, and blast objects with a longer side, are not drawn.
pub const MOST_SIDE: usize = 1024;
/// In a blast object or a cursor.
pub const CLEAR: u8 = 255;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Format {
    V4With16Colours,
    V4With256Colours,
    Strips,
    Blast,
}

/// Its size is in the header of its room or object. Real strips overrun their stated lengths, so
/// each part is held from the base of its offsets to the end of the room.
#[derive(Clone, Debug)]
pub struct Image {
    format: Format,
    colours: Bytes,
    planes: [Option<Bytes>; MOST_PLANES],
}

/// A whole picture, a byte a pixel, row by row.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Bitmap {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<u8>,
    /// The data did not run out.
    pub is_whole: bool,
}

impl Image {
    /// A picture of version 4, whose bytes lie in `room`.
    pub(super) fn v4(room: &Bytes, body: &[u8], has_16_colours: bool) -> Option<Self> {
        let (format, mut offset) = match has_16_colours {
            true => (Format::V4With16Colours, u16_at(body, 0)?.into()),
            false => (Format::V4With256Colours, u32_at(body, 0)? as usize),
        };
        let mut image = Self { format, colours: room.onwards(body), planes: Default::default() };
        for plane in &mut image.planes[..MOST_V4_PLANES] {
            let Some(length @ 1..) = u16_at(body, offset) else { break };
            *plane = Some(image.colours.tail(offset));
            offset += usize::from(length);
        }
        Some(image)
    }

    /// The picture in an `IMnn` block, which lies in `room`.
    pub(super) fn tagged(room: &Bytes, block: Block) -> Option<Self> {
        let onwards = |tag| block.child(tag).map(|child| room.onwards(child.bytes));
        let (format, colours) = match onwards("SMAP") {
            Some(strips) => (Format::Strips, strips),
            None => (Format::Blast, room.part(block.child("BOMP")?.body)),
        };
        Some(Self { format, colours, planes: ["ZP01", "ZP02", "ZP03", "ZP04"].map(onwards) })
    }

    pub fn is_blast(&self) -> bool {
        self.format == Format::Blast
    }

    pub fn plane_count(&self) -> usize {
        self.planes.iter().flatten().count()
    }

    /// Decodes the colours of one strip.
    pub fn strip(&self, number: usize, target: &mut Target) -> Decoded {
        let colours = &self.colours[..];
        let offset = match self.format {
            Format::V4With16Colours => u16_at(colours, 2 + 2 * number).map(u32::from),
            Format::V4With256Colours => u32_at(colours, 4 + 4 * number),
            Format::Strips => u32_at(colours, 8 + 4 * number),
            Format::Blast => None,
        };
        let data = offset.and_then(|offset| colours.get(offset as usize..));
        match data.filter(|_| target.height <= MOST_SIDE) {
            None => Decoded::default(),
            Some(data) if self.format == Format::V4With16Colours => strip::colours_16(data, target),
            Some(data) => strip::colours_256(data, target),
        }
    }

    /// Decodes one strip of a z-plane, counted from 1, to a byte a row. `None` without that plane;
    /// else the number of rows for which there was data.
    pub fn mask(&self, plane: usize, number: usize, rows: &mut [u8]) -> Option<usize> {
        let data = self.planes.get(plane.checked_sub(1)?)?.as_ref()?;
        let table = if matches!(self.format, Format::Strips | Format::Blast) { 8 } else { 2 };
        Some(match u16_at(data, table + 2 * number) {
            Some(0) => {
                rows.fill(0);
                rows.len()
            }
            Some(offset) => strip::mask(data.get(offset.into()..).unwrap_or_default(), rows),
            None => 0,
        })
    }

    /// Decodes all strips over `ground`, or a blast object at its own size.
    pub fn bitmap(&self, width: usize, height: usize, transparent: u8, ground: u8) -> Bitmap {
        if self.is_blast() {
            return self.blast().unwrap_or_default();
        }
        if height > MOST_SIDE || width > super::MOST_ROOM_WIDTH as usize {
            return Bitmap::default();
        }
        let mut bitmap =
            Bitmap { width, height, pixels: vec![ground; width * height], is_whole: true };
        for number in 0..width / 8 {
            let mut target = Target {
                pixels: &mut bitmap.pixels,
                origin: 8 * number as isize,
                pitch: width,
                height,
                rows: 0..height,
                map: &strip::IDENTITY,
                transparent,
            };
            bitmap.is_whole &= self.strip(number, &mut target).is_whole;
        }
        bitmap
    }

    /// A z-plane with 1 where actors are hidden.
    pub fn plane_bitmap(&self, plane: usize, width: usize, height: usize) -> Option<Bitmap> {
        if height > MOST_SIDE || width > super::MOST_ROOM_WIDTH as usize {
            return None;
        }
        let mut bitmap = Bitmap { width, height, pixels: vec![0; width * height], is_whole: true };
        for number in 0..width / 8 {
            let mut rows = vec![0; height];
            bitmap.is_whole &= self.mask(plane, number, &mut rows)? == height;
            for (row, byte) in bitmap.pixels.chunks_mut(width).zip(rows) {
                for (bit, pixel) in row[8 * number..][..8].iter_mut().enumerate() {
                    *pixel = byte >> (7 - bit) & 1;
                }
            }
        }
        Some(bitmap)
    }

    /// The pixels of a blast object; `None` for a picture of strips.
    pub fn blast(&self) -> Option<Bitmap> {
        let data = self.is_blast().then_some(&self.colours[..])?;
        let side = |at| u16_at(data, at).map(usize::from).filter(|&side| side <= MOST_SIDE);
        let (width, height) = (side(2)?, side(4)?);
        let mut bitmap =
            Bitmap { width, height, pixels: vec![CLEAR; width * height], is_whole: true };
        let mut rest = data.get(10..)?;
        for row in bitmap.pixels.chunks_mut(width.max(1)) {
            let length = u16_at(rest, 0).map(usize::from);
            let Some((runs, after)) = length.and_then(|it| rest[2..].split_at_checked(it)) else {
                bitmap.is_whole = false;
                break;
            };
            strip::blast_row(runs, row);
            rest = after;
        }
        Some(bitmap)
    }
}
