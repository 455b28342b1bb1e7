//! Walking along the routes that the floor gives.

use super::movement::{DEGREES_PER_MS, Progress, bearing, turn_towards};
use super::{DT, Place, View, World};
use crate::format::xrc::{activity, subtype};
use crate::state::{Movement, Walk};
use crate::tree::Item;
use glam::{Vec2, Vec3};

/// In world units per second, for anims that carry no speed.
const USUAL_SPEED: f32 = 100.0;

impl<'d: 's, 's> View<'d, 's> {
    pub fn walk_of(self, item: Item<'d>) -> Option<&'s Walk> {
        match self.get(item).movement.as_deref()? {
            Movement::Walk(walk) => Some(walk),
            _ => None,
        }
    }

    /// Plans a walk's route from a point to its goal.
    pub(super) fn plan(self, from: Vec3, walk: &mut Walk) {
        let route =
            self.ground().and_then(|(ground, edges)| ground.floor.route(edges, from, walk.goal));
        walk.ahead = route.unwrap_or_default();
        walk.ahead.reverse();
    }

    fn speed(self, item: Item<'d>) -> f32 {
        let anim = self
            .shown_anim(item)
            .filter(|anim| matches!(anim.subtype, subtype::ANIM_SKELETAL | subtype::ANIM_PROP));
        anim.map_or(USUAL_SPEED, |anim| anim.data.speed as f32)
    }
}

fn gait(walk: &Walk) -> i32 {
    if walk.running { activity::RUN } else { activity::WALK }
}

impl<'d> World<'d> {
    /// Starts a walk. One with no route is abandoned in its first tick, without a step.
    pub fn walk(&mut self, item: Item<'d>, goal: Vec3, running: bool) {
        let mut walk = Walk { goal, running, ..Walk::default() };
        self.view().plan(self.get(item).position, &mut walk);
        self.start_walk(item, walk);
    }

    /// Starts a straight walk as far as the floor allows, and says whether there is room for one.
    pub fn stride(&mut self, item: Item<'d>, direction: Vec2, running: bool) -> bool {
        let from = self.get(item).position;
        let goal =
            self.view().ground().map(|(ground, edges)| ground.floor.stride(edges, from, direction));
        let Some(goal) = goal.filter(|goal| goal.truncate().distance(from.truncate()) >= 1.0)
        else {
            return false;
        };
        let walk = Walk { goal, ahead: vec![goal], running, steered: true, ..Walk::default() };
        // Steering replaces a walk without the usual stop, so that her legs keep moving.
        if self.get(item).waiter.is_none() && self.view().walk_of(item).is_some() {
            self.edit(item).movement = None;
        }
        self.start_walk(item, walk);
        true
    }

    /// Ends a walk that keys or a stick began.
    pub fn end_stride(&mut self, item: Item<'d>) {
        if self.view().walk_of(item).is_some_and(|walk| walk.steered) {
            self.set_movement(item, None);
        }
    }

    fn start_walk(&mut self, item: Item<'d>, walk: Walk) {
        self.set_activity(item, gait(&walk));
        if let Some(location) = self.location_mut() {
            location.follows_player = true;
        }
        self.set_movement(item, Some(Movement::Walk(walk)));
    }

    /// Changes a walk's goal, keeping its gait and the script that waits for it.
    pub(super) fn redirect_walk(&mut self, item: Item<'d>, goal: Vec3) {
        let Some(walk) = self.view().walk_of(item) else { return self.walk(item, goal, false) };
        let mut walk =
            Walk { goal, pause_ms: 0, steered: false, postponed: Vec::new(), ..walk.clone() };
        self.view().plan(self.get(item).position, &mut walk);
        self.edit(item).movement = Some(Box::new(Movement::Walk(walk)));
    }

    pub fn set_running(&mut self, item: Item<'d>, running: bool) {
        if let Some(Movement::Walk(walk)) = self.edit(item).movement.as_deref_mut() {
            walk.running = running;
        }
    }

    pub(super) fn step(&mut self, item: Item<'d>, walk: &mut Walk) -> Progress {
        let is_player = self.state.story.player == Some(item.id());
        if !is_player && self.waits_for_others(item, walk) {
            return Progress::Underway;
        }
        let before = Place { position: self.get(item).position, face: self.get(item).face };
        let mut progress = self.advance(item, walk);
        if is_player && matches!(progress, Progress::Underway) {
            progress = self.go_round_others(item, walk, before);
        }
        if matches!(progress, Progress::Underway) || walk.postponed.is_empty() {
            return progress;
        }
        walk.goal = walk.postponed.remove(0);
        self.view().plan(self.get(item).position, walk);
        Progress::Underway
    }

    fn advance(&mut self, item: Item<'d>, walk: &mut Walk) -> Progress {
        let Some(&target) = walk.ahead.last() else { return Progress::Abandoned };
        let from = self.get(item).position;
        let way = (target - from).truncate();
        if let Some(bearing) = bearing(way)
            && !turn_towards(&mut self.edit(item).heading, bearing, DEGREES_PER_MS * DT as f32)
        {
            self.set_activity(item, activity::IDLE);
            walk.previous = Some(from);
            return Progress::Underway;
        }
        let reach = self.view().speed(item) * DT as f32 / 1000.0;
        let lands = way.length() <= reach;
        let point = if lands {
            target.truncate()
        } else {
            from.truncate() + way.normalize_or_zero() * reach
        };
        let place = self.view().on_floor(point);
        // Along an edge, rounding would have her face, and so her depth, flicker between two.
        let face = usize::try_from(self.get(item).face).ok().zip(self.view().ground());
        let keeps_face =
            face.is_some_and(|(face, (ground, _))| !lands && ground.floor.is_on_edge(face, point));
        let state = self.edit(item);
        state.position = place.map_or(point.extend(from.z), |place| place.position);
        if let Some(place) = place.filter(|_| !keeps_face) {
            (state.face, state.sort_key) = (place.face, None);
        }
        // Scripts compare positions exactly, so a goal on the floor is taken as it is.
        if lands && (state.position.z - target.z).abs() < 1.0 {
            state.position = target;
        }
        walk.previous = Some(from);
        self.set_activity(item, gait(walk));
        if lands {
            walk.ahead.pop();
        }
        if walk.ahead.is_empty() { Progress::Arrived } else { Progress::Underway }
    }

    /// Puts the player back on the open floor, and says whether she was off it.
    pub fn rescue_player(&mut self) -> bool {
        let view = self.view();
        let (Some(player), Some((ground, edges))) = (view.player(), view.ground()) else {
            return false;
        };
        let position = view.get(player).position;
        if ground
            .floor
            .face_at(edges, position.truncate())
            .is_some_and(|face| ground.floor.is_face_open(edges, face))
        {
            return false;
        }
        let place = ground
            .floor
            .nearest_open_point(edges, position)
            .and_then(|point| view.on_floor(point.truncate()));
        let Some(place) = place else { return false };
        self.set_movement(player, None);
        self.put(player, place);
        true
    }
}
