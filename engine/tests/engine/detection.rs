//! Detecting and creating games on disk, however they are packed and whatever lies beside them.

#[allow(dead_code, reason = "the tests of the VFS use the rest")]
#[path = "../../core/tests/vfs/make.rs"]
mod make;

use make::Tree;
use std::path::Path;
use wayfarer_core::ErrorKind;
use wayfarer_core::steps::Session;
use wayfarer_core::vfs::{Vfs, write_pak, write_zip};
use wayfarer_engine::factory::{self, Hints, Scan};

/// The start of a SCUMM index of version 5 or 6.
const INDEX: &str = ";'($";

fn probe() -> Vec<(String, Vec<u8>)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/probe/game");
    let files = Vfs::folder(&folder).files().files.into_iter();
    files
        .map(|it| {
            (String::from_utf8(it.name.clone()).unwrap(), it.open().unwrap().read_all().unwrap())
        })
        .collect()
}

/// The same files in each of the forms that a game can have. Returns the paths that name it.
fn pack(tree: &Tree, files: &[(String, Vec<u8>)]) -> [&'static str; 10] {
    let files: Vec<_> = files.iter().map(|(name, bytes)| (&name[..], &bytes[..])).collect();
    let (pak, (index, chunk)) = (write_pak(files.clone()).unwrap(), make::split_vpk(&files, 0));
    for (name, bytes) in &files {
        tree.put(&format!("loose/{name}"), bytes);
        tree.put(&format!("upper/{}", name.to_uppercase()), bytes);
    }
    tree.put("paks/pak0.pak", &pak);
    tree.put("vpks/game_dir.vpk", index);
    tree.put("vpks/game_000.vpk", chunk);
    tree.put("flat.zip", write_zip(files.clone()).unwrap());
    let wrapped = files.iter().map(|(name, bytes)| (format!("My Game/{name}"), *bytes));
    tree.put("wrapped.zip", write_zip(wrapped).unwrap());
    let (first, rest) = files.split_at(files.len() / 2);
    tree.put("mod/one/pak0.pak", write_pak(first.to_vec()).unwrap());
    rest.iter().for_each(|(name, bytes)| tree.put(&format!("mod/two/{name}"), bytes));
    let paths = "game |gameinfo_path|one\n game |gameinfo_path|two";
    tree.put(
        "mod/gameinfo.txt",
        format!("GameInfo {{ FileSystem {{ SearchPaths {{\n{paths}\n}} }} }}"),
    );
    [
        "loose",
        "upper",
        "paks",
        "paks/pak0.pak",
        "vpks",
        "vpks/game_dir.vpk",
        "flat.zip",
        "wrapped.zip",
        "mod",
        "mod/gameinfo.txt",
    ]
}

fn descriptions(path: &Path) -> Vec<String> {
    factory::detect(path).unwrap().iter().map(|game| game.description()).collect()
}

/// The paths of the games below a folder, and the notes.
fn scan(tree: &Tree) -> (Vec<String>, String) {
    let seen = Scan { recursive: true, translations: false, visit: &|_| true }.run(&tree.path(""));
    let (mut paths, mut notes) = (Vec::new(), Vec::new());
    for findings in seen.unwrap().into_values() {
        paths.extend(findings.candidates.iter().map(|it| tree.short(&it.path.to_string_lossy())));
        notes.extend(findings.notes);
    }
    paths.dedup();
    (paths, tree.short(&notes.join("\n")))
}

#[test]
fn a_game_plays_the_same_however_it_is_packed() {
    let tree = Tree::new(&[]);
    let played = pack(&tree, &probe()).map(|name| {
        assert_eq!(descriptions(&tree.path(name)), ["The Longest Journey"], "{name}");
        let game = factory::create(&tree.path(name), &Hints::default(), 1, Default::default());
        let mut session = Session::new(game.unwrap());
        let state = session.run("newGame \n untilvar \"Intro done\" 1 \n hash").unwrap();
        assert!(session.game().faults().is_empty(), "{name}");
        (state, wayfarer_core::hash::of_bytes(&session.pixels()))
    });
    assert!(played.iter().all(|it| *it == played[0]), "{played:?}");
    let (paths, notes) = scan(&tree);
    assert_eq!(
        paths,
        ["flat.zip", "loose", "mod", "paks", "upper", "vpks", "wrapped.zip"],
        "{notes}"
    );
}

#[test]
fn a_game_is_identified_however_it_is_packed() {
    let tree = Tree::new(&[]);
    let files = [("00.lfl".into(), b"\xce\xf5".into()), ("58.lfl".into(), vec![0])];
    for name in pack(&tree, &files) {
        assert_eq!(
            descriptions(&tree.path(name)),
            ["Zak McKracken and the Alien Mindbenders (V1)"],
            "{name}"
        );
    }
}

/// The kind and the text of the error that `create` gives with hints such as `game=x`.
fn refusal(tree: &Tree, name: &str, words: &[&str]) -> (ErrorKind, String) {
    let hint = |key| words.iter().find_map(|word| Some(word.strip_prefix(key)?.to_owned()));
    let mut hints = Hints::default();
    (hints.game, hints.language) = (hint("game="), hint("language="));
    (hints.platform, hints.variant) = (hint("platform="), hint("variant="));
    let error = factory::create(&tree.path(name), &hints, 1, Default::default()).err().unwrap();
    (error.kind(), tree.short(&error.to_string()))
}

#[test]
fn no_match_gives_near_misses_and_the_next_command() {
    let tree = Tree::new(&[("g/monkey2.000", "junk")]);
    let expected = "g: no game is here\n  monkey2.000 is named like a file of Monkey Island 2: \
                    LeChuck's Revenge, but its header or the files beside it do not fit\n\
                    For near misses in the folders inside it: wayfarer detect --recursive g";
    assert_eq!(refusal(&tree, "g", &[]), (ErrorKind::NotFound, expected.into()));
    assert!(refusal(&tree, "g/monkey2.000", &[]).1.contains("name the folder that holds the game"));
    assert!(refusal(&tree, "absent", &[]).1.starts_with("absent: "));
}

#[test]
fn hints_that_exclude_everything_are_named() {
    let tree = Tree::new(&[("g/monkeyk.000", INDEX)]);
    for (hint, reason) in [
        ("game=monky", "--game monky: its id is scumm:monkey; did you mean `monkey`?"),
        ("game=sci:monkey", "--game sci:monkey: its id is scumm:monkey"),
        ("platform=DOS", "--platform pc: it is for fmtowns"),
        ("variant=CD", "--variant cd: its variant is FM-TOWNS"),
    ] {
        let expected = format!(
            "g: no game here meets the hints. It holds:\n  The Secret of Monkey Island \
             (FM-TOWNS ja), ruled out by {reason}\nChange that hint, or leave it out."
        );
        assert_eq!(refusal(&tree, "g", &[hint]), (ErrorKind::NotFound, expected));
    }
}

#[test]
fn a_language_that_was_only_guessed_excludes_no_hint() {
    let tree = Tree::new(&[("g/monkeyk.000", INDEX)]);
    assert!(refusal(&tree, "g", &[]).1.contains("(FM-TOWNS ja)"));
    assert!(refusal(&tree, "g", &["language=german"]).1.contains("(FM-TOWNS de)"));
}

fn elsewhere(family: &str) -> String {
    format!(
        "Wayfarer identifies {family} but does not play them. ScummVM does: https://www.scummvm.org"
    )
}

#[test]
fn an_ambiguous_match_lists_the_hints_that_choose() {
    let tree = Tree::new(&[("g/dig.la0", "RNAM")]);
    let expected = format!(
        "g: this could be any of 2 games. Choose one with hints:\n  \
         The Dig         --variant ''\n  \
         The Dig (Demo)  --variant demo\n{}",
        elsewhere("games of SCUMM version 7")
    );
    assert_eq!(refusal(&tree, "g", &["game=dig"]).1, expected);
    assert_eq!(refusal(&tree, "g", &["variant="]).0, ErrorKind::Unsupported);
}

#[test]
fn guesses_that_play_alike_need_no_hint_but_different_games_do() {
    let tree = Tree::new(&[("g/monkey2.000", INDEX), ("v4/000.lfl", "\0\0\0\0RN")]);
    // It gets as far as reading the index, of which there is only the first tag.
    assert!(refusal(&tree, "g", &[]).1.ends_with("monkey2.000: there is no DROO block"));
    assert!(refusal(&tree, "v4", &[]).1.contains("--game pass"));
    assert!(refusal(&tree, "v4", &["game=monkey"]).1.ends_with("000.lfl: there is no 0R block"));
}

#[test]
fn an_unplayable_game_points_to_scummvm_and_unknown_meets_any_hint() {
    let tree = Tree::new(&[("g/dig.la0", "RNAM"), ("dos/tentacle.000", INDEX)]);
    let expected = format!(
        "g: this looks like The Dig (Mac Demo fr), which cannot be played.\n{}",
        elsewhere("games of SCUMM version 7")
    );
    let hints = ["variant=Demo", "platform=mac", "language=fr"];
    assert_eq!(refusal(&tree, "g", &hints), (ErrorKind::Unsupported, expected));
    let (kind, text) = refusal(&tree, "dos", &["game=SCUMM:dottdemo", "platform=mac"]);
    assert!(
        kind == ErrorKind::Unsupported && text.ends_with(&elsewhere("Mac editions of SCUMM games"))
    );
}

#[test]
fn a_bad_file_costs_only_its_own_candidate() {
    let bad = ["maniac1.d64", "The Dig Data", "resource.map", "x.xarc", "QHeaders.srf"];
    let tree = Tree::new(&[("good/tentacle.000", INDEX), ("good/maniac/ft.000", "RNAM")]);
    for (number, name) in
        bad.into_iter().chain(["gameinfo.txt", "wayfarer.toml", "a.zip"]).enumerate()
    {
        tree.put(&format!("bad{number}/{name}"), [0xfe; 300]);
        tree.put(&format!("empty{number}/{name}"), "");
    }
    bad.iter().for_each(|name| tree.put(&format!("good/{name}"), "junk"));
    tree.put("good/junk.pak", "PACK");
    let (paths, notes) = scan(&tree);
    assert_eq!(paths, ["good", "good/maniac"]);
    for name in bad.into_iter().chain(["wayfarer.toml", "a.zip"]) {
        assert!(notes.contains(name), "{name}: {notes}");
    }
}

#[test]
fn a_game_in_an_annex_is_listed_once() {
    let tree = Tree::new(&[("Dig.app/Contents/Resources/dig.la0", "RNAM")]);
    assert_eq!(scan(&tree).0, ["Dig.app"]);
}

#[cfg(unix)]
#[test]
fn links_are_followed_once_and_loops_end() {
    let tree = Tree::new(&[("real/game/ft.000", "RNAM")]);
    let outside = Tree::new(&[("ft.000", "RNAM")]);
    let link = |target: &Path, name| std::os::unix::fs::symlink(target, tree.path(name)).unwrap();
    link("..".as_ref(), "real/game/up");
    link(".".as_ref(), "real/game/resources");
    link("real/game".as_ref(), "alias");
    link("dig.la0".as_ref(), "real/game/dig.la0");
    link("nowhere".as_ref(), "real/comi.la0");
    link(&outside.path(""), "outside");
    let (paths, notes) = scan(&tree);
    assert_eq!(paths, ["outside", "real/game"]);
    assert!(notes.contains("real/game/dig.la0: ") && notes.contains("real/comi.la0: "), "{notes}");
}
