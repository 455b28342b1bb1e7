//! Where a model stands in the world.

use glam::{Affine3A, Mat3, Quat, Vec3};
use std::f32::consts::TAU;

/// An item's place, and the location's effects on its skeletal models. Props ignore those.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Placement {
    pub position: Vec3,
    /// In degrees, clockwise from +X as seen from above.
    pub heading: f32,
    /// From [`sway_degrees`].
    pub sway: f32,
    /// From [`float_height`].
    pub float: f32,
}

impl Placement {
    pub fn new(position: Vec3, heading: f32) -> Self {
        Self { position, heading, ..Self::default() }
    }

    /// A figure's space is a mirror image: y is up, z forward and x to its right.
    pub(super) fn of_figure(&self, look: Vec3) -> Affine3A {
        let mut axes = self.axes(1.0);
        if self.sway != 0.0 {
            axes = Mat3::from_quat(Quat::from_axis_angle(look, self.sway.to_radians())) * axes;
        }
        Affine3A::from_mat3_translation(axes, self.position + axes.y_axis * self.float)
    }

    pub(super) fn of_prop(&self) -> Affine3A {
        Affine3A::from_mat3_translation(self.axes(-1.0), self.position)
    }

    fn axes(&self, facing: f32) -> Mat3 {
        let (sin, cos) = libm::sincosf(self.heading.to_radians());
        Mat3::from_cols(Vec3::new(-sin, -cos, 0.0), Vec3::Z, Vec3::new(cos, -sin, 0.0) * facing)
    }
}

/// How far a swaying location turns its figures about the look vector. `cycle` starts at `phase`
/// and grows by 1 in each period; the phase thus counts twice, as it does in ScummVM.
pub fn sway_degrees(angle: f32, amplitude: f32, phase: f32, cycle: f32) -> f32 {
    angle * amplitude * libm::sinf(TAU * (phase + cycle)) / 2.0
}

/// How far a floating location raises its figures.
pub fn float_height(amplitude: f32, cycle: f32) -> f32 {
    amplitude * libm::sinf(TAU * cycle)
}
