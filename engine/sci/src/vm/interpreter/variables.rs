//! The instructions that read and write variables and the receiver's properties.

use super::Interpreter;
use crate::vm::opcode::{INDEXED, Instruction, Scope, WITH_STACK};
use crate::vm::value::BlockId;
use crate::vm::{Value, heap};

impl Interpreter<'_> {
    #[inline(always)]
    pub(super) fn property_cell(&mut self, offset: u16) -> Option<&mut Value> {
        let object = self.frame.object;
        self.machine.heap.cell_mut(object.block, object.cell(offset / 2)?)
    }

    #[inline(always)]
    pub(super) fn property(&mut self, offset: u16) -> Value {
        self.property_cell(offset).copied().unwrap_or_else(|| self.no_property(offset))
    }

    #[inline(always)]
    pub(super) fn set_property(&mut self, offset: u16, value: Value) {
        match self.property_cell(offset) {
            Some(cell) => *cell = value,
            None => _ = self.no_property(offset),
        }
    }

    #[cold]
    fn no_property(&mut self, offset: u16) -> Value {
        self.fault(format_args!("the object has no property {}", offset / 2));
        Value::NULL
    }

    pub(super) fn step_property(&mut self, offset: u16, by: i32, to_stack: bool) {
        let old = self.property(offset);
        let new = self.stepped(old, by);
        self.set_property(offset, new);
        self.give(new, to_stack);
    }

    /// The block and cell of a variable. `form` has the bits of an instruction on a variable.
    #[inline(always)]
    fn locate(&mut self, form: u8, index: u16) -> (BlockId, usize) {
        let (block, first) = match Scope::of(form) {
            Scope::Global => (heap::GLOBALS, 0),
            Scope::Local => (self.frame.locals, 0),
            Scope::Temporary => (heap::STACK, self.frame.temporaries),
            Scope::Parameter => (heap::STACK, self.frame.parameters),
        };
        let cell = usize::from(first) + usize::from(index);
        if form & INDEXED == 0 {
            return (block, cell);
        }
        let acc = self.registers.acc;
        let shift = if acc.is_pointer() { self.no_result() } else { acc };
        (block, cell.wrapping_add_signed(shift.signed().into()))
    }

    #[inline(always)]
    fn read(&mut self, (block, cell): (BlockId, usize)) -> Value {
        if block == heap::STACK {
            return self.stack.get(cell);
        }
        self.machine.heap.cell(block, cell).unwrap_or_else(|| self.read_spare(block, cell))
    }

    #[cold]
    fn read_spare(&mut self, block: BlockId, cell: usize) -> Value {
        self.fault("a variable past the script's last is read");
        self.machine.heap.variable(block, cell).unwrap_or_default()
    }

    #[inline(always)]
    fn write(&mut self, (block, cell): (BlockId, usize), value: Value) {
        if block == heap::STACK {
            return self.stack.set(cell, value);
        }
        match self.machine.heap.cell_mut(block, cell) {
            Some(variable) => *variable = value,
            None => self.write_spare(block, cell, value),
        }
    }

    #[cold]
    fn write_spare(&mut self, block: BlockId, cell: usize, value: Value) {
        self.fault("a variable past the script's last is written");
        self.machine.heap.set_variable(block, cell, value);
    }

    pub(super) fn variable_pointer(&mut self, instruction: Instruction) -> Value {
        let (block, cell) = self.locate(instruction.operand as u8, instruction.second_operand());
        Value::pointer(block, cell.wrapping_mul(2) as u16)
    }

    #[inline(always)]
    pub(super) fn load(&mut self, instruction: Instruction) {
        let form = instruction.first_byte();
        let variable = self.locate(form, instruction.operand);
        let value = self.read(variable);
        self.give(value, form & WITH_STACK != 0);
    }

    #[inline(always)]
    pub(super) fn store(&mut self, instruction: Instruction) {
        let form = instruction.first_byte();
        let variable = self.locate(form, instruction.operand);
        let value =
            if form & (WITH_STACK | INDEXED) == 0 { self.registers.acc } else { self.pop() };
        self.write(variable, value);
        if form & WITH_STACK == 0 {
            self.registers.acc = value;
        }
    }

    pub(super) fn step_variable(&mut self, instruction: Instruction, by: i32) {
        let form = instruction.first_byte();
        let variable = self.locate(form, instruction.operand);
        let old = self.read(variable);
        let new = self.stepped(old, by);
        self.write(variable, new);
        self.give(new, form & WITH_STACK != 0);
    }
}
