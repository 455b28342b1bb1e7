//! Loads and verifies all of a game. The report names files and addresses, and holds no content.

mod assets;
mod references;
mod visit;

use super::assets::small_video;
use super::catalogue::catalogue;
use super::install::Install;
use super::library::Library;
use super::tree::{Menu, TreeId};
use super::{Edition, Stark};
use rayon::prelude::*;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::{AtomicUsize, Ordering};
use wayfarer_core::game::{FaultKind, Report, Settings};
use wayfarer_core::vfs::name;

/// What was found in one archive, or in all.
#[derive(Default)]
struct Findings {
    counts: BTreeMap<&'static str, usize>,
    notes: Vec<String>,
    faults: Vec<String>,
    /// Decoded last and side by side, since one archive names them all and they take longest.
    videos: BTreeSet<Vec<u8>>,
}

impl Findings {
    fn count(&mut self, what: &'static str) {
        *self.counts.entry(what).or_default() += 1;
    }

    fn add(&mut self, other: Self) {
        for (what, count) in other.counts {
            *self.counts.entry(what).or_default() += count;
        }
        self.notes.extend(other.notes);
        self.faults.extend(other.faults);
        self.videos.extend(other.videos);
    }

    /// Checks things on all cores, and adds what is found in their order.
    fn add_each<T: Sync>(
        &mut self,
        things: &[T],
        progress: impl Fn(usize, usize) + Sync,
        check: impl Fn(&T) -> Self + Sync,
    ) {
        let done = AtomicUsize::new(0);
        let found = things.par_iter().map(|thing| {
            let findings = check(thing);
            progress(done.fetch_add(1, Ordering::Relaxed) + 1, things.len());
            findings
        });
        found.collect::<Vec<_>>().into_iter().for_each(|findings| self.add(findings));
    }
}

pub(super) fn check(game: &Stark, progress: &(dyn Fn(usize, usize) + Sync)) -> Report {
    let (install, settings) = (&game.library.install, &game.host.settings);
    let library = || Library::quiet(install.clone());
    let language = install.edition.language.as_deref().unwrap_or("unknown");
    let mut all = Findings {
        notes: vec![format!(
            "language {language}, code page {}",
            install.reading.code_page.number()
        )],
        faults: install.texts.fonts.faults().to_vec(),
        ..Findings::default()
    };
    all.notes.extend(install.vfs.warnings());
    all.faults.extend(install.source_map_error().map(ToString::to_string));

    let trees = list_trees(install, &mut all.notes);
    all.add_each(&trees, progress, |&id| check_tree(library(), settings, id));
    let videos = list_videos(&game.library, std::mem::take(&mut all.videos));
    let progress = |done, total| progress(trees.len() + done, trees.len() + total);
    all.add_each(&videos, progress, |file| check_video(&library(), file));

    let mut seen = BTreeSet::new();
    for list in [&mut all.faults, &mut all.notes] {
        list.retain(|line| seen.insert(line.clone()));
    }
    let counts = all.counts.into_iter().map(|(what, count)| (what.into(), count)).collect();
    let mut report = Report { counts, notes: all.notes, faults: all.faults };
    if let Some(translation) = &install.texts.translation {
        translation.review(&catalogue(install), install.texts.gaps(), &mut report);
    }
    report
}

/// The game's archives. Menus that it lacks, and levels and locations that it does not list, are noted.
fn list_trees(install: &Install, notes: &mut Vec<String>) -> Vec<TreeId> {
    let mut trees = vec![TreeId::Root, TreeId::Static];
    for id in Menu::ALL.map(TreeId::Menu) {
        match install.archive_path(id).unwrap_or_default() {
            path if install.vfs.exists(&path) => trees.push(id),
            path => notes
                .push(format!("{} is absent, so that menu does not open", name::display(&path))),
        }
    }
    trees.extend(install.listed_trees().unwrap_or_default().into_iter().map(|(id, _)| id));
    for file in install.vfs.files().files {
        if let Some(id) = tree_at(install, &file.name).filter(|id| !trees.contains(id)) {
            let path = name::display(&file.name);
            notes.push(format!("{path}: the game does not list it"));
            notes.extend(install.tree(id).err().map(|error| error.to_string()));
        }
    }
    trees
}

/// The level or location whose archive has this path.
fn tree_at(install: &Install, path: &[u8]) -> Option<TreeId> {
    let mut parts = path.split(|&byte| byte == b'/');
    let location = TreeId::from_hex(parts.next()?, parts.next()?)?;
    let is_there =
        |id: &TreeId| install.archive_path(*id).is_ok_and(|it| it.eq_ignore_ascii_case(path));
    [location, location.level()].into_iter().find(is_there)
}

/// The videos that resources name, and those that the game has of the ones that none need name.
fn list_videos(library: &Library, mut videos: BTreeSet<Vec<u8>>) -> Vec<Vec<u8>> {
    videos.extend(
        [Edition::LOGO, Edition::CREDITS]
            .map(Vec::from)
            .into_iter()
            .filter(|it| library.has_video(it)),
    );
    let small = videos.iter().map(|file| small_video(file)).filter(|it| library.has_video(it));
    videos.iter().cloned().chain(small).collect()
}

fn check_video(library: &Library, file: &[u8]) -> Findings {
    let mut findings = Findings::default();
    findings.count("films");
    let result = library.video(file, true).and_then(|video| video.verify());
    findings.faults.extend(result.err().map(|error| error.to_string()));
    findings
}

fn check_tree(mut library: Library, settings: &Settings, id: TreeId) -> Findings {
    let mut findings = Findings::default();
    findings.count("archives");
    for node in library.tree(id).into_iter().flat_map(|tree| tree.nodes()) {
        findings.count("resources");
        if node.damaged {
            let archive = node.tree.files.archive_name();
            findings.notes.push(format!("{archive}: {}: its payload is short", node.address()));
        }
        assets::check(&library, node, &mut findings);
        references::check(&library, node, &mut findings);
    }
    if matches!(id, TreeId::Location(..)) && library.loaded(id).is_some() {
        findings.count("locations entered");
        library = visit::check(library, settings, id);
    }
    library.tidy(|_| false);
    for fault in library.faults() {
        match fault.kind {
            FaultKind::OutOfContext => {
                findings.notes.push(format!("when entered directly: {fault}"))
            }
            // Editions that can be played to the end are reported to lack some of their sounds.
            FaultKind::MissingSound if library.install.edition.funcom => {
                findings.notes.push(fault.to_string());
            }
            _ => findings.faults.push(fault.to_string()),
        }
    }
    findings
}
