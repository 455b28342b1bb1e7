//! Mods, and a location's own pak.

use super::*;
use wayfarer_core::gfx::{Alpha, Colour};
use wayfarer_core::vfs::{Xarc, write_pak, write_zip};
use wayfarer_core::video::smacker;

pub fn files_ending(game: &Built, folder: &str, ending: &str) -> Vec<String> {
    let names = game.files.keys().filter(|it| it.starts_with(folder) && it.ends_with(ending));
    names.cloned().collect()
}

pub fn smacker(frames: &[Picture]) -> Vec<u8> {
    smacker::encode(&smacker::Clip::from_pictures(frames, 700_000).unwrap(), None).unwrap()
}

/// A texture with all its levels, of four texels in quarters: blue, green, red and perhaps alpha.
pub fn dds<const BYTES: usize>(side: u32, colours: [[u8; BYTES]; 4]) -> Vec<u8> {
    let (mut words, levels) = ([0; 32], side.ilog2() + 1);
    words[..8].copy_from_slice(&[0x2053_4444, 124, 0x2_100f, side, side, 0, 0, levels]);
    let (flags, bits) = if BYTES == 4 { (0x41, 32) } else { (0x40, 24) };
    words[19..27].copy_from_slice(&[32, flags, 0, bits, 0xff_0000, 0xff00, 0xff, 0xff00_0000]);
    let texels = (0..levels).map(|level| side >> level).flat_map(|side| {
        (0..side * side).map(move |at| 2 * (at / side) / side * 2 + 2 * (at % side) / side)
    });
    let texels = texels.flat_map(|quarter| colours[quarter as usize]);
    words.into_iter().flat_map(u32::to_le_bytes).chain(texels).collect()
}

fn filled(colour: u32) -> Picture {
    Picture::filled(8, 8, Colour::hex(colour))
}

fn png(picture: &Picture) -> Vec<u8> {
    picture.to_png(Alpha::Premultiplied).unwrap()
}

/// The members of an archive that have an ending, without it.
fn stems(game: &Built, archive: &str, ending: &str) -> Vec<String> {
    let members = Xarc::parse(&game.files[archive]).unwrap().members;
    let names = members.into_iter().map(|it| String::from_utf8(it.name).unwrap());
    names.filter_map(|name| Some(name.strip_suffix(ending)?.to_owned())).collect()
}

/// A red square of 64 pixels that can be looked at, and the path of its replacement.
fn square() -> (Built, String) {
    let place = "closeup = true
        things.square = { picture = { size = [64, 64], colour = '#ff0000' }, at = [100, 100] }";
    let plain = stems(&build(&sources("", "closeup = true", "")), ROOM, ".xmg");
    let game = build(&sources("variables.looks = 0", place, "on look square { looks += 1 }"));
    let stem = stems(&game, ROOM, ".xmg").into_iter().find(|it| !plain.contains(it)).unwrap();
    (game, format!("45/00/xarc/{stem}.png"))
}

fn from_disk(game: &Built, settings: impl FnOnce(&mut Settings)) -> (Play, tempfile::TempDir) {
    let (folder, mut chosen) = (tempfile::tempdir().unwrap(), Settings::default());
    game.write_folder(folder.path()).unwrap();
    settings(&mut chosen);
    let mut play = Play::open_folder(folder.path(), chosen);
    play.0.run("newGame\nframes 3").unwrap();
    (play, folder)
}

#[test]
fn a_large_picture_is_drawn_sharp_and_hit_at_the_originals_size() {
    let (mut game, path) = square();
    // Stripes of one pixel on the left, and nothing on the right.
    let stripes = Picture::from_fn(256, 256, |x, _| match x {
        128.. => [0; 4],
        _ if x % 2 == 0 => [0, 255, 0, 255],
        _ => [0, 0, 255, 255],
    });
    game.add(format!("Mods/HD/{}", path.to_uppercase()), png(&stripes));
    let (mut play, _folder) = from_disk(&game, |_| {});
    let large = play.scene_at(4, 1.0);
    assert_eq!(extent(&large, GREEN), Some([400, 400, 527, 656]));
    assert_eq!(extent(&large, BLUE), Some([401, 400, 528, 656]));
    play.run("click 131 150; expectvar looks 1; click 132 150; expectvar looks 1");

    let (mut play, _folder) = from_disk(&game, |it| it.enable_assets_mod = false);
    assert_eq!(play.extent(RED), Some([100, 100, 164, 164]));
    play.run("click 132 150; expectvar looks 1");
}

#[test]
fn the_first_mod_by_name_wins_and_straight_alpha_is_a_setting() {
    let (mut game, path) = square();
    game.add(format!("mods/b/{path}"), png(&filled(BLUE)));
    game.add(format!("mods/a/{path}"), png(&Picture::new(1, 1, vec![[0, 128, 0, 128]])));
    // Half of the grey behind it, and 128 or half of that.
    for (straight, seen) in [(false, 0x20_a020), (true, 0x20_6020)] {
        let (play, _folder) =
            from_disk(&game, |it| it.replacement_png_premultiply_alpha = straight);
        assert_eq!(play.extent(seen), Some([100, 100, 164, 164]));
    }
}

#[test]
fn a_damaged_replacement_is_named_and_the_original_shown() {
    let (mut game, path) = square();
    game.add(format!("mods/a/{path}"), "not a picture");
    let (mut play, _folder) = from_disk(&game, |_| {});
    assert_eq!(play.primary(), Some(RED));
    let faults = play.0.run("frames 1\nfaults").unwrap();
    assert!(faults.contains(&path) && faults.contains("used the original"), "{faults}");
}

#[test]
fn bink_comes_before_smacker_and_a_replacement_keeps_the_originals_pace() {
    let place =
        "closeup = true\nthings.clip = { video = true, at = [8, 8], frame_ms = 99, frames = [
        { size = [32, 32], colour = '#808080' }, { size = [32, 32], colour = '#a0a0a0' }] }";
    let mut game = build(&sources("", place, ""));
    let path = format!("mods/a/{}", files_ending(&game, "45/00/", ".sss")[0]);
    // It has twice the frames, so every other one shows.
    game.add(path.replace(".sss", ".smk"), smacker(&[RED, BLUE, GREEN, BLUE].map(filled)));
    let (mut play, _folder) = from_disk(&game, |_| {});
    let seen = play.watch(6, Play::primary);
    let count = |colour| seen.iter().filter(|it| **it == Some(colour)).count();
    assert_eq!([RED, GREEN].map(count), [3, 3]);
    assert_eq!(play.extent(play.primary().unwrap()), Some([8, 8, 40, 40]));

    game.add(path.replace(".sss", ".bik"), BINK);
    let (play, _folder) = from_disk(&game, |_| {});
    let grey = |x, y| is_near(play.scene().pixel(x, y), GREY);
    assert!(play.primary().is_none() && grey(40, 40) && !(grey(12, 12) && grey(36, 36)));
}

#[test]
fn a_zip_of_dds_files_replaces_a_texture_set() {
    let mut game = build(&sources("", "ambient = '#ffffff'\nactors.player.at = [320, 340]", ""));
    // Alpha counts for nothing.
    let zip = write_zip([("textures/TEXTURE0.dds", dds(4, [[0, 255, 0, 0]; 4]))]).unwrap();
    for stem in stems(&game, "global/global.xarc", ".tm") {
        game.add(format!("mods/hd/{stem}.tm.zip"), zip.clone());
    }
    assert_eq!(from_disk(&game, |_| {}).0.primary(), Some(GREEN));
    assert_eq!(from_disk(&game, |it| it.enable_assets_mod = false).0.primary(), None);
}

#[test]
fn a_texture_mod_keeps_what_can_be_read_and_names_the_rest() {
    let plain = build(&sources("", "ambient = '#ffffff'\nactors.player.at = [320, 340]", ""));
    let with = |members: &[(&str, Vec<u8>)]| {
        let mut game = plain.clone();
        for stem in stems(&plain, "global/global.xarc", ".tm") {
            game.add(format!("mods/hd/{stem}.tm.zip"), write_zip(members.to_vec()).unwrap());
        }
        let (mut play, _folder) = from_disk(&game, |_| {});
        let scene = play.scene();
        play.0.run("frames 1").unwrap();
        (scene, format!("{:?}", play.0.game().faults()))
    };
    let original = from_disk(&plain, |_| {}).0.scene();
    let green = || dds(4, [[0, 255, 0]; 4]);
    let (scene, faults) = with(&[("bad.dds", vec![0; 9]), ("texture0.dds", green())]);
    assert!(extent(&scene, GREEN).is_some() && faults.contains("bad.dds"), "{faults}");
    let (scene, faults) = with(&[("texture0.png", Vec::new())]);
    assert!(scene == original && faults.contains("holds no DDS file"), "{faults}");
    assert!(with(&[("other.dds", green())]).0 == original);
}

#[test]
fn a_locations_pak_lies_on_top_only_for_that_location() {
    let places = "closeup = true\n[places.hall]\nindex = 1\ncloseup = true
        backdrop = { size = [640, 365], colour = '#404041' }";
    let mut game = build(
        &sources("", &format!("backdrop = 'room.png'\n{places}"), "")
            .with("room.png", png(&Picture::filled(640, 365, Colour::hex(GREY)))),
    );
    let room = format!("45/00/xarc/{}.png", stems(&game, ROOM, ".xmg")[0]);
    let hall = format!("45/01/xarc/{}.png", stems(&game, "45/01/01.xarc", ".xmg")[0]);
    let pak = |files: &[(&String, u32)]| {
        write_pak(files.iter().map(|(path, colour)| (path, png(&filled(*colour))))).unwrap()
    };
    game.add("45/00/00.pak", pak(&[(&room, RED), (&hall, RED)]));
    game.add("45/01/01.PAK", pak(&[(&hall, GREEN)]));
    game.add(format!("mods/a/{room}"), png(&filled(BLUE)));
    let (mut play, _folder) = from_disk(&game, |_| {});
    // The outcome, the role and the layer's name, of each line.
    let which = |play: &mut Play, path: &str| -> Vec<String> {
        let printed = play.run(&format!("which {path}")).to_lowercase();
        let summary = |line: &str| {
            let layer = ["00.pak", "01.pak", "mods/a"].into_iter().find(|it| line.contains(it))?;
            Some(format!(
                "{} {layer}",
                line.split_whitespace().take(2).collect::<Vec<_>>().join(" ")
            ))
        };
        printed.lines().filter(|it| !it.starts_with("note")).filter_map(summary).collect()
    };
    for _ in 0..2 {
        assert_eq!(play.after("changeLocation 45 00").primary(), Some(RED));
        assert_eq!(which(&mut play, &room), ["wins map 00.pak", "shadowed mod mods/a"]);
        assert_eq!(play.after("changeLocation 45 01").primary(), Some(GREEN));
        assert_eq!(which(&mut play, &hall), ["wins map 01.pak"]);
        assert_eq!(which(&mut play, &room), ["wins mod mods/a"]);
    }
    play.run("expect 'no layer has nothing.png' which nothing.png");
}
