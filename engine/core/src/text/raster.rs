//! Glyphs as coverage masks, at the resolution of the output.

use super::layout::Glyph;
use super::{Face, Font, Layout};
use crate::hash::{self, Table};
use std::sync::Arc;
use swash::scale::{Render, ScaleContext, Source};
use swash::zeno::{Transform, Vector};

/// Glyphs start on quarters of a pixel, which keeps the spacing of small text even.
const PHASES: f32 = 4.0;
/// Up to this em, in output pixels, outlines are fitted to the rows of pixels.
const HINTED_EM: f32 = 36.0;
/// The cache starts afresh when it holds this much.
const CACHE_BYTES: usize = 16 << 20;
/// A damaged outline could be of any size; no real glyph is this many ems across.
const LARGEST_GLYPH_EMS: f32 = 4.0;

/// How much of each pixel a glyph covers, from 0 to 255, row by row.
#[derive(Default)]
pub struct Mask {
    pub width: u32,
    pub height: u32,
    pub coverage: Vec<u8>,
    /// From the pen to the top-left corner.
    offset: (i32, i32),
}

/// A mask with the place of its top-left corner, from that of the text's box.
pub struct PlacedMask {
    pub x: i32,
    pub y: i32,
    pub mask: Arc<Mask>,
}

/// Rasterises each glyph once for each size.
#[derive(Default)]
pub struct GlyphCache {
    context: ScaleContext,
    masks: Table<u64, Arc<Mask>>,
    bytes: usize,
}

impl GlyphCache {
    /// The masks of the glyphs whose pens are near the output pixels from `from` up to `to`,
    /// which like the result are counted from the corner of the text's box.
    pub fn place(
        &mut self,
        layout: &Layout,
        scale: (f32, f32),
        (from, to): ((f32, f32), (f32, f32)),
    ) -> Vec<PlacedMask> {
        let font = &layout.0.font;
        let scale_bits = u64::from(scale.0.to_bits()) << 32 | u64::from(scale.1.to_bits());
        let size_key = hash::mix(font.hash(), scale_bits);
        let reach = LARGEST_GLYPH_EMS * font.em() * (scale.0 * font.stretch).max(scale.1);
        let mut placed = Vec::new();
        for (number, line) in layout.0.lines.iter().enumerate() {
            let baseline = number as f32 * font.height() + font.baseline();
            let y = (baseline * scale.1).round();
            if !(from.1 - reach..to.1 + reach).contains(&y) {
                continue;
            }
            for &glyph in &line.glyphs {
                let pen = ((line.left + glyph.x) * scale.0 * PHASES).round() / PHASES;
                if !(from.0 - reach..to.0 + reach).contains(&pen) {
                    continue;
                }
                let phase = pen - pen.floor();
                let which = u64::from(phase.to_bits()) << 32
                    | u64::from(glyph.borrowed) << 16
                    | u64::from(glyph.id);
                if self.bytes > CACHE_BYTES {
                    (self.masks, self.bytes) = Default::default();
                }
                let mask = self.masks.entry(hash::mix(size_key, which)).or_insert_with(|| {
                    let mask = rasterise(&mut self.context, font, glyph, scale, phase);
                    let mask = mask.unwrap_or_default();
                    self.bytes += mask.coverage.len() + size_of::<Mask>();
                    Arc::new(mask)
                });
                placed.push(PlacedMask {
                    x: (pen.floor() as i32).saturating_add(mask.offset.0),
                    y: (y as i32).saturating_add(mask.offset.1),
                    mask: Arc::clone(mask),
                });
            }
        }
        placed
    }
}

fn rasterise(
    context: &mut ScaleContext,
    font: &Font,
    glyph: Glyph,
    scale: (f32, f32),
    phase: f32,
) -> Option<Mask> {
    let typeface = if glyph.borrowed { Face::Regular.typeface() } else { &font.typeface };
    let em = font.em() * scale.1;
    let mut scaler = context.builder(typeface.font()).size(em).hint(em <= HINTED_EM).build();
    let bounds = scaler.scale_outline(glyph.id)?.bounds();
    if bounds.width().max(bounds.height()) > LARGEST_GLYPH_EMS * em {
        return None;
    }
    let image = Render::new(&[Source::Outline])
        .transform(Some(Transform::scale(font.stretch * scale.0 / scale.1, 1.0)))
        .offset(Vector::new(phase, 0.0))
        .render(&mut scaler, glyph.id)?;
    let place = image.placement;
    (image.data.len() == place.width as usize * place.height as usize).then(|| Mask {
        width: place.width,
        height: place.height,
        coverage: image.data,
        offset: (place.left, place.top.saturating_neg()),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    const EVERYWHERE: ((f32, f32), (f32, f32)) = ((-1e4, -1e4), (1e4, 1e4));

    #[test]
    fn masks_fill_the_measured_ink_at_any_scale() {
        let layout = Font::bundled(Face::Serif, 20.0).stretched(0.8).line("Harbour");
        for scale in [1.0, 3.0] {
            let masks = GlyphCache::default().place(&layout, (scale, scale), EVERYWHERE);
            assert_eq!(masks.len(), 7);
            let right = masks[6].x + masks[6].mask.width as i32;
            assert!((right as f32 / scale - layout.ink().end as f32).abs() <= 1.0);
            let bottom = masks[0].y + masks[0].mask.height as i32;
            assert!((bottom as f32 / scale - 16.0).abs() <= 1.0, "H stands on the baseline");
        }
    }

    #[test]
    fn a_damaged_font_is_refused_or_draws() {
        let file = dejavu::sans_mono::regular();
        let mut drawn = 0;
        for seed in 0..120 {
            let mut damaged = file.to_vec();
            // The directory and the small tables lie at the two ends of the file.
            for change in 0..40 {
                let random = hash::mix(seed << 8, change) as usize;
                let at = (random >> 8) % [400, 30_000, file.len()][seed as usize % 3];
                let at = if seed % 2 == 0 { at } else { file.len() - 1 - at };
                damaged[at] = random as u8;
            }
            if let Ok(font) = Font::from_bytes(damaged, 14.0) {
                let layout = font.layout("Quay, Åse: жук", 60.0, crate::text::Align::Left);
                drawn += GlyphCache::default().place(&layout, (1.0, 1.0), EVERYWHERE).len();
            }
        }
        assert!(drawn > 0);
    }
}
