//! Prop meshes: rigid models in a BIFF file.

use super::biff::{Biff, Chunk, Payload};
use super::fields::{ReadFields, WriteFields, check_number};
use glam::{Mat4, Quat, Vec2, Vec3};
use wayfarer_core::bytes::{Reader, Writer};
use wayfarer_core::{Error, Result, limits};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Prop {
    pub geometry: Geometry,
    pub materials: Vec<Material>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Geometry {
    pub name: String,
    /// At least one; only the first is used.
    pub keys: Vec<Key>,
    pub vertices: Vec<Vertex>,
    pub normals: Vec<Vec3>,
    /// The third value is unused. [`Material::sample_point`] says where to sample.
    pub uvs: Vec<Vec3>,
    pub triangles: Vec<Triangle>,
    pub has_physics: bool,
}

/// The mesh's own transform. The default is the identity.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Key {
    pub time: u32,
    pub rotation: Quat,
    /// 1 or -1.
    pub sign: f32,
    pub stretch_axes: Quat,
    pub scale: Vec3,
    pub translation: Vec3,
}

/// Only the position is used.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Vertex {
    pub bones: [String; 2],
    pub weights: [f32; 2],
    pub position: Vec3,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Triangle {
    pub vertices: [u32; 3],
    pub normals: [u32; 3],
    pub uvs: [u32; 3],
    pub material: u32,
    pub smoothing: u32,
}

/// Only `texture`, `diffuse` and `two_sided` are used.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Material {
    pub name: String,
    pub texture: String,
    pub alpha_map: String,
    pub environment_map: String,
    pub shading: u32,
    pub ambient: Vec3,
    /// The colour when the texture is not found.
    pub diffuse: Vec3,
    pub specular: Vec3,
    pub shininess: f32,
    pub opacity: f32,
    pub two_sided: bool,
    pub tiling: [u32; 3],
    pub keyed: bool,
    pub key_colour: u32,
}

impl Prop {
    pub fn read(bytes: &[u8]) -> Result<Self> {
        let (mut geometry, mut materials) = (None, Vec::new());
        for payload in Biff::read(bytes)?.into_payloads() {
            match payload {
                Payload::Geometry(found) => _ = geometry.get_or_insert(found),
                Payload::Material(material) => materials.push(material),
                _ => {}
            }
        }
        let geometry = geometry.ok_or_else(|| Error::invalid("the prop has no geometry"))?;
        let prop = Self { geometry, materials };
        prop.check()?;
        Ok(prop)
    }

    pub fn write(&self) -> Result<Vec<u8>> {
        self.check()?;
        let materials = self.materials.iter().cloned().map(Payload::Material);
        let payloads = materials.chain([Payload::Geometry(self.geometry.clone())]);
        let children = payloads.map(|payload| Chunk::new(payload, Vec::new())).collect();
        Biff::new(vec![Chunk::new(Payload::Scene { start_time: 0, end_time: 0 }, children)]).write()
    }

    /// From the space of the vertices to model space.
    pub fn transform(&self) -> Mat4 {
        let key = self.geometry.keys.first().copied().unwrap_or_default();
        let turn = |quat: Quat| {
            glam::Vec4::from(quat)
                .try_normalize()
                .map_or(Mat4::IDENTITY, |unit| Mat4::from_quat(Quat::from_vec4(unit)))
        };
        let axes = turn(key.stretch_axes);
        let stretch = axes.transpose() * Mat4::from_scale(key.scale * key.sign) * axes;
        Mat4::from_translation(key.translation) * turn(key.rotation) * stretch
    }

    fn check(&self) -> Result<()> {
        let Geometry { keys, vertices, normals, uvs, triangles, .. } = &self.geometry;
        limits::MODEL_VERTICES.check(vertices.len())?;
        if keys.is_empty() {
            return Err(Error::invalid("the prop has no transform key"));
        }
        for triangle in triangles {
            check_number("material", triangle.material, self.materials.len())?;
            for corner in 0..3 {
                check_number("vertex", triangle.vertices[corner], vertices.len())?;
                check_number("normal", triangle.normals[corner], normals.len())?;
                check_number("texture point", triangle.uvs[corner], uvs.len())?;
            }
        }
        Ok(())
    }
}

impl Default for Key {
    fn default() -> Self {
        Self {
            time: 0,
            rotation: Quat::IDENTITY,
            sign: 1.0,
            stretch_axes: Quat::IDENTITY,
            scale: Vec3::ONE,
            translation: Vec3::ZERO,
        }
    }
}

impl Geometry {
    pub(super) fn read(reader: &mut Reader, revision: u32) -> Result<Self> {
        let name = reader.name16("mesh name")?;
        let keys = reader.list("transform keys", 64, |reader| {
            Ok(Key {
                time: reader.u32("key time")?,
                rotation: reader.quat("key rotation")?,
                sign: reader.f32("key sign")?,
                stretch_axes: reader.quat("key stretch axes")?,
                scale: reader.vec3("key scale")?,
                translation: reader.vec3("key translation")?,
            })
        })?;
        if revision >= 2 {
            reader.expect("count of texture keys", 0)?;
            reader.expect("count of mesh attributes", 0)?;
        }
        let vertices = reader.list("vertices", 24, |reader| {
            Ok(Vertex {
                bones: [reader.name16("vertex bone")?, reader.name16("vertex bone")?],
                weights: reader.floats("vertex weights")?,
                position: reader.vec3("vertex position")?,
            })
        })?;
        let normals = reader.list("normals", 12, |reader| reader.vec3("normal"))?;
        let uvs = reader.list("texture points", 12, |reader| reader.vec3("texture point"))?;
        let triangles = reader.list("triangles", 44, |reader| {
            Ok(Triangle {
                vertices: reader.numbers("triangle")?,
                normals: reader.numbers("triangle")?,
                uvs: reader.numbers("triangle")?,
                material: reader.u32("triangle")?,
                smoothing: reader.u32("triangle")?,
            })
        })?;
        let has_physics = reader.u8("physics flag")? != 0;
        Ok(Self { name, keys, vertices, normals, uvs, triangles, has_physics })
    }

    pub(super) fn write(&self, writer: &mut Writer, revision: u32) -> Result<()> {
        writer.name16(&self.name)?.list(&self.keys, |writer, key| {
            writer.u32(key.time).quat(key.rotation).f32(key.sign).quat(key.stretch_axes);
            writer.vec3(key.scale).vec3(key.translation);
        });
        if revision >= 2 {
            writer.numbers(&[0, 0]);
        }
        writer.u32(self.vertices.len() as u32);
        for Vertex { bones, weights, position } in &self.vertices {
            writer.name16(&bones[0])?.name16(&bones[1])?.floats(weights).vec3(*position);
        }
        for vectors in [&self.normals, &self.uvs] {
            writer.list(vectors, |writer, &vector| _ = writer.vec3(vector));
        }
        writer.list(&self.triangles, |writer, triangle| {
            writer.numbers(&triangle.vertices).numbers(&triangle.normals).numbers(&triangle.uvs);
            writer.u32(triangle.material).u32(triangle.smoothing);
        });
        writer.u8(self.has_physics.into());
        Ok(())
    }
}

impl Material {
    /// Where a stored texture point samples, with v = 0 at the texture's first row. Applying it
    /// twice gives the point back.
    pub fn sample_point(&self, uv: Vec3) -> Vec2 {
        Vec2::new(if self.two_sided { uv.x } else { 1.0 - uv.x }, 1.0 - uv.y)
    }

    pub(super) fn read(reader: &mut Reader) -> Result<Self> {
        let material = Self {
            name: reader.name16("material name")?,
            texture: reader.name16("texture name")?,
            alpha_map: reader.name16("alpha map")?,
            environment_map: reader.name16("environment map")?,
            shading: reader.u32("shading")?,
            ambient: reader.vec3("ambient colour")?,
            diffuse: reader.vec3("diffuse colour")?,
            specular: reader.vec3("specular colour")?,
            shininess: reader.f32("shininess")?,
            opacity: reader.f32("opacity")?,
            two_sided: reader.u8("two-sided flag")? != 0,
            tiling: reader.numbers("tiling")?,
            keyed: reader.u8("key flag")? != 0,
            key_colour: reader.u32("key colour")?,
        };
        reader.expect("count of material attributes", 0)?;
        Ok(material)
    }

    pub(super) fn write(&self, writer: &mut Writer) -> Result<()> {
        for name in [&self.name, &self.texture, &self.alpha_map, &self.environment_map] {
            writer.name16(name)?;
        }
        writer.u32(self.shading).vec3(self.ambient).vec3(self.diffuse).vec3(self.specular);
        writer.f32(self.shininess).f32(self.opacity).u8(self.two_sided.into());
        writer.numbers(&self.tiling).u8(self.keyed.into()).u32(self.key_colour).u32(0);
        Ok(())
    }
}
