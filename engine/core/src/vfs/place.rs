//! What a layer is made of: a folder of the host, or a folder inside an archive.

use super::folder::Folder;
use super::format::Source;
use super::name::{self, Key};
use super::site::Site;
use super::{Archive, File, Role};
use crate::{Error, Result};
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

#[derive(Clone)]
pub(super) enum Place {
    Disk(Arc<Folder>),
    /// `prefix` is a key that ends with a slash, or is empty.
    Packed {
        archive: Archive,
        prefix: Arc<[u8]>,
    },
}

/// A file or folder directly inside a folder.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// The name as stored, without the folder.
    pub name: Vec<u8>,
    pub is_folder: bool,
}

/// A file in a place, by its index in a folder or archive.
#[derive(Clone, Copy)]
pub(super) enum Hit<'a> {
    Loose(&'a Arc<Folder>, usize),
    Member(&'a Archive, usize),
}

impl Hit<'_> {
    pub fn open(self) -> Result<File> {
        match self {
            Self::Loose(folder, index) => File::open_plain(&folder.file_path(index)?),
            Self::Member(archive, index) => archive.member(index).open(),
        }
    }
}

impl Place {
    pub fn disk(path: &Path) -> Self {
        Self::Disk(Arc::new(Folder::new(path)))
    }

    pub fn packed(archive: Archive) -> Self {
        Self::Packed { archive, prefix: [].into() }
    }

    pub fn rescanned(&self) -> Self {
        match self {
            Self::Disk(folder) => Self::Disk(Arc::new(folder.rescanned())),
            packed => packed.clone(),
        }
    }

    /// Fails if it is a folder that cannot be read.
    pub fn check(&self) -> Result<()> {
        if let Self::Disk(folder) = self { folder.contents().map(drop) } else { Ok(()) }
    }

    /// A folder's path, an archive's name, or `archive:inner/folder`.
    pub fn label(&self) -> String {
        match self {
            Self::Disk(folder) => folder.path().display().to_string(),
            Self::Packed { archive, prefix } => match prefix.split_last() {
                None => archive.name().into(),
                Some((_, inner)) => format!("{}:{}", archive.name(), name::display(inner)),
            },
        }
    }

    /// The label that something inside this place has, or would have.
    pub fn label_of(&self, inner: &[u8]) -> String {
        match self {
            _ if inner.is_empty() => self.label(),
            Self::Disk(folder) => folder.path().join(name::to_os(inner)).display().to_string(),
            Self::Packed { archive, prefix } => {
                format!("{}:{}", archive.name(), name::display(&[prefix, inner].concat()))
            }
        }
    }

    #[inline]
    pub fn find(&self, key: &Key) -> Result<Option<Hit<'_>>> {
        Ok(match self {
            Self::Disk(folder) => folder.find(&key.bytes)?.map(|(at, index)| Hit::Loose(at, index)),
            Self::Packed { archive, prefix } => {
                let index = match **prefix {
                    [] => archive.directory().find_request(key),
                    _ => archive.directory().find(&[prefix, &*key.bytes].concat()),
                };
                index.map(|index| Hit::Member(archive, index))
            }
        })
    }

    pub fn found(&self, key: &Key, role: Role) -> Option<Found> {
        let hit = self.find(key).ok()??;
        let name = match hit {
            Hit::Member(archive, index) => self.inner_name(archive.member(index).name()),
            Hit::Loose(folder, index) => spelled_end(&folder.file_path(index).ok()?, &key.bytes),
        };
        Some(Found::new(self, role, name, hit))
    }

    /// The file of this name, if the name is valid and there is one.
    pub fn file(&self, name: &[u8]) -> Option<Found> {
        self.found(&Key::new(name).ok()?, Role::Game)
    }

    /// The folder at a key below this one.
    pub fn child(&self, key: &[u8]) -> Option<Self> {
        match self {
            _ if key.is_empty() => Some(self.clone()),
            Self::Disk(folder) => folder.descend(key).cloned().map(Self::Disk),
            Self::Packed { archive, prefix } => {
                let prefix = [prefix, key, b"/"].concat();
                members_under(archive, &prefix).next()?;
                Some(Self::Packed { archive: archive.clone(), prefix: prefix.into() })
            }
        }
    }

    /// What lies directly here, in the order of the case-folded names.
    pub fn entries(&self) -> Vec<Entry> {
        self.entries_where(|_| true)
    }

    /// As [`Self::entries`], for those whose keys are wanted.
    pub fn entries_where(&self, wanted: impl Fn(&[u8]) -> bool) -> Vec<Entry> {
        let mut entries = BTreeMap::new();
        let mut add = |key: &[u8], spelled: &dyn Fn() -> Vec<u8>| {
            let slash = key.iter().position(|&byte| byte == b'/');
            let (first, is_folder) = (&key[..slash.unwrap_or(key.len())], slash.is_some());
            if !wanted(first) {
                return;
            }
            entries.entry((first.to_vec(), is_folder)).or_insert_with(|| {
                let mut name = spelled();
                name.truncate(first.len());
                Entry { name, is_folder }
            });
        };
        match self {
            Self::Disk(folder) => {
                if let Ok(contents) = folder.contents() {
                    for (names, end) in [(&contents.files, &b""[..]), (&contents.folders, b"/")] {
                        for index in 0..names.len() {
                            let spelled = || self.inner_name(names.name(index));
                            add(&[names.key(index), end].concat(), &spelled);
                        }
                    }
                }
            }
            Self::Packed { archive, prefix } => {
                for index in members_under(archive, prefix) {
                    let spelled = || self.inner_name(archive.member(index).name());
                    add(&archive.directory().key(index)[prefix.len()..], &spelled);
                }
            }
        }
        entries.into_values().collect()
    }

    /// Every file below the folder at a key, named from this place.
    pub fn walk_under(&self, key: &[u8], role: Role, faults: &mut Vec<Error>) -> Vec<Found> {
        let mut files = Vec::new();
        match self.child(key) {
            None => {}
            Some(Self::Disk(start)) => {
                let above = spelled_end(start.path(), key);
                start.walk(faults, &mut |name, folder, index| {
                    let name = self.inner_name(&[&above, &b"/"[..], &name].concat());
                    files.push(Found::new(self, role, name, Hit::Loose(folder, index)));
                });
            }
            Some(Self::Packed { archive, prefix }) => {
                files.extend(members_under(&archive, &prefix).map(|index| {
                    let name = self.inner_name(archive.member(index).name());
                    Found::new(self, role, name, Hit::Member(&archive, index))
                }));
            }
        }
        files
    }

    /// A stored name as seen from this place: in its own case, with plain slashes.
    fn inner_name(&self, stored: &[u8]) -> Vec<u8> {
        let mut name = name::resolved_parts(stored).join(&b'/');
        if let Self::Packed { prefix, .. } = self {
            name.drain(..prefix.len());
        }
        name
    }
}

/// The end of a path that was found by this key, as the host spells it.
fn spelled_end(path: &Path, key: &[u8]) -> Vec<u8> {
    let parts = name::resolved_parts(path.as_os_str().as_encoded_bytes());
    parts[parts.len().saturating_sub(name::parts(key).count())..].join(&b'/')
}

fn members_under(archive: &Archive, prefix: &[u8]) -> impl Iterator<Item = usize> {
    let directory = archive.directory();
    (0..directory.len()).filter(move |&index| directory.key(index).starts_with(prefix))
}

/// A file that a layer holds, not yet opened.
#[derive(Clone)]
pub struct Found {
    /// The name from the root, in its stored case, with forward slashes.
    pub name: Vec<u8>,
    /// Why its layer is mounted.
    pub role: Role,
    layer: Place,
    /// The archive or the very folder in which `index` counts.
    holder: Place,
    index: usize,
}

impl Found {
    fn new(layer: &Place, role: Role, name: Vec<u8>, hit: Hit) -> Self {
        let (holder, index) = match hit {
            Hit::Loose(folder, index) => (Place::Disk(folder.clone()), index),
            Hit::Member(_, index) => (layer.clone(), index),
        };
        Self { name, role, layer: layer.clone(), holder, index }
    }

    fn hit(&self) -> Hit<'_> {
        match &self.holder {
            Place::Disk(folder) => Hit::Loose(folder, self.index),
            Place::Packed { archive, .. } => Hit::Member(archive, self.index),
        }
    }

    pub(super) fn key(&self) -> Vec<u8> {
        self.name.to_ascii_lowercase()
    }

    /// The label of its layer, as in [`super::Step::label`].
    pub fn layer(&self) -> String {
        self.layer.label()
    }

    /// Its path on the host, or `archive:member`.
    pub fn location(&self) -> String {
        self.layer.label_of(&self.name)
    }

    pub fn size(&self) -> Result<u64> {
        match self.hit() {
            Hit::Member(archive, index) => Ok(archive.member(index).size()),
            Hit::Loose(folder, index) => {
                let path = folder.file_path(index)?;
                Ok(path.metadata().map_err(|cause| Error::io(&path, &cause))?.len())
            }
        }
    }

    pub fn open(&self) -> Result<File> {
        self.hit().open()
    }

    /// Opens it as an archive, whose chunk files are looked for beside it.
    pub fn open_archive(&self) -> Result<Archive> {
        self.open_depot(None)
    }

    /// As [`Self::open_archive`]; an NCF's files are in `content`, if that is given.
    pub(super) fn open_depot(&self, content: Option<Site>) -> Result<Archive> {
        let start = self.name.iter().rposition(|&byte| byte == b'/').map_or(0, |slash| slash + 1);
        let beside = self.layer.child(&self.key()[..start.saturating_sub(1)]);
        Archive::open_source(Source {
            file: self.open()?,
            name: &self.name[start..],
            beside,
            content,
        })
    }

    /// Reads all of it and compares its checksums. Says whether it has any.
    pub fn verify(&self) -> Result<bool> {
        match self.hit() {
            Hit::Member(archive, index) => archive.member(index).verify(),
            loose => super::format::read_through(&loose.open()?),
        }
    }
}

impl std::fmt::Debug for Found {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.location())
    }
}
