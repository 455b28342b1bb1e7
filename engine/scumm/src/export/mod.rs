//! A game's resources as pictures and text, for tools.

mod listing;
mod output;
mod pictures;
#[cfg(test)]
mod tests;

pub use crate::resource::Rgb;
pub use wayfarer_core::export::{Content, Indexed, Sink};

use crate::resource::{Kind, Resources};
use crate::sound;
use output::Output;
use wayfarer_core::vfs::Vfs;
use wayfarer_core::{Error, Result};

/// The data of a game that can be played.
pub struct Library(Resources);

impl Library {
    /// `None` if the folder holds no such game.
    pub fn open(folder: &Vfs) -> Option<Result<Self>> {
        Some(crate::detection::open(folder)?.map(Self))
    }

    /// Each resource's block, decrypted.
    pub fn unpack(&self, sink: &mut Sink) {
        each(&self.0, sink, &|kind, number, out| {
            let block = self.0.stored(kind, number).map(|block| Content::Bytes(block.to_vec()));
            out.put(format!("{}/{number:03}.bin", kind.name()), block);
        });
    }

    /// Each resource in an open format.
    pub fn convert(&self, sink: &mut Sink) {
        convert(&self.0, sink);
        convert_speech(&self.0, &mut Output::new(sink));
    }
}

/// Visits the resources whose blocks are there.
fn each(data: &Resources, sink: &mut Sink, visit: &dyn Fn(Kind, i32, &mut Output)) {
    let mut out = Output::new(sink);
    for kind in Kind::ALL {
        for number in data.numbers(kind) {
            if !out.is_full() {
                out.subject = format!("{} {number}", kind.name());
                visit(kind, number, &mut out);
            }
        }
    }
}

/// What is damaged is an error that names its resource.
pub(crate) fn convert(data: &Resources, sink: &mut Sink) {
    each(data, sink, &|kind, number, out| match data.damage(kind, number) {
        Some(error) => out.fault(error.clone()),
        None => convert_one(data, kind, number, out),
    });
}

fn convert_one(data: &Resources, kind: Kind, number: i32, out: &mut Output) {
    match kind {
        Kind::Room => {
            let Some(room) = data.room(number) else { return };
            room.damage.iter().for_each(|cause| out.fault(Error::invalid(cause)));
            pictures::room(data, room, out);
            listing::room(data, room, out);
        }
        Kind::Script => listing::script(data, number, out),
        Kind::Costume => pictures::costume(data, number, out),
        Kind::Charset => pictures::charset(data, number, out),
        Kind::Sound => match sound::export::sound(data, number) {
            Ok(files) => {
                for (ending, bytes) in files {
                    out.put(format!("sound/{number:03}.{ending}"), Ok(Content::Bytes(bytes)));
                }
            }
            Err(error) => out.fault(error),
        },
    }
}

fn convert_speech(data: &Resources, out: &mut Output) {
    out.subject = "speech".into();
    match sound::export::speech(data) {
        Ok(samples) => {
            for (offset, wav) in samples {
                out.put(format!("speech/{offset}.wav"), wav.map(Content::Bytes));
                if out.is_full() {
                    break;
                }
            }
        }
        Err(error) => out.fault(error),
    }
}
