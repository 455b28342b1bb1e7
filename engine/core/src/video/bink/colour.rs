//! From limited-range BT.601 planes to RGBA.

use super::plane::Plane;
use crate::gfx::Picture;
use fearless_simd::{Level, dispatch};

/// An alpha plane is taken to come with colours that are already multiplied by it.
pub fn to_picture(luma: &Plane, blue: &Plane, red: &Plane, alpha: Option<&Plane>) -> Picture {
    let mut pixels = Vec::with_capacity(luma.width * luma.height);
    dispatch!(Level::new(), _ => convert(luma, blue, red, &mut pixels));
    for (row, alphas) in
        pixels.chunks_mut(luma.width).zip(alpha.into_iter().flat_map(Plane::visible_rows))
    {
        for (pixel, &alpha) in row.iter_mut().zip(alphas) {
            *pixel = pixel.map(|part| part.min(alpha));
        }
    }
    Picture::new(luma.width as u32, luma.height as u32, pixels)
}

/// Sums are in 64ths, which fit 16 bits. These plain loops are for the compiler to vectorise.
#[inline(always)]
fn convert(luma: &Plane, blue: &Plane, red: &Plane, pixels: &mut Vec<[u8; 4]>) {
    let width = luma.width;
    let mut terms = [(); 3].map(|()| vec![[0i16; 2]; blue.width]);
    let mut line = vec![[0u16; 2]; width];
    for y in 0..luma.height {
        let [reds, greens, blues] = &mut terms;
        if y.is_multiple_of(2) {
            let places = reds.iter_mut().zip(greens.iter_mut()).zip(blues.iter_mut());
            for (((r, g), b), (&u, &v)) in places.zip(blue.line(y / 2).iter().zip(red.line(y / 2)))
            {
                let (u, v) = (i16::from(u ^ 128) << 8, i16::from(v ^ 128) << 8);
                *r = [times(v, 26149); 2];
                *g = [times(u, -6419) + times(v, -13320); 2];
                *b = [times(u, 16525) * 2; 2];
            }
        }
        let chroma =
            reds.as_flattened().iter().zip(greens.as_flattened()).zip(blues.as_flattened());
        for ((pixel, &y), ((&r, &g), &b)) in line.iter_mut().zip(luma.line(y)).zip(chroma) {
            // 1.164383 times the distance from 16, and a half for rounding.
            let light = ((u32::from(u16::from(y) << 8) * 19077) >> 16) as i16 - 1159;
            let part = |term: i16| (light.saturating_add(term) >> 6).clamp(0, 255) as u16;
            *pixel = [(part(r) | part(g) << 8).to_le(), (part(b) | 0xff00).to_le()];
        }
        pixels.extend_from_slice(bytemuck::cast_slice(&line));
    }
}

/// The high half of a product.
#[inline(always)]
fn times(value: i16, factor: i16) -> i16 {
    ((i32::from(value) * i32::from(factor)) >> 16) as i16
}
