//! Which depots and install folder belong to a Steam app. A `gameinfo.txt` has only the app's ID,
//! so the user supplies the rest; Steam itself is never asked.

use super::format::gcf;
use super::gameinfo::number;
use super::keyvalues::{self, Block, Dialect, Pair};
use super::place::Entry;
use super::site::Site;
use super::{File, Language, name};
use crate::{Result, limits, typed};
use std::collections::BTreeMap;
use std::path::Path;

/// The depots and install folders of apps.
#[derive(Clone, Debug, Default)]
pub struct Depots {
    apps: BTreeMap<u32, App>,
    library: Option<Site>,
    /// What was odd about the lists that were read, each with the list's name.
    pub(super) warnings: Vec<(String, String)>,
}

#[derive(Clone, Debug, Default)]
struct App {
    depots: Vec<Depot>,
    install: Option<Site>,
}

/// An archive or a folder.
#[derive(Clone, Debug)]
pub(super) struct Depot {
    pub site: Site,
    /// The files of an NCF.
    pub root: Option<Site>,
    /// Companions that are not named in the usual way.
    pub companions: Vec<(Language, Site)>,
}

impl Depot {
    fn at(site: Site) -> Self {
        Self { site, root: None, companions: Vec::new() }
    }
}

impl Depots {
    /// Reads a depot list. Its paths count from its own folder.
    pub fn read(path: &Path) -> Result<Self> {
        Self::from_file(&File::open(path)?, &Site::disk(path.parent().unwrap_or(path)))
    }

    pub(super) fn from_file(file: &File, folder: &Site) -> Result<Self> {
        let (top, warnings) = read_block(file, Dialect::default())?;
        let warnings = warnings.into_iter().map(|warning| (file.name().into(), warning)).collect();
        let mut depots = Self { warnings, ..Self::default() };
        top.pairs()
            .try_for_each(|app| depots.read_app(app, folder))
            .map_err(|e| e.within(file.name()))?;
        Ok(depots)
    }

    fn read_app(&mut self, pair: &Pair, folder: &Site) -> Result<()> {
        let (Some(id), Some(block)) = (number(&pair.key), pair.block()) else {
            return Err(pair.fault("should be an app's number, followed by a block"));
        };
        let app = self.apps.entry(id).or_default();
        for pair in block.pairs() {
            match known_key(pair, &["depot", "install"])? {
                "depot" => app.depots.push(read_depot(pair, folder)?),
                _ => app.install = Some(read_path(pair, folder)?),
            }
        }
        limits::SEARCH_PATHS.check(app.depots.len())
    }

    /// Adds a depot, an archive or a folder, after those that the app has.
    pub fn add(&mut self, app: u32, depot: &Path) {
        self.apps.entry(app).or_default().depots.push(Depot::at(Site::disk(depot)));
    }

    /// Sets the folder that `|appid_N|` stands for.
    pub fn set_install(&mut self, app: u32, folder: &Path) {
        self.apps.entry(app).or_default().install = Some(Site::disk(folder));
    }

    /// Sets a Steam library, in which apps that are not listed are looked for.
    pub fn set_library(&mut self, folder: &Path) {
        self.library = Some(Site::disk(folder));
    }

    /// These, and from `other` the apps that these lack.
    pub(super) fn or(&self, mut other: Self) -> Self {
        other.apps.extend(self.apps.clone());
        other.warnings.extend(self.warnings.clone());
        Self { library: self.library.clone(), ..other }
    }

    pub(super) fn of_app(&self, id: u32) -> Vec<Depot> {
        if let Some(app) = self.apps.get(&id) {
            return app.depots.clone();
        }
        let mut matches = Vec::new();
        for folder in self.library.iter().flat_map(|it| [it.clone(), it.child(b"steamapps")]) {
            let is_depot =
                |it: &Entry| [".gcf", ".ncf"].iter().any(|end| name::ends_with(&it.name, end));
            let entries = folder.folder().map(|place| place.entries()).unwrap_or_default();
            let sites = entries.into_iter().filter(is_depot).map(|entry| folder.child(&entry.name));
            let header_id = |site: &Site| gcf::depot_id(&site.file()?.open().ok()?);
            matches.extend(sites.filter(|site| header_id(site) == Some(id)).map(Depot::at));
        }
        if matches.len() == 1 { matches } else { Vec::new() }
    }

    pub(super) fn install(&self, id: u32) -> Option<Site> {
        if let Some(folder) = self.apps.get(&id).and_then(|app| app.install.clone()) {
            return Some(folder);
        }
        let library = self.library.as_ref()?;
        let listed = steam_file(library, "libraryfolders.vdf").unwrap_or_default();
        // Older lists have the path as the value of a numbered key; newer ones have a block there.
        let paths = listed.pairs().filter(|pair| number(&pair.key).is_some());
        let others = paths
            .filter_map(|pair| library.join(pair.text().or_else(|| pair.block()?.text("path"))?));
        std::iter::once(library.clone()).chain(others).find_map(|library| {
            let manifest = steam_file(&library, &format!("appmanifest_{id}.acf"))?;
            library.join(b"steamapps/common")?.join(manifest.text("installdir")?)
        })
    }
}

/// Reads a whole KeyValues file, which is refused unread if it is too large to be one.
pub(super) fn read_text(file: &File) -> Result<Vec<u8>> {
    limits::TYPED_FILE_BYTES.check(file.len()).map_err(|error| error.within(file.name()))?;
    file.read_all()
}

fn read_block(file: &File, dialect: Dialect) -> Result<(Block, Vec<String>)> {
    keyvalues::parse(&read_text(file)?, dialect).map_err(|error| error.within(file.name()))
}

fn steam_file(library: &Site, name: &str) -> Option<Block> {
    let file = library.child(b"steamapps").child(name.as_bytes()).file()?.open();
    let block =
        file.and_then(|file| read_block(&file, Dialect { escapes: true, ..Dialect::default() }));
    block
        .inspect_err(|error| log::warn!("{}", typed::for_terminal(&error.to_string())))
        .ok()
        .map(|(block, _)| block)
}

fn read_depot(pair: &Pair, folder: &Site) -> Result<Depot> {
    let Some(block) = pair.block() else { return read_path(pair, folder).map(Depot::at) };
    let (mut site, mut root, mut companions) = (None, None, Vec::new());
    for pair in block.pairs() {
        match known_key(pair, &["file", "root", "language"])? {
            "file" => site = Some(read_path(pair, folder)?),
            "root" => root = Some(read_path(pair, folder)?),
            _ => {
                for pair in pair.block().ok_or_else(|| pair.fault("needs a block"))?.pairs() {
                    let language = Language::parse(&name::display(&pair.key))
                        .map_err(|error| error.within(format_args!("line {}", pair.line)))?;
                    companions.push((language, read_path(pair, folder)?));
                }
            }
        }
    }
    Ok(Depot { site: site.ok_or_else(|| pair.fault("has no `file`"))?, root, companions })
}

fn read_path(pair: &Pair, folder: &Site) -> Result<Site> {
    let path = pair.text().ok_or_else(|| pair.fault("needs a path, not a block"))?;
    folder.join(path).ok_or_else(|| pair.fault("leads out of the archive or above the root"))
}

fn known_key(pair: &Pair, keys: &[&'static str]) -> Result<&'static str> {
    keys.iter().copied().find(|key| pair.is(key)).ok_or_else(|| {
        let suggestion = typed::suggestion(&name::display(&pair.key), keys);
        pair.fault(format!("is not one of {}{suggestion}", keys.join(", ")))
    })
}
