//! The panel under the scene: subtitles, and the list of things to say.

use super::input::Area;
use crate::format::xrc;
use crate::scene::{SCENE_ORIGIN, SCENE_SIZE, contains, rect};
use crate::state::Options;
use crate::visual::FontSlot;
use crate::world::{BankImage, Stock, View, World};
use glam::IVec2;
use std::ops::Range;
use wayfarer_core::game::{SCREEN_HEIGHT, SCREEN_WIDTH};
use wayfarer_core::gfx::{Canvas, Colour, Look, Rect};
use wayfarer_core::text::{Align, Font, Layout};

const TOP: i32 = SCENE_ORIGIN.y + SCENE_SIZE.y;
const PANEL: Rect = Rect::whole(0, TOP, SCREEN_WIDTH, SCREEN_HEIGHT - TOP);
const TEXT: IVec2 = IVec2::new(30, TOP + 4);
const TEXT_WIDTH: f32 = 600.0;
/// The options in view are together no higher than this.
const ROOM: i32 = 76;
const PLAYER: Colour = Colour::hex(0xff_c000);
const OTHERS: Colour = Colour::hex(0xff_4040);

/// How many options fit, taken in the given order; always at least one.
fn fitting<'a>(options: impl Iterator<Item = &'a Layout>) -> usize {
    let bottoms = options.scan(0, |height, option| {
        *height += option.height() as i32;
        Some(*height)
    });
    bottoms.enumerate().take_while(|&(number, bottom)| number == 0 || bottom <= ROOM).count()
}

fn page_from(options: &[Layout], first: usize) -> Range<usize> {
    let first = first.min(options.len());
    first..first + fitting(options[first..].iter())
}

/// The first option of the page that ends with `last`.
fn page_to(options: &[Layout], last: usize) -> usize {
    last + 1 - fitting(options[..=last].iter().rev())
}

impl<'d: 's, 's> View<'d, 's> {
    fn panel_text(self, font: &Font, text: &[u8]) -> Layout {
        let install = &self.library.install;
        let align =
            if install.reading.code_page.is_right_to_left() { Align::Right } else { Align::Left };
        install.texts.fonts.layout(font, &install.shown(text), TEXT_WIDTH, align)
    }

    fn option_texts(self) -> Vec<Layout> {
        let font = self.library.install.texts.fonts.get(FontSlot::Big);
        self.choices().iter().map(|choice| self.panel_text(font, self.caption(*choice))).collect()
    }

    /// The options in view: each one's position in the list, text, top-left corner and size.
    fn option_rows(self) -> Vec<(usize, Layout, (IVec2, IVec2))> {
        let (options, mut corner) = (self.option_texts(), TEXT);
        let row = |number: usize| {
            let text = options[number].clone();
            let (ink, top) = (text.ink(), corner);
            corner.y += text.height() as i32;
            let left = if self.library.install.reading.code_page.is_right_to_left() {
                ink.start
            } else {
                0
            };
            (
                number,
                text,
                (top + IVec2::new(left, 0), IVec2::new(ink.end - left, corner.y - top.y)),
            )
        };
        page_from(&options, self.state.ui.options.first).map(row).collect()
    }

    pub(super) fn pointed_option(self) -> Option<usize> {
        let mut rows = self.option_rows().into_iter();
        rows.find(|(.., bounds)| contains(*bounds, self.state.ui.pointer))
            .map(|(number, ..)| number)
    }

    /// An arrow and its place, if more options lie that way.
    fn option_arrow(self, down: bool) -> Option<(Stock, (IVec2, IVec2))> {
        let (arrow, first) =
            (if down { Stock::OptionsDown } else { Stock::OptionsUp }, self.state.ui.options.first);
        let size = self.stock_size(arrow);
        let is_needed = if down {
            page_from(&self.option_texts(), first).end < self.choices().len()
        } else {
            first > 0
        };
        is_needed.then(|| (arrow, (IVec2::new(0, TOP + if down { 75 - size.y } else { 4 }), size)))
    }

    /// Whether it is the down arrow that the pointer is on.
    pub(super) fn pointed_option_arrow(self) -> Option<bool> {
        [false, true].into_iter().find(|&down| {
            self.option_arrow(down)
                .is_some_and(|(_, bounds)| contains(bounds, self.state.ui.pointer))
        })
    }

    pub(super) fn draw_panel(self, canvas: &mut Canvas) {
        let has_options = !self.choices().is_empty();
        canvas.clipped(PANEL, |canvas| {
            let background = if has_options { Stock::PanelWithOptions } else { Stock::Panel };
            self.draw_stock(canvas, background, IVec2::new(0, TOP), Look::PLAIN);
            if has_options {
                self.draw_options(canvas);
            }
        });
        if !has_options {
            self.draw_subtitle(canvas);
        }
    }

    fn draw_options(self, canvas: &mut Canvas) {
        for (number, text, (corner, size)) in self.option_rows() {
            let is_focused = number == self.state.ui.options.focused;
            if is_focused {
                canvas.fill(rect(corner, size), PLAYER);
            }
            canvas.text(
                &text,
                TEXT.x as f32,
                corner.y as f32,
                if is_focused { Colour::BLACK } else { PLAYER },
            );
            if let Some(bullet) = self.bank_image(BankImage::Bullet) {
                self.draw_still(canvas, bullet, IVec2::new(17, corner.y + 3), Look::PLAIN);
            }
        }
        for (arrow, (corner, _)) in
            [false, true].into_iter().filter_map(|down| self.option_arrow(down))
        {
            self.draw_anchored(canvas, self.stock(arrow), corner, Look::PLAIN);
        }
    }

    /// A subtitle that is too high for the panel grows upwards over the scene, and is not cut off.
    fn draw_subtitle(self, canvas: &mut Canvas) {
        let talk = &self.state.story.talk;
        let speech = self.find::<xrc::Speech>(talk.subtitle);
        let Some(speech) =
            speech.filter(|_| talk.subtitles_wanted.unwrap_or(self.settings.subtitles))
        else {
            return;
        };
        let font = self.library.install.texts.fonts.get(FontSlot::Big);
        let font = font.sized((font.height() * self.settings.subtitle_size as f32 / 100.0).round());
        let text = self.panel_text(&font, &speech.data.text);
        let top = (TEXT.y as f32).min(PANEL.bottom() + 1.0 - text.height());
        if top < TEXT.y as f32 {
            canvas.fill(
                Rect::from_edges(0.0, top - 4.0, PANEL.right(), PANEL.y),
                Colour::BLACK.with_alpha(200),
            );
        }
        let is_player = self.player_character() == Some(speech.data.character);
        canvas.text(&text, TEXT.x as f32, top, if is_player { PLAYER } else { OTHERS });
    }
}

impl World<'_> {
    pub(super) fn click_panel(&mut self) {
        let focused = self.state.ui.options.focused;
        if self.view().pointed_option() == Some(focused) {
            self.choose(focused);
        } else if let Some(down) = self.view().pointed_option_arrow() {
            self.page_options(down);
        }
    }

    pub(super) fn focus_pointed_option(&mut self) {
        if self.view().area() == Area::Panel
            && let Some(number) = self.view().pointed_option()
        {
            self.state.ui.options.focused = number;
        }
    }

    /// The option at one end of the page becomes the other end, and a short page is filled up.
    pub(super) fn page_options(&mut self, down: bool) {
        if self.view().option_arrow(down).is_none() {
            return;
        }
        let texts = self.view().option_texts();
        let Some(last) = texts.len().checked_sub(1) else { return };
        let Options { first, focused, .. } = &mut self.state.ui.options;
        let page = page_from(&texts, (*first).min(last));
        if down {
            *first = (page.end - 1).max(page.start + 1).min(page_to(&texts, last));
            *focused = *first;
        } else {
            *first = page_to(&texts, page.start).min(page.start.saturating_sub(1));
            *focused = page_from(&texts, *first).end - 1;
        }
    }

    pub(super) fn move_focus(&mut self, down: bool) {
        let texts = self.view().option_texts();
        let Some(last) = texts.len().checked_sub(1) else { return };
        let Options { first, focused, .. } = &mut self.state.ui.options;
        *focused =
            if down { focused.saturating_add(1) } else { focused.saturating_sub(1) }.min(last);
        *first = (*first).clamp(page_to(&texts, *focused), *focused);
    }

    #[inline]
    pub(super) fn update_panel(&mut self) {
        let talk = &mut self.state.story.talk;
        talk.subtitles_wanted =
            talk.subtitle.map(|_| talk.subtitles_wanted.unwrap_or(self.host.settings.subtitles));
        if !self.view().choices().is_empty()
            && !std::mem::replace(&mut self.state.ui.options.shown, true)
        {
            self.focus_pointed_option();
        }
    }
}
