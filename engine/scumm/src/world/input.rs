//! What a frame does with the player's next click or key.

use super::{World, talk};
use crate::context::Context;
use crate::controls::{Event, LEFT, RIGHT, code};
use crate::corrections;
use crate::dialog::Dialog;
use crate::resource::{Title, Version};
use crate::vm::variables::var;
use crate::vm::{cutscenes, scheduler};

/// The input script's first argument.
const ON_VERB: i32 = 1;
const IN_ROOM: i32 = 2;
const KEY: i32 = 4;
/// In jiffies for each character.
const SLOWEST_TEXT: i32 = 9;

/// The dialog that a key opens. F5 always works, since our saves fit any moment.
pub fn dialog_of(world: &World, key: i32) -> Option<Dialog> {
    let is = |variable| key != 0 && world.variables.get(variable) == key;
    if is(var::PAUSE_KEY) {
        Some(Dialog::Pause)
    } else if is(var::RESTART_KEY) {
        Some(Dialog::Restart)
    } else {
        (is(var::MENU_KEY) || key == code::F5).then(Dialog::saves)
    }
}

/// Takes one event. The keys that the engine itself knows act at once.
pub fn latch(cx: &mut Context) {
    cx.controls.latched = match cx.controls.next_event() {
        Some(Event::Key(key)) => interpret(cx, key),
        click => click,
    };
}

fn interpret(cx: &mut Context, key: i32) -> Option<Event> {
    let click = |button| Some(Event::Click { button, at: cx.controls.mouse });
    match key {
        code::ESCAPE if cx.get(var::SKIP_KEY) != 0 => {
            cutscenes::skip(cx);
            Some(Event::Key(cx.get(var::SKIP_KEY)))
        }
        code::FULL_STOP if cx.version() == Version::V4 || cx.get(var::SKIP_LINE_KEY) != 0 => {
            talk::skip_line(cx);
            None
        }
        _ if let Some(dialog) = dialog_of(cx.world, key) => {
            *cx.dialog = Some(dialog);
            None
        }
        code::PLUS | code::MINUS => {
            let change = if key == code::PLUS { -1 } else { 1 };
            let delay = cx.get(var::CHARACTER_DELAY).saturating_add(change);
            cx.set(var::CHARACTER_DELAY, delay.clamp(0, SLOWEST_TEXT));
            None
        }
        code::ENTER if cx.world.cursor_counter > 0 => click(LEFT),
        code::TAB if cx.world.cursor_counter > 0 => click(RIGHT),
        _ => Some(Event::Key(key)),
    }
}

/// Hands the event to the input script, if scripts want input.
pub fn run_script(cx: &mut Context) {
    let Some(event) = cx.controls.latched.take().filter(|_| cx.world.input_counter > 0) else {
        return;
    };
    let World { verbs, graphics, .. } = &*cx.world;
    let arguments = match event {
        Event::Key(key) => match verbs.with_key(key) {
            Some(verb) => [ON_VERB, verb, LEFT],
            None => [KEY, keypad_code(cx, key).unwrap_or(key), LEFT],
        },
        Event::Click { button, .. } if cx.is(Title::SamAndMax) => [IN_ROOM, 0, button],
        Event::Click { button, at } => {
            let verb = verbs.number_at(at);
            let room_rows = graphics.screen.room_top()..graphics.screen.room_bottom();
            [if verb == 0 && room_rows.contains(&at.y) { IN_ROOM } else { ON_VERB }, verb, button]
        }
    };
    scheduler::run_hook(cx, var::INPUT_SCRIPT, &arguments);
}

/// Fist fights are fought on the keypad.
fn keypad_code(cx: &Context, key: i32) -> Option<i32> {
    let digit = usize::try_from(key.checked_sub(b'1'.into())?).ok()?;
    code::KEYPAD.get(digit).copied().filter(|_| corrections::digits_are_keypad(cx.data.edition))
}
