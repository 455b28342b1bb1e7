//! `test.toml`.

use crate::game::Settings;
use crate::steps::{Header, plain, setting_values, toml_table, with_setting};
use crate::{Error, Result, typed};
use toml::Value;

const VERSION: u64 = 1;
const KEYS: [&str; 11] = [
    "version",
    "game",
    "gameid",
    "language",
    "platform",
    "variant",
    "seed",
    "load",
    "tolerance",
    "bless",
    "settings",
];

/// What a test says about itself, beyond the header of its steps.
#[derive(Debug, Default)]
pub struct Options {
    /// A save to start from, relative to the test.
    pub load: Option<String>,
    /// How many pixels of a screenshot may be clearly different. Without it, none may differ.
    pub tolerance: Option<u64>,
    /// The expected files come from elsewhere, so `--bless` leaves the test alone.
    pub frozen: bool,
}

impl Options {
    /// Reads the file. What it says about starting the game overrides `header`.
    pub fn parse(text: &str, header: &mut Header) -> Result<Self> {
        let table = toml_table(text)?;
        let mut options = Self::default();
        for (key, value) in &table {
            options.take(&key.trim().to_lowercase(), value, header)?;
        }
        Ok(options)
    }

    fn take(&mut self, key: &str, value: &Value, header: &mut Header) -> Result<()> {
        let refuse = |takes| Error::invalid(format!("`{key}` takes {takes}, not {value}"));
        let text = || {
            value
                .as_str()
                .map(|text| text.trim().to_string())
                .ok_or_else(|| refuse("a text in quotes"))
        };
        let number = || plain(value).trim().parse::<u64>().map_err(|_| refuse("a whole number"));
        match key {
            "version" if number()? > VERSION => {
                return Err(Error::unsupported(format!(
                    "the test is for a newer Wayfarer (version {value}; this one reads {VERSION})"
                )));
            }
            "version" => {}
            "game" => header.game = Some(text()?),
            "gameid" => header.hints.push(("game".into(), text()?)),
            "language" | "platform" | "variant" => header.hints.push((key.into(), text()?)),
            "seed" => header.seed = Some(number()?),
            "load" => self.load = Some(text()?),
            "tolerance" => self.tolerance = Some(number()?),
            "bless" => self.frozen = !value.as_bool().ok_or_else(|| refuse("true or false"))?,
            "settings" => {
                let table = value.as_table().ok_or_else(|| refuse("a table"))?;
                table.iter().try_for_each(|(key, value)| set(key, value, header))?;
            }
            _ => {
                let settings = setting_values(&Settings::default());
                if !settings.contains_key(&key.replace('-', "_")) {
                    let known = KEYS.into_iter().chain(settings.keys().map(String::as_str));
                    let hint = typed::suggestion(key, known);
                    return Err(Error::invalid(format!("unknown key `{key}`{hint}")));
                }
                set(key, value, header)?;
            }
        }
        Ok(())
    }
}

fn set(key: &str, value: &Value, header: &mut Header) -> Result<()> {
    with_setting(&Settings::default(), key, &plain(value))?;
    header.settings.push((key.into(), plain(value)));
    Ok(())
}
