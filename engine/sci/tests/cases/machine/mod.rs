//! What ScummVM cannot be asked about: the machine's limits and pace, its snapshots, the host's
//! side of saves and files, the exceptions, and the console.

mod console;
mod exceptions;
mod limits;
mod pacing;
mod saving;
mod snapshots;

use crate::assembler::{self, Dialect};
use crate::source::LIBRARY;
use std::collections::BTreeMap;
use std::path::Path;
use wayfarer_core::detection::{Engine, Folder, Launch};
use wayfarer_core::game::{Game, Settings};
use wayfarer_core::steps::Session;
use wayfarer_core::vfs::Vfs;

fn files(source: &str, dialect: Dialect) -> BTreeMap<String, Vec<u8>> {
    assembler::assemble(&[LIBRARY[0], LIBRARY[1], source], dialect).files
}

/// A game that runs its first case at once.
fn game(source: &str, dialect: Dialect) -> Box<dyn Game> {
    open(in_memory(files(source, dialect))).unwrap()
}

fn in_memory(files: BTreeMap<String, Vec<u8>>) -> Vfs {
    Vfs::memory("game", files).unwrap()
}

fn open(vfs: Vfs) -> wayfarer_core::Result<Box<dyn Game>> {
    wayfarer_core::testing::start(&wayfarer_sci::Recogniser, vfs, 1, Settings::default())
}

fn session(source: &str) -> Session {
    Session::new(game(source, Dialect::Sci11))
}

/// The game as if detection had taken it for one of Sierra's.
fn posing_as(gameid: &str, language: &str, source: &str) -> Session {
    let (vfs, mut found) = (in_memory(files(source, Dialect::Sci11)), Vec::new());
    wayfarer_sci::Recogniser.detect(&Folder::new(&vfs), &mut found);
    let mut candidate = found.remove(0);
    candidate.gameid = gameid.into();
    candidate.language = Some(language.into());
    let settings = Settings::default();
    let launch = Launch { candidate: &candidate, vfs, code_page: None, seed: 1, settings };
    Session::new(candidate.release.start(launch).unwrap())
}

#[expect(clippy::disallowed_methods, reason = "the developer says where the games are")]
fn free_game(name: &str) -> Box<dyn Game> {
    open(Vfs::folder(&Path::new(&std::env::var("WAYFARER_TEST_GAMES").unwrap()).join(name)))
        .unwrap()
}

/// Waits for the first case to end, and gives what it has noted.
#[track_caller]
fn notes(session: &mut Session) -> Vec<i16> {
    let globals = session.run("untilvar global100 1\nglobals 502").unwrap();
    let mut values = globals.lines().skip(101).map(|line| line.split_once(" = ").unwrap().1);
    let count = values.next().unwrap().parse().unwrap();
    values.take(count).map(|value| value.parse().unwrap()).collect()
}

fn faults(session: &Session) -> String {
    session.game().faults().iter().map(|fault| format!("{fault}\n")).collect()
}
