//! The formats of sound resources and of the speech file.

pub mod speech;
mod sysex;
mod track;
pub mod tune;
mod version4;
mod voc;

use crate::resource::{Edition, Version};
use std::sync::Arc;
use tune::{Header, Tune, Variant};
use wayfarer_core::audio::Sound;
use wayfarer_core::vfs::File;
use wayfarer_core::{Error, Result};

const CUE_BYTES: usize = 32;
/// In an `SBL ` variant, the headers before its one block of samples.
const SAMPLE_HEADERS: usize = 19;

/// What a sound's number stands for.
pub enum Resource {
    /// The same music, arranged for several devices.
    Tunes(Vec<Arc<Tune>>),
    Sample(Arc<Sound>),
    Cue(Cue),
}

/// A stretch of the compact disc, in its frames of 1/75 s.
#[derive(Clone, Copy)]
pub struct Cue {
    pub track: u8,
    pub start: u32,
    /// None for the rest of the track.
    pub length: Option<u32>,
    /// None for ever.
    pub plays: Option<u8>,
}

impl Resource {
    /// `block` has its header.
    pub fn parse(block: &[u8], edition: Edition) -> Result<Self> {
        if edition.version == Version::V4 {
            return Ok(Self::Tunes(Vec::from_iter(version4::tune(block)?.map(Arc::new))));
        }
        let body = block.get(8..).unwrap_or_default();
        let variants = match body.split_first_chunk() {
            Some((b"SOU ", rest)) => rest.get(4..).unwrap_or_default(),
            Some((b"MIDI", _)) => body,
            _ => return cue(block).map(Self::Cue),
        };
        let mut tunes = Vec::new();
        for (tag, data) in chunks(variants) {
            let variant = match &tag {
                b"SBL " => {
                    let samples = data.get(SAMPLE_HEADERS..).unwrap_or_default().to_vec();
                    let sound = voc::blocks(&File::from_bytes("a sample", samples), 0)?.0;
                    return Ok(Self::Sample(Arc::new(sound)));
                }
                b"ADL " => Variant::Adlib,
                b"ROL " => Variant::Mt32,
                b"GMD " => Variant::General,
                b"MIDI" => Variant::Universal,
                _ => continue,
            };
            tunes.push(Arc::new(tune(data, variant, edition)?));
        }
        Ok(Self::Tunes(tunes))
    }
}

/// Tags with big-endian lengths that leave out their headers. The last may be cut short.
fn chunks(mut bytes: &[u8]) -> impl Iterator<Item = ([u8; 4], &[u8])> {
    std::iter::from_fn(move || {
        let (&[a, b, c, d, length @ ..], rest) = bytes.split_first_chunk::<8>()?;
        let (data, rest) = rest.split_at(rest.len().min(u32::from_be_bytes(length) as usize));
        bytes = rest;
        Some(([a, b, c, d], data))
    })
}

fn tune(bytes: &[u8], variant: Variant, edition: Edition) -> Result<Tune> {
    let mut tune = Tune::new(variant, Vec::new());
    let mut plays_together = false;
    for (tag, data) in chunks(bytes) {
        match (&tag, data) {
            (b"MDhd", &[_, _, priority, volume, pan, transposition, detune, speed, ..])
                if [priority, volume, speed] != [0; 3] =>
            {
                let [pan, transposition, detune] = [pan, transposition, detune].map(|it| it as i8);
                tune.header = Some(Header { priority, volume, pan, transposition, detune, speed });
            }
            (b"MThd", &[_, format, ..]) => plays_together = format == 1,
            (b"MTrk", _) => tune.tracks.push(track::read(data, 0, variant, edition)),
            _ => {}
        }
    }
    if tune.tracks.is_empty() {
        return Err(Error::invalid("its music has no track"));
    }
    if plays_together {
        tune.tracks = vec![tune::merged(std::mem::take(&mut tune.tracks))];
    }
    Ok(tune)
}

fn cue(block: &[u8]) -> Result<Cue> {
    let cue = block.first_chunk::<CUE_BYTES>().filter(|cue| cue[15] == 2);
    let cue =
        cue.ok_or_else(|| Error::unsupported("it is neither music, a sample nor a CD cue"))?;
    let [start, end] = [26, 29].map(|at| {
        let [minutes, seconds, frames] = [0, 1, 2].map(|field| u32::from(cue[at + field]));
        (minutes * 60 + seconds) * 75 + frames
    });
    let plays = Some(cue[25]).filter(|&plays| plays != u8::MAX);
    Ok(Cue { track: cue[24], start, length: (end > start).then(|| end - start), plays })
}
