//! What a Gibberish Question adds to a typed one: falling money, hints, and the secret response.

use super::Rules;
use super::host::slot_after;
use crate::matcher;
use crate::question::Question;
use crate::state::{Channel, Phase, State, Tick, ticks};
use wayfarer_core::game::TICK_MS;

const HINT_TIMES: [Tick; 3] = [ticks(5_500), ticks(13_500), ticks(21_500)];
const NAMES_FOR_THE_RUDE: [&str; 8] = [
    "Soap Mouth",
    "Grumpy Boots",
    "Sore Loser",
    "Rude Turnip",
    "Bin Breath",
    "Sulky Socks",
    "Mr. Manners",
    "Naughty Step",
];

/// The value falls by a twentieth every one and a half seconds.
pub fn twentieths_left(state: &State) -> i32 {
    20u64.saturating_sub(state.ask.clock * u64::from(TICK_MS) / 1500) as i32
}

impl Rules<'_> {
    pub(super) fn run_gibberish(&mut self, question: &Question) {
        self.state.ask.clock += 1;
        let shown = self.state.ask.clues_at.len();
        if twentieths_left(self.state) == 0 {
            self.hush();
            self.effect("c06");
            self.give_up(question);
        } else if HINT_TIMES.get(shown).is_some_and(|&time| self.state.ask.clock >= time)
            && self.is_quiet()
        {
            self.state.ask.clues_at.push(self.state.now);
            self.effect("c80");
            self.say_own(question, &[5 + 2 * shown as i32, 6 + 2 * shown as i32]);
        }
    }

    /// The three pieces of music follow one another as the money falls.
    pub(super) fn gibberish_music(&mut self) {
        let first = 1 + (20 - twentieths_left(self.state)) / 7;
        let mut pieces: Vec<_> = (first..=3).map(|id| self.library.take("d42", id)).collect();
        pieces.retain(Option::is_some);
        if pieces.is_empty() { self.music(&["d42"]) } else { self.music_of(&pieces) }
    }

    pub(super) fn judge_gibberish(&mut self, question: &Question) {
        let score = matcher::score(&question.words, &self.state.typed);
        if score >= matcher::RIGHT {
            if !self.say_own(question, &[11, 12]) {
                self.say("c27");
            }
            self.say_own(question, &[13]);
            return self.award(question);
        }
        if matcher::is_secret_response(&self.state.typed) {
            return self.scold();
        }
        let wrong = slot_after("d21", self.state.ask.clues_at.len().min(3));
        if !((score >= matcher::CLOSE && self.say("d25")) || self.say(&wrong)) {
            self.say("c20");
        }
        self.penalise(question);
    }

    fn scold(&mut self) {
        let seat = self.state.seat;
        self.state.player_mut(seat).out = true;
        self.state.typed.clear();
        self.stop(Channel::Music);
        let count = self.state.career.secret_responses.min(2);
        self.state.career.secret_responses = count + 1;
        if count > 0 {
            let slot = slot_after("d70", count.into());
            self.say_take(&slot, 1);
            self.say_take(&slot, 2);
            return self.enter(if count == 1 { Phase::Scolding } else { Phase::Gone }, 2500);
        }
        self.say_take("d70", 1);
        let score = self.state.player(seat).score;
        let mut fine = if score < 20_000 { 50_000 } else { score };
        if self.roll(10) < 6 {
            self.say_take("d70", 2);
            fine = fine.saturating_add(100_000);
        }
        self.pay(seat, -fine);
        if self.roll(10) < 6 {
            self.say_take("d70", 3);
            let name = NAMES_FOR_THE_RUDE[self.roll(NAMES_FOR_THE_RUDE.len())];
            self.state.player_mut(seat).name = name.into();
        }
        self.say_take("d70", 4);
        self.enter(Phase::Scolding, 2500);
    }
}
