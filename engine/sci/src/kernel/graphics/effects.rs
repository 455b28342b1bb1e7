//! Effects on the whole screen: shaking, videos, and showing another map.

use super::{Waiting, keys};
use crate::gfx::monitor::Source;
use crate::gfx::video;
use crate::kernel::input::kind::{KEY, RELEASE};
use crate::kernel::input::{CONTROL, SHIFT};
use crate::kernel::{Call, Step};

/// The modifiers that the right and the middle button add.
const OTHER_BUTTONS: u16 = SHIFT | CONTROL;

pub fn show(call: &mut Call) -> Step {
    let source = match call.args.signed(0) {
        1 => Source::Colours,
        2 => Source::Priority,
        3 | 4 => Source::Control,
        _ => return Step::Done,
    };
    let screen = &mut *call.screen;
    screen.monitor.set_source(&screen.maps, source);
    Step::Done
}

pub fn shake_screen(call: &mut Call) -> Step {
    let count = call.args.signed_or(0, 1).max(0) as u16;
    call.screen.monitor.start_shaking(count, call.args.signed_or(1, 1));
    keep_shaking(call)
}

pub(super) fn keep_shaking(call: &mut Call) -> Step {
    if call.screen.monitor.is_shaking() { Step::wait(Waiting::Shake) } else { Step::Done }
}

pub fn show_movie(call: &mut Call) -> Step {
    // A number comes first in the form for Windows.
    if !call.args.value(0).is_pointer() {
        return Step::Done;
    }
    let name = file_name(call);
    let delay = call.args.unsigned(1);
    let file = call.data.graphics.video(&name);
    match file.and_then(|file| video::start(call.screen, &file, delay)) {
        Ok(()) => keep_playing(call),
        Err(cause) => {
            call.missing(cause.within(name.escape_debug()));
            Step::Done
        }
    }
}

fn file_name(call: &Call) -> String {
    String::from_utf8_lossy(&call.heap.string(call.args.value(0))).into_owned()
}

pub(super) fn keep_playing(call: &mut Call) -> Step {
    let mut skipped = false;
    while let Some(event) = call.input.take(u16::MAX) {
        skipped |= event.kind == KEY && event.message == keys::ESCAPE;
        skipped |= event.kind == RELEASE && event.modifiers & OTHER_BUTTONS == 0;
    }
    if !skipped {
        let name = file_name(call);
        let file = call.data.graphics.video(&name);
        match file.and_then(|file| video::advance(call.screen, &file)) {
            Ok(true) => return Step::wait(Waiting::Video),
            Ok(false) => {}
            Err(cause) => call.missing(cause.within(name.escape_debug())),
        }
    }
    video::end(call.screen);
    Step::Done
}
