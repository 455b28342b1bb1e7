//! Where the files that one tree names are found.
//!
//! `extract` writes an archive as a folder of its name. A layer that has such a folder supplies
//! single members with it, in the stored format or in the extracted one.

use crate::format::xrc::{self, Resource, Xrc};
use std::sync::OnceLock;
use wayfarer_core::vfs::{Archive, File, Format, Found, Vfs, name};
use wayfarer_core::{Error, Result};

pub struct Files {
    pub vfs: Vfs,
    pub archive: Archive,
    /// The archive's path in the game.
    pub path: Vec<u8>,
    /// Why a mod's tree was passed over.
    pub problem: Option<Error>,
    /// The archive's member that holds the tree.
    tree_name: Vec<u8>,
    /// The copies that it shadows. A translation's archive leaves out what is the same in them.
    below: OnceLock<Vec<Archive>>,
}

/// A file's name with another extension.
pub fn with_extension(file: &[u8], extension: &str) -> Vec<u8> {
    let stem = file.iter().rposition(|&byte| byte == b'.').unwrap_or(file.len());
    [&file[..stem], extension.as_bytes()].concat()
}

/// Reads a tree in either form.
pub fn read_tree(file: &File) -> Result<Resource> {
    let is_text = name::ends_with(file.name().as_bytes(), ".txt");
    let read = if is_text { xrc::text::read } else { Xrc::read };
    Ok(read(&file.read_all()?).map_err(|error| error.within(file.name()))?.root)
}

impl Files {
    /// Opens an archive, and reads its tree.
    pub fn open(vfs: Vfs, path: Vec<u8>) -> Result<(Self, Resource)> {
        let archive = Archive::open_as(vfs.require(&path)?, Format::Xarc)?;
        let trees: Vec<_> =
            archive.members().filter(|member| name::ends_with(member.name(), ".xrc")).collect();
        let [member] = trees[..] else {
            let cause = format!("it holds {} resource trees (.xrc) and not one", trees.len());
            return Err(Error::invalid(cause).within(archive.name()));
        };
        let (stored, tree_name) = (member.open()?, member.name().to_vec());
        let mut files =
            Self { vfs, archive, path, problem: None, tree_name, below: OnceLock::new() };
        match files.vfs.topmost(&files.tree_paths()).map(|found| read_tree(&found.open()?)) {
            Some(Ok(root)) => return Ok((files, root)),
            Some(Err(error)) => files.problem = Some(error),
            None => {}
        }
        Ok((files, read_tree(&stored)?))
    }

    pub fn archive_name(&self) -> String {
        name::display(&self.path).into_owned()
    }

    /// The path of a loose file, which lies in the folder `xarc` beside the archive.
    pub fn loose_path(&self, file: &[u8]) -> Vec<u8> {
        let folder = self.path.iter().rposition(|&byte| byte == b'/').map_or(0, |slash| slash + 1);
        [&self.path[..folder], b"xarc/", file].concat()
    }

    /// The path at which a layer can supply a member.
    pub fn member_path(&self, file: &[u8]) -> Vec<u8> {
        [&self.path[..], b"/", file].concat()
    }

    /// The paths at which a layer can supply the tree: as text, and as it is stored.
    pub fn tree_paths(&self) -> [Vec<u8>; 2] {
        [&with_extension(&self.tree_name, ".txt"), &self.tree_name].map(|it| self.member_path(it))
    }

    /// The paths at which a file of another format can stand for a member or for a loose file.
    pub fn stand_in_paths(&self, file: &[u8], extension: &str) -> [Vec<u8>; 2] {
        let file = with_extension(file, extension);
        [self.member_path(&file), self.loose_path(&file)]
    }

    /// Whether a file was found by a [`Self::member_path`].
    pub fn is_member(&self, found: &Found) -> bool {
        found.name.get(..self.path.len()).is_some_and(|it| it.eq_ignore_ascii_case(&self.path))
    }

    pub fn loose(&self, file: &[u8]) -> Result<Option<File>> {
        self.vfs.open(self.loose_path(file))
    }

    pub fn member(&self, file: &[u8]) -> Result<Option<File>> {
        if let Some(found) = self.vfs.find(self.member_path(file)) {
            return found.open().map(Some);
        }
        if let Some(member) = self.archive.open_member(file)? {
            return Ok(Some(member));
        }
        self.below().iter().find_map(|archive| archive.open_member(file).transpose()).transpose()
    }

    pub fn below(&self) -> &[Archive] {
        self.below.get_or_init(|| {
            let open = |found: &Found| Archive::open_as(found.open().ok()?, Format::Xarc).ok();
            self.vfs.which(&self.path).iter().skip(1).filter_map(open).collect()
        })
    }

    /// Reads a member and parses it, naming it in any error.
    pub fn parse<T>(&self, member: &[u8], parse: impl FnOnce(&[u8]) -> Result<T>) -> Result<T> {
        // Reading a member that is absent gives the error that names it.
        let bytes = match self.member(member)? {
            Some(file) => file.read_all()?,
            None => self.archive.read_member(member)?,
        };
        parse(&bytes).map_err(|error| error.within(name::display(member)))
    }
}
