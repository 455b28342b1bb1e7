//! Pictures, costumes and charsets, in their plainest codings.

use super::{block, words};
use crate::resource::costume::{LIMBS, command};
use crate::resource::{Point, Version};
use wayfarer_core::bytes::Writer;

/// A picture, a byte a pixel.
#[derive(Clone, Debug, Default)]
pub struct Picture {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<u8>,
    /// A byte a pixel, 1 where actors are hidden.
    pub planes: Vec<Vec<u8>>,
    /// The first bytes of its strips of 256 colours, in turn; else 1. The pixels always follow as
    /// they are, so only 1 and the transparent 149 give this very picture.
    pub codes: Vec<u8>,
    pub is_blast: bool,
}

impl Picture {
    pub fn from_fn(width: usize, height: usize, colour: impl Fn(usize, usize) -> u8) -> Self {
        let pixels = (0..width * height).map(|at| colour(at % width, at / width)).collect();
        Self { width, height, pixels, ..Self::default() }
    }

    #[must_use]
    pub fn with_plane(mut self, hides: impl Fn(usize, usize) -> bool) -> Self {
        self.planes.push(Self::from_fn(self.width, self.height, |x, y| hides(x, y).into()).pixels);
        self
    }

    fn column(&self, x: usize) -> impl Iterator<Item = u8> {
        (0..self.height).map(move |y| self.pixels[y * self.width + x])
    }

    fn strips(&self, has_16_colours: bool) -> Vec<Vec<u8>> {
        let strip = |left: usize| {
            if has_16_colours {
                let pixels = (left..left + 8).flat_map(|x| self.column(x));
                return runs(pixels).flat_map(|(colour, count)| [colour & 15, count]).collect();
            }
            let rows = self.pixels.chunks(self.width).flat_map(|row| &row[left..left + 8]);
            let code = self.codes.iter().cycle().nth(left / 8).unwrap_or(&1);
            std::iter::once(code).chain(rows).copied().collect()
        };
        (0..self.width / 8).map(|number| strip(8 * number)).collect()
    }

    fn masks(&self, plane: &[u8]) -> Vec<Vec<u8>> {
        let strip = |left: usize| {
            let byte = |row: &[u8]| row[left..left + 8].iter().fold(0, |byte, bit| byte << 1 | bit);
            let rows: Vec<u8> = plane.chunks(self.width).map(byte).collect();
            rows.chunks(127).flat_map(|run| [&[run.len() as u8], run].concat()).collect()
        };
        (0..self.width / 8).map(|number| strip(8 * number)).collect()
    }

    /// The payload of a picture of version 4.
    pub(super) fn write_v4(&self, has_16_colours: bool) -> Vec<u8> {
        let counted = |parts: Vec<Vec<u8>>, size: usize| {
            let body = with_offsets(&parts, size, size);
            [&(body.len() + size).to_le_bytes()[..size], &body].concat()
        };
        let mut out = counted(self.strips(has_16_colours), if has_16_colours { 2 } else { 4 });
        out.extend(self.planes.iter().flat_map(|plane| counted(self.masks(plane), 2)));
        out.extend([0, 0]);
        out
    }

    /// An `IMnn` block.
    pub(super) fn write(&self, version: Version, state: usize) -> Vec<u8> {
        let mut body = match self.is_blast {
            true => block(version, "BOMP", &self.blast_rows()),
            false => block(version, "SMAP", &with_offsets(&self.strips(false), 4, 8)),
        };
        for (number, plane) in (1..).zip(&self.planes) {
            let masks = with_offsets(&self.masks(plane), 2, 8);
            body.extend(block(version, &format!("ZP{number:02}"), &masks));
        }
        block(version, &format!("IM{state:02X}"), &body)
    }

    fn blast_rows(&self) -> Vec<u8> {
        let mut out = words([0, self.width as i32, self.height as i32, 0, 0]);
        for row in self.pixels.chunks(self.width) {
            let spelled = |run: &[u8]| [&[(run.len() - 1) as u8 * 2], run].concat();
            let runs: Vec<_> = row.chunks(128).flat_map(spelled).collect();
            out.extend([words([runs.len() as i32]), runs].concat());
        }
        out
    }
}

/// A table of offsets of some size, which counts from `before` bytes earlier, and then the parts.
fn with_offsets(parts: &[Vec<u8>], size: usize, before: usize) -> Vec<u8> {
    let mut offset = before + size * parts.len();
    let mut out = Vec::new();
    for part in parts {
        out.extend(&offset.to_le_bytes()[..size]);
        offset += part.len();
    }
    [out, parts.concat()].concat()
}

/// Each colour with how often it repeats, up to 255 times.
fn runs(pixels: impl Iterator<Item = u8>) -> impl Iterator<Item = (u8, u8)> {
    let pixels: Vec<_> = pixels.collect();
    let runs = pixels.chunk_by(|a, b| a == b).flat_map(|run| run.chunks(255));
    runs.map(|run| (run[0], run.len() as u8)).collect::<Vec<_>>().into_iter()
}

#[derive(Clone, Debug)]
pub struct CelSource {
    /// Of colours below 16.
    pub picture: Picture,
    /// From the actor's feet.
    pub offset: Point,
}

/// The payload of a costume with one limb, whose colour c shows as index c. Each animation is a
/// list of commands and whether it plays once, and is the same in all directions.
pub fn costume(version: Version, cels: &[CelSource], animations: &[(Vec<u8>, bool)]) -> Vec<u8> {
    let records = 4 * animations.len();
    let records_at = 8 + 16 + 2 + 2 * LIMBS + 2 * records;
    let commands_at = records_at + 5 * animations.len();
    let commands: Vec<u8> = animations.iter().flat_map(|(commands, _)| commands.clone()).collect();
    let cels_at = commands_at + commands.len();

    let mut out = Writer(vec![0; if version == Version::V6 { 6 } else { 0 }]);
    out.u8(records as u8 - 1).u8(0x58).bytes(&Vec::from_iter(0..16)).u16(commands_at as u16);
    out.bytes(&words([cels_at as i32; LIMBS]));
    out.bytes(&words((0..records).map(|record| (records_at + 5 * (record / 4)) as i32)));
    let mut first = 0;
    for (commands, is_once) in animations {
        out.u16(0x8000).u16(first).u8((commands.len() - 1) as u8 | u8::from(*is_once) << 7);
        first += commands.len() as u16;
    }
    let cel = |CelSource { picture, offset }: &CelSource| {
        let header = words([picture.width as i32, picture.height as i32, offset.x, offset.y, 0, 0]);
        let pixels = (0..picture.width).flat_map(|x| picture.column(x));
        [header, runs(pixels).flat_map(|(colour, count)| [colour << 4, count]).collect()].concat()
    };
    out.bytes(&commands).bytes(&with_offsets(&Vec::from_iter(cels.iter().map(cel)), 2, cels_at));
    out.0
}

/// A figure of 12 by 30 pixels that stands in cel 0, walks in 1 and 2, and talks in 3. Animation 6
/// plays once and counts.
pub fn sample_costume(version: Version) -> Vec<u8> {
    let cel = |number: usize| CelSource {
        picture: Picture::from_fn(12, 30, |x, y| match x + y {
            ..3 => 0,
            _ => 1 + ((x + y / 3 + 3 * number) % 12) as u8,
        }),
        offset: Point::new(-5, -29),
    };
    let looped = [vec![command::BLANK], vec![0], vec![1, 2], vec![0], vec![3, 0], vec![0]];
    let mut animations: Vec<_> = looped.into_iter().map(|commands| (commands, false)).collect();
    animations.push((vec![1, command::COUNT, 2], true));
    costume(version, &[0, 1, 2, 3].map(cel), &animations)
}

/// The payload of a charset with 2 bits a pixel and the colours 1 to 15. Each glyph has its
/// character and its offset.
pub fn charset(line_height: u8, glyphs: &[(u8, Picture, Point)]) -> Vec<u8> {
    let (mut offsets, mut bitmaps) = ([0; 256], Vec::new());
    for (character, picture, offset) in glyphs {
        offsets[usize::from(*character)] = (4 + 4 * 256 + bitmaps.len()) as u32;
        bitmaps.extend([picture.width as u8, picture.height as u8, offset.x as u8, offset.y as u8]);
        let packed =
            |four: &[u8]| four.iter().zip([6, 4, 2, 0]).map(|(it, by)| it << by).sum::<u8>();
        bitmaps.extend(picture.pixels.chunks(4).map(packed));
    }
    let mut font = Writer::default();
    font.bytes(&[0x63, 3]).bytes(&Vec::from_iter(1..16)).bytes(&[2, line_height, 0, 1]);
    font.bytes(offsets.map(u32::to_le_bytes).as_flattened()).bytes(&bitmaps);
    // Version 4 counts the length as if 11 bytes were not there.
    [&(font.0.len() as u32 - 11).to_le_bytes()[..], &font.0].concat()
}

/// Printable ASCII in cells of 6 by 8. Each glyph has a bar on top and its code as stripes.
pub fn sample_charset() -> Vec<u8> {
    let glyph = |character: u8| {
        let picture = Picture::from_fn(6, 8, |x, y| match (x, y) {
            _ if character == b' ' => 0,
            (5, _) => 0,
            (_, 0) => 1,
            _ => 2 * (character >> (y - 1) & 1),
        });
        (character, picture, Point::default())
    };
    charset(8, &Vec::from_iter((b' '..=b'~').map(glyph)))
}
