//! Lighting vertices, and the direction of shadows.

use super::Camera;
use glam::{Mat3, Vec3};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LightKind {
    Ambient,
    Point,
    Directional,
    Spot,
}

impl LightKind {
    /// The kind of a Light resource; other subtypes give no light.
    pub fn of_subtype(subtype: u8) -> Option<Self> {
        match subtype {
            0 => Some(Self::Ambient),
            1 => Some(Self::Point),
            2 => Some(Self::Directional),
            4 => Some(Self::Spot),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Light {
    pub kind: LightKind,
    /// 1 is full; see [`Light::named`].
    pub colour: Vec3,
    pub position: Vec3,
    pub direction: Vec3,
    /// The full angle in degrees that a spot lights fully.
    pub narrow_cone: f32,
    /// The full angle at which it reaches 0.
    pub wide_cone: f32,
    pub falloff_start: f32,
    pub falloff_end: f32,
}

impl Light {
    /// Applies the resource's name: a light called `x_neg...` takes its colour away.
    #[must_use]
    pub fn named(self, name: impl AsRef<[u8]>) -> Self {
        if name.as_ref().starts_with(b"x_neg") {
            Self { colour: -self.colour, ..self }
        } else {
            self
        }
    }
}

/// The lights of a location. The last ambient one counts; with none, ambient light is black.
#[derive(Clone, Debug, Default)]
pub struct Lights {
    ambient: Vec3,
    lamps: Vec<Lamp>,
}

/// A light that has a direction or a place, with what is the same for every vertex worked out.
#[derive(Clone, Copy, Debug)]
struct Lamp {
    /// Its direction has length 1.
    light: Light,
    /// The length of the direction as it was stored.
    stored_length: f32,
    per_falloff: f32,
    wide_cosine: f32,
    per_cosine: f32,
}

impl FromIterator<Light> for Lights {
    fn from_iter<T: IntoIterator<Item = Light>>(all: T) -> Self {
        let mut lights = Self::default();
        for light in all {
            if light.kind == LightKind::Ambient {
                lights.ambient = light.colour;
                continue;
            }
            let cosine = |cone: f32| libm::cosf(cone.to_radians() / 2.0);
            let wide_cosine = cosine(light.wide_cone);
            lights.lamps.push(Lamp {
                light: Light { direction: light.direction.normalize_or_zero(), ..light },
                stored_length: light.direction.length(),
                per_falloff: 1.0 / (light.falloff_end - light.falloff_start).max(0.001),
                wide_cosine,
                per_cosine: 1.0 / (cosine(light.narrow_cone) - wide_cosine).max(0.001),
            });
        }
        lights
    }
}

impl Lamp {
    /// The share of light that leaves in a direction of length 1.
    #[inline]
    fn cone(&self, outwards: Vec3) -> f32 {
        if self.light.kind != LightKind::Spot {
            return 1.0;
        }
        let cosine = outwards.dot(self.light.direction).max(0.0);
        ((cosine - self.wide_cosine) * self.per_cosine).clamp(0.0, 1.0)
    }

    #[inline]
    fn falloff(&self, distance: f32) -> f32 {
        ((self.light.falloff_end - distance) * self.per_falloff).clamp(0.0, 1.0)
    }

    /// The direction, of length 1, and the distance from the lamp to a point.
    #[inline]
    fn towards(&self, point: Vec3) -> (Vec3, f32) {
        let offset = point - self.light.position;
        let distance = offset.length();
        (offset * (1.0 / distance.max(1e-6)), distance)
    }
}

impl Lights {
    /// The light on a surface in the world, from 0 to 1 in each channel.
    #[inline]
    pub fn shade(&self, point: Vec3, normal: Vec3) -> Vec3 {
        let mut sum = self.ambient;
        for lamp in &self.lamps {
            let (outwards, share) = if lamp.light.kind == LightKind::Directional {
                (lamp.light.direction, 1.0)
            } else {
                let (outwards, distance) = lamp.towards(point);
                (outwards, lamp.falloff(distance) * lamp.cone(outwards))
            };
            sum += lamp.light.colour * (share * (-normal.dot(outwards)).max(0.0));
        }
        sum.max(Vec3::ZERO).min(Vec3::ONE)
    }

    /// The direction in which a figure at `position` casts its shadow. `longest` is the layer's
    /// limit, in thousandths of the figure's height.
    pub fn shadow_direction(&self, position: Vec3, longest: u32) -> Vec3 {
        let mut sum = Vec3::ZERO;
        for lamp in &self.lamps {
            let Light { kind, colour, direction, falloff_start, falloff_end, .. } = lamp.light;
            let (outwards, distance) = lamp.towards(position);
            // For shadows alone, ScummVM measures the cone from the direction as it was stored.
            let cone = lamp.cone(outwards * lamp.stored_length);
            let pull = match kind {
                LightKind::Directional => direction,
                _ if distance <= falloff_start => outwards * cone,
                _ if falloff_end - falloff_start <= 1.0 => Vec3::ZERO,
                _ => outwards * lamp.falloff(distance) * cone,
            };
            sum += pull * (colour.element_sum() / 3.0).max(0.0);
        }
        sum.truncate().clamp_length_max(longest as f32 / 1000.0).extend(-1.0)
    }
}

/// Takes a model's normals to the world, given what takes its points there. ScummVM lights in the
/// eye's space and takes normals there by the transpose of the proper matrix; so does this, to
/// give the same pictures.
pub(super) fn normal_matrix(to_world: Mat3, camera: &Camera) -> Mat3 {
    let turn = camera.turn();
    turn.transpose() * (turn * to_world).transpose()
}
