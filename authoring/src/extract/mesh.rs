//! Triangles and materials in glTF, and props, which are no more than that.

use super::glb::{Glb, METRES_PER_UNIT, finite};
use super::kit::Textures;
use glam::{Mat3, Mat4, Vec2, Vec3};
use serde_json::{Value, json};
use wayfarer_core::Result;
use wayfarer_core::gfx::Alpha;
use wayfarer_stark::format::asset::Prop;

const MIRRORED_REPEAT: u32 = 33648;

/// A vertex in glTF's space.
pub struct Corner {
    pub position: Vec3,
    pub normal: Vec3,
    pub uv: Vec2,
}

pub fn prop(title: &str, prop: &Prop, textures: &Textures) -> Result<Vec<u8>> {
    // A prop faces -Z, and glTF's models face +Z.
    let transform =
        Mat4::from_scale(Vec3::new(-1.0, 1.0, -1.0) * METRES_PER_UNIT) * prop.transform();
    let turn = Mat3::from_mat4(transform);
    // The inverse transpose, but for a positive factor; it exists for a flattened mesh too.
    let [x, y, z] = [turn.x_axis, turn.y_axis, turn.z_axis];
    let turn = Mat3::from_cols(y.cross(z), z.cross(x), x.cross(y)) * turn.determinant().signum();

    let (mut glb, mut primitives, geometry) = (Glb::default(), Vec::new(), &prop.geometry);
    let mut by_material = geometry.triangles.clone();
    by_material.sort_by_key(|triangle| triangle.material);
    for triangles in by_material.chunk_by(|a, b| a.material == b.material) {
        let look = &prop.materials[triangles[0].material as usize];
        let corners = Vec::from_iter(triangles.iter().flat_map(|triangle| {
            [0, 1, 2].map(|at| Corner {
                position: transform
                    .transform_point3(geometry.vertices[triangle.vertices[at] as usize].position),
                normal: turn * geometry.normals[triangle.normals[at] as usize],
                uv: look.sample_point(geometry.uvs[triangle.uvs[at] as usize]),
            })
        }));
        let triangles =
            (0..triangles.len() as u32).map(|number| [0, 1, 2].map(|at| 3 * number + at));
        let material = material(&mut glb, &look.name, &look.texture, look.diffuse, textures)?;
        primitives.push(primitive(&mut glb, &corners, triangles, material));
    }
    let node = mesh_node(&mut glb, title, primitives);
    let node = glb.push("nodes", node);
    glb.finish(&[node])
}

/// A node that shows the primitives, if there are any.
pub fn mesh_node(glb: &mut Glb, title: &str, primitives: Vec<Value>) -> Value {
    let mut node = json!({ "name": title });
    if !primitives.is_empty() {
        node["mesh"] =
            glb.push("meshes", json!({ "name": title, "primitives": primitives })).into();
    }
    node
}

/// The game draws both sides and so has no rule for winding. Here it follows the normals.
pub fn primitive(
    glb: &mut Glb,
    corners: &[Corner],
    triangles: impl Iterator<Item = [u32; 3]>,
    material: usize,
) -> Value {
    let indices = Vec::from_iter(triangles.flat_map(|[i, j, k]| {
        let [a, b, c] = [i, j, k].map(|index| &corners[index as usize]);
        let face = (b.position - a.position).cross(c.position - a.position);
        if face.dot(a.normal + b.normal + c.normal) < 0.0 { [i, k, j] } else { [i, j, k] }
    }));
    let positions = Vec::from_iter(corners.iter().map(|corner| corner.position.to_array()));
    let normals =
        Vec::from_iter(corners.iter().map(|it| it.normal.normalize_or(Vec3::Y).to_array()));
    let uvs = Vec::from_iter(corners.iter().map(|corner| corner.uv.to_array()));
    json!({
        "attributes": {
            "POSITION": glb.attribute(&positions),
            "NORMAL": glb.attribute(&normals),
            "TEXCOORD_0": glb.attribute(&uvs),
        },
        "indices": glb.indices(&indices),
        "material": material,
    })
}

/// As in the game, the colour counts only when the texture is not found.
pub fn material(
    glb: &mut Glb,
    name: &str,
    texture: &str,
    colour: Vec3,
    textures: &Textures,
) -> Result<usize> {
    let mut surface = json!({ "metallicFactor": 0 });
    if let Some(picture) = textures.find(texture) {
        let view = glb.view(picture.to_png(Alpha::Straight)?, None);
        let image = json!({ "name": texture, "bufferView": view, "mimeType": "image/png" });
        let source = glb.push("images", image);
        let sampler =
            glb.push("samplers", json!({ "wrapS": MIRRORED_REPEAT, "wrapT": MIRRORED_REPEAT }));
        let index = glb.push("textures", json!({ "source": source, "sampler": sampler }));
        surface["baseColorTexture"] = json!({ "index": index });
    } else {
        let [r, g, b] = colour.to_array().map(|part| linear(finite(part).clamp(0.0, 1.0)));
        surface["baseColorFactor"] = json!([r, g, b, 1.0]);
    }
    let material = json!({ "name": name, "doubleSided": true, "pbrMetallicRoughness": surface });
    Ok(glb.push("materials", material))
}

/// glTF's factors are linear light, and the game's colours are sRGB.
fn linear(part: f32) -> f32 {
    if part <= 0.04045 { part / 12.92 } else { libm::powf((part + 0.055) / 1.055, 2.4).min(1.0) }
}
