//! All that a game shows as text.

use crate::format::xrc::{Kind, Payload, subtype};
use crate::install::Install;
use crate::tree::{Image, Node};
use wayfarer_core::translation::Catalogue;

/// A tree that cannot be read has no texts.
pub fn catalogue(install: &Install) -> Catalogue {
    let mut catalogue = Catalogue::default();
    for tree in install.tree_ids().into_iter().filter_map(|id| install.tree(id).ok()) {
        let place = tree.files.archive_name();
        for text in tree.nodes().filter_map(text_of) {
            catalogue.add(&place, &install.decode(text));
        }
    }
    install.texts.list(&mut catalogue);
    catalogue
}

fn text_of(node: Node<'_>) -> Option<&[u8]> {
    let name = &node.entry.name[..];
    match (&node.entry.payload, node.kind) {
        (Payload::Speech(speech), _) => Some(&speech.text),
        (Payload::Image(image), _) => {
            node.typed().filter(|it: &Image| !it.is_effect()).map(|_| &image.text[..])
        }
        (Payload::PatTable(_), _) | (_, Kind::STRING) => Some(name),
        // An item that has no action table is called by its own name.
        (Payload::Item(_), _) if node.children_of(Kind::PAT_TABLE).next().is_none() => {
            (node.subtype == subtype::ITEM_INVENTORY).then_some(name)
        }
        // The rest are the diary's: videos, the titles of conversations, and speakers.
        (Payload::Fmv(video), _) => video.add_to_diary.then_some(name),
        (Payload::Dialog(_), _) => Some(&node.parent()?.entry.name),
        (_, Kind::KNOWLEDGE) => (node.parent() == node.tree.persons()).then_some(name),
        _ => None,
    }
}
