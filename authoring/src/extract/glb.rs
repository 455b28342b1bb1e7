//! Building a binary glTF file.

use serde_json::{Map, Value, json};
use wayfarer_core::{Error, Result};

/// glTF counts in metres.
pub const METRES_PER_UNIT: f32 = 0.01;

const UNSIGNED_SHORT: u32 = 5123;
const UNSIGNED_INT: u32 = 5125;
const FLOAT: u32 = 5126;
const VERTICES: u32 = 34962;
const INDICES: u32 = 34963;

#[derive(Default)]
pub struct Glb {
    lists: Map<String, Value>,
    binary: Vec<u8>,
}

impl Glb {
    /// Appends to one of the file's lists, and returns the entry's index.
    pub fn push(&mut self, list: &str, entry: Value) -> usize {
        let list = self.lists.entry(list).or_insert(json!([]));
        list.as_array_mut().map_or(0, |list| {
            list.push(entry);
            list.len() - 1
        })
    }

    /// An accessor of scalars, vectors or matrices. glTF has no infinite or undefined numbers.
    pub fn floats<const N: usize>(&mut self, values: &[[f32; N]]) -> usize {
        self.float_accessor(values, None)
    }

    pub fn attribute<const N: usize>(&mut self, values: &[[f32; N]]) -> usize {
        self.float_accessor(values, Some(VERTICES))
    }

    pub fn joints(&mut self, values: &[[u16; 4]]) -> usize {
        let view =
            self.view(values.as_flattened().iter().flat_map(|it| it.to_le_bytes()), Some(VERTICES));
        self.push("accessors", accessor(view, UNSIGNED_SHORT, values.len(), 4))
    }

    pub fn indices(&mut self, values: &[u32]) -> usize {
        let view = self.view(values.iter().flat_map(|it| it.to_le_bytes()), Some(INDICES));
        self.push("accessors", accessor(view, UNSIGNED_INT, values.len(), 1))
    }

    pub fn view(&mut self, bytes: impl IntoIterator<Item = u8>, target: Option<u32>) -> usize {
        let start = self.binary.len();
        self.binary.extend(bytes);
        let length = self.binary.len() - start;
        self.binary.resize(self.binary.len().next_multiple_of(4), 0);
        let mut view = json!({ "buffer": 0, "byteOffset": start, "byteLength": length });
        if let Some(target) = target {
            view["target"] = target.into();
        }
        self.push("bufferViews", view)
    }

    /// The file, with one scene of these nodes.
    pub fn finish(mut self, nodes: &[usize]) -> Result<Vec<u8>> {
        self.push("scenes", json!({ "nodes": nodes }));
        if !self.binary.is_empty() {
            self.push("buffers", json!({ "byteLength": self.binary.len() }));
        }
        self.lists.insert("scene".into(), 0.into());
        self.lists.insert("asset".into(), json!({ "version": "2.0", "generator": "Wayfarer" }));
        let glb = gltf::binary::Glb {
            header: gltf::binary::Header { magic: *b"glTF", version: 2, length: 0 },
            json: Value::Object(self.lists).to_string().into_bytes().into(),
            bin: (!self.binary.is_empty()).then_some(self.binary.into()),
        };
        glb.to_vec().map_err(|cause| Error::limit(format!("cannot make a glTF file: {cause}")))
    }

    fn float_accessor<const N: usize>(
        &mut self,
        values: &[[f32; N]],
        target: Option<u32>,
    ) -> usize {
        let values = Vec::from_iter(values.iter().map(|value| value.map(finite)));
        let view = self.view(values.as_flattened().iter().flat_map(|it| it.to_le_bytes()), target);
        let mut accessor = accessor(view, FLOAT, values.len(), N);
        for (key, pick) in [("min", f32::min as fn(f32, f32) -> f32), ("max", f32::max)] {
            let bound = |at: usize| values.iter().map(|value| value[at]).reduce(pick);
            accessor[key] = Value::from_iter((0..N).map(bound));
        }
        self.push("accessors", accessor)
    }
}

pub fn finite(value: f32) -> f32 {
    if value.is_finite() { value } else { 0.0 }
}

fn accessor(view: usize, component: u32, count: usize, size: usize) -> Value {
    let kind = match size {
        1 => "SCALAR".into(),
        16 => "MAT4".into(),
        _ => format!("VEC{size}"),
    };
    json!({ "bufferView": view, "componentType": component, "count": count, "type": kind })
}
