//! The file into which a game in a window is recorded.

use crate::config::Config;
use crate::{output, start};
use anyhow::{Result, bail};
use std::fs::File;
use std::io::{Seek, Write};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};
use wayfarer_core::saves;

/// Appends all the lines or none, so that a recording that fills the disk still replays.
fn append_whole(file: &mut File, lines: &[u8]) -> std::io::Result<()> {
    let before = file.stream_position();
    // A pipe has no position, and cannot be cut back.
    file.write_all(lines).inspect_err(|_| drop(before.and_then(|length| file.set_len(length))))
}

/// Where a recording goes: into memory until the window is open, so that a start that fails
/// overwrites nothing, and then into a file.
#[derive(Clone, Default)]
pub struct RecordingFile(Arc<Mutex<Target>>);

enum Target {
    Memory(Vec<u8>),
    File(File),
    Nowhere,
}

impl Default for Target {
    fn default() -> Self {
        Self::Memory(Vec::new())
    }
}

impl RecordingFile {
    fn target(&self) -> std::sync::MutexGuard<'_, Target> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn move_to(&self, file: Option<File>) -> std::io::Result<()> {
        let before =
            std::mem::replace(&mut *self.target(), file.map_or(Target::Nowhere, Target::File));
        if let Target::Memory(start) = before { self.clone().write_all(&start) } else { Ok(()) }
    }

    /// Copies the nameless file into the save folder.
    pub fn keep(&self, config: &Config, gameid: &str) -> Result<PathBuf> {
        let Target::File(file) = &mut *self.target() else {
            bail!("there was no temporary folder")
        };
        let stem = format!("crash-{}", saves::dated_stem(gameid, start::now()));
        let path = saves::unused_path(&config.save_folder()?, &stem, "steps");
        file.rewind()?;
        std::io::copy(file, &mut output::create(&path)?)?;
        Ok(path)
    }
}

impl Write for RecordingFile {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        match &mut *self.target() {
            Target::Memory(memory) => memory.write(bytes),
            Target::File(file) => append_whole(file, bytes).map(|()| bytes.len()),
            Target::Nowhere => Ok(bytes.len()),
        }
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}
