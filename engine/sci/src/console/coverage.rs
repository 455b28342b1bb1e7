//! Which rooms a play has entered, and which scripts it has had loaded.

use super::listings;
use crate::data::Data;
use crate::resource::Kind;
use crate::vm::Heap;
use std::collections::BTreeSet;
use wayfarer_core::game::{Content, ContentKind};

#[derive(Default)]
pub struct Reached {
    rooms: BTreeSet<u16>,
    scripts: BTreeSet<u16>,
}

impl Reached {
    pub fn note(&mut self, heap: &Heap) {
        self.rooms.insert(heap.room_number());
        self.scripts.extend(heap.loaded_scripts());
    }

    pub fn among_all(&self, data: &Data) -> Vec<(Content, bool)> {
        let rooms = listings::rooms(data).into_iter().map(|(number, name)| {
            let name = format!("{number} {name}");
            (Content { kind: ContentKind::Place, name }, self.rooms.contains(&number))
        });
        let scripts = data.resources.list(Kind::Script).into_iter().map(|number| {
            let name = number.to_string();
            (Content { kind: ContentKind::Script, name }, self.scripts.contains(&number))
        });
        rooms.chain(scripts).collect()
    }
}
