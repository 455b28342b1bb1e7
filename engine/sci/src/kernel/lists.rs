//! The calls for lists.

use super::{Call, Resume, Step};
use crate::vm::{Selector, Value};
use serde::{Deserialize, Serialize};

pub fn new_list(call: &mut Call) -> Step {
    Step::Answer(call.heap.new_list())
}

pub fn new_node(call: &mut Call) -> Step {
    let value = call.args.value(0);
    Step::Answer(call.heap.new_node(value, call.args.get(1).unwrap_or(value)))
}

pub fn first_node(call: &mut Call) -> Step {
    Step::Answer(call.heap.first(call.args.value(0)))
}

pub fn last_node(call: &mut Call) -> Step {
    Step::Answer(call.heap.last(call.args.value(0)))
}

pub fn empty_list(call: &mut Call) -> Step {
    let list = call.args.value(0);
    Step::answer(!list.is_null() && call.heap.first(list).is_null())
}

pub fn next_node(call: &mut Call) -> Step {
    Step::Answer(call.heap.next(call.args.value(0)))
}

pub fn prev_node(call: &mut Call) -> Step {
    Step::Answer(call.heap.previous(call.args.value(0)))
}

pub fn node_value(call: &mut Call) -> Step {
    Step::Answer(call.heap.node_value(call.args.value(0)))
}

pub fn add_to_front(call: &mut Call) -> Step {
    add(call, Value::NULL, 1)
}

pub fn add_to_end(call: &mut Call) -> Step {
    add(call, call.heap.last(call.args.value(0)), 1)
}

pub fn add_after(call: &mut Call) -> Step {
    add(call, call.args.value(1), 2)
}

/// Links the node that is the argument at `index`. One more argument replaces its key.
fn add(call: &mut Call, after: Value, index: usize) -> Step {
    let (list, node) = (call.args.value(0), call.args.value(index));
    if !call.heap.is_list(list) || !call.heap.is_node(node) {
        call.fault("that is no list, or no node");
    }
    call.heap.link_after(list, after, node);
    if let Some(key) = call.args.get(index + 1) {
        call.heap.set_node_key(node, key);
    }
    Step::Done
}

fn keyed_node(call: &Call) -> Option<Value> {
    let key = call.args.value(1);
    call.heap.nodes(call.args.value(0)).find(|&node| call.heap.node_key(node) == key)
}

pub fn find_key(call: &mut Call) -> Step {
    Step::Answer(keyed_node(call).unwrap_or_default())
}

pub fn delete_key(call: &mut Call) -> Step {
    let node = keyed_node(call);
    call.heap.unlink(node.unwrap_or_default());
    Step::answer(node.is_some())
}

/// Sort is asking its keyer for the rank of each member.
#[derive(Clone, Serialize, Deserialize)]
pub struct Sorting {
    nodes: Vec<Value>,
    ranks: Vec<Value>,
}

pub fn sort(call: &mut Call) -> Step {
    let (heap, from, to) = (&mut *call.heap, call.args.value(0), call.args.value(1));
    let size = heap.get(from, Selector::Size);
    if size.is_null() {
        return Step::Done;
    }
    if heap.get(to, Selector::Elements).is_null() {
        let list = heap.new_list();
        heap.set(to, Selector::Elements, list);
    }
    heap.set(to, Selector::Size, size);
    let nodes = heap.nodes(heap.get(from, Selector::Elements)).collect();
    Sorting { nodes, ranks: Vec::new() }.ask(call)
}

impl Sorting {
    fn ask(self, call: &mut Call) -> Step {
        let heap = &mut *call.heap;
        if let Some(&node) = self.nodes.get(self.ranks.len()) {
            return Step::send(call.args.value(2), Selector::Doit, &[heap.node_value(node)], self);
        }
        let mut ranked: Vec<_> = self.ranks.into_iter().zip(self.nodes).collect();
        ranked.sort_by_key(|&(rank, _)| rank);
        let list = heap.get(call.args.value(1), Selector::Elements);
        for (_, node) in ranked {
            let copy = heap.new_node(heap.node_value(node), heap.node_key(node));
            heap.link_after(list, heap.last(list), copy);
        }
        Step::Done
    }
}

impl Resume for Sorting {
    fn resume(mut self, call: &mut Call) -> Step {
        self.ranks.push(call.acc);
        self.ask(call)
    }

    fn roots(&self, roots: &mut Vec<Value>) {
        roots.extend(self.nodes.iter().chain(&self.ranks));
    }
}
