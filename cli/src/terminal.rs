//! The debug console on a terminal, and the history that it shares with the window's.

use crate::commands::console::show;
use crate::{config, out};
use anyhow::{Result, ensure};
use rustyline::completion::Completer;
use rustyline::error::ReadlineError;
use rustyline::history::DefaultHistory;
use rustyline::{CompletionType, Context, Editor};
use signal_hook::consts::SIGINT;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use wayfarer_core::game::Game;
use wayfarer_core::steps::{self, Progress, Runner, Script, Session};
use wayfarer_core::{saves, typed};

const MOST_HISTORY: usize = 500;

/// Reads and runs steps until the end of input or `quit`. A step that fails ends nothing.
pub fn converse(session: &mut Session) -> Result<()> {
    let options = rustyline::Config::builder().completion_type(CompletionType::List);
    let mut editor: Editor<Names, DefaultHistory> =
        Editor::with_config(options.max_history_size(MOST_HISTORY)?.build())?;
    for line in history() {
        editor.add_history_entry(line)?;
    }
    let title = &session.game().identity().title;
    out::note(format_args!("{title}. `help` lists the commands, Tab completes, Ctrl+D leaves."));
    let interrupted = Arc::new(AtomicBool::new(false));
    // A second Ctrl+C ends a command that is too busy to notice the first.
    signal_hook::flag::register_conditional_default(SIGINT, interrupted.clone())?;
    signal_hook::flag::register(SIGINT, interrupted.clone())?;
    while !session.has_ended() {
        editor.set_helper(Some(Names(session.game().fork())));
        let line = match editor.readline("> ") {
            Ok(line) => line,
            Err(ReadlineError::Interrupted) => continue,
            Err(ReadlineError::Eof) => break,
            Err(error) => return Err(error.into()),
        };
        if editor.add_history_entry(line.trim())? {
            remember(&line);
        }
        if let Err(error) = play(session, &line, &interrupted) {
            out::note(format_args!("error: {error:#}"));
        }
    }
    Ok(())
}

/// Runs a line of steps to its end, or until Ctrl+C.
fn play(session: &mut Session, line: &str, interrupted: &AtomicBool) -> Result<()> {
    let mut runner = Runner::new(Script::typed(line));
    loop {
        let progress = runner.advance(session);
        session.take_events().iter().try_for_each(show)?;
        let must_stop = interrupted.swap(false, Ordering::Relaxed);
        if progress? == Progress::Done {
            return Ok(());
        }
        ensure!(!must_stop, "stopped at tick {}", session.ticks());
        session.tick();
    }
}

/// The lines typed in earlier runs, oldest first.
pub fn history() -> Vec<String> {
    let text = history_file().and_then(|path| Ok(typed::read(&path)?));
    text.unwrap_or_default().lines().map(String::from).collect()
}

/// Adds a line to the history. It is read afresh, since another running copy may have added too.
pub fn remember(line: &str) {
    let mut lines = history();
    lines.extend(line.lines().filter(|line| !line.trim().is_empty()).map(String::from));
    lines.dedup();
    let text = lines[lines.len().saturating_sub(MOST_HISTORY)..].join("\n") + "\n";
    if let Err(error) = history_file().and_then(|path| Ok(saves::write(&path, text.as_bytes())?)) {
        log::warn!("the console's history is not kept: {error:#}");
    }
}

fn history_file() -> Result<std::path::PathBuf> {
    Ok(config::data_folder()?.join("history.txt"))
}

/// Completes from a copy of the game as it stands.
struct Names(Box<dyn Game>);

impl Completer for Names {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        caret: usize,
        _: &Context,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        let (start, names) = steps::completions(&*self.0, &line[..caret]);
        let end = if names.len() == 1 { " " } else { "" };
        Ok((
            start,
            names.iter().map(|name| format!("{}{end}", typed::for_terminal(name))).collect(),
        ))
    }
}

impl rustyline::hint::Hinter for Names {
    type Hint = String;
}

impl rustyline::highlight::Highlighter for Names {}
impl rustyline::validate::Validator for Names {}
impl rustyline::Helper for Names {}
