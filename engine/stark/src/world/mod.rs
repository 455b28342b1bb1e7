//! The rules of play: scripts, items, movement, dialog and the lifetimes of trees.

mod anim;
mod collision;
mod commands;
mod dialog;
mod framing;
mod hotspot;
mod interface;
mod inventory;
mod item;
mod location;
mod movement;
mod outfit;
mod path;
mod projection;
mod residency;
mod script;
mod sound;
mod speech;
mod stock;
mod switch;
mod tick;
mod view;
mod walk;

pub use hotspot::Hotspot;
pub use location::{SCENE_SIZE, scroll_range};
pub use movement::{Place, Trail, bearing};
pub use script::{Occasion, suits};
pub use stock::Stock;
pub use view::View;

pub(crate) use projection::STILL;
pub(crate) use stock::{BankImage, BankSound};

use super::format::xrc::Reference;
use super::library::Library;
use super::state::{State, Stateful};
use super::tree::{Command, Id, Node, Record, Script, Typed, split};
use std::sync::Arc;
use wayfarer_core::game::{Request, Settings, Slot};

/// The length of a tick, in the type that most timers have.
pub const DT: i32 = wayfarer_core::game::TICK_MS as i32;

/// A game's data and state, borrowed together for one tick or one debug command.
pub struct World<'d> {
    pub library: &'d Library,
    pub state: &'d mut State,
    pub host: &'d mut Host,
    pub observer: Option<&'d mut dyn Observer>,
    /// The player asked to skip ahead, and nothing has happened yet that should be seen.
    pub fast_forward: bool,
    /// How deep scripts and dialogs have started one another within this tick.
    nesting: u32,
    /// How often they have done so since the outermost began.
    nested_starts: u32,
}

/// What a game has besides data and state. None of it is saved or hashed.
#[derive(Default)]
pub struct Host {
    pub settings: Settings,
    pub slots: Arc<[Slot]>,
    pub requests: Vec<Request>,
    /// Slots that the player chose in this tick to save into.
    pub saves: Vec<u32>,
    pub trail: Trail,
}

/// Watches scripts run, for the debugger and for coverage.
pub trait Observer {
    /// Called before each command, with the script that runs it.
    fn before<'d>(&mut self, world: &mut World<'d>, script: Script<'d>, command: Command<'d>);

    fn after<'d>(&mut self, _world: &mut World<'d>, _script: Script<'d>, _command: Command<'d>) {}
}

impl<'d> World<'d> {
    pub fn new(library: &'d Library, state: &'d mut State, host: &'d mut Host) -> Self {
        Self {
            library,
            state,
            host,
            observer: None,
            fast_forward: false,
            nesting: 0,
            nested_starts: 0,
        }
    }

    #[inline]
    pub fn view(&self) -> View<'d, '_> {
        View {
            library: self.library,
            state: self.state,
            settings: &self.host.settings,
            slots: &self.host.slots,
        }
    }

    #[inline]
    pub fn get<'a, R: Stateful>(&'a self, resource: Typed<'a, R>) -> &'a R::State {
        self.state.get(resource)
    }

    /// A resource's state, to change. The resource is woken, since it may now have work to do.
    #[inline]
    pub fn edit<R: Stateful>(&mut self, resource: Typed<'d, R>) -> &mut R::State {
        let tree = self.tree_state(resource.node.tree);
        if let Some(turn) = resource.turn() {
            tree.wake(turn);
        }
        &mut R::table_mut(&mut tree.tables)[resource.slot()]
    }

    /// Has a resource ticked at its next turn.
    #[inline]
    pub fn wake(&mut self, node: Node<'d>) {
        if let Some(turn) = node.turn() {
            self.tree_state(node.tree).wake(turn);
        }
    }

    #[inline]
    pub fn find<R: Record>(&self, id: impl Into<Option<Id>>) -> Option<Typed<'d, R>> {
        self.view().find(id)
    }

    /// The resource that a reference in `from` names. A tree that is not resident is loaded.
    /// That, and a reference that leads nowhere, are recorded as faults; "none" is not.
    #[inline]
    pub fn follow(&mut self, from: Node<'d>, reference: &Reference) -> Option<Node<'d>> {
        let (id, steps) = split(from.tree.id, reference)?;
        let tree = match self.view().resident(id) {
            Some(tree) => tree,
            None => {
                self.library
                    .out_of_context(from, format_args!("{reference} is not in memory; loaded it"));
                self.load_aside(id)?
            }
        };
        let node = tree.follow(steps);
        if node.is_none() {
            self.library.fault(from, format_args!("{reference} does not exist"));
        }
        node
    }

    /// As [`World::follow`], for a reference that must name a resource of one type.
    #[inline]
    pub fn resolve<R: Record>(
        &mut self,
        from: Node<'d>,
        reference: &Reference,
    ) -> Option<Typed<'d, R>> {
        if reference.is_none() {
            self.library.fault(
                from,
                format_args!("an empty reference stands where a {} is needed", R::KIND),
            );
        }
        let resource = self.follow(from, reference)?.typed();
        if resource.is_none() {
            self.library
                .fault(from, format_args!("{reference} is not a known kind of {}", R::KIND));
        }
        resource
    }

    /// As [`World::resolve`], where "none" is allowed.
    pub fn resolve_any<R: Record>(
        &mut self,
        from: Node<'d>,
        reference: &Reference,
    ) -> Option<Typed<'d, R>> {
        if reference.is_none() { None } else { self.resolve(from, reference) }
    }

    pub fn set_interactive(&mut self, on: bool) {
        let story = &mut self.state.story;
        match (std::mem::replace(&mut story.interactive, on), on) {
            (true, false) => story.click_refused = false,
            (false, true) => (self.fast_forward, self.state.ui.still_ms) = (false, 0),
            _ => {}
        }
    }

    /// Runs something that may start scripts or dialogs, unless they already nest without end.
    fn nested(&mut self, cause: Node, work: impl FnOnce(&mut Self)) {
        const MOST_NESTING: u32 = 64;
        // Depth alone would let a script that starts itself in a loop run for years.
        const MOST_STARTS: u32 = 1000;
        self.nested_starts = if self.nesting == 0 { 0 } else { self.nested_starts + 1 };
        if self.nesting == MOST_NESTING || self.nested_starts > MOST_STARTS {
            return self.library.fault(cause, "scripts and dialogs start one another without end");
        }
        self.nesting += 1;
        work(self);
        self.nesting -= 1;
    }
}
