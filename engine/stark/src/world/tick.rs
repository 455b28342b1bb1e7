//! One tick of the world: every resource that has work, children before their parent.

use super::World;
use crate::format::xrc::Kind;
use crate::tree::{Node, Tree};

impl<'d> World<'d> {
    /// Ticks the global level, the current level and the current location.
    pub fn tick_world(&mut self) {
        self.state.story.ticks = self.state.story.ticks.saturating_add(1);
        for id in self.state.story.ticked_trees() {
            if let Some(tree) = self.library.loaded(id) {
                self.tick_tree(tree, |_| true);
            }
        }
        if let Some(location) = self.view().location() {
            self.tick_location(location);
        }
    }

    /// Ticks those resources of a tree that are awake and wanted.
    #[inline]
    pub fn tick_tree(&mut self, tree: &'d Tree, wanted: impl Fn(Node) -> bool) {
        let mut from = 0;
        while let Some(turn) = self.tree_state(tree).take_awake(from) {
            from = turn + 1;
            if let Some(node) = tree.at_turn(turn)
                && (!wanted(node) || self.tick_resource(node))
            {
                self.wake(node);
            }
        }
    }

    /// Returns whether the resource may have work in the next tick too.
    fn tick_resource(&mut self, node: Node<'d>) -> bool {
        match node.kind {
            Kind::SCRIPT => node.typed().is_some_and(|script| self.tick_script(script)),
            Kind::ITEM => node.typed().is_some_and(|item| self.tick_movement(item)),
            Kind::ANIM => node.typed().is_some_and(|anim| self.tick_anim(anim)),
            Kind::ANIM_SCRIPT => node.typed().is_some_and(|script| self.tick_anim_script(script)),
            Kind::SOUND => node.typed().is_some_and(|sound| self.tick_sound(sound)),
            Kind::SPEECH => node.typed().is_some_and(|speech| self.tick_speech(speech)),
            Kind::SCROLL => node.typed().is_some_and(|scroll| self.tick_scroll(scroll)),
            _ => false,
        }
    }
}
