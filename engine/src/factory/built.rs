//! `wayfarer.toml`, in which a built game or a translation says what it is.

use super::ENGINES;
use serde::Deserialize;
use wayfarer_core::detection::{Candidate, Folder, words};
use wayfarer_core::text::CodePage;
use wayfarer_core::vfs::File;
use wayfarer_core::{Error, Result, limits, typed};

pub const NAME: &str = "wayfarer.toml";
const VERSION: u32 = 1;

/// An id names the game's saves, so it must be fit for a file's name.
pub fn check_id(id: &str) -> Result<()> {
    let allowed = |c| matches!(c, 'a'..='z' | '0'..='9' | '-' | '_');
    if (1..=64).contains(&id.len()) && !id.starts_with('-') && id.chars().all(allowed) {
        return Ok(());
    }
    Err(Error::invalid(format!(
        "`{id}` cannot be a game's id; use up to 64 of a to z, digits, `-` and `_`"
    )))
}

/// Keys that a later release adds to this version are passed over.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Description {
    version: u32,
    pub id: String,
    pub title: Option<String>,
    blurb: String,
    engine: Option<String>,
    language: Option<String>,
    code_page: Option<u32>,
}

impl Description {
    pub fn read(file: &File) -> Result<Self> {
        limits::DESCRIPTION_BYTES.check(file.len()).map_err(|error| error.within(file.name()))?;
        Self::parse(&file.read_all()?).map_err(|error| error.within(file.name()))
    }

    fn parse(bytes: &[u8]) -> Result<Self> {
        let text = typed::decode(bytes)?;
        let this: Self = toml::from_str(&text).map_err(|cause| {
            let before = cause.span().and_then(|span| text.get(..span.start)).unwrap_or("");
            let line = before.matches('\n').count() + 1;
            Error::invalid(format!("line {line}: {}", cause.message()))
        })?;
        if this.version > VERSION {
            let cause =
                format!("version {} is newer than {VERSION}; update Wayfarer", this.version);
            return Err(Error::unsupported(cause));
        }
        this.code_page.map(CodePage::from_number).transpose()?;
        Ok(this)
    }

    pub fn code_page(&self) -> Option<CodePage> {
        CodePage::from_number(self.code_page?).ok()
    }

    /// The game that this describes, if its files are in the folder.
    pub fn candidate(&self, folder: &Folder) -> Result<Candidate> {
        let id = self.id.trim().to_ascii_lowercase();
        check_id(&id)?;
        let name = self.engine.as_deref().unwrap_or("stark").trim();
        let engine = ENGINES.iter().find(|engine| engine.name().eq_ignore_ascii_case(name));
        let (engine, release) =
            engine.and_then(|engine| Some((engine.name(), engine.built(folder)?))).ok_or_else(
                || Error::unsupported(format!("no game is built for the engine `{name}`")),
            )?;
        let mut game = Candidate::new(engine, &id, &self.title().unwrap_or(id.clone()));
        let language = self.language.as_deref().map(str::trim).filter(|text| !text.is_empty());
        game.language = language.map(|text| words::language(text).unwrap_or(text).into());
        (game.release, game.exact, game.blurb) = (release?, true, self.blurb.clone());
        Ok(game)
    }

    /// On one line.
    pub fn title(&self) -> Option<String> {
        let words: Vec<_> = self.title.as_ref()?.split_whitespace().collect();
        (!words.is_empty()).then(|| words.join(" "))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use wayfarer_core::vfs::Vfs;

    /// As the first release wrote it. It must read for ever.
    const VERSION_1: &str = r#"version = 1
id = "harbour"
title = "The Harbour"
blurb = "A short walk."
engine = "stark"
language = "ru"
code_page = 1251
"#;

    #[test]
    fn version_1_reads_whole() {
        let description = Description::parse(VERSION_1.as_bytes()).unwrap();
        let probe =
            Vfs::folder(concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/probe/game").as_ref());
        let game = description.candidate(&Folder::new(&probe)).unwrap();
        assert_eq!(
            [game.engine, &game.gameid, &game.title, &game.blurb, &game.language.unwrap()],
            ["stark", "harbour", "The Harbour", "A short walk.", "ru"]
        );
        assert_eq!(description.code_page().map(CodePage::number), Some(1251));
    }

    #[test]
    fn a_later_version_is_refused() {
        let error = Description::parse(VERSION_1.replacen('1', "2", 1).as_bytes()).err().unwrap();
        assert_eq!(error.to_string(), "version 2 is newer than 1; update Wayfarer");
    }
}
