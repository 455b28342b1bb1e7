//! The camera, which moves only sideways.

use super::{inventory, rooms, talk};
use crate::context::Context;
use crate::vm::scheduler;
use crate::vm::variables::var;
use serde::{Deserialize, Serialize};

pub const HALF_SCREEN: i32 = 160;
const STRIP: i32 = 8;
/// An actor outside these strips of the screen draws the camera after it.
const CENTRE: std::ops::RangeInclusive<i32> = 10..=30;
/// The same for a camera that jumps, and how far past the actor it goes.
const WIDE_CENTRE: std::ops::RangeInclusive<i32> = 5..=35;
const JUMP_LEAD: i32 = 80;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
enum Mode {
    #[default]
    Normal,
    Following,
    Panning,
}

/// Its positions are the column of the room at the middle of the screen.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Camera {
    x: i16,
    destination: i16,
    /// Where it was at the end of the last frame.
    last: i16,
    mode: Mode,
    followed: i32,
    is_chasing: bool,
}

impl Camera {
    pub fn x(&self) -> i32 {
        self.x.into()
    }

    /// How far it has gone since the last frame.
    pub fn moved(&self) -> i32 {
        self.x() - i32::from(self.last)
    }

    pub fn is_under_way(&self) -> bool {
        self.x() / STRIP != i32::from(self.destination) / STRIP
    }

    pub fn remember(&mut self) {
        self.last = self.x;
    }

    /// As a room is entered.
    pub fn reset(&mut self) {
        self.mode = Mode::Normal;
        self.jump_to(HALF_SCREEN);
    }

    pub fn jump_to(&mut self, x: i32) {
        self.x = x as i16;
        self.destination = self.x;
    }

    pub fn pan_to(&mut self, x: i32) {
        self.mode = Mode::Panning;
        self.destination = x as i16;
        self.is_chasing = false;
    }
}

/// The upper limit wins if they cross.
fn limited(cx: &Context, x: i32) -> i16 {
    x.max(cx.get(var::CAMERA_MIN)).min(cx.get(var::CAMERA_MAX)) as i16
}

fn run_scroll_script(cx: &mut Context) {
    if cx.get(var::SCROLL_SCRIPT) != 0 {
        cx.set(var::CAMERA_X, cx.world.camera.x());
        scheduler::run_hook(cx, var::SCROLL_SCRIPT, &[]);
    }
}

/// The strip of the screen that a column of the room is on.
fn screen_strip(cx: &Context, x: i32) -> i32 {
    x / STRIP - cx.world.graphics.screen.scroll() / STRIP
}

pub fn set(cx: &mut Context, x: i32) {
    let x = x as i16;
    let camera = &cx.world.camera;
    let stays = camera.mode == Mode::Following && (i32::from(x) - camera.x()).abs() <= HALF_SCREEN;
    cx.world.camera.x = limited(cx, if stays { camera.x() } else { x.into() });
    cx.world.camera.destination = x;
    run_scroll_script(cx);
    if cx.world.camera.moved() != 0 && cx.world.graphics.screen.speech_over_room() {
        talk::end_message(cx);
    }
}

pub fn put(cx: &mut Context, x: i32) {
    cx.world.camera.mode = Mode::Normal;
    cx.world.camera.x = x as i16;
    set(cx, x);
    cx.world.camera.is_chasing = false;
}

/// Goes to the actor's room, if that is another.
pub fn follow(cx: &mut Context, number: i32) {
    let Some(room) = cx.with_actor(number, |actor, _| actor.room) else { return };
    let actor_x = |cx: &Context| cx.world.actors.get(number).map_or(0, |actor| actor.position.x);
    cx.world.camera.mode = Mode::Following;
    cx.world.camera.followed = number;
    if room != cx.world.room.number {
        rooms::change(cx, room.into(), None);
        cx.world.camera.mode = Mode::Following;
        cx.world.camera.x = actor_x(cx) as i16;
        set(cx, actor_x(cx));
    }
    if !CENTRE.contains(&screen_strip(cx, actor_x(cx))) {
        set(cx, actor_x(cx));
    }
    let room = cx.world.room.number;
    cx.world.actors.iter_mut().filter(|it| it.room == room).for_each(|it| it.redraw = true);
    inventory::run_script(cx, 0);
}

/// What a script's request to follow does.
pub fn start_following(cx: &mut Context, number: i32) {
    let before = cx.world.camera.followed;
    follow(cx, number);
    if cx.world.camera.followed != before {
        inventory::run_script(cx, 0);
    }
    cx.world.camera.is_chasing = false;
}

/// One frame's move.
pub fn step(cx: &mut Context) {
    let before = cx.world.camera.x;
    let jumps = cx.get(var::FAST_CAMERA) != 0;
    cx.world.camera.x &= !7;
    let x = cx.world.camera.x();
    let (least, greatest) = (cx.get(var::CAMERA_MIN), cx.get(var::CAMERA_MAX));
    if x < least || x > greatest {
        let (limit, stride) = if x < least { (least, STRIP) } else { (greatest, -STRIP) };
        cx.world.camera.x = if jumps { limit } else { x + stride } as i16;
        return scroll(cx);
    }
    let followed = cx.world.actors.get(cx.world.camera.followed).map(|actor| actor.position.x);
    let destination = aim(cx, followed, jumps);
    let camera = &mut cx.world.camera;
    camera.destination = destination;
    if jumps {
        camera.x = destination;
    } else if camera.x > destination {
        camera.x = camera.x.wrapping_sub(STRIP as i16);
    } else if x + STRIP <= destination.into() {
        camera.x += STRIP as i16;
    }
    if followed.is_some_and(|actor| actor / STRIP == camera.x() / STRIP) {
        camera.is_chasing = false;
    }
    scroll(cx);
    if cx.world.camera.x != before {
        run_scroll_script(cx);
    }
}

/// The destination for this frame, given the followed actor's x.
fn aim(cx: &mut Context, followed: Option<i32>, jumps: bool) -> i16 {
    let mut destination = cx.world.camera.destination.into();
    if let Some(actor) = followed {
        let strip = screen_strip(cx, actor);
        let camera = &mut cx.world.camera;
        if camera.mode == Mode::Following && !CENTRE.contains(&strip) {
            camera.is_chasing |= !jumps;
            if jumps && !WIDE_CENTRE.contains(&strip) {
                destination = actor + if strip < *CENTRE.start() { -JUMP_LEAD } else { JUMP_LEAD };
            }
        }
        if camera.is_chasing {
            destination = actor;
        }
    }
    limited(cx, destination)
}

/// Keeps the camera inside the room, and has the screen show what it sees.
fn scroll(cx: &mut Context) {
    let width = cx.room().map_or(0, |room| room.width);
    let x = cx.world.camera.x().min(width - HALF_SCREEN).max(HALF_SCREEN);
    cx.world.camera.x = x as i16;
    cx.world.graphics.screen.set_scroll(x / STRIP * STRIP - HALF_SCREEN);
}
