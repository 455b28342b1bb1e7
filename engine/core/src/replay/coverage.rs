//! What a set of tests never reached.

use crate::game::{ContentKind, Game};
use std::collections::BTreeMap;
use std::fmt::{self, Display, Formatter};
use std::sync::{Mutex, PoisonError};

/// A game's title and contents, since two fan games can share a title.
type GameKey = (String, Vec<(ContentKind, String)>);

/// For each game, which of its locations and scripts any test has reached.
#[derive(Default)]
pub struct Coverage(Mutex<BTreeMap<GameKey, Vec<bool>>>);

impl Coverage {
    /// Takes in a game at the end of a test.
    pub fn add(&self, game: &dyn Game) {
        let (contents, reached): (Vec<_>, Vec<_>) = game.coverage().into_iter().unzip();
        let contents = contents.into_iter().map(|it| (it.kind, it.name)).collect();
        let mut games = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let key = (game.identity().title.clone(), contents);
        let known = games.entry(key).or_insert_with(|| reached.clone());
        for (known, reached) in known.iter_mut().zip(reached) {
            *known |= reached;
        }
    }
}

impl Display for Coverage {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let games = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        for ((title, contents), reached) in games.iter() {
            writeln!(f, "coverage of {title}")?;
            if contents.is_empty() {
                writeln!(f, "  it has no locations or scripts")?;
                continue;
            }
            for (kind, noun) in
                [(ContentKind::Place, "locations"), (ContentKind::Script, "scripts")]
            {
                let all = contents.iter().zip(reached).filter(|((own, _), _)| *own == kind);
                let total = all.clone().count();
                let missed: Vec<_> = all.filter(|(_, reached)| !**reached).collect();
                let rest = if missed.is_empty() { "" } else { ", but not:" };
                writeln!(f, "  reached {} of {total} {noun}{rest}", total - missed.len())?;
                for ((_, name), _) in missed {
                    writeln!(f, "    {}", name.replace('\n', " "))?;
                }
            }
        }
        Ok(())
    }
}
