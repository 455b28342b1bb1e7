//! The words of one language: a translation file, and the texts that a build asks it for.

use super::stock;
use crate::build::document::Value;
use crate::build::{Header, Report, Sources, Span, code_page};
use std::collections::{BTreeMap, BTreeSet};
use wayfarer_core::text::CodePage;
use wayfarer_core::vfs::Language;

pub struct Words {
    /// The game's header as it reads in this language.
    pub header: Header,
    /// `lang/german/`; empty for the game's own language.
    pub folder: String,
    /// Whether a line that is not dubbed keeps its original recording.
    pub keeps_voices: bool,
    texts: BTreeMap<String, (String, Span)>,
    /// The built-in translation of the menus.
    stock: BTreeMap<String, (String, Span)>,
    /// The translation file, if there is one.
    pub path: Option<String>,
    file: Span,
    /// Every text that was asked for, in order.
    met: Vec<String>,
    seen: BTreeSet<String>,
}

impl Words {
    pub fn original(header: Header) -> Self {
        let report = Report::default();
        let stock = stock::translation(&header.language)
            .and_then(|text| Value::parse(text, Span::default(), &report))
            .map(|file| texts(&file, &report));
        Self {
            header,
            folder: String::new(),
            keeps_voices: true,
            texts: BTreeMap::new(),
            stock: stock.unwrap_or_default(),
            path: None,
            file: Span::default(),
            met: Vec::new(),
            seen: BTreeSet::new(),
        }
    }

    /// The words of a language for which there is no file yet.
    pub fn untranslated(header: &Header, language: Language) -> Self {
        let code_page = CodePage::for_language(language.code());
        let header = Header { language: language.code().into(), code_page, ..header.clone() };
        Self { folder: format!("lang/{}/", language.name()), ..Self::original(header) }
    }

    /// Reads every `lang/LANGUAGE.toml`.
    pub fn translations(sources: &Sources, header: &Header, report: &Report) -> Vec<Self> {
        let read = |(path, name): (&str, &str)| {
            let name = name.to_lowercase();
            let name = name.strip_suffix(".toml").filter(|it| !it.contains('/'))?;
            let file = Value::read(sources, path, report)?;
            let table = file.field(report);
            let mut words = Self::untranslated(header, table.check(Language::parse(name))?);
            let own = &mut words.header;
            own.title = table.text_at("title").unwrap_or(&own.title).into();
            own.blurb = table.text_at("blurb").unwrap_or(&own.blurb).into();
            own.code_page = code_page(table).unwrap_or(own.code_page);
            words.path = Some(path.into());
            words.keeps_voices = table.flag_or("voices", true);
            (words.texts, words.file) = (texts(&file, report), table.span());
            file.report_unknown_keys(report);
            Some(words)
        };
        sources.under("lang/").filter_map(read).collect()
    }

    /// A text in this language, and where that was written. A line also names its speaker.
    pub fn translate(
        &mut self,
        speaker: Option<&str>,
        text: &str,
        span: Span,
    ) -> (String, Option<Span>) {
        let personal =
            speaker.map(|it| format!("{it}: {text}")).filter(|it| self.texts.contains_key(it));
        let key = personal.unwrap_or_else(|| text.into());
        if key.contains(char::is_alphabetic) && self.seen.insert(key.clone()) {
            self.met.push(key.clone());
        }
        match self.known(&key) {
            Some((translated, span)) => (translated.clone(), Some(*span)),
            // A text that has no translation is no mistake of the translator's code page.
            None => (text.into(), self.folder.is_empty().then_some(span)),
        }
    }

    fn known(&self, key: &str) -> Option<&(String, Span)> {
        self.texts.get(key).filter(|it| !it.0.is_empty()).or_else(|| self.stock.get(key))
    }

    /// Warns of texts that have no translation, and of translations that have no text.
    pub fn report_gaps(&self, report: &Report) {
        for (_, (_, span)) in self.texts.iter().filter(|(key, _)| !self.seen.contains(*key)) {
            report.warning(*span, "the game has no such text; it may have been reworded");
        }
        let unknown = self.met.iter().filter(|it| self.known(it).is_none());
        let entries: Vec<_> = unknown.map(|it| self.texts.get(it)).collect();
        let empty: Vec<_> = entries.iter().flatten().map(|(_, span)| *span).collect();
        if let Some(first) = empty.first() {
            let count = empty.len();
            report.warning(
                *first,
                format!("texts that are still empty, and so stay untranslated: {count}"),
            );
        }
        let missing = entries.len() - empty.len();
        if missing > 0 {
            let language = self.folder.split('/').nth(1).unwrap_or_default();
            let help = format!("`wayfarer build DIR --texts {language}` adds them to this file");
            report.warning(self.file, format!("texts without a translation: {missing}; {help}"));
        }
    }

    /// A translation file with an empty entry added for each text that it lacks, and their number.
    pub fn completed(&self, file: Option<String>) -> (String, usize) {
        // JSON's escapes are all TOML's too.
        let quoted =
            |text: &str| serde_json::Value::from(text).to_string().replace('\x7f', "\\u007f");
        let Header { title, blurb, .. } = &self.header;
        let mut file = file
            .unwrap_or_else(|| format!("title = {}\nblurb = {}\n", quoted(title), quoted(blurb)));
        if !file.ends_with('\n') {
            file.push('\n');
        }
        if !file.lines().any(|line| line.trim_start().starts_with('[') && line.contains("texts")) {
            file += "\n[texts]\n";
        }
        let new: Vec<_> = self
            .met
            .iter()
            .filter(|it| !self.texts.contains_key(*it) && !self.stock.contains_key(*it))
            .collect();
        file.extend(new.iter().map(|key| format!("{} = \"\"\n", quoted(key))));
        (file, new.len())
    }
}

fn texts(file: &Value, report: &Report) -> BTreeMap<String, (String, Span)> {
    let entries = file.field(report).get("texts").map(|it| it.values()).unwrap_or_default();
    entries
        .iter()
        .filter_map(|it| Some((it.key().into(), (it.text()?.into(), it.span()))))
        .collect()
}
