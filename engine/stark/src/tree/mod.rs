//! The resource tree of one archive: immutable, shared between games, and indexed for play.

mod corrections;
mod files;
mod id;
mod landmarks;
mod node;

pub use files::{Files, read_tree, with_extension};
pub use id::{Id, Menu, TreeId, split};
pub use landmarks::Landmarks;
pub use node::*;

use super::Edition;
use super::format::opcode::{Flow, Opcode};
use super::format::xrc::{Kind, Payload, Resource, Step, Text, subtype};
use super::state::Tables;
use std::sync::OnceLock;
use wayfarer_core::hash::Table;

/// In place of a position among the entries: there is none.
const NONE: u32 = u32::MAX;

pub struct Tree {
    pub id: TreeId,
    pub files: Files,
    pub landmarks: Landmarks,
    /// The state of each resource before play has touched it.
    pub initial: Tables,
    /// Parents first, so that a resource's descendants follow it without a gap.
    entries: Vec<Entry>,
    by_key: Table<u64, u32>,
    /// Children first, which is the order in which resources are ticked.
    tick_order: Vec<u32>,
}

pub struct Entry {
    pub kind: Kind,
    pub subtype: u8,
    pub index: u16,
    pub name: Text,
    pub payload: Payload,
    /// Its stored payload was cut short or unreadable.
    pub damaged: bool,
    /// What it names on disk, once something has asked for that.
    pub asset: OnceLock<Box<dyn std::any::Any + Send + Sync>>,
    key: u64,
    parent: u32,
    /// One past its last descendant.
    end: u32,
    /// Its place in `tick_order`.
    turn: u32,
    /// Its place in the table of states for its type.
    slot: u32,
    /// A command's successors; a script's entry point.
    links: [u32; 2],
}

impl Tree {
    pub fn new(id: TreeId, mut root: Resource, files: Files, edition: &Edition) -> Self {
        corrections::apply(&mut root, edition);
        let mut tree = Self {
            id,
            files,
            landmarks: Landmarks::default(),
            initial: Tables::default(),
            entries: Vec::new(),
            by_key: Table::default(),
            tick_order: Vec::new(),
        };
        tree.add(root, NONE, 0, true);
        let mut initial = Tables::default();
        for at in 0..tree.entries.len() {
            let node = tree.node(at as u32);
            let (slot, links) = (initial.add(node), links(node));
            (tree.entries[at].slot, tree.entries[at].links) = (slot.unwrap_or(NONE), links);
        }
        tree.initial = initial;
        tree.landmarks = Landmarks::find(tree.root());
        tree
    }

    pub fn root(&self) -> Node<'_> {
        self.node(0)
    }

    /// Every resource, parents first and children in file order.
    pub fn nodes(&self) -> impl Iterator<Item = Node<'_>> {
        (0..self.entries.len() as u32).map(|at| self.node(at))
    }

    /// Every resource of one type, in the same order.
    pub fn all<'d, R: Record + 'd>(&'d self) -> impl Iterator<Item = Typed<'d, R>> {
        self.nodes().filter_map(Node::typed)
    }

    #[inline]
    pub fn by_key(&self, key: u64) -> Option<Node<'_>> {
        self.by_key.get(&key).map(|&at| self.node(at))
    }

    /// The resource at the end of a path that starts at this tree's root.
    #[inline]
    pub fn follow(&self, steps: &[Step]) -> Option<Node<'_>> {
        self.by_key(id::path_key(steps))
    }

    pub fn turn_count(&self) -> usize {
        self.tick_order.len()
    }

    /// The resource that is ticked in this turn.
    #[inline]
    pub fn at_turn(&self, turn: usize) -> Option<Node<'_>> {
        self.tick_order.get(turn).map(|&at| self.node(at))
    }

    #[inline]
    fn node(&self, at: u32) -> Node<'_> {
        Node { tree: self, entry: &self.entries[at as usize], at }
    }

    fn add(&mut self, resource: Resource, parent: u32, key: u64, ticked: bool) {
        let Resource { kind, subtype, index, name, payload, irregular, children, .. } = resource;
        let at = self.entries.len() as u32;
        self.by_key.insert(key, at);
        self.entries.push(Entry {
            kind,
            subtype,
            index,
            name,
            payload,
            damaged: irregular.is_some_and(|stored| stored.damaged),
            asset: OnceLock::new(),
            key,
            parent,
            end: NONE,
            turn: NONE,
            slot: NONE,
            links: [NONE; 2],
        });
        let children_ticked = ticked && (kind, subtype) != (Kind::ANIM, subtype::ANIM_VIDEO);
        let mut repeats = Table::<u64, u32>::default();
        for child in children {
            // Siblings may share an address. It names the first; the others still need a key.
            let step = Step { kind: child.kind, index: child.index };
            let mut child_key = id::child_key(key, step, 0);
            if self.by_key.contains_key(&child_key) {
                let repeat = repeats.entry(child_key).or_default();
                *repeat += 1;
                child_key = id::child_key(key, step, *repeat);
            }
            self.add(child, at, child_key, children_ticked);
        }
        self.entries[at as usize].end = self.entries.len() as u32;
        let has_work = matches!(
            kind,
            Kind::ITEM
                | Kind::SCRIPT
                | Kind::ANIM
                | Kind::ANIM_SCRIPT
                | Kind::SOUND
                | Kind::SPEECH
                | Kind::SCROLL
        );
        if ticked && has_work {
            self.entries[at as usize].turn = self.tick_order.len() as u32;
            self.tick_order.push(at);
        }
    }
}

fn links(node: Node) -> [u32; 2] {
    let mut links = [NONE; 2];
    if node.kind == Kind::SCRIPT {
        let entry = node.children_of(Kind::COMMAND).find(|it| it.subtype == Opcode::Begin.code());
        links[0] = entry.map_or(NONE, |entry| entry.at);
    } else if let (Payload::Command(command), Some(script)) = (&node.payload, node.parent()) {
        let flow = Opcode::from_code(node.subtype).map_or(Flow::Next, Opcode::flow);
        for (number, link) in links.iter_mut().enumerate().take(flow.link_count()) {
            let next = script.child_at(Kind::COMMAND, command.integer(number));
            *link = next.filter(|_| number < command.arguments.len()).map_or(NONE, |next| next.at);
        }
    }
    links
}
