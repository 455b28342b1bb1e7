//! A game's resources as pictures and text, for tools.

mod listing;
mod pictures;
#[cfg(test)]
mod tests;

pub use crate::resource::Rgb;

use crate::resource::{Kind, Resources};
use wayfarer_core::vfs::Vfs;
use wayfarer_core::{Error, Result};

/// A picture with a palette of 256 colours.
pub struct Indexed {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<u8>,
    pub palette: Vec<Rgb>,
    pub transparent: Option<u8>,
}

pub enum Content {
    Picture(Indexed),
    Bytes(Vec<u8>),
}

/// Takes a relative path, which is made of numbers and fixed words, and what belongs there.
pub type Sink<'a> = dyn FnMut(String, Result<Content>) + 'a;

/// The data of a game that can be played.
pub struct Library(Resources);

impl Library {
    /// `None` if the folder holds no such game.
    pub fn open(folder: &Vfs) -> Option<Result<Self>> {
        Some(crate::detection::open(folder)?.map(Self))
    }

    /// Each resource's block, decrypted.
    pub fn unpack(&self, sink: &mut Sink) {
        let data = &self.0;
        for kind in Kind::ALL {
            for number in data.numbers(kind) {
                let block = data.stored(kind, number).map(|block| Content::Bytes(block.to_vec()));
                sink(format!("{}/{number:03}.bin", kind.name()), block);
            }
        }
    }

    /// Each resource in an open format.
    pub fn convert(&self, sink: &mut Sink) {
        for kind in Kind::ALL {
            for number in self.0.numbers(kind) {
                convert(&self.0, kind, number, sink);
            }
        }
    }
}

/// Converts a resource whose block is there. What is damaged is an error that names it.
pub(crate) fn convert(data: &Resources, kind: Kind, number: i32, sink: &mut Sink) {
    let name = format!("{}/{number:03}", kind.name());
    let sink: &mut Sink = &mut |path, content| {
        sink(path, content.map_err(|error| error.within(format!("{} {number}", kind.name()))));
    };
    if let Some(error) = data.damage(kind, number) {
        return sink(name, Err(error.clone()));
    }
    match kind {
        Kind::Room => {
            let Some(room) = data.room(number) else { return };
            room.damage.iter().for_each(|it| sink(name.clone(), Err(Error::invalid(it))));
            pictures::room(data, room, sink);
            listing::room(data, room, sink);
        }
        Kind::Script => listing::script(data, number, sink),
        Kind::Costume => pictures::costume(data, number, sink),
        Kind::Charset => pictures::charset(data, number, sink),
        Kind::Sound => {
            let block = data.stored(kind, number).map(|block| Content::Bytes(block.to_vec()));
            sink(format!("{name}.bin"), block);
        }
    }
}
