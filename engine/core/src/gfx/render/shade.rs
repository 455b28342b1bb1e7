//! Colouring the pixels that rasterising has left waiting.

use super::area::{Area, Band};
use super::blocks::{self, Blocks, Fragments, Lanes, SIDE};
use super::rows::{self, ALPHA, Channels};
use crate::gfx::Texture;
use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i32x16, mask32x16, u16x32, u32x16};

/// Blocks go through each stage this many at a time, so that the CPU has other work while it waits
/// for texels.
const GROUP: usize = 16;

#[derive(Clone, Copy)]
pub enum Material<'a> {
    Shadow,
    Plain,
    Textured(&'a Texture),
}

/// The texels around each pixel of a block.
#[derive(Clone, Copy, Default)]
struct Samples {
    /// Of the left texel of each pair: above, and below.
    places: [Lanes<u32>; 2],
    pairs: [Lanes<[[u8; 4]; 2]>; 2],
    /// The 256ths of the way across, and down.
    parts: [Lanes<u32>; 2],
}

/// The corner of a block, and one bit for each of its pixels that waits.
type Waiting = ((i32, i32), u16);

#[derive(Default)]
pub struct Scratch {
    waiting: Vec<Waiting>,
    samples: Box<[Samples; GROUP]>,
}

/// Shades every waiting pixel in the blocks that `area` touches.
#[inline(always)]
pub fn shade<S: Simd>(
    simd: S,
    material: Material,
    area: Area,
    band: &mut Band,
    blocks: &mut Blocks,
    scratch: &mut Scratch,
) {
    let Scratch { waiting, samples } = scratch;
    take_waiting(area, blocks, waiting);
    let fragments = |(x, y): (i32, i32)| &blocks.fragments[blocks::number(x, y)];
    for group in waiting.chunks(GROUP) {
        if let Material::Textured(texture) = material {
            for (&(corner, bits), samples) in group.iter().zip(samples.iter_mut()) {
                locate(
                    simd,
                    fragments(corner),
                    mask32x16::from_bitmask(simd, bits.into()),
                    samples,
                );
            }
            fetch(&texture.texels, &mut samples[..group.len()]);
        }
        for (&(corner, bits), samples) in group.iter().zip(samples.iter()) {
            let under = blocks::read(simd, band, corner);
            let colour = match material {
                Material::Shadow => (under >> 1) & 0x7f7f_7f7f,
                Material::Plain => fragments(corner).light.load(simd),
                Material::Textured(_) => {
                    let light = Channels::of(fragments(corner).light.load(simd));
                    let texels = filter(simd, samples);
                    Channels(rows::scaled(texels.0, light.0), rows::scaled(texels.1, light.1))
                        .pixels()
                }
            };
            let shown = mask32x16::from_bitmask(simd, bits.into());
            blocks::write(band, corner, shown.select(colour | ALPHA, under));
        }
    }
}

fn take_waiting(area: Area, blocks: &mut Blocks, list: &mut Vec<Waiting>) {
    let rows = area.top / SIDE..(area.bottom - 1) / SIDE + 1;
    let columns = area.left / SIDE..(area.right - 1) / SIDE + 1;
    list.resize(rows.len() * columns.len(), ((0, 0), 0));
    let mut count = 0;
    for row in rows {
        for column in columns.clone() {
            let corner = (column * SIDE, row * SIDE);
            let bits = std::mem::take(&mut blocks.waiting[blocks::number(corner.0, corner.1)]);
            list[count] = (corner, bits);
            count += usize::from(bits != 0);
        }
    }
    list.truncate(count);
}

/// Whole numbers from 0 to `most`; 0 for what is not a number.
#[inline(always)]
pub fn whole<S: Simd>(values: f32x16<S>, most: f32x16<S>) -> u32x16<S> {
    let values = values.simd_gt(0.0).select(values, f32x16::splat(values.token(), 0.0));
    i32x16::truncate_from(values.min(most)).bitcast()
}

/// Folds a coordinate into the texture, and gives it in 256ths of a texel from the middle of the
/// level's border.
#[inline(always)]
fn mirrored<S: Simd>(coordinate: f32x16<S>, side: u32x16<S>) -> u32x16<S> {
    let folded = (coordinate - (coordinate * 0.5).round_ties_even() * 2.0).abs();
    let side = f32x16::float_from((side << 8).bitcast::<i32x16<S>>());
    whole(folded * side + 128.5, side + 128.0)
}

#[inline(always)]
fn locate<S: Simd>(simd: S, fragments: &Fragments, wanted: mask32x16<S>, samples: &mut Samples) {
    let size = fragments.size.load(simd);
    let x = mirrored(fragments.u.load(simd).bitcast(), size & 0xffff);
    let y = mirrored(fragments.v.load(simd).bitcast(), size >> 16);
    let (stride, first) = ((size & 0xffff) + 2, u32x16::splat(simd, 0));
    let above = (y >> 8) * stride + (x >> 8) + fragments.start.load(simd);
    samples.places[0].0 = wanted.select(above, first).to_array();
    samples.places[1].0 = wanted.select(above + stride, first).to_array();
    samples.parts = [Lanes((x & 255).to_array()), Lanes((y & 255).to_array())];
}

#[inline(never)]
fn fetch(texels: &[[u8; 4]], group: &mut [Samples]) {
    for samples in group {
        for row in 0..2 {
            for lane in 0..16 {
                let at = samples.places[row].0[lane] as usize;
                let right = texels[at + 1];
                samples.pairs[row].0[lane] = bytemuck::cast([texels[at], right]);
            }
        }
    }
}

#[inline(always)]
fn filter<S: Simd>(simd: S, samples: &Samples) -> Channels<S> {
    let across = rows::doubled(samples.parts[0].load(simd));
    let upper = mix_pairs(simd, &samples.pairs[0], across);
    upper
        .mix(mix_pairs(simd, &samples.pairs[1], across), rows::doubled(samples.parts[1].load(simd)))
}

#[inline(always)]
fn mix_pairs<S: Simd>(simd: S, pairs: &Lanes<[[u8; 4]; 2]>, part: u16x32<S>) -> Channels<S> {
    let [first, second] = bytemuck::cast(pairs.0);
    let (left, right) =
        u32x16::load_array(simd, first).deinterleave(u32x16::load_array(simd, second));
    Channels::of(left).mix(Channels::of(right), part)
}
