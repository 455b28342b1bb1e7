//! Finds files through an ordered list of layers: the first layer that holds a name supplies the
//! whole file. Names are bytes; ASCII case and the kind of slash do not matter.

mod allowance;
mod archive;
mod depots;
mod directory;
mod file;
mod folder;
mod format;
mod game;
mod gameinfo;
mod inspect;
pub mod keyvalues;
mod language;
mod mods;
pub mod name;
mod output;
mod place;
mod plan;
mod search;
mod site;

pub use allowance::Allowance;
pub use archive::{Archive, Member};
pub use depots::Depots;
pub use file::{File, FileReader};
pub use format::Format;
pub use format::bsp::MapHeader;
pub use format::pak::write_pak;
pub use format::srf::{Srf, SrfResource, write_srf};
pub use format::xarc::{Xarc, XarcMember};
pub use format::zip::write_zip;
pub use game::{GameLayers, inside_archive};
pub use gameinfo::{Gameinfo, SearchPath};
pub use inspect::Verdict;
pub use language::Language;
#[doc(hidden)]
pub use mods::{Demand, Slot, Unused};
pub use output::{OutputFolder, safe_path};
pub use place::{Entry, Found};
pub use plan::{Role, State, Step};
pub use search::SearchOptions;

use crate::hash::Table;
use crate::{Error, Result};
use name::Key;
use place::Place;
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

/// An ordered list of layers. Clones share the layers and all that has been learnt about them.
#[derive(Clone, Default)]
pub struct Vfs {
    layers: Arc<[Layer]>,
    plan: Arc<[Step]>,
    /// Where the game's translations would lie, besides `lang/`.
    twins: Arc<[language::Twin]>,
}

#[derive(Clone)]
struct Layer {
    place: Place,
    role: Role,
}

impl Layer {
    fn archive(&self) -> Option<&Archive> {
        if let Place::Packed { archive, .. } = &self.place { Some(archive) } else { None }
    }

    /// The file of this name, and the files below the folder of this name.
    fn walk(&self, name: &[u8], faults: &mut Vec<Error>) -> Vec<Found> {
        let Ok(key) = Key::new(name) else { return Vec::new() };
        let mut files = self.place.walk_under(&key.bytes, self.role, faults);
        files.extend(self.place.found(&key, self.role));
        files
    }
}

/// Every file that a [`Vfs`] supplies, and what kept it from listing others.
#[derive(Default)]
pub struct Listing {
    /// In the order of their case-folded names.
    pub files: Vec<Found>,
    /// Unreadable folders and loops of symbolic links.
    pub faults: Vec<Error>,
}

impl Vfs {
    /// The loose files of a folder, without its paks. Each subfolder is read when first needed.
    pub fn folder(path: &Path) -> Self {
        Self::single(Place::disk(path), Role::Game)
    }

    /// The members of one archive.
    pub fn archive(archive: Archive) -> Self {
        Self::single(Place::packed(archive), Role::Game)
    }

    /// Files held in memory. `label` stands for them in messages.
    pub fn memory<N: AsRef<[u8]>>(
        label: &str,
        files: impl IntoIterator<Item = (N, Vec<u8>)>,
    ) -> Result<Self> {
        Archive::memory(label, files).map(Self::archive)
    }

    fn single(place: Place, role: Role) -> Self {
        let step = Step { label: place.label(), role, state: State::Mounted };
        Self { layers: [Layer { place, role }].into(), plan: [step].into(), twins: [].into() }
    }

    /// These layers, then those of `below`.
    #[must_use]
    pub fn over(&self, below: &Self) -> Self {
        Self {
            layers: [&self.layers[..], &below.layers].concat().into(),
            plan: [&self.plan[..], &below.plan].concat().into(),
            twins: [&self.twins[..], &below.twins].concat().into(),
        }
    }

    /// These layers under the archive `name`, if there is such a file. It takes the place of any
    /// earlier map. The names in it count from the game's root.
    pub fn with_map(&self, name: impl AsRef<[u8]>) -> Result<Self> {
        let below = self.without_map();
        Ok(match below.open_archive(name)? {
            Some(map) => below.with_map_archive(map),
            None => below,
        })
    }

    /// These layers under an archive that takes the place of any earlier map.
    #[must_use]
    pub fn with_map_archive(&self, map: Archive) -> Self {
        Self::single(Place::packed(map), Role::Map).over(&self.without_map())
    }

    fn without_map(&self) -> Self {
        Self {
            layers: self.layers.iter().filter(|layer| layer.role != Role::Map).cloned().collect(),
            plan: self.plan.iter().filter(|step| step.role != Role::Map).cloned().collect(),
            twins: self.twins.clone(),
        }
    }

    /// The view from inside a folder of every layer that has it.
    #[must_use]
    pub fn subfolder(&self, folder: impl AsRef<[u8]>) -> Self {
        let Ok(key) = name::key(folder.as_ref()) else { return Self::default() };
        let mut plan = plan::Planner::default();
        for layer in &*self.layers {
            if let Some(place) = layer.place.child(&key) {
                plan.mount(place, layer.role);
            }
        }
        plan.finish()
    }

    /// The same layers, with loose folders to be read afresh. Paks added since are not mounted.
    #[must_use]
    pub fn rescanned(&self) -> Self {
        let fresh = |layer: &Layer| Layer { place: layer.place.rescanned(), role: layer.role };
        Self { layers: self.layers.iter().map(fresh).collect(), ..self.clone() }
    }

    /// Every place that was considered at mount, in search order, with what became of it.
    pub fn plan(&self) -> &[Step] {
        &self.plan
    }

    /// Opens the winner. One that cannot be read is an error, never a reason to look further.
    pub fn open(&self, name: impl AsRef<[u8]>) -> Result<Option<File>> {
        let key = Key::new(name.as_ref())?;
        for layer in &*self.layers {
            if let Some(hit) = layer.place.find(&key)? {
                return hit.open().map(Some);
            }
        }
        Ok(None)
    }

    /// Opens a file that must exist.
    pub fn require(&self, name: impl AsRef<[u8]>) -> Result<File> {
        let name = name.as_ref();
        self.open(name)?
            .ok_or_else(|| Error::not_found(format!("{}: no such file", name::display(name))))
    }

    /// Reads the whole of a file that must exist.
    pub fn read(&self, name: impl AsRef<[u8]>) -> Result<Vec<u8>> {
        self.require(name)?.read_all()
    }

    /// Opens the winner as an archive.
    pub fn open_archive(&self, name: impl AsRef<[u8]>) -> Result<Option<Archive>> {
        Key::new(name.as_ref())?;
        self.find(name).map(|found| found.open_archive()).transpose()
    }

    /// Whether a file (not a folder) has this name.
    pub fn exists(&self, name: impl AsRef<[u8]>) -> bool {
        Key::new(name.as_ref()).is_ok_and(|key| {
            self.layers.iter().any(|layer| matches!(layer.place.find(&key), Ok(Some(_))))
        })
    }

    /// Whether any layer has this folder.
    pub fn has_folder(&self, folder: impl AsRef<[u8]>) -> bool {
        name::key(folder.as_ref())
            .is_ok_and(|key| self.layers.iter().any(|layer| layer.place.child(&key).is_some()))
    }

    /// The winner, not yet opened.
    pub fn find(&self, name: impl AsRef<[u8]>) -> Option<Found> {
        let key = Key::new(name.as_ref()).ok()?;
        self.layers.iter().find_map(|layer| layer.place.found(&key, layer.role))
    }

    /// How many layers lie above the one that supplies a name.
    #[doc(hidden)]
    pub fn rank(&self, name: impl AsRef<[u8]>) -> Option<usize> {
        let key = Key::new(name.as_ref()).ok()?;
        self.layers.iter().position(|layer| matches!(layer.place.find(&key), Ok(Some(_))))
    }

    /// Of several names for one thing, the file in the highest layer. There the first name wins.
    #[doc(hidden)]
    pub fn topmost<N: AsRef<[u8]>>(&self, names: &[N]) -> Option<Found> {
        let ranked = names.iter().filter_map(|name| Some((self.rank(name)?, name)));
        self.find(ranked.min_by_key(|(rank, _)| *rank)?.1)
    }

    /// The winner, then every file that it shadows.
    pub fn which(&self, name: impl AsRef<[u8]>) -> Vec<Found> {
        let Ok(key) = Key::new(name.as_ref()) else { return Vec::new() };
        self.layers.iter().filter_map(|layer| layer.place.found(&key, layer.role)).collect()
    }

    /// The files and folders directly in a folder (`""` is the root), merged over all layers, in
    /// the order of their case-folded names.
    pub fn list(&self, folder: impl AsRef<[u8]>) -> Vec<Entry> {
        let Ok(key) = name::key(folder.as_ref()) else { return Vec::new() };
        let mut merged = BTreeMap::new();
        for place in self.layers.iter().filter_map(|layer| layer.place.child(&key)) {
            for entry in place.entries() {
                merged.entry((entry.name.to_ascii_lowercase(), entry.is_folder)).or_insert(entry);
            }
        }
        merged.into_values().collect()
    }

    /// The winner of every name, in all folders.
    pub fn files(&self) -> Listing {
        self.files_under("")
    }

    /// The winner of every name in or below a folder, or of the one name of a file.
    pub fn files_under(&self, name: impl AsRef<[u8]>) -> Listing {
        let mut listing = Listing::default();
        let mut winners = Table::<Vec<u8>, usize>::default();
        for (index, layer) in self.layers.iter().enumerate() {
            let mut files = layer.walk(name.as_ref(), &mut listing.faults);
            // An XARC or SRF may hold names that differ only in case; all of them stay.
            files.retain(|found| *winners.entry(found.key()).or_insert(index) == index);
            listing.files.append(&mut files);
        }
        listing.files.sort_by_cached_key(Found::key);
        listing
    }
}

impl std::fmt::Debug for Vfs {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_list().entries(self.layers.iter().map(|layer| layer.place.label())).finish()
    }
}
