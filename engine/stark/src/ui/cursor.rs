//! The cursor and its tooltip.

use super::Intent;
use super::input::Area;
use crate::format::xrc::action;
use crate::scene::{SCENE_ORIGIN, SCENE_SIZE, contains, rect};
use crate::state::Ui;
use crate::tree::Image;
use crate::visual::FontSlot;
use crate::world::{BankSound, Hotspot, Stock, View, World};
use glam::IVec2;
use wayfarer_core::game::{Input, TICK_MS};
use wayfarer_core::gfx::{Canvas, Colour, Look};

pub(super) const TOOLTIP_DELAY_MS: u32 = 150;
const TOOLTIP_WIDTH: i32 = 96;

/// What the pointer shows.
#[derive(Clone, Copy)]
struct Hover<'d> {
    cursor: Option<Image<'d>>,
    title: Option<&'d [u8]>,
    /// The held item can be used here.
    pulses: bool,
}

/// A value that runs up from 0 to `peak`, down to `-peak` and back, at `rate` per millisecond.
pub(super) fn triangle_wave(ms: u32, peak: f32, rate: f32) -> f32 {
    peak - ((ms as f32 * rate + peak).rem_euclid(4.0 * peak) - 2.0 * peak).abs()
}

impl<'d: 's, 's> View<'d, 's> {
    fn hover(self) -> Hover<'d> {
        let plain = |stock| Hover { cursor: self.stock(stock), title: None, pulses: false };
        let lit =
            |active: bool| plain(if active { Stock::ActiveCursor } else { Stock::DefaultCursor });
        let held = self.state.story.held;
        let hand = held
            .map_or(lit(false), |index| Hover { cursor: self.cursor_icon(index), ..lit(false) });
        let named =
            |hotspot: Hotspot<'d>, hover| Hover { title: Some(self.title(hotspot)), ..hover };
        match self.area() {
            Area::Outside => plain(Stock::PassiveCursor),
            Area::Scene | Area::TopMenu if !self.state.story.interactive => {
                plain(Stock::PassiveCursor)
            }
            Area::Video => lit(false),
            Area::Question | Area::Menu => lit(self.points_at_entry()),
            Area::ActionMenu => lit(self
                .state
                .ui
                .action_menu
                .as_ref()
                .is_some_and(|menu| menu.untouched || menu.hovered.is_some())),
            Area::TopMenu => lit(self.pointed_top_button().is_some()),
            Area::Panel => {
                lit(self.pointed_option().is_some() || self.pointed_option_arrow().is_some())
            }
            Area::Inventory => match (self.pointed_possession(), held) {
                (Some(hotspot), Some(held)) => named(
                    hotspot,
                    Hover { pulses: self.runnable_actions(hotspot).contains(&held.into()), ..hand },
                ),
                (Some(hotspot), None) => named(hotspot, lit(true)),
                (None, Some(_)) => hand,
                (None, None) => lit(self
                    .pointed_inventory_arrow()
                    .is_some_and(|down| self.can_page_inventory(down))),
            },
            Area::Scene => self.pointed_hotspot().map_or(hand, |hotspot| {
                let hover = match self.intent(hotspot, held) {
                    Intent::Act(action::USE) => plain(Stock::HandCursor),
                    Intent::Act(action::LOOK) => plain(Stock::EyeCursor),
                    Intent::Act(action::TALK) => plain(Stock::MouthCursor),
                    Intent::Act(other) => {
                        Hover { cursor: self.cursor_icon(other).or(lit(true).cursor), ..lit(true) }
                    }
                    Intent::Apply(_) => Hover { pulses: true, ..hand },
                    Intent::Nothing => hand,
                    Intent::OpenMenu => lit(true),
                };
                named(hotspot, hover)
            }),
        }
    }

    pub(super) fn draw_cursor(self, canvas: &mut Canvas) {
        if canvas.hides_cursor() {
            return;
        }
        let (ui, hover) = (&self.state.ui, self.hover());
        // The cursor does not wait for the next tick to follow the mouse.
        let latest = self.state.inputs.iter().rev().find_map(|input| match *input {
            Input::Move(x, y) => Some(Ui::near_screen(IVec2::new(x, y))),
            _ => None,
        });
        let latest = latest.unwrap_or(ui.pointer);
        let is_due = latest == ui.pointer
            && ui.still_ms >= TOOLTIP_DELAY_MS
            && contains((SCENE_ORIGIN, SCENE_SIZE), ui.pointer);
        if let Some(title) = hover.title.filter(|_| is_due) {
            self.draw_label(canvas, title, |size| {
                let x = ui.pointer.x.clamp(TOOLTIP_WIDTH / 2, SCENE_SIZE.x - TOOLTIP_WIDTH / 2);
                IVec2::new(x - size.x / 2, ui.pointer.y.min(369 - size.y).max(SCENE_ORIGIN.y) + 32)
            });
        }
        let brightness =
            ui.pulse_ms.filter(|_| hover.pulses).map_or(0.0, |ms| triangle_wave(ms, 0.3, 0.001));
        self.draw_anchored(canvas, hover.cursor, latest, Look::brightness(brightness));
    }

    /// Draws a name in the tooltip's style. `corner` places it, given its size.
    pub(super) fn draw_label(
        self,
        canvas: &mut Canvas,
        title: &[u8],
        corner: impl FnOnce(IVec2) -> IVec2,
    ) {
        let label = self.library.lay_out(
            FontSlot::Small,
            &self.library.install.shown(title),
            TOOLTIP_WIDTH,
            Colour::WHITE,
        );
        let corner = corner(label.size);
        canvas.fill(rect(corner, label.size), Colour::BLACK.with_alpha(128));
        canvas.text(&label.layout, corner.x as f32, corner.y as f32, label.colour);
    }
}

impl World<'_> {
    /// Only a held item makes the pointer's place matter to state, so only then is it hit-tested.
    #[inline]
    pub(super) fn update_pulse(&mut self) {
        let pulses = self.state.story.held.is_some() && self.view().hover().pulses;
        let before = self.state.ui.pulse_ms;
        self.state.ui.pulse_ms = pulses.then(|| before.map_or(0, |ms| (ms + TICK_MS) % 1200));
        if pulses != before.is_some() {
            self.set_bank_sound(BankSound::ActionHover, pulses);
        }
    }
}
