//! Meshes, texture sets and skeletal anims.

use crate::format::asset::{self, Animation};
use crate::format::xrc::{Kind, Payload, subtype};
use crate::library::Library;
use crate::tree::{Anim, Files, Mesh, Node, TextureSet, with_extension};
use crate::visual::{Model, Prop, Textures};
use wayfarer_core::{Error, Result};

fn file_of(node: Node<'_>) -> &[u8] {
    match &node.entry.payload {
        Payload::File(file) => file,
        _ => &[],
    }
}

/// The path at which a layer can supply one texture of a set.
pub fn texture_path(files: &Files, set: &[u8], texture: &str) -> Vec<u8> {
    let file = with_extension(texture.as_bytes(), ".png");
    files.member_path(&[with_extension(set, "/"), file].concat())
}

impl<'d> Mesh<'d> {
    /// The sibling with fewer triangles, or else this mesh.
    #[must_use]
    pub fn low_detail(self) -> Self {
        let name = [&self.name[..], b"_LO_RES"].concat();
        let siblings =
            self.parent().into_iter().flat_map(|parent| parent.children_of(Kind::BONES_MESH));
        siblings.filter(|sibling| sibling.name == name).find_map(Node::typed).unwrap_or(self)
    }
}

impl Library {
    fn read_textures(&self, node: Node, file: &[u8]) -> Result<Textures> {
        let files = &node.tree.files;
        let replacement = |name: &str| {
            let found = files.vfs.find(texture_path(files, file, name))?;
            self.or_original(node, self.read_replacement(files, &found))
        };
        files.parse(file, |bytes| Ok(Textures::with(&asset::TextureSet::read(bytes)?, replacement)))
    }

    pub fn model<'d>(&self, mesh: Mesh<'d>) -> Option<&'d Model> {
        self.asset(mesh.node, || {
            mesh.tree
                .files
                .parse(file_of(mesh.node), |bytes| Ok(Model::new(&asset::Model::read(bytes)?)))
        })
    }

    /// A mod replaces the textures of a set with a ZIP of DDS files in its top folder.
    pub fn textures<'d>(&self, set: TextureSet<'d>) -> Option<&'d Textures> {
        self.asset(set.node, || {
            let file = file_of(set.node);
            let report = |error: Error| _ = self.or_original::<()>(set.node, Err(error));
            let zip = || {
                set.tree.files.vfs.open_archive([file, b".zip"].concat()).map_err(report).ok()?
            };
            let archive = self.install.reading.replacements.then(zip).flatten();
            let replacement = archive.map(|it| Textures::from_archive(&it, report));
            let original = self.read_textures(set.node, file);
            let Some(mut textures) = replacement.filter(|it| !it.is_empty()) else {
                return original;
            };
            textures.fill_from(original.unwrap_or_default());
            Ok(textures)
        })
    }

    /// The keys of a skeletal anim.
    #[inline]
    pub fn motion<'d>(&self, anim: Anim<'d>) -> Option<&'d Animation> {
        let load = || anim.tree.files.parse(&anim.data.file, Animation::read);
        (anim.subtype == subtype::ANIM_SKELETAL).then(|| self.asset(anim.node, load))?
    }

    /// The mesh and textures of a prop anim.
    pub fn prop<'d>(&self, anim: Anim<'d>) -> Option<&'d (Prop, Option<Textures>)> {
        let load = || {
            let file =
                anim.data.mesh_files.first().ok_or_else(|| Error::invalid("it names no mesh"))?;
            let prop =
                anim.tree.files.parse(file, |bytes| Ok(Prop::new(&asset::Prop::read(bytes)?)))?;
            Ok((
                prop,
                self.read_textures(anim.node, &anim.data.file)
                    .map_err(|error| self.failure(anim.node, error))
                    .ok(),
            ))
        };
        (anim.subtype == subtype::ANIM_PROP).then(|| self.asset(anim.node, load))?
    }
}
