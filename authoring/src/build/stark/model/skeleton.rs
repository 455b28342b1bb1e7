//! The nodes of a glTF scene as bones, and its animations as theirs.

use super::{Rig, motion};
use glam::{Mat4, Quat, Vec3, Vec4};
use gltf::animation::{Interpolation, Property, util::ReadOutputs};
use std::collections::BTreeSet;
use wayfarer_core::{Error, Result, limits};
use wayfarer_stark::format::asset::Animation;

/// Between keys this far apart, a parent that is no bone cannot bend a limb's path visibly.
const SAMPLE_MS: usize = 50;
const LONGEST_MS: u32 = 600_000;

pub struct Skeleton<'a> {
    /// Parents first, each with its parent's position in this list.
    pub nodes: Vec<(gltf::Node<'a>, Option<usize>)>,
    /// From glTF's space to Stark's: a mirror and a scale.
    pub to_stark: Vec3,
    /// By position in `nodes`.
    pub rest: Vec<Mat4>,
    /// For each bone after the root, its position in `nodes` and its parent bone.
    bones: Vec<(usize, usize)>,
}

struct Channel {
    node: usize,
    property: Property,
    interpolation: Interpolation,
    times: Vec<u32>,
    values: Vec<Vec4>,
}

impl<'a> Skeleton<'a> {
    /// The bones are the joints of skins and the nodes that carry a rigid mesh.
    pub fn new(document: &'a gltf::Document, scale: f32) -> Result<Self> {
        let scene = document.default_scene().or_else(|| document.scenes().next());
        let mut waiting: Vec<_> =
            scene.iter().flat_map(gltf::Scene::nodes).map(|it| (it, None)).collect();
        let (mut nodes, mut seen) = (Vec::new(), BTreeSet::new());
        while let Some((node, parent)) = waiting.pop() {
            if !seen.insert(node.index()) {
                return Err(Error::invalid("a node has two parents, or is its own ancestor"));
            }
            waiting.extend(node.children().map(|it| (it, Some(nodes.len()))));
            nodes.push((node, parent));
            limits::MODEL_BONES.check(nodes.len())?;
        }
        let skins = nodes.iter().filter_map(|(node, _)| node.skin());
        let joints: BTreeSet<_> =
            skins.flat_map(|skin| skin.joints().map(|it| it.index()).collect::<Vec<_>>()).collect();
        let (mut bones, mut nearest_bone) = (Vec::new(), Vec::new());
        for (at, (node, parent)) in nodes.iter().enumerate() {
            let above = parent.map_or(0, |it| nearest_bone[it]);
            let is_bone =
                joints.contains(&node.index()) || (node.mesh().is_some() && node.skin().is_none());
            bones.extend(is_bone.then_some((at, above)));
            nearest_bone.push(if is_bone { bones.len() } else { above });
        }
        let mut skeleton = Self {
            nodes,
            to_stark: Vec3::new(-100.0, 100.0, 100.0) * scale,
            rest: Vec::new(),
            bones,
        };
        skeleton.rest = skeleton.placed(&[], 0);
        Ok(skeleton)
    }

    pub fn rig(&self) -> Rig {
        let joint = |at: usize| self.rest[at].w_axis.truncate() * self.to_stark;
        Rig::new(
            self.bones
                .iter()
                .map(|&(at, parent)| (self.nodes[at].0.name().unwrap_or(""), parent, joint(at))),
        )
    }

    /// The bone that a node is, and where that rests.
    pub fn bone_of(&self, node: &gltf::Node) -> Option<(usize, Mat4)> {
        let found =
            self.bones.iter().position(|&(at, _)| self.nodes[at].0.index() == node.index())?;
        Some((found + 1, self.rest[self.bones[found].0]))
    }

    /// Every node's transform in the scene at one moment.
    fn placed(&self, channels: &[Channel], ms: u32) -> Vec<Mat4> {
        let mut placed: Vec<Mat4> = Vec::with_capacity(self.nodes.len());
        for (node, parent) in &self.nodes {
            let (translation, rotation, scale) = node.transform().decomposed();
            let (mut translation, mut rotation) = (Vec3::from(translation), Vec4::from(rotation));
            for channel in channels.iter().filter(|it| it.node == node.index()) {
                match channel.property {
                    Property::Translation => translation = channel.value(ms).truncate(),
                    _ => rotation = channel.value(ms),
                }
            }
            let local =
                Mat4::from_scale_rotation_translation(scale.into(), unit(rotation), translation);
            placed.push(parent.map_or(local, |it| placed[it] * local));
        }
        placed
    }

    /// Bones cannot change their size, so only turns and moves are read.
    pub fn clip(&self, animation: &gltf::Animation, buffers: &[Vec<u8>]) -> Result<Animation> {
        let mut channels = Vec::new();
        for channel in animation.channels() {
            let reader = channel.reader(|buffer| buffers.get(buffer.index()).map(Vec::as_slice));
            let values: Vec<Vec4> = match reader.read_outputs() {
                Some(ReadOutputs::Translations(values)) => {
                    values.map(|it| Vec3::from(it).extend(0.0)).collect()
                }
                Some(ReadOutputs::Rotations(values)) => values.into_f32().map(Vec4::from).collect(),
                _ => continue,
            };
            let times: Vec<_> = reader
                .read_inputs()
                .into_iter()
                .flatten()
                .map(|it| (it * 1000.0).round() as u32)
                .collect();
            let interpolation = channel.sampler().interpolation();
            let per_key = if interpolation == Interpolation::CubicSpline { 3 } else { 1 };
            if times.is_empty()
                || !times.is_sorted()
                || values.len() != times.len() * per_key
                || times.last() > Some(&LONGEST_MS)
            {
                return Err(Error::invalid(
                    "its keys are incomplete, out of order or longer than ten minutes",
                ));
            }
            let (node, property) = (channel.target().node().index(), channel.target().property());
            channels.push(Channel { node, property, interpolation, times, values });
        }
        let mut times: BTreeSet<u32> =
            channels.iter().flat_map(|it| it.times.iter().copied()).collect();
        let steps = channels.iter().filter(|it| it.interpolation == Interpolation::Step);
        times.extend(steps.flat_map(|it| &it.times).map(|it| it.saturating_sub(1)));
        // Blender's first key is on frame 1; waiting for it would make every loop stumble.
        let (first, last) = (
            channels.iter().map(|it| it.times[0]).min().unwrap_or(0),
            times.last().copied().unwrap_or(0),
        );
        times.extend((first..=last).step_by(SAMPLE_MS));
        let times: Vec<_> = times.range(first..).map(|it| it - first).collect();
        Ok(motion::from_poses(&times, |ms| self.pose(&self.placed(&channels, first + ms))))
    }

    fn pose(&self, placed: &[Mat4]) -> Vec<(Quat, Vec3)> {
        let mut whole = vec![(Quat::IDENTITY, Vec3::ZERO)];
        let mut relative = whole.clone();
        for &(at, parent) in &self.bones {
            let (_, turn, _) =
                (placed[at] * self.rest[at].inverse()).to_scale_rotation_translation();
            let turn = unit(Vec4::new(turn.x, -turn.y, -turn.z, turn.w));
            let place = placed[at].w_axis.truncate() * self.to_stark;
            let back = whole[parent].0.inverse();
            relative.push((back * turn, back * (place - whole[parent].1)));
            whole.push((turn, place));
        }
        relative
    }
}

fn unit(rotation: Vec4) -> Quat {
    Quat::from_vec4(rotation.normalize_or(Vec4::W))
}

impl Channel {
    fn value(&self, ms: u32) -> Vec4 {
        let to = self.times.partition_point(|&it| it <= ms).min(self.times.len() - 1);
        let from = if self.times[to] <= ms { to } else { to.saturating_sub(1) };
        let span = (self.times[to] - self.times[from]) as f32;
        let part = if span == 0.0 { 0.0 } else { (ms - self.times[from]) as f32 / span };
        match self.interpolation {
            Interpolation::Step => self.values[from],
            Interpolation::Linear if self.property == Property::Rotation => {
                unit(self.values[from]).slerp(unit(self.values[to]), part).into()
            }
            Interpolation::Linear => self.values[from].lerp(self.values[to], part),
            // Each key is an incoming tangent, a value and an outgoing tangent.
            Interpolation::CubicSpline => {
                let (start, end) = (self.values[3 * from + 1], self.values[3 * to + 1]);
                let slopes = self.values[3 * from + 2] * (1.0 - part) - self.values[3 * to] * part;
                start.lerp(end, part * part * (3.0 - 2.0 * part))
                    + slopes * (span / 1000.0 * part * (1.0 - part))
            }
        }
    }
}
