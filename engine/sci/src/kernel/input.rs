//! The queue of events, and how the host's keys and buttons become a PC's.

use crate::data::Data;
use crate::resource::Version;
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;
use wayfarer_core::game::{self, Button, Key, Resolution};

const MAX_EVENTS: usize = 64;
/// The message of an event for a key that was let go.
const RELEASE_MESSAGE: u16 = 0x8000;
/// A game that has found no event within this many ticks is still looking for one.
const IDLE_TICKS: u8 = 20;

/// The bits of an event's type.
pub mod kind {
    pub const PRESS: u16 = 1;
    pub const RELEASE: u16 = 2;
    pub const KEY: u16 = 4;
    pub const KEY_RELEASE: u16 = 8;
    pub const DIRECTION: u16 = 0x40;
}

pub const SHIFT: u16 = 3;
pub const CONTROL: u16 = 4;
const ALT: u16 = 8;

/// The PC's scan codes. A key without a character has its code in the message's high byte.
pub mod scan {
    pub const TAB: u8 = 15;
    pub const F1: u8 = 59;
    pub const SHIFT_F1: u8 = 84;
    pub const HOME: u8 = 71;
    pub const UP: u8 = 72;
    pub const PAGE_UP: u8 = 73;
    pub const LEFT: u8 = 75;
    pub const CENTRE: u8 = 76;
    pub const RIGHT: u8 = 77;
    pub const END: u8 = 79;
    pub const DOWN: u8 = 80;
    pub const PAGE_DOWN: u8 = 81;
    pub const INSERT: u8 = 82;
    pub const DELETE: u8 = 83;
    pub const KEYPAD: [u8; 10] =
        [INSERT, END, DOWN, PAGE_DOWN, LEFT, CENTRE, RIGHT, HOME, UP, PAGE_UP];
    /// Each row of letters, and the code of its first.
    pub const LETTERS: [(&str, u8); 3] = [("qwertyuiop", 16), ("asdfghjkl", 30), ("zxcvbnm", 44)];
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Event {
    pub kind: u16,
    pub message: u16,
    pub modifiers: u16,
    pub x: i16,
    pub y: i16,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Input {
    queue: VecDeque<Event>,
    pointer: (i16, i16),
    modifiers: u16,
    /// The character of a key that has made its event already, should the host send it too.
    spent_character: Option<char>,
    is_deaf: bool,
    ticks_since_idle: u8,
}

impl Default for Input {
    fn default() -> Self {
        Self {
            queue: VecDeque::new(),
            pointer: (160, 100),
            modifiers: 0,
            spent_character: None,
            is_deaf: false,
            ticks_since_idle: u8::MAX,
        }
    }
}

impl Input {
    pub fn pointer(&self) -> (i16, i16) {
        self.pointer
    }

    pub fn set_pointer(&mut self, x: i16, y: i16) {
        self.pointer = (x, y);
    }

    pub fn modifiers(&self) -> u16 {
        self.modifiers
    }

    /// The oldest event whose type is in the mask.
    pub fn peek(&self, mask: u16) -> Option<Event> {
        self.queue.iter().find(|event| event.kind & mask != 0).copied()
    }

    pub fn take(&mut self, mask: u16) -> Option<Event> {
        self.queue.remove(self.queue.iter().position(|event| event.kind & mask != 0)?)
    }

    /// What a script is told when nothing has happened.
    pub fn no_event(&self) -> Event {
        let (x, y) = self.pointer;
        Event { kind: 0, message: 0, modifiers: self.modifiers, x, y }
    }

    /// While it is deaf, clicks are dropped. Keys still queue, as in a PC's keyboard buffer.
    pub fn set_deaf(&mut self, is_deaf: bool) {
        self.is_deaf = is_deaf;
    }

    /// Notes that the game has looked for an event and found none.
    pub fn idle(&mut self) {
        self.ticks_since_idle = 0;
    }

    /// Whether the game has taken all input and is looking for more.
    pub fn is_idle(&self) -> bool {
        self.ticks_since_idle <= IDLE_TICKS
    }

    pub(super) fn tick(&mut self) {
        self.ticks_since_idle = self.ticks_since_idle.saturating_add(1);
    }

    pub(super) fn clear(&mut self) {
        self.queue.clear();
        self.ticks_since_idle = u8::MAX;
    }

    /// Takes an input from the host.
    pub fn receive(&mut self, data: &Data, input: game::Input) {
        match input {
            game::Input::Move(x, y) => {
                let screen = Resolution::CLASSIC;
                let (x, y) = screen.to_game(x, y);
                let (x, y) = (x.clamp(0, screen.width - 1), y.clamp(0, screen.height - 1));
                self.pointer = (x as i16, y as i16);
            }
            game::Input::Press(button) => self.click(kind::PRESS, button),
            game::Input::Release(button) => self.click(kind::RELEASE, button),
            game::Input::KeyDown(key) if modifier_of(key) != 0 => {
                self.modifiers |= modifier_of(key);
                self.release_key(data);
            }
            game::Input::KeyDown(key) | game::Input::Repeat(key) => self.press_key(key),
            game::Input::KeyUp(key) => {
                self.modifiers &= !modifier_of(key);
                self.release_key(data);
            }
            game::Input::Text(character) => self.type_character(data, character),
            _ => {}
        }
    }

    fn push(&mut self, kind: u16, message: u16, modifiers: u16) {
        if self.queue.len() >= MAX_EVENTS {
            self.queue.pop_front();
        }
        let modifiers = self.modifiers | modifiers;
        self.queue.push_back(Event { kind, message, modifiers, ..self.no_event() });
        self.ticks_since_idle = u8::MAX;
    }

    fn click(&mut self, kind: u16, button: Button) {
        // Scripts tell the buttons apart by these.
        let modifiers = match button {
            Button::Right => SHIFT,
            Button::Middle => CONTROL,
            _ => 0,
        };
        if !self.is_deaf {
            self.push(kind, 0, modifiers);
        }
    }

    fn press_key(&mut self, key: Key) {
        let message = key_message(key, self.modifiers);
        self.spent_character = match key {
            Key::Char(character) if message.is_some() => Some(character),
            Key::Keypad(digit) => char::from_digit(digit.into(), 10),
            _ => None,
        };
        if let Some(message) = message {
            self.push(kind::KEY, message, 0);
        }
    }

    fn release_key(&mut self, data: &Data) {
        if data.version == Version::Sci11 {
            self.push(kind::KEY_RELEASE, RELEASE_MESSAGE, 0);
        }
    }

    fn type_character(&mut self, data: &Data, character: char) {
        let is_spent = self.spent_character.take() == Some(character.to_ascii_lowercase());
        let has_glyph = character.is_ascii() || data.resources.features().accented_input;
        if !is_spent
            && has_glyph
            && !character.is_control()
            && let Some(byte) = data.code_page.byte(character)
        {
            self.push(kind::KEY, byte.into(), 0);
        }
    }
}

fn modifier_of(key: Key) -> u16 {
    match key {
        Key::Shift => SHIFT,
        Key::Control => CONTROL,
        Key::Alt => ALT,
        _ => 0,
    }
}

/// The message of a key that types no character.
fn key_message(key: Key, modifiers: u16) -> Option<u16> {
    let shifted = modifiers & SHIFT != 0;
    let code = match key {
        Key::Backspace => return Some(8),
        Key::Tab if !shifted => return Some(9),
        Key::Enter => return Some(13),
        Key::Escape => return Some(27),
        // Both together are AltGr on some systems, which types a character.
        Key::Char(letter @ 'a'..='z') if modifiers & (CONTROL | ALT) == CONTROL => {
            return Some(letter as u16 - u16::from(b'a') + 1);
        }
        Key::Char(letter) if modifiers & (CONTROL | ALT) == ALT => {
            scan::LETTERS.iter().find_map(|(row, first)| Some(first + row.find(letter)? as u8))?
        }
        Key::F(number @ 1..=10) => number - 1 + if shifted { scan::SHIFT_F1 } else { scan::F1 },
        Key::Keypad(digit) => *scan::KEYPAD.get(usize::from(digit))?,
        Key::Tab => scan::TAB,
        Key::Home => scan::HOME,
        Key::Up => scan::UP,
        Key::PageUp => scan::PAGE_UP,
        Key::Left => scan::LEFT,
        Key::Right => scan::RIGHT,
        Key::End => scan::END,
        Key::Down => scan::DOWN,
        Key::PageDown => scan::PAGE_DOWN,
        Key::Insert => scan::INSERT,
        Key::Delete => scan::DELETE,
        _ => return None,
    };
    Some(u16::from(code) << 8)
}
