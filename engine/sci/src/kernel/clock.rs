//! Game time, and the pace of the game.
//!
//! Instructions take no time: the clock moves only while the machine waits. These rules say when
//! it must, so that a game runs as on a fast machine of its day, and no faster.

use crate::exceptions::SpeedTest;
use serde::{Deserialize, Serialize};

pub const TICKS_A_SECOND: u64 = 60;
/// The shortest cycle. With shorter ones, the bugs of fast machines show.
pub const CYCLE_TICKS: u64 = 2;
/// Looks at the clock in one tick, from which a script is taken to be waiting for it.
const MOST_LOOKS: u16 = 200;
/// Empty polls in one cycle, from which a script is taken to be waiting for input.
const MOST_POLLS: u8 = 3;
/// Calls of Animate in one cycle, after which a script is taken to be running its own loop.
const MOST_ANIMATES: u8 = 4;
/// A speed test is over by now, even if the game stays in its room.
const LONGEST_TEST: u64 = 3 * TICKS_A_SECOND;

/// The clock counts ticks of a sixtieth of a second. A *beat* is the end of a cycle, or a Wait.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Clock {
    now: u64,
    /// Added to the ticks that scripts read, and to those that make the time of day.
    counter_offset: u16,
    day_offset: u64,
    /// When the last Wait and the last cycle ended, and when the last Animate began.
    last_wait: u64,
    last_cycle: u64,
    last_animate: u64,
    marks: u64,
    this_tick: ThisTick,
    since_beat: SinceBeat,
    test: Option<Test>,
    /// The scripts that have had their speed test.
    tested: Vec<u16>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct ThisTick {
    looks: u16,
    cycles: u8,
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct SinceBeat {
    polls: u8,
    animates: u8,
    has_cycled_cast: bool,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Test {
    kind: SpeedTest,
    room: u16,
    start: u64,
    is_odd_cycle: bool,
}

impl Clock {
    /// Ticks since the start. It never goes back.
    pub fn now(&self) -> u64 {
        self.now
    }

    /// How many Waits and cycles have ended.
    pub fn marks(&self) -> u64 {
        self.marks
    }

    /// Whether a script has kept the game in a loop of its own to wait for input.
    pub fn is_polling(&self) -> bool {
        self.since_beat.polls >= MOST_POLLS
    }

    pub(super) fn tick(&mut self) {
        self.now = self.now.wrapping_add(1);
        self.this_tick = ThisTick::default();
    }

    fn since(&self, then: u64) -> u64 {
        self.now.wrapping_sub(then)
    }

    /// The ticks that scripts read.
    pub(super) fn counter(&self) -> u16 {
        (self.now as u16).wrapping_add(self.counter_offset)
    }

    /// Seconds since the game's first noon.
    pub(super) fn seconds(&self) -> u64 {
        self.now.wrapping_add(self.day_offset) / TICKS_A_SECOND
    }

    /// Counts a look at the clock, and says whether it may be answered in this tick.
    pub(super) fn look(&mut self) -> bool {
        self.this_tick.looks = self.this_tick.looks.saturating_add(1);
        self.this_tick.looks < MOST_LOOKS
    }

    /// Counts a poll that found no event, and says whether it should wait a tick.
    pub(super) fn poll(&mut self) -> bool {
        self.since_beat.polls = self.since_beat.polls.saturating_add(1);
        self.is_polling()
    }

    /// Ends a Wait if its time has come, and returns the ticks since the last one ended.
    pub(super) fn end_wait(&mut self, ticks: u16) -> Option<u64> {
        let passed = Some(self.since(self.last_wait)).filter(|&passed| passed >= ticks.into())?;
        self.last_wait = self.now;
        self.marks = self.marks.wrapping_add(1);
        if ticks > 0 {
            self.since_beat = SinceBeat::default();
        }
        Some(passed)
    }

    /// Ends a cycle of at least this many ticks, if its time has come.
    pub(super) fn end_cycle(&mut self, ticks: u64, room: u16) -> bool {
        self.test = self.test.filter(|it| it.room == room && self.since(it.start) < LONGEST_TEST);
        let passed = self.since(self.last_cycle);
        let is_due = match self.test {
            None => passed >= ticks,
            Some(Test { kind: SpeedTest::Counting, .. }) => self.this_tick.cycles < 4,
            Some(Test { kind: SpeedTest::Timing, .. }) => self.this_tick.cycles < 8,
            Some(Test { is_odd_cycle, .. }) => passed > is_odd_cycle.into(),
        };
        if is_due {
            self.last_cycle = self.now;
            self.marks = self.marks.wrapping_add(1);
            self.this_tick.cycles = self.this_tick.cycles.saturating_add(1);
            self.since_beat = SinceBeat::default();
            self.test.iter_mut().for_each(|test| test.is_odd_cycle ^= true);
        }
        is_due
    }

    /// Says whether an Animate may start now. Those of a loop with no other pace must wait.
    pub fn begin_animate(&mut self, cycles_cast: bool) -> bool {
        let SinceBeat { animates, has_cycled_cast, .. } = self.since_beat;
        let is_looping = cycles_cast && has_cycled_cast || animates >= MOST_ANIMATES;
        if is_looping && self.since(self.last_animate) < CYCLE_TICKS {
            return false;
        }
        self.last_animate = self.now;
        self.since_beat.animates = animates.saturating_add(1);
        self.since_beat.has_cycled_cast |= cycles_cast;
        true
    }

    pub(super) fn has_tested(&self, script: u16) -> bool {
        self.tested.contains(&script)
    }

    /// Notes that a script has read the ticks for the first time, and starts its test if it is one.
    pub(super) fn first_look(&mut self, script: u16, test: Option<SpeedTest>, room: u16) {
        self.tested.push(script);
        if let Some(kind) = test {
            self.test = Some(Test { kind, room, start: self.now, is_odd_cycle: false });
            // The tests go wrong where the counter changes its sign.
            self.counter_offset = 1_u16.wrapping_sub(self.now as u16);
        }
    }

    pub(super) fn restart(&mut self) {
        self.test = None;
        self.tested.clear();
    }

    /// Has scripts read the times that they read when the game was saved.
    pub(super) fn restore(&mut self, saved: &Self) {
        let now = self.now;
        *self = Self {
            now,
            counter_offset: saved.counter().wrapping_sub(now as u16),
            day_offset: saved.now.wrapping_add(saved.day_offset).wrapping_sub(now),
            last_wait: now,
            last_cycle: now,
            last_animate: now,
            marks: self.marks.wrapping_add(1),
            tested: saved.tested.clone(),
            ..Self::default()
        };
    }
}
