//! Scripts time some colour effects by how long the calls took on Sierra's machines.

use serde::{Deserialize, Serialize};

/// The least time between two steps of a fade.
const FADE_TICKS: u64 = 2;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Pace {
    /// When a script last sent intensities, and how often scripts had waited by then.
    last_fade: Option<(u64, u64)>,
    cycle_calls: u8,
}

impl Pace {
    /// Whether a step of a fade may go ahead. In a loop with no wait of its own, not at once.
    pub fn may_fade(&mut self, now: u64, waits: u64) -> bool {
        let hasty =
            |(then, earlier): (u64, u64)| earlier == waits && now.saturating_sub(then) < FADE_TICKS;
        if self.last_fade.is_some_and(hasty) {
            return false;
        }
        self.last_fade = Some((now, waits));
        true
    }

    /// For a game that uses cycling as a clock of 10 ms: three calls in five take a tick.
    pub fn cycling_takes_tick(&mut self) -> bool {
        self.cycle_calls = self.cycle_calls % 5 + 1;
        self.cycle_calls % 2 == 1
    }
}
