//! Playing by name. A SCUMM game's interface is its own scripts', so each command finds the verb
//! and the things on the screen, and has them clicked as a player would.

use super::Outcome;
use crate::assist;
use crate::dialog::readable;
use crate::game::Scumm;
use crate::resource::{Point, Rect};
use crate::world::World;
use crate::world::verbs::{Mode, Verb};
use wayfarer_core::game::{Mark, Output};
use wayfarer_core::steps::quote;
use wayfarer_core::{Error, Result, typed};

/// Scripts name what is under the pointer a few frames after it has come there.
const HOVER: &str = "wait 0.4";
/// The words between two things, as in `use key on door`.
const PREPOSITIONS: [&str; 4] = ["on", "with", "to", "in"];

/// Each verb with a text that can be clicked: commands, carried things and lines to say.
pub fn texts(world: &World) -> Vec<Mark> {
    let mark = |verb: &Verb| {
        let name = readable(&verb.text).trim().to_string();
        let at = point_of(world, verb)?;
        (verb.picture.is_none() && !name.is_empty()).then_some(Mark { name, at })
    };
    let mut marks: Vec<_> = world.verbs.iter().filter_map(mark).collect();
    marks.sort_by_key(|mark| (mark.at.1, mark.at.0));
    marks
}

/// The pictures of carried things, which later games show in place of their names.
fn icons(game: &Scumm) -> Vec<Mark> {
    let world = game.world();
    let mark = |verb: &Verb| {
        let name = readable(world.objects.name(&game.data, verb.picture?.number.into()));
        Some(Mark { name: name.trim().into(), at: point_of(world, verb)? })
    };
    world.verbs.iter().filter_map(mark).filter(|mark| !mark.name.is_empty()).collect()
}

/// All that a sentence can name.
pub fn things(game: &Scumm) -> Vec<Mark> {
    [assist::marks(&game.data, game.world()), icons(game), texts(game.world())].concat()
}

fn point_of(world: &World, verb: &Verb) -> Option<(i32, i32)> {
    let Rect { left, top, right, bottom } = verb.area();
    let middle = Point::new((left + right) / 2, (top + bottom) / 2);
    let is_clickable = verb.is_shown() && verb.mode == Mode::On;
    (is_clickable && world.verbs.number_at(middle) == verb.number).then_some((middle.x, middle.y))
}

fn click((x, y): (i32, i32)) -> String {
    format!("pointer {x} {y}\n{HOVER}\nclick {x} {y}\n")
}

fn require_control(game: &Scumm) -> Result<()> {
    match game.world().input_counter > 0 && game.state.dialog.is_none() {
        true => Ok(()),
        false => Err(Error::invalid("the player does not have control; `settle` waits for it")),
    }
}

fn find(marks: &[Mark], name: &str) -> Result<(i32, i32)> {
    let found = marks.iter().find(|mark| mark.name.to_lowercase() == name.to_lowercase());
    found.map(|mark| mark.at).ok_or_else(|| {
        let hint = typed::suggestion(name, marks.iter().map(|mark| &mark.name));
        Error::not_found(format!("nothing in view is called `{name}`{hint}"))
    })
}

/// The steps that pick a verb: by the start of its text, or else by its key, as for a picture.
fn pick_verb(world: &World, word: &str) -> Result<String> {
    let word = word.to_lowercase();
    let by_text = texts(world).into_iter().find(|it| it.name.to_lowercase().starts_with(&word));
    let by_key = word.chars().next().filter(|key| world.verbs.with_key(*key as i32).is_some());
    let steps = by_text.map(|mark| click(mark.at)).or(by_key.map(|key| format!("key {key}\n")));
    steps.ok_or_else(|| Error::not_found(format!("there is no verb `{word}` now; see `verbs`")))
}

fn sentence(game: &Scumm, verb: Option<&str>, words: &[&str], output: &mut Output) -> Result<()> {
    require_control(game)?;
    let world = game.world();
    let things = things(game);
    // A thing's own name may hold a preposition.
    let split = words.iter().position(|word| PREPOSITIONS.contains(word));
    let names = match split.filter(|_| find(&things, &words.join(" ")).is_err()) {
        Some(at) => vec![words[..at].join(" "), words[at + 1..].join(" ")],
        None => vec![words.join(" ")],
    };
    let mut steps = verb.map(|word| pick_verb(world, word)).transpose()?.unwrap_or_default();
    for name in names {
        steps += &click(find(&things, &name)?);
    }
    output.steps = format!("{steps}{HOVER}\nsettle");
    Ok(())
}

fn with_verb(game: &Scumm, verb: Option<&str>, words: &[&str], output: &mut Output) -> Outcome {
    (!words.is_empty()).then(|| sentence(game, verb, words, output))
}

pub fn look(game: &Scumm, words: &[&str], output: &mut Output) -> Outcome {
    with_verb(game, Some("look"), words, output)
}

pub fn talk(game: &Scumm, words: &[&str], output: &mut Output) -> Outcome {
    with_verb(game, Some("talk"), words, output)
}

pub fn use_(game: &Scumm, words: &[&str], output: &mut Output) -> Outcome {
    with_verb(game, Some("use"), words, output)
}

pub fn go(game: &Scumm, words: &[&str], output: &mut Output) -> Outcome {
    with_verb(game, None, words, output)
}

pub fn any_verb(game: &Scumm, words: &[&str], output: &mut Output) -> Outcome {
    let (verb, words) = words.split_first()?;
    with_verb(game, Some(verb), words, output)
}

pub fn point(game: &Scumm, words: &[&str], output: &mut Output) -> Outcome {
    let at = (!words.is_empty()).then(|| find(&things(game), &words.join(" ")))?;
    Some(at.map(|(x, y)| output.steps = format!("pointer {x} {y}")))
}

/// The `point` command for what lies at a pixel, if its name picks that very thing.
pub fn pointing_at(game: &Scumm, (x, y): (i32, i32)) -> Option<String> {
    let world = game.world();
    let under = |(x, y)| match world.verbs.number_at(Point::new(x, y)) {
        0 => (0, assist::thing_on_screen(&game.data, world, Point::new(x, y))),
        verb => (verb, 0),
    };
    let wanted = Some(under((x, y))).filter(|it| *it != (0, 0))?;
    let things = things(game);
    let is_it = |mark: &&Mark| find(&things, &mark.name).is_ok_and(|at| under(at) == wanted);
    things.iter().find(is_it).map(|mark| format!("point {}", quote(&mark.name)))
}

pub fn choices(game: &Scumm, output: &mut Output) {
    for (mark, number) in texts(game.world()).iter().zip(1..) {
        output.line(format_args!("{number}: {}", mark.name));
    }
}

pub fn choose(game: &Scumm, words: &[&str], output: &mut Output) -> Outcome {
    let text = Some(words.join(" ").to_lowercase()).filter(|text| !text.is_empty())?;
    let lines = texts(game.world());
    let holding: Vec<_> =
        lines.iter().filter(|it| it.name.to_lowercase().contains(&text)).collect();
    let chosen = match (text.parse::<usize>(), &holding[..]) {
        (Ok(number), _) => number.checked_sub(1).and_then(|index| lines.get(index)),
        (Err(_), [only]) => Some(*only),
        (Err(_), _) => lines.iter().find(|line| line.name.to_lowercase() == text),
    };
    Some(require_control(game).and_then(|()| {
        let missing = || Error::not_found(format!("`{text}` does not pick one line of `choices`"));
        output.steps = format!("{}{HOVER}\nsettle", click(chosen.ok_or_else(missing)?.at));
        Ok(())
    }))
}
