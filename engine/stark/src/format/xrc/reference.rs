//! The address of a resource: a path of (type, index) steps from the root.

use super::Kind;
use serde::{Deserialize, Serialize};
use std::fmt;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Step {
    pub kind: Kind,
    pub index: u16,
}

/// An absolute path that leaves out the root. With no steps it means "none".
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Reference(pub Vec<Step>);

impl Reference {
    pub fn is_none(&self) -> bool {
        self.0.is_empty()
    }

    #[must_use]
    pub fn child(&self, kind: Kind, index: u16) -> Self {
        Self(self.0.iter().copied().chain([Step { kind, index }]).collect())
    }

    /// The type of the resource that it names.
    pub fn kind(&self) -> Option<Kind> {
        self.0.last().map(|step| step.kind)
    }
}

/// As ScummVM's console prints it: `(Level idx 0) (Container idx 2)`.
impl fmt::Display for Reference {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (number, Step { kind, index }) in self.0.iter().enumerate() {
            let space = if number == 0 { "" } else { " " };
            write!(f, "{space}({kind} idx {index})")?;
        }
        Ok(())
    }
}
