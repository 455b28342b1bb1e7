//! Turns SDL's mouse, keyboard and gamepad events into the engine's inputs.

use crate::display::View;
use crate::pads::Pads;
use sdl2::event::Event as SdlEvent;
use sdl2::keyboard::Keycode;
use sdl2::mouse::MouseButton;
use wayfarer_core::game::{Button, Input, Key};
use wayfarer_core::gfx::Rect;
use wayfarer_shell::Event;

const DOUBLE_CLICK_MS: u32 = 500;

pub struct Devices {
    pub pads: Pads,
    /// What has happened since it was last emptied.
    pub events: Vec<Event>,
    /// In the window.
    mouse: Option<(i32, i32)>,
    /// On the screen.
    pointer: (f32, f32),
    sent: Option<Input>,
    last_left_press: Option<u32>,
    /// SDL does not mark the text of a repeated key.
    repeating: bool,
}

impl Default for Devices {
    fn default() -> Self {
        let (pads, events, pointer) = (Pads::default(), Vec::new(), Rect::SCREEN.centre());
        Self {
            pads,
            events,
            pointer,
            mouse: None,
            sent: None,
            last_left_press: None,
            repeating: false,
        }
    }
}

impl Devices {
    pub fn take(&mut self, event: SdlEvent, view: View) {
        let input = match event {
            SdlEvent::MouseMotion { x, y, .. } => {
                self.mouse = Some((x, y));
                return self.point(view.to_screen(x, y));
            }
            SdlEvent::MouseButtonDown { timestamp, mouse_btn, x, y, .. } => {
                self.point(view.to_screen(x, y));
                self.send(button(mouse_btn).map(Input::Press));
                let last = (mouse_btn == MouseButton::Left)
                    .then(|| self.last_left_press.replace(timestamp));
                let soon = |last: &u32| timestamp.wrapping_sub(*last) < DOUBLE_CLICK_MS;
                last.flatten().filter(soon).map(|_| Input::DoubleClick)
            }
            SdlEvent::MouseButtonUp { mouse_btn, .. } => button(mouse_btn).map(Input::Release),
            SdlEvent::MouseWheel { y, .. } => {
                (y != 0).then_some(Input::Wheel(y.clamp(-1000, 1000)))
            }
            SdlEvent::KeyDown { keycode, repeat, .. } => {
                self.repeating = repeat;
                return self.strike(keycode.and_then(key).map(Input::KeyDown));
            }
            SdlEvent::KeyUp { keycode, .. } => {
                self.repeating = false;
                keycode.and_then(key).map(Input::KeyUp)
            }
            SdlEvent::TextInput { text, .. } => {
                return self.strike(text.chars().filter(|c| !c.is_control()).map(Input::Text));
            }
            SdlEvent::ControllerButtonDown { which, button, .. } => {
                self.pads.button(which, button, true)
            }
            SdlEvent::ControllerButtonUp { which, button, .. } => {
                self.pads.button(which, button, false)
            }
            SdlEvent::ControllerAxisMotion { which, axis, value, .. } => {
                self.pads.axis(which, axis, value)
            }
            SdlEvent::ControllerDeviceRemoved { which, .. } => {
                let releases = self.pads.remove(which);
                return self.send(releases);
            }
            SdlEvent::DropFile { filename, .. } => {
                return self.events.push(Event::Dropped(filename.into()));
            }
            _ => None,
        };
        self.send(input);
    }

    /// Moves the pointer as the right sticks say; at full tilt it goes `reach` pixels.
    pub fn push_pointer(&mut self, reach: f32) {
        let [right, down] = self.pads.pointing();
        if right != 0.0 || down != 0.0 {
            let x = (self.pointer.0 + right * reach).clamp(0.0, Rect::SCREEN.width - 1.0);
            self.point((x, (self.pointer.1 + down * reach).clamp(0.0, Rect::SCREEN.height - 1.0)));
        }
    }

    /// Tells a new screen where the mouse is, if it has ever moved, and nothing of the last screen.
    pub fn start_afresh(&mut self, view: View) {
        (self.sent, self.last_left_press) = (None, None);
        self.events.clear();
        self.mouse.into_iter().for_each(|(x, y)| self.point(view.to_screen(x, y)));
    }

    /// Notes where a game has put its pointer, so that a stick moves it on from there.
    pub fn put_pointer(&mut self, (x, y): (i32, i32)) {
        self.pointer = (x as f32, y as f32);
        self.sent = Some(Input::Move(x, y));
    }

    pub fn pointer_is_on_screen(&self) -> bool {
        Rect::SCREEN.contains(self.pointer.0, self.pointer.1)
    }

    /// Of several moves in a row, only the last is sent.
    fn point(&mut self, pointer: (f32, f32)) {
        self.pointer = pointer;
        let whole = |value: f32| value.floor().clamp(-100_000.0, 100_000.0) as i32;
        let input = Input::Move(whole(pointer.0), whole(pointer.1));
        if self.sent.replace(input) != Some(input) {
            self.events.pop_if(|last| matches!(last, Event::Input(Input::Move(..))));
            self.send([input]);
        }
    }

    fn strike(&mut self, inputs: impl IntoIterator<Item = Input>) {
        self.events.extend(inputs.into_iter().map(if self.repeating {
            Event::Repeat
        } else {
            Event::Input
        }));
    }

    fn send(&mut self, inputs: impl IntoIterator<Item = Input>) {
        self.events.extend(inputs.into_iter().map(Event::Input));
    }
}

fn button(button: MouseButton) -> Option<Button> {
    match button {
        MouseButton::Left => Some(Button::Left),
        MouseButton::Right => Some(Button::Right),
        MouseButton::Middle => Some(Button::Middle),
        _ => None,
    }
}

fn key(code: Keycode) -> Option<Key> {
    let among = |first: Keycode, count: i32| {
        let index = code.into_i32() - first.into_i32();
        (0..count).contains(&index).then_some(index as u8)
    };
    Some(match code {
        Keycode::ESCAPE => Key::Escape,
        Keycode::RETURN | Keycode::KP_ENTER => Key::Enter,
        Keycode::BACKSPACE => Key::Backspace,
        Keycode::DELETE => Key::Delete,
        Keycode::INSERT => Key::Insert,
        Keycode::TAB => Key::Tab,
        Keycode::UP => Key::Up,
        Keycode::DOWN => Key::Down,
        Keycode::LEFT => Key::Left,
        Keycode::RIGHT => Key::Right,
        Keycode::HOME => Key::Home,
        Keycode::END => Key::End,
        Keycode::PAGEUP => Key::PageUp,
        Keycode::PAGEDOWN => Key::PageDown,
        Keycode::LSHIFT | Keycode::RSHIFT => Key::Shift,
        Keycode::LCTRL | Keycode::RCTRL => Key::Control,
        Keycode::LALT | Keycode::RALT => Key::Alt,
        Keycode::KP_0 => Key::Keypad(0),
        _ if let Some(index) = among(Keycode::KP_1, 9) => Key::Keypad(index + 1),
        _ if let Some(index) = among(Keycode::F1, 12) => Key::F(index + 1),
        // The code of a key that bears a character is that character.
        _ => Key::Char(
            char::from_u32(code.into_i32() as u32)
                .filter(|c| !c.is_control())?
                .to_lowercase()
                .next()?,
        ),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use sdl2::controller::Axis;

    /// A 1280x960 picture in the middle of a 1920x960 window.
    const VIEW: View = View { origin: (320.0, 0.0), size: (1280.0, 960.0), screen: Rect::SCREEN };

    fn inputs(devices: &mut Devices) -> Vec<Input> {
        let input = |event| if let Event::Input(input) = event { Some(input) } else { None };
        devices.events.drain(..).filter_map(input).collect()
    }

    #[test]
    fn a_second_left_press_within_half_a_second_is_a_double_click() {
        let mut devices = Devices::default();
        for (timestamp, mouse_btn) in [
            (1000, MouseButton::Left),
            (1499, MouseButton::Left),
            (1600, MouseButton::Right),
            (2000, MouseButton::Left),
        ] {
            let (window_id, which, clicks, x, y) = (0, 0, 1, 319, 959);
            devices.take(
                SdlEvent::MouseButtonDown { timestamp, window_id, which, mouse_btn, clicks, x, y },
                VIEW,
            );
        }
        let (left, right) = (Input::Press(Button::Left), Input::Press(Button::Right));
        assert_eq!(
            inputs(&mut devices),
            [Input::Move(-1, 479), left, left, Input::DoubleClick, right, left]
        );
    }

    #[test]
    fn the_right_stick_moves_the_pointer_up_to_the_edge() {
        let mut devices = Devices::default();
        devices.pads.add(3, None);
        devices.take(
            SdlEvent::ControllerAxisMotion {
                timestamp: 0,
                which: 3,
                axis: Axis::RightX,
                value: i16::MAX,
            },
            VIEW,
        );
        devices.push_pointer(7.0);
        assert_eq!(inputs(&mut devices), [Input::Move(327, 240)]);
        (0..99).for_each(|_| devices.push_pointer(7.0));
        assert_eq!(inputs(&mut devices), [Input::Move(639, 240)]);
    }

    #[test]
    fn keys_are_named_by_what_they_bear() {
        let codes = [Keycode::A, Keycode::F12, Keycode::KP_9, Keycode::SPACE, Keycode::CAPSLOCK];
        assert_eq!(
            codes.map(key),
            [
                Some(Key::Char('a')),
                Some(Key::F(12)),
                Some(Key::Keypad(9)),
                Some(Key::Char(' ')),
                None
            ]
        );
    }
}
