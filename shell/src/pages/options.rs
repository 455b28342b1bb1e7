//! The options page: the settings that a player may want, where they apply.

use super::{Command, Page};
use crate::config::Config;
use crate::ui::dialog::{Choice, Dialog, Field};
use anyhow::{Result, ensure};
use std::path::Path;
use toml::Value;
use wayfarer_core::game::{Game, Hints, Resolution};
use wayfarer_core::steps::{plain, setting_values, settings_of};

enum Values {
    Flag,
    Volume,
    Percent(&'static [i64]),
    Numbers(&'static [(i64, &'static str)]),
    Words(&'static [(&'static str, &'static str)]),
    File,
}

const OPTIONS: &[(&str, &str, Values)] = &[
    ("fullscreen", "Full screen", Values::Flag),
    ("stretch", "Stretch to fill the window", Values::Flag),
    (
        "pixel_scaling",
        "Pixels",
        Values::Words(&[
            ("sharp", "Sharp, 4:3"),
            ("whole", "Whole multiples"),
            ("smooth", "Smooth"),
        ]),
    ),
    ("disable_dithering", "Blend dithered EGA colours", Values::Flag),
    ("use_linear_filtering", "Smooth pictures", Values::Flag),
    ("enable_shadows", "Shadows", Values::Flag),
    ("enable_special_effects", "Special effects", Values::Flag),
    ("music_volume", "Music", Values::Volume),
    ("sfx_volume", "Effects", Values::Volume),
    ("speech_volume", "Speech", Values::Volume),
    (
        "music_driver",
        "Music device",
        Values::Words(&[("adlib", "AdLib"), ("midi", "General MIDI"), ("speaker", "PC speaker")]),
    ),
    ("soundfont", "SoundFont", Values::File),
    ("subtitles", "Subtitles", Values::Flag),
    ("subtitle_size", "Subtitle size", Values::Percent(&[50, 75, 100, 125, 150, 200, 300])),
    ("text_speed", "Text speed", Values::Percent(&[25, 50, 75, 100, 150, 200, 300])),
    ("parser_help", "Help with typing", Values::Flag),
    (
        "autosave_period",
        "Autosave",
        Values::Numbers(&[
            (0, "Off"),
            (60, "Every minute"),
            (300, "Every 5 minutes"),
            (900, "Every 15 minutes"),
            (1800, "Every 30 minutes"),
        ]),
    ),
    ("pad_dead_zone", "Gamepad dead zone", Values::Percent(&[5, 10, 15, 20, 25, 30, 40, 50])),
    (
        "pad_pointer_speed",
        "Gamepad pointer",
        Values::Numbers(&[(210, "Slow"), (420, "Medium"), (640, "Fast"), (900, "Very fast")]),
    ),
];

/// `config` is that of all games, or of this one.
pub fn list(game: &dyn Game, config: &Config, is_for_one_game: bool) -> Dialog<Command> {
    let scope = Choice::new("Options for", Command::SwitchScope);
    let scope = scope.noted(if is_for_one_game { "This game only" } else { "All games" });
    let mut choices =
        vec![Choice { steps: Some([Command::SwitchScope, Command::SwitchScope]), ..scope }];
    let (values, own) = (config.values(), config.own_keys(&game.identity().save_name));
    for (key, label, kind) in OPTIONS.iter().filter(|(key, ..)| applies(key, game, config)) {
        let Some(value) = values.get(*key) else { continue };
        let mut choice = row(key, label, kind, value);
        if own.iter().any(|it| it == key) {
            choice.label += if is_for_one_game { "  •" } else { "  (this game has its own)" };
        }
        choices.push(choice);
    }
    if is_for_one_game && !own.is_empty() {
        choices.push(Choice::new("Use the options of all games again", Command::ResetOptions));
    }
    choices.push(Choice::new("Keys and buttons", Command::Open(Page::Keys)).noted("›"));
    Dialog { width: 540.0, ..Dialog::new("Options", "", choices) }
}

fn applies(key: &str, game: &dyn Game, config: &Config) -> bool {
    let of_game = settings_of(game);
    match key {
        "pixel_scaling" => game.identity().screen != Resolution::HOST,
        "parser_help" => game.assist().hints() == Hints::Sentences,
        "soundfont" => {
            of_game.contains_key("music_driver")
                && plain(&config.values()["music_driver"]) == "midi"
        }
        _ if game.assist().ignores(key) => false,
        _ => of_game.contains_key(key) || !setting_values(game.settings()).contains_key(key),
    }
}

fn row(key: &'static str, label: &str, kind: &Values, value: &Value) -> Choice<Command> {
    let numbered = |all: &mut dyn Iterator<Item = i64>, name: &dyn Fn(i64) -> String| {
        let mut all: Vec<_> = all.chain(value.as_integer()).collect();
        all.sort_unstable();
        all.dedup();
        all.into_iter().map(|number| (number.into(), name(number))).collect()
    };
    // A value from the file that is none of the usual ones takes its place among them.
    let all: Vec<(Value, String)> = match kind {
        Values::Flag => vec![(false.into(), "Off".into()), (true.into(), "On".into())],
        Values::Volume => {
            numbered(&mut (0..=256).step_by(16), &|it| format!("{} %", (it * 100 + 128) / 256))
        }
        Values::Percent(all) => numbered(&mut all.iter().copied(), &|it| format!("{it} %")),
        Values::Numbers(all) => numbered(&mut all.iter().map(|it| it.0), &|number| {
            all.iter().find(|it| it.0 == number).map_or(number.to_string(), |it| it.1.into())
        }),
        Values::Words(all) => {
            all.iter().map(|(word, name)| ((*word).into(), (*name).into())).collect()
        }
        Values::File => {
            let name = Path::new(value.as_str().unwrap_or_default()).file_name();
            let name = name.map_or("The system's".into(), |name| name.to_string_lossy());
            return Choice::new(label, Command::AskForFile(key)).noted(format!("{name}  ›"));
        }
    };
    let at = all.iter().position(|(own, _)| own == value).unwrap_or(0);
    let set = |at: usize| Command::Set(key, Some(all[at].0.clone()));
    let (before, after) = ((at + all.len() - 1) % all.len(), (at + 1) % all.len());
    // Amounts stop at their ends, and names go round.
    let steps = match value.is_integer() {
        true => [set(at.saturating_sub(1)), set((at + 1).min(all.len() - 1))],
        false => [set(before), set(after)],
    };
    let command = if value.is_integer() && after == 0 { set(at) } else { set(after) };
    Choice { steps: Some(steps), ..Choice::new(label, command).noted(&all[at].1) }
}

pub fn file_prompt(key: &'static str, config: &Config) -> Dialog<Command> {
    let now = config.values().get(key).map(plain).unwrap_or_default();
    let text = "Type or paste the path of an SF2 file. Leave it empty for the system's own.";
    let choices =
        vec![Choice::new("Use it", Command::SetFile(key)), Choice::new("Cancel", Command::Back)];
    Dialog { field: Some(Field::new(&now, 4096)), ..Dialog::new("SoundFont", text, choices) }
}

/// The value for a path that was typed, which may be empty.
pub fn existing_file(typed: &str) -> Result<Value> {
    if typed.is_empty() {
        return Ok("".into());
    }
    let path = crate::config::typed_path(typed)?;
    ensure!(path.is_file(), "{}: there is no such file", path.display());
    Ok(Value::try_from(path)?)
}
