//! The interface around the world: input, the cursor, panels and menus.

mod action_menu;
mod cursor;
mod input;
mod inventory;
mod menu;
mod panel;
mod question;
mod scene;
mod steering;
mod top_menu;
mod video;

pub use scene::Intent;

use super::world::{Trail, View, World};
use wayfarer_core::game::TICK_MS;
use wayfarer_core::gfx::Canvas;

/// A window closes once the pointer has been away from it this long.
const LINGER_MS: u32 = 200;

impl World<'_> {
    pub(crate) fn update_game_screen(&mut self) {
        let ui = &mut self.state.ui;
        ui.still_ms = ui.still_ms.saturating_add(TICK_MS).min(cursor::TOOLTIP_DELAY_MS);
        self.update_panel();
        self.update_top_menu();
        self.update_action_menu();
        self.update_inventory();
        self.update_pulse();
    }
}

impl<'d: 's, 's> View<'d, 's> {
    /// Whether the world is in view, and neither a menu nor a video.
    #[inline]
    pub fn shows_game(self) -> bool {
        self.state.ui.screens.is_empty()
            && !self.shows_video()
            && self.state.story.location().is_some()
    }

    /// Whether the interface may be kinder than that of The Longest Journey.
    fn is_modern(self) -> bool {
        !self.library.install.edition.funcom && !self.settings.classic_interface
    }

    pub fn draw(self, canvas: &mut Canvas, trail: &Trail, between: f32) {
        if self.shows_video() {
            self.draw_video(canvas, between);
        } else if self.shows_game() {
            self.draw_top_menu(canvas);
            self.draw_scene(canvas, trail, between);
            self.draw_panel(canvas);
            self.draw_inventory(canvas);
            self.draw_action_menu(canvas);
        } else {
            self.draw_menu(canvas);
        }
        self.draw_question(canvas);
        if !self.shows_video() || self.state.ui.question.is_some() {
            self.draw_cursor(canvas);
        }
    }
}
