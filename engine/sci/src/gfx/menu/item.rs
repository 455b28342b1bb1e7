//! A menu's items, and the little language in which scripts write them.

use crate::gfx::text::leading_number;
use crate::vm::Value;
use serde::{Deserialize, Serialize};

pub const CTRL: u8 = 4;
const ALT: u8 = 8;
const CTRL_GLYPH: u8 = 3;
const ALT_GLYPH: u8 = 2;
/// The scan code of F1.
const F1: u16 = 0x3B;

/// Text that may be in two languages.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Label {
    pub(super) source: Vec<u8>,
    /// The part that was last in the player's language.
    pub(super) shown: Vec<u8>,
}

impl From<&[u8]> for Label {
    fn from(text: &[u8]) -> Self {
        Self { source: text.to_vec(), shown: text.to_vec() }
    }
}

/// One line of a menu.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Item {
    pub label: Label,
    /// What a script gets when it asks for the label.
    pub label_pointer: Value,
    /// The text at the right, which names the shortcut.
    pub(super) hint: Vec<u8>,
    pub(super) is_separator: bool,
    pub key: u16,
    pub modifier: u8,
    pub said: Value,
    pub enabled: bool,
    pub tag: u16,
}

/// Reads the items of one menu. `pointer` is where the script has the text.
pub fn parse(text: &[u8], pointer: Value) -> Vec<Item> {
    let mut items = Vec::new();
    let mut start = 0;
    for piece in text.split_inclusive(|&byte| byte == b':') {
        let item = parse_item(piece.strip_suffix(b":").unwrap_or(piece), start == 0, text);
        items.push(Item { label_pointer: pointer.moved(start as i32), ..item });
        start += piece.len();
    }
    items
}

fn parse_item(source: &[u8], is_first: bool, whole: &[u8]) -> Item {
    let mut item = Item { enabled: true, ..Item::default() };
    let mut text = source.to_vec();
    let (mut hint_mark, mut tag_mark, mut function_mark) = (None, None, None);
    // The very first byte of a menu is never a marker.
    for (at, &byte) in source.iter().enumerate().skip(is_first.into()) {
        match (byte, source.get(at + 1).copied()) {
            (b'`', _) => hint_mark = Some(at),
            (b'=', _) if hint_mark.is_none_or(|mark| mark + 1 != at) => tag_mark = Some(at),
            (b'^' | b'@', Some(letter)) => {
                item.key = letter.to_ascii_lowercase().into();
                item.modifier = if byte == b'^' { CTRL } else { ALT };
                text[at] = if byte == b'^' { CTRL_GLYPH } else { ALT_GLYPH };
                text[at + 1] = letter.to_ascii_uppercase();
            }
            (b'#', Some(digit @ b'0'..=b'9')) if hint_mark.is_some() => {
                item.key = (F1 + u16::from((digit - b'0' + 9) % 10)) << 8;
                text[at] = b'F';
                function_mark = Some(at);
            }
            _ => {}
        }
    }

    let label = &text[..hint_mark.or(tag_mark).unwrap_or(text.len())];
    item.is_separator = is_separator(label);
    item.label = label.into();
    if let Some(found) = label.windows(6).find(|part| part.starts_with(b"Ctrl-")) {
        item.key = found[5].to_ascii_lowercase().into();
        item.modifier = CTRL;
    }
    if let Some(mark) = hint_mark {
        let hint = &text[mark + 1..tag_mark.filter(|&tag| tag > mark).unwrap_or(text.len())];
        let hint = hint.strip_suffix(b" ").unwrap_or(hint);
        if let &[key @ (b'+' | b'-' | b'=')] = hint {
            item.key = key.into();
        }
        item.hint = if hint == b"F0" && function_mark.is_some() { b"F10" } else { hint }.to_vec();
    }
    if tag_mark.is_some() {
        // Not the number after the marker. Scripts only test whether it is 0.
        let digits = function_mark.map_or(whole.get(1..), |mark| source.get(mark + 1..));
        item.tag = leading_number(digits.unwrap_or_default());
    }
    item
}

fn is_separator(mut label: &[u8]) -> bool {
    loop {
        label = match label {
            [] | [b'%' | b'#'] => return true,
            [b'-' | b'!' | b' ', rest @ ..] | [b'%' | b'#', _, rest @ ..] => rest,
            _ => return false,
        };
    }
}
