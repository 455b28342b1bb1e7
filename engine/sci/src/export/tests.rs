//! What is written for each kind of resource.

use super::Library;
use crate::resource::build::{self, Kind, Layout, Message, encode};
use crate::resource::tests::real;
use crate::resource::{AudioId, Resources};
use std::collections::BTreeMap;
use wayfarer_core::detection::md5;
use wayfarer_core::export::{Content, Indexed, Sink};
use wayfarer_core::vfs::Vfs;

type Written = BTreeMap<String, Content>;

fn written(vfs: &Vfs, how: fn(&Library, &mut Sink)) -> Written {
    let mut files = Written::new();
    let library = Library::open(vfs).unwrap().unwrap();
    how(&library, &mut |name, content| assert!(files.insert(name, content.unwrap()).is_none()));
    files
}

fn bytes<'a>(files: &'a Written, name: &str) -> &'a [u8] {
    let Content::Bytes(bytes) = &files[name] else { panic!("{name} is a picture") };
    bytes
}

fn picture<'a>(files: &'a Written, name: &str) -> &'a Indexed {
    let Content::Picture(picture) = &files[name] else { panic!("{name} is no picture") };
    picture
}

#[test]
fn each_kind_becomes_a_picture_or_text() {
    let message =
        Message { tuple: [1, 2, 3, 4].into(), talker: 9, text: b"Hi\r\n", reference: None };
    let resources = [
        // A dot in colour 4, priority 5 and control 6, at the second pixel.
        ((Kind::Pic, 1), &[0xf0, 4, 0xf2, 5, 0xfb, 6, 0xf6, 0, 1, 0, 0, 1, 0, 0xff][..]),
        (
            (Kind::View, 2),
            &[1, 0, 0, 0, 0, 0, 0, 0, 10, 0, 1, 0, 0, 0, 16, 0, 3, 0, 1, 0, 0xff, 2, 9, 0x24, 0x19],
        ),
        ((Kind::Font, 3), &[0, 0, 1, 0, 8, 0, 8, 0, 2, 1, 0x40]),
        ((Kind::Cursor, 4), &[[0xff; 36], [0; 36]].concat()[..68]),
        ((Kind::Text, 5), b"caf\x82\0a\\\x1b\0"),
        ((Kind::Message, 6), &encode::messages(4, &[message])),
    ];
    let game = Vfs::memory("game", build::playing(Layout::Flat26, &[0x35, 7], &resources)).unwrap();
    let files = written(&game, Library::convert);
    for (ending, pixels) in [("", [15, 4]), (".priority", [0, 5]), (".control", [0, 6])] {
        let map = picture(&files, &format!("pic/001{ending}.png"));
        assert_eq!((map.width, map.height, &map.pixels[..2]), (320, 190, &pixels[..]));
    }
    let cel = picture(&files, "view/002/0-0.png");
    assert_eq!(
        (&cel.pixels[..], cel.transparent, cel.palette[4]),
        (&[4, 4, 9][..], Some(9), [0xaa, 0, 0])
    );
    assert!(bytes(&files, "view/002/cels.txt").ends_with(b"\n0\t0\t3\t1\t-1\t2\tno\n"));
    assert_eq!(picture(&files, "font/003.png").pixels[..3], [15, 0, 7]);
    let cursor = picture(&files, "cursor/004.png");
    assert!(cursor.pixels.iter().all(|&pixel| Some(pixel) == cursor.transparent));
    assert_eq!(bytes(&files, "text/005.txt"), "0\tcafé\n1\ta\\\\\\u{1b}\n".as_bytes());
    assert!(bytes(&files, "message/006.txt").ends_with(b"\n1 2 3 4\t9\t\tHi\\r\\n\n"));
    assert!(
        str::from_utf8(bytes(&files, "script/000.txt"))
            .unwrap()
            .contains("Own::play:\n  000c  ldi 7")
    );
    assert_eq!(bytes(&files, "vocab/classes.txt"), b"0\tscript 0\tOwn\n");
}

#[test]
fn raw_files_are_patches_that_give_the_same_resources() {
    let speech = AudioId::Speech { module: 40, tuple: [1, 2, 3, 4].into() };
    let map = [&[0, 0, 0, 0, 1, 2, 3, 0x84, 0, 0, 0, 4, 0][..], &[0xff; 11]].concat();
    let volume = b"\x8e\0upRIFF\x01\0\0\0.".to_vec();
    let kinds = [Kind::View, Kind::Pic, Kind::Palette, Kind::Sound, Kind::Audio];
    let mut resources = Vec::from(kinds.map(|kind| ((kind, 1234), &b"\x8d\0data"[..])));
    resources.extend([((Kind::Text, 7), &b"seven"[..]), ((Kind::Map, 40), &map)]);
    for layout in [Layout::Flat26, Layout::Directory6, Layout::Directory5] {
        let files = [
            build::playing(layout, &[], &resources),
            vec![("resource.aud".into(), volume.clone())],
        ];
        let game = Vfs::memory("game", files.concat()).unwrap();
        let raw = written(&game, Library::unpack);
        assert!(raw.contains_key(if layout.is_flat() {
            "patches/text.007"
        } else {
            "patches/7.tex"
        }));
        let patches = raw.keys().map(|name| (name.clone(), bytes(&raw, name).to_vec()));
        let bare = build::game(layout, &[((Kind::Text, 7), b"old")], &[]);
        let patched = Vfs::memory("patched", bare.into_iter().chain(patches)).unwrap();
        let [before, after] = [&game, &patched].map(|vfs| Resources::open(vfs).unwrap());
        for &kind in Kind::ALL {
            let all = |it: &Resources| {
                Vec::from_iter(it.list(kind).into_iter().map(|number| it.get(kind, number)))
            };
            assert_eq!(all(&before), all(&after), "{layout:?} {kind}");
        }
        if layout == Layout::Directory5 {
            assert_eq!(after.audio(speech, None).unwrap().read_all().unwrap(), volume[4..]);
            assert!(after.sync(speech).unwrap().starts_with(b"up"));
        }
    }
}

#[test]
#[cfg_attr(not(all(test_games, test_data)), ignore = "needs the free games and the test data")]
fn backgrounds_are_what_scummvm_draws() {
    // ScummVM 2.7.0 draws some pictures of the other games wrongly.
    let chosen = ["blackjack", "sci1-vga-template", "companion3-sci11", "squiggy"];
    for (name, results) in real::recorded().filter(|(name, _)| chosen.contains(name)) {
        let files = written(
            &Vfs::folder(&real::folder("WAYFARER_TEST_GAMES").join(name)),
            Library::convert,
        );
        for (number, expected) in results["pictures"].as_object().unwrap() {
            let Indexed { pixels, palette, .. } = picture(&files, &format!("pic/{number:0>3}.png"));
            let colours = pixels.iter().flat_map(|&index| palette[usize::from(index)]);
            let above = std::iter::repeat_n(0, 3 * (320 * 200 - pixels.len()));
            let screen: Vec<_> = above.chain(colours).collect();
            assert_eq!(md5(&screen), expected["visual"], "{name} {number}");
        }
    }
}
