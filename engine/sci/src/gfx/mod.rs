//! Graphics, from the resources' formats to the picture that the player sees.
//!
//! [`Assets`] is what never changes and [`Screen`] is the state. Scripts draw into the *maps*,
//! which changes nothing that can be seen, and then *show* rectangles of them. Moving actors are
//! drawn, shown and erased within one call, so they are on the screen but not in the maps.

mod assets;
pub mod backdrop;
pub mod bands;
pub mod bits;
pub mod controls;
pub mod cursor;
pub mod display;
pub mod format;
pub mod maps;
pub mod menu;
pub mod monitor;
pub mod palette;
pub mod ports;
mod present;
pub mod rect;
mod rules;
mod screen;
mod shared_bytes;
pub mod sprite;
#[cfg(test)]
mod tests;
pub mod text;
pub mod transition;
mod undither;
pub mod video;
pub mod window;

pub use assets::Assets;
pub use present::{picture, presented};
pub use rect::{Point, Rect};
pub use rules::Rules;
pub use screen::Screen;
