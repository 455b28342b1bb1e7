//! Building a search order, and the record of what became of each place considered.

use super::format::vpk;
use super::language::Twin;
use super::place::Place;
use super::site::Site;
use super::{Archive, Layer, Vfs, name};
use crate::hash::Table;
use std::fmt::Display;

/// Why a layer is in the search order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Map,
    Mod,
    Language,
    Game,
}

impl Role {
    pub fn name(self) -> &'static str {
        match self {
            Self::Map => "map",
            Self::Mod => "mod",
            Self::Language => "language",
            Self::Game => "game",
        }
    }
}

/// One place that was considered at mount.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    /// A folder's path, an archive's name, or `archive:inner/folder`.
    pub label: String,
    pub role: Role,
    pub state: State,
}

/// What became of a [`Step`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum State {
    Mounted,
    /// It does not exist.
    Absent,
    /// It is left out on purpose, for this reason.
    Unused(&'static str),
    /// It is left out for this fault, which deserves a warning.
    Skipped(String),
    /// No layer, but a warning about the file that lists them.
    Warning(String),
}

#[derive(Default)]
pub(super) struct Planner {
    layers: Vec<Layer>,
    steps: Vec<Step>,
    mounted: Table<String, ()>,
    /// Archives that folder scans leave out.
    reserved: Table<String, ()>,
    pub twins: Vec<Twin>,
}

impl Planner {
    pub fn note(&mut self, label: String, role: Role, state: State) {
        self.steps.push(Step { label, role, state });
    }

    pub fn skip(&mut self, label: String, role: Role, fault: impl Display) {
        let fault = fault.to_string();
        let cause = fault.strip_prefix(&format!("{label}: ")).unwrap_or(&fault);
        log::warn!("{}", crate::typed::for_terminal(&format!("{label} is skipped: {cause}")));
        self.note(label, role, State::Skipped(cause.into()));
    }

    pub fn warn(&mut self, label: String, warning: &str) {
        log::warn!("{}", crate::typed::for_terminal(&format!("{label}: {warning}")));
        self.note(label, Role::Game, State::Warning(warning.into()));
    }

    /// Keeps an archive out of the scan of its folder.
    pub fn reserve(&mut self, folder: &Place, file: &[u8]) {
        self.reserved.insert(archive_id(folder, file), ());
    }

    /// Adds one layer, unless it has an earlier position. Says whether it did.
    pub fn mount(&mut self, place: Place, role: Role) -> bool {
        let label = place.label();
        let new = self.mounted.insert(label.clone(), ()).is_none();
        if new {
            self.note(label, role, State::Mounted);
            self.layers.push(Layer { place, role });
        }
        new
    }

    /// Adds a folder's loose files, then its PAKs, then its VPKs.
    pub fn folder(&mut self, place: &Place, role: Role) {
        if let Err(fault) = place.check() {
            return self.skip(place.label(), role, fault);
        }
        if !self.mount(place.clone(), role) {
            return;
        }
        let entries = place.entries_where(|key| key.ends_with(b".pak") || key.ends_with(b".vpk"));
        for suffix in [".pak", ".vpk"] {
            for entry in entries.iter().filter(|entry| name::ends_with(&entry.name, suffix)) {
                if entry.is_folder && role == Role::Mod {
                    // `extract` writes a pak as a folder of its name.
                    let unpacked = place.child(&entry.name.to_ascii_lowercase());
                    unpacked.into_iter().for_each(|folder| _ = self.mount(folder, role));
                } else if !self.reserved.contains_key(&archive_id(place, &entry.name)) {
                    self.scanned(place, &entry.name, role);
                } else {
                    let reason = "only the search path that names it can mount it";
                    self.note(place.label_of(&entry.name), role, State::Unused(reason));
                }
            }
        }
    }

    /// As [`Self::folder`], for one that may not exist.
    pub fn site(&mut self, site: &Site, role: Role) {
        match site.folder() {
            Some(place) => self.folder(&place, role),
            None => self.note(site.label(), role, State::Absent),
        }
    }

    /// Adds an archive that nobody asked for by name, so that damage to it is only a warning.
    pub fn scanned(&mut self, folder: &Place, file: &[u8], role: Role) {
        if let Some(archive) = self.try_open(&Site::new(folder.clone()).child(file), role) {
            self.mount(Place::packed(archive), role);
        }
    }

    /// Opens an archive, if the file exists and is not the chunk of a VPK, or notes why not.
    pub fn try_open(&mut self, site: &Site, role: Role) -> Option<Archive> {
        let (found, (parent, file)) = (site.file()?, site.split()?);
        if vpk::index_of_chunk(&file, parent.folder().as_ref(), || found.open()).is_some() {
            return None;
        }
        found.open_archive().map_err(|fault| self.skip(found.location(), role, fault)).ok()
    }

    pub fn finish(mut self) -> Vfs {
        // A scan that passed over an archive is of no interest once its own line has mounted it.
        self.steps.retain(|step| {
            !matches!(step.state, State::Unused(_)) || !self.mounted.contains_key(&step.label)
        });
        Vfs { layers: self.layers.into(), plan: self.steps.into(), twins: self.twins.into() }
    }
}

/// The same for every spelling of an archive's name, with or without a VPK's `_dir`.
fn archive_id(folder: &Place, file: &[u8]) -> String {
    folder.label_of(vpk::stem(file)).to_ascii_lowercase()
}
