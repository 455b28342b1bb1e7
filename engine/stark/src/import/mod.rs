//! Continuing from a ScummVM save. Its records have no addresses: they are matched to resources by
//! walking each tree in step, so a save fits only the edition that wrote it.

mod lasting;
mod live;

use super::Stark;
use super::format::save::{Save, SavedTree};
use super::format::xrc::Reference;
use super::install::Install;
use super::state::{Conversation, Diary, SeenVideo, Story};
use super::tree::{Id, Node, Tree, TreeId};
use glam::Vec3;
use std::sync::Arc;
use wayfarer_core::bytes::Reader;
use wayfarer_core::game::{Slot, TICK_MS};
use wayfarer_core::{Error, Result};

/// The keys of the live state of the global level, the current level and the current location.
const LIVE_KEYS: [&[u8]; 3] = [b"CurrentGlobal", b"Current", b"CurrentCurrent"];

fn another_edition(install: &Install, key: &[u8]) -> Error {
    Error::invalid(format!(
        "it is from another game or edition: its state of `{}` does not fit",
        install.decode(key)
    ))
}

/// Reads each record that holds something, with its resource.
fn each_record<'d>(
    install: &Install,
    tree: &'d Tree,
    saved: &SavedTree,
    mut read: impl FnMut(Node<'d>, &mut Reader) -> Result<()>,
) -> Result<()> {
    if !fits(tree, saved) {
        return Err(another_edition(install, &saved.key));
    }
    for (node, record) in
        tree.nodes().zip(&saved.records).filter(|(_, record)| !record.fields.is_empty())
    {
        read(node, &mut Reader::new(&record.fields))
            .map_err(|error| error.within(node.address()))?;
    }
    Ok(())
}

fn fits(tree: &Tree, saved: &SavedTree) -> bool {
    tree.nodes()
        .map(|node| (node.kind, node.subtype))
        .eq(saved.records.iter().map(|it| (it.kind, it.subtype)))
}

fn id(reader: &mut Reader, field: &str) -> Result<Option<Id>> {
    super::format::save::reference(reader, field).map(|reference: Reference| Id::of(&reference))
}

fn vector(reader: &mut Reader, field: &str) -> Result<Vec3> {
    Ok(Vec3::new(reader.f32(field)?, reader.f32(field)?, reader.f32(field)?))
}

/// What lasts of every tree that the save has visited.
fn read_visited(install: &Install, save: &Save, story: &mut Story) -> Result<()> {
    let mut unclaimed: Vec<_> = save
        .trees
        .iter()
        .map(|tree| &tree.key[..])
        .filter(|key| !LIVE_KEYS.contains(key))
        .collect();
    let mut level_name = Vec::new();
    for (id, _) in install.listed_trees()? {
        // A damaged archive matters only if the save has been there, and then its key is left over.
        let Ok(tree) = install.tree(id) else { continue };
        let name = &tree.root().entry.name;
        if id.level() == id {
            level_name.clone_from(name);
        }
        let key = if id.level() == id { name.clone() } else { [&level_name[..], name].concat() };
        // Archives with the same names share a key, and its records fit the last one visited.
        if let Some(saved) = save.trees.iter().find(|saved| saved.key == key && fits(&tree, saved))
        {
            lasting::read(install, &tree, saved, story)?;
            unclaimed.retain(|own| *own != key);
        }
    }
    unclaimed.first().map_or(Ok(()), |key| Err(another_edition(install, key)))
}

fn diary(save: &Save) -> Diary {
    let videos =
        save.videos.iter().cloned().map(|(file, title, disc)| SeenVideo { file, title, disc });
    let conversations = save.conversations.iter().map(|it| Conversation {
        title: it.title.clone(),
        chapter: it.chapter,
        character: it.character,
        character_name: it.character_name.clone(),
        lines: it.lines.clone(),
    });
    let (pages, unread, open_page) = (save.pages.clone(), save.unread, save.open_page as usize);
    Diary {
        pages,
        unread,
        open_page,
        videos: videos.collect(),
        conversations: conversations.collect(),
    }
}

impl Stark {
    /// A copy of this game that goes on from a ScummVM save.
    pub(super) fn imported(&self, file: &[u8]) -> Result<Self> {
        let (save, install) = (Save::read(file)?, &self.library.install);
        let location = TreeId::from_hex(&save.level, &save.location)
            .ok_or_else(|| Error::invalid("it names no location"))?;
        let close_ups = save
            .close_ups
            .iter()
            .map(|&(level, own, open)| (TreeId::Location(level, own), open))
            .collect();
        let mut story = Story {
            ticks: (save.play_ms / TICK_MS).into(),
            close_ups,
            diary: Arc::new(diary(&save)),
            ..Story::default()
        };
        read_visited(install, &save, &mut story)?;

        let mut game = self.copy();
        game.change(|world| {
            world.close_screens();
            world.end_story();
            (world.state.story, world.state.ui.video) = (story, None);
            world.load_open_menu();
            for id in [TreeId::Root, TreeId::GLOBAL, location.level(), location] {
                world.library.load(id)?;
                world.load(id);
            }
            world.state.story.visits.push(location);
            world.enter(world.library.load(location)?);
            for (key, id) in LIVE_KEYS.into_iter().zip([TreeId::GLOBAL, location.level(), location])
            {
                if let Some(saved) = save.trees.iter().find(|saved| saved.key == key) {
                    live::read(world, world.library.load(id)?, saved)?;
                }
            }
            world.pose_models();
            Ok(())
        })?;
        Ok(game)
    }

    pub(super) fn describe_scummvm_save(&self, file: &[u8]) -> Result<Slot> {
        let (save, install) = (Save::read(file)?, &self.library.install);
        let global = install.tree(TreeId::GLOBAL)?;
        let name = &global.root().entry.name;
        if !save.trees.iter().any(|saved| saved.key == *name && fits(&global, saved)) {
            return Err(another_edition(install, name));
        }
        // ScummVM's own dialog writes UTF-8, and the game's menu the game's code page.
        let name =
            String::from_utf8(save.title).unwrap_or_else(|error| install.decode(error.as_bytes()));
        let (saved_at, play_ms, thumbnail) =
            (save.saved_at, save.play_ms.into(), save.thumbnail.map(Arc::new));
        Ok(Slot { name, saved_at, play_ms, thumbnail, ..Slot::default() })
    }
}
