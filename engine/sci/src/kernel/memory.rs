//! The calls for dynamic memory.

use super::{Call, Step};

/// Smaller answers bring warnings about memory, and larger ones overflow.
const LARGEST_BLOCK: u16 = 0x7FE8;
const FREE_MEMORY: u16 = 0x7FEA;
/// Translated scripts write a little more than they asked for.
const SLACK: usize = 2;
const SEGMENT_SIZE: usize = 256;

pub fn memory_info(call: &mut Call) -> Step {
    Step::answer(if call.args.value(0).is_null() { LARGEST_BLOCK } else { FREE_MEMORY })
}

pub fn memory(call: &mut Call) -> Step {
    let (heap, args) = (&mut *call.heap, call.args.skip(1));
    match call.args.signed(0) {
        1 | 2 => return Step::Answer(heap.allocate(usize::from(args.unsigned(0)) + SLACK)),
        3 => heap.free_memory(args.value(0)),
        4 => heap.copy(args.value(0), args.value(1), args.unsigned(2).into()),
        5 => return Step::Answer(heap.word(args.value(0))),
        6 => heap.set_word(args.value(0), args.value(1)),
        other => return call.unknown(other),
    }
    Step::Done
}

pub fn memory_segment(call: &mut Call) -> Step {
    let buffer = call.args.value(1);
    match call.args.signed(0) {
        0 => {
            let size = match call.args.unsigned(2) {
                0 => call.heap.string(buffer).len() + 1,
                size => size.into(),
            };
            call.services.segment = call.heap.bytes(buffer, size.min(SEGMENT_SIZE));
        }
        1 => call.heap.set_bytes(buffer, &call.services.segment),
        other => return call.unknown(other),
    }
    Step::Answer(buffer)
}
