//! The call stack. Everything that waits is a frame, so the machine can be saved at any point.

use super::heap::Object;
use super::value::{BlockId, Value};
use crate::kernel::{Continuation, Kernel};
use serde::{Deserialize, Serialize};

#[derive(Clone, Serialize, Deserialize)]
pub enum Frame {
    Script(ScriptFrame),
    /// A kernel call that waits for a tick or for an answer. With nothing to resume, it is made
    /// afresh.
    Kernel(KernelSite, Option<Box<Continuation>>),
    /// Messages from outside any script, of which none has been delivered.
    Send(Value, Messages),
    /// The registers of a game that the console has interrupted.
    Interrupt(Registers),
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Registers {
    pub acc: Value,
    /// The right operand of the last comparison.
    pub prev: Value,
    /// How many values `rest` has pushed for the next call.
    pub rest: u16,
}

/// A method or procedure that is under way.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct ScriptFrame {
    pub script_number: u16,
    pub pc: u16,
    pub receiver: Value,
    pub entry: Entry,
    /// Its row in the table of exceptions.
    pub exception: Option<u8>,
    pub(super) script: BlockId,
    pub(super) locals: BlockId,
    pub(super) object: Object,
    /// The stack cell of parameter 0.
    pub(super) parameters: u16,
    pub(super) argument_count: u16,
    pub(super) temporaries: u16,
    /// What remains to be done when it returns.
    pub(super) messages: Messages,
}

/// How a frame's code was reached.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Entry {
    #[default]
    Procedure,
    Export(u16),
    Method(u16),
}

/// The stack cells of a send's messages, or of a procedure's arguments.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Messages {
    /// Where the top goes back to after the last.
    pub(super) start: u16,
    pub(super) next: u16,
    pub(super) end: u16,
    /// The receiver, or the class that `super` names.
    pub(super) searched: Value,
}

/// A kernel call, and where its arguments lie.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct KernelSite {
    pub kernel: Kernel,
    /// The stack cell of the argument count.
    pub(super) base: u16,
    pub(super) count: u16,
}

impl Frame {
    pub fn script(&self) -> Option<&ScriptFrame> {
        if let Self::Script(frame) = self { Some(frame) } else { None }
    }

    pub(super) fn roots(&self, roots: &mut Vec<Value>) {
        match self {
            Self::Script(frame) => roots.extend([
                frame.receiver,
                frame.messages.searched,
                Value::pointer(frame.script, 0),
            ]),
            Self::Kernel(_, Some(continuation)) => continuation.roots(roots),
            Self::Kernel(_, None) => {}
            Self::Send(receiver, messages) => roots.extend([*receiver, messages.searched]),
            Self::Interrupt(registers) => roots.extend([registers.acc, registers.prev]),
        }
    }
}

/// The script that has made a kernel call, and those that led to it.
#[derive(Clone, Copy)]
pub struct Callers<'a> {
    pub(super) running: Option<&'a ScriptFrame>,
    pub(super) waiting: &'a [Frame],
}

impl<'a> Callers<'a> {
    /// The innermost first.
    pub fn iter(self) -> impl Iterator<Item = &'a ScriptFrame> {
        self.running.into_iter().chain(self.waiting.iter().rev().filter_map(Frame::script))
    }
}
