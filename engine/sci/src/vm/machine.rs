//! The machine between two runs of the interpreter: its heap, registers and frames.

use super::frame::{Frame, Messages, Registers};
use super::heap::{Heap, STACK};
use super::interpreter::{self, Budget, Stop, Surroundings};
use super::{Library, Selector, Value};
use crate::resource::Version;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use wayfarer_core::{Error, Result};

/// Scripts and all that they have made, stopped between two instructions.
#[derive(Clone, Serialize, Deserialize)]
pub struct Machine {
    pub heap: Heap,
    pub(super) registers: Registers,
    /// The first free cell of the stack.
    pub(super) top: u16,
    pub(super) frames: Vec<Frame>,
    /// The temporaries of methods that expect to find them again, by row of the exceptions.
    pub(super) kept_temporaries: BTreeMap<u8, Vec<Value>>,
}

impl Machine {
    /// A machine that is about to send `play` to the game object.
    pub fn new(library: &Library) -> Result<Self> {
        // Scripts that read what was never written have seen these letters in the original.
        let capital = (Version::Sci01..=Version::Sci1Late).contains(&library.version);
        let filler = if capital { b'S' } else { b's' };
        let mut heap = Heap::new(library.selectors.clone(), filler.into());
        heap.load_script(library, 0)?;
        if !heap.responds_to(heap.game_object(), Selector::Play) {
            // The likeliest cause is that its classes cannot be loaded.
            for number in [999, 994] {
                library.script(number)?;
            }
            return Err(Error::invalid("script 0: its first export is no object that can `play`"));
        }
        let mut machine = Self {
            heap,
            registers: Registers::default(),
            top: 0,
            frames: Vec::new(),
            kept_temporaries: BTreeMap::new(),
        };
        machine.begin(Selector::Play);
        Ok(machine)
    }

    /// Gives up all that is under way, and is about to send `replay` to the game object.
    pub fn replay(&mut self) {
        self.heap.drop_transients();
        self.registers = Registers::default();
        self.top = 0;
        self.frames.clear();
        self.begin(Selector::Replay);
    }

    fn begin(&mut self, selector: Selector) {
        if let Some(selector) = self.heap.selector(selector) {
            self.push_message(self.heap.game_object(), selector, &[]);
        }
    }

    /// Has the next run deliver a message, stop, and leave the game as it found it.
    pub fn interrupt(&mut self, receiver: Value, selector: u16, arguments: &[Value]) {
        self.frames.push(Frame::Interrupt(std::mem::take(&mut self.registers)));
        self.push_message(receiver, selector, arguments);
    }

    fn push_message(&mut self, receiver: Value, selector: u16, arguments: &[Value]) {
        let start = self.top;
        for &cell in [selector.into(), arguments.len().into()].iter().chain(arguments) {
            self.top += u16::from(self.heap.set_variable(STACK, self.top.into(), cell));
        }
        let messages = Messages { start, next: start, end: self.top, searched: receiver };
        self.frames.push(Frame::Send(receiver, messages));
    }

    /// Runs until the game must wait, or has had its share of this tick.
    pub fn run(&mut self, surroundings: Surroundings, budget: Budget) -> Stop {
        interpreter::run(self, surroundings, budget)
    }

    /// What is under way, outermost first.
    pub fn frames(&self) -> &[Frame] {
        &self.frames
    }

    /// Completes a machine that was read from a save.
    pub fn relink(&mut self, library: &Library) -> Result<()> {
        if usize::from(self.top) > self.heap.stack().len() {
            return Err(Error::invalid("the saved stack is damaged"));
        }
        self.heap.relink(library)
    }
}
