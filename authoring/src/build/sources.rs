//! A game's source files, from a folder, from the executable or from memory.

use super::inputs::{Inputs, Query};
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use unicode_normalization::UnicodeNormalization;
use wayfarer_core::{Error, ErrorKind, Result, hash, limits, typed};

/// The name of the manifest, which marks a source folder.
pub const MANIFEST: &str = "game.toml";

/// Files by their path from the top, with `/` between folders. A clone is cheap.
#[derive(Clone, Default)]
pub struct Sources {
    files: Arc<BTreeMap<String, File>>,
    /// What messages put before a path.
    shown_as: PathBuf,
    /// What has been asked, if somebody watches.
    asked: Option<Arc<Mutex<Inputs>>>,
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
        Ok(Self { files: Arc::new(files), shown_as: folder.into(), asked: None })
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

    /// A copy that notes what is asked of it, for [`Self::inputs`]. If this one does so already,
    /// the two share their notes.
    #[must_use]
    pub fn watched(&self) -> Self {
        Self { asked: Some(self.asked.clone().unwrap_or_default()), ..self.clone() }
    }

    /// What has been asked of a watched copy, with the answers as they were given.
    pub fn inputs(&self) -> Inputs {
        let asked = self.asked.as_ref().map(|it| it.lock().unwrap_or_else(PoisonError::into_inner));
        asked.map(|it| it.clone()).unwrap_or_default()
    }

    /// Whether every answer is still the same, so that a build would give the same game.
    pub fn still_give(&self, inputs: &Inputs) -> bool {
        inputs.0.iter().all(|(query, answer)| self.answer(query) == *answer)
    }

    /// Changes whenever [`Self::still_give`] may, and costs less, as it reads no file.
    pub fn stamp(&self, inputs: &Inputs) -> u64 {
        let of = |query: &Query| match query {
            Query::Content(path) if let Some(File::Disk(path)) = self.files.get(path) => {
                fs::metadata(path).map_or(0, |it| size_and_time(&it))
            }
            _ => self.answer(query),
        };
        inputs.0.keys().map(of).fold(0, hash::mix)
    }

    fn note(&self, query: impl FnOnce() -> Query, answer: impl FnOnce(&Query) -> u64) {
        let Some(asked) = &self.asked else { return };
        let (query, lock) = (query(), || asked.lock().unwrap_or_else(PoisonError::into_inner));
        if !lock().0.contains_key(&query) {
            let answer = answer(&query);
            lock().0.entry(query).or_insert(answer);
        }
    }

    fn answer(&self, query: &Query) -> u64 {
        // Reading a film would slow every start.
        const LARGE: u64 = 8 << 20;
        let of_paths = |paths: &mut dyn Iterator<Item = &str>| {
            paths.fold(0, |sum, path| hash::mix(sum, hash::of_bytes(path.as_bytes())))
        };
        match query {
            Query::Find(typed) => of_paths(&mut self.resolve(typed).into_iter()),
            Query::Under(start) => of_paths(&mut self.paths().filter(|it| starts(it, start))),
            Query::Ending(end) => of_paths(&mut self.paths().filter(|it| ends(it, end))),
            Query::Content(path) => match self.files.get(path) {
                Some(File::Memory(bytes)) => hash::of_bytes(bytes),
                Some(File::Disk(path)) => match fs::metadata(path) {
                    Ok(it) if it.len() > LARGE => size_and_time(&it),
                    _ => fs::read(path).map_or(0, |bytes| hash::of_bytes(&bytes)),
                },
                None => 0,
            },
        }
    }

    /// Every path, in byte order. A build may use it only to suggest one.
    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.files.keys().map(String::as_str)
    }

    /// The files beneath a folder such as `voices/`, in any letter case: each whole path, and
    /// its part after the folder.
    pub fn under<'a>(&'a self, folder: &'a str) -> impl Iterator<Item = (&'a str, &'a str)> {
        self.note(|| Query::Under(folder.into()), |query| self.answer(query));
        self.paths().filter(|path| starts(path, folder)).map(|path| (path, &path[folder.len()..]))
    }

    /// The paths with an ending such as `.ttf`, in any letter case.
    pub fn ending<'a>(&'a self, end: &'a str) -> impl Iterator<Item = &'a str> {
        self.note(|| Query::Ending(end.into()), |query| self.answer(query));
        self.paths().filter(move |path| ends(path, end))
    }

    /// The path of the file that someone means by `typed`, whatever its slashes and letter case.
    pub fn find(&self, typed: &str) -> Option<&str> {
        self.note(|| Query::Find(typed.into()), |query| self.answer(query));
        self.resolve(typed)
    }

    fn resolve(&self, typed: &str) -> Option<&str> {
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
        let path = self.require(path)?;
        // Noted first, so that a change during the build makes the next start build again.
        self.note(|| Query::Content(path.into()), |query| self.answer(query));
        match &self.files[path] {
            File::Memory(bytes) => Ok(Cow::Borrowed(bytes)),
            File::Disk(path) => {
                let fault = |cause| Error::io(path, &cause);
                let size = fs::metadata(path).map_err(fault)?.len();
                limits::FILE_BYTES.check(size).map_err(|error| error.within(path.display()))?;
                fs::read(path).map(Cow::Owned).map_err(fault)
            }
        }
    }

    /// The file that a link in the file at `path` leads to.
    pub fn read_linked(&self, path: &str, link: &str) -> Result<Cow<'_, [u8]>> {
        if link.contains(':') || link.starts_with(['/', '\\']) {
            let help = "put the file among the sources, and link to it by a relative path";
            return Err(Error::not_found(format!("the link `{link}` is not followed; {help}")));
        }
        let folder = &path[..path.rfind('/').map_or(0, |at| at + 1)];
        match self.find(&format!("{folder}{link}")) {
            Some(unescaped) => self.read(unescaped),
            None => self.read(&format!("{folder}{}", unescape(link))),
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
}

fn size_and_time(file: &fs::Metadata) -> u64 {
    hash::of_bytes(format!("{} {:?}", file.len(), file.modified()).as_bytes())
}

/// Undoes the `%20` of a link.
pub(super) fn unescape(uri: &str) -> String {
    let mut parts = uri.split('%');
    let mut bytes = Vec::from(parts.next().unwrap_or(""));
    for part in parts {
        match part
            .split_at_checked(2)
            .and_then(|(code, rest)| Some((u8::from_str_radix(code, 16).ok()?, rest)))
        {
            Some((byte, rest)) => bytes.extend([byte].iter().chain(rest.as_bytes())),
            None => bytes.extend(b"%".iter().chain(part.as_bytes())),
        }
    }
    String::from_utf8_lossy(&bytes).into()
}

fn starts(path: &str, start: &str) -> bool {
    path.get(..start.len()).is_some_and(|own| own.eq_ignore_ascii_case(start))
}

fn ends(path: &str, end: &str) -> bool {
    wayfarer_core::vfs::name::ends_with(path.as_bytes(), end)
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
            let depth = ancestors.len();
            match list(&path, &format!("{prefix}{name}/"), ancestors, files) {
                // Another program has just removed it.
                Err(error) if error.kind() == ErrorKind::NotFound => ancestors.truncate(depth),
                listed => listed?,
            }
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
