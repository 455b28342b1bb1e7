//! Said specs: the patterns, such as `look[<at]/tree`, that scripts test a sentence against.
//!
//! ```text
//! spec    = phrase? (object object?)? ">"?
//! object  = "/" phrase?  |  "[" object "]"
//! phrase  = choice limits?  |  limits
//! choice  = item ("," item)*
//! item    = group  |  "(" phrase ")"  |  "[" phrase "]"
//! limits  = "<" choice limits?  |  "[" limits "]"
//! ```

use super::tree::{Phrase, Tree, role};
use super::words::group;

/// The signs that the bytes from `FIRST_SIGN` on stand for.
pub(super) const SIGNS: &[u8; 10] = b",&/()[]#<>";
pub(super) const FIRST_SIGN: u8 = 0xF0;
pub(super) const END: u8 = 0xFF;
const MOST_TOKENS: usize = 127;
/// Only brackets that are nested and never closed need more than a few for each token.
const MOST_ATTEMPTS: u32 = 20_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token {
    Group(u16),
    Sign(u8),
}

/// The tokens before the closing byte, if there is one and they are not too many.
pub(super) fn tokens(bytes: impl IntoIterator<Item = u8>) -> Option<Vec<Token>> {
    let mut bytes = bytes.into_iter();
    let mut tokens = Vec::new();
    while tokens.len() <= MOST_TOKENS {
        tokens.push(match bytes.next()? {
            END => return Some(tokens),
            sign @ FIRST_SIGN.. => Token::Sign(*SIGNS.get(usize::from(sign - FIRST_SIGN))?),
            high => Token::Group(u16::from_be_bytes([high, bytes.next()?])),
        });
    }
    None
}

#[derive(Clone, Debug)]
pub struct Spec {
    pattern: Pattern,
    /// False if it ends in `>`, which leaves the sentence to further specs.
    pub claims: bool,
}

#[derive(Clone, Debug)]
enum Pattern {
    Group(u16),
    /// Judged at the nodes that have this role.
    Role(u16, Box<Pattern>),
    /// This or nothing.
    Optional(Box<Pattern>),
    Choice(Vec<Pattern>),
    Sequence(Vec<Pattern>),
}

/// Worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Verdict {
    /// The player said nothing there.
    Absent,
    /// The player said something else there.
    Clash,
    Yes,
}

impl Spec {
    /// Reads as many bytes as the spec has. `None` if it is malformed, and so never matches.
    pub fn read(bytes: impl IntoIterator<Item = u8>) -> Option<Self> {
        Self::read_renumbered(bytes, |group| group)
    }

    /// As [`Self::read`], for a script that was compiled against another word list.
    pub fn read_renumbered(
        bytes: impl IntoIterator<Item = u8>,
        renumber: impl Fn(u16) -> u16,
    ) -> Option<Self> {
        let mut tokens = tokens(bytes)?;
        for token in &mut tokens {
            if let Token::Group(group) = token {
                *group = renumber(*group);
            }
        }
        let mut reader = SpecReader { rest: &tokens, attempts: 0 };
        let mut parts = Vec::from_iter(reader.phrase());
        if let Some(direct) = reader.object(role::DIRECT) {
            parts.push(direct);
            parts.extend(reader.object(role::INDIRECT));
        }
        let claims = !reader.take(b'>');
        (reader.rest.is_empty() && !parts.is_empty())
            .then_some(Self { pattern: Pattern::Sequence(parts), claims })
    }

    pub(super) fn matches(&self, tree: &Tree) -> bool {
        tree.root().is_some_and(|root| self.pattern.judge(root) == Verdict::Yes)
    }
}

impl Pattern {
    fn judge(&self, at: Phrase) -> Verdict {
        match self {
            Self::Group(group::NOTHING) => Verdict::Clash,
            Self::Group(wanted) if at.is_leaf() => {
                let means = |group| at.node.groups.contains(group);
                let meant = *wanted == group::ANYTHING || means(wanted) || means(&group::ANYTHING);
                if meant { Verdict::Yes } else { Verdict::Clash }
            }
            Self::Group(_) => {
                self.best(at.reach().filter(|leaf| leaf.is_leaf() && leaf.node.role == role::HEAD))
            }
            Self::Role(role::MODIFIER, inner) if at.is_leaf() => {
                if at.node.role == role::MODIFIER {
                    inner.judge(at)
                } else {
                    Verdict::Clash
                }
            }
            Self::Role(role, inner) => inner.best(at.reach().filter(|at| at.node.role == *role)),
            Self::Optional(inner) => match inner.judge(at) {
                Verdict::Absent => Verdict::Yes,
                verdict => verdict,
            },
            Self::Choice(items) => items.iter().fold(Verdict::Absent, |before, item| {
                if before == Verdict::Yes { before } else { item.judge(at) }
            }),
            Self::Sequence(parts) => {
                let mut verdicts = parts.iter().map(|part| part.judge(at));
                verdicts.find(|&verdict| verdict != Verdict::Yes).unwrap_or(Verdict::Yes)
            }
        }
    }

    fn best<'a>(&self, places: impl Iterator<Item = Phrase<'a>>) -> Verdict {
        places.map(|at| self.judge(at)).max().unwrap_or(Verdict::Absent)
    }
}

/// Each method takes the first alternative that fits, and takes no token if none does.
struct SpecReader<'a> {
    rest: &'a [Token],
    attempts: u32,
}

impl SpecReader<'_> {
    fn object(&mut self, role: u16) -> Option<Pattern> {
        if !self.take(b'/') {
            return self.optional(|reader| reader.object(role));
        }
        Some(match self.phrase() {
            Some(phrase) => Pattern::Role(role, Box::new(phrase)),
            None => Pattern::Sequence(Vec::new()),
        })
    }

    fn phrase(&mut self) -> Option<Pattern> {
        match self.choice() {
            Some(choice) => Some(self.with_limits(choice)),
            None => self.limits(),
        }
    }

    fn choice(&mut self) -> Option<Pattern> {
        let mut items = vec![self.item()?];
        while let Some(item) = self.after(b',', Self::item) {
            items.push(item);
        }
        Some(Pattern::Choice(items))
    }

    fn item(&mut self) -> Option<Pattern> {
        if let [Token::Group(group), rest @ ..] = self.rest {
            self.rest = rest;
            return Some(Pattern::Group(*group));
        }
        self.after(b'(', |reader| reader.phrase().filter(|_| reader.take(b')')))
            .or_else(|| self.optional(Self::phrase))
    }

    fn limits(&mut self) -> Option<Pattern> {
        match self.after(b'<', Self::choice) {
            Some(choice) => Some(self.with_limits(Pattern::Role(role::MODIFIER, Box::new(choice)))),
            None => self.optional(Self::limits),
        }
    }

    fn with_limits(&mut self, first: Pattern) -> Pattern {
        match self.limits() {
            Some(limits) => Pattern::Sequence(vec![first, limits]),
            None => first,
        }
    }

    fn optional(&mut self, inner: impl FnOnce(&mut Self) -> Option<Pattern>) -> Option<Pattern> {
        let inner = self.after(b'[', |reader| inner(reader).filter(|_| reader.take(b']')))?;
        Some(Pattern::Optional(Box::new(inner)))
    }

    fn after(
        &mut self,
        sign: u8,
        inner: impl FnOnce(&mut Self) -> Option<Pattern>,
    ) -> Option<Pattern> {
        let start = self.rest;
        self.attempts += 1;
        let found =
            if self.attempts <= MOST_ATTEMPTS && self.take(sign) { inner(self) } else { None };
        if found.is_none() {
            self.rest = start;
        }
        found
    }

    fn take(&mut self, sign: u8) -> bool {
        let found = self.rest.first() == Some(&Token::Sign(sign));
        if found {
            self.rest = &self.rest[1..];
        }
        found
    }
}
