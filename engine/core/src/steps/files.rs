//! Where the files that steps write go, and where `load NAME` looks.

use crate::vfs::{OutputFolder, safe_path};
use crate::{Error, Result, saves};
use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};

const TRANSCRIPT: &str = "console.txt";

/// An output folder, or its stand-in in memory.
#[derive(Debug, Default)]
pub struct Files {
    folder: Option<PathBuf>,
    /// By path with `/` between its parts.
    memory: BTreeMap<String, Vec<u8>>,
    transcribing: bool,
    /// A second place to read from: the folder of the script.
    pub beside: Option<PathBuf>,
}

impl Files {
    /// Keeps all output, `console.txt` too, in memory.
    pub fn in_memory() -> Self {
        Self { transcribing: true, ..Self::default() }
    }

    /// Writes all output into a folder, which is made now, and starts `console.txt` afresh.
    pub fn in_folder(folder: &Path) -> Result<Self> {
        saves::make_folder(folder)?;
        let transcript = folder.join(TRANSCRIPT);
        if transcript.exists() {
            std::fs::remove_file(&transcript).map_err(|cause| Error::io(&transcript, &cause))?;
        }
        Ok(Self { transcribing: true, ..Self::on_request(folder) })
    }

    /// Writes into a folder only what a step asks for by name.
    pub fn on_request(folder: &Path) -> Self {
        Self { folder: Some(folder.into()), ..Self::default() }
    }

    /// What was written to memory.
    pub fn written(&self) -> &BTreeMap<String, Vec<u8>> {
        &self.memory
    }

    /// Writes a file whose plain name a step gave.
    pub(super) fn write(&mut self, name: String, bytes: Vec<u8>) -> Result<()> {
        match &self.folder {
            Some(folder) => saves::write(&folder.join(name), &bytes)?,
            None => drop(self.memory.insert(name, bytes)),
        }
        Ok(())
    }

    /// Writes a command's files, whose names come from the game.
    pub(super) fn write_all(&mut self, files: Vec<(Vec<String>, Vec<u8>)>) -> Result<()> {
        let mut folder = self.folder.as_deref().map(OutputFolder::new);
        for (parts, bytes) in files {
            let name = parts.join("/");
            match &mut folder {
                Some(folder) => drop(folder.write(name, &bytes)?),
                None => self.write(safe_path(name).to_string_lossy().replace('\\', "/"), bytes)?,
            }
        }
        Ok(())
    }

    pub(super) fn transcribe(&mut self, text: &str) -> Result<()> {
        match &self.folder {
            _ if !self.transcribing => {}
            Some(folder) => {
                let path = folder.join(TRANSCRIPT);
                let file = std::fs::File::options().create(true).append(true).open(&path);
                file.and_then(|mut file| file.write_all(text.as_bytes()))
                    .map_err(|cause| Error::io(&path, &cause))?;
            }
            None => self.memory.entry(TRANSCRIPT.into()).or_default().extend(text.as_bytes()),
        }
        Ok(())
    }

    /// Finds a save by a name that may lack its extension; gives its name and bytes.
    pub(super) fn read_save(&self, name: &str, foreign: Option<&str>) -> Result<(String, Vec<u8>)> {
        let extensions = std::iter::once(saves::EXTENSION).chain(foreign);
        let names = extensions.map(|extension| format!("{name}.{extension}"));
        let names: Vec<String> = names.chain([name.into()]).collect();
        if let Some((name, bytes)) = names.iter().find_map(|name| self.memory.get_key_value(name)) {
            return Ok((name.clone(), bytes.clone()));
        }
        let folders = self.folder.iter().chain(&self.beside);
        let mut paths = folders.flat_map(|folder| names.iter().map(|name| folder.join(name)));
        let path = paths.find(|path| path.is_file()).ok_or_else(|| {
            Error::not_found(format!(
                "no save `{name}` is in the output folder or beside the script"
            ))
        })?;
        Ok((path.display().to_string(), saves::read(&path)?))
    }
}
