//! The calls that change colours.

use super::{Waiting, parts, view};
use crate::gfx::format::Palette;
use crate::kernel::Args;
use crate::kernel::{Call, Step};
use std::ops::Range;

const APPLY: i16 = 1;
const SET_FLAGS: i16 = 2;
const CLEAR_FLAGS: i16 = 3;
const SET_INTENSITY: i16 = 4;
const FIND_COLOUR: i16 = 5;
const CYCLE: i16 = 6;
const SAVE: i16 = 7;
const RESTORE: i16 = 8;

const VARY_START: i16 = 0;
const VARY_REVERSE: i16 = 1;
const VARY_PROGRESS: i16 = 2;
const VARY_END: i16 = 3;
const VARY_TARGET: i16 = 4;
const VARY_PERIOD: i16 = 5;
const VARY_PAUSE: i16 = 6;

/// The mode in which a palette overwrites entries that are in use.
const FORCED: i16 = 2;
/// The index that is remapped unless a fan game names another.
const SHADOW: u8 = 254;
/// The size of a palette in a script's memory.
const BYTES: usize = 1024;

/// The entries that two arguments name. Black and white are never among them.
fn entries(args: Args) -> Range<usize> {
    let [from, to] = [0, 1].map(|index| usize::from(args.unsigned(index).clamp(1, 255)));
    from..to
}

pub fn palette(call: &mut Call) -> Step {
    let operation = call.args.signed(0);
    let args = call.args.skip(1);
    let assets = &call.data.graphics;
    let moment = call.screen.moment();
    let colours = &mut call.screen.colours;
    let bits = args.signed_or(2, 0) as u8;
    match operation {
        CYCLE => return cycle(call, args),
        APPLY | SET_INTENSITY if !assets.rules.is_vga() => {}
        APPLY => {
            if let Some(palette) = assets.palette(args.unsigned(0)) {
                colours.apply(&palette, args.signed_or(1, 0) == FORCED, moment);
            }
        }
        SET_FLAGS => colours.change_flags(entries(args), |flags| flags | bits),
        CLEAR_FLAGS => colours.change_flags(entries(args), |flags| flags & !bits),
        SET_INTENSITY => {
            let sends = args.signed_or(3, 0) == 0;
            if sends && !colours.pace.may_fade(moment.now, call.clock.marks()) {
                return Step::Again;
            }
            colours.set_intensity(entries(args), args.signed(2) as u8);
            if sends {
                colours.send();
            }
        }
        FIND_COLOUR => {
            return Step::answer(colours.nearest([0, 1, 2].map(|part| args.signed(part) as u8)));
        }
        SAVE => {
            let block = call.heap.allocate(BYTES);
            call.heap.set_bytes(block, colours.system().entries().as_flattened());
            return Step::answer(block);
        }
        RESTORE => {
            let block = args.value(0);
            if block.is_pointer() {
                let mut palette = Palette::from_bytes(&call.heap.bytes(block, BYTES));
                palette.entries_mut()[0] = [0; 4];
                colours.apply(&palette, true, moment);
            }
            return Step::answer(block);
        }
        _ => return call.unknown(operation),
    }
    Step::Done
}

fn cycle(call: &mut Call, args: Args) -> Step {
    /// The first of the entries that are the flashing lights on Police Quest's titles.
    const LIGHTS: u8 = 208;
    let rules = &call.data.graphics.rules;
    let now = call.screen.now();
    let colours = &mut call.screen.colours;
    let mut highest_moved = None;
    for first in (0..args.count()).step_by(3).filter(|_| rules.is_vga()) {
        let range = args.signed(first) as u8..args.signed(first + 1) as u8;
        if colours.cycle(range.clone(), args.signed(first + 2), now) {
            highest_moved = highest_moved.max(Some(range.start));
        }
    }
    if highest_moved.is_some() {
        colours.send();
    }
    let room = call.heap.room_number();
    let on_title = (rules.is_game("pq1sci") && room == 1) || (rules.is_game("pq3") && room == 2);
    let is_clock = rules.is_game("sq4") && !call.data.resources.edition().is_cd;
    if (on_title && highest_moved >= Some(LIGHTS))
        || (is_clock && colours.pace.cycling_takes_tick())
    {
        return Step::wait(Waiting::Tick);
    }
    Step::Done
}

pub fn assert_palette(call: &mut Call) -> Step {
    let number = call.args.unsigned(0);
    if let Some(palette) = &view(call, number).palette {
        let screen = &mut *call.screen;
        screen.colours.apply_view(number, palette, true, screen.moment());
    }
    Step::Done
}

pub fn pal_vary(call: &mut Call) -> Step {
    let operation = call.args.signed(0);
    let args = call.args.skip(1);
    let (screen, assets) = parts(call);
    let moment = screen.moment();
    let colours = &mut screen.colours;
    let active = colours.vary.is_active();
    let given = |index| Some(args.signed_or(index, -1)).filter(|&value| value != -1);
    match operation {
        VARY_START => {
            if let Some(target) = assets.palette(args.unsigned(0)).filter(|_| !active) {
                let (stop, direction) = (args.signed_or(2, 64), args.signed_or(3, 1));
                colours.vary.start(
                    colours.system().clone(),
                    target,
                    args.unsigned(1),
                    stop,
                    direction,
                );
                return Step::answer(-1);
            }
        }
        VARY_REVERSE if !active => {}
        VARY_REVERSE => {
            colours.vary.reverse(
                given(0).map(|period| period as u16),
                args.signed_or(1, 0),
                given(2),
            );
            return Step::answer(colours.vary.progress());
        }
        VARY_PROGRESS => return Step::answer(colours.vary.progress()),
        VARY_END => colours.vary.end(),
        VARY_TARGET => {
            if let Some(palette) = assets.palette(args.unsigned(0)) {
                colours.add_to_vary_target(&palette, moment);
            }
            return Step::answer(colours.vary.progress());
        }
        VARY_PERIOD => colours.vary.set_period(args.unsigned(0)),
        VARY_PAUSE => colours.vary.pause(!args.value(0).is_null()),
        _ => return call.unknown(operation),
    }
    Step::answer(0)
}

pub fn remap_colors(call: &mut Call) -> Step {
    let args = call.args;
    let byte = |index| args.signed(index) as u8;
    let colours = &mut call.screen.colours;
    // The fans' interpreter numbers the operations from 1.
    match (call.data.resources.features().fan_extensions, args.signed(0)) {
        (false, 0) => colours.remap_by_percent(SHADOW, args.unsigned(1)),
        (true, 1) => colours.remap_by_percent(byte(1), args.unsigned(2)),
        (false, 1) | (true, 2) => colours.remap_by_range(SHADOW, byte(1)..=byte(2), byte(3)),
        _ => {}
    }
    Step::Done
}

/// The odds and ends that the fans' interpreter adds.
pub fn kawa_hacks(call: &mut Call) -> Step {
    const REPORT: i16 = 0;
    const INVERT: i16 = 1;
    const SET_TITLE: i16 = 2;
    const IS_DEBUGGING: i16 = 3;
    let args = call.args;
    match args.signed(0) {
        REPORT => log::info!("the game says: {}", call.heap.string(args.value(1)).escape_ascii()),
        INVERT => {
            let screen = &mut *call.screen;
            let mut palette = screen.colours.system().clone();
            let range = usize::from(args.unsigned(1))..=usize::from(args.unsigned(2).min(255));
            for [_, rgb @ ..] in palette.entries_mut().get_mut(range).unwrap_or_default() {
                *rgb = rgb.map(|part| !part);
            }
            screen.colours.apply(&palette, true, screen.moment());
        }
        SET_TITLE => {}
        IS_DEBUGGING => return Step::answer(IS_DEBUGGING),
        _ => return Step::answer(0),
    }
    Step::Done
}
