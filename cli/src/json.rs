//! JSON for standard output.

use std::borrow::Cow;
use wayfarer_core::typed::for_terminal;

/// Characters that could steer a terminal are escaped in JSON's own way, so the text stays JSON.
pub fn text(value: &serde_json::Value) -> String {
    let mut text = String::new();
    for c in format!("{value:#}\n").chars() {
        if c >= '\x7f' && matches!(for_terminal(c.encode_utf8(&mut [0; 4])), Cow::Owned(_)) {
            text += &format!("\\u{:04x}", u32::from(c));
        } else {
            text.push(c);
        }
    }
    text
}
