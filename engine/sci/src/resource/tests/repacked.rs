//! Free games, packed again in the forms that only Sierra's own releases have.

use super::{early, open, real};
use crate::Recogniser;
use crate::resource::build::encode::{self, Resets};
use crate::resource::build::pack::{self, Form, Resource, stored, usual_form};
use crate::resource::packed::Header;
use crate::resource::{Id, Kind, Layout, Message, Messages, Version};
use std::collections::{BTreeMap, BTreeSet};
use wayfarer_core::detection::testing::Contents;
use wayfarer_core::game::{Input, Key, Settings, Value};
use wayfarer_core::gfx::Alpha;
use wayfarer_core::vfs::Vfs;
use wayfarer_core::{hash, testing};

type Plain = BTreeMap<Id, Vec<u8>>;

struct Repacked {
    name: &'static str,
    /// The game that it was made from.
    source: &'static str,
    version: Version,
    /// What its resources must unpack to.
    plain: Plain,
    methods: BTreeSet<u16>,
    files: Contents,
}

/// Gives a method and the packed bytes. It may rearrange the resource.
type Packer = fn(Id, &mut Vec<u8>) -> (u16, Vec<u8>);

fn resets(number: u16) -> Resets {
    if number.is_multiple_of(2) { Resets::WhenFull } else { Resets::Never }
}

#[expect(clippy::ptr_arg, reason = "it is a `Packer`")]
fn as_sci0((kind, number): Id, bytes: &mut Vec<u8>) -> (u16, Vec<u8>) {
    match kind {
        Kind::Pic | Kind::Text | Kind::Font => (2, encode::huffman(bytes)),
        _ => (1, encode::lzw(bytes, resets(number))),
    }
}

fn as_sci1((kind, number): Id, bytes: &mut Vec<u8>) -> (u16, Vec<u8>) {
    if kind == Kind::View
        && bytes[1] == 0x80
        && let Some((packed, plain)) = encode::view(bytes)
    {
        *bytes = plain;
        return (3, packed);
    }
    if kind == Kind::Pic
        && bytes.starts_with(&[0xfe, 2])
        && let Some(cel) = bytes.windows(5).skip(1286).position(|it| it == [0xfe, 1, 0, 0, 0])
        && let Some(packed) = encode::picture(bytes, 1286 + cel)
    {
        // The method has no room for a palette's mapping and stamp.
        bytes.splice(2..262, (0..=u8::MAX).chain([0; 4]));
        return (4, packed);
    }
    match kind {
        Kind::Text | Kind::Font => (1, encode::huffman(bytes)),
        _ => (2, encode::lzw1(bytes, resets(number))),
    }
}

#[expect(clippy::ptr_arg, reason = "it is a `Packer`")]
fn as_sci11((_, number): Id, bytes: &mut Vec<u8>) -> (u16, Vec<u8>) {
    (18 + number % 3, encode::dcl(bytes))
}

fn plain(source: &str) -> Plain {
    let game = real::open(source);
    let ids = Kind::ALL.iter().flat_map(|&kind| game.store.list(kind).map(move |it| (kind, it)));
    let with_bytes =
        ids.map(|(kind, number)| ((kind, number), game.get(kind, number).unwrap().to_vec()));
    // The audio volumes stay behind. ScummVM would take the version from the kernel's names.
    with_bytes.filter(|(id, _)| id.0 != Kind::Map && *id != (Kind::Vocab, 999)).collect()
}

/// The first resource stays in format 3, or the game would have to call `GetMessage`.
fn with_messages_in(format: u32, mut plain: Plain) -> Plain {
    let modules = plain.iter_mut().filter(|((kind, _), _)| *kind == Kind::Message);
    for (index, (_, bytes)) in modules.enumerate() {
        let messages: Vec<Message> = Messages::new(bytes).iter().collect();
        let written = encode::messages(if index == 0 { 3 } else { format }, &messages);
        let texts = Messages::new(&written).iter().map(|it| it.text);
        assert!(texts.eq(messages.iter().map(|it| it.text)));
        *bytes = written;
    }
    plain
}

fn repack(
    name: &'static str,
    source: &'static str,
    version: Version,
    form: Form,
    packer: Packer,
    mut plain: Plain,
) -> Repacked {
    let mut resources = Vec::new();
    for (&id, bytes) in &mut plain {
        let (method, packed) = packer(id, bytes);
        let fits = packed.len() < bytes.len();
        let packed = Resource { id, method, size: bytes.len(), bytes: packed };
        resources.push(if fits { packed } else { stored(id, bytes) });
    }
    let methods = resources.iter().map(|it| it.method).collect();
    Repacked { name, source, version, plain, methods, files: pack::game(form, resources) }
}

fn all() -> Vec<Repacked> {
    use {Layout::*, Version::*};
    let same = |name, source, version, form, packer| {
        repack(name, source, version, form, packer, plain(source))
    };
    let messages = |name, format| {
        let plain = with_messages_in(format, plain("sci11-template-redux"));
        repack(name, "sci11-template-redux", Sci11, usual_form(Directory5), as_sci11, plain)
    };
    let (mut early, source) = (plain("companion3-sci0"), real::open("companion3-sci0"));
    for (_, script) in early.iter_mut().filter(|((kind, _), _)| *kind == Kind::Script) {
        *script = early::relink(script, source.selectors());
    }
    vec![
        repack("old-header", "companion3-sci0", Sci0Early, usual_form(Flat26), as_sci0, early),
        same("lzw-huffman", "companion3-sci0", Sci0Late, usual_form(Flat26), as_sci0),
        same("lzw1-huffman", "sci01-template", Sci1Ega, usual_form(Flat26), as_sci1),
        same("reordered-flat26", "sci1-vga-template", Sci1Early, usual_form(Flat26), as_sci1),
        same("reordered-flat28", "sci1-vga-template", Sci1Middle, usual_form(Flat28), as_sci1),
        same("reordered", "sci1-vga-template", Sci1Late, usual_form(Directory6), as_sci1),
        same(
            "dcl-directory6",
            "sci11-template-redux",
            Sci11,
            (Directory6, Header::Sci11),
            as_sci11,
        ),
        messages("messages-2", 2),
        messages("messages-3", 3),
    ]
}

#[test]
#[cfg_attr(not(test_games), ignore = "needs the free games")]
fn each_form_unpacks_to_the_original_bytes() {
    let mut methods = BTreeSet::new();
    for game in all() {
        let resources = open(&game.files);
        assert_eq!(resources.version(), game.version, "{}", game.name);
        for (&(kind, number), bytes) in &game.plain {
            assert!(resources.bytes(kind, number) == Some(bytes), "{} {kind} {number}", game.name);
        }
        methods.extend(game.methods);
    }
    assert!(methods.is_superset(&[1, 2, 3, 4, 18, 19, 20].into()), "{methods:?}");
}

/// The room, the number of faults and the screen after each of three presses of Enter.
fn opening(vfs: Vfs) -> Vec<(Value, usize, u64)> {
    let mut game = testing::start(&Recogniser, vfs, 1, Settings::default()).unwrap();
    let mut scene = || {
        (0..150).for_each(|_| game.tick());
        let screen = game.screen().unwrap().to_png(Alpha::Straight).unwrap();
        game.input(Input::KeyDown(Key::Enter));
        game.input(Input::KeyUp(Key::Enter));
        (game.variable("room").unwrap(), game.faults().len(), hash::of_bytes(&screen))
    };
    vec![scene(), scene(), scene()]
}

#[test]
#[cfg_attr(not(test_games), ignore = "needs the free games")]
fn each_form_plays_as_the_original_does() {
    // Format 2 has no talkers, and the library of this game drops a label that has none.
    for game in all().into_iter().filter(|game| game.name != "messages-2") {
        let original = opening(Vfs::folder(&real::folder("WAYFARER_TEST_GAMES").join(game.source)));
        assert_ne!(original[0], original[2]);
        let scenes = opening(Vfs::memory(game.name, game.files).unwrap());
        // The old kernel places text otherwise.
        let alike = if game.name == "old-header" { 0..1 } else { 0..3 };
        assert_eq!(scenes[alike.clone()], original[alike], "{}", game.name);
        assert_eq!(scenes[2].0, original[2].0, "{}", game.name);
    }
}

/// For trying them in ScummVM. Beside each game's folder is one of its unpacked resources.
#[test]
#[ignore = "writes the games to the folder in WAYFARER_REPACKED"]
fn write_them_out() {
    for game in all() {
        let plain = game.plain.into_iter();
        let plain = plain.map(|((kind, number), bytes)| (format!("{kind}.{number}"), bytes));
        for (ending, files) in [("", game.files), ("-plain", plain.collect())] {
            let folder = real::folder("WAYFARER_REPACKED").join(format!("{}{ending}", game.name));
            std::fs::create_dir_all(&folder).unwrap();
            files
                .iter()
                .for_each(|(name, bytes)| std::fs::write(folder.join(name), bytes).unwrap());
        }
    }
}
