//! How Stark and the quiz engine behave, on small games that are compiled from sources.

mod faulty_data;
mod opcodes;
mod presentation;
mod quiz;
mod updates;

use std::path::Path;
use wayfarer_authoring::build::{Built, Sources, compile};
use wayfarer_core::game::Settings;
use wayfarer_core::steps::Session;
use wayfarer_core::vfs::Vfs;
use wayfarer_stark::Edition;

/// The compiler's own fixture, which uses all of source version 1.
fn fixture() -> Sources {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../authoring/tests/source-v1");
    Sources::from_folder(&folder).unwrap()
}

#[track_caller]
fn build(sources: &Sources) -> Built {
    compile(sources).unwrap_or_else(|mistakes| panic!("{mistakes}")).0
}

/// A Stark game at its main menu.
fn start(game: &Built) -> Session {
    let vfs = Vfs::memory("game", game.files.clone()).unwrap();
    let edition = Edition::guess(&vfs);
    Session::new(wayfarer_stark::create(vfs, edition, 1, Settings::default()).unwrap())
}
