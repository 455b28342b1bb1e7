//! Keeps the player in view of a large backdrop. The Longest Journey's own rule scrolls along one
//! axis, slowly, and only after a walk; its places are made for that, and are left to it.

use super::World;
use super::location::{SCENE_SIZE, SLACK, pace, scroll_range};
use glam::IVec2;

/// How near to the edge of the scene her feet may come while there is more to show.
const MARGIN: IVec2 = IVec2::new(20, 10);

fn is_in_scene(point: IVec2) -> bool {
    point.cmpge(IVec2::ZERO).all() && point.cmplt(SCENE_SIZE).all()
}

impl World<'_> {
    /// Where her feet are in the scene, and how far it can scroll, if these rules apply.
    fn framing(&self) -> Option<(IVec2, IVec2)> {
        if self.library.install.edition.funcom {
            return None;
        }
        let view = self.view();
        let range = Some(scroll_range(view.location()?)).filter(|it| *it != IVec2::ZERO)?;
        let feet = view.project(view.get(view.player()?).position)?.as_ivec2();
        Some((feet.clamp(IVec2::splat(-1 << 20), IVec2::splat(1 << 20)), range))
    }

    /// How far her middle is below that of the scene.
    fn lowness(&self, feet: IVec2) -> i32 {
        let view = self.view();
        let middle = view.player().and_then(|player| view.figure_middle(player));
        middle.unwrap_or(feet.y).clamp(-1 << 20, 1 << 20) - SCENE_SIZE.y / 2
    }

    /// Scrolls by `wish`, and then as far as it takes to show her feet. Gives the scroll before,
    /// if that has changed.
    fn shift(&mut self, feet: IVec2, range: IVec2, wish: IVec2) -> Option<IVec2> {
        let shift = wish.clamp(feet - (SCENE_SIZE - MARGIN), feet - MARGIN);
        let scroll = &mut self.location_mut()?.scroll;
        let before = *scroll;
        *scroll = before.saturating_add(shift).clamp(IVec2::ZERO, range);
        (*scroll != before).then_some(before)
    }

    pub(super) fn is_player_in_view(&self) -> bool {
        self.framing().is_none_or(|(feet, _)| is_in_scene(feet))
    }

    /// Cuts to her, if she is out of view.
    pub(super) fn bring_into_view(&mut self) {
        let Some((feet, range)) = self.framing().filter(|(feet, _)| !is_in_scene(*feet)) else {
            return;
        };
        let wish = IVec2::new(feet.x - SCENE_SIZE.x / 2, self.lowness(feet));
        self.shift(feet, range, wish);
        self.host.trail.scroll = None;
    }

    /// Follows her up and down a place that scrolls both ways, and never lets her outrun the view.
    pub(super) fn keep_in_view(&mut self) {
        let Some((feet, range)) = self.framing() else { return };
        let below = if range.min_element() > 0 { self.lowness(feet) } else { 0 };
        let step = if below.abs() > SLACK { below.signum() * pace(below) } else { 0 };
        if let Some(before) = self.shift(feet, range, IVec2::new(0, step)) {
            self.host.trail.scroll.get_or_insert(before);
        }
    }
}
