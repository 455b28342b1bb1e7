//! The software renderer. A game lists what it shows in a [`Canvas`]; a [`Renderer`] turns the
//! list into a [`Frame`] of any size, with the same pixels on every machine.

mod canvas;
mod colour;
mod mesh;
mod picture;
mod png_file;
mod rect;
mod render;

pub use canvas::{Canvas, Filter, Look};
pub use colour::Colour;
pub use mesh::{Batch, Mesh, Shadow, Texture, Triangles, Vertex};
pub use picture::Picture;
pub use png_file::Alpha;
pub use rect::Rect;
pub use render::{Frame, Region, Renderer};

/// The width of the screen in which games lay out and hit-test.
pub const SCREEN_WIDTH: i32 = 640;
/// The height of that screen.
pub const SCREEN_HEIGHT: i32 = 480;
