//! Smacker's sound: plain samples, or Huffman-coded differences that lose nothing.

use super::tree::{ByteTree, Code};
use crate::Result;
use crate::vfs::File;
use crate::video::bits::{BitWriter, Bits};
use crate::video::track::Codec;
use crate::video::{Damage, split_word, word_at};
use std::ops::Range;

const RATE: u32 = 0xff_ffff;
const BINK_CODECS: u32 = 3 << 26;
const STEREO: u32 = 1 << 28;
const SIXTEEN_BITS: u32 = 1 << 29;
const EXISTS: u32 = 1 << 30;
const DIFFERENCES: u32 = 1 << 31;

#[derive(Clone, Copy)]
pub struct Layout {
    pub rate: u32,
    pub channels: usize,
    sample_bytes: usize,
    differences: bool,
}

impl Layout {
    /// From a track's word in the header, if the track exists and can be played.
    pub fn read(word: u32) -> Option<Self> {
        (word & (EXISTS | BINK_CODECS) == EXISTS && word & RATE != 0).then_some(Self {
            rate: word & RATE,
            channels: if word & STEREO == 0 { 1 } else { 2 },
            sample_bytes: if word & SIXTEEN_BITS == 0 { 1 } else { 2 },
            differences: word & DIFFERENCES != 0,
        })
    }

    /// How many samples a chunk yields, in whole frames.
    pub fn samples_in(self, file: &File, chunk: &Range<u64>) -> Result<u64> {
        let mut bytes = chunk.end - chunk.start;
        if self.differences {
            let mut first = [0];
            if bytes > 4 {
                file.read_at(chunk.start + 4, &mut first)?;
            }
            let size = word_at(file, chunk.start, chunk.end)?;
            bytes = size.filter(|_| first[0] & 1 != 0).unwrap_or(0).into();
        }
        Ok(bytes / (self.channels * self.sample_bytes) as u64 * self.channels as u64)
    }

    fn decode_differences(self, chunk: &[u8], out: &mut [i16]) -> Result<(), Damage> {
        let (size, data) = split_word(chunk)?;
        let (mut bits, wide) = (Bits::new(data), self.sample_bytes == 2);
        let flags = 1 | u32::from(self.channels == 2) << 1 | u32::from(wide) << 2;
        if bits.read(3) != flags || size != out.len() * self.sample_bytes {
            return Err("a chunk does not have the format of its track");
        }
        let trees = (0..self.channels * self.sample_bytes).map(|_| ByteTree::read(&mut bits));
        let trees = trees.collect::<Result<Vec<_>, _>>()?;
        // A sample of 8 bits is kept in the high byte, where it wraps in the same way.
        for first in out[..self.channels].iter_mut().rev() {
            let high = bits.read(8) << 8;
            *first = if wide { high | bits.read(8) } else { high ^ 0x8000 } as i16;
        }
        for at in self.channels..out.len() {
            let trees = &trees[(at & (self.channels - 1)) * self.sample_bytes..];
            bits.refill();
            let first = trees[0].decode(&mut bits);
            let difference =
                if wide { first | trees[1].decode(&mut bits) << 8 } else { first << 8 };
            out[at] = out[at - self.channels].wrapping_add(difference as i16);
        }
        bits.check()
    }
}

impl Codec for Layout {
    fn decode(&mut self, chunk: &[u8], samples: usize, out: &mut Vec<i16>) -> Result<(), Damage> {
        let start = out.len();
        if self.differences {
            out.resize(start + samples, 0);
            let outcome = self.decode_differences(chunk, &mut out[start..]);
            return outcome.inspect_err(|_| out.truncate(start));
        }
        match self.sample_bytes {
            1 => out.extend(chunk.iter().map(|&byte| (i16::from(byte) - 128) << 8)),
            _ => out.extend(chunk.as_chunks().0.iter().copied().map(i16::from_le_bytes)),
        }
        Ok(())
    }
}

/// The header's word for a track whose chunks come from [`encode_chunk`].
pub fn format_word(rate: u32, channels: usize) -> u32 {
    DIFFERENCES | EXISTS | SIXTEEN_BITS | if channels == 2 { STEREO } else { 0 } | rate
}

/// A whole chunk, with its length, of at least one frame.
pub fn encode_chunk(samples: &[i16], channels: usize) -> Vec<u8> {
    let pairs = samples[channels..].iter().zip(samples);
    let bytes = Vec::from_iter(pairs.flat_map(|(new, old)| new.wrapping_sub(*old).to_le_bytes()));
    let lanes = 2 * channels;
    let lane = |first| Code::of_bytes(bytes.iter().copied().skip(first).step_by(lanes));
    let codes = Vec::from_iter((0..lanes).map(lane));

    let mut out = BitWriter::default();
    out.write(if channels == 2 { 0b111 } else { 0b101 }, 3);
    codes.iter().for_each(|code| code.write_byte_tree(&mut out));
    for first in samples[..channels].iter().rev() {
        out.write(first.cast_unsigned().swap_bytes().into(), 16);
    }
    for (&byte, code) in bytes.iter().zip(codes.iter().cycle()) {
        code.write(&mut out, byte.into());
    }
    let data = out.finish();
    let sizes = [data.len() + 8, 2 * samples.len()].map(|size| (size as u32).to_le_bytes());
    [sizes.as_flattened(), &data].concat()
}
