//! Telling players which keys or gamepad buttons do something now.

use super::Screen;
use super::widgets::WHITE;
use crate::state::{Phase, Seat};

impl Screen<'_> {
    pub(super) fn prompt(&mut self) {
        let text = self.prompt_text();
        let is_low = !has_desks(self.state.phase);
        self.keyed_line(&text, 16.0, (320.0, if is_low { 456.0 } else { 374.0 }), WHITE);
    }

    fn prompt_text(&self) -> String {
        use Phase::*;
        let state = self.state;
        let name = self.name(state.seat);
        let by_device = |keyboard, pad| self.by_device(keyboard, pad);
        let numbers = |count| self.number_keys(count);
        let buzzers = self.buzzer_keys();
        let skip = format!("{} to skip", by_device("[Space]", "[A]"));
        let has_choices = self.question.is_some_and(|question| question.has_choices());
        match state.phase {
            Players | Length | HighScores => {
                by_device("Press a number, or [↑][↓] and [Enter]", "[↑][↓] and [A]").into()
            }
            Name | Typing if state.uses_pad => {
                "[↑][↓] letter   [→] add   [←] erase   [A] done".into()
            }
            Name => "Type a name, then [Enter]".into(),
            Typing => format!("{name}: type the answer, then [Enter]"),
            Opening => format!("{skip}     {} to pause", by_device("[Esc]", "[Start]")),
            Rules => format!("{} to start", by_device("[Space]", "[A]")),
            Round | Call | Results => skip,
            Category => format!("Pick with {}", numbers(3)),
            Reading if has_choices && self.question.is_some_and(|q| q.allows_early_buzz()) => {
                format!("Wait for the choices, or {buzzers} to type it blind")
            }
            Reading if has_choices => "Wait for the choices".into(),
            Choices | Open if has_choices && state.is_alone() => {
                format!("Answer with {}", numbers(4))
            }
            Choices | Open if has_choices => format!("Buzz in with {buzzers}, then answer"),
            Reading | Choices | Open => format!("Buzz in with {buzzers}, then type the answer"),
            Answering if state.can_screw() => {
                format!("{name}: {} or [{}] to screw", numbers(4), self.screw_key())
            }
            Answering if state.ask.screwer.is_some() || state.ask.forced => {
                format!("{name} must answer: {}", numbers(4))
            }
            Answering => format!("{name}: answer with {}", numbers(4)),
            Targeting => {
                let others = state.seats_in().into_iter().filter(|&seat| seat != state.seat);
                let target = |seat: Seat| {
                    let name = self.name(seat);
                    format!("  [{}] {name}", self.number_key(seat.index() + 1))
                };
                format!("Who must answer?{}", others.map(target).collect::<String>())
            }
            Sorting => format!("{name}: sort all seven"),
            Attack => format!("Buzz with {buzzers} when the words match"),
            _ => String::new(),
        }
    }

    pub(super) fn by_device(&self, keyboard: &'static str, pad: &'static str) -> &'static str {
        if self.state.uses_pad { pad } else { keyboard }
    }

    /// A player's name, without the brackets that would make a key cap of it.
    pub(super) fn name(&self, seat: Seat) -> String {
        self.state.player(seat).name.replace(['[', ']'], "")
    }

    pub(super) fn number_keys(&self, count: usize) -> String {
        (1..=count).map(|number| format!("[{}]", self.number_key(number))).collect()
    }

    pub(super) fn buzzer_key(&self, seat: Seat) -> String {
        if self.state.uses_pad {
            "RB".into()
        } else {
            self.state.buzzer(seat).to_uppercase().collect()
        }
    }

    pub(super) fn buzzer_keys(&self) -> String {
        if self.state.uses_pad {
            return "[RB]".into();
        }
        let key = |&seat: &Seat| format!("[{}]", self.buzzer_key(seat));
        self.state.seats_in().iter().map(key).collect()
    }

    pub(super) fn screw_key(&self) -> char {
        if self.state.uses_pad {
            '↓'
        } else {
            self.library.edition.screw_key().to_ascii_uppercase()
        }
    }
}

fn has_desks(phase: Phase) -> bool {
    !phase.is_sign_in() && !matches!(phase, Phase::Results | Phase::HighScores)
}
