//! The fixed camera of a 3D layer.

use super::Ray;
use glam::{Affine3A, Mat3, Vec2, Vec3};
use wayfarer_core::gfx::{Canvas, Rect};

/// A camera that never moves or turns. Scrolling shifts the window that it is seen through.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    eye: Vec3,
    forward: Vec3,
    right: Vec3,
    up: Vec3,
    /// The distance from the eye at which a unit of the world is a pixel.
    focal: f32,
    centre: Vec2,
    pub(super) near: f32,
    pub(super) far: f32,
    scroll: Vec2,
}

impl Camera {
    /// `look` is a direction. `fov` is in degrees, across the whole backdrop, which has this `size`.
    pub fn new(eye: Vec3, look: Vec3, fov: f32, size: Vec2, near: f32, far: f32) -> Self {
        let forward = look.normalize_or(Vec3::X);
        let right = forward.cross(Vec3::Z).normalize_or(Vec3::X);
        let focal = size.x / 2.0 / libm::tanf(fov.to_radians() / 2.0);
        let (up, centre) = (right.cross(forward), size / 2.0);
        Self { eye, forward, right, up, focal, centre, near, far, scroll: Vec2::ZERO }
    }

    /// The same camera with the scene area's top-left corner at this point of the backdrop.
    #[must_use]
    pub fn scrolled(self, scroll: Vec2) -> Self {
        Self { scroll, ..self }
    }

    pub fn forward(&self) -> Vec3 {
        self.forward
    }

    /// What a script's direction is counted from, in degrees. It is measured to the look vector as
    /// that stands, pitch and all.
    pub fn angle(&self) -> f32 {
        let angle = libm::acosf(self.forward.x.clamp(-1.0, 1.0)).to_degrees();
        if self.forward.y > 0.0 { -angle } else { angle }
    }

    /// Where a point appears in the scene area. One behind the eye comes out mirrored, and one
    /// level with it at the backdrop's centre.
    pub fn project(&self, point: Vec3) -> Vec2 {
        let seen = point - self.eye;
        let across = Vec2::new(seen.dot(self.right), -seen.dot(self.up));
        let offset = across * self.focal / seen.dot(self.forward);
        self.centre + if offset.is_finite() { offset } else { Vec2::ZERO } - self.scroll
    }

    /// The rectangle around some points in the scene area, if there are any.
    pub(super) fn rect_around(&self, points: impl Iterator<Item = Vec3>) -> Option<Rect> {
        let spots = points.map(|point| self.project(point)).map(|spot| (spot, spot));
        let (least, most) = spots.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?;
        Some(Rect::from_edges(least.x, least.y, most.x, most.y))
    }

    /// The ray from the eye through a point of the scene area; its direction has length 1.
    pub fn ray(&self, pixel: Vec2) -> Ray {
        let offset = pixel + self.scroll - self.centre;
        let direction = self.forward * self.focal + self.right * offset.x - self.up * offset.y;
        Ray { origin: self.eye, direction: direction.normalize_or(self.forward) }
    }

    /// Turns directions in the world into the eye's: x right, y up, z backwards.
    pub(super) fn turn(&self) -> Mat3 {
        Mat3::from_cols(self.right, self.up, -self.forward).transpose()
    }

    /// Takes points of the world to a mesh's positions on the backdrop.
    pub(super) fn projection(&self) -> Affine3A {
        let x = self.right * self.focal + self.forward * self.centre.x;
        let y = self.forward * self.centre.y - self.up * self.focal;
        let matrix = Mat3::from_cols(x, y, self.forward).transpose();
        Affine3A::from_mat3_translation(matrix, -(matrix * self.eye))
    }

    /// Draws on the backdrop, given a canvas whose origin is the scene area's.
    pub(super) fn on_backdrop(&self, canvas: &mut Canvas, draw: impl FnOnce(&mut Canvas)) {
        canvas.shifted(-self.scroll.x, -self.scroll.y, draw);
    }
}
