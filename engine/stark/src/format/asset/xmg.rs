//! XMG pictures: runs of 2x2 cells that are transparent, RGB, or luma with shared chroma.

use super::fields::{ReadFields, WriteFields};
use std::collections::BTreeSet;
use wayfarer_core::bytes::{Reader, Writer};
use wayfarer_core::gfx::{Colour, Picture};
use wayfarer_core::{Error, Result};

const LUMA: u8 = 0;
const CLEAR: u8 = 1;
const RGB: u8 = 2;
const END: u8 = 0xff;
const LONGEST_RUN: usize = 0xfff;

/// Top left, top right, bottom left, bottom right.
type Cell = [[u8; 4]; 4];

/// A picture as it is stored.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Xmg {
    pub width: u32,
    pub height: u32,
    /// The transparent colour, and a fourth byte that turns keying off unless it is 0.
    pub key: [u8; 4],
    pub unknown: [u32; 2],
    pub runs: Vec<u8>,
}

/// How luma and chroma become RGB. The two differ by up to 13 levels in saturated colours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Colours {
    /// Full-range JFIF, which is reported to match the original game.
    #[default]
    Jfif,
    /// For comparing frames with ScummVM's.
    ScummVm,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quality {
    /// Exact, and decoded alike everywhere: 3 bytes a pixel.
    Lossless,
    /// Half the size wherever no channel is then off by more than [`Quality::TOLERANCE`].
    Compact,
}

impl Quality {
    pub const TOLERANCE: u8 = 6;
}

impl Xmg {
    /// The length of the header, which is all that [`Xmg::size`] needs.
    pub const HEADER_BYTES: usize = 28;

    /// Width and height.
    pub fn size(bytes: &[u8]) -> Result<(u32, u32)> {
        Self::read_header(&mut Reader::new(bytes)).map(|xmg| (xmg.width, xmg.height))
    }

    /// Reads and decodes in one step.
    pub fn decode(bytes: &[u8], colours: Colours) -> Result<Picture> {
        let reader = &mut Reader::new(bytes);
        Self::read_header(reader)?.decode_runs(reader, colours)
    }

    pub fn read(bytes: &[u8]) -> Result<Self> {
        let reader = &mut Reader::new(bytes);
        let header = Self::read_header(reader)?;
        Ok(Self { runs: reader.rest().to_vec(), ..header })
    }

    pub fn write(&self) -> Result<Vec<u8>> {
        Picture::check_size(self.width, self.height)?;
        let mut writer = Writer::default();
        writer.u32(3).bytes(&self.key).numbers(&[self.width, self.height, 3 * self.width]);
        writer.numbers(&self.unknown).bytes(&self.runs);
        Ok(writer.0)
    }

    pub fn picture(&self, colours: Colours) -> Result<Picture> {
        self.decode_runs(&mut Reader::new(&self.runs), colours)
    }

    /// Encodes a picture. The format has no partial transparency, so alpha is cut at one half.
    pub fn from_picture(picture: &Picture, quality: Quality) -> Result<Self> {
        let (width, height) = (picture.width(), picture.height());
        Picture::check_size(width, height)?;
        let pixels = Vec::from_iter(picture.pixels().iter().map(|&pixel| solid(pixel)));
        let [r, g, b] = unused_colour(&pixels)?;
        let (mut runs, row_length) = (Vec::new(), (width as usize).max(1));
        for rows in pixels.chunks(2 * row_length) {
            // An odd edge repeats its last pixels, which keeps the cell's kind and chroma.
            let (top, bottom) = (&rows[..row_length], &rows[rows.len() - row_length..]);
            let cells = top.chunks(2).zip(bottom.chunks(2)).map(|(top, bottom)| {
                let cell = [top[0], top[top.len() - 1], bottom[0], bottom[bottom.len() - 1]];
                Stored::new(cell, [r, g, b], quality)
            });
            // ScummVM cannot continue a run onto the next row.
            for same in Vec::from_iter(cells).chunk_by(|a, b| a.kind() == b.kind()) {
                same.chunks(LONGEST_RUN).for_each(|run| write_run(&mut runs, run));
            }
        }
        runs.push(END);
        Ok(Self { width, height, key: [r, g, b, 0], unknown: [0; 2], runs })
    }

    fn read_header(reader: &mut Reader) -> Result<Self> {
        reader.expect("XMG version", 3)?;
        let key = reader.array("key colour")?;
        let [width, height] = reader.numbers("picture size")?;
        Picture::check_size(width, height)?;
        reader.expect("stride", 3 * width)?;
        Ok(Self { width, height, key, unknown: reader.numbers("header")?, runs: Vec::new() })
    }

    fn decode_runs(&self, reader: &mut Reader, colours: Colours) -> Result<Picture> {
        Picture::check_size(self.width, self.height)?;
        let (width, height) = (self.width as usize, self.height as usize);
        let (across, down) = (width.div_ceil(2), height.div_ceil(2));
        let mut pixels = vec![[0; 4]; 4 * across * down];
        let mut done = 0;
        while done < across * down {
            let Some((kind, count)) = read_run_header(reader)? else { break };
            let end = (done + count).min(across * down);
            while done < end {
                let (row, column) = (done / across, done % across);
                let count = (end - done).min(across - column);
                let pairs = pixels[4 * across * row..].as_chunks_mut::<2>().0;
                let (top, bottom) = pairs.split_at_mut(across);
                let places = top[column..].iter_mut().zip(&mut bottom[column..]);
                if kind == LUMA {
                    fill(places, read_cells(reader, count)?, |cell| colours.cell(cell));
                } else if kind == RGB {
                    fill(places, read_cells(reader, count)?, |cell| keyed_cell(cell, self.key));
                }
                done += count;
            }
        }
        if width % 2 == 1 {
            for row in 1..height {
                pixels.copy_within(row * 2 * across..row * 2 * across + width, row * width);
            }
        }
        Ok(Picture::new(self.width, self.height, pixels))
    }
}

/// The kind and count of the next run, unless the data ends.
fn read_run_header(reader: &mut Reader) -> Result<Option<(u8, usize)>> {
    if reader.is_empty() {
        return Ok(None);
    }
    let offset = reader.offset();
    match reader.u8("run")? {
        END => Ok(None),
        byte @ ..0xc0 => Ok(Some((byte >> 6, usize::from(byte & 0x3f)))),
        ..0xf0 if reader.is_empty() => Ok(None),
        byte @ ..0xf0 => {
            let count = u16::from_be_bytes([byte & 0x0f, reader.u8("run length")?]);
            Ok(Some(((byte >> 4) & 3, count.into())))
        }
        byte => Err(Error::invalid(format!("{byte:#x} at byte {offset:#x} starts no kind of run"))),
    }
}

/// The cells of a run, or as many of them as the file still holds.
#[inline]
fn read_cells<'a, const N: usize>(reader: &mut Reader<'a>, count: usize) -> Result<&'a [[u8; N]]> {
    Ok(reader.bytes("cells", (N * count).min(reader.rest().len()))?.as_chunks().0)
}

#[inline]
fn fill<'a, const N: usize>(
    places: impl Iterator<Item = (&'a mut [[u8; 4]; 2], &'a mut [[u8; 4]; 2])>,
    cells: &[[u8; N]],
    decode: impl Fn(&[u8; N]) -> Cell,
) {
    for ((top, bottom), stored) in places.zip(cells) {
        let [a, b, c, d] = decode(stored);
        (*top, *bottom) = ([a, b], [c, d]);
    }
}

#[inline]
fn keyed_cell(cell: &[u8; 12], key: [u8; 4]) -> Cell {
    let pixel = |at: usize| {
        let colour = u32::from_le_bytes([cell[at], cell[at + 1], cell[at + 2], 0]);
        if colour == u32::from_le_bytes(key) { 0 } else { colour | 0xff00_0000 }.to_le_bytes()
    };
    [pixel(0), pixel(3), pixel(6), pixel(9)]
}

impl Colours {
    #[inline]
    fn cell(self, &[y0, y1, y2, y3, cr, cb]: &[u8; 6]) -> Cell {
        let (r, b) = (i32::from(cr) - 128, i32::from(cb) - 128);
        // The offset keeps the dividend positive, so that halves round up.
        let nearest = |millionths: i32| (millionths + 256_500_000) / 1_000_000 - 256;
        let [r, g, b] = match self {
            Self::Jfif => [
                nearest(1_402_000 * r),
                nearest(-344_136 * b - 714_136 * r),
                nearest(1_772_000 * b),
            ],
            Self::ScummVm => {
                [(1357 * r) >> 10, -((691 * r) >> 10) - ((333 * b) >> 10), (1715 * b) >> 10]
            }
        };
        // One saturating addition and one subtraction convert and clamp all four pixels.
        let each = |[r, g, b]: [i32; 3], alpha: u32| {
            let word = r.max(0) as u32 | (g.max(0) as u32) << 8 | (b.max(0) as u32) << 16;
            bytemuck::cast::<_, wide::u8x16>([(word | alpha << 24).to_le(); 4])
        };
        let grey = |y: u8| u32::from(y) * 0x0101_0101;
        let luma: wide::u8x16 = bytemuck::cast([grey(y0), grey(y1), grey(y2), grey(y3)]);
        let raised = luma.saturating_add(each([r, g, b], 255));
        bytemuck::cast(raised.saturating_sub(each([-r, -g, -b], 0)))
    }
}

/// A cell in the kind chosen for it.
enum Stored {
    Luma([u8; 6]),
    Clear,
    Rgb([[u8; 3]; 4]),
}

impl Stored {
    fn new(cell: [Option<[u8; 3]>; 4], key: [u8; 3], quality: Quality) -> Self {
        let rgb = cell.map(|pixel| pixel.unwrap_or(key));
        match cell.iter().flatten().count() {
            0 => Self::Clear,
            4 if quality == Quality::Compact => luma_cell(rgb).map_or(Self::Rgb(rgb), Self::Luma),
            _ => Self::Rgb(rgb),
        }
    }

    fn kind(&self) -> u8 {
        match self {
            Self::Luma(_) => LUMA,
            Self::Clear => CLEAR,
            Self::Rgb(_) => RGB,
        }
    }
}

/// The cell as luma and chroma, if that is close enough.
fn luma_cell(rgb: [[u8; 3]; 4]) -> Option<[u8; 6]> {
    let weigh = |pixel: &[u8; 3], [r, g, b]: [i32; 3]| {
        r * i32::from(pixel[0]) + g * i32::from(pixel[1]) + b * i32::from(pixel[2])
    };
    let chroma = |weights| {
        let sum: i32 = rgb.iter().map(|pixel| weigh(pixel, weights)).sum();
        (((sum + (1 << 17)) >> 18) + 128).clamp(0, 255) as u8
    };
    let y = rgb.map(|pixel| ((weigh(&pixel, [19595, 38470, 7471]) + (1 << 15)) >> 16) as u8);
    let (cr, cb) = (chroma([32768, -27439, -5329]), chroma([-11059, -21709, 32768]));
    let stored = [y[0], y[1], y[2], y[3], cr, cb];
    let close = |(wanted, got): (&[u8; 3], [u8; 4])| {
        wanted.iter().zip(got).all(|(wanted, got)| wanted.abs_diff(got) <= Quality::TOLERANCE)
    };
    rgb.iter().zip(Colours::Jfif.cell(&stored)).all(close).then_some(stored)
}

fn write_run(runs: &mut Vec<u8>, cells: &[Stored]) {
    let (kind, count) = (cells[0].kind(), cells.len());
    if count < 0x40 {
        runs.push(kind << 6 | count as u8);
    } else {
        runs.extend([0xc0 | kind << 4 | (count >> 8) as u8, count as u8]);
    }
    for cell in cells {
        match cell {
            Stored::Luma(bytes) => runs.extend(bytes),
            Stored::Clear => {}
            Stored::Rgb(pixels) => runs.extend(pixels.as_flattened()),
        }
    }
}

/// The colour of a pixel that is at least half opaque.
fn solid(pixel: [u8; 4]) -> Option<[u8; 3]> {
    let Colour { r, g, b, a } = Colour::from_premultiplied(pixel);
    (a >= 128).then_some([r, g, b])
}

/// Cyan, as in the game's own pictures, or else the next colour that no pixel has.
fn unused_colour(pixels: &[Option<[u8; 3]>]) -> Result<[u8; 3]> {
    const CYAN: [u8; 3] = [0, 255, 255];
    if !pixels.contains(&Some(CYAN)) {
        return Ok(CYAN);
    }
    let used = BTreeSet::from_iter(pixels.iter().flatten());
    (0..1u32 << 24)
        .map(|step| [step as u8, !(step >> 8) as u8, !(step >> 16) as u8])
        .find(|colour| !used.contains(colour))
        .ok_or_else(|| Error::invalid("the picture has every colour, so none can mean transparent"))
}
