//! Passes converted resources on, up to a limit. Any number of entries may share one block, so a
//! small file could stand for endless pictures.

use super::{Content, Sink};
use wayfarer_core::limits::Limit;
use wayfarer_core::{Error, Result};

const CONVERTED_BYTES: Limit =
    Limit { what: "bytes of pixels and text in a SCUMM game's resources", most: 1 << 30 };
/// What each file, or each fault, counts as besides its content.
const BYTES_A_FILE: usize = 2048;

pub struct Output<'a, 'b> {
    sink: &'a mut Sink<'b>,
    /// The resource that faults are laid to.
    pub subject: String,
    bytes: u64,
}

impl<'a, 'b> Output<'a, 'b> {
    pub fn new(sink: &'a mut Sink<'b>) -> Self {
        Self { sink, subject: String::new(), bytes: 0 }
    }

    /// Nothing more is taken, so nothing more need be converted.
    pub fn is_full(&self) -> bool {
        self.bytes > CONVERTED_BYTES.most
    }

    pub fn put(&mut self, path: String, content: Result<Content>) {
        if self.is_full() {
            return;
        }
        let size = match &content {
            Ok(Content::Picture(picture)) => picture.pixels.len(),
            Ok(Content::Bytes(bytes)) => bytes.len(),
            Err(_) => 0,
        };
        self.bytes += (BYTES_A_FILE + size) as u64;
        let content = CONVERTED_BYTES.check(self.bytes).and(content);
        (self.sink)(path, content.map_err(|error| error.within(&self.subject)));
    }

    pub fn fault(&mut self, error: Error) {
        self.put(String::new(), Err(error));
    }
}
