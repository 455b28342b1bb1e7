//! What all movements share: places, headings, and how one movement replaces another.

use super::{DT, View, World};
use crate::format::xrc::{self, Payload, Reference, activity, subtype};
use crate::state::{Movement, Wait};
use crate::tree::{Id, Item, Node};
use glam::{IVec2, Vec2, Vec3};

/// How fast an actor turns unless a script says otherwise.
pub(super) const DEGREES_PER_MS: f32 = 0.54;

/// A point and the floor face under it; -1 for none.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place {
    pub position: Vec3,
    pub face: i32,
}

/// Where things were before the last tick moved them, so that frames between ticks can be drawn.
#[derive(Default)]
pub struct Trail {
    pub items: Vec<Footprint>,
    pub scroll: Option<IVec2>,
}

pub struct Footprint {
    pub item: Id,
    pub position: Vec3,
    pub heading: f32,
    pub point: IVec2,
}

/// Whether a movement goes on after a tick.
pub(super) enum Progress {
    Underway,
    Arrived,
    Abandoned,
}

/// The heading that faces along a direction: degrees clockwise from +X.
pub fn bearing(direction: Vec2) -> Option<f32> {
    (direction != Vec2::ZERO)
        .then(|| wrap_degrees(libm::atan2f(-direction.y, direction.x).to_degrees()))
}

pub(super) fn wrap_degrees(angle: f32) -> f32 {
    // A tiny negative angle would round up to 360.
    Some(angle.rem_euclid(360.0)).filter(|angle| *angle < 360.0).unwrap_or(0.0)
}

/// Turns the short way by at most one step. Says whether the target was within that step.
pub(super) fn turn_towards(heading: &mut f32, target: f32, step: f32) -> bool {
    let remaining = (target - *heading + 180.0).rem_euclid(360.0) - 180.0;
    let far = remaining.abs() > step + 0.1;
    *heading = if far { wrap_degrees(*heading + step.copysign(remaining)) } else { target };
    !far
}

impl<'d: 's, 's> View<'d, 's> {
    /// The heading for a script's direction, in which 0 faces away from the camera.
    pub fn heading_for(self, direction: i32) -> f32 {
        wrap_degrees(direction as f32 + self.camera().map_or(0.0, |camera| camera.angle()))
    }

    /// A point on the current floor, if there is a face above or below it.
    pub fn on_floor(self, point: Vec2) -> Option<Place> {
        let (ground, edges) = self.ground()?;
        let face = ground.floor.face_at(edges, point)?;
        Some(Place {
            position: point.extend(ground.floor.height_at(face, point)),
            face: face as i32,
        })
    }
}

impl<'d> World<'d> {
    /// Where a bookmark, an item or the start of a path lies.
    pub fn place(&mut self, from: Node<'d>, reference: &Reference) -> Option<Place> {
        let nowhere = Place { position: Vec3::ZERO, face: -1 };
        let node = self.follow(from, reference);
        let view = self.view();
        let place = node.and_then(|node| match &node.payload {
            Payload::Bookmark(bookmark) => {
                Some(view.on_floor(bookmark.position).unwrap_or_else(|| {
                    view.library.fault(node, "it is not on the current location's floor");
                    Place { position: bookmark.position.extend(0.0), face: -1 }
                }))
            }
            Payload::Item(_) => {
                let state = view.get(view.instance(node.typed::<xrc::Item>()?)?);
                Some(Place { position: state.position, face: state.face })
            }
            Payload::Path(path) if node.subtype == subtype::PATH_3D => {
                let (_, position) = *path.world_points.first()?;
                Some(view.on_floor(position.truncate()).unwrap_or(Place { position, face: -1 }))
            }
            _ => None,
        });
        if place.is_none() && (node.is_some() || reference.is_none()) {
            self.library.fault(from, format_args!("`{reference}` is not a place; used the origin"));
            return Some(nowhere);
        }
        place
    }

    pub fn put(&mut self, item: Item<'d>, place: Place) {
        // From another spot, its straight line could lead through walls.
        self.end_stride(item);
        let state = self.edit(item);
        (state.position, state.face, state.sort_key) = (place.position, place.face, None);
        self.host.trail.items.retain(|footprint| footprint.item != item.id());
    }

    pub(super) fn turn(&mut self, item: Item<'d>, heading: f32, degrees_per_ms: f32) {
        self.set_movement(item, Some(Movement::Turn { heading, degrees_per_ms }));
    }

    /// Gives an item a movement that has been set up, or none, and ends the one it had.
    pub fn set_movement(&mut self, item: Item<'d>, movement: Option<Movement>) {
        if movement.is_none() && self.get(item).movement.is_none() {
            return;
        }
        if let Some(old) = self.edit(item).movement.take() {
            self.end_movement(item, *old, false);
        }
        self.edit(item).movement = movement.map(Box::new);
    }

    fn end_movement(&mut self, item: Item<'d>, movement: Movement, at_goal: bool) {
        let waiter = self.edit(item).waiter.take();
        if let Some(script) = self.find::<xrc::Script>(waiter)
            && let Some(Wait::Movement(awaited, outcome @ None)) = &mut self.edit(script).wait
            && *awaited == item.id()
        {
            *outcome = Some(at_goal || !matches!(movement, Movement::Walk(_)));
        }
        match movement {
            Movement::Walk(_) => self.set_activity(item, activity::IDLE),
            Movement::Turn { .. } => {}
            Movement::Path(ride) => self.end_path(item, &ride),
        }
    }

    pub(super) fn tick_movement(&mut self, item: Item<'d>) -> bool {
        let state = self.get(item);
        if !state.enabled || state.movement.is_none() {
            return false;
        }
        let footprint = Footprint {
            item: item.id(),
            position: state.position,
            heading: state.heading,
            point: state.point,
        };
        self.host.trail.items.push(footprint);
        let Some(mut movement) = self.edit(item).movement.take() else { return false };
        let progress = match &mut *movement {
            Movement::Walk(walk) => self.step(item, walk),
            Movement::Path(ride) => self.ride(item, ride),
            Movement::Turn { heading, degrees_per_ms } => {
                let there = turn_towards(
                    &mut self.edit(item).heading,
                    *heading,
                    degrees_per_ms.abs() * DT as f32,
                );
                if there { Progress::Arrived } else { Progress::Underway }
            }
        };
        match progress {
            Progress::Underway => self.edit(item).movement = Some(movement),
            Progress::Arrived => self.end_movement(item, *movement, true),
            Progress::Abandoned => self.end_movement(item, *movement, false),
        }
        true
    }
}
