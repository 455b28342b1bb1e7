//! Drawing cels, and showing the moving actors again where something else is shown.

use super::assets::Assets;
use super::bits::Bits;
use super::format::{Cel, Scale};
use super::maps::{self, HEIGHT, Ink, Mask, Plane, WIDTH};
use super::ports::PortId;
use super::rect::{Point, Rect};
use super::screen::Screen;
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::hint::select_unpredictable;

/// The highest value that the priority map takes from a cel.
const NEAREST: u8 = 15;
/// The index that the fan extensions' tints need remapped.
const TINT_INDEX: u8 = 253;

/// A cel at a place in a port.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Sprite {
    pub view: u16,
    pub loop_number: i16,
    pub cel: i16,
    pub rect: Rect,
    /// Above 15, it covers everything and leaves the priority map alone.
    pub priority: u8,
    /// Which of an EGA view's colour maps.
    pub colour_map: u16,
    pub scale: Scale,
}

impl Sprite {
    /// At full size and over everything. It still needs a rectangle.
    pub fn new(view: u16, loop_number: i16, cel: i16) -> Self {
        let rect = Rect::default();
        Self { view, loop_number, cel, rect, priority: u8::MAX, colour_map: 0, scale: Scale::FULL }
    }

    /// The same with its top-left corner at `corner`.
    pub fn at(self, corner: Point, assets: &Assets) -> Self {
        let cel = assets.view(self.view).cel(self.loop_number, self.cel);
        Self { rect: Rect::sized(corner, cel.width, cel.height), ..self }
    }
}

/// A change to all of an actor's pixels, which fan games have.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tint {
    #[default]
    None,
    Black,
    /// Its own colours, remapped.
    Remapped,
    /// The colours beneath it, remapped.
    Shadow,
}

pub fn draw(screen: &mut Screen, assets: &Assets, sprite: &Sprite) {
    draw_tinted(screen, assets, sprite, Tint::None);
}

pub fn draw_tinted(screen: &mut Screen, assets: &Assets, sprite: &Sprite, tint: Tint) {
    let view = screen.view(assets, sprite.view);
    let port = *screen.ports.current();
    if port.on_screen(sprite.rect).is_empty() {
        return;
    }
    let moment = screen.moment();
    let mapping = (view.palette.as_ref())
        .and_then(|palette| screen.colours.apply_view(sprite.view, palette, false, moment));
    let mut cel = Cow::Borrowed(view.cel(sprite.loop_number, sprite.cel));
    if sprite.scale != Scale::FULL {
        cel = Cow::Owned(scaled(&cel, sprite.scale, view.loop_at(sprite.loop_number).mirrored));
    }
    let colour_map = view.colour_maps.get(usize::from(sprite.colour_map));
    if let Some(map) = colour_map.or(view.colour_maps.first()).filter(|map| !is_identity(*map)) {
        cel.to_mut().pixels.iter_mut().for_each(|pixel| *pixel = map[usize::from(*pixel & 15)]);
    }
    let whole = Rect::sized(sprite.rect.corner(), cel.width, cel.height);
    let target = port.on_screen(whole.clipped(sprite.rect));
    if target.is_empty() {
        return;
    }
    let skipped = target.corner() - port.origin - whole.corner();
    let blit = Blit { cel: &cel, skipped, target, priority: sprite.priority };

    let blends = screen.common_blends.as_ref().filter(|_| screen.maps.display.is_some());
    let blended = blends.filter(|_| view.colour_maps.iter().all(|map| is_identity(map)));
    let blended = blended.map(|blends| blends.applied_to(&cel));
    let maps = &mut screen.maps;
    let display =
        maps.display.as_mut().map(|plane| (plane, blended.as_ref().unwrap_or(&cel.pixels)));
    let remap = screen.colours.remap();
    for (plane, pixels) in display.into_iter().chain([(&mut maps.visual, &cel.pixels)]) {
        if mapping.is_none() && remap.is_none() && tint == Tint::None {
            blit.run(pixels, plane, &mut maps.priority, |colour, _| colour);
            continue;
        }
        blit.run(pixels, plane, &mut maps.priority, |colour, beneath| {
            let colour = mapping.as_ref().map_or(colour, |mapping| mapping[usize::from(colour)]);
            match (tint, remap) {
                (Tint::Black, _) => 0,
                (Tint::Remapped, Some(remap)) if remap.index == TINT_INDEX => remap.of(colour),
                (Tint::Shadow, Some(remap)) if remap.index == TINT_INDEX => remap.of(beneath),
                (_, Some(remap)) if remap.index == colour => remap.of(beneath),
                _ => colour,
            }
        });
    }
}

fn is_identity(map: &[u8]) -> bool {
    map.iter().copied().eq(0..16)
}

/// The part of a cel that reaches the screen.
struct Blit<'a> {
    cel: &'a Cel,
    /// The pixel of the cel that goes to the target's corner.
    skipped: Point,
    target: Rect,
    priority: u8,
}

impl Blit<'_> {
    /// `paint` gives the new colour from the cel's and the one beneath.
    #[inline]
    fn run(
        &self,
        pixels: &[u8],
        plane: &mut Plane,
        depths: &mut Plane,
        paint: impl Fn(u8, u8) -> u8,
    ) {
        let (plane, depths) = (plane.edit(), depths.edit());
        let (key, priority) = (self.cel.key, self.priority);
        let written = if priority <= NEAREST { priority } else { 0 };
        let rows = pixels.chunks(self.cel.width as usize).skip(self.skipped.y as usize);
        for (span, row) in maps::spans(self.target).zip(rows) {
            let row = &row[self.skipped.x as usize..];
            let beneath = plane[span.clone()].iter_mut().zip(&mut depths[span]);
            // Every pixel is written, changed or not, so that the loop can be vectorised.
            for ((pixel, depth), &colour) in beneath.zip(row) {
                let covers = (colour != key) & (priority >= *depth);
                *pixel = select_unpredictable(covers, paint(colour, *pixel), *pixel);
                *depth = (*depth).max(select_unpredictable(covers, written, 0));
            }
        }
    }
}

fn scaled(cel: &Cel, scale: Scale, mirrored: bool) -> Cel {
    let columns = samples(cel.width, scale.x, WIDTH, mirrored);
    let rows = samples(cel.height, scale.y, HEIGHT, false);
    let mut pixels = Vec::with_capacity(columns.len() * rows.len());
    for row in &rows {
        let row = &cel.pixels[row * cel.width as usize..];
        pixels.extend(columns.iter().map(|&column| row[column]));
    }
    Cel { width: columns.len() as i32, height: rows.len() as i32, pixels, ..*cel }
}

/// Which of `length` source pixels each scaled pixel takes.
pub(super) fn samples(length: i32, scale: i16, most: i32, mirrored: bool) -> Vec<usize> {
    const ONE: i64 = 1 << 16;
    let last = i64::from(length) - 1;
    let wanted = (i64::from(length) * i64::from(scale)) >> 7;
    let count = wanted.min(most.into());
    let step = if wanted > 1 { last * ONE / (wanted - 1) } else { 0 };
    let bias = match step {
        _ if wanted <= 1 => 0,
        ..0x8000 => ONE / 2,
        _ => step % ONE,
    };
    let first = if mirrored { last * ONE + bias - (count - 1) * step } else { bias };
    (0..count).map(|index| ((first + index * step) >> 16).clamp(0, last) as usize).collect()
}

/// Marks in the control map where a sprite stands: its rows from just above its priority's band.
pub fn block(screen: &mut Screen, sprite: &Sprite, control: u8) {
    let rect = sprite.rect;
    let top = (screen.bands.first_row(sprite.priority) - 1).max(rect.top).min(rect.bottom - 1);
    screen.fill(Rect { top, ..rect }, Ink { control: Some(control & 15), ..Ink::default() });
}

/// Shows a rectangle of the current port together with the moving actors.
pub fn redraw(screen: &mut Screen, assets: &Assets, rect: Rect) {
    let rect = rect.moved(screen.ports.current().origin - screen.ports.picture.origin);
    let earlier = screen.ports.switch(PortId::PICTURE);
    let cast = std::mem::take(&mut screen.last_cast);
    let mut beneath: Vec<Bits> = Vec::new();
    for sprite in &cast {
        beneath.extend(screen.save(sprite.rect, Mask::VISUAL_AND_PRIORITY));
        draw(screen, assets, sprite);
    }
    screen.show(rect);
    beneath.iter().rev().for_each(|bits| bits.restore(&mut screen.maps));
    screen.last_cast = cast;
    screen.ports.switch(earlier);
}
