//! Walking by the arrow keys, the keypad or a stick.
//!
//! A tap walks on until the way is blocked or the same direction is pressed again. A direction
//! that is held for longer stops on release.

use crate::tree::Item;
use crate::world::{View, World};
use glam::IVec2;
use wayfarer_core::game::{Key, TICK_MS};

const LONGEST_TAP_MS: u32 = 300;

/// Right and down on the screen.
pub(super) fn direction_of(key: Key) -> Option<IVec2> {
    Some(match key {
        Key::Left => IVec2::NEG_X,
        Key::Right => IVec2::X,
        Key::Up => IVec2::NEG_Y,
        Key::Down => IVec2::Y,
        Key::Keypad(digit @ 1..=9) => {
            IVec2::new(i32::from(digit - 1) % 3 - 1, 1 - i32::from(digit - 1) / 3)
        }
        _ => return None,
    })
}

impl<'d: 's, 's> View<'d, 's> {
    /// The player, if she has control and no list has the keys.
    fn steerable(self) -> Option<Item<'d>> {
        let ui = &self.state.ui;
        let is_free =
            self.state.story.interactive && self.shows_game() && self.choices().is_empty();
        self.player()
            .filter(|_| is_free && !ui.inventory.open && ui.question.is_none() && !ui.paused)
    }

    fn steered(self) -> Option<Item<'d>> {
        self.player().filter(|player| self.walk_of(*player).is_some_and(|walk| walk.steered))
    }

    /// Whether she is walking where a stick that is still pushed sent her.
    pub(super) fn follows_stick(self) -> bool {
        self.state.ui.steering.stick != IVec2::ZERO
            && self.steerable().and(self.steered()).is_some()
    }

    fn held_direction(self) -> IVec2 {
        let ui = &self.state.ui;
        (ui.keys.iter().filter_map(|key| direction_of(*key)).sum::<IVec2>() + ui.steering.stick)
            .signum()
    }
}

impl World<'_> {
    pub(super) fn steer_by_key(&mut self, key: Key, down: bool) {
        if key == Key::Shift {
            self.view().steered().into_iter().for_each(|player| self.set_running(player, down));
        } else if direction_of(key).is_some() {
            self.controls_changed(down);
        }
    }

    pub(super) fn steer_by_stick(&mut self, stick: IVec2) {
        if std::mem::replace(&mut self.state.ui.steering.stick, stick) != stick {
            self.controls_changed(stick != IVec2::ZERO);
        }
    }

    fn controls_changed(&mut self, pressed: bool) {
        let view = self.view();
        let (direction, steering) = (view.held_direction(), &view.state.ui.steering);
        let (is_steered, was_tap) = (view.steered().is_some(), steering.held_ms < LONGEST_TAP_MS);
        match pressed {
            true if view.steerable().is_none() => {}
            true if is_steered && direction == steering.direction => self.send(IVec2::ZERO),
            true => self.send(direction),
            false if is_steered && !was_tap => self.send(direction),
            false => {}
        }
    }

    /// Sends the player along a screen direction; no direction stops her.
    fn send(&mut self, direction: IVec2) {
        let view = self.view();
        let (Some(player), Some(camera)) =
            (view.steerable(), view.location().and_then(|it| it.camera()))
        else {
            // A key that comes up while a menu has the keys still stops her.
            if direction == IVec2::ZERO {
                self.halt();
            }
            return;
        };
        let away = camera.data.look.truncate().normalize_or(glam::Vec2::Y);
        let way = -away.perp() * direction.x as f32 - away * direction.y as f32;
        let running = view.is_down(Key::Shift);
        self.state.ui.steering.direction = direction;
        if direction == IVec2::ZERO || !self.stride(player, way.normalize(), running) {
            self.halt();
        }
    }

    fn halt(&mut self) {
        if let Some(player) = self.view().player() {
            self.end_stride(player);
        }
    }

    /// Counts how long the controls are held, and stops the player when a script takes over.
    #[inline]
    pub(crate) fn steer(&mut self) {
        let is_held = self.view().held_direction() != IVec2::ZERO;
        let steering = &mut self.state.ui.steering;
        steering.held_ms =
            if is_held { steering.held_ms.saturating_add(TICK_MS).min(LONGEST_TAP_MS) } else { 0 };
        if !self.state.story.interactive {
            self.halt();
        }
    }
}
