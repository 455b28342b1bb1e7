//! The layers of a whole game: mods, then the translation, then the game itself.

use super::language::Twin;
use super::place::{Entry, Found, Place};
use super::plan::{Planner, Role, State};
use super::search::{self, SearchOptions};
use super::site::Site;
use super::{Archive, Format, Language, Vfs, name};
use crate::{Error, Result, limits};
use std::path::{Component, Path, PathBuf};

/// Which layers go over a game. Build one with `..GameLayers::default()`.
#[derive(Clone, Debug, Default)]
pub struct GameLayers {
    /// A code or a name. One that [`Language::parse`] does not know has no layers.
    pub language: Option<String>,
    /// Whether what is in `mods/` is mounted.
    pub mods: bool,
    /// For a game that has a `gameinfo.txt`.
    pub search: SearchOptions,
    /// Files in the game's folder that are named like packs but are not.
    pub not_packs: Vec<&'static str>,
}

const GAMEINFO: &str = "gameinfo.txt";
/// The endings of files that can stand for a folder.
const PACKS: [&str; 4] = [".pak", "_dir.vpk", ".vpk", ".zip"];

impl Vfs {
    /// The layers of a game given as a folder, a `gameinfo.txt`, one archive, or a folder inside
    /// one, such as `games.zip/dott`.
    pub fn game(path: &Path, layers: &GameLayers) -> Result<Self> {
        let language = layers.language.as_deref().and_then(|text| Language::parse(text).ok());
        let Root { folder, gameinfo, packed } = Root::of(path)?;
        let game = match &gameinfo {
            Some(gameinfo) => search::mount(gameinfo, folder.clone(), language, &layers.search)?,
            None => {
                let mut plan = Planner::default();
                if let Some(place) = folder.folder() {
                    let present =
                        layers.not_packs.iter().filter_map(|it| place.file(it.as_bytes()));
                    present.for_each(|file| plan.reserve(&place, &file.name));
                }
                plan.site(&folder, Role::Game);
                plan.finish()
            }
        };
        if !layers.search.is_for_game() && gameinfo.is_some() {
            return Ok(game);
        }
        // `mods/` and `lang/` may lie in any layer, or beside a `gameinfo.txt` that looks elsewhere.
        let mut homes: Vec<Place> = game.layers.iter().map(|layer| layer.place.clone()).collect();
        let searched = homes.iter().any(|home| home.label() == folder.label());
        homes.splice(..0, folder.folder().filter(|_| !searched));
        // A search path has had its twin put at its own place in the order.
        let has_twin = gameinfo.is_some() && searched && packed.is_none();

        let mut above = Planner::default();
        game.plan_mods(&mut above, &homes, layers.mods, language)?;
        if !has_twin && let Some((parent, own)) = packed.as_ref().unwrap_or(&folder).split() {
            let stem = pack_stem(&own).filter(|_| packed.is_some()).unwrap_or(&own);
            game.plan_language(&mut above, &parent, &[stem, b"_"].concat(), language);
        }
        for (index, home) in homes.into_iter().enumerate() {
            let lang = Site::new(home).child(b"lang");
            // Where there is none, the plan of a plain game still shows where it would go.
            if (index == 0 && gameinfo.is_none()) || lang.folder().is_some() {
                game.plan_language(&mut above, &lang, b"", language);
            }
        }
        Ok(above.finish().over(&game))
    }

    /// The host's paths of the subfolders of `path` and of its wanted files, each with whether it
    /// is a folder. `None` unless the game's first layer is that very folder, given as it is here.
    pub fn host_paths(
        &self,
        path: &Path,
        wanted: impl Fn(&[u8]) -> bool,
    ) -> Option<Vec<(PathBuf, bool)>> {
        match &self.layers.iter().find(|layer| layer.role == Role::Game)?.place {
            Place::Disk(folder) if folder.path() == path => Some(folder.host_paths(wanted)),
            _ => None,
        }
    }

    /// The languages for which the game has layers, whichever is mounted.
    pub fn languages(&self) -> Vec<Language> {
        let present = |language: &Language| self.twins.iter().any(|twin| twin.exists(*language));
        Language::ALL.into_iter().filter(present).collect()
    }

    /// Adds the folder in `parent` whose name is `before` and the language's, then such packs.
    fn plan_language(
        &self,
        plan: &mut Planner,
        parent: &Site,
        before: &[u8],
        language: Option<Language>,
    ) {
        for ending in [""].into_iter().chain(PACKS) {
            let twin = Twin::named(parent, before, ending.as_bytes());
            match language.and_then(|language| twin.site(language)) {
                Some(site) if ending.is_empty() => plan.site(&site, Role::Language),
                Some(site) => self.plan_pack(plan, &site, Role::Language),
                None => {}
            }
            plan.twins.push(twin);
        }
    }

    /// Mods go by the bytes of their names, capitals first, since published ones count on that.
    fn plan_mods(
        &self,
        plan: &mut Planner,
        homes: &[Place],
        enabled: bool,
        language: Option<Language>,
    ) -> Result<()> {
        let mut mods = Vec::new();
        for place in homes.iter().filter_map(|home| home.child(b"mods")) {
            mods.extend(place.entries().into_iter().map(|entry| (entry, place.clone())));
            limits::SEARCH_PATHS.check(mods.len()).map_err(|error| error.within(place.label()))?;
        }
        mods.retain(|(entry, _)| !entry.name.starts_with(b"."));
        mods.sort_by(|(a, _), (b, _)| a.name.cmp(&b.name));
        for (Entry { name, is_folder }, place) in mods {
            let site = Site::new(place).child(&name);
            if !is_folder && (pack_stem(&name).is_none() || name::ends_with(&name, ".tm.zip")) {
                let reason = "a mod is a folder, or a PAK, VPK or ZIP of one";
                plan.note(site.label(), Role::Mod, State::Unused(reason));
            } else if !enabled {
                plan.note(site.label(), Role::Mod, State::Unused("mods are off"));
            } else if let Some(root) =
                if is_folder { Some(site) } else { self.pack(plan, &site, Role::Mod) }
            {
                let translation =
                    language.map(|it| root.child(b"lang").child(it.name().as_bytes()));
                if let Some(folder) = translation.and_then(|it| it.folder()) {
                    plan.folder(&folder, Role::Mod);
                }
                plan.site(&root, Role::Mod);
            }
        }
        Ok(())
    }

    /// Adds a pack that stands for a folder, if there is one.
    fn plan_pack(&self, plan: &mut Planner, site: &Site, role: Role) {
        if let Some(root) = self.pack(plan, site, role) {
            plan.site(&root, role);
        }
    }

    /// The folder that a pack stands for. A ZIP's only folder is a wrapper, unless the game has a
    /// folder or an archive of that name.
    fn pack(&self, plan: &mut Planner, site: &Site, role: Role) -> Option<Site> {
        let archive = plan.try_open(site, role)?;
        let wrapper = wrapper(&archive).filter(|only| !self.has_folder(only) && !self.exists(only));
        Some(Site::new(Place::packed(archive)).child(&wrapper.unwrap_or_default()))
    }
}

/// What a path given as a game turns out to be.
struct Root {
    folder: Site,
    gameinfo: Option<Found>,
    /// The archive, if the game is one file.
    packed: Option<Site>,
}

impl Root {
    fn of(path: &Path) -> Result<Self> {
        let gameinfo_in =
            |folder: &Site| folder.child(GAMEINFO.as_bytes()).file().filter(is_valves);
        let file_name = path.file_name().unwrap_or_default().as_encoded_bytes();
        if path.is_dir() {
            let place = Place::disk(path);
            place.check()?;
            let folder = Site::new(place);
            let gameinfo = gameinfo_in(&folder);
            let folder = if gameinfo.is_some() { absolute(path)? } else { folder };
            Ok(Self { folder, gameinfo, packed: None })
        } else if let Some((file, inner)) = inside_archive(path) {
            let folder = Site::new(Place::packed(Archive::open_path(file)?)).join(&inner);
            let folder = folder.filter(|it| it.folder().is_some()).ok_or_else(|| {
                Error::not_found("the archive has no such folder").within(path.display())
            })?;
            Ok(Self { gameinfo: gameinfo_in(&folder), folder, packed: None })
        } else if name::ends_with(file_name, ".txt") {
            let folder = absolute(path.parent().unwrap_or(path))?;
            let missing = || Error::not_found(format!("{}: no such file", path.display()));
            let gameinfo = Some(folder.child(file_name).file().ok_or_else(missing)?);
            Ok(Self { folder, gameinfo, packed: None })
        } else {
            let archive = Archive::open_path(path)?;
            let wrapper = wrapper(&archive).unwrap_or_default().to_ascii_lowercase();
            let folder = Site::new(Place::packed(archive)).child(&wrapper);
            Ok(Self { gameinfo: gameinfo_in(&folder), folder, packed: Some(Site::disk(path)) })
        }
    }
}

/// The file and the rest of a path that leads through a file.
pub fn inside_archive(path: &Path) -> Option<(&Path, Vec<u8>)> {
    let file = path.ancestors().find(|it| it.exists()).filter(|it| *it != path && it.is_file())?;
    Some((file, path.strip_prefix(file).ok()?.as_os_str().as_encoded_bytes().into()))
}

/// Doom mods, GoldSrc ports and people's notes use the name too. A damaged one of Valve's still
/// counts, so that its fault is reported.
fn is_valves(gameinfo: &Found) -> bool {
    let Ok(mut text) = gameinfo.open().and_then(|file| file.head(1 << 20)) else { return true };
    // UTF-16 has a zero beside each letter.
    text.retain(|byte| *byte != 0);
    let text = String::from_utf8_lossy(&text).to_ascii_lowercase();
    text.contains('{')
        && ["gameinfo", "filesystem", "searchpaths"].iter().any(|it| text.contains(it))
}

/// Search paths climb and descend, so one folder must have one label however it is reached.
fn absolute(folder: &Path) -> Result<Site> {
    let folder = folder.join(".");
    let climbs = folder.components().any(|part| part == Component::ParentDir);
    let path = if climbs { folder.canonicalize() } else { std::path::absolute(&folder) };
    let path: PathBuf = path.map_err(|cause| Error::io(&folder, &cause))?.components().collect();
    Ok(Site::disk(&path))
}

/// A ZIP's or a disc's one top folder, if it holds nothing else apart from what macOS adds.
fn wrapper(archive: &Archive) -> Option<Vec<u8>> {
    if !matches!(archive.format(), Format::Zip | Format::Iso) {
        return None;
    }
    let mut entries = Place::packed(archive.clone()).entries();
    entries.retain(|entry| entry.name != b"__MACOSX" && !entry.name.starts_with(b"."));
    entries.pop().filter(|only| only.is_folder && entries.is_empty()).map(|only| only.name)
}

fn pack_stem(file: &[u8]) -> Option<&[u8]> {
    PACKS.iter().find_map(|ending| name::strip_suffix(file, ending))
}
