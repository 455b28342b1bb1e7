//! Pictures: the backgrounds of rooms, as drawing commands or as a bitmap followed by them.

mod plotter;
mod vector;

use super::runs::Coding;
use super::{Palette, at, u8_at, u16_at, usize_at};
use crate::gfx::bands::{Bands, EXPLICIT_BANDS};
use crate::gfx::maps::{Ink, Maps, SCREEN};
use crate::gfx::rect::{Point, Rect};
use crate::gfx::rules::Rules;
use plotter::{Bitmap, Plotter};
use vector::Interpreter;
use wayfarer_core::{Error, Result};

/// How an SCI1.1 picture starts. Some SCI1.1 games have the other kind, and the reverse.
const BITMAP_HEADER: [u8; 2] = [0x26, 0];
/// The row at which the picture window normally starts.
const USUAL_TOP: i32 = 10;

/// How to draw a picture.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// Draws over what is there, without clearing it.
    pub overlay: bool,
    pub mirrored: bool,
    /// Which table of colour pairs an EGA picture uses.
    pub pair_table: u16,
    /// Gives the display plane the blend of each dithered pair.
    pub undithered: bool,
    /// Leaves out lines that Codename: Iceman hides in a dither, and that a blend would show.
    pub without_hidden_lines: bool,
}

/// What a picture is drawn on.
pub struct Target<'a> {
    pub maps: &'a mut Maps,
    pub bands: &'a mut Bands,
    /// The picture window's origin on the screen.
    pub origin: Point,
    /// The picture window's rectangle, from that origin.
    pub rect: Rect,
}

/// What drawing a picture leaves to its caller.
#[derive(Debug, Default)]
pub struct Drawn {
    /// The palettes that it brought, in order.
    pub palettes: Vec<Palette>,
    /// Why it ended early.
    pub damage: Option<Error>,
}

/// A picture by itself.
pub struct Still {
    /// The picture starts at row 10 of these.
    pub maps: Maps,
    /// The colours of the visual map.
    pub palette: Palette,
    /// Why it ended early.
    pub damage: Option<Error>,
}

/// Draws a picture by itself. A VGA picture's colours go over `base`, normally palette 999.
pub fn render(data: &[u8], rules: &Rules, base: Option<&Palette>) -> Still {
    let mut maps = Maps::default();
    let target = Target {
        maps: &mut maps,
        bands: &mut Bands::new(rules),
        origin: Point::new(0, USUAL_TOP),
        rect: Rect { bottom: SCREEN.bottom - USUAL_TOP, ..SCREEN },
    };
    let drawn = draw(data, rules, Options::default(), target);
    let mut palette = if rules.is_vga() { Palette::black_and_white() } else { Palette::ega() };
    if rules.is_vga() {
        base.into_iter().chain(&drawn.palettes).for_each(|own| palette.overlay(own, 0));
    }
    Still { maps, palette, damage: drawn.damage }
}

/// Draws as much of a picture as can be read.
pub fn draw(data: &[u8], rules: &Rules, options: Options, target: Target) -> Drawn {
    let Target { maps, bands, origin, rect } = target;
    if options.undithered && maps.display.is_none() {
        maps.display = Some(maps.visual.clone());
    }
    if !options.overlay {
        let blank = Ink { colour: Some(rules.white()), priority: Some(0), control: Some(0) };
        maps.fill(rect.moved(origin), blank);
    }
    let plotter = Plotter::new(maps, origin, rect, rules, options);
    let mut interpreter = Interpreter::new(plotter, bands, rules, options);
    let result = if data.starts_with(&BITMAP_HEADER) {
        with_bitmap(data, &mut interpreter, options)
    } else {
        interpreter.run(data, 0)
    };
    let palettes = interpreter.palettes;
    if !rules.is_vga() {
        dither_strays(maps);
    }
    Drawn { palettes, damage: result.err() }
}

fn with_bitmap(data: &[u8], interpreter: &mut Interpreter, options: Options) -> Result<()> {
    let mut ends = [0; EXPLICIT_BANDS];
    for (band, end) in ends.iter_mut().enumerate() {
        *end = u8_at(data, "a band", 40 + 2 * band)?;
    }
    if u8_at(data, "the bitmap flag", 4)? != 0 {
        let palette = at(data, "the palette", usize_at(data, "the palette's offset", 28)?)?;
        interpreter.palettes.push(Palette::parse(palette.rest()));
        let cel = at(data, "the bitmap", usize_at(data, "the bitmap's offset", 32)?)?.rest();
        let coding = match (usize_at(cel, "the bitmap", 24)?, usize_at(cel, "the bitmap", 28)?) {
            (0, start) => Coding::Raw(start),
            (runs, 0) => Coding::Vga { runs, literals: None },
            (runs, literals) => Coding::Vga { runs, literals: Some(literals) },
        };
        let priority = if options.overlay { u8_at(data, "the priority", 68)? & 15 } else { 0 };
        let bitmap = Bitmap {
            corner: Point::default(),
            width: u16_at(cel, "the bitmap's width", 0)?,
            height: u16_at(cel, "the bitmap's height", 2)?,
            coding,
            skipped: 255,
            transparent: 255,
            priority: Some(priority),
        };
        interpreter.plotter.bitmap(data, &bitmap)?;
    }
    interpreter.follows_bitmap = true;
    let result = interpreter.run(data, usize_at(data, "the commands' offset", 16)?);
    interpreter.bands.set_explicit(ends);
    result
}

/// The end of an EGA picture turns every colour above 15, wherever it came from, into a dither.
fn dither_strays(maps: &mut Maps) {
    if maps.visual.iter().fold(0, |all, colour| all | colour) <= 15 {
        return;
    }
    let strays = maps.visual.clone();
    for plane in maps.colour_planes() {
        for (at, (pixel, &stray)) in plane.edit().iter_mut().zip(strays.iter()).enumerate() {
            if stray > 15 {
                *pixel = plotter::stray_colour(stray, at);
            }
        }
    }
}
