//! The box in which a player types an answer.

use super::{Action, Rules};
use crate::question::Question;
use crate::state::{Phase, Seat, State, Tick, ticks};

const ALPHABET: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
const PROMPT: Tick = ticks(5_000);
const IDLE: Tick = ticks(10_000);

/// Typing ends after 30 seconds, or after 10 without a key.
pub fn typing_ends(state: &State) -> Tick {
    state.until.min(state.typed_at + IDLE)
}

impl Rules<'_> {
    pub(super) fn start_typing(&mut self, seat: Seat) {
        self.state.seat = seat;
        self.state.typed.clear();
        self.state.typed_at = self.state.now;
        self.effect("c79");
        self.enter(Phase::Typing, 30_000);
    }

    pub(super) fn advance_typing(&mut self, question: &Question) {
        if self.state.now >= typing_ends(self.state) {
            self.time_out(question);
        } else if self.state.now == self.state.typed_at + PROMPT {
            self.effect("c90");
            if question.is_gibberish() {
                self.say(if self.state.typed.is_empty() { "d15" } else { "d14" });
            }
        }
    }

    pub(super) fn act_in_typing(&mut self, question: &Question, action: Action) {
        if action == Action::Confirm {
            self.hush();
            self.effect("c94");
            self.judge_typed(question);
        } else if self.edit(action, if question.is_gibberish() { 98 } else { 64 }) {
            self.state.typed_at = self.state.now;
        }
    }

    /// Applies an action to the typed text, and says whether it was one that edits.
    pub(super) fn edit(&mut self, action: Action, longest: usize) -> bool {
        let typed = &mut self.state.typed;
        match action {
            Action::Type(c) if !c.is_control() && typed.chars().count() < longest => typed.push(c),
            Action::Erase => drop(typed.pop()),
            Action::Turn(step) => {
                let at = typed.pop().and_then(|last| ALPHABET.find(last));
                let count = ALPHABET.len() as i8;
                let next = at.map_or(0, |at| (at as i8 + step).rem_euclid(count) as usize);
                typed.push_str(&ALPHABET[next..=next]);
            }
            _ => return false,
        }
        self.effect(if action == Action::Erase { "c91" } else { "c89" });
        true
    }
}
