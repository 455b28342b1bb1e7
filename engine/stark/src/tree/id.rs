//! How state names a resource, so that it outlives an unloaded tree and a rebuilt game.

use crate::format::xrc::{Kind, Reference, Step};
use serde::{Deserialize, Serialize};

/// One archive's tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum TreeId {
    Root,
    Static,
    Menu(Menu),
    Level(u16),
    /// A level's index, then the location's.
    Location(u16, u16),
}

impl TreeId {
    pub const GLOBAL: Self = Self::Level(0);

    /// A location as scripts and saves name it. Like C, this reads the leading digits after any
    /// `0x`, and takes an empty text for 0.
    pub fn from_hex(level: &[u8], location: &[u8]) -> Option<Self> {
        let number = |text: &[u8]| {
            let text = text.trim_ascii_start();
            let text = match text {
                [] => b"0",
                [b'0', b'x' | b'X', rest @ ..] => rest,
                text => text,
            };
            let digits = text.iter().take_while(|byte| byte.is_ascii_hexdigit()).count();
            u16::from_str_radix(str::from_utf8(&text[..digits]).ok()?, 16).ok()
        };
        Some(Self::Location(number(level)?, number(location)?))
    }

    /// The level of a location; any other tree itself.
    #[must_use]
    pub fn level(self) -> Self {
        match self {
            Self::Location(level, _) => Self::Level(level),
            other => other,
        }
    }

    /// Whether it belongs to the interface, which lives on while the world is frozen or gone.
    pub fn is_interface(self) -> bool {
        matches!(self, Self::Static | Self::Menu(_))
    }
}

/// The location behind one menu screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Menu {
    Main,
    Settings,
    Slots,
    Index,
    Pages,
    Log,
    Videos,
}

impl Menu {
    pub const ALL: [Self; 7] = [
        Self::Main,
        Self::Settings,
        Self::Slots,
        Self::Index,
        Self::Pages,
        Self::Log,
        Self::Videos,
    ];

    /// The name of its folder, archive and root.
    pub fn name(self) -> &'static str {
        match self {
            Self::Main => "MainMenuLocation",
            Self::Settings => "OptionLocation",
            Self::Slots => "LoadSaveLocation",
            Self::Index => "DiaryIndexLocation",
            Self::Pages => "DiaryPages",
            Self::Log => "DiaryLog",
            Self::Videos => "DiaryFMV",
        }
    }
}

/// A resource's address: its tree, and a digest of the (type, index) steps within that tree.
/// The digest keeps ids small and `Copy`, and finds the resource in one look-up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Id {
    pub tree: TreeId,
    pub key: u64,
}

impl Id {
    pub fn root(tree: TreeId) -> Self {
        Self { tree, key: 0 }
    }

    #[must_use]
    pub fn child(self, step: Step) -> Self {
        Self { tree: self.tree, key: child_key(self.key, step, 0) }
    }

    /// The id of what a reference in the world's data names, whether or not that exists.
    pub fn of(reference: &Reference) -> Option<Self> {
        let (tree, steps) = split(TreeId::Root, reference)?;
        Some(Self { tree, key: path_key(steps) })
    }
}

/// The tree in which a reference ends, and the steps within that tree. In the interface's own
/// data, Level and Location steps mean the static level and the same menu.
#[inline]
pub fn split(from: TreeId, reference: &Reference) -> Option<(TreeId, &[Step])> {
    Some(match reference.0.as_slice() {
        [] => return None,
        [
            Step { kind: Kind::LEVEL, index: level },
            Step { kind: Kind::LOCATION, index },
            rest @ ..,
        ] => (if from.is_interface() { from } else { TreeId::Location(*level, *index) }, rest),
        [Step { kind: Kind::LEVEL, index }, rest @ ..] => {
            (if from.is_interface() { TreeId::Static } else { TreeId::Level(*index) }, rest)
        }
        steps => (TreeId::Root, steps),
    })
}

#[inline]
pub(super) fn path_key(steps: &[Step]) -> u64 {
    steps.iter().fold(0, |key, &step| child_key(key, step, 0))
}

/// Saves hold these digests, so the formula never changes.
#[inline]
pub(super) fn child_key(parent: u64, step: Step, repeat: u32) -> u64 {
    let step = u64::from(repeat) << 24 | u64::from(step.kind.0) << 16 | u64::from(step.index);
    wayfarer_core::hash::mix(parent, step)
}
