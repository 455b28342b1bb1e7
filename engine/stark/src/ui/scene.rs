//! Clicks in the scene.

use crate::format::xrc::action;
use crate::scene::SCENE_ORIGIN;
use crate::state::Order;
use crate::world::{Hotspot, View, World};
use glam::{IVec2, Vec3};

/// What a left click on a hotspot does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Intent {
    Act(i32),
    /// The held item, which can be used here.
    Apply(i32),
    OpenMenu,
    /// The held item is of no use here.
    Nothing,
}

impl<'d: 's, 's> View<'d, 's> {
    pub(super) fn pointed_hotspot(self) -> Option<Hotspot<'d>> {
        let point = self.state.ui.pointer - SCENE_ORIGIN;
        let held = self.state.story.held.and_then(|index| self.cursor_icon(index));
        self.hotspot_at(
            point,
            held.map(|image| (point.saturating_sub(image.data.anchor), self.size_of(held))),
        )
    }

    pub fn intent(self, hotspot: Hotspot<'d>, held: Option<u16>) -> Intent {
        let runnable = self.runnable_actions(hotspot);
        let mut plain = runnable.iter().filter(|&&action| action < action::FIRST_ITEM);
        match (self.default_action(hotspot), held.map(i32::from), plain.next(), plain.next()) {
            (Some(action), ..) => Intent::Act(action),
            (None, Some(item), ..) if runnable.contains(&item) => Intent::Apply(item),
            (None, Some(_), ..) => Intent::Nothing,
            (None, None, Some(&only), None) => Intent::Act(only),
            _ => Intent::OpenMenu,
        }
    }

    /// Where a click on the floor at this point of the scene sends the player.
    pub fn walk_goal(self, point: IVec2) -> Option<Vec3> {
        let ((ground, edges), ray) = (self.ground()?, self.camera()?.ray(point.as_vec2()));
        ground.floor.click_goal(edges, ray.origin, ray.direction)
    }
}

impl World<'_> {
    pub(super) fn click_scene(&mut self) {
        if !self.state.story.interactive {
            return self.state.story.click_refused = true;
        }
        self.close_action_menu();
        let view = self.view();
        if let Some(hotspot) = view.pointed_hotspot() {
            match view.intent(hotspot, view.state.story.held) {
                Intent::Act(action) | Intent::Apply(action) => _ = self.act(hotspot, action),
                Intent::OpenMenu => self.open_action_menu(hotspot),
                Intent::Nothing => {}
            }
        } else if let (Some(player), Some(goal)) =
            (view.player(), view.walk_goal(view.state.ui.pointer - SCENE_ORIGIN))
        {
            // A click during a walk replaces it, which drops a script that waits for that walk.
            self.walk(player, goal, false);
        }
    }

    /// Does what a click would have done.
    #[inline]
    pub(crate) fn obey_order(&mut self) -> Option<()> {
        match self.state.story.order.take()? {
            Order::Act { item, hotspot, action } => {
                self.close_action_menu();
                self.act(Hotspot { item: self.find(item)?, ordinal: hotspot }, action);
            }
            Order::Walk(goal) => self.walk(self.view().player()?, goal, false),
            Order::Choose(position) => self.choose(position),
        }
        Some(())
    }

    /// Makes the player's walk a run.
    pub(super) fn hurry(&mut self) {
        if let Some(player) = self.view().player().filter(|_| self.state.story.interactive) {
            self.set_running(player, true);
        }
    }
}
