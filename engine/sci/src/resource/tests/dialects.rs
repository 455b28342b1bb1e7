//! Versions and features, each deduced from the least that shows it.

use super::open;
use crate::resource::Layout::{self, *};
use crate::resource::Version::*;
use crate::resource::build::scripts::Script;
use crate::resource::build::{encode, game};
use crate::resource::{Features, Id, Kind, Lofs, Resources, SoundFlavour};
use wayfarer_core::bytes::Writer;

const SELECTORS: [&str; 6] = ["doit", "moveDone", "play", "overlay", "number", "nodePtr"];
const DOIT: u16 = 0;
const PLAY: u16 = 2;
const OVERLAY: u16 = 3;
const NUMBER: u16 = 4;

fn names(names: &[&str]) -> Vec<u8> {
    let (mut list, mut texts) = (Writer::default(), Writer::default());
    list.u16(names.len() as u16 - 1);
    for name in names {
        list.u16((2 + 2 * names.len() + texts.0.len()) as u16);
        texts.str16(name.as_bytes()).unwrap();
    }
    [list.0, texts.0].concat()
}

fn callk(number: u8, arguments: u8) -> [u8; 3] {
    [0x43, number, 2 * arguments]
}

type Part = (Id, Vec<u8>);

fn script(number: u16, script: Script) -> Part {
    ((Kind::Script, number), script.blocks())
}

fn class(number: u16, name: &str, selector: u16, code: &[u8]) -> Part {
    script(number, Script::default().class(name, 1).method(selector, code))
}

/// The collections, compiled for the kernel of SCI01.
fn later_kernel() -> Part {
    class(999, "List", DOIT, &callk(0x2e, 0))
}

fn vocab(number: u16, bytes: &[u8]) -> Part {
    ((Kind::Vocab, number), bytes.into())
}

/// Class 0 is in script 994, and class 1 in script 900. The parts replace what is usual.
fn opened(layout: Layout, parts: &[Part]) -> Resources {
    let usual = [
        script(0, Script::default().instance("Own", 0)),
        vocab(996, &[0, 0, 0xe2, 3, 0, 0, 0x84, 3]),
        vocab(997, &names(&SELECTORS)),
    ];
    let kept = usual.iter().filter(|(id, _)| parts.iter().all(|(own, _)| own != id));
    let all = kept.chain(parts).filter(|(_, bytes)| !bytes.is_empty());
    open(&game(layout, &Vec::from_iter(all.map(|(id, bytes)| (*id, &bytes[..]))), &[]))
}

fn features(layout: Layout, parts: &[Part]) -> Features {
    *opened(layout, parts).features()
}

fn vga() -> Part {
    ((Kind::View, 3), vec![1, 0x80])
}

fn early() -> Part {
    ((Kind::Script, 0), Script::default().instance("Own", 0).old_blocks())
}

#[test]
fn each_version_is_deduced() {
    let words = vocab(900, &[&[0; 510][..], b"\0look\0abc"].concat());
    let motion = |name, code: &[u8]| class(992, name, DOIT, code);
    for (layout, parts, expected) in [
        (Directory5, vec![], Sci11),
        (Directory6, vec![((Kind::Heap, 0), vec![0; 4])], Sci11),
        (Directory6, vec![], Sci1Late),
        (Flat28, vec![], Sci1Middle),
        (Flat26, vec![vga()], Sci1Early),
        (Flat26, vec![early()], Sci0Early),
        (Flat26, vec![class(999, "List", DOIT, &callk(0x32, 0)), words.clone()], Sci0Late),
        (Flat26, vec![later_kernel()], Sci1Early),
        (Flat26, vec![later_kernel(), words.clone(), motion("Motion", &[0x39, 1])], Sci01),
        (Flat26, vec![later_kernel(), words.clone(), motion("Dvizhenie", &[0x38, 1, 0])], Sci01),
        (Flat26, vec![later_kernel(), words.clone(), motion("Motion", &[0x35, 1])], Sci1Ega),
        // Without script 999, the vocabs decide.
        (Flat26, vec![], Sci0Late),
        (Flat26, vec![words.clone()], Sci01),
        (Flat26, vec![vocab(999, b"Load\0UnLoad\0")], Sci01),
        (Flat26, vec![words.clone(), vocab(999, &names(&["Load", "UnLoad"]))], Sci0Late),
    ] {
        assert_eq!(features(layout, &parts).version, expected, "{layout:?} {parts:?}");
    }
}

#[test]
fn relocations_or_else_the_range_of_operands_tell_what_lofs_counts_from() {
    let mut main = Script::default().instance("Own", 0).method(DOIT, &[0x72, 2, 0]);
    assert_eq!(features(Flat28, &[script(0, main.clone())]).lofs, Lofs::Relative);
    main.relocates = true;
    assert_eq!(features(Flat26, &[script(0, main), vga()]).lofs, Lofs::Absolute);
    assert_eq!(features(Flat28, &[]).lofs, Lofs::Absolute);
    assert_eq!(features(Flat26, &[vga()]).lofs, Lofs::Relative);
    let main = script(0, Script::default().instance("Own", 1));
    let with =
        |layout, code| features(layout, &[main.clone(), vga(), class(900, "Game", PLAY, code)]);
    assert_eq!(with(Flat28, &[0x72, 0xfc, 0xff]).lofs, Lofs::Relative);
    assert_eq!(with(Flat26, &[0x72, 60, 0]).lofs, Lofs::Absolute);
}

#[test]
fn the_sound_flavour_follows_how_a_sound_is_played() {
    let with = |layout, before: &[u8]| {
        let play = class(989, "Sound", PLAY, &[before, &callk(0x2d, 2)].concat());
        features(layout, &[vga(), play]).sound
    };
    assert_eq!(with(Flat26, &[0x39, 8, 0x39, 1]), SoundFlavour::Sci0Late);
    assert_eq!(with(Flat28, &[0x39, 7]), SoundFlavour::Sci1Early);
    assert_eq!(with(Flat26, &[0x39, 8]), SoundFlavour::Sci1Late);
    assert_eq!(with(Flat28, &[0x39, 9]), SoundFlavour::Sci1Early);
    assert_eq!(with(Flat26, &[0x43, 6, 2, 0x39, 9]), SoundFlavour::Sci1Late);
    assert_eq!(with(Directory6, &[0x39, 7]), SoundFlavour::Sci1Late);
    assert_eq!(features(Flat28, &[vocab(997, &names(&["y"]))]).sound, SoundFlavour::Sci0Late);
    let first_sound = |byte| features(Flat26, &[early(), ((Kind::Sound, 1), vec![byte; 34])]).sound;
    assert_eq!([1, 0].map(first_sound), [SoundFlavour::Sci0Early, SoundFlavour::Sci0Late]);
}

#[test]
fn an_overlay_shows_the_age_of_the_graphics_calls() {
    let is_old = |selector, code: &[u8], last| {
        let list = vocab(997, &names(&[&SELECTORS[..4], &[last]].concat()));
        features(Flat26, &[class(994, "Rm", selector, code), list]).old_graphics
    };
    assert!(is_old(OVERLAY, &callk(8, 3), "motionCue") && !is_old(OVERLAY, &callk(8, 4), "x"));
    assert!(is_old(OVERLAY, &[], "x") && !is_old(OVERLAY, &[], "motionCue"));
    assert!(is_old(DOIT, &[], "motionCue") && !is_old(DOIT, &callk(8, 4), "x"));
}

#[test]
fn scripts_count_moves_if_they_measure_time_before_a_step() {
    let kernel_counts = |code: [[u8; 3]; 2]| {
        features(Flat28, &[class(992, "Motion", DOIT, &code.concat())]).kernel_counts_moves
    };
    let (abs, step) = (callk(0x3d, 1), callk(0x50, 1));
    assert!(!kernel_counts([abs, step]) && kernel_counts([step, abs]));
}

#[test]
fn only_classes_that_script_0_draws_in_count() {
    let with = |layout, name, main: Script| {
        let library = script(900, Script::default().class(name, 1).property(NUMBER, 0));
        features(layout, &[script(0, main), library, vga()])
    };
    let main = || Script::default().instance("Own", 0);
    let hand = |number| main().instance("handCursor", 1).property(NUMBER, number);
    assert!(!with(Directory6, "Cursor", main()).view_cursors);
    assert!(with(Directory6, "Cursor", hand(0)).view_cursors);
    assert!(!with(Directory6, "Cursor", hand(20)).view_cursors);
    assert!(!with(Flat26, "PseudoMouse", main()).adds_direction);
    assert!(with(Flat26, "PseudoMouse", hand(0)).adds_direction);
}

#[test]
fn the_resources_of_sci11_show_its_variants() {
    let with = |id, bytes: &[u8]| features(Directory5, &[(id, bytes.into())]);
    let has_call = |format| with((Kind::Message, 0), &encode::messages(format, &[])).message_call;
    assert_eq!([2, 3, 4].map(has_call), [false, true, true]);
    let merges = |start: [u8; 2]| with((Kind::Palette, 999), &start.repeat(16)).palettes_merge;
    assert_eq!([[0, 1], [0, 0], [14, 0]].map(merges), [true, true, false]);
    assert!(with((Kind::Vocab, 184), b"x").fan_extensions);
    assert_eq!(
        [128, 129].map(|it| with((Kind::Font, 0), &[0, 0, it, 0]).accented_input),
        [false, true]
    );
}

#[test]
fn selectors_are_doubled_in_early_sci0_and_usual_without_a_list() {
    let listed = opened(Flat26, &[early(), vocab(997, &names(&["a", "b", "b"]))]);
    assert_eq!((listed.selectors().number("b"), listed.selectors().name(5)), (Some(2), Some("b")));
    let none = vocab(997, &[]);
    let numbers = |layout, more: &[Part]| {
        let game = opened(layout, &[more, std::slice::from_ref(&none)].concat());
        ["doit", "moveDone", "cantBeHere", "canBeHere"].map(|it| game.selectors().number(it))
    };
    assert_eq!(numbers(Flat26, &[early()]), [Some(120), Some(170), None, Some(114)]);
    assert_eq!(numbers(Flat28, &[]), [Some(60), Some(100), None, Some(57)]);
    assert_eq!(numbers(Directory6, &[]), [Some(60), Some(100), Some(57), None]);
    assert_eq!(numbers(Directory5, &[]), [Some(57), Some(97), Some(54), None]);
}
