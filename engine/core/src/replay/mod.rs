//! Replay tests: finding them, running them, saying how they failed, and making them.

mod compare;
mod coverage;
mod junit;
mod lasting;
mod options;
mod recording;
mod run;
mod shrink;
#[cfg(test)]
mod tests;

pub use coverage::Coverage;
pub use junit::junit;
pub use lasting::{Moves, to_test};
pub use run::{Create, Mode, Outcome};
pub use shrink::{SHRUNK, Shrunk, shrink};

use crate::{Error, Result, limits};
use std::path::{Path, PathBuf};

const OPTIONS: &str = "test.toml";
const STEPS: &str = "play.steps";

/// A folder with a `test.toml`, or a recording.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Test {
    pub name: String,
    pub path: PathBuf,
}

/// The tests at or below a path, in order of name.
pub fn find(path: &Path) -> Result<Vec<Test>> {
    let mut tests = Vec::new();
    if std::fs::metadata(path).map_err(|cause| Error::io(path, &cause))?.is_dir() {
        search(path, &mut Vec::new(), &mut tests)?;
    } else {
        // Either file of a test folder stands for the folder.
        let folder = folder_of(path);
        let is_part = path.file_name().is_some_and(|name| name == OPTIONS || name == STEPS);
        tests.push(Test::at(if is_part && child(folder, OPTIONS).exists() {
            folder
        } else {
            path
        }));
    }
    Ok(tests)
}

impl Test {
    fn at(path: &Path) -> Self {
        let path: PathBuf = path.components().collect();
        Self { name: path.display().to_string().replace('\\', "/"), path }
    }
}

fn search(folder: &Path, above: &mut Vec<PathBuf>, tests: &mut Vec<Test>) -> Result<()> {
    let real = folder.canonicalize().map_err(|cause| Error::io(folder, &cause))?;
    if above.contains(&real) {
        return Ok(());
    }
    limits::FOLDER_DEPTH.check(above.len()).map_err(|error| error.within(folder.display()))?;
    let paths = listing(folder)?;
    let has = |name: &str| paths.iter().any(|path| is_named(path, name));
    // A forgotten `test.toml` should fail a test, not hide it.
    if has(OPTIONS) || (has(STEPS) && !is_recording(&child(folder, STEPS))) {
        tests.push(Test::at(folder));
        return Ok(());
    }
    above.push(real);
    for path in paths {
        let hidden = path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
        if path.is_dir() && !hidden {
            search(&path, above, tests)?;
        } else if !hidden && is_recording(&path) {
            tests.push(Test::at(&path));
        }
    }
    above.pop();
    Ok(())
}

/// A steps file that names its game. One that cannot be read counts, so that it fails.
fn is_recording(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("steps"))
        && crate::steps::Script::read(path).map_or(true, |script| script.header.game.is_some())
}

fn listing(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = std::fs::read_dir(folder).and_then(Iterator::collect::<Result<Vec<_>, _>>);
    let entries = entries.map_err(|cause| Error::io(folder, &cause))?;
    let mut paths: Vec<_> = entries.iter().map(std::fs::DirEntry::path).collect();
    paths.sort();
    Ok(paths)
}

fn is_named(path: &Path, name: &str) -> bool {
    path.file_name().is_some_and(|own| own.eq_ignore_ascii_case(name))
}

/// The entry of a folder with this name in any letter case, or the path that it would have.
fn child(folder: &Path, name: &str) -> PathBuf {
    let found = listing(folder).unwrap_or_default().into_iter().find(|path| is_named(path, name));
    found.unwrap_or_else(|| folder.join(name))
}

/// The folder that holds a file.
pub fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|parent| *parent != Path::new("")).unwrap_or(Path::new("."))
}
