//! Smacker (SMK2 and SMK4): the container. Pictures are indexed, in 4x4 blocks.

mod encode;
mod picture;
mod sound;
mod tree;

pub use encode::{Clip, Frame, encode};

use super::track::{Chunk, Track};
use super::{Facts, Format, Frames, check_size, word_at};
use crate::bytes::Reader;
use crate::vfs::File;
use crate::{Error, Result};
use std::ops::Range;
use std::sync::Arc;

/// The colour that Stark's animations use for transparency.
pub const KEY: [u8; 3] = [0, 255, 255];

const HEADER_BYTES: u64 = 104;
const RING_FRAME: u32 = 1;
const DOUBLE_HEIGHT: u32 = 2 | 4;
/// In a frame's contents. The seven bits above it stand for the sound tracks.
const HAS_PALETTE: u8 = 1;

const TWO_COLOUR: u16 = 0;
const FULL: u16 = 1;
const SKIP: u16 = 2;
const SOLID: u16 = 3;

/// The number of blocks in a run, from its six-bit code.
fn run_length(code: u16) -> usize {
    if code < 59 { usize::from(code) + 1 } else { 128 << (code - 59) }
}

/// A palette channel of 6 bits as one of 8.
fn widen(value: u8) -> u8 {
    4 * (value & 63) + ((value & 63) >> 4)
}

#[derive(Clone)]
struct Smacker {
    version_4: bool,
    width: usize,
    /// As stored; each row is shown `row_repeats` times.
    height: usize,
    row_repeats: usize,
    key: Option<[u8; 3]>,
    trees: Range<u64>,
    contents: Arc<[u8]>,
    /// The first track that can be played, and its format.
    track: Option<(usize, sound::Layout)>,
}

pub(super) fn open(file: &File, key: Option<[u8; 3]>) -> Result<(Facts, Box<dyn Format>)> {
    let header = file.head(HEADER_BYTES)?;
    let reader = &mut Reader::new(&header);
    let version_4 = reader.bytes("signature", 4)? == b"SMK4";
    let (width, height) = (reader.u32("width")?, reader.u32("height")?);
    let (frames, time) = (reader.u32("frame count")?, reader.i32("frame time")?);
    let flags = reader.u32("flags")?;
    let frames = u64::from(frames) + u64::from(flags & RING_FRAME);
    let row_repeats = if flags & DOUBLE_HEIGHT == 0 { 1 } else { 2 };
    check_size(width, height.saturating_mul(row_repeats), frames)?;
    reader.seek("size of the trees", 52)?;
    let trees_size = u64::from(reader.u32("size of the trees")?);
    reader.seek("sound formats", 72)?;
    let mut track = None;
    for number in 0..7 {
        track = track.or(sound::Layout::read(reader.u32("sound format")?).map(|it| (number, it)));
    }

    let trees_start = HEADER_BYTES + 5 * frames;
    let trees = trees_start..trees_start + trees_size;
    if trees.end > file.len() {
        return Err(Error::invalid("truncated: it ends before its first frame"));
    }
    let tables = file.read_range(HEADER_BYTES, 5 * frames)?;
    let (sizes, contents) = tables.split_at(4 * frames as usize);
    let packets = sizes.as_chunks().0.iter().scan(trees.end, |end, &size| {
        let start = *end;
        // The low bits are flags.
        *end += u64::from(u32::from_le_bytes(size) & !3);
        Some(start..*end)
    });
    let facts = Facts {
        width,
        height: height * row_repeats,
        frame_duration: (time.unsigned_abs().max(1), if time < 0 { 100_000 } else { 1000 }),
        has_alpha: false,
        has_sound: track.is_some(),
        packets: packets.collect(),
    };
    let [width, height, row_repeats] = [width, height, row_repeats].map(|value| value as usize);
    let contents = contents.into();
    let format = Smacker { version_4, width, height, row_repeats, key, trees, contents, track };
    Ok((facts, Box::new(format)))
}

impl Format for Smacker {
    fn decoder(&self, file: &File) -> Result<Box<dyn Frames>> {
        let trees = file.read_range(self.trees.start, self.trees.end - self.trees.start)?;
        match picture::Decoder::new(self.clone(), &trees) {
            Ok(decoder) => Ok(Box::new(decoder)),
            Err(damage) => Err(Error::invalid(damage).within("code trees").within(file.name())),
        }
    }

    fn track(&self, file: &File, packets: &[Range<u64>]) -> Result<Option<Track>> {
        let Some((number, layout)) = self.track else { return Ok(None) };
        let mut chunks = Vec::new();
        for (packet, &contents) in packets.iter().zip(&*self.contents) {
            // Decoding the picture reports a chunk that does not fit.
            let Some(bytes) = find_sound(file, packet, contents, number)? else { continue };
            chunks.push(Chunk { samples: layout.samples_in(file, &bytes)?, bytes });
        }
        let (rate, channels) = (layout.rate, layout.channels as u32);
        Ok(Some(Track { rate, channels, chunks, codec: Box::new(layout) }))
    }
}

/// Where a track's data lies in a packet, after its length.
fn find_sound(
    file: &File,
    packet: &Range<u64>,
    contents: u8,
    track: usize,
) -> Result<Option<Range<u64>>> {
    let mut chunk = packet.start..packet.start;
    if contents & (2 << track) == 0 {
        return Ok(None);
    }
    for bit in (0..=track + 1).filter(|bit| contents >> bit & 1 != 0) {
        let Some(word) = word_at(file, chunk.end, packet.end)? else { return Ok(None) };
        let length = if bit == 0 { 4 * (word & 0xff) } else { word };
        chunk = chunk.end..chunk.end + u64::from(length);
    }
    Ok((chunk.start + 4 <= chunk.end && chunk.end <= packet.end)
        .then(|| chunk.start + 4..chunk.end))
}
