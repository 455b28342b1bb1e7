//! Drawing text: speech, verbs, and lines that stay where they are printed.

use super::Scene;
use super::screen::{Band, Screen};
use super::wrap::{self, BREAK, FILLER, VerbLine};
use crate::resource::charset::Glyph;
use crate::resource::message::{self, CHARSET, COLOUR, NEW_LINE, Token, VERB_LINE};
use crate::resource::{Point, Rect, Resources, Version};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

/// After the escape for a colour: the text's own.
const OWN_COLOUR: u8 = 255;

#[derive(Clone, Copy, Debug)]
pub struct Style {
    pub position: Point,
    /// The last column in which a glyph may lie.
    pub right: i32,
    pub colour: u8,
    pub charset: i32,
    pub centred: bool,
}

/// What a text that stays is printed as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layer {
    Verb,
    Front,
    /// In the room band, it becomes part of the background.
    Back,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Printed {
    pub extent: Rect,
    pub end_x: i32,
}

#[derive(Clone, Copy, Debug)]
pub struct Speech {
    /// It carries on from a text that was kept.
    pub continues: bool,
    /// With subtitles off, speech is only timed.
    pub drawn: bool,
}

/// Where the next glyph goes.
struct Pen {
    at: Point,
    right: i32,
    colour: u8,
    /// The first glyph that is drawn ignores its offset in x.
    is_fresh: bool,
    /// `None` for speech.
    layer: Option<Layer>,
    extent: Option<Rect>,
}

impl Pen {
    fn new(style: Style, layer: Option<Layer>) -> Self {
        let Style { position, right, colour, .. } = style;
        Self { at: position.wrapped(), right, colour, is_fresh: true, layer, extent: None }
    }

    fn recolour(&mut self, operand: u16, style: Style) {
        self.colour = if operand as u8 == OWN_COLOUR { style.colour } else { operand as u8 };
    }

    fn draw(&mut self, screen: &mut Screen, band: Band, glyph: Glyph, colours: &[u8; 16]) {
        let left = self.at.x + if self.is_fresh { 0 } else { glyph.x_offset };
        let top = self.at.y + glyph.y_offset;
        self.at = Point::new(left + glyph.width, self.at.y);
        if left < 0 || left + glyph.width - 1 > self.right {
            return;
        }
        self.is_fresh = false;
        let rect = Rect::new(left, top, left + glyph.width, top + glyph.height);
        let all = self.extent.unwrap_or(rect);
        self.extent = Some(Rect {
            left: all.left.min(rect.left),
            top: all.top.min(rect.top),
            right: all.right.max(rect.right),
            bottom: all.bottom.max(rect.bottom),
        });

        let is_background = self.layer == Some(Layer::Back) && band == Band::Room;
        let mut surface = match self.layer {
            None => screen.for_speech(band, rect),
            Some(_) if is_background => screen.back(),
            Some(_) => screen.front(band),
        };
        for y in 0..glyph.height {
            for x in 0..glyph.width {
                let colour = match glyph.pixel(x, y) {
                    0 => continue,
                    1 => self.colour,
                    value => colours.get(usize::from(value)).copied().unwrap_or(0),
                };
                surface.put(Point { x: left + x, y: top + y }, colour);
            }
        }
        if is_background {
            screen.bring_forward(rect);
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Text {
    /// For the values of a glyph's pixels.
    colours: [u8; 16],
    /// Such colours for each charset.
    tables: BTreeMap<u8, [u8; 16]>,
    /// Version 4 loads a charset when it is first used.
    loaded: BTreeSet<u8>,
    /// The charset that was used last.
    charset: u8,
    /// Where speech has come to.
    pen: Point,
}

impl Text {
    pub(super) fn new(data: &Resources) -> Self {
        let mut text = Self::default();
        text.load(data, 1);
        text
    }

    /// Gives a charset its colours afresh. Version 4 clears those of all instead.
    pub fn load(&mut self, data: &Resources, number: i32) {
        let Some(charset) = data.charset(number) else { return };
        if data.edition.version == Version::V4 {
            self.loaded.insert(number as u8);
            self.tables.clear();
        } else {
            self.tables.entry(number as u8).or_default()[1..].copy_from_slice(&charset.colours);
        }
    }

    pub fn select(&mut self, number: i32) {
        self.charset = number as u8;
        self.colours = self.table();
    }

    /// Missing colours are 0.
    pub fn set_colours(&mut self, charset: i32, colours: &[i32]) {
        self.colours = std::array::from_fn(|at| colours.get(at).map_or(0, |&it| it as u8));
        self.tables.insert(charset as u8, self.colours);
    }

    fn table(&self) -> [u8; 16] {
        self.tables.get(&self.charset).copied().unwrap_or_default()
    }

    fn switch_to(&mut self, data: &Resources, number: i32) {
        self.charset = number as u8;
        if data.edition.version > Version::V4 {
            let table = self.table();
            self.colours[..4].copy_from_slice(&table[..4]);
        } else if !self.loaded.contains(&self.charset) {
            self.load(data, number);
        }
    }

    fn line_height(&self, data: &Resources) -> i32 {
        wrap::charset(data, self.charset.into()).map_or(0, |charset| charset.line_height)
    }

    /// The width of the first line, in the charset that was used last.
    pub fn width(&self, data: &Resources, text: &[u8]) -> i32 {
        wrap::line_width(data, self.charset.into(), &tokens(text), VerbLine::Hides)
    }

    fn put(&self, screen: &mut Screen, data: &Resources, pen: &mut Pen, character: u8) {
        let Some(charset) = wrap::charset(data, self.charset.into()) else { return };
        let band = screen.band_at(pen.at.y).or(screen.band_at(pen.at.y + charset.line_height));
        if let (Some(band), Some(glyph)) = (band, charset.glyph(character))
            && character != FILLER
        {
            pen.draw(screen, band, glyph, &self.colours);
        }
    }

    /// Prints an expanded text that stays, without wrapping it.
    pub fn print(
        &mut self,
        screen: &mut Screen,
        scene: Scene,
        style: Style,
        text: &[u8],
        layer: Layer,
    ) -> Printed {
        let data = scene.data;
        self.switch_to(data, style.charset);
        let mut pen = Pen::new(style, Some(layer));
        let start = pen.at;
        let tokens = match without_trailing_spaces(text) {
            [] | [0, ..] if scene.version() == Version::V4 => {
                return Printed { extent: Rect::sized(start, 0, 0), end_x: start.x };
            }
            [] | [0, ..] => tokens(b" "),
            text => tokens(text),
        };
        let verb_line = if layer == Layer::Verb { VerbLine::Hides } else { VerbLine::Ends };
        let width = |tokens| match style.centred {
            true => wrap::line_width(data, style.charset, tokens, verb_line),
            false => 0,
        };
        pen.at.x -= width(&tokens) / 2;
        for (at, &token) in tokens.iter().enumerate() {
            match token {
                Token::Char(character) => self.put(screen, data, &mut pen, character),
                // The original takes the whole width here, and not half of it.
                Token::Escape { code: NEW_LINE | VERB_LINE, .. } => {
                    let y = pen.at.y + self.line_height(data);
                    pen.at = Point::new(start.x - width(&tokens[at + 1..]), y);
                }
                Token::Escape { code: COLOUR, operand } => pen.recolour(operand, style),
                Token::Escape { .. } => {}
            }
        }
        let extent = pen.extent.unwrap_or_default();
        Printed { extent, end_x: extent.right }
    }

    /// Wraps and draws one part of a message, and returns the number of its characters.
    pub fn speak(
        &mut self,
        screen: &mut Screen,
        scene: Scene,
        style: Style,
        part: &[u8],
        speech: Speech,
    ) -> usize {
        let data = scene.data;
        self.switch_to(data, style.charset);
        let mut pen = Pen::new(style, None);
        let left = pen.at.x;
        if speech.continues {
            pen.at = self.pen;
            pen.is_fresh = false;
        } else {
            screen.erase_speech(scene);
        }
        let room = style.right.clamp(i16::MIN.into(), i16::MAX.into()) - left - 1;
        let limit = if style.centred { 2 * room.min(pen.at.x) } else { room };
        let mut tokens = tokens(part);
        wrap::wrap(data, style.charset, &mut tokens, limit);

        let line_start = |x: i32, charset: u8, line: &[Token]| match style.centred {
            true => (x - wrap::line_width(data, charset.into(), line, VerbLine::Hides) / 2).max(0),
            false => x,
        };
        pen.at.x = line_start(pen.at.x, self.charset, &tokens);
        let mut characters = 0;
        for (at, &token) in tokens.iter().enumerate() {
            match token {
                BREAK | Token::Escape { code: NEW_LINE, .. } => {
                    let x = line_start(left, self.charset, &tokens[at + 1..]);
                    pen.at = Point::new(x, pen.at.y + self.line_height(data));
                    pen.is_fresh = true;
                }
                Token::Char(character) => {
                    characters += 1;
                    if speech.drawn {
                        self.put(screen, data, &mut pen, character);
                    }
                }
                Token::Escape { code: COLOUR, operand } => pen.recolour(operand, style),
                Token::Escape { code: CHARSET, operand } => {
                    let before = self.line_height(data);
                    self.switch_to(data, (operand & 0xff).into());
                    pen.at = Point::new(pen.at.x, pen.at.y + before - self.line_height(data));
                }
                Token::Escape { .. } => {}
            }
        }
        self.pen = pen.at.wrapped();
        characters
    }
}

fn tokens(text: &[u8]) -> Vec<Token> {
    message::shown(text).map(|(_, token)| token).collect()
}

/// The original looks for them before the first 0, even if that is in an escape.
fn without_trailing_spaces(text: &[u8]) -> &[u8] {
    let end = text.iter().position(|&byte| byte == 0).unwrap_or(text.len());
    let spaces = text[..end].iter().rev().take_while(|&&byte| byte == b' ').count();
    if spaces == 0 { text } else { &text[..end - spaces] }
}
