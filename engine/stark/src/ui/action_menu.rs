//! The hand, eye and mouth that open on a hotspot with several actions.

use super::LINGER_MS;
use super::input::Area;
use crate::format::xrc::{action, activity};
use crate::scene::{SCENE_ORIGIN, SCENE_SIZE, contains};
use crate::state::ActionMenu;
use crate::world::{BankSound, Hotspot, Stock, View, World};
use glam::IVec2;
use wayfarer_core::game::TICK_MS;
use wayfarer_core::gfx::{Canvas, Look};

const SIZE: IVec2 = IVec2::new(160, 111);
/// Each action's button: its top-left corner and size.
const BUTTONS: [(i32, (IVec2, IVec2)); 3] = [
    (action::USE, (IVec2::new(90, 15), IVec2::new(36, 48))),
    (action::LOOK, (IVec2::new(5, 77), IVec2::new(46, 33))),
    (action::TALK, (IVec2::new(42, 35), IVec2::new(41, 39))),
];
const TITLE_CENTRE: i32 = 108;

impl ActionMenu {
    pub(super) fn covers(&self, point: IVec2) -> bool {
        contains((self.origin, SIZE), point)
    }
}

impl<'d: 's, 's> View<'d, 's> {
    fn menu_target(self) -> Option<(&'s ActionMenu, Hotspot<'d>)> {
        let menu = self.state.ui.action_menu.as_ref()?;
        Some((menu, Hotspot { item: self.find(menu.item)?, ordinal: menu.hotspot }))
    }

    /// An inventory item can always be taken in hand.
    fn offered_buttons(self, hotspot: Hotspot<'d>) -> impl Iterator<Item = (i32, (IVec2, IVec2))> {
        let runnable = self.runnable_actions(hotspot);
        BUTTONS.into_iter().filter(move |(action, _)| {
            runnable.contains(action) || (*action == action::USE && hotspot.item.is_inventory())
        })
    }

    pub(super) fn pointed_action(self) -> Option<i32> {
        let (menu, hotspot) = self.menu_target().filter(|_| self.area() == Area::ActionMenu)?;
        let point = self.state.ui.pointer.saturating_sub(menu.origin);
        self.offered_buttons(hotspot)
            .find(|(_, button)| contains(*button, point))
            .map(|(action, _)| action)
    }

    pub(super) fn draw_action_menu(self, canvas: &mut Canvas) {
        let Some((menu, hotspot)) = self.menu_target() else { return };
        self.draw_stock(canvas, Stock::ActionMenu, menu.origin, Look::PLAIN);
        for (action, (corner, _)) in self.offered_buttons(hotspot) {
            let lit = if menu.hovered == Some(action) { activity::LIT } else { activity::IDLE };
            let item = self.inventory_item(action);
            if let Some(icon) =
                item.and_then(|item| self.icon(item, lit).or(self.icon(item, activity::IDLE)))
            {
                self.draw_still(canvas, icon, menu.origin.saturating_add(corner), Look::PLAIN);
            }
        }
        self.draw_label(canvas, self.title(hotspot), |size| {
            menu.origin.saturating_add(IVec2::new(TITLE_CENTRE - size.x / 2, SIZE.y - size.y))
        });
    }
}

impl<'d> World<'d> {
    pub(super) fn open_action_menu(&mut self, hotspot: Hotspot<'d>) {
        let origin = (self.state.ui.pointer - SIZE / 2)
            .clamp(SCENE_ORIGIN, SCENE_ORIGIN + SCENE_SIZE - SIZE);
        let menu = ActionMenu {
            item: hotspot.item.id(),
            hotspot: hotspot.ordinal,
            origin,
            hovered: None,
            untouched: true,
            away_ms: 0,
        };
        self.state.ui.action_menu = Some(menu);
    }

    pub(super) fn click_action_menu(&mut self) {
        let (Some((_, hotspot)), Some(action)) =
            (self.view().menu_target(), self.view().pointed_action())
        else {
            return;
        };
        self.close_action_menu();
        if action == action::USE && hotspot.item.is_inventory() {
            self.state.story.held = Some(hotspot.item.index);
        } else {
            self.act(hotspot, action);
        }
    }

    #[inline]
    pub(super) fn update_action_menu(&mut self) {
        if self.state.ui.action_menu.is_none() {
            return;
        }
        let (hovered, pointer) = (self.view().pointed_action(), self.state.ui.pointer);
        let Some(menu) = &mut self.state.ui.action_menu else { return };
        menu.untouched &= hovered.is_none();
        menu.away_ms = if menu.covers(pointer) { 0 } else { menu.away_ms.saturating_add(TICK_MS) };
        if menu.away_ms >= LINGER_MS {
            self.close_action_menu();
        } else if std::mem::replace(&mut menu.hovered, hovered) != hovered {
            self.set_bank_sound(BankSound::ActionHover, hovered.is_some());
            if hovered == Some(action::TALK) {
                self.set_bank_sound(BankSound::MouthHover, true);
            }
        }
    }
}
