//! Blending glyphs into the frame.

use super::area::{Area, Band};
use super::ops::{Mapping, Op, Paint, colour_bits};
use super::rows;
use crate::gfx::Colour;
use crate::hash::mix;
use crate::text::{GlyphCache, Layout, Mask};
use std::sync::{Arc, LazyLock};

/// Pale ink is mixed as an amount of light, or it would look starved on a dark ground. Dark ink is
/// mixed by its level, or it would look starved on paper.
const GAMMA: f32 = 1.8;
const BRIGHTEST: usize = 4095;

struct Light {
    of_level: [u16; 256],
    to_level: [u8; BRIGHTEST + 1],
}

static LIGHT: LazyLock<Light> = LazyLock::new(|| {
    let curve = |at: usize, last: usize, power: f32| libm::powf(at as f32 / last as f32, power);
    Light {
        of_level: std::array::from_fn(|at| (curve(at, 255, GAMMA) * BRIGHTEST as f32 + 0.5) as u16),
        to_level: std::array::from_fn(|at| (curve(at, BRIGHTEST, 1.0 / GAMMA) * 255.0 + 0.5) as u8),
    }
});

impl Light {
    /// One channel of ink that covers some 255ths of a pixel.
    #[inline]
    fn mix(&self, ink: u8, under: u8, covered: usize) -> u8 {
        let mix = |ink: usize, under: usize| (ink * covered + under * (255 - covered) + 127) / 255;
        let light = |level: u8| usize::from(self.of_level[usize::from(level)]);
        match ink > under {
            true => self.to_level[mix(light(ink), light(under)) & BRIGHTEST],
            false => mix(ink.into(), under.into()) as u8,
        }
    }
}

pub struct Text {
    glyphs: Vec<(Area, Arc<Mask>)>,
    colour: Colour,
}

impl Text {
    pub fn op(
        mapping: &Mapping,
        layout: &Layout,
        at: (f32, f32),
        colour: Colour,
        cache: &mut GlyphCache,
    ) -> Op<'static> {
        let (x, y) = mapping.pixel(at);
        let Area { left, top, right, bottom } = mapping.clip.moved(-x, -y);
        let seen = ((left as f32, top as f32), (right as f32, bottom as f32));
        let placed = cache.place(layout, mapping.scale, seen).into_iter().map(|glyph| {
            let (right, bottom) = (glyph.mask.width as i32, glyph.mask.height as i32);
            (Area { left: 0, top: 0, right, bottom }.moved(x + glyph.x, y + glyph.y), glyph.mask)
        });
        let glyphs: Vec<_> = placed.collect();
        let bounds = glyphs.iter().fold(Area::default(), |bounds, (area, _)| bounds.or(*area));
        let place = u64::from(x as u32) << 32 | u64::from(y as u32);
        let hash = mix(mix(layout.hash(), place), colour_bits(colour));
        Op { bounds, opaque: false, hash, paint: Paint::Text(Self { glyphs, colour }) }
    }

    pub fn paint(&self, band: &mut Band, area: Area) {
        let light = &*LIGHT;
        let ink = self.colour.with_alpha(255).premultiplied();
        let opacity = u16::from(self.colour.a) + u16::from(self.colour.a >> 7);
        for (place, mask) in &self.glyphs {
            let part = place.and(area);
            if part.is_empty() {
                continue;
            }
            for y in part.rows() {
                let start = (y - place.top) as usize * mask.width as usize;
                let coverage = &mask.coverage[start + (part.left - place.left) as usize..];
                for (pixel, &coverage) in band.row(y, part.columns()).iter_mut().zip(coverage) {
                    let mut inked = ink;
                    match usize::from(coverage) {
                        0 => continue,
                        255 => {}
                        covered => {
                            for channel in 0..3 {
                                inked[channel] = light.mix(ink[channel], pixel[channel], covered);
                            }
                        }
                    }
                    *pixel = if opacity == 256 {
                        inked
                    } else {
                        rows::pixel_mix(*pixel, inked, opacity)
                    };
                }
            }
        }
    }
}
