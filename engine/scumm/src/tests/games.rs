//! The free games, played by the steps of the replay tests and by chance.

use crate::Recogniser;
use std::collections::BTreeSet;
use std::path::Path;
use wayfarer_core::game::{FaultKind, Game, Settings, TICK_MS};
use wayfarer_core::hash::mix;
use wayfarer_core::steps::{Progress, Runner, Script, Session};
use wayfarer_core::testing;
use wayfarer_core::vfs::Vfs;

/// Each replay test, and the game that it plays.
const PLAYS: [(&str, &str); 3] = [
    ("scumm-monkey", "passport-demo"),
    ("scumm-openquest", "openquest"),
    ("scumm-tentacle", "dott-demo"),
];
const BREAKS: usize = 100;
/// The ticks of random input that begin at one point of a play.
const SITTING: u64 = 5000;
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

fn random_ticks(count: usize, length: u64) -> BTreeSet<u64> {
    let mut ticks = BTreeSet::new();
    for number in 0.. {
        if ticks.insert(1 + mix(1, number) % length) && ticks.len() == count {
            break;
        }
    }
    ticks
}

#[test]
#[cfg_attr(not(test_games), ignore = "needs the free games")]
fn saving_loading_and_rewinding_change_no_ending() {
    for (test, game) in PLAYS {
        let mut plain = play(test, game, |_, _| ());
        let breaks = random_ticks(BREAKS, plain.ticks());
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
        let length = play(test, game, |_, _| ()).ticks();
        let mut starts = random_ticks((ticks / SITTING) as usize, length);
        // The sampler's menu leads to its other games.
        let mut games: Vec<_> = (0..starts.len() / 3).map(|it| start(game, it as u64)).collect();
        starts =
            starts.into_iter().enumerate().filter(|(it, _)| it % 3 != 2).map(|it| it.1).collect();
        play(test, game, |session, tick| {
            games.extend(starts.take(&tick).map(|_| session.game().fork()))
        });
        let mut faults = BTreeSet::new();
        for (number, game) in (0..).zip(games) {
            let mut session = Session::new(game);
            while session.ticks() < SITTING && !session.has_ended() {
                let step = random_step(session.game(), mix(number, session.ticks()));
                // A step fails if the game quits in it.
                assert!(session.run(&step).is_ok() || session.has_ended(), "{test}: {step}");
            }
            faults.extend(session.game().faults().iter().map(|it| (it.kind, it.to_string())));
        }
        println!("{test}: {faults:#?}");
        assert!(faults.iter().all(|(kind, _)| *kind != FaultKind::NotImplemented), "{test}");
    }
}

#[test]
#[cfg_attr(not(test_games), ignore = "needs the free games")]
fn random_input_meets_no_panic_and_nothing_unimplemented() {
    play_at_random(30_000);
}

#[test]
#[ignore = "takes minutes, and needs the free games"]
fn nor_do_a_million_ticks_of_it() {
    play_at_random(1_000_000);
}
