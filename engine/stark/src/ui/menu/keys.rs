//! Working the menus by keys or a gamepad. They move the pointer, which is the only focus there is.

use super::controls::{Action, Control, Face};
use super::slots::THUMBNAIL;
use crate::scene::point_near_middle;
use crate::state::ScreenKind;
use crate::world::{View, World};
use glam::IVec2;
use wayfarer_core::game::{SCREEN_HEIGHT, SCREEN_WIDTH};

const VOLUME_STEP: i32 = 16;
const LAST_PIXEL: IVec2 = IVec2::new(SCREEN_WIDTH - 1, SCREEN_HEIGHT - 1);

/// A control that can be chosen.
struct Stop {
    position: usize,
    action: Action,
    /// Its least and greatest corner.
    area: (IVec2, IVec2),
    /// A point at which a click reaches it.
    point: IVec2,
}

impl Stop {
    /// How far another lies in a direction, if it does. One that is in line counts as nearer.
    fn distance_to(&self, other: &Self, direction: IVec2) -> Option<i32> {
        let ((least, most), (other_least, other_most)) = (self.area, other.area);
        let gap = (other_least - most).max(least - other_most).max(IVec2::ZERO);
        let ahead = (other_least + other_most - least - most).dot(direction) / 2;
        // The rows of a list are unequally long, yet none lies beside another.
        let is_ahead = ahead > 0 && (direction.x == 0 || gap.x > 0);
        is_ahead.then(|| ahead + 2 * gap.dot(direction.perp().abs()))
    }
}

impl<'d: 's, 's> View<'d, 's> {
    fn stops(self, controls: &[Control<'d>]) -> Vec<Stop> {
        let stop = |(position, control): (usize, &Control<'d>)| {
            let action = control.action?;
            let (corner, size) = match &control.face {
                Face::Text(text, corner) => (*corner, text.size),
                Face::Slot(corner, _) => (*corner, THUMBNAIL),
                _ => self.bounds(control.shown()?)?,
            };
            let area = (corner.max(IVec2::ZERO), corner.saturating_add(size).min(LAST_PIXEL));
            let reaches = |point| self.control_at(controls, point) == Some(position);
            Some(Stop {
                position,
                action,
                area,
                point: point_near_middle(area.0, area.1, reaches)?,
            })
        };
        controls.iter().enumerate().filter_map(stop).collect()
    }
}

impl World<'_> {
    /// Points at the next control in a direction or, from nowhere, at the first entry. On a
    /// slider, left and right change the volume.
    pub(in crate::ui) fn move_in_menu(&mut self, direction: IVec2) {
        let view = self.view();
        let controls = view.controls();
        let (stops, pointed) = (view.stops(&controls), view.pointed_control(&controls));
        let next = match stops.iter().find(|stop| Some(stop.position) == pointed) {
            Some(&Stop { action: Action::Drag(bus), .. }) if direction.x != 0 => {
                return self.set_volume(bus, view.volume(bus) as i32 + VOLUME_STEP * direction.x);
            }
            Some(from) => {
                let ahead =
                    stops.iter().filter_map(|to| Some((from.distance_to(to, direction)?, to)));
                ahead.min_by_key(|(distance, _)| *distance).map(|(_, to)| to)
            }
            None => {
                stops.iter().min_by_key(|it| matches!(it.action, Action::Back | Action::Page(_)))
            }
        };
        if let Some(next) = next {
            self.state.ui.pointer = next.point;
        }
    }

    /// Clicks what is pointed at. With nothing, it points at the first entry, which on the main
    /// menu is safe to click too.
    pub(in crate::ui) fn enter_in_menu(&mut self) {
        let is_pointing = self.view().points_at_control();
        if !is_pointing {
            self.move_in_menu(IVec2::ZERO);
        }
        if is_pointing || self.view().screen_kind() == Some(ScreenKind::Main) {
            self.click_menu();
            self.release_slider();
        }
    }
}
