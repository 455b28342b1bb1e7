//! The kernel: all that scripts ask of the interpreter.

mod avoider;
mod call;
mod clock;
mod disk;
mod events;
mod files;
mod format;
mod graphics;
mod input;
mod intersections;
mod language;
mod lists;
mod maths;
mod memory;
mod messages;
mod movement;
mod numbering;
mod objects;
mod parser;
mod parts;
mod path;
mod saving;
mod scripts;
mod sound;
mod strings;
mod table;
mod time;

pub use call::{Args, Call, Continuation, Message, Resume, Step};
pub use language::{choose_language, in_language};
pub use numbering::Numbering;
pub use parser::vocabulary;
pub use parts::{Context, Parts, Services};
pub use path::outline;
pub use saving::SaveEntry;
pub use strings::text;
pub use table::Kernel;
