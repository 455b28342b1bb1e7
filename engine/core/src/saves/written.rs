//! The files that a game writes for itself, such as scores and exported characters.

use super::{file_stem, read, write};
use crate::game::WrittenFiles;
use crate::{Error, Result};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

const MOST_FILES: usize = 256;
const MOST_BYTES: usize = 1 << 20;
/// Escaped, such a name is still short enough for every file system.
const LONGEST_NAME: usize = 80;
/// Windows opens a device for these, whatever the extension.
const DEVICES: [&str; 6] = ["con", "prn", "aux", "nul", "com", "lpt"];

/// The folder beside the saves that keeps them. The first file makes it.
#[derive(Clone, Debug)]
pub struct WrittenFolder(PathBuf);

impl WrittenFolder {
    pub fn new(save_folder: &Path, name: &str) -> Self {
        Self(save_folder.join(format!("{}-files", file_stem(name))))
    }

    /// All that it holds, under names in lower case, since players copy files in from DOS.
    pub fn read(&self) -> Result<WrittenFiles> {
        let mut files = WrittenFiles::new();
        for (name, path) in self.list()? {
            let bytes = read(&path)?;
            check(&files, &name, &bytes).map_err(|error| error.within(path.display()))?;
            files.insert(name, bytes.into());
        }
        Ok(files)
    }

    pub fn write(&self, name: &str, bytes: &[u8]) -> Result<()> {
        write(&self.find(name)?.unwrap_or_else(|| self.0.join(escape(name))), bytes)
    }

    pub fn delete(&self, name: &str) -> Result<()> {
        let Some(path) = self.find(name)? else { return Ok(()) };
        std::fs::remove_file(&path).map_err(|cause| Error::io(&path, &cause))
    }

    fn find(&self, name: &str) -> Result<Option<PathBuf>> {
        let name = name.to_ascii_lowercase();
        Ok(self.list()?.into_iter().rfind(|(own, _)| *own == name).map(|(_, path)| path))
    }

    fn list(&self) -> Result<Vec<(String, PathBuf)>> {
        let entries = match std::fs::read_dir(&self.0) {
            Ok(entries) => entries.flatten(),
            Err(cause) if cause.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
            Err(cause) => return Err(Error::io(&self.0, &cause)),
        };
        let mut files = Vec::new();
        for entry in entries.filter(|entry| entry.path().is_file()) {
            let name = entry.file_name().to_string_lossy().into_owned();
            if !name.starts_with('.') {
                files.push((unescape(&name).to_ascii_lowercase(), entry.path()));
            }
        }
        files.sort();
        Ok(files)
    }
}

/// Refuses a file that would take a game's files past their limits.
pub fn check(files: &WrittenFiles, name: &str, bytes: &[u8]) -> Result<()> {
    if name.is_empty() || name.len() > LONGEST_NAME {
        Err(Error::limit(format!("the name of a game's file has 1 to {LONGEST_NAME} bytes")))
    } else if bytes.len() > MOST_BYTES {
        Err(Error::limit("a game's file has at most 1 MiB"))
    } else if files.len() >= MOST_FILES && !files.contains_key(name) {
        Err(Error::limit(format!("a game has at most {MOST_FILES} files")))
    } else {
        Ok(())
    }
}

/// A name that is one plain file on every system. Usual DOS names stay as they are.
fn escape(name: &str) -> String {
    let stem = name.split('.').next().unwrap_or_default().trim_end_matches(char::is_numeric);
    let is_device = DEVICES.iter().any(|device| stem.eq_ignore_ascii_case(device));
    let mut escaped = String::new();
    for (at, byte) in name.bytes().enumerate() {
        let is_inner_dot = byte == b'.' && at > 0 && at + 1 < name.len();
        let is_plain = byte.is_ascii_alphanumeric() || b"_-".contains(&byte) || is_inner_dot;
        if is_plain && !(is_device && at == 0) {
            escaped.push(byte.into());
        } else {
            escaped += &format!("%{byte:02x}");
        }
    }
    escaped
}

fn unescape(name: &str) -> String {
    let mut parts = name.split('%');
    let mut bytes = Vec::from(parts.next().unwrap_or_default());
    for part in parts {
        match part.get(..2).and_then(|digits| u8::from_str_radix(digits, 16).ok()) {
            Some(byte) => bytes.extend([&[byte], &part.as_bytes()[2..]].concat()),
            None => bytes.extend([b"%", part.as_bytes()].concat()),
        }
    }
    String::from_utf8_lossy(&bytes).into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_name_leads_out_of_the_folder() {
        let saves = tempfile::tempdir().unwrap();
        let folder = WrittenFolder::new(saves.path(), "../game");
        let names = ["..", "../x", "/etc/x", "c:\\x", "com1.txt", "hero.sav", "é %41", "x."];
        names.iter().for_each(|name| folder.write(name, name.as_bytes()).unwrap());
        let files = folder.read().unwrap();
        assert!(names.iter().all(|name| *files[*name] == *name.as_bytes()), "{files:?}");
        assert_eq!(saves.path().read_dir().unwrap().count(), 1);
        assert!(saves.path().join("___game-files/hero.sav").is_file());
        assert!(saves.path().join("___game-files/%63om1.txt").is_file());
    }

    #[test]
    fn a_file_copied_in_from_dos_is_the_same_file() {
        let saves = tempfile::tempdir().unwrap();
        let folder = WrittenFolder::new(saves.path(), "qfg");
        write(&saves.path().join("qfg-files/HERO.SAV"), b"old").unwrap();
        folder.write("hero.sav", b"new").unwrap();
        assert_eq!(folder.read().unwrap(), [("hero.sav".into(), b"new"[..].into())].into());
        folder.delete("hero.sav").unwrap();
        assert!(folder.read().unwrap().is_empty());
    }
}
