//! Lit and projected 3D triangles, and their textures.

use super::{Colour, Picture};
use crate::hash;
use std::sync::Arc;

/// Triangles, each as three positions in a list of vertices. One that names a missing vertex is
/// not drawn.
pub type Triangles = Arc<[[u32; 3]]>;

/// A vertex as the camera sees it.
#[derive(Clone, Copy, Debug, Default, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Vertex {
    /// The canvas position times the depth, and the depth: (x * depth, y * depth, depth). Unlike
    /// a plain position this has a meaning behind the camera, which clipping needs.
    pub position: [f32; 3],
    /// From 0 to 1 across the texture, which is mirrored beyond. v = 0 is its top row.
    pub uv: [f32; 2],
    /// What the texel is multiplied by, from 0 to 1; the colour itself where there is no texture.
    pub light: [f32; 3],
}

/// The triangles of a mesh that share a texture.
#[derive(Clone, Debug)]
pub struct Batch {
    pub triangles: Triangles,
    pub texture: Option<Arc<Texture>>,
}

/// Opaque two-sided triangles. All the meshes of a canvas share one depth buffer.
#[derive(Clone, Debug, Default)]
pub struct Mesh {
    pub vertices: Vec<Vertex>,
    pub batches: Vec<Batch>,
    /// Nothing is drawn at a depth below `near` or above `far`.
    pub near: f32,
    pub far: f32,
}

/// Triangles that halve the brightness of what lies behind them. However many cover a pixel, in
/// however many shadows, it is darkened once.
#[derive(Clone, Debug, Default)]
pub struct Shadow {
    /// Like [`Vertex::position`].
    pub positions: Vec<[f32; 3]>,
    pub triangles: Triangles,
    pub near: f32,
    pub far: f32,
}

/// An opaque texture with its mip levels.
pub struct Texture {
    pub(super) levels: Vec<Level>,
    /// Each level in turn, inside a border that repeats its edge so that filtering never wraps.
    pub(super) texels: Vec<[u8; 4]>,
    pub(super) hash: u64,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Level {
    /// Without the border.
    pub width: u32,
    pub height: u32,
    /// The place of the border's top-left texel.
    pub start: u32,
}

impl Texture {
    /// Takes the mip levels, largest first. The chain may stop early; with none it is white.
    pub fn new(levels: impl IntoIterator<Item = Picture>) -> Self {
        let mut texture = Self { levels: Vec::new(), texels: Vec::new(), hash: 0 };
        let is_valid = |level: &Picture| {
            !level.pixels().is_empty() && Picture::check_size(level.width(), level.height()).is_ok()
        };
        levels.into_iter().take_while(is_valid).take(16).for_each(|level| texture.push(&level));
        if texture.levels.is_empty() {
            texture.push(&Picture::filled(1, 1, Colour::WHITE));
        }
        texture.texels.shrink_to_fit();
        texture
    }

    /// The bytes of memory that it holds.
    pub fn size_in_bytes(&self) -> usize {
        self.texels.len() * 4
    }

    fn push(&mut self, level: &Picture) {
        let (width, height) = (level.width(), level.height());
        self.levels.push(Level { width, height, start: self.texels.len() as u32 });
        self.texels.reserve((width as usize + 2) * (height as usize + 2));
        for y in 0..height + 2 {
            let row = level.row(y.clamp(1, height) - 1);
            self.texels.push(row[0]);
            self.texels.extend_from_slice(row);
            self.texels.push(row[row.len() - 1]);
        }
        self.hash = hash::mix(self.hash, level.hash());
    }
}

impl std::fmt::Debug for Texture {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let Level { width, height, .. } = self.levels[0];
        write!(out, "Texture({width}x{height}, {:016x})", self.hash)
    }
}
