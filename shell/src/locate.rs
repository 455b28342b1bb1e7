//! From GAME to a folder that the engine can open: a bundled game or a folder of sources is built
//! into the user's cache folder, once for each version of the sources and of the compiler.

use crate::building::{compile, finished};
use anyhow::{Context, Result, bail};
use etcetera::BaseStrategy;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use wayfarer_authoring::build::{self, Built, COMPILER_FINGERPRINT, DESCRIPTION, Inputs, Sources};
use wayfarer_core::{hash, typed};

/// How many earlier builds of a game stay, for someone who switches between versions.
const KEPT: usize = 3;
const BUILT: &str = "built";
/// Beside a build's files: what it read of its sources, and how to tell that it is undamaged.
const INPUTS: &str = ".inputs";
const CHECKSUM: &str = ".checksum";

/// The builds that this process may be playing, each with its lock.
static HELD: Mutex<Vec<(PathBuf, File)>> = Mutex::new(Vec::new());

/// The folder or file of the game that `name` stands for. A path wins over a bundled game's id.
pub fn locate(name: &Path) -> Result<PathBuf> {
    if is_sources(name) {
        return cached(&Sources::from_folder(name)?);
    }
    if name.exists() {
        return Ok(name.into());
    }
    let id = name.to_string_lossy();
    let games = wayfarer_games::GAMES;
    if let Some(game) = games.iter().find(|game| game.id.eq_ignore_ascii_case(&id)) {
        return cached(&Sources::embedded(game.files));
    }
    match typed::nearest(&id, games.iter().map(|game| game.id)) {
        Some(near) => {
            bail!("{id}: there is no such folder or bundled game; did you mean `{near}`?")
        }
        None => Ok(name.into()),
    }
}

/// Whether a folder is a game's sources, and no built game.
pub fn is_sources(folder: &Path) -> bool {
    Sources::is_source_folder(folder) && !folder.join(DESCRIPTION).exists()
}

/// As [`locate`], for a command that looks at files as they are, and so builds no source folder.
pub fn files(name: &Path) -> Result<PathBuf> {
    if name.exists() { Ok(name.into()) } else { locate(name) }
}

/// The folder into which these sources have been built.
pub fn cached(sources: &Sources) -> Result<PathBuf> {
    // After a mistake in the header, a whole build lists it with all the others.
    let header = finished(
        build::header(sources).or_else(|report| build::compile(sources).and(Err(report))),
    )?;
    let folder = cache()?.join(&header.id);
    if let Some(entry) = find_build(&folder, sources) {
        return Ok(entry);
    }
    let unwritable =
        || format!("cannot build into {} (WAYFARER_CACHE names another folder)", folder.display());
    fs::create_dir_all(&folder).with_context(unwritable)?;
    // A second copy waits here, and then finds the game built. Without locks, both build it.
    let turn = File::create(folder.join("lock")).with_context(unwritable)?;
    let is_alone = turn.lock().is_ok();
    if let Some(entry) = find_build(&folder, sources) {
        return Ok(entry);
    }
    let watched = sources.watched();
    let built = compile(&watched)?;
    let inputs = watched.inputs();
    let entry = folder.join(entry_name(&inputs));
    if hold(&entry) {
        return Ok(entry);
    }
    if is_alone {
        prune(&folder, &entry);
    }
    let staging = tempfile::tempdir_in(&folder).with_context(unwritable)?;
    built.write_folder(staging.path())?;
    let checksum = Built::checksum(staging.path()).unwrap_or_default().to_string();
    fs::write(staging.path().join(CHECKSUM), checksum).with_context(unwritable)?;
    fs::write(staging.path().join(INPUTS), inputs.to_string()).with_context(unwritable)?;
    let moved = fs::rename(staging.path(), &entry);
    if !hold(&entry) {
        moved.with_context(unwritable)?;
    }
    Ok(entry)
}

/// What a build in the cache has read of its sources.
pub(crate) fn inputs_of(entry: &Path) -> Option<Inputs> {
    Inputs::parse(&fs::read_to_string(entry.join(INPUTS)).ok()?)
}

/// Lets the other builds of a game be pruned, when this one has taken their place.
pub(crate) fn release_others(entry: &Path) {
    let mut held = HELD.lock().unwrap_or_else(PoisonError::into_inner);
    held.retain(|(path, _)| path == entry || path.parent() != entry.parent());
}

fn entry_name(inputs: &Inputs) -> String {
    let compiler = hash::of_bytes(COMPILER_FINGERPRINT.as_bytes());
    format!("{:016x}", hash::mix(compiler, inputs.fingerprint()))
}

/// A whole build by this compiler, for which no file that it read has changed since.
fn find_build(folder: &Path, sources: &Sources) -> Option<PathBuf> {
    fs::read_dir(folder).ok()?.flatten().map(|entry| entry.path()).find(|entry| {
        inputs_of(entry)
            .is_some_and(|it| entry.ends_with(entry_name(&it)) && sources.still_give(&it))
            && hold(entry)
    })
}

fn cache() -> Result<PathBuf> {
    let root = match std::env::var_os("WAYFARER_CACHE").filter(|it| !it.is_empty()) {
        Some(own) => own.into(),
        None => etcetera::choose_base_strategy()?.cache_dir().join("wayfarer"),
    };
    Ok(root.join(BUILT))
}

/// Whether a folder holds the builds, which a search for games passes over.
pub fn is_cache(folder: &Path) -> bool {
    let real = |path: &Path| path.canonicalize().ok();
    folder.ends_with(BUILT) && cache().is_ok_and(|cache| real(&cache) == real(folder))
}

/// Whether a build is there and whole. If so, it is kept from being pruned while we run.
fn hold(entry: &Path) -> bool {
    let Ok(file) = File::open(entry.join(DESCRIPTION)) else { return false };
    // On a file system without locks nothing is pruned.
    let _ = file.lock_shared();
    let checksum = fs::read_to_string(entry.join(CHECKSUM)).unwrap_or_default();
    let is_whole = Built::checksum(entry).is_some_and(|sum| sum.to_string() == checksum)
        && inputs_of(entry).is_some_and(|it| entry.ends_with(entry_name(&it)));
    let mut held = HELD.lock().unwrap_or_else(PoisonError::into_inner);
    if is_whole && held.iter().all(|(path, _)| path != entry) {
        held.push((entry.into(), file));
    }
    is_whole
}

/// Removes old builds that nobody is playing, unfinished ones, and a damaged `entry`.
fn prune(folder: &Path, entry: &Path) {
    let _ = fs::remove_dir_all(entry);
    let builds =
        fs::read_dir(folder).into_iter().flatten().flatten().filter(|it| it.path().is_dir());
    let is_finished = |it: &fs::DirEntry| !it.file_name().to_string_lossy().starts_with('.');
    let mut builds: Vec<_> = builds
        .map(|it| (is_finished(&it), it.metadata().and_then(|it| it.modified()).ok(), it.path()))
        .collect();
    builds.sort_by(|a, b| b.cmp(a));
    for (_, (_, _, path)) in
        builds.iter().enumerate().filter(|(at, (is_finished, ..))| *at >= KEPT || !is_finished)
    {
        let file = File::open(path.join(DESCRIPTION));
        if file.as_ref().map_or(true, |file| file.try_lock().is_ok()) {
            let _ = fs::remove_dir_all(path);
        }
    }
}
