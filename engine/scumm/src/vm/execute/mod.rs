//! What each operation does, given its operands. Each returns its result, or 0 if it has none.

mod actor;
mod compute;
mod data;
mod flow;
mod kernel;
mod object;
mod room;
mod screen;
mod system;
mod text;

use super::opcodes::operations::Op;
use crate::context::Context;

/// What an operation that may draw counts as, in instructions.
const DRAWING_COST: u32 = 20;

#[derive(Clone, Default)]
pub struct Operands<'a> {
    /// The numbers in the order of the row. Those that it lacks are 0.
    pub values: [i32; 6],
    pub count: usize,
    /// A variable that the operation reads or writes itself.
    pub holder: u16,
    pub list: Vec<i32>,
    pub text: &'a [u8],
}

impl Operands<'_> {
    #[inline]
    pub fn add(&mut self, value: i32) {
        self.values[self.count] = value;
        self.count += 1;
    }
}

#[inline]
pub fn run(cx: &mut Context, op: Op, operands: &Operands) -> i32 {
    if !matches!(op, Op::Compute(_) | Op::Flow(_) | Op::Data(_)) {
        cx.spend(DRAWING_COST);
    }
    match op {
        Op::Compute(op) => return compute::run(cx, op, operands),
        Op::Flow(op) => return flow::run(cx, op, operands),
        Op::Data(op) => return data::run(cx, op, operands).unwrap_or(0),
        Op::Actor(op) => return actor::run(cx, op, operands),
        Op::Object(op) => return object::run(cx, op, operands),
        Op::Screen(op) => return screen::run(cx, op, operands),
        Op::System(op) => return system::run(cx, op, operands),
        Op::Verb(op) => return text::verb(cx, op, operands),
        Op::Property(op) => actor::set_property(cx, op, operands),
        Op::Room(op) => room::run(cx, op, operands),
        Op::Print(op) => text::print(cx, op, operands),
    }
    0
}
