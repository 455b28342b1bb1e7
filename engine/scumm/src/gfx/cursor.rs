//! The pointer's picture, which lies over the display and is in no buffer.

use super::Scene;
use super::screen::{Band, HEIGHT, Screen, WIDTH};
use crate::resource::image::CLEAR;
use crate::resource::{Object, Point, Rect, Resources, Version};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// A row of 16 pixels for each word, the leftmost in the high bit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Shape {
    rows: [u16; 16],
    hotspot: Point,
}

/// The cross, the hourglass, the arrow and the hand of LucasArts' versions 4 and 5.
#[rustfmt::skip]
const SHAPES: [Shape; 4] = [
    Shape {
        rows: [0x80, 0x80, 0x80, 0x80, 0x80, 0x80, 0, 0x7e3f, 0, 0x80, 0x80, 0x80, 0x80, 0x80, 0x80, 0],
        hotspot: Point::new(8, 7),
    },
    Shape {
        rows: [0, 0x7ffe, 0x6006, 0x300c, 0x1818, 0xc30, 0x660, 0x3c0,
               0x660, 0xc30, 0x1998, 0x33cc, 0x67e6, 0x7ffe, 0, 0],
        hotspot: Point::new(8, 7),
    },
    Shape {
        rows: [0, 0x4000, 0x6000, 0x7000, 0x7800, 0x7c00, 0x7e00, 0x7f00,
               0x7f80, 0x78c0, 0x7c00, 0x4600, 0x600, 0x300, 0x300, 0x180],
        hotspot: Point::new(1, 1),
    },
    Shape {
        rows: [0x1e00, 0x1200, 0x1200, 0x1200, 0x1200, 0x13ff, 0x1249, 0x1249,
               0xf249, 0x9001, 0x9001, 0x9001, 0x8001, 0x8001, 0x8001, 0xffff],
        hotspot: Point::new(5, 0),
    },
];
/// The colours that a shape takes in turn, each for two frames.
const BLINK: [u8; 4] = [15, 15, 7, 8];

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cursor {
    shapes: [Shape; 4],
    current: u8,
    /// The shape and colour that are showing, before version 6.
    built: Option<(Shape, u8)>,
    frames: u8,
    /// Version 6's picture.
    pixels: Arc<Vec<u8>>,
    width: u16,
    hotspot: Point,
}

impl Cursor {
    pub(super) fn new(version: Version) -> Self {
        // A white cross with black edges.
        let cross = |at: i32| match ((at % 16 - 7).abs(), (at / 16 - 6).abs()) {
            (8, _) | (2.., 2..) => CLEAR,
            (0, _) | (_, 0) => 15,
            _ => 0,
        };
        let pixels =
            if version == Version::V6 { (0..16 * 13).map(cross).collect() } else { vec![] };
        Self {
            shapes: SHAPES,
            current: 0,
            built: (version < Version::V6).then_some((SHAPES[0], BLINK[0])),
            frames: 0,
            pixels: Arc::new(pixels),
            width: 16,
            hotspot: Point::new(7, 6),
        }
    }

    pub fn select(&mut self, number: i32) {
        if (0..SHAPES.len() as i32).contains(&number) {
            self.current = number as u8;
        }
    }

    pub fn set_hotspot_of(&mut self, number: i32, hotspot: Point) {
        if let Some(shape) = self.shapes.get_mut(number as usize) {
            shape.hotspot = hotspot.wrapped();
        }
    }

    /// Gives a shape the outline of a character of charset 1.
    pub fn shape_from_glyph(&mut self, data: &Resources, number: i32, character: i32) {
        let (Some(shape), Some(charset)) = (self.shapes.get_mut(number as usize), data.charset(1))
        else {
            return;
        };
        shape.rows = [0; 16];
        let Some(glyph) = charset.glyph(character as u8) else { return };
        for (y, row) in (0..glyph.height.min(charset.line_height)).zip(&mut shape.rows) {
            let opaque = (0..glyph.width.min(16)).filter(|&x| glyph.pixel(x, y) != 0);
            *row = opaque.map(|x| 0x8000 >> x).sum();
        }
    }

    /// One frame of blinking.
    pub fn animate(&mut self) {
        let Some(built) = &mut self.built else { return };
        if self.frames.is_multiple_of(2) {
            let shape = self.shapes[usize::from(self.current) % SHAPES.len()];
            *built = (shape, BLINK[usize::from(self.frames / 2) % BLINK.len()]);
        }
        self.frames = self.frames.wrapping_add(1);
    }

    /// Takes an object's first picture, and its first walk point for the hotspot.
    pub fn load(&mut self, scene: Scene, object: &Object) {
        let Some(image) = object.image(1) else { return };
        let (width, height) = ((object.width & !7).min(WIDTH), object.height & !7);
        let bitmap = image.bitmap(width as usize, height as usize, scene.transparent(), CLEAR);
        self.width = bitmap.width as u16;
        self.pixels = Arc::new(bitmap.pixels);
        self.hotspot = object.walk_offset(1);
    }

    /// Takes a part of the screen. In the room band, x is a column of the room.
    pub fn grab(&mut self, screen: &Screen, rect: Rect) {
        let Some(band) = screen.band_at(rect.top) else { return };
        let left = rect.left.saturating_sub(if band == Band::Room { screen.scroll() } else { 0 });
        let width = rect.right.saturating_sub(rect.left).clamp(0, WIDTH);
        let row = |y| {
            let pixel = move |x| screen.pixel(Point { x: left.saturating_add(x), y });
            (0..width).map(move |x| pixel(x).unwrap_or(CLEAR))
        };
        self.width = width as u16;
        self.pixels = Arc::new((rect.top..rect.bottom.min(HEIGHT)).flat_map(row).collect());
    }

    pub fn set_hotspot(&mut self, hotspot: Point) {
        self.hotspot = hotspot.wrapped();
    }

    pub fn make_transparent(&mut self, colour: i32) {
        let pixels = Arc::make_mut(&mut self.pixels).iter_mut();
        pixels.filter(|pixel| i32::from(**pixel) == colour).for_each(|pixel| *pixel = CLEAR);
    }

    /// Calls `put` with the place on the screen and the colour of each opaque pixel.
    pub(super) fn draw(&self, pointer: Point, mut put: impl FnMut(Point, u8)) {
        let hotspot = self.built.map_or(self.hotspot, |(shape, _)| shape.hotspot);
        let place = |x, y| Point::new(pointer.x - hotspot.x + x, pointer.y - hotspot.y + y);
        if let Some((shape, colour)) = self.built {
            for (y, row) in (0..).zip(shape.rows) {
                (0..16).filter(|x| row & (0x8000 >> x) != 0).for_each(|x| put(place(x, y), colour));
            }
            return;
        }
        for (y, row) in (0..).zip(self.pixels.chunks(self.width.max(1).into())) {
            for (x, &colour) in (0..).zip(row).filter(|(_, colour)| **colour != CLEAR) {
                put(place(x, y), colour);
            }
        }
    }
}
