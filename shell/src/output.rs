//! Files that an option names for writing. A slip must not cost a game, a save or a recording.

use anyhow::{Context, Result, bail};
use std::fs::File;
use std::io::{Read, Write};
use std::path::Path;
use wayfarer_core::saves;

/// An option, and how to know a file that it has written before.
#[derive(Clone, Copy)]
pub struct Output {
    option: &'static str,
    what: &'static str,
    is_own: fn(&str) -> bool,
}

impl Output {
    pub const JUNIT: Self = Self {
        option: "--junit",
        what: "a JUnit report",
        is_own: |head| head.starts_with('<') && head.contains("<testsuite"),
    };
    pub const GRAPH: Self =
        Self { option: "--dot", what: "a graph", is_own: |head| head.starts_with("digraph") };
    pub const SHRUNK: Self = Self {
        option: "--shrink",
        what: "a recording that it has shrunk",
        is_own: |head| head.starts_with(wayfarer_core::replay::SHRUNK),
    };
    pub const RECORDING: Self = Self {
        option: "--record",
        what: "a recording",
        is_own: |head| head.lines().take(2).any(|line| line.starts_with("recording ")),
    };
}

/// Refuses a file that exists and holds something else than this option writes.
pub fn check(path: &Path, output: Output) -> Result<()> {
    // Reading a pipe or a device could wait for ever.
    if !path.is_file() {
        return Ok(());
    }
    let mut head = Vec::new();
    let read = File::open(path).and_then(|file| file.take(1024).read_to_end(&mut head));
    read.context(path.display().to_string())?;
    if !head.is_empty() && !(output.is_own)(&String::from_utf8_lossy(&head)) {
        let Output { option, what, .. } = output;
        bail!(
            "{}: {option} would overwrite this file, which is not {what}; give it another name",
            path.display()
        );
    }
    Ok(())
}

/// Copies a file that is about to be replaced to `NAME.old`, or the next such name that is free.
pub fn keep_old(path: &Path) -> Result<()> {
    if !path.metadata().is_ok_and(|it| it.is_file() && it.len() > 0) {
        return Ok(());
    }
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let copy = saves::unused_path(path.parent().unwrap_or(Path::new("")), &name, "old");
    std::fs::copy(path, &copy).context(copy.display().to_string())?;
    crate::out::note(format_args!("The earlier {name} is kept as {}", copy.display()));
    Ok(())
}

/// Creates a file that the user has named, and its folder. The name may be a link, a pipe or a
/// device, so it is opened in place and never replaced.
pub fn create(path: &Path) -> Result<File> {
    let folder = path.parent().unwrap_or(Path::new(""));
    saves::make_folder(folder)?;
    File::create(path).context(path.display().to_string())
}

/// Writes all of a file that the user has named.
pub fn write(path: &Path, text: &str) -> Result<()> {
    create(path)?.write_all(text.as_bytes()).context(path.display().to_string())
}
