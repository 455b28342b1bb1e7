//! The kernel's doubly linked lists.

use super::{Heap, Kind, Value};
use serde::{Deserialize, Serialize};

/// No walk along a list is longer, whatever its links say.
const MAX_NODES: usize = 65_536;

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct List {
    pub first: Value,
    pub last: Value,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct Node {
    /// The list that it is linked into.
    pub list: Value,
    pub previous: Value,
    pub next: Value,
    pub key: Value,
    pub value: Value,
}

impl Heap {
    fn list(&self, list: Value) -> List {
        if let Kind::List(list) = self.kind(list) { *list } else { List::default() }
    }

    fn node(&self, node: Value) -> Node {
        if let Kind::Node(node) = self.kind(node) { *node } else { Node::default() }
    }

    fn node_mut(&mut self, node: Value) -> Option<&mut Node> {
        let Kind::Node(node) = self.kind_mut(node)? else { return None };
        Some(node)
    }

    pub fn new_list(&mut self) -> Value {
        self.insert(Kind::List(List::default()), Vec::new())
    }

    pub fn new_node(&mut self, value: Value, key: Value) -> Value {
        self.insert(Kind::Node(Node { key, value, ..Node::default() }), Vec::new())
    }

    pub fn is_list(&self, list: Value) -> bool {
        matches!(self.kind(list), Kind::List(_))
    }

    pub fn is_node(&self, node: Value) -> bool {
        matches!(self.kind(node), Kind::Node(_))
    }

    pub fn first(&self, list: Value) -> Value {
        self.list(list).first
    }

    pub fn last(&self, list: Value) -> Value {
        self.list(list).last
    }

    pub fn next(&self, node: Value) -> Value {
        self.node(node).next
    }

    pub fn previous(&self, node: Value) -> Value {
        self.node(node).previous
    }

    pub fn node_value(&self, node: Value) -> Value {
        self.node(node).value
    }

    pub fn node_key(&self, node: Value) -> Value {
        self.node(node).key
    }

    pub fn set_node_key(&mut self, node: Value, key: Value) {
        if let Some(node) = self.node_mut(node) {
            node.key = key;
        }
    }

    /// The nodes of a list, first to last.
    pub fn nodes(&self, list: Value) -> impl Iterator<Item = Value> {
        std::iter::successors(Some(self.first(list)), |&node| Some(self.next(node)))
            .take_while(|node| !node.is_null())
            .take(MAX_NODES)
    }

    /// The values of a list's nodes, first to last.
    pub fn values(&self, list: Value) -> Vec<Value> {
        self.nodes(list).map(|node| self.node_value(node)).collect()
    }

    /// Links a node after another, or at the front if that is not in the list. It first leaves
    /// the list that it is in.
    pub fn link_after(&mut self, list: Value, after: Value, node: Value) {
        if !self.is_list(list) || !self.is_node(node) {
            return;
        }
        let after = if after == node { self.previous(node) } else { after };
        self.unlink(node);
        let previous = if self.node(after).list == list { after } else { Value::NULL };
        let next = if previous.is_null() { self.first(list) } else { self.next(previous) };
        self.join(list, previous, node);
        self.join(list, node, next);
        if let Some(node) = self.node_mut(node) {
            node.list = list;
        }
    }

    /// Takes a node out of its list. It keeps its value, and has no neighbours.
    pub fn unlink(&mut self, node: Value) {
        let Some(node) = self.node_mut(node) else { return };
        let old = *node;
        *node = Node { key: old.key, value: old.value, ..Node::default() };
        self.join(old.list, old.previous, old.next);
    }

    /// Makes two nodes neighbours; 0 stands for that end of the list.
    fn join(&mut self, list: Value, before: Value, after: Value) {
        let Some(Kind::List(ends)) = self.kind_mut(list) else { return };
        if before.is_null() {
            ends.first = after;
        }
        if after.is_null() {
            ends.last = before;
        }
        if let Some(node) = self.node_mut(before) {
            node.next = after;
        }
        if let Some(node) = self.node_mut(after) {
            node.previous = before;
        }
    }
}
