//! What a player can do with mouse, keyboard and gamepad.

use serde::{Deserialize, Serialize};

// Saves hold queued inputs by variant number: add new variants last.

/// One event from an input device.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Input {
    /// The pointer moved to this point of the 640x480 screen; it may lie outside.
    Move(i32, i32),
    /// A mouse button went down.
    Press(Button),
    /// A mouse button came up.
    Release(Button),
    /// The left press just sent was the second of a double click.
    DoubleClick,
    /// The wheel turned by this many notches; positive is away from the player.
    Wheel(i32),
    /// A key went down.
    KeyDown(Key),
    /// A key came up.
    KeyUp(Key),
    /// A character was typed.
    Text(char),
    /// A button of the gamepad with this number went down.
    PadDown(u8, PadButton),
    /// A button of the gamepad with this number came up.
    PadUp(u8, PadButton),
    /// That gamepad's walking stick now points right and down by -1, 0 or 1 each.
    Stick(u8, i8, i8),
    /// A key is still held, and strikes again; its [`Input::Text`] follows, if it has one.
    /// Wayfarer's frontend sends this only to games that have a use for it.
    Repeat(Key),
}

/// A mouse button.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Button {
    Left,
    Right,
    Middle,
}

/// A key of the keyboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Key {
    /// A key that bears a character, in lower case; the space bar too.
    Char(char),
    /// A function key, from 1.
    F(u8),
    /// A digit of the keypad.
    Keypad(u8),
    Escape,
    /// Either Enter key.
    Enter,
    Backspace,
    Delete,
    Tab,
    Up,
    Down,
    Left,
    Right,
    Home,
    End,
    PageUp,
    PageDown,
    Shift,
    Control,
    Alt,
    Insert,
}

/// A key with the modifiers that are held.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chord {
    pub key: Key,
    pub control: bool,
    pub alt: bool,
    pub shift: bool,
}

/// A gamepad button, named by its place on an Xbox controller.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum PadButton {
    A,
    B,
    X,
    Y,
    Back,
    Start,
    LeftShoulder,
    RightShoulder,
    LeftTrigger,
    RightTrigger,
    LeftStick,
    RightStick,
    Up,
    Down,
    Left,
    Right,
}
