//! A game's songs and recordings, each read once and shared by all copies of the game.

use super::format::digital::Recording;
use super::format::song::{Device, Song};
use super::perform::Instruments;
use super::timeline::Timeline;
use crate::resource::{AudioId, Kind, Resources, SoundFlavour};
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use wayfarer_core::Result;
use wayfarer_core::audio::{MusicDriver, Sound};
use wayfarer_core::vfs::File;

/// A talking game has thousands of lines, and each that has been heard keeps its samples.
const MOST_RECORDINGS: usize = 64;

pub struct Library {
    pub resources: Arc<Resources>,
    flavour: SoundFlavour,
    songs: Cache<u16, Arc<Song>>,
    timelines: Cache<(u16, u8), Arc<Timeline>>,
    recordings: Cache<(AudioId, Option<u16>), (Arc<Sound>, u16)>,
    tracks: Cache<u16, Arc<Sound>>,
    files: Cache<Vec<u8>, Arc<Sound>>,
    instruments: OnceLock<Instruments>,
    disc_map: OnceLock<Option<Vec<u8>>>,
}

impl Library {
    pub fn new(resources: Arc<Resources>) -> Self {
        let flavour = resources.features().sound;
        Self::with_flavour(resources, flavour)
    }

    pub(super) fn with_flavour(resources: Arc<Resources>, flavour: SoundFlavour) -> Self {
        Self {
            resources,
            flavour,
            songs: Cache::new(usize::MAX),
            timelines: Cache::new(usize::MAX),
            recordings: Cache::new(MOST_RECORDINGS),
            tracks: Cache::new(MOST_RECORDINGS),
            files: Cache::new(MOST_RECORDINGS),
            instruments: OnceLock::new(),
            disc_map: OnceLock::new(),
        }
    }

    pub fn flavour(&self) -> SoundFlavour {
        self.flavour
    }

    pub fn is_sci0(&self) -> bool {
        self.flavour() <= SoundFlavour::Sci0Late
    }

    pub fn is_game(&self, gameid: &str) -> bool {
        self.resources.edition().gameid == gameid
    }

    pub(super) fn instruments(&self) -> &Instruments {
        self.instruments.get_or_init(|| Instruments::load(self))
    }

    /// The track that a driver asks for. It depends on the game's data alone.
    pub(super) fn device(&self, driver: MusicDriver) -> Device {
        match driver {
            MusicDriver::Adlib => Device::ADLIB,
            MusicDriver::Midi => self.instruments().midi_track,
            MusicDriver::Speaker => Device::SPEAKER,
        }
    }

    pub(super) fn song(&self, number: u16) -> Option<Arc<Song>> {
        self.songs
            .get(number, || read_song(&self.resources, number, self.flavour).map(Arc::new).ok())
    }

    pub(super) fn timeline(&self, number: u16, device: Device) -> Option<Arc<Timeline>> {
        self.timelines.get((number, device.0), || {
            Some(Arc::new(Timeline::new(self, number, &*self.song(number)?, device)))
        })
    }

    /// A recording, and the length that scripts are told.
    pub(super) fn recording(
        &self,
        id: AudioId,
        language: Option<u16>,
    ) -> Option<(Arc<Sound>, u16)> {
        self.recordings.get((id, language), || {
            let recording = reported(Recording::open(self.resources.audio(id, language)?))?;
            Some((Arc::new(recording.sound), recording.told_length))
        })
    }

    /// A track of the disc, counted from its first audio track.
    pub(super) fn disc_track(&self, number: u16) -> Option<Arc<Sound>> {
        self.tracks.get(number, || {
            reported(Sound::disc_track(self.resources.vfs(), number.into()))?.map(Arc::new)
        })
    }

    /// The list of a game that speaks from its disc's audio track.
    pub fn disc_map(&self) -> Option<&[u8]> {
        let read = || self.resources.file("cdaudio.map")?.read_all().ok();
        self.disc_map.get_or_init(read).as_deref()
    }

    /// A file of the game's folder, in one of the usual formats.
    pub(super) fn loose_sound(&self, path: &[u8]) -> Option<Arc<Sound>> {
        self.files.get(path.to_vec(), || {
            let file: File = self.resources.vfs().open(path).ok()??;
            reported(Sound::open(file)).map(Arc::new)
        })
    }
}

pub fn read_song(resources: &Resources, number: u16, flavour: SoundFlavour) -> Result<Song> {
    let bytes = resources.get(Kind::Sound, number)?;
    let song = Song::parse(bytes, flavour);
    song.map_err(|error| error.within(format_args!("sound {number}")))
}

fn reported<T>(result: Result<T>) -> Option<T> {
    result.inspect_err(|error| log::warn!("a sound is not played: {error}")).ok()
}

/// Remembers what was loaded, and what could not be.
struct Cache<K, V> {
    most: usize,
    entries: Mutex<BTreeMap<K, Option<V>>>,
}

impl<K: Ord, V: Clone> Cache<K, V> {
    fn new(most: usize) -> Self {
        Self { most, entries: Mutex::default() }
    }

    fn get(&self, key: K, load: impl FnOnce() -> Option<V>) -> Option<V> {
        let mut entries = self.entries.lock().unwrap_or_else(PoisonError::into_inner);
        if entries.len() >= self.most && !entries.contains_key(&key) {
            entries.clear();
        }
        entries.entry(key).or_insert_with(load).clone()
    }
}
