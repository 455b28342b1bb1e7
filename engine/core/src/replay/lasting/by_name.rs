//! Finds moves by name that tell the same story as a recording's clicks.

use super::checks::{self, Restless, Story, Watcher};
use crate::Result;
use crate::game::Game;
use crate::replay::recording::Recording;
use crate::steps::Session;
use std::collections::{BTreeSet, VecDeque};

/// Scenes may be long, and a move by name waits for their end.
const PATIENCE: &str = "timeout 600";
/// The moves that are tried on the way from one milestone to the next.
const MOST_TRIES: usize = 400;

/// `None` if the engine has no such moves, or they do not lead where the recording went.
pub fn steps(
    recording: &Recording,
    lines: &[String],
    restless: &Restless,
) -> Result<Option<Vec<String>>> {
    let mut game = recording.session().game().fork();
    if game.named_moves().is_empty() {
        return Ok(None);
    }
    let mut watcher = Watcher::new(&*game, restless);
    let mut steps = vec![PATIENCE.to_string()];
    for goal in milestones(recording.session(), lines, restless)? {
        let place = checks::location(&*game);
        let Some((moves, arrived)) = way_to(game, &goal, restless) else { return Ok(None) };
        game = arrived;
        steps.extend(moves);
        let new_place = checks::location(&*game).filter(|now| Some(now) != place.as_ref());
        steps.extend(new_place.map(|pattern| format!("expect {pattern} location")));
        steps.extend(watcher.checks(&*game));
    }
    Ok(Some(steps))
}

/// The same steps, with a name in place of each pixel that has one. `None` if none has, or if the
/// steps then fail.
pub fn pointing(mut session: Session, lines: &[String]) -> Option<Vec<String>> {
    let pixel = |line: &str| {
        let (x, y) = line.strip_prefix("pointer ")?.split_once(' ')?;
        Some((x.parse().ok()?, y.parse().ok()?))
    };
    let mut named = Vec::new();
    for line in lines {
        let step = pixel(line).and_then(|at| session.game().named_pointer(at));
        let step = step.unwrap_or_else(|| line.clone());
        session.run(&step).ok()?;
        named.push(step);
    }
    (named != lines).then_some(named)
}

/// The story at each moment when the game has come to rest and something has changed.
fn milestones(mut session: Session, lines: &[String], restless: &Restless) -> Result<Vec<Story>> {
    let (mut found, mut was_at_rest) = (Vec::new(), false);
    checks::each_tick(&mut session, lines, |game| {
        let status = game.status();
        let is_at_rest = status.started && status.settled;
        if is_at_rest && !was_at_rest {
            found.push(restless.story(game));
        }
        was_at_rest = is_at_rest;
    })?;
    found.dedup();
    Ok(found)
}

/// The fewest moves after which a game has this story, and that game.
fn way_to(
    game: Box<dyn Game>,
    goal: &Story,
    restless: &Restless,
) -> Option<(Vec<String>, Box<dyn Game>)> {
    let start = restless.story(&*game);
    if start == *goal {
        return Some((Vec::new(), game));
    }
    // A move is astray if it changes something that the recording did not.
    let is_on_the_way = |story: &Story| {
        story
            .iter()
            .all(|(name, value)| [&start, goal].iter().any(|it| it.get(name) == Some(value)))
    };
    let mut seen = BTreeSet::from([(start.clone(), game.named_moves())]);
    let mut open = VecDeque::from([(Vec::new(), game)]);
    let mut tries = 0..MOST_TRIES;
    while let Some((so_far, game)) = open.pop_front() {
        for next in game.named_moves() {
            tries.next()?;
            let mut session = Session::new(game.fork());
            if session.run(&format!("{PATIENCE}\n{next}")).is_err() {
                continue;
            }
            let story = restless.story(session.game());
            let moves = [&so_far[..], &[next]].concat();
            if story == *goal {
                return Some((moves, session.game().fork()));
            }
            if is_on_the_way(&story) && seen.insert((story, session.game().named_moves())) {
                open.push_back((moves, session.game().fork()));
            }
        }
    }
    None
}
