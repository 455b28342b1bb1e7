//! Items and lights that follow a stored path.

use super::movement::{Progress, bearing};
use super::{DT, World};
use crate::format::xrc::{self, activity, subtype};
use crate::state::{Movement, PathRide};
use crate::tree::{Anim, Item, Light, Path};
use glam::Vec3;

/// What follows the path.
#[derive(Clone, Copy)]
pub(super) enum Rider<'d> {
    Item,
    ItemShowing(Anim<'d>),
    Light(Light<'d>),
}

/// The point at some progress along a path, and its segment from end to start. `None` past the end.
fn point_at(path: Path, mut progress: f32) -> Option<(Vec3, Vec3)> {
    let flat =
        path.data.screen_points.iter().map(|&(speed, point)| (speed, point.as_vec2().extend(0.0)));
    let points = flat.chain(path.data.world_points.iter().copied());
    for ((speed, start), (end_speed, end)) in points.clone().zip(points.skip(1)) {
        let length = start.distance(end);
        let duration = 2000.0 * length / (speed + end_speed);
        if duration > 0.0 && progress <= duration {
            let mean_speed = speed + (end_speed - speed) * progress / (2.0 * duration);
            return Some((
                start + (end - start) * (mean_speed * progress / (1000.0 * length)),
                start - end,
            ));
        }
        progress -= duration.max(0.0);
    }
    None
}

impl<'d> World<'d> {
    pub(super) fn follow_path(
        &mut self,
        item: Item<'d>,
        rider: Rider<'d>,
        path: Path<'d>,
        speed: f32,
    ) {
        let was_enabled = self.get(item).enabled;
        let mut ride = PathRide {
            path: path.id(),
            anim: None,
            light: None,
            progress: 0.0,
            speed,
            was_enabled,
        };
        self.set_enabled(item, true);
        match rider {
            Rider::Item => self.set_activity(item, activity::WALK),
            Rider::ItemShowing(anim) => {
                ride.anim = Some(anim.id());
                self.play_action(item, anim);
            }
            Rider::Light(light) => ride.light = Some(light.id()),
        }
        self.place_on_path(item, &ride);
        self.host.trail.items.retain(|footprint| footprint.item != item.id());
        self.set_movement(item, Some(Movement::Path(ride)));
    }

    pub(super) fn ride(&mut self, item: Item<'d>, ride: &mut PathRide) -> Progress {
        ride.progress += ride.speed * DT as f32;
        match self.place_on_path(item, ride) {
            Some(()) => Progress::Underway,
            None => Progress::Arrived,
        }
    }

    fn place_on_path(&mut self, item: Item<'d>, ride: &PathRide) -> Option<()> {
        let path: Path = self.find(ride.path)?;
        let (point, backwards) = point_at(path, ride.progress)?;
        if let Some(light) = self.find::<xrc::Light>(ride.light) {
            self.edit(light).position = point;
        } else if path.subtype == subtype::PATH_2D {
            self.edit(item).point = point.truncate().as_ivec2();
        } else {
            let below = self.view().on_floor(point.truncate());
            let state = self.edit(item);
            state.position = point;
            state.sort_key = below.is_none().then_some(path.data.depth);
            state.face = below.map_or(state.face, |place| place.face);
            // Against the way of travel, since props are modelled facing backwards.
            state.heading = bearing(backwards.truncate()).unwrap_or(state.heading);
        }
        Some(())
    }

    /// The item stays where the last tick left it.
    pub(super) fn end_path(&mut self, item: Item<'d>, ride: &PathRide) {
        match (ride.light, ride.anim) {
            (Some(_), _) => {}
            (None, Some(_)) => self.drop_action(item),
            (None, None) => self.set_activity(item, activity::IDLE),
        }
        self.set_enabled(item, ride.was_enabled);
    }
}
