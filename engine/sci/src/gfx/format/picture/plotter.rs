//! The lines, pen stamps, fills and bitmaps that a picture is made of.

use super::Options;
use crate::gfx::format::runs::{self, Coding};
use crate::gfx::format::tables::{ROUND_PENS, TEXTURE, TEXTURE_STARTS};
use crate::gfx::maps::{HEIGHT, Ink, Maps, PIXELS, Plane, SCREEN, WIDTH, offset};
use crate::gfx::rect::{self, Point, Rect};
use crate::gfx::rules::Rules;
use crate::gfx::undither::blend;
use wayfarer_core::{Error, Result};

/// The most pixels that one picture may visit, which is 256 whole screens.
const MOST_WORK: usize = 256 * PIXELS;
const ROW: usize = WIDTH as usize;

/// A pen's size, shape and texture, as a picture gives them.
#[derive(Clone, Copy, Default)]
pub struct Pen(pub u8);

impl Pen {
    fn size(self) -> u8 {
        self.0 & 7
    }

    fn is_square(self) -> bool {
        self.0 & 0x10 != 0
    }

    pub fn is_textured(self) -> bool {
        self.0 & 0x20 != 0
    }
}

/// A bitmap inside a picture.
pub struct Bitmap {
    pub corner: Point,
    pub width: u16,
    pub height: u16,
    pub coding: Coding,
    /// The colour of the pixels that its runs skip.
    pub skipped: u8,
    pub transparent: u8,
    /// With none, it covers everything and leaves the priority map alone.
    pub priority: Option<u8>,
}

/// Writes to the maps. It takes points in the picture's coordinates.
pub struct Plotter<'a> {
    /// In an EGA game the colour is a pair: one nibble for odd pixels and one for even.
    pub ink: Ink,
    visual: &'a mut [u8; PIXELS],
    display: Option<&'a mut [u8; PIXELS]>,
    priority: &'a mut [u8; PIXELS],
    control: &'a mut [u8; PIXELS],
    origin: Point,
    /// The picture window on the screen.
    window: Rect,
    ega: bool,
    options: Options,
    /// For each pixel, the number of the last fill that reached it.
    reached: Vec<u32>,
    fills: u32,
    work: usize,
}

fn is_odd(at: usize) -> bool {
    (at / ROW + at) % 2 == 1
}

/// The half of a dither that a colour above 15 turns into.
pub fn stray_colour(colour: u8, at: usize) -> u8 {
    if is_odd(at) { (colour >> 4) ^ (colour & 15) } else { colour & 15 }
}

impl<'a> Plotter<'a> {
    pub fn new(
        maps: &'a mut Maps,
        origin: Point,
        rect: Rect,
        rules: &Rules,
        options: Options,
    ) -> Self {
        Self {
            ink: Ink::default(),
            visual: maps.visual.edit(),
            display: maps.display.as_mut().map(Plane::edit),
            priority: maps.priority.edit(),
            control: maps.control.edit(),
            origin,
            window: rect.moved(origin).clipped(SCREEN),
            ega: !rules.is_vga(),
            options,
            reached: Vec::new(),
            fills: 0,
            work: 0,
        }
    }

    fn charge(&mut self, pixels: usize) -> Result<()> {
        self.work = self.work.saturating_add(pixels);
        if self.work > MOST_WORK {
            return Err(Error::limit(format!("a picture may draw {MOST_WORK} pixels")));
        }
        Ok(())
    }

    #[inline]
    fn plot(&mut self, at: usize, ink: Ink) {
        if let Some(colour) = ink.colour {
            let shown = match self.ega {
                true if is_odd(at) => colour >> 4,
                true => colour & 15,
                false => colour,
            };
            self.visual[at] = shown;
            if let Some(display) = &mut self.display {
                display[at] =
                    if self.options.undithered { blend(colour >> 4, colour & 15) } else { shown };
            }
        }
        if let Some(priority) = ink.priority {
            self.priority[at] = priority;
        }
        if let Some(control) = ink.control {
            self.control[at] = control;
        }
    }

    /// A line that leaves the screen is bent, not cut.
    pub fn line(&mut self, from: Point, to: Point) -> Result<()> {
        let from = SCREEN.nearest(from + self.origin);
        let to = SCREEN.nearest(to + self.origin);
        rect::line(from, to).for_each(|point| self.plot(offset(point), self.ink));
        self.charge(((to.x - from.x).abs() + (to.y - from.y).abs()) as usize)
    }

    /// A stamp that leaves the screen is moved back, except for its last column.
    pub fn stamp(&mut self, centre: Point, pen: Pen, texture: u8) -> Result<()> {
        let size = i32::from(pen.size());
        let left = ((centre.x - size).max(0) + self.origin.x).min(WIDTH - 1 - 2 * size);
        let top = ((centre.y - size).max(0) + self.origin.y).min(HEIGHT - 1 - 2 * size);
        let start = TEXTURE_STARTS[usize::from(texture & 127)];
        let mut pattern = TEXTURE.iter().cycle().skip(start.into());
        for (y, &round) in (top..).zip(ROUND_PENS[usize::from(pen.size())]) {
            for column in 0..2 * size + 2 {
                let in_shape = pen.is_square() || round >> column & 1 != 0;
                if in_shape && (!pen.is_textured() || pattern.next() == Some(&b'1')) {
                    self.stamp_pixel(Point::new(left + column, y));
                }
            }
        }
        self.charge((4 * (size + 1) * (size + 1)) as usize)
    }

    fn stamp_pixel(&mut self, point: Point) {
        if SCREEN.contains(point) {
            self.plot(offset(point), self.ink);
        } else if point.x == WIDTH && (0..HEIGHT - 1).contains(&point.y) {
            // Sierra's interpreter ran on into the next row, with the dither of this one.
            let wrapped = |colour: u8| match self.ega {
                true => colour.rotate_left(4),
                false => colour ^ (colour >> 4),
            };
            self.plot(offset(point), Ink { colour: self.ink.colour.map(wrapped), ..self.ink });
        }
    }

    /// Floods the blank area around `seed`, as the first of the maps that are written has it.
    pub fn fill(&mut self, seed: Point) -> Result<()> {
        let seed = seed + self.origin;
        let key = self.ink;
        let writes_blank = match key.colour {
            Some(colour) => colour == 255,
            None => key.priority.or(key.control).unwrap_or(0) == 0,
        };
        if writes_blank || !self.window.contains(seed) {
            return Ok(());
        }
        let ink = Ink {
            colour: key.colour,
            priority: key.priority.filter(|&priority| priority != self.priority[offset(seed)]),
            control: key.control.filter(|&control| control != self.control[offset(seed)]),
        };
        self.reached.resize(PIXELS, 0);
        self.fills += 1;
        let mut seeds = vec![seed];
        while let Some(Point { x, y }) = seeds.pop() {
            let open = |x: &i32| self.is_open(Point::new(*x, y));
            let Some(left) = (self.window.left..=x).rev().take_while(open).last() else { continue };
            let right = (x..self.window.right).take_while(open).last().unwrap_or(x);
            for at in offset(Point::new(left, y))..=offset(Point::new(right, y)) {
                self.reached[at] = self.fills;
                self.plot(at, ink);
            }
            for y in [y - 1, y + 1].into_iter().filter(|y| self.window.rows().contains(y)) {
                let mut was_open = false;
                for point in (left..=right).map(|x| Point::new(x, y)) {
                    let open = self.is_open(point);
                    if open && !was_open {
                        seeds.push(point);
                    }
                    was_open = open;
                }
            }
            self.charge((right - left + 1) as usize)?;
        }
        Ok(())
    }

    /// A dither with white in it stays blank when it is plotted, so fills mark where they were.
    #[inline]
    fn is_open(&self, point: Point) -> bool {
        let at = offset(point);
        let blank = match self.ink {
            Ink { colour: Some(_), .. } => match self.visual[at] {
                colour if !self.ega => colour == 255,
                colour @ 0..16 => colour == 15,
                stray => stray_colour(stray, at) == 15,
            },
            Ink { priority: Some(_), .. } => self.priority[at] == 0,
            _ => self.control[at] == 0,
        };
        blank && self.reached[at] != self.fills
    }

    pub fn bitmap(&mut self, data: &[u8], bitmap: &Bitmap) -> Result<()> {
        let (width, height) = (usize::from(bitmap.width), usize::from(bitmap.height));
        self.charge(width * height)?;
        let mut pixels = vec![bitmap.skipped; width * height];
        let result = runs::decode(data, bitmap.coding, &mut pixels);
        let corner = bitmap.corner + self.origin;
        let kept = (self.window.right - corner.x).clamp(0, width as i32);
        for (y, row) in (corner.y..self.window.bottom).zip(pixels.chunks(width.max(1))) {
            for (column, &colour) in (0..kept).zip(row) {
                let column = if self.options.mirrored { kept - 1 - column } else { column };
                let point = Point::new(corner.x + column, y);
                if colour != bitmap.transparent && SCREEN.contains(point) {
                    self.bitmap_pixel(offset(point), colour, bitmap.priority);
                }
            }
        }
        result
    }

    #[inline]
    fn bitmap_pixel(&mut self, at: usize, colour: u8, priority: Option<u8>) {
        if let Some(priority) = priority {
            if priority < self.priority[at] {
                return;
            }
            self.priority[at] = priority;
        }
        self.visual[at] = colour;
        if let Some(display) = &mut self.display {
            display[at] = colour;
        }
    }
}
