//! Graphics, from the resources' formats to the picture that the player sees.

pub mod bands;
pub mod format;
pub mod maps;
pub mod rect;
mod rules;
mod shared_bytes;
pub mod undither;

pub use rect::{Point, Rect};
pub use rules::Rules;
