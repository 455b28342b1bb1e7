//! A game's sounds, speech file and CD tracks, each read once and shared by all copies of the game.

use super::disc;
use super::format::Resource;
use super::format::speech::SpeechFile;
use super::format::tune::{Tune, Variant};
use crate::resource::{Kind, Resources};
use std::sync::{Arc, OnceLock};
use wayfarer_core::audio::Sound;
use wayfarer_core::{Error, Result};

const MOST_TRACKS: usize = 100;

type Slots<T> = OnceLock<Vec<OnceLock<Option<T>>>>;

#[derive(Default)]
pub struct Library {
    sounds: Slots<Resource>,
    tracks: Slots<Arc<Sound>>,
    speech: OnceLock<Option<SpeechFile>>,
}

fn slot<T>(
    slots: &Slots<T>,
    count: impl FnOnce() -> usize,
    index: usize,
    read: impl FnOnce() -> Result<T>,
) -> Option<&T> {
    let slots = slots.get_or_init(|| (0..count()).map(|_| OnceLock::new()).collect());
    slots.get(index)?.get_or_init(|| reported(read())).as_ref()
}

pub fn reported<T>(result: Result<T>) -> Option<T> {
    result.inspect_err(|error| log::warn!("a sound is not played: {error}")).ok()
}

fn read(data: &Resources, number: i32) -> Result<Resource> {
    let block = data.sound(number).ok_or_else(|| Error::not_found("it is absent"));
    let resource = block.and_then(|block| Resource::parse(block, data.edition));
    resource.map_err(|error| error.within(format_args!("sound {number}")))
}

pub fn resource(data: &Resources, number: i32) -> Option<&Resource> {
    let count = || data.numbers(Kind::Sound).last().map_or(0, |&last| last as usize + 1);
    slot(&data.sound_library.sounds, count, number.try_into().ok()?, || read(data, number))
}

/// The first of these variants that a sound has.
pub fn tune<'a>(data: &'a Resources, number: i32, variants: &[Variant]) -> Option<&'a Arc<Tune>> {
    let Resource::Tunes(tunes) = resource(data, number)? else { return None };
    variants.iter().find_map(|&variant| tunes.iter().find(|tune| tune.variant == variant))
}

pub fn speech(data: &Resources) -> Option<&SpeechFile> {
    data.sound_library.speech.get_or_init(|| reported(SpeechFile::open(data))?).as_ref()
}

/// Counted from the disc's first audio track.
pub fn track(data: &Resources, number: u8) -> Option<&Arc<Sound>> {
    let read = || disc::read_track(&data.vfs, number).map(Arc::new);
    slot(&data.sound_library.tracks, || MOST_TRACKS, number.into(), read)
}
