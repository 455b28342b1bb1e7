//! The large game's actor, as glTF: ten textured and skinned limbs of 300 triangles each.

use super::art::noise;
use anyhow::Result;
use glam::{Mat4, Quat, Vec2, Vec3, vec2, vec3};
use serde_json::{Value, json};
use std::f32::consts::{PI, TAU};
use wayfarer_authoring::build::Sources;
use wayfarer_core::gfx::Alpha;

const RINGS: u32 = 10;
const SEGMENTS: u32 = 15;
const KEYS: u32 = 30;

/// A limb's parent, its joint, its length up from there and its radius, in metres.
const LIMBS: [(usize, Vec3, f32, f32); 10] = [
    (0, vec3(0.0, 0.85, 0.0), 0.7, 0.2),
    (0, vec3(0.0, 1.5, 0.0), 0.28, 0.11),
    (0, vec3(-0.21, 1.43, 0.0), -0.36, 0.07),
    (0, vec3(0.21, 1.43, 0.0), -0.36, 0.07),
    (2, vec3(-0.21, 1.13, 0.0), -0.36, 0.06),
    (3, vec3(0.21, 1.13, 0.0), -0.36, 0.06),
    (0, vec3(-0.1, 0.95, 0.0), -0.54, 0.11),
    (0, vec3(0.1, 0.95, 0.0), -0.54, 0.11),
    (6, vec3(-0.1, 0.5, 0.0), -0.5, 0.08),
    (7, vec3(0.1, 0.5, 0.0), -0.5, 0.08),
];

/// Each clip's name, and how far the limbs swing in it.
const CLIPS: [(&str, f32); 4] = [("idle", 0.08), ("talk", 0.15), ("walk", 0.35), ("run", 0.6)];

/// The numbers of a glTF file, with one view for each accessor.
#[derive(Default)]
struct Buffer {
    bytes: Vec<u8>,
    views: Vec<Value>,
    accessors: Vec<Value>,
}

impl Buffer {
    fn add(&mut self, shape: &str, component: u32, count: usize, bytes: Vec<u8>) -> usize {
        let number = self.views.len();
        self.views.push(
            json!({ "buffer": 0, "byteOffset": self.bytes.len(), "byteLength": bytes.len() }),
        );
        self.accessors.push(
            json!({ "bufferView": number, "type": shape, "componentType": component, "count": count }),
        );
        self.bytes.extend(bytes);
        number
    }

    fn floats<const N: usize>(&mut self, shape: &str, values: &[[f32; N]]) -> usize {
        let bytes = values.as_flattened().iter().flat_map(|it| it.to_le_bytes());
        self.add(shape, 5126, values.len(), bytes.collect())
    }

    fn shorts<const N: usize>(&mut self, shape: &str, values: &[[u16; N]]) -> usize {
        let bytes = values.as_flattened().iter().flat_map(|it| it.to_le_bytes());
        self.add(shape, 5123, values.len(), bytes.collect())
    }
}

/// Adds `actor.gltf` and the files that it names.
pub fn add(sources: Sources, detail: u32) -> Result<Sources> {
    let mut buffer = Buffer::default();
    let node = |(bone, &(parent, joint, ..)): (usize, &(usize, Vec3, f32, f32))| {
        let from = if bone == 0 { Vec3::ZERO } else { LIMBS[parent].1 };
        let children = Vec::from_iter((1..LIMBS.len()).filter(|&it| LIMBS[it].0 == bone));
        json!({ "translation": (joint - from).to_array(), "children": children })
    };
    let mut nodes: Vec<_> = LIMBS.iter().enumerate().map(node).collect();
    nodes.push(json!({ "mesh": 0, "skin": 0 }));
    let unbind = LIMBS.map(|(_, joint, ..)| Mat4::from_translation(-joint).to_cols_array());
    let unbind = buffer.floats("MAT4", &unbind);
    let (body, clips) = (body(&mut buffer), CLIPS.map(|it| clip(&mut buffer, it)));
    let gltf = json!({
        "asset": { "version": "2.0" },
        "scenes": [{ "nodes": [0, LIMBS.len()] }],
        "nodes": nodes,
        "meshes": [{ "primitives": [body] }],
        "skins": [{ "joints": Vec::from_iter(0..LIMBS.len()), "inverseBindMatrices": unbind }],
        "animations": clips,
        "materials": [{ "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 } } }],
        "textures": [{ "source": 0 }],
        "images": [{ "uri": "skin.png" }],
        "buffers": [{ "uri": "actor.bin", "byteLength": buffer.bytes.len() }],
        "bufferViews": buffer.views,
        "accessors": buffer.accessors,
    });
    let side = if detail > 1 { 512 } else { 256 };
    let skin = noise(side, side, 40).to_png(Alpha::Straight)?;
    Ok(sources
        .with("actor.gltf", gltf.to_string())
        .with("actor.bin", buffer.bytes)
        .with("skin.png", skin))
}

fn body(buffer: &mut Buffer) -> Value {
    let (mut points, mut normals, mut uvs) = (Vec::new(), Vec::new(), Vec::new());
    let (mut joints, mut weights, mut corners) = (Vec::new(), Vec::new(), Vec::new());
    for (bone, (parent, joint, length, radius)) in (0..).zip(LIMBS) {
        let (first, row) = (points.len() as u32, SEGMENTS + 1);
        for index in 0..(RINGS + 1) * row {
            let uv =
                vec2((index % row) as f32 / SEGMENTS as f32, (index / row) as f32 / RINGS as f32);
            let (round, girth) = (Vec2::from_angle(uv.x * TAU), (uv.y * PI).sin().abs().sqrt());
            let normal = vec3(round.x, 0.0, round.y);
            let own = if bone == 0 { 1.0 } else { (0.5 + uv.y).min(1.0) };
            points.push((joint + normal * girth * radius + Vec3::Y * uv.y * length).to_array());
            normals.push(normal.to_array());
            uvs.push(uv.to_array());
            joints.push([bone, parent as u16, 0, 0]);
            weights.push([own, 1.0 - own, 0.0, 0.0]);
        }
        for at in (0..RINGS * SEGMENTS).map(|cell| first + cell + cell / SEGMENTS) {
            corners.extend([0, 1, row, 1, row + 1, row].map(|step| [(at + step) as u16]));
        }
    }
    let positions = buffer.floats("VEC3", &points);
    buffer.accessors[positions]["min"] = json!([-1, 0, -1]);
    buffer.accessors[positions]["max"] = json!([1, 2, 1]);
    json!({
        "material": 0,
        "indices": buffer.shorts("SCALAR", &corners),
        "attributes": {
            "POSITION": positions,
            "NORMAL": buffer.floats("VEC3", &normals),
            "TEXCOORD_0": buffer.floats("VEC2", &uvs),
            "JOINTS_0": buffer.shorts("VEC4", &joints),
            "WEIGHTS_0": buffer.floats("VEC4", &weights),
        },
    })
}

/// One second in which every limb swings.
fn clip(buffer: &mut Buffer, (name, swing): (&str, f32)) -> Value {
    let times = Vec::from_iter((0..=KEYS).map(|key| [key as f32 / KEYS as f32]));
    let input = buffer.floats("SCALAR", &times);
    let track = |bone: usize| {
        let reach = if bone < 2 { swing / 6.0 } else { swing };
        let turn = |&[time]: &[f32; 1]| {
            Quat::from_rotation_x((time * TAU + bone as f32 * PI).sin() * reach).to_array()
        };
        let output = buffer.floats("VEC4", &Vec::from_iter(times.iter().map(turn)));
        let channel = json!({ "sampler": bone, "target": { "node": bone, "path": "rotation" } });
        (json!({ "input": input, "output": output }), channel)
    };
    let (samplers, channels): (Vec<_>, Vec<_>) = (0..LIMBS.len()).map(track).unzip();
    json!({ "name": name, "samplers": samplers, "channels": channels })
}
