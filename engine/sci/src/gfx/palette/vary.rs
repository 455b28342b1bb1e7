//! PalVary: SCI1.1's slow change from one palette to another, for dusk and dawn.

use crate::gfx::format::Palette;
use serde::{Deserialize, Serialize};

/// The step at which the target is reached.
const LAST_STEP: i16 = 64;

/// A change of palette. Its timer only counts, and the steps are taken when actors are next drawn.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Vary {
    active: bool,
    origin: Palette,
    target: Palette,
    step: i16,
    stop: i16,
    direction: i16,
    period: u16,
    pauses: u16,
    /// How often the timer has fired since steps were last taken.
    fired: u16,
    /// Ticks until the timer fires, while it runs.
    timer: Option<u16>,
    /// A change at once was asked for, and the timer has not fired since.
    imminent: bool,
}

impl Vary {
    pub fn is_active(&self) -> bool {
        self.active
    }

    /// Whether a new picture should wait a tick, so as not to flash in the old colours.
    pub fn is_imminent(&self) -> bool {
        self.imminent && self.active && self.pauses == 0
    }

    /// The step, negative while it goes back.
    pub fn progress(&self) -> i16 {
        if self.direction < 0 { self.step.wrapping_neg() } else { self.step }
    }

    pub fn start(
        &mut self,
        origin: Palette,
        target: Palette,
        period: u16,
        stop: i16,
        direction: i16,
    ) {
        let direction = if period == 0 { stop } else { direction };
        *self = Self { active: true, origin, target, step: 1, stop, direction, period, ..*self };
        self.fired = 0;
        self.imminent = period == 0;
        self.restart_timer();
    }

    /// What is not given stays as it is.
    pub fn reverse(&mut self, period: Option<u16>, stop: i16, direction: Option<i16>) {
        self.step = self.step.min(LAST_STEP);
        self.period = period.unwrap_or(self.period);
        self.stop = stop;
        self.direction = match self.period {
            0 => stop.wrapping_sub(self.step),
            _ => direction.unwrap_or(self.direction).wrapping_neg(),
        };
        self.imminent = self.period == 0;
        self.restart_timer();
    }

    /// The colours stay as they are.
    pub fn end(&mut self) {
        self.timer = None;
        self.active = false;
    }

    pub fn set_period(&mut self, period: u16) {
        self.period = period;
        if self.step != self.stop {
            self.restart_timer();
        }
    }

    pub fn pause(&mut self, paused: bool) {
        if self.active {
            self.pauses = self.pauses.saturating_add_signed(if paused { 1 } else { -1 });
        }
    }

    pub fn set_target(&mut self, target: Palette) {
        self.target = target;
    }

    pub(super) fn add_to_origin(&mut self, palette: &Palette) {
        self.origin.overlay(palette, 1);
    }

    pub(super) fn add_to_target(&mut self, palette: &Palette) {
        self.target.overlay(palette, 1);
    }

    fn restart_timer(&mut self) {
        self.timer = Some(self.period.max(1));
    }

    pub fn tick(&mut self) {
        match self.timer {
            None => {}
            Some(left @ 2..) => self.timer = Some(left - 1),
            Some(_) => {
                self.fired = self.fired.saturating_add((self.pauses == 0).into());
                self.imminent = false;
                self.restart_timer();
            }
        }
    }

    /// Returns whether there were any to take.
    pub(super) fn take_steps(&mut self) -> bool {
        let fired = std::mem::take(&mut self.fired);
        if fired == 0 {
            return false;
        }
        let change = i64::from(fired) * i64::from(self.direction);
        let (step, stop) = (i64::from(self.step) + change, i64::from(self.stop));
        self.step = if change > 0 { step.min(stop) } else { step.max(stop) } as i16;
        true
    }

    pub(super) fn blend_into(&mut self, system: &mut Palette) {
        let ends = self.origin.entries().iter().zip(self.target.entries());
        for (entry, (origin, target)) in system.entries_mut().iter_mut().zip(ends) {
            for part in 1..4 {
                let distance = i32::from(target[part]) - i32::from(origin[part]);
                let covered = distance * i32::from(self.step) / i32::from(LAST_STEP);
                entry[part] = origin[part].wrapping_add(covered as u8);
            }
        }
        if self.step == self.stop {
            self.timer = None;
        }
        self.active &= self.step != 0;
    }

    /// The same after a script's RestoreGame.
    pub(super) fn restored(&self) -> Self {
        let mut restored = Self { fired: 0, timer: None, imminent: false, ..self.clone() };
        if restored.active {
            restored.restart_timer();
        }
        restored
    }
}
