//! The trees that one running game has at hand, and the faults that it has played past.

use super::format::xrc::{Kind, Reference};
use super::install::Install;
use super::tree::{Id, Node, Record, Tree, TreeId, Typed, split};
use std::borrow::Borrow;
use std::cell::{OnceCell, RefCell};
use std::fmt::Display;
use std::sync::Arc;
use wayfarer_core::game::{Fault, FaultKind, Faults};
use wayfarer_core::{Error, Result};

/// More trees than a game can have resident: three locations, their levels, the interface, and
/// whatever stray references name.
const SHELVES: usize = 48;

/// Trees are added through `&self` and dropped only through `&mut self`, between ticks. So a
/// handle on a resource stays good for a whole tick, whatever its scripts load.
#[derive(Clone)]
pub struct Library {
    pub install: Arc<Install>,
    shelves: [OnceCell<(TreeId, Arc<Tree>)>; SHELVES],
    unreadable: RefCell<Vec<(TreeId, Error)>>,
    /// All faults so far; `faults` is its copy of the last tidying, which can be lent out.
    new_faults: RefCell<Faults>,
    faults: Faults,
}

impl Library {
    pub fn new(install: Arc<Install>) -> Self {
        Self {
            install,
            shelves: [const { OnceCell::new() }; SHELVES],
            unreadable: RefCell::default(),
            new_faults: RefCell::default(),
            faults: Faults::default(),
        }
    }

    /// One that records faults without logging them, for a caller that reports them itself.
    pub fn quiet(install: Arc<Install>) -> Self {
        Self { new_faults: Faults::quiet().into(), ..Self::new(install) }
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
        if let Some((_, error)) =
            RefCell::borrow(&self.unreadable).iter().find(|(own, _)| *own == id)
        {
            return Err(error.clone());
        }
        let Some(shelf) = self.shelves.iter().find(|shelf| shelf.get().is_none()) else {
            return Err(Error::limit(format!("more than {SHELVES} archives are in use at once")));
        };
        let tree = self
            .install
            .tree(id)
            .inspect_err(|error| self.unreadable.borrow_mut().push((id, error.clone())))?;
        if let Some(error) = &tree.files.problem {
            self.record(Fault::new(error.into(), "", format_args!("{error}; used the original")));
        }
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

    /// Records that a resource asks for something that makes no sense.
    #[cold]
    pub fn fault(&self, node: Node, cause: impl Display) {
        self.fault_of_kind(FaultKind::Script, node, cause);
    }

    /// Records a fault that valid data has too, if a location is entered out of the story's order.
    #[cold]
    pub fn out_of_context(&self, node: Node, cause: impl Display) {
        self.fault_of_kind(FaultKind::OutOfContext, node, cause);
    }

    /// Records that a resource's file cannot be used.
    #[cold]
    pub fn failure(&self, node: Node, error: impl Borrow<Error>) {
        let kind = match FaultKind::from(error.borrow()) {
            FaultKind::Missing if node.kind == Kind::SOUND => FaultKind::MissingSound,
            kind => kind,
        };
        self.fault_of_kind(kind, node, error.borrow());
    }

    #[cold]
    pub fn fault_of_kind(&self, kind: FaultKind, node: Node, cause: impl Display) {
        let address = || format!("{}: {}", node.tree.files.archive_name(), node.address());
        let place = match self.install.sources().and_then(|map| map.origin(node)) {
            Some(line) if node.kind == Kind::COMMAND => line,
            Some(declaration) => format!("{declaration}: {}", address()),
            None => address(),
        };
        self.record(Fault::new(kind, place, cause));
    }

    #[cold]
    pub fn record(&self, fault: impl Into<Fault>) {
        self.new_faults.borrow_mut().record(fault);
    }

    /// The faults up to the last call of [`Library::tidy`].
    pub fn faults(&self) -> &[Fault] {
        &self.faults
    }

    /// Drops the trees that are not wanted, and files the new faults.
    pub fn tidy(&mut self, wanted: impl Fn(TreeId) -> bool) {
        if self.faults.len() != self.new_faults.get_mut().len() {
            self.faults = self.new_faults.get_mut().clone();
        }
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
