//! The order of things within one tick: input, the rules, and then the interface.

use crate::format::xrc::Kind;
use crate::tree::TreeId;
use crate::world::{Trail, World};

/// The most world ticks that one press of the skip key runs.
const SKIPPED_TICKS: usize = 100;

impl World<'_> {
    pub fn tick(&mut self) {
        let (was_paused, world_ran) =
            (self.state.ui.paused, std::mem::take(&mut self.state.world_ran));
        self.advance_sounds(|tree| if tree.is_interface() { !was_paused } else { world_ran });
        self.host.trail.items.clear();
        self.host.trail.scroll = None;
        for input in std::mem::take(&mut self.state.inputs) {
            self.handle(input);
        }
        if self.state.ui.paused {
            return;
        }
        self.obey_order();
        self.switch_location();
        if self.state.story.ending {
            self.quit_to_menu();
        }
        self.advance_video();
        self.load_open_menu();
        if self.view().shows_game() {
            self.steer();
            self.run_world();
            self.update_talk();
            self.update_game_screen();
            self.pose_models();
        } else {
            self.update_menu();
        }
        if let Some(interface) = self.library.loaded(TreeId::Static) {
            self.tick_tree(interface, |node| node.kind != Kind::ITEM);
        }
    }

    fn run_world(&mut self) {
        self.state.world_ran = true;
        self.tick_world();
        for _ in 1..SKIPPED_TICKS {
            // A queued line starts at the end of this tick, and the player should hear it.
            if !self.fast_forward
                || self.state.story.talk.queued.is_some()
                || self.state.story.ending
            {
                break;
            }
            self.advance_sounds(|tree| !tree.is_interface());
            self.host.trail = Trail::default();
            self.tick_world();
        }
    }
}
