//! Loose files: a tree of the host's folders, read as far as it is asked about, blind to case.

use super::directory::{Directory, Variants};
use super::name;
use crate::hash::Table;
use crate::{Error, Result, limits};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

/// A folder, merged with its siblings whose names differ only in case.
pub(super) struct Folder {
    paths: Vec<PathBuf>,
    contents: OnceLock<Result<Box<Contents>>>,
}

#[derive(Default)]
pub(super) struct Contents {
    /// The value of each says which of the merged folders holds it.
    pub files: Directory,
    /// The value of each is its place in `children`.
    pub folders: Directory,
    children: Vec<Arc<Folder>>,
    /// Some file's name holds a backslash, as after a careless unzip, and so stands for a path.
    pub has_paths: bool,
}

/// A folder that links lead to more often than this is part of a maze that grows exponentially.
const MOST_VISITS: u32 = 64;

impl Folder {
    pub fn new(path: &Path) -> Self {
        Self { paths: vec![path.into()], contents: OnceLock::new() }
    }

    pub fn rescanned(&self) -> Self {
        Self { paths: self.paths.clone(), contents: OnceLock::new() }
    }

    pub fn path(&self) -> &Path {
        &self.paths[0]
    }

    #[inline]
    pub fn contents(&self) -> Result<&Contents> {
        self.contents.get_or_init(|| self.read()).as_deref().map_err(Error::clone)
    }

    fn read(&self) -> Result<Box<Contents>> {
        let mut found = Vec::new();
        for (parent, path) in self.paths.iter().enumerate() {
            let listed = if path.as_os_str().is_empty() { Path::new(".") } else { path };
            let fail = |cause| Error::io(listed, &cause);
            for entry in std::fs::read_dir(listed).map_err(fail)? {
                let entry = entry.map_err(fail)?;
                if let Some(is_folder) = is_folder(&entry) {
                    found.push((entry.file_name().into_encoded_bytes(), parent, is_folder));
                }
            }
        }
        // Of names that differ only in case, the lower-case one wins, or else the smaller.
        let has_capitals = |name: &[u8]| name.iter().any(u8::is_ascii_uppercase);
        found.sort_unstable();
        found.sort_by_cached_key(|(name, ..)| has_capitals(name));

        let mut contents = Box::<Contents>::default();
        let mut children = Vec::<Self>::new();
        let mut child_of = Table::<Vec<u8>, usize>::default();
        for (spelled, parent, is_folder) in &found {
            let Some(key) = name::fold(spelled).ok().filter(|key| !key.is_empty()) else {
                continue;
            };
            if !is_folder {
                contents.has_paths |= key.contains(&b'/');
                contents.files.push(spelled, key, *parent as u32)?;
                continue;
            }
            let path = self.paths[*parent].join(name::to_os(spelled));
            let index = *child_of.entry(key.to_vec()).or_insert(children.len());
            if let Some(sibling) = children.get_mut(index) {
                sibling.paths.push(path);
            } else {
                contents.folders.push(spelled, key, index as u32)?;
                children.push(Self::new(&path));
            }
        }
        contents.files.index(Variants::Dropped);
        contents.folders.index(Variants::Dropped);
        contents.children = children.into_iter().map(Arc::new).collect();
        Ok(contents)
    }

    /// The folder at a key below this one.
    pub fn descend(self: &Arc<Self>, key: &[u8]) -> Option<&Arc<Self>> {
        name::parts(key).try_fold(self, |folder, part| folder.contents().ok()?.child(part))
    }

    /// The folder that holds a file, and the file's index there.
    #[inline]
    pub fn find(self: &Arc<Self>, mut key: &[u8]) -> Result<Option<(&Arc<Self>, usize)>> {
        let mut folder = self;
        loop {
            let contents = match folder.contents() {
                Err(error) if error.kind() == crate::ErrorKind::NotFound => return Ok(None),
                other => other?,
            };
            let slash = key.iter().position(|&byte| byte == b'/');
            if (slash.is_none() || contents.has_paths)
                && let Some(index) = contents.files.find(key)
            {
                return Ok(Some((folder, index)));
            }
            let Some(slash) = slash else { return Ok(None) };
            let Some(child) = contents.child(&key[..slash]) else { return Ok(None) };
            (folder, key) = (child, &key[slash + 1..]);
        }
    }

    /// Where the file with this index lies.
    pub fn file_path(&self, index: usize) -> Result<PathBuf> {
        let files = &self.contents()?.files;
        Ok(self.paths[files.value(index)].join(name::to_os(files.name(index))))
    }

    /// Every subfolder, whatever its case, and the wanted files, each with whether it is a folder.
    pub fn host_paths(&self, wanted: impl Fn(&[u8]) -> bool) -> Vec<(PathBuf, bool)> {
        let Ok(Contents { files, children, .. }) = self.contents() else { return Vec::new() };
        let folders = children.iter().flat_map(|child| &child.paths).map(|it| (it.clone(), true));
        let wanted = (0..files.len()).filter(|&index| wanted(files.name(index)));
        folders
            .chain(wanted.filter_map(|index| Some((self.file_path(index).ok()?, false))))
            .collect()
    }

    /// Calls `each` with every file below this folder: its name, its folder and its index there.
    pub fn walk(self: &Arc<Self>, faults: &mut Vec<Error>, each: &mut Visitor) {
        Walk { above: Vec::new(), visits: Table::default(), faults, each }.enter(self, &[]);
    }
}

impl Contents {
    #[inline]
    fn child(&self, key: &[u8]) -> Option<&Arc<Folder>> {
        Some(&self.children[self.folders.value(self.folders.find(key)?)])
    }
}

/// `None` for pipes and devices. A broken link counts as a file, so that opening it says why.
fn is_folder(entry: &std::fs::DirEntry) -> Option<bool> {
    let mut kind = entry.file_type().ok()?;
    if kind.is_symlink() {
        let Ok(target) = std::fs::metadata(entry.path()) else { return Some(false) };
        kind = target.file_type();
    }
    (kind.is_dir() || kind.is_file()).then_some(kind.is_dir())
}

type Visitor<'a> = dyn FnMut(Vec<u8>, &Arc<Folder>, usize) + 'a;

struct Walk<'a, 'b> {
    /// The real paths of the folders that are open.
    above: Vec<PathBuf>,
    visits: Table<PathBuf, u32>,
    faults: &'a mut Vec<Error>,
    each: &'a mut Visitor<'b>,
}

impl Walk<'_, '_> {
    fn enter(&mut self, folder: &Arc<Folder>, prefix: &[u8]) {
        let depth = self.above.len();
        match self.admit(folder).and_then(|()| folder.contents()) {
            Err(fault) => self.faults.push(fault),
            Ok(contents) => {
                for index in 0..contents.files.len() {
                    (self.each)([prefix, contents.files.name(index)].concat(), folder, index);
                }
                for (index, child) in contents.children.iter().enumerate() {
                    self.enter(child, &[prefix, contents.folders.name(index), b"/"].concat());
                }
            }
        }
        self.above.truncate(depth);
    }

    fn admit(&mut self, folder: &Folder) -> Result<()> {
        limits::FOLDER_DEPTH
            .check(self.above.len())
            .map_err(|e| e.within(folder.path().display()))?;
        for path in &folder.paths {
            let real = path.join(".").canonicalize().map_err(|cause| Error::io(path, &cause))?;
            let visits = self.visits.entry(real.clone()).or_default();
            *visits += 1;
            let looping = self.above.iter().any(|open| open.starts_with(&real));
            if (looping && path.is_symlink()) || *visits > MOST_VISITS {
                let cause = format!("a loop of symbolic links leads back to {}", real.display());
                return Err(Error::invalid(cause).within(path.display()));
            }
            self.above.push(real);
        }
        Ok(())
    }
}
