//! Writing a built game into a folder, so that an interruption leaves the old game or the new one.

use super::Built;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{fs, io};
use wayfarer_core::vfs::safe_path;
use wayfarer_core::{Error, Result, limits};

/// Lists what a build put into a folder, so that the next one touches nothing else.
const RECORD: &str = ".built";
/// Where the files wait. Its name is fixed, so the next build clears what a killed one has left.
const STAGING: &str = ".building";

impl Built {
    /// Writes the game into a folder that is new, empty or an earlier build. Files that were added
    /// to an earlier build are kept.
    pub fn write_folder(&self, folder: &Path) -> Result<()> {
        fs::create_dir_all(folder).map_err(|cause| Error::io(folder, &cause))?;
        let real = folder.canonicalize().map_err(|cause| Error::io(folder, &cause))?;
        // Two builds take turns, where the system can lock a folder.
        let turn = real.parent().and_then(|parent| fs::File::open(parent).ok());
        turn.iter().for_each(|turn| _ = turn.lock());

        let old = earlier_build(folder)?;
        let new: BTreeSet<PathBuf> = self.files.keys().map(safe_path).collect();
        new.iter().try_for_each(|path| check_target(folder, path, old.contains(path)))?;
        _ = fs::remove_dir_all(real.join(STAGING));
        // A swap would leave the user's shell in a folder that is gone.
        let is_working_folder = std::env::current_dir().is_ok_and(|it| it.starts_with(&real));
        if !is_working_folder && self.swap_into(&real, &old, &new).is_ok() {
            return Ok(());
        }
        let staging = real.join(STAGING);
        let moved = self.move_into(&real, &staging, &old, &new);
        _ = fs::remove_dir_all(staging);
        moved.map_err(|cause| Error::io(folder, &cause))
    }

    /// Makes the whole new folder beside the old one, and exchanges the two at one stroke.
    fn swap_into(&self, folder: &Path, old: &Paths, new: &Paths) -> io::Result<()> {
        let mut name = std::ffi::OsString::from(".");
        name.extend([folder.file_name().ok_or(io::ErrorKind::Unsupported)?, STAGING.as_ref()]);
        let staging = folder.with_file_name(name);
        _ = fs::remove_dir_all(&staging);
        let swap = || {
            self.stage(&staging)?;
            fs::write(staging.join(RECORD), record(new))?;
            keep_others(folder, &staging, Path::new(""), old)?;
            fs::set_permissions(&staging, folder.metadata()?.permissions())?;
            exchange(folder, &staging)
        };
        let swapped = swap();
        _ = fs::remove_dir_all(&staging);
        swapped
    }

    /// Moves the files in one by one, once all are on disk. This serves a mount point, the working
    /// folder, and a system that cannot exchange folders.
    fn move_into(&self, folder: &Path, staging: &Path, old: &Paths, new: &Paths) -> io::Result<()> {
        self.stage(staging)?;
        let write_record = |paths: &Paths| {
            fs::write(staging.join(RECORD), record(paths))?;
            fs::rename(staging.join(RECORD), folder.join(RECORD))
        };
        write_record(&(old | new))?;
        // With all of the old game gone first, an interruption never leaves a mixture that plays.
        for path in old.iter().filter(|it| check_target(folder, it, true).is_ok()) {
            // A file that is gone already and a folder that holds other files are both in order.
            _ = fs::remove_file(folder.join(path));
            for parent in path.ancestors().skip(1).filter(|it| *it != Path::new("")) {
                _ = fs::remove_dir(folder.join(parent));
            }
        }
        for path in new {
            let target = folder.join(path);
            fs::create_dir_all(target.parent().unwrap_or(folder))?;
            fs::rename(staging.join(path), target)?;
        }
        write_record(new)
    }

    fn stage(&self, staging: &Path) -> io::Result<()> {
        fs::create_dir(staging)?;
        for (path, bytes) in &self.files {
            let target = staging.join(safe_path(path));
            fs::create_dir_all(target.parent().unwrap_or(staging))?;
            fs::write(target, bytes)?;
        }
        Ok(())
    }

    /// A hash of the files that a build put into a folder, as they are now. Of a large file, only
    /// the size counts.
    pub fn checksum(folder: &Path) -> Option<u64> {
        const LARGE: u64 = 8 << 20;
        let mut sum = 0;
        for path in fs::read_to_string(folder.join(RECORD)).ok()?.lines() {
            let size = folder.join(path).metadata().ok()?.len();
            let bytes = if size > LARGE { Vec::new() } else { fs::read(folder.join(path)).ok()? };
            let content = wayfarer_core::hash::of_bytes(&bytes) ^ size;
            sum = wayfarer_core::hash::mix(sum, content);
        }
        Some(sum)
    }
}

/// Counted from the top of a game's folder.
type Paths = BTreeSet<PathBuf>;

fn record(paths: &Paths) -> String {
    paths.iter().map(|path| format!("{}\n", path.display()).replace('\\', "/")).collect()
}

/// Links all below `from/inner` that no build wrote into the same place below `to`.
fn keep_others(from: &Path, to: &Path, inner: &Path, built: &Paths) -> io::Result<()> {
    limits::FOLDER_DEPTH.check(inner.iter().count()).map_err(io::Error::other)?;
    let entries = fs::read_dir(from.join(inner))?.collect::<io::Result<Vec<_>>>()?;
    if entries.is_empty() {
        fs::create_dir_all(to.join(inner))?;
    }
    for entry in entries {
        let path = inner.join(entry.file_name());
        if entry.file_type()?.is_dir() {
            keep_others(from, to, &path, built)?;
        } else if !built.contains(&path) && path != Path::new(RECORD) {
            fs::create_dir_all(to.join(inner))?;
            fs::hard_link(entry.path(), to.join(path))?;
        }
    }
    Ok(())
}

#[cfg(any(target_os = "linux", target_os = "macos"))]
fn exchange(one: &Path, other: &Path) -> io::Result<()> {
    use rustix::fs::{CWD, RenameFlags, renameat_with};
    Ok(renameat_with(CWD, one, CWD, other, RenameFlags::EXCHANGE)?)
}

#[cfg(not(any(target_os = "linux", target_os = "macos")))]
fn exchange(_: &Path, _: &Path) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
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
