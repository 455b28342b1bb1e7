//! Rigid 3D props.

use super::geometry::Bounds;
use super::light::normal_matrix;
use super::textures::Part;
use super::{Camera, Lights, Placement, Ray, Skin, Textures};
use crate::format::asset::prop;
use glam::{Affine3A, Vec2, Vec3};
use wayfarer_core::gfx::{Canvas, Mesh, Rect, Vertex};
use wayfarer_core::hash::Table;

/// A BIFF mesh, prepared once and shared by all who show it.
#[derive(Debug)]
pub struct Prop {
    /// The mesh file's own.
    transform: Affine3A,
    bounds: Bounds,
    corners: Vec<Corner>,
    parts: Vec<Part>,
}

#[derive(Debug)]
struct Corner {
    position: Vec3,
    normal: Vec3,
    uv: Vec2,
}

impl Prop {
    /// `file` is consistent, as one that was read is.
    pub fn new(file: &prop::Prop) -> Self {
        let geometry = &file.geometry;
        let mut triangles = Vec::from_iter(&geometry.triangles);
        triangles.sort_by_key(|triangle| triangle.material);
        let (mut corners, mut parts) = (Vec::new(), Vec::new());
        for group in triangles.chunk_by(|a, b| a.material == b.material) {
            let material = &file.materials[group[0].material as usize];
            let (first, mut known) = (corners.len(), Table::default());
            let mut number = |triangle: &prop::Triangle, at: usize| {
                let key = (triangle.vertices[at], triangle.normals[at], triangle.uvs[at]);
                *known.entry(key).or_insert_with(|| {
                    corners.push(Corner {
                        position: geometry.vertices[key.0 as usize].position,
                        normal: geometry.normals[key.1 as usize],
                        uv: material.sample_point(geometry.uvs[key.2 as usize]),
                    });
                    corners.len() as u32 - 1
                })
            };
            let triangles = group.iter().map(|one| [0, 1, 2].map(|at| number(one, at))).collect();
            parts.push(Part {
                vertices: first..corners.len(),
                triangles,
                texture: material.texture.clone(),
                colour: material.diffuse,
                is_face: false,
            });
        }
        let bounds = Bounds::around(corners.iter().map(|corner| corner.position));
        Self { transform: Affine3A::from_mat4(file.transform()), bounds, corners, parts }
    }

    /// Whether a ray meets the mesh's box.
    pub fn is_hit(&self, ray: Ray, placement: &Placement) -> bool {
        self.bounds.is_hit(ray.inside(self.to_world(placement)))
    }

    /// The rectangle in the scene area around the mesh's box; none without triangles.
    pub fn screen_bounds(&self, placement: &Placement, camera: &Camera) -> Option<Rect> {
        let to_world = self.to_world(placement);
        camera.rect_around(self.bounds.corners().map(|corner| to_world.transform_point3(corner)))
    }

    /// The canvas has the scene area's origin; the camera's scroll is applied here.
    pub fn draw(
        &self,
        canvas: &mut Canvas,
        placement: &Placement,
        camera: &Camera,
        lights: &Lights,
        textures: Option<&Textures>,
    ) {
        let to_world = self.to_world(placement);
        let (projection, normals) =
            (camera.projection(), normal_matrix(to_world.matrix3.into(), camera));
        let mut mesh = Mesh { near: camera.near, far: camera.far, ..Mesh::default() };
        for part in &self.parts {
            let (batch, tint) = part.batch(Skin { textures, face: None });
            mesh.batches.push(batch);
            mesh.vertices.extend(self.corners[part.vertices.clone()].iter().map(|corner| {
                let point = to_world.transform_point3(corner.position);
                Vertex {
                    position: projection.transform_point3(point).into(),
                    uv: corner.uv.into(),
                    light: (lights.shade(point, (normals * corner.normal).normalize_or_zero())
                        * tint)
                        .into(),
                }
            }));
        }
        camera.on_backdrop(canvas, |canvas| canvas.mesh(mesh));
    }

    fn to_world(&self, placement: &Placement) -> Affine3A {
        placement.of_prop() * self.transform
    }
}
