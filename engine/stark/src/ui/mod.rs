//! The interface around the world, and the order of things within one tick.

mod action_menu;
mod cursor;
mod film;
mod input;
mod inventory;
mod menu;
mod panel;
mod question;
mod scene;
mod steering;
mod stock;
mod top_menu;

pub use scene::Intent;
pub use stock::Stock;

use super::format::xrc::Kind;
use super::tree::TreeId;
use super::world::{Trail, View, World};
use wayfarer_core::game::TICK_MS;
use wayfarer_core::gfx::Canvas;

/// The most world ticks that one press of the skip key runs.
const SKIPPED_TICKS: usize = 100;
/// A window closes once the pointer has been away from it this long.
const LINGER_MS: u32 = 200;

impl World<'_> {
    pub fn tick(&mut self) {
        let (was_paused, world_ran) =
            (self.state.ui.paused, std::mem::take(&mut self.state.world_ran));
        self.advance_sounds(|tree| if tree.is_interface() { !was_paused } else { world_ran });
        self.host.trail.items.clear();
        self.host.trail.scroll = None;
        for input in std::mem::take(&mut self.state.inputs) {
            self.handle(input);
        }
        if self.state.ui.paused {
            return;
        }
        self.obey_order();
        self.switch_location();
        if self.state.story.ending {
            self.quit_to_menu();
        }
        self.advance_film();
        self.load_open_menu();
        if self.view().shows_game() {
            self.steer();
            self.run_world();
            self.update_talk();
            self.update_game_screen();
            self.pose_models();
        } else {
            self.update_menu();
        }
        if let Some(interface) = self.library.loaded(TreeId::Static) {
            self.tick_tree(interface, |node| node.kind != Kind::ITEM);
        }
    }

    fn run_world(&mut self) {
        self.state.world_ran = true;
        self.tick_world();
        for _ in 1..SKIPPED_TICKS {
            // A queued line starts at the end of this tick, and the player should hear it.
            if !self.fast_forward
                || self.state.story.talk.queued.is_some()
                || self.state.story.ending
            {
                break;
            }
            self.advance_sounds(|tree| !tree.is_interface());
            self.host.trail = Trail::default();
            self.tick_world();
        }
    }

    fn update_game_screen(&mut self) {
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
    /// Whether the world is in view, and neither a menu nor a film.
    #[inline]
    pub fn shows_game(self) -> bool {
        self.state.ui.screens.is_empty()
            && !self.shows_film()
            && self.state.story.location().is_some()
    }

    /// Whether the interface may be kinder than that of The Longest Journey.
    fn is_modern(self) -> bool {
        !self.library.install.edition.funcom && !self.settings.classic_interface
    }

    pub fn draw(self, canvas: &mut Canvas, trail: &Trail, between: f32) {
        if self.shows_film() {
            self.draw_film(canvas, between);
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
        if !self.shows_film() || self.state.ui.question.is_some() {
            self.draw_cursor(canvas);
        }
    }
}
