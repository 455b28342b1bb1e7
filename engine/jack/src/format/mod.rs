//! The resources inside an SRF archive, each with its reader beside its writer. All integers are
//! big-endian unless a field says otherwise.

pub mod animation;
pub mod header;
pub mod palette;
pub mod rlep;
pub mod sound;
pub mod spans;
pub mod template;
pub mod text;

use serde::{Deserialize, Serialize};
use std::fmt;
use wayfarer_core::gfx::Picture;
use wayfarer_core::{Result, limits};

/// The four bytes that name a resource's type, such as `STR ` or `Mc08`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Tag(pub [u8; 4]);

/// How the resources of a type are laid out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    String,
    Strings,
    CountedStrings,
    Answers,
    Words,
    Header,
    Template,
    Order,
    Used,
    Withdrawn,
    Sound,
    Animation,
    Rlep,
    Palette,
    Unknown,
}

impl Tag {
    pub const STRING: Self = Self(*b"STR ");
    pub const SOUND: Self = Self(*b"snd ");
    pub const HEADER: Self = Self(*b"qhdr");
    pub const OFF3: Self = Self(*b"off3");
    pub const OFF4: Self = Self(*b"off4");
    pub const RLEP: Self = Self(*b"RLEP");
    pub const PALETTE: Self = Self(*b"palt");

    /// The type that holds the takes of a cue slot: `Mc08` for `c08`.
    pub fn of_slot(slot: &str) -> Option<Self> {
        match *slot.as_bytes() {
            [letter @ b'a'..=b'z', tens @ b'0'..=b'9', units @ b'0'..=b'9'] => {
                Some(Self([b'M', letter, tens, units]))
            }
            _ => None,
        }
    }

    /// The type that holds the captions of this type's sounds, under the same ids: `Tsnd` for
    /// `snd `, `Tc08` for `Mc08`. Only Wayfarer's compiler writes these.
    pub fn captions(self) -> Self {
        let [_, a, b, c] = self.0;
        if self == Self::SOUND { Self(*b"Tsnd") } else { Self([b'T', a, b, c]) }
    }

    pub fn layout(self) -> Layout {
        match &self.0 {
            b"STR " | b"Gory" | b"Gibr" | b"Ansr" | b"Hnt1" | b"Hnt2" | b"Hnt3" => Layout::String,
            b"Tsnd" | [b'T', b'a'..=b'z', b'0'..=b'9', b'0'..=b'9'] => Layout::String,
            b"STRL" | b"Root" | b"Mtch" | b"Dcoy" => Layout::Strings,
            b"ANS#" => Layout::Answers,
            b"Wrds" => Layout::Words,
            b"qhdr" => Layout::Header,
            b"GT07" | b"GT21" => Layout::Template,
            b"ordr" => Layout::Order,
            b"Used" => Layout::Used,
            b"Nuke" => Layout::Withdrawn,
            b"snd " | [b'M', b'a'..=b'z', b'0'..=b'9', b'0'..=b'9'] => Layout::Sound,
            b"off3" | b"off4" => Layout::Animation,
            b"RLEP" => Layout::Rlep,
            b"palt" => Layout::Palette,
            other if other == b"3SEx" || other.contains(&b'#') => Layout::CountedStrings,
            _ => Layout::Unknown,
        }
    }
}

impl fmt::Display for Tag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.0.trim_ascii_end().escape_ascii())
    }
}

/// A picture of palette indices, in row order. `None` is transparent.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Indexed {
    pub width: u16,
    pub height: u16,
    pub pixels: Vec<Option<u8>>,
}

impl Indexed {
    pub fn transparent(width: u16, height: u16) -> Result<Self> {
        let area = usize::from(width) * usize::from(height);
        limits::QUIZ_PIXELS.check(area)?;
        Ok(Self { width, height, pixels: vec![None; area] })
    }

    /// Turned over left to right, top to bottom, or both.
    #[must_use]
    pub fn mirrored(mut self, [across, down]: [bool; 2]) -> Self {
        if down {
            self.pixels.reverse();
        }
        if across != down {
            self.pixels.chunks_mut(usize::from(self.width).max(1)).for_each(<[_]>::reverse);
        }
        self
    }

    /// An index past the last colour is black.
    pub fn picture(&self, colours: &[[u8; 3]]) -> Picture {
        let colour = |index: u8| {
            let [r, g, b] = colours.get(usize::from(index)).copied().unwrap_or_default();
            [r, g, b, 255]
        };
        let pixels = self.pixels.iter().map(|pixel| pixel.map_or([0; 4], colour)).collect();
        Picture::new(self.width.into(), self.height.into(), pixels)
    }
}
