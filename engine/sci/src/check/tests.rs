//! Reports on sound and damaged games.

use crate::Recogniser;
use crate::resource::build::{self, Kind, Layout};
use crate::resource::tests::real;
use wayfarer_core::Result;
use wayfarer_core::detection::testing::Contents;
use wayfarer_core::game::{FaultKind, Game, Report, Settings};
use wayfarer_core::vfs::Vfs;

/// `Wait(1)`, for ever.
const IDLE: [u8; 7] = [0x78, 0x78, 0x43, 0x45, 2, 0x33, 0xf9];

fn start(vfs: Vfs) -> Result<Box<dyn Game>> {
    wayfarer_core::testing::start(&Recogniser, vfs, 1, Settings::default())
}

fn in_memory(files: Contents) -> Vfs {
    Vfs::memory("game", files).unwrap()
}

fn report(vfs: Vfs) -> Report {
    start(vfs).unwrap().check(&|_, _| {})
}

fn count(report: &Report, what: &str) -> Option<usize> {
    report.counts.iter().find(|(own, _)| own == what).map(|(_, count)| *count)
}

#[test]
fn a_sound_game_has_counts_and_no_faults() {
    let text = ((Kind::Text, 1), &b"secret\0"[..]);
    let report = report(in_memory(build::playing(Layout::Flat26, &IDLE, &[text])));
    assert_eq!(report.faults, [""; 0]);
    let counts = ["text resources", "instructions", "different kernel calls"];
    assert_eq!(counts.map(|what| count(&report, what)), [Some(1), Some(4), Some(1)]);
    assert!(report.notes.contains(&"version = SCI0 late".into()));
    assert!(!format!("{report:?}").contains("secret"));
}

#[test]
fn code_that_never_runs_is_read_too() {
    // ldi 1; bt to the loop; two calls of 0x80; calle 7 0; an undefined instruction.
    let dead = [0x35, 1, 0x2f, 11, 0x43, 0x80, 0, 0x43, 0x80, 0, 0x47, 7, 0, 0, 0x4c];
    let report =
        report(in_memory(build::playing(Layout::Flat26, &[&dead[..], &IDLE].concat(), &[])));
    let expected = [
        "script 0, at 001a: no instruction starts with 0x4c",
        "kernel call 0x80, 2 uses in script 0: not implemented in SCI0 late",
    ];
    assert_eq!(report.faults, expected);
    assert!(report.notes.contains(&"script 7, 1 use in script 0: the game lacks it".into()));
}

#[test]
fn each_damaged_resource_is_named() {
    let kinds =
        [Kind::Pic, Kind::Sound, Kind::View, Kind::Font, Kind::Cursor, Kind::Message, Kind::Script];
    let junk = kinds.map(|kind| ((kind, 5), &[0xf6, 0, 0][..]));
    let report = report(in_memory(build::playing(Layout::Flat26, &IDLE, &junk)));
    assert_eq!(report.faults.len(), kinds.len(), "{:?}", report.faults);
    for kind in kinds {
        assert!(report.faults.iter().any(|it| it.starts_with(&format!("{kind} 5: "))), "{kind}");
    }
}

#[test]
fn a_truncated_volume_is_a_fault_or_if_the_game_cannot_start_a_message() {
    let whole = build::playing(
        Layout::Flat26,
        &IDLE,
        &[((Kind::View, 1), &[0; 8]), ((Kind::Font, 1), &[0; 6])],
    );
    let cut = |bytes: usize| {
        let mut files = whole.clone();
        files[1].1.truncate(whole[1].1.len() - bytes);
        in_memory(files)
    };
    let [fault] = &report(cut(1)).faults[..] else { panic!() };
    assert!(fault.starts_with("font 1: game:resource.001: truncated: "), "{fault}");
    for (bytes, lost) in [(15, "vocab 996"), (40, "script 0")] {
        let message = start(cut(bytes)).err().unwrap().to_string();
        assert!(message.contains(&format!("{lost}: game:resource.001: truncated: ")), "{message}");
    }
}

#[test]
fn a_missing_script_is_a_fault_that_play_goes_past() {
    let code = [&[0x76, 0x47, 7, 0, 0][..], &IDLE].concat();
    let mut game = start(in_memory(build::playing(Layout::Flat26, &code, &[]))).unwrap();
    (0..5).for_each(|_| game.tick());
    let [fault] = game.faults() else { panic!("{:?}", game.faults()) };
    assert!(fault.kind == FaultKind::Missing && fault.text.contains("script 7"), "{fault}");
    assert_eq!(game.check(&|_, _| {}).faults, [fault.to_string()]);
}

#[test]
#[cfg_attr(not(test_games), ignore = "needs the free games")]
fn the_rooms_of_real_games_are_entered() {
    for (name, rooms) in [("companion3-sci0", 3), ("sci1-vga-template", 5), ("squiggy", 10)] {
        let report = report(Vfs::folder(&real::folder("WAYFARER_TEST_GAMES").join(name)));
        assert_eq!(
            (count(&report, "rooms entered"), report.faults),
            (Some(rooms), vec![]),
            "{name}"
        );
    }
}
