//! The version of the engine that a game was made for, and the game where that matters.

use super::block::Layout;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Version {
    V4,
    V5,
    V6,
}

impl Version {
    pub fn layout(self) -> Layout {
        if self == Self::V4 { Layout::Small } else { Layout::Large }
    }

    /// The length of a block's header.
    pub fn header_bytes(self) -> usize {
        self.layout().header_bytes()
    }

    /// The box number of an actor that is in none.
    pub fn no_box(self) -> u8 {
        if self == Self::V4 { 255 } else { 0 }
    }
}

/// Each of LucasArts' games came with an interpreter of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Title {
    Passport,
    Loom,
    Monkey,
    Monkey2,
    Atlantis,
    Tentacle,
    SamAndMax,
    /// Any other game, whatever its files are called.
    Fan,
}

/// The classes of objects and actors that mean something to the engine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    NeverClip,
    AlwaysClip,
    /// In Sam & Max, an object of this class hides every actor.
    IgnoreBoxes,
    MirrorNorthSouth,
    MirrorEastWest,
    Player,
    Untouchable,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Edition {
    pub version: Version,
    pub title: Title,
}

impl Edition {
    pub fn is(self, title: Title) -> bool {
        self.title == title
    }

    /// Counting the unused actor 0.
    pub fn actor_count(self) -> usize {
        if self.is(Title::SamAndMax) { 30 } else { 13 }
    }

    /// The bit of a class.
    pub fn class(self, class: Class) -> u32 {
        let number = match class {
            Class::NeverClip => 20,
            Class::AlwaysClip => 21,
            Class::IgnoreBoxes => 22,
            Class::MirrorNorthSouth => 29,
            Class::MirrorEastWest => 30,
            Class::Player => 31,
            Class::Untouchable => 32,
        };
        self.class_mask(number).unwrap_or(0)
    }

    /// The bit of the class that a script names. Version 4 has only 24, and renumbers the last.
    pub fn class_mask(self, class: i32) -> Option<u32> {
        let class = match (self.version, class) {
            (Version::V4, 29) => 18,
            (Version::V4, 30) => 19,
            (Version::V4, 31) => 23,
            (Version::V4, 32) => 24,
            _ => class,
        };
        (1..=32).contains(&class).then(|| 1 << (class - 1))
    }
}
