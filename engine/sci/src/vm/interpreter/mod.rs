//! The one loop that runs scripts.
//!
//! A script's mistake has one outcome in every game, is recorded as a fault, and is played past.

mod arithmetic;
mod calls;
mod kernel_calls;
mod remedies;
mod stack;
mod variables;

use super::frame::{Registers, ScriptFrame};
use super::opcode::{Instruction, Opcode};
use super::{Frame, Machine, Value};
use crate::console::Debugger;
use crate::data::Data;
use crate::faults::FaultLog;
use crate::kernel::{Parts, SaveEntry};
use seq_macro::seq;
use stack::Stack;
use std::fmt::Display;
use wayfarer_core::game::{FaultKind, Request};

/// The most instructions in one tick, so that every tick ends.
const TICK_BUDGET: u32 = 100_000;
/// The most in a row with no call or send, which gives a counting loop a length in time.
const STRAIGHT_BUDGET: u32 = 8_000;

/// The instructions that may still run in this tick.
#[derive(Clone, Copy)]
pub struct Budget {
    left: u32,
    /// When this few are left, the code has run straight for too long.
    floor: u32,
}

impl Budget {
    pub const TICK: Self = Self { left: TICK_BUDGET, floor: TICK_BUDGET - STRAIGHT_BUDGET };

    #[inline(always)]
    fn note_call(&mut self) {
        self.floor = self.left.saturating_sub(STRAIGHT_BUDGET);
    }
}

/// All that a run may use apart from the machine.
pub struct Surroundings<'a> {
    pub data: &'a Data,
    pub parts: &'a mut Parts,
    pub requests: &'a mut Vec<Request>,
    pub faults: &'a mut FaultLog,
    pub debugger: &'a mut Debugger,
}

/// Why a run has ended.
pub enum Stop {
    /// There is nothing more to do in this tick.
    Wait,
    /// The console's message has been answered.
    Answered(Value),
    /// The game waits to hear that it has been saved.
    Save(Box<SaveEntry>),
    Restart,
    /// The debugger has stopped the game, with this much of the tick left.
    Halted(Budget),
    /// The game's outermost method has returned.
    Quit,
    /// The game cannot go on, for this reason.
    Broken(&'static wayfarer_core::limits::Limit),
}

type Flow<T = ()> = Result<T, Stop>;

struct Interpreter<'a> {
    machine: &'a mut Machine,
    around: Surroundings<'a>,
    /// Taken from the heap, which gets it back for each kernel call.
    stack: Stack,
    registers: Registers,
    frame: ScriptFrame,
    code: &'a [u8],
    budget: Budget,
    /// Where a kernel call's arguments are copied to.
    arguments: Vec<Value>,
}

pub(super) fn run<'a>(machine: &'a mut Machine, around: Surroundings<'a>, budget: Budget) -> Stop {
    let mut interpreter = Interpreter {
        stack: Stack::take_from(&mut machine.heap, machine.top),
        registers: machine.registers,
        machine,
        around,
        frame: ScriptFrame::default(),
        code: &[],
        budget,
        arguments: Vec::with_capacity(32),
    };
    let Err(stop) = interpreter.resume().and_then(|()| interpreter.run());
    let Interpreter { machine, mut stack, registers, .. } = interpreter;
    stack.exchange_with(&mut machine.heap);
    machine.top = stack.top();
    machine.registers = registers;
    stop
}

impl Interpreter<'_> {
    fn run(&mut self) -> Flow<std::convert::Infallible> {
        let is_observed = self.around.debugger.observes();
        while self.budget.left > self.budget.floor {
            if is_observed {
                self.ask_debugger()?;
            }
            self.budget.left -= 1;
            let Some(instruction) = Instruction::decode(self.code, self.frame.pc) else {
                self.fault("the code has run out of its script");
                self.leave()?;
                continue;
            };
            if self.frame.exception.is_some() && self.is_remedied() {
                continue;
            }
            // With an arm for each first byte, an instruction's size and form are constants.
            seq!(FIRST in 0..=255 {
                match instruction.first_byte() {
                    #(FIRST => self.execute::<FIRST>(instruction)?,)*
                }
            });
        }
        self.machine.frames.push(Frame::Script(self.frame));
        self.check_limits()?;
        Err(Stop::Wait)
    }

    #[cold]
    fn ask_debugger(&mut self) -> Flow {
        let Surroundings { data, debugger, requests, .. } = &mut self.around;
        let Some(next) = Instruction::decode(self.code, self.frame.pc) else { return Ok(()) };
        if debugger.stops_before(data, &self.machine.heap, &self.frame, next, requests) {
            self.machine.frames.push(Frame::Script(self.frame));
            return Err(Stop::Halted(self.budget));
        }
        Ok(())
    }

    #[inline(always)]
    fn execute<const FIRST: u8>(&mut self, instruction: Instruction) -> Flow {
        let instruction = instruction.starting_with::<FIRST>();
        let Instruction { opcode, operand, size, .. } = instruction;
        self.frame.pc = self.frame.pc.wrapping_add(size.into());
        let acc = self.registers.acc;
        match const { Opcode::of(FIRST) } {
            Opcode::Bnot => self.unary(|a| !a),
            Opcode::Neg => self.unary(u16::wrapping_neg),
            Opcode::Not => self.registers.acc = acc.is_null().into(),
            Opcode::Add => self.binary(opcode, |a, b| Some(a.wrapping_add(b))),
            Opcode::Sub => self.binary(opcode, |a, b| Some(a.wrapping_sub(b))),
            Opcode::Mul => self.binary(opcode, |a, b| Some(a.wrapping_mul(b))),
            Opcode::Div => self.binary(opcode, arithmetic::divide),
            Opcode::Mod => self.binary(opcode, arithmetic::modulo),
            Opcode::Shr => self.binary(opcode, |a, b| a.checked_shr(b.into()).or(Some(0))),
            Opcode::Shl => self.binary(opcode, |a, b| a.checked_shl(b.into()).or(Some(0))),
            Opcode::Xor => self.binary(opcode, |a, b| Some(a ^ b)),
            Opcode::And => self.binary(opcode, |a, b| Some(a & b)),
            Opcode::Or => self.binary(opcode, |a, b| Some(a | b)),
            Opcode::Eq => self.compare(|a, b| a == b),
            Opcode::Ne => self.compare(|a, b| a != b),
            Opcode::Gt => self.compare(|a, b| arithmetic::signed_order(a, b).is_gt()),
            Opcode::Ge => self.compare(|a, b| arithmetic::signed_order(a, b).is_ge()),
            Opcode::Lt => self.compare(|a, b| arithmetic::signed_order(a, b).is_lt()),
            Opcode::Le => self.compare(|a, b| arithmetic::signed_order(a, b).is_le()),
            Opcode::Ugt => self.compare(|a, b| a > b),
            Opcode::Uge => self.compare(|a, b| a >= b),
            Opcode::Ult => self.compare(|a, b| a < b),
            Opcode::Ule => self.compare(|a, b| a <= b),

            Opcode::Bt if acc.is_null() => {}
            Opcode::Bnt if !acc.is_null() => {}
            Opcode::Bt | Opcode::Bnt | Opcode::Jmp => {
                self.frame.pc = self.frame.pc.wrapping_add(operand);
            }

            Opcode::Ldi => self.registers.acc = operand.into(),
            Opcode::Push => self.stack.push(acc),
            Opcode::Pushi => self.stack.push(operand.into()),
            Opcode::Push0 => self.stack.push(0.into()),
            Opcode::Push1 => self.stack.push(1.into()),
            Opcode::Push2 => self.stack.push(2.into()),
            Opcode::Pprev => self.stack.push(self.registers.prev),
            Opcode::Toss => _ = self.pop(),
            Opcode::Dup => self.stack.push(self.stack.peek()),
            Opcode::Link => self.stack.push_zeros(operand),
            Opcode::SelfId => self.registers.acc = self.frame.receiver,
            Opcode::PushSelf => self.push_self(instruction),
            Opcode::Lofsa => self.registers.acc = self.data_pointer(instruction),
            Opcode::Lofss => self.stack.push(self.data_pointer(instruction)),
            Opcode::Lea => self.registers.acc = self.variable_pointer(instruction),
            Opcode::Class => self.registers.acc = self.class(operand),
            Opcode::Rest => self.push_rest(operand),
            Opcode::Line => {}

            Opcode::Call => return self.call(instruction),
            Opcode::Callb => return self.call_export(0, operand, instruction),
            Opcode::Calle => {
                return self.call_export(operand, instruction.second_operand(), instruction);
            }
            Opcode::Callk => return self.call_kernel(instruction),
            Opcode::Send => return self.send(acc, acc, instruction),
            Opcode::SendSelf => {
                return self.send(self.frame.receiver, self.frame.receiver, instruction);
            }
            Opcode::SendSuper => {
                let class = self.class(operand);
                return self.send(self.frame.receiver, class, instruction);
            }
            Opcode::Ret => return self.leave(),
            Opcode::Undefined => {
                self.fault(format_args!("there is no opcode {:#04x}", instruction.first_byte()));
                return self.leave();
            }

            Opcode::PToA => self.registers.acc = self.property(operand),
            Opcode::AToP => self.set_property(operand, acc),
            Opcode::PToS => {
                let value = self.property(operand);
                self.stack.push(value);
            }
            Opcode::SToP => {
                let value = self.pop();
                self.set_property(operand, value);
            }
            Opcode::IpToA => self.step_property(operand, 1, false),
            Opcode::DpToA => self.step_property(operand, -1, false),
            Opcode::IpToS => self.step_property(operand, 1, true),
            Opcode::DpToS => self.step_property(operand, -1, true),

            Opcode::Load => self.load(instruction),
            Opcode::Store => self.store(instruction),
            Opcode::Increment => self.step_variable(instruction, 1),
            Opcode::Decrement => self.step_variable(instruction, -1),
        }
        Ok(())
    }

    #[inline(always)]
    fn pop(&mut self) -> Value {
        self.stack.pop_above(self.frame.temporaries).unwrap_or_else(|| {
            self.fault("there is nothing to pop");
            Value::NULL
        })
    }

    #[inline(always)]
    fn give(&mut self, value: Value, to_stack: bool) {
        if to_stack {
            self.stack.push(value);
        } else {
            self.registers.acc = value;
        }
    }

    #[inline(always)]
    fn unary(&mut self, operation: impl Fn(u16) -> u16) {
        self.registers.acc = match self.registers.acc {
            pointer if pointer.is_pointer() => self.no_result(),
            number => operation(number.offset()).into(),
        };
    }

    #[inline(always)]
    fn binary(&mut self, opcode: Opcode, operation: impl Fn(u16, u16) -> Option<u16>) {
        let (a, b) = (self.pop(), self.registers.acc);
        let result = if a.is_pointer() || b.is_pointer() {
            arithmetic::on_pointers(&self.machine.heap, opcode, a, b)
        } else {
            operation(a.offset(), b.offset()).map(Value::from)
        };
        self.registers.acc = result.unwrap_or_else(|| self.no_result());
    }

    #[inline(always)]
    fn compare(&mut self, test: impl Fn(Value, Value) -> bool) {
        let (a, b) = (self.pop(), self.registers.acc);
        self.registers.prev = b;
        self.registers.acc = test(a, b).into();
    }

    #[inline(always)]
    fn stepped(&mut self, value: Value, by: i32) -> Value {
        if value.is_pointer() && !self.machine.heap.has_bytes(value) {
            return self.no_result();
        }
        value.moved(by)
    }

    #[cold]
    fn no_result(&mut self) -> Value {
        self.fault("arithmetic on a pointer, or division by 0");
        Value::NULL
    }

    #[inline]
    fn push_self(&mut self, instruction: Instruction) {
        let skipped =
            self.around.data.library.file_name_after(instruction, self.code, self.frame.pc);
        match skipped {
            Some(size) => self.frame.pc = self.frame.pc.wrapping_add(size),
            None => self.stack.push(self.frame.receiver),
        }
    }

    #[inline(always)]
    fn data_pointer(&self, instruction: Instruction) -> Value {
        let address = self.around.data.library.data_address(instruction, self.frame.pc);
        Value::pointer(self.frame.script, address)
    }

    fn class(&mut self, number: u16) -> Value {
        self.machine.heap.class(&self.around.data.library, number).unwrap_or_else(|| {
            self.report(FaultKind::Missing, format_args!("there is no class {number}"));
            Value::NULL
        })
    }

    #[inline]
    fn push_rest(&mut self, first: u16) {
        let rest = usize::from(first)..usize::from(self.frame.argument_count) + 1;
        self.registers.rest = rest.len() as u16;
        for index in rest {
            self.stack.push(self.stack.get(usize::from(self.frame.parameters) + index));
        }
    }

    #[cold]
    fn fault(&mut self, text: impl Display) {
        self.report(FaultKind::Script, text);
    }

    #[cold]
    fn report(&mut self, kind: FaultKind, text: impl Display) {
        self.around.faults.at(&self.frame).report(kind, text);
        self.around.faults.name_places(self.around.data, &self.machine.heap, &self.frame, None);
    }
}
