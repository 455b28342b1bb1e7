//! `detect`, `list-games`, and `check` on a game that is only identified, as a user runs them.

use serde_json::{Value, json};
use std::path::Path;
use std::process::Command;

const PROGRAM: &str = env!("CARGO_BIN_EXE_wayfarer");

/// Day of the Tentacle with rooms on disk 1, the demo of Full Throttle, and junk.
fn library() -> tempfile::TempDir {
    let root = tempfile::tempdir().unwrap();
    let index = b"RNAM\0\0\0\x08DROO\0\0\0\x0c\x02\0\0\x01".map(|byte| byte ^ 0x69);
    for (name, bytes) in
        [("b/TENTACLE.000", &index[..]), ("a/x/ft.000", b"RNAM"), ("c/maniac1.d64", b"junk")]
    {
        wayfarer_core::saves::write(&root.path().join(name), bytes).unwrap();
    }
    root
}

/// The exit status, standard output and standard error.
fn finish(mut command: Command, root: &Path, line: &str) -> (i32, String, String) {
    let output =
        command.current_dir(root).env("HOME", root).args(line.split(' ')).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap().replace('\\', "/");
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn run(root: &Path, line: &str) -> (i32, String, String) {
    finish(Command::new(PROGRAM), root, line)
}

#[test]
fn json_has_every_field_and_no_game_is_an_empty_array() {
    let root = library();
    let (status, out, _) = run(root.path(), "detect a/x --json");
    let expected = json!([{
        "path": "a/x", "engine": "scumm", "gameid": "ft", "variant": "Demo", "platform": null,
        "language": null, "extra": "Demo", "exact": false, "playable": false,
        "description": "Full Throttle (Demo)", "notes": [],
        // By md5sum.
        "files": [{"name": "ft.000", "size": 4, "md5": "1943fdebda4d467ef972c38635a6dc2d"}],
    }]);
    assert_eq!((status, serde_json::from_str::<Value>(&out).unwrap()), (0, expected));
    let (status, out, errors) = run(root.path(), "detect a --json");
    assert!(status == 0 && out == "[]\n" && errors.contains("--recursive"), "{errors}");
    assert_eq!(run(root.path(), "detect absent --json").0, 1);
}

#[test]
fn the_table_has_scummvms_columns_and_the_rest_goes_to_standard_error() {
    let root = library();
    let (status, out, errors) = run(root.path(), "detect --recursive");
    let rows: Vec<_> =
        out.lines().skip(2).map(|it| [&it[..31], &it[31..90], &it[90..]].map(str::trim)).collect();
    assert_eq!(
        rows,
        [
            ["scumm:ft", "Full Throttle (Demo) [guess]", "./a/x"],
            ["scumm:tentacle", "Day of the Tentacle [guess]", "./b"],
            ["scumm:tentacle", "Day of the Tentacle (Floppy) [guess]", "./b"],
        ]
    );
    for remark in [
        "./c: maniac1.d64 is named like",
        "1943fdebda4d467ef972c38635a6dc2d          4  ./a/x/ft.000",
        "ScummVM does",
    ] {
        assert!(status == 0 && errors.contains(remark), "{errors}");
    }
}

#[test]
fn scummvms_spellings_do_the_same() {
    let root = library();
    let run = |line| run(root.path(), line);
    let filtered = run("--detect --path=. --recursive --game=scumm:ft -q de");
    assert_eq!(filtered, run("detect -r . --game ft --language german"));
    assert_eq!(filtered.1.lines().count(), 3);
    let listed = run("-z --engine=scumm");
    assert_eq!((listed.1.lines().count(), &listed), (2 + 72, &run("list-games --engine scumm")));
    for line in
        ["--auto-detect --path=a/x", "-p a/x -x 2 ft"].into_iter().filter(|_| cfg!(feature = "sdl"))
    {
        let (status, _, errors) = run(line);
        assert!(
            status == 1 && errors.contains("Full Throttle (Demo), which cannot be"),
            "{errors}"
        );
    }
    for line in ["--auto-detect --recursive", "--detect --list-games", "-x ft", "--path=a"] {
        assert_eq!(run(line).0, 2, "{line}");
    }
    assert!(run("--detect --game=monky").2.contains("did you mean `monkey`?"));
}

#[test]
fn check_names_the_missing_files() {
    let root = library();
    std::fs::write(root.path().join("a/x/ft.000"), b"RNAM\0\0\0\x08DROO\0\0\0\x0c\x02\0\0\x01")
        .unwrap();
    let (status, out, _) = run(root.path(), "check a/x");
    assert!(status == 1 && out.ends_with("Faults\n  ft.001 is missing\n\n1 fault.\n"), "{out}");
    std::fs::write(root.path().join("a/x/Ft.001"), "rooms").unwrap();
    let (status, out, _) = run(root.path(), "check a/x");
    assert!(status == 0 && out.contains("ScummVM does"), "{out}");
}

#[cfg(unix)]
#[test]
fn what_cannot_be_read_is_passed_over_with_a_note() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt};
    use std::os::unix::process::CommandExt;
    let root = library();
    let permit = |name: &str, mode| {
        std::fs::set_permissions(root.path().join(name), PermissionsExt::from_mode(mode)).unwrap();
    };
    let mut command = Command::new(PROGRAM);
    // Root can read anything, so a copy of the program runs as `nobody`.
    if root.path().metadata().unwrap().uid() == 0 {
        let copy = root.path().join("wayfarer");
        let copied = Command::new("cp").arg(PROGRAM).arg(&copy).status().unwrap();
        assert!(copied.success());
        command = Command::new(copy);
        command.uid(65534);
    }
    [(".", 0o755), ("a", 0), ("c/maniac1.d64", 0)]
        .into_iter()
        .for_each(|(it, mode)| permit(it, mode));
    let (status, out, errors) = finish(command, root.path(), "detect --recursive");
    permit("a", 0o755);
    assert!(status == 0 && out.contains("Tentacle") && !out.contains("Throttle"), "{out}");
    let denied: Vec<_> = errors.lines().filter(|it| it.to_lowercase().contains("denied")).collect();
    assert!(denied.len() == 2 && denied[0].starts_with("./a: "), "{errors}");
}
