//! The strip above the scene: its three buttons, and the notices of new items and diary pages.

use super::cursor::triangle_wave;
use super::input::Area;
use crate::scene::{SCENE_ORIGIN, contains, rect};
use crate::state::{Question, ScreenKind};
use crate::texts::Phrase;
use crate::visual::{EXPLOSION_MS, FontSlot, explosion};
use crate::world::{Stock, View, World};
use glam::IVec2;
use wayfarer_core::game::{SCREEN_WIDTH, TICK_MS};
use wayfarer_core::gfx::{Canvas, Colour, Look};

/// How long the chest takes to close once a new item's picture has burst over it.
const CLOSING_MS: u32 = 660;
const NEW_PAGE_MS: u32 = 5000;
const FLASH_MS: u32 = 4950;
const STRIP: (IVec2, IVec2) = (IVec2::ZERO, IVec2::new(SCREEN_WIDTH, SCENE_ORIGIN.y));
const HINT_TOP: f32 = 20.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum TopButton {
    Chest,
    Diary,
    Quit,
}

impl TopButton {
    const ALL: [Self; 3] = [Self::Chest, Self::Diary, Self::Quit];

    fn corner(self) -> IVec2 {
        IVec2::new([32, 560, 608][self as usize], 2)
    }
}

impl<'d: 's, 's> View<'d, 's> {
    fn top_picture(self, button: TopButton) -> Stock {
        match button {
            TopButton::Chest => Stock::Chest,
            TopButton::Diary if self.state.story.diary.unread => Stock::UnreadDiaryButton,
            TopButton::Diary => Stock::DiaryButton,
            TopButton::Quit => Stock::QuitButton,
        }
    }

    fn points_at_top_menu(self) -> bool {
        self.state.story.interactive && self.area() == Area::TopMenu
    }

    pub(super) fn pointed_top_button(self) -> Option<TopButton> {
        let is_pointed = |button: &TopButton| {
            contains(
                (button.corner(), self.stock_size(self.top_picture(*button))),
                self.state.ui.pointer,
            )
        };
        TopButton::ALL.into_iter().filter(|_| self.points_at_top_menu()).find(is_pointed)
    }

    pub(super) fn draw_top_menu(self, canvas: &mut Canvas) {
        let ui = &self.state.ui;
        let is_pointed = self.state.story.interactive && contains(STRIP, ui.pointer);
        if !is_pointed && ui.new_item.is_none() && ui.new_page_ms.is_none() {
            return;
        }
        canvas.clipped(rect(STRIP.0, STRIP.1), |canvas| {
            for button in TopButton::ALL {
                self.draw_stock(canvas, self.top_picture(button), button.corner(), Look::PLAIN);
            }
            if let Some((index, ms @ ..EXPLOSION_MS)) = ui.new_item
                && let Some(icon) = self.cursor_icon(index)
                && let Some(picture) = self.library.picture(icon)
            {
                let size = self.size_of(Some(icon));
                let burst = explosion(picture, size.x as u32, size.y as u32, index.into(), ms);
                canvas.picture(&burst.into(), rect(TopButton::Chest.corner(), size));
            }
            if let Some(ms) = ui.new_page_ms {
                let flash = Look::brightness(triangle_wave(ms.min(FLASH_MS), 0.55, 0.0022));
                self.draw_stock(canvas, Stock::UnreadDiaryButton, TopButton::Diary.corner(), flash);
            }
            if let Some(button) = self.pointed_top_button() {
                let texts = &self.library.install.texts;
                let phrase = [Phrase::Inventory, Phrase::Options, Phrase::Quit][button as usize];
                let hint = texts.fonts.get(FontSlot::Small).line(&texts.phrase(phrase));
                let x = if button == TopButton::Chest {
                    64.0
                } else {
                    button.corner().x as f32 - hint.width()
                };
                canvas.text(&hint, x, HINT_TOP, Colour::WHITE);
            }
        });
    }
}

impl World<'_> {
    pub(super) fn click_top_menu(&mut self) {
        match self.view().pointed_top_button() {
            Some(TopButton::Chest) => self.open_inventory(true),
            Some(TopButton::Diary) => self.open_screen(ScreenKind::Index),
            Some(TopButton::Quit) => self.state.ui.question = Some(Question::QuitToMenu),
            None => {}
        }
    }

    #[inline]
    pub(super) fn update_top_menu(&mut self) {
        let ui = &mut self.state.ui;
        let later = |ms: u32, end: u32| Some(ms.saturating_add(TICK_MS)).filter(|ms| *ms < end);
        ui.new_page_ms = ui.new_page_ms.and_then(|ms| later(ms, NEW_PAGE_MS));
        let Some((index, ms)) = ui.new_item else { return };
        ui.new_item = later(ms, EXPLOSION_MS + CLOSING_MS).map(|ms| (index, ms));
        if ms < EXPLOSION_MS && later(ms, EXPLOSION_MS).is_none() {
            self.close_chest();
        }
    }
}
