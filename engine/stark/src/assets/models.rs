//! Meshes, texture sets and skeletal anims.

use crate::format::asset::{self, Animation};
use crate::format::xrc::{Kind, Payload, subtype};
use crate::library::Library;
use crate::tree::{Anim, Mesh, Node, TextureSet};
use crate::visual::{Model, Prop, Textures};
use wayfarer_core::game::FaultKind;
use wayfarer_core::{Error, Result};

fn file_of(node: Node<'_>) -> &[u8] {
    match &node.entry.payload {
        Payload::File(file) => file,
        _ => &[],
    }
}

fn read_textures(node: Node, file: &[u8]) -> Result<Textures> {
    node.tree.files.parse(file, |bytes| Ok(Textures::new(&asset::TextureSet::read(bytes)?)))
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
            let report = |error: Error| {
                let cause = format!("{error}; used the original");
                self.fault_of_kind(FaultKind::from(&error), set.node, cause);
            };
            let zip = || {
                set.tree.files.vfs.open_archive([file, b".zip"].concat()).map_err(report).ok()?
            };
            let archive = self.install.reading.replacements.then(zip).flatten();
            let replacement = archive.map(|it| Textures::from_archive(&it, report));
            let original = read_textures(set.node, file);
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
                read_textures(anim.node, &anim.data.file)
                    .map_err(|error| self.failure(anim.node, error))
                    .ok(),
            ))
        };
        (anim.subtype == subtype::ANIM_PROP).then(|| self.asset(anim.node, load))?
    }
}
