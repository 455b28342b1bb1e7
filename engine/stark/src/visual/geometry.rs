//! Rays and boxes.

use glam::{Affine3A, Vec3};

/// A half-line in the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ray {
    pub origin: Vec3,
    pub direction: Vec3,
}

impl Ray {
    /// The same ray in the space that `transform` takes to this one.
    pub(super) fn inside(self, transform: Affine3A) -> Self {
        let back = transform.inverse();
        Self {
            origin: back.transform_point3(self.origin),
            direction: back.transform_vector3(self.direction),
        }
    }
}

/// A box with sides along the axes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bounds {
    least: Vec3,
    most: Vec3,
}

impl Bounds {
    pub const EMPTY: Self = Self { least: Vec3::INFINITY, most: Vec3::NEG_INFINITY };

    pub fn around(points: impl IntoIterator<Item = Vec3>) -> Self {
        points.into_iter().fold(Self::EMPTY, Self::with)
    }

    #[must_use]
    pub fn with(self, point: Vec3) -> Self {
        if point.is_finite() { self.or(Self { least: point, most: point }) } else { self }
    }

    #[must_use]
    pub fn or(self, other: Self) -> Self {
        Self { least: self.least.min(other.least), most: self.most.max(other.most) }
    }

    pub fn is_empty(self) -> bool {
        self.least.x > self.most.x
    }

    /// None for an empty box.
    pub fn corners(self) -> impl Iterator<Item = Vec3> {
        (0..if self.is_empty() { 0 } else { 8 }).map(move |bits| {
            let far = glam::BVec3::new(bits & 1 != 0, bits & 2 != 0, bits & 4 != 0);
            Vec3::select(far, self.most, self.least)
        })
    }

    /// The box around this one's corners after a transform.
    #[must_use]
    pub fn transformed(self, transform: Affine3A) -> Self {
        if self.is_empty() {
            return self;
        }
        let centre = transform.transform_point3((self.least + self.most) / 2.0);
        let reach = transform.matrix3.abs() * ((self.most - self.least) / 2.0);
        Self::around([centre - reach, centre + reach])
    }

    pub fn is_hit(self, Ray { origin, direction }: Ray) -> bool {
        if self.is_empty() || !origin.is_finite() || !direction.is_finite() {
            return false;
        }
        let (mut enters, mut leaves) = (0.0_f32, f32::INFINITY);
        for axis in 0..3 {
            let [least, most] = [self.least, self.most].map(|side| side[axis] - origin[axis]);
            if direction[axis] != 0.0 {
                let (a, b) = (least / direction[axis], most / direction[axis]);
                (enters, leaves) = (enters.max(a.min(b)), leaves.min(a.max(b)));
            } else if least > 0.0 || most < 0.0 {
                return false;
            }
        }
        enters <= leaves
    }
}
