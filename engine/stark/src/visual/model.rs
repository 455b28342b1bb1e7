//! Skinned models: posing, picking and drawing them.

use super::geometry::Bounds;
use super::light::normal_matrix;
use super::textures::Part;
use super::{Camera, Lights, Placement, Pose, Ray, Skin};
use crate::format::asset::{Animation, cir};
use glam::{Affine3A, Vec3};
use std::sync::OnceLock;
use wayfarer_core::gfx::{Canvas, Mesh, Rect, Shadow, Triangles, Vertex};

/// A CIR model, prepared once and shared by all who show it.
#[derive(Debug)]
pub struct Model {
    /// Each bone with its parent, parents first.
    skeleton: Vec<(usize, Option<usize>)>,
    /// By bone, around the vertices attached to it, in its own space.
    boxes: Vec<Bounds>,
    vertices: Vec<cir::Vertex>,
    parts: Vec<Part>,
    all_triangles: Triangles,
}

impl Model {
    /// `file` is consistent, as one that was read is.
    pub fn new(file: &cir::Model) -> Self {
        let (mut vertices, mut parts) = (Vec::new(), Vec::new());
        for batch in file.batches() {
            let material = &file.materials[batch.material as usize];
            let first = vertices.len();
            vertices.extend_from_slice(&batch.vertices);
            let renumbered = |triangle: &[u32; 3]| triangle.map(|corner| corner + first as u32);
            parts.push(Part {
                vertices: first..vertices.len(),
                triangles: batch.triangles.iter().map(renumbered).collect(),
                texture: material.texture.clone(),
                colour: material.colour,
                // Emma's model misnames it, and so has no lip sync in the original game.
                is_face: matches!(material.name.as_str(), "face" | "faceEmma"),
            });
        }
        let mut boxes = vec![Bounds::EMPTY; file.bones.len()];
        for vertex in &vertices {
            for (bone, position) in vertex.bones.into_iter().zip(vertex.positions) {
                boxes[bone as usize] = boxes[bone as usize].with(position);
            }
        }
        let all_triangles = parts.iter().flat_map(|part| part.triangles.iter().copied()).collect();
        Self { skeleton: file.bones_from_root(), boxes, vertices, parts, all_triangles }
    }

    pub fn bone_count(&self) -> usize {
        self.boxes.len()
    }

    /// The pose at a time, which the caller has wrapped if the animation loops. Surplus tracks are
    /// ignored, and a bone with no track lies on its parent.
    pub fn pose(&self, animation: &Animation, time_ms: f32) -> Pose {
        Pose::sample(animation, time_ms, self.bone_count())
    }

    /// The model in a pose and a place, as a camera sees it.
    pub fn figure(&self, pose: &Pose, placement: &Placement, camera: &Camera) -> Figure<'_> {
        let mut bones = vec![Affine3A::IDENTITY; self.bone_count()];
        for &(bone, parent) in &self.skeleton {
            let joint = pose.joints.get(bone).copied().unwrap_or_default();
            let local = Affine3A::from_rotation_translation(joint.rotation, joint.position);
            bones[bone] = parent.map_or(local, |parent| bones[parent] * local);
        }
        Figure {
            model: self,
            bones,
            position: placement.position,
            to_world: placement.of_figure(camera.forward()),
            camera: *camera,
            points: OnceLock::new(),
        }
    }
}

/// A posed model in the world.
#[derive(Debug)]
pub struct Figure<'a> {
    model: &'a Model,
    /// From each bone's space to the model's.
    bones: Vec<Affine3A>,
    position: Vec3,
    to_world: Affine3A,
    camera: Camera,
    /// The skinned vertices in the model's space, which only drawing needs.
    points: OnceLock<Vec<Vec3>>,
}

impl Figure<'_> {
    /// Whether a ray meets the box of any bone.
    pub fn is_hit(&self, ray: Ray) -> bool {
        let ray = ray.inside(self.to_world);
        let mut boxes = self.model.boxes.iter().zip(&self.bones);
        boxes.any(|(bounds, bone)| bounds.is_hit(ray.inside(*bone)))
    }

    /// The rectangle in the scene area around the posed bounding box; none without vertices.
    pub fn screen_bounds(&self) -> Option<Rect> {
        let boxes = self.model.boxes.iter().zip(&self.bones);
        let whole =
            boxes.fold(Bounds::EMPTY, |whole, (one, bone)| whole.or(one.transformed(*bone)));
        self.camera
            .rect_around(whole.corners().map(|corner| self.to_world.transform_point3(corner)))
    }

    /// The canvas has the scene area's origin; the camera's scroll is applied here.
    pub fn draw(&self, canvas: &mut Canvas, lights: &Lights, skin: Skin) {
        let Camera { near, far, .. } = self.camera;
        let to_screen = self.camera.projection() * self.to_world;
        let normals = glam::Mat3A::from(normal_matrix(self.to_world.matrix3.into(), &self.camera));
        let turns: Vec<_> = self.bones.iter().map(|bone| normals * bone.matrix3).collect();
        let points = self.points();
        let mut mesh =
            Mesh { vertices: Vec::with_capacity(points.len()), batches: Vec::new(), near, far };
        for part in &self.model.parts {
            let (batch, tint) = part.batch(skin);
            mesh.batches.push(batch);
            let vertices = self.model.vertices[part.vertices.clone()].iter();
            mesh.vertices.extend(vertices.zip(&points[part.vertices.clone()]).map(
                |(vertex, &point)| {
                    let normal =
                        mixed(vertex, |bone, _| turns[bone] * vertex.normal).normalize_or_zero();
                    let light = lights.shade(self.to_world.transform_point3(point), normal) * tint;
                    let position = to_screen.transform_point3(point).into();
                    Vertex { position, uv: vertex.uv.into(), light: light.into() }
                },
            ));
        }
        self.camera.on_backdrop(canvas, |canvas| canvas.mesh(mesh));
    }

    /// Draws the figure flattened onto the plane of its feet; call it right after [`Self::draw`].
    /// `longest` is the layer's shadow length.
    pub fn draw_shadow(&self, canvas: &mut Canvas, lights: &Lights, longest: u32) {
        let direction = lights.shadow_direction(self.position, longest);
        let direction = self.to_world.inverse().transform_vector3(direction);
        let slant = direction / -direction.y;
        let flatten = glam::Mat3::from_cols(Vec3::X, Vec3::new(slant.x, 0.0, slant.z), Vec3::Z);
        let to_screen = self.camera.projection() * self.to_world * Affine3A::from_mat3(flatten);
        let shadow = Shadow {
            positions: self
                .points()
                .iter()
                .map(|&point| to_screen.transform_point3(point).into())
                .collect(),
            triangles: self.model.all_triangles.clone(),
            near: self.camera.near,
            far: self.camera.far,
        };
        self.camera.on_backdrop(canvas, |canvas| canvas.shadow(shadow));
    }

    fn points(&self) -> &[Vec3] {
        let skinned =
            |vertex| mixed(vertex, |bone, position| self.bones[bone].transform_point3(position));
        self.points.get_or_init(|| self.model.vertices.iter().map(skinned).collect())
    }
}

/// Weighs what each of a vertex's two bones makes of it.
#[inline]
fn mixed(vertex: &cir::Vertex, by_bone: impl Fn(usize, Vec3) -> Vec3) -> Vec3 {
    let first = by_bone(vertex.bones[0] as usize, vertex.positions[0]);
    if vertex.weight == 1.0 {
        return first;
    }
    let second = by_bone(vertex.bones[1] as usize, vertex.positions[1]);
    first * vertex.weight + second * (1.0 - vertex.weight)
}
