//! What `replay` makes of recordings: lasting tests, short failures and coverage.

use crate::folder::{Folder, folder};
use assert_cmd::Command;
use std::fs;
use std::path::{Path, PathBuf};
use wayfarer_core::steps::{Header, Recorder, Session};
use wayfarer_engine::factory::{self, Hints};

const CHECKOUT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

folder! {
    /// A folder with the recording `played.steps`.
    struct Desk
}

impl Desk {
    fn recording(game: &Path, steps: &str) -> Self {
        let desk = Self(Folder::new());
        let started = factory::create(game, &Hints::default(), 1, Default::default());
        let mut session = Session::new(started.unwrap());
        let file = Box::new(fs::File::create(desk.path("played.steps")).unwrap());
        let header = Header { game: Some(game.display().to_string()), ..Header::default() };
        session.record(Recorder::new(file, &header, session.game()));
        session.run(steps).unwrap();
        session.stop_recording();
        desk
    }

    /// All that `wayfarer replay` prints, if it ends with this status.
    #[track_caller]
    fn replay(&self, arguments: &str, status: i32) -> String {
        let mut command = Command::new(env!("CARGO_BIN_EXE_wayfarer"));
        command.current_dir(self.root()).env("WAYFARER_CACHE", self.path("cache"));
        let output = command.arg("replay").args(arguments.split(' ')).output().unwrap();
        let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert_eq!(output.status.code(), Some(status), "{printed}");
        printed
    }

    /// The steps of the test that the recording becomes.
    #[track_caller]
    fn lasting(&self, recording: &str) -> String {
        self.replay(&format!("{recording} --to-test lasting"), 0);
        self.replay("lasting", 0);
        let steps = self.read("lasting/play.steps");
        assert!(steps.contains("expectvar") && !steps.contains("checkpoint"), "{steps}");
        steps
    }

    /// The shrunk recording, which must fail with this message.
    #[track_caller]
    fn shrunk(&self, message: &str) -> String {
        assert!(self.replay("played.steps", 1).contains(message));
        self.replay("played.steps --shrink", 0);
        let printed = self.replay("played.short.steps", 1);
        assert!(printed.contains(message), "{printed}");
        self.read("played.short.steps")
    }
}

fn probe() -> PathBuf {
    Path::new(CHECKOUT).join("tests/probe/game")
}

fn free_game(name: &str) -> PathBuf {
    Path::new(&std::env::var("WAYFARER_TEST_GAMES").unwrap()).join(name)
}

/// The first lines of a replay test.
fn opening(test: &str, lines: usize) -> String {
    let steps = fs::read_to_string(format!("{CHECKOUT}/tests/{test}/play.steps")).unwrap();
    steps.lines().take(lines).collect::<Vec<_>>().join("\n")
}

fn ticks_of(steps: &str) -> u64 {
    steps.lines().filter_map(|line| line.strip_prefix("frames ")?.parse::<u64>().ok()).sum()
}

const NEW_GAME: &str = "click 300 168\nuntilvar 'Intro done' 1\nsettle\n";
const TAKE_THE_KEY: &str =
    "click 528 292\nwait 0.5\nclick 556 276\nuntilvar 'Key taken' 1\nsettle\n";

#[test]
fn the_clicks_of_a_stark_game_become_moves_by_name() {
    let desk = Desk::recording(&probe(), &format!("{NEW_GAME}{TAKE_THE_KEY}"));
    let steps = desk.lasting("played.steps");
    assert!(steps.contains("\nuse ") && !steps.contains("pointer"), "{steps}");
    assert!(steps.contains("Key taken' 1\n"), "{steps}");
    assert!(desk.replay("played.steps --to-test lasting", 1).contains("needs an empty folder"));
    assert_eq!(desk.read("lasting/play.steps"), steps);
}

#[test]
fn a_quiz_keeps_its_keys_and_gets_checks() {
    let desk = Desk(Folder::new());
    fs::copy(format!("{CHECKOUT}/tests/recordings-v1/quiz.steps"), desk.path("quiz.steps"))
        .unwrap();
    assert!(desk.lasting("quiz.steps").contains("keydown Return"));
}

#[test]
#[cfg_attr(not(test_games), ignore = "needs the free games")]
fn sci_and_scumm_tests_wait_for_each_room() {
    for (game, test, lines, room) in [
        ("betrayed-alliance", "betrayed-alliance", 36, 18),
        ("passport-demo", "scumm-monkey", 12, 55),
    ] {
        let steps =
            Desk::recording(&free_game(game), &opening(test, lines)).lasting("played.steps");
        assert!(steps.contains(&format!("until '^location: {room}$' location")), "{steps}");
    }
}

#[test]
#[cfg_attr(not(test_games), ignore = "needs the free games")]
fn the_clicks_of_a_scumm_game_point_by_name() {
    let steps = format!("{}\nsettle\nlook troll", opening("scumm-monkey", 15));
    let steps = Desk::recording(&free_game("passport-demo"), &steps).lasting("played.steps");
    assert!(steps.contains("point 'Look at'\n") && steps.contains("point Troll\n"), "{steps}");
}

#[test]
fn a_failure_planted_after_ten_minutes_shrinks_to_its_cause() {
    let idling = "pointer 100 300\nwait 3\nkey x\nwait 2\n".repeat(60);
    let desk = Desk::recording(&probe(), &format!("{NEW_GAME}{idling}{TAKE_THE_KEY}{idling}"));
    let played = desk.read("played.steps");
    assert!(ticks_of(&played) > 18_000);
    assert!(desk.replay("played.steps --shrink", 1).contains("does not fail"));
    fs::write(desk.path("played.steps"), played + "expectvar 'Key taken' 0\n").unwrap();
    let short = desk.shrunk("expected: 0\n  actual:   1");
    assert!(ticks_of(&short) < 1800 && short.contains("press left"), "{short}");
}

#[test]
fn a_checkpoint_names_a_position_that_differs_and_shrinks_to_the_seconds_before() {
    let desk = Desk::recording(&probe(), &format!("{NEW_GAME}wait 60\nclick 200 330\nwait 5"));
    let moved = desk.read("played.steps").replace("pointer 200 330", "pointer 230 330");
    fs::write(desk.path("played.steps"), moved).unwrap();
    assert!(ticks_of(&desk.shrunk("position Wren: recorded")) <= 60);
}

#[test]
fn coverage_lists_what_no_test_has_reached() {
    let missed = |steps: &str| {
        let printed = Desk::recording(&probe(), steps).replay("played.steps --coverage", 0);
        assert!(printed.contains("reached 1 of "), "{printed}");
        Vec::from_iter(printed.lines().filter(|it| it.starts_with("    ")).map(String::from))
    };
    let (early, later) = (missed(NEW_GAME), missed(&format!("{NEW_GAME}{TAKE_THE_KEY}")));
    assert!(later.len() < early.len() && later.iter().all(|name| early.contains(name)));
    assert!(!early.iter().any(|name| name.ends_with("Courtyard/Intro")), "{early:?}");
}
