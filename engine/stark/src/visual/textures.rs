//! Texture sets, and which texture a material shows.

use crate::format::asset::{Dds, TextureSet};
use glam::Vec3;
use std::collections::BTreeMap;
use std::sync::Arc;
use wayfarer_core::Error;
use wayfarer_core::gfx::{Batch, Picture, Texture, Triangles};
use wayfarer_core::text::CodePage;
use wayfarer_core::vfs::{Archive, name};

/// Textures by name, in any letter case.
#[derive(Clone, Debug, Default)]
pub struct Textures(BTreeMap<String, Arc<Texture>>);

impl Textures {
    pub fn new(set: &TextureSet) -> Self {
        Self::with(set, |_| None)
    }

    /// A set in which the pictures that `replacement` gives stand for the textures of their names.
    pub fn with(set: &TextureSet, replacement: impl Fn(&str) -> Option<Picture>) -> Self {
        let halved = |it: &Picture| {
            (it.width().min(it.height()) > 1).then(|| it.resized(it.width() / 2, it.height() / 2))
        };
        let mut textures = Self::default();
        for (name, levels) in set.pictures() {
            let texture = match replacement(name) {
                Some(picture) => Texture::new(std::iter::successors(Some(picture), halved)),
                None => Texture::new(levels),
            };
            textures.insert(name, texture);
        }
        textures
    }

    /// A mod's replacement for a set: each `NAME.dds` in the archive stands for `NAME.bmp`.
    /// Whatever cannot be used goes to `report`.
    pub fn from_archive(archive: &Archive, mut report: impl FnMut(Error)) -> Self {
        let mut has_dds = false;
        let mut textures = Self::default();
        for member in archive.members() {
            let file_name = member.name().rsplit(|byte| b"/\\".contains(byte)).next();
            let stem = file_name.and_then(|file_name| name::strip_suffix(file_name, ".dds"));
            // A ZIP file made on a Mac has a `._NAME` of attributes for each member.
            let Some(stem) = stem.filter(|stem| !stem.starts_with(b"._")) else { continue };
            has_dds = true;
            match member.read().and_then(|bytes| Dds::read(&bytes)) {
                Ok(dds) => {
                    textures
                        .insert(&format!("{}.bmp", texture_name(stem)), Texture::new(dds.levels));
                }
                Err(error) => {
                    report(error.within(name::display(member.name())).within(archive.name()))
                }
            }
        }
        if !has_dds {
            report(Error::invalid("it holds no DDS file").within(archive.name()));
        }
        textures
    }

    /// Takes from the original what a mod lacks. Faces are not mixed, since they have the closed
    /// mouth to fall back on.
    pub fn fill_from(&mut self, original: Self) {
        if self.get("i.bmp").is_none() {
            for (name, texture) in original.0 {
                self.0.entry(name).or_insert(texture);
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn get(&self, name: &str) -> Option<&Arc<Texture>> {
        self.0.get(&name.to_lowercase())
    }

    /// In a set of faces, the one for a lip-sync shape, or else the closed mouth.
    pub fn face(&self, shape: u8) -> Option<&Arc<Texture>> {
        self.get(&format!("{}.bmp", char::from(shape))).or_else(|| self.get("i.bmp"))
    }

    pub fn size_in_bytes(&self) -> usize {
        self.0.values().map(|texture| texture.size_in_bytes()).sum()
    }

    fn insert(&mut self, name: &str, texture: Texture) {
        self.0.entry(name.to_lowercase()).or_insert_with(|| Arc::new(texture));
    }
}

/// ZIP tools spell the æ in one of Emma's textures in UTF-8 or in code page 437.
fn texture_name(stem: &[u8]) -> String {
    match str::from_utf8(stem) {
        Ok(name) => name.into(),
        Err(_) => CodePage::Windows1252.decode(stem).replace('\u{2018}', "æ"),
    }
}

/// What a model is covered with.
#[derive(Clone, Copy, Debug, Default)]
pub struct Skin<'a> {
    pub textures: Option<&'a Textures>,
    /// From [`Textures::face`], while the figure speaks.
    pub face: Option<&'a Arc<Texture>>,
}

/// The triangles of one material, which use a run of the mesh's vertices.
#[derive(Debug)]
pub(super) struct Part {
    pub vertices: std::ops::Range<usize>,
    pub triangles: Triangles,
    pub texture: String,
    pub colour: Vec3,
    pub is_face: bool,
}

impl Part {
    /// The part's batch, and what its light is multiplied by.
    pub fn batch(&self, skin: Skin) -> (Batch, Vec3) {
        let face = skin.face.filter(|_| self.is_face);
        let texture = face.or_else(|| skin.textures?.get(&self.texture)).cloned();
        let tint = if texture.is_some() { Vec3::ONE } else { self.colour };
        (Batch { triangles: Arc::clone(&self.triangles), texture }, tint)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn emmas_texture_is_found_however_it_is_spelled() {
        for stem in [b"pupp\x91r".as_slice(), b"pupp\xe6r", "puppær".as_bytes()] {
            assert_eq!(texture_name(stem), "puppær");
        }
    }
}
