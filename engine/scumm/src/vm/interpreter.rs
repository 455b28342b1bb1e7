//! Runs a slice of one script: reads each instruction, gathers its operands, stores its result.

use super::execute::{self, Operands};
use super::opcodes::decode::{Argument, Flaw, Index, Reader, Reference, Sink, Source};
use super::opcodes::operations::{Compute, Op};
use super::opcodes::{self, Operand, Row, Table, Tail};
use super::scheduler::{self, OpenCutscenes};
use crate::console::debugger;
use crate::context::{Context, Running};

/// After so many instructions a script that has not yielded is made to.
const LONGEST_SLICE: u32 = 200_000;
/// How deeply expressions may hold instructions that are expressions.
pub const DEEPEST_EXPRESSION: usize = 8;

pub fn run(cx: &mut Context, index: usize) {
    let Some(slot) = cx.world.slots.get_mut(index) else { return };
    slot.has_run = true;
    slot.in_slice = true;
    let code = slot.code;
    let mut position = slot.position;
    let bytes = code.bytes(cx.data).unwrap_or_default();
    let mut reader = Reader { code: bytes, at: 0, version: cx.version() };
    for _ in 0..LONGEST_SLICE {
        cx.running = Some(Running { slot: index, code, start: position, is_over: false });
        if cx.host.debugger.is_armed() {
            debugger::before_instruction(cx, bytes);
        }
        if cx.allowance == 0 {
            break;
        }
        cx.allowance -= 1;
        reader.at = position as usize;
        if let Err(flaw) = instruction(cx, &mut reader, 0) {
            cx.invalid(format_args!("{flaw}"));
            if cx.slot_mut().is_some() {
                scheduler::free(cx, index, OpenCutscenes::End);
            }
        }
        let is_over = cx.running.is_some_and(|running| running.is_over);
        let Some(slot) = cx.slot_mut() else { return };
        if is_over {
            slot.in_slice = false;
            return;
        }
        position = slot.position;
    }
    if let Some(slot) = cx.slot_mut() {
        slot.in_slice = false;
    }
    if cx.ending.is_none() {
        cx.running = None;
        cx.invalid(format_args!("{code} runs on and on, and is made to yield"));
    }
}

#[inline]
fn instruction<'a>(cx: &mut Context, reader: &mut Reader<'a>, depth: usize) -> Result<(), Flaw> {
    let opcode = reader.byte()?;
    let Some(row) = reader.row(opcodes::of(reader.version), opcode)? else { return Ok(()) };
    let mut operands = Operands::default();
    match row.tail {
        Tail::None => perform(cx, reader, row, opcode, &mut operands, depth).map(drop),
        Tail::One(table) | Tail::Many(table) => {
            perform(cx, reader, row, opcode, &mut operands, depth)?;
            sub_opcodes(cx, reader, row, table, &operands, depth)
        }
    }
}

fn sub_opcodes<'a>(
    cx: &mut Context,
    reader: &mut Reader<'a>,
    head: &Row,
    table: &Table,
    head_operands: &Operands<'a>,
    depth: usize,
) -> Result<(), Flaw> {
    let repeats = matches!(head.tail, Tail::Many(_));
    loop {
        let opcode = reader.byte()?;
        cx.set_position(reader.at);
        if repeats && opcode == table.form.end {
            break;
        }
        if let Some(row) = reader.row(table, opcode)? {
            let is_group = head.op == Op::Compute(Compute::Group);
            let mut operands = if is_group { head_operands.clone() } else { Operands::default() };
            if perform(cx, reader, row, opcode, &mut operands, depth)? {
                return Ok(());
            }
        }
        if !repeats {
            break;
        }
        if cx.slot_mut().is_none() {
            return Ok(());
        }
    }
    if let Some(op) = table.form.closing {
        execute::run(cx, op, head_operands);
    }
    Ok(())
}

/// Carries out one row. True if it ends the instruction that it is a sub-opcode of.
#[inline]
fn perform<'a>(
    cx: &mut Context,
    reader: &mut Reader<'a>,
    row: &Row,
    opcode: u8,
    operands: &mut Operands<'a>,
    depth: usize,
) -> Result<bool, Flaw> {
    let mut gather = Gather { cx, operands, plan: Plan::default() };
    reader.operands(row, opcode, &mut gather)?;
    let plan = gather.plan;
    if plan.pops {
        pop_operands(cx, row, operands);
    }
    cx.set_position(reader.at);
    if plan.nests {
        if depth >= DEEPEST_EXPRESSION {
            return Err(Flaw::TooLarge);
        }
        nested_instruction(cx, reader, depth + 1)?;
    }
    let result = execute::run(cx, row.op, operands);
    match plan.outcome {
        Outcome::Unused => {}
        Outcome::Store(address) => cx.write(address, result),
        Outcome::Push => cx.push(result),
        Outcome::JumpIfZero(target) if result == 0 => cx.jump(target),
        Outcome::JumpIfZero(_) => {}
    }
    Ok(plan.is_last)
}

/// A script that the instruction starts may work out expressions of its own.
#[inline(never)]
fn nested_instruction(cx: &mut Context, reader: &mut Reader, depth: usize) -> Result<(), Flaw> {
    let outer = std::mem::take(&mut cx.world.stack);
    let outcome = instruction(cx, reader, depth);
    cx.world.stack = outer;
    outcome
}

/// Fills in the operands that are on the stack, the last one first.
#[inline]
fn pop_operands(cx: &mut Context, row: &Row, operands: &mut Operands) {
    let mut next = operands.count;
    for operand in row.operands.iter().rev() {
        match operand {
            Operand::Pop => {
                next -= 1;
                operands.values[next] = cx.pop();
            }
            Operand::Fixed(_) => next -= 1,
            Operand::Discard => _ = cx.pop(),
            Operand::PopList => {
                let count = cx.pop();
                operands.list = cx.world.stack.pop_many(count).unwrap_or_else(|| {
                    cx.invalid(format_args!("a list is longer than the stack"));
                    Vec::new()
                });
            }
            _ => {}
        }
    }
}

#[derive(Clone, Copy, Default)]
enum Outcome {
    #[default]
    Unused,
    Store(u16),
    Push,
    JumpIfZero(usize),
}

/// What a row's operands ask for besides values.
#[derive(Clone, Copy, Default)]
struct Plan {
    outcome: Outcome,
    pops: bool,
    nests: bool,
    is_last: bool,
}

struct Gather<'g, 'c, 'a> {
    cx: &'g mut Context<'c>,
    operands: &'g mut Operands<'a>,
    plan: Plan,
}

impl Gather<'_, '_, '_> {
    #[inline]
    fn address(&mut self, reference: Reference) -> u16 {
        let index = match reference.index {
            None => 0,
            Some(Index::Literal(index)) => index,
            Some(Index::Variable(address)) => self.cx.read(address) as u16,
        };
        reference.address.wrapping_add(index)
    }

    #[inline]
    fn value(&mut self, source: Source) -> i32 {
        match source {
            Source::Literal(value) => value,
            Source::Variable(reference) => {
                let address = self.address(reference);
                self.cx.read(address)
            }
        }
    }
}

impl<'a> Sink<'a> for Gather<'_, '_, 'a> {
    #[inline(always)]
    fn take(&mut self, argument: Argument<'a>) {
        match argument {
            Argument::Value(source) => {
                let value = self.value(source);
                self.operands.add(value);
            }
            Argument::Fixed(value) => self.operands.add(value),
            Argument::Result(variable) => {
                self.plan.outcome = Outcome::Store(self.address(variable))
            }
            Argument::Update(variable) => {
                let address = self.address(variable);
                self.operands.add(self.cx.read(address));
                self.plan.outcome = Outcome::Store(address);
            }
            Argument::Holder(variable) => self.operands.holder = self.address(variable),
            Argument::Jump(target) => self.plan.outcome = Outcome::JumpIfZero(target),
            Argument::Item(source) => {
                let value = self.value(source);
                self.operands.list.push(value);
            }
            Argument::Text(text) => self.operands.text = text,
            Argument::Implied(Operand::Push) => self.plan.outcome = Outcome::Push,
            Argument::Implied(Operand::Last) => self.plan.is_last = true,
            Argument::Implied(Operand::Instruction) => self.plan.nests = true,
            Argument::Implied(operand) => {
                if operand == Operand::Pop {
                    self.operands.add(0);
                }
                self.plan.pops = true;
            }
            Argument::ListStart | Argument::ListEnd => {}
        }
    }

    fn last_value(&self) -> Option<i32> {
        self.operands.values[..self.operands.count].last().copied()
    }
}
