//! What belongs to a location as a whole: scrolling, fades, waves, layers and the floor's fields.

use super::{DT, World};
use crate::format::xrc::{self, activity};
use crate::state::{LocationState, Wave};
use crate::tree::{Floor, FloorField, Layer, Scroll, Tree};
use glam::IVec2;

/// The part of the screen that shows a location.
pub const SCENE_SIZE: IVec2 = IVec2::new(640, 365);

/// How far a location can scroll.
#[inline]
pub fn scroll_range(location: &Tree) -> IVec2 {
    let range = |[left, top, right, bottom]: [i32; 4]| {
        IVec2::new(right, bottom).saturating_sub(IVec2::new(left, top)).saturating_sub(SCENE_SIZE)
    };
    location.camera().map_or(IVec2::ZERO, |camera| {
        range(camera.data.frame).clamp(IVec2::ZERO, IVec2::splat(1 << 20))
    })
}

const MS_BETWEEN_FIDGETS: i32 = 11_000;
/// The view follows the player once she is this many pixels off its centre.
pub(super) const SLACK: i32 = 15;

impl Wave {
    pub fn new(period_ms: i32, amplitude: f32, offset: f32, time: f32) -> Self {
        Self { period_ms: if period_ms < DT { 1000 } else { period_ms }, amplitude, offset, time }
    }
}

impl LocationState {
    pub(super) fn fade(&mut self, out: bool, ms: i32) {
        self.fade_step = 0.0;
        if ms > 0 {
            let step = DT as f32 / ms as f32;
            (self.brightness, self.fade_step) = if out { (1.0, -step) } else { (0.0, step) };
        }
    }
}

/// The one axis along which scripts and the player scroll a location, as 0 or 1, and its range.
fn axis(location: &Tree) -> (usize, i32) {
    let range = scroll_range(location);
    if range.x > 0 { (0, range.x) } else { (1, range.y) }
}

/// Pixels to scroll in one tick: slow while the distance is small.
pub(super) fn pace(distance: i32) -> i32 {
    (distance.saturating_abs() / 16).clamp(1, 4)
}

impl<'d> World<'d> {
    pub(super) fn location_mut(&mut self) -> Option<&mut LocationState> {
        Some(&mut self.state.tree_mut(self.state.story.location()?)?.location)
    }

    pub(super) fn tick_location(&mut self, location: &'d Tree) {
        let has_player = self.state.story.player.is_some();
        let own = &mut self.tree_state(location).location;
        for wave in [&mut own.float, &mut own.sway].into_iter().flatten() {
            wave.time = (wave.time + DT as f32 / wave.period_ms as f32).rem_euclid(1.0);
        }
        own.brightness += own.fade_step;
        if !(0.0..=1.0).contains(&own.brightness) {
            (own.brightness, own.fade_step) = (own.brightness.clamp(0.0, 1.0), 0.0);
        }
        own.rumble_ms = own.rumble_ms.saturating_sub(DT).max(0);
        own.idle_ms = own.idle_ms.saturating_sub(if has_player { DT } else { 0 });
        let follows = own.follows_player;
        if own.idle_ms <= 0 {
            own.idle_ms = MS_BETWEEN_FIDGETS;
            self.fidget();
        }
        if follows {
            self.follow_player(location);
            self.keep_in_view();
        }
    }

    fn fidget(&mut self) -> Option<()> {
        let view = self.view();
        let player = view.player()?;
        let state = view.get(player);
        if state.activity != activity::IDLE
            || state.action.is_some()
            || !view.state.story.interactive
        {
            return None;
        }
        let mut pool = view.inherited_anims(view.find(state.hierarchy)?);
        pool.retain(|anim| anim.data.activity == activity::FIDGET);
        let total: i64 = pool.iter().map(|anim| i64::from(anim.data.fidget_weight)).sum();
        let mut drawn = (total > 0).then(|| self.state.random(0, total - 1))?;
        let chosen = pool.into_iter().find(|anim| {
            drawn -= i64::from(anim.data.fidget_weight);
            drawn < 0
        })?;
        self.play_action(player, chosen);
        Some(())
    }

    /// Scrolls towards a coordinate by at most `step` pixels.
    fn scroll_towards(&mut self, location: &'d Tree, target: i32, step: i32) {
        let (axis, range) = axis(location);
        let is_current = self.state.story.location() == Some(location.id);
        let scroll = &mut self.tree_state(location).location.scroll;
        let before = *scroll;
        scroll[axis] += (target.clamp(0, range).saturating_sub(scroll[axis])).clamp(-step, step);
        if is_current {
            self.host.trail.scroll = (step < i32::MAX).then_some(before);
        }
    }

    /// How far the player is from where the view would have her, and the distance that sets the pace.
    fn player_offset(&self, location: &'d Tree) -> Option<(i32, i32)> {
        // ScummVM adds the dialog panel's height, which keeps her above the centre.
        const LIFT: i32 = 79;
        let view = self.view();
        let player = view.player()?;
        let feet = view
            .project(view.get(player).position)?
            .as_ivec2()
            .clamp(IVec2::splat(-1 << 20), IVec2::splat(1 << 20));
        let centre = SCENE_SIZE / 2;
        Some(match axis(location).0 {
            0 => (feet.x - centre.x, feet.x - centre.x),
            _ => (
                view.figure_middle(player).unwrap_or(feet.y).saturating_add(LIFT - centre.y),
                feet.y + LIFT - centre.y,
            ),
        })
    }

    pub fn snap_scroll(&mut self, location: &'d Tree) {
        let (axis, range) = axis(location);
        if let Some((offset, _)) = (range > 0).then(|| self.player_offset(location)).flatten() {
            let now = self.tree_state(location).location.scroll[axis];
            self.scroll_towards(location, now.saturating_add(offset), i32::MAX);
        }
        self.bring_into_view();
    }

    fn follow_player(&mut self, location: &'d Tree) {
        let (axis, range) = axis(location);
        let is_moving =
            self.view().player().is_some_and(|player| self.get(player).movement.is_some());
        let mut is_stuck = true;
        if let Some((offset, distance)) =
            (range > 0).then(|| self.player_offset(location)).flatten()
        {
            let now = self.tree_state(location).location.scroll[axis];
            let target = now.saturating_add(offset).clamp(0, range);
            let is_far = offset.saturating_abs() > SLACK;
            is_stuck = is_far && target == now;
            if is_far {
                self.scroll_towards(location, target, pace(distance));
            }
        }
        self.tree_state(location).location.follows_player = is_moving || !is_stuck;
    }

    pub(super) fn tick_scroll(&mut self, scroll: Scroll<'d>) -> bool {
        let location = scroll.node.tree;
        let (axis, range) = axis(location);
        let own = &mut self.tree_state(location).location;
        if own.scrolling_to != Some(scroll.id()) {
            return false;
        }
        own.follows_player = false;
        let (now, target) = (own.scroll[axis], (scroll.data.coordinate as i32).clamp(0, range));
        if now == target {
            own.scrolling_to = None;
        } else {
            self.scroll_towards(location, target, pace(now.min(range.saturating_sub(now))));
        }
        true
    }

    pub(super) fn jump_to_scroll(&mut self, scroll: Scroll<'d>) {
        self.tree_state(scroll.node.tree).location.follows_player = false;
        self.scroll_towards(scroll.node.tree, scroll.data.coordinate as i32, i32::MAX);
    }

    pub(super) fn go_to_layer(&mut self, layer: Layer<'d>) {
        let previous = self.tree_state(layer.node.tree).location.layer.replace(layer.id());
        if let Some(previous) = self.find::<xrc::Layer>(previous) {
            self.edit(previous).enabled = false;
        }
        self.edit(layer).enabled = true;
    }

    pub(super) fn open_floor_field(&mut self, field: FloorField<'d>, open: bool) {
        let floor: Option<Floor> =
            field.ancestor::<xrc::Layer>().and_then(|layer| layer.children().next());
        let Some((floor, ground)) =
            floor.and_then(|floor| Some((floor, self.library.ground(floor)?)))
        else {
            return self.library.fault(field.node, "its layer has no floor");
        };
        let mut edges = ground.edges(self.get(floor)).clone();
        let members = field.data.faces.iter().enumerate().take(ground.floor.face_count());
        members
            .filter(|(_, member)| **member != 0)
            .for_each(|(face, _)| ground.floor.set_face(&mut edges, face, open));
        self.edit(floor).edges = (edges != ground.all_open).then_some(edges);
    }
}
