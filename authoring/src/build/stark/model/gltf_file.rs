//! Reads the meshes, materials and animations of a glTF file.

use super::skeleton::Skeleton;
use super::{Rig, clip_id, motion};
use crate::build::{Art, Sources};
use base64::Engine;
use glam::{Mat3, Mat4, Vec2, Vec3};
use gltf::accessor::{DataType, Dimensions};
use gltf::animation::Property;
use gltf::json::validation::Checked;
use gltf::{Accessor, Gltf, Semantic};
use std::collections::BTreeMap;
use wayfarer_core::{Error, Result, limits, typed};

pub fn read_gltf(sources: &Sources, path: &str, scale: f32) -> Result<Rig> {
    let mut bytes = sources.read(path)?.into_owned();
    if typed::declared_encoding(&bytes).is_some() {
        bytes = typed::decode(&bytes)?.into();
    }
    // The gltf crate trusts a file's indices and offsets in places, and panics on wrong ones.
    let read = || File::open(sources, path, &bytes)?.rig(scale);
    std::panic::catch_unwind(std::panic::AssertUnwindSafe(read))
        .unwrap_or_else(|_| Err(damaged("its structure")))
}

fn damaged(what: impl std::fmt::Display) -> Error {
    Error::invalid(format!("the glTF file is damaged in {what}"))
}

/// The gltf crate's own validation leaves out what animations move.
fn check_targets(json: &gltf::json::Root) -> Result<()> {
    for (clip, animation) in json.animations.iter().enumerate() {
        let is_unsound = |it: &gltf::json::animation::Channel| {
            matches!(it.target.path, Checked::Invalid) || it.target.node.value() >= json.nodes.len()
        };
        if let Some(channel) = animation.channels.iter().position(is_unsound) {
            return Err(damaged(format_args!("the target of animation {clip}, channel {channel}")));
        }
    }
    Ok(())
}

struct File<'a> {
    sources: &'a Sources,
    folder: &'a str,
    document: gltf::Document,
    buffers: Vec<Vec<u8>>,
}

impl<'a> File<'a> {
    fn open(sources: &'a Sources, path: &'a str, bytes: &[u8]) -> Result<Self> {
        let Gltf { document, mut blob } = Gltf::from_slice(bytes).map_err(|cause| {
            Error::invalid(format!("not a glTF 2 file without compression: {cause}"))
        })?;
        check_targets(document.as_json())?;
        let mut file = Self {
            sources,
            folder: &path[..path.rfind('/').map_or(0, |at| at + 1)],
            document,
            buffers: Vec::new(),
        };
        let buffers = file.document.buffers().map(|buffer| match buffer.source() {
            gltf::buffer::Source::Bin => blob.take().ok_or_else(|| damaged("its binary part")),
            gltf::buffer::Source::Uri(uri) => file.linked(uri),
        });
        file.buffers = buffers.collect::<Result<_>>()?;
        file.document
            .accessors()
            .try_for_each(|it| limits::MODEL_VERTICES.check(it.count() / 8))?;
        Ok(file)
    }

    fn linked(&self, uri: &str) -> Result<Vec<u8>> {
        match uri.strip_prefix("data:").and_then(|it| it.split_once(";base64,")) {
            Some((_, data)) => {
                base64::prelude::BASE64_STANDARD.decode(data).map_err(|_| damaged("embedded data"))
            }
            None => Ok(self.sources.read(&format!("{}{}", self.folder, unescape(uri)))?.into()),
        }
    }

    fn rig(&self, scale: f32) -> Result<Rig> {
        let skeleton = Skeleton::new(&self.document, scale)?;
        let (mut rig, mut materials) = (skeleton.rig(), BTreeMap::new());
        for (node, _) in &skeleton.nodes {
            for primitive in node.mesh().iter().flat_map(gltf::Mesh::primitives) {
                let material = match materials.get(&primitive.material().index()) {
                    Some(&known) => known,
                    None => self.material(&mut rig, &primitive.material())?,
                };
                materials.insert(primitive.material().index(), material);
                let within = |error: Error| {
                    error.within(format_args!("mesh `{}`", node.name().unwrap_or("")))
                };
                self.primitive(
                    &mut rig,
                    material,
                    &primitive,
                    &self.influences(&skeleton, node)?,
                    skeleton.to_stark,
                )
                .map_err(within)?;
            }
        }
        if rig.mesh.batches().is_empty() {
            return Err(Error::invalid("the scene has no mesh"));
        }
        for animation in self.document.animations() {
            let name =
                animation.name().map_or_else(|| format!("clip{}", animation.index()), clip_id);
            for channel in animation.channels() {
                expect(Some(channel.sampler().input()), Dimensions::Scalar)?;
                let is_move = channel.target().property() == Property::Translation;
                expect(is_move.then(|| channel.sampler().output()), Dimensions::Vec3)?;
            }
            let clip = skeleton
                .clip(&animation, &self.buffers)
                .map_err(|error| error.within(format_args!("clip `{name}`")))?;
            if rig.clips.iter().all(|(earlier, _)| *earlier != name) {
                rig.clips.push((name, clip));
            }
        }
        if rig.clips.iter().all(|(name, _)| name != "idle") {
            rig.clips.push(("idle".into(), motion::still(&rig)));
        }
        Ok(rig)
    }

    fn material(&self, rig: &mut Rig, material: &gltf::Material) -> Result<u32> {
        let surface = material.pbr_metallic_roughness();
        let [red, green, blue, _] = surface.base_color_factor().map(|linear| match linear {
            ..=0.003_130_8 => 12.92 * linear,
            _ => 1.055 * libm::powf(linear, 1.0 / 2.4) - 0.055,
        });
        let name = material.name().unwrap_or("");
        let texture = surface.base_color_texture().map(|info| {
            let bytes = match info.texture().source().source() {
                gltf::image::Source::Uri { uri, .. } => self.linked(uri)?,
                gltf::image::Source::View { view, .. } => {
                    let rest = self.buffers[view.buffer().index()].get(view.offset()..);
                    rest.and_then(|it| it.get(..view.length()))
                        .ok_or_else(|| damaged("a picture"))?
                        .into()
                }
            };
            if !bytes.starts_with(b"\x89PNG") {
                return Err(Error::unsupported(format!(
                    "the texture of `{name}` is not a PNG; export textures as PNG"
                )));
            }
            Art::from_png(&bytes, "")
        });
        let name = if name.eq_ignore_ascii_case("face") { "face" } else { name };
        Ok(rig.add_material(name, Vec3::new(red, green, blue), texture.transpose()?))
    }

    /// For each joint number that a node's vertices use: its bone, and what takes a vertex to rest.
    fn influences(&self, skeleton: &Skeleton, node: &gltf::Node) -> Result<Vec<(usize, Mat4)>> {
        let Some(skin) = node.skin() else {
            return Ok(skeleton.bone_of(node).into_iter().collect());
        };
        expect(skin.inverse_bind_matrices(), Dimensions::Mat4)?;
        let reader = skin.reader(|buffer| self.buffers.get(buffer.index()).map(Vec::as_slice));
        let mut unbind = reader.read_inverse_bind_matrices().into_iter().flatten();
        let influence = |joint| {
            let (bone, rest) = skeleton
                .bone_of(&joint)
                .ok_or_else(|| damaged("a skin, whose joint is not in the scene"))?;
            Ok((
                bone,
                rest * unbind.next().map_or(Mat4::IDENTITY, |it| Mat4::from_cols_array_2d(&it)),
            ))
        };
        skin.joints().map(influence).collect()
    }

    fn primitive(
        &self,
        rig: &mut Rig,
        material: u32,
        primitive: &gltf::Primitive,
        influences: &[(usize, Mat4)],
        to_stark: Vec3,
    ) -> Result<()> {
        if primitive.mode() != gltf::mesh::Mode::Triangles {
            return Err(Error::unsupported("it is not made of triangles"));
        }
        [Semantic::Positions, Semantic::Normals]
            .iter()
            .try_for_each(|it| expect(primitive.get(it), Dimensions::Vec3))?;
        let reader = primitive.reader(|buffer| self.buffers.get(buffer.index()).map(Vec::as_slice));
        let positions: Vec<Vec3> = reader
            .read_positions()
            .ok_or_else(|| damaged("its positions"))?
            .map(Vec3::from)
            .collect();
        let corners: Vec<u32> = reader
            .read_indices()
            .map_or_else(|| (0..positions.len() as u32).collect(), |it| it.into_u32().collect());
        let earlier: usize = rig.mesh.batches().iter().map(|it| it.vertices.len()).sum();
        limits::MODEL_VERTICES.check(earlier + positions.len())?;
        if corners.iter().any(|&it| it as usize >= positions.len()) {
            return Err(damaged("its triangles"));
        }
        let (triangles, _) = corners.as_chunks::<3>();
        let normals = reader.read_normals().map_or_else(
            || smooth_normals(&positions, triangles),
            |it| it.map(Vec3::from).collect(),
        );
        let mut uvs = reader.read_tex_coords(0).into_iter().flat_map(|it| it.into_f32());
        let mut joints = reader.read_joints(0).into_iter().flat_map(|it| it.into_u16());
        let mut weights = reader.read_weights(0).into_iter().flat_map(|it| it.into_f32());
        let vertex = |(position, normal): (&Vec3, &Vec3)| {
            let joints = joints
                .next()
                .unwrap_or_default()
                .map(|it| if influences.len() == 1 { 0 } else { it });
            let mut shares: Vec<_> =
                weights.next().unwrap_or([1.0, 0.0, 0.0, 0.0]).into_iter().zip(joints).collect();
            shares.sort_by(|a, b| b.0.total_cmp(&a.0));
            let weight =
                if shares[1].0 > 0.0 { shares[0].0 / (shares[0].0 + shares[1].0) } else { 1.0 };
            let influence = |at: usize| {
                influences.get(usize::from(shares[at].1)).ok_or_else(|| damaged("its joints"))
            };
            let (first, second) = (influence(0)?, influence(usize::from(weight < 1.0))?);
            let to_rest =
                Mat4::from_scale(to_stark) * (first.1 * weight + second.1 * (1.0 - weight));
            let position = Some(to_rest.transform_point3(*position))
                .filter(|it| it.is_finite())
                .ok_or_else(|| damaged("its positions"))?;
            let normal = Mat3::from_mat4(to_rest).inverse().transpose() * *normal;
            Ok(rig.vertex(
                position,
                normal,
                uvs.next().map_or(Vec2::ZERO, Vec2::from),
                [first.0, second.0],
                weight,
            ))
        };
        let vertices = positions.iter().zip(&normals).map(vertex).collect::<Result<Vec<_>>>()?;
        if vertices.len() < positions.len() {
            return Err(damaged("its normals"));
        }
        rig.add_part(material, vertices, triangles);
        Ok(())
    }
}

/// Refuses an accessor that does not hold plain floats of this shape.
fn expect(accessor: Option<Accessor>, dimensions: Dimensions) -> Result<()> {
    match accessor.filter(|it| {
        it.data_type() != DataType::F32 || it.dimensions() != dimensions || it.count() == 0
    }) {
        Some(odd) => Err(damaged(format_args!("accessor {}", odd.index()))),
        None => Ok(()),
    }
}

fn smooth_normals(positions: &[Vec3], triangles: &[[u32; 3]]) -> Vec<Vec3> {
    let mut normals = vec![Vec3::ZERO; positions.len()];
    for corners in triangles {
        let [a, b, c] = corners.map(|it| positions[it as usize]);
        corners.iter().for_each(|&it| normals[it as usize] += (b - a).cross(c - a));
    }
    normals
}

/// Undoes the `%20` of a link.
fn unescape(uri: &str) -> String {
    let mut parts = uri.split('%');
    let mut bytes = Vec::from(parts.next().unwrap_or(""));
    for part in parts {
        match part
            .split_at_checked(2)
            .and_then(|(code, rest)| Some((u8::from_str_radix(code, 16).ok()?, rest)))
        {
            Some((byte, rest)) => bytes.extend([byte].iter().chain(rest.as_bytes())),
            None => bytes.extend(b"%".iter().chain(part.as_bytes())),
        }
    }
    String::from_utf8_lossy(&bytes).into()
}
