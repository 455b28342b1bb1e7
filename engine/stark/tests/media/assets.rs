//! Stark's asset formats: known vectors, round trips and damaged files.

use super::{for_seeds, hex, mutate};
use glam::{Quat, Vec2, Vec3};
use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus as Rng;
use wayfarer_core::gfx::Picture;
use wayfarer_core::vfs::Vfs;
use wayfarer_stark::format::asset::biff::{Biff, Chunk, Payload};
use wayfarer_stark::format::asset::xmg::{Colours, Quality};
use wayfarer_stark::format::asset::*;

const XMG: &str = "03000000 00ffff00 05000000 02000000 0f000000 00000000 00000000
    01 646e7882a05a  d001  81 ff0000 010203 00ffff 040506  ff";

fn some<T>(
    rng: &mut Rng,
    least: usize,
    most: usize,
    mut make: impl FnMut(&mut Rng) -> T,
) -> Vec<T> {
    (0..rng.random_range(least..=most)).map(|_| make(rng)).collect()
}

fn name(rng: &mut Rng) -> String {
    some(rng, 0, 9, |rng| ['a', 'Z', '.', 'å', '€', ' '][rng.random_range(0..6)]).iter().collect()
}

fn vec3(rng: &mut Rng) -> Vec3 {
    Vec3::from_array(rng.random())
}

#[test]
fn xmg_decodes_every_kind_of_run() {
    let picture = Xmg::decode(&hex(XMG), Colours::Jfif).unwrap();
    let clear = [0; 4];
    assert_eq!(
        picture.row(0),
        [[145, 90, 33, 255], [155, 100, 43, 255], clear, clear, [255, 0, 0, 255]]
    );
    assert_eq!(picture.row(1), [[165, 110, 53, 255], [175, 120, 63, 255], clear, clear, clear]);
    assert_eq!(Xmg::decode(&hex(XMG), Colours::ScummVm).unwrap().pixel(0, 0), [142, 92, 36, 255]);
    assert_eq!(Xmg::size(&hex(XMG)[..Xmg::HEADER_BYTES]), Ok((5, 2)));
    assert_eq!(Xmg::read(&hex(XMG)).unwrap().write(), Ok(hex(XMG)));
}

#[test]
fn xmg_runs_cross_rows_and_may_stop_early() {
    let runs = [vec![0x82], [0, 255, 255].repeat(4), vec![7; 12]].concat();
    let mut xmg = Xmg { width: 1, height: 5, key: [0, 255, 255, 0], unknown: [0; 2], runs };
    let grey = [7, 7, 7, 255];
    assert_eq!(xmg.picture(Colours::Jfif).unwrap().pixels(), [[0; 4], [0; 4], grey, grey, [0; 4]]);
    xmg.key[3] = 1;
    assert_eq!(xmg.picture(Colours::Jfif).unwrap().pixel(0, 0), [0, 255, 255, 255]);
}

#[test]
fn xmg_that_ends_inside_a_run_keeps_its_whole_cells() {
    let grey = [7, 7, 7, 255];
    for runs in [[vec![0x82], vec![7; 17]].concat(), [vec![0x81], vec![7; 12], vec![0xe0]].concat()]
    {
        let xmg = Xmg { width: 4, height: 1, key: [0; 4], unknown: [0; 2], runs };
        assert_eq!(xmg.picture(Colours::Jfif).unwrap().pixels(), [grey, grey, [0; 4], [0; 4]]);
    }
}

#[test]
fn xmg_round_trips_exactly_or_within_its_tolerance() {
    for_seeds(60, |rng| {
        let (width, height) = (rng.random_range(0..300), rng.random_range(0..7));
        let noise = rng.random_range(1..200);
        let picture = Picture::from_fn(width, height, |x, _| match rng.random_range(0..noise) {
            _ if x > 140 => [0; 4],
            0 => [[0; 4], [0, 255, 255, 255], [rng.random(), 9, 200, 255]][rng.random_range(0..3)],
            _ => [x as u8, 90, 255 - x as u8, 255],
        });
        for (quality, tolerance) in [(Quality::Lossless, 0), (Quality::Compact, Quality::TOLERANCE)]
        {
            let file = Xmg::from_picture(&picture, quality).unwrap().write().unwrap();
            let back = Xmg::decode(&file, Colours::Jfif).unwrap();
            assert_eq!((back.width(), back.height()), (width, height));
            assert!(
                picture.bytes().iter().zip(back.bytes()).all(|(a, b)| a.abs_diff(*b) <= tolerance)
            );
        }
    });
    let sky = Picture::from_fn(64, 2, |x, _| [x as u8, 100, 200, 255]);
    assert_eq!(Xmg::from_picture(&sky, Quality::Compact).unwrap().runs.len(), 1 + 32 * 6 + 1);
}

#[test]
fn iss_blocks_decode_as_ffmpeg_decodes_them() {
    let samples = |header: &[u8], data: &str| {
        iss::sound(&[header, &hex(data)].concat()).unwrap().samples().unwrap()
    };
    assert_eq!(
        samples(b"IMA_ADPCM_Sound 512 a\0 8 0 1 2 0 1.000 8 ", "64000a00 173c80f7 ffff"),
        [135, 150, 109, 148, 153, 149, 212, 76]
    );
    assert_eq!(
        samples(b"IMA_ADPCM_Sound 12 a 4 1 1 0 0 1.000 999 ", "64000a00 9cff1400 173c80f7 0000"),
        [107, -7, 121, -127, 119, -111, 93, 110]
    );
    assert_eq!(samples(b"Sound a 2 0 1 1 0 1.000 ", "2000 feff 01"), [32, -2]);
}

#[test]
fn iss_round_trips() {
    for_seeds(20, |rng| {
        let (channels, rate) = (rng.random_range(1..=2), 44100 / rng.random_range(1..9));
        let wave = |at: u32| {
            (8000.0 * libm::sin(f64::from(at / channels) * 0.02 * f64::from(1 + at % channels)))
                as i16
        };
        let samples = Vec::from_iter((0..2 * rng.random_range(0..3000)).map(wave));
        let encoders = [Iss::pcm, Iss::adpcm];
        for (encode, tolerance) in encoders.into_iter().zip([0, 64]) {
            let iss = encode(&name(rng), rate, channels, &samples).unwrap();
            assert_eq!(Iss::read(&iss.write().unwrap()).as_ref(), Ok(&iss));
            let sound = iss.into_sound().unwrap();
            let back = sound.samples().unwrap();
            assert_eq!(
                (sound.rate(), sound.channels(), back.len()),
                (rate, channels, samples.len())
            );
            // The step size takes a few samples to grow from nothing.
            assert!(samples.iter().zip(back).skip(32).all(|(a, b)| a.abs_diff(b) <= tolerance));
        }
    });
    assert!(Iss::pcm("a", 48000, 1, &[]).is_err());
}

fn texture_set(rng: &mut Rng) -> TextureSet {
    let texture = |rng: &mut Rng| {
        let (width, height) = (rng.random_range(4..12u32), rng.random_range(4..12u32));
        let sizes = (0..rng.random_range(1..=3)).map(|level| (width >> level) * (height >> level));
        let levels = sizes.map(|size| (0..size).map(|_| rng.random()).collect()).collect();
        tm::Texture { name: name(rng), unknown: rng.random(), width, height, levels }
    };
    let palette = |rng: &mut Rng| tm::Palette {
        colours: some(rng, 256, 256, |rng| rng.random()),
        textures: some(rng, 1, 3, texture),
    };
    TextureSet { palettes: some(rng, 1, 2, palette) }
}

fn prop(rng: &mut Rng) -> Prop {
    let corners = |rng: &mut Rng| [(); 3].map(|()| rng.random_range(0..3));
    let geometry = prop::Geometry {
        name: name(rng),
        keys: some(rng, 1, 2, |rng| prop::Key {
            time: rng.random(),
            scale: vec3(rng),
            translation: vec3(rng),
            ..Default::default()
        }),
        vertices: some(rng, 3, 5, |rng| prop::Vertex {
            bones: [name(rng), name(rng)],
            weights: rng.random(),
            position: vec3(rng),
        }),
        normals: some(rng, 3, 5, vec3),
        uvs: some(rng, 3, 5, vec3),
        triangles: some(rng, 0, 4, |rng| prop::Triangle {
            vertices: corners(rng),
            normals: corners(rng),
            uvs: corners(rng),
            material: 0,
            smoothing: rng.random(),
        }),
        has_physics: rng.random(),
    };
    let materials = some(rng, 1, 3, |rng| prop::Material {
        name: name(rng),
        texture: name(rng),
        alpha_map: name(rng),
        environment_map: name(rng),
        shading: rng.random(),
        ambient: vec3(rng),
        diffuse: vec3(rng),
        specular: vec3(rng),
        shininess: rng.random(),
        opacity: rng.random(),
        two_sided: rng.random(),
        tiling: rng.random(),
        keyed: rng.random(),
        key_colour: rng.random(),
    });
    Prop { geometry, materials }
}

fn model(rng: &mut Rng) -> Model {
    let vertex = |rng: &mut Rng| cir::Vertex {
        positions: [vec3(rng), vec3(rng)],
        normal: vec3(rng),
        uv: Vec2::from_array(rng.random()),
        bones: [rng.random_range(0..4), rng.random_range(0..4)],
        weight: rng.random(),
    };
    let batch = |rng: &mut Rng| cir::Batch {
        material: 0,
        vertices: some(rng, 3, 5, vertex),
        triangles: vec![[0, 2, 1]],
    };
    let unknown = cir::GroupUnknown {
        absent: false,
        unnamed: some(rng, 0, 2, |rng| rng.random()),
        named: some(rng, 0, 2, |rng| (name(rng), rng.random(), rng.random())),
    };
    Model {
        materials: some(rng, 1, 2, |rng| cir::Material {
            name: name(rng),
            unknown: rng.random(),
            texture: name(rng),
            colour: vec3(rng),
        }),
        bones: [vec![3, 1], vec![], vec![], vec![2]]
            .map(|children| cir::Bone { name: name(rng), unknown: rng.random(), children })
            .into(),
        groups: vec![cir::Group { name: name(rng), batches: some(rng, 1, 2, batch), unknown }],
        unknown: cir::ModelUnknown {
            word: rng.random::<bool>().then(|| rng.random()),
            number: rng.random(),
            quads: some(rng, 0, 2, |rng| rng.random()),
        },
    }
}

fn animation(rng: &mut Rng) -> Animation {
    let key = |rng: &mut Rng| ani::Key {
        time_ms: rng.random(),
        rotation: Quat::from_array(rng.random()),
        position: vec3(rng),
    };
    let long = ani::Layout::Version256 { unknown: rng.random() };
    Animation {
        layout: if rng.random() { long } else { ani::Layout::Version3 },
        length_ms: rng.random(),
        tracks: some(rng, 1, 3, |rng| ani::Track {
            bone: rng.random(),
            keys: some(rng, 1, 3, key),
        }),
    }
}

macro_rules! round_trips {
    ($($test:ident $type:ident $make:ident;)*) => {$(
        #[test]
        fn $test() {
            for_seeds(40, |rng| {
                let value = $make(rng);
                let file = value.write().unwrap();
                assert_eq!($type::read(&file), Ok(value));
                // What is accepted is consistent enough to be written again.
                mutate(&file, 150, |bytes| $type::read(bytes).map(|v| v.write().unwrap()).is_ok());
            });
        }
    )*};
}

round_trips! {
    texture_sets_round_trip_and_survive_damage TextureSet texture_set;
    props_round_trip_and_survive_damage Prop prop;
    models_round_trip_and_survive_damage Model model;
    animations_round_trip_and_survive_damage Animation animation;
}

#[test]
fn biff_keeps_unknown_chunks_and_fields() {
    for_seeds(10, |rng| {
        let mut biff = Biff::read(&prop(rng).write().unwrap()).unwrap();
        let other = Chunk::new(Payload::Other { kind: 7, bytes: vec![0x0f; 9] }, biff.chunks);
        biff.chunks =
            vec![Chunk { unknown: 5, ..Chunk::new(Payload::Node(name(rng)), vec![other]) }];
        (biff.version, biff.unknown) = (rng.random_range(1..=2), rng.random());
        let geometry = biff.chunks[0].children[0].children[0].children.last_mut().unwrap();
        geometry.revision = 2 * (biff.version - 1);
        let file = biff.write().unwrap();
        let back = Biff::read(&file).unwrap();
        assert_eq!((back.unknown, back.chunks[0].unknown), (biff.unknown, 5));
        assert_eq!(back.write().unwrap(), file);
        assert!(back.into_payloads().eq(biff.into_payloads()));
        assert!(Prop::read(&file).is_ok());
    });
}

#[test]
fn a_chunk_is_read_by_its_fields_or_else_by_its_size() {
    let file = |size: &str, levels: &str, texels: &str| {
        hex(&format!(
            "42494646 01000000 00000000 00000000 01000000
             f0f0f0f0 82f0fa02 00000000 0a000000 01000000 0901 0800 0700 0f0f0f0f 01000000
             f0f0f0f0 80f0fa02 00000000 {size} 0200 6100 00 02000000 01000000 {levels} {texels}
             0f0f0f0f 00000000"
        ))
    };
    // A wrong size, then a last level whose height is held at 1.
    for file in [file("63000000", "01000000", "0001"), file("14000000", "02000000", "0001 00")] {
        let set = TextureSet::read(&file).unwrap();
        let expected = Picture::new(2, 1, vec![[9, 8, 7, 255], [0, 0, 0, 255]]);
        assert_eq!(Vec::from_iter(set.pictures()), [("a", vec![expected])]);
    }
}

#[test]
fn a_model_may_lack_its_last_lists_but_not_loop_its_skeleton() {
    for_seeds(1, |rng| {
        let mut model = model(rng);
        model.groups[0].unknown = Default::default();
        let file = model.write().unwrap();
        model.groups[0].unknown.absent = true;
        assert_eq!(Model::read(&file[..file.len() - 8]).as_ref(), Ok(&model));
        assert_eq!(model.bones_from_root(), [(0, None), (3, Some(0)), (1, Some(0)), (2, Some(3))]);
        model.bones[2].children.push(0);
        assert_eq!(model.write().unwrap_err().to_string(), "bone 0 stands twice in the skeleton");
    });
}

fn dds(format: [u32; 7], pixels: &str) -> Vec<u8> {
    let mut words = [0; 32];
    words[..8].copy_from_slice(&[u32::from_le_bytes(*b"DDS "), 124, 0x2_0000, 1, 2, 0, 0, 2]);
    words[20..27].copy_from_slice(&format);
    [words.map(u32::to_le_bytes).as_flattened(), &hex(pixels)].concat()
}

#[test]
fn dds_has_two_layouts() {
    let opaque = dds([0x40, 0, 24, 0xff_0000, 0xff00, 0xff, 0], "010203 040506 070809");
    let levels = Dds::read(&opaque).unwrap().levels;
    assert_eq!(levels[0].pixels(), [[3, 2, 1, 255], [6, 5, 4, 255]]);
    assert_eq!(levels[1].pixels(), [[9, 8, 7, 255]]);
    let alpha = dds([0x41, 0, 32, 0xff_0000, 0xff00, 0xff, 0xff00_0000], &"0000ff80".repeat(3));
    assert_eq!(Dds::read(&alpha).unwrap().levels[1].pixels(), [[255, 0, 0, 255]]);
    let compressed = Dds::read(&dds([4, u32::from_le_bytes(*b"DXT1"), 0, 0, 0, 0, 0], ""));
    assert!(compressed.unwrap_err().to_string().contains("uncompressed"));
    mutate(&alpha, 500, |bytes| Dds::read(bytes).is_ok());
}

#[test]
fn damaged_pictures_and_sounds_are_survived() {
    mutate(&hex(XMG), 1000, |bytes| Xmg::decode(bytes, Colours::Jfif).is_ok());
    let iss = Iss::adpcm("a", 22050, 2, &[99; 40]).unwrap().write().unwrap();
    mutate(&iss, 1000, |bytes| iss::sound(bytes).and_then(|sound| sound.samples()).is_ok());
}

/// The probe's files were written by another program, and ScummVM plays them.
#[test]
fn the_probes_assets_are_rewritten_byte_for_byte() {
    let game = Vfs::folder(concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/probe/game").as_ref());
    let mut files = game.files().files;
    let archives = files.iter().filter(|found| found.name.ends_with(b".xarc"));
    let members =
        archives.flat_map(|found| Vfs::archive(found.open_archive().unwrap()).files().files);
    files.extend(Vec::from_iter(members));
    let mut kinds = std::collections::BTreeSet::new();
    for found in files {
        let bytes = found.open().unwrap().read_all().unwrap();
        let (kind, rewritten) = match found.name.rsplit(|&byte| byte == b'.').next().unwrap() {
            b"xmg" => ("xmg", Xmg::read(&bytes).unwrap().write()),
            b"iss" => ("iss", Iss::read(&bytes).unwrap().write()),
            b"cir" => ("cir", Model::read(&bytes).unwrap().write()),
            b"ani" => ("ani", Animation::read(&bytes).unwrap().write()),
            _ if bytes.starts_with(b"BIFF") => ("biff", Biff::read(&bytes).unwrap().write()),
            _ => continue,
        };
        assert!(rewritten.unwrap() == bytes, "{}", found.location());
        kinds.insert(kind);
    }
    assert_eq!(kinds.len(), 5);
}
