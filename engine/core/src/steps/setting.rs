//! Settings by name, for `set`, `get`, test files and the configuration.

use crate::game::Settings;
use crate::{Error, Result, typed};
use std::ops::RangeInclusive;
use toml::{Table, Value};

/// Every setting with its value, in order of name.
pub fn setting_values(settings: &Settings) -> Table {
    Table::try_from(settings).expect("settings are flags and numbers")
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
    match key {
        "subtitle_size" => 25..=400,
        _ if key.ends_with("_volume") => 0..=256,
        _ => 0..=65535,
    }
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
