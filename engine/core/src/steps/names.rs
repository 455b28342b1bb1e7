//! The names of keys and buttons in steps, in both directions. Keys go by their X11 names.

use crate::game::{Button, Chord, Key, PadButton};
use crate::{Error, Result, typed};

/// The first name of a key is the one that recordings use.
pub const KEYS: &[(&str, Key)] = &[
    ("Escape", Key::Escape),
    ("Esc", Key::Escape),
    ("Return", Key::Enter),
    ("Enter", Key::Enter),
    ("KP_Enter", Key::Enter),
    ("BackSpace", Key::Backspace),
    ("Delete", Key::Delete),
    ("Insert", Key::Insert),
    ("Tab", Key::Tab),
    ("Up", Key::Up),
    ("Down", Key::Down),
    ("Left", Key::Left),
    ("Right", Key::Right),
    ("Home", Key::Home),
    ("End", Key::End),
    ("Page_Up", Key::PageUp),
    ("PageUp", Key::PageUp),
    ("Prior", Key::PageUp),
    ("Page_Down", Key::PageDown),
    ("PageDown", Key::PageDown),
    ("Next", Key::PageDown),
    ("Shift", Key::Shift),
    ("Shift_L", Key::Shift),
    ("Shift_R", Key::Shift),
    ("Control", Key::Control),
    ("Ctrl", Key::Control),
    ("Control_L", Key::Control),
    ("Control_R", Key::Control),
    ("Alt", Key::Alt),
    ("Alt_L", Key::Alt),
    ("Alt_R", Key::Alt),
    ("space", Key::Char(' ')),
    ("apostrophe", Key::Char('\'')),
    ("backslash", Key::Char('\\')),
    ("bracketleft", Key::Char('[')),
    ("bracketright", Key::Char(']')),
    ("comma", Key::Char(',')),
    ("equal", Key::Char('=')),
    ("grave", Key::Char('`')),
    ("minus", Key::Char('-')),
    ("numbersign", Key::Char('#')),
    ("period", Key::Char('.')),
    ("plus", Key::Char('+')),
    ("semicolon", Key::Char(';')),
    ("slash", Key::Char('/')),
];

pub const BUTTONS: &[(&str, Button)] =
    &[("left", Button::Left), ("right", Button::Right), ("middle", Button::Middle)];

pub const PAD_BUTTONS: &[(&str, PadButton)] = &[
    ("a", PadButton::A),
    ("b", PadButton::B),
    ("x", PadButton::X),
    ("y", PadButton::Y),
    ("back", PadButton::Back),
    ("start", PadButton::Start),
    ("leftshoulder", PadButton::LeftShoulder),
    ("rightshoulder", PadButton::RightShoulder),
    ("lefttrigger", PadButton::LeftTrigger),
    ("righttrigger", PadButton::RightTrigger),
    ("leftstick", PadButton::LeftStick),
    ("rightstick", PadButton::RightStick),
    ("up", PadButton::Up),
    ("down", PadButton::Down),
    ("left", PadButton::Left),
    ("right", PadButton::Right),
];

/// Looks a name up in one of the tables, in any letter case.
pub fn named<T: Copy>(what: &str, table: &[(&str, T)], name: &str) -> Result<T> {
    let found = table.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
    found.map(|(_, value)| *value).ok_or_else(|| {
        let hint = typed::suggestion(name, table.iter().map(|(known, _)| known));
        Error::invalid(format!("`{name}` is not a {what}{hint}"))
    })
}

pub fn name_in<T: PartialEq>(table: &[(&'static str, T)], value: T) -> &'static str {
    table.iter().find(|(_, known)| *known == value).map_or("", |(name, _)| name)
}

pub fn key(name: &str) -> Result<Key> {
    let lower = name.to_lowercase();
    let number = |prefix| lower.strip_prefix(prefix)?.parse::<u8>().ok();
    if let Some(character) = only_char(&lower).or(only_char(name)) {
        Ok(Key::Char(character))
    } else if let Some(number @ 1..=24) = number("f") {
        Ok(Key::F(number))
    } else if let Some(digit @ 0..=9) = number("kp_") {
        Ok(Key::Keypad(digit))
    } else {
        named("key", KEYS, name)
    }
}

pub fn key_name(key: Key) -> String {
    match (name_in(KEYS, key), key) {
        ("", Key::Char(character)) => character.into(),
        ("", Key::F(number)) => format!("F{number}"),
        ("", Key::Keypad(digit)) => format!("KP_{digit}"),
        (name, _) => name.into(),
    }
}

/// A key with its modifiers, such as `ctrl+F5`.
pub fn chord(text: &str) -> Result<Chord> {
    let parts: Vec<&str> = if text == "+" { vec![text] } else { text.split('+').collect() };
    let mut keys = parts.iter().map(|name| key(name.trim())).collect::<Result<Vec<_>>>()?;
    let key = keys.pop().expect("splitting gives at least one part");
    let [control, alt, shift] = [Key::Control, Key::Alt, Key::Shift].map(|it| keys.contains(&it));
    if keys.len() != [control, alt, shift].into_iter().filter(|is_held| *is_held).count() {
        return Err(Error::invalid(format!("`{text}` is not one key with ctrl, alt or shift")));
    }
    Ok(Chord { key, control, alt, shift })
}

pub fn chord_name(Chord { key, control, alt, shift }: Chord) -> String {
    let modifiers = [(control, "ctrl+"), (alt, "alt+"), (shift, "shift+")];
    modifiers.iter().filter(|it| it.0).map(|it| it.1).collect::<String>() + &key_name(key)
}

pub fn only_char(text: &str) -> Option<char> {
    let mut characters = text.chars();
    characters.next().filter(|_| characters.next().is_none())
}
