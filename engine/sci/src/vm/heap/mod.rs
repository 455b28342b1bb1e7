//! All that scripts can point to, as numbered blocks.
//!
//! Nothing here fails: a value of the wrong kind reads as 0 or as empty, and ignores writes.
//! Disposing of a thing only marks it; its block is reclaimed when nothing points to it.

mod bytes;
mod collect;
mod lists;
mod members;
mod objects;
mod scripts;

pub use members::Member;
pub use objects::Object;

use super::global::{GAME, ROOM, ROOM_NUMBER};
use super::selector::{Selector, SelectorNumbers};
use super::value::{BlockId, Value};
use lists::{List, Node};
use objects::Origin;
use scripts::Script;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::Arc;
use wayfarer_core::limits;

pub(super) const STACK: BlockId = 1;
/// Script 0 is loaded first and never leaves, so its blocks have fixed places.
pub(super) const MAIN_SCRIPT: BlockId = 2;
pub(super) const GLOBALS: BlockId = 3;
pub(super) const STACK_CELLS: usize = limits::SCI_STACK_VALUES.most as usize;
/// The stack and spare variables grow by this many cells at a time.
pub(super) const GROWTH: usize = 64;
/// The most bytes that may be allocated and still in use at once.
const MAX_BYTES: usize = limits::SCI_HEAP_BYTES.most as usize;

/// Scripts, objects, lists, memory and the stack.
#[derive(Clone, Serialize, Deserialize)]
pub struct Heap {
    blocks: Vec<Block>,
    /// The free blocks, lowest last.
    free: Vec<BlockId>,
    /// The block of each script that is loaded or disposed.
    scripts: BTreeMap<u16, BlockId>,
    /// Each class that is loaded, by its number.
    classes: Vec<Value>,
    /// What the stack holds where nothing has been written.
    stack_filler: Value,
    /// Roughly the bytes that outlived the last collection, and those allocated since.
    kept_bytes: usize,
    new_bytes: usize,
    /// An allocation has failed, which ends the game.
    exhausted: bool,
    /// A write has been dropped since the interpreter last looked.
    #[serde(skip)]
    overrun: bool,
    #[serde(skip)]
    selectors: Arc<SelectorNumbers>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Block {
    kind: Kind,
    /// Variables, memory, or the properties of a clone or of all a script's objects.
    cells: Vec<Value>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
enum Kind {
    #[default]
    Free,
    /// Its cells are made as they are first written.
    Stack,
    Script(Script),
    /// Spare cells follow a script's own, up to the limit; they too are made when written.
    Locals {
        script: BlockId,
        limit: u16,
    },
    Memory {
        freed: bool,
    },
    Clone {
        origin: Origin,
        freed: bool,
    },
    List(List),
    Node(Node),
    /// Bytes that only the kernel reads, until it frees them.
    Handle(Option<Arc<Vec<u8>>>),
}

impl Block {
    fn size(&self) -> usize {
        const OVERHEAD: usize = 64;
        let held = if let Kind::Handle(Some(bytes)) = &self.kind { bytes.len() } else { 0 };
        OVERHEAD + held + 4 * self.cells.len()
    }
}

impl Heap {
    pub(super) fn new(selectors: Arc<SelectorNumbers>, stack_filler: Value) -> Self {
        Self {
            blocks: vec![Block::default(), Block { kind: Kind::Stack, cells: Vec::new() }],
            free: Vec::new(),
            scripts: BTreeMap::new(),
            classes: Vec::new(),
            stack_filler,
            kept_bytes: 0,
            new_bytes: 0,
            exhausted: false,
            overrun: false,
            selectors,
        }
    }

    /// Returns a pointer to the start of the new block, or 0 if the heap is full.
    fn insert(&mut self, kind: Kind, cells: Vec<Value>) -> Value {
        let block = Block { kind, cells };
        self.new_bytes = self.new_bytes.saturating_add(block.size());
        let id = self.free.pop().or_else(|| {
            let id = BlockId::try_from(self.blocks.len()).ok()?;
            self.blocks.push(Block::default());
            Some(id)
        });
        self.exhausted |= id.is_none();
        let Some(id) = id else { return Value::NULL };
        self.blocks[usize::from(id)] = block;
        Value::pointer(id, 0)
    }

    #[inline]
    fn kind(&self, pointer: Value) -> &Kind {
        self.blocks.get(usize::from(pointer.block())).map_or(&Kind::Free, |block| &block.kind)
    }

    #[inline]
    fn kind_mut(&mut self, pointer: Value) -> Option<&mut Kind> {
        Some(&mut self.blocks.get_mut(usize::from(pointer.block()))?.kind)
    }

    /// A variable or property that has been made.
    #[inline(always)]
    pub(super) fn cell(&self, block: BlockId, index: usize) -> Option<Value> {
        self.blocks.get(usize::from(block))?.cells.get(index).copied()
    }

    #[inline(always)]
    pub(super) fn cell_mut(&mut self, block: BlockId, index: usize) -> Option<&mut Value> {
        self.blocks.get_mut(usize::from(block))?.cells.get_mut(index)
    }

    /// The cells of the stack that have been made.
    #[inline(always)]
    pub(super) fn stack(&self) -> &[Value] {
        &self.blocks[usize::from(STACK)].cells
    }

    #[inline(always)]
    pub(super) fn stack_mut(&mut self) -> &mut Vec<Value> {
        &mut self.blocks[usize::from(STACK)].cells
    }

    pub(super) fn stack_filler(&self) -> Value {
        self.stack_filler
    }

    pub fn global(&self, index: u16) -> Value {
        self.cell(GLOBALS, index.into()).unwrap_or_default()
    }

    pub fn set_global(&mut self, index: u16, value: impl Into<Value>) {
        self.set_variable(GLOBALS, index.into(), value.into());
    }

    /// Where this game keeps the global for the ego or for the room. Some fan games put their own
    /// globals first, and these two then lie beside the one for the game object.
    pub fn shifted_global(&self, usual: u16) -> u16 {
        let game = self.game_object();
        let mut cells = (GAME..u16::MAX).map_while(|index| self.cell(GLOBALS, index.into()));
        usual + cells.position(|cell| cell == game).unwrap_or(0) as u16
    }

    /// The number of the room that the game says it is in.
    pub fn room_number(&self) -> u16 {
        // The fans' first template keeps something else in the global for the number.
        let room = self.global(self.shifted_global(ROOM));
        let own = self.selector(Selector::Number).and_then(|it| self.property(room, it));
        own.unwrap_or(self.global(ROOM_NUMBER)).unsigned()
    }

    /// New dynamic memory of at least this many bytes, all 0.
    pub fn allocate(&mut self, bytes: usize) -> Value {
        let cells = vec![Value::NULL; bytes.div_ceil(2).min(STACK_CELLS)];
        self.insert(Kind::Memory { freed: false }, cells)
    }

    /// New dynamic memory that holds these words.
    pub fn allocate_words(&mut self, words: &[i16]) -> Value {
        let cells = words.iter().take(STACK_CELLS).map(|&word| word.into()).collect();
        self.insert(Kind::Memory { freed: false }, cells)
    }

    /// Marks dynamic memory as freed. It keeps its contents.
    pub fn free_memory(&mut self, pointer: Value) {
        if let Some(Kind::Memory { freed }) = self.kind_mut(pointer) {
            *freed = true;
        }
    }

    /// Whether this points into dynamic memory that a script has freed.
    pub fn is_freed(&self, pointer: Value) -> bool {
        matches!(self.kind(pointer), Kind::Memory { freed: true })
    }

    /// Keeps bytes for the kernel for as long as something holds the handle.
    pub fn new_handle(&mut self, bytes: Vec<u8>) -> Value {
        self.insert(Kind::Handle(Some(Arc::new(bytes))), Vec::new())
    }

    /// The bytes of a handle that has not been freed.
    pub fn handle(&self, handle: Value) -> Option<&[u8]> {
        let Kind::Handle(Some(bytes)) = self.kind(handle) else { return None };
        Some(bytes)
    }

    /// Frees a handle and returns its bytes.
    pub fn take_handle(&mut self, handle: Value) -> Option<Vec<u8>> {
        let Kind::Handle(bytes) = self.kind_mut(handle)? else { return None };
        let bytes = Arc::unwrap_or_clone(bytes.take()?);
        self.new_bytes = self.new_bytes.saturating_sub(bytes.len());
        Some(bytes)
    }

    /// Frees every handle and empties the stack, as a game's own save does not hold them.
    pub(super) fn drop_transients(&mut self) {
        for block in &mut self.blocks {
            match &mut block.kind {
                Kind::Handle(bytes) => *bytes = None,
                Kind::Stack => block.cells.clear(),
                _ => {}
            }
        }
    }

    pub(super) fn is_exhausted(&self) -> bool {
        self.exhausted
    }

    /// Whether a write has fallen outside its block since the last call.
    pub(super) fn take_overrun(&mut self) -> bool {
        std::mem::take(&mut self.overrun)
    }
}
