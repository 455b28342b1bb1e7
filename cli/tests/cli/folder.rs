//! A temporary folder in which a test runs the program.

use std::fs;
use std::path::{Path, PathBuf};
use wayfarer_core::vfs::Vfs;

pub struct Folder(tempfile::TempDir);

impl Folder {
    /// Its name has a space and a letter outside ASCII, as those of users have.
    pub fn new() -> Self {
        Self(tempfile::Builder::new().prefix("Zoë's folder ").tempdir().unwrap())
    }

    pub fn root(&self) -> &Path {
        self.0.path()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.root().join(name)
    }

    pub fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn read(&self, name: &str) -> String {
        String::from_utf8_lossy(&self.bytes(name)).into()
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    /// Copies the files in and below another folder.
    pub fn copy(&self, folder: &Path, to: &str) {
        for file in Vfs::folder(folder).files().files {
            let name = String::from_utf8(file.name.clone()).unwrap();
            self.write(&format!("{to}/{name}"), file.open().unwrap().read_all().unwrap());
        }
    }

    /// The names of the files in and below a folder.
    pub fn names(&self, folder: &str) -> Vec<String> {
        let files = Vfs::folder(&self.path(folder)).files().files;
        files.into_iter().map(|file| String::from_utf8(file.name).unwrap()).collect()
    }
}

/// Declares a folder to which one module adds its own way to run the program.
macro_rules! folder {
    ($(#[$doc:meta])* $visibility:vis struct $name:ident) => {
        $(#[$doc])*
        $visibility struct $name($crate::folder::Folder);

        impl std::ops::Deref for $name {
            type Target = $crate::folder::Folder;

            fn deref(&self) -> &Self::Target {
                &self.0
            }
        }
    };
}

pub(crate) use folder;
