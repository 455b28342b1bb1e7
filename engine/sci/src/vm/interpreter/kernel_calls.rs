//! Making kernel calls, and suspending those that wait or send.

use super::{Flow, Interpreter, Stop};
use crate::kernel::{Args, Continuation, Kernel, Message, Numbering, Step};
use crate::resource::Version;
use crate::vm::Value;
use crate::vm::frame::{Callers, Frame, KernelSite, Messages};
use crate::vm::opcode::Instruction;
use wayfarer_core::game::{FaultKind, Request};

/// The cells that a call can read beyond its last argument.
const SPARE_ARGUMENTS: usize = 12;
/// The instructions that a slow call counts as, so that a loop of them leaves the host alive.
const SLOW_CALL: u32 = 1_000;

impl Interpreter<'_> {
    pub(super) fn call_kernel(&mut self, instruction: Instruction) -> Flow {
        let data = self.around.data;
        let base = if data.version == Version::Sci0Early {
            self.take_pushed(u16::from(instruction.argument_bytes() / 2) + 1, 0, 0)
        } else {
            self.take_arguments(instruction)
        };
        let Some(kernel) = data.numbering.get(instruction.operand) else {
            self.fault(format_args!("there is no kernel call {:#04x}", instruction.operand));
            self.registers.acc = Value::NULL;
            self.stack.lower_to(base);
            return Ok(());
        };
        if self.machine.heap.wants_collection() {
            self.collect();
        }
        if self.machine.heap.is_exhausted() {
            return Err(Stop::Broken(&wayfarer_core::limits::SCI_HEAP_BYTES));
        }
        if matches!(kernel, Kernel::DrawPic | Kernel::AvoidPath) {
            self.budget.left = self.budget.left.saturating_sub(SLOW_CALL);
            self.budget.note_call();
        }
        let pushed = self.stack.top().saturating_sub(base + 1);
        let count = self.stack.get(base.into()).unsigned().min(pushed);
        let first = self.stack.get(usize::from(base) + 1);
        let kernel = Numbering::meant(data.version, kernel, count, || {
            self.machine.heap.object(first).is_some()
        });
        let site = KernelSite { kernel, base, count };
        match self.step(site, None, true) {
            Step::Done => self.finish(site),
            Step::Answer(value) => {
                self.registers.acc = value;
                self.finish(site);
            }
            step => {
                self.machine.frames.push(Frame::Script(self.frame));
                self.proceed(site, step)?;
                return self.resume();
            }
        }
        Ok(())
    }

    pub(super) fn resume_kernel(
        &mut self,
        site: KernelSite,
        at: Option<Box<Continuation>>,
    ) -> Flow {
        let step = self.step(site, at, false);
        self.proceed(site, step)
    }

    /// Takes one step of a call. Its caller is either running, or the innermost script that waits.
    #[inline]
    fn step(&mut self, site: KernelSite, at: Option<Box<Continuation>>, running: bool) -> Step {
        let count = usize::from(site.count);
        self.stack.copy_to(
            &mut self.arguments,
            usize::from(site.base) + 1,
            count + SPARE_ARGUMENTS,
        );
        let heap = &mut self.machine.heap;
        let callers =
            Callers { running: running.then_some(&self.frame), waiting: &self.machine.frames };
        let caller = callers.iter().next().unwrap_or(&self.frame);
        let around = &mut self.around;

        self.stack.exchange_with(heap);
        let mut call = around.parts.call(crate::kernel::Context {
            args: Args::new(&self.arguments, count),
            acc: self.registers.acc,
            data: around.data,
            heap,
            requests: around.requests,
            faults: around.faults.at(caller),
            callers,
        });
        let step = match at {
            Some(continuation) => continuation.resume(&mut call),
            None => site.kernel.run(&mut call),
        };
        if heap.take_overrun() {
            around.faults.at(caller).report(FaultKind::Script, "it writes outside a buffer");
        }
        around.faults.name_places(around.data, heap, caller, Some(site.kernel));
        if let Some(trace) = &around.debugger.trace {
            let answer = match step {
                Step::Done => Some(self.registers.acc),
                Step::Answer(value) => Some(value),
                _ => None,
            };
            let line = answer
                .and_then(|answer| trace.line(heap, site.kernel, &self.arguments[..count], answer));
            around.requests.extend(line.map(Request::Print));
        }
        self.stack.exchange_with(heap);
        step
    }

    #[inline(always)]
    fn finish(&mut self, site: KernelSite) {
        self.stack.lower_to(site.base);
    }

    /// Acts on how a step has ended, leaving on top of the frames whatever comes next.
    fn proceed(&mut self, site: KernelSite, step: Step) -> Flow {
        let mut suspend = |at: Option<Continuation>| {
            self.machine.frames.push(Frame::Kernel(site, at.map(Box::new)));
        };
        match step {
            Step::Done => self.finish(site),
            Step::Answer(value) => {
                self.registers.acc = value;
                self.finish(site);
            }
            Step::Send(message, at) => {
                suspend(Some(at));
                self.push_message(&message);
            }
            Step::Again => {
                suspend(None);
                return Err(Stop::Wait);
            }
            Step::Wait(at) => {
                suspend(Some(at));
                return Err(Stop::Wait);
            }
            Step::Save(entry, at) => {
                suspend(Some(at));
                return Err(Stop::Save(Box::new(entry)));
            }
            Step::Restart => return Err(Stop::Restart),
        }
        Ok(())
    }

    fn push_message(&mut self, message: &Message) {
        let heap = &self.machine.heap;
        let receiver = message.receiver;
        let known = |&number: &u16| heap.look_up(receiver, number).is_some_and(|it| it.1.is_some());
        let Some(selector) = heap.selector(message.selector).filter(known) else {
            self.registers.acc = Value::NULL;
            return;
        };
        let start = self.stack.top();
        for &cell in
            [selector.into(), message.arguments.len().into()].iter().chain(&message.arguments)
        {
            self.stack.push(cell);
        }
        if message.clears_acc() {
            self.registers.acc = Value::NULL;
        }
        self.registers.rest = 0;
        let messages = Messages { start, next: start, end: self.stack.top(), searched: receiver };
        self.machine.frames.push(Frame::Send(receiver, messages));
    }

    #[cold]
    fn collect(&mut self) {
        let mut roots = vec![self.registers.acc, self.registers.prev];
        Frame::Script(self.frame).roots(&mut roots);
        self.machine.frames.iter().for_each(|frame| frame.roots(&mut roots));
        roots.extend(self.machine.kept_temporaries.values().flatten());
        self.around.parts.roots(&mut roots);
        let heap = &mut self.machine.heap;
        self.stack.exchange_with(heap);
        heap.collect(roots);
        self.stack.exchange_with(heap);
    }
}
