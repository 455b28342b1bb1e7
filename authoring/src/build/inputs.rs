//! What a build has asked of its sources. While the answers stay the same, so does the game, and
//! no other file in the folder matters.

use std::collections::BTreeMap;
use std::fmt::{self, Display};
use wayfarer_core::hash;

/// One question to a game's sources.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Query {
    /// The bytes of the file at this path.
    Content(String),
    /// Which file, if any, is meant by this text.
    Find(String),
    /// The paths that start so.
    Under(String),
    /// The paths that end so.
    Ending(String),
}

/// Questions, each with a hash of its answer.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Inputs(pub(super) BTreeMap<Query, u64>);

impl Inputs {
    pub fn fingerprint(&self) -> u64 {
        hash::of_bytes(self.to_string().as_bytes())
    }

    /// Reads what [`Display`] has written.
    pub fn parse(text: &str) -> Option<Self> {
        let line = |line: &str| {
            let (answer, rest) = line.split_once(' ')?;
            let (kind, subject) = rest.split_once(' ')?;
            let subject: String = serde_json::from_str(subject).ok()?;
            let query = match kind {
                "content" => Query::Content(subject),
                "find" => Query::Find(subject),
                "under" => Query::Under(subject),
                "ending" => Query::Ending(subject),
                _ => return None,
            };
            Some((query, u64::from_str_radix(answer, 16).ok()?))
        };
        text.lines().map(line).collect::<Option<_>>().map(Self)
    }
}

impl Display for Inputs {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (query, answer) in &self.0 {
            let (kind, subject) = match query {
                Query::Content(subject) => ("content", subject),
                Query::Find(subject) => ("find", subject),
                Query::Under(subject) => ("under", subject),
                Query::Ending(subject) => ("ending", subject),
            };
            writeln!(f, "{answer:016x} {kind} {}", serde_json::Value::from(subject.as_str()))?;
        }
        Ok(())
    }
}
