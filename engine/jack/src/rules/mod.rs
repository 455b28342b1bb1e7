//! The rules of the show: how one tick and its inputs change the state.

mod ask;
mod attack;
mod category;
mod flow;
mod gibberish;
mod host;
mod input;
mod menu;
mod sort;
mod typing;

pub use attack::{candidate, position};
pub use menu::menu;
pub use typing::typing_ends;

use super::format::header::{Name, kind};
use super::library::Library;
use super::question::Question;
use super::state::{Phase, Seat, State, Tick, ticks};
use input::Action;
use rand::RngExt;
use std::sync::Arc;
use wayfarer_core::Result;
use wayfarer_core::game::Slot;

/// What the rules ask of the program that runs the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wish {
    Save,
    Load,
    Quit,
}

pub struct Rules<'a> {
    pub state: &'a mut State,
    pub library: &'a Library,
    pub slots: &'a [Slot],
    pub faults: &'a mut wayfarer_core::game::Faults,
    pub wishes: &'a mut Vec<Wish>,
}

/// What the question is worth now: for each item of a DisOrDat, and each buzz of a Jack Attack.
pub fn value(state: &State, question: &Question) -> i32 {
    let round = 1 + i32::from(state.progress.round_two);
    match question.header.kind {
        kind::GIBBERISH => 250 * round * gibberish::twentieths_left(state),
        kind::DIS_OR_DAT => 500 * round,
        kind::JACK_ATTACK => 2000,
        kind::FIBER_OPTIC | kind::CELEBRITY => 5000,
        _ => 1000 * round * i32::from(question.header.level.clamp(1, 3)),
    }
}

impl Rules<'_> {
    pub fn tick(&mut self) {
        if !self.state.paused {
            self.state.now += 1;
            let now = self.state.now;
            self.state.sounds.retain(|sound| sound.end.is_none_or(|end| now < end));
        }
        for input in std::mem::take(&mut self.state.inputs) {
            self.take(input);
        }
        if !self.state.paused {
            self.advance();
        }
    }

    /// Does what the passing of time calls for.
    fn advance(&mut self) {
        use Phase::*;
        match (self.state.phase, self.library.current(self.state)) {
            (Players | Name | Length | HighScores | Gone, _) => self.advance_menu(),
            (Opening | Round | Call | Number | Bumper | Title | Rules | Picked | Results, _) => {
                if self.is_done() {
                    self.leave_card();
                }
            }
            (Category, _) => self.advance_category(),
            (_, None) => self.next_entry(),
            (Sorting | Sorted, Some(question)) => self.advance_sort(&question),
            (Attack | Hit, Some(question)) => self.advance_attack(&question),
            (_, Some(question)) => self.advance_ask(&question),
        }
    }

    fn act(&mut self, action: Action) {
        use Phase::*;
        if self.act_in_menu(action) {
            return;
        }
        let skips = matches!(action, Action::Skip | Action::Confirm);
        match (self.state.phase, self.library.current(self.state)) {
            (phase, _) if skips && (phase.is_card() || phase == Results) => {
                self.hush();
                if phase == Rules && self.question_kind() == Some(kind::JACK_ATTACK) {
                    self.say("e05");
                }
                self.leave_card();
            }
            (Right | Wrong | Suspense | Reveal | Sorted, _) if action == Action::Skip => {
                self.hush();
                self.state.until = self.state.now;
            }
            (Category, _) => self.act_in_category(action),
            (Sorting, Some(question)) => self.act_in_sort(&question, action),
            (Attack, Some(question)) => self.act_in_attack(&question, action),
            (_, Some(question)) => self.act_in_ask(&question, action),
            (_, None) => {}
        }
    }

    /// Begins a phase whose timer runs for `ms`.
    fn enter(&mut self, phase: Phase, ms: u32) {
        let state = &mut *self.state;
        (state.phase, state.since, state.until) = (phase, state.now, state.now + ticks(ms));
    }

    fn is_late(&self) -> bool {
        self.state.now >= self.state.until
    }

    fn is_quiet(&self) -> bool {
        self.state.quiet_at() == self.state.now
    }

    /// The phase's time is up, and the host has finished.
    fn is_done(&self) -> bool {
        self.is_late() && self.is_quiet()
    }

    fn question_kind(&self) -> Option<u8> {
        self.library.current(self.state).map(|question| question.header.kind)
    }

    fn pay(&mut self, seat: Seat, amount: i32) {
        let now: Tick = self.state.now;
        let player = self.state.player_mut(seat);
        player.score = player.score.saturating_add(amount);
        player.change = Some((amount, now));
    }

    /// A number below `count`, or 0 if there is none.
    fn roll(&mut self, count: usize) -> usize {
        // Drawn as a u32, so that the result is the same on every word size.
        self.state.random.random_range(0..count.max(1) as u32) as usize
    }

    fn pick<T: Clone>(&mut self, among: &[T]) -> Option<T> {
        among.get(self.roll(among.len())).cloned()
    }

    fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.roll(last + 1));
        }
    }

    fn load(&mut self, name: Name) -> Option<Arc<Question>> {
        self.survive(self.library.question(self.state.floor, name))
    }

    /// Records a fault in the game's data, which play then goes past.
    fn survive<T>(&mut self, result: Result<T>) -> Option<T> {
        result.map_err(|error| self.faults.record(error)).ok()
    }
}
