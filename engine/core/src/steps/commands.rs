//! Commands that print: the game's own and those of every game. Also `help` and completion.

use super::session::Session;
use super::{names, parse, setting, table};
use crate::game::{After, CommandHelp, Game, Output, Value};
use crate::{Error, Result, saves, typed};

/// Whether a command is run for its effects too, or only to look at what it prints.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Act,
    Look,
}

impl Session {
    pub(super) fn command(
        &mut self,
        words: &[String],
        purpose: Purpose,
        output: &mut Output,
    ) -> Result<After> {
        let (name, arguments) = words.split_first().ok_or_else(|| Error::invalid("no command"))?;
        if let Some(row) = table::find(table::PRINTING.iter().copied(), name) {
            return self.common_command(row, arguments, output).map(|()| After::Nothing);
        }
        let Some(row) = table::find(self.game.commands(), name) else {
            return Err(match table::find(table::rows(), name) {
                Some(_) => Error::invalid(format!("`{name}` is a step, not a command that prints")),
                None => unknown(&*self.game, name),
            });
        };
        let words = [&[row.name.to_string()], arguments].concat();
        match purpose {
            Purpose::Act => self.game_command(&words, output),
            // A copy answers, so that asking again and again can change nothing.
            Purpose::Look => self.game.fork().command(&words, output),
        }
    }

    fn common_command(
        &self,
        row: CommandHelp,
        arguments: &[String],
        output: &mut Output,
    ) -> Result<()> {
        let settings = || setting::setting_values(self.game.settings());
        match (row.name, arguments) {
            ("help", []) => help(&*self.game, output),
            ("help", [name]) => {
                let row = table::find(table::rows().chain(self.game.commands()), name);
                output.line(help_line(row.ok_or_else(|| unknown(&*self.game, name))?));
            }
            ("hash", []) => output.line(format_args!("{:016x}", self.game.hash())),
            ("pixels", []) => output.line(format_args!("{:016x}", self.pixels_hash())),
            ("ticks", []) => output.line(self.ticks),
            ("var", [_, ..]) => output.line(value_text(&self.game.variable(&arguments.join(" "))?)),
            ("get", []) => output.text += &setting::settings_of(&*self.game).to_string(),
            ("get", [key]) => output.line(setting::find(&settings(), key)?.1),
            ("faults", []) if self.game.faults().is_empty() => output.line("no faults"),
            ("faults", []) => self.game.faults().iter().for_each(|fault| output.line(fault)),
            ("saves", []) => output.text += &saves::table(&self.entries()?),
            _ => return Err(Error::invalid(format!("usage: {}", table::usage(row)))),
        }
        Ok(())
    }
}

pub fn value_text(value: &Value) -> String {
    match value {
        Value::Number(number) => number.to_string(),
        Value::Text(text) => text.clone(),
    }
}

fn all_names(game: &dyn Game) -> impl Iterator<Item = &'static str> + use<> {
    game.commands().into_iter().chain(table::rows()).map(|row| row.name)
}

fn unknown(game: &dyn Game, name: &str) -> Error {
    let mut hint = typed::suggestion(name, all_names(game));
    if name.eq_ignore_ascii_case("exit") {
        hint = "; `quit` ends the run".into();
    } else if hint.is_empty() {
        hint = "; `help` lists all".into();
    }
    Error::not_found(format!("unknown command `{name}`{hint}"))
}

fn help(game: &dyn Game, output: &mut Output) {
    let own = game.commands();
    for (heading, rows) in
        table::GROUPS.iter().copied().chain([("Commands of this game", &own[..])])
    {
        output.line(heading);
        rows.iter().for_each(|row| output.line(format_args!("  {}", help_line(*row))));
    }
    let names: Vec<_> = table::RECORDED.iter().map(|row| row.name).collect();
    output.line(format_args!("Written by recordings; see `help NAME`\n  {}", names.join(" ")));
}

fn help_line(row: CommandHelp) -> String {
    format!("{:<26}  {}", table::usage(row), row.summary)
}

/// What the last word of a line that is being typed could become: the byte at which that word
/// starts, and its completions in order, quoted where they need it.
pub fn completions(game: &dyn Game, line: &str) -> (usize, Vec<String>) {
    let start = last_word_start(line);
    let before = parse::words(&line[..start]).unwrap_or_default();
    let prefix = line[start..].replace(['"', '\''], "").to_lowercase();
    let mut found = candidates(game, &before);
    found.retain(|name| name.to_lowercase().starts_with(&prefix));
    found.sort_by_key(|name| name.to_lowercase());
    found.dedup();
    (start, found.iter().map(|name| parse::quote(name)).collect())
}

fn last_word_start(line: &str) -> usize {
    let (mut start, mut quote) = (0, None);
    for (at, character) in line.char_indices() {
        match (quote, character) {
            (None, ' ' | '\t') => start = at + 1,
            (None, '"' | '\'') => quote = Some(character),
            (Some(open), _) if open == character => quote = None,
            _ => {}
        }
    }
    start
}

fn candidates(game: &dyn Game, before: &[String]) -> Vec<String> {
    fn listed<T>(table: &[(&str, T)]) -> Vec<String> {
        table.iter().map(|(name, _)| name.to_string()).collect()
    }
    let Some((first, rest)) = before.split_first() else {
        return all_names(game).map(String::from).collect();
    };
    match (first.to_lowercase().as_str(), rest) {
        ("help", []) => candidates(game, &[]),
        ("console", rest) | ("dump" | "until" | "expect", [_, rest @ ..]) => candidates(game, rest),
        ("set" | "get", []) => setting::settings_of(game).keys().cloned().collect(),
        ("key" | "keydown" | "keyup", []) => listed(names::KEYS),
        ("press" | "release", []) => listed(names::BUTTONS),
        ("pad" | "paddown" | "padup", []) => listed(names::PAD_BUTTONS),
        ("var" | "untilvar" | "expectvar", []) => game.completions(&["var".into()]),
        _ => match table::find(game.commands(), first) {
            Some(row) => game.completions(&[&[row.name.to_string()], rest].concat()),
            None => Vec::new(),
        },
    }
}
