//! Mouse, keyboard and gamepad, turned into the few things that a menu understands.

use wayfarer_core::game::{Button, Input, Key, PadButton};
use wayfarer_core::gfx::Rect;

/// A held direction of a gamepad repeats after this many ticks, and then at this pace.
const REPEAT_TICKS: (u32, u32) = (12, 3);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gesture {
    /// A gamepad's directions, A and B, and the right mouse button, come as keys too.
    Key(Key),
    Text(char),
    Point,
    Click,
    DoubleClick,
    Wheel(i32),
    /// Any other button of a gamepad.
    Pad(PadButton),
}

#[derive(Clone, Default)]
pub struct Hands {
    pub pointer: Option<(f32, f32)>,
    /// A gamepad was used last, so the hints name its buttons.
    pub uses_pad: bool,
    pub control: bool,
    /// A scroll bar is being dragged.
    pub drags: bool,
    /// The key that a gamepad stands in for, and for how many ticks it has been held.
    held: Option<(Key, u32)>,
}

impl Hands {
    pub fn new(uses_pad: bool) -> Self {
        Self { uses_pad, ..Self::default() }
    }

    pub fn take(&mut self, input: Input) -> Option<Gesture> {
        match input {
            Input::PadDown(..) | Input::Stick(..) => self.uses_pad = true,
            Input::KeyDown(_) | Input::Press(_) => self.uses_pad = false,
            _ => {}
        }
        match input {
            Input::Move(x, y) => {
                self.pointer = Some((x as f32 + 0.5, y as f32 + 0.5));
                return Some(Gesture::Point);
            }
            Input::Press(Button::Left) => return Some(Gesture::Click),
            Input::Press(Button::Right) => return Some(Gesture::Key(Key::Escape)),
            Input::DoubleClick => return Some(Gesture::DoubleClick),
            Input::Wheel(notches) => return Some(Gesture::Wheel(notches)),
            Input::Text(letter) => return Some(Gesture::Text(letter)),
            Input::PadDown(_, button) => return self.pad(button),
            Input::Release(Button::Left) => self.drags = false,
            Input::KeyDown(Key::Control) => self.control = true,
            Input::KeyUp(Key::Control) => self.control = false,
            Input::KeyDown(key) => return Some(Gesture::Key(key)),
            Input::PadUp(..) | Input::Stick(_, 0, 0) => self.held = None,
            Input::Stick(_, x, 0) => return self.hold(if x < 0 { Key::Left } else { Key::Right }),
            Input::Stick(_, _, y) => return self.hold(if y < 0 { Key::Up } else { Key::Down }),
            _ => {}
        }
        None
    }

    /// Repeats a held direction.
    pub fn tick(&mut self) -> Option<Gesture> {
        let (key, ticks) = self.held.as_mut()?;
        *ticks += 1;
        let is_due = *ticks >= REPEAT_TICKS.0 && ticks.is_multiple_of(REPEAT_TICKS.1);
        is_due.then_some(Gesture::Key(*key))
    }

    /// Whether nothing happens until the next input.
    pub fn are_still(&self) -> bool {
        self.held.is_none()
    }

    pub fn point_at(&self, area: Rect) -> bool {
        self.pointer.filter(|_| !self.uses_pad).is_some_and(|(x, y)| area.contains(x, y))
    }

    /// The name of a key, or of the button that does the same on a gamepad.
    pub fn name(&self, key: &'static str, button: &'static str) -> &'static str {
        if self.uses_pad { button } else { key }
    }

    fn pad(&mut self, button: PadButton) -> Option<Gesture> {
        match button {
            PadButton::Up => self.hold(Key::Up),
            PadButton::Down => self.hold(Key::Down),
            PadButton::Left => self.hold(Key::Left),
            PadButton::Right => self.hold(Key::Right),
            PadButton::LeftShoulder => self.hold(Key::PageUp),
            PadButton::RightShoulder => self.hold(Key::PageDown),
            PadButton::A => Some(Gesture::Key(Key::Enter)),
            PadButton::B => Some(Gesture::Key(Key::Escape)),
            other => Some(Gesture::Pad(other)),
        }
    }

    fn hold(&mut self, key: Key) -> Option<Gesture> {
        let is_new = self.held.is_none_or(|(held, _)| held != key);
        if is_new {
            self.held = Some((key, 0));
        }
        is_new.then_some(Gesture::Key(key))
    }
}
