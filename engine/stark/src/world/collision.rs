//! Figures in each other's way: the player goes round, and everyone else waits.

use super::movement::Progress;
use super::{Place, View, World};
use crate::format::xrc::activity;
use crate::state::Walk;
use crate::tree::Item;
use glam::{Vec2, Vec3};
use wayfarer_core::game::TICK_MS;

/// A figure this close to a walker's line is in the way.
const BODY: f32 = 30.0;
/// How far the player keeps from a figure that she goes round.
const BERTH: f32 = 31.5;
/// Other walkers stop for a figure in their way once it is this close.
const STOPPING_DISTANCE: f32 = 45.0;
const PAUSE_MS: u32 = 500;
/// After this many pauses a walker goes through, so that no script hangs.
const MOST_PAUSES: u8 = 10;

/// Whether a point is near a segment. Beyond either end, the distance to `to` counts.
fn is_near(point: Vec2, from: Vec2, to: Vec2) -> bool {
    let along = (point - from).dot(to - from) / from.distance_squared(to);
    let nearest = if (0.0..=1.0).contains(&along) { from + (to - from) * along } else { to };
    point.distance(nearest) <= BODY
}

impl<'d: 's, 's> View<'d, 's> {
    /// The other enabled models, and where they stand.
    fn obstacles(self, walker: Item<'d>) -> impl Iterator<Item = (Item<'d>, Vec3)> + use<'d, 's> {
        let layer =
            self.location().and_then(|location| location.layer_3d()).map(|layer| layer.node);
        let models = self.location().into_iter().flat_map(|location| location.models());
        models
            .filter(move |model| {
                *model != walker && model.parent() == layer && self.get(*model).enabled
            })
            .map(move |model| (model, self.get(model).position))
    }

    /// The point beside an obstacle through which the player can pass it, if either side is open.
    fn detour(self, walker: Item<'d>, obstacle: Item<'d>, [from, to]: [Vec2; 2]) -> Option<Vec2> {
        let (ground, edges) = self.ground()?;
        let centre = self.get(obstacle).position.truncate();
        let ahead = (centre - self.get(walker).position.truncate()).normalize_or_zero() * BERTH;
        let is_free = |from: Vec2, to: Vec2| {
            ground.floor.is_clear(edges, from, to)
                && !self
                    .obstacles(walker)
                    .any(|(other, at)| other != obstacle && is_near(at.truncate(), from, to))
        };
        let right = -ahead.perp();
        let lies_to_the_right = (to - from).perp_dot(centre - from) < 0.0;
        let sides = if lies_to_the_right { [-right, right] } else { [right, -right] };
        let near = centre - ahead;
        let open = sides.into_iter().find(|&side| {
            is_free(near, near + side) && is_free(near + side, centre + ahead + side)
        });
        open.map(|side| near + side)
    }
}

impl<'d> World<'d> {
    /// Whether a walker other than the player stands still in this tick.
    pub(super) fn waits_for_others(&mut self, item: Item<'d>, walk: &mut Walk) -> bool {
        if walk.pause_ms > 0 {
            walk.pause_ms = walk.pause_ms.saturating_sub(TICK_MS);
            return true;
        }
        let (Some(from), Some(to)) = (walk.previous, walk.ahead.last()) else { return false };
        let is_in_the_way = |at: Vec3| {
            at.distance(from) < STOPPING_DISTANCE
                && is_near(at.truncate(), from.truncate(), to.truncate())
        };
        if !self.view().obstacles(item).any(|(_, at)| is_in_the_way(at)) {
            walk.pauses = 0;
            return false;
        }
        if walk.pauses >= MOST_PAUSES {
            return false;
        }
        (walk.pauses, walk.pause_ms) = (walk.pauses + 1, PAUSE_MS);
        self.set_activity(item, activity::IDLE);
        true
    }

    /// Looks at the step that the player has just taken from `before`.
    pub(super) fn go_round_others(
        &mut self,
        player: Item<'d>,
        walk: &mut Walk,
        before: Place,
    ) -> Progress {
        let view = self.view();
        let position = view.get(player).position;
        let (from, here) = (before.position.truncate(), position.truncate());
        let Some(to) = walk.ahead.last().map(|target| target.truncate()) else {
            return Progress::Underway;
        };
        let is_leaving =
            |at: Vec2| here.distance(at) <= BODY && here.distance(at) > from.distance(at);
        if view.obstacles(player).any(|(_, at)| is_leaving(at.truncate())) {
            return Progress::Underway;
        }
        let mut blocked = false;
        for (obstacle, centre) in view.obstacles(player).map(|(model, at)| (model, at.truncate())) {
            if !is_near(centre, from, to) || walk.avoided.contains(&obstacle.id()) {
                continue;
            }
            if here.distance(centre) <= BERTH {
                // Keys may turn her away from a figure that she has walked up to.
                blocked = !walk.steered || here.distance(centre) < from.distance(centre);
                break;
            }
            let goal = if walk.steered {
                continue;
            } else if walk.goal.truncate().distance(centre) <= BERTH {
                centre - (centre - here).normalize_or_zero() * BERTH
            } else if let Some(beside) = view.detour(player, obstacle, [from, to]) {
                walk.postponed.push(walk.goal);
                walk.avoided.push(obstacle.id());
                beside
            } else {
                continue;
            };
            walk.goal = view.on_floor(goal).map_or(goal.extend(position.z), |place| place.position);
            view.plan(position, walk);
        }
        if blocked {
            self.put(player, before);
            return Progress::Abandoned;
        }
        Progress::Underway
    }
}
