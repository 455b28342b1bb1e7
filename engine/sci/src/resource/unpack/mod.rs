//! The ways in which resources are packed.

pub mod dcl;
mod reordered;

use wayfarer_core::{Error, Result};
use weezl::decode::Decoder;
use weezl::{BitOrder, LzwStatus};

pub const STORED: u16 = 0;
pub const LZS: u16 = 32;

/// A stream's last bits may lie past its stated size. They read as zeros.
const SLACK_BYTES: usize = 4;

/// SCI1 gave methods 1 and 2 new meanings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Numbering {
    Old,
    New,
}

impl Numbering {
    pub fn matters_to(method: u16) -> bool {
        Method::of(method, Self::Old) != Method::of(method, Self::New)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    Stored,
    /// As in GIF.
    Lzw,
    Huffman,
    /// As in TIFF.
    Lzw1,
    /// LZW1 of a view whose parts were reordered to pack better.
    View,
    /// The same for a picture.
    Picture,
    /// PKWARE's Data Compression Library.
    Dcl,
    /// Stac's, from SCI2 on.
    Lzs,
}

impl Method {
    pub fn of(number: u16, numbering: Numbering) -> Option<Self> {
        Some(match (number, numbering) {
            (STORED, _) => Self::Stored,
            (1, Numbering::Old) => Self::Lzw,
            (2, Numbering::Old) | (1, Numbering::New) => Self::Huffman,
            (2, Numbering::New) => Self::Lzw1,
            (3, _) => Self::View,
            (4, _) => Self::Picture,
            (18..=20, _) => Self::Dcl,
            (LZS, _) => Self::Lzs,
            _ => return None,
        })
    }

    /// Gives exactly `size` bytes.
    pub fn unpack(self, mut packed: Vec<u8>, size: usize) -> Result<Vec<u8>> {
        if self != Self::Stored {
            packed.extend([0; SLACK_BYTES]);
        }
        let lzw1 = || lzw(Decoder::with_tiff_size_switch(BitOrder::Msb, 8), &packed, size);
        let mut bytes = match self {
            Self::Stored => packed,
            Self::Lzw => lzw(Decoder::new(BitOrder::Lsb, 8), &packed, size),
            Self::Huffman => huffman(&packed, size).unwrap_or_default(),
            Self::Lzw1 => lzw1(),
            Self::View => reordered::view(&lzw1(), size)?,
            Self::Picture => reordered::picture(&lzw1(), size)?,
            Self::Dcl => dcl::unpack(&packed, size).unwrap_or_default(),
            Self::Lzs => lzs(&packed, size).unwrap_or_default(),
        };
        if bytes.len() < size {
            let cause = format!("the packed data ({self:?}) does not give the {size} bytes stated");
            return Err(Error::invalid(cause));
        }
        bytes.truncate(size);
        Ok(bytes)
    }
}

/// As much as the stream gives, up to `size` bytes.
fn lzw(mut decoder: Decoder, mut packed: &[u8], size: usize) -> Vec<u8> {
    let mut out = vec![0; size];
    let mut filled = 0;
    while filled < size {
        let step = decoder.decode_bytes(packed, &mut out[filled..]);
        packed = &packed[step.consumed_in..];
        filled += step.consumed_out;
        if !matches!(step.status, Ok(LzwStatus::Ok)) {
            break;
        }
    }
    out.truncate(filled);
    out
}

/// Repeats earlier output, which may run into what it adds.
fn repeat(out: &mut Vec<u8>, distance: usize, length: usize) -> Option<()> {
    let start = out.len().checked_sub(distance).filter(|_| distance > 0)?;
    (start..start + length).for_each(|at| out.push(out[at]));
    Some(())
}

/// Reads each byte from its high bit.
struct Bits<'a> {
    bytes: &'a [u8],
    at: usize,
}

impl Bits<'_> {
    #[inline]
    fn take(&mut self, count: usize) -> Option<usize> {
        let mut value = 0;
        for at in self.at..self.at + count {
            value = (value << 1) | usize::from((self.bytes.get(at / 8)? >> (7 - at % 8)) & 1);
        }
        self.at += count;
        Some(value)
    }
}

/// A tree of (value, links) pairs. A right link of 0 is followed by a byte that is not in the tree.
fn huffman(packed: &[u8], size: usize) -> Option<Vec<u8>> {
    let (&[count, end], rest) = packed.split_first_chunk()?;
    let (nodes, bytes) = rest.split_at_checked(2 * usize::from(count))?;
    let (nodes, _) = nodes.as_chunks();
    let mut bits = Bits { bytes, at: 0 };
    let mut next = || {
        let mut node = 0;
        loop {
            let &[value, links] = nodes.get(node)?;
            if links == 0 {
                return Some(value);
            }
            node += usize::from(match (bits.take(1)?, links & 15) {
                (0, _) => links >> 4,
                (_, 0) => return Some(bits.take(8)? as u8).filter(|&byte| byte != end),
                (_, right) => right,
            });
        }
    };
    (0..size).map(|_| next()).collect()
}

/// As in RFC 1974.
fn lzs(bytes: &[u8], size: usize) -> Option<Vec<u8>> {
    let (mut bits, mut out) = (Bits { bytes, at: 0 }, Vec::new());
    while out.len() < size {
        if bits.take(1)? == 0 {
            out.push(bits.take(8)? as u8);
            continue;
        }
        let width = if bits.take(1)? == 1 { 7 } else { 11 };
        let distance = bits.take(width)?;
        let mut length = 2;
        // A field that is all ones is followed by another.
        for width in [2, 2].into_iter().chain(std::iter::repeat(4)) {
            let field = bits.take(width)?;
            length += field;
            if field + 1 < 1 << width {
                break;
            }
        }
        repeat(&mut out, distance, length.min(size))?;
    }
    Some(out)
}
