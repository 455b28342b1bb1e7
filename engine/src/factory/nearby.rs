//! Finding the game that someone means by a folder above it, or by a front end's marker.

use super::examine::Findings;
use super::{Hints, Scan};
use std::collections::BTreeSet;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use wayfarer_core::detection::Candidate;
use wayfarer_core::replay::folder_of;
use wayfarer_core::{Error, Result, typed};

/// More than an install has, and few enough that naming a whole disk is refused at once.
const MOST_FOLDERS: usize = 2000;
const MOST_LISTED: usize = 20;

/// The candidates at `path`, or else those below it. Several games there are an error that lists
/// them, unless the hints leave one.
pub fn findings(path: &Path, hints: &Hints) -> Result<Findings> {
    let translations = hints.language.is_some();
    let here = Scan { recursive: false, translations, visit: &|_| true }.run(path)?;
    let mut findings = Findings::default();
    here.into_values().for_each(|it| findings.append(it));
    let folder = if is_marker(path) { folder_of(path) } else { path };
    if findings.candidates.is_empty() && folder.is_dir() {
        let visited = AtomicUsize::new(0);
        let visit = |_: &Path| visited.fetch_add(1, Ordering::Relaxed) < MOST_FOLDERS;
        let below = Scan { recursive: true, translations, visit: &visit }.run(folder)?;
        if visited.into_inner() > MOST_FOLDERS {
            findings.notes.push(format!("its more than {MOST_FOLDERS} folders were not searched"));
        } else {
            findings.candidates.extend(below.into_values().flat_map(|it| it.candidates));
        }
    }
    narrow(&mut findings.candidates, marked_game(path).as_ref());
    if places(&findings.candidates).len() > 1 {
        let hints = hints.normalised(&findings.candidates)?;
        narrow(&mut findings.candidates, Some(&hints));
    }
    match places(&findings.candidates).len() {
        0 | 1 => Ok(findings),
        _ => Err(several(&findings.candidates).within(path.display())),
    }
}

/// Front ends keep a file `NAME.scummvm` with each game, and hand that to the program.
pub fn is_marker(path: &Path) -> bool {
    path.extension().is_some_and(|it| it.eq_ignore_ascii_case("scummvm")) && path.is_file()
}

/// A marker holds the game's id, or is named after it.
fn marked_game(path: &Path) -> Option<Hints> {
    let text = is_marker(path).then(|| typed::read(path).unwrap_or_default())?;
    let stem = path.file_stem()?.to_str();
    let id = text.split_whitespace().next().or(stem)?;
    Some(Hints { game: Some(id.to_lowercase()), ..Hints::default() })
}

/// Keeps those that meet the hints, if any does.
fn narrow(candidates: &mut Vec<Candidate>, hints: Option<&Hints>) {
    let Some(hints) = hints else { return };
    if candidates.iter().any(|game| hints.objection(game).is_none()) {
        candidates.retain(|game| hints.objection(game).is_none());
    }
}

fn places(candidates: &[Candidate]) -> BTreeSet<&Path> {
    candidates.iter().map(|game| game.path.as_path()).collect()
}

fn several(candidates: &[Candidate]) -> Error {
    let places = places(candidates);
    let mut text = format!("it holds {} games. Name one of them:", places.len());
    for place in places.iter().take(MOST_LISTED) {
        let game = candidates.iter().find(|game| game.path == *place);
        let description = game.map(Candidate::description).unwrap_or_default();
        text += &format!("\n  {}  {description}", super::choose::quoted(&place.to_string_lossy()));
    }
    if places.len() > MOST_LISTED {
        text += "\n  and more, which `wayfarer detect --recursive` lists";
    }
    Error::invalid(text)
}
