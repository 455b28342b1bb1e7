//! Entering and leaving procedures and methods.

use super::{Flow, Interpreter, Stop};
use crate::vm::frame::{Entry, Frame, Messages, ScriptFrame};
use crate::vm::opcode::Instruction;
use crate::vm::value::BlockId;
use crate::vm::{Member, Value};
use wayfarer_core::game::FaultKind;
use wayfarer_core::limits;

impl Interpreter<'_> {
    /// Finds the first of the cells that the running script has pushed for a call or a send, and
    /// adds `rest` to the count that lies `count_at` cells on.
    #[inline(always)]
    pub(super) fn take_pushed(&mut self, cells: u16, rest: u16, count_at: usize) -> u16 {
        self.budget.note_call();
        let start = self.stack.top().saturating_sub(cells.saturating_add(rest));
        if rest != 0 {
            let count = usize::from(start) + count_at;
            self.stack.set(count, self.stack.get(count).moved(rest.into()));
        }
        start
    }

    /// The cell of a call's argument count.
    #[inline(always)]
    pub(super) fn take_arguments(&mut self, instruction: Instruction) -> u16 {
        let rest = std::mem::take(&mut self.registers.rest);
        self.take_pushed(u16::from(instruction.argument_bytes() / 2) + 1, rest, 0)
    }

    #[inline]
    pub(super) fn call(&mut self, instruction: Instruction) -> Flow {
        let base = self.take_arguments(instruction);
        let address = self.frame.pc.wrapping_add(instruction.operand);
        self.call_procedure(self.frame.script, address, Entry::Procedure, base)
    }

    pub(super) fn call_export(&mut self, script: u16, index: u16, call: Instruction) -> Flow {
        let base = self.take_arguments(call);
        let library = &self.around.data.library;
        let found = self.machine.heap.load_script(library, script).and_then(|loaded| {
            Ok((loaded.block(), library.script(script)?.exports.get(usize::from(index))))
        });
        match found {
            Ok((_, Some(0))) => {}
            Ok((block, Some(&address))) => {
                return self.call_procedure(block, address, Entry::Export(index), base);
            }
            Ok((_, None)) => {
                self.fault(format_args!("script {script} has no export {index}"));
                self.registers.acc = Value::NULL;
            }
            Err(error) => {
                self.report(FaultKind::from(&error), error);
                self.registers.acc = Value::NULL;
            }
        }
        self.stack.lower_to(base);
        Ok(())
    }

    #[inline]
    fn call_procedure(&mut self, script: BlockId, address: u16, entry: Entry, base: u16) -> Flow {
        let (script_number, locals) = self.machine.heap.script_at(script).unwrap_or_default();
        let callee = ScriptFrame {
            script_number,
            pc: address,
            entry,
            exception: None,
            script,
            locals,
            parameters: base,
            argument_count: self.stack.get(base.into()).unsigned(),
            temporaries: self.stack.top(),
            messages: Messages { start: base, ..Messages::default() },
            ..self.frame
        };
        self.machine.frames.push(Frame::Script(self.frame));
        self.enter(callee)
    }

    /// Sends the messages on top of the stack, looking their selectors up in `searched`.
    #[inline]
    pub(super) fn send(&mut self, receiver: Value, searched: Value, send: Instruction) -> Flow {
        let rest = std::mem::take(&mut self.registers.rest);
        let start = self.take_pushed(u16::from(send.argument_bytes() / 2), rest, 1);
        let messages = Messages { start, next: start, end: self.stack.top(), searched };
        let Some(method) = self.deliver(receiver, messages) else { return Ok(()) };
        self.machine.frames.push(Frame::Script(self.frame));
        self.enter(method)
    }

    /// Delivers messages until one needs a method, and returns that method's frame. If none does,
    /// the send is over.
    #[inline(always)]
    pub(super) fn deliver(&mut self, receiver: Value, mut sent: Messages) -> Option<ScriptFrame> {
        while sent.next < sent.end {
            let parameters = sent.next + 1;
            let (selector, count) =
                (self.stack.get(sent.next.into()), self.stack.get(parameters.into()));
            if selector.is_pointer() || count.is_pointer() {
                self.fault("a message starts with a pointer");
                break;
            }
            let selector = selector.offset() & self.around.data.library.selector_mask;
            let room = (sent.end - parameters).saturating_sub(1);
            if count.offset() > room {
                self.fault("a message has fewer arguments than it says");
            }
            let argument_count = count.offset().min(room);
            sent.next = (parameters + argument_count).saturating_add(1);

            let heap = &mut self.machine.heap;
            let Some((object, member)) = heap.look_up(sent.searched, selector) else {
                self.not_understood(sent.searched, selector);
                break;
            };
            match member {
                Some(Member::Property(index)) => {
                    match object.cell(index).and_then(|cell| heap.cell_mut(object.block, cell)) {
                        Some(cell) if argument_count == 0 => self.registers.acc = *cell,
                        Some(cell) => *cell = self.stack.get(usize::from(parameters) + 1),
                        None => self.not_understood(sent.searched, selector),
                    }
                }
                Some(Member::Method { script, address }) => {
                    let (script_number, locals) = heap.script_at(script).unwrap_or_default();
                    let object = match receiver == sent.searched {
                        true => object,
                        false => heap.object(receiver).unwrap_or_default(),
                    };
                    self.stack.lower_to(sent.end);
                    return Some(ScriptFrame {
                        script_number,
                        pc: address,
                        receiver,
                        entry: Entry::Method(selector),
                        exception: None,
                        script,
                        locals,
                        object,
                        parameters,
                        argument_count,
                        temporaries: sent.end,
                        messages: sent,
                    });
                }
                None => self.not_understood(sent.searched, selector),
            }
        }
        self.stack.lower_to(sent.start);
        None
    }

    #[cold]
    fn not_understood(&mut self, receiver: Value, selector: u16) {
        let data = self.around.data;
        let selector = data.selector_name(selector);
        let text = match self.machine.heap.definition(receiver) {
            Some(object) => format!("{} has no `{selector}`", object.name),
            None => format!("`{selector}` is sent to what is no object"),
        };
        self.fault(text);
        self.registers.acc = Value::NULL;
    }

    /// Starts a new frame. Its caller is among those that wait.
    #[inline(always)]
    pub(super) fn enter(&mut self, frame: ScriptFrame) -> Flow {
        self.switch_to(frame);
        if self.around.data.library.exceptions.concern(frame.script_number) {
            self.find_exception();
        }
        self.check_limits()
    }

    #[inline(always)]
    fn switch_to(&mut self, frame: ScriptFrame) {
        if frame.script != self.frame.script || frame.script_number != self.frame.script_number {
            self.code = self.around.data.library.code(frame.script_number);
        }
        self.frame = frame;
    }

    #[inline(always)]
    pub(super) fn check_limits(&self) -> Flow {
        if self.machine.frames.len() as u64 > limits::SCI_CALLS.most {
            return Err(Stop::Broken(&limits::SCI_CALLS));
        }
        if self.stack.overflowed {
            return Err(Stop::Broken(&limits::SCI_STACK_VALUES));
        }
        Ok(())
    }

    /// Ends the running frame.
    #[inline]
    pub(super) fn leave(&mut self) -> Flow {
        if let Some(method) = self.deliver(self.frame.receiver, self.frame.messages) {
            return self.enter(method);
        }
        if let Some(&Frame::Script(caller)) = self.machine.frames.last() {
            self.machine.frames.pop();
            self.switch_to(caller);
            return Ok(());
        }
        self.resume()
    }

    /// Goes on with the innermost frame that waits, until a script runs.
    pub(super) fn resume(&mut self) -> Flow {
        loop {
            match self.machine.frames.pop().ok_or(Stop::Quit)? {
                Frame::Script(frame) => {
                    self.switch_to(frame);
                    return Ok(());
                }
                Frame::Send(receiver, messages) => {
                    if let Some(method) = self.deliver(receiver, messages) {
                        return self.enter(method);
                    }
                }
                Frame::Kernel(site, continuation) => self.resume_kernel(site, continuation)?,
                Frame::Interrupt(registers) => {
                    let answer = std::mem::replace(&mut self.registers, registers).acc;
                    return Err(Stop::Answered(answer));
                }
            }
        }
    }
}
