//! Decoders of the graphics resources. They know nothing of scripts or of a running game.
//!
//! Retail games ship damaged pictures and views, so those decoders keep what they could read and
//! report the damage beside it.

mod cursor;
mod font;
mod palette;
pub mod picture;
mod runs;
pub mod seq;
mod tables;
mod view;

pub use cursor::Cursor;
pub use font::{Font, Glyph};
pub use palette::{Entry, Palette};
pub use view::{Cel, Scale, View};

use wayfarer_core::Result;
use wayfarer_core::bytes::Reader;

/// A reader that starts at `offset`.
fn at<'a>(data: &'a [u8], field: &str, offset: usize) -> Result<Reader<'a>> {
    let mut reader = Reader::new(data);
    reader.seek(field, offset)?;
    Ok(reader)
}

fn u8_at(data: &[u8], field: &str, offset: usize) -> Result<u8> {
    at(data, field, offset)?.u8(field)
}

fn u16_at(data: &[u8], field: &str, offset: usize) -> Result<u16> {
    at(data, field, offset)?.u16(field)
}

/// A 32-bit offset or size.
fn usize_at(data: &[u8], field: &str, offset: usize) -> Result<usize> {
    Ok(at(data, field, offset)?.u32(field)? as usize)
}
