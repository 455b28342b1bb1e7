//! Everything that changes during play, as one plain value.
//!
//! Saves store these types field by field with no names. Any change to a field or to the order of
//! variants needs a new [`VERSION`] and a migration in [`Snapshot::read`].

mod parts;
mod story;
mod tables;
mod ui;

pub use parts::*;
pub use story::*;
pub use tables::{Changes, Stateful, Tables, TreeState};
pub use ui::*;

use super::tree::{Id, Tree, TreeId, Typed};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use wayfarer_core::game::Input;
use wayfarer_core::{Error, Result};

/// The layout that [`Snapshot`] has.
pub const VERSION: u32 = 1;

#[derive(Clone, Serialize, Deserialize)]
pub struct State {
    pub random: Xoshiro256PlusPlus,
    /// Inputs that the next tick will act on.
    pub inputs: Vec<Input>,
    pub story: Story,
    pub ui: Ui,
    pub sounds: Vec<Playing>,
    /// Whether the world moved in the last tick, so that its sounds were heard.
    pub world_ran: bool,
    /// The trees in memory, oldest first. A snapshot holds their changes instead.
    #[serde(skip)]
    pub resident: Vec<TreeState>,
    /// Scripts, each with a command that it ran before an update of the game moved that further
    /// on. It is passed over once. Saves hold these after the snapshot.
    #[serde(skip)]
    pub done_ahead: Vec<(Id, Id)>,
}

/// A sound that has started and not ended.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Playing {
    pub sound: Id,
    /// Where in the sound the present tick begins.
    pub elapsed_ms: u32,
    /// `None` in a loop without end.
    pub end_ms: Option<u32>,
}

impl State {
    pub fn new(seed: u64) -> Self {
        Self {
            random: Xoshiro256PlusPlus::seed_from_u64(seed),
            inputs: Vec::new(),
            story: Story::default(),
            // No cursor shows until the pointer has moved.
            ui: Ui { pointer: glam::IVec2::splat(-1000), ..Ui::default() },
            sounds: Vec::new(),
            world_ran: false,
            resident: Vec::new(),
            done_ahead: Vec::new(),
        }
    }

    /// A number from `least` to `most`, both included. The mapping is ours, because `rand`'s has
    /// changed between its releases and recordings must not.
    pub fn random(&mut self, least: i64, most: i64) -> i64 {
        let span = most.abs_diff(least) + 1;
        least.min(most) + ((u128::from(self.random.next_u64()) * u128::from(span)) >> 64) as i64
    }

    #[inline]
    pub fn tree(&self, id: TreeId) -> Option<&TreeState> {
        self.resident.iter().find(|tree| tree.id == id)
    }

    #[inline]
    pub fn tree_mut(&mut self, id: TreeId) -> Option<&mut TreeState> {
        self.resident.iter_mut().find(|tree| tree.id == id)
    }

    /// A resource's state; its initial state if its tree is not resident.
    #[inline]
    pub fn get<'a, R: Stateful>(&'a self, resource: Typed<'a, R>) -> &'a R::State {
        let tree = resource.node.tree;
        let tables = self.tree(tree.id).map_or(&tree.initial, |state| &state.tables);
        &R::table(tables)[resource.slot()]
    }
}

/// The state as it is saved: of each resident tree, only what differs from its data.
#[derive(Serialize, Deserialize)]
pub struct Snapshot<'s> {
    pub state: Cow<'s, State>,
    pub resident: Vec<(TreeId, Changes, LocationState)>,
}

impl<'s> Snapshot<'s> {
    pub fn take<'d>(state: &'s State, tree: impl Fn(TreeId) -> Option<&'d Tree>) -> Self {
        let changes = |own: &TreeState| {
            Some((own.id, own.tables.changes(&tree(own.id)?.initial), own.location.clone()))
        };
        Self {
            state: Cow::Borrowed(state),
            resident: state.resident.iter().filter_map(changes).collect(),
        }
    }

    pub fn write(&self) -> Vec<u8> {
        postcard::to_stdvec(self).expect("plain data always serialises")
    }

    pub fn read(version: u32, bytes: &[u8]) -> Result<Self> {
        Ok(Self::split(version, bytes)?.0)
    }

    /// The snapshot with which some bytes start, and the rest of them.
    pub fn split(version: u32, bytes: &[u8]) -> Result<(Self, &[u8])> {
        if version != VERSION {
            return Err(Error::unsupported(format!(
                "its state has version {version}, and this Wayfarer reads up to {VERSION}"
            )));
        }
        postcard::take_from_bytes(bytes)
            .map_err(|cause| Error::invalid(format!("its state is damaged: {cause}")))
    }
}
