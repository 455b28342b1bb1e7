//! The one message that is being spoken: its parts, their timing, and the talker's mouth.

use super::printing::{Channel, NARRATOR};
use crate::actor::Actor;
use crate::context::Context;
use crate::gfx::{Speech, Style};
use crate::resource::message::{self, Token};
use crate::resource::{Point, Version};
use crate::vm::messages::{self, escape};
use crate::vm::scheduler;
use crate::vm::slots::Flags;
use crate::vm::variables::var;
use serde::{Deserialize, Serialize};

/// The jiffies that any part stays, besides those for its characters.
const BASE_DELAY: i32 = 60;
/// Overhead text keeps its middle between these columns.
const OVERHEAD_COLUMNS: (i32, i32) = (80, 240);
const LOWEST_OVERHEAD_ROW: i32 = 160;

#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Progress {
    #[default]
    Silent,
    MoreToCome,
    LastPart,
}

impl Progress {
    /// As scripts see it.
    pub fn code(self) -> i32 {
        match self {
            Self::Silent => 0,
            Self::MoreToCome => 255,
            Self::LastPart => 1,
        }
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Talk {
    /// What has not been shown yet, expanded.
    rest: Vec<u8>,
    progress: Progress,
    delay: i32,
    colour: u8,
    /// The text stays on the screen, and the next message adds to it.
    keeps: bool,
    is_mouth_moving: bool,
    /// As the lip marks last had it.
    is_mouth_open: bool,
}

impl Talk {
    pub fn progress(&self) -> Progress {
        self.progress
    }

    pub fn pass_time(&mut self, jiffies: i32) {
        self.delay = self.delay.saturating_sub(jiffies).max(0);
    }

    pub fn sample_starts(&mut self) {
        self.is_mouth_open = true;
    }

    /// Takes the next part off the message, and notes what will follow it.
    fn next_part(&mut self) -> Vec<u8> {
        let end = message::shown(&self.rest).find_map(|(range, token)| match token {
            Token::Escape { code: code @ (escape::KEEP | escape::WAIT), .. } => Some((range, code)),
            _ => None,
        });
        let mut part = std::mem::take(&mut self.rest);
        self.progress = Progress::LastPart;
        self.keeps = false;
        if let Some((range, code)) = end {
            self.rest = part.split_off(range.end);
            part.truncate(range.start);
            self.keeps = code == escape::KEEP;
            self.progress = if self.keeps { Progress::Silent } else { Progress::MoreToCome };
        }
        part
    }
}

/// The talker's number, if that is an actor.
fn talker(cx: &Context) -> Option<i32> {
    let number = cx.get(var::TALKER);
    (number != 0 && cx.world.actors.get(number).is_some()).then_some(number)
}

fn is_here(cx: &Context, number: i32) -> bool {
    cx.world.actors.get(number).is_some_and(|actor| actor.room == cx.world.room.number)
}

fn mumbles(cx: &mut Context) -> bool {
    cx.world.printing.of(Channel::Speech).mumbles
}

#[derive(Clone, Copy)]
enum Mouth {
    Open,
    Shut,
}

fn move_mouth(cx: &mut Context, number: i32, mouth: Mouth) {
    let Some(actor) = cx.world.actors.get(number) else { return };
    let animation = match mouth {
        Mouth::Open => actor.animations.talk_start,
        Mouth::Shut => actor.animations.talk_stop,
    };
    if actor.animation == animation {
        return;
    }
    if actor.talk_script != 0 {
        let script = actor.talk_script.into();
        scheduler::start_script(cx, script, Flags::UNFREEZABLE, &[number, animation]);
    } else {
        cx.with_actor(number, |actor, stage| actor.start_animation(stage, animation));
    }
}

fn start_talking(cx: &mut Context) {
    if let Some(number) = talker(cx).filter(|&number| is_here(cx, number))
        && !mumbles(cx)
    {
        move_mouth(cx, number, Mouth::Open);
        cx.world.talk.is_mouth_moving = true;
    }
}

/// The current speaker says an expanded text. An actor in another room says nothing.
pub fn say(cx: &mut Context, text: Vec<u8>) {
    let speaker = cx.world.printing.speaker;
    if speaker != NARRATOR && !is_here(cx, speaker) {
        return;
    }
    if !cx.world.talk.keeps {
        end_message(cx);
    }
    cx.set(var::TALKER, speaker);
    start_talking(cx);
    let own_colour = cx.world.actors.get(speaker).map(|actor| actor.talk_colour);
    let talk = &mut cx.world.talk;
    talk.colour = own_colour.unwrap_or(cx.world.printing.of(Channel::Speech).colour);
    talk.rest = text;
    talk.delay = 0;
    talk.progress = Progress::MoreToCome;
    cx.set(var::MESSAGE, Progress::MoreToCome.code());
    step(cx);
}

/// Shows the next part or ends the message, when it is time.
pub fn step(cx: &mut Context) {
    let camera = &cx.world.camera;
    if camera.is_under_way() || camera.moved() != 0 || cx.world.talk.delay > 0 {
        return;
    }
    match cx.world.talk.progress {
        Progress::Silent => {}
        Progress::LastPart if cx.sound.is_speaking() => {}
        Progress::LastPart => end_message(cx),
        Progress::MoreToCome => show_part(cx),
    }
}

fn show_part(cx: &mut Context) {
    if cx.world.printing.of(Channel::Speech).is_overhead
        && let Some(actor) = talker(cx).and_then(|number| cx.world.actors.get(number))
    {
        cx.world.printing.of(Channel::Speech).position = overhead(cx, actor);
    }
    start_talking(cx);
    let continues = cx.world.talk.keeps;
    let part = cx.world.talk.next_part();
    let is_spoken = messages::sample(&part).is_some_and(|it| cx.sound.request_speech(cx.data, it));
    let drawn = cx.host.settings.subtitles || !(is_spoken || cx.sound.has_voice(cx.data));
    let scene = cx.scene();
    let settings = cx.world.printing.of(Channel::Speech);
    let style = Style { colour: cx.world.talk.colour, ..settings.style() };
    let graphics = &mut cx.world.graphics;
    let speech = Speech { continues, drawn };
    let characters = graphics.text.speak(&mut graphics.screen, scene, style, &part, speech);
    let reading_time = cx.get(var::CHARACTER_DELAY).saturating_mul(characters as i32);
    let at_full_speed = BASE_DELAY.saturating_add(reading_time);
    let percent = cx.host.settings.text_speed.clamp(1, 1000) as i32;
    cx.world.talk.delay = at_full_speed.saturating_mul(100) / percent;
    for (_, token) in message::shown(&part) {
        if let (Token::Escape { code: escape::ANIMATION, operand }, Some(number)) =
            (token, talker(cx))
        {
            cx.with_actor(number, |actor, stage| actor.start_animation(stage, operand.into()));
        }
    }
}

/// Where on the screen an actor's speech stands.
fn overhead(cx: &Context, actor: &Actor) -> Point {
    // Halfway between the offset and the offset scaled.
    let blend = |offset: i32, scale: u8| {
        let scaled = i32::from(scale) * offset / 255;
        scaled + (offset - scaled) / 2
    };
    let x = actor.position.x - cx.world.graphics.screen.scroll();
    let elevation = i32::from(actor.elevation);
    let y = actor.position.y - elevation;
    let height = i32::from(cx.get(var::TEXT_HEIGHT) as i16);
    let (x, y) = match cx.version() {
        Version::V6 => (
            x + blend(actor.text_offset.x, actor.scale_x),
            (y + blend(actor.text_offset.y, actor.scale_y)).min(LOWEST_OVERHEAD_ROW),
        ),
        _ if height >= 0 => (x, height),
        Version::V4 => (x, actor.position.y + elevation + height),
        Version::V5 => (x, y + blend(height, actor.scale_y)),
    };
    Point::new(x.clamp(OVERHEAD_COLUMNS.0, OVERHEAD_COLUMNS.1), y.max(1))
}

pub fn end_message(cx: &mut Context) {
    cx.sound.stop_speech();
    let talk = &mut cx.world.talk;
    talk.progress = Progress::Silent;
    talk.delay = 0;
    talk.keeps = false;
    talk.rest = Vec::new();
    if let Some(number) = talker(cx) {
        if is_here(cx, number) && std::mem::take(&mut cx.world.talk.is_mouth_moving) {
            move_mouth(cx, number, Mouth::Shut);
        }
        cx.set(var::TALKER, NARRATOR);
    }
    let scene = cx.scene();
    cx.world.graphics.screen.erase_speech(scene);
}

/// What the key that skips a line does.
pub fn skip_line(cx: &mut Context) {
    cx.world.talk.delay = 0;
    if cx.sound.is_speaking() {
        end_message(cx);
    }
}

/// Moves the talker's mouth with the speech sample, and ends the message with it.
pub fn follow_speech(cx: &mut Context) {
    let Some(lips) = cx.sound.lips(cx.data).filter(|_| cx.get(var::TALKER) != 0) else { return };
    if let Some(number) = talker(cx).filter(|&number| is_here(cx, number))
        && !mumbles(cx)
    {
        let is_open = lips.is_open && !lips.is_over;
        let was_open = std::mem::replace(&mut cx.world.talk.is_mouth_open, is_open);
        if lips.is_over || is_open != was_open {
            move_mouth(cx, number, if is_open { Mouth::Open } else { Mouth::Shut });
        }
    }
    if lips.is_over && (cx.world.talk.delay == 0 || !cx.host.settings.subtitles) {
        end_message(cx);
    }
}
