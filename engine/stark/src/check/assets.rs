//! Decodes whatever a resource names.

use super::Findings;
use crate::format::xrc::{Kind, Payload, subtype};
use crate::library::Library;
use crate::tree::{Anim, Image, Node};
use wayfarer_core::Result;
use wayfarer_core::video::Video;

/// The library records what it cannot read.
pub(super) fn check(library: &Library, node: Node, findings: &mut Findings) -> Option<()> {
    let report = |result: Result<()>| result.unwrap_or_else(|error| library.failure(node, error));
    let what = match (node.kind, &node.payload) {
        (_, Payload::Unknown(_)) => "resources of unknown type",
        (Kind::IMAGE, _) => {
            let image: Image = node.typed()?;
            _ = (library.picture(image), library.effect(image));
            "pictures"
        }
        (Kind::SOUND, _) => {
            report(library.samples(node.typed()?).and_then(|sound| sound.samples()).map(drop));
            "sounds"
        }
        (Kind::BONES_MESH, _) => {
            library.model(node.typed()?);
            "models"
        }
        (Kind::TEXTURE_SET, _) => {
            library.textures(node.typed()?);
            "texture sets"
        }
        (Kind::FLOOR, _) => {
            library.ground(node.typed()?);
            "floors"
        }
        (_, Payload::Fmv(video)) => {
            findings.videos.insert(video.file.clone());
            return None;
        }
        (Kind::ANIM, _) if node.subtype != subtype::ANIM_IMAGES => {
            let anim: Anim = node.typed()?;
            _ = (library.motion(anim), library.prop(anim));
            if let Some(clip) = library.clip(anim) {
                report(
                    [&clip.original]
                        .into_iter()
                        .chain(&clip.replacement)
                        .try_for_each(Video::verify),
                );
            }
            "animations"
        }
        _ => return None,
    };
    findings.count(what);
    Some(())
}
