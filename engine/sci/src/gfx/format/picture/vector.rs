//! The stream of drawing commands in a picture.

use super::Options;
use super::plotter::{Bitmap, Pen, Plotter};
use crate::gfx::bands::Bands;
use crate::gfx::format::runs::Coding;
use crate::gfx::format::tables::COLOUR_PAIRS;
use crate::gfx::format::{Palette, at, u8_at, u16_at};
use crate::gfx::maps::WIDTH;
use crate::gfx::rect::Point;
use crate::gfx::rules::Rules;
use crate::resource::Version;
use wayfarer_core::bytes::Reader;
use wayfarer_core::{Error, Result};

const SET_COLOUR: u8 = 0xF0;
const NO_COLOUR: u8 = 0xF1;
const SET_PRIORITY: u8 = 0xF2;
const NO_PRIORITY: u8 = 0xF3;
const SHORT_STAMPS: u8 = 0xF4;
const MEDIUM_LINES: u8 = 0xF5;
const LONG_LINES: u8 = 0xF6;
const SHORT_LINES: u8 = 0xF7;
const FILL: u8 = 0xF8;
const SET_PEN: u8 = 0xF9;
const LONG_STAMPS: u8 = 0xFA;
const SET_CONTROL: u8 = 0xFB;
const NO_CONTROL: u8 = 0xFC;
const MEDIUM_STAMPS: u8 = 0xFD;
const EXTENDED: u8 = 0xFE;
const END: u8 = 0xFF;

const TABLES: usize = 4;
const SLOTS: usize = COLOUR_PAIRS.len();

/// Follows the commands of one picture.
pub struct Interpreter<'a> {
    pub plotter: Plotter<'a>,
    pub bands: &'a mut Bands,
    pub palettes: Vec<Palette>,
    /// The commands of an SCI1.1 picture have no pens.
    pub follows_bitmap: bool,
    rules: &'a Rules,
    options: Options,
    pen: Pen,
    pairs: [u8; TABLES * SLOTS],
}

/// Whether the command goes on. Only the first byte of a group of operands tells.
fn more(stream: &Reader) -> bool {
    stream.rest().first().is_some_and(|&byte| byte < SET_COLOUR)
}

fn absolute(stream: &mut Reader) -> Result<Point> {
    let [high, x, y] = stream.array("a point")?.map(i32::from);
    Ok(Point::new((high >> 4) << 8 | x, (high & 15) << 8 | y))
}

/// A number whose sign is the bit above its `bits` of size.
fn signed(value: u8, bits: u8) -> i32 {
    let size = i32::from(value & ((1 << bits) - 1));
    if value >> bits & 1 != 0 { -size } else { size }
}

impl<'a> Interpreter<'a> {
    pub fn new(
        mut plotter: Plotter<'a>,
        bands: &'a mut Bands,
        rules: &'a Rules,
        options: Options,
    ) -> Self {
        plotter.ink.colour = (rules.version < Version::Sci11).then_some(0);
        let pairs = std::array::from_fn(|slot| COLOUR_PAIRS[slot % SLOTS]);
        let pen = Pen::default();
        Self {
            plotter,
            bands,
            palettes: Vec::new(),
            follows_bitmap: false,
            rules,
            options,
            pen,
            pairs,
        }
    }

    pub fn run(&mut self, data: &[u8], start: usize) -> Result<()> {
        let stream = &mut at(data, "the first command", start)?;
        loop {
            let command = stream.u8("a command")?;
            match command {
                END => return Ok(()),
                SHORT_STAMPS | MEDIUM_STAMPS | LONG_STAMPS | SET_PEN if self.follows_bitmap => {
                    // Space Quest IV has such pictures, and they are complete at this point.
                    return Ok(());
                }
                SET_COLOUR => self.plotter.ink.colour = self.colour(stream.u8("a colour")?)?,
                NO_COLOUR => self.plotter.ink.colour = None,
                SET_PRIORITY => self.plotter.ink.priority = Some(stream.u8("a priority")? & 15),
                NO_PRIORITY => self.plotter.ink.priority = None,
                SET_CONTROL => self.plotter.ink.control = Some(stream.u8("a control")? & 15),
                NO_CONTROL => self.plotter.ink.control = None,
                SET_PEN => self.pen = Pen(stream.u8("a pen")?),
                SHORT_LINES | MEDIUM_LINES | LONG_LINES => self.lines(stream, command)?,
                SHORT_STAMPS | MEDIUM_STAMPS | LONG_STAMPS => self.stamps(stream, command)?,
                FILL => {
                    while more(stream) {
                        self.plotter.fill(self.point(stream)?)?;
                    }
                }
                EXTENDED if self.rules.is_vga() => self.vga_extended(stream)?,
                EXTENDED => self.ega_extended(stream)?,
                _ => return Err(unknown("command", command, stream)),
            }
        }
    }

    fn colour(&self, operand: u8) -> Result<Option<u8>> {
        if self.rules.is_vga() {
            return Ok(Some(operand).filter(|&colour| colour != 255));
        }
        let table = Some(usize::from(self.options.pair_table)).filter(|&table| table < TABLES);
        match self.pairs.get(table.unwrap_or(0) * SLOTS + usize::from(operand)) {
            // The interpreter's own form of this pair is its mark for "no colour".
            Some(0x0F) => Ok(None),
            Some(&pair) => Ok(Some(pair)),
            None => Err(Error::invalid(format!("colour {operand} is past the last table"))),
        }
    }

    fn point(&self, stream: &mut Reader) -> Result<Point> {
        let point = absolute(stream)?;
        Ok(if self.options.mirrored { Point::new(WIDTH - 1 - point.x, point.y) } else { point })
    }

    /// The point after `last`, in the form that `command` uses.
    fn next_point(&self, stream: &mut Reader, command: u8, last: Point) -> Result<Point> {
        let step = match command {
            SHORT_LINES | SHORT_STAMPS => {
                let both = stream.u8("a step")?;
                Point::new(signed(both >> 4, 3), signed(both, 3))
            }
            MEDIUM_LINES | MEDIUM_STAMPS => {
                let [dy, dx] = stream.array("a step")?;
                Point::new((dx as i8).into(), signed(dy, 7))
            }
            _ => return self.point(stream),
        };
        let dx = if self.options.mirrored { -step.x } else { step.x };
        Ok((last + Point::new(dx, step.y)).wrapped())
    }

    fn lines(&mut self, stream: &mut Reader, command: u8) -> Result<()> {
        let mut from = self.point(stream)?;
        let ink = &mut self.plotter.ink;
        if self.options.without_hidden_lines
            && command == MEDIUM_LINES
            && (ink.colour, ink.priority) == (Some(0x11), Some(14))
            && (from.y < 100 || from.y % 2 == 0)
        {
            ink.colour = None;
            ink.priority = None;
        }
        while more(stream) {
            let to = self.next_point(stream, command, from)?;
            self.plotter.line(from, to)?;
            from = to;
        }
        Ok(())
    }

    fn stamps(&mut self, stream: &mut Reader, command: u8) -> Result<()> {
        let mut last = None;
        while more(stream) || (last.is_none() && command != LONG_STAMPS) {
            let texture = if self.pen.is_textured() { stream.u8("a texture")? >> 1 } else { 0 };
            let point = match last {
                Some(last) => self.next_point(stream, command, last)?,
                None => self.point(stream)?,
            };
            self.plotter.stamp(point, self.pen, texture)?;
            last = Some(point);
        }
        Ok(())
    }

    fn ega_extended(&mut self, stream: &mut Reader) -> Result<()> {
        let no_table = || Error::invalid("a colour pair is set in a table that does not exist");
        match stream.u8("an extended command")? {
            0 => {
                while more(stream) {
                    let [slot, pair] = stream.array("a colour pair")?;
                    *self.pairs.get_mut(usize::from(slot)).ok_or_else(no_table)? = pair;
                }
            }
            1 => {
                let table = usize::from(stream.u8("a table's number")?);
                let table = self.pairs.chunks_mut(SLOTS).nth(table).ok_or_else(no_table)?;
                table.copy_from_slice(stream.bytes("a table of colour pairs", SLOTS)?);
            }
            2 => drop(stream.bytes("a monochrome table", SLOTS + 1)?),
            3 | 5 => drop(stream.u8("a monochrome colour")?),
            4 | 6 => {}
            7 => self.cel(stream)?,
            8 => self.bands.set_explicit(stream.array("the bands")?),
            other => return Err(unknown("extended command", other, stream)),
        }
        Ok(())
    }

    fn vga_extended(&mut self, stream: &mut Reader) -> Result<()> {
        match stream.u8("an extended command")? {
            0 => {
                while more(stream) {
                    stream.u8("a colour")?;
                }
            }
            1 => self.cel(stream)?,
            2 => self.palettes.push(Palette::old(stream.bytes("a palette", Palette::OLD_SIZE)?)),
            3 => {
                let top = stream.u16("the top of the bands")?;
                let bottom = stream.u16("the bottom of the bands")?;
                self.bands.set_even(top.into(), bottom.into());
            }
            4 => self.bands.set_explicit(stream.array("the bands")?),
            other => return Err(unknown("extended command", other, stream)),
        }
        Ok(())
    }

    fn cel(&mut self, stream: &mut Reader) -> Result<()> {
        let corner = absolute(stream)?;
        let size = stream.u16("a cel's size")?;
        // The runs are not held to that size.
        let cel = stream.rest();
        let key = u8_at(cel, "a cel's key", 6)?;
        let vga = self.rules.is_vga();
        let early = self.rules.version <= Version::Sci1Early;
        let priority = match (vga, early) {
            (false, true) if !self.rules.is_game("sq4") => None,
            (true, false) if self.options.overlay => self.plotter.ink.priority,
            _ => Some(0),
        };
        let bitmap = Bitmap {
            corner,
            width: u16_at(cel, "a cel's width", 0)?,
            height: u16_at(cel, "a cel's height", 2)?,
            coding: if vga { Coding::Vga { runs: 8, literals: None } } else { Coding::Ega(8) },
            skipped: key,
            transparent: if self.options.overlay { key } else { self.rules.white() },
            priority,
        };
        self.plotter.bitmap(cel, &bitmap)?;
        stream.bytes("a cel", size.into()).map(drop)
    }
}

fn unknown(what: &str, code: u8, stream: &Reader) -> Error {
    Error::invalid(format!("unknown {what} {code:#04x} at byte {:#x}", stream.offset() - 1))
}
