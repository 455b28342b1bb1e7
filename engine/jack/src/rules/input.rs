//! What keys, clicks and gamepad buttons mean.

use super::{Rules, menu};
use crate::layout;
use crate::state::{Phase, Seat};
use wayfarer_core::game::{Button, Input, Key, PadButton};

/// Where an action carries a seat, it came from that player's gamepad; the keyboard is everyone's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Buzz(Seat),
    /// From 1 to 4.
    Number(u8, Option<Seat>),
    Screw(Option<Seat>),
    Skip,
    Confirm,
    Pause,
    /// Up or down a menu.
    Step(i8),
    Type(char),
    Erase,
    /// Turns the last letter through the alphabet, for typing with a gamepad.
    Turn(i8),
}

impl Rules<'_> {
    pub(super) fn take(&mut self, input: Input) {
        let was_typing = self.is_typing();
        let action = match input {
            Input::KeyDown(key) => self.key(key),
            Input::Text(c) if was_typing && !self.state.key_is_spent => Some(Action::Type(c)),
            Input::PadDown(pad, button) => self.pad(pad, button),
            Input::Stick(_, _, down @ (-1 | 1)) => Some(Action::Step(down)),
            Input::Press(Button::Left) => self.click(),
            Input::Move(x, y) => {
                self.state.pointer = (x, y);
                if let Some(row) = self.menu_row_at_pointer() {
                    self.state.cursor = row;
                }
                None
            }
            _ => None,
        };
        if let Some(action) = action {
            self.state.uses_pad = matches!(input, Input::PadDown(..) | Input::Stick(..));
            self.act(action);
        }
        if matches!(input, Input::KeyDown(_) | Input::KeyUp(_) | Input::Text(_)) {
            self.state.key_is_spent =
                !was_typing && matches!(input, Input::KeyDown(Key::Char(_) | Key::Keypad(_)));
        }
    }

    fn is_typing(&self) -> bool {
        !self.state.paused && matches!(self.state.phase, Phase::Name | Phase::Typing)
    }

    fn key(&self, key: Key) -> Option<Action> {
        Some(match key {
            Key::Escape => Action::Pause,
            Key::Enter => Action::Confirm,
            Key::Backspace | Key::Delete => Action::Erase,
            _ if self.is_typing() => return None,
            Key::Up | Key::Left => Action::Step(-1),
            Key::Down | Key::Right => Action::Step(1),
            Key::Char(' ') => Action::Skip,
            Key::Char(digit @ '1'..='5') => Action::Number(digit as u8 - b'0', None),
            Key::Keypad(digit @ 1..=5) => Action::Number(digit, None),
            Key::Char(c) if c == self.library.edition.screw_key() => Action::Screw(None),
            Key::Char(c) => Action::Buzz(
                *self.state.seats().iter().find(|&&seat| self.state.buzzer(seat) == c)?,
            ),
            _ => return None,
        })
    }

    fn pad(&self, pad: u8, button: PadButton) -> Option<Action> {
        use PadButton::*;
        let state = &*self.state;
        // Any gamepad serves a lone player.
        let seat = state.seats().get(if state.is_alone() { 0 } else { pad.into() }).copied();
        if button == Start {
            return Some(Action::Pause);
        }
        if self.is_typing() {
            return match button {
                _ if state.phase == Phase::Typing && seat != Some(state.seat) => None,
                Up => Some(Action::Turn(-1)),
                Down => Some(Action::Turn(1)),
                Right => Some(Action::Type('A')),
                X => Some(Action::Type(' ')),
                Left | B => Some(Action::Erase),
                A => Some(Action::Confirm),
                _ => None,
            };
        }
        if !menu(state, self.slots).is_empty() {
            return match button {
                Up | Left => Some(Action::Step(-1)),
                Down | Right => Some(Action::Step(1)),
                A => Some(Action::Confirm),
                B => Some(Action::Pause),
                _ => None,
            };
        }
        let seat = seat?;
        let number = [A, B, X, Y].iter().position(|&face| face == button);
        let takes_numbers = match state.phase {
            Phase::Category | Phase::Answering | Phase::Targeting | Phase::Sorting => true,
            Phase::Choices | Phase::Open => state.is_alone() && state.ask.choices_at.is_some(),
            _ => false,
        };
        Some(match (button, number) {
            (_, Some(index)) if takes_numbers => Action::Number(index as u8 + 1, Some(seat)),
            (A, _) if state.phase.is_card() || state.phase == Phase::Results => Action::Confirm,
            (_, Some(_)) | (LeftShoulder | RightShoulder | LeftTrigger | RightTrigger, _) => {
                // While a target is being picked, a buzzer key names its owner; a pad's must not.
                return (state.phase != Phase::Targeting).then_some(Action::Buzz(seat));
            }
            (Down | Back, _) => Action::Screw(Some(seat)),
            (Right, _) => Action::Skip,
            _ => return None,
        })
    }

    fn click(&self) -> Option<Action> {
        let state = &*self.state;
        if !menu(state, self.slots).is_empty() {
            return self.menu_row_at_pointer().map(|row| Action::Number(row + 1, None));
        }
        if state.phase.is_card() || matches!(state.phase, Phase::Name | Phase::Results) {
            return Some(Action::Confirm);
        }
        let area = match state.phase {
            Phase::Category => layout::category,
            Phase::Sorting => layout::label,
            _ => layout::choice,
        };
        let (x, y) = (state.pointer.0 as f32, state.pointer.1 as f32);
        let at_desk = |seat: &&Seat| layout::desk(**seat, state.seats().len()).contains(x, y);
        let number = (0..4).find(|&index| area(index).contains(x, y));
        match state.seats().iter().find(at_desk) {
            Some(&seat) => Some(Action::Buzz(seat)),
            None => number.map(|index| Action::Number(index as u8 + 1, None)),
        }
    }

    fn menu_row_at_pointer(&self) -> Option<u8> {
        let (x, y) = (self.state.pointer.0 as f32, self.state.pointer.1 as f32);
        let count = menu(self.state, self.slots).len();
        let at = |&row: &usize| layout::menu_row(self.state, row, count).contains(x, y);
        (0..count).find(at).map(|row| row as u8)
    }
}
