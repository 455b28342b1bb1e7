//! What the interface takes from outside the archives: chapter titles, its words, its fonts and
//! the confirmation box's background, and any translation.

use super::format::ini::Ini;
use super::install::Reading;
use super::visual::{FontSlot, Fonts};
use std::sync::{Arc, OnceLock};
use wayfarer_core::gfx::Picture;
use wayfarer_core::translation::{Catalogue, Gaps, Translation};
use wayfarer_core::vfs::{Role, Vfs};
use wayfarer_core::{Result, limits, typed};

/// The chapter variable counts in tens, and this many chapters have a title.
const CHAPTERS: usize = 15;

pub struct Texts {
    chapters: Vec<(String, String)>,
    language: Ini,
    pub fonts: Fonts,
    pub translation: Option<Translation>,
    background: OnceLock<Option<Arc<Picture>>>,
}

/// The interface's own words, by their key in `language.ini`.
#[derive(Clone, Copy)]
pub enum Phrase {
    Overwrite = 10,
    EndAndLoad = 13,
    Inventory = 353,
    Options = 354,
    Quit = 355,
    QuitGame = 356,
    QuitProgram = 357,
    Yes = 358,
    No = 359,
    /// Only built games have it.
    Continue = 900,
}

impl Phrase {
    const ALL: [Self; 10] = [
        Self::Overwrite,
        Self::EndAndLoad,
        Self::Inventory,
        Self::Options,
        Self::Quit,
        Self::QuitGame,
        Self::QuitProgram,
        Self::Yes,
        Self::No,
        Self::Continue,
    ];
}

impl Texts {
    pub(super) fn read(vfs: &Vfs, reading: Reading) -> Result<Self> {
        // These files are in the game's code page, unless an editor has saved them as Unicode.
        let read = |name: &str| -> Result<String> {
            let file = vfs.require(name)?;
            limits::TYPED_FILE_BYTES
                .check(file.len())
                .map_err(|error| error.within(file.name()))?;
            let bytes = file.read_all()?;
            let is_utf8 =
                typed::declared_encoding(&bytes).is_some() || str::from_utf8(&bytes).is_ok();
            match is_utf8 {
                true => typed::decode(&bytes).map_err(|error| error.within(file.name())),
                false => Ok(reading.code_page.decode(&bytes)),
            }
        };
        let optional = |name: &str| if vfs.exists(name) { read(name) } else { Ok(String::new()) };
        let chapters = Ini::parse(&read("chapters.ini")?);
        let titles = (0..CHAPTERS)
            .map_while(|number| chapters.first_section()?.get(&format!("{number:02}")));
        let translation = Translation::find(vfs)?;
        let has_own_fonts =
            translation.is_some() && vfs.find("gui.ini").is_some_and(|it| it.role != Role::Game);
        let gui =
            (reading.font_settings || has_own_fonts).then(|| optional("gui.ini")).transpose()?;
        Ok(Self {
            chapters: titles.map(split_title).collect(),
            language: Ini::parse_after_preamble(&optional("language.ini")?),
            fonts: Fonts::load(vfs, gui.as_deref().map(Ini::parse).as_ref()),
            translation,
            background: OnceLock::new(),
        })
    }

    /// The title and subtitle for a value of the chapter variable.
    pub fn chapter(&self, chapter: i32) -> (&str, &str) {
        let entry = usize::try_from(chapter / 10).ok().and_then(|number| self.chapters.get(number));
        let Some((title, subtitle)) = entry else { return ("Unknown Chapter", "") };
        let translated = |text| self.translation.as_ref()?.get(text);
        (translated(title).unwrap_or(title), translated(subtitle).unwrap_or(subtitle))
    }

    pub fn phrase(&self, phrase: Phrase) -> String {
        self.translated(self.own_phrase(phrase))
    }

    pub fn translated(&self, text: String) -> String {
        self.translation.as_ref().and_then(|it| it.translate(&text)).unwrap_or(text)
    }

    /// Adds the chapters and phrases, in the game's own words.
    pub fn list(&self, catalogue: &mut Catalogue) {
        for (title, subtitle) in &self.chapters {
            catalogue.add("chapters.ini", title);
            catalogue.add("chapters.ini", subtitle);
        }
        Phrase::ALL.into_iter().for_each(|it| catalogue.add("language.ini", &self.own_phrase(it)));
    }

    /// The letters of the translation that cannot be shown.
    pub fn gaps(&self) -> Gaps {
        let font = |(name, slot): (&str, FontSlot)| {
            (name.to_owned(), move |letter| self.fonts.get(slot).has(letter))
        };
        let fonts = [("smallfont", FontSlot::Small), ("bigfont", FontSlot::Big)].map(font);
        self.translation.as_ref().map(|it| it.gaps(None, &fonts)).unwrap_or_default()
    }

    fn own_phrase(&self, phrase: Phrase) -> String {
        let own = self
            .language
            .section("Language")
            .and_then(|it| it.get(&format!("{:03}", phrase as u32)));
        let text = own.unwrap_or(match phrase {
            Phrase::Overwrite => "Are you sure you want to overwrite the savegame:\n'%s' ?",
            Phrase::EndAndLoad => {
                "Are you sure you want to end your current game and load a new one ?"
            }
            Phrase::Inventory => "Inventory",
            Phrase::Options => "Options",
            Phrase::Quit => "Quit",
            Phrase::QuitGame => "Are you sure you want to quit this game ?",
            Phrase::QuitProgram => "Are you sure you want to quit ?",
            Phrase::Yes => "Yes",
            Phrase::No => "No",
            Phrase::Continue => "Continue",
        });
        match phrase {
            Phrase::Overwrite => text.replace("\\n", "\n"),
            Phrase::Yes | Phrase::No => text.replace('&', ""),
            _ => text.into(),
        }
    }

    /// The tile behind confirmation boxes. Steam's executable is packed and yields none.
    pub fn background(&self, vfs: &Vfs) -> Option<&Arc<Picture>> {
        let from = |name| super::format::exe::bitmap(&vfs.read(name).ok()?, 147).map(Arc::new);
        self.background.get_or_init(|| from("game.exe").or_else(|| from("game.dll"))).as_ref()
    }
}

fn split_title(value: &str) -> (String, String) {
    let mut parts =
        value.split(':').filter(|part| !part.is_empty()).map(|part| part.trim().to_owned());
    (parts.next().unwrap_or_default(), parts.next().unwrap_or_default())
}
