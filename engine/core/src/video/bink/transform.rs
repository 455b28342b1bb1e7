//! Bink's inverse DCT, eight lines at a time. All arithmetic wraps.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i32x8};

/// The samples of a block, modulo 256.
pub fn inverse_dct(level: Level, cells: &[i32; 64]) -> [u8; 64] {
    dispatch!(level, simd => transform(simd, cells))
}

#[inline(always)]
fn transform<S: Simd>(simd: S, cells: &[i32; 64]) -> [u8; 64] {
    let mut lines = [i32x8::splat(simd, 0); 8];
    for (line, row) in lines.iter_mut().zip(cells.chunks_exact(8)) {
        *line = i32x8::from_slice(simd, row);
    }
    // Three perfect shuffles transpose the block.
    let [a, b, c, d, e, f, g, h] = step(shuffle(shuffle(shuffle(step(lines)))));
    // Each lane is now a row, so packing and one more shuffle give the rows in order.
    let (top, bottom) = pack([a, b, c, d]).interleave(pack([e, f, g, h]));
    bytemuck::cast([top.to_array().map(i32::to_le), bottom.to_array().map(i32::to_le)])
}

#[inline(always)]
fn pack<S: Simd>([a, b, c, d]: [i32x8<S>; 4]) -> i32x8<S> {
    sample(a) | sample(b) << 8 | sample(c) << 16 | sample(d) << 24
}

#[inline(always)]
fn sample<S: Simd>(value: i32x8<S>) -> i32x8<S> {
    ((value + 127) >> 8) & 0xff
}

#[inline(always)]
fn shuffle<S: Simd>([a, b, c, d, e, f, g, h]: [i32x8<S>; 8]) -> [i32x8<S>; 8] {
    let (ae, bf, cg, dh) = (a.interleave(e), b.interleave(f), c.interleave(g), d.interleave(h));
    [ae.0, ae.1, bf.0, bf.1, cg.0, cg.1, dh.0, dh.1]
}

#[inline(always)]
fn scale<S: Simd>(factor: i32, value: i32x8<S>) -> i32x8<S> {
    (value * factor) >> 11
}

#[inline(always)]
fn step<S: Simd>([x0, x1, x2, x3, x4, x5, x6, x7]: [i32x8<S>; 8]) -> [i32x8<S>; 8] {
    let r = scale(2896, x2 - x6) - (x2 + x6);
    let (e0, e3) = ((x0 + x4) + (x2 + x6), (x0 + x4) - (x2 + x6));
    let (e1, e2) = ((x0 - x4) + r, (x0 - x4) - r);
    let z = scale(3784, (x1 - x7) + (x5 - x3));
    let o0 = (x1 + x7) + (x5 + x3);
    let o1 = z + scale(-5352, x5 - x3) - o0;
    let o2 = scale(2896, (x1 + x7) - (x5 + x3)) - o1;
    let o3 = z - scale(2217, x1 - x7) - o2;
    [e0 + o0, e1 + o1, e2 + o2, e3 + o3, e3 - o3, e2 - o2, e1 - o1, e0 - o0]
}
