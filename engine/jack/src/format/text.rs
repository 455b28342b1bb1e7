//! Strings, string lists, answer keys and spelling tables.

use wayfarer_core::bytes::{Reader, Writer};
use wayfarer_core::{Error, Result};

/// The encoding of an edition's text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Charset {
    #[default]
    MacRoman,
    ShiftJis,
}

/// The spellings of each word of an answer, in order.
pub type Words = Vec<Vec<String>>;

const BLANK: char = '\u{a0}';

impl Charset {
    /// Code page 932 is the Japanese edition's; every other edition is in Mac Roman.
    pub fn of_code_page(code_page: u32) -> Self {
        if code_page == 932 { Self::ShiftJis } else { Self::MacRoman }
    }

    /// Decodes stored text and its markup: CR breaks the line, and `{` is a non-breaking blank.
    pub fn decode(self, bytes: &[u8]) -> String {
        // Markup is read after decoding, since `{` can be the second byte of a Japanese character.
        let (text, _) = match self {
            Self::MacRoman => encoding_rs::MACINTOSH.decode_without_bom_handling(bytes),
            Self::ShiftJis => encoding_rs::SHIFT_JIS.decode_without_bom_handling(bytes),
        };
        let alone = bytes.len() == 1;
        let plain = |c| match c {
            '\r' => Some('\n'),
            '\n' => None,
            '{' => Some(BLANK),
            // These overstrike the next letter with a glyph that only the game's own fonts have.
            '}' | '\x7f' if !alone => None,
            '∑' if self == Self::MacRoman => Some('ß'),
            c => Some(c),
        };
        text.chars().filter_map(plain).collect()
    }

    /// A string that ends at a NUL or with the resource.
    pub fn string(self, bytes: &[u8]) -> String {
        self.decode(bytes.split(|&byte| byte == 0).next().unwrap_or_default())
    }

    /// NUL-terminated strings end to end.
    pub fn strings(self, bytes: &[u8]) -> Vec<String> {
        let end = bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
        bytes[..end].split_inclusive(|&byte| byte == 0).map(|text| self.string(text)).collect()
    }

    /// A count, then strings that each start with their length.
    pub fn counted_strings(self, bytes: &[u8]) -> Result<Vec<String>> {
        let mut r = Reader::new(bytes);
        let mut count = r.u16_be("string count")?;
        if count == 0 && !r.is_empty() {
            count = r.u16_be("string count")?;
        }
        let string = |_| {
            let length = r.u8("string length")?;
            Ok(self.string(r.bytes("string", length.into())?))
        };
        (0..count).map(string).collect()
    }

    /// A `Wrds` table.
    pub fn words(self, bytes: &[u8]) -> Result<Words> {
        let mut r = Reader::new(bytes);
        let mut words = Words::new();
        for _ in 0..r.u8("word count")? {
            let count = r.u8("spelling count")?;
            if count == 0 {
                break;
            }
            let mut spellings = Vec::new();
            for _ in 0..count {
                // The first French pressing runs several spellings together with commas.
                spellings.extend(split_spellings(&self.decode(r.until_nul("spelling")?)));
            }
            words.push(spellings);
        }
        Ok(words)
    }
}

/// Splits at commas, except those that group the digits of a number.
fn split_spellings(stored: &str) -> Vec<String> {
    let is_number = stored.bytes().all(|byte| byte.is_ascii_digit() || byte == b',');
    if is_number {
        return vec![stored.to_owned()];
    }
    stored.split(',').filter(|part| !part.is_empty()).map(|part| part.trim().to_owned()).collect()
}

/// Encodes text in Mac Roman, so that [`Charset::decode`] gives it back.
pub fn encode(text: &str) -> Result<Vec<u8>> {
    let byte = |c: char| match c {
        '\n' => Ok(b'\r'),
        BLANK => Ok(b'{'),
        'ß' => Ok(0xb7),
        '{' | '}' | '∑' => Err(Error::invalid(format!("`{c}` is markup in a quiz's archives"))),
        _ if c.is_control() => Err(Error::invalid(format!("{c:?} is a control character"))),
        _ => match encoding_rs::MACINTOSH.encode(c.encode_utf8(&mut [0; 4])) {
            (bytes, _, false) => Ok(bytes[0]),
            _ => Err(Error::invalid(format!("`{c}` is not in the Mac Roman character set"))),
        },
    };
    text.chars().map(byte).collect()
}

pub fn write_string(text: &str) -> Result<Vec<u8>> {
    write_strings(&[text])
}

pub fn write_strings(strings: &[impl AsRef<str>]) -> Result<Vec<u8>> {
    let mut w = Writer::default();
    for text in strings {
        w.bytes(&encode(text.as_ref())?).u8(0);
    }
    Ok(w.0)
}

pub fn write_counted_strings(strings: &[impl AsRef<str>]) -> Result<Vec<u8>> {
    let mut w = Writer::default();
    w.u16_be(small("strings in a list", strings.len())?.into());
    for text in strings {
        let bytes = encode(text.as_ref())?;
        w.u8(small("characters in a listed string", bytes.len())?).bytes(&bytes);
    }
    Ok(w.0)
}

pub fn write_words(words: &Words) -> Result<Vec<u8>> {
    let mut w = Writer::default();
    w.u8(small("words in an answer", words.len())?);
    for spellings in words {
        w.u8(small("spellings of a word", spellings.len())?).bytes(&write_strings(spellings)?);
    }
    Ok(w.0)
}

/// An `ANS#` key: one byte per answer.
pub fn read_answers(bytes: &[u8]) -> Result<Vec<u8>> {
    let mut r = Reader::new(bytes);
    let count = r.u32_be("answer count")?;
    Ok(r.bytes("answers", count as usize)?.to_vec())
}

pub fn write_answers(answers: &[u8]) -> Vec<u8> {
    [&(answers.len() as u32).to_be_bytes(), answers].concat()
}

fn small(what: &str, count: usize) -> Result<u8> {
    u8::try_from(count).map_err(|_| Error::limit(format!("{count} {what}; 255 is the most")))
}

#[cfg(test)]
mod tests {
    use super::*;
    const MAC: Charset = Charset::MacRoman;

    #[test]
    fn markup_is_read_and_written() {
        let stored = b"Stra\xb7e{?\rcr\x8fme\0";
        assert_eq!(MAC.string(stored), "Straße\u{a0}?\ncrème");
        assert_eq!(write_string("Straße\u{a0}?\ncrème").unwrap(), stored);
        assert_eq!(MAC.decode(b"a\r\nb}c\x7f"), "a\nbc");
        assert_eq!(MAC.decode(b"}"), "}");
        assert!(encode("я").is_err() && encode("{").is_err() && encode("\0").is_err());
    }

    #[test]
    fn a_brace_inside_a_japanese_character_is_no_markup() {
        assert_eq!(Charset::ShiftJis.decode(b"\x93\xfa\x96{{"), "日本\u{a0}");
    }

    #[test]
    fn a_list_may_have_a_long_count() {
        assert_eq!(MAC.counted_strings(b"\0\0\0\x02\x01a\x02bc").unwrap(), ["a", "bc"]);
        assert!(MAC.counted_strings(b"\0\0").unwrap().is_empty());
    }

    #[test]
    fn spellings_end_early_and_split_at_commas() {
        let words = MAC.words(b"\x04\x01le,la\0\x011,000\0\0").unwrap();
        assert_eq!(words, [vec!["le", "la"], vec!["1,000"]]);
    }
}
