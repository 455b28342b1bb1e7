//! Views: loops (directions) of cels (frames), in their three layouts.

use super::runs::{self, Coding};
use super::{Palette, at, u8_at, u16_at, usize_at};
use crate::gfx::rect::{Point, Rect};
use crate::gfx::rules::Rules;
use crate::resource::{Version, ViewFormat};
use serde::{Deserialize, Serialize};
use std::sync::LazyLock;
use wayfarer_core::{Error, Result, limits};

/// What a cel counts as at least, which limits their number.
const LEAST_PIXELS: usize = 256;
const COLOUR_MAPS: usize = 8;

/// What stands for a cel that is missing.
static BLANK: LazyLock<Cel> = LazyLock::new(|| Cel {
    width: 1,
    height: 1,
    displacement: Point::default(),
    key: 0,
    pixels: vec![0],
});

/// The pictures of one actor or prop.
#[derive(Clone, Debug, Default)]
pub struct View {
    pub loops: Vec<Loop>,
    pub palette: Option<Palette>,
    /// Other colourings of an EGA view, of which an actor chooses one.
    pub colour_maps: Vec<[u8; 16]>,
    pub scalable: bool,
    /// The first thing that could not be read.
    pub damage: Option<Error>,
}

/// A view seen from one direction.
#[derive(Clone, Debug, Default)]
pub struct Loop {
    /// The cels here are flipped already.
    pub mirrored: bool,
    pub cels: Vec<Cel>,
}

/// One frame.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cel {
    pub width: i32,
    pub height: i32,
    /// From the actor's feet to the middle of the bottom row.
    pub displacement: Point,
    /// The transparent colour.
    pub key: u8,
    /// Row by row.
    pub pixels: Vec<u8>,
}

/// Horizontal and vertical size in 128ths.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scale {
    pub x: i16,
    pub y: i16,
}

impl Scale {
    pub const FULL: Self = Self { x: 128, y: 128 };
}

impl View {
    /// Reads a view as far as it can be read. See [`View::damage`].
    pub fn parse(data: &[u8], rules: &Rules) -> Self {
        let view = Self { scalable: true, ..Self::default() };
        let mut parser = Parser { data, view, pixels: 0 };
        let result = match rules.views {
            ViewFormat::Vga11 => parser.sci11(),
            _ => parser.classic(rules),
        };
        parser.note(result);
        parser.view
    }

    /// What stands for a view that cannot be had.
    pub fn missing(cause: Error) -> Self {
        let loops = vec![Loop { mirrored: false, cels: vec![BLANK.clone()] }];
        Self { loops, damage: Some(cause), ..Self::default() }
    }

    /// The loop of that number, or the nearest.
    pub fn loop_at(&self, number: i16) -> &Loop {
        static NONE: Loop = Loop { mirrored: false, cels: Vec::new() };
        nearest(&self.loops, number).unwrap_or(&NONE)
    }

    /// The cel of those numbers, or the nearest.
    pub fn cel(&self, loop_number: i16, cel: i16) -> &Cel {
        nearest(&self.loop_at(loop_number).cels, cel).unwrap_or_else(|| &BLANK)
    }
}

fn nearest<T>(items: &[T], number: i16) -> Option<&T> {
    items.get(number.max(0) as usize).or(items.last())
}

impl Cel {
    /// Where it lies for an actor whose feet are at `feet`.
    pub fn rect(&self, feet: Point, rules: &Rules) -> Rect {
        let lower = i32::from(rules.version != Version::Sci0Early);
        standing(feet + self.displacement + Point::new(0, lower), self.width, self.height)
    }

    pub fn scaled_rect(&self, feet: Point, scale: Scale) -> Rect {
        let (x, y) = (i32::from(scale.x), i32::from(scale.y));
        let shift = Point::new(self.displacement.x * x / 128, self.displacement.y * y / 128 + 1);
        let width = ((self.width * x) >> 7).clamp(0, 320);
        let height = ((self.height * y) >> 7).clamp(0, 200);
        standing((feet + shift).wrapped(), width, height)
    }

    /// The pixel there, if that is inside the cel.
    pub fn pixel(&self, at: Point) -> Option<u8> {
        let inside = Rect::new(0, 0, self.width, self.height).contains(at);
        inside.then(|| self.pixels[(at.y * self.width + at.x) as usize])
    }
}

/// The rectangle that has `base` in the middle of its bottom edge.
fn standing(base: Point, width: i32, height: i32) -> Rect {
    Rect::sized(base - Point::new(width >> 1, height), width, height)
}

struct Parser<'a> {
    data: &'a [u8],
    view: View,
    pixels: usize,
}

impl Parser<'_> {
    fn note(&mut self, result: Result<()>) {
        if self.view.damage.is_none() {
            self.view.damage = result.err();
        }
    }

    fn classic(&mut self, rules: &Rules) -> Result<()> {
        let data = self.data;
        let mut header = at(data, "the header", 0)?;
        let count = header.u8("the loop count")?;
        let raw = header.u8("the flags")? & 0x40 != 0;
        let mirrors = header.u16("the mirrored loops")?;
        header.u16("the header")?;
        let offset = header.u16("the palette's offset")?;
        if let Some(colours) = data.get(offset.into()..).filter(|_| !matches!(offset, 0 | 0x100)) {
            if rules.is_vga() {
                self.view.palette = Some(Palette::parse(colours));
            } else if rules.version == Version::Sci1Ega {
                let maps = colours.as_chunks().0.get(..COLOUR_MAPS);
                self.view.colour_maps = maps.unwrap_or_default().to_vec();
            }
        }
        for number in 0..count {
            let start = usize::from(header.u16("a loop's offset")?);
            let mirrored = mirrors.checked_shr(number.into()).unwrap_or(0) & 1 != 0;
            let mut cels = at(data, "a loop", start)?;
            let count = cels.u16("the cel count")?;
            cels.u16("a loop")?;
            self.view.loops.push(Loop { mirrored, cels: Vec::new() });
            for _ in 0..count {
                let start = usize::from(cels.u16("a cel's offset")?);
                let mut cel = at(data, "a cel", start)?;
                let size = [cel.i16("a cel's width")?, cel.i16("a cel's height")?];
                let [dx, dy, key] = cel.array("a cel")?;
                let coding = match rules.views {
                    ViewFormat::Ega => Coding::Ega(start + 7),
                    _ if raw => Coding::Raw(start + 8),
                    _ => Coding::Vga { runs: start + 8, literals: None },
                };
                self.add_cel(size, Point::new((dx as i8).into(), dy.into()), key, coding)?;
            }
        }
        Ok(())
    }

    fn sci11(&mut self) -> Result<()> {
        let data = self.data;
        let first_loop = usize::from(u16_at(data, "the header's size", 0)?) + 2;
        let count = u8_at(data, "the loop count", 2)?;
        self.view.scalable = u8_at(data, "the flags", 3)? != 1;
        let palette = usize_at(data, "the palette's offset", 8)?;
        self.view.palette = data.get(palette..).filter(|_| palette != 0).map(Palette::parse);
        let loop_size = usize::from(u8_at(data, "the size of a loop", 12)?);
        let cel_size = usize::from(u8_at(data, "the size of a cel", 13)?);
        for number in 0..count {
            let source = self.mirrored_loop(number, count, |n| first_loop + n * loop_size)?;
            let record = first_loop + usize::from(source) * loop_size;
            let cels = u8_at(data, "the cel count", record + 2)?;
            let first_cel = usize_at(data, "the first cel's offset", record + 12)?;
            self.view.loops.push(Loop { mirrored: source != number, cels: Vec::new() });
            for cel in 0..usize::from(cels) {
                self.sci11_cel(
                    at(data, "a cel", first_cel.saturating_add(cel * cel_size))?.rest(),
                )?;
            }
        }
        Ok(())
    }

    /// The loop at the end of a chain of mirrors.
    fn mirrored_loop(&self, start: u8, count: u8, record: impl Fn(usize) -> usize) -> Result<u8> {
        let mut number = start;
        for _ in 0..count {
            match u8_at(self.data, "a loop", record(number.into()))? {
                255 => return Ok(number),
                other if other < count => number = other,
                _ => break,
            }
        }
        Err(Error::invalid(format!("loop {start} mirrors no loop that has cels")))
    }

    fn sci11_cel(&mut self, record: &[u8]) -> Result<()> {
        let mut cel = at(record, "a cel", 0)?;
        let size = [cel.i16("a cel's width")?, cel.i16("a cel's height")?];
        let dx = i32::from(cel.i16("a cel's displacement")?);
        let dy = i32::from(cel.i16("a cel's displacement")?);
        let key = cel.u8("a cel's key")?;
        let coding = match (usize_at(record, "a cel", 24)?, usize_at(record, "a cel", 28)?) {
            (0, start) | (start, 0) => Coding::Raw(start),
            (runs, literals) => Coding::Vga { runs, literals: Some(literals) },
        };
        self.add_cel(size, Point::new(dx, if dy < 0 { dy + 255 } else { dy }), key, coding)
    }

    fn add_cel(
        &mut self,
        size: [i16; 2],
        displacement: Point,
        key: u8,
        coding: Coding,
    ) -> Result<()> {
        let [width, height] = size.map(|side| i32::from(side.max(0)));
        let area = (width * height) as usize;
        self.pixels += area.max(LEAST_PIXELS);
        limits::SCI_VIEW_PIXELS.check(self.pixels)?;
        let mut cel = Cel { width, height, displacement, key, pixels: vec![key; area] };
        let result = runs::decode(self.data, coding, &mut cel.pixels);
        self.note(result);
        let Some(last) = self.view.loops.last_mut() else { return Ok(()) };
        if last.mirrored {
            cel.displacement.x = -cel.displacement.x;
            cel.pixels.chunks_mut(width.max(1) as usize).for_each(<[u8]>::reverse);
        }
        last.cels.push(cel);
        Ok(())
    }
}
