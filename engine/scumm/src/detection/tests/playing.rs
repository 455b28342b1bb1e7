//! Which copies are played, and as what.

use super::*;
use crate::resource::Version;
use crate::resource::build::GameSource;
use wayfarer_core::game::{Game, Settings};
use wayfarer_core::vfs::Vfs;

fn started(label: &str, files: Vec<(String, Vec<u8>)>) -> wayfarer_core::Result<Box<dyn Game>> {
    wayfarer_core::testing::start(&Recogniser, Vfs::memory(label, files)?, 1, Settings::default())
}

/// A game of ours whose index has been padded to the size of Day of the Tentacle's.
fn like_tentacle(game: &GameSource) -> Vec<(String, Vec<u8>)> {
    let mut files = game.files("tentacle");
    files[0].1.resize(7932, 0x69);
    files
}

#[test]
fn only_dos_games_of_versions_4_to_6_are_played_and_the_others_say_why() {
    for (name, bytes, expected) in [
        ("00.lfl", b"\xff\xfe".to_vec(), &["games of SCUMM version 2"; 2][..]),
        ("dig.la0", index(0, 138, &[]), &["games of SCUMM version 7"; 2]),
        ("toffzeit.he0", index(0x69, 52, &[]), &["Humongous' games"]),
        ("game.000", index(0x69, 26, &[]), &["SEGA editions of SCUMM games"]),
        ("samnmax.000", index(0x69, 38, &[]), &["", ""]),
        (
            "monkey2.000",
            index(0x69, 26, &[]),
            &[
                "",
                "",
                "Amiga editions of SCUMM games",
                "Mac editions of SCUMM games",
                "FM-TOWNS editions of SCUMM games",
                "",
            ],
        ),
    ] {
        let (games, _) = testing::examine(&Recogniser, &contents(&[(name, &bytes)]));
        let family =
            |refusal: String| refusal[20..refusal.find(" but does not").unwrap()].to_owned();
        let families = games.into_iter().map(|game| game.refusal.map(family).unwrap_or_default());
        assert_eq!(Vec::from_iter(families), expected, "{name}");
    }
}

#[test]
fn a_fan_game_has_its_own_name_and_saves_and_a_translation_has_the_games() {
    let game = GameSource::sample(Version::V6);
    let names = |label, files| {
        let identity = started(label, files).unwrap().identity().clone();
        (identity.title, identity.save_name)
    };
    let (title, saves) = names("lost-isle", game.files("tentacle"));
    assert!(title == "Lost Isle" && saves.starts_with("scumm-fan-"), "{title} {saves}");
    let mut other = game.clone();
    other.scripts.insert(2, vec![0x66]);
    assert_ne!(names("lost-isle", other.files("tentacle")).1, saves);
    assert_eq!(names("game", game.files("tentacle")), ("SCUMM fan game".into(), saves));

    let (title, saves) = names("lost-isle", like_tentacle(&game));
    assert!(title == "Day of the Tentacle" && saves.starts_with("tentacle-"), "{title} {saves}");
}

#[test]
fn a_fan_game_gets_no_corrections() {
    use crate::resource::Title;
    let game = GameSource::sample(Version::V6);
    let title = |files| {
        let vfs = Vfs::memory("in", files).unwrap();
        crate::detection::open(&vfs).unwrap().unwrap().edition.title
    };
    assert_eq!(
        [game.files("tentacle"), like_tentacle(&game)].map(title),
        [Title::Fan, Title::Tentacle]
    );
}

#[test]
fn a_missing_disk_is_named_before_play_starts() {
    let mut files = like_tentacle(&GameSource::sample(Version::V6));
    files.pop();
    assert_eq!(
        started("in", files).err().unwrap().to_string(),
        "Day of the Tentacle: tentacle.001 is missing; \
         copy the files of every disk into the game's folder"
    );
}

#[test]
fn check_passes_a_sound_game_and_names_each_damaged_resource() {
    for version in [Version::V4, Version::V5, Version::V6] {
        let stem = if version == Version::V5 { "monkey2" } else { "tentacle" };
        let check = |game: &GameSource| started("in", game.files(stem)).unwrap().check(&|_, _| {});
        let mut game = GameSource::tiny(version);
        let report = check(&game);
        assert_eq!((report.faults, report.notes), (vec![], vec![]));
        assert!(report.counts.contains(&("rooms entered".into(), 1)));

        game.scripts.insert(7, vec![0x01]);
        game.costumes.insert(2, vec![0; 80]);
        game.rooms.get_mut(&1).unwrap().entry = match version {
            Version::V6 => vec![0, 99, 0, 0, 0x5f, 0x65],
            _ => vec![0x0a, 99, 0xff, 0],
        };
        let faults = check(&game).faults;
        assert_eq!(faults.len(), 3, "{faults:?}");
        assert!(faults[0].starts_with("script 7: its code at 0x0000: "), "{faults:?}");
        assert_eq!(faults[1], "costume 2: its format is 0x0");
        assert!(faults[2].contains("script 99"), "{faults:?}");
    }
}
