//! Audio maps and volumes.

use super::{open, open_as};
use crate::resource::build::game;
use crate::resource::{AudioId, Kind, Layout, Resources};
use wayfarer_core::bytes::Writer;
use wayfarer_core::detection::testing::Contents;

/// With a header of 13 bytes.
fn sol(samples: &[u8]) -> Vec<u8> {
    let mut out = Writer::default();
    out.bytes(b"\x8d\x0bSOL\0").u16(11025).u8(0).str32(samples);
    out.0
}

fn with_map(module: u16, map: &[&[u8]], end: usize, beside: &[(&str, &[u8])]) -> Contents {
    let map = [map.concat(), vec![0xff; end]].concat();
    game(Layout::Directory5, &[((Kind::Map, module), &map)], beside)
}

fn heard(game: &Resources, id: AudioId) -> Option<Vec<u8>> {
    game.audio(id, None).map(|file| file.read_all().unwrap())
}

fn speech(tuple: [u8; 4]) -> AudioId {
    AudioId::Speech { module: 40, tuple: tuple.into() }
}

#[test]
fn every_map_of_numbers_leads_to_its_recordings() {
    let (first, second) = (sol(b"one"), b"RIFF\x02\0\0\0ab".to_vec());
    let volume = [&b"."[..], &first, &second, b"rest"].concat();
    let forms: [(u16, [&[u8]; 2], usize); 4] = [
        (65535, [&[5, 0, 1, 0, 0, 0], &[6, 0, 17, 0, 0, 0]], 6),
        (65535, [&[5, 0, 1, 0, 0], &[6, 0, 16, 0, 0]], 5),
        (0, [&[0, 5, 0, 0, 0, 1, 0, 0, 0, 16], &[0, 6, 0, 0, 0, 17, 0, 0, 0, 10]], 10),
        (0, [&[5, 0, 255, 255, 1, 0, 0, 0], &[6, 0, 255, 255, 17, 0, 0, 0]], 8),
    ];
    for (module, records, end) in forms {
        let game = open(&with_map(module, &records, end, &[("RESOURCE.AUD", &volume)]));
        assert_eq!(game.list(Kind::Audio), [5, 6], "{end}");
        assert_eq!(heard(&game, AudioId::Number(5)), Some(first.clone()));
        assert_eq!(*game.get(Kind::Audio, 6).unwrap(), *second);
    }
}

#[test]
fn effects_have_their_own_volume_and_patches_come_first() {
    let (one, two) = (sol(b"one"), sol(b"two"));
    let sfx = [&one[..], &two].concat();
    let beside = [("resource.aud", &two[..]), ("sfx/resource.sfx", &sfx), ("aud/6.aud", &two)];
    let files =
        with_map(65535, &[&[6, 0, 0, 0, 0], &[5, 0, 0, 0, 0], &[5, 0, 16, 0, 0]], 5, &beside);
    assert_eq!(heard(&open(&files), AudioId::Number(5)), Some(one));
    assert_eq!(heard(&open(&files), AudioId::Number(6)), Some(two.clone()));
    assert_eq!(heard(&open_as("hoyle4", &files), AudioId::Number(5)), Some(two));
}

#[test]
fn speech_lies_after_its_lip_sync() {
    let (one, two) = (sol(b"one"), sol(b"two"));
    let volume = [&b"..\x8e\0cues"[..], &one, &two].concat();
    let steps: &[&[u8]] =
        &[&[2, 0, 0, 0], &[1, 2, 3, 0x84, 0, 0, 0, 6, 0], &[1, 2, 3, 0x45, 22, 0, 0]];
    let offsets: &[&[u8]] = &[&[1, 2, 3, 4, 2, 0, 0, 0, 6, 0], &[1, 2, 3, 5, 24, 0, 0, 0, 0, 0]];
    for (records, end) in [(steps, 11), (offsets, 10)] {
        let game = open(&with_map(40, records, end, &[("resource.aud", &volume)]));
        let ids = [speech([1, 2, 3, 4]), speech([1, 2, 3, 5])];
        assert_eq!(ids.map(|id| heard(&game, id)), [Some(one.clone()), Some(two.clone())]);
        assert!(game.sync(ids[0]).unwrap().starts_with(b"cues") && game.sync(ids[1]).is_none());
        assert_eq!(game.recordings(), ids.map(|id| (id, None)));
    }
}

#[test]
fn kings_quest_6_has_data_for_portraits_in_between() {
    let volume = [&b"\x8e\0cuesface"[..], &sol(b"one")].concat();
    let records: &[&[u8]] = &[&[0; 4], &[1, 2, 3, 0xc4, 0, 0, 0, 6, 0, 4, 0]];
    let game = open_as("kq6", &with_map(40, records, 11, &[("resource.aud", &volume)]));
    assert_eq!(heard(&game, speech([1, 2, 3, 4])), Some(sol(b"one")));
}

#[test]
fn speech_patches_are_named_in_base_36() {
    let one = sol(b"one");
    let beside = [
        ("@014010A.0Z1", &one[..]),
        ("#014010A.0Z1", b"\x8e\0cues"),
        ("audio/B014010A.0Z2", b"RIFF.."),
        ("A014010A.0Z3", b"\x8d\0not a recording"),
    ];
    let game = open(&with_map(1, &[], 11, &beside));
    let found = [1, 2, 3].map(|sequence| heard(&game, speech([1, 10, 35, sequence])));
    assert_eq!(found, [Some(one), Some(b"RIFF..".into()), None]);
    assert_eq!(game.sync(speech([1, 10, 35, 1])), Some(b"cues".into()));
}

#[test]
fn a_volume_that_was_packed_again_is_read_through_its_table() {
    let mut volume = Writer::default();
    volume.bytes(b"OGG ").u32(2).u32(0).u32(24).u32(100).u32(29).bytes(b"OggS1OggS2");
    let records: &[&[u8]] = &[&[5, 0, 0, 0, 0], &[6, 0, 100, 0, 0]];
    let game = open(&with_map(65535, records, 5, &[("resource.aud", &volume.0)]));
    assert_eq!([5, 6].map(|it| heard(&game, AudioId::Number(it)).unwrap()), [b"OggS1", b"OggS2"]);
}

#[test]
fn a_cd_of_sci1_has_a_map_for_each_language() {
    let map = |id: u16, volume: u32| {
        let mut map = Writer::default();
        map.u16(id).u32(volume | 1).u32(3).bytes(&[0xff; 10]);
        map.0
    };
    let (old, new) = (map((13 << 11) | 7, 2 << 25), map(7, 3 << 28));
    let beside = [
        ("AUDIO001.MAP", &old[..]),
        ("AUDIO001.002", b".one."),
        ("audio049.map", &new),
        ("audio049.003", b".eins"),
    ];
    let game = open(&game(Layout::Directory6, &[((Kind::Sync, 7), b"cues")], &beside));
    let id = AudioId::Number(7);
    let heard = |language| game.audio(id, language).map(|file| file.read_all().unwrap());
    assert_eq!(
        [Some(1), Some(49), None].map(heard),
        [Some(b"one".into()), Some(b"ein".into()), None]
    );
    assert_eq!([1, 33, 49].map(|it| game.has_audio_language(it)), [true, false, true]);
    assert_eq!(game.sync(id), Some(b"cues".into()));
}
