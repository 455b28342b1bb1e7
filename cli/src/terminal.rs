//! The debug console on a terminal, and the history that it shares with the window's.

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
use wayfarer_core::typed;
use wayfarer_shell::history::{self, MOST_LINES};
use wayfarer_shell::out;

/// Reads and runs steps until the end of input or `quit`. A step that fails ends nothing.
pub fn converse(session: &mut Session) -> Result<()> {
    let options = rustyline::Config::builder().completion_type(CompletionType::List);
    let mut editor: Editor<Names, DefaultHistory> =
        Editor::with_config(options.max_history_size(MOST_LINES)?.build())?;
    for line in history::lines() {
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
            history::remember(&line);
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
        session.take_events().iter().try_for_each(out::event)?;
        let must_stop = interrupted.swap(false, Ordering::Relaxed);
        if progress? == Progress::Done {
            return Ok(());
        }
        ensure!(!must_stop, "stopped at tick {}", session.ticks());
        session.tick();
    }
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
        // A line's number follows a file's name.
        let end = if matches!(&names[..], [only] if !only.ends_with(':')) { " " } else { "" };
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
