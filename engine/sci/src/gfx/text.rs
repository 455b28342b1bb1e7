//! Breaking text into lines, measuring it and drawing it.

use super::assets::Assets;
use super::format::{Font, Glyph};
use super::maps::{SCREEN, offset};
use super::rect::{Point, Rect};
use super::screen::Screen;
use crate::resource::Version;
use serde::{Deserialize, Serialize};

/// Where text is broken when a script leaves that open.
const USUAL_WIDTH: i32 = 192;
/// Sizes are held to what a script's word can hold.
const LONGEST: i32 = i16::MAX as i32;

/// What the codes `|c1|` and `|f1|` in SCI1.1's text choose from.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct CodeLists {
    pub colours: Vec<u8>,
    pub fonts: Vec<u16>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Align {
    #[default]
    Left,
    Centre,
    Right,
}

impl From<i16> for Align {
    fn from(mode: i16) -> Self {
        match mode {
            1 => Self::Centre,
            -1 => Self::Right,
            _ => Self::Left,
        }
    }
}

/// Where and how to draw text in the current port. Nothing is cut at the rectangle's edges.
#[derive(Clone, Copy, Debug)]
pub struct TextBox {
    pub rect: Rect,
    pub align: Align,
    /// If none, the port's.
    pub font: Option<u16>,
    /// Whether each line is shown as it is drawn.
    pub shown: bool,
}

impl TextBox {
    pub fn new(rect: Rect, align: Align, font: Option<u16>) -> Self {
        Self { rect, align, font, shown: false }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Size {
    pub width: i32,
    pub height: i32,
}

enum Token {
    Character(u8),
    /// Opens or closes a reference rectangle.
    Reference,
    OtherCode,
}

/// Reads text and follows its codes.
#[derive(Clone, Copy)]
struct Scanner<'a> {
    assets: &'a Assets,
    lists: &'a CodeLists,
    text: &'a [u8],
    at: usize,
    first_font: &'a Font,
    first_colour: u8,
    font: &'a Font,
    colour: u8,
}

impl<'a> Scanner<'a> {
    fn new(
        assets: &'a Assets,
        lists: &'a CodeLists,
        text: &'a [u8],
        font: u16,
        colour: u8,
    ) -> Self {
        let font = assets.font(font);
        Self { assets, lists, text, at: 0, first_font: font, first_colour: colour, font, colour }
    }

    /// The next token that starts before `end`.
    fn next(&mut self, end: usize) -> Option<Token> {
        let &byte = self.text[..end].get(self.at)?;
        self.at += 1;
        if byte != b'|' || self.assets.rules.version < Version::Sci11 {
            return Some(Token::Character(byte));
        }
        let code = self.text[self.at..].split(|&byte| byte == b'|').next().unwrap_or_default();
        self.at = (self.at + code.len() + 1).min(self.text.len());
        let digits = code.get(1..).filter(|rest| rest.first().is_some_and(u8::is_ascii_digit));
        match (code.first(), digits.map(|digits| usize::from(leading_number(digits)))) {
            (Some(b'c'), None) => self.colour = self.first_colour,
            (Some(b'c'), Some(n)) => {
                self.colour = *self.lists.colours.get(n).unwrap_or(&self.colour)
            }
            (Some(b'f'), None) => self.font = self.first_font,
            (Some(b'f'), Some(n)) => {
                self.font = self.lists.fonts.get(n).map_or(self.font, |&n| self.assets.font(n));
            }
            (Some(b'r'), _) => return Some(Token::Reference),
            _ => {}
        }
        Some(Token::OtherCode)
    }

    fn glyph(&self, code: u8) -> Option<&'a Glyph> {
        (!matches!(code, b'\r' | b'\n')).then(|| self.font.glyph(code))
    }

    fn advance(&self, code: u8) -> i32 {
        self.glyph(code).map_or(0, |glyph| glyph.width.into())
    }

    /// Reads on to `end`, and returns the size of that as one line.
    fn measure(&mut self, end: usize) -> Size {
        let mut size = Size::default();
        while let Some(token) = self.next(end) {
            if let Token::Character(code) = token {
                size.width = (size.width + self.advance(code)).min(LONGEST);
                size.height = size.height.max(self.font.line_height.into());
            }
        }
        size
    }

    /// Where the line that starts here ends, and where the next starts. None if nothing fits.
    fn line(mut self, width: i32) -> Option<(usize, usize)> {
        let early_wrap = self.assets.rules.early_wrap;
        let (text, start) = (self.text, self.at);
        let mut sum = 0;
        let mut last_space = None;
        let end = loop {
            let at = self.at;
            let code = match self.next(text.len()) {
                None => break at,
                Some(Token::Character(b'\r')) if text.get(at + 1) == Some(&b'\n') => break at + 2,
                Some(Token::Character(b'\r' | b'\n')) => break at + 1,
                Some(Token::Character(code)) => code,
                Some(_) => continue,
            };
            sum += self.advance(code);
            if code == b' ' && at > start {
                last_space = Some(at);
            }
            match last_space {
                Some(space) if sum > width => {
                    let spaces = text[space..].iter().take_while(|&&byte| byte == b' ').count();
                    return Some((space, space + spaces));
                }
                None if early_wrap && sum >= width => break at + 1,
                None if sum > width => break at,
                _ => {}
            }
        };
        (end > start).then_some((end, end))
    }
}

/// The decimal number at the start of `text`, or 0.
pub(super) fn leading_number(text: &[u8]) -> u16 {
    let digits = text.iter().take_while(|byte| byte.is_ascii_digit());
    digits.fold(0, |sum: u16, digit| sum.wrapping_mul(10).wrapping_add((digit - b'0').into()))
}

/// The size of text that is broken at `width`: not at all if that is negative, and at a usual
/// width if it is 0.
pub fn measure(
    screen: &Screen,
    assets: &Assets,
    text: &[u8],
    font: Option<u16>,
    width: i32,
) -> Size {
    let font = font.unwrap_or(screen.ports.current().font);
    let mut scanner = Scanner::new(assets, &screen.code_lists, text, font, 0);
    if width < 0 {
        return scanner.measure(text.len());
    }
    let limit = if width == 0 { USUAL_WIDTH } else { width };
    let mut size = Size { width, height: 0 };
    while let Some((end, next)) = scanner.line(limit) {
        let line = scanner.measure(end);
        scanner.at = next;
        size.width = size.width.max(line.width).min(limit);
        size.height = (size.height + line.height).min(LONGEST);
    }
    size
}

/// The sum of the widths of the glyphs, with every byte taken as one.
pub fn width_of(font: &Font, text: &[u8]) -> i32 {
    text.iter().fold(0, |sum, &code| (sum + i32::from(font.glyph(code).width)).min(LONGEST))
}

/// Draws text in a box, and returns its reference rectangles in screen coordinates.
pub fn draw_box(screen: &mut Screen, assets: &Assets, text: &[u8], text_box: TextBox) -> Vec<Rect> {
    let TextBox { rect, align, font, shown } = text_box;
    let port = *screen.ports.current();
    let lists = screen.code_lists.clone();
    let mut scanner = Scanner::new(assets, &lists, text, font.unwrap_or(port.font), port.colour);
    let mut references = References::default();
    let mut top = rect.top;
    while let Some((end, next)) = scanner.line(rect.width()) {
        let size = scanner.clone().measure(end);
        let indent = match align {
            Align::Left => 0,
            Align::Centre => (rect.width() - size.width) / 2,
            Align::Right => rect.width() - size.width,
        };
        let corner = Point::new(rect.left + indent, top).wrapped();
        screen.ports.current_mut().pen = corner;
        draw_until(screen, &mut scanner, end, &mut references);
        if shown {
            screen.show(Rect::sized(corner, size.width, scanner.font.line_height.into()));
        }
        scanner.at = next;
        top = corner.y + size.height;
    }
    references.closed
}

/// Draws text as one line from `corner`.
pub fn draw_line(screen: &mut Screen, assets: &Assets, text: &[u8], font: u16, corner: Point) {
    let lists = screen.code_lists.clone();
    let port = screen.ports.current_mut();
    port.pen = corner;
    let mut scanner = Scanner::new(assets, &lists, text, font, port.colour);
    draw_until(screen, &mut scanner, text.len(), &mut References::default());
}

/// Draws from the pen in the port's font, with every byte taken as a glyph.
pub fn draw_glyphs(screen: &mut Screen, assets: &Assets, text: &[u8]) {
    let port = *screen.ports.current();
    let font = assets.font(port.font);
    text.iter().for_each(|&code| draw_glyph(screen, font.glyph(code), port.colour));
}

#[derive(Default)]
struct References {
    open: Option<Point>,
    closed: Vec<Rect>,
}

fn draw_until(screen: &mut Screen, scanner: &mut Scanner, end: usize, references: &mut References) {
    while let Some(token) = scanner.next(end) {
        match token {
            Token::Character(code) => {
                if let Some(glyph) = scanner.glyph(code) {
                    draw_glyph(screen, glyph, scanner.colour);
                }
            }
            Token::Reference => {
                let port = screen.ports.current();
                let pen = port.pen + port.origin;
                let bottom = pen.y + i32::from(scanner.font.line_height);
                match references.open.take() {
                    Some(start) => {
                        references.closed.push(Rect::new(start.x, start.y, pen.x, bottom))
                    }
                    None => references.open = Some(pen),
                }
            }
            Token::OtherCode => {}
        }
    }
}

/// Glyphs are cut to the screen, and not to the port.
fn draw_glyph(screen: &mut Screen, glyph: &Glyph, colour: u8) {
    let port = screen.ports.current_mut();
    let corner = port.origin + port.pen;
    let greyed = port.greyed;
    port.pen = (port.pen + Point::new(glyph.width.into(), 0)).wrapped();
    if Rect::sized(corner, glyph.width.into(), glyph.height.into()).clipped(SCREEN).is_empty() {
        return;
    }
    for plane in screen.maps.colour_planes() {
        let pixels = plane.edit();
        for dot in glyph.ink() {
            let point = corner + dot;
            if SCREEN.contains(point) && !(greyed && (dot.x + point.y) % 2 == 0) {
                pixels[offset(point)] = colour;
            }
        }
    }
}
