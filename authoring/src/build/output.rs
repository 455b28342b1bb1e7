//! A built game in memory, and the safe ways of writing it.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use wayfarer_core::vfs::{Archive, Xarc, safe_path, write_pak};
use wayfarer_core::{Error, Result};
use wayfarer_stark::format::xrc::{Resource, Xrc};

/// The file that tells detection what a built game is.
pub const DESCRIPTION: &str = wayfarer_engine::factory::built::NAME;
/// Lists what a build put into a folder, so that the next one touches nothing else.
const RECORD: &str = ".built";

/// A game's files, by their path with `/` between folders.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Built {
    pub files: BTreeMap<String, Vec<u8>>,
}

impl Built {
    pub fn add(&mut self, path: impl Into<String>, bytes: impl Into<Vec<u8>>) {
        self.files.insert(path.into(), bytes.into());
    }

    /// The resource tree of a Stark archive, such as `45/00/00.xarc`.
    pub fn tree(&self, archive: &str) -> Result<Resource> {
        let (xarc, member) = self.archive(archive)?;
        Ok(Xrc::read(&xarc.members[member].data)?.root)
    }

    /// Changes that tree, for a test that needs data which no source gives.
    pub fn edit_tree(&mut self, archive: &str, edit: impl FnOnce(&mut Resource)) -> Result<()> {
        let (mut xarc, member) = self.archive(archive)?;
        let mut root = Xrc::read(&xarc.members[member].data)?.root;
        edit(&mut root);
        xarc.members[member].data = root.write()?;
        self.add(archive, xarc.to_bytes()?);
        Ok(())
    }

    fn archive(&self, path: &str) -> Result<(Xarc, usize)> {
        let missing = || Error::not_found(format!("the game has no tree in {path}"));
        let xarc = Xarc::parse(self.files.get(path).ok_or_else(missing)?)?;
        let tree = xarc.members.iter().position(|it| it.name.ends_with(b".xrc"));
        Ok((xarc, tree.ok_or_else(missing)?))
    }

    /// Writes the game into a folder that is new, empty or an earlier build. Of an earlier build,
    /// nothing changes until every new file is on disk, and files added to it since are kept.
    pub fn write_folder(&self, folder: &Path) -> Result<()> {
        let fault = |path: &Path| {
            let path = path.to_owned();
            move |cause| Error::io(&path, &cause)
        };
        let old = earlier_build(folder)?;
        let new: BTreeSet<PathBuf> = self.files.keys().map(safe_path).collect();
        new.iter().try_for_each(|path| check_target(folder, path, old.contains(path)))?;

        fs::create_dir_all(folder).map_err(fault(folder))?;
        let staging = tempfile::tempdir_in(folder).map_err(fault(folder))?;
        let staged = |number: usize| staging.path().join(number.to_string());
        for (number, bytes) in self.files.values().enumerate() {
            fs::write(staged(number), bytes).map_err(fault(folder))?;
        }
        let record = |paths: &BTreeSet<PathBuf>| {
            let lines: String = paths.iter().map(|path| format!("{}\n", path.display())).collect();
            let draft = staging.path().join(RECORD);
            fs::write(&draft, lines.replace('\\', "/"))
                .and_then(|()| fs::rename(draft, folder.join(RECORD)))
                .map_err(fault(folder))
        };
        record(&(&old | &new))?;
        for stale in old.difference(&new).filter(|it| check_target(folder, it, true).is_ok()) {
            // A file that is gone already and a folder that holds other files are both in order.
            let _ = fs::remove_file(folder.join(stale));
            for parent in stale.ancestors().skip(1).filter(|it| *it != Path::new("")) {
                let _ = fs::remove_dir(folder.join(parent));
            }
        }
        for (number, path) in self.files.keys().enumerate() {
            let target = folder.join(safe_path(path));
            fs::create_dir_all(target.parent().unwrap_or(folder)).map_err(fault(&target))?;
            fs::rename(staged(number), &target).map_err(fault(&target))?;
        }
        record(&new)
    }

    /// Whether a folder still has every file that a build put there.
    pub fn is_whole(folder: &Path) -> bool {
        let record = fs::read_to_string(folder.join(RECORD));
        record.is_ok_and(|paths| paths.lines().all(|path| folder.join(path).is_file()))
    }

    /// The game as one PAK. Each translation is a PAK inside it, as names are limited to 55 bytes.
    pub fn to_pak(&self) -> Result<Vec<u8>> {
        let (mut plain, mut translations) = (Vec::new(), BTreeMap::<_, Vec<_>>::new());
        for (path, bytes) in &self.files {
            match path.strip_prefix("lang/").and_then(|rest| rest.split_once('/')) {
                Some((language, rest)) => {
                    translations.entry(language).or_default().push((rest, bytes))
                }
                None => plain.push((path.clone(), bytes)),
            }
        }
        let nested = translations
            .into_iter()
            .map(|(language, files)| Ok((format!("lang/{language}/pak01.pak"), write_pak(files)?)))
            .collect::<Result<Vec<_>>>()?;
        write_pak(plain.into_iter().chain(nested.iter().map(|(path, pak)| (path.clone(), pak))))
    }

    /// Writes the game as one file, which may only replace an earlier build.
    pub fn write_pak(&self, path: &Path) -> Result<()> {
        let is_a_build = |pak: Archive| pak.find(DESCRIPTION).is_some();
        if path.exists() && !Archive::open_path(path).is_ok_and(is_a_build) {
            let message = "this exists and is not a built game; choose another name";
            return Err(Error::invalid(message).within(path.display()));
        }
        write_whole(path, &self.to_pak()?)
    }
}

/// Replaces a file at one stroke, or not at all.
pub fn write_whole(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || {
        fs::create_dir_all(path.parent().unwrap_or(path))?;
        let mut file = atomic_write_file::AtomicWriteFile::open(path)?;
        file.write_all(bytes)?;
        file.commit()
    };
    write().map_err(|cause| Error::io(path, &cause))
}

impl std::fmt::Debug for Built {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let hashed = |(path, bytes): (_, &Vec<u8>)| (path, wayfarer_core::hash::of_bytes(bytes));
        f.debug_map().entries(self.files.iter().map(hashed)).finish()
    }
}

/// The files that an earlier build wrote. Any other folder that holds something is refused.
fn earlier_build(folder: &Path) -> Result<BTreeSet<PathBuf>> {
    if let Ok(record) = fs::read_to_string(folder.join(RECORD)) {
        return Ok(record.lines().map(safe_path).collect());
    }
    match has_visible_files(folder) {
        Ok(true) => {
            let message = "this folder holds files that no build wrote; choose a new or empty one";
            Err(Error::invalid(message).within(folder.display()))
        }
        Err(cause) if cause.kind() != std::io::ErrorKind::NotFound => {
            Err(Error::io(folder, &cause))
        }
        _ => Ok(BTreeSet::new()),
    }
}

pub(super) fn has_visible_files(folder: &Path) -> std::io::Result<bool> {
    let is_visible = |entry: fs::DirEntry| !entry.file_name().to_string_lossy().starts_with('.');
    Ok(fs::read_dir(folder)?.flatten().any(is_visible))
}

/// Refuses a path that is someone else's file, or that lies beyond a link or a file.
fn check_target(folder: &Path, path: &Path, is_ours: bool) -> Result<()> {
    for part in path.ancestors().filter(|it| *it != Path::new("")) {
        let whole = folder.join(part);
        let Ok(found) = whole.symlink_metadata() else { continue };
        if !(if part == path { is_ours && found.is_file() } else { found.is_dir() }) {
            let message = "no build wrote this, and it is in the way; move it elsewhere";
            return Err(Error::invalid(message).within(whole.display()));
        }
    }
    Ok(())
}
