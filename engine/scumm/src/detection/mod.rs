//! Identifies LucasArts' and Humongous' SCUMM games, and starts those that can be played.
//!
//! A file with a known name is looked up by its checksum. On a miss, its first bytes and the files
//! beside it narrow down the variants that use that name.

mod check;
mod container;
mod guess;
mod header;
mod home;
mod identify;
mod image;
mod index;
mod naming;
mod play;
mod tables;
#[cfg(test)]
mod tests;

use wayfarer_core::detection::{Candidate, Engine, Folder};

pub use play::open;

const ENGINE: &str = "scumm";

/// SCUMM, for the factory.
pub struct Recogniser;

impl Engine for Recogniser {
    fn name(&self) -> &'static str {
        ENGINE
    }

    fn games(&self) -> Vec<(&'static str, &'static str)> {
        tables::titles().collect()
    }

    fn knows(&self, name: &str) -> bool {
        home::is_annex(name) || tables::names(name).next().is_some()
    }

    fn detect(&self, folder: &Folder, found: &mut Vec<Candidate>) {
        found.extend(identify::games(folder, &tables::CHECKSUMS));
    }

    fn renamed(&self, gameid: &str) -> Option<&'static str> {
        Some(match gameid {
            "monkey1" | "monkeyega" | "monkeyvga" | "game" => "monkey",
            "mi2demo" => "monkey2",
            "fate" | "playfate" | "indy4" => "atlantis",
            "dottdemo" => "tentacle",
            "loomcd" => "loom",
            "indy3ega" => "indy3",
            "samdemo" => "samnmax",
            _ => return None,
        })
    }

    fn own_packs(&self) -> &'static [&'static str] {
        &["monkey1.pak", "monkey2.pak"]
    }
}
