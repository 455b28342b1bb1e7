//! The free games, played by the steps of the replay tests and by chance.

use crate::Recogniser;
use std::collections::BTreeSet;
use std::path::Path;
use wayfarer_core::game::{FaultKind, Game, Mark, Settings, TICK_MS};
use wayfarer_core::hash::mix;
use wayfarer_core::steps::{Progress, Runner, Script, Session};
use wayfarer_core::testing;
use wayfarer_core::vfs::Vfs;

/// Each replay test, and the game that it plays.
const PLAYS: [(&str, &str); 5] = [
    ("scumm-indy", "passport-demo"),
    ("scumm-loom", "passport-demo"),
    ("scumm-monkey", "passport-demo"),
    ("scumm-openquest", "openquest"),
    ("scumm-tentacle", "dott-demo"),
];
const BREAKS: usize = 100;
/// The ticks of random input that begin at one point of a play.
const SITTING: u64 = 5000;
const START_EVERY: u64 = 200;
const KEYS: &str = "Escape . Return Tab space F1 F5 F8 n s l c d e f g a b 1 2 3 4 6 7 8 9 Up Left";

#[allow(clippy::disallowed_methods, reason = "it only finds the test's files")]
fn start(game: &str, seed: u64) -> Box<dyn Game> {
    let folder = Path::new(&std::env::var("WAYFARER_TEST_GAMES").unwrap()).join(game);
    testing::start(&Recogniser, Vfs::folder(&folder), seed, Settings::default()).unwrap()
}

/// Plays a replay test, with a look at the session after each tick.
fn play(test: &str, game: &str, mut after_tick: impl FnMut(&mut Session, u64)) -> Session {
    let tests = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests");
    let mut runner = Runner::new(Script::read(&tests.join(test).join("play.steps")).unwrap());
    let mut session = Session::new(start(game, 1));
    while runner.advance(&mut session).unwrap() == Progress::NeedsTick {
        session.tick();
        let tick = session.game().status().play_ticks;
        after_tick(&mut session, tick);
    }
    session
}

#[test]
#[cfg_attr(not(test_games), ignore = "needs the free games")]
fn saving_loading_and_rewinding_change_no_ending() {
    for (test, game) in PLAYS {
        let mut plain = play(test, game, |_, _| ());
        let mut breaks = BTreeSet::new();
        let mut random = (0..).map(|number| 1 + mix(1, number) % plain.ticks());
        while breaks.len() < BREAKS {
            breaks.extend(random.next());
        }
        // Another instance, with another seed, takes each save.
        let mut other = start(game, 9);
        let mut taken = 0;
        let mut broken = play(test, game, |session, tick| {
            if !breaks.contains(&tick) {
                return;
            }
            other.restore(other.identity().state_version, &session.game().snapshot()).unwrap();
            let ticks = 1 + tick % 40;
            (0..ticks).for_each(|_| other.tick());
            let seconds = (ticks * u64::from(TICK_MS)) as f64 / 1000.0;
            let ahead = session.run(&format!("frames {ticks}\nhash\nrewind {seconds}")).unwrap();
            assert_eq!(ahead, format!("{:016x}\n", other.hash()), "{test}, tick {tick}");
            session.run("save 1\nclick 100 100\nload 1").unwrap();
            taken += 1;
        });
        assert_eq!(taken, BREAKS);
        assert_eq!(
            broken.run("hash\npixels").unwrap(),
            plain.run("hash\npixels").unwrap(),
            "{test}"
        );
    }
}

fn random_step(game: &dyn Game, random: u64) -> String {
    let (x, y) = (mix(random, 1) % 320, mix(random, 2) % 200);
    let keys: Vec<_> = KEYS.split(' ').collect();
    match random % 10 {
        _ if game.status().paused && !random.is_multiple_of(3) => "key Escape".into(),
        0..3 => game.likely_steps(random).unwrap_or_else(|| "frames 1".into()),
        3..6 => format!("click {x} {y}"),
        6 => format!("rightclick {x} {y}"),
        7 => format!("key {}", keys[mix(random, 3) as usize % keys.len()]),
        _ => format!("frames {}", 1 + mix(random, 3) % 90),
    }
}

/// Sittings begin all along each play, since chance alone solves few puzzles.
fn play_at_random(ticks: u64) {
    for (test, game) in PLAYS {
        let mut starts = Vec::new();
        play(test, game, |session, tick| {
            starts.extend(tick.is_multiple_of(START_EVERY).then(|| session.game().fork()));
        });
        let mut faults = BTreeSet::new();
        let mut played = 0;
        while played < ticks {
            let number = mix(2, played);
            // The sampler's menu leads to its other games, so some runs begin at the start.
            let mut session = Session::new(match number % 3 {
                0 => start(game, number),
                _ => starts[(number / 3 % starts.len() as u64) as usize].fork(),
            });
            while session.ticks() < SITTING && !session.has_ended() {
                let step = random_step(session.game(), mix(number, session.ticks()));
                // A step fails if the game quits in it.
                assert!(session.run(&step).is_ok() || session.has_ended(), "{test}: {step}");
            }
            played += session.ticks().max(1);
            faults.extend(session.game().faults().iter().map(|it| (it.kind, it.to_string())));
        }
        println!("{test}: {faults:#?}");
        assert!(faults.iter().all(|(kind, _)| *kind != FaultKind::NotImplemented), "{test}");
    }
}

#[test]
#[cfg_attr(not(test_games), ignore = "needs the free games")]
fn random_input_meets_no_panic_and_nothing_unimplemented() {
    play_at_random(20_000);
}

#[test]
#[ignore = "takes minutes, and needs the free games"]
fn nor_do_a_million_ticks_of_it() {
    play_at_random(1_000_000);
}

/// The Monkey Island demo, when the troll has stopped the player.
fn at_the_bridge(text_speed: u32) -> Session {
    let game = start("passport-demo", 1);
    let mut session = Session::new(game);
    session.set("text_speed", &text_speed.to_string()).unwrap();
    let steps =
        "timeout 900\nuntilvar room 3\nuntilvar room 1\nwait 3\nclick 45 95\nuntilvar room 55";
    session.run(&format!("{steps}\nwait 1\nsettle\nclick 5 130\nwait 1\nsettle")).unwrap();
    session
}

#[test]
#[cfg_attr(not(test_games), ignore = "needs the free games")]
fn the_game_names_each_mark_when_it_is_pointed_at() {
    let mut session = at_the_bridge(100);
    let marks = session.game().assist().marks().unwrap();
    assert_eq!(marks.iter().filter(|mark| mark.name == "Troll").count(), 1, "{marks:?}");
    for Mark { name, at: (x, y) } in marks {
        let verbs = session.run(&format!("pointer {x} {y}\nwait 1\nverbs")).unwrap();
        assert!(verbs.contains(&name), "{name}: {verbs}");
    }
}

#[test]
#[cfg_attr(not(test_games), ignore = "needs the free games")]
fn faster_text_shortens_a_scene() {
    let [slow, usual, fast] = [50, 100, 200].map(|percent| at_the_bridge(percent).ticks());
    assert!(slow > usual && usual > fast, "{slow} {usual} {fast}");
}

#[test]
#[cfg_attr(not(test_games), ignore = "needs the free games")]
fn the_troll_is_talked_to_by_name() {
    let mut session = at_the_bridge(100);
    let error = session.run("talk trol").unwrap_err().to_string();
    assert!(error.contains("did you mean"), "{error}");
    assert!(session.run("talk troll\nchoices").unwrap().starts_with("1: Pretty please?\n"));
    session.run("expectvar bit137 0\nchoose pirate\nexpectvar bit137 1").unwrap();
}
