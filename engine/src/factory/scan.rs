//! Detection in a whole tree of folders, in parallel. Each real folder is visited once, and under
//! the same name whatever the order of the threads.

use super::examine::{self, Findings, Occasion};
use super::{ENGINES, built};
use rayon::prelude::*;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use wayfarer_core::detection::Folder;
use wayfarer_core::hash::Table;
use wayfarer_core::replay::folder_of;
use wayfarer_core::vfs::{Archive, Language, State, Vfs, name};
use wayfarer_core::{Error, Result, limits};

/// Each costs a pass over the archive's directory.
const MOST_PACKED_GAMES: usize = 1024;

/// How to search.
pub struct Scan<'a> {
    /// Whether the folders, ZIP files and disc images below are searched too.
    pub recursive: bool,
    /// Whether [`super::Candidate::translations`] has to name the game's overlays.
    pub translations: bool,
    /// Called for each folder, from any thread. Returning `false` leaves that folder out.
    pub visit: &'a (dyn Fn(&Path) -> bool + Sync),
}

impl Scan<'_> {
    /// What was seen at each path, in order of path. Only a fault of `path` itself is an error.
    pub fn run(&self, path: &Path) -> Result<BTreeMap<PathBuf, Findings>> {
        if !path.is_dir() {
            return self.file(path);
        } else if !self.recursive {
            let findings = self.examine(path, &examine::mount(path)?, Occasion::Named);
            return Ok([(path.into(), findings)].into());
        }
        let fault = |cause| Error::io(path, &cause);
        std::fs::read_dir(path).map_err(fault)?;
        let walk = Walk { scan: self, seen: Mutex::default() };
        // Links wait until all that is reached without them has been seen.
        let mut links = BTreeSet::from([path.to_owned()]);
        while let Some(link) = links.pop_first() {
            match link.canonicalize() {
                Ok(real) => walk.folder(&link, &real, 0),
                Err(cause) => walk.note(&link, Error::io(&link, &cause)),
            }
            links.append(&mut walk.seen().links);
        }
        let Seen { mut findings, layers, .. } = std::mem::take(&mut *walk.seen());
        drop_parts(&mut findings, &layers);
        Ok(findings)
    }

    /// A file that is no archive of games stands for its folder, if that is a game.
    fn file(&self, path: &Path) -> Result<BTreeMap<PathBuf, Findings>> {
        let own = self.archive(path);
        let extension = path.extension().unwrap_or_default();
        let is_whole_game = ["zip", "iso"].iter().any(|it| extension.eq_ignore_ascii_case(it));
        if path.is_file() && !is_whole_game && !own.as_ref().is_ok_and(has_games) {
            let folder = Scan { recursive: false, ..*self }.run(folder_of(path));
            if folder.as_ref().is_ok_and(has_games) || super::nearby::is_marker(path) {
                return folder;
            }
        }
        own
    }

    /// An archive is one game, or else holds games in folders at any depth.
    fn archive(&self, path: &Path) -> Result<BTreeMap<PathBuf, Findings>> {
        let top = self.examine(path, &examine::mount(path)?, Occasion::Named);
        let mut found = BTreeMap::from([(path.to_owned(), top)]);
        let Some(archive) = (!has_games(&found)).then(|| Archive::open_path(path).ok()).flatten()
        else {
            return Ok(found);
        };
        let mut games = BTreeSet::<PathBuf>::new();
        for folder in likely_folders(&archive) {
            // What lies inside a game is a part of it.
            if !folder.ancestors().any(|above| games.contains(above)) {
                let (inner, vfs) = (path.join(&folder), Vfs::from(archive.clone()));
                let vfs = vfs.subfolder(folder.as_os_str().as_encoded_bytes());
                let findings = self.examine(&inner, &vfs, Occasion::Passing);
                if !findings.candidates.is_empty() {
                    games.insert(folder);
                    found.insert(inner, findings);
                }
            }
        }
        Ok(found)
    }

    fn examine(&self, path: &Path, vfs: &Vfs, occasion: Occasion) -> Findings {
        let mut findings = examine::examine(path, Folder::new(vfs), occasion);
        for game in findings.candidates.iter_mut().filter(|_| self.translations) {
            if game.path == path {
                examine::add_translations(game, vfs);
            } else if let Ok(pack) = examine::mount(&game.path) {
                examine::add_translations(game, &pack);
            }
        }
        findings
    }
}

fn has_games(found: &BTreeMap<PathBuf, Findings>) -> bool {
    found.values().any(|findings| !findings.candidates.is_empty())
}

/// The folders of an archive in which some engine knows a name, each before those inside it.
fn likely_folders(archive: &Archive) -> BTreeSet<PathBuf> {
    let is_known = |name: &str| name == built::NAME || ENGINES.iter().any(|it| it.knows(name));
    let mut folders = BTreeSet::new();
    for member in archive.members() {
        let parts: Vec<_> = name::parts(member.name()).collect();
        for (depth, part) in parts.iter().enumerate().skip(1) {
            let slash = if depth + 1 < parts.len() { "/" } else { "" };
            let key = String::from_utf8_lossy(part).to_ascii_lowercase() + slash;
            if is_known(&key) && parts[0] != b"__MACOSX" && folders.len() < MOST_PACKED_GAMES {
                folders.insert(parts[..depth].iter().copied().map(name::to_os).collect());
            }
        }
    }
    folders
}

struct Walk<'a> {
    scan: &'a Scan<'a>,
    seen: Mutex<Seen>,
}

#[derive(Default)]
struct Seen {
    real_folders: Table<PathBuf, ()>,
    links: BTreeSet<PathBuf>,
    findings: BTreeMap<PathBuf, Findings>,
    /// Folders inside a game that its `gameinfo.txt` mounts.
    layers: Vec<PathBuf>,
}

impl Walk<'_> {
    fn seen(&self) -> MutexGuard<'_, Seen> {
        self.seen.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn note(&self, path: &Path, fault: Error) {
        self.seen().findings.entry(path.into()).or_default().notes.push(fault.to_string());
    }

    /// Keeps what was seen at a path, and says whether it is a game that has mods and overlays.
    fn record(&self, path: &Path, findings: Findings) -> bool {
        let is_playable = findings.candidates.iter().any(|game| game.is_playable());
        if !(findings.candidates.is_empty() && findings.notes.is_empty()) {
            let mut seen = self.seen();
            let own = seen.findings.entry(path.into()).or_default();
            own.candidates = findings.candidates;
            own.notes.extend(findings.notes);
        }
        is_playable
    }

    fn folder(&self, path: &Path, real: &Path, depth: usize) {
        if self.seen().real_folders.insert(real.into(), ()).is_some() || !(self.scan.visit)(path) {
            return;
        }
        if let Err(fault) = limits::FOLDER_DEPTH.check(depth) {
            return self.note(path, fault.within(path.display()));
        }
        let vfs = Vfs::game(path, &examine::layers()).unwrap_or_else(|fault| {
            self.note(path, fault);
            Vfs::folder(path)
        });
        let is_game = self.record(path, self.scan.examine(path, &vfs, Occasion::Passing));
        let is_archive = |name: &[u8]| {
            let is_named = [".zip", ".iso"].iter().any(|ending| name::ends_with(name, ending));
            !is_game && is_named && !name.starts_with(b"._")
        };
        if is_game {
            self.claim_layers(path, &vfs);
        }
        // A `gameinfo.txt` may have led the layers away from the folder itself.
        let below = vfs.host_paths(path, is_archive);
        let below =
            below.or_else(|| Vfs::folder(path).host_paths(path, is_archive)).unwrap_or_default();
        drop(vfs);
        let enter = |(inner, is_folder): &(PathBuf, bool)| {
            let own = inner.file_name().unwrap_or_default();
            if !is_folder {
                match self.scan.archive(inner) {
                    Ok(found) => found.into_iter().for_each(|(at, it)| _ = self.record(&at, it)),
                    Err(fault) => self.note(inner, fault),
                }
            } else if is_game && ["lang", "mods"].iter().any(|it| own.eq_ignore_ascii_case(it)) {
                // These are layers of the game, however much like games they look.
            } else if inner.is_symlink() {
                self.seen().links.insert(inner.clone());
            } else {
                self.folder(inner, &real.join(own), depth + 1);
            }
        };
        // Starting the threads costs more than a few folders do.
        if below.len() < 8 && depth < 2 {
            below.iter().for_each(enter);
        } else {
            below.par_iter().for_each(enter);
        }
    }

    fn claim_layers(&self, path: &Path, vfs: &Vfs) {
        let roots = [std::path::absolute(path), path.canonicalize()];
        for step in vfs.plan().iter().filter(|step| step.state == State::Mounted) {
            let mut roots = roots.iter().flatten();
            let inner = roots.find_map(|root| Path::new(&step.label).strip_prefix(root).ok());
            self.seen()
                .layers
                .extend(inner.filter(|it| *it != Path::new("")).map(|it| path.join(it)));
        }
    }
}

/// Drops what is only a part of another game: a layer, a translation beside it, or a file that a
/// folder above has already counted as its own.
fn drop_parts(findings: &mut BTreeMap<PathBuf, Findings>, layers: &[PathBuf]) {
    let stem = |path: &Path| match path.extension() {
        Some(_) if !path.is_dir() => path.with_extension(""),
        _ => path.to_owned(),
    };
    let playable =
        findings.iter().filter(|(_, it)| it.candidates.iter().any(|it| it.is_playable()));
    let games: BTreeSet<_> = playable.map(|(path, _)| stem(path)).collect();
    let is_translation = |path: &Path| {
        let name = path.file_stem()?.to_str()?;
        let (game, language) = name.rsplit_once('_')?;
        let is_language = Language::ALL.iter().any(|it| it.name().eq_ignore_ascii_case(language));
        (is_language && games.contains(&path.with_file_name(game))).then_some(())
    };
    let mut claimed = BTreeSet::new();
    findings.retain(|path, here| {
        let chief = |game: &super::Candidate| Some(path.join(&game.files.first()?.name));
        here.candidates.retain(|game| chief(game).is_none_or(|file| !claimed.contains(&file)));
        claimed.extend(here.candidates.iter().filter_map(chief));
        !layers.contains(path) && is_translation(path).is_none()
    });
}
