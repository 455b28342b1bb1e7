//! Names of files: bytes as stored, a folded key to compare them by, and text to show them as.

use crate::{Error, Result, hash, limits};
use std::borrow::Cow;
use std::ffi::OsStr;
use std::fmt::Write;

/// The form in which names compare: forward slashes, ASCII lower case, no empty or `.` parts, and
/// `..` resolved. A name that leaves the root or holds NUL has none.
pub fn key(name: &[u8]) -> Result<Cow<'_, [u8]>> {
    if has_drive(name) {
        return Err(refusal(name, "begins with a drive letter"));
    }
    fold(name)
}

/// As [`key`], for a name that need not stand at the root, so that a colon is just a colon.
#[inline]
pub(super) fn fold(name: &[u8]) -> Result<Cow<'_, [u8]>> {
    if is_folded(name) { Ok(name.into()) } else { Ok(fold_slowly(name)?.into()) }
}

/// May say no to a folded name, but never yes to another. Free of branches, so that it vectorises.
#[inline]
fn is_folded(name: &[u8]) -> bool {
    let (Some(first), Some(last)) = (name.first(), name.last()) else { return true };
    let odd =
        name.iter().fold(false, |odd, &b| odd | b.is_ascii_uppercase() | (b == b'\\') | (b == 0));
    let pairs = name.iter().zip(&name[1..]);
    let dotted =
        pairs.fold(false, |seen, (&a, &b)| seen | ((a == b'/') & ((b == b'/') | (b == b'.'))));
    !(odd || dotted || matches!(first, b'/' | b'.') || *last == b'/')
        && name.len() as u64 <= limits::NAME_BYTES.most
}

fn fold_slowly(name: &[u8]) -> Result<Vec<u8>> {
    limits::NAME_BYTES.check(name.len())?;
    if name.contains(&0) {
        return Err(refusal(name, "holds a NUL"));
    }
    let mut key = Vec::with_capacity(name.len());
    for part in parts(name) {
        if part != b".." {
            key.extend((!key.is_empty()).then_some(b'/'));
            key.extend(part.iter().map(u8::to_ascii_lowercase));
        } else if key.is_empty() {
            return Err(refusal(name, "climbs above the root"));
        } else {
            key.truncate(key.iter().rposition(|&byte| byte == b'/').unwrap_or(0));
        }
    }
    Ok(key)
}

fn refusal(name: &[u8], cause: &str) -> Error {
    Error::invalid(format!("the name `{}` {cause}", display(name)))
}

pub(super) fn has_drive(name: &[u8]) -> bool {
    matches!(name, [letter, b':', ..] if letter.is_ascii_alphabetic())
}

pub(super) fn is_slash(byte: &u8) -> bool {
    matches!(byte, b'/' | b'\\')
}

/// The parts between slashes, without empty ones and `.`.
pub fn parts(name: &[u8]) -> impl DoubleEndedIterator<Item = &[u8]> {
    name.split(is_slash).filter(|part| !matches!(*part, b"" | b"."))
}

/// The parts of a name in their stored spelling, with `..` resolved.
pub(super) fn resolved_parts(name: &[u8]) -> Vec<&[u8]> {
    let mut kept = Vec::new();
    for part in parts(name) {
        if part == b".." {
            kept.pop();
        } else {
            kept.push(part);
        }
    }
    kept
}

/// A name as text. Control bytes and those that are not UTF-8 become `%XX`.
pub fn display(name: &[u8]) -> Cow<'_, str> {
    match std::str::from_utf8(name) {
        Ok(text) if !name.iter().any(u8::is_ascii_control) => text.into(),
        _ => escape(name, |c| c.is_ascii_control()).into(),
    }
}

/// Writes the characters chosen, and bytes that are not UTF-8, as `%XX`.
pub(super) fn escape(name: &[u8], chosen: impl Fn(char) -> bool) -> String {
    let mut text = String::with_capacity(name.len());
    let percent = |text: &mut String, bytes: &[u8]| {
        bytes.iter().for_each(|byte| _ = write!(text, "%{byte:02X}"));
    };
    for chunk in name.utf8_chunks() {
        for c in chunk.valid().chars() {
            if chosen(c) {
                percent(&mut text, c.encode_utf8(&mut [0; 4]).as_bytes());
            } else {
                text.push(c);
            }
        }
        percent(&mut text, chunk.invalid());
    }
    text
}

/// Turns each `%XX` back into its byte.
pub fn unescape(mut text: &[u8]) -> Vec<u8> {
    let mut name = Vec::new();
    let digit = |text: &[u8], at: usize| char::from(*text.get(at)?).to_digit(16);
    while let Some(&first) = text.first() {
        let (byte, length) = match (first, digit(text, 1), digit(text, 2)) {
            (b'%', Some(high), Some(low)) => ((high * 16 + low) as u8, 3),
            _ => (first, 1),
        };
        name.push(byte);
        text = &text[length..];
    }
    name
}

/// What comes before `suffix`, if the name ends with that in any case.
pub fn strip_suffix<'a>(name: &'a [u8], suffix: &str) -> Option<&'a [u8]> {
    let (stem, end) = name.split_at_checked(name.len().checked_sub(suffix.len())?)?;
    end.eq_ignore_ascii_case(suffix.as_bytes()).then_some(stem)
}

/// Whether the name ends with `suffix` in any case.
pub fn ends_with(name: &[u8], suffix: &str) -> bool {
    strip_suffix(name, suffix).is_some()
}

#[cfg(unix)]
pub fn to_os(name: &[u8]) -> Cow<'_, OsStr> {
    Cow::Borrowed(std::os::unix::ffi::OsStrExt::from_bytes(name))
}

#[cfg(not(unix))]
pub fn to_os(name: &[u8]) -> Cow<'_, OsStr> {
    Cow::Owned(String::from_utf8_lossy(name).into_owned().into())
}

/// A request, folded and hashed once for all layers.
pub(super) struct Key<'a> {
    pub spelled: &'a [u8],
    pub bytes: Cow<'a, [u8]>,
    pub hash: u64,
}

impl<'a> Key<'a> {
    #[inline]
    pub fn new(spelled: &'a [u8]) -> Result<Self> {
        let bytes = key(spelled)?;
        Ok(Self { spelled, hash: hash::of_bytes(&bytes), bytes })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_one_name_share_a_key() {
        for name in ["ui/a.txt", "UI\\A.TXT", "/ui//a.txt", "./ui/./a.txt/", "ui/x/../a.txt"] {
            assert_eq!(key(name.as_bytes()).unwrap(), &b"ui/a.txt"[..], "{name}");
        }
    }

    #[test]
    fn names_outside_the_root_have_no_key() {
        for name in ["../x", "a/../../x", "C:\\x", "c:x", "a\0b"] {
            assert!(key(name.as_bytes()).is_err(), "{name}");
        }
    }

    #[test]
    fn the_fast_path_agrees_with_the_slow_one_on_every_short_name() {
        const ALPHABET: &[u8] = b"aB./\\\0";
        for length in 0..=5 {
            for number in 0..ALPHABET.len().pow(length) {
                let letter = |at| ALPHABET[number / ALPHABET.len().pow(at) % ALPHABET.len()];
                let name: Vec<u8> = (0..length).map(letter).collect();
                assert_eq!(fold(&name).map(Cow::into_owned), fold_slowly(&name));
            }
        }
    }

    #[test]
    fn odd_bytes_are_shown_escaped() {
        assert_eq!(display(b"pupp\xe6r\x1b.bmp"), "pupp%E6r%1B.bmp");
        assert_eq!(display("żółta".as_bytes()), "żółta");
    }
}
