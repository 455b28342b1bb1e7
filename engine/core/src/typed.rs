//! Text that people type and read: files as editors really save them, near misses of a name, and
//! a game's text made safe for terminals and markup.

use crate::{Error, Result, limits};
use std::borrow::Cow;
use std::io::Read;
use std::path::Path;

/// Reads a text file that is not part of a game; see [`decode`].
pub fn read(path: &Path) -> Result<String> {
    let mut bytes = Vec::new();
    std::fs::File::open(path)
        .and_then(|file| file.take(limits::TYPED_FILE_BYTES.most + 1).read_to_end(&mut bytes))
        .map_err(|cause| Error::io(path, &cause))?;
    decode(&bytes).map_err(|error| error.within(path.display()))
}

/// Decodes UTF-8 or UTF-16, with or without a byte order mark, and ends every line with `\n`.
/// Any other encoding is refused, since a guess at its code page could misread names silently.
pub fn decode(bytes: &[u8]) -> Result<String> {
    limits::TYPED_FILE_BYTES.check(bytes.len())?;
    let (encoding, body) = declared_encoding(bytes).unwrap_or((encoding_rs::UTF_8, bytes));
    let Some(text) = encoding.decode_without_bom_handling_and_without_replacement(body) else {
        let (lossy, _) = encoding.decode_without_bom_handling(body);
        let line = lossy.split('\u{fffd}').next().unwrap_or("").matches('\n').count() + 1;
        let name = encoding.name();
        return Err(Error::invalid(format!("line {line} is not {name}; save the file as UTF-8")));
    };
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

/// The bytes for a changed text, as the file that it came from was saved: in its encoding, with
/// its mark and its line ends.
pub fn encode_like(old: &[u8], text: &str) -> Vec<u8> {
    let (encoding, body) = declared_encoding(old).unwrap_or((encoding_rs::UTF_8, old));
    let (before, _) = encoding.decode_without_bom_handling(body);
    let first_end = before.find(['\r', '\n']).map_or("", |at| &before[at..]);
    let line_end = ["\r\n", "\r"].into_iter().find(|it| first_end.starts_with(it));
    let text = text.replace('\n', line_end.unwrap_or("\n"));
    let mut bytes = old[..old.len() - body.len()].to_vec();
    match encoding.name() {
        "UTF-16LE" => bytes.extend(text.encode_utf16().flat_map(u16::to_le_bytes)),
        "UTF-16BE" => bytes.extend(text.encode_utf16().flat_map(u16::to_be_bytes)),
        _ => bytes.extend(text.bytes()),
    }
    bytes
}

/// The Unicode encoding that a file's first bytes show, and the text after any mark.
pub fn declared_encoding(bytes: &[u8]) -> Option<(&'static encoding_rs::Encoding, &[u8])> {
    match (encoding_rs::Encoding::for_bom(bytes), bytes) {
        (Some((encoding, mark)), _) => Some((encoding, &bytes[mark..])),
        (None, [1..=127, 0, ..]) => Some((encoding_rs::UTF_16LE, bytes)),
        (None, [0, 1..=127, ..]) => Some((encoding_rs::UTF_16BE, bytes)),
        _ => None,
    }
}

/// Why the line at byte `at` may be wrong although it looks right. Text pasted from a web page
/// brings no-break spaces, and nothing shows them.
pub fn unseen_cause(text: &str, at: usize) -> Option<&'static str> {
    let number = text[..text.floor_char_boundary(at)].matches('\n').count();
    let has_one = text.split('\n').nth(number)?.contains('\u{a0}');
    has_one.then_some("the line holds a no-break space; type an ordinary one")
}

/// The candidate that `typo` most likely meant, if any is close.
pub fn nearest<T: AsRef<str>>(typo: &str, candidates: impl IntoIterator<Item = T>) -> Option<T> {
    let typo = typo.to_lowercase();
    let reach = (typo.chars().count() / 3).clamp(1, 8);
    candidates
        .into_iter()
        .filter(|name| name.as_ref().len().abs_diff(typo.len()) <= 4 * reach)
        .map(|name| (strsim::osa_distance(&typo, &name.as_ref().to_lowercase()), name))
        .filter(|(distance, _)| *distance <= reach)
        .min_by_key(|(distance, _)| *distance)
        .map(|(_, name)| name)
}

/// The end of an error message that suggests the nearest name; empty if none is close.
pub fn suggestion<T: AsRef<str>>(typo: &str, candidates: impl IntoIterator<Item = T>) -> String {
    nearest(typo, candidates)
        .map_or_else(String::new, |name| format!("; did you mean `{}`?", name.as_ref()))
}

/// Escapes control characters other than line feed and tab, so that text cannot drive a terminal.
pub fn for_terminal(text: &str) -> Cow<'_, str> {
    let steers = |c: char| {
        (c.is_control() && c != '\n' && c != '\t')
            || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    if !text.contains(steers) {
        return text.into();
    }
    text.chars()
        .map(|c| if steers(c) { c.escape_default().to_string() } else { c.into() })
        .collect()
}

/// Escapes text for an XML or SVG element or attribute.
pub fn for_xml(text: &str) -> String {
    for_terminal(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
        .replace('\'', "&apos;")
        .replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_of_saving_reads_alike() {
        let utf16 = |text: &str, order: fn(u16) -> [u8; 2]| -> Vec<u8> {
            text.encode_utf16().flat_map(order).collect()
        };
        for saved in [
            "a é\nb\n".into(),
            "\u{feff}a é\r\nb\r\n".into(),
            "a é\rb\r".into(),
            utf16("\u{feff}a é\r\nb\r\n", u16::to_le_bytes),
            utf16("\u{feff}a é\nb\n", u16::to_be_bytes),
            utf16("a é\nb\n", u16::to_le_bytes),
        ] {
            assert_eq!(decode(&saved).unwrap(), "a é\nb\n");
        }
    }

    #[test]
    fn a_legacy_code_page_is_named_by_line() {
        let error = decode(b"a\ncaf\xe9\n").unwrap_err();
        assert_eq!(error.to_string(), "line 2 is not UTF-8; save the file as UTF-8");
    }

    #[test]
    fn only_close_names_are_suggested() {
        assert_eq!(nearest("loaction", ["chapter", "location"]), Some("location"));
        assert_eq!(nearest("zebra", ["chapter", "location"]), None);
    }

    #[test]
    fn game_text_stays_text() {
        assert_eq!(for_terminal("a\x1b[2J\n"), "a\\u{1b}[2J\n");
        assert_eq!(for_xml("<a b=\"&\">\0"), "&lt;a b=&quot;&amp;&quot;&gt;\\u{0}");
    }
}
