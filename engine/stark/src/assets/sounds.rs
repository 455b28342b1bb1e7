//! Finding and opening sounds.

use super::with_extension;
use crate::format::asset::iss;
use crate::library::Library;
use crate::tree::Sound;
use std::sync::Arc;
use wayfarer_core::vfs::{File, Found, Role, name};
use wayfarer_core::{Error, Result, audio};

/// Later editions hold loose Ogg files while their trees still name the first edition's files.
fn locate(sound: Sound) -> Result<File> {
    let (files, stored) = (&sound.tree.files, &sound.data.file);
    let found = if sound.data.loose { files.loose(stored)? } else { files.member(stored)? };
    let was_converted =
        [".iss", ".isn", ".ssn"].iter().any(|ending| name::ends_with(stored, ending));
    let found = match found {
        None => files.loose(&if was_converted {
            with_extension(stored, ".ovs")
        } else {
            stored.clone()
        })?,
        found => found,
    };
    found.ok_or_else(|| Error::not_found(format!("the sound {} is missing", name::display(stored))))
}

/// The WAV file that stands for a sound. One that the game itself has loose is no replacement.
pub fn replacement(sound: Sound) -> Option<Found> {
    let files = &sound.tree.files;
    let found = files.vfs.topmost(&files.stand_in_paths(&sound.data.file, ".wav"));
    found.filter(|found| files.is_member(found) || found.role != Role::Game)
}

pub fn read_wav(found: &Found) -> Result<audio::Sound> {
    let file = found.open()?;
    let read = |bytes: Vec<u8>| {
        let wav = audio::wav::read(&bytes)?;
        audio::Sound::pcm(wav.rate, wav.channels as u32, wav.samples)
    };
    read(file.read_all()?).map_err(|error| error.within(file.name()))
}

impl Library {
    /// Samples are not kept with the tree: a level's speech would add up over a whole game.
    pub fn samples(&self, sound: Sound) -> Result<Arc<audio::Sound>> {
        self.install.sounds.get(sound.id(), || {
            let replaced = replacement(sound);
            if let Some(new) = replaced.and_then(|it| self.or_original(sound.node, read_wav(&it))) {
                return Ok(Arc::new(new));
            }
            let file = locate(sound)?;
            iss::sound(&file.read_all()?).map(Arc::new).map_err(|error| error.within(file.name()))
        })
    }

    pub fn sound_length(&self, sound: Sound) -> Option<u32> {
        self.asset(sound.node, || Ok(self.samples(sound)?.duration_ms())).copied()
    }
}
