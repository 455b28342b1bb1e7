//! Blocks as bytes. A cell covers two, the low one first, so that one array can hold a string,
//! numbers and pointers in turn.

use super::{BlockId, GROWTH, Heap, Kind, STACK_CELLS, Value};
use std::sync::Arc;

impl Heap {
    /// Whether adding to this pointer moves it.
    pub fn has_bytes(&self, pointer: Value) -> bool {
        matches!(self.kind(pointer), Kind::Script(_) | Kind::Memory { .. })
            || self.is_variable(pointer)
    }

    /// Whether this points to a script's variables or into the stack.
    pub fn is_variable(&self, pointer: Value) -> bool {
        matches!(self.kind(pointer), Kind::Stack | Kind::Locals { .. })
    }

    /// The size of a block in bytes, if scripts may read them.
    fn extent(&self, block: BlockId) -> usize {
        let Some(block) = self.blocks.get(usize::from(block)) else { return 0 };
        match &block.kind {
            Kind::Stack => 2 * STACK_CELLS,
            Kind::Script(script) => script.file.data.len(),
            Kind::Locals { limit, .. } => 2 * usize::from(*limit),
            Kind::Memory { .. } => 2 * block.cells.len(),
            _ => 0,
        }
    }

    /// The number of bytes from a pointer to the end of its block.
    pub fn room(&self, pointer: Value) -> usize {
        self.extent(pointer.block()).saturating_sub(pointer.offset().into())
    }

    /// Cell `index` of a block with bytes, if it has that many.
    pub(in crate::vm) fn variable(&self, id: BlockId, index: usize) -> Option<Value> {
        if index >= self.extent(id).div_ceil(2) {
            return None;
        }
        let block = &self.blocks[usize::from(id)];
        let made = match &block.kind {
            Kind::Script(script) => match &script.changed_data {
                Some(cells) => cells.get(index).copied(),
                None => Some(cell_of(&script.file.data[2 * index..])),
            },
            Kind::Stack => Some(*block.cells.get(index).unwrap_or(&self.stack_filler)),
            _ => block.cells.get(index).copied(),
        };
        Some(made.unwrap_or_default())
    }

    /// Writes cell `index` of a block with bytes, and says whether it has that many.
    pub(in crate::vm) fn set_variable(&mut self, id: BlockId, index: usize, value: Value) -> bool {
        let limit = self.extent(id).div_ceil(2);
        if index >= limit {
            return false;
        }
        let block = &mut self.blocks[usize::from(id)];
        let filler = if let Kind::Stack = block.kind { self.stack_filler } else { Value::NULL };
        let cells = match &mut block.kind {
            Kind::Script(script) => {
                let original = || Arc::new(script.file.data.chunks(2).map(cell_of).collect());
                Arc::make_mut(script.changed_data.get_or_insert_with(original))
            }
            _ => &mut block.cells,
        };
        if index >= cells.len() {
            cells.resize((index + 1).next_multiple_of(GROWTH).min(limit), filler);
        }
        cells[index] = value;
        true
    }

    pub fn byte(&self, pointer: Value) -> u8 {
        let at = usize::from(pointer.offset());
        let cell = self.variable(pointer.block(), at / 2).unwrap_or_default();
        cell.unsigned().to_le_bytes()[at % 2]
    }

    pub fn set_byte(&mut self, pointer: Value, byte: u8) {
        let at = usize::from(pointer.offset());
        let cell = self.variable(pointer.block(), at / 2).unwrap_or_default();
        let mut bytes = cell.unsigned().to_le_bytes();
        bytes[at % 2] = byte;
        let cell = u16::from_le_bytes(bytes).into();
        self.overrun |= !self.set_variable(pointer.block(), at / 2, cell);
    }

    /// The cell at an even offset, which may be a pointer; at an odd one, a number of two bytes.
    pub fn word(&self, pointer: Value) -> Value {
        let at = usize::from(pointer.offset());
        if at % 2 == 1 {
            return u16::from_le_bytes([self.byte(pointer), self.byte(pointer.moved(1))]).into();
        }
        self.variable(pointer.block(), at / 2).unwrap_or_default()
    }

    pub fn set_word(&mut self, pointer: Value, value: impl Into<Value>) {
        let at = usize::from(pointer.offset());
        if at % 2 == 1 {
            self.set_bytes(pointer, &value.into().unsigned().to_le_bytes());
        } else {
            self.overrun |= !self.set_variable(pointer.block(), at / 2, value.into());
        }
    }

    /// The bytes from a pointer to the end of its block.
    pub fn bytes_from(&self, pointer: Value) -> impl Iterator<Item = u8> {
        (0..self.room(pointer)).map(move |i| self.byte(pointer.moved(i as i32)))
    }

    /// Exactly `count` bytes; those past the block are 0.
    pub fn bytes(&self, pointer: Value, count: usize) -> Vec<u8> {
        self.bytes_from(pointer).chain(std::iter::repeat(0)).take(count).collect()
    }

    pub fn set_bytes(&mut self, pointer: Value, bytes: &[u8]) {
        let room = self.room(pointer);
        self.overrun |= bytes.len() > room;
        for (i, &byte) in bytes.iter().take(room).enumerate() {
            self.set_byte(pointer.moved(i as i32), byte);
        }
    }

    /// The bytes before the next NUL or the end of the block.
    pub fn string(&self, pointer: Value) -> Vec<u8> {
        self.bytes_from(pointer).take_while(|&byte| byte != 0).collect()
    }

    /// Writes the text and a NUL.
    pub fn set_string(&mut self, pointer: Value, text: &[u8]) {
        self.set_bytes(pointer, &[text, &[0]].concat());
    }

    /// Copies upwards, so an overlapping copy to a higher address repeats itself. Pointers
    /// survive if both ends are even.
    pub fn copy(&mut self, to: Value, from: Value, count: usize) {
        self.overrun |= count > self.room(to);
        let count = count.min(self.room(to)) as i32;
        let in_cells = if (to.offset() | from.offset()) & 1 == 0 { count & !1 } else { 0 };
        for at in (0..in_cells).step_by(2) {
            self.set_word(to.moved(at), self.word(from.moved(at)));
        }
        for at in in_cells..count {
            self.set_byte(to.moved(at), self.byte(from.moved(at)));
        }
    }
}

/// The cell that starts at the first of at least one byte.
fn cell_of(bytes: &[u8]) -> Value {
    u16::from_le_bytes([bytes[0], bytes.get(1).copied().unwrap_or(0)]).into()
}
