//! Which animations and textures go with which model, among the files of one archive or folder.
//! The resource tree says so; without one, names and bone counts have to do.

use super::{Item, split_folder, stem};
use std::collections::BTreeMap;
use std::sync::OnceLock;
use wayfarer_core::Result;
use wayfarer_core::gfx::Picture;
use wayfarer_core::vfs::name;
use wayfarer_stark::format::asset::{Animation, Model, TextureSet};
use wayfarer_stark::format::xrc::{Kind, Payload, Resource, Xrc};

/// Reads the neighbours when a model first asks. One that is damaged is left out here, and
/// reported when its own turn comes.
pub struct Kit<'a> {
    neighbours: &'a [Item<'a>],
    parts: OnceLock<Parts>,
}

/// Everything is under its file's name in lower case.
type ByName<T> = BTreeMap<Vec<u8>, T>;

struct Parts {
    bone_counts: ByName<usize>,
    animations: ByName<Animation>,
    texture_sets: ByName<TextureSet>,
    /// For each mesh that a tree names, the files named with it, the nearest first.
    companions: ByName<Vec<Vec<u8>>>,
}

/// Texture sets in the order in which to search them.
pub struct Textures<'a>(Vec<&'a TextureSet>);

impl Textures<'_> {
    pub fn find(&self, name: &str) -> Option<Picture> {
        self.0.iter().flat_map(|set| &set.palettes).find_map(|palette| {
            let texture = palette.textures.iter().find(|it| it.name.eq_ignore_ascii_case(name))?;
            texture.pictures(palette).into_iter().next()
        })
    }
}

impl<'a> Kit<'a> {
    pub fn new(neighbours: &'a [Item<'a>]) -> Self {
        Self { neighbours, parts: OnceLock::new() }
    }

    pub fn animations(&self, model: &[u8]) -> Vec<(String, &Animation)> {
        let parts = self.parts();
        let titled =
            |(file, animation): (&[u8], _)| (name::display(stem(file)).into_owned(), animation);
        parts.animations_of(&model.to_ascii_lowercase()).into_iter().map(titled).collect()
    }

    /// Whether an animation goes into the file of some model.
    pub fn is_used(&self, animation: &[u8]) -> bool {
        let parts = self.parts();
        let mut used = parts.bone_counts.keys().flat_map(|model| parts.animations_of(model));
        used.any(|(file, _)| file.eq_ignore_ascii_case(animation))
    }

    pub fn textures(&self, mesh: &[u8]) -> Textures<'_> {
        let Parts { texture_sets, companions, .. } = self.parts();
        let named = companions.get(&mesh.to_ascii_lowercase()).into_iter().flatten();
        let own_name = stem(mesh).to_ascii_lowercase();
        let alike = texture_sets.keys().filter(|file| file.starts_with(&own_name));
        let named = named.chain(alike).filter_map(|file| texture_sets.get(file));
        Textures(named.chain(texture_sets.values()).collect())
    }

    fn parts(&self) -> &Parts {
        self.parts.get_or_init(|| {
            let mut companions = ByName::new();
            for xrc in self.read_all(".xrc", Xrc::read).values() {
                find_companions(&xrc.root, None, &mut companions);
            }
            Parts {
                bone_counts: self.read_all(".cir", |bytes| Ok(Model::read(bytes)?.bones.len())),
                animations: self.read_all(".ani", Animation::read),
                texture_sets: self.read_all(".tm", TextureSet::read),
                companions,
            }
        })
    }

    fn read_all<T>(&self, ending: &str, read: impl Fn(&[u8]) -> Result<T>) -> ByName<T> {
        let items = self.neighbours.iter().filter(|item| name::ends_with(item.name(), ending));
        let values = items.filter_map(|item| {
            let value = read(&item.open().ok()?.read_all().ok()?).ok()?;
            Some((split_folder(item.name()).1.to_ascii_lowercase(), value))
        });
        values.collect()
    }
}

impl Parts {
    fn animations_of(&self, model: &[u8]) -> Vec<(&[u8], &Animation)> {
        let belongs = |file: &Vec<u8>, animation: &Animation| match self.companions.get(model) {
            Some(named) => named.contains(file),
            None => self.bone_counts.get(model) == Some(&animation.tracks.len()),
        };
        let own = self.animations.iter().filter(|(file, animation)| belongs(file, animation));
        own.map(|(file, animation)| (&file[..], animation)).collect()
    }
}

fn find_companions(node: &Resource, item: Option<&Resource>, found: &mut ByName<Vec<Vec<u8>>>) {
    let item = if node.kind == Kind::ITEM { Some(node) } else { item };
    for child in &node.children {
        match &child.payload {
            Payload::File(mesh) if child.kind == Kind::BONES_MESH => {
                let files = found.entry(mesh.to_ascii_lowercase()).or_default();
                [node].into_iter().chain(item).for_each(|owner| files_beneath(owner, files));
            }
            Payload::Anim(anim) => {
                for mesh in &anim.mesh_files {
                    files_beneath(child, found.entry(mesh.to_ascii_lowercase()).or_default());
                }
            }
            _ => find_companions(child, item, found),
        }
    }
}

fn files_beneath(node: &Resource, files: &mut Vec<Vec<u8>>) {
    match &node.payload {
        Payload::File(file) => files.push(file.to_ascii_lowercase()),
        Payload::Anim(anim) => files.push(anim.file.to_ascii_lowercase()),
        _ => {}
    }
    let (near, far): (Vec<_>, Vec<_>) = node.children.iter().partition(|it| it.children.is_empty());
    near.into_iter().chain(far).for_each(|child| files_beneath(child, files));
}
