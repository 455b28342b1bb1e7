//! The lines that were typed into a console, kept from run to run.

use crate::config;
use anyhow::Result;
use wayfarer_core::{saves, typed};

pub const MOST_LINES: usize = 500;

/// The lines typed in earlier runs, oldest first.
pub fn lines() -> Vec<String> {
    let text = file().and_then(|path| Ok(typed::read(&path)?));
    text.unwrap_or_default().lines().map(String::from).collect()
}

/// Adds a line to the history. It is read afresh, since another running copy may have added too.
pub fn remember(line: &str) {
    let mut lines = lines();
    lines.extend(line.lines().filter(|line| !line.trim().is_empty()).map(String::from));
    lines.dedup();
    let text = lines[lines.len().saturating_sub(MOST_LINES)..].join("\n") + "\n";
    if let Err(error) = file().and_then(|path| Ok(saves::write(&path, text.as_bytes())?)) {
        log::warn!("the console's history is not kept: {error:#}");
    }
}

fn file() -> Result<std::path::PathBuf> {
    Ok(config::data_folder()?.join("history.txt"))
}
