//! SDL's keys as the engine's.

use sdl2::keyboard::{Keycode, Scancode};
use wayfarer_core::game::Key;

/// A key goes by what it bears. Where that is no ASCII character, as on a Russian or Hebrew
/// keyboard, it goes by what a US keyboard has in its place, which such keys bear too.
pub fn key_of(code: Option<Keycode>, place: Option<Scancode>) -> Option<Key> {
    match code.and_then(key) {
        Some(Key::Char(own)) if !own.is_ascii() => {
            Some(Key::Char(place.and_then(us).unwrap_or(own)))
        }
        None => place.and_then(us).map(Key::Char),
        named => named,
    }
}

fn us(place: Scancode) -> Option<char> {
    // From Scancode::A on; the gaps are Enter, Escape, Backspace, Tab and a key that it lacks.
    const ROWS: &[u8] = b"abcdefghijklmnopqrstuvwxyz1234567890\0\0\0\0 -=[]\\\0;'`,./";
    let index = usize::try_from(place as i32 - Scancode::A as i32).ok()?;
    ROWS.get(index).filter(|byte| **byte != 0).map(|byte| char::from(*byte))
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
        // Its shortcuts are with Cmd where other systems have Ctrl.
        Keycode::LGUI | Keycode::RGUI if cfg!(target_os = "macos") => Key::Control,
        Keycode::KP_PLUS => Key::Char('+'),
        Keycode::KP_MINUS => Key::Char('-'),
        Keycode::KP_MULTIPLY => Key::Char('*'),
        Keycode::KP_DIVIDE => Key::Char('/'),
        Keycode::KP_PERIOD => Key::Char('.'),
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

    #[test]
    fn a_key_without_a_latin_letter_goes_by_its_place() {
        let pressed = |bears: char, place| key_of(Keycode::from_i32(bears as i32), Some(place));
        assert_eq!(pressed('ш', Scancode::I), Some(Key::Char('i')));
        assert_eq!(pressed('ד', Scancode::S), Some(Key::Char('s')));
        assert_eq!(pressed('ё', Scancode::Grave), Some(Key::Char('`')));
        assert_eq!(pressed('é', Scancode::Num2), Some(Key::Char('2')));
        assert_eq!(pressed('a', Scancode::Q), Some(Key::Char('a')));
        assert_eq!(key(Keycode::KP_PLUS), Some(Key::Char('+')));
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
