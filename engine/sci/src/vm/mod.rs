//! The virtual machine: values, scripts, objects and the interpreter.

pub mod disassemble;
mod frame;
mod heap;
mod interpreter;
mod library;
mod machine;
mod selector;
mod value;

pub use crate::resource::{opcode, script};
pub use frame::{Callers, Entry, Frame, ScriptFrame};
pub use heap::{Heap, Member};
pub use interpreter::{Budget, Stop, Surroundings};
pub use library::Library;
pub use machine::Machine;
pub use selector::Selector;
pub use value::Value;

/// The globals that mean the same in nearly every game.
pub mod global {
    pub const EGO: u16 = 0;
    pub const GAME: u16 = 1;
    pub const ROOM: u16 = 2;
    pub const CAST: u16 = 5;
    pub const INVENTORY: u16 = 9;
    pub const ROOM_NUMBER: u16 = 11;
    pub const NEXT_ROOM_NUMBER: u16 = 13;
    pub const USER: u16 = 80;
}
