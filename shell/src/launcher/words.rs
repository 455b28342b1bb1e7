//! The launcher's phrases, and cutting text to fit.

use super::library::Entry;
use std::path::Path;
use wayfarer_core::detection::words::language_name;
use wayfarer_core::game::Slot;
use wayfarer_core::text::{Align, Font, Layout};
use wayfarer_core::{saves, typed};

/// More than this never fits, so it is not laid out.
const MOST_CHARACTERS: usize = 2000;

pub fn added(games: usize) -> String {
    match games {
        0 => "Already in the list".into(),
        1 => "Added one game".into(),
        _ => format!("Added {games} games"),
    }
}

/// The line under a game's title.
pub fn summary(entry: &Entry) -> String {
    match &entry.editions[..] {
        _ if entry.is_bundled() => "Comes with Wayfarer".into(),
        _ if entry.sources.is_some() => "Built from its sources".into(),
        [only] if only.is_guess && only.summary.is_empty() => "Unknown version".into(),
        [only] if only.is_guess => format!("{} · unknown version", only.summary),
        // A bare language code reads better as a name.
        [only] => language_name(&only.summary).into(),
        all => format!("One of {} versions", all.len()),
    }
}

/// The line under a title in the list, where copies of a game differ only in their folders.
pub fn row_summary(entry: &Entry) -> String {
    let name = entry.game.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let parts = match entry.is_playable() {
        _ if entry.is_bundled() || entry.editions[0].gameid.is_empty() => vec![summary(entry)],
        true if entry.sources.is_some() => vec!["Sources".into(), name],
        true => vec![summary(entry), name],
        false => vec!["Can't play".into(), summary(entry)],
    };
    Vec::from_iter(parts.into_iter().filter(|part| !part.is_empty())).join(" · ")
}

/// Such as `Autosave · 2026-01-31 23:59 · 1 h 5 min played`.
pub fn progress(slot: &Slot) -> String {
    let date = saves::date_text(slot.saved_at);
    let date = date.rsplit_once(':').filter(|_| slot.saved_at[0] > 0).map_or("", |(date, _)| date);
    let played = match slot.play_ms / 60_000 {
        0 => String::new(),
        minutes @ ..60 => format!("{minutes} min played"),
        minutes => format!("{} h {} min played", minutes / 60, minutes % 60),
    };
    let parts = [slot.name.trim(), date, &played].into_iter().filter(|part| !part.is_empty());
    parts.collect::<Vec<_>>().join(" · ")
}

/// A path on one line, without its start if that does not fit.
pub fn path(font: &Font, path: &Path, width: f32) -> Layout {
    let home = etcetera::home_dir().ok().filter(|home| home.parent().is_some());
    let text = match home.and_then(|home| path.strip_prefix(home).ok()) {
        Some(rest) => format!("~{}{}", std::path::MAIN_SEPARATOR, rest.display()),
        None => path.display().to_string(),
    };
    let text = plain(&text).replace('\n', " ");
    if font.width(&text) <= width {
        return font.line(&text);
    }
    let starts: Vec<_> = text.char_indices().map(|(at, _)| at).collect();
    let tail = |start: usize| format!("…{}", &text[start..]);
    let first = starts.partition_point(|&start| font.width(&tail(start)) > width);
    font.line(&tail(starts.get(first).copied().unwrap_or(text.len())))
}

/// As much of the text as fits in so many lines.
pub fn fitted(font: &Font, text: &str, width: f32, lines: usize, align: Align) -> Layout {
    let text = plain(text);
    let whole = font.layout(&text, width, align);
    if whole.lines().len() <= lines {
        return whole;
    }
    let ends: Vec<_> = text.char_indices().map(|(at, _)| at).collect();
    let head = |end: usize| font.layout(&format!("{}…", text[..end].trim_end()), width, align);
    let fitting = ends.partition_point(|&end| head(end).lines().len() <= lines);
    head(ends[fitting.saturating_sub(1)])
}

fn plain(text: &str) -> String {
    let start: String = text.trim().chars().take(MOST_CHARACTERS).collect();
    typed::for_terminal(&start).replace('\t', " ")
}
