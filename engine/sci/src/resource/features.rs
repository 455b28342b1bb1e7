//! The dialect of SCI that a game is written in.

use serde::{Deserialize, Serialize};
use std::fmt;

/// A generation of Sierra's interpreter. The oldest is the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Version {
    Sci0Early,
    Sci0Late,
    Sci01,
    /// One generation. The 16-colour editions of later games have the version of their twins.
    Sci1Ega,
    Sci1Early,
    Sci1Middle,
    Sci1Late,
    Sci11,
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Sci0Early => "SCI0 early",
            Self::Sci0Late => "SCI0 late",
            Self::Sci01 => "SCI01",
            Self::Sci1Ega => "SCI1 EGA",
            Self::Sci1Early => "SCI1 early",
            Self::Sci1Middle => "SCI1 middle",
            Self::Sci1Late => "SCI1 late",
            Self::Sci11 => "SCI1.1",
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ViewFormat {
    Ega,
    Vga,
    Vga11,
}

/// What the operand of `lofsa` and `lofss` counts from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Lofs {
    /// The next instruction.
    Relative,
    /// The start of the script. Each export then takes four bytes.
    Absolute,
    Heap,
}

/// Picks the operations of `DoSound` and the format of sounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum SoundFlavour {
    Sci0Early,
    Sci0Late,
    Sci1Early,
    Sci1Late,
}

/// All that differs between games, deduced from their data before they start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Features {
    /// It also decides the format of scripts and the table of kernel calls.
    pub version: Version,
    pub views: ViewFormat,
    pub lofs: Lofs,
    pub sound: SoundFlavour,
    /// Actors are asked `cantBeHere`, not `canBeHere`, and the kernel call is `CantBeHere`.
    pub cant_be_here: bool,
    /// `DoBresen` counts the cycles between two moves. Otherwise scripts do.
    pub kernel_counts_moves: bool,
    /// `DrawPic` and `Graph` take their arguments as in the first games.
    pub old_graphics: bool,
    /// Lines of text break as in the earlier games.
    pub early_wrap: bool,
    /// `Animate` heeds the global that holds the fast cast.
    pub fast_cast: bool,
    /// Cursors are views, not cursor resources.
    pub view_cursors: bool,
    /// The kernel call is `Message`, not `GetMessage`.
    pub message_call: bool,
    /// `MapKeyToDir` adds the direction bit to an event's type. Otherwise it replaces the type.
    pub adds_direction: bool,
    pub parser: bool,
    /// The first font has more than 128 characters.
    pub accented_input: bool,
    /// A palette is merged into the system's, as always before SCI1.1. Otherwise it is copied.
    pub palettes_merge: bool,
    /// The calls that the fans' interpreter adds to SCI1.1.
    pub fan_extensions: bool,
}

impl Features {
    /// The other games have 16 colours.
    pub fn is_vga(&self) -> bool {
        self.views != ViewFormat::Ega
    }

    /// Each feature's name and value, for reports.
    pub fn describe(&self) -> Vec<(&'static str, String)> {
        let either = |holds: bool, yes: &str, no: &str| String::from(if holds { yes } else { no });
        vec![
            ("version", self.version.to_string()),
            ("views", format!("{:?}", self.views)),
            ("lofs", format!("{:?}", self.lofs)),
            ("sound", format!("{:?}", self.sound)),
            ("collisions", either(self.cant_be_here, "cantBeHere", "canBeHere")),
            ("move count", either(self.kernel_counts_moves, "kernel", "script")),
            ("graphics calls", either(self.old_graphics, "old", "new")),
            ("line breaks", either(self.early_wrap, "early", "late")),
            ("fast cast", either(self.fast_cast, "yes", "no")),
            ("cursors", either(self.view_cursors, "views", "resources")),
            ("messages", either(self.message_call, "Message", "GetMessage")),
            ("direction events", either(self.adds_direction, "add", "replace")),
            ("parser", either(self.parser, "yes", "no")),
            ("accented input", either(self.accented_input, "yes", "no")),
            ("palettes", either(self.palettes_merge, "merge", "copy")),
            ("fan extensions", either(self.fan_extensions, "yes", "no")),
        ]
    }
}
