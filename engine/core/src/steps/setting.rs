//! Settings by name, for `set`, `get`, test files and the configuration.

use crate::audio::MusicDriver;
use crate::game::{Game, Settings};
use crate::{Error, Result, typed};
use std::ops::RangeInclusive;
use toml::{Table, Value};

/// The settings that only some engines have. A recording lists those of its own engine, so that a
/// new engine's keys never reach the recordings of an old one. Stark's and the quiz's recordings
/// were released with all of Stark's keys.
const ENGINES: &[(&str, &[&str])] = &[
    ("book_of_secrets", STARK),
    ("classic_interface", &["stark"]),
    ("disable_dithering", &["sci"]),
    ("enable_high_resolution_models", STARK),
    ("enable_shadows", STARK),
    ("enable_special_effects", STARK),
    ("enable_time_skip", STARK),
    ("music_driver", &["sci", "scumm"]),
    ("play_high_resolution_videos", STARK),
    ("replacement_png_premultiply_alpha", STARK),
    ("save_page", STARK),
    ("scummvm_colours", STARK),
    ("subtitle_size", STARK),
    ("text_speed", &["scumm"]),
    ("use_font_settings", STARK),
    ("use_linear_filtering", STARK),
];
const STARK: &[&str] = &["stark", "jack"];

/// The numbers that a setting takes, if not 0 to 65535.
const RANGES: &[(&str, RangeInclusive<i64>)] = &[
    ("music_volume", 0..=256),
    ("sfx_volume", 0..=256),
    ("speech_volume", 0..=256),
    ("subtitle_size", 25..=400),
    ("text_speed", 25..=400),
];

/// The settings that apply to a game, with their values, in order of name.
pub fn settings_of(game: &dyn Game) -> Table {
    let mut values = setting_values(game.settings());
    for (key, engines) in ENGINES {
        if !engines.contains(&game.identity().engine) {
            values.remove(*key);
        }
    }
    values
}

/// Every setting with its value, in order of name.
pub fn setting_values(settings: &Settings) -> Table {
    Table::try_from(settings).expect("settings are flags, numbers and words")
}

/// The value of one setting, with the proper spelling of its name.
pub fn find(values: &Table, key: &str) -> Result<(String, Value)> {
    let wanted = key.trim().to_lowercase().replace('-', "_");
    let value = values.get(&wanted).cloned().ok_or_else(|| {
        let hint = typed::suggestion(key, values.keys());
        Error::invalid(format!("there is no setting `{key}`{hint}"))
    })?;
    Ok((wanted, value))
}

/// A copy of the settings with one changed.
pub fn with_setting(settings: &Settings, key: &str, text: &str) -> Result<Settings> {
    let mut values = setting_values(settings);
    let (key, old) = find(&values, key)?;
    let refuse = |takes: &str| Error::invalid(format!("`{key}` takes {takes}, not `{text}`"));
    let text = text.trim();
    let value = match old {
        Value::Boolean(_) => Value::Boolean(flag(text).ok_or_else(|| refuse("true or false"))?),
        Value::Integer(_) => {
            let range = range(&key);
            let takes = format!("a whole number from {} to {}", range.start(), range.end());
            let number = text.parse().ok().filter(|number| range.contains(number));
            Value::Integer(number.ok_or_else(|| refuse(&takes))?)
        }
        _ if key == "music_driver" => {
            let name = Value::String(text.to_lowercase());
            name.clone().try_into::<MusicDriver>().map_err(|_| refuse("adlib, midi or speaker"))?;
            name
        }
        _ => Value::String(text.into()),
    };
    values.insert(key, value);
    values.try_into().map_err(Error::invalid)
}

pub fn flag(text: &str) -> Option<bool> {
    match text.to_lowercase().as_str() {
        "true" | "on" | "yes" | "1" => Some(true),
        "false" | "off" | "no" | "0" => Some(false),
        _ => None,
    }
}

fn range(key: &str) -> RangeInclusive<i64> {
    RANGES.iter().find(|(own, _)| *own == key).map_or(0..=65535, |(_, range)| range.clone())
}

/// A value of a TOML file as it would be typed in a step.
pub fn plain(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), String::from)
}

/// Parses a file of settings or test options.
pub fn toml_table(text: &str) -> Result<Table> {
    text.parse().map_err(|error: toml::de::Error| {
        let hint = error.span().and_then(|span| typed::unseen_cause(text, span.start));
        let hint = hint.map_or(String::new(), |it| format!("\n{it}"));
        Error::invalid(format!("{}{hint}", error.to_string().trim_end()))
    })
}
