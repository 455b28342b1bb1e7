//! The page that lists every key and button, and changes them.

use super::Command;
use crate::bindings::{Binding, Bindings, Modifiers};
use crate::config::{Config, Overrides, Section};
use crate::ui::dialog::{Choice, Dialog};
use anyhow::Result;
use wayfarer_core::game::{Game, Input, Key};
use wayfarer_core::steps::names::{PAD_BUTTONS, chord_name, name_in};

/// The wait for a new key or button.
#[derive(Clone)]
pub struct Capture {
    id: String,
    label: &'static str,
    section: Section,
}

pub fn list(game: &dyn Game, config: &Config) -> Dialog<Command> {
    let row = |binding: &Binding| {
        let (id, label) = (&binding.id, binding.label);
        let capture = |section| Command::Capture(Capture { id: id.clone(), label, section });
        let choice = Choice::new(label, capture(Section::Keys)).noted(binding.key_label(game));
        Choice {
            buttons: vec![(binding.button_label().into(), capture(Section::Buttons))],
            ..choice
        }
    };
    let mut choices: Vec<_> = Bindings::new(game, config).0.iter().map(row).collect();
    choices.push(Choice::new("Put all of these back as they were", Command::ResetKeys));
    let text = "Choose a row to change its key, or the box on its right for the gamepad.";
    Dialog { width: 540.0, ..Dialog::new("Keys and buttons", text, choices) }
}

pub fn reset(game: &dyn Game, files: &Overrides) -> Result<()> {
    for binding in Bindings::new(game, &files.load()?).0 {
        files.store(&Section::Keys, &binding.id, None)?;
        files.store(&Section::Buttons, &binding.id, None)?;
    }
    Ok(())
}

impl Capture {
    pub fn prompt(&self) -> Dialog<Command> {
        let text = match self.section {
            Section::Keys => "Press the new key, with Ctrl, Alt or Shift if you like.",
            _ => "Press the new button on the gamepad.",
        };
        let text = format!(
            "{text}\nDelete leaves it without one. Esc, a click or waiting changes nothing."
        );
        Dialog::new(self.label, text, Vec::new())
    }

    /// `None` while it goes on waiting; then the new value, unless it was called off.
    pub fn value(&self, input: Input, modifiers: &Modifiers) -> Option<Option<String>> {
        let is_key = self.section == Section::Keys;
        match input {
            Input::KeyDown(Key::Control | Key::Alt | Key::Shift) => None,
            Input::KeyDown(Key::Escape) => Some(None),
            Input::KeyDown(Key::Delete) => Some(Some(String::new())),
            Input::KeyDown(key) if is_key => Some(Some(chord_name(modifiers.chord(key)))),
            Input::PadDown(_, button) if !is_key => Some(Some(name_in(PAD_BUTTONS, button).into())),
            Input::KeyDown(_) | Input::PadDown(..) | Input::Press(_) => Some(None),
            _ => None,
        }
    }

    /// One key does one thing, so whatever the player had given it to before goes back to its own.
    pub fn store(&self, value: String, game: &dyn Game, files: &Overrides) -> Result<()> {
        for other in Bindings::new(game, &files.load()?).0 {
            let theirs = match self.section {
                Section::Keys => other.key.map(chord_name),
                _ => other.button.map(|button| name_in(PAD_BUTTONS, button).into()),
            };
            if theirs.as_ref() == Some(&value) {
                files.store(&self.section, &other.id, None)?;
            }
        }
        files.store(&self.section, &self.id, Some(&value.into()))
    }
}
