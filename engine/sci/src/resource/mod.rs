//! How a game is stored: maps, volumes, patch files and packing, and the dialect that its data
//! shows. Resources never change, and nothing that is cached here can be observed.

mod audio;
mod audio_map;
#[cfg(any(test, feature = "testing"))]
pub mod build;
mod deduce;
mod edition;
mod features;
mod kind;
mod map;
mod message;
mod mods;
pub mod opcode;
mod packed;
mod patches;
pub mod script;
mod selectors;
mod store;
mod survey;
#[cfg(test)]
pub(crate) mod tests;
mod unpack;
pub(crate) mod volumes;

pub use edition::{Edition, FAN_MADE, LANGUAGES};
pub use features::{Features, Lofs, SoundFlavour, Version, ViewFormat};
pub use kind::{AudioId, Id, Kind, Tuple};
pub use map::Layout;
pub use message::{Message, Messages, texts};
pub use patches::PATCHES;
pub use selectors::Selectors;

use audio::Recordings;
use std::sync::{Arc, OnceLock};
use store::Store;
use survey::Survey;
use wayfarer_core::vfs::{File, Vfs};
use wayfarer_core::{Error, Result, hash};

const CLASS_TABLE: u16 = 996;

/// All the data of one game. It is shared between threads and copies of the game in an `Arc`.
pub struct Resources {
    store: Store,
    recordings: Recordings,
    edition: Edition,
    features: Features,
    selectors: Selectors,
    class_scripts: Vec<u16>,
    digest: OnceLock<u64>,
}

impl Resources {
    /// Opens a game of which nothing is known but its files.
    pub fn open(vfs: &Vfs) -> Result<Self> {
        Self::open_as(vfs, Edition::default())
    }

    /// Opens a game that detection has named. A few of Sierra's need to be known.
    pub fn open_as(vfs: &Vfs, edition: Edition) -> Result<Self> {
        let store = Store::open(vfs, &edition)?;
        let table = store.bytes(Kind::Vocab, CLASS_TABLE).unwrap_or_default();
        let class_scripts: Vec<_> = table.chunks_exact(4).filter_map(|it| word(it, 2)).collect();
        let version = deduce::version(&store, &class_scripts);
        let selectors =
            Selectors::listed(&store, version).unwrap_or_else(|| Selectors::usual(&store, version));
        let survey = Survey::new(&store, version, &class_scripts, &selectors);
        let features = deduce::features(&store, &edition, version, &survey);
        let recordings = Recordings::open(&store, &edition);
        let digest = OnceLock::new();
        Ok(Self { store, recordings, edition, features, selectors, class_scripts, digest })
    }

    /// Fails, naming the file and the cause, unless the game has all that it needs to start.
    pub fn require_start(&self) -> Result<()> {
        let heap = (self.version() == Version::Sci11).then_some((Kind::Heap, 0));
        let mut needed = [(Kind::Script, 0), (Kind::Vocab, CLASS_TABLE)].into_iter().chain(heap);
        needed.try_for_each(|(kind, number)| self.store.get(kind, number).map(drop))
    }

    pub fn version(&self) -> Version {
        self.features.version
    }

    pub fn features(&self) -> &Features {
        &self.features
    }

    pub fn edition(&self) -> &Edition {
        &self.edition
    }

    /// A resource's unpacked bytes. The error names the resource, its file and the cause; its kind
    /// is `NotFound` if the game never had it.
    pub fn get(&self, kind: Kind, number: u16) -> Result<Arc<[u8]>> {
        self.store.get(kind, number).cloned().or_else(|error| match self.mapped(kind, number) {
            Some(file) => file.read_all().map(Arc::from),
            None => Err(error),
        })
    }

    /// As [`Self::get`], for a caller to whom an unreadable resource is a missing one. Recordings
    /// come from [`Self::audio`].
    pub fn bytes(&self, kind: Kind, number: u16) -> Option<&[u8]> {
        self.store.bytes(kind, number)
    }

    pub fn has(&self, kind: Kind, number: u16) -> bool {
        self.store.has(kind, number) || self.mapped(kind, number).is_some()
    }

    /// The numbers of all resources of a kind, in order.
    pub fn list(&self, kind: Kind) -> Vec<u16> {
        let mut numbers: Vec<_> = self.store.list(kind).collect();
        if kind == Kind::Audio {
            numbers.extend(self.recordings.numbered(&self.store).filter_map(|id| match id {
                AudioId::Number(number) if self.has(kind, number) => Some(number),
                _ => None,
            }));
            numbers.sort_unstable();
            numbers.dedup();
        }
        numbers
    }

    /// An audio resource that only an audio map names.
    fn mapped(&self, kind: Kind, number: u16) -> Option<File> {
        let id = (kind == Kind::Audio).then_some(AudioId::Number(number))?;
        self.recordings.audio(&self.store, id, None)
    }

    pub fn selectors(&self) -> &Selectors {
        &self.selectors
    }

    /// For each class number, the script that defines it. Scripts may define more.
    pub fn class_scripts(&self) -> &[u16] {
        &self.class_scripts
    }

    /// A string of a text resource. It is empty if there is none.
    pub fn text(&self, number: u16, index: u16) -> &[u8] {
        self.bytes(Kind::Text, number)
            .and_then(|it| texts(it).nth(index.into()))
            .unwrap_or_default()
    }

    /// One record. References are not followed.
    pub fn message(&self, module: u16, tuple: Tuple) -> Option<Message<'_>> {
        Messages::new(self.bytes(Kind::Message, module)?).find(tuple)
    }

    /// A recording with its header, not yet read: SOL, WAV, raw samples or, where ScummVM's tools
    /// have packed the volume again, Ogg Vorbis, MP3 or FLAC. `language` is the one that a script has chosen on
    /// an SCI1 CD.
    pub fn audio(&self, id: AudioId, language: Option<u16>) -> Option<File> {
        let own = match id {
            AudioId::Number(number) => self.store.file(Kind::Audio, number),
            AudioId::Speech { .. } => self.store.speech_patch(Kind::Audio, id),
        };
        own.or_else(|| self.recordings.audio(&self.store, id, language))
    }

    /// The times and cues of a recording's lip sync.
    pub fn sync(&self, id: AudioId) -> Option<Vec<u8>> {
        match id {
            AudioId::Number(number) => self.bytes(Kind::Sync, number).map(Vec::from),
            AudioId::Speech { .. } => match self.store.speech_patch(Kind::Sync, id) {
                Some(file) => file.read_all().ok(),
                None => self.recordings.sync(&self.store, id),
            },
        }
    }

    /// Whether an SCI1 CD has speech in this language.
    pub fn has_audio_language(&self, language: u16) -> bool {
        self.recordings.languages().any(|own| own == language)
    }

    /// Every recording that a map or a patch file names, with the language to ask for it in.
    pub fn recordings(&self) -> Vec<(AudioId, Option<u16>)> {
        let loose = self.store.list(Kind::Audio).map(AudioId::Number);
        let mut all: Vec<_> =
            loose.chain(self.store.patched_speech()).map(|id| (id, None)).collect();
        for language in self.recordings.languages().map(Some).chain([None]) {
            let ids = self.recordings.ids(&self.store, language);
            all.extend(ids.into_iter().map(|id| (id, language)));
        }
        all.sort_unstable();
        all.dedup();
        all
    }

    /// A video or another loose file, in the game's folder or in one that Sierra's installers make.
    pub fn file(&self, name: &str) -> Option<File> {
        self.store.find_file(name)
    }

    /// The names of the SEQ videos, in lower case.
    pub fn videos(&self) -> Vec<String> {
        self.store.file_names().into_iter().filter(|name| name.ends_with(".seq")).collect()
    }

    pub fn vfs(&self) -> &Vfs {
        self.store.vfs()
    }

    /// The name of the game object in script 0.
    pub fn game_name(&self) -> Option<String> {
        Some(survey::read(&self.store, 0, self.version())?.first_export()?.name.clone())
    }

    /// A hash of all scripts, heaps and the class table. A saved state fits only the same.
    pub fn digest(&self) -> u64 {
        *self.digest.get_or_init(|| {
            let all = |kind| self.store.list(kind).map(move |number| (kind, number));
            let ids = all(Kind::Script).chain(all(Kind::Heap)).chain([(Kind::Vocab, CLASS_TABLE)]);
            ids.fold(0, |digest, (kind, number)| {
                let bytes = hash::of_bytes(self.bytes(kind, number).unwrap_or_default());
                hash::mix(hash::mix(digest, number.into()), bytes)
            })
        })
    }

    /// What is wrong with this copy, as far as can be told without unpacking anything.
    pub fn damage(&self) -> Vec<Error> {
        let lost =
            self.store.lost().filter_map(|(kind, number)| self.store.get(kind, number).err());
        self.store.faults.iter().cloned().chain(lost).collect()
    }

    /// A resource as a patch file that this game would load: its name and its bytes.
    pub fn patch_file(&self, kind: Kind, number: u16) -> Result<(String, Vec<u8>)> {
        let name = patches::name((kind, number), &self.features);
        Ok((name, patches::write(kind, self.store.volumes.header, &self.get(kind, number)?)))
    }

    /// The same for a line of speech and its lip sync, as far as the game has them.
    pub fn speech_patch_files(&self, module: u16, tuple: Tuple) -> Result<Vec<(String, Vec<u8>)>> {
        let id = AudioId::Speech { module, tuple };
        let audio = self.audio(id, None).map(|file| file.read_all()).transpose()?;
        let file = |(kind, bytes): (Kind, Option<Vec<u8>>)| {
            let bytes = patches::write(kind, self.store.volumes.header, &bytes?);
            Some((patches::speech_name(kind, module, tuple)?, bytes))
        };
        Ok([(Kind::Audio, audio), (Kind::Sync, self.sync(id))]
            .into_iter()
            .filter_map(file)
            .collect())
    }

    pub fn patch_count(&self) -> usize {
        self.store.patch_count()
    }
}

/// The little-endian word at an offset.
pub(crate) fn word(bytes: &[u8], at: usize) -> Option<u16> {
    Some(u16::from_le_bytes(*bytes.get(at..)?.first_chunk()?))
}
