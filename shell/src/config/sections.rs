//! The sections of a settings file: keys, buttons, and the settings of single games.

use super::{Config, proper};
use crate::bindings;
use anyhow::{Context, Result, bail};
use std::fmt;
use std::path::Path;
use toml::{Table, Value};

/// These say where games and saves are, so they cannot depend on a game.
const FOR_ALL_GAMES: [&str; 6] =
    ["version", "savepath", "game_folders", "keys", "buttons", "games"];

impl Config {
    /// These settings with one game's own laid over them.
    pub fn for_game(&self, save_name: &str) -> Result<Self> {
        let mut config = self.clone();
        let Some(own) = self.games.get(save_name) else { return Ok(config) };
        let forced = self.forced.iter().filter(|(key, ..)| !FOR_ALL_GAMES.contains(&&*proper(key)));
        for (key, value, folder) in own.iter().chain(forced) {
            config.set(key, value, folder)?;
        }
        Ok(config)
    }

    /// The settings of which a game has its own value.
    pub fn own_keys(&self, save_name: &str) -> Vec<String> {
        self.games.get(save_name).into_iter().flatten().map(|(key, ..)| proper(key)).collect()
    }

    pub(super) fn read_section(
        &mut self,
        name: &str,
        section: &Table,
        folder: &Path,
    ) -> Result<()> {
        if !["keys", "buttons", "games"].contains(&&*proper(name)) {
            bail!(
                "the sections are [keys], [buttons] and [games.NAME]; remove the line `[{name}]`"
            );
        }
        for (key, value) in section {
            let entry = |inner: &[&str]| {
                Entry([name, key].iter().chain(inner).map(|key| key.to_string()).collect())
            };
            if proper(name) != "games" {
                self.read_binding(&proper(name), key, value).with_context(|| entry(&[]))?;
                continue;
            }
            let settings = value.as_table().context("write it as [games.NAME]");
            for (setting, value) in settings.with_context(|| entry(&[]))? {
                self.read_own(key, setting, value, folder).with_context(|| entry(&[setting]))?;
            }
        }
        Ok(())
    }

    fn read_binding(&mut self, section: &str, action: &str, value: &Value) -> Result<()> {
        let action = proper(action);
        bindings::check_id(&action)?;
        let name = value.as_str().context("it takes a name in quotes, or \"\" for none")?;
        let name = Some(name.trim()).filter(|name| !name.is_empty());
        if section == "keys" {
            self.keys.insert(action, name.map(bindings::typed_chord).transpose()?);
        } else {
            self.buttons.insert(action, name.map(bindings::typed_button).transpose()?);
        }
        Ok(())
    }

    fn read_own(&mut self, game: &str, setting: &str, value: &Value, folder: &Path) -> Result<()> {
        if FOR_ALL_GAMES.contains(&&*proper(setting)) {
            bail!("`{setting}` holds for all games; move it above the first section");
        }
        Self::default().set(setting, value, folder)?;
        let own = self.games.entry(game.into()).or_default();
        own.push((setting.into(), value.clone(), folder.into()));
        Ok(())
    }
}

/// The keys that lead to the entry of a section in which an error lies.
#[derive(Debug)]
pub struct Entry(pub Vec<String>);

impl fmt::Display for Entry {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.0.join("."))
    }
}
