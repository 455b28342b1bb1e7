//! A box over the menu: a message, a question, or a folder to browse.

use super::menu::Command;
use super::rows::Rows;
use super::start::Order;
use std::path::{Path, PathBuf};
use wayfarer_core::detection::words::language_name;

#[derive(Clone, Default)]
pub struct Dialog {
    pub title: String,
    pub text: String,
    pub choices: Vec<Choice>,
    pub rows: Rows,
    pub is_error: bool,
    /// It keeps one size whatever it lists.
    pub is_tall: bool,
}

#[derive(Clone)]
pub struct Choice {
    pub label: String,
    /// Small print on the right.
    pub note: &'static str,
    pub command: Command,
}

fn choice(label: impl Into<String>, command: Command) -> Choice {
    Choice { label: label.into(), note: "", command }
}

impl Dialog {
    fn new(title: &str, text: impl Into<String>, choices: Vec<Choice>) -> Self {
        Self { title: title.into(), text: text.into(), choices, ..Self::default() }
    }

    pub fn message(title: &str, text: &str) -> Self {
        Self::new(title, text, vec![choice("Close", Command::Back)])
    }

    pub fn error(title: &str, error: &anyhow::Error) -> Self {
        Self { is_error: true, ..Self::message(title, &format!("{error:#}")) }
    }

    pub fn question(title: &str, text: &str, yes: &str, command: Command) -> Self {
        Self::new(title, text, vec![choice(yes, command), choice("Cancel", Command::Back)])
    }

    pub fn editions(order: &Order) -> Self {
        let editions = order.entry.editions.iter().enumerate().map(|(edition, it)| Choice {
            note: if it.refusal.is_some() { "cannot be played" } else { "" },
            ..choice(&it.description, Command::Start(Order { edition, ..order.clone() }))
        });
        let text = "The files of this folder fit more than one.";
        Self::new("Which version is this?", text, editions.collect())
    }

    pub fn languages(codes: &[String], chosen: usize) -> Self {
        let choices = codes.iter().enumerate();
        let choices = choices.map(|(at, code)| choice(language_name(code), Command::Speak(at)));
        let mut dialog = Self::new("Language", "", choices.collect());
        dialog.rows.selected = chosen;
        dialog
    }

    /// The folders inside `folder`, with `from` selected if it is one of them.
    pub fn browser(folder: &Path, from: Option<&Path>) -> Self {
        let browse = |to: &Path| Command::Browse { to: to.into(), from: Some(folder.into()) };
        let note = "and all the games inside it";
        let mut choices =
            vec![Choice { note, ..choice("Add this folder", Command::Add(folder.into())) }];
        choices.extend(folder.parent().map(|up| choice("↑  Up", browse(up))));
        let mut text = folder.display().to_string();
        let inside = subfolders(folder).unwrap_or_else(|cause| {
            text += &format!("\n{cause}");
            Vec::new()
        });
        let came_from = inside.iter().position(|path| Some(&**path) == from);
        let selected = came_from.map_or(0, |at| choices.len() + at);
        let name = |path: &Path| path.file_name().unwrap_or_default().display().to_string();
        choices.extend(
            inside.iter().map(|path| Choice { note: "›", ..choice(name(path), browse(path)) }),
        );
        let mut dialog = Self { is_tall: true, ..Self::new("Add games", text, choices) };
        dialog.rows.selected = selected;
        dialog
    }

    /// The next choice whose label starts with this letter.
    pub fn next_with(&self, letter: char) -> Option<usize> {
        let letter = letter.to_lowercase().to_string();
        let mut round =
            (1..=self.choices.len()).map(|on| (self.rows.selected + on) % self.choices.len());
        round.find(|&at| self.choices[at].label.to_lowercase().starts_with(&letter))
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
