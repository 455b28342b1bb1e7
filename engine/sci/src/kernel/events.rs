//! The calls by which scripts get input.

use super::input::{Event, kind, scan};
use super::{Call, Resume, Step};
use crate::exceptions::Remedy;
use crate::resource::Version;
use crate::vm::Selector;
use serde::{Deserialize, Serialize};

/// In GetEvent's mask: leave the event in the queue.
const PEEK: u16 = 0x8000;
/// Early interpreters leave this bit in every event's modifiers, and some games count on it.
const EARLY_MODIFIER: u16 = 0x0200;

/// GetEvent has found nothing and has waited a tick.
#[derive(Clone, Serialize, Deserialize)]
pub struct Polling;

impl Resume for Polling {
    fn resume(self, call: &mut Call) -> Step {
        let event = next_event(call);
        answer_with(call, event)
    }
}

pub fn get_event(call: &mut Call) -> Step {
    call.services.parsing.forget_event();
    let event = next_event(call);
    if event.is_none() && call.clock.poll() {
        return Step::wait(Polling);
    }
    answer_with(call, event)
}

fn next_event(call: &mut Call) -> Option<Event> {
    let mask = call.args.unsigned(0);
    // The innermost caller is the method that makes an event.
    let asker = call.callers.iter().nth(1);
    let remedy = asker.and_then(|frame| call.data.library.exceptions.remedy(frame));
    let only_looks = mask & PEEK != 0 || matches!(remedy, Some(Remedy::LeaveEvents));
    let event = if only_looks { call.input.peek(mask) } else { call.input.take(mask) };
    if event.is_none() {
        call.input.idle();
    }
    event
}

fn answer_with(call: &mut Call, found: Option<Event>) -> Step {
    super::sound::poll_all(call);
    let event = found.unwrap_or_else(|| call.input.no_event());
    let object = call.args.value(1);
    let always = if call.data.version <= Version::Sci01 { EARLY_MODIFIER } else { 0 };
    call.heap.set(object, Selector::Type, event.kind);
    call.heap.set(object, Selector::Message, event.message);
    call.heap.set(object, Selector::Modifiers, event.modifiers | always);
    call.heap.set(object, Selector::X, event.x);
    call.heap.set(object, Selector::Y, event.y);
    super::graphics::cursor::confine(call);
    Step::answer(found.is_some())
}

pub fn map_key_to_dir(call: &mut Call) -> Step {
    use scan::*;
    const DIRECTIONS: [u8; 9] = [CENTRE, UP, PAGE_UP, RIGHT, PAGE_DOWN, DOWN, END, LEFT, HOME];
    let event = call.args.value(0);
    if call.heap.unsigned(event, Selector::Type) != kind::KEY {
        return Step::Done;
    }
    let message = call.heap.unsigned(event, Selector::Message);
    let Some(direction) = DIRECTIONS.iter().position(|&key| u16::from(key) << 8 == message) else {
        return Step::answer(false);
    };
    let kept = if call.data.resources.features().adds_direction { kind::KEY } else { 0 };
    call.heap.set(event, Selector::Type, kind::DIRECTION | kept);
    call.heap.set(event, Selector::Message, direction);
    Step::answer(true)
}

pub fn have_mouse(_: &mut Call) -> Step {
    Step::answer(-1)
}

pub fn joystick(_: &mut Call) -> Step {
    Step::answer(0)
}
