//! The stack of values. Popping erases nothing, and scripts read what lies beyond the top.

use crate::vm::Value;
use crate::vm::heap::{GROWTH, Heap, STACK_CELLS};

pub(super) struct Stack {
    /// As many as have ever been written, which is never fewer than `top`.
    cells: Vec<Value>,
    top: usize,
    filler: Value,
    /// A push has been dropped.
    pub overflowed: bool,
}

impl Stack {
    pub fn take_from(heap: &mut Heap, top: u16) -> Self {
        let filler = heap.stack_filler();
        let mut stack = Self { cells: Vec::new(), top: top.into(), filler, overflowed: false };
        stack.exchange_with(heap);
        stack
    }

    /// Gives the cells to the heap, or takes them back.
    #[inline(always)]
    pub fn exchange_with(&mut self, heap: &mut Heap) {
        std::mem::swap(&mut self.cells, heap.stack_mut());
    }

    #[inline(always)]
    pub fn top(&self) -> u16 {
        self.top as u16
    }

    #[inline(always)]
    pub fn lower_to(&mut self, top: u16) {
        self.top = usize::from(top).min(self.cells.len());
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> Value {
        let unwritten = || if index < STACK_CELLS { self.filler } else { Value::NULL };
        self.cells.get(index).copied().unwrap_or_else(unwritten)
    }

    #[inline(always)]
    pub fn set(&mut self, index: usize, value: Value) {
        if index < self.cells.len() || self.grow(index) {
            self.cells[index] = value;
        }
    }

    /// Makes the cells up to an index, unless it is past the stack's end.
    #[cold]
    fn grow(&mut self, index: usize) -> bool {
        if index < STACK_CELLS {
            self.cells.resize((index + 1).next_multiple_of(GROWTH), self.filler);
        }
        index < STACK_CELLS
    }

    #[inline(always)]
    pub fn push(&mut self, value: Value) {
        if self.top < self.cells.len() || self.grow(self.top) {
            self.cells[self.top] = value;
            self.top += 1;
        } else {
            self.overflowed = true;
        }
    }

    pub fn push_zeros(&mut self, count: u16) {
        let end = self.top + usize::from(count);
        if end <= self.cells.len() || self.grow(end - 1) {
            self.cells[self.top..end].fill(Value::NULL);
            self.top = end;
        } else {
            self.overflowed = true;
        }
    }

    #[inline(always)]
    pub fn peek(&self) -> Value {
        self.get(self.top.wrapping_sub(1))
    }

    /// The top value, unless it lies below this cell.
    #[inline(always)]
    pub fn pop_above(&mut self, floor: u16) -> Option<Value> {
        if self.top <= floor.into() {
            return None;
        }
        self.top -= 1;
        Some(self.get(self.top))
    }

    /// Replaces the contents of `copy` by some cells.
    #[inline]
    pub fn copy_to(&self, copy: &mut Vec<Value>, start: usize, count: usize) {
        copy.clear();
        match self.cells.get(start..start + count) {
            Some(cells) => copy.extend_from_slice(cells),
            None => copy.extend((start..start + count).map(|index| self.get(index))),
        }
    }
}
