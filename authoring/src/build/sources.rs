//! A game's source files, from a folder, from the executable or from memory.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use unicode_normalization::UnicodeNormalization;
use wayfarer_core::{Error, Result, hash, limits, typed};

/// The name of the manifest, which marks a source folder.
pub const MANIFEST: &str = "game.toml";

/// Files by their path from the top, with `/` between folders. A clone is cheap.
#[derive(Clone, Default)]
pub struct Sources {
    files: Arc<BTreeMap<String, File>>,
    /// What messages put before a path.
    shown_as: PathBuf,
}

#[derive(Clone)]
enum File {
    Disk(PathBuf),
    Memory(Cow<'static, [u8]>),
}

impl Sources {
    pub fn is_source_folder(folder: &Path) -> bool {
        let is_manifest = |entry: fs::DirEntry| entry.file_name().eq_ignore_ascii_case(MANIFEST);
        fs::read_dir(folder).is_ok_and(|entries| entries.flatten().any(is_manifest))
    }

    /// Lists a folder, leaving out hidden files and built games.
    pub fn from_folder(folder: &Path) -> Result<Self> {
        fs::read_dir(folder).map_err(|cause| Error::io(folder, &cause))?;
        if !Self::is_source_folder(folder) {
            let help = format!("there is no {MANIFEST} here; `wayfarer new` starts a game");
            return Err(Error::not_found(help).within(folder.display()));
        }
        let mut files = BTreeMap::new();
        list(folder, "", &mut Vec::new(), &mut files)?;
        Ok(Self { files: Arc::new(files), shown_as: folder.into() })
    }

    pub fn embedded(files: &[(&str, &'static [u8])]) -> Self {
        files.iter().fold(Self::default(), |all, &(path, bytes)| all.insert(path, bytes.into()))
    }

    /// Sources that so far hold only this manifest.
    pub fn from_manifest(manifest: &str) -> Self {
        Self::default().with(MANIFEST, manifest)
    }

    /// Adds or replaces a file.
    #[must_use]
    pub fn with(self, path: &str, content: impl Into<Vec<u8>>) -> Self {
        self.insert(path, content.into().into())
    }

    fn insert(mut self, path: &str, content: Cow<'static, [u8]>) -> Self {
        Arc::make_mut(&mut self.files).insert(composed(path), File::Memory(content));
        self
    }

    /// Every path, in byte order.
    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.files.keys().map(String::as_str)
    }

    /// The files beneath a folder such as `voices/`, in any letter case: each whole path, and
    /// its part after the folder.
    pub fn under<'a>(&'a self, folder: &'a str) -> impl Iterator<Item = (&'a str, &'a str)> {
        self.paths().filter_map(move |path| {
            let (start, rest) = path.split_at_checked(folder.len())?;
            start.eq_ignore_ascii_case(folder).then_some((path, rest))
        })
    }

    /// The path of the file that someone means by `typed`, whatever its slashes and letter case.
    pub fn find(&self, typed: &str) -> Option<&str> {
        let mut parts = Vec::new();
        for part in typed.trim().split(['/', '\\']) {
            match part {
                "" | "." => {}
                ".." => _ = parts.pop()?,
                _ => parts.push(part),
            }
        }
        let path = composed(&parts.join("/"));
        if let Some((exact, _)) = self.files.get_key_value(&path) {
            return Some(exact);
        }
        let folded = path.to_lowercase();
        self.paths().find(|own| own.len() == path.len() && own.to_lowercase() == folded)
    }

    /// Like [`find`](Self::find), with an error that suggests the nearest path.
    pub fn require(&self, path: &str) -> Result<&str> {
        self.find(path).ok_or_else(|| {
            let help = match path.starts_with("..") || Path::new(path).is_absolute() {
                true => "; files must lie inside the source folder".into(),
                false => typed::suggestion(path, self.paths()),
            };
            Error::not_found(format!("there is no file `{path}`{help}"))
        })
    }

    pub fn read(&self, path: &str) -> Result<Cow<'_, [u8]>> {
        match &self.files[self.require(path)?] {
            File::Memory(bytes) => Ok(Cow::Borrowed(bytes)),
            File::Disk(path) => {
                let fault = |cause| Error::io(path, &cause);
                let size = fs::metadata(path).map_err(fault)?.len();
                limits::FILE_BYTES.check(size).map_err(|error| error.within(path.display()))?;
                fs::read(path).map(Cow::Owned).map_err(fault)
            }
        }
    }

    /// A text file, however it was saved, with `\n` ending its lines.
    pub fn text(&self, path: &str) -> Result<String> {
        let text = typed::decode(&self.read(path)?);
        text.map(|it| composed(&it)).map_err(|error| error.within(self.shown(path)))
    }

    /// A path as messages show it.
    pub fn shown(&self, path: &str) -> String {
        self.shown_as.join(path).display().to_string()
    }

    /// A hash that changes whenever a file does.
    pub fn fingerprint(&self) -> u64 {
        // Reading a film or a painter's working file would slow every start.
        const LARGE: u64 = 8 << 20;
        self.files.iter().fold(0, |sum, (path, file)| {
            let large = match file {
                File::Disk(path) => fs::metadata(path).ok().filter(|it| it.len() > LARGE),
                File::Memory(_) => None,
            };
            let content = match large {
                Some(it) => hash::of_bytes(format!("{} {:?}", it.len(), it.modified()).as_bytes()),
                None => self.read(path).map_or(0, |bytes| hash::of_bytes(&bytes)),
            };
            hash::mix(hash::mix(sum, hash::of_bytes(path.as_bytes())), content)
        })
    }
}

/// Joins each letter with the accents after it. macOS names files with the two apart, and text
/// that is copied from there stays so.
fn composed(text: &str) -> String {
    text.nfc().collect()
}

fn list(
    folder: &Path,
    prefix: &str,
    ancestors: &mut Vec<PathBuf>,
    files: &mut BTreeMap<String, File>,
) -> Result<()> {
    let fault = |cause| Error::io(folder, &cause);
    let real = folder.canonicalize().map_err(fault)?;
    if ancestors.contains(&real) {
        return Err(
            Error::invalid("this link leads back to its own folder").within(folder.display())
        );
    }
    ancestors.push(real);
    limits::FOLDER_DEPTH.check(ancestors.len()).map_err(|error| error.within(folder.display()))?;
    for entry in fs::read_dir(folder).map_err(fault)? {
        let entry = entry.map_err(fault)?;
        let (name, path) = (composed(&entry.file_name().to_string_lossy()), entry.path());
        if name.starts_with('.') {
            continue;
        }
        if path.is_file() {
            files.insert(format!("{prefix}{name}"), File::Disk(path));
            limits::ARCHIVE_MEMBERS.check(files.len())?;
        } else if path.is_dir() && !path.join(super::output::DESCRIPTION).exists() {
            list(&path, &format!("{prefix}{name}/"), ancestors, files)?;
        }
    }
    ancestors.pop();
    Ok(())
}

#[test]
fn letters_and_their_accents_are_joined_and_nothing_else_is() {
    assert_eq!(composed("e\u{301} \u{1100}\u{1161}"), "é 가");
    // A leading and a trailing consonant make no syllable.
    assert_eq!(composed("\u{1111}\u{11a8}"), "\u{1111}\u{11a8}");
}
