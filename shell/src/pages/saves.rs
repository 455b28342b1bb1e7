//! The lists for saving and loading, and the boxes that name and delete a save.

use super::{Command, Page};
use crate::ui::dialog::{Choice, Dialog, Field};
use crate::ui::hands::Gesture;
use anyhow::{Context, Result};
use wayfarer_core::game::{Key, Slot};
use wayfarer_core::saves::{self, Entry, Kind};

const LONGEST_NAME: usize = 60;
const USUAL_NAME: &str = "Saved game";

/// Newest first.
pub fn list(page: Page, mut entries: Vec<Entry>) -> Dialog<Command> {
    entries.sort_by_key(|it| std::cmp::Reverse((it.slot.saved_at, it.slot.play_ms)));
    let mut choices = Vec::new();
    if page == Page::Save {
        let detail = "Name it, and keep the others".into();
        choices.push(Choice { detail, ..Choice::new("New save", Command::NameSave(None)) });
    }
    choices.extend(entries.into_iter().filter_map(|entry| row(page, entry)));
    let title = if page == Page::Save { "Save" } else { "Load" };
    if choices.is_empty() {
        let back = vec![Choice::new("Back", Command::Back)];
        return Dialog::new(title, "This game has no saves yet.", back);
    }
    Dialog { width: 560.0, ..Dialog::new(title, "", choices) }
}

fn row(page: Page, entry: Entry) -> Option<Choice<Command>> {
    let is_ours =
        entry.path.extension().is_some_and(|it| it.eq_ignore_ascii_case(saves::EXTENSION));
    let boxed = || Box::new(entry.clone());
    let command = match page {
        // An autosave or a quick save would soon be replaced, and ScummVM's are left alone.
        Page::Save if entry.kind != Kind::Manual || !is_ours || entry.problem.is_some() => {
            return None;
        }
        Page::Save => Command::NameSave(Some(boxed())),
        _ => Command::Load(entry.path.clone()),
    };
    let mut choice = Choice::new(&entry.slot.name, command);
    choice.picture.clone_from(&entry.slot.thumbnail);
    choice.detail = match &entry.problem {
        Some(problem) => problem.to_string(),
        None if is_ours => summary(&entry.slot),
        None => format!("ScummVM's · {}", summary(&entry.slot)),
    };
    if is_ours && entry.problem.is_none() {
        choice.buttons.push(("Rename".into(), Command::AskToRename(boxed())));
    }
    if is_ours {
        choice.buttons.push(("Delete".into(), Command::AskToDelete(boxed())));
    }
    Some(choice)
}

/// Delete and F2 do what they do in a file manager.
pub fn shortcut(row: &Choice<Command>, gesture: Gesture) -> Option<Command> {
    let mut commands = row.buttons.iter().map(|(_, command)| command);
    let found = commands.find(|command| match command {
        Command::AskToDelete(_) => matches!(gesture, Gesture::Key(Key::Delete)),
        Command::AskToRename(_) => matches!(gesture, Gesture::Key(Key::F(2))),
        _ => false,
    });
    found.cloned()
}

/// Such as `2026-01-31 23:59 · 1 h 5 min played`.
pub fn summary(slot: &Slot) -> String {
    let date = saves::date_text(slot.saved_at);
    let date = date.rsplit_once(':').filter(|_| slot.saved_at[0] > 0).map(|(date, _)| date);
    let played = match slot.play_ms / 60_000 {
        0 => format!("{} s played", slot.play_ms / 1000),
        minutes @ ..60 => format!("{minutes} min played"),
        minutes => format!("{} h {} min played", minutes / 60, minutes % 60),
    };
    date.map_or(played.clone(), |date| format!("{date} · {played}"))
}

/// Asks for the name of a new save, or of one in place of `old`.
pub fn naming(old: Option<Box<Entry>>, entries: &[Entry]) -> Result<Dialog<Command>> {
    if let Some(old) = old {
        let (text, save) = ("It takes the place of this save.", Command::Save(old.slot.number));
        return Ok(prompt("Save", text, &old.slot.name, Choice::new("Replace it", save)));
    }
    let slot = saves::free_slot(entries).context("every save slot is taken")?;
    let count = entries.iter().filter(|entry| entry.kind == Kind::Manual).count();
    let name = format!("{USUAL_NAME} {}", count + 1);
    Ok(prompt("New save", "", &name, Choice::new("Save", Command::Save(slot))))
}

pub fn renaming(entry: &Entry) -> Dialog<Command> {
    let text = match entry.kind {
        Kind::Manual => "",
        Kind::Quick | Kind::Auto => "With a name of your own, it is kept and not replaced.",
    };
    let rename = Choice::new("Rename", Command::Rename(entry.slot.number));
    prompt("Rename the save", text, &entry.slot.name, rename)
}

pub fn deleting(entry: &Entry) -> Dialog<Command> {
    let choices = vec![
        Choice::new("Keep it", Command::Back),
        Choice::new("Delete it", Command::Delete(entry.slot.number)),
    ];
    let text = format!("{}\n{}", entry.slot.name, summary(&entry.slot));
    Dialog::new("Delete this save for good?", text, choices)
}

pub fn name_or_usual(typed: &str) -> String {
    if typed.is_empty() { USUAL_NAME.into() } else { typed.into() }
}

fn prompt(title: &str, text: &str, name: &str, accept: Choice<Command>) -> Dialog<Command> {
    let field = Field { is_proposal: true, ..Field::new(name, LONGEST_NAME) };
    let choices = vec![accept, Choice::new("Cancel", Command::Back)];
    Dialog { field: Some(field), ..Dialog::new(title, text, choices) }
}
