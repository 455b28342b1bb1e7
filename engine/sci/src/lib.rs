//! Sierra's SCI, from early SCI0 to SCI1.1: detection, resources and the interpreter.
//!
//! `resource` reads a game's files, `vm` runs its scripts, and `kernel` serves their calls with
//! the help of `gfx`, `sound` and `parser`. `game` offers it all to a host.

mod assist;
mod check;
mod console;
mod control;
mod data;
mod detection;
mod exceptions;
pub mod export;
mod faults;
mod game;
mod gfx;
mod kernel;
mod parser;
mod resource;
mod sound;
mod state;
mod texts;
mod vm;

pub use detection::Recogniser;

/// The tables of opcodes and kernel calls, for the tests' assembler.
pub mod tables {
    pub use crate::kernel::Kernel;
    pub use crate::vm::opcode::{Opcode, Operand, mnemonic};
}
#[cfg(feature = "testing")]
pub use resource::build as testing;
