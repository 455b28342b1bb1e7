//! Identifies Sierra's SCI games, and starts those that can be played.
//!
//! A listed release is known by the sizes and checksums of its files. Any other is known by the
//! name of the game object in its script 0, which is found through the resource map.

mod guess;
mod releases;
#[cfg(test)]
mod tests;
mod title;

use crate::resource::volumes::{MAIN_MAP, Scrutiny, Volumes};
use crate::resource::{Edition, Layout, Resources};
use releases::Row;
use std::sync::Arc;
use wayfarer_core::Result;
use wayfarer_core::detection::{Candidate, Engine, Folder, Launch, Release, table};
use wayfarer_core::game::{Game, Report};
use wayfarer_core::vfs::Vfs;

const ENGINE: &str = "sci";
/// The names of a resource map, in the order in which they are tried.
const MAPS: [&str; 3] = [MAIN_MAP, "resmap.000", "resmap.001"];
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
    let is_later = !games.is_empty() && is_sci2_or_later(folder);
    for game in &mut games {
        let family = match game.platform.as_deref() {
            Some("macintosh") => "Macintosh editions of SCI games",
            Some("amiga") => "Amiga editions of SCI games",
            _ if is_later => "games of SCI2 and later",
            _ => continue,
        };
        game.refusal = Some(format!(
            "Wayfarer identifies {family} but does not play them. \
             ScummVM does: https://www.scummvm.org"
        ));
    }
    games
}

/// Reads a map, and a few of the headers that it points to.
fn glance(folder: &Folder, map: &str) -> Result<Volumes> {
    Volumes::open(folder, &[String::new()], map, Scrutiny::Sample)
}

fn is_sci2_or_later(folder: &Folder) -> bool {
    !folder.has(MAIN_MAP)
        || glance(folder, MAIN_MAP).is_ok_and(|it| it.layout == Layout::Directory32)
}

fn titles() -> impl Iterator<Item = (&'static str, &'static str)> {
    table::titles(include_str!("titles.tsv"))
}

fn candidate(gameid: &str) -> Candidate {
    Candidate::new(ENGINE, gameid, table::title(titles(), gameid))
}

/// The resources of the first game in a folder that can be played.
pub fn open(vfs: &Vfs) -> Option<Result<Resources>> {
    let folder = Some(Folder::new(vfs)).filter(|folder| folder.has(MAIN_MAP))?;
    let game = identify(&folder, &releases::ROWS).into_iter().find(Candidate::is_playable)?;
    Some(Resources::open_as(vfs, edition(&game)))
}

/// What the resource manager needs to know of a candidate.
fn edition(game: &Candidate) -> Edition {
    let has_word = |word: &str| game.extra.split([' ', '/']).any(|own| own == word);
    Edition {
        gameid: game.gameid.clone(),
        language: game.language.clone().unwrap_or_default(),
        is_cd: has_word("CD"),
        is_demo: has_word("Demo"),
    }
}

/// What detection has seen of a copy, which is all that `check` can tell if it cannot be played.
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
    fn start(&self, launch: Launch) -> Result<Box<dyn Game>> {
        let resources = Resources::open_as(&launch.vfs, edition(launch.candidate))?;
        resources.require_start()?;
        crate::game::start(Arc::new(resources), launch)
    }

    fn check(&self, _: &Folder, report: &mut Report) {
        report.counts.extend(self.0.counts.iter().cloned());
        report.faults.extend(self.0.faults.iter().cloned());
    }
}
