//! What every manifest says, whatever the engine: version, id, title and language.

use super::document::Field;
use super::{Art, Sources};
use wayfarer_core::text::CodePage;
use wayfarer_core::vfs::Language;
use wayfarer_engine::factory::built;

/// The newest version of the source format.
const VERSION: i32 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Engine {
    Stark,
    Jack,
}

#[derive(Clone)]
pub struct Header {
    pub id: String,
    pub title: String,
    pub blurb: String,
    pub engine: Engine,
    /// Its two-letter code.
    pub language: String,
    pub code_page: CodePage,
    /// The source path of the cover picture.
    pub cover: Option<String>,
}

impl Header {
    /// `None` only if nothing more of the manifest can be trusted.
    pub fn read(manifest: Field, sources: &Sources) -> Option<Self> {
        if let Some(version) = manifest.require("version")
            && let newer = version.integer(1..=i32::MAX)?
            && newer > VERSION
        {
            return version
                .error(format!("source version {newer} is newer than {VERSION}; update Wayfarer"));
        }
        let engine = match manifest.get("engine") {
            Some(field) => field.choice(&[("stark", Engine::Stark), ("jack", Engine::Jack)])?,
            None => Engine::Stark,
        };
        let id = manifest.require("id").and_then(game_id).unwrap_or("game");
        let language = manifest.get("language").and_then(language).unwrap_or("en".into());
        let usual = if engine == Engine::Jack {
            CodePage::MacRoman
        } else {
            CodePage::for_language(&language)
        };
        let cover = manifest.get("cover").and_then(|it| it.check(sources.require(it.text()?)));
        Some(Self {
            id: id.into(),
            title: manifest.text_at("title").unwrap_or(id).into(),
            blurb: manifest.text_at("blurb").unwrap_or_default().into(),
            engine,
            language,
            code_page: code_page(manifest).unwrap_or(usual),
            cover: cover.map(Into::into),
        })
    }

    pub fn cover(&self, sources: &Sources) -> Option<wayfarer_core::Result<Art>> {
        self.cover.as_ref().map(|path| Art::read(sources, path))
    }

    /// The text of the built game's `wayfarer.toml`.
    pub fn description(&self) -> String {
        let quoted = |text: &str| toml::Value::from(text).to_string();
        let engine = if self.engine == Engine::Jack { "jack" } else { "stark" };
        let [id, title, blurb, language] =
            [&self.id, &self.title, &self.blurb, &self.language].map(|it| quoted(it));
        format!(
            "version = 1\nid = {id}\ntitle = {title}\nblurb = {blurb}\nengine = \"{engine}\"\n\
             language = {language}\ncode_page = {}\n",
            self.code_page.number()
        )
    }
}

pub fn code_page(table: Field) -> Option<CodePage> {
    let field = table.get("code_page")?;
    field.check(CodePage::from_number(field.integer(0..=65535)? as u32))
}

fn game_id(field: Field<'_>) -> Option<&str> {
    let id = field.text()?;
    field.check(built::check_id(id)).map(|()| id)
}

/// A language's name, or any two-letter code.
fn language(field: Field) -> Option<String> {
    let text = field.text()?;
    match Language::parse(text) {
        Err(_) if text.len() == 2 && text.bytes().all(|it| it.is_ascii_lowercase()) => {
            Some(text.into())
        }
        known => Some(field.check(known)?.code().into()),
    }
}
