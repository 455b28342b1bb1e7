//! The compiler for Stark games.
//!
//! A pass first declares everything, so that each name has its address (`game`, `scope`, `place`,
//! `character`), then compiles what refers to names (`dialog`, `script`), and last makes the files
//! (`assets`). Each translation is one more pass, of which only the files that differ are kept.

mod assets;
mod character;
mod compiler;
mod dialog;
mod forest;
mod game;
mod hotspot;
mod language;
mod look;
mod menus;
mod model;
mod names;
mod outline;
mod picture;
mod place;
mod scope;
mod script;
mod sound;
mod source_map;
mod speech;
pub mod stock;

pub use script::opcode_table;
pub use speech::Line;

use super::document::Value;
use super::{Built, DESCRIPTION, Header, Report, Sources, Span, Watcher};
use assets::Assets;
use compiler::Compiler;
use language::Words;
use std::collections::BTreeSet;
use wayfarer_core::vfs::{Language, Xarc, XarcMember, name};
use wayfarer_stark::source_map::SourceMap;
use wayfarer_stark::update::Outline;

/// The folders whose files are parts of the manifest.
const PARTS: [&str; 5] = ["levels/", "places/", "characters/", "items/", "dialogs/"];

/// A translation file, brought up to date.
pub struct Texts {
    /// Among the sources.
    pub path: String,
    pub content: String,
    /// How many texts it lacked.
    pub added: usize,
}

/// A Stark game's sources, with all parts of the manifest read.
pub struct Project<'a> {
    sources: &'a Sources,
    report: &'a Report,
    header: &'a Header,
    manifest: Value,
    menus: Value,
    assets: Assets,
}

impl<'a> Project<'a> {
    /// `None` if a file has a mistake of syntax: the names in it would seem to be missing.
    pub fn open(
        sources: &'a Sources,
        header: &'a Header,
        mut manifest: Value,
        report: &'a Report,
    ) -> Option<Self> {
        let mut is_whole = true;
        let parts = PARTS.iter().flat_map(|folder| sources.under(folder)).map(|(path, _)| path);
        for path in std::collections::BTreeSet::from_iter(parts.chain(sources.ending(".script"))) {
            let Some((stem, extension)) = path.rsplit_once('.') else { continue };
            let (extension, lower) = (extension.to_lowercase(), stem.to_lowercase());
            let mut keys: Vec<_> = stem.split('/').collect();
            let top = PARTS.iter().find(|it| lower.starts_with(**it));
            top.inspect(|top| keys[0] = top.trim_end_matches('/'));
            let part = match (extension.as_str(), top) {
                ("toml", Some(_)) => Value::read(sources, path, report),
                ("script", _) if top.is_some() || lower == "game" => {
                    keys.retain(|_| top.is_some());
                    keys.push("script");
                    report.check(Span::default(), sources.text(path)).map(|text| {
                        let span = report.add_file(sources.shown(path), &text);
                        Value::from_text(text, span)
                    })
                }
                ("script", _) => {
                    let help = "scripts are game.script, places/ID.script and levels/ID.script";
                    report.warning(
                        Span::default(),
                        format!("{} is not read; {help}", sources.shown(path)),
                    );
                    continue;
                }
                _ => continue,
            };
            is_whole &= part.map(|part| manifest.graft(&keys, part, report)).is_some();
        }
        let menus = menus::read(sources, report)?;
        is_whole.then_some(Self {
            sources,
            report,
            header,
            manifest,
            menus,
            assets: Assets::default(),
        })
    }

    pub fn build(&self, watcher: Watcher) -> Built {
        speech::study_voices(self.sources, &self.assets, watcher);
        let (mut built, mut words) = (Built::default(), Words::original(self.header.clone()));
        let compiler = self.pass(&mut words, &mut built);
        compiler.pack(&mut built, watcher);
        built.add(Outline::FILE, outline::outline(&compiler.forest, &built).write());
        built.add(SourceMap::FILE, source_map::source_map(&compiler).write());
        compiler.report_unused_voices();
        for mut words in Words::translations(self.sources, self.header, self.report) {
            let mut overlay = Built::default();
            self.pass(&mut words, &mut overlay).pack(&mut overlay, watcher);
            words.report_gaps(self.report);
            overlay.add(DESCRIPTION, words.header.description());
            overlay.files.retain(|path, bytes| built.files.get(path) != Some(bytes));
            for (path, bytes) in overlay.files {
                let own = built.files.get(&path).filter(|_| path.ends_with(".xarc"));
                let slim = own.and_then(|own| without_repeats(&bytes, own));
                built.add(format!("{}{path}", words.folder), slim.unwrap_or(bytes));
            }
        }
        self.manifest.report_unknown_keys(self.report);
        self.menus.report_unknown_keys(self.report);
        built
    }

    /// Every spoken line.
    pub fn lines(&self) -> BTreeSet<Line> {
        self.pass(&mut Words::original(self.header.clone()), &mut Built::default()).lines
    }

    /// The translation file of a language, with every text of the game in it.
    pub fn texts(&self, language: Language) -> Texts {
        let mut known = Words::translations(self.sources, self.header, self.report).into_iter();
        let mut words = known
            .find(|it| it.header.language == language.code())
            .unwrap_or_else(|| Words::untranslated(self.header, language));
        self.pass(&mut words, &mut Built::default());
        let (content, added) =
            words.completed(words.path.as_ref().and_then(|it| self.sources.text(it).ok()));
        let path = words.path.unwrap_or_else(|| format!("lang/{}.toml", language.name()));
        if content.parse::<toml::Table>().is_err() && self.report.error_count() == 0 {
            self.report.error(
                Span::default(),
                format!("{path}: cannot add to it; end it with a table `[texts]`"),
            );
        }
        Texts { path, content, added }
    }

    fn pass<'p>(&'p self, words: &'p mut Words, built: &mut Built) -> Compiler<'p> {
        let Self { sources, report, ref assets, .. } = *self;
        let (forest, names, loose, lines, notes) = Default::default();
        let mut compiler =
            Compiler { sources, report, assets, words, forest, names, loose, lines, notes };
        compiler.game(self.manifest.field(report), self.menus.field(report), built);
        compiler
    }
}

/// A translation's archive without the members that the game's own has too. `None` for other files.
fn without_repeats(translated: &[u8], own: &[u8]) -> Option<Vec<u8>> {
    let (mut translated, own) = (Xarc::parse(translated).ok()?, Xarc::parse(own).ok()?);
    let is_repeat = |member: &XarcMember| {
        own.members.iter().any(|it| it.name == member.name && it.data == member.data)
    };
    translated.members.retain(|it| name::ends_with(&it.name, ".xrc") || !is_repeat(it));
    translated.to_bytes().ok()
}
