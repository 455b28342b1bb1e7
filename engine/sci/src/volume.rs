//! The resources of a game, read from its volumes through its map.

use super::map::{self, Id, Layout, Place, SCRIPT};
use super::unpack;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use wayfarer_core::detection::{Folder, Item};
use wayfarer_core::vfs::File;

/// Far above any map, script or text.
const MOST_BYTES: u32 = 1 << 20;

pub struct Resources<'a> {
    folder: &'a Folder<'a>,
    pub map: Arc<Item>,
    pub layout: Layout,
    pub places: BTreeMap<Id, Place>,
}

/// What stands before a resource in its volume.
struct Header {
    id: Id,
    /// Its own length.
    bytes: u64,
    packed: u32,
    unpacked: u32,
    method: u32,
}

impl<'a> Resources<'a> {
    /// Every reading of the map that has a script 0.
    pub fn readings(folder: &'a Folder<'a>, map: &Arc<Item>) -> impl Iterator<Item = Self> {
        let bytes = folder.open(map).and_then(|file| folder.or_note(file.head(MOST_BYTES.into())));
        let number = map.key.strip_prefix("resmap.").and_then(|it| it.parse().ok()).unwrap_or(0);
        Layout::ALL.into_iter().filter_map(move |layout| {
            let places = layout.read(bytes.as_ref()?, number)?;
            places.contains_key(&(SCRIPT, 0)).then(|| Self {
                folder,
                map: map.clone(),
                layout,
                places,
            })
        })
    }

    /// Whether script 0 is where this reading says. Other products have a `RESOURCE.MAP` too.
    pub fn is_proven(&self) -> bool {
        self.locate((SCRIPT, 0)).is_some()
    }

    /// The names of the volumes that the map refers to.
    pub fn volumes(&self) -> Vec<String> {
        let numbers: BTreeSet<_> = self.places.values().map(|place| place.volume).collect();
        numbers.into_iter().map(|number| self.volume(number)).collect()
    }

    pub fn volume_of(&self, id: Id) -> Option<String> {
        Some(self.volume(self.places.get(&id)?.volume))
    }

    fn volume(&self, number: u32) -> String {
        let stem = if self.map.key == "resource.map" { "resource" } else { "ressci" };
        format!("{stem}.{number:03}")
    }

    /// What a resource may hold: two of the methods have two meanings each.
    pub fn read(&self, id: Id) -> Vec<Vec<u8>> {
        let read = || {
            let (volume, offset, header) = self.locate(id)?;
            let is_modest = header.packed.max(header.unpacked) <= MOST_BYTES;
            let start = is_modest.then_some(offset + header.bytes)?;
            let packed = volume.read_range(start, header.packed.into()).ok()?;
            Some(unpack::readings(header.method, &packed, header.unpacked as usize))
        };
        read().unwrap_or_default()
    }

    fn locate(&self, id: Id) -> Option<(File, u64, Header)> {
        let volume = self.folder.open(&*self.folder.find(&self.volume_of(id)?)?)?.clone();
        let offset = u64::from(self.places.get(&id)?.offset);
        let bytes = volume.read_range(offset, volume.len().checked_sub(offset)?.min(13)).ok()?;
        let header = |id_bytes, size_bytes, excess| {
            Header::read(&bytes, id_bytes, size_bytes, excess).filter(|it| it.is_sound_for(id))
        };
        let header = match self.layout {
            Layout::Flat26 | Layout::Flat28 => header(2, 2, 4),
            Layout::Flat7 => header(3, 2, 4),
            Layout::Directory6 => {
                header(3, 2, 4).filter(|it| !matches!(it.method, 18..=20)).or(header(3, 2, 0))
            }
            Layout::Directory5 => header(3, 2, 0),
            Layout::Directory32 => header(3, 4, 0),
        };
        Some((volume, offset, header?))
    }
}

impl Header {
    /// An id, two sizes and a method. Early versions count `excess` bytes into the packed size.
    fn read(bytes: &[u8], id_bytes: usize, size_bytes: usize, excess: u32) -> Option<Self> {
        let length = id_bytes + 2 * size_bytes + 2;
        let (id, rest) = bytes.get(..length)?.split_at(id_bytes);
        let (packed, rest) = rest.split_at(size_bytes);
        let (unpacked, method) = rest.split_at(size_bytes);
        let (packed, unpacked) = (map::number(packed).checked_sub(excess)?, map::number(unpacked));
        // SCI3 leaves anything in this field, and SCI2 has only the one method.
        let method = match size_bytes {
            4 if packed == unpacked => unpack::STORED,
            4 => unpack::LZS,
            _ => map::number(method),
        };
        Some(Self { id: map::id(id), bytes: length as u64, packed, unpacked, method })
    }

    fn is_sound_for(&self, id: Id) -> bool {
        let has_method = match self.method {
            unpack::STORED => self.packed == self.unpacked,
            method => matches!(method, 1..=4 | 18..=20 | unpack::LZS),
        };
        self.id == id && self.unpacked > 0 && has_method
    }
}
