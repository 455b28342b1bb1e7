//! A resource tree as indented text, which reads back to the same bytes: a line for each
//! resource, and beneath it its fields and children.

mod command;
mod cursor;
mod fields;
mod read;
#[cfg(test)]
mod tests;
mod value;
mod write;

pub use read::read;
pub use write::write;
