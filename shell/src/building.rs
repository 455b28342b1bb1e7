//! Building a game, with its progress and mistakes on the terminal.

use crate::out;
use anyhow::Result;
use std::io::{IsTerminal, Write};
use wayfarer_authoring::build::{self, Built, Outcome, Report, SourceLine, Sources};

/// Builds a game under a progress bar, and then shows its errors and warnings.
pub fn compile(sources: &Sources) -> Result<Built> {
    let bar = out::progress("Building", 1);
    let outcome = build::compile_watched(sources, &|progress| {
        bar.set_length(progress.total as u64);
        bar.set_position(progress.done as u64);
        bar.set_message(progress.stage.to_owned());
    });
    bar.finish_and_clear();
    finished(outcome)
}

/// Shows a build's errors and warnings, and gives what it made.
pub fn finished<T>(outcome: Outcome<T>) -> Result<T> {
    let (Ok((_, report)) | Err(report)) = &outcome;
    let mut stderr = std::io::stderr();
    let colour =
        stderr.is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|it| it.is_empty());
    // The report escapes the sources' text itself, and there is nowhere to report a failure to.
    let _ = stderr.write_all(report.render(colour).as_bytes());
    let unbuilt = |report: Report| Unbuilt {
        count: report.error_count(),
        text: report.render(false),
        mistakes: report.errors(),
    };
    Ok(outcome.map_err(unbuilt)?.0)
}

/// The failure of a build whose mistakes have been shown.
#[derive(Debug)]
pub struct Unbuilt {
    pub count: usize,
    /// The mistakes again, for a report that is read apart from the terminal.
    pub text: String,
    /// The first of them, each with its line.
    pub mistakes: Vec<(Option<SourceLine>, String)>,
}

impl std::fmt::Display for Unbuilt {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self.count {
            1 => write!(f, "the game was not built, because of the mistake above"),
            count => write!(f, "the game was not built, because of the {count} mistakes above"),
        }
    }
}

impl std::error::Error for Unbuilt {}
