//! What names a resource.

use serde::{Deserialize, Serialize};
use std::fmt;

macro_rules! kinds {
    ($($number:literal $kind:ident $name:literal [$($extension:literal),*];)*) => {
        /// The type of a resource.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub enum Kind { $($kind = $number),* }

        impl Kind {
            /// In the order of their numbers.
            pub const ALL: &[Self] = &[$(Self::$kind),*];

            /// The word in messages, and in the names of early patch files.
            pub fn name(self) -> &'static str {
                match self { $(Self::$kind => $name),* }
            }

            /// The endings of later patch files. Of two, the first is for 256 colours.
            pub fn extensions(self) -> &'static [&'static str] {
                match self { $(Self::$kind => &[$($extension),*]),* }
            }
        }
    };
}

kinds! {
    0 View "view" ["v56", "v16"];
    1 Pic "pic" ["p56", "p16"];
    2 Script "script" ["scr"];
    3 Text "text" ["tex"];
    4 Sound "sound" ["snd"];
    5 Memory "memory" [];
    6 Vocab "vocab" ["voc"];
    7 Font "font" ["fon"];
    8 Cursor "cursor" ["cur"];
    9 Patch "patch" ["pat"];
    10 Bitmap "bitmap" ["bit"];
    11 Palette "palette" ["pal"];
    12 CdAudio "cdaudio" ["cda"];
    13 Audio "audio" ["aud"];
    14 Sync "sync" ["syn"];
    15 Message "message" ["msg"];
    16 Map "map" ["map"];
    17 Heap "heap" ["hep"];
    18 Audio36 "audio36" [];
    19 Sync36 "sync36" [];
    20 Translation "xlate" ["trn"];
}

/// Scripts and most files add this to the number of a type.
const TYPE_MARK: u8 = 0x80;

impl Kind {
    /// From a type as a script or a file gives it, with or without 0x80.
    pub fn from_code(code: u16) -> Option<Self> {
        Self::ALL.get(usize::from(code as u8 & !TYPE_MARK)).copied()
    }

    /// The type as files write it.
    pub fn code(self) -> u8 {
        self as u8 | TYPE_MARK
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// A resource's type and number.
pub type Id = (Kind, u16);

/// Names a message, and the speech that goes with it, within a module.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Tuple {
    pub noun: u8,
    pub verb: u8,
    pub condition: u8,
    pub sequence: u8,
}

impl From<[u8; 4]> for Tuple {
    fn from([noun, verb, condition, sequence]: [u8; 4]) -> Self {
        Self { noun, verb, condition, sequence }
    }
}

impl fmt::Display for Tuple {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {} {}", self.noun, self.verb, self.condition, self.sequence)
    }
}

/// Names a recording, or its lip sync.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum AudioId {
    Number(u16),
    Speech { module: u16, tuple: Tuple },
}
