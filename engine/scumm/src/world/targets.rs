//! Where an actor or an object is, and how far from another. Low numbers are actors.

use super::World;
use super::table::ROOM;
use crate::actor::angle_of;
use crate::context::Context;
use crate::resource::{Point, Resources, Version};

/// The distance, before version 6, of what is not in this room.
pub const FAR: i32 = 255;
const FULL_SCALE: i32 = 255;

/// Where an actor stands to use an object.
#[derive(Clone, Copy)]
pub struct Stand {
    pub at: Point,
    pub angle: i32,
}

/// Of an object that lies in this room.
pub fn stand(data: &Resources, world: &World, number: i32) -> Option<Stand> {
    let entry = world.objects.entry(number).filter(|_| world.objects.owner(number) == ROOM)?;
    let object = entry.home.object(data)?;
    let offset = object.walk_offset(world.objects.state(number));
    let at = Point::new(entry.at.x + offset.x, entry.at.y + offset.y);
    Some(Stand { at, angle: angle_of(object.direction) })
}

/// `None` for what is not in this room. A carried object is where its owner is.
pub fn point(cx: &Context, number: i32) -> Option<Point> {
    let world = &*cx.world;
    let actor = match world.actors.get(number) {
        Some(actor) => actor,
        None if world.objects.owner(number) == ROOM => {
            return stand(cx.data, world, number).map(|stand| stand.at);
        }
        None => {
            world.objects.whereabouts(number)?;
            world.actors.get(world.objects.owner(number).into())?
        }
    };
    (actor.room == world.room.number).then_some(actor.position)
}

/// As scripts read it: an actor's in whatever room.
pub fn position(cx: &Context, number: i32) -> Point {
    match cx.world.actors.get(number) {
        _ if number < 1 => Point::default(),
        Some(actor) => actor.position,
        None => point(cx, number).unwrap_or(Point::new(-1, -1)),
    }
}

pub fn angle(cx: &Context, number: i32) -> i32 {
    let object = || cx.world.objects.entry(number)?.home.object(cx.data);
    match cx.world.actors.get(number) {
        Some(actor) => actor.facing,
        None => object().map_or(0, |object| angle_of(object.direction)),
    }
}

pub fn width(cx: &Context, number: i32) -> i32 {
    match cx.world.actors.get(number) {
        Some(actor) => actor.width,
        None => cx.world.objects.entry(number).map_or(0, |entry| entry.size.x),
    }
}

fn span(a: Point, b: Point) -> i32 {
    (a.x - b.x).abs().max((a.y - b.y).abs())
}

pub fn distance(cx: &mut Context, first: i32, second: i32) -> i32 {
    if cx.version() == Version::V6 {
        return scaled_distance(scaled_point(cx, first), scaled_point(cx, second));
    }
    let room_of = |number| cx.world.actors.get(number).map(|actor| actor.room);
    let rooms = (room_of(first), room_of(second));
    if matches!(rooms, (Some(a), Some(b)) if a == b && a != 0 && a != cx.world.room.number) {
        return 0;
    }
    let Some((from, mut to)) = point(cx, first).zip(point(cx, second)) else { return FAR };
    if matches!(rooms, (Some(_), None)) {
        to = cx.with_actor(first, |actor, stage| actor.snap(stage, to)).unwrap_or(to);
    }
    span(from, to)
}

/// A point, and the scale of what stands there.
pub type ScaledPoint = Option<(Point, i32)>;

pub fn scaled_point(cx: &Context, number: i32) -> ScaledPoint {
    let scale = cx.world.actors.get(number).map_or(FULL_SCALE, |actor| actor.scale_x.into());
    Some((point(cx, number)?, scale))
}

pub fn plain_point(x: i32, y: i32) -> ScaledPoint {
    Some((Point::new(x, y), FULL_SCALE))
}

/// The distance of version 6, which grows as actors shrink.
pub fn scaled_distance(a: ScaledPoint, b: ScaledPoint) -> i32 {
    let Some(((a, scale_a), (b, scale_b))) = a.zip(b) else { return -1 };
    span(a, b) * FULL_SCALE / ((scale_a + scale_b) / 2).max(1)
}
