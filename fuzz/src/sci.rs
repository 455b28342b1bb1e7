//! The resources of SCI games, which are decoded whole, and their scripts, which are played.

use crate::target;
use wayfarer_core::bytes::{Reader, Writer};
use wayfarer_core::detection::testing::Contents;
use wayfarer_core::game::{Game, Input, Key, Request, Settings};
use wayfarer_core::vfs::Vfs;
use wayfarer_core::{Error, Result, testing};
use wayfarer_sci::Recogniser;
use wayfarer_sci::export::Library;
use wayfarer_sci::testing::encode::{self, Resets};
use wayfarer_sci::testing::pack::{self, Resource};
use wayfarer_sci::testing::scripts::Script;
use wayfarer_sci::testing::{FORMS, Id, Kind, Layout, Message, playing};

/// One for each of SCI0, middle SCI1, late SCI1 and SCI1.1. An input's first byte chooses.
const DIALECTS: [Layout; 4] =
    [Layout::Flat26, Layout::Flat28, Layout::Directory6, Layout::Directory5];
const TICKS: usize = 8;
/// What fits in a volume, with room for a script around it.
const MOST_BYTES: usize = 60_000;

// A map with its length before it, and then a volume.
target!(sci_volumes, volumes(), |bytes| {
    let mut from = Reader::new(bytes);
    let (map, volume) = (from.str16("map")?.to_vec(), from.rest().to_vec());
    convert(vec![("resource.map".into(), map), ("resource.000".into(), volume)])
});
target!(sci_picture, pictures(), |bytes| shown(Kind::Pic, bytes));
target!(sci_view, views(), |bytes| shown(Kind::View, bytes));
target!(sci_font, [dialect(0, FONT)], |bytes| shown(Kind::Font, bytes));
target!(sci_sound, sounds(), |bytes| shown(Kind::Sound, bytes));
// Words, grammar and suffixes, each with its length before it. The game parses a sentence.
target!(sci_words, [words()], |bytes| {
    let mut from = Reader::new(bytes.get(..MOST_BYTES).unwrap_or(bytes));
    let vocab = |number| Ok(((Kind::Vocab, number), from.str16("vocab")?));
    let vocabs = [0, 900, 901].map(vocab).into_iter().collect::<Result<Vec<_>>>()?;
    let files = playing(Layout::Flat26, &IDLE, &vocabs);
    let damage = convert(files.clone());
    let sentence = ["parse", "looks", "tree"].map(String::from);
    _ = start(files)?.command(&sentence, &mut Default::default());
    damage
});
// The same bytes as messages, as each kind of audio map, and as loose recordings and a video.
target!(sci_speech, speech(), |bytes| {
    let bytes = bytes.get(..MOST_BYTES).unwrap_or(bytes);
    let (&choice, bytes) = bytes.split_first().ok_or_else(|| Error::invalid("empty"))?;
    let ids = [(Kind::Message, 1), (Kind::Map, 0), (Kind::Map, 65535)];
    let names = ["audio001.map", "resource.aud", "1.aud", "1.seq"];
    let mut files = vec![("audio001.000".into(), SOL.to_vec())];
    let choice = usize::from(choice) % (ids.len() + names.len());
    let map = ((Kind::Map, 65535), &[1, 0, 0, 0, 0, 0xff, 0xff, 0xff, 0xff, 0xff][..]);
    let own = ids.get(choice).map_or(map, |&id| (id, bytes));
    files.extend(choice.checked_sub(ids.len()).map(|at| (names[at].into(), bytes.to_vec())));
    files.push(("sfx/resource.aud".into(), SOL.to_vec()));
    convert([playing(Layout::Directory5, &IDLE, &[own]), files].concat())
});
// A script and a heap, each with its length before it.
target!(sci_script, scripts(), |bytes| {
    let (layout, bytes) = split(bytes)?;
    let mut from = Reader::new(bytes);
    let (script, heap) = (from.str16("script")?, from.str16("heap")?);
    let mut files = playing(layout, &IDLE, &[]);
    files.push(("0.scr".into(), [&[0x82, 0], script].concat()));
    files.push(("0.hep".into(), [&[0x91, 0], heap].concat()));
    let damage = convert(files.clone());
    play(&mut *start(files)?).and(damage)
});
// The code of the game object's `play`. The seeds make every kernel call.
target!(sci_kernel, kernel_calls(), |bytes| {
    let (layout, code) = split(bytes)?;
    let mut game = start(furnished(layout, code))?;
    let played = play(&mut *game);
    let (version, snapshot) = (game.identity().state_version, game.snapshot());
    game.restore(version, &snapshot).expect("a game's own state is valid");
    played
});
target!(sci_state, [busy().snapshot()], |bytes| {
    let mut game = busy();
    game.restore(game.identity().state_version, bytes)?;
    play(&mut *game)
});

/// `Wait(1)` for ever, in SCI0. Later it is another harmless call.
const IDLE: [u8; 7] = [0x78, 0x78, 0x43, 0x45, 2, 0x33, 0xf9];
const FONT: &[u8] = &[0, 0, 2, 0, 8, 0, 10, 0, 13, 0, 2, 1, 0x40, 9, 2, 1, 0x80, 2, 0];
const SOL: &[u8] = b"\x8d\x0bSOL\0\x11\x2b\x01\x04\0\0\0\x12\x34\xab\xcd";

fn dialect(choice: u8, bytes: &[u8]) -> Vec<u8> {
    [&[choice], bytes].concat()
}

fn split(bytes: &[u8]) -> Result<(Layout, &[u8])> {
    let mut from = Reader::new(bytes.get(..MOST_BYTES).unwrap_or(bytes));
    Ok((DIALECTS[usize::from(from.u8("dialect")?) % DIALECTS.len()], from.rest()))
}

fn start(files: Contents) -> Result<Box<dyn Game>> {
    testing::start(&Recogniser, Vfs::memory("input", files)?, 1, Settings::default())
}

/// Fails if anything is damaged.
fn convert(files: Contents) -> Result<()> {
    let library = Library::open(&Vfs::memory("input", files)?);
    let library = library.ok_or_else(|| Error::not_found("no game"))??;
    let mut damage = Ok(());
    library.convert(&mut |_, content| damage = damage.clone().and(content.map(drop)));
    library.unpack(&mut |_, _| {});
    damage
}

/// Fails if the game stops.
fn play(game: &mut dyn Game) -> Result<()> {
    for key in [Key::Enter, Key::Down, Key::Escape, Key::Char('a')].into_iter().cycle().take(TICKS)
    {
        game.input(Input::KeyDown(key));
        game.tick();
        _ = (game.screen(), game.audio());
    }
    let stops = |request: &Request| matches!(request, Request::Quit | Request::Problem(_));
    let has_stopped = game.take_requests().iter().any(stops);
    if has_stopped { Err(Error::invalid("the game has stopped")) } else { Ok(()) }
}

/// Code that makes a kernel call with numbers as its arguments.
fn call(number: u8, arguments: &[i16]) -> Vec<u8> {
    let mut code = Writer::default();
    code.u8(0x39).u8(arguments.len() as u8);
    arguments.iter().for_each(|&argument| _ = code.u8(0x38).i16(argument));
    code.bytes(&[0x43, number, 2 * arguments.len() as u8]);
    code.0
}

fn waiting(layout: Layout) -> Vec<u8> {
    [call(if layout == Layout::Flat26 { 0x45 } else { 0x41 }, &[1]), vec![0x33, 0xf6]].concat()
}

/// Converts a resource, and has a game draw it or write with it.
fn shown(kind: Kind, bytes: &[u8]) -> Result<()> {
    let (layout, bytes) = split(bytes)?;
    let draw_pic = [call(8, &[0]), call(8, &[0, 0x4064, 0, 1]), call(0x0b, &[])].concat();
    let draw_cel =
        [call(0x11, &[0, 1, 0, 310, -2, 5, 1]), call(0x11, &[0, 0, 0, 9, 9, -1])].concat();
    let code = [draw_pic, draw_cel, call(0x1b, &[1, 0]), waiting(layout)].concat();
    // The first view says how many colours a game of SCI1 has.
    let mut resources: Vec<(Id, &[u8])> =
        vec![((kind, 0), bytes), ((Kind::Text, 1), b"\x01\x01\0")];
    resources.extend(
        (layout == Layout::Directory6)
            .then_some(((Kind::View, 9), &[0, 0x80, 0, 0, 0, 0, 0, 0][..])),
    );
    let files = playing(layout, &code, &resources);
    let damage = convert(files.clone());
    play(&mut *start(files)?).and(damage)
}

/// A game with resource 1 of each kind, which is what all its object's properties name.
fn furnished(layout: Layout, code: &[u8]) -> Contents {
    let at = DIALECTS.iter().position(|&own| own == layout).unwrap_or(0);
    let (picture, view, sound) = (&pictures()[at], &views()[at], &sounds()[at]);
    let message = Message { tuple: [1; 4].into(), talker: 1, text: b"(A) b\\0d", reference: None };
    let resources = [
        ((Kind::Pic, 1), &picture[1..]),
        ((Kind::View, 1), &view[1..]),
        ((Kind::Sound, 1), &sound[1..]),
        ((Kind::Font, 0), FONT),
        ((Kind::Font, 1), FONT),
        ((Kind::Text, 1), b"%d\0\x01 \x01:\x01`^a\0"),
        ((Kind::Cursor, 1), &[0x55; 68]),
        ((Kind::Palette, 1), &palette()),
        ((Kind::Message, 1), &encode::messages(4, &[message])),
        ((Kind::Audio, 1), SOL),
    ];
    playing(layout, &[code, &waiting(layout)].concat(), &resources)
}

/// For each dialect, runs of kernel calls with several patterns of arguments.
fn kernel_calls() -> Vec<Vec<u8>> {
    const OBJECT: &[u8] = &[0x7c];
    const LIST: &[u8] = &[0x8d, 0];
    const BUFFER: &[u8] = &[0x5b, 4, 1, 0x36];
    const ONE: &[u8] = &[0x78];
    const FAR: &[u8] = &[0x39, 90];
    let mut seeds = Vec::new();
    for (choice, layout) in (0..).zip(DIALECTS) {
        let later = if layout == Layout::Flat26 { 4 } else { 0 };
        // link 40; a new list in the first temporary
        let start = [&[choice, 0x3f, 40][..], &call(0x2e + later, &[]), &[0xa5, 0]].concat();
        // Saving, restoring and restarting would leave the rest out.
        let numbers: Vec<u8> =
            (0..0x89).filter(|it| !(0x29 + later..0x2c + later).contains(it)).collect();
        for run in numbers.chunks(23) {
            let mut code = start.clone();
            for &number in run {
                let operation = [0x39, number % 16];
                for arguments in [
                    &[OBJECT, ONE, ONE][..],
                    &[LIST, OBJECT, ONE],
                    &[BUFFER, ONE, ONE, ONE],
                    &[&operation, OBJECT, ONE],
                    &[ONE, ONE, FAR, FAR, ONE, BUFFER, ONE],
                ] {
                    code.extend(
                        [0x39, arguments.len() as u8].into_iter().chain(arguments.concat()),
                    );
                    code.extend([0x43, number, 2 * arguments.len() as u8]);
                }
            }
            seeds.push(code);
        }
    }
    seeds
}

/// A game that has drawn, opened a window and made a list and a clone.
fn busy() -> Box<dyn Game> {
    let clone = [0x78, 0x7c, 0x43, 4, 2, 0x36];
    let window = call(0x13, &[20, 20, 60, 90, 0, 0, 15, 0, 15]);
    let code = [call(8, &[1]), window, call(0x2e, &[]), vec![0x36], clone.into()].concat();
    let mut game = start(furnished(Layout::Directory6, &code)).expect("the game is valid");
    game.tick();
    game
}

/// Of three colours, in the later form.
fn palette() -> Vec<u8> {
    [&[14][..], &[0; 28], &[3, 0, 0, 1, 0, 0, 0, 0], &[9, 8, 7, 6, 5, 4, 3, 2, 1]].concat()
}

/// A cel of 3 by 2 in 256 colours, with each kind of run.
const CEL: &[u8] = &[3, 0, 2, 0, 0xff, 1, 9, 0, 2, 1, 2, 0x83, 1, 0xc1];

fn pictures() -> [Vec<u8>; 4] {
    let strokes: &[u8] = &[
        0xf0, 4, 0xf2, 5, 0xfb, 6, 0xf6, 0, 1, 1, 0, 90, 1, 0, 40, 70, 0, 1, 1, 0xf8, 0, 40, 20,
        0xf5, 0, 99, 99, 0x85, 7, 0xf7, 0x10, 9, 9, 0x9a, 0xf3, 0xfc,
    ];
    let pens: &[u8] =
        &[0xf9, 0x23, 0xfa, 8, 0, 2, 2, 0xfd, 8, 0, 9, 9, 2, 3, 4, 0xf4, 8, 0, 9, 9, 2, 0x11];
    let ega = [&[0xfe, 0, 4, 0x12][..], strokes, pens, &[0xfe, 8], &[50; 14], &[0xff]].concat();
    let colours = [&[0xfe, 2][..], &Vec::from_iter(0..=255), &[0; 4], &[1; 1024]].concat();
    let vga = [&colours, &[0xfe, 1, 0, 0, 0, 14, 0][..], CEL, strokes, pens, &[0xff]].concat();
    let mut newest = Writer::default();
    newest.u16(0x26).bytes(&[0, 14, 1]).bytes(&[0; 11]).u32(154).bytes(&[0; 8]).u32(108).u32(70);
    newest.bytes(&[0; 34]).bytes(&later_cel(102)).bytes(&CEL[8..]).bytes(&palette());
    newest.bytes(strokes).u8(0xff);
    [dialect(0, &ega), dialect(1, &ega), dialect(2, &vga), dialect(3, &newest.0)]
}

/// The record of [`CEL`] in SCI1.1.
fn later_cel(runs: u32) -> Vec<u8> {
    let mut cel = Writer::default();
    cel.u16(3).u16(2).u32(0).u8(9).bytes(&[0; 15]).u32(runs).u32(0);
    cel.0
}

/// Two loops, the second a mirror of the first.
fn views() -> [Vec<u8>; 4] {
    let header = |flags| [2, flags, 2, 0, 0, 0, 0, 0, 12, 0, 12, 0, 1, 0, 0, 0, 18, 0];
    let ega = [&header(0)[..], &CEL[..7], &[0x24, 0x49]].concat();
    let mut newest = Writer::default();
    newest.u16(12).u8(2).bytes(&[0; 5]).u32(84).u8(16).u8(32);
    newest.bytes(&[255, 0, 1]).bytes(&[0; 9]).u32(46).bytes(&[0; 16]);
    newest.bytes(&later_cel(78)).bytes(&CEL[8..]).bytes(&palette());
    let vga = [&header(0x80)[..], CEL].concat();
    [dialect(0, &ega), dialect(1, &ega), dialect(2, &vga), dialect(3, &newest.0)]
}

fn sounds() -> [Vec<u8>; 4] {
    let stream: &[u8] =
        &[0, 0xc1, 5, 0, 0xb1, 7, 99, 1, 0x91, 60, 90, 0xf8, 2, 60, 0, 0, 0xcf, 3, 1, 0xfc];
    let first = [&[0][..], &[1, 0x25].repeat(16), stream].concat();
    let later = [&[0, 0, 0, 9, 0, 22, 0, 0xff, 0xff, 1, 1][..], stream].concat();
    [dialect(0, &first), dialect(1, &later), dialect(2, &later), dialect(3, &later)]
}

fn words() -> Vec<u8> {
    let list =
        [&[52, 0][..], &[0; 50], b"\0a\xf4\x01\x00\x02\0loo\xeb\x80\x00\x03\0tre\xe5\x10\x00\x04"];
    let rules: [[u16; 10]; 4] = [
        [0x13f, 0x141, 0x13c, 0, 0, 0, 0, 0, 0, 0],
        [0x13c, 0x141, 0x130, 0x142, 0x131, 0, 0, 0, 0, 0],
        [0x130, 0x146, 0x800, 0, 0, 0, 0, 0, 0, 0],
        [0x131, 0x146, 0x100, 0, 0, 0, 0, 0, 0, 0],
    ];
    let grammar: Vec<_> = rules.as_flattened().iter().flat_map(|word| word.to_le_bytes()).collect();
    let mut input = Writer::default();
    for vocab in [&list.concat()[..], &grammar, b"*s\0\x08\0*\0\x08\0\0\xff\xff"] {
        input.u16(vocab.len() as u16).bytes(vocab);
    }
    input.0
}

fn speech() -> Vec<Vec<u8>> {
    let reference = Some([1; 4].into());
    let message = Message { tuple: [1; 4].into(), talker: 1, text: b"Hello", reference };
    let ended = |choice, record: &[u8], end| dialect(choice, &[record, &vec![0xff; end]].concat());
    let mut video = Writer::default();
    video.u16(1).str32(&palette()).u16(2).u16(1).bytes(&[0; 20]).u32(80).bytes(&[1, 2]);
    let mut seeds = Vec::from([2, 3, 4].map(|it| dialect(0, &encode::messages(it, &[message]))));
    seeds.extend([
        ended(1, &[0, 0, 0, 0, 1, 1, 1, 0x81, 0, 0, 0, 0, 0], 11),
        ended(1, &[1, 1, 1, 1, 0, 0, 0, 0, 0, 0], 10),
        ended(2, &[1, 0, 0, 0, 0, 0], 6),
        ended(3, &[1, 0, 0, 0, 0, 0, 9, 0, 0, 0], 10),
        dialect(4, SOL),
        dialect(5, SOL),
        dialect(6, &video.0),
    ]);
    seeds
}

fn scripts() -> Vec<Vec<u8>> {
    let seed = |choice: u8, script: &[u8], heap: &[u8]| {
        let mut input = Writer::default();
        input.u8(choice).u16(script.len() as u16).bytes(script).u16(heap.len() as u16).bytes(heap);
        input.0
    };
    // Sends itself selector 1, calls the `ret` that follows the loop, and then waits.
    let own = |play, layout| {
        let code = [&[0x78, 0x76, 0x54, 4, 0x76, 0x41, 10, 0][..], &waiting(layout)].concat();
        Script::default().class("Own", 0).property(1, 7).method(play, &code).instance("other", 0)
    };
    let (script, heap) = own(39, Layout::Directory5).with_heap();
    vec![
        seed(0, &own(42, Layout::Flat26).blocks(), &[]),
        seed(0, &own(84, Layout::Flat26).old_blocks(), &[]),
        seed(2, &own(42, Layout::Directory6).blocks(), &[]),
        seed(3, &script, &heap),
    ]
}

/// Each form that can be played, with resources packed in each way that it knows.
fn volumes() -> Vec<Vec<u8>> {
    let seed = |form: pack::Form| {
        let own = Script::default().class("Own", 0);
        let mut all = vec![pack::stored((Kind::Script, 0), &own.blocks())];
        let mut add = |id, method, plain: &[u8], bytes| {
            all.push(Resource { id, method, size: plain.len(), bytes });
        };
        let text = b"a rose is a rose is a rose\0";
        if form.0 == Layout::Flat26 {
            add((Kind::Text, 1), 1, text, encode::lzw(text, Resets::Never));
            add((Kind::Text, 2), 2, text, encode::huffman(text));
        } else if form.1 == wayfarer_sci::testing::Header::Sci11 {
            let (script, heap) = own.with_heap();
            add((Kind::Script, 0), 18, &script, encode::dcl(&script));
            add((Kind::Heap, 0), 18, &heap, encode::dcl(&heap));
        } else {
            let (packed, plain) = encode::view(&views()[2][1..]).expect("a valid view");
            add((Kind::View, 1), 3, &plain, packed);
            let plain = &pictures()[2][1..];
            add((Kind::Pic, 1), 4, plain, encode::picture(plain, 1286).expect("a valid picture"));
        }
        let (map, volume) = pack::map_and_volume(form, 0, all);
        [&(map.len() as u16).to_le_bytes()[..], &map, &volume].concat()
    };
    FORMS.into_iter().filter(|form| form.0 != Layout::Directory32).map(seed).collect()
}
