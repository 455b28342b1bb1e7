//! Settings: defaults, then the user's file, then `./config.toml` or `--config`, then flags.

mod sections;
mod store;

pub use store::Section;

use anyhow::{Context, Result, anyhow, bail};
use etcetera::BaseStrategy;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use toml::{Table, Value};
use wayfarer_core::game::{Chord, PadButton, Settings};
use wayfarer_core::steps::{flag, plain, setting_values, toml_table, with_setting};
use wayfarer_core::typed;

const FILE: &str = "config.toml";
const VERSION: i64 = 1;
/// Where Debian, Fedora and Arch, and FluidSynth's own build, put the default SoundFont.
const SYSTEM_FONTS: [&str; 4] = [
    "/usr/share/sounds/sf2/default-GM.sf2",
    "/usr/share/soundfonts/default.sf2",
    "/usr/local/share/soundfonts/default.sf2",
    "/opt/homebrew/share/soundfonts/default.sf2",
];

/// What a command line says about the settings.
#[derive(Clone, Default)]
pub struct Overrides {
    /// Read in place of `./config.toml`.
    pub file: Option<PathBuf>,
    pub assignments: Vec<(String, String)>,
    pub savepath: Option<PathBuf>,
    /// Read and written in place of the file in the user's own folder.
    pub user_file: Option<PathBuf>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Config {
    pub game: Settings,
    pub host: Host,
    /// What the player has put in place of the usual keys and buttons. `None` is none at all.
    pub keys: BTreeMap<String, Option<Chord>>,
    pub buttons: BTreeMap<String, Option<PadButton>>,
    /// By save name, the settings of single games.
    games: BTreeMap<String, Vec<Assignment>>,
    /// Those of the command line, which beat even these.
    forced: Vec<Assignment>,
}

/// A setting, its value, and the folder from which a relative path counts.
type Assignment = (String, Value, PathBuf);

/// How a game of 320x200 pixels is enlarged.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum PixelScaling {
    Sharp,
    Whole,
    Smooth,
}

/// The settings that no game sees. `config.toml` describes each.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Host {
    pub fullscreen: bool,
    pub window_width: u16,
    pub window_height: u16,
    pub stretch: bool,
    pub pixel_scaling: PixelScaling,
    pub vsync: bool,
    pub max_fps: u16,
    pub mute: bool,
    soundfont: PathBuf,
    pub pad_pointer_speed: u16,
    pub pad_dead_zone: u16,
    pub parser_help: bool,
    pub menu_hint: bool,
    pub autosave_period: u32,
    savepath: PathBuf,
    screenshotpath: PathBuf,
    pub game_folders: Vec<PathBuf>,
}

impl Default for Host {
    fn default() -> Self {
        Self {
            fullscreen: false,
            window_width: 0,
            window_height: 0,
            stretch: false,
            pixel_scaling: PixelScaling::Sharp,
            vsync: false,
            max_fps: 60,
            mute: false,
            soundfont: PathBuf::new(),
            pad_pointer_speed: 420,
            pad_dead_zone: 15,
            parser_help: true,
            menu_hint: true,
            autosave_period: 300,
            savepath: PathBuf::new(),
            screenshotpath: PathBuf::new(),
            game_folders: Vec::new(),
        }
    }
}

impl Host {
    /// The SoundFonts to try, in order: the player's, then those that the system has.
    pub fn sound_fonts(&self) -> Vec<PathBuf> {
        let chosen = Some(self.soundfont.clone()).filter(|path| !path.as_os_str().is_empty());
        let installed = SYSTEM_FONTS.iter().map(PathBuf::from).filter(|path| path.is_file());
        chosen.into_iter().chain(installed).collect()
    }
}

impl Overrides {
    /// The settings for a window.
    pub fn load(&self) -> Result<Config> {
        let mut config = Config::default();
        self.implicit_files().try_for_each(|path| config.read(&path))?;
        self.apply(config)
    }

    /// The settings for a headless run: only those on the command line reach the game. The other
    /// files still say where the player's saves and games are.
    pub fn load_headless(&self) -> Result<Config> {
        let mut config = Config::default();
        for path in self.implicit_files() {
            if let Err(error) = config.read(&path) {
                crate::out::note(format_args!("warning: {error:#}"));
            }
        }
        self.apply(Config { game: Settings::default(), ..config })
    }

    /// Drops what the command line says of a setting.
    pub fn forget(&mut self, key: &str) {
        self.assignments.retain(|(own, _)| proper(own) != key);
    }

    fn user_file(&self) -> Result<PathBuf> {
        let usual = || Ok(user_folders()?.config_dir().join("wayfarer").join(FILE));
        self.user_file.clone().map_or_else(usual, Ok)
    }

    fn implicit_files(&self) -> impl Iterator<Item = PathBuf> {
        let local = self.file.is_none().then(|| FILE.into());
        self.user_file().ok().into_iter().chain(local).filter(|path| path.exists())
    }

    fn apply(&self, mut config: Config) -> Result<Config> {
        self.file.iter().try_for_each(|path| config.read(path))?;
        for (key, text) in &self.assignments {
            config.set(key, &text.as_str().into(), Path::new("")).context("--set")?;
            config.forced.push((key.clone(), text.as_str().into(), PathBuf::new()));
        }
        config.host.savepath = self.savepath.clone().unwrap_or(config.host.savepath);
        Ok(config)
    }
}

impl Config {
    /// Every setting with its value.
    pub fn values(&self) -> Table {
        let mut values = setting_values(&self.game);
        values.extend(Table::try_from(&self.host).unwrap_or_default());
        values
    }

    pub fn save_folder(&self) -> Result<PathBuf> {
        match &self.host.savepath {
            path if path.as_os_str().is_empty() => Ok(data_folder()?.join("saves")),
            path => Ok(path.clone()),
        }
    }

    pub fn screenshot_folder(&self) -> Result<PathBuf> {
        match &self.host.screenshotpath {
            path if path.as_os_str().is_empty() => Ok(self.save_folder()?.join("screenshots")),
            path => Ok(path.clone()),
        }
    }

    fn read(&mut self, path: &Path) -> Result<()> {
        self.parse(&typed::read(path)?, path)
    }

    fn parse(&mut self, text: &str, path: &Path) -> Result<()> {
        let table = toml_table(text).with_context(|| path.display().to_string())?;
        let folder = path.parent().unwrap_or(Path::new(""));
        // A newer file should be refused for its version, not for a key that came with it.
        let (version, others): (Vec<_>, _) =
            table.iter().partition(|(key, _)| proper(key) == "version");
        for (key, value) in version.into_iter().chain(others) {
            self.set(key, value, folder).map_err(|error| {
                let keys = error.downcast_ref::<sections::Entry>().map(|entry| entry.0.clone());
                let line = line_of(text, &keys.unwrap_or_else(|| vec![key.clone()]));
                let line = line.map_or(String::new(), |line| format!(":{line}"));
                error.context(format!("{}{line}", path.display()))
            })?;
        }
        Ok(())
    }

    /// Changes one setting. A relative path counts from `folder`.
    fn set(&mut self, written: &str, value: &Value, folder: &Path) -> Result<()> {
        let key = proper(written);
        let (game, mut host) = (setting_values(&self.game), Table::try_from(&self.host)?);
        let refuse = |takes: &str| anyhow!("`{key}` takes {takes}, not {value}");
        let in_quotes = if key == "soundfont" { "a file in quotes" } else { "a folder in quotes" };
        let path = |value: &Value| -> Result<Value> {
            let text = value.as_str().ok_or_else(|| refuse(in_quotes))?.trim();
            let path = match text.strip_prefix("~/") {
                Some(rest) => etcetera::home_dir()?.join(rest),
                None if text.is_empty() => PathBuf::new(),
                None => folder.join(text),
            };
            Ok(Value::try_from(path)?)
        };
        let number = || plain(value).trim().parse::<i64>().map_err(|_| refuse("a whole number"));
        let value = match (host.get(&key), value) {
            _ if key == "version" && number()? > VERSION => {
                bail!(
                    "the file is for a newer Wayfarer (version {value}; this one reads {VERSION})"
                )
            }
            _ if key == "version" => return Ok(()),
            _ if game.contains_key(&key) => {
                self.game = with_setting(&self.game, &key, &plain(value))?;
                return Ok(());
            }
            (None, Value::Table(section)) => return self.read_section(written, section, folder),
            _ if key == "pixel_scaling" => {
                let name = Value::String(plain(value).trim().to_lowercase());
                name.clone()
                    .try_into::<PixelScaling>()
                    .map_err(|_| refuse("sharp, whole or smooth"))?;
                name
            }
            (None, _) => {
                let hint = typed::suggestion(&key, game.keys().chain(host.keys()));
                bail!("there is no setting `{written}`{hint}")
            }
            (Some(Value::Boolean(_)), _) => {
                flag(plain(value).trim()).ok_or_else(|| refuse("true or false"))?.into()
            }
            (Some(Value::Integer(_)), _) => number()?.into(),
            (Some(Value::Array(_)), Value::Array(all)) => {
                all.iter().map(path).collect::<Result<Vec<_>>>()?.into()
            }
            (Some(Value::Array(_)), one) => vec![path(one)?].into(),
            (Some(_), _) => path(value)?,
        };
        let value = match (host.remove(&key), value) {
            // Each file adds its game folders to those of the files before it.
            (Some(Value::Array(old)), Value::Array(new)) => [old, new].concat().into(),
            (_, value) => value,
        };
        host.insert(key.clone(), value);
        self.host = host.try_into().map_err(|_| refuse("a number from 0 to 65535"))?;
        Ok(())
    }
}

fn proper(key: &str) -> String {
    key.trim().to_lowercase().replace('-', "_")
}

/// The line that holds the last of these keys, each of which is inside the one before.
fn line_of(text: &str, keys: &[String]) -> Option<usize> {
    let document = toml_edit::Document::parse(text).ok()?;
    let (last, sections) = keys.split_last()?;
    let section = sections.iter().try_fold(document.as_item(), |item, key| item.get(key))?;
    let start = section.as_table_like()?.key(last)?.span()?.start;
    Some(text[..start].matches('\n').count() + 1)
}

fn user_folders() -> Result<impl BaseStrategy> {
    etcetera::choose_base_strategy().context("the user's home folder is unknown")
}

/// A path as someone types or pastes it, perhaps in quotes or from `~`.
pub fn typed_path(text: &str) -> Result<PathBuf> {
    let text = text.trim().trim_matches(['"', '\'']);
    let path = match text.strip_prefix('~').filter(|rest| rest.is_empty() || rest.starts_with('/'))
    {
        Some(rest) => etcetera::home_dir()?.join(rest.trim_start_matches('/')),
        None => text.into(),
    };
    std::path::absolute(path).context("no path was typed")
}

/// Where the user's saves and console history go.
pub fn data_folder() -> Result<PathBuf> {
    Ok(user_folders()?.data_dir().join("wayfarer"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parsed(text: &str) -> Result<Config> {
        let mut config = Config::default();
        config.parse(text, Path::new("here/config.toml")).map(|()| config)
    }

    #[test]
    fn the_checkouts_file_shows_every_default_under_a_comment() {
        let text =
            typed::read(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../config.toml")).unwrap();
        let lines: Vec<_> = text.lines().collect();
        let is_default =
            |line: &str| line.starts_with('#') && line[1..].starts_with(char::is_alphabetic);
        let shown = lines.windows(2).filter(|pair| is_default(pair[1])).map(|pair| {
            assert!(pair[0].starts_with("# "), "{} has no comment", pair[1]);
            format!("{}\n", &pair[1][1..])
        });
        let mut defaults = setting_values(&Settings::default());
        defaults.extend(Table::try_from(Host::default()).unwrap());
        assert_eq!(shown.collect::<String>().parse::<Table>().unwrap(), defaults);
        let host = Host {
            savepath: "here/saves".into(),
            game_folders: vec!["here/games".into()],
            ..Host::default()
        };
        assert_eq!(parsed(&text).unwrap(), Config { host, ..Config::default() });
    }

    #[test]
    fn a_file_of_version_1_reads() {
        let text = include_str!("config-v1.toml");
        let mut config = Config::default();
        config.parse(text, Path::new(FILE)).unwrap();
        let read = config.values();
        for (key, value) in text.parse::<Table>().unwrap().iter().filter(|it| it.0 != "version") {
            assert_eq!(&read[key], value, "{key}");
        }
    }

    #[test]
    fn other_spellings_mean_the_same() {
        let config =
            parsed("version = 1\nSubtitles = 'off'\nmax-fps = 30\ngame_folders = ['a']").unwrap();
        assert_eq!((config.game.subtitles, config.host.max_fps), (false, 30));
        assert_eq!(config.host.game_folders, [Path::new("here/a")]);
    }

    #[test]
    fn mistakes_are_named_with_their_line() {
        for (text, message) in [
            (
                "\nfulscreen = true",
                "2: there is no setting `fulscreen`; did you mean `fullscreen`?",
            ),
            ("vsync = 3", "1: `vsync` takes true or false, not 3"),
            ("max_fps = -1", "1: `max_fps` takes a number from 0 to 65535, not -1"),
            (
                "[video]\nvsync = true",
                "1: the sections are [keys], [buttons] and [games.NAME]; remove the line `[video]`",
            ),
            (
                "[keys]\nmenu = 'F1'\nrewnid = 'F2'",
                "3: keys.rewnid: there is no such action; did you mean `rewind`?",
            ),
            (
                "vsync = true\n[games.tlj]\nmute = true\nvsync = 3",
                "4: games.tlj.vsync: `vsync` takes true or false, not 3",
            ),
            (
                "a = 1\nversion = 2",
                "2: the file is for a newer Wayfarer (version 2; this one reads 1)",
            ),
        ] {
            assert_eq!(
                format!("{:#}", parsed(text).unwrap_err()),
                format!("here/config.toml:{message}")
            );
        }
    }
}
