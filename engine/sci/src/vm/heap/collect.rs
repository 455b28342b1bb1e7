//! Reclaiming the blocks that nothing points to.
//!
//! When it happens depends on the state alone, so equal runs have equal heaps.

use super::{Block, BlockId, Heap, Kind, MAX_BYTES, STACK, Value};

/// The bytes allocated between collections, unless much more than that is in use.
const INTERVAL: usize = 32 << 10;
/// The most bytes allocated between collections, which leaves the heap blocks to spare.
const LONGEST_INTERVAL: usize = 1 << 20;

impl Heap {
    #[inline]
    pub(in crate::vm) fn wants_collection(&self) -> bool {
        self.new_bytes > (self.kept_bytes / 4).clamp(INTERVAL, LONGEST_INTERVAL)
    }

    /// Frees what cannot be reached from `roots`, the stack or a loaded script.
    pub(in crate::vm) fn collect(&mut self, mut roots: Vec<Value>) {
        let start = |block| Value::pointer(block, 0);
        let is_loaded = |&block: &BlockId| self.script(block).is_some_and(|it| !it.disposed);
        roots.push(start(STACK));
        roots.extend(self.scripts.values().copied().filter(is_loaded).map(start));

        let mut reached = vec![false; self.blocks.len()];
        reached[0] = true;
        while let Some(pointer) = roots.pop() {
            let id = usize::from(pointer.block());
            if reached.get(id) != Some(&false) {
                continue;
            }
            reached[id] = true;
            let block = &self.blocks[id];
            roots.extend(block.cells.iter().filter(|cell| cell.is_pointer()));
            match &block.kind {
                Kind::Script(script) => {
                    roots.push(start(script.locals));
                    roots.extend(script.parents.iter().flatten());
                    let data = script.changed_data.iter().flat_map(|cells| cells.iter());
                    roots.extend(data.filter(|cell| cell.is_pointer()));
                }
                Kind::Locals { script, .. } => roots.push(start(*script)),
                Kind::Clone { origin, .. } => roots.push(start(origin.script)),
                Kind::List(list) => roots.extend([list.first, list.last]),
                Kind::Node(node) => {
                    roots.extend([node.list, node.previous, node.next, node.key, node.value]);
                }
                Kind::Free | Kind::Stack | Kind::Memory { .. } | Kind::Handle(_) => {}
            }
        }

        self.scripts.retain(|_, block| reached[usize::from(*block)]);
        self.blocks.truncate(reached.iter().rposition(|&reached| reached).unwrap_or(0) + 1);
        self.free.clear();
        self.new_bytes = 0;
        self.kept_bytes = 0;
        for (id, block) in self.blocks.iter_mut().enumerate().rev() {
            if reached[id] {
                self.kept_bytes += block.size();
            } else {
                *block = Block::default();
                self.free.push(id as BlockId);
            }
        }
        self.exhausted |= self.kept_bytes > MAX_BYTES;
    }
}
