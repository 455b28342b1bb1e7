//! A folder with a copy of a game in `game/`, in which a modder works.

use crate::folder::{Folder, folder};
use assert_cmd::cargo::cargo_bin_cmd;
use std::path::{Path, PathBuf};

folder! {
    pub struct Desk
}

pub fn in_tests(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("tests").join(path)
}

pub fn free_game(name: &str) -> PathBuf {
    Path::new(&std::env::var("WAYFARER_TEST_GAMES").unwrap()).join(name)
}

impl Desk {
    pub fn empty() -> Self {
        Self(Folder::new())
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

    /// All that `wayfarer` prints, if it ends with this status.
    #[track_caller]
    pub fn run(&self, arguments: &[&str], status: i32) -> String {
        let mut command = cargo_bin_cmd!("wayfarer");
        command.current_dir(self.root()).env("WAYFARER_CACHE", self.path("cache"));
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
