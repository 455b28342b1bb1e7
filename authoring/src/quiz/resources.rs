//! Gathers the resources of each archive, and encodes the sounds side by side at the end.

use crate::build::document::Field;
use crate::build::{Built, Recording, Report, Sources, Span};
use rayon::prelude::*;
use std::collections::BTreeMap;
use wayfarer_core::Result;
use wayfarer_core::vfs::write_srf;
use wayfarer_jack::format::sound::{self, Codec};
use wayfarer_jack::format::{Tag, palette, text};

/// A sound resource holds its rate in 16 bits.
const FASTEST_RATE: u32 = 48_000;

enum Content<'a> {
    Bytes(Vec<u8>),
    Sound(&'a str, Codec),
}

pub struct Archives<'a> {
    pub sources: &'a Sources,
    /// By archive's path without `.srf`, type and id.
    resources: BTreeMap<(String, Tag, i32), Content<'a>>,
    /// The files under `sound/` that nothing has claimed, by their lower-case stem within it.
    unclaimed: BTreeMap<String, &'a str>,
}

impl<'a> Archives<'a> {
    pub fn new(sources: &'a Sources) -> Self {
        let stem = |(path, name): (&'a str, &str)| {
            let name = name.to_ascii_lowercase();
            Some((name.strip_suffix(".ogg").or(name.strip_suffix(".wav"))?.to_owned(), path))
        };
        Self {
            sources,
            resources: BTreeMap::new(),
            unclaimed: sources.under("sound/").filter_map(stem).collect(),
        }
    }

    /// Adds a resource, unless a mistake has kept it from being made.
    pub fn add(&mut self, archive: &str, tag: Tag, id: i32, bytes: Option<Vec<u8>>) {
        self.resources
            .extend(bytes.map(|bytes| ((archive.into(), tag, id), Content::Bytes(bytes))));
    }

    pub fn add_text(&mut self, archive: &str, tag: Tag, id: i32, field: Field) {
        let bytes = words(field).and_then(|words| field.check(text::write_string(&words)));
        self.add(archive, tag, id, bytes);
    }

    pub fn has(&self, archive: &str, tag: Tag, id: i32) -> bool {
        self.resources.contains_key(&(archive.into(), tag, id))
    }

    /// The stems of the unclaimed sounds in a folder of `sound/`.
    pub fn sounds_in(&self, folder: &str) -> Vec<String> {
        self.unclaimed.keys().filter_map(|stem| stem.strip_prefix(folder)).map(Into::into).collect()
    }

    /// Adds `sound/STEM.ogg` or `.wav`, if there is one.
    pub fn claim_sound(&mut self, archive: &str, tag: Tag, id: i32, stem: &str, codec: Codec) {
        if let Some(path) = self.unclaimed.remove(&stem.to_ascii_lowercase()) {
            self.add_sound(archive, tag, id, path, codec);
        }
    }

    pub fn add_sound(&mut self, archive: &str, tag: Tag, id: i32, path: &'a str, codec: Codec) {
        let lower = path.to_ascii_lowercase();
        let stem = lower.strip_prefix("sound/").and_then(|name| name.rsplit_once('.'));
        if let Some((stem, _)) = stem.filter(|(stem, _)| self.unclaimed.get(*stem) == Some(&path)) {
            self.unclaimed.remove(stem);
        }
        self.resources.insert((archive.into(), tag, id), Content::Sound(path, codec));
    }

    pub fn finish(self, report: &Report) -> Option<Built> {
        if report.error_count() > 0 {
            return None;
        }
        let Self { sources, resources, unclaimed } = self;
        for path in unclaimed.values() {
            let help = "name it sound/ID/PART or sound/host/CUE-TAKE";
            report.warning(Span::default(), format!("{} is not used; {help}", sources.shown(path)));
        }
        let encode = |(address, content)| match content {
            Content::Bytes(bytes) => (address, Ok(bytes)),
            Content::Sound(path, codec) => (
                address,
                encode_sound(sources, path, codec).map_err(|it| it.within(sources.shown(path))),
            ),
        };
        let encoded: Vec<((String, Tag, i32), _)> = resources.into_par_iter().map(encode).collect();
        let mut built = Built::default();
        for archive in encoded.chunk_by(|(a, _), (b, _)| a.0 == b.0) {
            let members = archive.iter().filter_map(|((_, tag, id), bytes)| {
                Some((tag.0, *id, report.check(Span::default(), bytes.as_ref())?))
            });
            let path = format!("{}.srf", archive[0].0.0);
            let bytes = write_srf(members).map_err(|error| error.within(&path));
            built.add(path, report.check(Span::default(), bytes)?);
        }
        // With its palette stated, a quiz's art plays whichever generation its questions suggest.
        built.add("palette.act", palette::generation_2().as_flattened());
        Some(built)
    }
}

fn encode_sound(sources: &Sources, path: &str, codec: Codec) -> Result<Vec<u8>> {
    let mut recording = Recording::read(&sources.read(path)?)?.into_mono();
    if recording.rate > FASTEST_RATE {
        recording = recording.resampled(FASTEST_RATE);
    }
    Ok(sound::write(codec, recording.rate as u16, &recording.samples))
}

/// A text that a player will see: trimmed, not empty, and fit for the game's character set.
pub fn words(field: Field) -> Option<String> {
    let words = field.text()?.trim().replace('\t', " ");
    if words.is_empty() {
        return field.error(format!("`{}` is empty", field.key()));
    }
    field.check(text::encode(&words)).map(|_| words)
}
