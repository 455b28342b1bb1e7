//! ScummVM's command line, put into Wayfarer's words.

mod extras;

use clap::{ArgGroup, CommandFactory, Parser};
use std::ffi::OsString;
use wayfarer_shell::out;

/// ScummVM's spellings. `wayfarer --help` lists the commands that they stand for.
#[derive(Parser)]
#[command(name = "wayfarer", group = ArgGroup::new("action").required(true))]
struct ScummVm {
    /// Say which games the folder holds
    #[arg(long, group = "action")]
    detect: bool,
    /// Play the game in the folder
    #[arg(long, group = "action", conflicts_with = "recursive")]
    auto_detect: bool,
    /// List the ids and titles of all games
    #[arg(long, short = 'z', group = "action")]
    list_games: bool,
    /// List a game's saves
    #[arg(long, group = "action")]
    list_saves: bool,
    /// Play the game with this id
    #[arg(group = "action", conflicts_with_all = ["game", "recursive"])]
    id: Option<OsString>,

    /// The game's folder [default: the current one]
    #[arg(long, short, value_name = "DIR")]
    path: Option<OsString>,
    /// Search the folders below it too
    #[arg(long)]
    recursive: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Only the game with this id
    #[arg(long, value_name = "ID")]
    game: Option<OsString>,
    /// List only this engine's games
    #[arg(long, value_name = "ID")]
    engine: Option<OsString>,
    /// The game's language
    #[arg(long, short = 'q', value_name = "CODE")]
    language: Option<OsString>,
    /// The game's platform
    #[arg(long, value_name = "NAME")]
    platform: Option<OsString>,
    /// The game's variant
    #[arg(long, value_name = "NAME")]
    variant: Option<OsString>,
    /// Start from the save in this slot, or in slot 0
    #[arg(long, short = 'x', value_name = "N", num_args = 0..=1, default_missing_value = "0")]
    save_slot: Option<u32>,
    /// Keep saves in this folder
    #[arg(long, value_name = "DIR")]
    savepath: Option<OsString>,
    /// Start in full screen
    #[arg(long, short)]
    fullscreen: bool,
}

/// A command line that begins with one of ScummVM's flags or with a bundled game's id is rewritten,
/// and any other is kept.
pub fn translated(mut words: Vec<OsString>) -> Vec<OsString> {
    if words.get(1).is_some_and(is_bundled) {
        words.insert(1, "play".into());
    }
    // The launcher's own flags, two of which ScummVM has too.
    if crate::Cli::try_parse_from(&words).is_ok() && !words.iter().any(is_ini) {
        return words;
    }
    let is_theirs = |word: &str| is_flag(word) || extras::is_extra(word);
    if !words.get(1).is_some_and(|first| is_theirs(&first.to_string_lossy())) {
        return words;
    }
    let (settings, ignored) = extras::take(&mut words);
    if !ignored.is_empty() {
        out::note(format_args!("note: ignoring ScummVM's {}", ignored.join(" ")));
    }
    // Flags without an action open ScummVM's launcher, and so ours.
    if words.len() == 1 {
        return words;
    }
    // ScummVM's long flags never take the next word, which may be the game's id.
    for at in 1..words.len() - 1 {
        if words[at] == "--save-slot" && words[at + 1].to_string_lossy().parse::<u32>().is_err() {
            words[at].push("=0");
        }
    }
    let mut ours = vec![words[0].clone()];
    ours.extend(ScummVm::parse_from(words).words());
    if ours[1] == "play" {
        ours.splice(2..2, settings.into_iter().map(Into::into));
    }
    ours
}

fn is_ini(word: &OsString) -> bool {
    word.to_string_lossy().starts_with("--config=") && word.to_string_lossy().ends_with(".ini")
}

fn is_bundled(id: &OsString) -> bool {
    wayfarer_games::GAMES.iter().any(|it| id.eq_ignore_ascii_case(it.id))
}

fn is_flag(word: &str) -> bool {
    let Some(rest) = word.strip_prefix('-') else { return false };
    ScummVm::command().get_arguments().any(|flag| match rest.strip_prefix('-') {
        Some(long) => flag.get_long() == long.split('=').next(),
        None => flag.get_short().is_some_and(|short| rest.starts_with(short)),
    })
}

impl ScummVm {
    /// A flag that the command does not take is passed on, for that command to refuse.
    fn words(self) -> Vec<OsString> {
        let command = match () {
            _ if self.detect => "detect",
            _ if self.list_games => "list-games",
            _ if self.list_saves => "list-saves",
            _ => "play",
        };
        let mut game = self.id.or(self.game);
        let path = match self.path {
            None if self.list_games => None,
            None if !self.detect => game.take_if(|id| is_bundled(id)).or(Some(".".into())),
            path => path,
        };
        let values = [
            ("game", game),
            ("engine", self.engine),
            ("language", self.language),
            ("platform", self.platform),
            ("variant", self.variant),
            ("save-slot", self.save_slot.map(|slot| slot.to_string().into())),
            ("savepath", self.savepath),
        ];
        let values = values.into_iter().filter_map(|(name, value)| {
            Some([format!("--{name}=").into(), value?].into_iter().collect::<OsString>())
        });
        let switches =
            [("--recursive", self.recursive), ("--json", self.json), ("-f", self.fullscreen)];
        let switches = switches.into_iter().filter(|(_, is_on)| *is_on).map(|(it, _)| it.into());
        let path = path.into_iter().flat_map(|path| ["--".into(), path]);
        [command.into()].into_iter().chain(values).chain(switches).chain(path).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_spelling_becomes_a_command_that_parses() {
        for (theirs, ours) in [
            ("--detect", "detect"),
            ("--recursive --path=a --detect -q de", "detect --language=de --recursive -- a"),
            ("-z --engine=sci", "list-games --engine=sci"),
            ("--auto-detect", "play -- ."),
            ("-p a -x 3 -f --auto-detect", "play --save-slot=3 -f -- a"),
            ("-pa --save-slot tlj", "play --game=tlj --save-slot=0 -- a"),
            ("-qde lighthouse", "play --language=de -- lighthouse"),
            ("--list-saves --game=tlj --savepath=s", "list-saves --game=tlj --savepath=s -- ."),
            ("--no-console -g 3x --detect --aspect-ratio --extrapath=. -pa", "detect -- a"),
            (
                "-n -m64 --sfx-volume=7 --stretch-mode=stretch --window-size=800,600 -pa tlj",
                "play --set=subtitles=true --set=music_volume=64 --set=sfx_volume=7 \
                 --set=stretch=true --set=window_width=800 --set=window_height=600 --game=tlj -- a",
            ),
            (
                "-F --random-seed=5 -c x.ini lighthouse",
                "play --set=fullscreen=false --seed=5 -- lighthouse",
            ),
            ("--config a.toml --set mute=true", "--config a.toml --set mute=true"),
            ("lighthouse --seed 3", "play lighthouse --seed 3"),
            ("play a -q de -x 1", "play a -q de -x 1"),
        ] {
            let words = translated(format!("w {theirs}").split(' ').map(Into::into).collect());
            assert_eq!(words[1..].join(" ".as_ref()), ours);
            assert!(crate::Cli::try_parse_from(words).is_ok(), "{ours}");
        }
    }
}
