//! A game goes on from a snapshot as if nothing had happened, at any tick.

use super::{free_game, game, in_memory, open, session};
use crate::assembler::Dialect;
use crate::source::Source;
use rand::rngs::Xoshiro256PlusPlus as Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use std::path::Path;
use wayfarer_core::game::{Button, Game, Input, Key};
use wayfarer_core::steps::Session;
use wayfarer_core::vfs::Vfs;

fn random_inputs(rng: &mut Rng) -> Vec<Input> {
    // F9 starts the next of a source's cases.
    let keys = [Key::Enter, Key::Escape, Key::Tab, Key::Down, Key::Right, Key::F(9), Key::F(9)];
    let key = *keys.choose(rng).unwrap();
    match rng.random_range(0..24) {
        0 => vec![Input::Move(rng.random_range(0..640), rng.random_range(0..480))],
        1 => vec![Input::Press(Button::Left), Input::Release(Button::Left)],
        2 => vec![Input::Text(rng.random_range('a'..='z'))],
        3..6 => vec![Input::KeyDown(key), Input::KeyUp(key)],
        _ => Vec::new(),
    }
}

/// Plays two copies alike, of which one is loaded into a new game again and again.
fn assert_resumes(name: &str, new: &dyn Game, ticks: u32, every: u32) {
    let rng = &mut Rng::seed_from_u64(1);
    let mut games = [new.fork(), new.fork()];
    for tick in 0..ticks {
        let inputs = random_inputs(rng);
        for game in &mut games {
            inputs.iter().for_each(|&input| game.input(input));
            game.tick();
        }
        if rng.random_ratio(1, every) {
            let snapshot = games[1].snapshot();
            assert!(snapshot == games[0].snapshot(), "{name} differs at tick {tick}");
            games[1] = new.fork();
            games[1].restore(new.identity().state_version, &snapshot).unwrap();
        }
    }
    assert_ne!(games[0].hash(), new.hash());
    assert_eq!(games[0].hash(), games[1].hash(), "{name}");
    assert!(games[0].screen().unwrap().pixels() == games[1].screen().unwrap().pixels(), "{name}");
}

#[test]
fn our_own_games_resume_within_kernel_calls() {
    for name in ["animate", "files", "menus", "movement", "objects", "parser", "strings"] {
        let (_, assembly) = Source::read(name).games.pop().unwrap();
        assert_resumes(name, &*open(in_memory(assembly.files)).unwrap(), 200, 4);
    }
}

#[test]
#[cfg_attr(not(test_games), ignore = "needs the free games")]
fn other_peoples_games_resume() {
    for name in ["betrayed-alliance", "sci0-template", "sci1-vga-template", "squiggy"] {
        assert_resumes(name, &*free_game(name), 1500, 20);
    }
}

#[test]
fn a_game_resumes_within_a_send_of_the_kernels() {
    let source = "(instance slow Actor () (method (doit) (Wait 3) (Sort from to rank)))
        (instance rank Obj () (method (doit value) (Wait 2) (Random 0 value)))
        (instance from List (size 3))
        (instance to List ())
        (case nested
          (from elements: (listOf 5 9 7))
          (while 1 (to elements: 0) (Animate (listOf slow slow) 1)))";
    assert_resumes("nested", &*game(source, Dialect::Sci11), 60, 1);
}

#[test]
fn two_games_refuse_each_others_saves() {
    let [first, second] = ["(case one (note 1))", "(case one (note 2))"].map(session);
    let [one, other] = [&first, &second].map(Session::game);
    assert_eq!(one.identity().gameid, other.identity().gameid);
    assert_ne!(one.identity().save_name, other.identity().save_name);
    let mut copy = other.fork();
    let error = copy.restore(1, &one.snapshot()).unwrap_err();
    assert!(error.to_string().contains("other scripts"), "{error}");
    assert_eq!(copy.hash(), other.hash());
}

/// It is a replay test too, but this runs with the crate whose changes can break it.
#[test]
fn the_first_version_of_the_state_still_loads() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/saves-v1/sci");
    let mut session = Session::new(open(Vfs::folder(&folder.join("game"))).unwrap());
    session.load_file(&folder.join("sci.wsav")).unwrap();
    session.run(&std::fs::read_to_string(folder.join("play.steps")).unwrap()).unwrap();
}
