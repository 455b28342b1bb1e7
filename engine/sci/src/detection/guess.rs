//! What can be told of a game that no table lists.

use super::releases::{self, Row};
use super::{MAPS, Verdict, candidate, glance, title};
use crate::resource::script::{ScriptFile, has_old_header};
use crate::resource::volumes::Volumes;
use crate::resource::{FAN_MADE, Id, Kind, LANGUAGES, Layout, Version};
use wayfarer_core::detection::table::{self, LISTED_BYTES, known};
use wayfarer_core::detection::{Candidate, Folder};
use wayfarer_core::{Error, Result};

/// Speech of more than this came on a CD.
const FLOPPY_SPEECH_BYTES: u64 = 10 << 20;
/// The id of a game of which only the family is known.
const UNKNOWN: &str = "sci";
const FIRST_SCRIPT: Id = (Kind::Script, 0);

pub fn game(folder: &Folder, rows: &[Row]) -> Option<Candidate> {
    let maps = MAPS.iter().filter_map(|name| folder.find(name));
    let mut readings: Vec<_> = maps.map(|map| (proven(folder, &map.key), map)).collect();
    readings.sort_by_key(|(volumes, _)| volumes.is_err());
    let (volumes, map) = readings.into_iter().next()?;
    let sound = volumes.as_ref().ok();
    let named = sound.and_then(|it| Some(described(folder, it, Some(object(it)?))));
    let unnamed = || Some(described(folder, sound?, None));
    let Some(mut game) = named.or_else(|| by_map(folder, rows)).or_else(unnamed) else {
        folder.or_note(volumes);
        return None;
    };
    let names = sound.into_iter().flat_map(|it| it.files().into_keys());
    for item in [map].into_iter().chain(names.filter_map(|it| folder.find(it))) {
        folder.sample(&item, LISTED_BYTES);
        game.files.push(folder.fingerprint(&item));
    }
    Some(game)
}

/// Script 0 must be where the map says. Other products have a `RESOURCE.MAP` too.
fn proven(folder: &Folder, map: &str) -> Result<Volumes> {
    let volumes = glance(folder, map)?;
    match volumes.locate(FIRST_SCRIPT) {
        Ok(script) if !script.is_empty() => Ok(volumes),
        _ if folder.has("script.000") || folder.has("0.scr") => Ok(volumes),
        Ok(_) => Err(Error::invalid("script 0 is empty").within(map)),
        Err(error) => Err(error.within("script 0").within(map)),
    }
}

/// The game object's name, and the words in `names.tsv` that are true of the game.
fn object(volumes: &Volumes) -> Option<(String, &'static [&'static str])> {
    let script = volumes.read(FIRST_SCRIPT).ok()?;
    let (file, traits): (_, &[_]) = if volumes.names((Kind::Heap, 0)) {
        let heap = volumes.read((Kind::Heap, 0)).ok()?;
        let file = ScriptFile::from_script_and_heap(script.into(), heap.into());
        match volumes.layout {
            Layout::Directory32 => (file, &["sci32"]),
            _ if volumes.names((Kind::View, 1)) => (file, &["sci11"]),
            _ => (file, &["sci11", "no-view-1"]),
        }
    } else if has_old_header(&script) {
        (
            ScriptFile::from_blocks(script.into(), Version::Sci0Early, false),
            &["early", "old-header"],
        )
    } else {
        (ScriptFile::from_blocks(script.into(), Version::Sci0Late, false), &["early"])
    };
    let name = file.ok()?.first_export()?.name.clone();
    (!name.is_empty()).then_some((name, traits))
}

/// The id of the game with this object and number of scripts, and whether they are few for it.
fn gameid(name: &str, traits: &[&str], scripts: usize) -> (&'static str, bool) {
    let number = |cell: &str, default| cell.parse().unwrap_or(default);
    let fits = |&[own, when, least, most, ..]: &[&str; 6]| {
        own.eq_ignore_ascii_case(name)
            && (when.is_empty() || traits.contains(&when))
            && (number(least, 0)..=number(most, usize::MAX)).contains(&scripts)
    };
    let row = table::rows(include_str!("names.tsv")).find(fits);
    row.map_or((FAN_MADE, false), |[.., id, full]| (id, scripts < number(full, 0)))
}

fn described(folder: &Folder, volumes: &Volumes, object: Option<(String, &[&str])>) -> Candidate {
    let scripts = volumes.ids().filter(|(kind, _)| *kind == Kind::Script).count();
    let listed = object.as_ref().map(|(name, traits)| gameid(name, traits, scripts));
    let (id, is_demo) = listed.unwrap_or((UNKNOWN, false));
    let mut game = candidate(id);
    if [FAN_MADE, UNKNOWN].contains(&id) {
        let name = object.as_ref().map(|(name, _)| name.as_str());
        game.title = title::of(folder, name).unwrap_or(game.title);
    }
    let has_any = |names: &[&str]| names.iter().any(|name| folder.has(name));
    game.platform = known([match () {
        _ if has_any(&["9.pat", "spal", "patch.005", "bank.001"]) => "amiga",
        _ if has_any(&["7.pat", "patch.200"]) => "macintosh",
        _ => "pc",
    }]);
    let language = second_language(volumes).or_else(|| configured_language(folder));
    game.language = known([language.unwrap_or("en")]);
    let speech =
        ["resource.aud", "resaud.001", "audio001.002"].iter().find_map(|it| folder.find(it));
    let is_cd = speech.and_then(|it| folder.size(&it)).is_some_and(|it| it > FLOPPY_SPEECH_BYTES);
    let words = [is_cd.then_some("CD"), is_demo.then_some("Demo")];
    game.extra = words.into_iter().flatten().collect::<Vec<_>>().join(" ");
    let missing = volumes.files().into_iter().filter(|(_, is_present)| !is_present);
    let faults = missing.map(|(name, _)| format!("{name} is missing")).collect();
    Verdict::attach(&mut game, "resources in the map", volumes.ids().count(), faults);
    game
}

/// A game in two languages has both in each text, with a mark between them.
fn second_language(volumes: &Volumes) -> Option<&'static str> {
    let texts = (volumes.layout != Layout::Directory32).then(|| volumes.read((Kind::Text, 0)))?;
    let language = texts.ok()?.windows(2).find_map(|mark| match *mark {
        // Elsewhere a percent sign is more likely to be for `Format`.
        [b'#', letter] | [b'%', letter @ b'J'] => {
            LANGUAGES.iter().find(|language| language.marks.contains(&letter))
        }
        _ => None,
    });
    Some(language?.code)
}

fn configured_language(folder: &Folder) -> Option<&'static str> {
    let mut all = ["resource.cfg", "resource.win"].iter().flat_map(|name| settings(folder, name));
    all.find_map(|(key, value)| {
        let number: u16 = value.parse().ok().filter(|_| key == "language")?;
        LANGUAGES[1..].iter().find(|it| it.number == number).map(|it| it.code)
    })
}

/// The keys, in lower case, and the values in a file of settings.
pub fn settings(folder: &Folder, name: &str) -> Vec<(String, String)> {
    let read = || folder.or_note(folder.open(&*folder.find(name)?)?.head(64 << 10));
    let bytes = read().unwrap_or_default();
    let text = String::from_utf8_lossy(&bytes);
    let pairs = text.split(['\r', '\n', '\x1a', '\u{feff}']).filter_map(|it| it.split_once('='));
    pairs.map(|(key, value)| (key.trim().to_lowercase(), value.trim().into())).collect()
}

/// A listed map with other volumes. Of the nearest releases, only what they share is taken.
fn by_map(folder: &Folder, rows: &[Row]) -> Option<Candidate> {
    let rows = releases::with_map(folder, rows).into_iter();
    let mut near: Vec<_> = rows.map(|row| (row, row.differences(folder))).collect();
    let fewest = near.iter().map(|(_, differences)| differences.len()).min()?;
    near.retain(|(_, differences)| differences.len() == fewest);
    let (first, differences) = &near[0];
    let shared = |cell: fn(&Row) -> &'static str| {
        known([cell(first)]).filter(|_| near.iter().all(|(row, _)| cell(row) == cell(first)))
    };
    let mut game = candidate(first.gameid);
    game.title = shared(|row| row.title).unwrap_or(game.title);
    (game.platform, game.language) = (shared(|row| row.platform), shared(|row| row.language));
    game.extra = shared(|row| row.extra).unwrap_or_default();
    let count = first.files().count();
    Verdict::attach(&mut game, "files of the nearest listed release", count, differences.clone());
    Some(game)
}
