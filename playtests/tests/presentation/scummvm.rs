//! Whole screens against those of ScummVM 2.7.0.
//!
//! The game is `gallery/` with its figures frozen, so that the time of a screenshot does not matter.
//! Each test leaves it, with our screenshots, in a folder of `CARGO_TARGET_TMPDIR`. The files in
//! `scummvm/` are what ScummVM's `opengl_shaders` renderer showed of those folders at the same steps.
//! They show the stock menus and figure, so a change to those needs new ones, which
//! `tools/oracles/stark.py` records.

use super::layers::{dds, files_ending, smacker};
use super::*;
use wayfarer_core::gfx::Alpha;
use wayfarer_core::vfs::{Xarc, write_zip};
use wayfarer_stark::format::asset::{Animation, Prop};

const SCENES: &str = include_str!("gallery.steps");

fn here() -> std::path::PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/presentation")
}

/// Four colours in quarters, which show how a picture is turned.
fn quarters(side: u32, colours: [[u8; 4]; 4]) -> Picture {
    Picture::from_fn(side, side, |x, y| colours[(2 * y / side * 2 + 2 * x / side) as usize])
}

const BRIGHT: [[u8; 4]; 4] = [[248, 0, 0, 255], [0, 248, 0, 255], [0, 0, 248, 255], [248; 4]];

fn gallery() -> Built {
    let cloth = quarters(32, BRIGHT.map(|[r, g, b, _]| [r, g, b, 255]));
    let sources = Sources::from_folder(&here().join("gallery"))
        .unwrap()
        .with("font.ttf", dejavu::serif::regular())
        .with("cloth.png", cloth.to_png(Alpha::Straight).unwrap())
        .with("voice.wav", level_wav(60_000, 4000))
        .with("blip.wav", level_wav(100, 4000))
        .with("film.bik", BINK)
        .with("film2.bik", [BINK, &[0; 4]].concat());
    let sources = (1..=17).fold(sources, |sources, n| {
        let picture = format!("{{ size = [{}, 40], colour = '#c08040' }}", 12 + 3 * n);
        let item = format!("owned = true\nindex = {}\npicture = {picture}", 10 + n);
        sources.with(&format!("items/item{n}.toml"), item)
    });
    let mut game = build(&sources);
    let mut sides = [false, true].into_iter().cycle();
    for (_, file) in game.files.iter_mut().filter(|(name, _)| name.ends_with(".xarc")) {
        let mut archive = Xarc::parse(file).unwrap();
        for member in &mut archive.members {
            if member.name.ends_with(b".ani") {
                let mut animation = Animation::read(&member.data).unwrap();
                animation.tracks.iter_mut().for_each(|track| track.keys.truncate(1));
                member.data = animation.write().unwrap();
            } else if member.name.ends_with(b".biff") {
                // Whether a material is two-sided decides which way round its texture lies.
                let mut prop = Prop::read(&member.data).unwrap();
                for material in prop.materials.iter_mut().filter(|it| !it.texture.is_empty()) {
                    material.two_sided = sides.next().unwrap();
                }
                member.data = prop.write().unwrap();
            }
        }
        *file = archive.to_bytes().unwrap();
    }
    game
}

/// A mod as the HD one is laid out: larger and translucent pictures, videos and textures.
fn add_mod(game: &mut Built) {
    let mut files = Vec::new();
    let archive = Xarc::parse(&game.files[ROOM]).unwrap();
    let names = archive.members.iter().map(|it| String::from_utf8_lossy(&it.name));
    for name in names.filter(|name| name.starts_with("crate") || name.starts_with("post")) {
        let picture = quarters(256, [BRIGHT[0], [0, 100, 0, 128], [0; 4], [200, 200, 0, 255]]);
        let path = format!("45/00/xarc/{}", name.replace(".xmg", ".png"));
        files.push((path, picture.to_png(Alpha::Premultiplied).unwrap()));
    }
    let large = quarters(128, [BRIGHT[0], [0; 4], BRIGHT[2], BRIGHT[1]]);
    for path in files_ending(game, "45/00/", ".sss") {
        files.push((path.replace(".sss", ".smk"), smacker(&vec![large.clone(); 3])));
    }
    for path in files_ending(game, "45/02/xarc/spin2", ".sss") {
        files.push((path.replace(".sss", ".bik"), BINK.to_vec()));
    }
    let global = Xarc::parse(&game.files["global/global.xarc"]).unwrap();
    for member in global.members.iter().filter(|it| it.name.ends_with(b".tm")) {
        // ScummVM 2.7.0 aborts on a texture with alpha.
        let texels = [[250, 0, 250], [0, 250, 250], [250, 120, 0], [0, 0, 0]];
        let zip = write_zip(["texture0.dds", "A.DDS"].map(|name| (name, dds(16, texels))));
        files.push((format!("{}.zip", String::from_utf8_lossy(&member.name)), zip.unwrap()));
    }
    files.into_iter().for_each(|(path, bytes)| game.add(format!("mods/hd/{path}"), bytes));
}

/// Our screenshot of each name.
fn play(game: &Built, name: &str, steps: &str) -> impl Fn(&str) -> Picture + use<> {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    game.write_folder(&folder).unwrap();
    let mut settings = Settings::default();
    settings.scummvm_colours = true;
    settings.classic_interface = true;
    let mut play = Play::open_folder(&folder, settings);
    play.run(steps);
    for (name, file) in play.0.files().written() {
        std::fs::write(folder.join(name), file).unwrap();
    }
    move |name| {
        let file = &play.0.files().written()[&format!("{name}.png")];
        Picture::from_png(file, Alpha::Straight).unwrap()
    }
}

fn theirs(name: &str) -> Picture {
    let file = std::fs::read(here().join(format!("scummvm/{name}.png"))).unwrap();
    Picture::from_png(&file, Alpha::Straight).unwrap()
}

/// How many pixels differ by more than 4 in a channel, and how many of those are strays: the other
/// picture has nothing like them within 8 pixels sideways and 1 up or down. Letters differ, because
/// ScummVM fits them to the pixel grid, but they do not stray.
fn differences(ours: &Picture, theirs: &Picture) -> [usize; 2] {
    let gap = |a: [u8; 4], b: [u8; 4]| (0..3).map(|at| a[at].abs_diff(b[at])).max().unwrap();
    let pairs = (0..).zip(ours.pixels().iter().zip(theirs.pixels()));
    let differing: Vec<_> = pairs.filter(|(_, (a, b))| a != b && gap(**a, **b) > 4).collect();
    let is_stray = |at: i32, own: [u8; 4], other: &Picture| {
        let mut around = (-1..=1).flat_map(|y| (-8..=8).map(move |x| (x, y)));
        around.all(|(x, y)| gap(own, other.pixel(at % 640 + x, at / 640 + y)) > 64)
    };
    let strays = differing
        .iter()
        .filter(|(at, (a, b))| is_stray(*at, **a, theirs) || is_stray(*at, **b, ours));
    [differing.len(), strays.count()]
}

/// Each screenshot may have so many differing pixels, and so many strays.
#[track_caller]
fn compare(ours: impl Fn(&str) -> Picture, suffix: &str, limits: &[(&str, [usize; 2])]) {
    let exceeded = limits.iter().filter(|(name, most)| {
        let [differing, strays] = differences(&ours(name), &theirs(&format!("{name}{suffix}")));
        println!("{name}{suffix}: {differing} differ, {strays} stray");
        differing > most[0] || strays > most[1]
    });
    assert_eq!(exceeded.count(), 0);
}

#[test]
fn layers_props_texts_videos_lips_and_effects() {
    let ours = play(&gallery(), "gallery", SCENES);
    compare(&ours, "", &[("wide", [600, 10]), ("show", [8000, 80])]);

    // Particles move at random. Each box gives about as much light, in the same colours.
    for left in [10, 220, 430] {
        let [ours, theirs] = [ours("effects"), theirs("effects")].map(|screen| {
            let area = screen.cropped(left, 46, 200, 340);
            Vec::from_iter(area.pixels().iter().copied().filter(|it| it[..3] != [0; 3]))
        });
        let light = |lit: &[[u8; 4]]| lit.iter().map(|it| f32::from(it[0].max(it[2]))).sum::<f32>();
        let ratio = light(&ours) / light(&theirs);
        println!("the effect at {left} gives {ratio:.2} of ScummVM's light");
        assert!((0.5..2.0).contains(&ratio), "{left}");
        let is_ours =
            |it: &&[u8; 4]| ours.iter().any(|own| is_near(*own, u32::from_be_bytes(**it) >> 8));
        assert!(theirs.iter().filter(is_ours).count() * 100 > theirs.len() * 95, "{left}");
    }
}

/// A built game would scroll down to her feet as well, which ScummVM does not.
#[test]
fn the_longest_journey_finds_the_player_along_one_axis() {
    let vfs = Vfs::memory("game", gallery().files).unwrap();
    let edition = Edition::guess(&vfs);
    let mut settings = Settings::default();
    settings.scummvm_colours = true;
    let mut play = Play(Session::new(wayfarer_stark::create(vfs, edition, 1, settings).unwrap()));
    play.run(SCENES);
    let ours = Picture::from_png(&play.0.files().written()["tall.png"], Alpha::Straight).unwrap();
    compare(|_| ours.clone(), "", &[("tall", [10, 0])]);
}

#[test]
fn a_mod_of_pictures_videos_and_textures() {
    let mut game = gallery();
    add_mod(&mut game);
    compare(
        play(&game, "gallery-mod", SCENES),
        "-mod",
        &[("wide", [600, 10]), ("show", [10_200, 80])],
    );
}

#[test]
fn every_menu_and_window() {
    let limits = [
        ("main", [1780, 10]),
        ("options", [6300, 20]),
        ("options-paged", [1000, 10]),
        ("tooltip", [800, 10]),
        ("action-menu", [800, 10]),
        ("inventory", [150, 10]),
        ("top-menu", [200, 10]),
        ("index", [3400, 10]),
        ("save", [1150, 10]),
        ("conversations", [4050, 10]),
        ("conversation", [13900, 70]),
        ("conversation-paged", [6500, 30]),
        ("diary", [4350, 10]),
        ("films", [2050, 100]),
        ("settings", [5900, 10]),
        ("question", [4900, 10]),
    ];
    compare(play(&gallery(), "gallery-menus", include_str!("menus.steps")), "", &limits);
}
