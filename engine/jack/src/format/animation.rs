//! `off3` and `off4`: a script of frames, which place pictures ("casts") and text on the stage.

use super::{Indexed, spans};
use std::ops::RangeInclusive;
use wayfarer_core::bytes::{Reader, Writer};
use wayfarer_core::{Error, Result};

pub const FRAME_MS: u32 = 66;
/// The original engine draws no more items than this in one frame.
const MOST_ITEMS: usize = 48;
const BLOCK_WORDS: usize = 6;

/// Left, top, right and bottom; the last two are exclusive.
pub type Bounds = [i16; 4];

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Animation {
    /// Frame 1 comes first. Empty and damaged frames are `None`; they divide the sequences.
    pub frames: Vec<Option<Frame>>,
    /// The numbers of the frames that could not be read.
    pub damaged: Vec<u16>,
    pub casts: Casts,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Casts {
    /// An off3 names `RLEP` resources.
    Strips(Vec<Strip>),
    /// An off4 holds its pictures, from cast 1.
    Packed(Vec<Packed>),
}

impl Default for Casts {
    fn default() -> Self {
        Self::Packed(Vec::new())
    }
}

/// Casts `first..=last` are the pictures of one `RLEP`, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Strip {
    pub kind: i16,
    pub rlep: i16,
    pub first: i16,
    pub last: i16,
}

/// An off4 picture that has not been decoded yet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Packed {
    width: u16,
    height: u16,
    /// The data begins at `start`; the pictures of a resource that was read share its bytes.
    bytes: std::sync::Arc<[u8]>,
    start: usize,
}

impl Packed {
    pub fn new(picture: &Indexed) -> Self {
        let bytes = spans::write(picture).into();
        Self { width: picture.width, height: picture.height, bytes, start: 0 }
    }

    pub fn decode(&self) -> Result<Indexed> {
        let packed = self.bytes.get(self.start..).ok_or_else(|| {
            Error::invalid(format!("the data is at byte {:#x}, past the end", self.start))
        })?;
        spans::read(packed, self.width, self.height)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Frame {
    pub bounds: Bounds,
    pub items: Vec<Item>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Item {
    pub channel: u8,
    pub flags: u8,
    /// Relative to the frame's left and top.
    pub bounds: Bounds,
    pub cast: u16,
}

impl Item {
    pub const TEXT: u8 = 0x20;
    pub const HOLD: u8 = 4 << 2;

    pub fn is_hidden(&self) -> bool {
        self.channel & 0x80 != 0
    }

    /// Whether it is mirrored left to right, and top to bottom.
    pub fn mirrors(&self) -> [bool; 2] {
        [self.flags & 1 != 0, self.flags & 2 != 0]
    }

    /// The field and style of a text item.
    pub fn text(&self) -> Option<(u16, u16)> {
        (self.flags & Self::TEXT != 0).then_some((self.cast / 10, self.cast % 10))
    }
}

impl Frame {
    /// The items to draw, in order, each with its left, top, width and height on the stage.
    pub fn placed(&self) -> impl Iterator<Item = (&Item, [i32; 4])> {
        let [x, y, ..] = self.bounds.map(i32::from);
        self.items.iter().filter(|item| !item.is_hidden()).map(move |item| {
            let [left, top, right, bottom] = item.bounds.map(i32::from);
            (item, [x + left, y + top, right - left, bottom - top])
        })
    }

    fn holds(&self) -> bool {
        self.items.iter().any(|item| item.flags & 0x1c == Item::HOLD)
    }
}

impl Animation {
    pub fn read_off3(bytes: &[u8]) -> Result<Self> {
        let mut r = Reader::new(bytes);
        let words = read_version(&mut r, 300)?;
        let mut strips = Vec::new();
        for _ in 0..r.u16_be("strip count")? {
            let [kind, rlep, first, last] = signed_words(r.bytes("strip", 8)?);
            strips.push(Strip { kind, rlep, first, last });
        }
        read_script(r, words, Casts::Strips(strips))
    }

    pub fn read_off4(bytes: &[u8]) -> Result<Self> {
        let mut r = Reader::new(bytes);
        let table = r.u32_be("cast table's offset")? as usize;
        let words = read_version(&mut r, 400)?;
        r.seek("cast table", table)?;
        let mut script = Reader::new(&bytes[..table]);
        script.seek("frame script", 8)?;
        let count = r.u16_be("cast count")?;
        if count > 0 {
            r.u16_be("second cast count")?;
        }
        let shared: std::sync::Arc<[u8]> = bytes.into();
        let mut casts = Vec::new();
        for _ in 0..count {
            let start = r.u32_be("cast offset")? as usize;
            let (width, height) = (r.u16_be("cast width")?, r.u16_be("cast height")?);
            casts.push(Packed { width, height, bytes: shared.clone(), start });
        }
        read_script(script, words, Casts::Packed(casts))
    }

    /// Writes an off3 or an off4, as the casts demand.
    pub fn write(&self) -> Result<Vec<u8>> {
        let mut w = Writer::default();
        let script = self.write_script()?;
        match &self.casts {
            Casts::Strips(strips) => {
                w.u16_be(300).u16_be(BLOCK_WORDS as u16).u16_be(word(strips.len())?);
                for strip in strips {
                    w.i16_be(strip.kind).i16_be(strip.rlep).i16_be(strip.first).i16_be(strip.last);
                }
                w.bytes(&script);
            }
            Casts::Packed(casts) => {
                let count = word(casts.len())?;
                w.u32_be(8 + script.len() as u32).u16_be(400).u16_be(BLOCK_WORDS as u16);
                w.bytes(&script).u16_be(count).u16_be(count);
                let (start, mut data) = (w.0.len() + 8 * casts.len(), Vec::new());
                for cast in casts {
                    w.u32_be((start + data.len()) as u32).u16_be(cast.width).u16_be(cast.height);
                    data.extend(spans::write(&cast.decode()?));
                }
                w.bytes(&data);
            }
        }
        Ok(w.0)
    }

    fn write_script(&self) -> Result<Vec<u8>> {
        let (mut index, mut blocks) = (Writer::default(), Writer::default());
        index.u16_be(word(self.frames.len())?);
        for frame in &self.frames {
            let Some(frame) = frame else {
                index.u16_be(0);
                continue;
            };
            index.u16_be(word(blocks.0.len() / (2 * BLOCK_WORDS) + 1)?);
            let mut block = |first: u16, bounds: Bounds, last: u16| {
                let bounds = bounds.map(i16::to_be_bytes);
                blocks.u16_be(first).bytes(bounds.as_flattened()).u16_be(last);
            };
            block(0, frame.bounds, word(frame.items.len())?);
            for item in &frame.items {
                block(u16::from_be_bytes([item.channel, item.flags]), item.bounds, item.cast);
            }
        }
        Ok([index.0, blocks.0].concat())
    }

    /// The frame with this number, from 1.
    pub fn frame(&self, number: u16) -> Option<&Frame> {
        self.frames.get(usize::from(number).checked_sub(1)?)?.as_ref()
    }

    /// The frames that play from `first`: to the end of its run, or to a frame that holds.
    pub fn played_from(&self, first: u16) -> Option<RangeInclusive<u16>> {
        let mut last = first;
        while !self.frame(last)?.holds()
            && let Some(next) = self.after(last)
        {
            last = next;
        }
        Some(first..=last)
    }

    /// Every run of frames.
    pub fn sequences(&self) -> Vec<RangeInclusive<u16>> {
        let mut runs: Vec<RangeInclusive<u16>> = Vec::new();
        for (_, number) in self.frames.iter().zip(1..=u16::MAX).filter(|(f, _)| f.is_some()) {
            match runs.last_mut() {
                Some(run) if self.after(*run.end()) == Some(number) => *run = *run.start()..=number,
                _ => runs.push(number..=number),
            }
        }
        runs
    }

    /// The next frame of the same run. A damaged frame does not end a run.
    fn after(&self, number: u16) -> Option<u16> {
        let mut later = number.checked_add(1)?..=u16::MAX;
        let next = later.find(|number| self.damaged.binary_search(number).is_err())?;
        self.frame(next).map(|_| next)
    }
}

/// Checks the version and returns the words per block.
fn read_version(r: &mut Reader, expected: u16) -> Result<usize> {
    match (r.u16_be("version")?, r.u16_be("block size")?) {
        (version, _) if version != expected => {
            Err(Error::unsupported(format!("version {version}, where {expected} is known")))
        }
        (_, words @ (6 | 12 | 18)) => Ok(words.into()),
        (_, words) => Err(Error::invalid(format!("a block of {words} words; 6, 12 or 18 fit"))),
    }
}

fn read_script(mut r: Reader, words: usize, casts: Casts) -> Result<Animation> {
    let count = r.u16_be("frame count")?;
    let index = r.bytes("frame index", 2 * usize::from(count))?.as_chunks().0;
    let blocks: Vec<&[u8]> = r.rest().chunks_exact(2 * words).collect();
    let mut animation = Animation { casts, ..Animation::default() };
    for (&entry, number) in index.iter().zip(1..=u16::MAX) {
        let block = u16::from_be_bytes(entry);
        let frame = read_frame(&blocks, block.into());
        if frame.is_none() && block != 0 {
            animation.damaged.push(number);
        }
        animation.frames.push(frame);
    }
    Ok(animation)
}

fn read_frame(blocks: &[&[u8]], number: usize) -> Option<Frame> {
    let block = |number: usize| {
        let [first, left, top, right, bottom, last] =
            signed_words(blocks.get(number.checked_sub(1)?)?);
        Some((first as u16, [left, top, right, bottom], last as u16))
    };
    let (owner, bounds, count) = block(number)?;
    let owner = if owner == 0 { number } else { owner.into() };
    // A frame that points at an item block reads that item's channel as an owner, which is not
    // a frame with items of its own.
    if block(owner)?.0 != 0 {
        return None;
    }
    let item = |offset| {
        let (first, bounds, cast) = block(owner + offset)?;
        let [channel, flags] = first.to_be_bytes();
        Some(Item { channel, flags, bounds, cast })
    };
    let items = (1..=usize::from(count).min(MOST_ITEMS)).map(item).collect::<Option<_>>()?;
    Some(Frame { bounds, items })
}

fn signed_words<const N: usize>(bytes: &[u8]) -> [i16; N] {
    std::array::from_fn(|i| i16::from_be_bytes([bytes[2 * i], bytes[2 * i + 1]]))
}

fn word(count: usize) -> Result<u16> {
    u16::try_from(count)
        .map_err(|_| Error::limit("an animation holds at most 65,535 frames, blocks or casts"))
}
