//! The one pass over a folder that serves all engines.

use super::ENGINES;
use super::built::{self, Description};
use std::path::Path;
use wayfarer_core::detection::{Candidate, Folder};
use wayfarer_core::vfs::{Format, GameLayers, Language, Vfs, inside_archive};
use wayfarer_core::{Error, Result};

/// What was seen in one folder or archive.
#[derive(Default)]
pub struct Findings {
    /// Exact ones first; then by engine, id and the order of the tables.
    pub candidates: Vec<Candidate>,
    /// Near misses, and files that could not be read.
    pub notes: Vec<String>,
}

impl Findings {
    pub(super) fn append(&mut self, other: Self) {
        self.candidates.extend(other.candidates);
        self.notes.extend(other.notes);
    }
}

/// Why a folder is looked at.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Occasion {
    /// The user named it, so it is worth a look into its subfolders.
    Named,
    /// A scan came by, which will get to the subfolders itself.
    Passing,
}

/// A game's own layers, with neither mods nor a translation.
pub fn mount(path: &Path) -> Result<Vfs> {
    if inside_archive(path).is_some() {
        return Vfs::game(path, &layers());
    }
    let metadata = std::fs::metadata(path).map_err(|cause| Error::io(path, &cause))?;
    let name = path.file_name().unwrap_or_default().as_encoded_bytes();
    let is_expected = Format::by_name(name).is_some() || name.eq_ignore_ascii_case(b"gameinfo.txt");
    Vfs::game(path, &layers()).map_err(|error| {
        if metadata.is_dir() || is_expected {
            return error;
        }
        let cause = "this is neither a folder nor an archive; name the folder that holds the game";
        Error::invalid(cause).within(path.display())
    })
}

pub fn layers() -> GameLayers {
    let not_packs = ENGINES.iter().flat_map(|engine| engine.own_packs()).copied().collect();
    GameLayers { not_packs, ..GameLayers::default() }
}

pub fn examine(path: &Path, folder: Folder, occasion: Occasion) -> Findings {
    let mut candidates = Vec::new();
    if let Some(item) = folder.find(built::NAME) {
        candidates = packed_games(path, folder.vfs());
        if candidates.is_empty()
            && let Some(file) = folder.open(&item)
            && let Some(description) = folder.or_note(Description::read(file))
        {
            let game = description.candidate(&folder).map_err(|error| error.within(item.name()));
            candidates.extend(folder.or_note(game));
        }
    } else {
        ask_engines(&folder, occasion, &mut candidates);
    }
    for game in candidates.iter_mut().filter(|game| game.path.as_os_str().is_empty()) {
        game.path = path.into();
    }
    candidates
        .sort_by(|a, b| (!a.exact, a.engine, &a.gameid).cmp(&(!b.exact, b.engine, &b.gameid)));
    Findings { candidates, notes: folder.into_notes() }
}

fn ask_engines(folder: &Folder, occasion: Occasion, found: &mut Vec<Candidate>) {
    let items = folder.list("");
    for engine in ENGINES {
        if items.iter().any(|item| engine.knows(&item.key)) {
            engine.detect(folder, found);
        }
    }
    if !found.is_empty() {
        return;
    }
    let is_known = |name: &str| ENGINES.iter().any(|engine| engine.knows(name));
    if let Some(item) = items.iter().find(|it| it.key.strip_suffix(";1").is_some_and(is_known)) {
        let name = item.name();
        folder.note(format_args!("{name} still has the `;1` of a CD; take it off all the names"));
    }
    if occasion == Occasion::Named {
        ENGINES.iter().for_each(|engine| engine.search(folder, found));
    }
}

/// A folder's packs are layers of one game, unless they say that they are different games.
fn packed_games(path: &Path, vfs: &Vfs) -> Vec<Candidate> {
    let packs: Vec<_> = vfs.which(built::NAME).iter().map(|found| found.layer()).collect();
    let is_here =
        |pack: &String| Path::new(pack).parent() == Some(path) && Path::new(pack).is_file();
    if packs.len() < 2 || !packs.iter().all(is_here) {
        return Vec::new();
    }
    let games: Vec<_> =
        packs.iter().flat_map(|pack| super::detect(pack.as_ref())).flatten().collect();
    if games.iter().all(|game| game.gameid == games[0].gameid) { Vec::new() } else { games }
}

/// Adds the languages of the game's overlays, for which the folder above has to be listed.
pub fn add_translations(game: &mut Candidate, vfs: &Vfs) {
    if game.is_playable() {
        game.translations.extend(vfs.languages().into_iter().map(Language::code));
    }
}
