//! The state of one pass over the sources, in one language, and the steps that all parts share.

use super::assets::{Asset, Assets};
use super::dialog::Menu;
use super::forest::{Forest, Id, Node};
use super::hotspot::Spot;
use super::language::Words;
use super::names::{Names, Scope, Sort, Symbol, Word};
use super::script::Pending;
use super::source_map::Written;
use super::speech::Line;
use crate::build::document::Field;
use crate::build::{Built, Report, Sources, Span, Watcher};
use glam::IVec2;
use std::collections::{BTreeMap, BTreeSet};
use wayfarer_core::vfs::Xarc;
use wayfarer_stark::format::xrc::{Kind, Payload, Resource};

pub struct Compiler<'a> {
    pub sources: &'a Sources,
    pub report: &'a Report,
    pub assets: &'a Assets,
    pub words: &'a mut Words,
    pub forest: Forest,
    pub names: Names,
    /// Files outside the archives, by their path in the game.
    pub loose: BTreeMap<String, Asset>,
    pub lines: BTreeSet<Line>,
    pub notes: Notes<'a>,
}

/// What one part of a pass leaves for a later part.
#[derive(Default)]
pub struct Notes<'a> {
    pub detail: Option<u32>,
    pub empty_hand: Node,
    /// Characters that get the stock figure only if they appear in a place.
    pub bodiless: BTreeMap<Node, (Scope, Field<'a>)>,
    /// The variable set that names the characters, and the number of each.
    pub persons: (Node, BTreeMap<String, i32>),
    /// Resources that are made on first use, by their parent and key.
    pub made: BTreeMap<(Node, String), Node>,
    /// By action table.
    pub spots: BTreeMap<Node, Spot>,
    pub titles: BTreeMap<Node, (String, Span)>,
    /// Items whose `clickable` is given, and templates by the item that uses them.
    pub clickable: BTreeMap<Node, bool>,
    pub templates: BTreeMap<Node, Node>,
    pub image_sizes: BTreeMap<Node, IVec2>,
    /// By marker.
    pub facings: BTreeMap<Node, i32>,
    /// Animations that come to an end by themselves.
    pub finite: BTreeSet<Node>,
    /// Variables that hold a reference, and the name of what they refer to.
    pub references: Vec<(Node, Scope, Word)>,
    /// The `script` keys, still to be read.
    pub scripts: Vec<(Scope, Field<'a>)>,
    pub menus: Vec<Menu<'a>>,
    pub pending: Vec<Pending>,
    /// By script.
    pub written: BTreeMap<Node, Written>,
}

impl<'a> Compiler<'a> {
    pub fn add(
        &mut self,
        parent: Node,
        id: &Id,
        kind: Kind,
        subtype: u8,
        payload: Payload,
    ) -> Node {
        // Only the console shows this name, so a letter that the code page lacks does no harm.
        let name = self.words.header.code_page.encode_lossy(id.name());
        self.forest.add(parent, id, Resource::new(kind, subtype, 0, name, payload), self.report)
    }

    /// Adds a resource that is found by its position, with that as its index.
    pub fn append(
        &mut self,
        parent: Node,
        name: &str,
        kind: Kind,
        subtype: u8,
        payload: Payload,
    ) -> Node {
        let position = self.forest.children(parent, kind).count();
        self.add(parent, &Id::at(position, name), kind, subtype, payload)
    }

    /// The resource with this name, which is added on first use.
    pub fn shared(
        &mut self,
        parent: Node,
        name: &str,
        kind: Kind,
        subtype: u8,
        payload: Payload,
    ) -> Node {
        if let Some(&node) = self.notes.made.get(&(parent, name.into())) {
            return node;
        }
        let node = self.add(parent, &Id::new(name), kind, subtype, payload);
        self.notes.made.insert((parent, name.into()), node);
        node
    }

    /// A scope's container for one purpose.
    pub fn folder(&mut self, scope: Scope, name: &str, subtype: u8) -> Node {
        self.shared(self.names.root(scope), name, Kind::CONTAINER, subtype, Payload::None)
    }

    pub fn require(&self, scope: Scope, word: &Word, sorts: &[Sort]) -> Option<Symbol> {
        self.names.require(scope, word, sorts, self.report)
    }

    /// A text for players, translated and in the code page.
    pub fn text(&mut self, text: &str, span: Span) -> Vec<u8> {
        let (text, span) = self.words.translate(None, text, span);
        self.encode(&text, span)
    }

    /// With a span, a letter that the code page lacks is reported there.
    pub fn encode(&self, text: &str, span: Option<Span>) -> Vec<u8> {
        let code_page = self.words.header.code_page;
        match (code_page.encode(text), span) {
            (Ok(bytes), Some(span)) if bytes.len() > usize::from(u16::MAX) => {
                self.report.error(span, "a text may have at most 65,535 letters");
                Vec::new()
            }
            (Ok(bytes), _) => bytes,
            (Err(error), span) => {
                let help = "the game can show only the letters of its `language` or `code_page`";
                span.inspect(|&span| self.report.error(span, format!("{error}; {help}")));
                code_page.encode_lossy(text)
            }
        }
    }

    /// Gives a resource the name that players see.
    pub fn entitle(&mut self, node: Node, (title, span): &(String, Span)) {
        self.forest[node].name = self.text(title, *span);
    }

    /// The source file for a path, which the language's own folder may stand in for.
    pub fn locate(&self, path: &str) -> Option<&'a str> {
        let own = Some(&self.words.folder).filter(|it| !it.is_empty());
        own.and_then(|folder| self.sources.find(&format!("{folder}{path}")))
            .or_else(|| self.sources.find(path))
    }

    pub fn file(&self, field: Field) -> Option<&'a str> {
        let path = field.text()?;
        self.locate(path).or_else(|| field.check(self.sources.require(path)))
    }

    /// A job that copies a source file.
    pub fn copy(&self, path: &str, span: Span) -> Asset {
        let (sources, own) = (self.sources.clone(), path.to_owned());
        let make = move || Ok(vec![sources.read(&own)?.into()]);
        self.assets.job(&format!("copy {path}"), super::assets::stem(path), span, make)
    }

    /// Puts a file into the archive of `node`, and gives its name.
    pub fn member(&mut self, node: Node, asset: Asset, extension: &str) -> Vec<u8> {
        let name = format!("{}.{extension}", asset.stem);
        self.forest.tree(node).members.insert(name.clone(), asset);
        name.into()
    }

    /// Puts a file beside the archive of `node`, and gives its name.
    pub fn beside(&mut self, node: Node, asset: Asset, extension: &str) -> Vec<u8> {
        let name = format!("{}.{extension}", asset.stem);
        let archive = &self.forest.tree(node).path;
        let folder = archive.rsplit_once('/').map_or("", |(folder, _)| folder);
        self.loose.insert(format!("{folder}/xarc/{name}"), asset);
        name.into()
    }

    /// Makes every file that the trees name, and writes the archives.
    pub fn pack(&self, built: &mut Built, watcher: Watcher) {
        let members = self.forest.trees.iter().flat_map(|tree| tree.members.values());
        let stage =
            if self.words.folder.is_empty() { "pictures and sounds" } else { "translation" };
        Asset::make_all(members.chain(self.loose.values()), self.report, watcher, stage);
        let made = |(name, asset): (&String, &Asset)| Some((name.clone(), asset.bytes()?.clone()));
        // What a mistake has left may not fit the format, which would be reported a second time.
        for tree in self.forest.trees.iter().take_while(|_| self.report.error_count() == 0) {
            let archive = self.forest.assemble(tree.root).write().and_then(|xrc| {
                let name = format!("{}.xrc", super::assets::stem(&tree.path));
                Xarc::new([(name, xrc)].into_iter().chain(tree.members.iter().filter_map(made)))
                    .to_bytes()
            });
            let archive =
                self.report.check(Span::default(), archive.map_err(|it| it.within(&tree.path)));
            built.add(&tree.path, archive.unwrap_or_default());
        }
        built.files.extend(self.loose.iter().filter_map(made));
    }
}
