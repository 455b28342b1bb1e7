//! Which of a game's facts tell its story, and the steps that check them.

use crate::Result;
use crate::game::{Game, Output};
use crate::replay::recording::frames_of;
use crate::steps::{Session, quote, value_text};
use std::collections::BTreeMap;

/// Two seconds.
const LOOK_EVERY: u64 = 60;
/// A fact is restless if it changes at more than one look in so many, and more than twice.
const RESTLESS_SHARE: usize = 4;
/// At one point of a test.
const MOST_CHECKS: usize = 8;

pub type Story = BTreeMap<String, String>;

/// How often each fact changes. Clocks and the like would make a test brittle.
pub struct Restless {
    changes: BTreeMap<String, usize>,
    looks: usize,
}

impl Restless {
    pub fn of(mut session: Session, lines: &[String]) -> Result<Self> {
        let mut found = Self { changes: BTreeMap::new(), looks: 0 };
        let (mut before, mut unseen) = (Story::new(), 0);
        each_tick(&mut session, lines, |game| {
            unseen += 1;
            if unseen == LOOK_EVERY {
                unseen = 0;
                let now = game.facts().into_iter().collect();
                for name in changed(&before, &now) {
                    *found.changes.entry(name.clone()).or_default() += 1;
                }
                found.looks += 1;
                before = now;
            }
        })?;
        Ok(found)
    }

    fn changes_of(&self, name: &str) -> usize {
        self.changes.get(name).copied().unwrap_or(0)
    }

    /// The facts that would hold with other art, other wording and at another pace.
    pub fn story(&self, game: &dyn Game) -> Story {
        let most_changes = (self.looks / RESTLESS_SHARE).max(2);
        let tells = |(name, _): &(String, String)| match name.split(' ').next() {
            Some("script" | "position") => false,
            Some("location" | "inventory") => true,
            _ => self.changes_of(name) <= most_changes,
        };
        game.facts().into_iter().filter(tells).collect()
    }
}

/// Plays steps, with a look at the game after each tick of their `frames`.
pub fn each_tick(
    session: &mut Session,
    lines: &[String],
    mut look: impl FnMut(&dyn Game),
) -> Result<()> {
    for line in lines {
        let Some(ticks) = frames_of(line) else {
            session.run(line)?;
            continue;
        };
        for _ in 0..ticks {
            session.tick();
            look(session.game());
        }
    }
    Ok(())
}

/// A fact that is absent counts as 0, as a variable that was never set does.
fn changed<'a>(before: &'a Story, now: &'a Story) -> impl Iterator<Item = &'a String> {
    let value =
        |story: &'a Story, name: &str| -> &'a str { story.get(name).map_or("0", String::as_str) };
    let gone = before.keys().filter(|name| !now.contains_key(*name));
    now.keys().chain(gone).filter(move |name| value(before, name) != value(now, name))
}

/// A pattern that matches just what `location` prints now, quoted for a step.
pub fn location(game: &dyn Game) -> Option<String> {
    let mut output = Output::default();
    game.fork().command(&["location".into()], &mut output).ok()?;
    let line = output.text.lines().next().filter(|line| line.starts_with("location: "))?;
    Some(quote(&format!("^{}$", regex_lite::escape(line))))
}

/// Writes checks for what has changed since it last did.
pub struct Watcher<'a> {
    restless: &'a Restless,
    story: Story,
}

impl<'a> Watcher<'a> {
    pub fn new(game: &dyn Game, restless: &'a Restless) -> Self {
        Self { story: restless.story(game), restless }
    }

    /// Where much has changed, those facts are checked that do so least often.
    pub fn checks(&mut self, game: &dyn Game) -> Vec<String> {
        let now = self.restless.story(game);
        let mut names: Vec<_> = changed(&self.story, &now).collect();
        names.sort_by_key(|name| self.restless.changes_of(name));
        let check = |name: &String| {
            let name = name.strip_prefix("variable ").unwrap_or(name);
            let value = value_text(&game.variable(name).ok()?);
            Some(format!("expectvar {} {}", quote(name), quote(&value)))
        };
        let checks = names.into_iter().filter_map(check).take(MOST_CHECKS).collect();
        self.story = now;
        checks
    }
}
