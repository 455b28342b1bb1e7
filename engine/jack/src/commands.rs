//! The debug console's commands and variables.

use super::format::header::Name;
use super::game::Quiz;
use super::library::Source;
use super::question::Question;
use super::rules;
use super::state::{Offer, Seat};
use std::sync::Arc;
use wayfarer_core::game::{After, CommandHelp, Game, Output, Value};
use wayfarer_core::gfx::Canvas;
use wayfarer_core::{Error, Result, typed};

const fn row(name: &'static str, arguments: &'static str, summary: &'static str) -> CommandHelp {
    CommandHelp { name, arguments, summary }
}

pub const HELP: [CommandHelp; 12] = [
    row(
        "newGame",
        "[PLAYERS [QUESTIONS]]",
        "start a game for 1 to 3 players, of 7 or 21 questions",
    ),
    row("listQuestions", "[TEXT]", "list the questions, or those whose row holds the text"),
    row("dumpQuestion", "[NAME]", "print a question and its answer; by default, the present one"),
    row("changeQuestion", "NAME", "play that question now, in place of the present one"),
    row("changeRound", "1|2", "play at that round's values"),
    row("changeScore", "PLAYER AMOUNT", "set a player's score"),
    row("floor", "[NAME]", "list the floors of The Ride, or keep to one"),
    row("scores", "", "print each player's name and score"),
    row("listVariables", "", "print every variable"),
    row("screen", "", "print the texts on the screen"),
    row("sounds", "", "print the sounds that play or wait their turn"),
    row("which", "FILE", "say which layer supplies a file, and what it shadows"),
];

pub fn run(quiz: &mut Quiz, words: &[String], output: &mut Output) -> Result<After> {
    let name = words.first().map_or("", |name| name);
    let help = HELP.iter().find(|row| row.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
        let near = typed::suggestion(name, HELP.map(|row| row.name));
        Error::not_found(format!("there is no command `{name}`{near}"))
    })?;
    let usage = || Error::invalid(format!("usage: {} {}", help.name, help.arguments).trim_end());
    let seat = |word: &str, seats: &[Seat]| {
        word.parse::<usize>()
            .ok()
            .and_then(|n| seats.get(n.checked_sub(1)?).copied())
            .ok_or_else(usage)
    };
    let arguments: Vec<&str> = words[1..].iter().map(|word| &**word).collect();
    let state = &mut quiz.state;
    match (help.name, &arguments[..]) {
        ("newGame", [] | [_] | [_, "7" | "21"]) => {
            state.last_seat = seat(arguments.first().unwrap_or(&"1"), &Seat::ALL)?;
            state.players = Default::default();
            quiz.rules().start_game(if arguments.get(1) == Some(&"21") { 21 } else { 7 });
        }
        ("listQuestions", _) => list_questions(quiz, &arguments.join(" "), output),
        ("dumpQuestion", [] | [_]) => dump(&*find(quiz, arguments.first().copied())?, output),
        ("changeQuestion", [name]) => change_question(quiz, name)?,
        ("changeRound", [round @ ("1" | "2")]) => state.progress.round_two = *round == "2",
        ("changeScore", [player, amount]) => {
            let player = state.player_mut(seat(player, state.seats())?);
            (player.score, player.change) = (amount.parse().map_err(|_| usage())?, None);
        }
        ("floor", []) => quiz
            .library
            .floors
            .iter()
            .filter(|it| !it.name.is_empty())
            .for_each(|it| output.line(&it.name)),
        ("floor", [name]) => {
            let floor =
                quiz.library.floors.iter().position(|it| it.name.eq_ignore_ascii_case(name));
            let floor =
                floor.ok_or_else(|| Error::not_found(format!("there is no floor `{name}`")))?;
            (state.floor, state.career.floor) = (floor as u8, Some(floor as u8));
        }
        ("scores", []) => {
            for &seat in state.seats() {
                output.line(format_args!(
                    "{} {}",
                    state.player(seat).name,
                    state.player(seat).score
                ));
            }
        }
        ("listVariables", []) => quiz
            .facts()
            .iter()
            .for_each(|(name, value)| output.line(format_args!("{name} = {value}"))),
        ("screen", []) => {
            let mut canvas = Canvas::new();
            quiz.draw(&mut canvas, 1.0);
            let mut texts: Vec<String> =
                canvas.texts().map(|text| text.trim().replace('\n', " ")).collect();
            texts.dedup();
            texts.iter().filter(|text| !text.is_empty()).for_each(|text| output.line(text));
        }
        ("sounds", []) => {
            for sound in &state.sounds {
                let source = match &sound.key.source {
                    Source::Shared(stem) => stem.to_string(),
                    Source::Question(_, name) => name.to_string(),
                };
                let when = if sound.start > state.now { " (waiting)" } else { "" };
                let channel = format!("{:?}", sound.channel).to_lowercase();
                output.line(format_args!(
                    "{channel} {source}:{}/{}{when}",
                    sound.key.tag, sound.key.id
                ));
            }
        }
        ("which", [_, ..]) => {
            let explanation = quiz.library.files.explain(arguments.join(" "));
            explanation.lines().for_each(|line| output.line(line));
        }
        _ => return Err(usage()),
    }
    Ok(if matches!(help.name, "newGame" | "changeQuestion") {
        After::Ticks(1)
    } else {
        After::Nothing
    })
}

pub fn completions(quiz: &Quiz, words: &[String]) -> Vec<String> {
    match &*words.join(" ").to_lowercase() {
        "dumpquestion" | "changequestion" => names(quiz).map(|name| name.to_string()).collect(),
        "floor" => quiz.library.floors.iter().map(|floor| floor.name.clone()).collect(),
        "var" | "untilvar" | "expectvar" => {
            variables(quiz).into_iter().map(|(name, _)| name).collect()
        }
        _ => Vec::new(),
    }
}

fn names(quiz: &Quiz) -> impl Iterator<Item = Name> {
    quiz.library.floor(quiz.state.floor).into_iter().flat_map(|floor| floor.headers.keys().copied())
}

/// The question with this name, or else the one being played.
fn find(quiz: &Quiz, name: Option<&str>) -> Result<Arc<Question>> {
    let Some(name) = name else {
        return quiz
            .library
            .current(&quiz.state)
            .ok_or_else(|| Error::not_found("no question is being played"));
    };
    let found =
        names(quiz).find(|own| own.to_string().eq_ignore_ascii_case(name)).ok_or_else(|| {
            Error::not_found(format!(
                "there is no question `{name}`; `listQuestions` shows them all"
            ))
        })?;
    quiz.library.question(quiz.state.floor, found)
}

fn list_questions(quiz: &Quiz, filter: &str, output: &mut Output) {
    for header in
        quiz.library.floor(quiz.state.floor).iter().flat_map(|floor| floor.headers.values())
    {
        let row = format!(
            "{}  {:12}  {}  {}",
            header.name,
            header.kind_name(),
            header.level,
            header.title
        );
        if row.to_lowercase().contains(&filter.to_lowercase()) {
            output.line(row.replace('\n', " "));
        }
    }
}

fn dump(question: &Question, output: &mut Output) {
    output.line(format_args!("name: {}", question.header.name));
    for (field, value) in question.to_json().iter().filter(|(field, _)| *field != "name") {
        output.line(format_args!("{field}: {value}"));
    }
}

fn change_question(quiz: &mut Quiz, name: &str) -> Result<()> {
    let header = &find(quiz, Some(name))?.header;
    if !header.can_be_staged() {
        let (name, kind) = (header.name, header.kind_name());
        return Err(Error::unsupported(format!(
            "{name} is of the kind `{kind}`, whose rules are not known"
        )));
    }
    quiz.rules().jump_to(Offer { question: header.name, title: 0 });
    Ok(())
}

pub fn variables(quiz: &Quiz) -> Vec<(String, Value)> {
    let (state, progress) = (&quiz.state, &quiz.state.progress);
    let question = quiz.library.current(state);
    let text = |part: &dyn Fn(&Question) -> Option<String>| {
        Value::Text(question.as_deref().and_then(part).unwrap_or_default())
    };
    let seat_number = |seat: Seat| Value::Number(seat.index() as i64 + 1);
    let pair = |question: &Question| {
        let (word, _) = rules::candidate(state, question)?;
        Some(format!("{} / {word}", question.items.get(usize::from(state.attack.root))?))
    };
    let fixed = [
        ("phase", Value::Text(state.phase.name())),
        ("number", Value::Number(progress.number.into())),
        ("round", Value::Number(1 + i64::from(progress.round_two))),
        ("question", text(&|question| Some(question.header.name.to_string()))),
        ("kind", text(&|question| Some(question.header.kind_name().into()))),
        ("value", Value::Number(question.as_ref().map_or(0, |q| rules::value(state, q)).into())),
        ("chooser", seat_number(progress.chooser)),
        ("player", seat_number(state.seat)),
        ("item", text(&|q| q.items.get(usize::from(*state.sort.queue.first()?)).cloned())),
        ("pair", text(&pair)),
    ];
    let mut all: Vec<_> = fixed.into_iter().map(|(name, value)| (name.to_owned(), value)).collect();
    for (player, number) in state.seats().iter().map(|&seat| state.player(seat)).zip(1..) {
        all.push((format!("name{number}"), Value::Text(player.name.clone())));
        all.push((format!("score{number}"), Value::Number(player.score.into())));
        all.push((format!("screw{number}"), Value::Number(player.has_screw.into())));
    }
    all
}

pub fn show(value: Value) -> String {
    match value {
        Value::Number(number) => number.to_string(),
        Value::Text(text) => text,
    }
}
