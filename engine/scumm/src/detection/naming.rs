//! The name of the file that holds any room of any game.

use super::tables::{Name, Variant};
use crate::resource::naming::{Part, v4_file};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scheme {
    /// A file for each room: `07.LFL`.
    Room,
    /// A file for each disk: `monkey2.001`.
    Disk,
    /// One file holds everything.
    Fixed,
    /// `freddi.he1`, `freddi4.(a)`.
    HePc,
    /// `game.he1`, `game.hea`.
    HeIos,
    /// `SpyFoxSR (a)`.
    HeMac,
    /// `Fatty Bear 1`.
    HeMacBare,
}

impl Scheme {
    pub fn named(name: &str) -> Self {
        match name {
            "room" | "room-steam" => Self::Room,
            "disk" | "disk-steam" => Self::Disk,
            "he-pc" => Self::HePc,
            "he-ios" => Self::HeIos,
            "he-mac" => Self::HeMac,
            "he-mac-bare" => Self::HeMacBare,
            _ => Self::Fixed,
        }
    }
}

/// Fixed at detection, so that no name is ever searched for.
#[derive(Clone, Copy, Debug)]
pub struct Naming {
    pub scheme: Scheme,
    pub pattern: &'static str,
    pub variant: &'static Variant,
}

impl Naming {
    pub fn new(name: &Name, variant: &'static Variant) -> Self {
        Self { scheme: name.scheme, pattern: name.pattern, variant }
    }

    pub fn file(&self, part: Part) -> String {
        let (room, disk) = match part {
            Part::Room { number, disk } => (number, disk),
            Part::Side(digit) => return self.humongous(&digit.to_string()),
        };
        match self.scheme {
            _ if self.variant.version == 4 => v4_file(room, disk),
            Scheme::Room => numbered(self.pattern, room),
            Scheme::Disk => numbered(self.pattern, disk.into()),
            Scheme::Fixed => self.pattern.into(),
            _ => match (self.variant.he, disk) {
                (..70, _) => self.humongous(&disk.to_string()),
                (70..98, _) => self.humongous(if room == 0 { "0" } else { "1" }),
                (_, 1) => self.humongous("a"),
                (_, 2) => self.humongous("b"),
                _ => self.humongous("0"),
            },
        }
    }

    fn humongous(&self, mark: &str) -> String {
        // The two discs of these games have one `b` file between them.
        let shared = ["Blue'sBirthday", "Blue'sTreasureHunt"]
            .into_iter()
            .find(|stem| mark == "b" && self.pattern.starts_with(stem));
        let stem = shared.unwrap_or(self.pattern);
        match (self.scheme, mark) {
            // A Macintosh keeps its cursors in the application.
            (Scheme::HeMac | Scheme::HeMacBare, "3") => stem.into(),
            (Scheme::HeMac, _) => format!("{stem} ({mark})"),
            (Scheme::HeMacBare, _) => format!("{stem} {mark}"),
            (_, "3") if self.variant.gameid == "moonbase" => format!("{stem}.u32"),
            (Scheme::HeIos, "a") => format!("{stem}.hea"),
            (_, "a" | "b") => format!("{stem}.({mark})"),
            _ => format!("{stem}.he{mark}"),
        }
    }
}

/// Fills in a pattern's `%d`, `%02d` or `%03d`.
pub fn numbered(pattern: &str, number: u16) -> String {
    let parts =
        pattern.split_once('%').and_then(|(head, rest)| Some((head, rest.split_once('d')?)));
    let Some((head, (width, tail))) = parts else { return pattern.into() };
    let width: usize = width.parse().unwrap_or(0);
    format!("{head}{number:0width$}{tail}")
}
