//! Turns names from a game into paths that stay under an output folder, on any system.

use super::name;
use crate::hash::Table;
use crate::{Error, Result};
use std::path::{Path, PathBuf};

/// A relative path for a name, with no way out of the folder that it is joined to. What a file
/// system would refuse or take for something else is written as `%XX`. Two names can give one
/// path; [`OutputFolder`] keeps them apart.
pub fn safe_path(name: impl AsRef<[u8]>) -> PathBuf {
    safe_parts(name.as_ref()).iter().collect()
}

fn safe_parts(name: &[u8]) -> Vec<String> {
    let parts: Vec<String> = name::parts(name).map(safe_part).collect();
    if parts.is_empty() { vec!["unnamed".into()] } else { parts }
}

fn safe_part(part: &[u8]) -> String {
    const LONGEST: usize = 200;
    let mut text = name::escape(part, |c| c.is_control() || "<>:\"|?*".contains(c));
    if text.len() > LONGEST {
        let tail = text.split_off(text.ceil_char_boundary(text.len() - 16));
        text.truncate(text.floor_char_boundary(LONGEST - 16));
        text += &tail;
    }
    // Windows drops final dots and spaces; this also disarms `..`.
    let kept = text.trim_end_matches(['.', ' ']).len();
    let end = name::escape(text.split_off(kept).as_bytes(), |_| true);
    let mark = if is_device(&text) { "_" } else { "" };
    format!("{mark}{text}{}", &end[..end.len().min(6)])
}

/// Whether Windows takes the name for a device, whatever its extension.
fn is_device(text: &str) -> bool {
    let stem = text.split('.').next().unwrap_or(text).trim_end().to_ascii_lowercase();
    let port = stem.strip_prefix("com").or_else(|| stem.strip_prefix("lpt"));
    matches!(&*stem, "con" | "prn" | "aux" | "nul" | "conin$" | "conout$")
        || port.is_some_and(|n| n.chars().count() == 1 && n.chars().all(char::is_numeric))
}

/// A folder that is being filled with files named by a game.
#[derive(Debug)]
pub struct OutputFolder {
    root: PathBuf,
    /// Paths given out, in lower case, each with the last number that a rival was given.
    taken: Table<String, u32>,
    /// The path given to each folder, by the lower case of the path that it asked for.
    folders: Table<String, PathBuf>,
}

impl OutputFolder {
    pub fn new(root: &Path) -> Self {
        Self { root: root.into(), taken: Table::default(), folders: Table::default() }
    }

    /// A path under the root for a new file (or folder), with the folders above it made. No two
    /// calls give paths that differ only in case: a later one gets `~2` before its extension.
    /// Symbolic links already in the folder are refused, since they could lead out of it.
    pub fn claim(&mut self, name: impl AsRef<[u8]>) -> Result<PathBuf> {
        let mut parts = safe_parts(name.as_ref());
        let last = parts.pop().unwrap_or_default();
        let mut folder = self.root.clone();
        for part in &parts {
            let asked = folded(&folder.join(part));
            folder = match self.folders.get(&asked) {
                Some(known) => known.clone(),
                None => self.unused(&folder, part)?,
            };
            self.folders.insert(asked, folder.clone());
        }
        std::fs::create_dir_all(&folder).map_err(|cause| Error::io(&folder, &cause))?;
        self.unused(&folder, &last)
    }

    /// Writes a new file at the path that [`Self::claim`] gives.
    pub fn write(&mut self, name: impl AsRef<[u8]>, bytes: &[u8]) -> Result<PathBuf> {
        let path = self.claim(name)?;
        std::fs::write(&path, bytes).map_err(|cause| Error::io(&path, &cause))?;
        Ok(path)
    }

    fn unused(&mut self, folder: &Path, part: &str) -> Result<PathBuf> {
        let mut path = folder.join(part);
        let asked = folded(&path);
        let (stem, extension) = part.split_at(part.rfind('.').unwrap_or(part.len()));
        while self.taken.contains_key(&folded(&path)) {
            let number = self.taken.entry(asked.clone()).or_default();
            *number += 1;
            path = folder.join(format!("{stem}~{number}{extension}"));
        }
        if path.is_symlink() {
            return Err(
                Error::invalid("will not write through a symbolic link").within(path.display())
            );
        }
        self.taken.insert(folded(&path), 1);
        Ok(path)
    }
}

fn folded(path: &Path) -> String {
    path.to_string_lossy().to_lowercase()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hostile_names_become_plain_ones() {
        for (name, path) in [
            (&b"45\\00/Map Inv.xmg"[..], "45/00/Map Inv.xmg"),
            (b"../x", "%2E%2E/x"),
            (b"/x", "x"),
            (b"\\\\host\\share\\x", "host/share/x"),
            (b"C:\\x", "C%3A/x"),
            (b"a\0b\xe6", "a%00b%E6"),
            (b"nul.txt", "_nul.txt"),
            (b"COM1", "_COM1"),
            (b"comb", "comb"),
            (b"x. ", "x%2E%20"),
            (b"./", "unnamed"),
        ] {
            assert_eq!(safe_path(name), Path::new(path));
        }
        let long = safe_path("é".repeat(300) + ".png").into_os_string().into_string().unwrap();
        assert!(long.len() <= 200 && long.ends_with("é.png"));
    }

    #[test]
    fn rivals_for_a_path_are_kept_apart() {
        let root = tempfile::tempdir().unwrap();
        let mut out = OutputFolder::new(root.path());
        for (name, path) in [
            ("UI/a.png", "UI/a.png"),
            ("ui/A.png", "UI/A~2.png"),
            ("ui/a~2.png", "UI/a~2~2.png"),
            ("ui", "ui~2"),
            ("ui/a.png/b", "UI/a~3.png/b"),
        ] {
            assert_eq!(out.write(name, b"x").unwrap(), root.path().join(path));
        }
    }

    #[cfg(unix)]
    #[test]
    fn a_link_in_the_output_folder_is_not_followed() {
        let (root, outside) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
        std::os::unix::fs::symlink(outside.path(), root.path().join("link")).unwrap();
        assert!(OutputFolder::new(root.path()).write("link/sub/x", b"x").is_err());
        assert_eq!(outside.path().read_dir().unwrap().count(), 0);
    }
}
