//! Scopes, and what each name in them stands for.

use super::forest::Node;
use crate::build::document::Field;
use crate::build::{Report, Span};
use std::collections::BTreeMap;
use wayfarer_core::typed;

/// A name or text, and where it was written.
#[derive(Clone, Debug, Default)]
pub struct Word {
    pub text: String,
    pub span: Span,
}

impl Word {
    pub fn new(text: impl Into<String>, span: Span) -> Self {
        Self { text: text.into(), span }
    }

    pub fn of(field: Field) -> Option<Self> {
        Some(Self::new(field.text()?, field.span()))
    }
}

macro_rules! sorts {
    ($($sort:ident $noun:literal,)*) => {
        /// What kind of thing a name stands for. One name may stand for one of each.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Sort { $($sort),* }

        impl Sort {
            pub const ALL: &[Self] = &[$(Self::$sort),*];

            fn noun(self) -> &'static str {
                match self { $(Self::$sort => $noun),* }
            }
        }
    };
}

sorts! {
    Flag "flag",
    Number "number variable",
    Page "diary page",
    Hotspot "hotspot",
    Thing "thing",
    Actor "actor",
    Item "inventory item",
    Character "character",
    Place "place",
    Marker "marker",
    Zone "zone",
    Path "path",
    Scroll "scroll position",
    Layer "layer",
    Light "light",
    Sound "sound",
    Line "line",
    Film "film",
    Dialog "dialog",
    Script "script",
    Animation "animation",
    Step "animation step",
    Set "set of animations",
    Mesh "mesh",
    Textures "set of textures",
    Other "resource",
}

/// The game, a level or a place. The default is the game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Scope(usize);

struct Entry {
    id: String,
    root: Node,
    parent: Option<Scope>,
    symbols: BTreeMap<String, Vec<(Sort, Node)>>,
}

#[derive(Clone, Copy)]
pub struct Symbol {
    pub sort: Sort,
    pub node: Node,
    pub scope: Scope,
}

#[derive(Default)]
pub struct Names {
    scopes: Vec<Entry>,
    /// The id for which the word `player` stands.
    pub player: String,
}

impl Names {
    pub fn add_scope(&mut self, id: &str, root: Node, parent: Option<Scope>) -> Scope {
        self.scopes.push(Entry { id: id.into(), root, parent, symbols: BTreeMap::new() });
        Scope(self.scopes.len() - 1)
    }

    pub fn root(&self, scope: Scope) -> Node {
        self.scopes[scope.0].root
    }

    pub fn id(&self, scope: Scope) -> &str {
        &self.scopes[scope.0].id
    }

    /// The id and root of each level and place.
    pub fn inner_scopes(&self) -> impl Iterator<Item = (&str, Node)> {
        self.scopes.iter().skip(1).map(|it| (it.id.as_str(), it.root))
    }

    /// Every name of every scope.
    pub fn symbols(&self) -> impl Iterator<Item = (Scope, &str, Node)> {
        self.scopes.iter().enumerate().flat_map(|(at, entry)| {
            entry.symbols.iter().flat_map(move |(name, meanings)| {
                meanings.iter().map(move |&(_, node)| (Scope(at), name.as_str(), node))
            })
        })
    }

    pub fn scope_with_root(&self, root: Node) -> Scope {
        Scope(self.scopes.iter().position(|it| it.root == root).unwrap_or_default())
    }

    /// A scope and those around it, from the inside out.
    pub fn chain(&self, scope: Scope) -> impl Iterator<Item = Scope> {
        std::iter::successors(Some(scope), |it| self.scopes[it.0].parent)
    }

    pub fn define(&mut self, scope: Scope, name: &str, sort: Sort, node: Node) {
        self.scopes[scope.0].symbols.entry(name.into()).or_default().push((sort, node));
    }

    pub fn all(&self, scope: Scope, sort: Sort) -> impl Iterator<Item = Node> {
        self.scopes[scope.0]
            .symbols
            .values()
            .flatten()
            .filter(move |it| it.0 == sort)
            .map(|it| it.1)
    }

    /// What a name stands for in this very scope; the earlier of `sorts` wins.
    pub fn own(&self, scope: Scope, name: &str, sorts: &[Sort]) -> Option<Symbol> {
        let meanings = self.scopes[scope.0].symbols.get(name)?;
        let &(sort, node) =
            sorts.iter().find_map(|sort| meanings.iter().find(|it| it.0 == *sort))?;
        Some(Symbol { sort, node, scope })
    }

    /// What a name stands for as seen from a scope. It may start with the id of another scope.
    pub fn find(&self, scope: Scope, name: &str, sorts: &[Sort]) -> Option<Symbol> {
        let outwards = |scope, name: &str| {
            let own =
                name.strip_prefix("player").filter(|rest| rest.is_empty() || rest.starts_with('.'));
            let name = own.map_or_else(|| name.into(), |rest| format!("{}{rest}", self.player));
            self.chain(scope).find_map(|it| self.own(it, &name, sorts))
        };
        outwards(scope, name).or_else(|| {
            let (first, rest) = name.split_once('.')?;
            let mut named = (0..self.scopes.len()).rev().filter(|&it| self.scopes[it].id == first);
            named.find_map(|it| outwards(Scope(it), rest))
        })
    }

    /// Like [`find`](Self::find), but reports a name that stands for none of `sorts`.
    pub fn require(
        &self,
        scope: Scope,
        word: &Word,
        sorts: &[Sort],
        report: &Report,
    ) -> Option<Symbol> {
        let found = self.find(scope, &word.text, sorts);
        if found.is_none() {
            report.error(word.span, self.explain(scope, &word.text, sorts));
        }
        found
    }

    fn explain(&self, scope: Scope, name: &str, sorts: &[Sort]) -> String {
        let nouns: Vec<_> =
            sorts.iter().filter(|&&it| it != Sort::Other).map(|it| it.noun()).collect();
        let wanted = match nouns.split_last() {
            Some((last, [])) => (*last).to_owned(),
            Some((last, others)) if nouns.len() < 8 => format!("{} or {last}", others.join(", ")),
            _ => Sort::Other.noun().into(),
        };
        let seen =
            |at: usize, entry: &Entry, own: &String| match self.chain(scope).any(|it| it.0 == at) {
                true => own.clone(),
                false => format!("{}.{own}", entry.id),
            };
        let candidates = self.scopes.iter().enumerate().flat_map(|(at, entry)| {
            let fitting =
                entry.symbols.iter().filter(|(_, all)| all.iter().any(|it| sorts.contains(&it.0)));
            fitting.map(move |(own, _)| (own, seen(at, entry, own)))
        });
        let candidates: Vec<_> = candidates.collect();
        let help = if let Some((_, elsewhere)) = candidates.iter().find(|(own, _)| *own == name) {
            format!("; did you mean `{elsewhere}`, in another scope?")
        } else if let Some(other) = self.find(scope, name, Sort::ALL) {
            format!("; the {} of that name will not do here", other.sort.noun())
        } else {
            typed::suggestion(name, candidates.iter().map(|(_, seen)| seen))
        };
        format!("there is no {wanted} `{name}`{help}")
    }
}
