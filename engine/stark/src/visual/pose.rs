//! The position of a skeleton at one moment.

use crate::format::asset::ani::{Animation, Key};
use glam::{Quat, Vec3};

/// Each bone's place in its parent's space.
#[derive(Clone, Debug, PartialEq)]
pub struct Pose {
    pub(super) joints: Vec<Joint>,
    /// The number of bones that the animation was made for.
    tracks: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Joint {
    pub rotation: Quat,
    pub position: Vec3,
}

impl Joint {
    fn of_key(key: &Key) -> Self {
        let rotation = Quat::from_vec4(glam::Vec4::from(key.rotation).normalize_or(glam::Vec4::W));
        Self { rotation, position: key.position }
    }

    fn towards(self, other: Self, part: f32) -> Self {
        Self {
            rotation: self.rotation.slerp(other.rotation, part),
            position: self.position.lerp(other.position, part),
        }
    }
}

impl Pose {
    pub(super) fn sample(animation: &Animation, time_ms: f32, bones: usize) -> Self {
        let mut joints = vec![Joint::default(); bones];
        for track in &animation.tracks {
            let Some(joint) = joints.get_mut(track.bone as usize) else { continue };
            let passed = track.keys.partition_point(|key| key.time_ms as f32 <= time_ms);
            *joint = match (track.keys[..passed].last(), track.keys.get(passed)) {
                (Some(from), Some(to)) if from.time_ms < to.time_ms => {
                    let part = (time_ms - from.time_ms as f32) / (to.time_ms - from.time_ms) as f32;
                    Joint::of_key(from).towards(Joint::of_key(to), part)
                }
                (Some(key), _) | (_, Some(key)) => Joint::of_key(key),
                (None, None) => continue,
            };
        }
        Self { joints, tracks: animation.tracks.len() }
    }

    /// The pose `weight` of the way, from 0 to 1, to `next`. Animations for different numbers of
    /// bones are not blended: the result is then `next`.
    #[must_use]
    pub fn blended(&self, mut next: Self, weight: f32) -> Self {
        if self.tracks == next.tracks && weight < 1.0 {
            for (to, from) in next.joints.iter_mut().zip(&self.joints) {
                *to = from.towards(*to, weight.max(0.0));
            }
        }
        next
    }
}
