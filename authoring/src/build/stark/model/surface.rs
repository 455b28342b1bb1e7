//! What glTF says of a mesh's surface, in the terms of an engine that has one opaque, mirrored
//! texture or one colour to a material.

use super::Rig;
use crate::build::Art;
use glam::{Affine2, Vec2, Vec3};
use gltf::mesh::Mode;
use gltf::texture::WrappingMode;
use serde_json::Value;
use std::collections::BTreeMap;
use wayfarer_core::Result;
use wayfarer_core::gfx::{Alpha, Picture};

/// How far a texture coordinate may stray over an edge unseen.
const LEEWAY: f32 = 1e-3;

/// How a material's texture lies on a mesh.
pub struct Mapping {
    /// The number of the coordinates that it uses.
    pub set: u32,
    transform: Affine2,
    wraps: [WrappingMode; 2],
}

impl Mapping {
    /// `material` is the material's JSON, which holds any `KHR_texture_transform`.
    pub fn new(info: &gltf::texture::Info, material: &Value) -> Self {
        let extensions = &material["pbrMetallicRoughness"]["baseColorTexture"]["extensions"];
        let given = &extensions["KHR_texture_transform"];
        let number = |value: &Value, usual: f32| value.as_f64().map_or(usual, |it| it as f32);
        let pair = |key: &str, usual: f32| {
            Vec2::new(number(&given[key][0], usual), number(&given[key][1], usual))
        };
        // v points down, so an anticlockwise turn is a negative one.
        let angle = -number(&given["rotation"], 0.0);
        let (scale, offset) = (pair("scale", 1.0), pair("offset", 0.0));
        let sampler = info.texture().sampler();
        Self {
            set: given["texCoord"].as_u64().map_or(info.tex_coord(), |it| it as u32),
            transform: Affine2::from_scale_angle_translation(scale, angle, offset),
            wraps: [sampler.wrap_s(), sampler.wrap_t()],
        }
    }

    /// Makes a triangle's coordinates show the same part of a mirrored texture, and says whether
    /// that could be done.
    pub fn place(&self, corners: &mut [Vec2; 3]) -> bool {
        *corners = corners.map(|it| self.transform.transform_point2(it));
        let low = corners[0].min(corners[1]).min(corners[2]);
        let high = corners[0].max(corners[1]).max(corners[2]);
        let mut is_exact = true;
        for (axis, wrap) in self.wraps.iter().enumerate() {
            let tile = (low[axis] + LEEWAY).floor();
            let is_inside = low[axis] >= -LEEWAY && high[axis] <= 1.0 + LEEWAY;
            match wrap {
                _ if is_inside => {}
                WrappingMode::MirroredRepeat => {}
                WrappingMode::Repeat if high[axis] <= tile + 1.0 + LEEWAY => {
                    corners.iter_mut().for_each(|it| it[axis] -= tile);
                }
                WrappingMode::ClampToEdge if low[axis] >= 1.0 || high[axis] <= 0.0 => {
                    corners.iter_mut().for_each(|it| it[axis] = it[axis].clamp(0.0, 1.0));
                }
                _ => is_exact = false,
            }
        }
        is_exact
    }
}

/// The triangles of a list, strip or fan; `None` for points and lines.
pub fn triangles(mode: Mode, corners: &[u32]) -> Option<Vec<[u32; 3]>> {
    let runs = corners.windows(3);
    Some(match mode {
        Mode::Triangles => corners.as_chunks().0.to_vec(),
        Mode::TriangleStrip => {
            runs.enumerate().map(|(at, it)| [it[0], it[1 + at % 2], it[2 - at % 2]]).collect()
        }
        Mode::TriangleFan => runs.map(|it| [it[1], it[2], corners[0]]).collect(),
        _ => return None,
    })
}

/// A vertex of the file, as one or more triangles use it.
#[derive(Clone, Copy, PartialEq)]
pub struct Corner {
    pub vertex: u32,
    pub normal: Vec3,
    pub uv: Vec2,
}

/// The distinct corners of some triangles, and the triangles as numbers in that list. Each of the
/// file's `count` vertices keeps its number; one that is used in several ways gets copies.
pub fn share(count: usize, triangles: &[[Corner; 3]]) -> (Vec<Corner>, Vec<[u32; 3]>) {
    let unused = |vertex| Corner { vertex, normal: Vec3::Y, uv: Vec2::ZERO };
    let mut corners: Vec<_> = (0..count as u32).map(unused).collect();
    let mut is_used = vec![false; count];
    let mut copies = BTreeMap::new();
    let mut number = |corner: Corner| {
        let own = corner.vertex as usize;
        if !is_used[own] || corners[own] == corner {
            is_used[own] = true;
            corners[own] = corner;
            return corner.vertex;
        }
        let normal = corner.normal.to_array().map(f32::to_bits);
        let key = (own, normal, corner.uv.to_array().map(f32::to_bits));
        *copies.entry(key).or_insert_with(|| {
            corners.push(corner);
            corners.len() as u32 - 1
        })
    };
    let numbers = triangles.iter().map(|it| it.map(&mut number)).collect();
    (corners, numbers)
}

pub fn to_srgb(linear: f32) -> f32 {
    match linear {
        ..=0.003_130_8 => 12.92 * linear,
        _ => 1.055 * libm::powf(linear, 1.0 / 2.4) - 0.055,
    }
}

fn to_linear(srgb: f32) -> f32 {
    match srgb {
        ..=0.040_45 => srgb / 12.92,
        _ => libm::powf((srgb + 0.055) / 1.055, 2.4),
    }
}

/// A texture multiplied by a linear colour.
pub fn tinted(texture: Art, factor: [f32; 3]) -> Result<Art> {
    if factor == [1.0; 3] {
        return Ok(texture);
    }
    let [red, green, blue] = factor.map(|factor| -> [u8; 256] {
        std::array::from_fn(|it| {
            (255.0 * to_srgb(factor * to_linear(it as f32 / 255.0))).round() as u8
        })
    });
    let picture = texture.draw(1)?;
    let tint = |[r, g, b, alpha]: [u8; 4]| {
        [red[usize::from(r)], green[usize::from(g)], blue[usize::from(b)], alpha]
    };
    let pixels = picture.straight_pixels().into_iter().map(tint).collect();
    let tinted = Picture::from_straight(picture.width(), picture.height(), pixels);
    Art::from_pixels(&tinted.to_png(Alpha::Straight)?, "")
}

/// Notes each thing about a material that changes how it looks, and that the engine lacks.
pub fn note_omissions(rig: &mut Rig, material: &gltf::Material, json: &Value) {
    let has = |extension: &str| !json["extensions"][extension].is_null();
    let omissions = [
        (material.alpha_mode() != gltf::material::AlphaMode::Opaque, "transparency"),
        (material.emissive_factor() != [0.0; 3], "glow"),
        (has("KHR_materials_unlit"), "KHR_materials_unlit"),
        (has("KHR_materials_transmission"), "KHR_materials_transmission"),
        (has("KHR_materials_pbrSpecularGlossiness"), "KHR_materials_pbrSpecularGlossiness"),
    ];
    for (_, what) in omissions.iter().filter(|(is_there, _)| *is_there) {
        rig.omit(format!(
            "{what} is left out; a material is an opaque, lit base colour or texture"
        ));
    }
}
