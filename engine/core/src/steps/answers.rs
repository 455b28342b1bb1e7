//! A session's answers to what its game asks.

use super::session::{Event, Session};
use super::setting::setting_values;
use crate::game::{Message, Request};
use crate::{Result, saves};
use std::sync::Arc;

impl Session {
    pub(super) fn answer(&mut self, requests: Vec<Request>) {
        for request in requests {
            match request {
                // A recording holds what came of these.
                Request::Save { .. } | Request::Load { .. } | Request::DeleteSave { .. }
                    if self.slots.is_scripted() => {}
                Request::Save { slot, name, game } => {
                    let saved = self.save_from_menu(slot, name, &*game);
                    self.reply("Not saved", saved);
                }
                Request::DeleteSave { slot } => {
                    let deleted = self.delete_from_menu(slot);
                    self.reply("Not deleted", deleted);
                }
                Request::Load { slot } => {
                    // After a load, the game that asked is gone.
                    if let Err(error) = self.load_slot(slot) {
                        self.reply("Not loaded", Err(error));
                    }
                }
                Request::WriteFile { name, bytes } => {
                    let written = self.write_file(&name, bytes);
                    self.report(&format!("The game's file {name} was not written"), written);
                }
                Request::DeleteFile { name } => {
                    Arc::make_mut(&mut self.history.files).remove(&name);
                    let deleted = self.slots.written().map_or(Ok(()), |it| it.delete(&name));
                    self.report(&format!("The game's file {name} was not deleted"), deleted);
                }
                Request::StoreSettings => self.store_settings(),
                Request::Screenshot => self.events.push(Event::Screenshot),
                Request::WarpPointer(x, y) => {
                    let (x, y) = self.game.identity().screen.to_host(x, y);
                    // Only the last matters, and a headless run may never take them.
                    self.events.retain(|event| !matches!(event, Event::WarpPointer(..)));
                    self.events.push(Event::WarpPointer(x, y));
                }
                Request::Print(line) => {
                    let text = format!("{}\n", line.trim_end_matches('\n'));
                    let written = self.files.transcribe(&text);
                    self.events.extend(written.err().map(|it| Event::Problem(it.to_string())));
                    self.events.push(Event::Text(text));
                }
                Request::Problem(text) => self.events.push(Event::Problem(text)),
                Request::Quit => self.ended = true,
            }
        }
    }

    /// Tells the game its files as the player's save folder has them. Without one, they are
    /// whatever the game's own state says.
    pub(super) fn refresh_files(&mut self) {
        let Some(folder) = self.slots.written().filter(|_| self.game.identity().wants_replies)
        else {
            return;
        };
        match folder.read() {
            Ok(files) => self.tell(Message::Files(Arc::new(files))),
            Err(error) => self.report("The game's files were not read", Err(error)),
        }
    }

    fn reply(&mut self, failure: &str, result: Result<()>) {
        if self.game.identity().wants_replies {
            self.tell(Message::Done { ok: result.is_ok() });
        }
        self.report(failure, result);
    }

    fn report(&mut self, failure: &str, result: Result<()>) {
        if let Err(error) = result {
            self.events.push(Event::Problem(format!("{failure}: {error}")));
        }
    }

    fn write_file(&mut self, name: &str, bytes: Vec<u8>) -> Result<()> {
        saves::check_written(&self.history.files, name, &bytes)?;
        let written = self.slots.written().map_or(Ok(()), |folder| folder.write(name, &bytes));
        Arc::make_mut(&mut self.history.files).insert(name.into(), bytes.into());
        written
    }

    fn store_settings(&mut self) {
        let before = setting_values(&self.known_settings);
        self.known_settings = self.game.settings().clone();
        let mut changed = setting_values(&self.known_settings);
        changed.retain(|key, value| before.get(key) != Some(value));
        if !changed.is_empty() && !self.slots.is_scripted() {
            self.events.push(Event::Store(changed));
        }
    }
}
