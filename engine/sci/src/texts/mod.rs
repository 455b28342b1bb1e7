//! All that a game says, and its translation.

mod catalogue;

pub use catalogue::catalogue;

use crate::data::Data;
use crate::resource::Kind;
use wayfarer_core::text::CodePage;
use wayfarer_core::translation::{Formats, Gaps, Translation};

/// A translation, as it applies to one game.
pub struct Translator {
    pub translation: Translation,
    formats: Formats,
    /// Those of the game's texts and of the translated ones.
    from: CodePage,
    to: CodePage,
}

impl Translator {
    pub fn new(translation: Translation, own: CodePage) -> Self {
        let (formats, to) = (Formats::of(&translation), translation.code_page(own));
        Self { translation, formats, from: own, to }
    }

    pub fn translate(&self, text: &[u8]) -> Option<Vec<u8>> {
        let text = self.from.decode(text);
        let filled_in = || self.formats.translate(&self.translation, &text);
        Some(self.to.encode_lossy(&self.translation.translate(&text).or_else(filled_in)?))
    }

    pub fn gaps(&self, data: &Data) -> Gaps {
        let draws = |font, code| data.graphics.font(font).glyph(code).ink().next().is_some();
        let mut fonts = Vec::new();
        // A font of digits or symbols never shows words.
        for font in data.resources.list(Kind::Font).into_iter().filter(|&it| draws(it, b'E')) {
            let has = move |letter| self.to.byte(letter).is_some_and(|code| draws(font, code));
            fonts.push((format!("font {font}"), has));
        }
        self.translation.gaps(Some(self.to), &fonts)
    }
}
