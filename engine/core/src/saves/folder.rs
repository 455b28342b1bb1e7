//! One game's slots in a save folder, which other games and other running copies may share.

use super::{EXTENSION, Kind, Save, file_stem};
use crate::game::{Game, Slot};
use crate::{Error, Result, limits};
use atomic_write_file::AtomicWriteFile;
use std::collections::BTreeMap;
use std::io::{ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

/// Where a game's saves are kept. The folder is made by the first save.
#[derive(Clone, Debug)]
pub struct Folder {
    path: PathBuf,
    stem: String,
    /// What each file held when it was last read, since a folder may have a thousand.
    known: Arc<Mutex<BTreeMap<PathBuf, (Stamp, Entry)>>>,
}

/// A file's size and time, which change when it is replaced.
type Stamp = (u64, SystemTime);

/// One occupied slot.
#[derive(Clone, Debug)]
pub struct Entry {
    pub slot: Slot,
    pub kind: Kind,
    pub path: PathBuf,
    /// Why the file cannot be read. It still holds its slot, so that no autosave replaces it.
    pub problem: Option<Error>,
}

impl Folder {
    pub fn new(path: &Path, save_name: &str) -> Self {
        Self { path: path.into(), stem: file_stem(save_name), known: Arc::default() }
    }

    /// The file that a save to this slot writes.
    pub fn slot_path(&self, number: u32) -> PathBuf {
        self.path.join(format!("{}-{number:03}.{EXTENSION}", self.stem))
    }

    /// The occupied slots in order. ScummVM's saves are listed if `importer` takes them, except
    /// in a slot where one of ours hides them. One of ours that it would refuse has a `problem`.
    pub fn list(&self, importer: Option<&dyn Game>) -> Result<Vec<Entry>> {
        let mut paths: Vec<PathBuf> = match std::fs::read_dir(&self.path) {
            Ok(entries) => entries.flatten().map(|entry| entry.path()).collect(),
            Err(cause) if cause.kind() == ErrorKind::NotFound => Vec::new(),
            Err(cause) => return Err(Error::io(&self.path, &cause)),
        };
        paths.sort();
        let mut slots = BTreeMap::new();
        for path in paths {
            let Some((stem, number, extension)) = name_parts(&path) else { continue };
            if extension.eq_ignore_ascii_case(EXTENSION) && stem.eq_ignore_ascii_case(&self.stem) {
                slots.insert(number, self.own_entry(number, path, importer));
            } else if let Some(game) = importer
                && game
                    .identity()
                    .import_extension
                    .is_some_and(|it| extension.eq_ignore_ascii_case(it))
                && !slots.contains_key(&number)
            {
                let slot = read(&path).and_then(|bytes| game.describe_import(&bytes));
                // ScummVM's name for a game is the player's choice, but starts with the id.
                if slot.is_ok() || stem.split('-').next() == Some(&self.stem) {
                    slots.insert(number, Entry::new(number, path, slot.map(|s| (s, Kind::Manual))));
                }
            }
        }
        Ok(slots.into_values().collect())
    }

    /// Replaces the save in a slot.
    pub fn store(&self, number: u32, save: &Save) -> Result<()> {
        // Two saves within one step of a coarse clock could have the same stamp.
        self.known().remove(&self.slot_path(number));
        write(&self.slot_path(number), &save.to_bytes())
    }

    /// Gives one of our saves another name. An autosave or a quick save is then no longer replaced.
    pub fn rename(&self, number: u32, name: &str) -> Result<()> {
        let path = self.slot_path(number);
        let mut save = Save::from_bytes(&read(&path)?).map_err(|it| it.within(path.display()))?;
        save.slot.name = name.into();
        save.kind = Kind::Manual;
        self.store(number, &save)
    }

    pub fn delete(&self, number: u32) -> Result<()> {
        let path = self.slot_path(number);
        std::fs::remove_file(&path).map_err(|cause| Error::io(&path, &cause))
    }

    fn own_entry(&self, number: u32, path: PathBuf, game: Option<&dyn Game>) -> Entry {
        let stamp = path.metadata().and_then(|it| Ok((it.len(), it.modified()?))).ok();
        if let Some((_, entry)) = self.known().get(&path).filter(|(old, _)| Some(*old) == stamp) {
            return entry.clone();
        }
        let save = read(&path).and_then(|bytes| Save::from_bytes(&bytes));
        let save =
            save.and_then(|save| game.map_or(Ok(()), |it| save.check_fit(it)).map(|()| save));
        let entry = Entry::new(number, path, save.map(|save| (save.slot, save.kind)));
        if let Some(stamp) = stamp.filter(|_| entry.problem.is_none()) {
            self.known().insert(entry.path.clone(), (stamp, entry.clone()));
        }
        entry
    }

    fn known(&self) -> MutexGuard<'_, BTreeMap<PathBuf, (Stamp, Entry)>> {
        self.known.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Entry {
    pub(crate) fn new(number: u32, path: PathBuf, content: Result<(Slot, Kind)>) -> Self {
        let problem = content.as_ref().err().cloned();
        let unreadable =
            |_| (Slot { name: "(unreadable)".into(), ..Slot::default() }, Kind::Manual);
        let (slot, kind) = content.unwrap_or_else(unreadable);
        Self { slot: Slot { number, ..slot }, kind, path, problem }
    }
}

/// Splits `STEM-NNN.EXTENSION`.
fn name_parts(path: &Path) -> Option<(&str, u32, &str)> {
    let (stem, digits) = path.file_stem()?.to_str()?.rsplit_once('-')?;
    let is_slot = digits.len() == 3 && digits.bytes().all(|byte| byte.is_ascii_digit());
    Some((stem, digits.parse().ok().filter(|_| is_slot)?, path.extension()?.to_str()?))
}

/// Reads a save file whole.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    std::fs::File::open(path)
        .and_then(|file| file.take(limits::SAVE_BYTES.most + 1).read_to_end(&mut bytes))
        .map_err(|cause| Error::io(path, &cause))?;
    limits::SAVE_BYTES.check(bytes.len()).map_err(|error| error.within(path.display()))?;
    Ok(bytes)
}

/// Replaces a file in one step: whatever fails, it holds either the old bytes or the new. A link
/// stays a link.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    make_folder(path.parent().unwrap_or(Path::new("")))?;
    let replace = || {
        let mut file = AtomicWriteFile::open(path.canonicalize().as_deref().unwrap_or(path))?;
        file.write_all(bytes)?;
        file.commit()
    };
    replace().map_err(|cause| Error::io(path, &cause))
}

/// Makes a folder, and those above it, unless it is there.
pub fn make_folder(path: &Path) -> Result<()> {
    std::fs::create_dir_all(path).map_err(|cause| match cause.kind() {
        ErrorKind::AlreadyExists => Error::io(path, &std::io::Error::other("not a folder")),
        _ => Error::io(path, &cause),
    })
}
