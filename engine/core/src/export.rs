//! What an engine hands to `extract`.

use crate::Result;

/// A picture with a palette of 256 colours.
pub struct Indexed {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<u8>,
    pub palette: Vec<[u8; 3]>,
    pub transparent: Option<u8>,
}

pub enum Content {
    Picture(Indexed),
    Bytes(Vec<u8>),
}

/// Takes a relative path, which the host checks, and what belongs there or why it cannot be had.
pub type Sink<'a> = dyn FnMut(String, Result<Content>) + 'a;
