//! The animations of the stock figure, and how poses become an animation's tracks.

use super::Rig;
use super::figure::{ARMS, CHEST, HEAD, HIPS, LEGS};
use glam::{Quat, Vec3};
use std::f32::consts::{PI, TAU};
use wayfarer_stark::format::asset::ani::{Animation, Key, Track};

/// An animation from each bone's turn and place, relative to its parent, at some rising times.
pub fn from_poses(times: &[u32], mut pose: impl FnMut(u32) -> Vec<(Quat, Vec3)>) -> Animation {
    let mut tracks: Vec<Track> = Vec::new();
    for &time_ms in times {
        for (bone, (rotation, position)) in pose(time_ms).into_iter().enumerate() {
            if bone == tracks.len() {
                tracks.push(Track { bone: bone as u32, keys: Vec::new() });
            }
            tracks[bone].keys.push(Key { time_ms, rotation, position });
        }
    }
    for Track { keys, .. } in &mut tracks {
        let first = keys[0];
        if keys.iter().all(|it| {
            it.rotation.abs_diff_eq(first.rotation, 1e-5)
                && it.position.abs_diff_eq(first.position, 1e-3)
        }) {
            keys.truncate(1);
        }
    }
    Animation {
        length_ms: times.last().copied().unwrap_or(0).max(100),
        tracks,
        ..Animation::default()
    }
}

fn rest(rig: &Rig) -> Vec<(Quat, Vec3)> {
    let mut pose = vec![(Quat::IDENTITY, Vec3::ZERO); rig.joints.len()];
    for (bone, parent) in rig.mesh.bones_from_root() {
        pose[bone].1 = rig.joints[bone] - rig.joints[parent.unwrap_or(0)];
    }
    pose
}

pub fn still(rig: &Rig) -> Animation {
    from_poses(&[0, 1000], |_| rest(rig))
}

/// A pose of the stock figure, in degrees. Limbs are the left, then the right.
#[derive(Default)]
struct Pose {
    /// In centimetres.
    sink: f32,
    lean: f32,
    twist: f32,
    nod: f32,
    glance: f32,
    /// Forwards.
    arms: [f32; 2],
    /// Sideways.
    spread: [f32; 2],
    elbows: [f32; 2],
    thighs: [f32; 2],
    knees: [f32; 2],
}

fn wave(part: f32) -> f32 {
    libm::sinf(TAU * part)
}

/// Rises to 1, stays a moment, and falls.
fn swell(part: f32) -> f32 {
    let rise = (1.3 * libm::sinf(PI * part)).clamp(0.0, 1.0);
    rise * rise * (3.0 - 2.0 * rise)
}

/// One cycle of two steps, which starts as the left foot lands.
fn stride(part: f32, reach: f32, knee: f32) -> Pose {
    let swings = [wave(part + 0.25), wave(part + 0.75)];
    Pose {
        sink: reach / 8.0 * swings[0] * swings[0],
        twist: reach / 4.0 * swings[0],
        arms: swings.map(|it| -0.9 * reach * it),
        elbows: swings.map(|it| 14.0 - 8.0 * it),
        thighs: swings.map(|it| reach * (it + 0.15)),
        knees: [wave(part + 0.55), wave(part + 0.05)].map(|it| 4.0 + knee * it.max(0.0)),
        ..Pose::default()
    }
}

/// A name, a length in milliseconds, and the pose at each part of that length.
type Clip<'a> = (&'a str, u32, &'a dyn Fn(f32) -> Pose);

pub fn clips(rig: &Rig, scale: f32) -> Vec<(String, Animation)> {
    let stand = Pose::default;
    let clips: [Clip; 8] = [
        ("idle", 3200, &|t| Pose {
            lean: wave(t),
            nod: -wave(t),
            elbows: [2.0 * wave(t); 2],
            ..stand()
        }),
        ("walk", 1000, &|t| Pose { lean: 3.0, ..stride(t, 22.0, 48.0) }),
        ("run", 640, &|t| Pose {
            lean: 12.0,
            nod: -8.0,
            elbows: [75.0; 2],
            ..stride(t, 36.0, 85.0)
        }),
        ("talk", 2400, &|t| Pose {
            nod: 3.0 * wave(3.0 * t),
            glance: 5.0 * wave(t),
            arms: [0.0, 10.0],
            elbows: [8.0, 52.0 + 16.0 * wave(2.0 * t)],
            ..stand()
        }),
        ("fidget", 3200, &|t| Pose {
            glance: 40.0 * wave(t) * swell(t),
            twist: 8.0 * wave(t),
            ..stand()
        }),
        ("reach", 1120, &|t| Pose {
            lean: 9.0 * swell(t),
            arms: [0.0, 78.0 * swell(t)],
            elbows: [0.0, 12.0 * swell(t)],
            ..stand()
        }),
        ("stoop", 1440, &|t| Pose {
            sink: 26.0 * swell(t),
            lean: 48.0 * swell(t),
            arms: [25.0, 70.0].map(|it| it * swell(t)),
            thighs: [48.0 * swell(t); 2],
            knees: [90.0 * swell(t); 2],
            ..stand()
        }),
        ("wave", 1600, &|t| Pose {
            spread: [0.0, (140.0 + 14.0 * wave(4.0 * t)) * swell(t)],
            elbows: [0.0, 25.0 * swell(t)],
            ..stand()
        }),
    ];
    let clip = |(name, length_ms, pose): Clip| {
        let times: Vec<_> = (0..=length_ms).step_by(40).collect();
        (
            name.into(),
            from_poses(&times, |ms| bend(rig, &pose(ms as f32 / length_ms as f32), scale)),
        )
    };
    clips.into_iter().map(clip).collect()
}

fn bend(rig: &Rig, pose: &Pose, scale: f32) -> Vec<(Quat, Vec3)> {
    // About x, a positive turn tips what is above the joint forwards and what is below backwards.
    let turn = |axis, degrees: f32| Quat::from_axis_angle(axis, degrees.to_radians());
    let mut bones = rest(rig);
    bones[HIPS].1.y -= pose.sink * scale;
    bones[CHEST].0 = turn(Vec3::X, pose.lean) * turn(Vec3::NEG_Y, pose.twist);
    bones[HEAD].0 = turn(Vec3::Y, pose.glance + pose.twist) * turn(Vec3::X, pose.nod);
    for (side, outwards) in [Vec3::NEG_Z, Vec3::Z].into_iter().enumerate() {
        bones[ARMS[side]].0 =
            turn(Vec3::NEG_X, pose.arms[side]) * turn(outwards, 4.0 + pose.spread[side]);
        bones[ARMS[side] + 1].0 = turn(Vec3::NEG_X, 8.0 + pose.elbows[side]);
        bones[LEGS[side]].0 = turn(Vec3::NEG_X, pose.thighs[side]);
        bones[LEGS[side] + 1].0 = turn(Vec3::X, pose.knees[side]);
    }
    bones
}
