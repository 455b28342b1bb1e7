//! What actors do that involves the rest of the world: objects, speech, scripts and the screen.

use super::{World, talk, targets};
use crate::actor::Stage;
use crate::context::Context;
use crate::resource::Resources;
use crate::resource::{Point, Version};
use crate::vm::variables::var;

/// In place of a room: the one that the actor is in.
pub const OWN_ROOM: i32 = 255;

/// Does something to each actor, in the order of their numbers.
pub fn each(cx: &mut Context, action: impl Fn(&mut crate::actor::Actor, Stage)) {
    for number in 1..cx.data.edition.actor_count() as i32 {
        cx.with_actor(number, &action);
    }
}

pub fn walk_all(cx: &mut Context) {
    for number in 1..cx.data.edition.actor_count() as i32 {
        let room = cx.world.room.number;
        if cx.world.actors.get(number).is_some_and(|it| it.motion != 0 && it.room == room) {
            cx.with_actor(number, |actor, stage| actor.walk(stage));
        }
    }
}

/// Draws them, and advances their costumes.
pub fn draw_all(cx: &mut Context) {
    let scene = cx.scene();
    let ego = cx.world.actors.get(cx.get(var::EGO)).map(|ego| ego.position);
    let World { actors, boxes, objects, room, graphics, .. } = &mut *cx.world;
    let stage = Stage { data: cx.data, room: room.number, boxes, classes: objects.classes() };
    graphics.draw_actors(scene, stage, actors, ego);
    if cx.version() == Version::V6 {
        // Plays the sounds that their costumes have asked for.
        each(cx, |_, _| ());
    }
}

pub fn at(data: &Resources, world: &World, point: Point) -> i32 {
    let World { actors, boxes, objects, room, graphics, .. } = world;
    let stage = Stage { data, room: room.number, boxes, classes: objects.classes() };
    graphics.actor_at(stage, actors, point)
}

/// A talker who leaves the room falls silent.
fn silence_if_leaving(cx: &mut Context, number: i32, room: u8) {
    let is_shown = cx.world.actors.get(number).is_some_and(|actor| actor.shown);
    if is_shown && room != cx.world.room.number && cx.get(var::TALKER) == number {
        talk::end_message(cx);
    }
}

pub fn place(cx: &mut Context, number: i32, point: Point, room: i32) {
    let own = cx.world.actors.get(number).map_or(0, |actor| actor.room);
    let room = if room == OWN_ROOM { own } else { room as u8 };
    silence_if_leaving(cx, number, room);
    cx.with_actor(number, |actor, stage| actor.place(stage, point, room));
}

/// Scripts place the actor next.
pub fn set_room(cx: &mut Context, number: i32, room: u8) {
    silence_if_leaving(cx, number, room);
    cx.with_actor(number, |actor, stage| match room {
        0 => actor.place(stage, Point::default(), 0),
        _ => actor.room = room,
    });
}

pub fn walk_to_object(cx: &mut Context, number: i32, object: i32) {
    if let Some(stand) = targets::stand(cx.data, cx.world, object) {
        cx.with_actor(number, |actor, stage| actor.walk_to(stage, stand.at, Some(stand.angle)));
    }
}

pub fn walk_to_actor(cx: &mut Context, number: i32, other: i32, distance: i32) {
    let here = |number| cx.world.actors.get(number).filter(|it| it.room == cx.world.room.number);
    let Some((walker, other)) = here(number).zip(here(other)) else { return };
    let half = other.scaled_width() / 2;
    let distance = match (cx.version(), distance) {
        (Version::V6, 0) => other.scaled_width().wrapping_add(half),
        (Version::V4 | Version::V5, 255) => walker.scaled_width().wrapping_add(half),
        _ => distance,
    };
    let side =
        if walker.position.x > other.position.x { distance } else { distance.wrapping_neg() };
    let goal = Point::new(other.position.x.wrapping_add(side), other.position.y);
    cx.with_actor(number, |actor, stage| actor.walk_to(stage, goal, None));
}

pub fn face_target(cx: &mut Context, number: i32, target: i32) {
    let Some(point) = targets::point(cx, target) else { return };
    let width = targets::width(cx, target);
    cx.with_actor(number, |actor, stage| {
        if actor.room == stage.room {
            actor.turn_towards(point, width, stage);
        }
    });
}
