//! What has gone wrong in a game's data, and was played past.

use crate::{Error, typed};
use std::fmt::{self, Display};
use std::sync::Arc;

/// A broken script could otherwise fill memory with them.
const MOST_FAULTS: usize = 1000;

/// One thing that play has gone past.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub kind: FaultKind,
    /// The file, resource or script address; empty if the text names it.
    pub place: String,
    pub text: String,
}

/// What a program may tell about a [`Fault`] without reading its text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum FaultKind {
    /// A file or resource breaks the rules of its format.
    Damaged,
    /// A file or resource that the game needs does not exist.
    Missing,
    /// The same for a sound, some of which complete retail copies lack.
    MissingSound,
    /// A script did something that makes no sense.
    Script,
    /// Valid data can give this too, if a place is entered out of the story's order.
    OutOfContext,
    /// The game needs something that Wayfarer lacks.
    NotImplemented,
}

impl Fault {
    pub fn new(kind: FaultKind, place: impl Display, text: impl Display) -> Self {
        Self { kind, place: place.to_string(), text: text.to_string() }
    }
}

impl From<&Error> for FaultKind {
    fn from(error: &Error) -> Self {
        match error.kind() {
            crate::ErrorKind::NotFound => Self::Missing,
            crate::ErrorKind::Unsupported => Self::NotImplemented,
            _ => Self::Damaged,
        }
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self::new(FaultKind::from(&error), "", error)
    }
}

impl Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.place.as_str() {
            "" => f.write_str(&self.text),
            place => write!(f, "{place}: {}", self.text),
        }
    }
}

/// The first thousand faults of a run, each once, oldest first. Copies share them.
#[derive(Clone, Debug, Default)]
pub struct Faults {
    list: Arc<Vec<Fault>>,
    is_quiet: bool,
}

impl Faults {
    /// A list that logs nothing, for a caller that reports the faults itself.
    pub fn quiet() -> Self {
        Self { is_quiet: true, ..Self::default() }
    }

    /// Keeps and logs a fault, unless it is known. Says whether it was new.
    #[cold]
    pub fn record(&mut self, fault: impl Into<Fault>) -> bool {
        let fault = fault.into();
        if self.list.len() >= MOST_FAULTS || self.list.contains(&fault) {
            return false;
        }
        if !self.is_quiet {
            log::warn!("{}", typed::for_terminal(&fault.to_string()));
        }
        Arc::make_mut(&mut self.list).push(fault);
        true
    }
}

impl std::ops::Deref for Faults {
    type Target = [Fault];

    fn deref(&self) -> &[Fault] {
        &self.list
    }
}

#[test]
fn each_fault_is_kept_once_and_the_list_is_bounded() {
    let mut faults = Faults::quiet();
    assert!(faults.record(Error::not_found("a.xarc: no such file")));
    assert!(!faults.record(Error::not_found("a.xarc: no such file")));
    for line in 0..2000 {
        faults.record(Fault::new(FaultKind::Script, line, "no such object"));
    }
    assert_eq!((faults.len(), faults[0].kind), (1000, FaultKind::Missing));
    assert_eq!(faults[1].to_string(), "0: no such object");
}
