//! What a kernel call is given, and the ways in which it can end or be suspended.

use super::clock::Clock;
use super::input::Input;
use super::{Services, avoider, events, graphics, lists, movement, parser, saving};
use crate::data::Data;
use crate::faults::Reporter;
use crate::gfx::Screen;
use crate::vm::{Heap, Selector, Value};
use rand::Rng;
use rand::rngs::Xoshiro256PlusPlus;
use serde::{Deserialize, Serialize};
use std::fmt::Display;
use wayfarer_core::game::{FaultKind, Request};

/// A kernel call's arguments, and all that it may read or change.
pub struct Call<'a> {
    pub args: Args<'a>,
    /// The accumulator: after a send, its answer.
    pub acc: Value,
    pub data: &'a Data,
    pub heap: &'a mut Heap,
    pub input: &'a mut Input,
    pub clock: &'a mut Clock,
    pub random: &'a mut Random,
    pub services: &'a mut Services,
    pub screen: &'a mut Screen,
    /// What GameIsRestarting would answer: 0, 1 after a restart, or 2 after a restore.
    pub restarted: &'a mut u8,
    pub requests: &'a mut Vec<Request>,
    pub faults: Reporter<'a>,
    /// Who made the call.
    pub callers: crate::vm::Callers<'a>,
}

impl Call<'_> {
    /// Records a script's mistake, once for each place.
    pub fn fault(&mut self, text: impl Display) {
        self.faults.report(FaultKind::Script, text);
    }

    /// Records that a resource is absent or unreadable.
    pub fn missing(&mut self, text: impl Display) {
        self.faults.report(FaultKind::Missing, text);
    }

    /// The outcome of a sub-operation that does not exist.
    pub fn unknown(&mut self, operation: impl Display) -> Step {
        self.fault(format_args!("there is no operation {operation}"));
        Step::answer(0)
    }

    /// Puts the pointer at a pixel of the screen, until the player next moves it.
    pub fn warp_pointer(&mut self, x: i16, y: i16) {
        self.input.set_pointer(x, y);
        self.requests.push(Request::WarpPointer(x.into(), y.into()));
    }
}

/// The arguments of a call, numbered from 0.
#[derive(Clone, Copy)]
pub struct Args<'a> {
    /// The arguments and some of the stack beyond them.
    cells: &'a [Value],
    count: usize,
}

impl<'a> Args<'a> {
    pub fn new(cells: &'a [Value], count: usize) -> Self {
        Self { cells, count: count.min(cells.len()) }
    }

    pub fn count(self) -> usize {
        self.count
    }

    pub fn all(self) -> &'a [Value] {
        &self.cells[..self.count]
    }

    /// A required argument. If it was not passed, what lies in its place on the stack.
    pub fn value(self, index: usize) -> Value {
        self.cells.get(index).copied().unwrap_or_default()
    }

    pub fn signed(self, index: usize) -> i16 {
        self.value(index).signed()
    }

    pub fn unsigned(self, index: usize) -> u16 {
        self.value(index).unsigned()
    }

    /// An optional argument.
    pub fn get(self, index: usize) -> Option<Value> {
        self.all().get(index).copied()
    }

    pub fn signed_or(self, index: usize, default: i16) -> i16 {
        self.get(index).map_or(default, Value::signed)
    }

    /// The arguments after the first few, as a sub-operation sees them.
    #[must_use]
    pub fn skip(self, count: usize) -> Self {
        Self::new(self.cells.get(count..).unwrap_or_default(), self.count.saturating_sub(count))
    }
}

/// How one step of a kernel call ends.
#[must_use]
pub enum Step {
    /// The call is over, and leaves the accumulator alone.
    Done,
    Answer(Value),
    /// Wait for the next tick, and make the call afresh.
    Again,
    /// Wait for the next tick, and resume.
    Wait(Continuation),
    /// Send a message, and resume with its answer.
    Send(Message, Continuation),
    /// Give up every frame, and start the game afresh.
    Restart,
    /// Have the host store the game, and resume when it has answered.
    Save(saving::SaveEntry, Continuation),
}

/// A message from the kernel to an object.
pub struct Message {
    pub receiver: Value,
    pub selector: Selector,
    pub arguments: Vec<Value>,
}

impl Message {
    /// Some actors answer these without touching the accumulator, and mean 0.
    pub fn clears_acc(&self) -> bool {
        matches!(self.selector, Selector::CanBeHere | Selector::CantBeHere)
    }
}

impl Step {
    pub fn answer(value: impl Into<Value>) -> Self {
        Self::Answer(value.into())
    }

    pub fn wait(then: impl Into<Continuation>) -> Self {
        Self::Wait(then.into())
    }

    /// If the receiver lacks the selector, the call resumes at once with the answer 0.
    pub fn send(
        receiver: Value,
        selector: Selector,
        arguments: &[Value],
        then: impl Into<Continuation>,
    ) -> Self {
        Self::Send(Message { receiver, selector, arguments: arguments.to_vec() }, then.into())
    }
}

macro_rules! continuations {
    ($($variant:ident($state:ty),)*) => {
        /// Where a suspended kernel call stands.
        #[derive(Clone, Serialize, Deserialize)]
        pub enum Continuation { $($variant($state)),* }

        $(impl From<$state> for Continuation {
            fn from(state: $state) -> Self {
                Self::$variant(state)
            }
        })*

        impl Continuation {
            pub fn resume(self, call: &mut Call) -> Step {
                match self { $(Self::$variant(state) => Resume::resume(state, call)),* }
            }

            pub fn roots(&self, roots: &mut Vec<Value>) {
                match self { $(Self::$variant(state) => Resume::roots(state, roots)),* }
            }
        }
    };
}

// Saves hold these by their place here: add new ones last.
continuations! {
    Sort(lists::Sorting),
    Move(movement::Moving),
    Avoid(avoider::Avoiding),
    Event(events::Polling),
    Save(saving::Asking),
    Animate(graphics::animate::Animating),
    Graphics(graphics::Waiting),
    Parse(parser::Complaining),
}

/// The private values of a suspended kernel call.
pub trait Resume {
    /// Takes the next step. The call's arguments are as they were.
    fn resume(self, call: &mut Call) -> Step;

    /// Adds every pointer that it holds, so that collection spares what they point to.
    fn roots(&self, _roots: &mut Vec<Value>) {}
}

/// The game's one source of chance.
#[derive(Clone, Serialize, Deserialize)]
pub struct Random(Xoshiro256PlusPlus);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(rand::SeedableRng::seed_from_u64(seed))
    }

    /// One of the numbers from 0 up to but not including `limit`.
    pub fn below(&mut self, limit: u32) -> u32 {
        (((self.0.next_u64() >> 32) * u64::from(limit)) >> 32) as u32
    }
}
