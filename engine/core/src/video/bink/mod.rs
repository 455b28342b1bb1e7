//! Bink 1, revisions `f` to `i`: the container, and frames of YUV 4:2:0 with optional alpha.

mod bundles;
mod coefficients;
mod colour;
mod plane;
mod sound;
mod spectrum;
mod tables;
mod transform;

use super::bits::Bits;
use super::track::{Chunk, Track};
use super::{CHUNK_TOO_LONG, Damage, Facts, Format, Frames, check_size, split_word, word_at};
use crate::bytes::Reader;
use crate::gfx::Picture;
use crate::vfs::File;
use crate::{Error, Result, limits};
use bundles::Bundles;
use plane::Plane;
use std::ops::Range;

const HEADER_BYTES: u64 = 44;
const HAS_ALPHA: u32 = 1 << 20;

const Y: usize = 0;
const U: usize = 1;
const V: usize = 2;
const ALPHA: usize = 3;
/// What each plane holds before frame 0: opaque black.
const BLANK: [u8; 4] = [0, 128, 128, 255];

#[derive(Clone, Copy)]
struct Bink {
    revision: u8,
    width: usize,
    height: usize,
    has_alpha: bool,
    tracks: u32,
    /// The rate and flags of the first track.
    sound: Option<(u16, u16)>,
}

pub(super) fn open(file: &File) -> Result<(Facts, Box<dyn Format>)> {
    let header = file.head(HEADER_BYTES)?;
    let reader = &mut Reader::new(&header);
    let revision = reader.bytes("signature", 4)?[3];
    let (size, frames) = (reader.u32("file size")?, reader.u32("frame count")?);
    reader.seek("width", 20)?;
    let (width, height) = (reader.u32("width")?, reader.u32("height")?);
    check_size(width, height, frames)?;
    let (per_period, period) = (reader.u32("frame rate")?, reader.u32("frame rate")?);
    if per_period == 0 || period == 0 {
        return Err(Error::invalid(format!("{per_period}/{period} is no frame rate")));
    }
    let has_alpha = reader.u32("flags")? & HAS_ALPHA != 0;
    let tracks = reader.u32("track count")?;
    limits::VIDEO_TRACKS.check(tracks)?;

    let tables = file.head(HEADER_BYTES + 12 * u64::from(tracks) + 4 * u64::from(frames))?;
    let reader = &mut Reader::new(&tables);
    reader.seek("track formats", HEADER_BYTES as usize + 4 * tracks as usize)?;
    let formats = reader.bytes("track formats", 8 * tracks as usize)?;
    let half = |at: usize| u16::from_le_bytes([formats[at], formats[at + 1]]);
    let sound = (tracks > 0).then(|| (half(0), half(2)));
    // The low bit marks a key frame.
    let (index, _) = reader.bytes("frame index", 4 * frames as usize)?.as_chunks();
    let starts = index.iter().map(|&entry| u64::from(u32::from_le_bytes(entry) & !1));
    let ends = starts.clone().skip(1).chain([u64::from(size) + 8]);
    let packets = Vec::from_iter(starts.zip(ends).map(|(start, end)| start..end));
    if let Some(frame) = packets.iter().position(Range::is_empty) {
        return Err(Error::invalid(format!("the frame index does not rise at frame {frame}")));
    }

    let (frame_duration, has_sound) = ((period, per_period), sound.is_some());
    let facts = Facts { width, height, frame_duration, has_alpha, has_sound, packets };
    let (width, height) = (width as usize, height as usize);
    Ok((facts, Box::new(Bink { revision, width, height, has_alpha, tracks, sound })))
}

impl Format for Bink {
    fn decoder(&self, _file: &File) -> Result<Box<dyn Frames>> {
        let planes = || {
            let count = if self.has_alpha { 4 } else { 3 };
            Vec::from_iter((0..count).map(|kind| {
                let shrink = if matches!(kind, U | V) { 2 } else { 1 };
                Plane::new(self.width, self.height, shrink, BLANK[kind])
            }))
        };
        let bundles = Bundles::new(self.revision < b'i');
        Ok(Box::new(Decoder { format: *self, shown: planes(), next: planes(), bundles }))
    }

    fn track(&self, file: &File, packets: &[Range<u64>]) -> Result<Option<Track>> {
        let Some((rate, flags)) = self.sound else { return Ok(None) };
        let codec = sound::Decoder::new(rate.into(), flags);
        let mut chunks = Vec::new();
        for packet in packets {
            let length = word_at(file, packet.start, packet.end)?.unwrap_or(0);
            let bytes = packet.start + 8..packet.start + 4 + u64::from(length);
            // Decoding the picture reports a chunk that does not fit.
            if !bytes.is_empty() && bytes.end <= packet.end {
                let size = word_at(file, packet.start + 4, packet.end)?.unwrap_or(0);
                // The last chunk may claim only a part of its last block, but all of it is played.
                let samples = u64::from(size / 2).next_multiple_of(codec.block_samples() as u64);
                chunks.push(Chunk { bytes, samples });
            }
        }
        let channels = codec.channels as u32;
        Ok(Some(Track { rate: rate.into(), channels, chunks, codec: Box::new(codec) }))
    }
}

struct Decoder {
    format: Bink,
    shown: Vec<Plane>,
    next: Vec<Plane>,
    bundles: Bundles,
}

impl Frames for Decoder {
    fn rewind(&mut self) {
        for planes in [&mut self.shown, &mut self.next] {
            planes.iter_mut().zip(BLANK).for_each(|(plane, blank)| plane.fill(blank));
        }
    }

    fn decode(&mut self, _frame: usize, mut packet: &[u8]) -> Result<(), Damage> {
        for _ in 0..self.format.tracks {
            let (length, rest) = split_word(packet)?;
            packet = rest.get(length..).ok_or(CHUNK_TOO_LONG)?;
        }
        let Bink { revision, has_alpha, .. } = self.format;
        let order = if revision < b'h' { [ALPHA, Y, U, V] } else { [ALPHA, Y, V, U] };
        let order = &order[usize::from(!has_alpha)..];
        let (mut bits, mut decoded) = (Bits::new(packet), 0);
        for &kind in order {
            match kind {
                U | V if bits.is_empty() => break,
                // The offset of a later plane.
                Y | ALPHA if revision == b'i' => _ = bits.read(32),
                _ => {}
            }
            self.next[kind].decode(&self.shown[kind], &mut self.bundles, &mut bits)?;
            bits.align();
            decoded += 1;
        }
        // Only now, so that a damaged frame leaves the one before it whole.
        for &kind in &order[..decoded] {
            std::mem::swap(&mut self.shown[kind], &mut self.next[kind]);
        }
        Ok(())
    }

    fn picture(&self) -> Picture {
        colour::to_picture(&self.shown[Y], &self.shown[U], &self.shown[V], self.shown.get(ALPHA))
    }

    fn planes(&self) -> Vec<u8> {
        Vec::from_iter(self.shown.iter().flat_map(Plane::visible_rows)).concat()
    }
}
