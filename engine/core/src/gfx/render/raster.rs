//! Finding the pixels that triangles show, sixteen at a time.
//!
//! A small triangle fills little of the blocks that it touches, so texturing waits until all the
//! triangles of a material have been through the depth test, and then works on full blocks.
//!
//! Only operations that give the same bits on every instruction set are used: no fused
//! multiply-add, no approximate reciprocal, and no minimum or conversion of a value out of range.

use super::area::{Area, Band};
use super::blocks::{self, Blocks, DOWN, Lanes, SIDE};
use super::shade::{self, Material, whole};
use super::surface::{Corner, Face, Surface};
use super::tiles::TILE;
use crate::gfx::Texture;
use crate::gfx::mesh::Level as MipLevel;
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x8, f32x16, i32x8, i32x16, mask32x16, u32x16};

const COLUMNS: [i32; 16] = [0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3];
const ROWS: [i32; 16] = [0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3];
/// Blocks that passed the depth test are interpolated this many at a time.
const QUEUE: usize = 32;

#[derive(Default)]
pub struct Scratch {
    pub blocks: Blocks,
    queue: Box<[Passed; QUEUE]>,
    shade: shade::Scratch,
}

/// The pixels of one block at which one triangle passed the depth test.
#[derive(Clone, Copy, Default)]
struct Passed {
    /// The second and third corners' weights on the screen.
    weights: [Lanes<f32>; 2],
    corners: [u32; 3],
    level: MipLevel,
    block: u32,
    bits: u16,
}

/// Paints the part of a surface that lies in `area`, which lies in the band.
pub fn paint(level: Level, surface: &Surface, band: &mut Band, area: Area, scratch: &mut Scratch) {
    let bin = surface.bin((band.top / TILE) as usize);
    let area = area.and(bin.bounds);
    if area.is_empty() {
        return;
    }
    scratch.blocks.prepare(area);
    let batch = |face: &u32| surface.faces[*face as usize].batch as usize;
    for faces in bin.sides.iter().flat_map(|side| side.chunk_by(|a, b| batch(a) == batch(b))) {
        let material = match surface.textures[batch(&faces[0])] {
            _ if surface.is_shadow => Material::Shadow,
            texture => texture.map_or(Material::Plain, Material::Textured),
        };
        let touched = if surface.is_shadow {
            dispatch!(level, simd => fill::<_, true>(simd, surface, faces, material, area, scratch))
        } else {
            dispatch!(level, simd => fill::<_, false>(simd, surface, faces, material, area, scratch))
        };
        if !touched.is_empty() {
            let Scratch { blocks, shade: spare, .. } = scratch;
            dispatch!(level, simd => shade::shade(simd, material, touched, band, blocks, spare));
        }
    }
}

/// Leaves the pixels that the faces show waiting, and gives an area that holds them all.
///
/// Whether a block passes cannot be foreseen, so no jump depends on it: each block is written to
/// the end of the queue, which grows only if it passed.
#[inline(always)]
fn fill<S: Simd, const SHADOW: bool>(
    simd: S,
    surface: &Surface,
    faces: &[u32],
    material: Material,
    area: Area,
    scratch: &mut Scratch,
) -> Area {
    let Scratch { blocks, queue, .. } = scratch;
    let (all, farthest) = (surface.corners.as_slice(), surface.farthest);
    let (mut touched, mut queued) = (Area::default(), 0);
    for &face in faces {
        let Face { corners, bounds, .. } = surface.faces[face as usize];
        let bounds = bounds.and(area);
        if bounds.is_empty() {
            continue;
        }
        touched = touched.or(bounds);
        let triangle = Triangle::new(all, corners);
        let level = match material {
            Material::Textured(texture) if !SHADOW => triangle.mip_level(texture),
            _ => MipLevel::default(),
        };
        let [firsts, lasts] = triangle.spans(simd, bounds);
        let row = |top: i32| top as usize / SIDE as usize % DOWN;
        let mut top = bounds.top & -SIDE;
        let mut left = firsts[row(top)];
        // One loop for rows and columns, for the same reason.
        while top < bounds.bottom {
            let number = blocks::number(left, top);
            let (inside, of_b, of_c, nearness) = triangle.cover(simd, left, top, bounds);
            let depth = &mut blocks.depth[number].0;
            let stored = f32x16::load_array(simd, *depth);
            let shown = inside & nearness.simd_gt(stored.abs()) & nearness.simd_ge(farthest);
            if SHADOW {
                let shown = shown & stored.bitcast::<i32x16<S>>().simd_ge(0);
                *depth = shown.select(-stored, stored).to_array();
                blocks.waiting[number] |= shown.to_bitmask() as u16;
            } else {
                *depth = shown.select(nearness.copysign(stored), stored).to_array();
                let weights = [Lanes(of_b.to_array()), Lanes(of_c.to_array())];
                let bits = shown.to_bitmask() as u16;
                queue[queued % QUEUE] =
                    Passed { weights, corners, level, block: number as u32, bits };
                queued += usize::from(bits != 0);
                if queued == QUEUE {
                    interpolate(simd, all, &queue[..], blocks);
                    queued = 0;
                }
            }
            let wraps = left >= lasts[row(top)];
            left = std::hint::select_unpredictable(wraps, firsts[row(top + SIDE)], left + SIDE);
            top += i32::from(wraps) * SIDE;
        }
    }
    if !SHADOW {
        interpolate(simd, all, &queue[..queued], blocks);
    }
    touched
}

/// Works out light and texture coordinates, in perspective.
#[inline(always)]
fn interpolate<S: Simd>(simd: S, all: &[Corner], queue: &[Passed], blocks: &mut Blocks) {
    for passed in queue {
        let ([a, b, c], level) = (corners_of(all, passed.corners), passed.level);
        let of_b = f32x16::load_array(simd, passed.weights[0].0);
        let of_c = f32x16::load_array(simd, passed.weights[1].0);
        let depth =
            f32x16::splat(simd, 1.0) / between(a.nearness, b.nearness, c.nearness, of_b, of_c);
        let (of_b, of_c) = (of_b * b.nearness * depth, of_c * c.nearness * depth);
        let full = f32x16::splat(simd, 255.0);
        let red = whole(between(a.light[0], b.light[0], c.light[0], of_b, of_c), full);
        let green = whole(between(a.light[1], b.light[1], c.light[1], of_b, of_c), full);
        let blue = whole(between(a.light[2], b.light[2], c.light[2], of_b, of_c), full);

        blocks.waiting[passed.block as usize] |= passed.bits;
        let shown = mask32x16::from_bitmask(simd, passed.bits.into());
        let fragments = &mut blocks.fragments[passed.block as usize];
        fragments.light.put(shown, red | green << 8 | blue << 16);
        fragments.u.put(shown, between(a.uv[0], b.uv[0], c.uv[0], of_b, of_c).bitcast());
        fragments.v.put(shown, between(a.uv[1], b.uv[1], c.uv[1], of_b, of_c).bitcast());
        fragments.size.put(shown, u32x16::splat(simd, level.width | level.height << 16));
        fragments.start.put(shown, u32x16::splat(simd, level.start));
    }
}

#[inline(always)]
fn corners_of(all: &[Corner], [a, b, c]: [u32; 3]) -> [&Corner; 3] {
    [&all[a as usize], &all[b as usize], &all[c as usize]]
}

/// Twice the area of the triangle between a pixel and an edge: positive inside, and in proportion
/// to the weight of the corner opposite.
#[derive(Clone, Copy)]
struct Edge {
    from: (f32, f32),
    per_x: f32,
    per_y: f32,
    /// The least value that is inside. Of two triangles, one owns the pixels on their shared edge.
    least: f32,
}

impl Edge {
    /// Both triangles on an edge measure from the same end, and so get exact opposites.
    #[inline(always)]
    fn new(a: &Corner, b: &Corner) -> Self {
        let (per_x, per_y) = (a.y - b.y, b.x - a.x);
        let owned = (per_x > 0.0) | ((per_x == 0.0) & (per_y > 0.0));
        let from = std::hint::select_unpredictable(owned, a, b);
        let least = f32::from_bits(u32::from(!owned) * f32::MIN_POSITIVE.to_bits());
        Self { from: (from.x - 0.5, from.y - 0.5), per_x, per_y, least }
    }

    #[inline(always)]
    fn at<S: Simd>(self, x: f32x16<S>, y: f32x16<S>) -> f32x16<S> {
        (x - self.from.0) * self.per_x + (y - self.from.1) * self.per_y
    }
}

struct Triangle<'a> {
    corners: [&'a Corner; 3],
    nearness: [f32; 3],
    /// Each opposite the corner of the same number.
    edges: [Edge; 3],
    per_area: f32,
}

impl<'a> Triangle<'a> {
    #[inline(always)]
    fn new(all: &'a [Corner], corners: [u32; 3]) -> Self {
        let [a, b, c] = corners_of(all, corners);
        let edges = [Edge::new(b, c), Edge::new(c, a), Edge::new(a, b)];
        let per_area = 1.0 / (edges[1].per_x * edges[2].per_y - edges[1].per_y * edges[2].per_x);
        Self { corners: [a, b, c], nearness: [a.nearness, b.nearness, c.nearness], edges, per_area }
    }

    /// For each row of blocks in the band, the left edges of the first and the last block that the
    /// triangle can touch within `bounds`.
    #[inline(always)]
    fn spans<S: Simd>(&self, simd: S, bounds: Area) -> [[i32; DOWN]; 2] {
        let rows = i32x8::load_array(simd, [0, 1, 2, 3, 4, 5, 6, 7]) * SIDE + (bounds.top & -TILE);
        let least = f32x8::splat(simd, bounds.left as f32);
        let most = f32x8::splat(simd, (bounds.right - 1) as f32);
        let (mut first, mut last) = (least, most);
        for Edge { from, per_x, per_y, .. } in self.edges {
            // The row of pixels in which the edge lets the most in.
            let y = f32x8::float_from(rows + i32::from(per_y > 0.0) * (SIDE - 1));
            let x = (y - from.1) * (-per_y / per_x) + from.0;
            // The margins outweigh rounding. A level edge fails both tests.
            let (left, right, per_x) = (x + 0.75, x + 0.25, f32x8::splat(simd, per_x));
            first = (per_x.simd_gt(0.0) & left.simd_gt(first)).select(left, first);
            last = (per_x.simd_lt(0.0) & right.simd_lt(last)).select(right, last);
        }
        let (first, last) =
            (i32x8::truncate_from(first.min(most)), i32x8::truncate_from(last.max(least)));
        [(first & -SIDE).to_array(), (last & -SIDE).to_array()]
    }

    /// For a block: the pixels inside both the triangle and `bounds`, the weights of the second and
    /// third corners, and nearness.
    #[inline(always)]
    fn cover<S: Simd>(
        &self,
        simd: S,
        left: i32,
        top: i32,
        bounds: Area,
    ) -> (mask32x16<S>, f32x16<S>, f32x16<S>, f32x16<S>) {
        let Self { edges: [a, b, c], nearness, per_area, .. } = *self;
        let x = f32x16::float_from(i32x16::load_array(simd, COLUMNS) + left);
        let y = f32x16::float_from(i32x16::load_array(simd, ROWS) + top);
        let (of_a, of_b, of_c) = (a.at(x, y), b.at(x, y), c.at(x, y));
        let inside = (of_a.simd_ge(a.least) & of_b.simd_ge(b.least))
            & (of_c.simd_ge(c.least) & x.simd_ge(bounds.left as f32))
            & (x.simd_lt(bounds.right as f32) & y.simd_ge(bounds.top as f32))
            & y.simd_lt(bounds.bottom as f32);
        let (of_b, of_c) = (of_b * per_area, of_c * per_area);
        (inside, of_b, of_c, between(nearness[0], nearness[1], nearness[2], of_b, of_c))
    }

    /// The level whose texels are nearest in size to the pixels of this triangle.
    #[inline(always)]
    fn mip_level(&self, texture: &Texture) -> MipLevel {
        let Self { corners: [a, b, c], edges: [_, edge_b, edge_c], per_area, .. } = *self;
        let MipLevel { width, height, .. } = texture.levels[0];
        let squared_step = |of_b: f32, of_c: f32| {
            let u =
                ((b.uv[0] - a.uv[0]) * of_b + (c.uv[0] - a.uv[0]) * of_c) * per_area * width as f32;
            let v = ((b.uv[1] - a.uv[1]) * of_b + (c.uv[1] - a.uv[1]) * of_c)
                * per_area
                * height as f32;
            u * u + v * v
        };
        let squared =
            squared_step(edge_b.per_x, edge_c.per_x).max(squared_step(edge_b.per_y, edge_c.per_y));
        let level = ((squared * 2.0) as u32).max(1).ilog2() / 2;
        texture.levels[(level as usize).min(texture.levels.len() - 1)]
    }
}

#[inline(always)]
fn between<S: Simd>(a: f32, b: f32, c: f32, of_b: f32x16<S>, of_c: f32x16<S>) -> f32x16<S> {
    of_b * (b - a) + of_c * (c - a) + a
}
