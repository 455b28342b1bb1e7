//! What the first bytes of an index say about the engine that it was made for.

use crate::resource::block::{self, Layout, decoded};
use crate::resource::index::find;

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
    /// Version 5 or later: a chain of blocks, with every byte XORed with `key`.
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
            return block::key(index).map(|key| Self::Blocks { key });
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

/// Whether the length of an index's `MAXS` block allows this version of LucasArts' engine.
pub fn allows(index: &[u8], key: u8, version: u8) -> bool {
    let index = decoded(index, key);
    match find(&index, Layout::Large, "MAXS").ok().map(|block| block.length) {
        Some(26) => version == 5,
        Some(38) => version == 6,
        Some(138) => version == 7,
        Some(176) => version == 8,
        // Only Humongous' games have these.
        Some(40 | 46 | 52) => false,
        _ => true,
    }
}
