//! The keys of the quiz, for the shell's list.

use crate::game::Quiz;
use crate::state::Phase;
use wayfarer_core::game::{Assist, Control, Key, PadButton, Typing};

impl Assist for Quiz {
    fn controls(&self) -> Vec<Control> {
        let screw = Key::Char(self.library.edition.screw_key());
        vec![
            Control::key("buzz", "Buzz, alone or in the middle", Key::Char('b'))
                .or(PadButton::RightTrigger),
            Control::key("buzz_left", "Buzz on the left", Key::Char('q')),
            Control::key("buzz_right", "Buzz on the right", Key::Char('p')),
            Control::key("one", "Answer 1", Key::Char('1')).or(PadButton::A),
            Control::key("two", "Answer 2", Key::Char('2')).or(PadButton::B),
            Control::key("three", "Answer 3", Key::Char('3')).or(PadButton::X),
            Control::key("four", "Answer 4", Key::Char('4')).or(PadButton::Y),
            Control::key("screw", "Screw", screw).or(PadButton::Down),
            Control::key("hurry", "Hurry the host", Key::Char(' ')).or(PadButton::Right),
            Control::key("pause", "Pause", Key::Escape),
        ]
    }

    fn ignores(&self, setting: &str) -> bool {
        ["enable_shadows", "enable_special_effects"].contains(&setting)
    }

    fn typing(&self) -> Typing {
        match self.state.phase {
            Phase::Name | Phase::Typing if !self.state.paused => {
                Typing::Field(self.state.typed.clone())
            }
            _ => Typing::No,
        }
    }
}
