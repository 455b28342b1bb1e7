//! The games that the launcher lists: the bundled ones, and those found in a folder.

use crate::locate::{is_cache, is_sources};
use anyhow::{Result, anyhow, bail};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use wayfarer_authoring::build::{self, Header, Sources};
use wayfarer_core::vfs::{Language, inside_archive, name};
use wayfarer_engine::factory::{self, Candidate, Hints, Scan};

/// How many near misses explain that a folder has no game.
const MOST_NOTES: usize = 3;

/// One game folder, archive or bundled game.
#[derive(Clone, Default)]
pub struct Entry {
    /// What `wayfarer play` takes for it: a real path, or a bundled game's id.
    pub game: PathBuf,
    /// The game folder in which it was found. A bundled game has none.
    pub folder: Option<PathBuf>,
    pub title: String,
    pub blurb: String,
    /// All that it may be; never empty.
    pub editions: Vec<Edition>,
    /// The codes of its own language and of its translations; empty if it has just one.
    pub languages: Vec<String>,
    /// Equal for copies of one game.
    pub copy_key: Option<u64>,
    /// Of a game that has to be built.
    pub sources: Option<(Header, Sources)>,
}

#[derive(Clone, Default)]
pub struct Edition {
    pub gameid: String,
    /// Such as `The Longest Journey (Win 4 CD en)`.
    pub description: String,
    /// Such as `Win 4 CD en`.
    pub summary: String,
    pub is_guess: bool,
    /// What picks it from among the entry's editions.
    pub hints: Hints,
    /// Why it cannot be played.
    pub refusal: Option<String>,
}

#[derive(Default)]
pub struct Found {
    pub entries: Vec<Entry>,
    notes: Vec<String>,
}

/// Builds none of them.
pub fn bundled() -> Vec<Entry> {
    let entry = |game: &wayfarer_games::Game| {
        Entry::of_sources(game.id.as_ref(), Sources::embedded(game.files)).ok()
    };
    wayfarer_games::GAMES.iter().filter_map(entry).collect()
}

/// The games in a game folder, at any depth.
pub fn search(folder: &Path) -> Result<Found> {
    let found = scan(folder, true)?;
    // Only a folder that is named by itself is taken for a disc with the game some way down.
    let mut found = if found.entries.is_empty() { scan(folder, false)?.or(found) } else { found };
    found.entries.iter_mut().for_each(|entry| entry.folder = Some(folder.into()));
    Ok(found)
}

/// The games in what a player has dropped, and the path to remember. Any file of a game will do.
pub fn offered(path: &Path) -> Result<(PathBuf, Vec<Entry>)> {
    let path = std::path::absolute(path)?;
    let found = search(&path);
    let has_games = |found: &Result<Found>| found.as_ref().is_ok_and(|it| !it.entries.is_empty());
    let is_archive =
        found.iter().flat_map(|it| &it.entries).any(|it| it.game.starts_with(real(&path)));
    if let Some(parent) = path.parent().filter(|_| path.is_file() && !is_archive)
        && (is_sources(parent) || has_games(&scan(parent, false)))
    {
        return offered(parent);
    }
    let Found { entries, mut notes } = found?;
    if entries.is_empty() {
        notes.truncate(MOST_NOTES);
        notes.insert(0, format!("No game was found in {}", path.display()));
        bail!(notes.join("\n\n"));
    }
    Ok((path, entries))
}

fn scan(folder: &Path, recursive: bool) -> Result<Found> {
    let found = Mutex::new(Found::default());
    let visit = |path: &Path| {
        if !is_sources(path) {
            return !is_cache(path);
        }
        let entry = Sources::from_folder(path).map_err(Into::into);
        let entry = entry.and_then(|sources| Entry::of_sources(&real(path), sources));
        // A checkout's game folder holds the sources of the bundled games.
        let is_bundled = |entry: &Entry| {
            wayfarer_games::GAMES.iter().any(|it| it.id == entry.editions[0].gameid)
        };
        let mut found = found.lock().unwrap_or_else(PoisonError::into_inner);
        // Other programs have a game.toml too.
        let is_game =
            entry.is_ok() || ["places", "questions"].iter().any(|it| path.join(it).is_dir());
        match entry {
            Ok(entry) if path != folder && is_bundled(&entry) => {}
            Ok(entry) => found.entries.push(entry),
            Err(error) if is_game => {
                found.entries.push(Entry::faulty(
                    &real(path),
                    "Its sources have a mistake",
                    &error,
                ));
            }
            Err(error) => found.notes.push(format!("{error:#}")),
        }
        !is_game
    };
    let findings = Scan { recursive, translations: true, visit: &visit }.run(folder)?;
    let mut found = found.into_inner().unwrap_or_else(PoisonError::into_inner);
    let mut by_path = BTreeMap::<_, Vec<_>>::new();
    for here in findings.into_values() {
        found.notes.extend(here.notes);
        here.candidates
            .into_iter()
            .for_each(|it| by_path.entry(it.path.clone()).or_default().push(it));
    }
    found.entries.extend(by_path.values().map(|candidates| Entry::of_candidates(candidates)));
    Ok(found)
}

fn real(path: &Path) -> PathBuf {
    match inside_archive(path) {
        Some((file, inner)) => real(file).join(name::to_os(&inner)),
        None => path.canonicalize().unwrap_or(path.into()),
    }
}

impl Found {
    fn or(self, other: Self) -> Self {
        if self.entries.is_empty() && !other.notes.is_empty() { other } else { self }
    }
}

impl Entry {
    fn of_sources(game: &Path, sources: Sources) -> Result<Self> {
        let (header, _) = build::header(&sources).map_err(|report| mistakes(&report))?;
        let has = |it: &Language| sources.find(&format!("lang/{}.toml", it.name())).is_some();
        let translations = Language::ALL.into_iter().filter(has).map(Language::code);
        let (gameid, description) = (header.id.clone(), header.title.clone());
        Ok(Self {
            game: game.into(),
            folder: None,
            title: header.title.clone(),
            blurb: header.blurb.clone(),
            editions: vec![Edition { gameid, description, ..Edition::default() }],
            languages: languages(&header.language, translations),
            copy_key: None,
            sources: Some((header, sources)),
        })
    }

    fn of_candidates(found: &[Candidate]) -> Self {
        let edition = |game: &Candidate| Edition {
            gameid: game.gameid.clone(),
            description: game.description(),
            summary: game.edition(),
            is_guess: !game.exact,
            hints: Hints::picking(game, found).unwrap_or_default(),
            refusal: game.refusal.clone(),
        };
        // Where the factory would not ask which it is, neither does the launcher.
        let all = factory::one_for_all(found).map_or(found, std::slice::from_ref);
        let mut editions: Vec<_> = all.iter().map(edition).collect();
        editions.sort_by_key(|edition| edition.refusal.is_some());
        let first = all.iter().find(|game| game.is_playable()).unwrap_or(&all[0]);
        let own = first.language.as_deref().filter(|_| all.len() == 1);
        Self {
            game: real(&first.path),
            folder: None,
            title: first.title.clone(),
            blurb: if first.blurb.is_empty() {
                first.notes.join("\n")
            } else {
                first.blurb.clone()
            },
            editions,
            languages: own
                .map(|own| languages(own, first.translations.clone()))
                .unwrap_or_default(),
            copy_key: copy_key(first),
            sources: None,
        }
    }

    /// Stands for a game folder that cannot be read, such as one on a disk that is unplugged.
    pub fn missing(folder: &Path, error: &anyhow::Error) -> Self {
        Self::faulty(folder, "Folder not found", error)
    }

    fn faulty(folder: &Path, summary: &str, error: &anyhow::Error) -> Self {
        let title = folder.file_name().unwrap_or(folder.as_os_str()).display().to_string();
        let (summary, refusal) = (summary.into(), Some(format!("{error:#}")));
        let edition =
            Edition { description: title.clone(), summary, refusal, ..Edition::default() };
        let (game, folder) = (folder.into(), Some(folder.into()));
        Self { game, folder, title, editions: vec![edition], ..Self::default() }
    }

    pub fn is_bundled(&self) -> bool {
        self.folder.is_none()
    }

    pub fn is_playable(&self) -> bool {
        self.editions[0].refusal.is_none()
    }

    /// Where the engine finds its files, after building them if need be.
    pub fn build(&self) -> Result<PathBuf> {
        let Some((_, sources)) = &self.sources else { return Ok(self.game.clone()) };
        let sources = if self.is_bundled() { sources } else { &Sources::from_folder(&self.game)? };
        // A failed build lists its mistakes only on the terminal, which may not be in sight.
        crate::locate::cached(sources).map_err(|error| {
            build::compile(sources).err().map_or(error, |report| mistakes(&report))
        })
    }
}

/// Copies have the same files, whatever their folders and the names that come from those.
fn copy_key(game: &Candidate) -> Option<u64> {
    let files: Vec<_> = game.files.iter().map(|file| (file.size, &file.md5)).collect();
    let is_known = files.iter().any(|(_, md5)| md5.is_some());
    let facts = format!("{} {:?} {files:?}", game.qualified_id(), game.translations);
    is_known.then(|| wayfarer_core::hash::of_bytes(facts.as_bytes()))
}

fn languages(own: &str, translations: impl IntoIterator<Item = &'static str>) -> Vec<String> {
    let others: Vec<_> = translations.into_iter().filter(|code| *code != own).collect();
    let own = (!others.is_empty()).then_some(own);
    own.into_iter().chain(others).map(Into::into).collect()
}

/// The report without its excerpts, which need the even letters of a terminal.
fn mistakes(report: &build::Report) -> anyhow::Error {
    let text = report.render(false);
    let lines = text.lines().map(str::trim).filter_map(|line| {
        ["error: ", "--> ", "= help: "].iter().find_map(|mark| line.strip_prefix(mark))
    });
    anyhow!(lines.collect::<Vec<_>>().join("\n"))
}
