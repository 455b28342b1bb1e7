//! Applying the exceptions that concern one method of one game.

use super::Interpreter;
use crate::exceptions::Remedy;
use crate::vm::opcode::{INDEXED, Instruction, Opcode, Scope, WITH_STACK};
use crate::vm::{Selector, Value, global};

impl Interpreter<'_> {
    /// Marks the frame that has just been entered, if an exception names it.
    #[cold]
    pub(super) fn find_exception(&mut self) {
        let exceptions = &self.around.data.library.exceptions;
        self.frame.exception = exceptions.find(&self.machine.heap, &self.frame);
        if let Some(&Remedy::SkipState(state)) = exceptions.remedy(&self.frame) {
            let argument = usize::from(self.frame.parameters) + 1;
            if self.stack.get(argument) == state.into() && !self.has_case(state) {
                self.stack.set(argument, (state + 1).into());
            }
        }
    }

    /// Whether the method that starts here compares a value with this one, as a switch does.
    fn has_case(&self, case: u16) -> bool {
        let method =
            crate::vm::disassemble::routine(&self.around.data.library, self.code, self.frame.pc);
        method.windows(3).any(|found| {
            let opcodes = [0, 1, 2].map(|i| found[i].1.opcode);
            opcodes == [Opcode::Dup, Opcode::Ldi, Opcode::Eq] && found[1].1.operand == case
        })
    }

    /// Sees each instruction of a marked frame first, and says whether it has dealt with it.
    #[cold]
    pub(super) fn is_remedied(&mut self) -> bool {
        let start = self.frame.pc;
        let Some(instruction) = Instruction::decode(self.code, start) else { return false };
        self.frame.pc = start.wrapping_add(instruction.size.into());
        let is_remedied = self.remedy(instruction);
        if !is_remedied {
            self.frame.pc = start;
        }
        is_remedied
    }

    fn remedy(&mut self, instruction: Instruction) -> bool {
        let data = self.around.data;
        let (Some(row), Some(remedy)) =
            (self.frame.exception, data.library.exceptions.remedy(&self.frame))
        else {
            return false;
        };
        let Instruction { opcode, operand, .. } = instruction;
        let (a, b) = (self.stack.peek(), self.registers.acc);
        let temporaries = usize::from(self.frame.temporaries);
        match (remedy, opcode) {
            (Remedy::Temporaries(values), Opcode::Link) => {
                self.stack.push_zeros(operand);
                for &(index, value) in values.iter().filter(|(index, _)| *index < operand) {
                    self.stack.set(temporaries + usize::from(index), value.into());
                }
            }
            (Remedy::KeepTemporaries, Opcode::Link) => {
                let kept = self.machine.kept_temporaries.entry(row).or_default();
                kept.resize(operand.into(), Value::NULL);
                kept.iter().for_each(|&value| self.stack.push(value));
            }
            (Remedy::KeepTemporaries, Opcode::Ret) => {
                let kept = self.machine.kept_temporaries.entry(row).or_default();
                self.stack.copy_to(kept, temporaries, kept.len());
                return false;
            }
            (&Remedy::GlobalIsZero(index), Opcode::Load) => {
                let form = instruction.first_byte();
                if Scope::of(form) != Scope::Global || form & INDEXED != 0 || operand != index {
                    return false;
                }
                self.give(Value::NULL, form & WITH_STACK != 0);
            }
            (&Remedy::MissingProperty(value), Opcode::PToA | Opcode::PToS)
                if self.property_cell(operand).is_none() =>
            {
                self.give(value.into(), opcode == Opcode::PToS);
            }
            (Remedy::PointersAreNegative, Opcode::Gt | Opcode::Ge | Opcode::Lt | Opcode::Le)
                if a.is_pointer() != b.is_pointer() =>
            {
                self.compare(|a, _| a.is_pointer() == matches!(opcode, Opcode::Lt | Opcode::Le));
            }
            (&Remedy::SumOfObjects(sum), Opcode::Add) if a.is_pointer() && b.is_pointer() => {
                self.pop();
                self.registers.acc = sum.into();
            }
            (Remedy::DeadlineIsNeverIdle, Opcode::Add)
                if a.moved(b.signed().into()) == Value::from(-1)
                    && Instruction::decode(self.code, self.frame.pc)
                        .is_some_and(|next| next.opcode == Opcode::AToP) =>
            {
                self.pop();
                self.registers.acc = Value::NULL;
            }
            (&Remedy::ClientBecomesEgo(name), Opcode::Ret) => {
                let heap = &mut self.machine.heap;
                let named: Vec<_> = heap.objects().filter(|&it| heap.name(it) == name).collect();
                for object in named {
                    heap.set(object, Selector::Client, heap.global(global::EGO));
                }
                return false;
            }
            (&Remedy::DropTestCode { flag, .. }, Opcode::Callb | Opcode::Calle)
                if instruction.argument_bytes() == 2
                    && a == flag.into()
                    && self.result_is_unused() =>
            {
                let base = self.take_arguments(instruction);
                self.stack.lower_to(base);
            }
            (&Remedy::DropTestCode { script, .. }, Opcode::Send | Opcode::SendSelf)
                if instruction.argument_bytes() == 6 && self.machine.heap.name(a) == script =>
            {
                self.stack.lower_to(self.stack.top().saturating_sub(3));
            }
            _ => return false,
        }
        true
    }

    /// Tells a call that sets a flag from one that tests it.
    fn result_is_unused(&self) -> bool {
        Instruction::decode(self.code, self.frame.pc).is_some_and(|next| {
            !matches!(next.opcode, Opcode::Bt | Opcode::Bnt | Opcode::Not | Opcode::Push)
        })
    }
}
