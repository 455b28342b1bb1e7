//! Where the files that one tree names are found.

use wayfarer_core::Result;
use wayfarer_core::vfs::{Archive, File, Vfs, name};

pub struct Files {
    pub vfs: Vfs,
    pub archive: Archive,
    /// The archive's path in the game.
    pub path: Vec<u8>,
}

impl Files {
    pub fn archive_name(&self) -> String {
        name::display(&self.path).into_owned()
    }

    /// The path of a loose file, which lies in the folder `xarc` beside the archive.
    pub fn loose_path(&self, file: &[u8]) -> Vec<u8> {
        let folder = self.path.iter().rposition(|&byte| byte == b'/').map_or(0, |slash| slash + 1);
        [&self.path[..folder], b"xarc/", file].concat()
    }

    pub fn loose(&self, file: &[u8]) -> Result<Option<File>> {
        self.vfs.open(self.loose_path(file))
    }

    /// Reads a member and parses it, naming it in any error.
    pub fn parse<T>(&self, member: &[u8], parse: impl FnOnce(&[u8]) -> Result<T>) -> Result<T> {
        parse(&self.archive.read_member(member)?)
            .map_err(|error| error.within(name::display(member)))
    }
}
