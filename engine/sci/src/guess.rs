//! What can be told of a game that no table lists.

use super::map::{HEAP, Layout, SCRIPT, TEXT, VIEW};
use super::releases::{self, Row};
use super::volume::Resources;
use super::{MAPS, Verdict, candidate, script};
use wayfarer_core::detection::table::{self, LISTED_BYTES, known};
use wayfarer_core::detection::{Candidate, Folder};

/// Speech of more than this came on a CD.
const FLOPPY_SPEECH_BYTES: u64 = 10 << 20;

pub fn game(folder: &Folder, rows: &[Row]) -> Option<Candidate> {
    let maps: Vec<_> = MAPS.iter().filter_map(|name| folder.find(name)).collect();
    let readings = || maps.iter().flat_map(|map| Resources::readings(folder, map));
    let resources = readings().find(Resources::is_proven);
    let named = resources.as_ref().and_then(|it| Some(described(folder, it, Some(object(it)?))));
    let unnamed = || Some(described(folder, resources.as_ref()?, None));
    let game = named.or_else(|| by_map(folder, rows)).or_else(unnamed);
    if game.is_none() && folder.has("resource.p01") {
        folder.note("resource.p01 and its fellows have yet to be joined into resource.000");
    }
    let map = resources.as_ref().map(|it| &it.map).or(maps.first())?;
    let Some(mut game) = game else {
        let volumes: Vec<_> = readings().filter_map(|it| it.volume_of((SCRIPT, 0))).collect();
        let cause = match (volumes.iter().find(|name| folder.has(name)), volumes.first()) {
            (Some(volume), _) => format!("does not fit {volume}"),
            (None, Some(volume)) => format!("needs {volume}, which is missing"),
            (None, None) => "is damaged, or is not the map of an SCI game".into(),
        };
        folder.note(format_args!("{} {cause}", map.name()));
        return None;
    };
    let volumes = resources.iter().flat_map(Resources::volumes).filter_map(|it| folder.find(&it));
    for item in [map.clone()].into_iter().chain(volumes) {
        folder.sample(&item, LISTED_BYTES);
        game.files.push(folder.fingerprint(&item));
    }
    Some(game)
}

/// The game object's name, and the words in `names.tsv` that are true of the game.
fn object(resources: &Resources) -> Option<(String, &'static [&'static str])> {
    let scripts = resources.read((SCRIPT, 0));
    if !resources.places.contains_key(&(HEAP, 0)) {
        let (name, is_old) = scripts.iter().find_map(|it| script::name_in_blocks(it))?;
        return Some((name, if is_old { &["early", "old-header"] } else { &["early"] }));
    }
    let name = script::name_in_heap(scripts.first()?, resources.read((HEAP, 0)).first()?)?;
    Some(match resources.layout {
        Layout::Directory32 => (name, &["sci32"]),
        _ if resources.places.contains_key(&(VIEW, 1)) => (name, &["sci11"]),
        _ => (name, &["sci11", "no-view-1"]),
    })
}

/// The id of the game with this object and number of scripts, and whether they are few for it.
fn gameid(name: &str, traits: &[&str], scripts: usize) -> (&'static str, bool) {
    let number = |cell: &str, default| cell.parse().unwrap_or(default);
    let fits = |&[own, when, least, most, ..]: &[&str; 6]| {
        own == name
            && (when.is_empty() || traits.contains(&when))
            && (number(least, 0)..=number(most, usize::MAX)).contains(&scripts)
    };
    let row = table::rows(include_str!("names.tsv")).find(fits);
    row.map_or(("sci-fanmade", false), |[.., id, full]| (id, scripts < number(full, 0)))
}

fn described(
    folder: &Folder,
    resources: &Resources,
    object: Option<(String, &[&str])>,
) -> Candidate {
    let scripts = resources.places.keys().filter(|(kind, _)| *kind == SCRIPT).count();
    let (id, is_demo) = object.map_or(("sci", false), |(name, it)| gameid(&name, it, scripts));
    let mut game = candidate(id);
    let has_any = |names: &[&str]| names.iter().any(|name| folder.has(name));
    game.platform = known([match () {
        _ if has_any(&["9.pat", "spal", "patch.005", "bank.001"]) => "amiga",
        _ if has_any(&["7.pat", "patch.200"]) => "macintosh",
        _ => "pc",
    }]);
    let language = second_language(resources).or_else(|| configured_language(folder));
    game.language = known([language.unwrap_or("en")]);
    let speech =
        ["resource.aud", "resaud.001", "audio001.002"].iter().find_map(|it| folder.find(it));
    let is_cd = speech.and_then(|it| folder.size(&it)).is_some_and(|it| it > FLOPPY_SPEECH_BYTES);
    let words = [is_cd.then_some("CD"), is_demo.then_some("Demo")];
    game.extra = words.into_iter().flatten().collect::<Vec<_>>().join(" ");
    let missing = resources.volumes().into_iter().filter(|name| !folder.has(name));
    let faults = missing.map(|name| format!("{name} is missing")).collect();
    Verdict::attach(&mut game, "resources in the map", resources.places.len(), faults);
    game
}

/// A game in two languages has both in each text, with a mark between them.
fn second_language(resources: &Resources) -> Option<&'static str> {
    let texts = (resources.layout != Layout::Directory32).then(|| resources.read((TEXT, 0)))?;
    texts.first()?.windows(2).find_map(|mark| match mark {
        b"#F" => Some("fr"),
        b"#S" => Some("es"),
        b"#I" => Some("it"),
        b"#G" => Some("de"),
        b"#J" | b"#j" | b"%J" => Some("ja"),
        b"#P" => Some("br"),
        _ => None,
    })
}

/// The settings name a language by its country's dialling code.
fn configured_language(folder: &Folder) -> Option<&'static str> {
    let language = |line: &str| {
        let (key, value) = line.split_once('=')?;
        let codes = [(33, "fr"), (34, "es"), (39, "it"), (49, "de"), (81, "ja"), (351, "br")];
        let is_language = key.trim().eq_ignore_ascii_case("language");
        let code: u16 = value.trim().parse().ok().filter(|_| is_language)?;
        codes.into_iter().find(|(own, _)| *own == code).map(|(_, language)| language)
    };
    ["resource.cfg", "resource.win"].iter().find_map(|name| {
        let bytes = folder.or_note(folder.open(&*folder.find(name)?)?.head(64 << 10))?;
        String::from_utf8_lossy(&bytes).split(['\r', '\n', '\x1a', '\u{feff}']).find_map(language)
    })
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
