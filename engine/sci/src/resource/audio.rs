//! Finds recordings and their lip sync in the audio volumes.

use super::audio_map::{self, EFFECTS, Spot};
use super::edition::LANGUAGES;
use super::map::number;
use super::store::Store;
use super::{AudioId, Edition, Kind};
use std::collections::BTreeMap;
use std::sync::OnceLock;
use wayfarer_core::vfs::File;

/// The numbers of SCI1.1's two volumes.
const SPEECH_VOLUME: u32 = 0;
const EFFECTS_VOLUME: u32 = 1;
/// The tags of a volume that ScummVM's tools have packed again.
const CODECS: [&[u8; 4]; 3] = [b"OGG ", b"MP3 ", b"FLAC"];

type Spots = BTreeMap<AudioId, Spot>;

pub fn is_recording(head: &[u8]) -> bool {
    head.starts_with(b"RIFF") || head.get(2..6) == Some(b"SOL\0")
}

/// Every audio map and volume of a game. A map is read when it is first needed.
pub struct Recordings {
    /// SCI1.1's, by the number of the map resource.
    modules: BTreeMap<u16, OnceLock<Spots>>,
    volumes: BTreeMap<u32, Volume>,
    /// An SCI1 CD's, by the number of the language.
    languages: BTreeMap<u16, Dubbing>,
    has_portraits: bool,
    last_wins: bool,
}

struct Dubbing {
    spots: Spots,
    volumes: BTreeMap<u32, Volume>,
}

struct Volume {
    file: File,
    /// If it was packed again, the new start and end for each old offset.
    repacked: Option<BTreeMap<u32, (u64, u64)>>,
}

impl Recordings {
    pub fn open(store: &Store, edition: &Edition) -> Self {
        let volume = |name: &str| store.find_file(name).map(Volume::new);
        let names = [(SPEECH_VOLUME, "resource.aud"), (EFFECTS_VOLUME, "resource.sfx")];
        let dubbing = |language: u16| {
            let map = store.find_file(&format!("audio{language:03}.map"))?.read_all().ok()?;
            let spots: Spots = audio_map::sci1(&map).into_iter().rev().collect();
            let mut volumes = BTreeMap::new();
            for spot in spots.values() {
                let open = || volume(&format!("audio{language:03}.{:03}", spot.volume));
                volumes.entry(spot.volume).or_insert_with(open);
            }
            let volumes = volumes.into_iter().filter_map(|(own, it)| Some((own, it?))).collect();
            Some((language, Dubbing { spots, volumes }))
        };
        Self {
            modules: store.list(Kind::Map).map(|module| (module, OnceLock::new())).collect(),
            volumes: names.into_iter().filter_map(|(own, it)| Some((own, volume(it)?))).collect(),
            languages: LANGUAGES.iter().filter_map(|language| dubbing(language.number)).collect(),
            has_portraits: edition.gameid == "kq6",
            last_wins: edition.gameid == "hoyle4",
        }
    }

    pub fn languages(&self) -> impl Iterator<Item = u16> {
        self.languages.keys().copied()
    }

    fn module(&self, store: &Store, module: u16) -> Option<&Spots> {
        Some(self.modules.get(&module)?.get_or_init(|| {
            let map = store.bytes(Kind::Map, module).unwrap_or_default();
            let mut entries = audio_map::sci11(module, map, self.has_portraits);
            if !self.last_wins {
                entries.reverse();
            }
            let has_own_volume = module == EFFECTS && self.volumes.contains_key(&EFFECTS_VOLUME);
            let volume = if has_own_volume { EFFECTS_VOLUME } else { SPEECH_VOLUME };
            entries.into_iter().map(|(id, spot)| (id, Spot { volume, ..spot })).collect()
        }))
    }

    fn locate(&self, store: &Store, id: AudioId, language: Option<u16>) -> Option<(&Volume, Spot)> {
        let dubbing = language.and_then(|it| self.languages.get(&it));
        if let Some(Dubbing { spots, volumes }) = dubbing
            && let Some(&spot) = spots.get(&id)
        {
            return Some((volumes.get(&spot.volume)?, spot));
        }
        let listed_in = |module| self.module(store, module)?.get(&id).copied();
        let spot = match id {
            AudioId::Number(_) => listed_in(0).or_else(|| listed_in(EFFECTS))?,
            AudioId::Speech { module, .. } => listed_in(module)?,
        };
        Some((self.volumes.get(&spot.volume)?, spot))
    }

    pub fn audio(&self, store: &Store, id: AudioId, language: Option<u16>) -> Option<File> {
        let (volume, spot) = self.locate(store, id, language)?;
        volume.recording(spot)
    }

    pub fn sync(&self, store: &Store, id: AudioId) -> Option<Vec<u8>> {
        let (volume, spot) = self.locate(store, id, None)?;
        let item = volume.item(spot.offset).filter(|_| spot.sync_bytes > 0)?;
        let bytes = item.head(u64::from(spot.sync_bytes) + 2).ok()?;
        let ([code, _], data) = bytes.split_first_chunk()?;
        (Kind::from_code((*code).into()) == Some(Kind::Sync)).then(|| data.into())
    }

    /// The recordings that have a number in the maps of SCI1.1.
    pub fn numbered(&self, store: &Store) -> impl Iterator<Item = AudioId> {
        let maps = [0, EFFECTS].map(|module| self.module(store, module));
        let ids = maps.into_iter().flatten().flat_map(Spots::keys).copied();
        ids.filter(|id| matches!(id, AudioId::Number(_)))
    }

    /// All that the maps name: those of one language of an SCI1 CD, or else those of SCI1.1.
    pub fn ids(&self, store: &Store, language: Option<u16>) -> Vec<AudioId> {
        let maps: Vec<_> = match language {
            Some(it) => self.languages.get(&it).map(|it| &it.spots).into_iter().collect(),
            None => self.modules.keys().filter_map(|&it| self.module(store, it)).collect(),
        };
        maps.into_iter().flat_map(Spots::keys).copied().collect()
    }
}

impl Volume {
    fn new(file: File) -> Self {
        let repacked = || {
            let head = file.read_range(0, 8).ok()?;
            CODECS.iter().find(|codec| head.starts_with(**codec))?;
            let table = file.read_range(8, 8 * u64::from(number(&head[4..]))).ok()?;
            let start = |pair: &[u8]| u64::from(number(&pair[4..]));
            let ends = table.chunks(8).skip(1).map(start).chain([file.len()]);
            let items = table.chunks(8).zip(ends);
            Some(items.map(|(pair, end)| (number(&pair[..4]), (start(pair), end))).collect())
        };
        Self { repacked: repacked(), file }
    }

    /// From what the map calls `offset` to the furthest that the item there can reach.
    fn item(&self, offset: u32) -> Option<File> {
        let (start, end) = match &self.repacked {
            Some(items) => *items.get(&offset)?,
            None => (offset.into(), self.file.len()),
        };
        self.file.slice(start, end.checked_sub(start)?).ok()
    }

    fn recording(&self, spot: Spot) -> Option<File> {
        let before = u32::from(spot.sync_bytes) + u32::from(spot.portrait_bytes);
        let item = self.item(spot.offset.checked_add(before)?)?;
        if self.repacked.is_some() {
            return Some(item);
        }
        let head = item.head(13).ok()?;
        let field = |at: usize| head.get(at..at + 4).map(|bytes| u64::from(number(bytes)));
        let size = match head[..] {
            [b'R', b'I', b'F', b'F', ..] => 8 + field(4)?,
            [_, header @ (11 | 12), ..] if is_recording(&head) => 2 + u64::from(header) + field(9)?,
            _ => spot.size?.into(),
        };
        item.slice(0, size.min(item.len())).ok()
    }
}
