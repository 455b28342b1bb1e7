//! The source map of a game, by which the console speaks of its ids and lines.

use super::compiler::Compiler;
use super::forest::Node;
use super::names::{Scope, Word};
use crate::build::Span;
use std::collections::BTreeMap;
use wayfarer_stark::format::xrc::{Kind, Payload};
use wayfarer_stark::source_map::{self, Line, Name, ScriptLines, SourceFile, SourceMap};
use wayfarer_stark::tree::Id;

/// A longer line is cut short.
const MOST_CHARACTERS: usize = 200;

/// Where a script was written.
#[derive(Default)]
pub struct Written {
    pub scope: Scope,
    /// Nowhere, for a dialog's.
    pub heading: Word,
    pub commands: Vec<Span>,
}

pub fn source_map(compiler: &Compiler) -> SourceMap {
    let Compiler { sources, names, notes, .. } = compiler;
    let paths = sources.paths().map(|path| (sources.shown(path), path)).collect();
    let mut mapper = Mapper { compiler, paths, map: SourceMap::default() };
    for (id, root) in names.inner_scopes() {
        mapper.name(Scope::default(), id, root, compiler.forest.declaration(root));
    }
    for (scope, id, node) in names.symbols() {
        mapper.name(scope, id, node, compiler.forest.declaration(node));
    }
    notes.written.iter().for_each(|(script, written)| mapper.script(*script, written));
    mapper.map
}

struct Mapper<'c, 'a> {
    compiler: &'c Compiler<'a>,
    /// Each path from the top of the sources, by what messages call it, which may be absolute.
    paths: BTreeMap<String, &'a str>,
    map: SourceMap,
}

impl Mapper<'_, '_> {
    fn id(&self, node: Node) -> Option<Id> {
        Id::of(&self.compiler.forest.address(node))
    }

    /// Of two names the first counts.
    fn name(&mut self, scope: Scope, id: &str, node: Node, span: Span) {
        let is_global = scope == Scope::default();
        let scope = if is_global { "" } else { self.compiler.names.id(scope) }.into();
        let name = Name { scope, id: id.into(), declared: self.line(span).map(|(line, _)| line) };
        if let Some(resource) = self.id(node) {
            self.map.names.entry(resource).or_insert(name);
        }
    }

    fn script(&mut self, script: Node, Written { scope, heading, commands }: &Written) {
        if !heading.text.is_empty() {
            self.name(*scope, &heading.text, script, heading.span);
        }
        let forest = &self.compiler.forest;
        let compiled = forest.children(script, Kind::COMMAND).map(|node| &forest[node]);
        let digest = source_map::digest(compiled.filter_map(|it| match &it.payload {
            Payload::Command(command) => Some((it.subtype, command)),
            _ => None,
        }));
        let commands: Vec<_> = commands.iter().map(|&span| self.quoted_line(span)).collect();
        let heading = self.quoted_line(heading.span).or(commands.iter().find_map(|it| *it));
        let lines = ScriptLines { digest, heading, commands };
        self.map.scripts.extend(self.id(script).map(|id| (id, lines)));
    }

    /// A line, whose text the map then holds.
    fn quoted_line(&mut self, span: Span) -> Option<Line> {
        let (line, text) = self.line(span)?;
        self.map.files[line.file as usize].texts.entry(line.number).or_insert_with(|| {
            // Tabs or spaces make no other game.
            let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
            match text.char_indices().nth(MOST_CHARACTERS) {
                Some((end, _)) => format!("{}...", &text[..end]),
                None => text,
            }
        });
        Some(line)
    }

    fn line(&mut self, span: Span) -> Option<(Line, String)> {
        let found = self.compiler.report.line_at(span)?;
        let (path, files) = (*self.paths.get(&found.file)?, &mut self.map.files);
        let file = files.iter().position(|file| file.path == path).unwrap_or_else(|| {
            files.push(SourceFile { path: path.into(), ..SourceFile::default() });
            files.len() - 1
        });
        Some((Line { file: file as u32, number: found.number as u32 }, found.text))
    }
}
