//! What the first bytes of an index say about the engine that it was made for.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Header {
    V1,
    /// Version 2, or version 3 with 16 colours.
    OldBundle,
    /// Version 3 with 256 colours.
    Small,
    /// Extracted from the disks or the ROM of this platform.
    Extracted(&'static str),
    V4,
    /// Version 5 or later: a chain of [`blocks`], with every byte XORed with `key`.
    Blocks {
        key: u8,
    },
}

impl Header {
    /// Three families are told apart by the pattern of their names alone.
    pub fn read(pattern: &str, index: &[u8]) -> Option<Self> {
        if pattern.starts_with("%03d") {
            return matches!(index.get(4..6)?, b"RN" | b"0R").then_some(Self::V4);
        }
        if !pattern.starts_with("%02d") {
            let tag = index.get(..4)?;
            let opens = |key: &u8| matches!(&decoded(tag, *key)[..], b"RNAM" | b"MAXS");
            return [0x69, 0].into_iter().find(opens).map(|key| Self::Blocks { key });
        }
        Some(match index {
            [0xce, 0xf5, ..] => Self::V1,
            [0xff, 0xfe, ..] => Self::OldBundle,
            [0xcd, 0xfe, ..] => Self::Extracted("c64"),
            [0xcd, 0xff, ..] => Self::Extracted("2gs"),
            [0xbc, 0xb9, ..] => Self::Extracted("nes"),
            [_, _, _, _, b'0', b'R', ..] => Self::Small,
            _ => return None,
        })
    }
}

pub fn decoded(bytes: &[u8], key: u8) -> Vec<u8> {
    bytes.iter().map(|byte| byte ^ key).collect()
}

pub struct Block<'a> {
    pub tag: &'a [u8],
    /// As declared, the eight bytes of tag and length included.
    pub length: usize,
    /// As much of it as is there.
    pub body: &'a [u8],
}

/// The blocks of a decoded index from version 5 on.
pub fn blocks(mut rest: &[u8]) -> impl Iterator<Item = Block<'_>> {
    std::iter::from_fn(move || {
        let (tag, after) = rest.split_at_checked(4)?;
        let (length, after) = after.split_first_chunk()?;
        let length = u32::from_be_bytes(*length) as usize;
        let body;
        (body, rest) = after.split_at(length.checked_sub(8)?.min(after.len()));
        Some(Block { tag, length, body })
    })
}

/// Whether the length of an index's `MAXS` block allows this version of LucasArts' engine.
pub fn allows(index: &[u8], key: u8, version: u8) -> bool {
    let index = decoded(index, key);
    match blocks(&index).find(|block| block.tag == b"MAXS").map(|block| block.length) {
        Some(26) => version == 5,
        Some(38) => version == 6,
        Some(138) => version == 7,
        Some(176) => version == 8,
        // Only Humongous' games have these.
        Some(40 | 46 | 52) => false,
        _ => true,
    }
}
