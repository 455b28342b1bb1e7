//! Tests of the test runner.

use super::*;
use crate::game::{Game, Settings};
use crate::steps::Header;
use crate::steps::tests::{Counter, recording_session};
use std::fs;

/// Runs a test on a game in which a click adds `step`.
fn run(path: &Path, step: i64, mode: Mode) -> Outcome {
    let create = |header: &Header, _: &Path| -> Result<Box<dyn Game>> {
        let mut game = Counter::new(header.seed.unwrap_or(1));
        game.step = step;
        game.tell(crate::game::Message::Settings(header.apply(Settings::default())?));
        Ok(Box::new(game))
    };
    Test::at(path).run(&create, mode)
}

fn failure(path: &Path, step: i64) -> String {
    run(path, step, Mode::Check).failure().expect("the test should fail").into()
}

fn folder(options: &str, steps: &str) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(OPTIONS), options).unwrap();
    fs::write(folder.path().join(STEPS), steps).unwrap();
    folder
}

#[test]
fn a_blessed_test_passes_until_the_game_changes() {
    let test = folder("game = 'x'", "click 1 1\nshowClicks\nscreenshot shot");
    let path = test.path();
    assert!(failure(path, 1).starts_with("the test checks nothing"));
    assert_eq!(run(path, 1, Mode::Bless), Outcome::Blessed { removed: Vec::new() });
    assert_eq!(run(path, 1, Mode::Bless), Outcome::Passed);
    let text = failure(path, 2);
    assert!(text.contains("-clicks: 1\n+clicks: 2\n"), "{text}");
    assert!(text.contains("shot.png differs from expected/shot.png in 307200 pixels, where 0 may"));
    assert!(
        path.join("actual/shot.png").exists() && path.join("actual/shot.difference.png").exists()
    );
    fs::write(path.join("expected/console.txt"), "\u{feff}> showClicks\r\nclicks: 1").unwrap();
    assert_eq!(run(path, 1, Mode::Check), Outcome::Passed);
    assert!(!path.join("actual").exists());
    fs::write(path.join("expected/shoot.png"), "").unwrap();
    assert!(
        failure(path, 1).starts_with("expected/shoot.png was not written by any step; did you")
    );
}

#[test]
fn blessing_spares_a_frozen_test_and_fixes_no_failing_step() {
    let frozen = folder("game = 'x'\nbless = false", "hash");
    fs::create_dir(frozen.path().join("expected")).unwrap();
    fs::write(frozen.path().join("expected/console.txt"), "theirs").unwrap();
    assert!(run(frozen.path(), 1, Mode::Bless).failure().is_some());
    let failing = folder("game = 'x'", "hash\nexpectvar Age 3");
    assert!(run(failing.path(), 1, Mode::Bless).failure().is_some());
    assert!(
        !failing.path().join("expected").exists()
            && failing.path().join("actual/failure.png").exists()
    );
}

#[test]
fn options_reach_the_game_and_typos_are_named() {
    let options = "version = 1\nGame = 'x'\nsfx_volume = 7\n[settings]\nsubtitles = false";
    let test = folder(options, "expect ^7$ get sfx_volume\nexpect false get subtitles");
    assert_eq!(run(test.path(), 1, Mode::Check), Outcome::Passed);
    for (options, end) in [
        ("game = 'x'\nsede = 1", "test.toml: unknown key `sede`; did you mean `seed`?"),
        ("game =\u{a0}'x'", "the line holds a no-break space; type an ordinary one"),
        ("seed = 1", "test.toml: it needs a line `game = \"GAME\"`"),
        ("version = 2", "the test is for a newer Wayfarer (version 2; this one reads 1)"),
    ] {
        let text = failure(folder(options, "expect . hash").path(), 1);
        assert!(text.ends_with(end), "{text}");
    }
}

#[test]
fn a_failed_checkpoint_names_what_changed_and_can_be_blessed() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("bug.steps");
    let mut session = recording_session(&path);
    session.run("frames 70\nclick 1 1\nframes 70").unwrap();
    session.stop_recording();
    assert_eq!(run(&path, 1, Mode::Check), Outcome::Passed);
    let text = failure(&path, 2);
    assert!(
        text.contains("tick 120: checkpoint") && text.contains("still was at tick 60"),
        "{text}"
    );
    assert!(text.contains("\n  Clicks made: recorded 1, now 2\n  script: recorded 1, now 2\n"));
    assert_eq!(run(&path, 2, Mode::Bless), Outcome::Blessed { removed: Vec::new() });
    assert_eq!(run(&path, 2, Mode::Check), Outcome::Passed);
    assert!(failure(&path, 1).contains("script: recorded 2, now 1"));
}

#[test]
fn a_panic_leaves_a_recording_that_panics_again() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("crash.steps");
    std::panic::catch_unwind(|| recording_session(&path).run("frames 7\nkey !")).unwrap_err();
    assert!(failure(&path, 1).contains("tick 7: frames 1: Wayfarer panicked: the counter broke"));
}

/// The file was recorded by Wayfarer 0.1.0.
#[test]
fn a_recording_of_version_1_replays() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("old.steps");
    let text = include_str!("version-1.steps");
    fs::write(&path, text).unwrap();
    assert_eq!(run(&path, 1, Mode::Check), Outcome::Passed);
    fs::write(&path, text.replace("recording 1", "recording 2")).unwrap();
    assert!(failure(&path, 1).contains("old.steps:2: the recording is from a newer Wayfarer"));
}

#[test]
fn a_recording_of_another_state_version_is_judged_by_its_facts_until_it_is_blessed() {
    let root = tempfile::tempdir().unwrap();
    let path = root.path().join("old.steps");
    let spoilt = include_str!("version-1.steps").replace("checkpoint 6", "checkpoint 7");
    fs::write(&path, spoilt.replace("recording 1", "recording 1 1")).unwrap();
    assert!(failure(&path, 1).contains("the state is not as recorded"));

    fs::write(&path, spoilt.replace("recording 1", "recording 1 0")).unwrap();
    assert_eq!(run(&path, 1, Mode::Check), Outcome::Passed);
    assert!(failure(&path, 2).contains("not as recorded\n  script: recorded 1, now 2"));
    assert_eq!(run(&path, 1, Mode::Bless), Outcome::Blessed { removed: Vec::new() });
    let blessed = include_str!("version-1.steps").replace("recording 1", "recording 1 1");
    assert_eq!(fs::read_to_string(&path).unwrap(), blessed);
}

#[test]
fn folders_and_recordings_are_found_but_not_plain_scripts() {
    let root = tempfile::tempdir().unwrap();
    for (name, text) in [
        ("a/test.toml", ""),
        ("a/more.steps", "game x"),
        ("b/c/bug.steps", "# note\ngame x"),
        ("b/plain.steps", "hash"),
        ("d/play.steps", "hash"),
    ] {
        crate::saves::write(&root.path().join(name), text.as_bytes()).unwrap();
    }
    #[cfg(unix)]
    std::os::unix::fs::symlink(root.path(), root.path().join("b/loop")).unwrap();
    let paths: Vec<_> = find(root.path()).unwrap().into_iter().map(|test| test.path).collect();
    assert_eq!(paths, ["a", "b/c/bug.steps", "d"].map(|name| root.path().join(name)));
}

#[test]
fn junit_escapes_names_and_messages() {
    let test = Test::at(Path::new("a<b"));
    let xml =
        junit(&[(&test, Outcome::Failed("x & y\nz".into()), 0.5), (&test, Outcome::Passed, 0.25)]);
    assert!(
        xml.contains(r#"<testsuite name="replay" tests="2" failures="1" errors="0" time="0.750">"#)
    );
    assert!(xml.contains(
        "name=\"a&lt;b\" time=\"0.500\">\n      <failure message=\"x &amp; y\">x &amp; y\nz<"
    ));
}
