//! The codings of a strip, which is a column of a picture 8 pixels wide.

use std::ops::Range;

/// The colour map that changes nothing.
pub const IDENTITY: [u8; 256] = {
    let mut map = [0; 256];
    let mut colour = 0;
    while colour < 256 {
        map[colour] = colour as u8;
        colour += 1;
    }
    map
};

/// Where a strip is decoded to.
pub struct Target<'a> {
    pub pixels: &'a mut [u8],
    /// The index of the strip's top left pixel, which need not exist.
    pub origin: isize,
    pub pitch: usize,
    /// The height with which the strip was coded.
    pub height: usize,
    /// The strip's rows that may be written.
    pub rows: Range<usize>,
    pub map: &'a [u8; 256],
    /// The colour that a transparent strip leaves out.
    pub transparent: u8,
}

impl Target<'_> {
    #[inline]
    fn index(&self, x: usize, y: usize) -> usize {
        (y * self.pitch + x).wrapping_add_signed(self.origin)
    }

    #[inline]
    fn set(&mut self, x: usize, y: usize, colour: u8) {
        let index = self.index(x, y);
        if self.rows.contains(&y)
            && let Some(pixel) = self.pixels.get_mut(index)
        {
            *pixel = colour;
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Decoded {
    /// The coding was known and the data did not run out.
    pub is_whole: bool,
    pub is_transparent: bool,
}

pub fn colours_16(data: &[u8], target: &mut Target) -> Decoded {
    Decoded { is_whole: runs_16(data, target).is_some(), is_transparent: false }
}

fn runs_16(data: &[u8], target: &mut Target) -> Option<()> {
    let mut bytes = data.iter().copied();
    let (mut x, mut y) = (0, 0);
    while x < 8 && target.height > 0 {
        let head = bytes.next()?;
        // Two colours in turn, or none for a copy of the column to the left.
        let (count, colours) = match head >> 6 {
            0 | 1 => (head >> 4, Some([head & 15; 2])),
            2 => (head & 0x3f, None),
            _ => (head & 0x3f, bytes.next().map(|pair| [pair >> 4, pair & 15])),
        };
        let count = if count == 0 { bytes.next()? } else { count };
        for step in 0..usize::from(count) {
            let colour = match colours {
                Some(pair) => target.map[usize::from(pair[step & 1])],
                None => *target.pixels.get(target.index(x, y).wrapping_sub(1)).unwrap_or(&0),
            };
            target.set(x, y, colour);
            y += 1;
            if y == target.height {
                y = 0;
                x += 1;
            }
            if x == 8 {
                break;
            }
        }
    }
    Some(())
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Method {
    Raw,
    SteppingDown,
    SteppingAcross,
    Delta,
}

pub fn colours_256(data: &[u8], target: &mut Target) -> Decoded {
    let Some((&code, data)) = data.split_first() else { return Decoded::default() };
    let (method, is_transparent) = match code {
        1 => (Method::Raw, false),
        149 => (Method::Raw, true),
        14..=18 => (Method::SteppingDown, false),
        34..=38 => (Method::SteppingDown, true),
        24..=28 => (Method::SteppingAcross, false),
        44..=48 => (Method::SteppingAcross, true),
        64..=68 | 104..=108 => (Method::Delta, false),
        84..=88 | 124..=128 => (Method::Delta, true),
        _ => return Decoded::default(),
    };
    let total = 8 * target.height;
    let mut colours = Vec::with_capacity(total + 256);
    match method {
        Method::Raw => colours.extend(data.iter().take(total)),
        Method::Delta => _ = delta(data, code % 10, total, &mut colours),
        _ => _ = stepping(data, code % 10, total, &mut colours),
    }
    colours.truncate(total);
    let skipped = is_transparent.then_some(target.transparent);
    let is_down = method == Method::SteppingDown;
    let line = if is_down { target.height.max(1) } else { 8 };
    for (major, line) in colours.chunks(line).enumerate() {
        for (minor, &colour) in line.iter().enumerate() {
            let (x, y) = if is_down { (major, minor) } else { (minor, major) };
            if Some(colour) != skipped {
                target.set(x, y, target.map[usize::from(colour)]);
            }
        }
    }
    Decoded { is_whole: colours.len() == total, is_transparent }
}

/// Bits, lowest first.
struct Bits<'a> {
    rest: std::slice::Iter<'a, u8>,
    held: u32,
    count: u8,
}

impl<'a> Bits<'a> {
    fn new(data: &'a [u8]) -> Self {
        Self { rest: data.iter(), held: 0, count: 0 }
    }

    /// At most 8.
    #[inline]
    fn take(&mut self, count: u8) -> Option<u8> {
        if self.count < count {
            self.held |= u32::from(*self.rest.next()?) << self.count;
            self.count += 8;
        }
        let value = self.held & ((1 << count) - 1);
        self.held >>= count;
        self.count -= count;
        Some(value as u8)
    }

    #[inline]
    fn is_set(&mut self) -> Option<bool> {
        Some(self.take(1)? == 1)
    }
}

fn stepping(data: &[u8], colour_bits: u8, total: usize, colours: &mut Vec<u8>) -> Option<()> {
    let mut bits = Bits::new(data);
    let mut colour = bits.take(8)?;
    let mut step = -1;
    colours.push(colour);
    while colours.len() < total {
        if bits.is_set()? {
            if bits.is_set()? {
                step = if bits.is_set()? { -step } else { step };
                colour = colour.wrapping_add_signed(step);
            } else {
                colour = bits.take(colour_bits)?;
                step = -1;
            }
        }
        colours.push(colour);
    }
    Some(())
}

fn delta(data: &[u8], colour_bits: u8, total: usize, colours: &mut Vec<u8>) -> Option<()> {
    const RUN: u8 = 4;
    let mut bits = Bits::new(data);
    let mut colour = bits.take(8)?;
    colours.push(colour);
    while colours.len() < total {
        if bits.is_set()? {
            match if bits.is_set()? { Some(bits.take(3)?) } else { None } {
                None => colour = bits.take(colour_bits)?,
                Some(RUN) => {
                    let count = usize::from(bits.take(8)?);
                    colours.resize(if count < 2 { total } else { colours.len() + count }, colour);
                    continue;
                }
                Some(change) => colour = colour.wrapping_add(change).wrapping_sub(RUN),
            }
        }
        colours.push(colour);
    }
    Some(())
}

/// Decodes a strip of a z-plane, and returns the number of rows for which there was data.
pub fn mask(data: &[u8], rows: &mut [u8]) -> usize {
    runs(data, rows, |head| {
        let count = usize::from(head & 0x7f);
        (if count == 0 { 256 } else { count }, head & 0x80 != 0)
    })
}

pub fn blast_row(data: &[u8], row: &mut [u8]) {
    runs(data, row, |head| (usize::from(head / 2) + 1, head & 1 != 0));
}

/// `run` gives the length of a run, and whether it repeats one byte or is spelled out.
fn runs(mut data: &[u8], out: &mut [u8], run: impl Fn(u8) -> (usize, bool)) -> usize {
    let mut done = 0;
    while let [head, first, ..] = *data
        && done < out.len()
    {
        let (count, repeats) = run(head);
        let mut count = count.min(out.len() - done);
        if repeats {
            out[done..][..count].fill(first);
            data = &data[2..];
        } else {
            count = count.min(data.len() - 1);
            out[done..][..count].copy_from_slice(&data[1..][..count]);
            data = &data[1 + count..];
        }
        done += count;
    }
    done
}
