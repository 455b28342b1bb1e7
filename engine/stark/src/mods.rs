//! Which files of a mod a Stark game reads.

use crate::assets::{self, small_video};
use crate::format::asset::TextureSet;
use crate::format::xrc::{Kind, Payload, subtype};
use crate::library::Library;
use crate::tree::{self, Files, Node, Tree, with_extension};
use std::collections::BTreeMap;
use wayfarer_core::gfx::{Alpha, Picture};
use wayfarer_core::vfs::{Demand, Found, Slot};
use wayfarer_core::video::Video;
use wayfarer_core::{Result, translation};

/// Files that a game reads if they are there.
const OPTIONAL: [&str; 3] = ["gui.ini", "language.ini", translation::FILE];

pub fn demand(library: &Library) -> Demand<'static> {
    let install = &library.install;
    let mut demand = Demand::new(&install.vfs);
    demand.may_ask = |key| {
        OPTIONAL.iter().any(|name| name.as_bytes() == key)
            || (key.starts_with(b"fonts/") && key.ends_with(b".ttf"))
    };
    if !demand.has_mods() {
        return demand;
    }
    for id in install.tree_ids() {
        let path = install.archive_path(id).unwrap_or_default();
        let pak = with_extension(&path, ".pak");
        for name in [path, pak] {
            demand.slots.push(slot(install.vfs.find(&name), [name], opens));
        }
        if let Ok(tree) = install.tree(id) {
            demand.slots.extend(slots_of(library, &tree));
        }
    }
    demand
}

fn slot(
    winner: Option<Found>,
    names: impl Into<Vec<Vec<u8>>>,
    read: fn(&Found) -> Result<()>,
) -> Slot<'static> {
    Slot { names: names.into(), winner, read: Box::new(read) }
}

fn opens(found: &Found) -> Result<()> {
    found.open().map(drop)
}

fn is_picture(found: &Found) -> Result<()> {
    Picture::from_png(&found.open()?.read_all()?, Alpha::Straight).map(drop)
}

/// A file that is read under its own name.
fn plain(files: &Files, name: Vec<u8>) -> Slot<'static> {
    slot(files.vfs.find(&name), [name], opens)
}

fn slots_of(library: &Library, tree: &Tree) -> Vec<Slot<'static>> {
    let files = &tree.files;
    let paths = files.tree_paths();
    let is_tree = |found: &Found| tree::read_tree(&found.open()?).map(drop);
    let mut slots = vec![slot(files.vfs.topmost(&paths), paths.clone(), is_tree)];
    for archive in std::iter::once(&files.archive).chain(files.below()) {
        let members = archive.members().map(|member| files.member_path(member.name()));
        slots.extend(members.filter(|it| !paths.contains(it)).map(|it| plain(files, it)));
    }
    slots.extend(tree.nodes().filter_map(|node| named_by(library, node)).flatten());
    // Many resources can name one file.
    BTreeMap::from_iter(slots.into_iter().map(|it| (it.names.clone(), it))).into_values().collect()
}

fn named_by(library: &Library, node: Node) -> Option<Vec<Slot<'static>>> {
    let files = &node.tree.files;
    let member = |file: &[u8]| plain(files, files.member_path(file));
    let loose = |file: &[u8]| plain(files, files.loose_path(file));
    Some(match &node.entry.payload {
        Payload::Image(image) if node.subtype != subtype::IMAGE_TEXT => {
            let paths = files.stand_in_paths(&image.file, ".png");
            vec![slot(library.replacement(node.typed()?), paths, is_picture), member(&image.file)]
        }
        Payload::Sound(sound) => {
            let paths = files.stand_in_paths(&sound.file, ".wav");
            let is_wav = |found: &Found| assets::read_wav(found).map(drop);
            let wav = slot(assets::replacement_sound(node.typed()?), paths, is_wav);
            vec![wav, if sound.loose { loose(&sound.file) } else { member(&sound.file) }]
        }
        Payload::File(file) if node.kind == Kind::TEXTURE_SET => {
            let mut slots = textures(files, file);
            slots.push(plain(files, [file, &b".zip"[..]].concat()));
            slots
        }
        Payload::File(file) => vec![member(file)],
        Payload::Anim(anim) if node.subtype == subtype::ANIM_VIDEO => {
            let paths =
                [".bik", ".smk"].map(|it| files.loose_path(&with_extension(&anim.file, it)));
            let winner = paths.iter().find_map(|path| files.vfs.find(path));
            let is_video = |found: &Found| Video::open_keyed(found.open()?).map(drop);
            vec![slot(winner, paths, is_video), loose(&anim.file)]
        }
        Payload::Anim(anim) if node.subtype == subtype::ANIM_PROP => {
            let meshes = anim.mesh_files.iter().map(|file| member(file));
            meshes.chain(textures(files, &anim.file)).collect()
        }
        Payload::Anim(anim) if node.subtype == subtype::ANIM_SKELETAL => vec![member(&anim.file)],
        Payload::Fmv(video) => [&video.file, &small_video(&video.file)]
            .map(|file| plain(files, assets::video_path(file)))
            .into(),
        _ => return None,
    })
}

fn textures(files: &Files, file: &[u8]) -> Vec<Slot<'static>> {
    let mut slots = vec![plain(files, files.member_path(file))];
    if let Ok(set) = files.parse(file, TextureSet::read) {
        for (texture, _) in set.pictures() {
            let path = assets::texture_path(files, file, texture);
            slots.push(slot(files.vfs.find(&path), [path], is_picture));
        }
    }
    slots
}
