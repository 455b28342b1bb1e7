//! The buttons, texts, edit fields, icons and lists of dialogs.

use super::assets::Assets;
use super::rect::{Point, Rect};
use super::screen::Screen;
use super::sprite::{self, Sprite};
use super::text::{self, Align, TextBox};
use crate::resource::Version;
use serde::{Deserialize, Serialize};

const BLINK_TICKS: u64 = 30;
const GREEN: u8 = 2;
const ARROW_UP: u8 = 0x18;
const ARROW_DOWN: u8 = 0x19;
/// The height of the strips above and below a list, which hold its arrows.
const ARROW_HEIGHT: i32 = 9;

/// What all controls have.
#[derive(Clone, Copy, Debug)]
pub struct Control {
    pub rect: Rect,
    pub state: u16,
    /// If none, the port's.
    pub font: Option<u16>,
    /// Whether it is shown once it is drawn.
    pub shown: bool,
}

impl Control {
    pub const ENABLED: u16 = 0x01;
    const SELECTED: u16 = 0x08;
    const FRAMED: u16 = 0x20;

    fn has(&self, flag: u16) -> bool {
        self.state & flag != 0
    }

    fn font(&self, screen: &Screen) -> u16 {
        self.font.unwrap_or(screen.ports.current().font)
    }

    fn frame_if(&self, screen: &mut Screen, flag: u16) {
        if self.has(flag) {
            screen.frame(self.rect);
        }
    }

    /// `margin` is how far beyond its rectangle it has drawn.
    fn show(&self, screen: &mut Screen, margin: i32) {
        if self.shown {
            screen.show(self.rect.grown(margin));
        }
    }

    pub fn draw_button(&self, screen: &mut Screen, assets: &Assets, label: &[u8]) {
        let port = screen.ports.current_mut();
        let before = *port;
        port.greyed = !self.has(Self::ENABLED);
        if assets.rules.version == Version::Sci0Early {
            port.colour = 0;
            port.back = GREEN;
        }
        screen.erase(self.rect.grown(1));
        screen.frame(self.rect.grown(1));
        let text_box = TextBox::new(self.rect.grown(-1), Align::Centre, self.font);
        text::draw_box(screen, assets, label, text_box);
        self.frame_if(screen, Self::SELECTED);
        self.show(screen, 1);
        let port = screen.ports.current_mut();
        port.greyed = false;
        port.colour = before.colour;
        port.back = before.back;
    }

    /// Returns the text's reference rectangles.
    pub fn draw_text(
        &self,
        screen: &mut Screen,
        assets: &Assets,
        text: &[u8],
        align: Align,
    ) -> Vec<Rect> {
        screen.erase(self.rect.grown(1));
        let references =
            text::draw_box(screen, assets, text, TextBox::new(self.rect, align, self.font));
        self.frame_if(screen, Self::SELECTED);
        self.show(screen, 0);
        references
    }

    pub fn draw_icon(&self, screen: &mut Screen, assets: &Assets, icon: Sprite) {
        let icon = icon.at(self.rect.corner(), assets);
        sprite::draw(screen, assets, &icon);
        if self.shown {
            screen.show(icon.rect);
        }
        self.frame_if(screen, Self::FRAMED);
        self.show(screen, 0);
    }

    pub fn draw_field(&self, screen: &mut Screen, assets: &Assets, field: &Field) {
        screen.erase(self.rect.grown(1));
        text::draw_box(
            screen,
            assets,
            &field.text,
            TextBox::new(self.rect, Align::Left, self.font),
        );
        screen.frame(self.rect.grown(1));
        screen.caret.on = false;
        screen.caret.blink_at = screen.now().saturating_add(BLINK_TICKS);
        if self.has(Self::SELECTED) {
            self.place_caret(screen, assets, field);
        }
        self.show(screen, 1);
    }

    /// Draws a field whose text or cursor has changed.
    pub fn update_field(&self, screen: &mut Screen, assets: &Assets, field: &Field) {
        if screen.caret.on {
            toggle_caret(screen);
        }
        screen.erase(self.rect);
        text::draw_box(
            screen,
            assets,
            &field.text,
            TextBox::new(self.rect, Align::Left, self.font),
        );
        screen.show(self.rect);
        self.place_caret(screen, assets, field);
    }

    /// Turns the caret on or off if its time has come.
    pub fn blink(screen: &mut Screen) {
        if screen.now() >= screen.caret.blink_at {
            toggle_caret(screen);
        }
    }

    /// Whether one more character fits into a field.
    pub fn has_room(&self, screen: &Screen, assets: &Assets, field: &Field, code: u8) -> bool {
        let font = assets.font(self.font(screen));
        text::width_of(font, &field.text) + text::width_of(font, &[code]) < self.rect.width()
    }

    fn place_caret(&self, screen: &mut Screen, assets: &Assets, field: &Field) {
        let font = assets.font(self.font(screen));
        let (before, after) = field.text.split_at(field.cursor.min(field.text.len()));
        let corner = self.rect.corner() + Point::new(text::width_of(font, before), 0);
        let width = after.first().map_or(1, |&code| font.glyph(code).width.into());
        screen.caret.rect = Rect::sized(corner, width, font.line_height.into());
        toggle_caret(screen);
    }

    /// `entries` start with the first that is visible, and `marked` counts from there.
    pub fn draw_list(
        &self,
        screen: &mut Screen,
        assets: &Assets,
        entries: &[Vec<u8>],
        marked: Option<usize>,
    ) {
        let rect = self.rect;
        let outline = rect.grown(1);
        screen.erase(rect);
        screen.frame(outline);
        let up = rect.top - i32::from(assets.rules.is_game("sq4"));
        for (arrow, top) in [(ARROW_UP, up), (ARROW_DOWN, rect.bottom - ARROW_HEIGHT)] {
            let strip = TextBox::new(Rect { top, ..outline }, Align::Centre, Some(0));
            text::draw_box(screen, assets, &[arrow], strip);
        }
        screen.frame(Rect {
            top: rect.top + ARROW_HEIGHT,
            bottom: rect.bottom - ARROW_HEIGHT,
            ..outline
        });
        let font = self.font(screen);
        let height = i32::from(assets.font(font).line_height);
        let mut row =
            Rect::sized(rect.corner() + Point::new(0, ARROW_HEIGHT + 1), rect.width(), height);
        for (index, entry) in entries.iter().enumerate() {
            screen.erase(row);
            text::draw_line(screen, assets, entry, font, row.corner());
            if marked == Some(index) {
                screen.invert(row);
            }
            row = row.moved(Point::new(0, height));
            if row.bottom > rect.bottom - height {
                break;
            }
        }
        self.show(screen, 1);
    }

    /// Marks a button, text or icon as pressed, or undoes that.
    pub fn highlight(&self, screen: &mut Screen, assets: &Assets) {
        if assets.rules.version == Version::Sci0Early {
            let rect = screen.ports.current().on_screen(self.rect);
            screen.maps.recolour(rect, |colour| Some(colour ^ 15));
        } else {
            screen.invert(self.rect);
        }
        screen.show(self.rect);
    }
}

/// The content of an edit field.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Field {
    pub text: Vec<u8>,
    /// The index of the character that the caret covers.
    pub cursor: usize,
}

/// The one caret of all edit fields.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Caret {
    rect: Rect,
    on: bool,
    blink_at: u64,
}

fn toggle_caret(screen: &mut Screen) {
    let rect = screen.caret.rect;
    screen.invert(rect);
    screen.show(rect);
    screen.caret.on = !screen.caret.on;
    screen.caret.blink_at = screen.now().saturating_add(BLINK_TICKS);
}
