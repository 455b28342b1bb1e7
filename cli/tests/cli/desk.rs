//! A folder with a copy of a game in `game/`, in which a modder works.

use assert_cmd::cargo::cargo_bin_cmd;
use std::fs;
use std::path::{Path, PathBuf};
use wayfarer_core::vfs::Vfs;

pub struct Desk(tempfile::TempDir);

pub fn in_tests(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("tests").join(path)
}

pub fn free_game(name: &str) -> PathBuf {
    Path::new(&std::env::var("WAYFARER_TEST_GAMES").unwrap()).join(name)
}

impl Desk {
    pub fn empty() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn with_copy_of(game: &Path) -> Self {
        let desk = Self::empty();
        desk.copy(game, "game");
        desk
    }

    /// With a game that is built from sources.
    pub fn with_build_of(sources: &Path) -> Self {
        let desk = Self::empty();
        desk.run(&["build", sources.to_str().unwrap(), "-o", "game"], 0);
        desk
    }

    pub fn copy(&self, folder: &Path, to: &str) {
        for file in Vfs::folder(folder).files().files {
            let name = String::from_utf8(file.name.clone()).unwrap();
            self.write(&format!("{to}/{name}"), file.open().unwrap().read_all().unwrap());
        }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn read(&self, name: &str) -> String {
        String::from_utf8(self.bytes(name)).unwrap()
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    /// The names of the files in and below a folder.
    pub fn names(&self, folder: &str) -> Vec<String> {
        let files = Vfs::folder(&self.path(folder)).files().files;
        files.into_iter().map(|file| String::from_utf8(file.name).unwrap()).collect()
    }

    /// All that `wayfarer` prints, if it ends with this status.
    #[track_caller]
    pub fn run(&self, arguments: &[&str], status: i32) -> String {
        let mut command = cargo_bin_cmd!("wayfarer");
        command.current_dir(self.0.path()).env("WAYFARER_CACHE", self.path("cache"));
        let output = command.args(arguments).output().unwrap();
        let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert_eq!(output.status.code(), Some(status), "{printed}");
        printed
    }

    #[track_caller]
    pub fn play(&self, steps: &str, options: &[&str]) -> String {
        self.write("play.steps", steps);
        self.run(&[&["console", "game", "--script", "play.steps"], options].concat(), 0)
    }
}
