//! Extracted glTF files, read back by another reader and posed by glTF's own rules.

use glam::{Mat4, Quat, Vec3};
use gltf::animation::util::ReadOutputs;
use std::path::Path;
use wayfarer_authoring::extract::{Event, Options, extract};
use wayfarer_core::hash;
use wayfarer_core::vfs::Archive;
use wayfarer_stark::format::asset::{Animation, Model};

const PROBE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/probe/game");

fn extracted(source: &Path, name: &str) -> gltf::Gltf {
    let out = tempfile::tempdir().unwrap();
    let mut report = |event: Event| assert!(matches!(event, Event::Progress { .. }));
    extract(source, out.path(), Options::default(), &mut report).unwrap();
    gltf::Gltf::from_slice(&std::fs::read(out.path().join(name)).unwrap()).unwrap()
}

/// Each bone's matrix in model space, from each one's matrix in its parent's.
fn compose(model: &Model, mut bones: Vec<Mat4>) -> Vec<Mat4> {
    for (bone, parent) in model.bones_from_root() {
        bones[bone] = parent.map_or(Mat4::IDENTITY, |parent| bones[parent]) * bones[bone];
    }
    bones
}

/// The vertices at the second key of each track, in the game's space.
fn posed_by_stark(model: &Model, animation: &Animation) -> Vec<Vec3> {
    let mut bones = vec![Mat4::IDENTITY; model.bones.len()];
    for track in &animation.tracks {
        let key = track.keys.get(1).unwrap_or(&track.keys[0]);
        bones[track.bone as usize] = Mat4::from_rotation_translation(key.rotation, key.position);
    }
    let bones = compose(model, bones);
    let vertices = model.batches().iter().flat_map(|batch| &batch.vertices);
    let posed = vertices.map(|vertex| {
        let [a, b] = [0, 1]
            .map(|at| bones[vertex.bones[at] as usize].transform_point3(vertex.positions[at]));
        b.lerp(a, vertex.weight)
    });
    posed.collect()
}

/// The same from the glTF file, in its space.
fn posed_by_gltf(model: &Model, file: &gltf::Gltf, animation: &str) -> Vec<Vec3> {
    let blob = |_: gltf::Buffer| file.blob.as_deref();
    let mut joints = vec![(Quat::IDENTITY, Vec3::ZERO); model.bones.len()];
    for channel in file.animations().find(|it| it.name() == Some(animation)).unwrap().channels() {
        let joint = &mut joints[channel.target().node().index()];
        match channel.reader(blob).read_outputs().unwrap() {
            ReadOutputs::Rotations(keys) => {
                joint.0 = Quat::from_array(keys.into_f32().nth(1).unwrap())
            }
            ReadOutputs::Translations(mut keys) => joint.1 = keys.nth(1).unwrap().into(),
            _ => panic!("an unexpected channel"),
        }
    }
    let bones = compose(
        model,
        joints.iter().map(|&(q, p)| Mat4::from_rotation_translation(q, p)).collect(),
    );
    let skin = file.skins().next().unwrap();
    let inverses = skin.reader(blob).read_inverse_bind_matrices().unwrap();
    let skin = Vec::from_iter(
        bones.iter().zip(inverses).map(|(bone, it)| *bone * Mat4::from_cols_array_2d(&it)),
    );
    let mut posed = Vec::new();
    for primitive in file.meshes().next().unwrap().primitives() {
        let reader = primitive.reader(blob);
        let influences = reader
            .read_joints(0)
            .unwrap()
            .into_u16()
            .zip(reader.read_weights(0).unwrap().into_f32());
        for (position, (joints, weights)) in reader.read_positions().unwrap().zip(influences) {
            let share = |at: usize| {
                skin[usize::from(joints[at])].transform_point3(position.into()) * weights[at]
            };
            posed.push((0..4).map(share).sum());
        }
    }
    posed
}

#[test]
fn a_model_moves_as_it_does_in_the_game() {
    let path = Path::new(PROBE).join("global/global.xarc");
    let (archive, file) = (Archive::open_path(&path).unwrap(), extracted(&path, "wren.glb"));
    let model = Model::read(&archive.read_member("wren.cir").unwrap()).unwrap();
    assert_eq!(file.animations().len(), 5);
    assert!(file.materials().any(|it| it.pbr_metallic_roughness().base_color_texture().is_some()));
    for name in ["wren_walk", "wren_gesture"] {
        let animation =
            Animation::read(&archive.read_member(format!("{name}.ani")).unwrap()).unwrap();
        let (theirs, ours) =
            (posed_by_stark(&model, &animation), posed_by_gltf(&model, &file, name));
        assert_eq!(theirs.len(), ours.len());
        for (game, gltf) in theirs.into_iter().zip(ours) {
            assert!(
                game.distance(gltf * Vec3::new(-100.0, 100.0, 100.0)) < 0.01,
                "{game} and {gltf}"
            );
        }
    }
}

#[test]
fn a_loose_model_finds_its_neighbours_and_an_animation_stands_alone() {
    let archive = Archive::open_path(&Path::new(PROBE).join("global/global.xarc")).unwrap();
    let folder = tempfile::tempdir().unwrap();
    for name in ["wren.cir", "wren_body.tm", "wren_run.ani"] {
        std::fs::write(folder.path().join(name), archive.read_member(name).unwrap()).unwrap();
    }
    let model = extracted(&folder.path().join("wren.cir"), "wren.glb");
    assert_eq!((model.animations().len(), model.images().len() > 0), (1, true));
    let alone = extracted(&folder.path().join("wren_run.ani"), "wren_run.glb");
    assert_eq!((alone.animations().len(), alone.meshes().len()), (1, 0));
}

#[test]
fn damaged_models_give_a_valid_file_or_a_fault() {
    let archive = Archive::open_path(&Path::new(PROBE).join("global/global.xarc")).unwrap();
    let (folder, out) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let mut converted = 0;
    for seed in 0..40 {
        for name in ["wren.cir", "wren_run.ani", "global.xrc"] {
            let mut bytes = archive.read_member(name).unwrap();
            let at = hash::mix(seed, 0) as usize % (bytes.len() - 8);
            bytes[at..at + 8].fill([0, 0x7f, 0xff][seed as usize % 3]);
            std::fs::write(folder.path().join(name), bytes).unwrap();
        }
        extract(folder.path(), out.path(), Options::default(), &mut |_| {}).unwrap();
        if let Ok(file) = std::fs::read(out.path().join("wren.glb")) {
            gltf::Gltf::from_slice(&file).unwrap();
            std::fs::remove_file(out.path().join("wren.glb")).unwrap();
            converted += 1;
        }
    }
    assert!((1..40).contains(&converted), "{converted}");
}
