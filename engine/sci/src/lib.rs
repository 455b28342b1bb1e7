//! Identifies Sierra's SCI games. There is no engine to play them.
//!
//! A listed release is known by the sizes and checksums of its files. Any other is known by the
//! name of the game object in its script 0, which is found through the resource map.

mod guess;
mod map;
mod releases;
mod script;
#[cfg(test)]
mod tests;
mod unpack;
mod volume;

use releases::Row;
use std::sync::Arc;
use wayfarer_core::detection::{Candidate, Engine, Folder, Release, table};
use wayfarer_core::game::Report;

const ENGINE: &str = "sci";
/// The names of a resource map, in the order in which they are tried.
const MAPS: [&str; 3] = ["resource.map", "resmap.000", "resmap.001"];
/// The first file of a Macintosh release, as it may have been copied.
const MAC_FILES: [&str; 3] = ["data1", "data1.bin", "data1.rsrc"];

/// SCI, for the factory.
pub struct Recogniser;

impl Engine for Recogniser {
    fn name(&self) -> &'static str {
        ENGINE
    }

    fn games(&self) -> Vec<(&'static str, &'static str)> {
        titles().collect()
    }

    fn knows(&self, name: &str) -> bool {
        MAPS.contains(&name) || MAC_FILES.contains(&name)
    }

    fn detect(&self, folder: &Folder, found: &mut Vec<Candidate>) {
        found.extend(identify(folder, &releases::ROWS));
    }
}

fn identify(folder: &Folder, rows: &[Row]) -> Vec<Candidate> {
    let mut games = releases::exact(folder, rows);
    if games.is_empty() {
        games.extend(guess::game(folder, rows));
    }
    games
}

fn titles() -> impl Iterator<Item = (&'static str, &'static str)> {
    table::titles(include_str!("titles.tsv"))
}

fn candidate(gameid: &str) -> Candidate {
    Candidate::new(ENGINE, gameid, table::title(titles(), gameid)).for_scummvm("SCI")
}

/// Detection has seen all that `check` can tell of an SCI game.
struct Verdict(Report);

impl Verdict {
    /// Gives a game its count of something, and the faults of this copy.
    fn attach(game: &mut Candidate, what: &str, count: usize, faults: Vec<String>) {
        game.notes.extend(faults.iter().cloned());
        let report = Report { counts: vec![(what.into(), count)], faults, notes: Vec::new() };
        game.release = Arc::new(Self(report));
    }
}

impl Release for Verdict {
    fn check(&self, _: &Folder, report: &mut Report) {
        report.counts.extend(self.0.counts.iter().cloned());
        report.faults.extend(self.0.faults.iter().cloned());
    }
}
