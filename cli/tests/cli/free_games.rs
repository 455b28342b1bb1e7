//! Other people's games: each room can be entered, and no game takes another's saves.

use std::path::{Path, PathBuf};
use wayfarer_core::game::FaultKind;
use wayfarer_core::saves::Date;
use wayfarer_core::steps::{SaveFolder, Session};
use wayfarer_engine::factory::{self, Hints};

fn start(name: &str) -> Session {
    let folder = PathBuf::from(std::env::var("WAYFARER_TEST_GAMES").unwrap()).join(name);
    Session::new(factory::create(&folder, &Hints::default(), 1, Default::default()).unwrap())
}

/// The steps of a replay test, up to the comment that starts with `end`.
fn opening(test: &str, end: &str) -> String {
    let tests = Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("tests");
    let steps = std::fs::read_to_string(tests.join(test).join("play.steps")).unwrap();
    steps.split_once(&format!("\n# {end}")).unwrap().0.to_owned()
}

/// Enters each room from where `session` stands, stays a while, and returns how many there are.
/// `passages` are the rooms that lead straight on, each with where to.
fn enter_each_room(session: &mut Session, passages: &[(u16, u16)]) -> usize {
    let listing = session.run("listLocations").unwrap();
    let rooms = listing.lines().map(|line| line.split(' ').next().unwrap().parse().unwrap());
    let rooms: Vec<u16> = rooms.collect();
    for &room in &rooms {
        let mut visit = Session::new(session.game().fork());
        let arrived = visit.run(&format!("changeLocation {room}\nlocation\nwait 3")).unwrap();
        let expected = passages.iter().find(|(from, _)| *from == room).map_or(room, |&(_, to)| to);
        assert_eq!(arrived, format!("location: {expected}\n"), "room {room}");
        assert!(visit.game().status().started, "room {room} has stopped the game");
        for fault in visit.game().faults() {
            assert_ne!(fault.kind, FaultKind::NotImplemented, "room {room}: {fault}");
        }
    }
    rooms.len()
}

/// Has each game save into the same slot of the same folder, and then try every save.
fn keep_saves_apart(names: &[&str]) {
    let saves = tempfile::tempdir().unwrap();
    let mut sessions = Vec::new();
    for name in names {
        let mut session = start(name);
        let path = saves.path().into();
        session.set_save_folder(SaveFolder { path, in_menus: true, clock: Date::default });
        session.run(&format!("wait 1\nsave 7 {name}")).unwrap();
        sessions.push(session);
    }

    let mut files = Vec::new();
    for (name, session) in names.iter().zip(&sessions) {
        let entries = session.entries().unwrap();
        assert_eq!(Vec::from_iter(entries.iter().map(|entry| &entry.slot.name)), [name]);
        files.push(entries[0].path.clone());
    }

    for (name, session) in names.iter().zip(&mut sessions) {
        let saved = session.game().hash();
        for (owner, file) in names.iter().zip(&files) {
            let loaded = session.load_file(file);
            assert_eq!(loaded.is_ok(), owner == name, "{name}, given {owner}'s save: {loaded:?}");
            assert_eq!(session.game().hash(), saved, "{name}, given {owner}'s save");
        }
    }
}

#[test]
#[cfg_attr(not(test_games), ignore = "needs the free games")]
fn each_room_of_betrayed_alliance_can_be_entered() {
    let mut session = start("betrayed-alliance");
    session.run(&opening("betrayed-alliance", "The wizard's room")).unwrap();
    assert_eq!(enter_each_room(&mut session, &[(56, 51), (800, 976), (976, 803)]), 97);
}

#[test]
#[cfg_attr(not(test_games), ignore = "needs the free games")]
fn sci_fan_games_never_share_or_accept_each_others_saves() {
    keep_saves_apart(&[
        "betrayed-alliance",
        "betrayed-alliance-2",
        "blackjack",
        "companion2-template",
        "companion3-sci0",
        "sci0-template",
        "squiggy",
    ]);
}
