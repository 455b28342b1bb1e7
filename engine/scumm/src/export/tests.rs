//! What is written for a game of our own, and that nothing of the real ones is found damaged.

use super::*;
use crate::resource::Version;
use crate::resource::build::GameSource;
use std::collections::BTreeMap;

fn collected(export: impl FnOnce(&mut Sink)) -> BTreeMap<String, Content> {
    let mut files = BTreeMap::new();
    export(&mut |name, content| assert!(files.insert(name, content.unwrap()).is_none()));
    files
}

#[test]
fn every_resource_is_written_under_its_number() {
    for version in [Version::V4, Version::V5, Version::V6] {
        let game = GameSource::sample(version);
        let files = collected(|sink| Library(game.open()).convert(sink));
        assert_eq!(
            Vec::from_iter(files.keys().cloned()).join(" "),
            "charset/001.png costume/001/00-000.png costume/001/00-001.png costume/001/00-002.png \
             costume/001/00-003.png object/001-0020-1.png room/001.png room/001.txt script/001.txt \
             z-plane/object-001-0020-1-1.png z-plane/room-001-1.png"
        );
        let picture = |name: &str| match &files[name] {
            Content::Picture(picture) => picture,
            Content::Bytes(_) => panic!("{name} is no picture"),
        };
        assert_eq!(picture("room/001.png").pixels, game.rooms[&1].background.pixels);
        assert_eq!(picture("costume/001/00-001.png").pixels[..5], [0, 0, 0, 7, 8]);
        // The bar of `A`, in cells of 7 by 9.
        assert_eq!(
            picture("charset/001.png").pixels[4 * 9 * 112 + 6..][..7],
            [0, 1, 1, 1, 1, 1, 0]
        );
        let Content::Bytes(text) = &files["room/001.txt"] else { panic!("the listing is no text") };
        let door =
            "# object 20 \"door\"\n# 16x32 at 40, 48; used from 48, 90 in direction 3\n# verb 1: @";
        assert!(String::from_utf8_lossy(text).contains(door));
    }
}

#[test]
fn unpacking_gives_blocks_with_their_headers() {
    let files = collected(|sink| Library(GameSource::sample(Version::V5).open()).unpack(sink));
    assert_eq!(files.len(), 4);
    assert!(matches!(&files["script/001.bin"], Content::Bytes(it) if it == b"SCRP\0\0\0\x09\xa0"));
}

#[test]
#[cfg_attr(not(test_games), ignore = "needs the free games")]
#[allow(clippy::disallowed_methods, reason = "only a test")]
fn the_real_games_decode_without_a_fault() {
    let games = std::path::PathBuf::from(std::env::var("WAYFARER_TEST_GAMES").unwrap());
    // The counts of objects' pictures are those of an independent decoder.
    for (game, pictures) in [("passport-demo", 382), ("dott-demo", 27), ("openquest", 20)] {
        let library = Library::open(&Vfs::folder(&games.join(game))).unwrap().unwrap();
        let (mut objects, mut faults) = (0, Vec::new());
        library.convert(&mut |name, content| match content {
            Ok(_) => objects += usize::from(name.starts_with("object/")),
            Err(error) => faults.push(error.to_string()),
        });
        assert_eq!((objects, faults), (pictures, vec![]), "{game}");
    }
}

#[test]
fn output_stops_at_its_limit_and_says_so_once() {
    let mut outcomes = Vec::new();
    let sink = &mut |_, content: Result<Content>| outcomes.push(content.err().map(|it| it.kind()));
    let mut out = Output::new(sink);
    (0..5).for_each(|_| out.put(String::new(), Ok(Content::Bytes(vec![0; 400 << 20]))));
    assert!(out.is_full());
    assert_eq!(outcomes, [None, None, Some(wayfarer_core::ErrorKind::Limit)]);
}
