//! The buffers that scripts draw in.
//!
//! The screen is cut into three bands. The room's has a back buffer with background and objects,
//! a front buffer with actors too, and z-planes. These are flat arrays 320 wide that scrolling
//! only offsets, so nothing moves in memory. Speech over the room goes to an overlay.

use super::Scene;
use super::buffer::Buffer;
use crate::resource::image::MOST_PLANES;
use crate::resource::strip::IDENTITY;
use crate::resource::{MOST_ROOM_WIDTH, Point, Rect};
use serde::{Deserialize, Serialize};
use std::ops::Range;

pub const WIDTH: i32 = 320;
pub const HEIGHT: i32 = 200;
pub const STRIPS: i32 = WIDTH / 8;
pub const PIXELS: usize = (WIDTH * HEIGHT) as usize;
const ROOM_PIXELS: usize = PIXELS + MOST_ROOM_WIDTH as usize;
const PLANE_BYTES: usize = ROOM_PIXELS / 8;
/// The overlay's transparent colour.
const NO_SPEECH: u8 = 253;

/// The marks of a strip. Below these, each actor has the bit of its number.
pub const REPAINT: u32 = 1 << 31;
pub const RESTORED: u32 = 1 << 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Band {
    Text,
    Room,
    Verb,
}

/// A buffer, addressed by points of the screen, and the part of it that may be drawn in.
pub struct Surface<'a> {
    pub pixels: &'a mut [u8],
    /// The index of the screen's top left pixel, which need not exist.
    pub origin: isize,
    pub area: Rect,
}

impl Surface<'_> {
    #[inline]
    pub fn put(&mut self, point: Point, colour: u8) {
        if self.area.contains(point) {
            self.pixels[index(self.origin, point.x, point.y)] = colour;
        }
    }

    pub fn fill(&mut self, rect: Rect, colour: u8) {
        for row in spans(self.origin, rect.intersection(self.area)) {
            self.pixels[row].fill(colour);
        }
    }
}

#[inline]
fn index(origin: isize, x: i32, y: i32) -> usize {
    (origin + (y * WIDTH + x) as isize) as usize
}

/// The indices of each row of a rectangle that has been clipped.
fn spans(origin: isize, rect: Rect) -> impl Iterator<Item = Range<usize>> {
    let rows = if rect.is_empty() { 0..0 } else { rect.top..rect.bottom };
    rows.map(move |y| index(origin, rect.left, y)..index(origin, rect.right, y))
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Screen {
    /// The first row of the room band, and of the verb band.
    cuts: [u8; 2],
    /// In strips.
    scroll: u16,
    /// Both the text band and the verb band.
    margins: Buffer<PIXELS>,
    front: Buffer<ROOM_PIXELS>,
    back: Buffer<ROOM_PIXELS>,
    /// Plane 0 is normally empty.
    planes: [Buffer<PLANE_BYTES>; MOST_PLANES + 1],
    overlay: Option<Buffer<PIXELS>>,
    /// The rows of the overlay that may hold speech, which are mostly few.
    overlay_rows: Range<u8>,
    /// The band of the last glyph of speech, until that is erased.
    speech: Option<Band>,
    colour_map: Buffer<256>,
    /// By strip of the room.
    marks: Vec<u32>,
    needs_full_redraw: bool,
    objects_changed: bool,
    /// Since the display last took it.
    has_changed: bool,
}

impl Screen {
    pub(super) fn new() -> Self {
        let (room, plane) = (Buffer::filled(0), Buffer::filled(0));
        Self {
            cuts: [16, 144],
            scroll: 0,
            margins: Buffer::filled(0),
            front: room.clone(),
            back: room,
            planes: std::array::from_fn(|_| plane.clone()),
            overlay: None,
            overlay_rows: 0..0,
            speech: None,
            colour_map: IDENTITY.into(),
            marks: vec![0; STRIPS as usize],
            needs_full_redraw: false,
            objects_changed: false,
            has_changed: false,
        }
    }

    /// Clears all bands, and makes the room's run from `top` to just before `bottom`.
    pub fn set_bands(&mut self, top: i32, bottom: i32) {
        self.cuts = [top, bottom].map(|row| row.clamp(0, HEIGHT) as u8);
        self.margins.edit().fill(0);
        self.back.edit().fill(0);
        self.blacken_front();
    }

    pub fn room_top(&self) -> i32 {
        i32::from(self.cuts[0]).min(HEIGHT)
    }

    pub fn room_bottom(&self) -> i32 {
        i32::from(self.cuts[1]).clamp(self.room_top(), HEIGHT)
    }

    pub(super) fn room_height(&self) -> i32 {
        self.room_bottom() - self.room_top()
    }

    /// The column of the room at the left edge.
    pub fn scroll(&self) -> i32 {
        (8 * i32::from(self.scroll)).min(MOST_ROOM_WIDTH)
    }

    pub fn set_scroll(&mut self, left: i32) {
        let strips = (left.clamp(0, MOST_ROOM_WIDTH) / 8) as u16;
        self.has_changed |= strips != self.scroll;
        self.scroll = strips;
    }

    pub(super) fn visible_strips(&self) -> Range<i32> {
        self.scroll() / 8..self.scroll() / 8 + STRIPS
    }

    pub(super) fn area(&self, band: Band) -> Rect {
        let (top, bottom) = match band {
            Band::Text => (0, self.room_top()),
            Band::Room => (self.room_top(), self.room_bottom()),
            Band::Verb => (self.room_bottom(), HEIGHT),
        };
        Rect { left: 0, top, right: WIDTH, bottom }
    }

    pub(super) fn band_at(&self, y: i32) -> Option<Band> {
        let holds = |band: &Band| self.area(*band).contains(Point { x: 0, y });
        [Band::Text, Band::Room, Band::Verb].into_iter().find(holds)
    }

    fn room_origin(&self) -> isize {
        (self.scroll() - WIDTH * self.room_top()) as isize
    }

    /// A rectangle of the room, on the screen.
    pub(super) fn on_screen(&self, rect: Rect) -> Rect {
        let (x, y) = (-self.scroll(), self.room_top());
        Rect::new(rect.left + x, rect.top + y, rect.right + x, rect.bottom + y)
    }

    /// The room's front buffer, or another band's only one.
    pub(super) fn front(&mut self, band: Band) -> Surface<'_> {
        let (origin, area) = (self.room_origin(), self.area(band));
        self.has_changed = true;
        match band {
            Band::Room => Surface { pixels: self.front.edit(), origin, area },
            _ => Surface { pixels: self.margins.edit(), origin: 0, area },
        }
    }

    pub(super) fn back(&mut self) -> Surface<'_> {
        let (origin, area) = (self.room_origin(), self.area(Band::Room));
        Surface { pixels: self.back.edit(), origin, area }
    }

    /// Where a glyph of speech in a band is drawn.
    pub(super) fn for_speech(&mut self, band: Band, glyph: Rect) -> Surface<'_> {
        self.speech = Some(band);
        if band != Band::Room {
            return self.front(band);
        }
        self.has_changed = true;
        let area = self.area(band);
        let [top, bottom] = [glyph.top, glyph.bottom].map(|row| row.clamp(0, HEIGHT) as u8);
        let used = if self.overlay.is_some() { self.overlay_rows.clone() } else { top..bottom };
        self.overlay_rows = used.start.min(top)..used.end.max(bottom);
        let overlay = self.overlay.get_or_insert_with(|| Buffer::filled(NO_SPEECH));
        Surface { pixels: overlay.edit(), origin: 0, area }
    }

    /// The front buffer and a z-plane, both addressed by points of the room.
    pub(super) fn masked_front(&mut self, plane: usize) -> (&mut [u8], &[u8]) {
        self.has_changed = true;
        (self.front.edit(), &self.planes[plane.min(MOST_PLANES)][..])
    }

    pub(super) fn plane_mut(&mut self, plane: usize) -> &mut [u8] {
        self.planes[plane.min(MOST_PLANES)].edit()
    }

    pub fn clear_plane_0(&mut self) {
        self.plane_mut(0).fill(0);
    }

    pub(super) fn colour_map(&self) -> Buffer<256> {
        self.colour_map.clone()
    }

    /// From now on pictures show `colour` where they have `index`.
    pub fn map_colour(&mut self, index: i32, colour: i32) {
        if let Some(entry) = self.colour_map.edit().get_mut(index as usize) {
            *entry = colour as u8;
            self.needs_full_redraw = true;
        }
    }

    /// Copies a rectangle of the screen from the back buffer to the front.
    pub(super) fn bring_forward(&mut self, rect: Rect) {
        let rows = spans(self.room_origin(), rect.intersection(self.area(Band::Room)));
        let (front, back) = (self.front.edit(), &self.back);
        for row in rows {
            front[row.clone()].copy_from_slice(&back[row]);
        }
        self.has_changed = true;
    }

    /// The same, but in the dark it fills the rectangle with black.
    pub(super) fn reveal(&mut self, scene: Scene, rect: Rect) {
        if scene.is_lit() { self.bring_forward(rect) } else { self.front(Band::Room).fill(rect, 0) }
    }

    pub(super) fn blacken_front(&mut self) {
        self.front(Band::Room).pixels.fill(0);
    }

    pub(super) fn marks(&self, strip: i32) -> u32 {
        self.marks.get(strip as usize).copied().unwrap_or(0)
    }

    pub(super) fn unmark(&mut self, strip: i32, marks: u32) {
        if let Some(own) = self.marks.get_mut(strip as usize) {
            *own &= !marks;
        }
    }

    /// Marks the strips from one column of the room to another, both included.
    pub(super) fn mark(&mut self, left: i32, right: i32, marks: u32) {
        let strips = self.marks.iter_mut().take((right / 8 + 1).max(0) as usize);
        strips.skip((left / 8).max(0) as usize).for_each(|own| *own |= marks);
    }

    pub(super) fn leave_room(&mut self) {
        self.colour_map = IDENTITY.into();
        self.marks.fill(0);
        self.needs_full_redraw = true;
    }

    pub(super) fn enter_room(&mut self, width: i32) {
        self.marks = vec![0; (width / 8).max(STRIPS) as usize];
        self.planes.fill(Buffer::filled(0));
        self.needs_full_redraw = true;
    }

    pub fn request_full_redraw(&mut self) {
        self.needs_full_redraw = true;
    }

    pub fn needs_full_redraw(&self) -> bool {
        self.needs_full_redraw
    }

    pub(super) fn finish_full_redraw(&mut self) {
        self.needs_full_redraw = false;
    }

    /// An object at this place of the room has changed.
    pub fn invalidate(&mut self, x: i32, width: i32) {
        let (first, visible) = (x / 8, self.visible_strips());
        for strip in first.max(visible.start)..(first + width / 8).min(visible.end) {
            self.mark(8 * strip, 8 * strip, REPAINT);
        }
        self.objects_changed = true;
    }

    pub fn objects_changed(&self) -> bool {
        self.objects_changed
    }

    pub(super) fn finish_objects(&mut self) {
        self.objects_changed = false;
    }

    pub fn speech_showing(&self) -> bool {
        self.speech.is_some()
    }

    pub fn speech_over_room(&self) -> bool {
        self.speech == Some(Band::Room)
    }

    /// Clears the band in which speech was last drawn.
    pub fn erase_speech(&mut self, scene: Scene) {
        let Some(band) = self.speech.take() else { return };
        if band == Band::Room {
            self.overlay = None;
            self.has_changed = true;
            self.mark(self.scroll(), self.scroll() + WIDTH - 1, RESTORED);
        }
        if band != Band::Room || !scene.shows_room() {
            let area = self.area(band);
            self.front(band).fill(area, 0);
        }
    }

    /// Brings back the room in a rectangle of the screen, or fills it where there is none to show.
    pub fn restore(&mut self, scene: Scene, rect: Rect, colour: u8) {
        let Some(band) = self.band_at(rect.top.max(0)) else { return };
        let rect = rect.intersection(self.area(band));
        if rect.is_empty() {
            return;
        }
        if band == Band::Room {
            self.mark(self.scroll() + rect.left, self.scroll() + rect.right, RESTORED);
        }
        if band == Band::Room && scene.shows_room() {
            self.uncover(rect);
        } else {
            self.front(band).fill(rect, colour);
        }
    }

    /// Takes actors and speech off a rectangle that lies in the room band.
    fn uncover(&mut self, rect: Rect) {
        self.bring_forward(rect);
        // The original clears the overlay too high by the band's top row, which shows only where
        // that meets the rectangle itself.
        let cleared = Rect { bottom: rect.bottom - self.room_top(), ..rect };
        if let Some(overlay) = self.overlay.as_mut().filter(|_| self.speech.is_some()) {
            Surface { pixels: overlay.edit(), origin: 0, area: rect }.fill(cleared, NO_SPEECH);
        }
    }

    /// Fills a box whose corners are both included. Colour −1 brings back the room.
    pub fn fill_box(&mut self, first: Point, second: Point, colour: i32) {
        let (a, b) = (first.wrapped(), second.wrapped());
        let Some(band) = self.band_at(a.y) else { return };
        let rect = Rect::new(a.x.min(b.x), a.y.min(b.y), a.x.max(b.x) + 1, a.y.max(b.y) + 1);
        match colour {
            -1 if band == Band::Room => self.uncover(rect.intersection(self.area(band))),
            -1 => {}
            _ => self.front(band).fill(rect, colour as u8),
        }
    }

    /// The colour at a point of the screen, under any speech over the room.
    pub fn pixel(&self, point: Point) -> Option<u8> {
        let band = self.band_at(point.y).filter(|_| (0..WIDTH).contains(&point.x))?;
        Some(self.row(band, point.y)[point.x as usize])
    }

    /// The same with y counted from the top of the room band, and only in that.
    pub fn room_pixel(&self, point: Point) -> Option<u8> {
        let is_inside = (0..self.room_height()).contains(&point.y);
        is_inside.then(|| self.pixel(Point { x: point.x, y: point.y + self.room_top() }))?
    }

    /// A row of the screen, which lies in that band.
    pub(super) fn row(&self, band: Band, y: i32) -> &[u8] {
        let (pixels, origin) = match band {
            Band::Room => (&self.front[..], self.room_origin()),
            _ => (&self.margins[..], 0),
        };
        &pixels[index(origin, 0, y)..][..WIDTH as usize]
    }

    /// Copies a band to a whole screen of pixels.
    pub(super) fn copy_band(&self, band: Band, to: &mut [u8; PIXELS]) {
        let area = self.area(band);
        for (y, row) in (area.top..).zip(spans(0, area)) {
            to[row].copy_from_slice(self.row(band, y));
        }
    }

    /// Puts the speech that lies over a band on a whole screen of pixels.
    pub(super) fn copy_speech(&self, band: Band, to: &mut [u8; PIXELS]) {
        let Some(overlay) = &self.overlay else { return };
        let Range { start, end } = self.overlay_rows;
        let used = Rect::new(0, start.into(), WIDTH, end.into());
        for row in spans(0, used.intersection(self.area(band))) {
            for (pixel, &speech) in to[row.clone()].iter_mut().zip(&overlay[row]) {
                *pixel = if speech == NO_SPEECH { *pixel } else { speech };
            }
        }
    }

    pub(super) fn take_change(&mut self) -> bool {
        std::mem::take(&mut self.has_changed)
    }
}
