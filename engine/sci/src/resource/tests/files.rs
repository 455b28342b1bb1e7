//! Maps, volumes, patch files, texts and messages.

use super::{open, open_as};
use crate::resource::Kind::{self, *};
use crate::resource::Layout::{self, *};
use crate::resource::build::encode::{self, Resets};
use crate::resource::build::game;
use crate::resource::build::pack::{self, Resource, stored, usual_form};
use crate::resource::volumes::FORMS;
use crate::resource::{Message, Messages, Resources, Tuple};
use wayfarer_core::ErrorKind;
use wayfarer_core::detection::testing::{Contents, contents, mutations};
use wayfarer_core::vfs::Vfs;

fn text(game: &Resources, kind: Kind, number: u16) -> String {
    String::from_utf8_lossy(&game.get(kind, number).unwrap()).into()
}

fn three(layout: Layout) -> Contents {
    game(layout, &[((Script, 0), b"zero"), ((Text, 1), b"first"), ((Text, 2047), b"last")], &[])
}

#[test]
fn every_form_of_map_and_volume_is_told_from_the_others() {
    for form in FORMS {
        let resources = vec![stored((Script, 0), b"zero"), stored((Text, 2047), b"odd")];
        let opened = Resources::open(&Vfs::memory("game", pack::game(form, resources)).unwrap());
        if form.0 == Directory32 {
            assert!(opened.is_err());
            continue;
        }
        let game = opened.unwrap();
        assert_eq!((game.store.volumes.layout, game.store.volumes.header), form);
        assert_eq!((text(&game, Text, 2047), game.list(Text)), ("odd".into(), vec![2047]));
        assert_eq!(game.get(Text, 3).unwrap_err().kind(), ErrorKind::NotFound);
    }
}

#[test]
fn the_other_disks_tell_flat_maps_apart_when_script_0_is_on_the_first() {
    for layout in [Flat26, Flat28] {
        let disk =
            |number, id| pack::map_and_volume(usual_form(layout), number, vec![stored(id, b"x")]);
        let (first, second) = (disk(0, (Script, 0)), disk(2, (Text, 0)));
        let map = [&first.0[..6], &second.0].concat();
        let files =
            [("resource.map", &map[..]), ("resource.000", &first.1), ("RESOURCE.002", &second.1)];
        assert_eq!(open(&contents(&files)).store.volumes.layout, layout);
    }
}

#[test]
fn of_two_copies_a_flat_map_takes_the_first_and_a_directory_the_last_that_is_valid() {
    for (layout, expected, other) in [(Flat26, "one", "two"), (Directory6, "two", "one")] {
        let mut files = game(layout, &[((Text, 0), b"one"), ((Text, 0), b"two")], &[]);
        assert_eq!(text(&open(&files), Text, 0), expected);
        let header = files[1].1.windows(3).position(|it| it == expected.as_bytes()).unwrap() - 7;
        files[1].1[header] ^= 0x10;
        let game = open(&files);
        assert_eq!((text(&game, Text, 0), game.damage()), (other.into(), vec![]));
    }
}

#[test]
fn further_maps_have_forms_of_their_own_and_come_later() {
    let further = |bytes: &[u8]| {
        let resources = vec![stored((Text, 1), bytes), stored((Kind::Message, 5), bytes)];
        pack::map_and_volume(usual_form(Directory6), 0, resources)
    };
    let (messages, others) = (further(b"message"), further(b"other"));
    let mut files = three(Flat26);
    files.extend(contents(&[
        ("German/Msg/MESSAGE.MAP", &messages.0),
        ("german/msg/resource.msg", &messages.1),
    ]));
    assert_eq!(
        [text(&open(&files), Text, 1), text(&open(&files), Kind::Message, 5)],
        ["message"; 2]
    );
    files.extend(contents(&[("altres.map", &others.0)]));
    assert!(open(&files).damage()[0].to_string().starts_with("altres.map "));
    files.extend(contents(&[("altres.000", &others.1)]));
    assert_eq!(text(&open(&files), Text, 1), "other");
}

#[test]
fn a_volume_in_parts_is_read_as_one() {
    let whole = three(Directory5);
    let (first, second) = whole[1].1.split_at(25);
    let files =
        [("resource.map", &whole[0].1[..]), ("RESOURCE.P01", first), ("RESOURCE.P02", second)];
    assert_eq!(text(&open(&contents(&files)), Text, 1), "first");
}

#[test]
fn a_truncated_volume_loses_only_what_was_cut_and_says_so() {
    let mut files = three(Flat26);
    files[1].1.pop();
    let game = open(&files);
    assert_eq!((game.list(Text), game.has(Text, 2047)), (vec![1], false));
    assert_eq!(
        game.get(Text, 2047).unwrap_err().to_string(),
        "text 2047: game:resource.001: truncated: data at byte 0x21 needs 4 bytes, but only 3 remain"
    );
    assert_eq!(game.damage(), [game.get(Text, 2047).unwrap_err()]);
    let missing = game.require_start().unwrap_err().to_string();
    assert_eq!(missing, "vocab 996: the game has no such resource");
}

#[test]
fn the_first_packed_view_or_else_a_trial_says_what_methods_1_and_2_are() {
    let plain = b"\x01\x00 a rose is a rose is a rose".repeat(9);
    let packed = |id, method, bytes: &Vec<u8>| Resource {
        id,
        method,
        size: plain.len(),
        bytes: bytes.clone(),
    };
    let huffman = encode::huffman(&plain);
    let (lzw, lzw1) = (encode::lzw(&plain, Resets::Never), encode::lzw1(&plain, Resets::WhenFull));
    for resources in [
        vec![
            stored((View, 0), b"\x01\x00"),
            packed((View, 1), 1, &lzw),
            packed((Text, 0), 2, &huffman),
        ],
        vec![packed((View, 1), 2, &lzw1), packed((Text, 0), 1, &huffman)],
        vec![packed((Pic, 0), 2, &huffman), packed((Text, 0), 1, &lzw)],
        vec![packed((Pic, 0), 1, &huffman), packed((Text, 0), 2, &lzw1)],
        vec![packed((Text, 0), 2, &lzw1)],
    ] {
        assert_eq!(*open(&pack::game(usual_form(Flat26), resources)).get(Text, 0).unwrap(), *plain);
    }
    let cut = vec![packed((View, 1), 1, &lzw[..20].into())];
    let error = open(&pack::game(usual_form(Flat26), cut)).get(View, 1).unwrap_err().to_string();
    assert!(error.starts_with("view 1: game:resource.001: at byte 0x8: the packed data (Lzw)"));
}

#[test]
fn patch_files_win_in_the_order_of_their_folders_and_names() {
    let names = [
        "PATCHES/1.tex",
        "patches/text.001",
        "patch/1.TEX",
        "bonus/1.tex",
        "german/msg/1.tex",
        "01.tex",
        "TEXT.001",
        "sfx/1.tex",
    ];
    let with = |gameid, names: &[&str]| {
        let file = |name: &&str| (name.to_string(), [b"\x83\x02..", name.as_bytes()].concat());
        text(&open_as(gameid, &[three(Flat26), names.iter().map(file).collect()].concat()), Text, 1)
    };
    for first in 0..names.len() {
        assert_eq!(with("lsl5", &names[first..]), names[first]);
    }
    assert_eq!(with("kq6", &names), "patch/1.TEX");
    assert_eq!(
        with("", &["bonus/1.tex", "french/msg/1.tex", "text.01", "text.0001", "+1.tex"]),
        "first"
    );
}

#[test]
fn a_patch_of_another_type_or_without_data_is_passed_over() {
    let beside = contents(&[
        ("patches/1.tex", b"\x82\x00no"),
        ("1.tex", b"\x83\x00"),
        ("text.001", b"\x03\x00yes"),
    ]);
    assert_eq!(text(&open(&[three(Flat26), beside].concat()), Text, 1), "yes");
}

#[test]
fn a_games_colours_choose_between_two_patches_of_a_view() {
    for (flags, expected) in [(0, "16"), (0x80, "56")] {
        let beside =
            [("5.v16", &b"\x80\x0016"[..]), ("5.v56", b"\x80\x0056"), ("6.p56", b"\x81\x00x")];
        let game = open(&game(Directory6, &[((View, 0), &[1, flags])], &beside));
        assert_eq!((text(&game, View, 5), game.has(Pic, 6)), (expected.into(), true));
    }
}

#[test]
fn some_patches_of_sci11_have_longer_headers() {
    let view = [&[0x80, 0x80, 0, 2][..], &[9; 24], b"view"].concat();
    let beside = [
        ("1.v56", &view[..]),
        ("1.pal", b"\x8b\x80\x00\x01.palette"),
        ("1.aud", b"\x0d\x0bSOL\0"),
        ("2.aud", b"RIFF"),
        ("3.wav", b"RIFF3"),
        ("1.hep", b"\x91\x00heap"),
    ];
    let game = open(&[three(Directory5), contents(&beside)].concat());
    let found = [(View, 1), (Palette, 1), (Audio, 1), (Audio, 2), (Audio, 3), (Heap, 1)];
    let found = found.map(|(kind, number)| text(&game, kind, number));
    assert_eq!(found, ["view", "palette", "\r\x0bSOL\0", "RIFF", "RIFF3", "heap"]);
}

#[test]
fn a_bank_for_general_midi_serves_its_own_game_alone() {
    let files = [three(Directory6), contents(&[("SQ4_GM.PAT", b"\x89\x00bank")])].concat();
    assert_eq!(["sq4", "sq1sci"].map(|id| open_as(id, &files).has(Patch, 4)), [true, false]);
}

#[test]
fn texts_are_numbered_from_0_and_the_last_needs_no_end() {
    let game = open(&game(Flat26, &[((Text, 0), b"a\0\0bc")], &[]));
    assert_eq!([0, 1, 2, 3].map(|index| game.text(0, index)), [&b"a"[..], b"", b"bc", b""]);
    assert_eq!(game.text(1, 0), b"");
}

#[test]
fn each_format_of_messages_keeps_what_it_has_room_for() {
    let tuple = Tuple::from([1, 2, 3, 4]);
    let full = Message { tuple, talker: 9, text: b"Hi", reference: Some([5, 6, 7, 1].into()) };
    let third = Message { reference: None, ..full };
    let second = Message { tuple: [1, 2, 0, 1].into(), talker: 0, ..third };
    let by_hand: [&[u8]; 3] = [
        b"\x35\x08\0\0\x01\0\x01\x02\x0a\0Hi\0",
        b"\x1d\x0c\0\0\0\0\x01\0\x01\x02\x03\x04\x09\x12\0\0\0\0Hi\0",
        b"\x05\x10\0\0\0\0\0\0\x01\0\x01\x02\x03\x04\x09\x15\0\x05\x06\x07\0Hi\0",
    ];
    for ((format, expected), bytes) in (2..).zip([second, third, full]).zip(by_hand) {
        assert_eq!(encode::messages(format, &[full]), bytes);
        assert_eq!(Messages::new(bytes).find(tuple), Some(expected));
        assert_eq!(Messages::new(&bytes[..bytes.len() - 1]).find(tuple), Some(expected));
        assert_eq!(Messages::new(bytes).find([1, 2, 3, 5].into()).is_some(), format == 2);
        let twice = encode::messages(format, &[full, Message { text: b"No", ..full }]);
        assert_eq!(Messages::new(&twice).find(tuple), Some(expected));
    }
    assert_eq!(Messages::new(b"\x88\x13\0\0\0\0\0\0\x01\0 and more bytes").iter().count(), 0);
}

#[test]
fn the_digest_follows_the_scripts_and_nothing_else() {
    let digest = |name, bytes| open(&[three(Flat26), contents(&[(name, bytes)])].concat()).digest();
    let plain = open(&three(Directory6)).digest();
    assert_eq!([digest("1.tex", b"\x83\0new"), digest("0.scr", b"\x82\0zero")], [plain; 2]);
    assert!(![digest("0.scr", b"\x82\0Zero"), digest("1.scr", b"\x82\0a")].contains(&plain));
}

#[test]
fn damage_is_reported_or_harmless() {
    for layout in [Flat26, Flat28, Flat7, Directory6, Directory5] {
        let is_harmed = |files: &Contents| {
            let game = Resources::open(&Vfs::memory("game", files.clone()).unwrap());
            game.map_or(true, |game| game.digest() == 0 || !game.damage().is_empty())
        };
        assert!((1..100).contains(&mutations(&three(layout), 100).filter(is_harmed).count()));
    }
}
