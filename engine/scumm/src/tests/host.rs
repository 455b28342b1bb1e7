//! What passes between a game and its player or host: keys, dialogs, saves and files.

use super::code::{self, END, INPUT_ON, YIELD};
use super::{session, small_game};
use crate::resource::{Title, Version};
use std::path::Path;
use wayfarer_core::game::{Chord, Key, Request, Settings};
use wayfarer_core::steps::Session;
use wayfarer_core::testing;
use wayfarer_core::vfs::Vfs;

/// It counts frames in variable 100, and keeps the input script's arguments from 110 on.
fn listening(title: Title) -> Session {
    let keys = [code::set(32, 2), code::set(42, 322), code::set(43, 32), code::set(19, 2)].concat();
    let first = [&keys, INPUT_ON, &code::repeated(&[&code::increment(100), YIELD])].concat();
    let copies = (0..3).flat_map(|local| [0x9A, 110 + local, 0, local, 0x40]);
    let second: Vec<_> = copies.chain([0xA0]).collect();
    let mut session = Session::new(small_game(Version::V5, title, &[&first, &second]));
    session.run("frames 2").unwrap();
    session
}

fn number(session: &mut Session, name: &str) -> i32 {
    session.run(&format!("var {name}")).unwrap().trim().parse().unwrap()
}

#[test]
fn clicks_and_keys_reach_the_input_script_in_its_codes() {
    for (title, step, expected) in [
        (Title::Fan, "click 50 100", [2, 0, 1]),
        (Title::Fan, "rightclick 50 190", [1, 0, 2]),
        (Title::Fan, "key a", [4, 97, 1]),
        (Title::Fan, "key ctrl+c", [4, 3, 1]),
        (Title::Fan, "key alt+w", [4, 273, 1]),
        (Title::Fan, "key F1", [4, 315, 1]),
        (Title::Fan, "key Up", [4, 328, 1]),
        (Title::Fan, "press left\npress right\nframes 3", [4, 27, 1]),
        (Title::Fan, "key 1", [4, 49, 1]),
        (Title::Atlantis, "key 1", [4, 335, 1]),
    ] {
        let mut session = listening(title);
        session.run(step).unwrap();
        assert_eq!(
            ["var110", "var111", "var112"].map(|it| number(&mut session, it)),
            expected,
            "{step}"
        );
    }
}

#[test]
fn the_games_own_keys_pause_and_restart_it() {
    let mut session = listening(Title::Fan);
    let plain = |key| Chord { key, control: false, alt: false, shift: false };
    let claims = [8, 5, 11].map(|number| session.game().claims(plain(Key::F(number))));
    assert_eq!(claims, [true, true, false]);
    session.run("wait 2\nkey space").unwrap();
    let frames = number(&mut session, "var100");
    session.run("wait 1").unwrap();
    assert!(session.game().status().paused && number(&mut session, "var100") == frames);
    session.run("key space\nkey F8\nkey n").unwrap();
    assert!(number(&mut session, "var100") > frames);
    session.run("key F8\nkey y").unwrap();
    assert!(number(&mut session, "var100") < 10);
}

#[test]
fn plus_and_minus_set_the_speed_of_text() {
    let steps = "key -\nkey -\nkey +\nframes 2\nexpectvar var37 4\nexpectvar var110 0";
    listening(Title::Fan).run(steps).unwrap();
}

#[test]
fn f5_saves_to_a_slot_and_loads_from_it() {
    let mut session = listening(Title::Fan);
    session
        .run("setVar var120 7\nkey F5\nkey Return\ntype Dockx\nkey BackSpace\nkey Return")
        .unwrap();
    assert!(session.run("saves").unwrap().ends_with(" Dock\n"));
    // The second row of the list, and then its middle button.
    session.run("setVar var120 8\nkey F5\nclick 100 48\nclick 160 161").unwrap();
    assert_eq!(number(&mut session, "var120"), 7);
    assert!(!session.game().status().paused);
}

#[test]
fn a_system_message_holds_the_game_until_a_key_which_its_script_is_told() {
    let ask = b"\x14\xFC\x0FSure?\0\x9A\x64\0\0\0\xA0";
    let mut session = session(Version::V5, &[ask]);
    session.run("wait 1\nexpectvar var100 0\nkey y\nexpectvar var100 121").unwrap();
}

#[test]
fn a_scripted_load_goes_back_but_for_what_the_game_keeps() {
    // Store; count in 97 and 98; unless this is the second time, load.
    let (store, load): (&[u8], &[u8]) = (&[0x33, 9, 1, 0], &[0x33, 9, 2, 0]);
    let if_stored: &[u8] = &[0x48, 71, 0, 201, 0, 5, 0];
    let counts = [code::increment(97), code::increment(98)].concat();
    let script = [store, YIELD, &counts, if_stored, load, YIELD, END].concat();
    for (title, kept) in [(Title::Fan, 1), (Title::Atlantis, 2)] {
        let mut session = Session::new(small_game(Version::V5, title, &[&script]));
        session.run("wait 1\nexpectvar var71 203\nexpectvar var97 1").unwrap();
        assert_eq!(number(&mut session, "var98"), kept);
    }
}

#[test]
fn a_scripts_file_has_a_harmless_name_and_can_be_read_back() {
    let write = b"\x27\x01\x01hi\0\x33\x0D\x01../IQ\0\x33\x0E\x02../iq\0\x27\x04\x64\0\x02\x01\xA0";
    let mut game = small_game(Version::V5, Title::Fan, &[write]);
    game.tick();
    let requests = game.take_requests();
    let [Request::WriteFile { name, bytes }] = &requests[..] else { panic!("no file is written") };
    assert_eq!((&name[..], &bytes[..]), ("___iq.dat", &b"hi\0"[..]));
    assert_eq!(number(&mut Session::new(game), "var100"), i32::from(b'i'));
}

#[test]
fn a_save_fits_only_the_scripts_that_it_came_from() {
    let game = small_game(Version::V5, Title::Fan, &[END]);
    let mut other = small_game(Version::V5, Title::Fan, &[&[YIELD, END].concat()]);
    let error = other.restore(game.identity().state_version, &game.snapshot()).unwrap_err();
    assert!(error.to_string().contains("another release"), "{error}");
}

#[test]
fn a_script_that_never_yields_is_made_to_and_one_with_a_bad_opcode_ends() {
    let first = [code::start(2), code::repeated(&[&code::increment(100)])].concat();
    let printed = session(Version::V5, &[&first, &[0x2F]]).run("frames 1\nfaults").unwrap();
    assert_eq!(
        printed,
        "script 2 at 0x0000: opcode 2F is not in the main table\n\
         script 1 runs on and on, and is made to yield\n"
    );
}

/// It is a replay test too, but this runs with the crate whose changes can break it.
#[test]
fn the_first_version_of_the_state_still_loads() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/saves-v1/scumm");
    let files = Vfs::folder(&folder.join("game"));
    let game = testing::start(&crate::Recogniser, files, 1, Settings::default());
    let mut session = Session::new(game.unwrap());
    session.load_file(&folder.join("scumm.wsav")).unwrap();
    session.run(&std::fs::read_to_string(folder.join("play.steps")).unwrap()).unwrap();
}
