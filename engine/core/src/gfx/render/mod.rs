//! Turns a display list into pixels.
//!
//! Each item is first resolved to output pixels ([`ops`]). The frame remembers, for each tile, a
//! hash of the items that touched it; only tiles whose hash changed are painted ([`tiles`]), one
//! band of rows at a time so that colour and depth stay in the CPU's cache. Every pixel is a
//! function of its own coordinates, in integer or plain IEEE arithmetic, so neither the tiles
//! chosen, nor threads, nor the CPU's instruction set can change it.

mod area;
mod blocks;
mod glyphs;
mod ops;
mod pictures;
mod raster;
mod rows;
mod scale;
mod shade;
mod shapes;
mod surface;
#[cfg(test)]
mod tests;
mod tiles;

use super::{Canvas, Colour, Filter, Picture};
use crate::gfx::{SCREEN_HEIGHT, SCREEN_WIDTH};
use crate::limits;
use crate::text::GlyphCache;
use area::{Area, Band};
use fearless_simd::Level;
use ops::{Op, Paint, View};
use pictures::PictureCache;
use rayon::prelude::*;
use std::sync::{Mutex, PoisonError};
use tiles::{TILE, Tiles};

/// Waking threads costs more than it saves in a smaller frame, or for a smaller change.
const THREADED_FRAME_PIXELS: usize = 1 << 20;
const THREADED_CHANGE_PIXELS: usize = 1 << 17;

/// A rectangle of a frame's pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Region {
    pub x: u32,
    pub y: u32,
    pub width: u32,
    pub height: u32,
}

/// Opaque pixels, with a memory of what they show.
#[derive(Clone, Debug)]
pub struct Frame {
    picture: Picture,
    /// Nothing until the first drawing.
    shown: Option<(Area, Tiles)>,
}

impl Frame {
    /// A black frame. Each side is held between 1 and the limit for a picture.
    pub fn new(width: u32, height: u32) -> Self {
        let side = |side: u32| side.clamp(1, limits::PICTURE_SIDE.most as u32);
        Self { picture: Picture::filled(side(width), side(height), Colour::BLACK), shown: None }
    }

    pub fn picture(&self) -> &Picture {
        &self.picture
    }

    pub fn into_picture(self) -> Picture {
        self.picture
    }

    /// Makes the next drawing paint and report everything.
    pub fn invalidate(&mut self) {
        if let Some((_, tiles)) = &mut self.shown {
            *tiles = Tiles::default();
        }
    }
}

/// Draws canvases, and keeps scaled pictures and glyphs from one frame to the next.
pub struct Renderer {
    /// Fill the frame, instead of centring a 4:3 picture in it.
    pub stretch: bool,
    /// Scale pictures smoothly, instead of repeating their pixels.
    pub linear: bool,
    /// Used where a picture asks for [`Filter::Sharp`].
    pub pixel_art: Filter,
    /// Make the screen whole multiples of this size, in the shape that is nearest to 4:3.
    pub multiples_of: Option<(u32, u32)>,
    level: Level,
    pictures: PictureCache,
    glyphs: GlyphCache,
    /// One for each thread that has painted.
    scratch: Mutex<Vec<Scratch>>,
}

/// One thread's working memory.
#[derive(Default)]
struct Scratch {
    raster: raster::Scratch,
    pictures: pictures::Scratch,
}

impl Default for Renderer {
    fn default() -> Self {
        Self {
            stretch: false,
            linear: true,
            pixel_art: Filter::Sharp,
            multiples_of: None,
            level: Level::new(),
            pictures: PictureCache::default(),
            glyphs: GlyphCache::default(),
            scratch: Mutex::default(),
        }
    }
}

impl Renderer {
    pub fn new() -> Self {
        Self::default()
    }

    /// Where the 640x480 screen lies in a frame of this size.
    pub fn view(&self, width: u32, height: u32) -> Region {
        let fitted = |side: u32, across: i32, along: i32, most: u32| {
            let length = (u64::from(side) * along as u64 + across as u64 / 2) / across as u64;
            if self.stretch { most } else { length.min(most.into()) as u32 }
        };
        let mut fitted_width = fitted(height, SCREEN_HEIGHT, SCREEN_WIDTH, width);
        let mut fitted_height = fitted(width, SCREEN_WIDTH, SCREEN_HEIGHT, height);
        let fits = |&(across, down): &(u32, u32)| across <= width && down <= fitted_height;
        if let Some((across, down)) = self.multiples_of.filter(fits) {
            let shrunk = u64::from(fitted_height / down * down);
            let wanted = (u64::from(fitted_width) * shrunk / u64::from(fitted_height)) as u32;
            fitted_width = ((wanted + across / 2) / across).clamp(1, width / across) * across;
            fitted_height = shrunk as u32;
        }
        let (x, y) = ((width - fitted_width) / 2, (height - fitted_height) / 2);
        Region { x, y, width: fitted_width, height: fitted_height }
    }

    /// Makes the frame show the canvas. The result covers every pixel that changed, and is empty
    /// if none did.
    pub fn draw(&mut self, canvas: &Canvas, frame: &mut Frame) -> Vec<Region> {
        let (width, height) = (frame.picture.width(), frame.picture.height());
        let whole = Area::from(Region { x: 0, y: 0, width, height });
        let view = View::new(self.view(width, height).into(), canvas.screen());
        let large = whole.pixels() >= THREADED_FRAME_PIXELS && rayon::current_num_threads() > 1;

        let usual = if self.linear { Filter::Smooth } else { Filter::Nearest };
        let filter = |asked| match asked {
            Some(Filter::Sharp) => self.pixel_art,
            other => other.unwrap_or(usual),
        };
        let mut ops = view.resolve(canvas, &filter, &mut self.glyphs, large);
        let (old_view, old_tiles) = frame.shown.take().unwrap_or((view.area, Tiles::default()));
        let tiles = Tiles::new(whole, &ops, &old_tiles);
        let afresh = old_view != view.area || old_tiles.is_empty();
        let changed = tiles.changes((!afresh).then_some(&old_tiles), view.area);
        frame.shown = Some((view.area, tiles));
        if old_view != view.area {
            frame.picture.pixels_mut().fill(Colour::BLACK.premultiplied());
        }
        self.pictures.supply(self.level, &mut ops, &changed, whole.pixels(), large);
        if changed.is_empty() {
            return Vec::new();
        }

        let level = self.level;
        let spare = || self.scratch.lock().unwrap_or_else(PoisonError::into_inner);
        let paint_band = |(number, pixels): (usize, &mut [[u8; 4]])| {
            let mut band = Band { pixels, width: width as usize, top: number as i32 * TILE };
            let first = changed.partition_point(|area| area.top < band.top);
            let bottom = band.top + TILE;
            let mut scratch = spare().pop().unwrap_or_default();
            for &area in changed[first..].iter().take_while(|area| area.top < bottom) {
                paint(level, &ops, &mut band, area, &mut scratch);
            }
            spare().push(scratch);
        };
        let (pixels, band_size) = (frame.picture.pixels_mut(), width as usize * TILE as usize);
        let work: usize = changed.iter().map(|area| area.pixels()).sum();
        if large && work >= THREADED_CHANGE_PIXELS {
            pixels.par_chunks_mut(band_size).with_max_len(1).enumerate().for_each(paint_band);
        } else {
            pixels.chunks_mut(band_size).enumerate().for_each(paint_band);
        }
        if afresh { vec![whole.into()] } else { tiles::merged(&changed) }
    }
}

impl Canvas {
    /// Draws the canvas once, with a renderer of its own.
    pub fn render(&self, width: u32, height: u32) -> Picture {
        let mut frame = Frame::new(width, height);
        Renderer::new().draw(self, &mut frame);
        frame.into_picture()
    }
}

/// Paints an area of one band from nothing.
fn paint(level: Level, ops: &[Op], band: &mut Band, area: Area, scratch: &mut Scratch) {
    let cover = ops.iter().rposition(|op| op.opaque && op.bounds.contains(area));
    if cover.is_none() {
        for y in area.rows() {
            band.row(y, area.columns()).fill(Colour::BLACK.premultiplied());
        }
    }
    scratch.raster.blocks.reset(band.width);
    for (index, op) in ops.iter().enumerate() {
        let part = op.bounds.and(area);
        // Hidden triangles still leave their depth for the ones that come after the cover.
        let hidden = Some(index) < cover && !matches!(op.paint, Paint::Surface(_));
        if hidden || part.is_empty() {
            continue;
        }
        match &op.paint {
            Paint::Picture(blit) => blit.paint(level, band, part, &mut scratch.pictures),
            Paint::Panel(panel) => panel.paint(level, band, part),
            Paint::Line(line) => line.paint(level, band, part),
            Paint::Text(text) => text.paint(band, part),
            Paint::Surface(surface) => {
                raster::paint(level, surface, band, part, &mut scratch.raster)
            }
        }
    }
}
