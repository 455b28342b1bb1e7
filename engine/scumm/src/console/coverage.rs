//! Which rooms a play has entered, and which scripts it has started.

use super::scripts;
use crate::dialog::readable;
use crate::game::Scumm;
use crate::resource::Kind;
use crate::vm::slots::Code;
use std::collections::BTreeSet;
use wayfarer_core::game::{Content, ContentKind};

#[derive(Clone, Default)]
pub struct Reached {
    pub rooms: BTreeSet<u8>,
    pub scripts: BTreeSet<Code>,
}

impl Reached {
    pub fn among_all(&self, game: &Scumm) -> Vec<(Content, bool)> {
        let rooms = game.data.numbers(Kind::Room).into_iter().map(|number| {
            let name = readable(game.data.index.room_name(number as u8).unwrap_or_default());
            let name = format!("{number} {name}").trim_end().into();
            (Content { kind: ContentKind::Place, name }, self.rooms.contains(&(number as u8)))
        });
        let scripts = scripts::all(game).into_iter().map(|code| {
            let name = scripts::word(code);
            (Content { kind: ContentKind::Script, name }, self.scripts.contains(&code))
        });
        rooms.chain(scripts).collect()
    }
}
