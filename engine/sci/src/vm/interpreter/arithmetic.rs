//! The operations that are more than one machine instruction.

use crate::vm::opcode::Opcode;
use crate::vm::{Heap, Value};
use std::cmp::Ordering;

pub fn divide(a: u16, b: u16) -> Option<u16> {
    (b != 0).then(|| (a as i16).wrapping_div(b as i16) as u16)
}

/// Never negative, whatever the signs.
pub fn modulo(a: u16, b: u16) -> Option<u16> {
    (b != 0).then(|| i32::from(a as i16).rem_euclid((b as i16).into()) as u16)
}

/// Any pointer is greater than any number: scripts tell a string from a text's number that way.
#[inline(always)]
pub fn signed_order(a: Value, b: Value) -> Ordering {
    if a.is_pointer() || b.is_pointer() { a.cmp(&b) } else { a.signed().cmp(&b.signed()) }
}

/// Moves a pointer, or measures between two of one block. Nothing else has a result.
pub fn on_pointers(heap: &Heap, opcode: Opcode, a: Value, b: Value) -> Option<Value> {
    let moved = |pointer: Value, by: Value, sign: i32| {
        let can_move = heap.has_bytes(pointer) && !by.is_pointer();
        can_move.then(|| pointer.moved(sign * i32::from(by.signed())))
    };
    match opcode {
        Opcode::Add => moved(a, b, 1).or_else(|| moved(b, a, 1)),
        Opcode::Sub if a.block() == b.block() => Some(a.offset().wrapping_sub(b.offset()).into()),
        Opcode::Sub => moved(a, b, -1),
        _ => None,
    }
}
