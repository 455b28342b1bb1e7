//! Painting pictures strip by strip: the background, objects, and the pictures of verbs.

use super::Scene;
use super::screen::{Band, REPAINT, STRIPS, Screen, Surface, WIDTH};
use crate::resource::image::{Image, MOST_SIDE};
use crate::resource::strip::{Decoded, Target};
use crate::resource::{Object, Point, Rect, Version};
use std::ops::Range;

/// An object as it now is in the room.
#[derive(Clone, Copy)]
pub struct Placed<'a> {
    pub object: &'a Object,
    pub x: i32,
    pub y: i32,
    pub state: u8,
    /// Its first z-plane goes to every plane.
    pub hides_all: bool,
}

/// How a picture's masks join those that are there.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Masking {
    Replace,
    /// A transparent strip adds to them.
    Merge,
    /// The same, from its first plane to all.
    Everywhere,
}

/// A picture at a place in the room.
struct Painting<'a> {
    image: &'a Image,
    first_strip: i32,
    top: i32,
    height: i32,
    masking: Masking,
}

impl Painting<'_> {
    /// Paints what it has in a strip of the room, which must be visible.
    fn paint(&self, screen: &mut Screen, scene: Scene, strip: i32) {
        let own = (strip - self.first_strip) as usize;
        let area = screen.on_screen(Rect::sized(Point::new(8 * strip, self.top), 8, self.height));
        let map = screen.colour_map();
        let decoded = decode(self.image, own, screen.back(), area, &map, scene);
        screen.reveal(scene, area);
        self.mask(screen, scene, strip, decoded.is_transparent);
        screen.mark(8 * strip, 8 * strip, REPAINT);
    }

    fn mask(&self, screen: &mut Screen, scene: Scene, strip: i32, is_transparent: bool) {
        let is_everywhere = self.masking == Masking::Everywhere;
        let merges = is_transparent && self.masking != Masking::Replace;
        let band = 0..screen.room_height();
        let mut rows = [0; MOST_SIDE];
        let Some(rows) = rows.get_mut(..self.height as usize) else { return };
        for plane in usize::from(!is_everywhere)..=scene.room.map_or(0, |room| room.planes) {
            let source = if is_everywhere { 1 } else { plane };
            let own = (strip - self.first_strip) as usize;
            let Some(count) = self.image.mask(source, own, rows) else { continue };
            let bytes = screen.plane_mut(plane);
            for (y, &row) in (self.top..).zip(&rows[..count]).filter(|(y, _)| band.contains(y)) {
                let byte = &mut bytes[(y * STRIPS + strip) as usize];
                *byte = if merges { *byte | row } else { row };
            }
        }
    }
}

/// Decodes a strip into a rectangle of the screen, if its columns are visible.
fn decode(
    image: &Image,
    strip: usize,
    surface: Surface,
    area: Rect,
    map: &[u8; 256],
    scene: Scene,
) -> Decoded {
    let shown = area.intersection(surface.area);
    if shown.is_empty() {
        return Decoded::default();
    }
    let mut target = Target {
        pixels: surface.pixels,
        origin: surface.origin + (area.top * WIDTH + area.left) as isize,
        pitch: WIDTH as usize,
        height: (area.bottom - area.top) as usize,
        rows: (shown.top - area.top) as usize..(shown.bottom - area.top) as usize,
        map,
        transparent: scene.transparent(),
    };
    image.strip(strip, &mut target)
}

pub(super) fn redraw<'a>(
    screen: &mut Screen,
    scene: Scene,
    moved: i32,
    objects: impl Iterator<Item = Placed<'a>>,
) {
    let (is_full, objects_changed) = (screen.needs_full_redraw(), screen.objects_changed());
    if moved == 0 && !is_full && !objects_changed {
        return;
    }
    let visible = screen.visible_strips();
    let new = match moved {
        _ if is_full => visible.clone(),
        0 => 0..0,
        8 => visible.end - 1..visible.end,
        -8 => visible.start..visible.start + 1,
        _ => visible.clone(),
    };
    if let Some(room) = scene.room
        && let Some(image) = &room.background
    {
        let height = screen.room_height();
        let painting =
            Painting { image, first_strip: 0, top: 0, height, masking: Masking::Replace };
        for strip in visible.start..visible.end.min(room.width / 8) {
            if new.contains(&strip) || (objects_changed && screen.marks(strip) & REPAINT != 0) {
                painting.paint(screen, scene, strip);
            }
        }
    }
    let strips = if objects_changed { visible } else { new };
    for placed in objects {
        paint_object(screen, scene, placed, strips.clone());
    }
    screen.finish_objects();
}

/// Paints an object's part in some of the visible strips.
pub(super) fn paint_object(screen: &mut Screen, scene: Scene, placed: Placed, strips: Range<i32>) {
    let Some(image) = placed.object.image(placed.state) else { return };
    let at = Point::new(placed.x, placed.y);
    let masking = match scene.version() {
        _ if placed.hides_all => Masking::Everywhere,
        Version::V4 => Masking::Replace,
        _ => Masking::Merge,
    };
    let first_strip = at.x / 8;
    let height = placed.object.height & !7;
    let painting = Painting { image, first_strip, top: at.y, height, masking };
    let room_end = scene.room.map_or(0, |room| room.width / 8).max(STRIPS);
    let end = (first_strip + placed.object.width / 8).min(room_end);
    for strip in first_strip.max(strips.start)..end.min(strips.end) {
        painting.paint(screen, scene, strip);
    }
}

/// Draws an object's first picture as a verb, and returns the verb's rectangle.
pub fn draw_verb(screen: &mut Screen, scene: Scene, object: &Object, at: Point) -> Rect {
    let at = at.wrapped();
    let rect = Rect::sized(at, object.width & !7, object.height & !7);
    let (Some(image), Some(band)) = (object.image(1), screen.band_at(at.y)) else { return rect };
    let band_top = screen.area(band).top;
    let top = if scene.version() == Version::V4 { at.y - (at.y - band_top) % 8 } else { at.y };
    let left = at.x / 8 * 8 - if band == Band::Room { screen.scroll() } else { 0 };
    let map = screen.colour_map();
    for strip in 0..object.width / 8 {
        let area =
            Rect::new(left + 8 * strip, top, left + 8 * strip + 8, top + (object.height & !7));
        decode(image, strip as usize, screen.front(band), area, &map, scene);
    }
    rect
}
