//! Which locations and scripts a play has reached.

use super::atlas::Atlas;
use crate::tree::{Id, TreeId};
use crate::world::View;
use std::collections::BTreeSet;
use wayfarer_core::game::{Content, ContentKind};

#[derive(Clone, Default)]
pub struct Reached {
    pub locations: BTreeSet<TreeId>,
    pub scripts: BTreeSet<Id>,
}

impl Reached {
    /// Every location and script of the game, and whether it is among these.
    pub fn among_all(&self, view: View) -> Vec<(Content, bool)> {
        let Ok(atlas) = Atlas::read(view) else { return Vec::new() };
        let roots = self.locations.iter().filter_map(|id| Some(atlas.tree(*id)?.root().id()));
        let reached = roots.chain(self.scripts.iter().copied());
        let numbers: BTreeSet<u32> = reached.filter_map(|id| atlas.number(id)).collect();
        (atlas.contents.into_iter().zip(0..))
            .filter(|(content, _)| matches!(content.kind, ContentKind::Place | ContentKind::Script))
            .map(|(content, number)| (content, numbers.contains(&number)))
            .collect()
    }
}
