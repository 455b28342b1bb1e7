//! A place's camera, and how the points that an author writes become points in the world.

use super::mesh::Mesh;
use crate::build::document::{Field, all};
use glam::{DVec2, DVec3, IVec2, Vec3};
use std::collections::BTreeMap;
use wayfarer_core::typed;
use wayfarer_stark::format::xrc::Camera;

/// How far from the floor a marker may be drawn, to be moved onto it without a word.
const LEEWAY: f64 = 25.0;

pub struct Stage {
    eye: DVec3,
    forward: DVec3,
    /// The distance of the backdrop from the eye, in its pixels.
    focal: f64,
    size: IVec2,
    counts_in_world: bool,
    pub mesh: Mesh,
    pub markers: BTreeMap<String, DVec3>,
}

pub fn vector(field: Field) -> Option<DVec3> {
    Some(Vec3::from(field.numbers::<3>()?).as_dvec3())
}

impl Stage {
    pub fn new(place: Field, size: IVec2) -> Self {
        let camera = place.get("camera").and_then(Field::table);
        let get = |key| camera?.get(key);
        let number = |key, range| get(key).and_then(|it| it.number(range)).map(f64::from);
        let half_width = |fov: f64| libm::tan(fov.to_radians() / 2.0);
        let focal = number("fov", 1.0..=170.0)
            .map_or(320.0 / half_width(45.0), |fov| f64::from(size.x) / 2.0 / half_width(fov));
        let (eye, forward) = match get("eye").and_then(vector) {
            Some(eye) => {
                let target = camera.and_then(|it| it.require("look_at"));
                let forward = target.and_then(|field| match vector(field)? - eye {
                    forward if forward.truncate().length() > 1e-3 => Some(forward),
                    _ => field.error("the camera cannot look straight up or down"),
                });
                (eye, forward.unwrap_or(DVec3::Y))
            }
            None => {
                let drop = f64::from(size.y) / 2.0 - number("horizon", -1e5..=1e5).unwrap_or(40.0);
                (
                    DVec3::Z * number("height", 1.0..=1e5).unwrap_or(400.0),
                    DVec3::new(0.0, focal, -drop),
                )
            }
        };
        let coordinates = place
            .get("coordinates")
            .and_then(|it| it.choice(&[("pixels", false), ("world", true)]));
        let counts_in_world = coordinates.unwrap_or(false);
        Self {
            eye,
            forward: forward.normalize(),
            focal,
            size,
            counts_in_world,
            mesh: Mesh::default(),
            markers: BTreeMap::new(),
        }
    }

    pub fn camera(&self) -> Camera {
        Camera {
            eye: self.eye.as_vec3(),
            look: self.forward.as_vec3(),
            fov: (2.0 * libm::atan(f64::from(self.size.x) / 2.0 / self.focal)).to_degrees() as f32,
            frame: [0, 0, self.size.x, self.size.y],
            ..Camera::default()
        }
    }

    /// Away from the camera, along the ground.
    pub fn ahead(&self) -> DVec2 {
        self.forward.truncate().normalize()
    }

    /// The key by which the engine sorts what stands at a point: greater is nearer.
    pub fn depth(&self, point: DVec3) -> f32 {
        -self.ahead().dot((point - self.eye).truncate()) as f32
    }

    fn ray(&self, pixel: DVec2) -> DVec3 {
        let (right, offset) =
            (self.forward.cross(DVec3::Z).normalize(), pixel - self.size.as_dvec2() / 2.0);
        self.forward * self.focal + right * offset.x - right.cross(self.forward) * offset.y
    }

    /// The point at a height that is seen at a pixel.
    fn at_height(&self, pixel: DVec2, height: f64) -> Option<DVec3> {
        let ray = self.ray(pixel);
        let point = self.eye + ray * ((height - self.eye.z) / ray.z);
        ((point - self.eye).dot(ray) > 0.0 && point.abs().max_element() < 1e6).then_some(point)
    }

    /// Beside the floor, the ground is taken to be as high as the vertex that is seen nearest.
    fn on_ground(&self, pixel: DVec2) -> Option<DVec3> {
        let ray = self.ray(pixel);
        let closeness = |it: &&DVec3| (**it - self.eye).normalize().dot(ray);
        let nearest =
            self.mesh.vertices.iter().max_by(|a, b| closeness(a).total_cmp(&closeness(b)));
        self.mesh
            .hit(self.eye, ray)
            .or_else(|| self.at_height(pixel, nearest.map_or(0.0, |it| it.z)))
    }

    pub fn point(&self, field: Field) -> Option<DVec3> {
        if field.is_text() {
            let id = field.text()?;
            let missing = || {
                field.error(format!(
                    "there is no marker `{id}`{}",
                    typed::suggestion(id, self.markers.keys())
                ))
            };
            return self.markers.get(id).copied().or_else(missing);
        }
        let (list, in_world) = if field.is_table() {
            (field.require("world")?, true)
        } else {
            (field, self.counts_in_world)
        };
        let numbers = if list.is_list() {
            all(list.list().iter().map(|it| it.number(-1e6..=1e6).map(f64::from)))?
        } else {
            Vec::new()
        };
        let point = match (&numbers[..], in_world) {
            (&[x, y, z], true) => Some(DVec3::new(x, y, z)),
            (&[x, y], true) => {
                Some(DVec3::new(x, y, self.mesh.nearest(DVec2::new(x, y)).map_or(0.0, |it| it.z)))
            }
            (&[x, y, height], false) => self.at_height(DVec2::new(x, y), height),
            (&[x, y], false) => self.on_ground(DVec2::new(x, y)),
            _ => {
                return field.error(
                    "a point is [x, y], [x, y, height], { world = [x, y, z] } or a marker's id",
                );
            }
        };
        point.or_else(|| field.error("this pixel is not below the horizon, so no ground is seen there; lower it, or raise the camera's `horizon`"))
    }

    /// A point on which someone can stand.
    pub fn standing_point(&self, field: Field) -> Option<DVec3> {
        let point = self.point(field)?;
        let settled = self.mesh.settle(point.truncate())?;
        match settled.truncate().distance(point.truncate()) {
            ..=LEEWAY => Some(settled),
            distance => field.error(format!(
                "this point is {distance:.0} cm off the floor; move it, or widen the floor"
            )),
        }
    }

    pub fn points(&self, field: Field) -> Option<Vec<DVec3>> {
        all(field.list().into_iter().map(|it| self.point(it)))
    }

    pub fn ring(&self, field: Field) -> Option<Vec<DVec3>> {
        let points = self.points(field)?;
        if points.len() < 3 {
            field.error("a polygon needs three points or more")
        } else {
            Some(points)
        }
    }

    /// The lower half of the backdrop.
    pub fn usual_outline(&self) -> Option<Vec<DVec3>> {
        let (far, near) =
            (self.size.as_dvec2() * DVec2::new(0.1, 0.5), self.size.as_dvec2() - 10.0);
        let corners = [
            (10.0, near.y),
            (near.x, near.y),
            (f64::from(self.size.x) - far.x, far.y),
            (far.x, far.y),
        ];
        corners.into_iter().map(|it| self.at_height(it.into(), 0.0)).collect()
    }
}
