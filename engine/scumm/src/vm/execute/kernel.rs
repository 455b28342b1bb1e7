//! Version 6's kernel calls: a list whose first value says what to do with the rest.

use super::screen::{self, ALL_COLOURS, SLOW};
use super::{actor, flow};
use crate::actor::{CLOSED, PLAYERS_ONLY};
use crate::context::Context;
use crate::host::Wish;
use crate::resource::{Point, Rect};
use crate::vm::scheduler::{self, OpenCutscenes};
use crate::vm::slots::FREEZE_ALL;
use crate::vm::variables::var;
use crate::world::table::Entry;
use crate::world::{actors, objects};
use wayfarer_core::game::FaultKind;

mod set {
    pub const NOTHING: i32 = 3;
    pub const GRAB_CURSOR: i32 = 4;
    pub const FADE_OUT: i32 = 5;
    pub const REDRAW_AND_FADE_IN: i32 = 6;
    pub const MANIAC_MANSION: i32 = 8;
    pub const STOP_OTHER_SCRIPTS: i32 = 9;
    pub const REMOVE_FLOATING: i32 = 104;
    pub const SCALE_X: i32 = 107;
    pub const SHADOW: i32 = 108;
    pub const SHADOW_TOO: i32 = 109;
    pub const CLEAR_TEXT_MASK: i32 = 110;
    pub const SHADOW_MODE: i32 = 111;
    pub const PART_OF_SHADOW: i32 = 112;
    pub const GREY: i32 = 114;
    pub const FREEZE_ALL: i32 = 117;
    pub const BLAST: i32 = 119;
    pub const SWAP_COLOURS: i32 = 120;
    pub const SOUND_COMMAND: i32 = 122;
    pub const COPY_COLOUR: i32 = 123;
    pub const STORE_SOUND: i32 = 124;
}

mod get {
    pub const PIXEL: i32 = 113;
    pub const BOX_AT: i32 = 115;
    pub const IS_IN_BOX: i32 = 116;
    pub const NEAREST_COLOUR: i32 = 206;
    pub const OBJECT_X: i32 = 207;
    pub const OBJECT_Y: i32 = 208;
    pub const OBJECT_WIDTH: i32 = 209;
    pub const OBJECT_HEIGHT: i32 = 210;
    pub const IS_KEY_HELD: i32 = 211;
    pub const ANIMATION: i32 = 212;
    pub const VERB_X: i32 = 213;
    pub const VERB_Y: i32 = 214;
    pub const BOX_FLAGS: i32 = 215;
}

/// Missing values are 0.
fn padded(list: &[i32]) -> [i32; 9] {
    std::array::from_fn(|index| list.get(index).copied().unwrap_or(0))
}

pub fn set(cx: &mut Context, list: &[i32]) {
    let [call, values @ ..] = padded(list);
    let [a, b, c, d, e, f, g, _] = values;
    let scene = cx.scene();
    screen::follow_grey(cx);
    if matches!(call, set::GRAB_CURSOR..=set::REDRAW_AND_FADE_IN | set::SHADOW..=set::PART_OF_SHADOW)
    {
        cx.spend(SLOW);
    }
    let graphics = &mut cx.world.graphics;
    match call {
        set::NOTHING => {}
        set::GRAB_CURSOR => {
            graphics.cursor.grab(&graphics.screen, Rect::sized(Point::new(a, b), c, d))
        }
        set::FADE_OUT => cx.world.fade_out(a),
        set::REDRAW_AND_FADE_IN => {
            graphics.screen.request_full_redraw();
            objects::redraw(cx);
            actors::draw_all(cx);
            cx.world.graphics.fade_in(a, cx.get(var::EFFECT_DELAY));
        }
        set::MANIAC_MANSION => {
            let text = "Wayfarer cannot play Maniac Mansion, which the game would start here";
            cx.host.wishes.push(Wish::Problem(text.into()));
        }
        set::STOP_OTHER_SCRIPTS => {
            let running = cx.running.map(|running| running.slot);
            scheduler::stop_where(cx, OpenCutscenes::Stay, |slot, _| Some(slot) != running);
        }
        set::REMOVE_FLOATING => cx.world.objects.remove_floating(b, c),
        set::SCALE_X => _ = cx.with_actor(a, |actor, _| actor.set_scale(Some(b), None)),
        set::SHADOW | set::SHADOW_TOO => {
            graphics.palette.build_shadow(scene, [c, d, e], (a, b), ALL_COLOURS);
        }
        set::CLEAR_TEXT_MASK => graphics.screen.clear_plane_0(),
        set::SHADOW_MODE => {
            cx.with_actor(a, |actor, _| actor.shadow_mode = b.wrapping_add(c));
        }
        set::PART_OF_SHADOW => graphics.palette.build_shadow(scene, [c, d, e], (a, b), (f, g)),
        set::GREY => graphics.palette.grey(),
        set::FREEZE_ALL => flow::freeze(cx, FREEZE_ALL),
        set::BLAST => screen::blast(cx, values),
        set::SWAP_COLOURS => graphics.palette.swap(a, b),
        set::SOUND_COMMAND => {
            let result = cx.sound.run_command(cx.data, &list[1..]);
            cx.set(var::SOUND_RESULT, result);
        }
        set::COPY_COLOUR => graphics.palette.copy(a, b),
        set::STORE_SOUND => cx.shelf.includes_sound = a != 0,
        _ => cx.report(FaultKind::NotImplemented, format_args!("kernel command {call} is unknown")),
    }
}

pub fn get(cx: &mut Context, list: &[i32]) -> i32 {
    /// The low byte of an extra word that scripts read in place of the flags.
    const READ_AS_FLAGS: i32 = 0xC0;
    let [call, a, b, c, ..] = padded(list);
    let world = &*cx.world;
    let of_object = |part: fn(&Entry) -> i32| world.objects.entry(a).map_or(0, part);
    let verb_position = || world.verbs.get(a).map(|verb| verb.position).unwrap_or_default();
    match call {
        get::PIXEL => world.graphics.screen.room_pixel(Point::new(a, b)).map_or(0, i32::from),
        get::BOX_AT => box_at(cx, Point::new(a, b)),
        get::IS_IN_BOX => world.boxes.contains(c, Point::new(a, b)).into(),
        get::NEAREST_COLOUR => world.graphics.palette.nearest([a, b, c]),
        get::OBJECT_X => of_object(|entry| entry.at.x),
        get::OBJECT_Y => of_object(|entry| entry.at.y),
        get::OBJECT_WIDTH => of_object(|entry| entry.size.x),
        get::OBJECT_HEIGHT => of_object(|entry| entry.size.y),
        get::IS_KEY_HELD => cx.controls.is_held(a).into(),
        get::ANIMATION => actor::ask(cx, a, |actor| actor.animation),
        get::VERB_X => verb_position().x,
        get::VERB_Y => verb_position().y,
        get::BOX_FLAGS => match i32::from(world.boxes.extra(a)) {
            extra if extra & 0xFF == READ_AS_FLAGS => extra,
            _ => world.boxes.flags(a).into(),
        },
        _ => {
            cx.report(FaultKind::NotImplemented, format_args!("kernel query {call} is unknown"));
            0
        }
    }
}

/// The last box that holds a point. One that is open but marked for the player ends the search.
fn box_at(cx: &Context, point: Point) -> i32 {
    let boxes = &cx.world.boxes;
    let goes_on = |&number: &i32| boxes.flags(number) & (PLAYERS_ONLY | CLOSED) != PLAYERS_ONLY;
    let mut searched = (0..boxes.len() as i32).rev().take_while(goes_on);
    searched.find(|&number| boxes.contains(number, point)).unwrap_or(-1)
}
