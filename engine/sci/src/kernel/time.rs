//! The calls that read the clock and wait for it.

use super::clock::CYCLE_TICKS;
use super::{Call, Step};
use crate::exceptions::{Remedy, SpeedTest};
use crate::resource::Version;
use crate::vm::{Selector, global};

/// Every game starts at noon on the first day of this year.
const FIRST_YEAR: u64 = 1993;
const NOON: u64 = 12 * 3600;
const SECONDS_A_DAY: u64 = 24 * 3600;

pub fn wait(call: &mut Call) -> Step {
    call.clock.end_wait(call.args.unsigned(0)).map_or(Step::Again, Step::answer)
}

/// With the argument 0, which every game's main loop passes once, this also ends a cycle.
pub fn game_is_restarting(call: &mut Call) -> Step {
    let flag = *call.restarted;
    if call.args.get(0).is_some_and(|value| value.is_null()) {
        if !call.clock.end_cycle(cycle_ticks(call), call.heap.room_number()) {
            return Step::Again;
        }
        *call.restarted = 0;
    }
    Step::answer(flag)
}

fn cycle_ticks(call: &Call) -> u64 {
    let cast = || call.heap.unsigned(call.heap.global(global::CAST), Selector::Size);
    let slow = call.data.library.exceptions.at(call.heap.room_number()).find_map(|it| match *it {
        Remedy::SlowRoom { ticks, unless_cast } if unless_cast == 0 || cast() != unless_cast => {
            Some(ticks.into())
        }
        _ => None,
    });
    slow.unwrap_or(CYCLE_TICKS)
}

pub fn get_time(call: &mut Call) -> Step {
    if !call.clock.look() {
        return Step::Again;
    }
    let seconds = call.clock.seconds() + NOON;
    let (hour, minute, second) = (seconds / 3600 % 24, seconds / 60 % 60, seconds % 60);
    match call.args.signed_or(0, 0) {
        0 => {
            notice_speed_test(call);
            Step::answer(call.clock.counter())
        }
        1 => Step::answer(((hour + 11) % 12 + 1) << 12 | minute << 6 | second),
        2 => Step::answer((hour << 11) | (minute << 5) | (second / 2)),
        3 => {
            let (year, month, day) = date(seconds / SECONDS_A_DAY);
            let base = if call.data.version == Version::Sci0Late { 1920 } else { 1980 };
            Step::answer((year - base) << 9 | month << 5 | day)
        }
        other => call.unknown(other),
    }
}

fn notice_speed_test(call: &mut Call) {
    let Some(script) = call.callers.iter().next().map(|caller| caller.script_number) else {
        return;
    };
    if call.clock.has_tested(script) {
        return;
    }
    let library = &call.data.library;
    let test = |it: &Remedy| if let Remedy::Measures(kind) = *it { Some(kind) } else { None };
    let kind = if library.exceptions.all().any(|remedy| test(remedy).is_some()) {
        library.exceptions.at(script).find_map(test)
    } else {
        let objects = library.script(script).map_or(&[][..], |file| &file.objects);
        let mut names = objects.iter().map(|object| object.name.to_ascii_lowercase());
        let is_test = names.any(|it| it.starts_with("speedtest") || it.starts_with("speedcheck"));
        is_test.then_some(SpeedTest::Counting)
    };
    call.clock.first_look(script, kind, call.heap.room_number());
}

/// The year, month and day this many days after the first.
fn date(days: u64) -> (u64, u64, u64) {
    const DAYS_IN_FOUR_YEARS: u64 = 4 * 365 + 1;
    let mut year = FIRST_YEAR + days / DAYS_IN_FOUR_YEARS * 4;
    let mut day = days % DAYS_IN_FOUR_YEARS;
    loop {
        let february = if year.is_multiple_of(4) { 29 } else { 28 };
        for (month, length) in (1..).zip([31, february, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31]) {
            if day < length {
                return (year, month, day + 1);
            }
            day -= length;
        }
        year += 1;
    }
}

#[test]
fn days_are_counted_through_leap_years() {
    assert_eq!(date(0), (1993, 1, 1));
    assert_eq!(date(364), (1993, 12, 31));
    assert_eq!(date(3 * 365 + 59), (1996, 2, 29));
    assert_eq!(date(4 * 365 + 1), (1997, 1, 1));
}
