//! Loading trees with their stored state, and storing it again when they are unloaded.

use super::World;
use crate::format::xrc;
use crate::state::{Changes, ItemState, Part, TreeState};
use crate::tree::{Id, Item, Tree, TreeId};
use std::sync::Arc;

impl<'d> World<'d> {
    /// Makes a tree resident, and a location's level before it.
    pub fn load(&mut self, id: TreeId) -> Option<&'d Tree> {
        if id.level() != id {
            self.load(id.level())?;
        }
        let tree = self.library.tree(id)?;
        self.tree_state(tree);
        Some(tree)
    }

    /// Loads a tree that play is not going to, whose figures must not stand in for the current ones.
    pub(super) fn load_aside(&mut self, id: TreeId) -> Option<&'d Tree> {
        self.view().resident(id).or_else(|| {
            let tree = self.load(id);
            self.link_current_items();
            tree
        })
    }

    /// Gives the templates back to the current location, after another has been loaded.
    pub(super) fn link_current_items(&mut self) {
        for tree in self.view().ticked_trees().collect::<Vec<_>>() {
            // Nothing is loaded here, or a template in a missing archive would be sought without end.
            tree.all().for_each(|item| _ = self.link_to_loaded_template(item));
        }
    }

    #[inline]
    pub fn tree_state(&mut self, tree: &'d Tree) -> &mut TreeState {
        let position = self.state.resident.iter().position(|state| state.id == tree.id);
        let position = position.unwrap_or_else(|| self.admit(tree));
        &mut self.state.resident[position]
    }

    #[cold]
    fn admit(&mut self, tree: &'d Tree) -> usize {
        let stored = &mut self.state.story.stored;
        let changes =
            stored.contains_key(&tree.id).then(|| Arc::make_mut(stored).remove(&tree.id)).flatten();
        let position = self.state.resident.len();
        self.state
            .resident
            .push(TreeState::new(tree, changes.as_deref().unwrap_or(&Changes::default())));
        for anim in tree.stock_anims() {
            self.edit(anim).users += 1;
            self.wake_anim(anim);
        }
        for item in tree.all::<xrc::Item>() {
            self.link_up(item, changes.is_some());
        }
        position
    }

    /// Sets up the items that a rebuilt game has and its save had not, and those whose anims it
    /// no longer has. The save of an unchanged game needs nothing.
    pub fn fix_after_rebuild(&mut self) {
        let resident: Vec<_> = self.state.resident.iter().map(|tree| tree.id).collect();
        for tree in resident.into_iter().filter_map(|id| self.library.loaded(id)) {
            for item in tree.all::<xrc::Item>() {
                let state = self.get(item);
                let is_gone = |id: Option<Id>| {
                    id.is_some_and(|id| {
                        self.library
                            .loaded(id.tree)
                            .is_some_and(|tree| tree.by_key(id.key).is_none())
                    })
                };
                if [state.hierarchy, state.selected, state.action].into_iter().any(is_gone) {
                    let hierarchy = state
                        .hierarchy
                        .filter(|id| !is_gone(Some(*id)))
                        .or(ItemState::initial(item).hierarchy);
                    let state = self.edit(item);
                    (state.hierarchy, state.selected, state.action, state.linked) =
                        (hierarchy, None, None, false);
                }
                if !self.get(item).linked {
                    self.link_up(item, false);
                    if item.is_model() && self.state.story.location() == Some(tree.id) {
                        self.enter_item(item);
                    }
                }
            }
        }
    }

    fn link_up(&mut self, item: Item<'d>, was_stored: bool) {
        self.edit(item).linked = true;
        self.link_to_template(item);
        if item.is_template() {
            return;
        }
        let state = self.get(item);
        if let Some(action) = self.find(state.action) {
            self.apply_anim(item, action);
        } else if was_stored || (state.enabled && !item.is_model()) {
            // As in ScummVM, a stored item gets its anim back even while it is disabled.
            self.edit(item).action = None;
            self.select_anim(item);
        }
    }

    /// Unloads every tree that `keep` refuses. The state of the world's trees is stored.
    pub fn unload(&mut self, keep: impl Fn(TreeId) -> bool) {
        let leaving: Vec<_> =
            self.state.resident.iter().map(|tree| tree.id).filter(|&id| !keep(id)).collect();
        for tree in leaving.into_iter().rev().filter_map(|id| self.library.loaded(id)) {
            let tables = &self.tree_state(tree).tables;
            let shown: Vec<Id> =
                tables.items.iter().flat_map(|it| [it.selected, it.action]).flatten().collect();
            if !tree.id.is_interface() {
                let changes = Arc::new(tables.lasting_changes(&tree.initial));
                Arc::make_mut(&mut self.state.story.stored).insert(tree.id, changes);
                // A menu's click sound plays on after its screen has closed.
                self.stop_sounds_of(tree.id);
            }
            shown.into_iter().for_each(|anim| self.release_anim(Some(anim)));
            self.state.story.talk.speaking.retain(|speaking| speaking.speech.tree != tree.id);
            self.state.resident.retain(|state| state.id != tree.id);
        }
    }
}
