//! The launcher's boxes: messages, questions, and a folder to browse.

use super::menu::{Command, Item};
use super::start::Order;
use crate::pages::Page;
use crate::ui::dialog::{Choice, Field};
use std::path::{Path, PathBuf};
use wayfarer_core::detection::words::language_name;

pub type Dialog = crate::ui::dialog::Dialog<Command>;

impl Dialog {
    pub fn message(title: &str, text: &str) -> Self {
        Self::new(title, text, vec![Choice::new("Close", Command::Back)])
    }

    pub fn error(title: &str, error: &anyhow::Error) -> Self {
        Self { is_error: true, ..Self::message(title, &format!("{error:#}")) }
    }

    pub fn question(title: &str, text: &str, yes: &str, command: Command) -> Self {
        Self::new(
            title,
            text,
            vec![Choice::new(yes, command), Choice::new("Cancel", Command::Back)],
        )
    }

    pub fn editions(order: &Order) -> Self {
        let editions = order.entry.editions.iter().enumerate().map(|(edition, it)| {
            let start = Command::Start(Order { edition, ..order.clone() });
            Choice::new(&it.description, start)
                .noted(it.refusal.as_ref().map_or("", |_| "cannot be played"))
        });
        let text = "The files of this folder fit more than one.";
        Self::new("Which version is this?", text, editions.collect())
    }

    pub fn languages(codes: &[String], chosen: usize) -> Self {
        let choices = codes.iter().enumerate();
        let choices =
            choices.map(|(at, code)| Choice::new(language_name(code), Command::Speak(at)));
        let mut dialog = Self::new("Language", "", choices.collect());
        dialog.rows.selected = chosen;
        dialog
    }

    /// All else that can be done with a game.
    pub fn more(item: &Item) -> Self {
        let all = [
            Some(Choice::new("Saves", Command::Open(Page::Load))),
            Some(Choice::new("Options", Command::Open(Page::Options))),
            Some(Choice::new("Keys and buttons", Command::Open(Page::Keys))),
            (item.copies > 1).then(|| Choice::new("Play another copy", Command::ChooseCopy)),
            (!item.entry.is_bundled())
                .then(|| Choice::new("Take off the list", Command::AskToRemove)),
        ];
        Self {
            width: 340.0,
            ..Self::new(&item.entry.title, "", all.into_iter().flatten().collect())
        }
    }

    pub fn copies<'a>(games: impl Iterator<Item = &'a PathBuf>) -> Self {
        let choice = |game: &PathBuf| {
            let name = game.file_name().unwrap_or_default().to_string_lossy();
            let folder = game.parent().unwrap_or(game).to_string_lossy();
            Choice::new(name, Command::UseCopy(game.clone())).noted(folder)
        };
        let dialog =
            Self::new("Which copy?", "They share their saves.", games.map(choice).collect());
        Self { width: 560.0, ..dialog }
    }

    pub fn path(start: &str) -> Self {
        let choices =
            vec![Choice::new("Add it", Command::AddTyped), Choice::new("Cancel", Command::Back)];
        let dialog =
            Self::new("Add games", "The path of a folder, an archive or a game's file.", choices);
        Self { field: Some(Field::new(start, 4096)), ..dialog }
    }

    /// The folders inside `folder`, with `from` selected if it is one of them.
    pub fn browser(folder: &Path, from: Option<&Path>) -> Self {
        let browse = |to: &Path| Command::Browse { to: to.into(), from: Some(folder.into()) };
        let add = Choice::new("Add this folder", Command::Add(folder.into()));
        let mut choices = vec![
            add.noted("and all the games inside it"),
            Choice::new("Type a path…", Command::AskForPath(folder.into())),
        ];
        choices.extend(folder.parent().map(|up| Choice::new("↑  Up", browse(up))));
        let mut text = folder.display().to_string();
        let inside = subfolders(folder).unwrap_or_else(|cause| {
            text += &format!("\n{cause}");
            Vec::new()
        });
        let came_from = inside.iter().position(|path| Some(&**path) == from);
        let selected = came_from.map_or(0, |at| choices.len() + at);
        let name = |path: &Path| path.file_name().unwrap_or_default().display().to_string();
        choices.extend(inside.iter().map(|path| Choice::new(name(path), browse(path)).noted("›")));
        let mut dialog = Self { is_tall: true, ..Self::new("Add games", text, choices) };
        dialog.rows.selected = selected;
        dialog
    }
}

/// Hidden folders come last: Steam and Wine keep games in them.
fn subfolders(folder: &Path) -> std::io::Result<Vec<PathBuf>> {
    let paths = folder.read_dir()?.flatten().map(|entry| entry.path());
    let mut paths: Vec<_> = paths.filter(|path| path.is_dir()).collect();
    paths.sort_by_cached_key(|path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        (name.starts_with('.'), name)
    });
    Ok(paths)
}
