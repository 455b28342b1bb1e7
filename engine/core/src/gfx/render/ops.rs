//! A canvas's items, resolved to output pixels.

use super::area::{Area, snap};
use super::glyphs::Text;
use super::pictures::Blit;
use super::shapes::{Line, Panel};
use super::surface::Surface;
use crate::gfx::canvas::{Item, Place};
use crate::gfx::{Canvas, Colour, Filter, Rect};
use crate::hash::{self, mix};
use crate::text::GlyphCache;
use rayon::prelude::*;

/// Below this many vertices in a canvas, one thread sorts their triangles sooner than several.
const THREADED_VERTICES: usize = 4000;

/// One item, ready to paint.
pub struct Op<'a> {
    /// Nothing is painted outside this, which lies within the view and is not empty.
    pub bounds: Area,
    /// Whether it hides everything within its bounds.
    pub opaque: bool,
    /// Equal for operations that paint alike.
    pub hash: u64,
    pub paint: Paint<'a>,
}

pub enum Paint<'a> {
    Picture(Blit<'a>),
    Panel(Panel),
    Line(Line),
    Text(Text),
    Surface(Surface<'a>),
}

/// Where the 640x480 screen lies in the frame.
#[derive(Clone, Copy)]
pub struct View {
    pub area: Area,
    scale: (f32, f32),
}

/// Takes one item's coordinates to output pixels.
#[derive(Clone, Copy)]
pub struct Mapping {
    pub scale: (f32, f32),
    pub clip: Area,
    origin: (f32, f32),
    /// In whole output pixels.
    shift: (i32, i32),
}

impl Mapping {
    #[inline]
    pub fn point(&self, (x, y): (f32, f32)) -> (f32, f32) {
        (
            (x + self.origin.0) * self.scale.0 + self.shift.0 as f32,
            (y + self.origin.1) * self.scale.1 + self.shift.1 as f32,
        )
    }

    pub fn pixel(&self, (x, y): (f32, f32)) -> (i32, i32) {
        (
            snap((x + self.origin.0) * self.scale.0) + self.shift.0,
            snap((y + self.origin.1) * self.scale.1) + self.shift.1,
        )
    }

    /// Edges are rounded one by one, so rectangles that meet on the canvas meet in the frame.
    pub fn area(&self, rect: Rect) -> Area {
        let (left, top) = self.pixel((rect.x, rect.y));
        let (right, bottom) = self.pixel((rect.right(), rect.bottom()));
        Area { left, top, right, bottom }
    }

    /// A thickness or radius in output pixels.
    pub fn length(&self, length: f32) -> f32 {
        length * self.scale.0.min(self.scale.1)
    }

    /// A hash of the mapping and of the numbers that it is applied to.
    pub fn hash(&self, numbers: &[f32]) -> u64 {
        let (x, y) = self.point((0.0, 0.0));
        let own = hash::of_bytes(bytemuck::bytes_of(&[x, y, self.origin.0, self.origin.1]));
        mix(own, hash::of_bytes(bytemuck::cast_slice(numbers)))
    }
}

pub fn colour_bits(Colour { r, g, b, a }: Colour) -> u64 {
    u32::from_le_bytes([r, g, b, a]).into()
}

impl View {
    pub fn new(area: Area, screen: Rect) -> Self {
        let (width, height) = area.size();
        let scale = (width as f32 / screen.width, height as f32 / screen.height);
        Self { area, scale }
    }

    /// The operations of the items that can be seen.
    pub fn resolve<'a>(
        self,
        canvas: &'a Canvas,
        filter: &dyn Fn(Option<Filter>) -> Filter,
        glyphs: &mut GlyphCache,
        threads: bool,
    ) -> Vec<Op<'a>> {
        let solid: Vec<_> =
            canvas.items.iter().filter(|(_, item)| vertices(item).is_some()).collect();
        let surface = |(place, item): &&'a (Place, Item)| match item {
            Item::Mesh(mesh) => Some(Surface::of_mesh(mesh, &self.mapping(place))),
            Item::Shadow(shadow) => Some(Surface::of_shadow(shadow, &self.mapping(place))),
            _ => None,
        };
        let work: usize = solid.iter().filter_map(|(_, item)| vertices(item)).sum();
        let surfaces: Vec<_> = if threads && work >= THREADED_VERTICES {
            solid.par_iter().map(surface).collect()
        } else {
            solid.iter().map(surface).collect()
        };
        let mut surfaces = surfaces.into_iter().flatten();

        let resolve = |(place, item): &'a (Place, Item)| {
            let mapping = self.mapping(place);
            let mut op = match *item {
                Item::Picture { ref picture, rect, look } => {
                    Blit::op(picture, mapping.area(rect), look, filter(look.filter))?
                }
                Item::Panel { rect, radius, border, top, bottom } => {
                    Panel::op(&mapping, rect, radius, border, [top, bottom])
                }
                Item::Line { from, to, width, colour } => {
                    Line::op(&mapping, from, to, width, colour)
                }
                Item::Text { ref layout, at, colour } => {
                    Text::op(&mapping, layout, at, colour, glyphs)
                }
                Item::Mesh(_) | Item::Shadow(_) => surfaces.next()?,
            };
            op.bounds = op.bounds.and(mapping.clip);
            op.hash = mix(op.hash, op.bounds.hash());
            Some(op).filter(|op| !op.bounds.is_empty())
        };
        canvas.items.iter().filter_map(resolve).collect()
    }

    fn mapping(self, place: &Place) -> Mapping {
        let Self { area, scale } = self;
        let screen =
            Mapping { scale, clip: area, origin: (0.0, 0.0), shift: (area.left, area.top) };
        let clip = screen.area(place.clip).and(area);
        Mapping { scale, clip, origin: place.origin, shift: screen.pixel(place.shift) }
    }
}

fn vertices(item: &Item) -> Option<usize> {
    match item {
        Item::Mesh(mesh) => Some(mesh.vertices.len()),
        Item::Shadow(shadow) => Some(shadow.positions.len()),
        _ => None,
    }
}
