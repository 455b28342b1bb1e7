//! What the compiler tells the engine of a game's sources, and what a save keeps of its build.

use crate::format::xrc::{Kind, Step};
use crate::tree::{Id, TreeId};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use wayfarer_core::{Error, Result, hash, limits};

/// The resources of a built game that state can name. Saves store these types field by field.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Outline {
    /// Of the world's archives, so that every change to them gives another outline.
    pub digest: u64,
    /// The root first, and parents before their children.
    pub entries: Vec<Entry>,
}

/// A resource, or a part of a dialog.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    /// Its position among the entries.
    pub parent: u32,
    pub kind: Kind,
    /// Of a topic or reply: its position.
    pub index: u16,
    /// The [`Entry::hash_name`] of its id. Blocks with one heading share it, and so do topics.
    pub name: u32,
    /// The author chose that id.
    pub is_named: bool,
    /// Its index does not come from its id.
    pub is_pinned: bool,
    /// Of a script: one for each command. Of a reply: what is said and done.
    pub acts: Vec<Act>,
    /// Of a zone: how many edges its floor has, and then some of those that it closes.
    pub edges: Vec<u32>,
}

impl Entry {
    pub const TOPIC: Kind = Kind(0xfe);
    pub const REPLY: Kind = Kind(0xff);

    pub fn hash_name(id: &str) -> u32 {
        hash::of_bytes(id.as_bytes()) as u32
    }
}

/// What a command is known by, wherever it stands and wherever its operands lie.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Act {
    pub role: Role,
    /// A hash of the opcode and of what it acts on. All lines have the same.
    pub subject: u16,
    /// A hash of the other operands.
    pub detail: u16,
    /// Of a line: one bit for each of its words.
    pub words: u64,
    /// The command that follows, unless a test holds.
    pub next: Option<u16>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Role {
    /// What any script may have, such as a pause or a change of control.
    Frame,
    Test,
    Line,
    Deed,
}

impl Outline {
    /// Its name in a built game.
    pub const FILE: &str = "outline.bin";

    pub fn write(&self) -> Vec<u8> {
        postcard::to_stdvec(self).expect("plain data always serialises")
    }
}

/// An outline, indexed. Entries are known by their position.
#[derive(Clone)]
pub struct Build {
    /// The outline as it is stored.
    pub(crate) bytes: Vec<u8>,
    pub(crate) entries: Vec<Entry>,
    pub(crate) children: Vec<Vec<usize>>,
    pub(crate) ids: Vec<Id>,
    by_id: BTreeMap<Id, usize>,
}

impl Build {
    pub fn read(bytes: Vec<u8>) -> Result<Self> {
        let damaged = || Error::invalid("the outline of the game is damaged");
        let Outline { entries, .. } = postcard::from_bytes(&bytes).map_err(|_| damaged())?;
        if entries.is_empty() {
            return Err(damaged());
        }
        let mut children = vec![Vec::new(); entries.len()];
        let mut depths = vec![0_u32];
        let mut ids = vec![Id::root(TreeId::Root)];
        for (at, &Entry { parent, kind, index, .. }) in entries.iter().enumerate().skip(1) {
            let above = *ids.get(parent as usize).ok_or_else(damaged)?;
            depths.push(depths[parent as usize] + 1);
            limits::TREE_DEPTH.check(depths[at])?;
            children[parent as usize].push(at);
            ids.push(match (above.tree, kind) {
                (TreeId::Root, Kind::LEVEL) => Id::root(TreeId::Level(index)),
                (TreeId::Level(level), Kind::LOCATION) => Id::root(TreeId::Location(level, index)),
                _ => above.child(Step { kind, index }),
            });
        }
        let by_id = ids.iter().copied().zip(0..).collect();
        Ok(Self { bytes, entries, children, ids, by_id })
    }

    pub(crate) fn find(&self, id: Id) -> Option<usize> {
        self.by_id.get(&id).copied()
    }

    pub(crate) fn parent(&self, entry: usize) -> usize {
        self.entries[entry].parent as usize
    }

    /// Whether it is a topic or an event's block, whose name does not tell it from its siblings.
    pub(crate) fn shares_name(&self, entry: usize) -> bool {
        let Entry { kind, is_named, .. } = self.entries[entry];
        let is_action = self.entries[self.parent(entry)].kind == Kind::PAT_TABLE;
        kind == Entry::TOPIC || (kind == Kind::SCRIPT && !is_named && !is_action)
    }

    pub(crate) fn has_tree(&self, tree: TreeId) -> bool {
        tree.is_interface() || self.find(Id::root(tree)).is_some()
    }

    /// Whether the sources call a resource by this id.
    pub fn calls(&self, resource: Id, id: &str) -> bool {
        let entry = self.find(resource).map(|at| &self.entries[at]);
        entry.is_some_and(|entry| entry.is_named && entry.name == Entry::hash_name(id))
    }

    pub(crate) fn command(&self, script: usize, position: usize) -> Id {
        self.ids[script].child(Step { kind: Kind::COMMAND, index: position as u16 })
    }

    /// The script that a command belongs to, and its position there.
    pub(crate) fn locate(&self, command: Id) -> Option<(usize, usize)> {
        let is_near = |at: &usize| self.ids[*at].tree == command.tree;
        (0..self.entries.len()).filter(is_near).find_map(|script| {
            let mut positions = 0..self.entries[script].acts.len();
            Some((script, positions.find(|&at| self.command(script, at) == command)?))
        })
    }

    /// All that a script, topic or reply says and does.
    pub(crate) fn content(&self, entry: usize) -> Vec<Act> {
        let is_topic = self.entries[entry].kind == Entry::TOPIC;
        let parts = if is_topic { &self.children[entry][..] } else { &[entry] };
        let acts = parts.iter().flat_map(|&part| &self.entries[part].acts);
        acts.filter(|act| act.role != Role::Frame).copied().collect()
    }

    /// Has a place be known by another address.
    pub(crate) fn rename_tree(&mut self, from: TreeId, to: TreeId) {
        self.ids.iter_mut().filter(|id| id.tree == from).for_each(|id| id.tree = to);
        self.by_id = self.ids.iter().copied().zip(0..).collect();
    }
}
