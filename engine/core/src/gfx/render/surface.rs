//! A mesh or shadow made ready to rasterise: projected, cut at the near plane and sorted into bands.

use super::area::Area;
use super::ops::{Mapping, Op, Paint};
use super::tiles::touched;
use crate::gfx::{Mesh, Shadow, Texture, Vertex};
use crate::hash::{self, mix};

/// Stands in for a near plane at or behind the eye.
const NEAREST: f32 = 1e-3;

pub struct Surface<'a> {
    pub corners: Vec<Corner>,
    /// By batch.
    pub textures: Vec<Option<&'a Texture>>,
    pub is_shadow: bool,
    /// The nearness of the far plane.
    pub farthest: f32,
    pub faces: Vec<Face>,
    first_band: usize,
    bins: Vec<Bin>,
}

/// A vertex in the frame.
#[derive(Clone, Copy)]
pub struct Corner {
    pub x: f32,
    pub y: f32,
    /// 1 / depth, which unlike depth is linear across the screen.
    pub nearness: f32,
    pub uv: [f32; 2],
    /// From 0.5 to 255.5, so that cutting off the fraction rounds it.
    pub light: [f32; 3],
}

pub struct Face {
    /// Clockwise in the frame.
    pub corners: [u32; 3],
    pub batch: u32,
    /// The pixels whose centres it could cover.
    pub bounds: Area,
}

/// The faces in one band.
#[derive(Clone, Default)]
pub struct Bin {
    pub bounds: Area,
    /// Those that turn the nearer side of the mesh, and the others. Painting them in this order
    /// lets the depth test spare nearly all the shading of a closed shape's back.
    pub sides: [Vec<u32>; 2],
}

impl<'a> Surface<'a> {
    pub fn of_mesh(mesh: &'a Mesh, mapping: &Mapping) -> Op<'a> {
        let vertices = hash::of_bytes(bytemuck::cast_slice(&mesh.vertices));
        let mut builder = Builder::new(mapping, mesh.near, mesh.far, vertices);
        builder.project(mesh.vertices.iter().copied());
        for batch in &mesh.batches {
            builder.add(&batch.triangles, batch.texture.as_deref(), |index| mesh.vertices[index]);
        }
        builder.finish()
    }

    pub fn of_shadow(shadow: &Shadow, mapping: &Mapping) -> Op<'a> {
        let positions = hash::of_bytes(bytemuck::cast_slice(&shadow.positions));
        let mut builder = Builder::new(mapping, shadow.near, shadow.far, !positions);
        let vertex =
            |index: usize| Vertex { position: shadow.positions[index], ..Vertex::default() };
        builder.surface.is_shadow = true;
        builder.project((0..shadow.positions.len()).map(vertex));
        builder.add(&shadow.triangles, None, vertex);
        builder.finish()
    }

    /// `band` is one that the surface's bounds touch.
    pub fn bin(&self, band: usize) -> &Bin {
        &self.bins[band - self.first_band]
    }
}

struct Builder<'a, 'm> {
    surface: Surface<'a>,
    mapping: &'m Mapping,
    near: f32,
    hash: u64,
    /// For each vertex of the source, the first column and row whose centre is not before it;
    /// nothing for one before the near plane.
    cells: Vec<Option<[i32; 2]>>,
    bounds: Area,
    /// For faces of each winding: the sum of area times nearness, and of area.
    sides: [[f32; 2]; 2],
}

impl<'a, 'm> Builder<'a, 'm> {
    fn new(mapping: &'m Mapping, near: f32, far: f32, hash: u64) -> Self {
        let bands = touched(mapping.clip.rows());
        let surface = Surface {
            corners: Vec::new(),
            textures: Vec::new(),
            is_shadow: false,
            farthest: 1.0 / far.max(NEAREST),
            faces: Vec::new(),
            first_band: bands.start,
            bins: vec![Bin::default(); bands.len()],
        };
        let hash = mix(mix(hash, mapping.hash(&[near, far])), mapping.clip.hash());
        let (near, bounds) = (near.max(NEAREST), Area::default());
        Self { surface, mapping, near, hash, cells: Vec::new(), bounds, sides: [[0.0; 2]; 2] }
    }

    fn project(&mut self, vertices: impl ExactSizeIterator<Item = Vertex>) {
        self.surface.corners.reserve(vertices.len());
        self.cells.reserve(vertices.len());
        for vertex in vertices {
            let cell = self.corner(vertex).1;
            self.cells.push((vertex.position[2] >= self.near).then_some(cell));
        }
    }

    #[inline(always)]
    fn corner(&mut self, Vertex { position: [x, y, depth], uv, light }: Vertex) -> (u32, [i32; 2]) {
        let nearness = 1.0 / depth;
        let (x, y) = self.mapping.point((x * nearness, y * nearness));
        let level = |channel: f32| channel.clamp(0.0, 1.0) * 255.0 + 0.5;
        let light = [level(light[0]), level(light[1]), level(light[2])];
        self.surface.corners.push(Corner { x, y, nearness, uv, light });
        let cell = |place: f32| {
            let below = (place - 0.5) as i32;
            below.saturating_add(i32::from((below as f32) < place - 0.5))
        };
        (self.surface.corners.len() as u32 - 1, [cell(x), cell(y)])
    }

    fn add(
        &mut self,
        triangles: &[[u32; 3]],
        texture: Option<&'a Texture>,
        vertex: impl Fn(usize) -> Vertex,
    ) {
        let shape = hash::of_bytes(bytemuck::cast_slice(triangles));
        self.hash = mix(mix(self.hash, shape), texture.map_or(1, |texture| texture.hash));
        self.surface.faces.reserve(triangles.len());
        for &[a, b, c] in triangles {
            let cell = |index: u32| self.cells.get(index as usize).copied();
            match [cell(a), cell(b), cell(c)] {
                [Some(Some(p)), Some(Some(q)), Some(Some(r))] => {
                    self.face([(a, p), (b, q), (c, r)])
                }
                [Some(_), Some(_), Some(_)] => self.cut([a, b, c], &vertex),
                _ => {}
            }
        }
        self.surface.textures.push(texture);
    }

    /// Adds the part of a triangle that lies beyond the near plane.
    #[cold]
    fn cut(&mut self, triangle: [u32; 3], vertex: impl Fn(usize) -> Vertex) {
        let mut outline = Vec::new();
        for side in 0..3 {
            let [from, to] = [triangle[side], triangle[(side + 1) % 3]].map(|index| index as usize);
            outline.extend(self.cells[from].map(|cell| (from as u32, cell)));
            // Always from the kept end, so that two triangles cut a shared edge at the same point.
            let [kept, lost] = match (self.cells[from], self.cells[to]) {
                (Some(_), None) => [from, to].map(&vertex),
                (None, Some(_)) => [to, from].map(&vertex),
                _ => continue,
            };
            let part = (kept.position[2] - self.near) / (kept.position[2] - lost.position[2]);
            let [kept, lost]: [[f32; 8]; 2] = [kept, lost].map(bytemuck::cast);
            let numbers: [f32; 8] =
                std::array::from_fn(|at| kept[at] + (lost[at] - kept[at]) * part);
            let mut crossing: Vertex = bytemuck::cast(numbers);
            crossing.position[2] = self.near;
            outline.push(self.corner(crossing));
        }
        for last in 2..outline.len() {
            self.face([outline[0], outline[last - 1], outline[last]]);
        }
    }

    #[inline(always)]
    fn face(&mut self, [(a, p), (b, q), (c, r)]: [(u32, [i32; 2]); 3]) {
        let bounds = self.mapping.clip.and(Area {
            left: p[0].min(q[0]).min(r[0]),
            top: p[1].min(q[1]).min(r[1]),
            right: p[0].max(q[0]).max(r[0]),
            bottom: p[1].max(q[1]).max(r[1]),
        });
        if bounds.is_empty() {
            return;
        }
        let Surface { corners, textures, faces, first_band, bins, .. } = &mut self.surface;
        let (p, q, r) = (&corners[a as usize], &corners[b as usize], &corners[c as usize]);
        let area = (q.x - p.x) * (r.y - p.y) - (q.y - p.y) * (r.x - p.x);
        if !area.is_normal() {
            return;
        }
        let side = usize::from(area < 0.0);
        self.sides[side][0] += area.abs() * (p.nearness + q.nearness + r.nearness);
        self.sides[side][1] += area.abs();
        self.bounds = self.bounds.or(bounds);
        for band in touched(bounds.rows()) {
            let bin = &mut bins[band - *first_band];
            bin.bounds = bin.bounds.or(bounds);
            bin.sides[side].push(faces.len() as u32);
        }
        let corners = if area < 0.0 { [a, c, b] } else { [a, b, c] };
        faces.push(Face { corners, batch: textures.len() as u32, bounds });
    }

    fn finish(mut self) -> Op<'a> {
        let [first, second] = self.sides.map(|[weighted, area]| weighted / area);
        if second > first {
            self.surface.bins.iter_mut().for_each(|bin| bin.sides.reverse());
        }
        Op {
            bounds: self.bounds,
            opaque: false,
            hash: self.hash,
            paint: Paint::Surface(self.surface),
        }
    }
}
