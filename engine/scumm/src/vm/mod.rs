//! The virtual machine: what scripts keep, how they take turns, and their instructions.
//!
//! Starting a script runs it at once, inside its caller, until it yields. That recursion is bounded
//! and always unwinds within the frame, so between ticks everything is in the state.

pub mod arrays;
pub mod cutscenes;
pub mod disassemble;
mod execute;
mod interpreter;
pub mod messages;
pub mod opcodes;
pub mod scheduler;
pub mod sentences;
pub mod slots;
pub mod stack;
pub mod variables;
