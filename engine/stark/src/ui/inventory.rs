//! The inventory window.

use super::LINGER_MS;
use crate::format::xrc::{action, activity};
use crate::scene::{SCENE, SCENE_ORIGIN, SCENE_SIZE, contains};
use crate::tree::{Image, Item};
use crate::world::{BankImage, Hotspot, Stock, View, World};
use glam::IVec2;
use wayfarer_core::game::TICK_MS;
use wayfarer_core::gfx::{Canvas, Look};

const COLUMNS: usize = 5;
const PAGE: usize = 15;
const SLOT: IVec2 = IVec2::splat(64);
const PITCH: i32 = 96;

impl<'d: 's, 's> View<'d, 's> {
    /// The background's top-left corner on the screen, and its size.
    fn inventory_window(self) -> (IVec2, IVec2) {
        let size = self.size_of(self.bank_image(BankImage::Inventory));
        (SCENE_ORIGIN + (SCENE_SIZE - size) / 2, size)
    }

    /// The items in view, each with its picture and that picture's top-left corner on the screen.
    fn inventory_page(self) -> Vec<(Item<'d>, Option<Image<'d>>, IVec2)> {
        // The rows start from the window's left edge and not its top, as in the original.
        let first_slot =
            SCENE_ORIGIN + IVec2::splat(self.inventory_window().0.x) + IVec2::new(24, 8);
        let in_view = self.possessions().into_iter().skip(self.state.ui.inventory.first).take(PAGE);
        let place = |(slot, item): (usize, Item<'d>)| {
            let icon = self
                .icon(item, activity::IDLE)
                .or_else(|| self.present_frame(self.shown_anim(item)?));
            let cell = IVec2::new((slot % COLUMNS) as i32, (slot / COLUMNS) as i32);
            (item, icon, first_slot + cell * PITCH + (SLOT - self.size_of(icon)) / 2)
        };
        in_view.enumerate().map(place).collect()
    }

    pub(super) fn pointed_possession(self) -> Option<Hotspot<'d>> {
        let mut page = self.inventory_page().into_iter();
        page.find(|(.., corner)| contains((*corner, SLOT), self.state.ui.pointer))
            .map(|(item, ..)| Hotspot { item, ordinal: 0 })
    }

    fn inventory_arrow(self, down: bool) -> (Stock, (IVec2, IVec2)) {
        let arrow = if down { Stock::InventoryDown } else { Stock::InventoryUp };
        let ((corner, window), size) = (self.inventory_window(), self.stock_size(arrow));
        (
            arrow,
            (
                corner
                    + IVec2::new(window.x - size.x, if down { window.y - size.y - 2 } else { 2 }),
                size,
            ),
        )
    }

    /// Whether it is the down arrow's place that the pointer is on.
    pub(super) fn pointed_inventory_arrow(self) -> Option<bool> {
        [false, true]
            .into_iter()
            .find(|&down| contains(self.inventory_arrow(down).1, self.state.ui.pointer))
    }

    pub(super) fn can_page_inventory(self, down: bool) -> bool {
        let first = self.state.ui.inventory.first;
        if down { first.saturating_add(PAGE) < self.possessions().len() } else { first > 0 }
    }

    pub(super) fn draw_inventory(self, canvas: &mut Canvas) {
        if !self.state.ui.inventory.open {
            return;
        }
        canvas.clipped(SCENE, |canvas| {
            let background = (self.bank_image(BankImage::Inventory), self.inventory_window().0);
            let icons = self.inventory_page().into_iter().map(|(_, icon, corner)| (icon, corner));
            let arrows = [false, true]
                .into_iter()
                .filter(|&down| self.can_page_inventory(down))
                .map(|down| {
                    let (arrow, (corner, _)) = self.inventory_arrow(down);
                    (self.stock(arrow), corner)
                });
            for (image, corner) in [background].into_iter().chain(arrows).chain(icons) {
                image
                    .into_iter()
                    .for_each(|image| self.draw_still(canvas, image, corner, Look::PLAIN));
            }
        });
    }
}

impl World<'_> {
    pub(super) fn page_inventory(&mut self, down: bool) {
        if self.view().can_page_inventory(down) {
            let first = &mut self.state.ui.inventory.first;
            *first = if down { *first + PAGE } else { first.saturating_sub(PAGE) };
        }
    }

    pub(super) fn click_inventory(&mut self) {
        self.close_action_menu();
        let view = self.view();
        match (view.pointed_possession(), view.state.story.held, view.pointed_inventory_arrow()) {
            (Some(hotspot), Some(held), _) => _ = self.act(hotspot, held.into()),
            (Some(hotspot), None, _) => match view.runnable_actions(hotspot).first() {
                Some(..action::FIRST_ITEM) => self.open_action_menu(hotspot),
                _ => self.state.story.held = Some(hotspot.item.index),
            },
            (None, _, Some(down)) => self.page_inventory(down),
            (None, _, None) => self.open_inventory(false),
        }
    }

    /// Takes the next or the previous possession in hand. Past either end the hand is empty.
    pub(super) fn hold_neighbour(&mut self, next: bool) {
        let mut owned: Vec<_> = self.view().possessions().iter().map(|item| item.index).collect();
        if !next {
            owned.reverse();
        }
        let held = &mut self.state.story.held;
        let position =
            owned.iter().position(|index| Some(*index) == *held).map_or(0, |position| position + 1);
        *held = owned.get(position).copied();
    }

    #[inline]
    pub(super) fn update_inventory(&mut self) {
        if !self.state.ui.inventory.open {
            return;
        }
        let view = self.view();
        let is_over = contains(view.inventory_window(), view.state.ui.pointer)
            || view.state.ui.action_menu.is_some();
        let last_page = view.possessions().len().saturating_sub(1) / PAGE * PAGE;
        let inventory = &mut self.state.ui.inventory;
        inventory.first = inventory.first.min(last_page);
        inventory.away_ms =
            if is_over { Some(0) } else { inventory.away_ms.map(|ms| ms.saturating_add(TICK_MS)) };
        if inventory.away_ms.is_some_and(|ms| ms >= LINGER_MS) {
            self.open_inventory(false);
        }
    }
}
