//! A parsed sentence. The nodes lie in reading order, each with its depth, so that no walk
//! recurses and any list of nodes, even from a damaged save, is a tree.

use serde::{Deserialize, Serialize};
use std::fmt::{self, Display};

/// What a phrase is to the phrase that holds it.
pub(super) mod role {
    /// What the phrase is about.
    pub const HEAD: u16 = 0x141;
    pub const DIRECT: u16 = 0x142;
    pub const INDIRECT: u16 = 0x143;
    pub const MODIFIER: u16 = 0x144;
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Node {
    pub depth: u16,
    pub role: u16,
    pub symbol: u16,
    /// What a leaf's word can mean. Other nodes have none.
    pub groups: Vec<u16>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Tree(pub Vec<Node>);

/// A node, and those that follow it.
#[derive(Clone, Copy)]
pub(super) struct Phrase<'a> {
    pub node: &'a Node,
    after: &'a [Node],
}

impl Tree {
    pub fn root(&self) -> Option<Phrase<'_>> {
        self.0.split_first().map(|(node, after)| Phrase { node, after })
    }

    /// The group of the word that heads the direct object.
    pub fn direct_object(&self) -> Option<u16> {
        let mut clause = self.root()?;
        let mut object = loop {
            match clause.child(role::DIRECT) {
                Some(object) => break object,
                None => clause = clause.child(role::HEAD)?,
            }
        };
        while !object.is_leaf() {
            object = object.child(role::HEAD)?;
        }
        object.node.groups.first().copied()
    }
}

impl<'a> Phrase<'a> {
    pub fn is_leaf(self) -> bool {
        !self.node.groups.is_empty()
    }

    /// The children, and the reach of each child that is a head.
    pub fn reach(self) -> impl Iterator<Item = Phrase<'a>> {
        let mut deepest = u16::MAX;
        self.descendants().filter(move |Phrase { node, .. }| {
            let reached = node.depth <= deepest;
            if reached {
                deepest = if node.role == role::HEAD { u16::MAX } else { node.depth };
            }
            reached
        })
    }

    fn child(self, role: u16) -> Option<Phrase<'a>> {
        self.descendants()
            .find(|Phrase { node, .. }| node.depth - self.node.depth == 1 && node.role == role)
    }

    fn descendants(self) -> impl Iterator<Item = Phrase<'a>> {
        let inside = self.after.iter().take_while(move |node| node.depth > self.node.depth);
        inside
            .enumerate()
            .map(move |(index, node)| Phrase { node, after: &self.after[index + 1..] })
    }
}

/// As `(role symbol contents)`, in hexadecimal.
impl Display for Tree {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        for (index, node) in self.0.iter().enumerate() {
            let space = if index == 0 { "" } else { " " };
            write!(out, "{space}({:03x} {:03x}", node.role, node.symbol)?;
            for group in &node.groups {
                write!(out, " {group:x}")?;
            }
            let next_depth = self.0.get(index + 1).map_or(0, |next| next.depth);
            for _ in next_depth..=node.depth {
                out.write_str(")")?;
            }
        }
        Ok(())
    }
}
