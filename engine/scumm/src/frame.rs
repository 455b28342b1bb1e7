//! A tick of the host, and the frames of the game that fall in it.

use crate::context::{Context, Ending};
use crate::controls::Event;
use crate::host::Wish;
use crate::resource::{Point, Version};
use crate::state::Phase;
use crate::vm::slots::Flags;
use crate::vm::variables::var;
use crate::vm::{scheduler, sentences};
use crate::world::{World, actors, camera, input, objects, talk, verbs};
use crate::{corrections, dialog, shelf};
use wayfarer_core::game::Input;

const BOOT_SCRIPT: i32 = 1;
/// Delays never run down by more in one frame.
const LONGEST_DELAY_STEP: i32 = 15;
/// A script that loads again as soon as it has been loaded waits for the next frame.
const MOST_LOADS: usize = 2;

pub fn tick(cx: &mut Context, inputs: &[Input]) {
    if cx.clock.phase == Phase::Ended {
        return;
    }
    for &input in inputs {
        let event = cx.controls.follow(input);
        match event {
            _ if cx.dialog.is_some() => dialog::take(cx, input, event),
            Some(event) => cx.controls.queue(event),
            None => {}
        }
    }
    let jiffies = cx.clock.advance();
    if cx.dialog.as_ref().is_none_or(|dialog| !dialog.stops_sound()) {
        cx.sound.tick(cx.data, &cx.host.settings);
    }
    if cx.dialog.is_none() && cx.ending.is_none() {
        advance(cx, jiffies);
    }
    match cx.ending {
        Some(Ending::Restart) => {
            *cx.world = World::new(cx.data);
            cx.sound.stop_all(cx.data);
            cx.shelf.restart();
            cx.controls.drop_events();
            cx.clock.phase = Phase::Boot;
        }
        Some(Ending::Quit) => {
            cx.sound.stop_all(cx.data);
            cx.host.wishes.push(Wish::Quit);
            cx.clock.phase = Phase::Ended;
        }
        Some(Ending::Breakpoint) | None => {}
    }
}

fn advance(cx: &mut Context, jiffies: u16) {
    cx.world.graphics.tick();
    match cx.clock.phase {
        Phase::Boot => boot(cx),
        Phase::Effect if cx.world.graphics.effects.is_playing() => return,
        // Neither the time nor the clicks of an effect count for the next frame.
        Phase::Effect => {
            cx.controls.drop_events();
            return finish_frame(cx);
        }
        Phase::BetweenFrames | Phase::Ended => {}
    }
    cx.clock.unspent = cx.clock.unspent.saturating_add(jiffies);
    while cx.clock.phase == Phase::BetweenFrames && cx.dialog.is_none() && cx.ending.is_none() {
        let length = cx.get(var::NEXT_FRAME_LENGTH).clamp(1, u16::MAX.into());
        let Some(left) = cx.clock.unspent.checked_sub(length as u16) else { return };
        // Less than a tick's worth is left, unless frames have just become shorter.
        cx.clock.unspent = left.min(jiffies);
        frame(cx, length);
    }
}

fn boot(cx: &mut Context) {
    cx.clock.phase = Phase::BetweenFrames;
    cx.clock.unspent = 0;
    cx.set(var::SOUND_CARD, cx.sound.card(cx.data));
    publish_subtitles(cx);
    corrections::before_boot(cx);
    scheduler::start_script(cx, BOOT_SCRIPT, Flags::default(), &[0]);
}

fn frame(cx: &mut Context, length: i32) {
    pass_time(cx, length);
    input::latch(cx);
    publish(cx);
    for _ in 0..MOST_LOADS {
        shelf::serve(cx);
        scheduler::run_all(cx);
        input::run_script(cx);
        sentences::run_next(cx);
        if cx.ending.is_some() {
            return;
        }
        if !cx.shelf.wants_load() {
            break;
        }
    }
    if cx.world.room.number == 0 {
        talk::step(cx);
        cx.world.graphics.show(cx.scene());
    } else {
        move_and_draw(cx, length);
    }
    if cx.world.graphics.effects.is_playing() {
        cx.clock.phase = Phase::Effect;
    } else {
        finish_frame(cx);
    }
}

fn pass_time(cx: &mut Context, length: i32) {
    cx.set(var::FRAME_LENGTH, length);
    for timer in var::TIMERS {
        cx.set(timer, cx.get(timer).wrapping_add(length));
    }
    let step = length.min(LONGEST_DELAY_STEP);
    cx.world.slots.pass_time(step);
    cx.world.talk.pass_time(step);
}

/// Tells the scripts what the engine knows.
fn publish(cx: &mut Context) {
    let mouse = match cx.controls.latched {
        Some(Event::Click { at, .. }) => at,
        _ => cx.controls.mouse,
    };
    let screen = &cx.world.graphics.screen;
    let in_room = (screen.room_top()..screen.room_bottom()).contains(&mouse.y);
    let room_y = if in_room { mouse.y - screen.room_top() } else { -1 };
    let room_mouse = Point::new(mouse.x + screen.scroll(), room_y);
    for (variable, value) in [
        (var::CAMERA_X, cx.world.camera.x()),
        (var::MESSAGE, cx.world.talk.progress().code()),
        (var::ROOM_MOUSE_X, room_mouse.x),
        (var::ROOM_MOUSE_Y, room_mouse.y),
        (var::MOUSE_X, mouse.x),
        (var::MOUSE_Y, mouse.y),
        (var::DEBUG_MODE, 0),
        (var::MUSIC_TIMER, cx.sound.music_timer(cx.data)),
    ] {
        cx.set(variable, value);
    }
    if cx.version() == Version::V6 {
        cx.set(var::LEFT_BUTTON, cx.controls.left_held.into());
        cx.set(var::RIGHT_BUTTON, cx.controls.right_held.into());
    }
    publish_subtitles(cx);
}

fn publish_subtitles(cx: &mut Context) {
    let shown = cx.host.settings.subtitles;
    if cx.scripts_choose_subtitles() {
        cx.set(var::SUBTITLES, (!shown).into());
    } else if cx.version() == Version::V6 && cx.world.subtitles.replace(shown) != Some(shown) {
        cx.set(var::SUBTITLES, shown.into());
    }
}

fn move_and_draw(cx: &mut Context, length: i32) {
    actors::walk_all(cx);
    camera::step(cx);
    cx.world.objects.latch();
    talk::step(cx);
    objects::redraw(cx);
    actors::draw_all(cx);
    cx.world.graphics.palette.step(length.max(cx.get(var::NEXT_FRAME_LENGTH)));
    if std::mem::take(&mut cx.world.room.fade_in_is_due) {
        cx.world.fade_in();
        cx.controls.drop_events();
    }
    if cx.world.cursor_counter > 0 {
        verbs::highlight(cx, cx.world.verbs.at(cx.controls.mouse));
    }
    cx.world.graphics.show(cx.scene());
    if cx.version() < Version::V6
        && let Some(sound) = cx.world.actors.take_sound(cx.world.room.number)
    {
        start_sound(cx, sound);
    }
}

fn finish_frame(cx: &mut Context) {
    cx.clock.phase = Phase::BetweenFrames;
    sound_step(cx);
    cx.world.camera.remember();
    cx.world.graphics.cursor.animate();
}

pub fn start_sound(cx: &mut Context, sound: i32) {
    cx.set(var::LAST_SOUND, sound);
    cx.sound.start(sound);
}

/// Starts what scripts have asked for since the last time, and moves the talker's mouth.
pub fn sound_step(cx: &mut Context) {
    if cx.sound.start_samples(cx.data) {
        cx.world.talk.sample_starts();
    }
    talk::follow_speech(cx);
    if let Some(result) = cx.sound.start_queued(cx.data) {
        cx.set(var::SOUND_RESULT, result);
    }
}
