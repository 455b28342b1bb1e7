//! One game's files, and what has been read of them. All running copies of the game share it.

use super::Edition;
use super::assets::Recent;
use super::format::xrc::{Kind, subtype};
use super::outline::{Build, Outline};
use super::source_map::SourceMap;
use super::texts::Texts;
use super::tree::{Files, Id, Menu, Tree, TreeId};
use std::sync::Arc;
use wayfarer_core::audio;
use wayfarer_core::game::Settings;
use wayfarer_core::text::CodePage;
use wayfarer_core::vfs::Vfs;
use wayfarer_core::video::Video;
use wayfarer_core::{Error, Result};

/// Unloaded trees stay at hand with their decoded assets for a while: players often turn back.
const RECENT_TREES: usize = 12;
/// More than can be heard at once, so that no playing sound is read twice.
const RECENT_SOUNDS: usize = 32;

pub struct Install {
    pub vfs: Vfs,
    pub edition: Edition,
    pub reading: Reading,
    pub texts: Texts,
    /// Of a game that was built from sources.
    pub build: Option<Build>,
    /// The same. A game plays as well without it, so its error is only kept.
    pub source_map: Option<Result<SourceMap>>,
    pub trees: Recent<TreeId, Arc<Tree>>,
    pub(super) sounds: Recent<Id, Arc<audio::Sound>>,
    pub(super) videos: Recent<Vec<u8>, Arc<Video>>,
}

/// The settings that change what is read from the files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reading {
    pub code_page: CodePage,
    pub replacements: bool,
    pub straight_alpha: bool,
    pub scummvm_colours: bool,
    pub font_settings: bool,
}

impl Reading {
    pub fn new(edition: &Edition, settings: &Settings) -> Self {
        Self {
            code_page: CodePage::from_number(settings.code_page).unwrap_or(edition.code_page),
            replacements: settings.enable_assets_mod,
            straight_alpha: settings.replacement_png_premultiply_alpha,
            scummvm_colours: settings.scummvm_colours,
            // The English editions' own choice of fonts is poor.
            font_settings: settings.use_font_settings || !edition.is_english(),
        }
    }
}

impl Install {
    pub fn open(vfs: Vfs, edition: Edition, settings: &Settings) -> Result<Self> {
        let reading = Reading::new(&edition, settings);
        let read = || Build::read(vfs.read(Outline::FILE)?).map_err(|it| it.within(Outline::FILE));
        let read_map = || {
            SourceMap::read(&vfs.read(SourceMap::FILE)?).map_err(|it| it.within(SourceMap::FILE))
        };
        Ok(Self {
            source_map: vfs.exists(SourceMap::FILE).then(read_map),
            build: vfs.exists(Outline::FILE).then(read).transpose()?,
            texts: Texts::read(&vfs, reading)?,
            vfs,
            edition,
            reading,
            trees: Recent::new(RECENT_TREES),
            sounds: Recent::new(RECENT_SOUNDS),
            videos: Recent::new(1),
        })
    }

    /// A name or text from the game's data.
    pub fn decode(&self, text: &[u8]) -> String {
        self.reading.code_page.decode(text)
    }

    /// The same as the player sees it, which may be translated.
    pub fn shown(&self, text: &[u8]) -> String {
        self.texts.translated(self.decode(text))
    }

    /// The source map, if the game has a valid one.
    pub fn sources(&self) -> Option<&SourceMap> {
        self.source_map.as_ref()?.as_ref().ok()
    }

    /// Why its source map is of no use.
    pub fn source_map_error(&self) -> Option<&Error> {
        self.source_map.as_ref()?.as_ref().err()
    }

    /// Whether the game's sources give a resource this id.
    pub fn calls(&self, resource: Id, id: &str) -> bool {
        let name = self.sources().and_then(|map| map.names.get(&resource));
        name.is_some_and(|name| name.matches(id))
            || self.build.as_ref().is_some_and(|build| build.calls(resource, id))
    }

    pub fn tree(&self, id: TreeId) -> Result<Arc<Tree>> {
        self.trees.get(id, || self.read_tree(id).map(Arc::new))
    }

    /// The path of a tree's archive in the game.
    pub fn archive_path(&self, id: TreeId) -> Result<Vec<u8>> {
        let path = match id {
            TreeId::Root => "x.xarc".into(),
            TreeId::Static => "static/static.xarc".into(),
            TreeId::Menu(menu) => format!("static/{0}/{0}.xarc", menu.name()),
            TreeId::GLOBAL => {
                let root = self.tree(TreeId::Root)?;
                let stub = root.root().child_of(Kind::LEVEL, subtype::LEVEL_GLOBAL);
                let name = &stub
                    .ok_or_else(|| Error::invalid("x.xarc: it lists no global level"))?
                    .entry
                    .name;
                return Ok([name, &b"/"[..], name, b".xarc"].concat());
            }
            TreeId::Level(level) => format!("{level:02x}/{level:02x}.xarc"),
            TreeId::Location(level, own) => format!("{level:02x}/{own:02x}/{own:02x}.xarc"),
        };
        Ok(path.into_bytes())
    }

    /// The layers in which a tree's files are looked for: a location's own pak lies on top.
    pub fn layers(&self, id: TreeId) -> Result<Vfs> {
        match id {
            TreeId::Location(level, own) => {
                self.vfs.with_map(format!("{level:02x}/{own:02x}/{own:02x}.pak"))
            }
            _ => Ok(self.vfs.clone()),
        }
    }

    /// Every level that the root lists, each followed by the locations that it lists, with the
    /// names of their stubs. A level that cannot be read gives no locations.
    pub fn listed_trees(&self) -> Result<Vec<(TreeId, Vec<u8>)>> {
        let mut listed = Vec::new();
        for stub in self.tree(TreeId::Root)?.root().children_of(Kind::LEVEL) {
            let index = if stub.subtype == subtype::LEVEL_GLOBAL { 0 } else { stub.index };
            listed.push((TreeId::Level(index), stub.name.clone()));
            if let Ok(level) = self.tree(TreeId::Level(index)) {
                let stubs = level.root().children_of(Kind::LOCATION);
                listed.extend(
                    stubs.map(|stub| (TreeId::Location(index, stub.index), stub.name.clone())),
                );
            }
        }
        Ok(listed)
    }

    /// Every tree that the game may load.
    pub fn tree_ids(&self) -> Vec<TreeId> {
        let listed = self.listed_trees().unwrap_or_default().into_iter().map(|(id, _)| id);
        let interface = [TreeId::Static].into_iter().chain(Menu::ALL.map(TreeId::Menu));
        [TreeId::Root].into_iter().chain(listed).chain(interface).collect()
    }

    fn read_tree(&self, id: TreeId) -> Result<Tree> {
        let (files, root) = Files::open(self.layers(id)?, self.archive_path(id)?)?;
        Ok(Tree::new(id, root, files, &self.edition))
    }
}
