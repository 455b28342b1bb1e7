//! The launcher's phrases.

use super::library::Entry;
use wayfarer_core::detection::words::language_name;
use wayfarer_core::game::Slot;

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

/// The line under a title in the list.
pub fn row_summary(entry: &Entry, copies: usize) -> String {
    let name = match copies {
        1 => entry.game.file_name().unwrap_or_default().to_string_lossy().into_owned(),
        _ => format!("{copies} copies"),
    };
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
    format!("{} · {}", slot.name.trim(), crate::pages::summary(slot))
}
