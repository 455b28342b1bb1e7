//! A game's files, found through layers.
//!
//! ```
//! use wayfarer_engine::vfs::Vfs;
//!
//! let game = Vfs::memory("game", [("Notes.txt", b"old".to_vec()), ("map.png", Vec::new())])?;
//! let patch = Vfs::memory("patch", [("notes.txt", b"new".to_vec())])?;
//! assert_eq!(patch.over(&game).read("NOTES.TXT")?, b"new");
//! # Ok::<(), wayfarer_engine::Error>(())
//! ```

use crate::Result;
use std::path::Path;
use wayfarer_core::vfs::{self, name};

/// An ordered list of layers: the first that holds a name supplies the whole file. ASCII case and
/// the kind of slash do not matter in names. Clones share the layers.
#[derive(Clone, Debug)]
pub struct Vfs(pub(crate) vfs::Vfs);

impl Vfs {
    /// A folder with its paks, or an archive or disc image. Mods and translations are left out;
    /// open them too, and put them [`over`](Self::over) the game.
    pub fn open(path: &Path) -> Result<Self> {
        crate::factory::mount(path).map(Self)
    }

    /// Files held in memory, each with its path. `label` stands for them in messages.
    pub fn memory<N: AsRef<str>>(
        label: &str,
        files: impl IntoIterator<Item = (N, Vec<u8>)>,
    ) -> Result<Self> {
        let files = files.into_iter().map(|(name, bytes)| (name.as_ref().to_owned(), bytes));
        vfs::Vfs::memory(label, files).map(Self)
    }

    /// These layers, then those of `below`.
    #[must_use]
    pub fn over(&self, below: &Self) -> Self {
        Self(self.0.over(&below.0))
    }

    /// Whether a file has this name.
    pub fn exists(&self, name: &str) -> bool {
        self.0.exists(name)
    }

    /// Reads the whole of a file.
    pub fn read(&self, name: &str) -> Result<Vec<u8>> {
        self.0.read(name)
    }

    /// The path of every file, in order. A path that is not UTF-8 is given with escapes, and cannot
    /// be read by that name.
    pub fn files(&self) -> Result<Vec<String>> {
        let listing = self.0.files();
        if let Some(fault) = listing.faults.into_iter().next() {
            return Err(fault);
        }
        Ok(listing.files.iter().map(|found| name::display(&found.name).into_owned()).collect())
    }
}
