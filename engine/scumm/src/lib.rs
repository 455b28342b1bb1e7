//! LucasArts' SCUMM engine.

pub mod actor;
mod detection;
pub mod gfx;
pub mod resource;

pub use detection::Recogniser;
