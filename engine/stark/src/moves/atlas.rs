//! All of a game's trees at once, and the list of what play could reach in them.

use crate::console::path_of;
use crate::format::xrc::{self, Payload, Reference, action};
use crate::tree::{Id, Item, Node, Record, Tree, TreeId, Typed, split};
use crate::world::View;
use std::collections::BTreeMap;
use std::sync::Arc;
use wayfarer_core::Result;
use wayfarer_core::game::{Content, ContentKind};

/// The interface's trees, and some that stray references name.
const SPARE_TREES: usize = 16;

pub struct Atlas {
    trees: BTreeMap<TreeId, Arc<Tree>>,
    pub contents: Vec<Content>,
    numbers: BTreeMap<Id, u32>,
}

impl Atlas {
    /// A tree that cannot be read is left out; it is a fault when play comes to it.
    pub fn read(view: View) -> Result<Self> {
        let install = &view.library.install;
        let listed = install.listed_trees()?;
        install.trees.grow_to(listed.len() + SPARE_TREES);
        let trees: BTreeMap<_, _> =
            listed.into_iter().filter_map(|(id, _)| Some((id, install.tree(id).ok()?))).collect();
        let (mut contents, mut numbers) = (Vec::new(), BTreeMap::new());
        for node in trees.values().flat_map(|tree| tree.nodes()) {
            if let Some(content) = content_of(view, node) {
                numbers.insert(node.id(), contents.len() as u32);
                contents.push(content);
            }
        }
        Ok(Self { trees, contents, numbers })
    }

    /// A resource's position among the contents.
    pub fn number(&self, id: Id) -> Option<u32> {
        self.numbers.get(&id).copied()
    }

    pub fn tree(&self, id: TreeId) -> Option<&Tree> {
        self.trees.get(&id).map(|tree| &**tree)
    }

    pub fn trees(&self) -> impl Iterator<Item = &Tree> {
        self.trees.values().map(|tree| &**tree)
    }

    pub fn all<'d, R: Record + 'd>(&'d self) -> impl Iterator<Item = Typed<'d, R>> {
        self.trees().flat_map(Tree::all)
    }

    pub fn find<R: Record>(&self, id: Id) -> Option<Typed<'_, R>> {
        self.tree(id.tree)?.by_key(id.key)?.typed()
    }

    pub fn follow(&self, from: Node, reference: &Reference) -> Option<Node<'_>> {
        let (tree, steps) = split(from.tree.id, reference)?;
        self.tree(tree)?.follow(steps)
    }

    /// The outermost template of an item, which is the same for a character wherever it stands.
    pub fn identity<'d>(&'d self, item: Item<'d>) -> Id {
        let template = |item: &Item<'d>| {
            let template = self.follow(item.node, &item.data.reference)?.typed();
            template.filter(|it: &Item| it.is_template() && (item.is_model() || item.is_template()))
        };
        // A level's template, then the game's; only broken data has more.
        std::iter::successors(Some(item), template).take(8).last().unwrap_or(item).id()
    }

    pub fn is_player(&self, identity: Id) -> bool {
        let template = self.tree(TreeId::GLOBAL).and_then(Tree::player_template);
        template.is_some_and(|template| template.id() == identity)
    }
}

fn content_of(view: View, node: Node) -> Option<Content> {
    let decode = |text| view.library.install.decode(text);
    let is_possession = |item: Item| {
        // The item with the exit action's number only holds that cursor.
        let index = i32::from(item.index);
        item.is_inventory() && index >= action::FIRST_ITEM && index != action::EXIT
    };
    let (kind, name) = match &node.entry.payload {
        Payload::Script(_) => (ContentKind::Script, path_of(view, node)),
        Payload::Speech(xrc::Speech { text, .. }) => {
            let place = decode(&node.tree.root().entry.name);
            (ContentKind::Line, format!("{place}: {}", decode(text)))
        }
        Payload::PatTable(_) => (ContentKind::Hotspot, decode(&node.entry.name)),
        _ if node.typed().is_some_and(is_possession) => {
            (ContentKind::Item, decode(&node.entry.name))
        }
        _ if node.parent().is_none() && matches!(node.tree.id, TreeId::Location(..)) => {
            (ContentKind::Place, decode(&node.entry.name))
        }
        _ => return None,
    };
    Some(Content { kind, name })
}
