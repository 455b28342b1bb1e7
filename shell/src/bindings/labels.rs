//! The names by which the player sees keys and buttons. A settings file may use them too.

use wayfarer_core::Result;
use wayfarer_core::game::{Chord, Key, PadButton};
use wayfarer_core::steps::names::{PAD_BUTTONS, chord, key_name, named};

const BUTTONS: [(&str, PadButton); 16] = [
    ("A", PadButton::A),
    ("B", PadButton::B),
    ("X", PadButton::X),
    ("Y", PadButton::Y),
    ("Back", PadButton::Back),
    ("Start", PadButton::Start),
    ("LB", PadButton::LeftShoulder),
    ("RB", PadButton::RightShoulder),
    ("LT", PadButton::LeftTrigger),
    ("RT", PadButton::RightTrigger),
    ("Left stick", PadButton::LeftStick),
    ("Right stick", PadButton::RightStick),
    ("↑", PadButton::Up),
    ("↓", PadButton::Down),
    ("←", PadButton::Left),
    ("→", PadButton::Right),
];

pub fn button_label(button: PadButton) -> &'static str {
    BUTTONS.iter().find(|(_, own)| *own == button).map_or("Other", |(label, _)| label)
}

pub fn chord_label(Chord { key, control, alt, shift }: Chord) -> String {
    let modifiers = [(control, "Ctrl+"), (alt, "Alt+"), (shift, "Shift+")];
    modifiers.iter().filter(|it| it.0).map(|it| it.1).collect::<String>() + &key_label(key)
}

fn key_label(key: Key) -> String {
    match key {
        Key::Char(' ') => "Space".into(),
        Key::Char('`') => "Backquote".into(),
        Key::Char('.') => "Full stop".into(),
        Key::Char(letter) => letter.to_uppercase().to_string(),
        Key::F(number) => format!("F{number}"),
        Key::Keypad(digit) => format!("Keypad {digit}"),
        Key::Escape => "Esc".into(),
        Key::PageUp => "Page Up".into(),
        Key::PageDown => "Page Down".into(),
        other => format!("{other:?}"),
    }
}

/// A button by its label, or by its name in steps.
pub fn typed_button(text: &str) -> Result<PadButton> {
    named("gamepad button", &[PAD_BUTTONS, &BUTTONS].concat(), text)
}

/// A key with its modifiers, by its label or by its name in steps.
pub fn typed_chord(text: &str) -> Result<Chord> {
    // A plus at the end is the key itself.
    let separator = text.strip_suffix('+').unwrap_or(text).rfind('+');
    let (modifiers, label) = text.split_at(separator.map_or(0, |at| at + 1));
    let marks = ['`', '.', '+'].map(Key::Char).into_iter();
    let mut keys = marks.chain([Key::PageUp, Key::PageDown]).chain((0..=9).map(Key::Keypad));
    match keys.find(|&key| key_label(key).eq_ignore_ascii_case(label.trim())) {
        Some(key) => chord(&format!("{modifiers}{}", key_name(key))),
        None => chord(text),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use wayfarer_core::steps::names::KEYS;

    #[test]
    fn what_the_menu_shows_can_be_written_into_the_settings() {
        for &(_, button) in PAD_BUTTONS {
            assert_eq!(typed_button(button_label(button)), Ok(button));
        }
        let keys = KEYS.iter().map(|&(_, key)| key).chain([Key::F(12), Key::Keypad(7)]);
        for key in keys {
            let chord = Chord { key, control: true, alt: false, shift: true };
            assert_eq!(typed_chord(&chord_label(chord)), Ok(chord));
        }
    }
}
