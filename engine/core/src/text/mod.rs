//! Code pages, fonts and text layout.
//!
//! Text is laid out once, on the 640x480 screen, so hit tests never depend on the window. The
//! renderer rasterises the glyphs at its own resolution. The bundled fonts are DejaVu; their
//! notice is `DejaVu-LICENSE.txt`, which must go with every copy of them.

mod code_page;
mod font;
mod layout;
mod raster;
mod typeface;

pub use code_page::CodePage;
pub use font::{Face, Font};
pub use layout::{Align, Layout};
pub use raster::{GlyphCache, Mask, PlacedMask};
