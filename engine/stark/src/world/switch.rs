//! Starting a game, ending it, and going from one location to another.

use super::{Occasion, Place, World};
use crate::assets::Ground;
use crate::format::xrc::{self, Reference, activity};
use crate::state::{Entry, Story};
use crate::tree::{Item, Node, Tree, TreeId};
use wayfarer_core::game::Request;

/// How many locations stay in memory after a change: the new one and the one just left.
const KEPT_VISITS: usize = 2;

impl<'d> World<'d> {
    /// Forgets the play-through, and all of the interface that belongs to it.
    pub fn end_story(&mut self) {
        self.state.resident.retain(|tree| tree.id.is_interface());
        self.state.sounds.retain(|playing| playing.sound.tree.is_interface());
        self.state.story = Story::default();
        self.state.done_ahead.clear();
        let ui = &mut self.state.ui;
        (ui.inventory, ui.action_menu, ui.options) = Default::default();
        (ui.pulse_ms, ui.new_item, ui.new_page_ms, ui.paused) = Default::default();
    }

    /// Starts a play-through in a location. Fails, with a fault, if that cannot be loaded.
    pub fn begin_story(&mut self, location: TreeId) -> bool {
        self.end_story();
        self.request(location)
    }

    pub fn set_chapter(&mut self, chapter: i32) {
        if let Some(variable) = self.view().global().and_then(Tree::chapter) {
            self.edit(variable).integer = chapter;
        }
    }

    /// Loads a location now; the switch to it is made at the start of the next tick.
    pub fn request(&mut self, location: TreeId) -> bool {
        let loaded =
            [TreeId::Root, TreeId::GLOBAL, location].into_iter().all(|id| self.load(id).is_some());
        if loaded {
            self.state.story.destination = Some(location);
            self.fast_forward = false;
        } else {
            self.stay(location);
        }
        loaded
    }

    /// Says why a location cannot be entered, as when a disc was left out of the copy. The script
    /// that led there has ended, so the player gets back the picture, and control to save with.
    fn stay(&mut self, location: TreeId) {
        let mut errors = [location.level(), location].into_iter().map(|id| self.library.load(id));
        let is_new =
            |error: &String| self.library.faults().iter().all(|known| known.text != *error);
        if let Some(error) = errors.find_map(|tree| Some(tree.err()?.to_string())).filter(is_new) {
            let problem = format!("This copy of the game is incomplete or damaged: {error}");
            self.host.requests.push(Request::Problem(problem));
        }
        self.set_interactive(true);
        if let Some(own) = self.location_mut() {
            (own.brightness, own.fade_step) = (1.0, 0.0);
        }
    }

    pub fn go_to(&mut self, location: TreeId, bookmark: &Reference, direction: i32) {
        if self.request(location) {
            let entry = Entry { bookmark: bookmark.clone(), direction };
            self.state.story.entry = (!bookmark.is_none()).then_some(entry);
        }
    }

    pub fn open_close_up(&mut self, location: TreeId) {
        if let (Some(here), true) = (self.state.story.location(), self.request(location)) {
            self.state.story.close_ups.push((here, self.state.ui.inventory.open));
            self.open_inventory(false);
        }
    }

    pub fn leave_close_up(&mut self, command: Node) {
        let Some((location, inventory_open)) = self.state.story.close_ups.pop() else {
            return self.library.out_of_context(command, "there is no close-up to return from");
        };
        self.request(location);
        self.open_inventory(inventory_open);
    }

    /// Makes the switch that was requested, if any.
    pub fn switch_location(&mut self) {
        let Some(target) = self.state.story.destination.take().and_then(|id| self.load(id)) else {
            return;
        };
        let old = self.view().location();
        let level_differs = old.is_none_or(|old| old.id.level() != target.id.level());
        if let Some(old) = old {
            if let Some(level) = self.view().level().filter(|_| level_differs) {
                self.leave(level);
            }
            self.leave(old);
            self.release_characters();
        }
        self.abandon_dialog();
        self.state.story.talk.subtitle = None;
        self.close_action_menu();

        self.state.story.visits.push(target.id);
        self.enter(target);
        self.place_player(target);
        if let Some(level) = self.view().level().filter(|_| level_differs) {
            self.start_enter_scripts(level);
        }
        self.start_enter_scripts(target);

        if self.state.story.destination.take().is_some() {
            let cause =
                "an enter or exit script asked for another location before it had waited; ignored";
            self.library.fault(target.root(), cause);
            self.link_current_items();
        }
        let visits = &mut self.state.story.visits;
        visits.drain(..visits.len().saturating_sub(KEPT_VISITS));
        let visits = visits.clone();
        self.unload(|id| match id {
            TreeId::Level(0) | TreeId::Root | TreeId::Static | TreeId::Menu(_) => true,
            _ => visits.iter().any(|visit| *visit == id || visit.level() == id),
        });
    }

    /// Ties the characters of the current trees to a location that has just become current.
    pub fn enter(&mut self, location: &'d Tree) {
        for tree in self.view().ticked_trees().collect::<Vec<_>>() {
            tree.all::<xrc::Item>().for_each(|item| self.enter_item(item));
        }
        let own = &mut self.tree_state(location).location;
        (own.brightness, own.fade_step) = (1.0, 0.0);
        self.state.ui.still_ms = 0;
        let template = self.view().global().and_then(Tree::player_template);
        let player = template
            .filter(|_| location.layer_3d().is_some())
            .and_then(|it| self.view().instance(it));
        self.state.story.player = player.map(|player| player.id());
        self.cut_blends();
    }

    pub fn enter_item(&mut self, item: Item<'d>) {
        let template = self.link_to_template(item);
        if item.is_model() {
            if let Some(stock) = template.and_then(|template| self.view().stock_hierarchy(template))
            {
                self.set_hierarchy(item, stock);
            }
            self.set_activity(item, activity::IDLE);
        }
    }

    fn leave(&mut self, tree: &'d Tree) {
        tree.all().for_each(|script| _ = self.offer(script, Occasion::Exit));
        self.stop_sounds_of(tree.id);
    }

    fn release_characters(&mut self) {
        for tree in self.view().ticked_trees().collect::<Vec<_>>() {
            self.stop_speeches(|speaking| speaking.speech.tree == tree.id);
            for model in tree.models() {
                self.end_stride(model);
                self.drop_action(model);
                self.unselect_anim(model);
            }
        }
    }

    fn place_player(&mut self, location: &'d Tree) {
        let Some(player) = self.view().player() else { return };
        let entry = self.state.story.entry.take().and_then(|Entry { bookmark, direction }| {
            Some((self.place(location.root(), &bookmark)?, direction))
        });
        if let Some((place, direction)) = entry {
            self.put(player, place);
            self.edit(player).heading = self.view().heading_for(direction);
        } else if self.get(player).face <= 0 {
            // ScummVM cannot tell face 0 from "never placed", and the game is known to work so.
            let first = self.view().ground().and_then(|(Ground { floor, .. }, _)| {
                // A placeholder has no centre.
                (0..floor.face_count()).find_map(|face| Some((floor.centre(face)?, face as i32)))
            });
            if let Some((position, face)) = first {
                self.put(player, Place { position, face });
            }
        }
        self.snap_scroll(location);
    }

    fn start_enter_scripts(&mut self, tree: &'d Tree) {
        tree.all().for_each(|script| self.rewind(script));
        tree.all().for_each(|script| _ = self.offer(script, Occasion::Enter));
    }
}
