//! `wayfarer vfs`, as a user runs it.

use serde_json::{Value, json};
use std::path::Path;
use tempfile::TempDir;
use wayfarer_core::vfs::{OutputFolder, Xarc, write_pak, write_zip};

/// A folder with a Stark game `g` that has a mod, a translation and a location's pak.
fn game() -> TempDir {
    let root = tempfile::tempdir().unwrap();
    let xarc = |text: &str| {
        Xarc::new([(&b"sky.xmg"[..], text.into()), (b"\xe6.xrc", vec![1])]).to_bytes().unwrap()
    };
    let mut folder = OutputFolder::new(root.path());
    for (name, bytes) in [
        ("g/x.xarc", xarc("")),
        ("g/language.ini", b"english".into()),
        ("g/45/00/00.xarc", xarc("plain")),
        (
            "g/45/00/00.pak",
            write_pak([("45/00/00.xarc", xarc("map")), ("language.ini", vec![])]).unwrap(),
        ),
        ("g/mods/hd/45/00/00.xarc", xarc("modded")),
        ("g/mods/hd/45/00/xarc/sky.png", vec![]),
        ("g_german/language.ini", b"deutsch".into()),
    ] {
        folder.write(name, &bytes).unwrap();
    }
    root
}

/// The exit code, standard output and standard error of `wayfarer vfs`.
fn vfs(folder: &Path, arguments: &str) -> (i32, String, String) {
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_wayfarer"));
    let output =
        command.current_dir(folder).arg("vfs").args(arguments.split(' ')).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap().replace('\\', "/");
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

#[test]
fn which_shows_the_winner_and_all_that_it_shadows() {
    let root = game();
    assert_eq!(
        vfs(root.path(), "which g 45/00/00.xarc:sky.xmg").1,
        "wins      map       g/45/00/00.pak:45/00/00.xarc (46 bytes)
shadowed  mod       g/mods/hd/45/00/00.xarc (49 bytes)
shadowed  game      g/45/00/00.xarc (48 bytes)
inside it:
wins      map       g/45/00/00.pak:45/00/00.xarc:sky.xmg (3 bytes)
note: the game shows g/mods/hd/45/00/xarc/sky.png in its place
"
    );
    assert_eq!(
        vfs(root.path(), "which g language.ini").1,
        "wins      game      g/language.ini (7 bytes)
note: g_german/language.ini counts only with --language german
note: g/45/00/00.pak:language.ini wins for what location 45/00 asks for (--map 45/00)
"
    );
    assert!(
        vfs(root.path(), "which g 45/00/sky.xmg").1.contains("45/00/00.xarc has a member sky.xmg")
    );
    assert_eq!(vfs(root.path(), "which g 45/00").1, "no layer has 45/00\nnote: it is a folder\n");
    let (code, text, _) = vfs(root.path(), "which g langauge.ini");
    assert_eq!(
        (code, &*text),
        (1, "no layer has langauge.ini\nnote: did you mean `language.ini`?\n")
    );
}

#[test]
fn order_shows_absent_layers_too() {
    assert_eq!(
        vfs(game().path(), "order g --language de --map 45/00").1,
        "  1  map       g/45/00/00.pak
  2  mod       g/mods/hd
  3  language  g_german
  -  language  g/lang/german  (absent)
  4  game      g
"
    );
}

#[test]
fn ls_and_cat_reach_into_archives() {
    let root = game();
    let listed: Value = serde_json::from_str(&vfs(root.path(), "ls g x.xarc --json").1).unwrap();
    assert_eq!(
        listed[1],
        json!({"name": "%E6.xrc", "size": 1, "layer": "g/x.xarc", "role": "game"})
    );
    assert_eq!(vfs(root.path(), "cat g/x.xarc %E6.xrc").1, "\x01");
    assert_eq!(vfs(root.path(), "cat g LANGUAGE.INI --language German").1, "deutsch");
    assert_eq!(
        vfs(root.path(), "ls g 45/00/xarc").1,
        "         0  45/00/xarc/sky.png  [g/mods/hd]\n"
    );
}

#[test]
fn a_zip_is_listed_as_stored_unless_it_holds_a_game() {
    let root = tempfile::tempdir().unwrap();
    for (member, listed) in [("sound/a.wav", "sound/a.wav"), ("My Game/x.xarc", "x.xarc")] {
        std::fs::write(root.path().join("a.zip"), write_zip([(member, "")]).unwrap()).unwrap();
        assert_eq!(vfs(root.path(), "ls a.zip").1.trim(), format!("0  {listed}"));
    }
}

#[test]
fn verify_fails_on_a_damaged_file_that_is_shadowed() {
    let root = game();
    assert_eq!(vfs(root.path(), "verify g").0, 0);
    let path = root.path().join("g/45/00/00.xarc");
    std::fs::write(&path, &std::fs::read(&path).unwrap()[..45]).unwrap();
    let (code, report, _) = vfs(root.path(), "verify g");
    assert!(code == 1 && report.starts_with("g/45/00/00.xarc:sky.xmg: truncated"), "{report}");
}

#[test]
fn mistakes_are_named() {
    let root = game();
    for (arguments, cause) in [
        ("order g --language klingon", "russian (ru), schinese (cn)"),
        ("order g --map nowhere", "there is no map nowhere"),
        ("ls nothing", "nothing: No such file"),
        ("ls g/language.ini", "not a PAK"),
        ("cat g ../g/x.xarc", "climbs above the root"),
        ("cat g y.xarc", "did you mean `x.xarc`?"),
    ] {
        let (code, text, error) = vfs(root.path(), arguments);
        assert!(code == 1 && text.is_empty() && error.contains(cause), "{arguments}: {error}");
    }
}
