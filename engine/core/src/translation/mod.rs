//! Translations in gettext's PO format. A text is translated at the moment when it is shown, so
//! scripts and saves hold only the game's own words.

mod catalogue;
mod formats;
mod po;
mod review;
#[cfg(test)]
mod tests;

pub use catalogue::Catalogue;
pub use formats::Formats;
pub use review::Gaps;

use crate::text::CodePage;
use crate::vfs::{Role, Vfs};
use crate::{Error, Result, limits, typed};
use std::collections::{BTreeMap, BTreeSet};

/// Its name in a language layer or a mod.
pub const FILE: &str = "texts.po";
/// The header that says how the game's fonts are laid out.
const CODE_PAGE: &str = "X-Code-Page";

/// The finished entries of a PO file.
#[derive(Debug)]
pub struct Translation {
    /// Where it lies, for messages.
    file: String,
    code_page: Option<CodePage>,
    /// By the game's text, without the white space around it.
    texts: BTreeMap<String, String>,
}

impl Translation {
    /// The one that a language layer or a mod supplies.
    pub fn find(vfs: &Vfs) -> Result<Option<Self>> {
        let Some(found) = vfs.find(FILE).filter(|found| found.role != Role::Game) else {
            return Ok(None);
        };
        let (file, location) = (found.open()?, found.location());
        limits::TYPED_FILE_BYTES.check(file.len()).map_err(|error| error.within(&location))?;
        Self::read(&location, &file.read_all()?).map(Some)
    }

    /// `file` names it in messages.
    pub fn read(file: &str, bytes: &[u8]) -> Result<Self> {
        let read = || {
            let parsed = po::parse(&typed::decode(bytes)?)?;
            if parsed.headers.is_empty() && parsed.items.is_empty() {
                return Err(Error::invalid("it holds no entry"));
            }
            let header = parsed.headers.iter().find(|it| it.key.eq_ignore_ascii_case(CODE_PAGE));
            let code_page = header.map(|header| code_page(header.value.trim())).transpose()?;
            let mut texts = BTreeMap::new();
            for (text, translated) in parsed.items.iter().filter_map(po::finished) {
                texts.entry(text).or_insert(translated);
            }
            Ok(Self { file: file.into(), code_page, texts })
        };
        read().map_err(|error: Error| error.within(file))
    }

    /// The translation of a text that has no white space around it.
    pub fn get(&self, text: &str) -> Option<&str> {
        self.texts.get(text).map(String::as_str)
    }

    /// The translation of a text, inside the white space that the text has around it.
    pub fn translate(&self, text: &str) -> Option<String> {
        Some(padded_like(text, self.get(text.trim())?))
    }

    /// The code page of the fonts that show it: the declared one, or else the first that spells
    /// the most of it, starting with the game's own.
    pub fn code_page(&self, own: CodePage) -> CodePage {
        use CodePage::*;
        let letters = self.letters();
        let unspelt =
            |page: &CodePage| letters.iter().filter(|it| page.byte(**it).is_none()).count();
        let pages = [own, Dos850, Dos866, Windows1250, Windows1251, Windows1255, Windows1252];
        self.code_page.or_else(|| pages.into_iter().min_by_key(unspelt)).unwrap_or(own)
    }

    /// The characters beyond ASCII that it brings into the game.
    fn letters(&self) -> BTreeSet<char> {
        let mut letters = BTreeSet::new();
        for (text, translated) in &self.texts {
            let is_new = |it: &char| !it.is_ascii() && !it.is_whitespace() && !text.contains(*it);
            letters.extend(BTreeSet::from_iter(translated.chars()).into_iter().filter(is_new));
        }
        letters
    }
}

fn code_page(number: &str) -> Result<CodePage> {
    let not_a_number = |_| Error::invalid(format!("{CODE_PAGE} is `{number}`, and not a number"));
    CodePage::from_number(number.parse().map_err(not_a_number)?)
}

fn padded_like(text: &str, translated: &str) -> String {
    let before = &text[..text.len() - text.trim_start().len()];
    let after = &text[text.trim_end().len().max(before.len())..];
    [before, translated, after].concat()
}
