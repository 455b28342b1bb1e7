//! The resource trees while they grow. Each resource knows its address from the moment it is added,
//! so anything may refer to it at once.

use super::assets::Asset;
use crate::build::document::Field;
use crate::build::{Report, Span};
use std::collections::BTreeMap;
use std::ops::{Index, IndexMut};
use wayfarer_core::hash::{self, Table};
use wayfarer_stark::format::xrc::{Kind, Payload, Reference, Resource};
use wayfarer_stark::update;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Node(usize);

/// What a source calls a resource.
#[derive(Clone, Default)]
pub struct Id {
    pub key: String,
    /// The name to store in place of the key.
    pub name: Option<(String, Span)>,
    pub index: Option<u16>,
    /// Nowhere, for what the compiler makes by itself.
    pub span: Span,
}

impl Id {
    pub fn of(field: Field) -> Self {
        let name = field.get("name").and_then(|it| Some((it.text()?.into(), it.span())));
        let index = field.get("index").and_then(|it| it.integer(0..=32767)).map(|it| it as u16);
        Self { key: field.key().into(), name, index, span: field.key_span() }
    }

    pub fn new(key: impl Into<String>) -> Self {
        Self { key: key.into(), ..Self::default() }
    }

    pub fn at(index: usize, name: impl Into<String>) -> Self {
        Self { index: Some(index as u16), ..Self::new(name) }
    }

    pub fn name(&self) -> &str {
        self.name.as_ref().map_or(&self.key, |(name, _)| name)
    }

    /// The name for players: without one of its own, `brass_key` reads `Brass key`.
    pub fn title(&self) -> (String, Span) {
        self.name.clone().unwrap_or_else(|| {
            let mut letters = self.key.chars().map(|c| if c == '_' { ' ' } else { c });
            let first = letters.next().into_iter().flat_map(char::to_uppercase);
            (first.chain(letters).collect(), self.span)
        })
    }
}

/// The number that an id gives. Saves hold these numbers, so the rule never changes. They lie
/// above all that the engine has a use for, and fit the 15 bits in which ScummVM holds some.
pub fn number_of(key: &str) -> u16 {
    const FIRST: u64 = 0x100;
    (FIRST + hash::of_bytes(key.as_bytes()) % (0x8000 - FIRST)) as u16
}

/// What is kept of a resource's [`Id`].
#[derive(Clone, Copy, Default)]
pub struct Origin {
    /// A hash of its key.
    pub name: u32,
    pub is_named: bool,
    pub is_pinned: bool,
    span: Span,
}

struct Entry {
    origin: Origin,
    resource: Resource,
    parent: Option<Node>,
    children: Vec<Node>,
    address: Reference,
    tree: usize,
}

/// An archive.
pub struct Tree {
    pub root: Node,
    pub path: String,
    pub members: BTreeMap<String, Asset>,
}

#[derive(Default)]
pub struct Forest {
    entries: Vec<Entry>,
    pub trees: Vec<Tree>,
    taken: Table<(Node, u8, u16), Holder>,
    /// The root of the archive for which each stub stands.
    roots: BTreeMap<Node, Node>,
}

/// What has an index.
struct Holder {
    node: Node,
    key: String,
    /// All indices from its own up to this one are taken.
    run_end: u16,
}

impl Forest {
    /// Starts the archive at `path`.
    pub fn plant(&mut self, path: String, resource: Resource, address: Reference) -> Node {
        let (root, tree) = (Node(self.entries.len()), self.trees.len());
        self.trees.push(Tree { root, path, members: BTreeMap::new() });
        let origin = Origin::default();
        self.entries.push(Entry {
            origin,
            resource,
            parent: None,
            children: Vec::new(),
            address,
            tree,
        });
        root
    }

    /// Starts the archive for which a level or location stands in its parent's tree.
    pub fn plant_stub(&mut self, stub: Node, path: String) -> Node {
        let root = self.plant(path, self[stub].clone(), self.address(stub));
        self.roots.insert(stub, root);
        root
    }

    /// The root of the archive for which a stub stands; any other resource itself.
    pub fn planted(&self, node: Node) -> Node {
        self.roots.get(&node).copied().unwrap_or(node)
    }

    /// The first index from `wanted` on that is free. Runs of taken ones are passed in one step.
    fn free_index(&mut self, parent: Node, kind: Kind, wanted: u16) -> Option<u16> {
        let (mut passed, mut free) = (Vec::new(), Some(wanted));
        while let Some(holder) = free.and_then(|index| self.taken.get(&(parent, kind.0, index))) {
            passed.extend(free);
            free = holder.run_end.checked_add(1);
        }
        for index in passed {
            let holder = self.taken.entry((parent, kind.0, index));
            holder.and_modify(|holder| holder.run_end = free.unwrap_or(u16::MAX));
        }
        free
    }

    fn report_crowd(&self, parent: Node, kind: Kind, report: &Report) {
        let what = match kind {
            Kind::SPEECH => "different lines",
            Kind::SCRIPT => "blocks",
            Kind::KNOWLEDGE => "variables",
            Kind::COMMAND => "commands in one block",
            _ => "entries in one table",
        };
        let root = self.trees[self.entries[parent.0].tree].root;
        let scope = String::from_utf8_lossy(&self[root].name);
        let help = "about 65,000 fit, so move some to another place or block";
        report.error(Span::default(), format!("`{scope}` has too many {what}; {help}"));
    }

    /// Adds a resource, under the index that its id gives.
    pub fn add(&mut self, parent: Node, id: &Id, mut resource: Resource, report: &Report) -> Node {
        let kind = resource.kind;
        let wanted = id.index.unwrap_or_else(|| number_of(&id.key));
        let free = self.free_index(parent, kind, wanted);
        let index = free.unwrap_or(wanted);
        if free.is_none() || self.entries[parent.0].children.len() == usize::from(u16::MAX) {
            self.report_crowd(parent, kind, report);
        } else if let Some(Holder { key: rival, .. }) = self.taken.get(&(parent, kind.0, wanted)) {
            let clash = format!("`{}` and `{rival}` both have the number {wanted}", id.key);
            if id.index.is_some() {
                report.error(id.span, format!("{clash}; change `index`"));
            } else if id.span != Span::default() {
                let help = format!("so that saves last, give the newer one `index = {index}`");
                report.warning(id.span, format!("{clash}; {help}"));
            }
        }
        resource.index = index;
        let (node, above) = (Node(self.entries.len()), &mut self.entries[parent.0]);
        let holder = Holder { node, key: id.key.clone(), run_end: index };
        self.taken.entry((parent, kind.0, index)).or_insert(holder);
        above.children.push(node);
        let (address, tree) = (above.address.child(kind, index), above.tree);
        self.entries.push(Entry {
            origin: Origin {
                name: update::Entry::hash_name(&id.key),
                is_named: id.span != Span::default(),
                is_pinned: id.index.is_some(),
                span: id.span,
            },
            resource,
            parent: Some(parent),
            children: Vec::new(),
            address,
            tree,
        });
        node
    }

    pub fn address(&self, node: Node) -> Reference {
        self.entries[node.0].address.clone()
    }

    /// The resource of the world that has an address.
    pub fn at(&self, address: &Reference) -> Option<Node> {
        let root = self.trees.first().filter(|_| !address.is_none())?.root;
        address.0.iter().try_fold(root, |parent, step| {
            Some(self.taken.get(&(self.planted(parent), step.kind.0, step.index))?.node)
        })
    }

    pub fn origin(&self, node: Node) -> Origin {
        self.entries[node.0].origin
    }

    /// Where the id of a resource, or of the stub that stands for it, was written.
    pub fn declaration(&self, node: Node) -> Span {
        self.origin(self.at(&self.entries[node.0].address).unwrap_or(node)).span
    }

    pub fn all_children(&self, node: Node) -> &[Node] {
        &self.entries[node.0].children
    }

    pub fn children(&self, node: Node, kind: Kind) -> impl Iterator<Item = Node> {
        self.entries[node.0].children.iter().copied().filter(move |&it| self[it].kind == kind)
    }

    pub fn descendants(&self, node: Node, kind: Kind) -> Vec<Node> {
        let beneath =
            self.entries[node.0].children.iter().flat_map(|&it| self.descendants(it, kind));
        self.children(node, kind).chain(beneath).collect()
    }

    /// The nearest item at or above a resource.
    pub fn owner(&self, node: Node) -> Option<Node> {
        std::iter::successors(Some(node), |it| self.entries[it.0].parent)
            .find(|&it| self[it].kind == Kind::ITEM)
    }

    pub fn tree(&mut self, node: Node) -> &mut Tree {
        &mut self.trees[self.entries[node.0].tree]
    }

    pub fn payload(&mut self, node: Node) -> &mut Payload {
        &mut self[node].payload
    }

    /// A resource with all that lies beneath it.
    pub fn assemble(&self, node: Node) -> Resource {
        let children = self.entries[node.0].children.iter().map(|&it| self.assemble(it));
        self[node].clone().with_children(children)
    }
}

impl Index<Node> for Forest {
    type Output = Resource;

    fn index(&self, node: Node) -> &Resource {
        &self.entries[node.0].resource
    }
}

impl IndexMut<Node> for Forest {
    fn index_mut(&mut self, node: Node) -> &mut Resource {
        &mut self.entries[node.0].resource
    }
}
