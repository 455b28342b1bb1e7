//! Small files of our own with the traits of the real ones.

mod guesses;
mod missing;
mod names;
mod playing;

use super::tables::{CHECKSUMS, Checksums, Form, NAMES, VARIANTS};
use super::{Recogniser, identify, tables};
use crate::resource::block::decoded;
use wayfarer_core::bytes::Writer;
use wayfarer_core::detection::table::rows;
use wayfarer_core::detection::testing::{self, Contents, contents, found_by, mac_binary};
use wayfarer_core::detection::{Candidate, md5, words};

/// An index of version 5 or later whose rooms from 0 on are on these disks.
fn index(key: u8, maxs: usize, disks: &[u8]) -> Vec<u8> {
    let mut rooms = Writer::default();
    match maxs {
        176 => rooms.str32(disks),
        _ => rooms.str16(disks).unwrap(),
    };
    let mut index = Writer::default();
    let limits = vec![0; maxs - 8];
    for (tag, body) in
        [(b"RNAM", &vec![0]), (b"MAXS", &limits), (b"DROO", &rooms.0), (b"DISK", &rooms.0)]
    {
        index.bytes(tag).u32_be(8 + body.len() as u32).bytes(body);
    }
    decoded(index.0, key)
}

fn container(members: &[(&str, &[u8])]) -> Vec<u8> {
    let (mut data, mut table) = (Vec::<u8>::new(), Writer::default());
    for (name, bytes) in members {
        table.u32_be(8 + data.len() as u32).u32_be(bytes.len() as u32).bytes(name.as_bytes());
        table.bytes(&vec![0; 32 - name.len()]);
        data.extend(*bytes);
    }
    let mut file = Writer::default();
    file.u32_be(8 + data.len() as u32).u32_be(table.0.len() as u32).bytes(&data).bytes(&table.0);
    file.0
}

/// A disk image with two bytes at an offset.
fn disk(offset: usize, mark: [u8; 2]) -> Vec<u8> {
    let mut disk = vec![0; offset + 2000];
    disk[offset..][..2].copy_from_slice(&mark);
    disk
}

/// The candidates if the tables had the checksum of `hashed` in the place of `listed`.
fn as_listed(listed: &str, hashed: &[u8], files: &Contents) -> Vec<Candidate> {
    let swap = |table: &str| &*table.replace(listed, &md5(hashed)).leak();
    let checksums = Checksums { indexes: swap(CHECKSUMS.indexes), roms: swap(CHECKSUMS.roms) };
    found_by(files, |folder| identify::games(folder, &checksums))
}

fn exactly(listed: &str, hashed: &[u8], files: &[(&str, &[u8])]) -> String {
    let games = as_listed(listed, hashed, &contents(files));
    assert!(games.len() == 1 && games[0].exact && !games[0].is_playable(), "{games:?}");
    games[0].description()
}

const MANIAC_V1: &str = "7f45ddd6dbfbf8f80c0c0efea4c295bc";

#[test]
fn every_checksum_leads_to_its_game_and_a_variant() {
    let all: Vec<[&str; 7]> = rows(CHECKSUMS.indexes).collect();
    assert_eq!(all.len(), 787);
    let titled: Vec<_> = tables::titles().map(|(id, _)| id).collect();
    for [md5, _, gameid, variant, extra, platform, language] in all {
        let found = CHECKSUMS.find(md5).unwrap();
        assert_eq!([found.gameid, found.variant, found.extra], [gameid, variant, extra]);
        assert!(found.settings().is_some() && titled.contains(&gameid), "{md5}");
        assert!(platform.is_empty() || words::platform(platform) == Ok(platform), "{md5}");
        assert!(language.is_empty() || words::language(language) == Ok(language), "{md5}");
    }
    for [md5, language] in rows(CHECKSUMS.roms) {
        assert_eq!(
            CHECKSUMS.find(md5).map(|it| (it.variant, it.language)),
            Some(("NES", language))
        );
    }
}

#[test]
fn a_checksum_replaces_the_guesses_whatever_the_file_is_called() {
    let v1 = b"\xce\xf5 an index";
    assert_eq!(exactly(MANIAC_V1, v1, &[("00.lfl", v1)]), "Maniac Mansion (DOS V1 en)");
    assert_eq!(exactly(MANIAC_V1, v1, &[("Comi.la0", v1)]), "Maniac Mansion (DOS V1 en)");
    assert_eq!(exactly(MANIAC_V1, v1, &[("00.MAN", v1)]), "Maniac Mansion (DOS V1 Demo en)");
}

#[test]
fn a_checksum_covers_one_mebibyte() {
    let pack = vec![7; (1 << 20) + 9];
    assert_eq!(
        exactly("190ab1effbfd186cda821b71a9732c7d", &pack[..1 << 20], &[("Monkey1.pak", &pack)]),
        "The Secret of Monkey Island (DOS SE en)"
    );
}

#[test]
fn an_image_is_known_by_its_rebuilt_index() {
    for (listed, name, offset, mark, length, expected) in [
        ("2cb46375dd5cdfd023e2f07e0a21b530", "maniacdemo.d64", 0, 0xfe, 783, "C64 Demo en"),
        ("439a7f4adf510489981ac52308e7d7a2", "maniac1.d64", 0, 0xfe, 1188, "C64 de"),
        ("aeec382acef62e122bf0d5b14581cfa4", "ZAK1.D64", 0, 0xfe, 1914, "C64 it"),
        ("2d624d1b214f7faf0094daea65c6d1a6", "maniac1.dsk", 142_080, 0xff, 1188, "Apple II en"),
    ] {
        let rebuilt = [vec![0xcd, mark], vec![0xff; length - 2]].concat();
        let found = exactly(listed, &rebuilt, &[(name, &disk(offset, [0x31, 0x0a]))]);
        assert!(found.ends_with(&format!("({expected})")), "{found}");
    }
}

#[test]
fn a_rom_gives_its_own_language() {
    let found =
        exactly("22d07d6c386c9c25aca5dac2a0c0d94b", b"rom", &[("Maniac Mansion (U).prg", b"rom")]);
    assert_eq!(found, "Maniac Mansion (NES sv)");
}

#[test]
fn macbinary_is_unwrapped_with_or_without_its_ending() {
    for name in ["00.LFL", "00.LFL.bin"] {
        let found = exactly(MANIAC_V1, b"fork", &[(name, &mac_binary(b"fork", b"other"))]);
        assert_eq!(found, "Maniac Mansion (Mac V1 en)");
    }
}

#[test]
fn a_side_file_overrules_only_english() {
    let with = |listed| exactly(listed, b"x", &[("00.LFL", b"x"), ("korean.trs", b"")]);
    assert_eq!(with(MANIAC_V1), "Maniac Mansion (DOS V1 ko)");
    assert_eq!(with("7f7595394bf236c3c803ad283b8535f7"), "Maniac Mansion (DOS V1 ca)");
}

#[test]
fn damage_never_panics() {
    let inner = container(&[("dig.la0", &index(0, 138, &[0, 1])), ("dig.la1", b"rooms")]);
    let files = contents(&[
        ("The Dig Data", &inner),
        ("monkey2.000.bin", &mac_binary(&index(0x69, 26, &[0, 1]), b"")),
        ("000.lfl", &missing::small_index(&[0, 1, 2])),
        ("00.lfl", &missing::bundle(1)),
    ]);
    let mut counts = std::collections::BTreeSet::new();
    for files in testing::mutations(&files, 400) {
        let (games, _) = testing::examine(&Recogniser, &files);
        games.iter().for_each(|game| drop(testing::report(game, &files)));
        counts.insert(games.len());
    }
    assert!(counts.len() > 2, "some damage must have cost a candidate");
}
