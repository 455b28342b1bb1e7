//! Tagged blocks, of which every index and data file is made, and shared runs of bytes.

use std::ops::{Deref, Range};
use std::sync::Arc;

/// What every byte of most files is XORed with.
pub const KEY: u8 = 0x69;

/// The key of an index of version 5 or later, if it begins like one.
pub fn key(index: &[u8]) -> Option<u8> {
    let tag: &[u8; 4] = index.first_chunk()?;
    [KEY, 0].into_iter().find(|key| matches!(&tag.map(|byte| byte ^ key), b"RNAM" | b"MAXS"))
}

pub fn decoded(bytes: impl Into<Vec<u8>>, key: u8) -> Vec<u8> {
    let mut bytes = bytes.into();
    bytes.iter_mut().for_each(|byte| *byte ^= key);
    bytes
}

#[inline]
pub fn u16_at(bytes: &[u8], offset: usize) -> Option<u16> {
    Some(u16::from_le_bytes(*bytes.get(offset..)?.first_chunk()?))
}

#[inline]
pub fn u32_at(bytes: &[u8], offset: usize) -> Option<u32> {
    Some(u32::from_le_bytes(*bytes.get(offset..)?.first_chunk()?))
}

/// The form of a block's header.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// Up to version 4: a little-endian length, then two letters.
    Small,
    /// Four letters, then a big-endian length.
    Large,
}

impl Layout {
    pub fn header_bytes(self) -> usize {
        match self {
            Self::Small => 6,
            Self::Large => 8,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Block<'a> {
    pub tag: &'a [u8],
    /// As declared, the header included.
    pub length: usize,
    /// Header and payload, as far as they are there.
    pub bytes: &'a [u8],
    pub body: &'a [u8],
    layout: Layout,
}

impl<'a> Block<'a> {
    pub fn at(data: &'a [u8], offset: usize, layout: Layout) -> Option<Self> {
        let data = data.get(offset..)?;
        let (first, second) = data.get(..layout.header_bytes())?.split_at(4);
        let (tag, length) = match layout {
            Layout::Small => (second, u32::from_le_bytes(*first.first_chunk()?)),
            Layout::Large => (first, u32::from_be_bytes(*second.first_chunk()?)),
        };
        let length = length as usize;
        let bytes = &data[..length.min(data.len())];
        Some(Self { tag, length, bytes, body: bytes.get(layout.header_bytes()..)?, layout })
    }

    pub fn is_whole(&self) -> bool {
        self.bytes.len() == self.length
    }

    /// The blocks in the payload, up to the first that does not fit.
    pub fn children(&self) -> impl Iterator<Item = Block<'a>> + use<'a> {
        blocks(self.body, self.layout).take_while(Block::is_whole)
    }

    pub fn child(&self, tag: &str) -> Option<Block<'a>> {
        self.children().find(|block| block.tag == tag.as_bytes())
    }
}

/// A run of blocks. The last may be cut short.
pub fn blocks(mut rest: &[u8], layout: Layout) -> impl Iterator<Item = Block<'_>> {
    std::iter::from_fn(move || {
        let block = Block::at(rest, 0, layout)?;
        rest = &rest[block.bytes.len()..];
        Some(block)
    })
}

/// A part of a file, which is cheap to copy.
#[derive(Clone, Default)]
pub struct Bytes {
    file: Arc<Vec<u8>>,
    range: Range<usize>,
}

impl Bytes {
    /// All but the first `skipped` bytes.
    pub fn tail(&self, skipped: usize) -> Self {
        let start = self.range.start + skipped.min(self.range.len());
        Self { file: self.file.clone(), range: start..self.range.end }
    }

    /// A slice that was borrowed from these bytes, shared in the same way.
    pub fn part(&self, slice: &[u8]) -> Self {
        let mut part = self.onwards(slice);
        part.range.end = part.range.end.min(part.range.start + slice.len());
        part
    }

    /// From the start of a slice that was borrowed from these bytes to their end.
    pub fn onwards(&self, slice: &[u8]) -> Self {
        self.tail(slice.as_ptr().addr().wrapping_sub(self.as_ptr().addr()))
    }
}

impl From<Vec<u8>> for Bytes {
    fn from(bytes: Vec<u8>) -> Self {
        Self { range: 0..bytes.len(), file: Arc::new(bytes) }
    }
}

impl Deref for Bytes {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        &self.file[self.range.clone()]
    }
}

impl std::fmt::Debug for Bytes {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} bytes", self.len())
    }
}
