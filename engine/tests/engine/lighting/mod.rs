//! Lights, shadows, sway and float against ScummVM 2.7.0's screenshots.
//!
//! The game is the probe with its figures frozen, so that the time of a screenshot does not matter,
//! and with every kind of light. The test leaves it in the folder `lighting` of `CARGO_TARGET_TMPDIR`. The PNG files here are
//! what ScummVM's `opengl_shaders` renderer showed of it at `lighting.steps`, with
//! `enable_special_effects=false`. With that setting on, it also shows the three particle effects.
//! `tools/oracles/stark.py` records them.

use glam::{IVec2, Vec3, vec3};
use std::path::{Path, PathBuf};
use wayfarer_core::game::Settings;
use wayfarer_core::gfx::{Alpha, Picture};
use wayfarer_core::steps::Session;
use wayfarer_core::vfs::Xarc;
use wayfarer_engine::factory::{self, Hints};
use wayfarer_stark::format::asset::Animation;
use wayfarer_stark::format::xrc::{
    Argument, Command, Image, Kind, Light, Payload, Resource, Xrc, subtype,
};

fn lights() -> impl Iterator<Item = Resource> {
    let lights = [
        ("Ambient", subtype::LIGHT_AMBIENT, vec3(0.25, 0.2, 0.3), Vec3::ZERO, Vec3::NEG_Z),
        (
            "Moon",
            subtype::LIGHT_DIRECTIONAL,
            vec3(0.2, 0.3, 0.5),
            Vec3::ZERO,
            vec3(-2.0, 1.0, -1.0),
        ),
        ("Lamp", subtype::LIGHT_POINT, vec3(0.9, 0.7, 0.2), vec3(-20.0, 0.0, 150.0), Vec3::NEG_Z),
        (
            "Spot",
            subtype::LIGHT_SPOT,
            vec3(0.3, 1.2, 0.9),
            vec3(300.0, -60.0, 260.0),
            vec3(-1.0, 2.0, -1.0),
        ),
        (
            "x_neg dark",
            subtype::LIGHT_POINT,
            vec3(0.6, 0.1, 0.1),
            vec3(200.0, 50.0, 20.0),
            Vec3::NEG_Z,
        ),
    ];
    (0..).zip(lights).map(|(index, (name, kind, colour, position, direction))| {
        let (narrow_cone, wide_cone, falloff_start, falloff_end) = (20.0, 80.0, 150.0, 900.0);
        let light = Light {
            colour,
            position,
            direction,
            narrow_cone,
            wide_cone,
            falloff_start,
            falloff_end,
        };
        Resource::new(Kind::LIGHT, kind, index, name, Payload::Light(light))
    })
}

/// Starts a sway and a float that are too slow to be seen moving.
fn lean() -> Vec<Resource> {
    const FOR_EVER: i32 = 2_000_000_000;
    let commands: [(u8, &[i32]); 4] =
        [(0, &[1]), (21, &[2, FOR_EVER, 30, 80, 10]), (25, &[3, FOR_EVER, 200, 20]), (1, &[])];
    let command = |(index, (opcode, numbers)): (u16, (u8, &[i32]))| {
        let arguments = numbers.iter().copied().map(Argument::Integer).collect();
        Resource::new(Kind::COMMAND, opcode, index, "", Payload::Command(Command { arguments }))
    };
    (0..).zip(commands).map(command).collect()
}

fn change_location(resource: &mut Resource) {
    let effect = match resource.name.as_slice() {
        b"Well wall" => Some("GFX_Fish(1, 20, 30, 30, (0, 40, 200), 0, 60)"),
        b"Key" => Some("GFX_Bubbles(1, 60, 3, 50, 3, 2, (250, 250, 255))"),
        b"Beacon 0" | b"Beacon 1" => Some("GFX_FireFlies(1, 100, (0, 0, 90))"),
        _ => None,
    };
    if let (Payload::Image(image), Some(effect)) = (&mut resource.payload, effect) {
        **image = Image { size: IVec2::new(110, 100), text: effect.into(), ..Image::default() };
        resource.subtype = 4;
    } else if resource.kind == Kind::LAYER {
        resource.children.retain(|child| child.kind != Kind::LIGHT);
        resource.children.extend(lights());
    } else if resource.kind == Kind::LOCATION && resource.index == 0 {
        let enter = resource.children.iter().find(|child| child.name == b"Enter").unwrap();
        let script = Resource { index: 99, name: "Lean".into(), children: lean(), ..enter.clone() };
        resource.children.push(script);
    }
}

fn change_archive(name: &str, bytes: &[u8]) -> Vec<u8> {
    let mut archive = Xarc::parse(bytes).unwrap();
    for member in &mut archive.members {
        if member.name.ends_with(b".ani") {
            let mut animation = Animation::read(&member.data).unwrap();
            animation.tracks.iter_mut().for_each(|track| track.keys.truncate(1));
            member.data = animation.write().unwrap();
        } else if member.name.ends_with(b".xrc")
            && ["45/00/00.xarc", "45/01/01.xarc"].contains(&name)
        {
            let mut tree = Xrc::read(&member.data).unwrap();
            tree.root.visit_mut(&mut change_location);
            member.data = tree.write().unwrap();
        }
    }
    archive.to_bytes().unwrap()
}

fn copy_changed(from: &Path, to: &Path, name: &str) {
    let (source, copy) = (from.join(name), to.join(name));
    if source.is_dir() {
        std::fs::create_dir_all(copy).unwrap();
        for entry in source.read_dir().unwrap() {
            let inner = format!("{name}/{}", entry.unwrap().file_name().display());
            copy_changed(from, to, inner.trim_start_matches('/'));
        }
    } else {
        let bytes = std::fs::read(source).unwrap();
        let bytes = if name.ends_with(".xarc") { change_archive(name, &bytes) } else { bytes };
        std::fs::write(copy, bytes).unwrap();
    }
}

#[test]
fn figures_and_props_are_lit_and_placed_as_in_scummvm() {
    let engine = PathBuf::from(env!("CARGO_MANIFEST_DIR"));
    let game = Path::new(env!("CARGO_TARGET_TMPDIR")).join("lighting");
    copy_changed(&engine.join("../tests/probe/game"), &game, "");
    let mut settings = Settings::default();
    (settings.scummvm_colours, settings.enable_special_effects) = (true, false);
    let mut session = Session::new(factory::create(&game, &Hints::default(), 1, settings).unwrap());
    session.run(include_str!("lighting.steps")).unwrap();

    for name in ["courtyard.png", "quay.png"] {
        let theirs = std::fs::read(engine.join("tests/engine/lighting").join(name)).unwrap();
        let [theirs, ours] = [&theirs, &session.files().written()[name]]
            .map(|file| Picture::from_png(file, Alpha::Straight).unwrap());
        let differing = |most: u8| {
            let pairs = theirs.pixels().iter().zip(ours.pixels());
            pairs.filter(|(a, b)| a.iter().zip(*b).any(|(a, b)| a.abs_diff(*b) > most)).count()
        };
        // The figures and their shadows cover thousands of pixels. A few on edges differ.
        assert!(
            differing(2) < 30 && differing(32) < 10,
            "{name}: {}, {}",
            differing(2),
            differing(32)
        );
    }
}
