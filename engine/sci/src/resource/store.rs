//! Finds each resource among patch files and volumes, and keeps what has been unpacked.

use super::packed::{Header, Packed};
use super::patches::{self, Patch, Patches};
use super::unpack::{Method, Numbering};
use super::volumes::{MAIN_MAP, Scrutiny, Volumes};
use super::{AudioId, Edition, Id, Kind, Layout, ViewFormat};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, OnceLock};
use wayfarer_core::detection::Folder;
use wayfarer_core::vfs::{File, Found, Vfs};
use wayfarer_core::{Error, Result};

/// Besides those of patches, these folders may hold volumes, recordings and videos.
const MEDIA_FOLDERS: [&str; 3] = ["seq", "avi", "actors"];

pub struct Store {
    vfs: Vfs,
    folders: Vec<String>,
    pub volumes: Volumes,
    pub views: ViewFormat,
    entries: BTreeMap<Id, Entry>,
    speech_patches: BTreeMap<(Kind, AudioId), String>,
    /// Maps that had to be left out.
    pub faults: Vec<Error>,
}

struct Entry {
    source: Source,
    data: OnceLock<Result<Arc<[u8]>>>,
}

enum Source {
    Volume(Packed),
    Patch(Patch),
    /// A map names it, but no copy is valid.
    Lost(Error),
}

impl Store {
    pub fn open(vfs: &Vfs, edition: &Edition) -> Result<Self> {
        // The game's own folder comes first for everything but patches.
        let mut folders = patches::folders(edition);
        folders.sort_by_key(|folder| !folder.is_empty());
        folders.extend(MEDIA_FOLDERS.map(String::from));
        let folder = Folder::new(vfs);
        let mut volumes = Volumes::open(&folder, &folders, MAIN_MAP, Scrutiny::All)?;
        if volumes.layout == Layout::Directory32 {
            return Err(Error::unsupported("this game is of SCI2 or later").within(MAIN_MAP));
        }
        let faults = volumes.add_further_maps(&folder, &folders);
        let packed_views = view_format(&volumes);
        let has_256_colours = packed_views.is_some_and(|it| it != ViewFormat::Ega);
        let patches = Patches::find(vfs, edition, volumes.header, has_256_colours);

        let packed = |id| (id, volumes.locate(id).map_or_else(Source::Lost, Source::Volume));
        let loose = patches.plain.into_iter().map(|(id, patch)| (id, Source::Patch(patch)));
        let mut entries = BTreeMap::new();
        for (id, source) in volumes.ids().map(packed).chain(loose) {
            entries.insert(id, Entry { source, data: OnceLock::new() });
        }
        let mut store = Self {
            vfs: vfs.clone(),
            folders,
            volumes,
            views: ViewFormat::Ega,
            entries,
            speech_patches: patches.speech,
            faults,
        };
        let loose_views =
            || store.list(Kind::View).find_map(|it| colours(store.bytes(Kind::View, it)?));
        store.views = packed_views.or_else(loose_views).unwrap_or(ViewFormat::Ega);
        Ok(store)
    }

    /// The error names the resource, the file and the cause.
    pub fn get(&self, kind: Kind, number: u16) -> Result<&Arc<[u8]>> {
        match self.load((kind, number)) {
            Some(data) => data.as_ref().map_err(Error::clone),
            None => {
                Err(Error::not_found(format!("{kind} {number}: the game has no such resource")))
            }
        }
    }

    pub fn bytes(&self, kind: Kind, number: u16) -> Option<&[u8]> {
        self.load((kind, number))?.as_deref().ok()
    }

    fn load(&self, (kind, number): Id) -> Option<&Result<Arc<[u8]>>> {
        let Entry { source, data } = self.entries.get(&(kind, number))?;
        Some(data.get_or_init(|| {
            let bytes = match source {
                Source::Volume(packed) => self.volumes.unpack(packed),
                Source::Patch(patch) => patch.read(&self.vfs),
                Source::Lost(error) => Err(error.clone()),
            };
            bytes.map(Arc::from).map_err(|error| error.within(format_args!("{kind} {number}")))
        }))
    }

    /// A resource as a file. A recording in a patch file is thus neither read nor kept.
    pub fn file(&self, kind: Kind, number: u16) -> Option<File> {
        match &self.entries.get(&(kind, number))?.source {
            Source::Patch(patch) => patch.open(&self.vfs).ok(),
            _ => {
                let bytes = self.bytes(kind, number)?;
                Some(File::from_bytes(&format!("{kind} {number}"), bytes.into()))
            }
        }
    }

    pub fn has(&self, kind: Kind, number: u16) -> bool {
        self.entries.get(&(kind, number)).is_some_and(Entry::is_present)
    }

    pub fn list(&self, kind: Kind) -> impl Iterator<Item = u16> {
        let entries = self.entries.range((kind, 0)..=(kind, u16::MAX));
        entries.filter(|(_, entry)| entry.is_present()).map(|(&(_, number), _)| number)
    }

    /// What the maps name and the volumes do not supply.
    pub fn lost(&self) -> impl Iterator<Item = Id> {
        self.entries.iter().filter(|(_, entry)| !entry.is_present()).map(|(&id, _)| id)
    }

    /// The patch file that supplies a resource.
    pub fn patch_file(&self, id: Id) -> Option<Found> {
        match &self.entries.get(&id)?.source {
            Source::Patch(patch) => self.vfs.find(&patch.path),
            _ => None,
        }
    }

    pub fn patch_count(&self) -> usize {
        let is_patch = |entry: &&Entry| matches!(entry.source, Source::Patch(_));
        self.entries.values().filter(is_patch).count() + self.speech_patches.len()
    }

    /// `kind` is `Audio` or `Sync`.
    pub fn speech_patch(&self, kind: Kind, id: AudioId) -> Option<File> {
        let path = self.speech_patches.get(&(kind, id))?;
        let file = Patch::examine(&self.vfs, path, kind, Header::Sci11)?.open(&self.vfs).ok()?;
        (kind == Kind::Sync || super::audio::is_recording(&file.head(6).ok()?)).then_some(file)
    }

    pub fn patched_speech(&self) -> impl Iterator<Item = AudioId> {
        self.speech_patches.keys().filter(|(kind, _)| *kind == Kind::Audio).map(|&(_, id)| id)
    }

    /// A file in the game's folder or in one of the folders that Sierra's installers make.
    pub fn find_file(&self, name: &str) -> Option<File> {
        self.folders.iter().find_map(|it| self.vfs.open(patches::path_in(it, name)).ok()?)
    }

    /// Of all that [`Self::find_file`] finds, in lower case.
    pub fn file_names(&self) -> BTreeSet<String> {
        let files = self.folders.iter().flat_map(|it| self.vfs.list(it)).filter(|it| !it.is_folder);
        files.filter_map(|file| String::from_utf8(file.name.to_ascii_lowercase()).ok()).collect()
    }

    pub fn vfs(&self) -> &Vfs {
        &self.vfs
    }
}

impl Entry {
    fn is_present(&self) -> bool {
        !matches!(self.source, Source::Lost(_))
    }
}

fn view_format(volumes: &Volumes) -> Option<ViewFormat> {
    if volumes.header == Header::Sci11 {
        return Some(ViewFormat::Vga11);
    }
    volumes.views().find_map(|view| match Method::of(view.method, Numbering::New) {
        Some(Method::Dcl) => Some(ViewFormat::Vga11),
        _ => colours(&volumes.unpack(&view).ok()?),
    })
}

fn colours(view: &[u8]) -> Option<ViewFormat> {
    match view.get(1)? {
        0 => Some(ViewFormat::Ega),
        0x80 => Some(ViewFormat::Vga),
        _ => None,
    }
}
