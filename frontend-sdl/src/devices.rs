//! Turns SDL's mouse, keyboard and gamepad events into the engine's inputs.

use crate::display::View;
use crate::keys::key_of;
use crate::pads::Pads;
use sdl2::event::Event as SdlEvent;
use sdl2::mouse::MouseButton;
use std::path::{Path, PathBuf};
use wayfarer_core::game::{Button, Input};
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
            SdlEvent::KeyDown { keycode, scancode, repeat, .. } => {
                self.repeating = repeat;
                return self.strike(key_of(keycode, scancode).map(Input::KeyDown));
            }
            SdlEvent::KeyUp { keycode, scancode, .. } => {
                self.repeating = false;
                key_of(keycode, scancode).map(Input::KeyUp)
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
                return self.events.push(Event::Dropped(real_path(&filename)));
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

/// The sdl2 crate has replaced each byte that is not UTF-8, so such a name is looked for.
fn real_path(dropped: &str) -> PathBuf {
    let mut path = PathBuf::new();
    for part in Path::new(dropped) {
        let is_mangled = part.to_string_lossy().contains(char::REPLACEMENT_CHARACTER);
        let entries = is_mangled.then(|| path.read_dir().ok()).flatten();
        let mut names = entries.into_iter().flatten().flatten().map(|entry| entry.file_name());
        let real = names.find(|name| name.to_string_lossy() == part.to_string_lossy());
        path.push(real.as_deref().unwrap_or(part));
    }
    path
}

fn button(button: MouseButton) -> Option<Button> {
    match button {
        MouseButton::Left => Some(Button::Left),
        MouseButton::Right => Some(Button::Right),
        MouseButton::Middle => Some(Button::Middle),
        _ => None,
    }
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

    #[cfg(target_os = "linux")]
    #[test]
    fn a_dropped_name_that_is_not_utf8_is_found() {
        use std::os::unix::ffi::OsStrExt;
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(std::ffi::OsStr::from_bytes(b"caf\xe9/a.wsav"));
        std::fs::create_dir(path.parent().unwrap()).unwrap();
        assert_eq!(real_path(&path.to_string_lossy()), path);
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
}
