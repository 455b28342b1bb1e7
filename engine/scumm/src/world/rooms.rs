//! Going from one room to another.

use super::camera::{self, HALF_SCREEN};
use super::{actors, talk, targets};
use crate::context::Context;
use crate::resource::{self, Point, Title, Version};
use crate::vm::scheduler::{self, OpenCutscenes};
use crate::vm::slots::Code;
use crate::vm::variables::var;
use crate::{corrections, frame};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// Rooms from here up have no data of their own.
const FIRST_PSEUDO_ROOM: i32 = 128;
const CUT: u8 = 129;
/// What a room change counts as, in instructions.
const COST: u32 = 5000;

/// The current room, and how the next is entered.
#[derive(Clone, Serialize, Deserialize)]
pub struct Place {
    pub number: u8,
    /// The room whose data it uses.
    pub data: u8,
    pseudo: BTreeMap<u8, u8>,
    pub fade_in: u8,
    pub fade_out: u8,
    pub pending_fade_in: u8,
    pub fade_in_is_due: bool,
}

impl Default for Place {
    fn default() -> Self {
        Self {
            number: 0,
            data: 0,
            pseudo: BTreeMap::new(),
            fade_in: 0,
            fade_out: 0,
            pending_fade_in: CUT,
            fade_in_is_due: false,
        }
    }
}

impl Place {
    pub fn add_pseudo_room(&mut self, number: i32, data: i32) {
        if number >= FIRST_PSEUDO_ROOM {
            self.pseudo.insert(number as u8 | FIRST_PSEUDO_ROOM as u8, data as u8);
        }
    }

    pub fn data_of(&self, number: i32) -> i32 {
        match u8::try_from(number) {
            Ok(pseudo) if number >= FIRST_PSEUDO_ROOM => {
                self.pseudo.get(&pseudo).copied().unwrap_or(0).into()
            }
            _ => number,
        }
    }
}

/// An object of any room, 0 meaning this one, with the number of the room that has its data.
pub fn object_in<'a>(
    cx: &mut Context<'a>,
    room: i32,
    number: i32,
) -> Option<(u8, &'a resource::Object)> {
    let room = if room == 0 { cx.world.room.data.into() } else { cx.world.room.data_of(room) };
    let found = cx.data.room(room).and_then(|room| Some((room.number, room.object(number)?)));
    if found.is_none() {
        cx.missing(format_args!("room {room} has no object {number}"));
    }
    found
}

/// If there is an `entrance`, the ego comes in by that object.
pub fn change(cx: &mut Context, number: i32, entrance: Option<i32>) {
    let room = cx.data.room(cx.world.room.data_of(number));
    if number != 0 && room.is_none() {
        return cx.missing(format_args!("room {number} is missing or damaged"));
    }
    cx.spend(COST);
    leave(cx, number);
    let room = room.filter(|_| number != 0);
    cx.world.room.number = number as u8;
    cx.world.room.data = room.map_or(0, |room| room.number);
    cx.set(var::ROOM, number);
    cx.set(var::DATA_ROOM, cx.world.room.data.into());
    cx.world.objects.enter(room);
    match room {
        Some(room) => enter(cx, room, entrance.filter(|_| cx.version() > Version::V4)),
        None => cx.world.boxes.clear(),
    }
}

fn leave(cx: &mut Context, next: i32) {
    talk::end_message(cx);
    cx.world.fade_out(cx.world.room.fade_out.into());
    cx.world.room.pending_fade_in = cx.world.room.fade_in;
    if cx.version() > Version::V4 {
        cx.set(var::NEW_ROOM, next);
    }
    scheduler::run_hook(cx, var::BEFORE_EXIT_SCRIPT, &[]);
    scheduler::start_room_script(cx, Code::Exit { room: cx.world.room.data });
    scheduler::run_hook(cx, var::AFTER_EXIT_SCRIPT, &[]);
    if let Some(running) = cx.running
        && cx.slot_mut().is_some_and(|slot| slot.kind.ends_with_room())
    {
        scheduler::free(cx, running.slot, OpenCutscenes::End);
    }
    scheduler::stop_where(cx, OpenCutscenes::Stay, |_, slot| slot.kind.ends_with_room());
    let edition = cx.data.edition;
    cx.world.objects.forget_names(|object| corrections::keeps_name(edition, object));
    if cx.is(Title::SamAndMax) {
        frame::sound_step(cx);
    }
    actors::each(cx, |actor, stage| actor.hide(stage));
    cx.world.graphics.leave_room();
}

fn enter(cx: &mut Context, room: &resource::Room, entrance: Option<i32>) {
    cx.world.boxes.enter(room);
    cx.world.graphics.enter_room(cx.scene());
    match cx.version() {
        Version::V4 => {}
        Version::V5 => cx.set(var::LOADED, 1),
        Version::V6 => {
            cx.set(var::ROOM_WIDTH, room.width);
            cx.set(var::ROOM_HEIGHT, room.height);
        }
    }
    if cx.is(Title::SamAndMax) {
        cx.set(var::GREY, 0);
    }
    cx.set(var::CAMERA_MIN, HALF_SCREEN);
    cx.set(var::CAMERA_MAX, room.width - HALF_SCREEN);
    cx.world.camera.reset();
    let ego = cx.get(var::EGO);
    if let Some(stand) = entrance.and_then(|object| put_ego_at(cx, object)) {
        face_away(cx, stand);
        if cx.is(Title::SamAndMax) {
            camera::set(cx, targets::position(cx, ego).x);
        }
    }
    actors::each(cx, |actor, stage| {
        if actor.room == stage.room && !actor.shown {
            actor.show(stage);
        }
        actor.placed = false;
    });
    corrections::on_entry(cx);
    scheduler::run_hook(cx, var::BEFORE_ENTRY_SCRIPT, &[]);
    scheduler::start_room_script(cx, Code::Entry { room: room.number });
    scheduler::run_hook(cx, var::AFTER_ENTRY_SCRIPT, &[]);
    if let Some(object) = entrance.filter(|_| !is_ego_placed(cx)) {
        put_ego_at(cx, object);
    }
    cx.world.room.fade_in_is_due = true;
}

fn is_ego_placed(cx: &Context) -> bool {
    cx.world.actors.get(cx.get(var::EGO)).is_some_and(|ego| ego.placed)
}

/// Stands the ego still on the walk point of an object.
fn put_ego_at(cx: &mut Context, object: i32) -> Option<targets::Stand> {
    let Some(stand) = targets::stand(cx.data, cx.world, object) else {
        if object != 0 {
            cx.missing(format_args!("the ego enters by object {object}, which is not here"));
        }
        return None;
    };
    cx.with_actor(cx.get(var::EGO), |ego, stage| {
        ego.place(stage, stand.at, stage.room);
        ego.motion = 0;
    });
    Some(stand)
}

fn face_away(cx: &mut Context, stand: targets::Stand) {
    cx.with_actor(cx.get(var::EGO), |ego, stage| ego.face(stage, stand.angle + 180));
}

pub fn enter_with_ego(cx: &mut Context, object: i32, room: i32, goal: Point) {
    let ego = cx.get(var::EGO);
    let start =
        if cx.version() == Version::V6 { Point::default() } else { targets::position(cx, ego) };
    actors::place(cx, ego, start, room);
    let facing = targets::angle(cx, ego);
    cx.set(var::ENTRY_OBJECT, object);
    change(cx, room, Some(object));
    cx.set(var::ENTRY_OBJECT, 0);
    if cx.version() == Version::V4 {
        if !is_ego_placed(cx)
            && let Some(stand) = put_ego_at(cx, object)
            && targets::angle(cx, ego) == facing
        {
            face_away(cx, stand);
        }
        cx.with_actor(ego, |ego, _| ego.motion = 0);
    }
    cx.world.camera.jump_to(targets::position(cx, ego).x);
    camera::follow(cx, ego);
    if goal.x != -1 {
        cx.with_actor(ego, |ego, stage| ego.walk_to(stage, goal, None));
    }
}
