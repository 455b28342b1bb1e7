//! Each format, from bytes that are worked out by hand, from our own writer and from real games.

use super::boxes::{BoxSet, NO_ROUTE};
use super::build::{GameSource, Picture};
use super::message::{self, Token};
use super::strip::{self, Decoded, IDENTITY, Target};
use super::*;
use proptest::prelude::*;
use wayfarer_core::detection::md5;

pub const VERSIONS: [Version; 3] = [Version::V4, Version::V5, Version::V6];

/// Decodes a strip over colour 99, beside a column of colour 77.
fn decoded(coding: fn(&[u8], &mut Target) -> Decoded, data: &[u8], height: usize) -> Vec<Vec<u8>> {
    let mut pixels = [77, 99, 99, 99, 99, 99, 99, 99, 99].repeat(height);
    let (rows, map) = (0..height, &IDENTITY);
    coding(
        data,
        &mut Target { pixels: &mut pixels, origin: 1, pitch: 9, height, rows, map, transparent: 5 },
    );
    pixels.chunks(9).map(|row| row[1..].into()).collect()
}

/// Packs a text of `0` and `1`, first bit lowest.
fn bits(text: &str) -> Vec<u8> {
    let bits: Vec<_> = text.bytes().filter(|&it| it != b' ').map(|it| it - b'0').collect();
    bits.chunks(8).map(|byte| byte.iter().rev().fold(0, |all, bit| all << 1 | bit)).collect()
}

#[test]
fn strips_of_16_colours_repeat_copy_and_alternate_down_the_columns() {
    // 2 from the left, 3 of colour 4, 5 of 1 and 2 in turn, 4 from the left, a long run of 9.
    let rows = decoded(strip::colours_16, &[0x82, 0x34, 0xc5, 0x12, 0x80, 4, 0x09, 200], 2);
    assert_eq!(rows, [[77, 4, 4, 2, 2, 2, 2, 9], [77, 4, 1, 1, 1, 1, 1, 9]]);
}

#[test]
fn stepping_strips_go_across_or_down_and_may_skip_a_colour() {
    // Same, step, step, reverse, new colour 3 in 4 bits, step, same.
    let stream = bits("0 110 110 111 10 1100 110 0");
    let with =
        |code, height| decoded(strip::colours_256, &[&[code, 7], &stream[..]].concat(), height);
    assert_eq!(with(24, 1), [[7, 7, 6, 5, 6, 3, 2, 2]]);
    assert_eq!(with(44, 1), [[7, 7, 6, 99, 6, 3, 2, 2]]);
    let down = with(14, 4);
    assert_eq!(
        down.iter().map(|row| [row[0], row[1]]).collect::<Vec<_>>(),
        [[7, 6], [7, 3], [6, 2], [5, 2]]
    );
}

#[test]
fn delta_strips_add_and_repeat() {
    // +3, −4, a run of 3, new colour 17 in 5 bits, then a run of 1, which fills the rest.
    let stream = bits("11 111 11 000 11 001 11000000 10 10001 11 001 10000000");
    let rows = decoded(strip::colours_256, &[&[65, 254], &stream[..]].concat(), 2);
    assert_eq!(rows, [[254, 1, 253, 253, 253, 253, 17, 17], [17; 8]]);
}

#[test]
fn a_strip_that_ends_early_or_is_of_another_platform_leaves_the_rest() {
    assert_eq!(decoded(strip::colours_256, &[1, 2, 3], 1), [[2, 3, 99, 99, 99, 99, 99, 99]]);
    assert_eq!(decoded(strip::colours_256, &[10, 2, 3], 1), [[99; 8]]);
}

#[test]
fn masks_and_blast_rows_are_runs() {
    let mut rows = [9; 7];
    assert_eq!(strip::mask(&[0x82, 0xf0, 2, 1, 2, 0x80, 7], &mut rows), 7);
    assert_eq!(rows, [0xf0, 0xf0, 1, 2, 7, 7, 7]);
    assert_eq!(strip::mask(&[3, 1], &mut rows), 1);
    strip::blast_row(&[5, 4, 2, 1, 2, 99, 8], &mut rows);
    assert_eq!(rows, [4, 4, 4, 1, 2, 8, 8]);
}

#[test]
fn an_escape_may_hold_a_zero_and_the_late_one_acts_only_when_shown() {
    let text = b"a\xff\x04\x07\0\xfe\x01\0b";
    assert_eq!(message::length(text), Some(7));
    assert_eq!(message::length(&text[..7]), None);
    assert_eq!(message::tokens(text).nth(1), Some((1..5, Token::Escape { code: 4, operand: 7 })));
    assert_eq!(message::tokens(text).count(), 4);
    assert_eq!(message::shown(text).last(), Some((5..7, Token::Escape { code: 1, operand: 0 })));
}

#[test]
fn the_last_triple_of_a_matrix_wins_and_a_short_one_has_no_routes() {
    let list = [&[3, 0][..], &[0; 60]].concat();
    let matrix = [0xff, 0, 2, 1, 2, 2, 2, 0xff, 0, 0, 0];
    let set = BoxSet::read(&list, Some(&matrix), Version::V6).unwrap();
    assert_eq!(set.routes, [1, 1, 2, 0, NO_ROUTE, NO_ROUTE, NO_ROUTE, NO_ROUTE, NO_ROUTE]);
}

#[test]
fn a_room_reads_alike_in_every_version() {
    for version in VERSIONS {
        let data = GameSource::sample(version).open();
        let room = data.room(1).unwrap();
        assert_eq!(
            (room.width, room.height, room.planes, &room.damage[..]),
            (320, 128, 1, &[][..])
        );
        let door = room.object(20).unwrap();
        assert_eq!((door.x, door.y, door.width, door.height, door.direction), (40, 48, 16, 32, 3));
        assert_eq!((&door.name[..], door.walk_offset(1)), (&b"door"[..], Point::new(8, 42)));
        assert_eq!(door.code[door.entry(1).unwrap().into()..], room.entry.as_ref().unwrap()[..]);
        assert_eq!((door.entry(2), door.image(0).is_none()), (None, true));
        assert_eq!(door.image(2).is_some(), version == Version::V4);
        assert_eq!(room.box_sets[0].boxes.last().unwrap().plane, 1);
        assert_eq!((data.index.objects[20].owner, data.index.objects[20].state), (15, 1));
        assert_eq!(data.costume(1).unwrap().shown_cels().len(), 4);
        assert_eq!(data.charset(1).unwrap().advance(b'A'), 6);
        assert!(data.room(2).is_none() && data.script(-1).is_none() && data.script(1).is_some());
    }
}

fn opened(version: Version, change: impl FnOnce(&mut Vec<(String, Vec<u8>)>)) -> Result<Resources> {
    let mut files = GameSource::sample(version).files("game");
    change(&mut files);
    Resources::named(Vfs::memory("in", files)?, Edition { version, title: Title::Fan }, "game")
}

#[test]
fn a_missing_or_damaged_file_is_named() {
    let refusal = |version, change: fn(&mut Vec<(String, Vec<u8>)>)| {
        opened(version, change).and_then(|data| data.require_start(false)).unwrap_err().to_string()
    };
    assert!(refusal(Version::V5, |files| drop(files.pop())).starts_with("game.001 is missing"));
    assert_eq!(refusal(Version::V4, |files| drop(files.pop())), "901.lfl is missing");
    let cut = refusal(Version::V6, |files| files[1].1.truncate(1000));
    assert!(
        cut.ends_with("game.001: truncated: room 1 does not fit in the file's 1000 bytes"),
        "{cut}"
    );
    let junk = refusal(Version::V4, |files| files[1].1 = vec![7; 50]);
    assert!(junk.ends_with("disk01.lec: there is no LE block at byte 0x0"), "{junk}");
    assert_eq!(
        refusal(Version::V5, |files| files[0].1.truncate(35)),
        "game.000: there is no DROO block"
    );
}

#[test]
fn files_without_encryption_are_read_too() {
    let plain =
        |(_, bytes): &mut (String, Vec<u8>)| *bytes = block::decoded(&bytes[..], block::KEY);
    let data = opened(Version::V6, |files| files.iter_mut().for_each(plain)).unwrap();
    assert_eq!(data.room(1).unwrap().width, 320);
}

#[test]
fn an_entry_that_points_into_another_block_is_absent() {
    let data = opened(Version::V4, |files| {
        let directory = files[0].1.windows(2).position(|tag| tag == b"0S").unwrap();
        files[0].1[directory + 10] ^= 1;
    });
    let data = data.unwrap();
    assert_eq!((data.listed(Kind::Script), data.numbers(Kind::Script)), (vec![1], vec![]));
}

proptest! {
    #![proptest_config(crate::seeded(24))]

    #[test]
    fn a_picture_reads_as_it_was_written(
        version in prop::sample::select(&VERSIONS[..]),
        has_16_colours: bool,
        (strips, height) in (1..4usize, 1..140usize),
        seed: u64,
    ) {
        let mut game = GameSource::sample(version);
        game.has_16_colours &= has_16_colours;
        let colours = if game.has_16_colours { 16 } else { 256 };
        let noise = |x, y| hash::mix(seed, (y / 3 * 100 + x) as u64);
        let picture = Picture::from_fn(8 * strips, height, |x, y| (noise(x, y) % colours) as u8)
            .with_plane(|x, y| noise(x, y) % 3 == 0)
            .with_plane(|x, y| x < y);
        game.rooms.get_mut(&1).unwrap().background = picture.clone();
        let data = game.open();
        let image = data.room(1).unwrap().background.as_ref().unwrap();
        prop_assert_eq!(image.bitmap(8 * strips, height, 5, 0).pixels, picture.pixels);
        let planes = (1..=4).filter_map(|plane| image.plane_bitmap(plane, 8 * strips, height));
        prop_assert_eq!(planes.map(|plane| plane.pixels).collect::<Vec<_>>(), picture.planes);
    }
}

/// The checksums are of what ScummVM 2.7.0 decodes.
#[test]
#[cfg_attr(not(all(test_games, test_data)), ignore = "needs the free games")]
#[allow(clippy::disallowed_methods, reason = "only a test")]
fn every_real_background_and_z_plane_is_scummvms() {
    let folder = |name| std::path::PathBuf::from(std::env::var(name).unwrap());
    for (game, count) in [("passport-demo", 33), ("dott-demo", 12), ("openquest", 9)] {
        let vfs = Vfs::folder(&folder("WAYFARER_TEST_GAMES").join(game));
        let data = crate::detection::open(&vfs).unwrap().unwrap();
        let expected = folder("WAYFARER_TEST_DATA").join("games").join(game).join("static.json");
        let expected: serde_json::Value =
            serde_json::from_slice(&std::fs::read(expected).unwrap()).unwrap();
        assert_eq!(data.numbers(Kind::Room).len(), count);
        for (number, expected) in expected["rooms"].as_object().unwrap() {
            let room = data.room(number.parse().unwrap()).unwrap();
            let (image, width) = (room.background.as_ref().unwrap(), room.width as usize);
            let packed = |plane| {
                let bits = image.plane_bitmap(plane, width, room.height as usize).unwrap().pixels;
                let byte = |bits: &[u8]| bits.iter().fold(0, |byte, bit| byte << 1 | bit);
                md5(&Vec::from_iter(bits.chunks(8).map(byte)))
            };
            let found = serde_json::json!({
                "width": room.width,
                "height": room.height,
                "index": md5(&image.bitmap(width, room.height as usize, room.transparent, 0).pixels),
                "z_planes": Vec::from_iter((1..=room.planes).map(packed)),
            });
            assert_eq!(&found, expected, "{game}, room {number}");
        }
    }
}
