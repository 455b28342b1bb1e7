//! The mouse and the keyboard, in the codes that scripts know.

use crate::resource::Point;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeSet, VecDeque};
use wayfarer_core::game::{Button, Chord, Input, Key, Resolution};
use wayfarer_core::text::CodePage;

pub mod code {
    pub const TAB: i32 = 9;
    pub const ENTER: i32 = 13;
    pub const ESCAPE: i32 = 27;
    pub const FULL_STOP: i32 = b'.' as i32;
    pub const PLUS: i32 = b'+' as i32;
    pub const MINUS: i32 = b'-' as i32;
    /// Keys without a character are this plus their scan code.
    pub const SCAN: i32 = 256;
    pub const F1: i32 = SCAN + 59;
    pub const F5: i32 = F1 + 4;
    /// The keypad's 1 to 9.
    pub const KEYPAD: [i32; 9] = [335, 336, 337, 331, 332, 333, 327, 328, 329];
}

pub const LEFT: i32 = 1;
pub const RIGHT: i32 = 2;
const MOST_EVENTS: usize = 16;
const MOST_HELD_KEYS: usize = 32;
/// The rows of letters on a PC keyboard, each with the scan code of its first.
const LETTER_ROWS: [(&str, i32); 3] = [("qwertyuiop", 16), ("asdfghjkl", 30), ("zxcvbnm", 44)];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Event {
    Key(i32),
    Click { button: i32, at: Point },
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Controls {
    pub mouse: Point,
    pub left_held: bool,
    pub right_held: bool,
    held: BTreeSet<Key>,
    /// A frame takes one of them.
    events: VecDeque<Event>,
    /// The one that this frame has taken, for the input script.
    pub latched: Option<Event>,
}

impl Default for Controls {
    fn default() -> Self {
        Self {
            mouse: Point::new(104, 56),
            left_held: false,
            right_held: false,
            held: BTreeSet::new(),
            events: VecDeque::new(),
            latched: None,
        }
    }
}

impl Controls {
    /// Notes where the mouse is and what is held, and says what event an input makes.
    pub fn follow(&mut self, input: Input) -> Option<Event> {
        match input {
            Input::Move(x, y) => {
                let (x, y) = Resolution::CLASSIC.to_game(x, y);
                self.mouse = Point::new(x.clamp(0, 319), y.clamp(0, 199));
            }
            Input::Press(Button::Left) => {
                self.left_held = true;
                return Some(Event::Click { button: LEFT, at: self.mouse });
            }
            Input::Press(Button::Right) => {
                self.right_held = true;
                return Some(Event::Click { button: RIGHT, at: self.mouse });
            }
            Input::Release(Button::Left) => self.left_held = false,
            Input::Release(Button::Right) => self.right_held = false,
            Input::KeyDown(key) => {
                if self.held.len() < MOST_HELD_KEYS {
                    self.held.insert(key);
                }
                return chord_code(self.chord(key)).map(Event::Key);
            }
            Input::KeyUp(key) => _ = self.held.remove(&key),
            Input::Text(character) => {
                return CodePage::dos(437).byte(character).map(|byte| Event::Key(byte.into()));
            }
            _ => {}
        }
        None
    }

    fn chord(&self, key: Key) -> Chord {
        let held = |key| self.held.contains(&key);
        Chord { key, control: held(Key::Control), alt: held(Key::Alt), shift: held(Key::Shift) }
    }

    pub fn queue(&mut self, event: Event) {
        let both_held = self.left_held && self.right_held;
        let has_room = self.events.len() < MOST_EVENTS;
        match (self.events.back_mut(), event) {
            // Both buttons at once are the skip key.
            (Some(last @ Event::Click { .. }), Event::Click { .. }) if both_held => {
                *last = Event::Key(code::ESCAPE);
            }
            _ if has_room => self.events.push_back(event),
            _ => {}
        }
    }

    pub fn next_event(&mut self) -> Option<Event> {
        self.events.pop_front()
    }

    pub fn has_events(&self) -> bool {
        !self.events.is_empty()
    }

    pub fn drop_events(&mut self) {
        self.events.clear();
        self.latched = None;
    }

    pub fn is_held(&self, wanted: i32) -> bool {
        let keypad =
            |digit: u32| code::KEYPAD.get((digit as usize).wrapping_sub(1)) == Some(&wanted);
        self.held.iter().any(|&key| match key {
            Key::Keypad(digit) => keypad(digit.into()),
            Key::Char(digit @ ('2' | '4' | '6' | '8')) if keypad(digit as u32 - '0' as u32) => true,
            Key::Char(character) => character as i32 == wanted,
            _ => plain_code(key) == Some(wanted),
        })
    }
}

/// The code of a key that types no character, or of a letter with Control or Alt.
pub fn chord_code(chord: Chord) -> Option<i32> {
    match chord.key {
        Key::Char(letter @ 'a'..='z') if chord.control && !chord.alt => {
            Some(letter as i32 - 'a' as i32 + 1)
        }
        Key::Char(letter) if chord.alt && !chord.control => LETTER_ROWS
            .iter()
            .find_map(|(row, first)| Some(code::SCAN + first + row.find(letter)? as i32)),
        key => plain_code(key),
    }
}

fn plain_code(key: Key) -> Option<i32> {
    let keypad = |digit: usize| code::KEYPAD[digit - 1];
    Some(match key {
        Key::Backspace => 8,
        Key::Tab => code::TAB,
        Key::Enter => code::ENTER,
        Key::Escape => code::ESCAPE,
        Key::F(number @ 1..=9) => code::F1 + i32::from(number) - 1,
        Key::End => keypad(1),
        Key::Down => keypad(2),
        Key::PageDown => keypad(3),
        Key::Left => keypad(4),
        Key::Right => keypad(6),
        Key::Home => keypad(7),
        Key::Up => keypad(8),
        Key::PageUp => keypad(9),
        _ => return None,
    })
}
