//! Skinned models and their animations in glTF. The game's model space is left-handed, so X is
//! mirrored on the way.

use super::glb::{Glb, METRES_PER_UNIT, finite};
use super::kit::Textures;
use super::mesh::{self, Corner};
use glam::{Mat4, Quat, Vec3, Vec4};
use serde_json::{Value, json};
use std::collections::BTreeMap;
use wayfarer_core::{Result, limits};
use wayfarer_stark::format::asset::ani::{Animation, Key};
use wayfarer_stark::format::asset::cir::{Batch, Model, Vertex};

const MIRROR: Vec3 = Vec3::new(-1.0, 1.0, 1.0);

pub fn model(
    title: &str,
    model: &Model,
    animations: &[(String, &Animation)],
    textures: &Textures,
) -> Result<Vec<u8>> {
    let (mut glb, pose) = (Glb::default(), bind_pose(model, animations));
    let mut children = vec![Vec::new(); model.bones.len()];
    let mut tops = Vec::from_iter(0..model.bones.len());
    for (bone, parent) in model.bones_from_root() {
        if let Some(parent) = parent {
            children[parent].push(bone);
            tops.retain(|&top| top != bone);
        }
    }
    for (number, bone) in model.bones.iter().enumerate() {
        let name = if bone.name.is_empty() { bone_name(number) } else { bone.name.clone() };
        let (rotation, position) = pose[number];
        let mut node = parent_node(&name, &children[number]);
        node["rotation"] = json!(rotation.to_array());
        node["translation"] = json!(position.to_array());
        glb.push("nodes", node);
    }
    let skeleton = glb.push("nodes", parent_node("skeleton", &tops));

    let placed = in_model_space(model, &pose);
    let (mut materials, mut primitives) = (BTreeMap::new(), Vec::new());
    for batch in model.batches().iter().filter(|batch| !batch.triangles.is_empty()) {
        let look = &model.materials[batch.material as usize];
        let material = match materials.get(&batch.material) {
            Some(&known) => known,
            None => mesh::material(&mut glb, &look.name, &look.texture, look.colour, textures)?,
        };
        materials.insert(batch.material, material);
        primitives.push(skinned_primitive(&mut glb, batch, &placed, material));
    }
    let mut body = mesh::mesh_node(&mut glb, title, primitives);
    if !materials.is_empty() {
        let inverse = |&(turn, place): &Joint| {
            Mat4::from_rotation_translation(turn.conjugate(), turn.conjugate() * -place)
                .to_cols_array()
        };
        let inverses = glb.floats(&Vec::from_iter(placed.iter().map(inverse)));
        let joints = Vec::from_iter(0..model.bones.len());
        body["skin"] =
            glb.push("skins", json!({ "joints": joints, "inverseBindMatrices": inverses })).into();
    }
    let body = glb.push("nodes", body);
    for (name, animation) in animations {
        add_animation(&mut glb, name, animation, model.bones.len());
    }
    glb.finish(&[skeleton, body])
}

/// An animation with no model: a row of bones, named as a model's are.
pub fn animation(title: &str, animation: &Animation) -> Result<Vec<u8>> {
    let bones = animation.tracks.iter().map(|track| u64::from(track.bone) + 1).max().unwrap_or(0);
    limits::MODEL_BONES.check(bones)?;
    let mut glb = Glb::default();
    let nodes =
        (0..bones as usize).map(|bone| glb.push("nodes", parent_node(&bone_name(bone), &[])));
    let nodes = Vec::from_iter(nodes);
    let skeleton = glb.push("nodes", parent_node("skeleton", &nodes));
    add_animation(&mut glb, title, animation, nodes.len());
    glb.finish(&[skeleton])
}

fn bone_name(number: usize) -> String {
    format!("bone {number}")
}

fn parent_node(name: &str, children: &[usize]) -> Value {
    if children.is_empty() {
        json!({ "name": name })
    } else {
        json!({ "name": name, "children": children })
    }
}

/// A bone's rotation and position, in glTF's space.
type Joint = (Quat, Vec3);

fn point(position: Vec3) -> Vec3 {
    position.map(finite) * MIRROR * METRES_PER_UNIT
}

fn joint(key: &Key) -> Joint {
    let mirrored = Vec4::from(key.rotation) * Vec4::new(1.0, -1.0, -1.0, 1.0);
    (Quat::from_vec4(mirrored.normalize_or(Vec4::W)), point(key.position))
}

/// The keys of each bone. A bone without any rests at its parent.
fn tracks(animation: &Animation, bones: usize) -> Vec<Vec<Key>> {
    let mut tracks = vec![vec![Key::default()]; bones];
    for track in animation.tracks.iter().filter(|track| !track.keys.is_empty()) {
        if let Some(keys) = tracks.get_mut(track.bone as usize) {
            keys.clone_from(&track.keys);
        }
    }
    tracks
}

/// A model stores a vertex once for each of its two bones, and glTF stores it once. So the pose to
/// bind in is the one that brings the two copies closest: the start of some animation, or that
/// with every joint straight.
fn bind_pose(model: &Model, animations: &[(String, &Animation)]) -> Vec<Joint> {
    let candidates = animations.iter().flat_map(|(_, animation)| {
        let start =
            Vec::from_iter(tracks(animation, model.bones.len()).iter().map(|keys| joint(&keys[0])));
        [start.iter().map(|&(_, position)| (Quat::IDENTITY, position)).collect(), start]
    });
    let scored = candidates.map(|pose| {
        let placed = in_model_space(model, &pose);
        let vertices = model.batches().iter().flat_map(|batch| &batch.vertices);
        let gaps = vertices.map(|vertex| {
            let ([a, b], weight) = (copies(vertex, &placed), weight(vertex));
            a.distance(b) * weight * (1.0 - weight)
        });
        (gaps.sum::<f32>(), pose)
    });
    let best = scored.min_by(|a, b| a.0.total_cmp(&b.0));
    best.map_or_else(|| vec![Joint::default(); model.bones.len()], |(_, pose)| pose)
}

fn in_model_space(model: &Model, pose: &[Joint]) -> Vec<Joint> {
    let mut placed = pose.to_vec();
    for (bone, parent) in model.bones_from_root() {
        if let Some((turn, place)) = parent.map(|parent| placed[parent]) {
            placed[bone] = ((turn * pose[bone].0).normalize(), place + turn * pose[bone].1);
        }
    }
    placed
}

/// Where each of its bones puts a vertex.
fn copies(vertex: &Vertex, placed: &[Joint]) -> [Vec3; 2] {
    [0, 1].map(|at| {
        let (turn, place) = placed[vertex.bones[at] as usize];
        turn * point(vertex.positions[at]) + place
    })
}

fn weight(vertex: &Vertex) -> f32 {
    finite(vertex.weight).clamp(0.0, 1.0)
}

fn skinned_primitive(glb: &mut Glb, batch: &Batch, placed: &[Joint], material: usize) -> Value {
    let corners = Vec::from_iter(batch.vertices.iter().map(|vertex| {
        let blend = |[a, b]: [Vec3; 2]| b.lerp(a, weight(vertex));
        let normals = vertex.bones.map(|bone| placed[bone as usize].0 * (vertex.normal * MIRROR));
        Corner { position: blend(copies(vertex, placed)), normal: blend(normals), uv: vertex.uv }
    }));
    // glTF wants no joint twice, and joint 0 wherever the weight is 0.
    let influence = |vertex: &Vertex| match (vertex.bones.map(|bone| bone as u16), weight(vertex)) {
        ([_, only], 0.0) | ([only, _], 1.0) => ([only, 0, 0, 0], [1.0, 0.0, 0.0, 0.0]),
        ([a, b], _) if a == b => ([a, 0, 0, 0], [1.0, 0.0, 0.0, 0.0]),
        ([a, b], weight) => ([a, b, 0, 0], [weight, 1.0 - weight, 0.0, 0.0]),
    };
    let (joints, weights): (Vec<_>, Vec<_>) = batch.vertices.iter().map(influence).unzip();
    let mut primitive = mesh::primitive(glb, &corners, batch.triangles.iter().copied(), material);
    primitive["attributes"]["JOINTS_0"] = glb.joints(&joints).into();
    primitive["attributes"]["WEIGHTS_0"] = glb.attribute(&weights).into();
    primitive
}

/// Bone n is node n.
fn add_animation(glb: &mut Glb, name: &str, animation: &Animation, bones: usize) {
    let (mut samplers, mut channels) = (Vec::new(), Vec::new());
    for (bone, keys) in tracks(animation, bones).into_iter().enumerate() {
        // glTF has no length of its own, so the last pose is held to the end; and times must rise.
        let end = Key { time_ms: animation.length_ms, ..keys[keys.len() - 1] };
        let (mut times, mut rotations, mut positions) =
            (Vec::<[f32; 1]>::new(), Vec::new(), Vec::new());
        for key in keys.iter().chain([&end]) {
            let (time, (rotation, position)) = (key.time_ms as f32 / 1000.0, joint(key));
            if times.last().is_none_or(|&[last]| last < time) {
                times.push([time]);
                rotations.push(rotation.to_array());
                positions.push(position.to_array());
            }
        }
        let input = glb.floats(&times);
        let outputs =
            [("rotation", glb.floats(&rotations)), ("translation", glb.floats(&positions))];
        for (path, output) in outputs {
            channels.push(
                json!({ "sampler": samplers.len(), "target": { "node": bone, "path": path } }),
            );
            samplers.push(json!({ "input": input, "output": output }));
        }
    }
    if !channels.is_empty() {
        glb.push("animations", json!({ "name": name, "samplers": samplers, "channels": channels }));
    }
}
