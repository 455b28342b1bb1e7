//! A path that may not exist, on the host or inside an archive, resolved without regard to case.

use super::name;
use super::place::{Found, Place};
use std::path::Path;

/// A known place and the parts of a path below it.
#[derive(Clone)]
pub(super) struct Site {
    root: Place,
    parts: Vec<Vec<u8>>,
}

impl Site {
    pub fn new(root: Place) -> Self {
        Self { root, parts: Vec::new() }
    }

    pub fn disk(path: &Path) -> Self {
        Self::new(Place::disk(path))
    }

    /// Follows a path, which may be absolute or use `..`. Nothing leads out of an archive.
    pub fn join(&self, mut path: &[u8]) -> Option<Self> {
        let mut site = self.clone();
        if is_absolute(path) {
            let Place::Disk(_) = self.root else { return None };
            let drive;
            (drive, path) = path.split_at(if name::has_drive(path) { 2 } else { 0 });
            site = Self::disk(Path::new(&name::to_os(&[drive, b"/"].concat())));
        }
        for part in name::parts(path) {
            if part == b".." {
                site = site.split()?.0;
            } else {
                site.parts.push(part.into());
            }
        }
        Some(site)
    }

    /// The folder above, and this site's name in it.
    pub fn split(&self) -> Option<(Self, Vec<u8>)> {
        let mut parent = self.clone();
        if let Some(last) = parent.parts.pop() {
            return Some((parent, last));
        }
        let Place::Disk(folder) = &self.root else { return None };
        let path = match folder.path().file_name() {
            Some(_) => folder.path().into(),
            None => folder.path().join(".").canonicalize().ok()?,
        };
        Some((Self::disk(path.parent()?), path.file_name()?.as_encoded_bytes().into()))
    }

    /// The file or folder of this name, which has no `..`, in this site.
    pub fn child(&self, part: &[u8]) -> Self {
        let mut child = self.clone();
        child.parts.extend((!part.is_empty()).then(|| part.into()));
        child
    }

    pub fn label(&self) -> String {
        self.root.label_of(&self.parts.join(&b'/'))
    }

    pub fn folder(&self) -> Option<Place> {
        let place = self.root.child(&self.parts.join(&b'/').to_ascii_lowercase())?;
        let gone = matches!(&place, Place::Disk(folder) if folder.contents().is_err() && !folder.path().is_dir());
        (!gone).then_some(place)
    }

    pub fn file(&self) -> Option<Found> {
        let (parent, name) = self.split()?;
        // The dot keeps a name with a colon from being taken for a drive.
        parent.folder()?.file(&[b"./", &name[..]].concat())
    }
}

impl std::fmt::Debug for Site {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.label())
    }
}

pub(super) fn is_absolute(path: &[u8]) -> bool {
    name::has_drive(path) || path.first().is_some_and(name::is_slash)
}
