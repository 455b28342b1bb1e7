//! 3D models in the form that Stark stores: centimetres, y up, z forward and x to the right.
//!
//! At rest no bone is turned. A vertex has one normal for both of its bones, which is right only
//! if they agree on the axes.

mod figure;
mod gltf_file;
mod motion;
mod skeleton;
mod surface;

pub use figure::Figure;
pub use gltf_file::read_gltf;

use crate::build::Art;
use glam::{Vec2, Vec3};
use std::collections::BTreeSet;
use wayfarer_core::Result;
use wayfarer_core::gfx::Picture;
use wayfarer_core::video::Quantiser;
use wayfarer_stark::format::asset::{Animation, Model, Prop, TextureSet, cir, prop, tm};

#[derive(Default)]
pub struct Rig {
    pub mesh: Model,
    /// Where each bone rests.
    joints: Vec<Vec3>,
    pub textures: Vec<(String, Art)>,
    /// From shut to wide open.
    pub mouths: Vec<Art>,
    pub clips: Vec<(String, Animation)>,
    /// A message for each thing in its file that the engine cannot show.
    pub omissions: BTreeSet<String>,
}

impl Rig {
    /// A rig without a mesh, from each bone's name, parent and resting place. The root is added.
    fn new<'a>(bones: impl IntoIterator<Item = (&'a str, usize, Vec3)>) -> Self {
        let bone = |name: &str| cir::Bone { name: ascii(name), unknown: 1.0, children: Vec::new() };
        let mut rig = Self { joints: vec![Vec3::ZERO], ..Self::default() };
        rig.mesh.bones.push(bone("root"));
        rig.mesh.groups.push(cir::Group::default());
        for (name, parent, joint) in bones {
            rig.mesh.bones[parent].children.push(rig.joints.len() as u32);
            rig.mesh.bones.push(bone(name));
            rig.joints.push(joint);
        }
        rig
    }

    fn omit(&mut self, message: impl Into<String>) {
        self.omissions.insert(message.into());
    }

    fn add_material(&mut self, name: &str, colour: Vec3, texture: Option<Art>) -> u32 {
        let number = self.mesh.materials.len();
        let file = texture.as_ref().map_or(String::new(), |_| format!("texture{number}.bmp"));
        self.textures.extend(texture.map(|art| (file.clone(), art)));
        self.mesh.materials.push(cir::Material {
            name: ascii(name),
            unknown: 0,
            texture: file,
            colour,
        });
        number as u32
    }

    /// A vertex that rests at `position`. `weight` is the share of the first bone.
    fn vertex(
        &self,
        position: Vec3,
        normal: Vec3,
        uv: Vec2,
        bones: [usize; 2],
        weight: f32,
    ) -> cir::Vertex {
        let positions = bones.map(|bone| position - self.joints[bone]);
        cir::Vertex {
            positions,
            normal: normal.normalize_or(Vec3::Y),
            uv,
            bones: bones.map(|it| it as u32),
            weight,
        }
    }

    /// Parts that share a material become one batch.
    fn add_part(&mut self, material: u32, vertices: Vec<cir::Vertex>, triangles: &[[u32; 3]]) {
        let batches = &mut self.mesh.groups[0].batches;
        let at = batches.iter().position(|it| it.material == material).unwrap_or_else(|| {
            batches.push(cir::Batch { material, ..cir::Batch::default() });
            batches.len() - 1
        });
        let first = batches[at].vertices.len() as u32;
        batches[at].triangles.extend(triangles.iter().map(|corners| corners.map(|it| it + first)));
        batches[at].vertices.extend(vertices);
    }

    /// The model at rest, as a rigid prop. A prop's z points backwards.
    pub fn to_prop(&self) -> Prop {
        let backwards = Vec3::new(1.0, 1.0, -1.0);
        let material = |it: &cir::Material| prop::Material {
            name: it.name.clone(),
            texture: it.texture.clone(),
            diffuse: it.colour,
            opacity: 1.0,
            two_sided: true,
            ..prop::Material::default()
        };
        let materials: Vec<_> = self.mesh.materials.iter().map(material).collect();
        let mut geometry = prop::Geometry {
            name: "prop".into(),
            keys: vec![prop::Key::default()],
            ..Default::default()
        };
        for batch in self.mesh.batches() {
            let (first, material) = (geometry.vertices.len() as u32, batch.material);
            for vertex in &batch.vertices {
                let position =
                    (vertex.positions[0] + self.joints[vertex.bones[0] as usize]) * backwards;
                geometry.vertices.push(prop::Vertex { position, ..prop::Vertex::default() });
                geometry.normals.push(vertex.normal * backwards);
                geometry.uvs.push(
                    materials[material as usize].sample_point(vertex.uv.extend(0.0)).extend(0.0),
                );
            }
            geometry.triangles.extend(batch.triangles.iter().map(|corners| {
                let vertices = corners.map(|it| it + first);
                prop::Triangle {
                    vertices,
                    normals: vertices,
                    uvs: vertices,
                    material,
                    smoothing: 0,
                }
            }));
        }
        Prop { geometry, materials }
    }
}

/// Names inside model files mean nothing to the engine, `face` aside.
fn ascii(name: &str) -> String {
    name.chars().map(|c| if c.is_ascii_graphic() { c } else { '_' }).collect()
}

/// The id of a clip that a modelling program called `Armature|Walk slowly`: `walk_slowly`.
pub fn clip_id(name: &str) -> String {
    let own = name.rsplit('|').next().unwrap_or(name).to_lowercase();
    own.chars().map(|c| if c.is_alphanumeric() { c } else { '_' }).collect()
}

fn from_bytes(colour: [u8; 3]) -> Vec3 {
    colour.map(|it| f32::from(it) / 255.0).into()
}

/// A box that stands on the origin.
pub fn block([width, depth, height]: [f32; 3], colour: [u8; 3]) -> Rig {
    let mut rig = Rig::new([]);
    let material = rig.add_material("box", from_bytes(colour), None);
    let half = Vec3::new(width, height, depth) / 2.0;
    for (axis, sign) in (0..3).flat_map(|axis| [(axis, 1.0), (axis, -1.0)]) {
        let [normal, u, v] = [0, 1, 2].map(|it| Vec3::AXES[(axis + it) % 3] * sign);
        let corners = [-u - v, u - v, u + v, v - u].map(|it| (normal + it + Vec3::Y) * half);
        let vertices = corners.map(|it| rig.vertex(it, normal, Vec2::ZERO, [0; 2], 1.0));
        rig.add_part(material, vertices.into(), &[[0, 1, 2], [0, 2, 3]]);
    }
    rig.clips.push(("idle".into(), motion::still(&rig)));
    rig
}

/// A TM file. Each texture has a palette of its own, and smaller copies for the distance.
pub fn texture_set(textures: &[(String, Art)]) -> Result<Vec<u8>> {
    let palette = |(name, art): &(String, Art)| {
        let colours =
            |picture: &Picture| picture.straight_pixels().into_iter().map(|[r, g, b, _]| [r, g, b]);
        let halved = |it: &Picture| {
            (it.width().min(it.height()) > 1).then(|| it.resized(it.width() / 2, it.height() / 2))
        };
        let levels: Vec<_> = std::iter::successors(Some(art.draw(1)?), halved).collect();
        let mut quantiser = Quantiser::fit(levels.iter().flat_map(colours), 256);
        let texture = tm::Texture {
            name: name.clone(),
            unknown: 0,
            width: levels[0].width(),
            height: levels[0].height(),
            levels: levels
                .iter()
                .map(|level| colours(level).map(|it| quantiser.index(it)).collect())
                .collect(),
        };
        Ok(tm::Palette { colours: quantiser.colours.clone(), textures: vec![texture] })
    };
    TextureSet { palettes: textures.iter().map(palette).collect::<Result<_>>()? }.write()
}
