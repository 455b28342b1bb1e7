//! What Wayfarer asks of a PO file, beyond its syntax.

use crate::{Error, Result};
use ferrocat_po::{PoFile, PoItem};
use unicode_normalization::UnicodeNormalization;

/// Unicode's visible signs for the control characters start here.
const CONTROL_PICTURES: u32 = 0x2400;

pub fn parse(text: &str) -> Result<PoFile> {
    // The parser would take a string that lacks a quote for an empty one.
    for (number, line) in (1..).zip(text.lines()) {
        // An obsolete entry is parsed like any other.
        let line = line.trim().strip_prefix("#~").unwrap_or(line).trim();
        let cause = match line {
            _ if line.is_empty() || line.starts_with(['#', '|']) => continue,
            _ if line.starts_with("msgstr[") || line.starts_with("msgid_plural") => {
                "a game's texts have no plural forms"
            }
            _ if !is_quoted(line) => "a text must stand between two quotes, at the end of its line",
            _ => continue,
        };
        return Err(Error::invalid(format!("line {number}: {cause}")));
    }
    ferrocat_po::parse_po(text).map_err(|error| match error.position() {
        Some(position) => Error::invalid(format!("line {}: {error}", position.line())),
        None => Error::invalid(error),
    })
}

fn is_quoted(line: &str) -> bool {
    let Some(body) = line.strip_suffix('"') else { return false };
    let backslashes = body.len() - body.trim_end_matches('\\').len();
    body.contains('"') && backslashes.is_multiple_of(2)
}

/// An entry's text and translation, unless it is empty, fuzzy or obsolete.
pub fn finished(item: &PoItem) -> Option<(String, String)> {
    let is_settled = !item.obsolete && !item.flags.iter().any(|flag| flag == "fuzzy");
    let translated = item.msgstr.first().filter(|text| is_settled && !text.is_empty())?;
    Some((text_of(item), with_controls(translated)))
}

/// The game's text that an entry is for.
pub fn text_of(item: &PoItem) -> String {
    with_controls(&item.msgid).trim().into()
}

/// Games draw icons with control characters, which editors hide and gettext refuses.
pub fn with_pictures(text: &str) -> String {
    let shown = |c: char| match c {
        '\t' | '\n' | '\r' | ' '.. => c,
        _ => char::from_u32(CONTROL_PICTURES + u32::from(c)).unwrap_or(c),
    };
    text.chars().map(shown).collect()
}

/// Also joins each accent to its letter, as code pages have them.
fn with_controls(text: &str) -> String {
    let meant = |c: char| match u32::from(c).checked_sub(CONTROL_PICTURES) {
        Some(code @ 1..0x20) => char::from(code as u8),
        _ => c,
    };
    text.nfc().map(meant).collect()
}
