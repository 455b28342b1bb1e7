//! Results to standard output; warnings and progress to standard error.

use indicatif::{ProgressBar, ProgressStyle};
use std::fmt::Display;
use std::io::{self, Write};
use wayfarer_core::steps::Event;
use wayfarer_core::typed::for_terminal;

/// Writes bytes as they are. Pass an error up with `?`: `main` is quiet about a closed pipe.
pub fn bytes(bytes: &[u8]) -> io::Result<()> {
    let mut stdout = io::stdout().lock();
    stdout.write_all(bytes).and_then(|()| stdout.flush())
}

/// Writes text, escaped so that it cannot drive a terminal.
pub fn text(text: &str) -> io::Result<()> {
    bytes(for_terminal(text).as_bytes())
}

/// Writes one escaped line.
pub fn line(line: impl Display) -> io::Result<()> {
    text(&format!("{line}\n"))
}

/// Writes text for a command whose exit status is a verdict, which a closed pipe must not change.
pub fn report(report: &str) -> io::Result<()> {
    text(report).or_else(|error| if is_closed(&error) { Ok(()) } else { Err(error) })
}

/// Writes one escaped line to standard error.
pub fn note(line: impl Display) {
    // There is nowhere left to report a failure to.
    let _ = writeln!(io::stderr(), "{}", for_terminal(&line.to_string()));
}

/// Shows what a session prints, and its problems.
pub fn event(event: &Event) -> io::Result<()> {
    match event {
        Event::Text(text) => report(text)?,
        Event::Problem(text) => note(format_args!("warning: {text}")),
        _ => {}
    }
    Ok(())
}

/// A progress bar that shows only on a terminal, and goes away when it is dropped.
pub fn progress(doing: &'static str, total: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{prefix} [{bar:30}] {pos}/{len} {wide_msg}")
        .unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(total).with_style(style.progress_chars("=> ")).with_prefix(doing)
}

/// Whether the failure is only that the reader of the output went away.
pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.chain().filter_map(|cause| cause.downcast_ref()).any(is_closed)
}

fn is_closed(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::BrokenPipe
}
