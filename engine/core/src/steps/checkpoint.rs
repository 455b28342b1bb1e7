//! A recording's checkpoints: writing them, and explaining one that fails.

use super::parse::quote;
use crate::game::Game;
use crate::{Error, Result};
use std::collections::BTreeMap;
use std::fmt::Write;

const MOST_DIFFERENCES: usize = 20;

/// The game's [facts](Game::facts) as a recording has noted them so far.
#[derive(Default)]
pub struct Facts(BTreeMap<String, String>);

impl Facts {
    /// The lines of a checkpoint: the facts that changed since the last one, then the hashes.
    pub fn checkpoint(&mut self, game: &dyn Game, pixels: Option<u64>) -> String {
        let now = of(game);
        let gone = self.0.keys().filter(|name| !now.contains_key(*name)).map(|name| (name, ""));
        let changed = now.iter().filter(|(name, value)| self.0.get(*name) != Some(value));
        let mut words = String::new();
        for (name, value) in gone.chain(changed.map(|(name, value)| (name, value.as_str()))) {
            let _ = write!(words, " {} {}", quote(name), quote(value));
        }
        self.0 = now;
        let facts = if words.is_empty() { words } else { format!("facts{words}\n") };
        let pixels = pixels.map(|hash| format!(" {hash:016x}")).unwrap_or_default();
        format!("{facts}checkpoint {:016x}{pixels}\n", game.hash())
    }

    /// Takes in a `facts` step. An empty value means that the fact is gone.
    pub fn note(&mut self, pairs: Vec<(String, String)>) {
        self.0.extend(pairs);
        self.0.retain(|_, value| !value.is_empty());
    }

    /// Fails if a fact has another value than was recorded. Which facts there are may change
    /// between releases.
    pub fn still_hold(&self, game: &dyn Game) -> Result<()> {
        if of(game).iter().any(|(name, now)| self.0.get(name).is_some_and(|then| then != now)) {
            return Err(Error::invalid(format!(
                "the game is not as recorded{}",
                self.differences(game)
            )));
        }
        Ok(())
    }

    /// One indented line for each fact that is not as recorded.
    pub fn differences(&self, game: &dyn Game) -> String {
        let now = of(game);
        let show = |value: Option<&String>| value.map_or("absent".into(), |value| quote(value));
        let new = now.keys().filter(|name| !self.0.is_empty() && !self.0.contains_key(*name));
        let mut names: Vec<_> =
            self.0.keys().filter(|name| now.get(*name) != self.0.get(*name)).chain(new).collect();
        // After a wrong turn whole scenes are absent, which says less than a changed value.
        names.sort_by_key(|name| !(now.contains_key(*name) && self.0.contains_key(*name)));
        let mut text = String::new();
        for name in names.iter().take(MOST_DIFFERENCES) {
            let (recorded, actual) = (show(self.0.get(*name)), show(now.get(*name)));
            let _ = write!(text, "\n  {name}: recorded {recorded}, now {actual}");
        }
        if names.is_empty() && !self.0.is_empty() {
            text += "\n  the place, the variables and the actors' positions are as recorded; what \
                     differs is a timer, an animation, a sound or the random numbers";
        }
        if names.len() > MOST_DIFFERENCES {
            let _ = write!(text, "\n  and {} more", names.len() - MOST_DIFFERENCES);
        }
        text
    }
}

fn of(game: &dyn Game) -> BTreeMap<String, String> {
    let one_line = |text: String| text.replace(char::is_control, " ");
    let facts = game.facts().into_iter().filter(|(_, value)| !value.is_empty());
    facts.map(|(name, value)| (one_line(name), one_line(value))).collect()
}
