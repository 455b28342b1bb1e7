//! Games open as people keep them, and no option destroys what they keep.

use crate::folder::{Folder, folder};
use std::fs;
use std::path::Path;
use std::process::Command;
use wayfarer_core::vfs::{Vfs, write_zip};

folder! {
    /// A folder to work in, which is also the home folder.
    struct Desk
}

impl Desk {
    fn new() -> Self {
        Self(Folder::new())
    }

    fn put_probe(&self, folder: &str) {
        probe_in(folder).iter().for_each(|(name, bytes)| self.write(name, bytes));
    }

    /// Whether it succeeded, and all that it printed.
    fn run(&self, line: &str) -> (bool, String) {
        let mut command = Command::new(env!("CARGO_BIN_EXE_wayfarer"));
        command.current_dir(self.root()).env_clear().env("HOME", self.root());
        let output = command.args(shlex::split(line).unwrap()).output().unwrap();
        let text = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        (output.status.success(), text.replace('\\', "/"))
    }

    #[track_caller]
    fn ok(&self, line: &str) -> String {
        let (has_worked, text) = self.run(line);
        assert!(has_worked, "{line}\n{text}");
        text
    }

    #[track_caller]
    fn fails(&self, line: &str, cause: &str) {
        let (has_worked, text) = self.run(line);
        assert!(!has_worked && text.contains(cause), "{line}\n{text}");
    }

    #[track_caller]
    fn plays(&self, game: &str) {
        assert!(self.ok(&format!("console {game} -c newGame -c location")).contains("45 00"));
    }
}

fn probe_in(folder: &str) -> Vec<(String, Vec<u8>)> {
    let game = Vfs::folder(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/probe/game"));
    let file = |found: &wayfarer_core::vfs::Found| {
        let name = String::from_utf8_lossy(&found.name);
        (format!("{folder}/{name}"), game.read(&found.name).unwrap())
    };
    game.files().files.iter().map(file).collect()
}

#[test]
fn one_game_is_found_at_any_depth_and_several_are_listed() {
    let desk = Desk::new();
    desk.put_probe("GOG/One/data/game");
    desk.plays("GOG");
    desk.put_probe("GOG/Two");
    desk.fails("console GOG", "it holds 2 games. Name one of them:\n  GOG/One/data/game ");

    let readme = vec![("readme.txt".into(), Vec::new())];
    desk.write("one.zip", write_zip([probe_in("a/b"), readme].concat()).unwrap());
    desk.plays("one.zip");
    desk.write("two.zip", write_zip([probe_in("x/a"), probe_in("x/B")].concat()).unwrap());
    desk.fails("console two.zip", "Name one of them:\n  two.zip/x/B ");
    desk.plays("two.zip/x/b");
    desk.fails("console two.zip/x/c", "the archive has no such folder");
    let found = desk.ok("detect --recursive .");
    assert!(["one.zip/a/b", "two.zip/x/a"].iter().all(|it| found.contains(it)), "{found}");
}

#[test]
fn a_file_of_a_game_or_a_marker_stands_for_it() {
    let desk = Desk::new();
    desk.put_probe("roms/game");
    desk.write("roms/game/GameInfo.txt", "Title: my game\nYear: 1999\n");
    desk.write("roms/game/README.TXT", "");
    desk.write("roms/game/a.scummvm", "tlj\r\n");
    desk.write("roms/tlj.scummvm", "");
    for name in ["", "x.xarc", "README.TXT", "GameInfo.txt", "a.scummvm", "../tlj.scummvm"] {
        desk.plays(&format!("roms/game/{name}"));
    }
    desk.write("roms/game/extras.zip", "damaged");
    desk.fails("console roms/game/extras.zip", "not a ZIP");
}

#[test]
fn an_output_option_replaces_only_its_own_kind_of_file() {
    let desk = Desk::new();
    desk.put_probe("game");
    let steps = "game game\nnewGame\nexpect 45 location\n";
    desk.write("a.steps", steps);
    desk.write("b.steps", steps);
    desk.fails("replay --junit a.steps b.steps", "a.steps: --junit would overwrite");
    desk.fails("explore game --dot a.steps", "a.steps: --dot would overwrite");
    desk.fails("extract game/x.xarc -o game", "this folder holds a game");
    assert_eq!(fs::read_to_string(desk.path("a.steps")).unwrap(), steps);
    for _ in 0..2 {
        desk.ok("replay --junit report.xml a.steps");
        desk.ok("extract game --raw -o copy");
    }
}

#[cfg(unix)]
#[test]
fn blessing_changes_only_what_it_must() {
    let desk = Desk::new();
    desk.put_probe("game");
    desk.write("t/test.toml", "game = '../game'");
    desk.write("t/expected/README.md", "mine");
    desk.write("t/expected/stale.txt", "old");
    desk.write("real", "\u{feff}newGame\r\n  checkpoint 0000000000000000  # the '#1' gate\r\n");
    std::os::unix::fs::symlink("../real", desk.path("t/play.steps")).unwrap();
    assert!(desk.ok("replay t --bless").contains("removed expected/stale.txt"));
    let text = fs::read_to_string(desk.path("real")).unwrap();
    assert!(text.starts_with("\u{feff}newGame\r\n  facts "), "{text}");
    assert!(
        text.ends_with("  # the '#1' gate\r\n") && !text.contains("0000000000000000"),
        "{text}"
    );
    assert!(desk.path("t/expected/README.md").exists());
    desk.ok("replay t");
}

#[test]
fn the_cache_follows_what_the_build_reads_and_repairs_itself() {
    let desk = Desk::new();
    desk.write("g/game.toml", "version = 1\nid = 'g'\nvariables.x = 0\n");
    desk.write("g/places/room.script", "on enter { x = 1 }");
    let builds = || {
        let entries = fs::read_dir(desk.path(".cache/wayfarer/built/g")).unwrap().flatten();
        entries.map(|it| it.path()).filter(|it| it.is_dir()).collect::<Vec<_>>()
    };
    desk.ok("console g -c newGame -c 'untilvar x 1'");
    desk.write("g/tests/a/expected/shot.png", "new");
    desk.write("g/log.txt", "new");
    fs::write(builds()[0].join("45/00/00.xarc"), "").unwrap();
    desk.ok("console g -c newGame -c 'untilvar x 1'");
    assert_eq!(builds().len(), 1);
    desk.write("g/places/room.toml", "");
    desk.write("g/places/room.script", "on enter { x = 2 }");
    desk.ok("console g -c newGame -c 'untilvar x 2'");
    desk.write("g/places/other.script", "nonsense");
    desk.fails("console g -c newGame", "other.script");
}

#[test]
fn a_build_clears_what_a_killed_one_left_and_keeps_the_players_files() {
    let desk = Desk::new();
    desk.write("g/game.toml", "version = 1\nid = 'g'\n[places.room]\n");
    desk.ok("build g -o out");
    for litter in ["out/.building/a", ".out.building/a", "out/mods/mine/a.png"] {
        desk.write(litter, "x");
    }
    desk.ok("build g -o out");
    assert!(!desk.path("out/.building").exists() && !desk.path(".out.building").exists());
    assert!(desk.path("out/mods/mine/a.png").exists());
    desk.plays("out");
}

#[test]
fn a_missing_chunk_is_one_message_and_a_chunk_points_to_its_index() {
    let desk = Desk::new();
    let mut tree = b"txt\0docs\0".to_vec();
    for number in 0..50 {
        tree.extend(format!("f{number}\0").bytes().chain([0; 12]).chain([1, 0, 0, 0, 255, 255]));
    }
    tree.extend([0; 3]);
    let header = [0x55aa_1234, 1, tree.len() as u32].map(u32::to_le_bytes);
    desk.write("a_dir.vpk", [header.as_flattened(), &tree].concat());
    for line in ["vfs verify a_dir.vpk", "extract a_dir.vpk -o out"] {
        desk.fails(line, "(and the same for 49 more)");
        assert_eq!(desk.run(line).1.matches("a_000.vpk").count(), 1);
    }
    desk.write("a_000.vpk", "x");
    desk.fails("extract a_000.vpk -o out", "open its index, a_dir.vpk");
}

#[test]
fn extracting_stops_at_the_first_file_that_cannot_be_written() {
    let desk = Desk::new();
    desk.write("a.zip", write_zip(["a", "b", "c"].map(|name| (name, "x"))).unwrap());
    desk.write("out/b/in the way", "");
    desk.fails("extract a.zip --raw -o out", "out/b: ");
    assert!(desk.path("out/a").exists() && !desk.path("out/c").exists());
}

#[test]
fn a_source_mod_counts_from_the_install_of_its_app() {
    let desk = Desk::new();
    desk.write("steamapps/common/Base/core/a.txt", "hello");
    desk.write("steamapps/appmanifest_12.acf", "AppState { installdir Base }");
    let paths = "GameInfo { FileSystem { SteamAppId 12 SearchPaths { game core } } }";
    desk.write("steamapps/sourcemods/mod/gameinfo.txt", paths);
    assert!(desk.ok("vfs cat steamapps/sourcemods/mod a.txt --library .").starts_with("hello"));
}
