//! The trees that one running game has at hand, and the faults that it has played past.

use super::format::xrc::Reference;
use super::install::Install;
use super::tree::{Id, Node, Record, Tree, TreeId, Typed, split};
use std::cell::{OnceCell, RefCell};
use std::fmt::Display;
use std::sync::Arc;
use wayfarer_core::{Error, Result};

/// More trees than a game can have resident: three locations, their levels, the interface, and
/// whatever stray references name.
const SHELVES: usize = 48;
/// A broken script could otherwise fill memory with them.
const MOST_FAULTS: usize = 1000;

pub const NOT_RESIDENT: &str = "is not in memory; loaded it";
pub const NO_CLOSE_UP: &str = "there is no close-up to return from";
pub const NO_PLAYER: &str = "there is no player to walk in this location";
pub const NO_INSTANCE: &str = "has no figure in memory";
pub const NO_CHOICES: &str = "it has nothing to offer; ended it";
pub const CANNOT_START: &str = "a dialog needs it, but it cannot start";
/// The faults that sound data can have too, if a location is entered out of the story's order.
pub const OUT_OF_CONTEXT: [&str; 6] =
    [CANNOT_START, NOT_RESIDENT, NO_CLOSE_UP, NO_PLAYER, NO_INSTANCE, NO_CHOICES];

/// Trees are added through `&self` and dropped only through `&mut self`, between ticks. So a
/// handle on a resource stays good for a whole tick, whatever its scripts load.
#[derive(Clone)]
pub struct Library {
    pub install: Arc<Install>,
    shelves: [OnceCell<(TreeId, Arc<Tree>)>; SHELVES],
    unreadable: RefCell<Vec<(TreeId, Error)>>,
    new_faults: RefCell<Vec<String>>,
    faults: Vec<String>,
    logs_faults: bool,
}

impl Library {
    pub fn new(install: Arc<Install>) -> Self {
        Self {
            install,
            shelves: [const { OnceCell::new() }; SHELVES],
            unreadable: RefCell::default(),
            new_faults: RefCell::default(),
            faults: Vec::new(),
            logs_faults: true,
        }
    }

    /// One that records faults without logging them, for a caller that reports them itself.
    pub fn quiet(install: Arc<Install>) -> Self {
        Self { logs_faults: false, ..Self::new(install) }
    }

    /// A tree that is at hand already.
    #[inline]
    pub fn loaded(&self, id: TreeId) -> Option<&Tree> {
        self.shelves
            .iter()
            .map_while(OnceCell::get)
            .find(|(own, _)| *own == id)
            .map(|(_, tree)| &**tree)
    }

    pub fn load(&self, id: TreeId) -> Result<&Tree> {
        if let Some(tree) = self.loaded(id) {
            return Ok(tree);
        }
        if let Some((_, error)) = self.unreadable.borrow().iter().find(|(own, _)| *own == id) {
            return Err(error.clone());
        }
        let Some(shelf) = self.shelves.iter().find(|shelf| shelf.get().is_none()) else {
            return Err(Error::limit(format!("more than {SHELVES} archives are in use at once")));
        };
        let tree = self
            .install
            .tree(id)
            .inspect_err(|error| self.unreadable.borrow_mut().push((id, error.clone())))?;
        Ok(&shelf.get_or_init(|| (id, tree)).1)
    }

    /// Loads a tree, and records the fault if that fails.
    #[inline]
    pub fn tree(&self, id: TreeId) -> Option<&Tree> {
        self.loaded(id).or_else(|| self.load(id).map_err(|error| self.record(error)).ok())
    }

    /// The resource that state names, if its tree is at hand.
    #[inline]
    pub fn find<R: Record>(&self, id: impl Into<Option<Id>>) -> Option<Typed<'_, R>> {
        let id = id.into()?;
        self.loaded(id.tree)?.by_key(id.key)?.typed()
    }

    /// The resource that data names, if its tree is at hand. Nothing is loaded or recorded.
    pub fn peek(&self, from: Node, reference: &Reference) -> Option<Node<'_>> {
        let (tree, steps) = split(from.tree.id, reference)?;
        self.loaded(tree)?.follow(steps)
    }

    /// Records a fault in a resource.
    #[cold]
    pub fn fault(&self, node: Node, cause: impl Display) {
        self.record(format_args!(
            "{}: {}: {cause}",
            node.tree.files.archive_name(),
            node.address()
        ));
    }

    #[cold]
    pub fn record(&self, fault: impl Display) {
        let (fault, mut new) = (fault.to_string(), self.new_faults.borrow_mut());
        let is_known = self.faults.contains(&fault) || new.contains(&fault);
        if !is_known && self.faults.len() + new.len() < MOST_FAULTS {
            if self.logs_faults {
                log::warn!("{}", wayfarer_core::typed::for_terminal(&fault));
            }
            new.push(fault);
        }
    }

    /// The faults up to the last call of [`Library::tidy`].
    pub fn faults(&self) -> &[String] {
        &self.faults
    }

    /// Drops the trees that are not wanted, and files the new faults.
    pub fn tidy(&mut self, wanted: impl Fn(TreeId) -> bool) {
        self.faults.append(self.new_faults.get_mut());
        if self.shelves.iter().map_while(OnceCell::get).all(|(id, _)| wanted(*id)) {
            return;
        }
        let kept: Vec<_> = self
            .shelves
            .iter_mut()
            .filter_map(OnceCell::take)
            .filter(|(id, _)| wanted(*id))
            .collect();
        for (shelf, tree) in self.shelves.iter_mut().zip(kept) {
            *shelf = tree.into();
        }
    }
}
