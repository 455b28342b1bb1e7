//! Reads the meshes, materials and animations of a glTF file.

use super::skeleton::Skeleton;
use super::surface::{self, Corner, Mapping};
use super::{Rig, clip_id, motion};
use crate::build::{Art, Sources};
use base64::Engine;
use glam::{Mat3, Mat4, Vec2, Vec3};
use gltf::accessor::{DataType, Dimensions};
use gltf::animation::{Property, util::ReadOutputs};
use gltf::json::validation::Checked;
use gltf::{Accessor, Gltf, Semantic};
use serde_json::Value;
use std::collections::BTreeMap;
use wayfarer_core::{Error, Result, limits, typed};

const NO_SHAPES: &str = "shape keys are left out; apply them, or move the mesh by bones";
/// The extensions that a file may require.
const EXTENSIONS: [&str; 2] = ["KHR_texture_transform", "KHR_materials_unlit"];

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
        let is_invalid = |it: &gltf::json::animation::Channel| {
            matches!(it.target.path, Checked::Invalid) || it.target.node.value() >= json.nodes.len()
        };
        if let Some(channel) = animation.channels.iter().position(is_invalid) {
            return Err(damaged(format_args!("the target of animation {clip}, channel {channel}")));
        }
    }
    Ok(())
}

fn unreadable(cause: impl std::fmt::Display) -> Error {
    Error::invalid(format!("not a valid glTF 2 file: {cause}"))
}

/// The file's JSON, for the extensions, of which the gltf crate keeps nothing.
fn plain_json(bytes: &[u8]) -> Result<Value> {
    let json: Value = match bytes.starts_with(b"glTF") {
        true => serde_json::from_slice(&gltf::Glb::from_slice(bytes).map_err(unreadable)?.json),
        false => serde_json::from_slice(bytes),
    }
    .map_err(unreadable)?;
    let mut required = json["extensionsRequired"].as_array().into_iter().flatten();
    match required.find_map(|it| it.as_str().filter(|name| !EXTENSIONS.contains(name))) {
        Some(name) => Err(Error::unsupported(format!(
            "it needs the glTF extension {name}; export it without that"
        ))),
        None => Ok(json),
    }
}

struct File<'a> {
    sources: &'a Sources,
    path: &'a str,
    json: Value,
    document: gltf::Document,
    buffers: Vec<Vec<u8>>,
}

impl<'a> File<'a> {
    fn open(sources: &'a Sources, path: &'a str, bytes: &[u8]) -> Result<Self> {
        let json = plain_json(bytes)?;
        let Gltf { document, mut blob } =
            Gltf::from_slice_without_validation(bytes).map_err(unreadable)?;
        let mut root = document.into_json();
        root.extensions_required.clear();
        let document = gltf::Document::from_json(root).map_err(unreadable)?;
        check_targets(document.as_json())?;
        let mut file = Self { sources, path, json, document, buffers: Vec::new() };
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
            None => Ok(self.sources.read_linked(self.path, uri)?.into()),
        }
    }

    fn rig(&self, scale: f32) -> Result<Rig> {
        let skeleton = Skeleton::new(&self.document, scale)?;
        let (mut rig, mut materials) = (skeleton.rig(), BTreeMap::new());
        for (node, _) in &skeleton.nodes {
            let shapes = node.weights().or_else(|| node.mesh()?.weights()).unwrap_or_default();
            if shapes.iter().any(|&it| it != 0.0) {
                rig.omit(NO_SHAPES);
            }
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
                self.note_unplayed(&mut rig, &channel);
            }
            let clip = skeleton
                .clip(&animation, &self.buffers)
                .map_err(|error| error.within(format_args!("clip `{name}`")))?;
            if rig.clips.iter().all(|(earlier, _)| *earlier != name) {
                rig.clips.push((name, clip));
            } else {
                rig.omit(format!(
                    "only the first clip with the id `{name}` is kept; rename the rest"
                ));
            }
        }
        if rig.clips.iter().all(|(name, _)| name != "idle") {
            rig.clips.push(("idle".into(), motion::still(&rig)));
        }
        Ok(rig)
    }

    /// Exporters write a channel for everything, so only one that changes something is noted.
    fn note_unplayed(&self, rig: &mut Rig, channel: &gltf::animation::Channel) {
        let reader = channel.reader(|buffer| self.buffers.get(buffer.index()).map(Vec::as_slice));
        let rest = Vec3::from(channel.target().node().transform().decomposed().2);
        // The tangents of a curve lie among its values, and are zero where it stands still.
        let differs = |it: Vec3| it != Vec3::ZERO && !it.abs_diff_eq(rest, 0.01 * rest.length());
        let omission = match reader.read_outputs() {
            Some(ReadOutputs::Scales(sizes)) => (sizes.map(Vec3::from).any(differs))
                .then_some("a clip's changes of scale are left out; bones only turn and move"),
            Some(ReadOutputs::MorphTargetWeights(weights)) => {
                weights.into_f32().any(|it| it != 0.0).then_some(NO_SHAPES)
            }
            _ => None,
        };
        rig.omissions.extend(omission.map(String::from));
    }

    fn json_of(&self, material: &gltf::Material) -> &Value {
        material.index().map_or(&Value::Null, |index| &self.json["materials"][index])
    }

    fn material(&self, rig: &mut Rig, material: &gltf::Material) -> Result<u32> {
        surface::note_omissions(rig, material, self.json_of(material));
        let base = material.pbr_metallic_roughness();
        let [red, green, blue, _] = base.base_color_factor();
        let factor = [red, green, blue];
        let name = material.name().unwrap_or("");
        let texture = base.base_color_texture().map(|info| {
            let bytes = match info.texture().source().source() {
                gltf::image::Source::Uri { uri, .. } => self.linked(uri)?,
                gltf::image::Source::View { view, .. } => {
                    let rest = self.buffers[view.buffer().index()].get(view.offset()..);
                    rest.and_then(|it| it.get(..view.length()))
                        .ok_or_else(|| damaged("a picture"))?
                        .into()
                }
            };
            if !Art::holds_pixels(&bytes) {
                return Err(Error::unsupported(format!(
                    "the texture of `{name}` is not a PNG or JPEG; export textures as PNG"
                )));
            }
            surface::tinted(Art::from_pixels(&bytes, "")?, factor)
        });
        let name = if name.eq_ignore_ascii_case("face") { "face" } else { name };
        Ok(rig.add_material(name, factor.map(surface::to_srgb).into(), texture.transpose()?))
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
        if corners.iter().any(|&it| it as usize >= positions.len()) {
            return Err(damaged("its triangles"));
        }
        let Some(triangles) = surface::triangles(primitive.mode(), &corners) else {
            rig.omit("points and lines are left out; only faces are drawn");
            return Ok(());
        };
        let earlier: usize = rig.mesh.batches().iter().map(|it| it.vertices.len()).sum();
        limits::MODEL_VERTICES.check(earlier + positions.len())?;
        let triangles = self.corners(rig, primitive, &positions, &triangles)?;
        let (corners, triangles) = surface::share(positions.len(), &triangles);
        limits::MODEL_VERTICES.check(earlier + corners.len())?;
        let joints: Vec<_> =
            reader.read_joints(0).into_iter().flat_map(|it| it.into_u16()).collect();
        let weights: Vec<_> =
            reader.read_weights(0).into_iter().flat_map(|it| it.into_f32()).collect();
        let vertex = |corner: &Corner| {
            let at = corner.vertex as usize;
            let joints =
                joints.get(at).filter(|_| influences.len() != 1).copied().unwrap_or_default();
            let weights = weights.get(at).copied().unwrap_or([1.0, 0.0, 0.0, 0.0]);
            let mut shares: Vec<_> = weights.into_iter().zip(joints).collect();
            shares.sort_by(|a, b| b.0.total_cmp(&a.0));
            let weight =
                if shares[1].0 > 0.0 { shares[0].0 / (shares[0].0 + shares[1].0) } else { 1.0 };
            let influence = |at: usize| {
                influences.get(usize::from(shares[at].1)).ok_or_else(|| damaged("its joints"))
            };
            let (first, second) = (influence(0)?, influence(usize::from(weight < 1.0))?);
            let to_rest =
                Mat4::from_scale(to_stark) * (first.1 * weight + second.1 * (1.0 - weight));
            let position = Some(to_rest.transform_point3(positions[at]))
                .filter(|it| it.is_finite())
                .ok_or_else(|| damaged("its positions"))?;
            let normal = Mat3::from_mat4(to_rest).inverse().transpose() * corner.normal;
            Ok(rig.vertex(position, normal, corner.uv, [first.0, second.0], weight))
        };
        let vertices = corners.iter().map(vertex).collect::<Result<Vec<_>>>()?;
        rig.add_part(material, vertices, &triangles);
        Ok(())
    }

    /// The normal and the point of the texture at each corner of each triangle.
    fn corners(
        &self,
        rig: &mut Rig,
        primitive: &gltf::Primitive,
        positions: &[Vec3],
        triangles: &[[u32; 3]],
    ) -> Result<Vec<[Corner; 3]>> {
        let reader = primitive.reader(|buffer| self.buffers.get(buffer.index()).map(Vec::as_slice));
        let mut colours = reader.read_colors(0).into_iter().flat_map(|it| it.into_rgb_f32());
        if colours.any(|it| Vec3::from(it).min_element() < 0.99) {
            rig.omit("vertex colours are left out; bake them into a texture");
        }
        let normals: Option<Vec<_>> = reader.read_normals().map(|it| it.map(Vec3::from).collect());
        if normals.as_ref().is_some_and(|it| it.len() < positions.len()) {
            return Err(damaged("its normals"));
        }
        let material = primitive.material();
        let texture = material.pbr_metallic_roughness().base_color_texture();
        let mapping = texture.map(|it| Mapping::new(&it, self.json_of(&material)));
        let set = mapping.as_ref().map_or(0, |it| it.set);
        let uvs: Vec<_> =
            reader.read_tex_coords(set).into_iter().flat_map(|it| it.into_f32()).collect();
        let name = material.name().unwrap_or("");
        if mapping.is_some() && uvs.len() < positions.len() {
            rig.omit(format!(
                "a mesh has no TEXCOORD_{set} for the texture of `{name}`; unwrap it"
            ));
        }
        let mut is_exact = true;
        let corners = |vertices: &[u32; 3]| {
            let [a, b, c] = vertices.map(|it| positions[it as usize]);
            let flat = (b - a).cross(c - a).normalize_or_zero();
            let mut points =
                vertices.map(|it| uvs.get(it as usize).map_or(Vec2::ZERO, |&it| it.into()));
            is_exact &= mapping.as_ref().is_none_or(|it| it.place(&mut points));
            [0, 1, 2].map(|at: usize| Corner {
                vertex: vertices[at],
                normal: normals.as_ref().map_or(flat, |it| it[vertices[at] as usize]),
                uv: points[at],
            })
        };
        let corners = triangles.iter().map(corners).collect();
        if !is_exact {
            rig.omit(format!(
                "a face reaches over the edge of the texture of `{name}`, which is mirrored there; \
                 cut the face at that edge, or set the texture to mirror"
            ));
        }
        Ok(corners)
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
