//! All that a game says, and its translation.

mod notation;

use crate::resource::{Kind, Resources, Room};
use crate::vm::disassemble;
use notation::Written;
use wayfarer_core::text::CodePage;
use wayfarer_core::translation::{Catalogue, Gaps, Translation};

/// That of the games' own texts.
pub const CODE_PAGE: CodePage = CodePage::Dos437;

/// A translation, as it applies to one game.
pub struct Translator {
    pub translation: Translation,
    /// That of the translated texts.
    pub code_page: CodePage,
}

impl Translator {
    pub fn new(translation: Translation) -> Self {
        Self { code_page: translation.code_page(CODE_PAGE), translation }
    }

    pub fn translate(&self, text: &[u8]) -> Option<Vec<u8>> {
        let Written { before, words, after } = Written::of(text)?;
        let translated = notation::encode(&self.translation.translate(&words)?, self.code_page);
        Some([before, &translated, after].concat())
    }

    pub fn gaps(&self, data: &Resources) -> Gaps {
        let draws = |charset, code| {
            let glyph = data.charset(charset).and_then(|it| it.glyph(code));
            glyph.is_some_and(|glyph| glyph.width > 0 && glyph.height > 0)
        };
        let mut fonts = Vec::new();
        // A charset of cursors or symbols never shows words.
        for charset in data.numbers(Kind::Charset).into_iter().filter(|&it| draws(it, b'E')) {
            let code = |letter| notation::character(letter, self.code_page);
            let has = move |letter| code(letter).is_some_and(|code| draws(charset, code));
            fonts.push((format!("charset {charset}"), has));
        }
        self.translation.gaps(Some(self.code_page), &fonts)
    }
}

pub fn catalogue(data: &Resources) -> Catalogue {
    let mut catalogue = Catalogue::default();
    let mut add = |kind: Kind, number: i32, texts: Vec<&[u8]>| {
        for written in texts.into_iter().filter_map(Written::of) {
            catalogue.add(format_args!("{}/{number:03}", kind.name()), &written.words);
        }
    };
    for number in data.numbers(Kind::Room) {
        add(Kind::Room, number, data.room(number).map_or(Vec::new(), |it| of_room(data, it)));
    }
    for number in data.numbers(Kind::Script) {
        let texts = data.script(number).map(|it| disassemble::texts(data.edition.version, it, 0));
        add(Kind::Script, number, texts.unwrap_or_default());
    }
    catalogue
}

fn of_room<'a>(data: &Resources, room: &'a Room) -> Vec<&'a [u8]> {
    let version = data.edition.version;
    let scripts = room.entry.iter().chain(&room.exit).chain(room.locals.values());
    let mut texts = Vec::from_iter(scripts.flat_map(|code| disassemble::texts(version, code, 0)));
    for object in &room.objects {
        texts.push(&object.name);
        if let Some(start) = object.verbs.iter().map(|&(_, offset)| offset).min() {
            texts.extend(disassemble::texts(version, &object.code, start.into()));
        }
    }
    texts
}
