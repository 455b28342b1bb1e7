//! The table of file names, and the generator.

use super::*;
use crate::detection::guess;
use crate::detection::naming::{Naming, Scheme};
use crate::detection::tables::{Name, Variant};
use crate::resource::naming::{INDEX, Part};
use wayfarer_core::detection::Engine;

fn all() -> impl Iterator<Item = &'static Name> {
    NAMES.values().flatten()
}

fn variant(gameid: &str, name: &str) -> &'static Variant {
    VARIANTS.iter().find(|it| (it.gameid, it.name) == (gameid, name)).unwrap()
}

/// A file that a row's name could have, and the rooms that its game needs beside it.
fn sample(name: &Name) -> Contents {
    let mut variants = guess::variants(name, name.platform).into_iter();
    let own = variants.find(|it| it.version > 4 || name.scheme != Scheme::Disk).unwrap();
    let bytes = match (name.form(), name.pattern) {
        (Form::Image(_), _) => disk(if name.platform == "2gs" { 142_080 } else { 0 }, [0x31, 0x0a]),
        (Form::Container, _) => {
            let ending = if own.key == 0 { "la0" } else { "000" };
            container(&[(&format!("{}.{ending}", name.gameid), &decoded(b"RNAM", own.key))])
        }
        (_, "%03d.LFL") => b"\0\0\0\0RN".into(),
        (_, "%02d.LFL") if own.version == 3 => b"\0\0\0\x000R".into(),
        (_, "%02d.LFL" | "%02d.MAN") => b"\xce\xf5".into(),
        _ => decoded(b"RNAM", 0x69 * u8::from(own.key != 0)),
    };
    let room = match name.gameid {
        "zak" => "58.lfl",
        "loom" => "903.lfl",
        _ => "readme",
    };
    contents(&[(&name.file.to_uppercase(), &bytes), (room, b"")])
}

#[test]
fn every_row_finds_its_game() {
    assert_eq!((all().count(), NAMES.len()), (443, 431));
    for name in all() {
        assert!(Recogniser.knows(&name.file.to_lowercase()), "{name:?}");
        let games = if name.form() == Form::Opaque {
            let is_own = |row: &[&str; 7]| {
                let is_variant = name.variant == "*" || row[3] == name.variant;
                row[2] == name.gameid
                    && is_variant
                    && (name.language.is_empty() || row[6] == name.language)
            };
            let [listed, ..] = rows(CHECKSUMS.indexes).find(is_own).unwrap();
            as_listed(listed, b"x", &contents(&[(name.file, b"x")]))
        } else {
            testing::examine(&Recogniser, &sample(name)).0
        };
        let fits =
            |cell: &str, own: &Option<String>| cell.is_empty() || own.as_deref() == Some(cell);
        let is_it = |game: &Candidate| {
            game.gameid == name.gameid
                && fits(name.language, &game.language)
                && (game.exact || fits(name.platform, &game.platform))
        };
        assert!(games.iter().any(is_it), "{name:?}: {games:?}");
    }
}

#[test]
fn room_0_is_the_file_that_a_game_is_found_by() {
    for name in all().filter(|name| name.form() == Form::Index) {
        for variant in guess::variants(name, "") {
            // These ids have variants of version 4 and of others, which never share a name.
            if (variant.version == 4) == (name.file == "000.LFL") {
                let file = Naming::new(name, variant).file(INDEX);
                assert_eq!(file.to_lowercase(), name.file.to_lowercase());
            }
        }
    }
}

#[test]
fn a_name_reads_the_same_in_any_encoding() {
    for name in [&b"T\xd6FFZOO.HE0"[..], "töffzoo.he0".as_bytes(), "To\u{308}ffzoo.he0".as_bytes()]
    {
        let vfs = wayfarer_core::vfs::Vfs::memory("game", [(name, b"$(1:".to_vec())]).unwrap();
        let games = identify::games(&wayfarer_core::detection::Folder::new(&vfs), &CHECKSUMS);
        assert_eq!(games[0].gameid, "puttzoo");
    }
}

#[test]
fn every_scheme_generates_its_names() {
    use Scheme::*;
    let room = |number, disk| Part::Room { number, disk };
    for (gameid, own, scheme, pattern, part, expected) in [
        ("monkey", "VGA", Room, "%03d.LFL", room(901, 0), "901.lfl"),
        ("monkey", "VGA", Room, "%03d.LFL", room(33, 2), "disk02.lec"),
        ("loom", "Steam", Room, "%03d.LFL", room(33, 1), "disk01.lec"),
        ("zak", "V2", Room, "%02d.LFL", room(7, 2), "07.LFL"),
        ("monkey2", "", Disk, "monkey2.%03d", room(7, 1), "monkey2.001"),
        ("comi", "", Disk, "comi.la%d", room(7, 2), "comi.la2"),
        ("samnmax", "", Disk, "samnmax.sm%d", room(7, 1), "samnmax.sm1"),
        ("maniac", "C64", Fixed, "maniac1.d64", room(7, 1), "maniac1.d64"),
        ("fbear", "HE 62", HePc, "fbear", room(7, 2), "fbear.he2"),
        ("fbear", "HE 62", HeMacBare, "Fatty Bear", room(7, 1), "Fatty Bear 1"),
        ("freddi", "", HePc, "freddi", room(7, 2), "freddi.he1"),
        ("freddi", "", HePc, "freddi", Part::Side(4), "freddi.he4"),
        ("freddi4", "", HePc, "freddi4", room(7, 1), "freddi4.(a)"),
        ("freddi4", "", HePc, "freddi4", room(7, 2), "freddi4.(b)"),
        ("freddi4", "", HePc, "freddi4", room(7, 3), "freddi4.he0"),
        ("spyfox2", "*", HeIos, "game", room(7, 1), "game.hea"),
        ("spyfox2", "*", HeMac, "SpyFoxSR", room(7, 1), "SpyFoxSR (a)"),
        ("spyfox2", "*", HeMac, "SpyFoxSR", Part::Side(3), "SpyFoxSR"),
        ("fbear", "HE 62", HeMacBare, "Fatty Bear", Part::Side(3), "Fatty Bear"),
        ("moonbase", "1.0", HePc, "moonbase", Part::Side(3), "moonbase.u32"),
        ("bluesbirthday", "Red", HePc, "Blue'sBirthday-Red", room(7, 1), "Blue'sBirthday-Red.(a)"),
        ("bluesbirthday", "Red", HePc, "Blue'sBirthday-Red", room(7, 2), "Blue'sBirthday.(b)"),
        (
            "bluestreasurehunt",
            "*",
            HeMac,
            "Blue'sTreasureHunt-Disc2",
            room(7, 2),
            "Blue'sTreasureHunt (b)",
        ),
    ] {
        assert_eq!(Naming { scheme, pattern, variant: variant(gameid, own) }.file(part), expected);
    }
}
