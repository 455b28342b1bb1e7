//! Identifies Sierra's SCI games, and reads their resources.

mod detection;
pub mod gfx;
pub mod parser;
pub mod resource;

pub use detection::Recogniser;
