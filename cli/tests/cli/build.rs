//! `wayfarer new`, `wayfarer build` and the cache of built games, run as a user runs them.

use crate::folder::{Folder, folder};
use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output, Stdio};

folder! {
    /// A folder with a tiny game in `game`, and a cache of its own.
    struct Desk
}

impl Desk {
    fn new() -> Self {
        let desk = Self(Folder::new());
        desk.write("game/game.toml", "version = 1\nid = 'tiny'\nvariables.x = 0\n");
        desk.write("game/places/room.script", "on enter { x = 1; say \"Hello.\" }");
        desk
    }

    fn command<'a>(&self, line: &'a str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_wayfarer"));
        command.current_dir(self.root()).env("WAYFARER_CACHE", self.path("cache"));
        // Words are split at spaces, except between single quotes.
        let words = |(at, part): (usize, &'a str)| {
            if at % 2 == 1 { vec![part] } else { part.split_whitespace().collect() }
        };
        command
            .args(line.split('\'').enumerate().flat_map(words))
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command
    }

    #[track_caller]
    fn succeeds(&self, line: &str) -> String {
        let Output { status, stdout, stderr } = self.command(line).output().unwrap();
        assert!(status.success(), "{}", String::from_utf8_lossy(&stderr));
        String::from_utf8(stdout).unwrap()
    }

    #[track_caller]
    fn fails(&self, line: &str) -> String {
        let Output { status, stderr, .. } = self.command(line).output().unwrap();
        assert_eq!(status.code(), Some(1));
        String::from_utf8(stderr).unwrap()
    }

    fn builds_in_cache(&self) -> Vec<PathBuf> {
        let entries = fs::read_dir(self.path("cache/built/tiny")).unwrap();
        entries.map(|it| it.unwrap().path()).filter(|it| it.is_dir()).collect()
    }
}

#[test]
fn new_names_the_game_after_its_folder_and_overwrites_nothing() {
    let desk = Desk::new();
    desk.succeeds("new 'my café'");
    assert!(desk.read("my café/game.toml").contains("id = \"my-caf\"\ntitle = \"My Café\""));
    assert!(desk.fails("new game").contains("not empty"));
    desk.write("game/stock/page.svg", "mine");
    desk.succeeds("new game --stock");
    assert_eq!(desk.read("game/stock/page.svg"), "mine");
    assert!(desk.fails("build game").contains("stock/page.svg: not a valid SVG"));
    fs::remove_file(desk.path("game/stock/page.svg")).unwrap();
    desk.write(
        "game/stock/menus.toml",
        desk.read("game/stock/menus.toml").replace("New game", "Begin here"),
    );
    desk.succeeds("console game -c 'expect \"Begin here\" dumpLocation'");
}

#[test]
fn a_build_touches_only_what_a_build_wrote() {
    let desk = Desk::new();
    desk.write("mine/notes.txt", "keep");
    desk.write("mine.pak", "keep");
    assert!(desk.fails("build game -o mine").contains("files that no build wrote"));
    assert!(desk.fails("build game -o game").contains("files that no build wrote"));
    assert!(desk.fails("build game -o mine.pak --pak").contains("not a built game"));
    assert_eq!(
        (fs::read_dir(desk.path("mine")).unwrap().count(), desk.read("mine.pak")),
        (1, "keep".into())
    );

    desk.write("game/files/old/readme.txt", "old");
    desk.succeeds("build game -o game/out");
    desk.write("game/out/mods/mine/x.txt", "keep");
    fs::remove_dir_all(desk.path("game/files")).unwrap();
    desk.write("game/game.script", "on tick { nonsense }");
    assert!(desk.fails("build game -o game/out").contains("game.script:1:11"));
    assert_eq!(desk.read("game/out/old/readme.txt"), "old");

    desk.write("game/game.script", "");
    desk.succeeds("build game -o game/out");
    assert!(!desk.path("game/out/old").exists());
    desk.write("game/files/mods/mine/x.txt", "theirs");
    assert!(desk.fails("build game -o game/out").contains("in the way"));
    assert_eq!(desk.read("game/out/mods/mine/x.txt"), "keep");
}

#[test]
fn a_translation_grows_in_place_and_plays_from_one_file() {
    let desk = Desk::new();
    desk.write("game/lang/de.toml", "# Mine\n[texts]\n\"Hello.\" = \"Hallo.\"");
    desk.write("game/game.script", "script more { say \"A \\\"new\\\" line.\" }");
    assert!(desk.succeeds("build game --texts german").starts_with("Added 1 "));
    assert_eq!(
        desk.read("game/lang/de.toml"),
        "# Mine\n[texts]\n\"Hello.\" = \"Hallo.\"\n\"A \\\"new\\\" line.\" = \"\"\n"
    );
    let warnings = String::from_utf8(desk.command("build game").output().unwrap().stderr).unwrap();
    assert!(
        warnings.contains("stay untranslated: 1") && warnings.contains("de.toml:4"),
        "{warnings}"
    );
    assert!(!warnings.contains("--texts"), "{warnings}");
    assert!(desk.succeeds("build game --lines").contains("voices/player/hello-"));
    assert!(desk.fails("build game -o one.zip --pak").contains("should end in .pak"));
    desk.succeeds("build game -o one.pak --pak");
    desk.succeeds("build game -o two.pak");
    assert!(desk.read("two.pak") == desk.read("one.pak"));
    desk.succeeds("console one.pak --language de -c 'expect \"Neues Spiel\" dumpLocation' -c newGame -c 'expect Hallo dumpLocation'");
    desk.succeeds("console one.pak -c newGame -c 'expect Hello dumpLocation'");
}

#[test]
fn the_adventure_is_all_translated_and_plays_in_german_from_a_folder_and_from_one_file() {
    let desk = Desk::new();
    let built = desk.command("build lighthouse -o one.pak --pak").output().unwrap();
    assert_eq!(String::from_utf8_lossy(&built.stderr), "", "a gap in a translation is a warning");
    desk.succeeds("extract one.pak --raw -o folder");
    let steps = "-c newGame -c 'wait 1' -c settle -c 'talk Maud' -c choices -c faults";
    for game in ["one.pak", "folder"] {
        let german = desk.succeeds(&format!("console {game} --language de {steps}"));
        assert!(
            german.contains("bis die Fähre kommt?") && german.contains("no faults"),
            "{german}"
        );
        assert!(desk.succeeds(&format!("console {game} {steps}")).contains("the ferry comes?"));
    }
}

#[test]
fn the_cache_follows_the_sources_and_fixes_itself() {
    let desk = Desk::new();
    let play = "console game -c newGame -c 'expectvar x 1'";
    let copies = [(); 3].map(|()| desk.command(play).spawn().unwrap());
    assert!(copies.into_iter().all(|it| it.wait_with_output().unwrap().status.success()));
    let [entry] = &desk.builds_in_cache()[..] else { panic!("{:?}", desk.builds_in_cache()) };
    fs::write(entry.join("witness"), "").unwrap();
    desk.succeeds(play);
    assert!(entry.join("witness").exists());
    fs::remove_file(entry.join("45/45.xarc")).unwrap();
    desk.succeeds(play);
    for x in 2..7 {
        desk.write("game/places/room.script", format!("on enter {{ x = {x} }}"));
        desk.succeeds(&format!("console game -c newGame -c 'expectvar x {x}'"));
    }
    assert_eq!(desk.builds_in_cache().len(), 4);
}

#[test]
fn detect_says_what_to_do_with_sources_and_with_one_file_of_a_game() {
    let desk = Desk::new();
    let note = |line| String::from_utf8(desk.command(line).output().unwrap().stderr).unwrap();
    assert!(note("detect game").contains("holds a game's sources"));
    desk.succeeds("build game -o out");
    assert!(desk.succeeds("detect out/x.xarc").contains("stark:tiny"));
}

#[test]
fn vfs_and_extract_know_the_bundled_games() {
    let desk = Desk::new();
    for line in ["vfs ls quiznigt", "extract quiznigt -o out"] {
        assert!(desk.fails(line).contains("did you mean `quiznight`?"), "{line}");
    }
}
