//! `wayfarer explore` as a user runs it. What each small game must give follows from its script.

mod bundled;
mod limits;
mod planted;

use crate::folder::{Folder, folder};
use serde_json::Value;
use std::process::{Command, Output};

/// The key lies in the hall, and opens the gate in the yard, which ends the game.
const MANIFEST: &str = r##"
version = 1
id = "planted"
start = "hall"
variables = { count = 0, lit = false }
items.key = { name = "Key", picture = { size = [32, 32], colour = "#c0a040" } }

[places.hall.hotspots]
hook = { rect = [40, 40, 100, 100] }
door = { rect = [500, 40, 560, 160], exit = "yard" }

[places.yard.hotspots]
gate = { rect = [300, 40, 360, 160] }
well = { rect = [400, 100, 460, 160], look = "Deep." }
way_back = { rect = [20, 40, 80, 160], exit = "hall" }
"##;
const HALL: &str = "on use hook { gain key; disable hook }\n";
const YARD: &str = "on use key with gate { end_game }\n";

folder! {
    /// A working folder, with the sources of a game in `game`.
    struct Desk
}

impl Desk {
    fn new() -> Self {
        let desk = Self(Folder::new());
        desk.write("game/game.toml", MANIFEST);
        desk.hall(HALL).yard(YARD)
    }

    fn hall(self, script: &str) -> Self {
        self.write("game/places/hall.script", script);
        self
    }

    fn yard(self, script: &str) -> Self {
        self.write("game/places/yard.script", script);
        self
    }

    /// Changes the manifest; an empty `old` stands for its end.
    fn edit(self, old: &str, new: &str) -> Self {
        let text = self.read("game/game.toml");
        let at = text.rfind(old).unwrap();
        self.write("game/game.toml", [&text[..at], new, &text[at + old.len()..]].concat());
        self
    }

    /// The exit status, and the report or else the error.
    fn run(&self, arguments: &[&str]) -> (i32, String) {
        let Output { status, stdout, stderr } = Command::new(env!("CARGO_BIN_EXE_wayfarer"))
            .current_dir(self.root())
            .env("WAYFARER_CACHE", concat!(env!("CARGO_TARGET_TMPDIR"), "/explore"))
            .env_remove("RUST_LOG")
            .args(arguments)
            .output()
            .unwrap();
        (
            status.code().unwrap(),
            String::from_utf8(if stdout.is_empty() { stderr } else { stdout }).unwrap(),
        )
    }

    /// The report on a game. The exit status must agree with it, and its steps files must replay.
    #[track_caller]
    fn explore_game(&self, game: &str, more: &[&str]) -> Value {
        let (status, text) =
            self.run(&[&["explore", game, "--json", "--out", "out"], more].concat());
        let report: Value = serde_json::from_str(&text).expect(&text);
        let routes = findings(&report).into_iter().chain([&report["walkthrough"]]);
        let files: Vec<_> = routes.filter_map(|route| route["file"].as_str()).collect();
        let wins = usize::from(report["winnable"] == true);
        assert_eq!(files.len(), findings(&report).len() + wins, "{text}");
        assert_eq!(status, i32::from(files.len() > wins), "{text}");
        if !files.is_empty() {
            let (status, text) = self.run(&[&["replay"], &files[..]].concat());
            assert_eq!(status, 0, "{text}");
        }
        report
    }

    #[track_caller]
    fn explore(&self, more: &[&str]) -> Value {
        self.explore_game("game", &[&["--patience", "60"], more].concat())
    }

    /// Asserts that the game is valid, and gives its walkthrough.
    #[track_caller]
    fn passes(&self) -> Value {
        let report = self.explore(&[]);
        assert_sound(&report);
        report["walkthrough"]["moves"].clone()
    }
}

fn findings(report: &Value) -> Vec<&Value> {
    let lists = ["dead_ends", "hangs", "faults", "hidden_hotspots"];
    lists.into_iter().flat_map(|list| report[list].as_array().unwrap()).collect()
}

#[track_caller]
fn assert_sound(report: &Value) {
    let is_valid = report["winnable"] == true && report["complete"] == true;
    assert!(is_valid && findings(report).is_empty(), "{report:#}");
}

/// The one entry of a list.
#[track_caller]
fn only<'a>(report: &'a Value, list: &str) -> &'a Value {
    let [entry] = &report[list].as_array().unwrap()[..] else { panic!("{list} of {report:#}") };
    entry
}

#[track_caller]
fn assert_mentions(value: &Value, text: &str) {
    assert!(value.to_string().contains(text), "no `{text}` in {value:#}");
}
