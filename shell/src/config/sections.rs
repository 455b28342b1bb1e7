//! The sections of a settings file: keys, buttons, and the settings of single games.

use super::{Config, proper};
use anyhow::{Context, Result, bail};
use std::path::Path;
use toml::{Table, Value};
use wayfarer_core::steps::names::{PAD_BUTTONS, chord, named};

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
            self.read_entry(&proper(name), key, value, folder)
                .with_context(|| format!("{name}.{key}"))?;
        }
        Ok(())
    }

    fn read_entry(&mut self, section: &str, key: &str, value: &Value, folder: &Path) -> Result<()> {
        let name = || {
            let text = value.as_str().context("it takes a name in quotes, or \"\" for none")?;
            anyhow::Ok(Some(text.trim()).filter(|text| !text.is_empty()))
        };
        match section {
            "keys" => _ = self.keys.insert(proper(key), name()?.map(chord).transpose()?),
            "buttons" => {
                let button = name()?.map(|name| named("gamepad button", PAD_BUTTONS, name));
                self.buttons.insert(proper(key), button.transpose()?);
            }
            _ => {
                for (setting, value) in value.as_table().context("write it as [games.NAME]")? {
                    if FOR_ALL_GAMES.contains(&&*proper(setting)) {
                        bail!("`{setting}` holds for all games; move it above the first section");
                    }
                    Self::default().set(setting, value, folder)?;
                    let own = self.games.entry(key.into()).or_default();
                    own.push((setting.clone(), value.clone(), folder.into()));
                }
            }
        }
        Ok(())
    }
}
