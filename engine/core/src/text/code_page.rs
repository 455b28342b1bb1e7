//! The single-byte encodings of game text.

use crate::{Error, Result};
use encoding_rs::Encoding;
use oem_cp::code_table::{DECODING_TABLE_CP437, DECODING_TABLE_CP850};

/// A single-byte encoding. Every byte decodes, and encodes back to itself, except for the few
/// that 1255 leaves undefined.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum CodePage {
    /// Polish, Czech, Hungarian.
    Windows1250 = 1250,
    /// Russian.
    Windows1251 = 1251,
    /// Western European.
    #[default]
    Windows1252 = 1252,
    /// Hebrew.
    Windows1255 = 1255,
    MacRoman = 10000,
    /// The IBM PC's own.
    Dos437 = 437,
    /// Western European.
    Dos850 = 850,
    /// Russian.
    Dos866 = 866,
}

impl CodePage {
    pub const ALL: [Self; 8] = [
        Self::Windows1250,
        Self::Windows1251,
        Self::Windows1252,
        Self::Windows1255,
        Self::MacRoman,
        Self::Dos437,
        Self::Dos850,
        Self::Dos866,
    ];

    /// The code page that Windows gives this number.
    pub fn from_number(number: u32) -> Result<Self> {
        Self::ALL.into_iter().find(|page| page.number() == number).ok_or_else(|| {
            let known = Self::ALL.map(|page| page.number().to_string()).join(", ");
            Error::unsupported(format!("code page {number} is not one of {known}"))
        })
    }

    /// The DOS code page with this number, or else 437.
    pub fn dos(number: u32) -> Self {
        [Self::Dos850, Self::Dos866]
            .into_iter()
            .find(|page| page.number() == number)
            .unwrap_or(Self::Dos437)
    }

    pub fn number(self) -> u32 {
        self as u32
    }

    /// The code page of games in a language, by its two-letter code.
    pub fn for_language(code: &str) -> Self {
        match code.get(..2).unwrap_or("").to_ascii_lowercase().as_str() {
            "pl" | "cs" | "cz" | "hu" | "sk" | "sl" | "hr" | "bs" | "ro" => Self::Windows1250,
            "ru" | "uk" | "bg" | "by" | "mk" | "sr" => Self::Windows1251,
            "he" | "yi" => Self::Windows1255,
            _ => Self::Windows1252,
        }
    }

    pub fn is_right_to_left(self) -> bool {
        self == Self::Windows1255
    }

    pub fn decode(self, bytes: &[u8]) -> String {
        match self.table() {
            Table::Web(encoding) => encoding.decode_without_bom_handling(bytes).0.into_owned(),
            Table::Dos(upper) => oem_cp::decode_string_complete_table(bytes, upper),
        }
    }

    /// Fails on the first character that the code page lacks, and names it.
    pub fn encode(self, text: &str) -> Result<Vec<u8>> {
        if text.is_ascii() {
            return Ok(text.into());
        }
        let missing = |c: char| {
            let (code, page) = (u32::from(c), self.number());
            Error::invalid(format!("{c:?} (U+{code:04X}) is not in code page {page}"))
        };
        text.chars().map(|c| self.byte(c).ok_or_else(|| missing(c))).collect()
    }

    /// Puts `?` for each character that the code page lacks.
    pub fn encode_lossy(self, text: &str) -> Vec<u8> {
        text.chars().map(|c| self.byte(c).unwrap_or(b'?')).collect()
    }

    /// The byte for a character, if there is one.
    pub fn byte(self, c: char) -> Option<u8> {
        match self.table() {
            _ if c.is_ascii() => Some(c as u8),
            Table::Web(encoding) => {
                let mut buffer = [0; 4];
                let (bytes, _, lacking) = encoding.encode(c.encode_utf8(&mut buffer));
                bytes.first().copied().filter(|_| !lacking)
            }
            Table::Dos(upper) => upper.iter().position(|own| *own == c).map(|at| at as u8 + 128),
        }
    }

    fn table(self) -> Table {
        match self {
            Self::Windows1250 => Table::Web(encoding_rs::WINDOWS_1250),
            Self::Windows1251 => Table::Web(encoding_rs::WINDOWS_1251),
            Self::Windows1252 => Table::Web(encoding_rs::WINDOWS_1252),
            Self::Windows1255 => Table::Web(encoding_rs::WINDOWS_1255),
            Self::MacRoman => Table::Web(encoding_rs::MACINTOSH),
            Self::Dos437 => Table::Dos(&DECODING_TABLE_CP437),
            Self::Dos850 => Table::Dos(&DECODING_TABLE_CP850),
            Self::Dos866 => Table::Web(encoding_rs::IBM866),
        }
    }
}

/// `encoding_rs` has only the code pages that the web uses.
enum Table {
    Web(&'static Encoding),
    /// The characters from byte 128 on.
    Dos(&'static [char; 128]),
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_byte_means_a_different_letter_in_each_page() {
        assert_eq!(
            CodePage::ALL.map(|page| page.decode(b"\xe6")),
            ["ć", "ж", "æ", "ז", "Ê", "µ", "µ", "ц"]
        );
    }

    #[test]
    fn every_defined_byte_encodes_back() {
        for page in CodePage::ALL {
            for byte in 0..=255 {
                match page.decode(&[byte]).as_str() {
                    "\u{fffd}" => assert_eq!(page, CodePage::Windows1255),
                    text => assert_eq!(page.encode(text).unwrap(), [byte]),
                }
            }
        }
    }

    #[test]
    fn a_missing_letter_is_named() {
        let error = CodePage::Windows1252.encode("Łódź").unwrap_err();
        assert_eq!(error.to_string(), "'Ł' (U+0141) is not in code page 1252");
        assert_eq!(CodePage::Windows1252.encode_lossy("Łódź"), b"?\xf3d?");
    }
}
