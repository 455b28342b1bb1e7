//! CIR skinned models. Model space is left-handed: +Y up, +Z forward, +X to the figure's right.

use super::fields::{MAGIC, ReadFields, WriteFields, check_number};
use glam::{Vec2, Vec3};
use wayfarer_core::bytes::{Reader, Writer};
use wayfarer_core::{Error, Result, limits};

/// A model has no rest pose: it can be drawn only with an animation.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Model {
    pub materials: Vec<Material>,
    /// Bone 0 is the root. No bone has two parents, and the root has none.
    pub bones: Vec<Bone>,
    /// At least one. Only the first is drawn, and ScummVM accepts no more.
    pub groups: Vec<Group>,
    pub unknown: ModelUnknown,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ModelUnknown {
    /// Present in version 256 and absent in version 16.
    pub word: Option<u32>,
    pub number: f32,
    /// ScummVM needs this to be empty.
    pub quads: Vec<[f32; 4]>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Material {
    /// A material named `face` takes the lip-sync texture.
    pub name: String,
    pub unknown: u32,
    pub texture: String,
    /// Used when the texture is not found; 1 is full.
    pub colour: Vec3,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Bone {
    pub name: String,
    pub unknown: f32,
    pub children: Vec<u32>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Group {
    pub name: String,
    pub batches: Vec<Batch>,
    pub unknown: GroupUnknown,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct GroupUnknown {
    /// The file ends before these lists.
    pub absent: bool,
    pub unnamed: Vec<([f32; 4], u32)>,
    pub named: Vec<(String, [f32; 8], u32)>,
}

/// The triangles of one material.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Batch {
    pub material: u32,
    pub vertices: Vec<Vertex>,
    pub triangles: Vec<[u32; 3]>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vertex {
    /// The position in the space of each of the two bones.
    pub positions: [Vec3; 2],
    /// Turned by both bones alike.
    pub normal: Vec3,
    pub uv: Vec2,
    pub bones: [u32; 2],
    /// The share of the first bone; the second has the rest.
    pub weight: f32,
}

impl Model {
    pub fn read(bytes: &[u8]) -> Result<Self> {
        let reader = &mut Reader::new(bytes);
        reader.expect("model signature", 4)?;
        let word = match reader.u32("version")? {
            16 => None,
            256 => Some(reader.u32("header")?),
            other => {
                return Err(Error::unsupported(format!("model version {other} is not 16 or 256")));
            }
        };
        reader.expect("model marker", MAGIC)?;
        let number = reader.f32("header")?;
        let materials = reader.list("materials", 24, |reader| {
            Ok(Material {
                name: reader.name32("material name")?,
                unknown: reader.u32("material")?,
                texture: reader.name32("texture name")?,
                colour: reader.vec3("material colour")?,
            })
        })?;
        let quads = reader.list("model extras", 16, |reader| reader.floats("model extra"))?;
        let bones = reader.list("bones", 12, |reader| {
            Ok(Bone {
                name: reader.name32("bone name")?,
                unknown: reader.f32("bone")?,
                children: reader.list("bone children", 4, |reader| reader.u32("bone child"))?,
            })
        })?;
        let groups = reader.list("groups", 8, Group::read)?;
        let unknown = ModelUnknown { word, number, quads };
        let model = Self { materials, bones, groups, unknown };
        model.check()?;
        Ok(model)
    }

    pub fn write(&self) -> Result<Vec<u8>> {
        self.check()?;
        let mut writer = Writer::default();
        match self.unknown.word {
            None => writer.numbers(&[4, 16, MAGIC]),
            Some(word) => writer.numbers(&[4, 256, word, MAGIC]),
        };
        writer.f32(self.unknown.number).list(&self.materials, |writer, material| {
            writer.name32(&material.name).u32(material.unknown);
            writer.name32(&material.texture).vec3(material.colour);
        });
        writer.list(&self.unknown.quads, |writer, quad| _ = writer.floats(quad));
        writer.list(&self.bones, |writer, bone| {
            writer.name32(&bone.name).f32(bone.unknown);
            writer.u32(bone.children.len() as u32).numbers(&bone.children);
        });
        writer.list(&self.groups, |writer, group| group.write(writer));
        Ok(writer.0)
    }

    /// What is drawn.
    pub fn batches(&self) -> &[Batch] {
        self.groups.first().map_or(&[], |group| &group.batches)
    }

    /// The root and the bones under it, as (bone, parent), each parent before its children.
    pub fn bones_from_root(&self) -> Vec<(usize, Option<usize>)> {
        let mut order = Vec::from_iter(self.bones.first().map(|_| (0, None)));
        for next in 0..self.bones.len() {
            let Some(&(parent, _)) = order.get(next) else { break };
            let children = self.bones.get(parent).into_iter().flat_map(|bone| &bone.children);
            order.extend(children.map(|&child| (child as usize, Some(parent))));
        }
        order
    }

    fn check(&self) -> Result<()> {
        limits::MODEL_BONES.check(self.bones.len())?;
        if self.groups.is_empty() {
            return Err(Error::invalid("the model has no group of triangles"));
        }
        let mut placed = Vec::from_iter((0..self.bones.len()).map(|bone| bone == 0));
        for &child in self.bones.iter().flat_map(|bone| &bone.children) {
            check_number("bone", child, placed.len())?;
            if std::mem::replace(&mut placed[child as usize], true) {
                return Err(Error::invalid(format!("bone {child} stands twice in the skeleton")));
            }
        }
        let batches = || self.groups.iter().flat_map(|group| &group.batches);
        limits::MODEL_VERTICES.check(batches().map(|batch| batch.vertices.len()).sum::<usize>())?;
        for batch in batches() {
            check_number("material", batch.material, self.materials.len())?;
            for bone in batch.vertices.iter().flat_map(|vertex| vertex.bones) {
                check_number("bone", bone, self.bones.len())?;
            }
            for &vertex in batch.triangles.as_flattened() {
                check_number("vertex", vertex, batch.vertices.len())?;
            }
        }
        Ok(())
    }
}

impl Group {
    fn read(reader: &mut Reader) -> Result<Self> {
        let name = reader.name32("group name")?;
        let batches = reader.list("batches", 12, |reader| {
            Ok(Batch {
                material: reader.u32("batch material")?,
                vertices: reader.list("vertices", 56, Vertex::read)?,
                triangles: reader.list("triangles", 12, |reader| reader.numbers("triangle"))?,
            })
        })?;
        // ScummVM stops here, so what follows has never had to be present or sound.
        let unknown = GroupUnknown::read(reader).unwrap_or_default();
        Ok(Self { name, batches, unknown })
    }

    fn write(&self, writer: &mut Writer) {
        writer.name32(&self.name).list(&self.batches, |writer, batch| {
            writer.u32(batch.material).list(&batch.vertices, |writer, vertex| {
                writer.vec3(vertex.positions[0]).vec3(vertex.positions[1]).vec3(vertex.normal);
                writer.floats(&vertex.uv.to_array()).numbers(&vertex.bones).f32(vertex.weight);
            });
            writer.list(&batch.triangles, |writer, triangle| _ = writer.numbers(triangle));
        });
        if self.unknown.absent {
            return;
        }
        writer.list(&self.unknown.unnamed, |writer, (floats, word)| {
            writer.floats(floats).u32(*word);
        });
        writer.list(&self.unknown.named, |writer, (name, floats, word)| {
            writer.name32(name).floats(floats).u32(*word);
        });
    }
}

impl GroupUnknown {
    fn read(reader: &mut Reader) -> Result<Self> {
        const FIELD: &str = "group extras";
        if reader.is_empty() {
            return Ok(Self { absent: true, ..Self::default() });
        }
        Ok(Self {
            absent: false,
            unnamed: reader.list(FIELD, 20, |r| Ok((r.floats(FIELD)?, r.u32(FIELD)?)))?,
            named: reader
                .list(FIELD, 40, |r| Ok((r.name32(FIELD)?, r.floats(FIELD)?, r.u32(FIELD)?)))?,
        })
    }
}

impl Vertex {
    fn read(reader: &mut Reader) -> Result<Self> {
        Ok(Self {
            positions: [reader.vec3("vertex position")?, reader.vec3("vertex position")?],
            normal: reader.vec3("vertex normal")?,
            uv: reader.floats("texture coordinates")?.into(),
            bones: reader.numbers("vertex bones")?,
            weight: reader.f32("vertex weight")?,
        })
    }
}
