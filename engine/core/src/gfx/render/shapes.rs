//! Rectangles and lines, with smooth edges where they curve or slope.

use super::area::{Area, Band, snap};
use super::ops::{Mapping, Op, Paint, colour_bits};
use super::rows;
use crate::gfx::{Colour, Rect};
use crate::hash::mix;
use fearless_simd::Level;
use std::ops::Range;

/// A rectangle that may have round corners, a gradient or a hollow middle.
pub struct Panel {
    area: Area,
    radius: f32,
    /// Infinite if it is filled.
    border: f32,
    /// At the top and at the bottom.
    colours: [Colour; 2],
}

impl Panel {
    pub fn op(
        mapping: &Mapping,
        rect: Rect,
        radius: f32,
        border: f32,
        colours: [Colour; 2],
    ) -> Op<'static> {
        let area = mapping.area(rect);
        let (width, height) = area.size();
        let radius = mapping.length(radius).max(0.0).min(width.min(height) as f32 / 2.0);
        let border =
            if border > 0.0 { mapping.length(border).round().max(1.0) } else { f32::INFINITY };
        let form = u64::from(radius.to_bits()) << 32 | u64::from(border.to_bits());
        Op {
            bounds: area,
            opaque: radius == 0.0 && border.is_infinite() && colours.iter().all(|end| end.a == 255),
            hash: mix(
                mix(area.hash(), form),
                colour_bits(colours[0]) << 32 | colour_bits(colours[1]),
            ),
            paint: Paint::Panel(Self { area, radius, border, colours }),
        }
    }

    pub fn paint(&self, level: Level, band: &mut Band, area: Area) {
        let Self { area: Area { left, top, right, bottom }, radius, border, colours } = *self;
        let half = ((right - left) as f32 / 2.0, (bottom - top) as f32 / 2.0);
        // Between these columns a row is the same all along.
        let ends = snap(if border.is_finite() { radius.max(border) } else { radius }.ceil());
        let middle = left + ends..right - ends;
        for y in area.rows() {
            let down = (y - top) as f32 + 0.5;
            let colour = colours[0].mix(colours[1], down / (2.0 * half.1));
            let past_y = (down - half.1).abs() - half.1 + radius;
            paint_row(level, band, y, area.columns(), colour, |x| {
                let past_x = (((x - left) as f32 + 0.5) - half.0).abs() - half.0 + radius;
                let outside = length(past_x.max(0.0), past_y.max(0.0));
                let distance = outside + past_x.max(past_y).min(0.0) - radius;
                let run = distance.abs().min((distance + border).abs()) as i32 - 1;
                let run = if middle.contains(&x) { middle.end - x } else { run };
                (coverage(distance) - coverage(distance + border), run)
            });
        }
    }
}

/// All that lies within `reach` of a segment.
pub struct Line {
    from: (f32, f32),
    along: (f32, f32),
    reach: f32,
    colour: Colour,
}

impl Line {
    pub fn op(
        mapping: &Mapping,
        from: (f32, f32),
        to: (f32, f32),
        width: f32,
        colour: Colour,
    ) -> Op<'static> {
        let hash = mix(mapping.hash(&[from.0, from.1, to.0, to.1, width]), colour_bits(colour));
        let (from, to) = (mapping.point(from), mapping.point(to));
        let reach = mapping.length(width).max(0.0) / 2.0;
        let bounds = Area {
            left: snap(from.0.min(to.0) - reach - 1.0),
            top: snap(from.1.min(to.1) - reach - 1.0),
            right: snap(from.0.max(to.0) + reach + 1.0),
            bottom: snap(from.1.max(to.1) + reach + 1.0),
        };
        let along = (to.0 - from.0, to.1 - from.1);
        Op { bounds, opaque: false, hash, paint: Paint::Line(Self { from, along, reach, colour }) }
    }

    pub fn paint(&self, level: Level, band: &mut Band, area: Area) {
        let Self { from, along, reach, colour } = *self;
        let squared = (along.0 * along.0 + along.1 * along.1).max(f32::MIN_POSITIVE);
        for y in area.rows() {
            let dy = y as f32 + 0.5 - from.1;
            paint_row(level, band, y, area.columns(), colour, |x| {
                let dx = x as f32 + 0.5 - from.0;
                let part = ((dx * along.0 + dy * along.1) / squared).clamp(0.0, 1.0);
                let distance = length(dx - part * along.0, dy - part * along.1) - reach;
                (coverage(distance), distance.abs() as i32 - 1)
            });
        }
    }
}

fn length(x: f32, y: f32) -> f32 {
    (x * x + y * y).sqrt()
}

/// The part of a pixel that a shape covers, if the pixel's centre is this far outside it.
fn coverage(distance: f32) -> f32 {
    (0.5 - distance).clamp(0.0, 1.0)
}

/// `sample` gives the coverage at a column, and a number of columns from there that surely have
/// the same. The distance to an edge is such a number, so only pixels near edges are sampled.
fn paint_row(
    level: Level,
    band: &mut Band,
    y: i32,
    columns: Range<i32>,
    colour: Colour,
    sample: impl Fn(i32) -> (f32, i32),
) {
    let mut x = columns.start;
    while x < columns.end {
        let (coverage, run) = sample(x);
        let end = x + run.clamp(1, columns.end - x);
        if coverage > 0.0 {
            rows::colour_over(level, band.row(y, x..end), colour.faded(coverage).premultiplied());
        }
        x = end;
    }
}
