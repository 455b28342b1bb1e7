//! The Stark compiler: games are built from sources, and played by the engine.

mod manual;
mod media;
mod mistakes;
mod saved;
mod scripts;
mod sizes;
mod version1;

use std::path::Path;
use wayfarer_authoring::build::{Built, Sources, compile, template};
use wayfarer_core::game::Settings;
use wayfarer_core::steps::Session;
use wayfarer_core::vfs::Vfs;
use wayfarer_stark::Edition;

/// A game of one place, `room`, with more of the manifest and that place's script.
fn tiny(manifest: &str, script: &str) -> Sources {
    let manifest = format!("version = 1\nid = 'tiny'\n{manifest}");
    Sources::from_manifest(&manifest).with("places/room.script", script)
}

/// The game that `wayfarer new` writes, at the least detail for speed.
fn new_game() -> Sources {
    let add =
        |all: Sources, (path, text): (_, String)| all.with(path, text.replace("detail = 2", ""));
    template::files("my game").into_iter().fold(Sources::default(), add)
}

fn fixture() -> Sources {
    Sources::from_folder(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/source-v1")).unwrap()
}

#[track_caller]
fn build(sources: &Sources) -> Built {
    compile(sources).unwrap().0
}

/// The messages of a build that must fail.
#[track_caller]
fn mistakes(sources: &Sources) -> String {
    compile(sources).expect_err("the build succeeded").to_string()
}

fn start(game: &Built) -> Session {
    let vfs = Vfs::memory("game", game.files.clone()).unwrap();
    let edition = Edition::guess(&vfs);
    Session::new(wayfarer_stark::create(vfs, edition, 1, Settings::default()).unwrap())
}

/// Plays some steps of a new game, and gives what they print.
#[track_caller]
fn play(game: &Built, steps: &str) -> String {
    let mut session = start(game);
    let printed =
        session.run(&format!("newGame\n{steps}")).unwrap_or_else(|error| panic!("{error}"));
    assert_eq!(session.game().faults(), []);
    printed
}
