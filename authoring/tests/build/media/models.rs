//! glTF's ways to cover a mesh, each on a square whose texture runs once across it.

use super::*;
use glam::Vec2;
use serde_json::{Value, json};
use wayfarer_core::vfs::Xarc;
use wayfarer_stark::format::asset::{Model, TextureSet, cir};

/// Sources with the square, after setting some values of its JSON, each named by a path.
fn square(changes: &[(&str, Value)]) -> Sources {
    let positions = [0_u8, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0];
    let uvs = [0, 0, 1, 0, 0, 1, 1, 1];
    let next_tile = [1, 0, 2, 0, 1, 1, 2, 1];
    let numbers = [&positions[..], &uvs, &next_tile].concat();
    let bytes: Vec<_> = numbers.iter().flat_map(|&it| f32::from(it).to_le_bytes()).collect();
    let accessor = |offset: u32, shape: &str| {
        json!({ "bufferView": 0, "byteOffset": offset, "componentType": 5126, "count": 4,
                "type": shape, "min": [0, 0, 0], "max": [1, 1, 0] })
    };
    let mut file = json!({
        "asset": { "version": "2.0" },
        "scenes": [{ "nodes": [0] }],
        "nodes": [{ "mesh": 0 }],
        "meshes": [{ "primitives": [
            { "attributes": { "POSITION": 0, "TEXCOORD_0": 1, "TEXCOORD_1": 2 }, "mode": 5, "material": 0 },
            { "attributes": { "POSITION": 0, "TEXCOORD_0": 1, "TEXCOORD_1": 2 }, "mode": 6, "material": 0 },
        ] }],
        "materials": [{ "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 } } }],
        "textures": [{ "source": 0, "sampler": 0 }],
        "samplers": [{}],
        "images": [{ "uri": "corner.jpg" }],
        "accessors": [accessor(0, "VEC3"), accessor(48, "VEC2"), accessor(80, "VEC2")],
        "bufferViews": [{ "buffer": 0, "byteLength": bytes.len() }],
        "buffers": [{ "uri": "square.bin", "byteLength": bytes.len() }],
    });
    for (path, value) in changes {
        let slot = path.split('/').fold(&mut file, |at, key| match key.parse::<usize>() {
            Ok(index) => &mut at[index],
            Err(_) => &mut at[key],
        });
        *slot = value.clone();
    }
    tiny("characters.a.model = 'a.gltf'", "")
        .with("a.gltf", file.to_string())
        .with("square.bin", bytes)
        .with("corner.jpg", art::CORNER)
}

const BASE: &str = "materials/0/pbrMetallicRoughness";
const TEXTURE: &str = "materials/0/pbrMetallicRoughness/baseColorTexture";

fn member(changes: &[(&str, Value)], ending: &[u8]) -> Vec<u8> {
    let members =
        Xarc::parse(&build(&square(changes)).files["global/global.xarc"]).unwrap().members;
    members.into_iter().find(|it| it.name.ends_with(ending)).unwrap().data
}

fn batch(changes: &[(&str, Value)]) -> cir::Batch {
    Model::read(&member(changes, b".cir")).unwrap().batches()[0].clone()
}

fn transformed(transform: Value) -> Value {
    json!({ "index": 0, "extensions": { "KHR_texture_transform": transform } })
}

#[test]
fn strips_and_fans_are_triangles_with_flat_normals() {
    let batch = batch(&[]);
    assert_eq!(batch.triangles[..3], [[0, 1, 2], [1, 3, 2], [5, 6, 4]]);
    // The fan's second triangle folds back, so it shares no vertex with its first.
    let normals =
        batch.triangles.iter().map(|it| it.map(|it| batch.vertices[it as usize].normal.z.round()));
    assert_eq!(normals.collect::<Vec<_>>(), [[1.0; 3], [1.0; 3], [1.0; 3], [-1.0; 3]]);
    assert_eq!(warnings(&square(&[])), "");
}

#[test]
fn a_texture_lies_where_the_file_puts_it() {
    // At the corner whose first coordinates are (1, 0).
    let uv = |changes: &[(&str, Value)]| batch(changes).vertices[1].uv;
    let second = || (TEXTURE, json!({ "index": 0, "texCoord": 1 }));
    assert_eq!(uv(&[second()]), Vec2::new(1.0, 0.0));
    assert_eq!(uv(&[second(), ("samplers/0/wrapS", json!(33648))]), Vec2::new(2.0, 0.0));
    assert_eq!(batch(&[second(), ("samplers/0/wrapS", json!(33071))]).vertices[0].uv.x, 1.0);
    // The example in the extension's specification, which shows the lower left quarter, turned.
    let turned =
        json!({ "offset": [0, 1], "rotation": std::f32::consts::FRAC_PI_2, "scale": [0.5, 0.5] });
    let required = ("extensionsRequired", json!(["KHR_texture_transform"]));
    assert!(uv(&[(TEXTURE, transformed(turned)), required]).abs_diff_eq(Vec2::new(0.0, 0.5), 1e-5));
}

#[test]
fn the_base_colour_multiplies_the_texture() {
    let factor = format!("{BASE}/baseColorFactor");
    let set = TextureSet::read(&member(&[(&factor, json!([0.2159, 1, 1, 1]))], b".tm")).unwrap();
    let (_, levels) = set.pictures().next().unwrap();
    // sRGB's 128 is 0.2159 of full light.
    assert!(levels[0].pixel(2, 2)[0].abs_diff(128) < 6 && levels[0].pixel(30, 14)[2] > 240);
}

#[test]
fn what_a_model_loses_is_said_once() {
    for (path, value, expected) in [
        ("meshes/0/primitives/1/mode", json!(1), "points and lines are left out"),
        ("meshes/0/primitives/0/attributes/COLOR_0", json!(0), "vertex colours are left out"),
        ("meshes/0/weights", json!([0.5]), "shape keys are left out"),
        ("materials/0/alphaMode", json!("BLEND"), "transparency is left out"),
        ("materials/0/extensions/KHR_materials_unlit", json!({}), "unlit is left out"),
        (TEXTURE, json!({ "index": 0, "texCoord": 2 }), "no TEXCOORD_2"),
        (TEXTURE, transformed(json!({ "scale": [3, 3] })), "reaches over the edge"),
    ] {
        assert_says(&warnings(&square(&[(path, value)])), expected);
    }
    let packed = square(&[("extensionsRequired", json!(["KHR_draco_mesh_compression"]))]);
    assert_says(&mistakes(&packed), "needs the glTF extension KHR_draco_mesh_compression");
}
