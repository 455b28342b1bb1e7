//! A game's resources as pictures, sounds and text, for tools.

mod listings;
mod pictures;
#[cfg(test)]
mod tests;

use crate::data::Data;
use crate::resource::{AudioId, Kind, PATCHES, Resources};
use crate::sound;
use crate::vm::disassemble;
use std::sync::Arc;
use wayfarer_core::export::{Content, Sink};
use wayfarer_core::vfs::Vfs;
use wayfarer_core::{Error, Result};

/// The data of a game that can be played.
pub struct Library(Data);

impl Library {
    /// `None` if the folder holds no such game.
    pub fn open(folder: &Vfs) -> Option<Result<Self>> {
        Some(crate::detection::open(folder)?.map(|resources| Self(Data::new(Arc::new(resources)))))
    }

    /// Each resource as a patch file, unless the game has that very file.
    pub fn unpack(&self, sink: &mut Sink) {
        let resources = &self.0.resources;
        resources.damage().into_iter().for_each(|error| sink(String::new(), Err(error)));
        let mut write = |file: Result<(String, Vec<u8>)>| match file {
            Ok((name, _)) if resources.vfs().exists(format!("{PATCHES}/{name}")) => {}
            Ok((name, bytes)) => sink(format!("{PATCHES}/{name}"), Ok(Content::Bytes(bytes))),
            Err(error) => sink(String::new(), Err(error)),
        };
        for &kind in Kind::ALL {
            resources.list(kind).into_iter().for_each(|it| write(resources.patch_file(kind, it)));
        }
        for (id, _) in resources.recordings() {
            if let AudioId::Speech { module, tuple } = id {
                match resources.speech_patch_files(module, tuple) {
                    Ok(files) => files.into_iter().map(Ok).for_each(&mut write),
                    Err(error) => write(Err(error)),
                }
            }
        }
    }

    /// Each resource in an open format.
    pub fn convert(&self, sink: &mut Sink) {
        self.0.resources.damage().into_iter().for_each(|error| sink(String::new(), Err(error)));
        parts(&self.0.resources).into_iter().for_each(|part| part.convert(&self.0, sink));
    }
}

/// Something that can be converted by itself.
pub(crate) enum Part {
    Resource(Kind, u16),
    /// With the language of an SCI1 CD.
    Recording(AudioId, Option<u16>),
    /// The name of its file.
    Video(String),
    /// The tables of words, selectors and classes.
    Vocabulary,
}

pub(crate) fn parts(resources: &Resources) -> Vec<Part> {
    let mut parts = vec![Part::Vocabulary];
    for &kind in Kind::ALL.iter().filter(|&&kind| kind != Kind::Audio) {
        parts.extend(resources.list(kind).into_iter().map(|number| Part::Resource(kind, number)));
    }
    parts.extend(resources.recordings().into_iter().map(|(id, it)| Part::Recording(id, it)));
    parts.extend(resources.videos().into_iter().map(Part::Video));
    parts
}

impl Part {
    /// What is damaged is an error that names it. What could be read of it is passed on too.
    pub fn convert(&self, data: &Data, sink: &mut Sink) {
        let converted = match *self {
            Self::Resource(kind, number) => resource(data, kind, number, sink),
            Self::Recording(id, language) => recording(&data.resources, id, language, sink),
            Self::Video(ref name) => pictures::video(&data.resources, name, sink),
            Self::Vocabulary => listings::vocabulary(data, sink),
        };
        if let Err(error) = converted {
            sink(String::new(), Err(error));
        }
    }
}

fn resource(data: &Data, kind: Kind, number: u16, sink: &mut Sink) -> Result<()> {
    let resources = &data.resources;
    let bytes = resources.get(kind, number)?;
    let sink: &mut Sink =
        &mut |ending, content| sink(format!("{kind}/{number:03}{ending}"), content);
    let mut write = |ending: &str, bytes: Vec<u8>| sink(ending.into(), Ok(Content::Bytes(bytes)));
    let named = |error: Error| error.within(format_args!("{kind} {number}"));
    match kind {
        Kind::Pic => pictures::background(resources, &bytes, sink).map_err(named)?,
        Kind::View => pictures::view(resources, &bytes, sink).map_err(named)?,
        Kind::Font => pictures::font(&bytes, sink).map_err(named)?,
        Kind::Cursor => pictures::cursor(resources, &bytes, sink).map_err(named)?,
        Kind::Palette => pictures::palette(&bytes, sink),
        Kind::Text => write(".txt", listings::texts(data, &bytes).into()),
        Kind::Message => write(".txt", listings::messages(data, &bytes).map_err(named)?.into()),
        Kind::Script => write(".txt", disassemble::script(data, number, None)?.into()),
        Kind::Sound => {
            for (ending, file) in sound::export::song(resources, number)? {
                write(&format!(".{ending}"), file);
            }
        }
        // It is part of its script's listing.
        Kind::Heap => {}
        _ => write(".bin", bytes.to_vec()),
    }
    Ok(())
}

fn recording(
    resources: &Resources,
    id: AudioId,
    language: Option<u16>,
    sink: &mut Sink,
) -> Result<()> {
    let name = match (id, language) {
        (AudioId::Number(number), None) => format!("audio/{number:03}"),
        (AudioId::Number(number), Some(language)) => format!("audio/{language:03}/{number:03}"),
        (AudioId::Speech { module, tuple }, _) => {
            format!("speech/{module:03}/{}", tuple.to_string().replace(' ', "-"))
        }
    };
    let lost = || Error::not_found("its volume is missing, or does not hold it where the map says");
    let file = resources.audio(id, language).ok_or_else(lost);
    let wav = file.and_then(sound::export::recording).map_err(|error| error.within(&name))?;
    sink(format!("{name}.wav"), Ok(Content::Bytes(wav)));
    Ok(())
}
