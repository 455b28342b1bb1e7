//! Stark's trees, models and saves.

use crate::{fixture, in_checkout, target};
use std::io::Read;
use std::sync::{LazyLock, Mutex};
use wayfarer_core::game::{Button, Game, Input, Key, Settings};
use wayfarer_core::gfx::Canvas;
use wayfarer_core::saves::{self, Kind, Save};
use wayfarer_core::steps::Session;
use wayfarer_core::vfs::{Vfs, Xarc};
use wayfarer_core::{Error, Result, hash};
use wayfarer_stark::Edition;
use wayfarer_stark::format::asset::biff::Biff;
use wayfarer_stark::format::asset::{Animation, Model, Prop, TextureSet};
use wayfarer_stark::format::xrc::{Xrc, text};

target!(xrc, members(|name, _| name.ends_with(b".xrc")), |bytes| {
    let tree = Xrc::read(bytes)?;
    assert_eq!(tree.write()?, bytes, "a tree is written back as it was read");
    let text = text::write(&tree, None, Default::default());
    assert_eq!(text::read(text.as_bytes())?.write()?, bytes, "and so is its text");
    Ok(())
});
target!(xrc_text, tree_texts(), |bytes| text::read(bytes).map(drop));
target!(cir, members(|name, _| name.ends_with(b".cir")), |bytes| {
    let model = Model::read(bytes)?;
    model.bones_from_root();
    model.write().map(drop)
});
target!(ani, members(|name, _| name.ends_with(b".ani")), |bytes| Animation::read(bytes)?
    .write()
    .map(drop));
target!(biff, members(|_, data| data.starts_with(b"BIFF")), |bytes| {
    if let Ok(set) = TextureSet::read(bytes) {
        set.pictures().for_each(drop);
    }
    if let Ok(prop) = Prop::read(bytes) {
        let _ = prop.write();
    }
    Biff::read(bytes).map(drop)
});
target!(exe, [executable()], |bytes| {
    wayfarer_stark::format::exe::bitmap(bytes, 147)
        .map(drop)
        .ok_or_else(|| Error::not_found("no bitmap"))
});
target!(tlj, [scummvm_save()], |bytes| {
    let mut game = probe();
    game.import(bytes)?;
    play_on(game)
});
// Seeds lack the checksum, which would otherwise turn every mutation away.
target!(wsav, [wayfarer_save()], |bytes| {
    saves::load_into(&mut *probe(), &[bytes, &hash::of_bytes(bytes).to_le_bytes()].concat())
});
target!(stark_state, states(probe(), MOMENTS), |bytes| restore(probe(), bytes));

fn tree_texts() -> Vec<Vec<u8>> {
    let trees = xrc::seeds().into_iter().map(|bytes| Xrc::read(&bytes).unwrap());
    trees.map(|tree| text::write(&tree, None, Default::default()).into_bytes()).collect()
}

/// Between them these use most fields of the state.
const MOMENTS: &[&str] = &[
    "frames 1",
    "newGame\nwait 3",
    "settle\nclick 200 330\nwait 0.3",
    "settle\nclick 528 292",
    "click 200 330\nsettle\nkeydown Left\nwait 0.2",
    "keyup Left\nsettle\ntalk Keeper",
    "key 2\nwait 0.3",
    "key F4\nclick 260 94",
    "key Escape\nkey F7\nmove 400 250\npress left\nframes 2",
    "release left\nkey Escape\nkey F2\nkey F10",
    "key Escape\nkey Escape\nchangeLocation 45 01\nwait 1\nkey i",
];

/// The probe at its main menu. Copies share what has been decoded.
pub fn probe() -> Box<dyn Game> {
    static GAME: LazyLock<Mutex<Box<dyn Game>>> = LazyLock::new(|| {
        let vfs = Vfs::folder(&in_checkout("tests/probe/game"));
        Mutex::new(
            wayfarer_stark::create(vfs.clone(), Edition::guess(&vfs), 1, Settings::default())
                .unwrap(),
        )
    });
    GAME.lock().unwrap().fork()
}

/// The state after each of these runs of steps.
pub fn states(game: Box<dyn Game>, runs: &[&str]) -> Vec<Vec<u8>> {
    let mut session = Session::new(game);
    let run = |steps: &&str| {
        session.run(steps).unwrap();
        session.game().snapshot()
    };
    runs.iter().map(run).collect()
}

pub fn restore(mut game: Box<dyn Game>, state: &[u8]) -> Result<()> {
    game.restore(game.identity().state_version, state)?;
    play_on(game)
}

fn play_on(mut game: Box<dyn Game>) -> Result<()> {
    let keys =
        [Key::Up, Key::Char('1'), Key::PageDown, Key::Enter, Key::Escape].map(Input::KeyDown);
    let click = [Input::Move(300, 250), Input::Press(Button::Left), Input::Release(Button::Left)];
    for input in [Input::Wheel(0)].into_iter().chain(keys).chain(click) {
        game.draw(&mut Canvas::new(), 0.5);
        std::hint::black_box(game.audio());
        game.input(input);
        game.tick();
    }
    game.snapshot();
    Ok(())
}

/// The smallest few of the probe's files of one kind.
fn members(is_wanted: fn(&[u8], &[u8]) -> bool) -> Vec<Vec<u8>> {
    let archives = ["global/global", "45/00/00", "45/01/01"];
    let read =
        |name| Xarc::parse(&fixture(&format!("tests/probe/game/{name}.xarc"))).unwrap().members;
    let wanted = archives.into_iter().flat_map(read).filter(|it| is_wanted(&it.name, &it.data));
    let mut files = Vec::from_iter(wanted.map(|member| member.data));
    files.sort_by_key(Vec::len);
    files.truncate(4);
    files
}

/// Unpacked, so that mutations reach the fields.
fn scummvm_save() -> Vec<u8> {
    let mut bytes = Vec::new();
    flate2::read::GzDecoder::new(&fixture("tests/probe/final.tlj")[..])
        .read_to_end(&mut bytes)
        .unwrap();
    bytes
}

fn wayfarer_save() -> Vec<u8> {
    let mut bytes = Save::of(&*probe(), Kind::Manual, Default::default()).to_bytes();
    bytes.truncate(bytes.len() - 8);
    bytes
}

/// A Windows program that holds only bitmap 147, of 4x1 pixels.
fn executable() -> Vec<u8> {
    let mut file = vec![0; 0x700];
    let mut put = |offset: usize, words: &[u32]| {
        file.splice(offset..offset + 4 * words.len(), words.iter().flat_map(|it| it.to_le_bytes()));
    };
    put(0, &[0x5a4d]);
    put(0x3c, &[0x40, 0x4550, 0x1_014c, 0, 0, 0, 224, 0x10b]);
    put(0xb4, &[16, 0, 0, 0, 0, 0x200, 0x500]);
    put(0x140, &[0x500, 0x200, 0x500, 0x200]);
    for (table, (id, next)) in
        [(2, 0x8000_0018), (147, 0x8000_0030), (0, 0x48)].into_iter().enumerate()
    {
        put(0x20c + 0x18 * table, &[0x1_0000, id, next]);
    }
    put(0x248, &[0x260, 1068]);
    put(0x260, &[40, 4, 1, 0x8_0001]);
    file
}
