//! The flags for sound and display that front ends pass to ScummVM.

use std::ffi::OsString;

/// Switches, which `--no-` turns off, with their short forms and our setting if there is one.
const SWITCHES: &[(&str, Option<char>, Option<&str>)] = &[
    ("subtitles", Some('n'), Some("subtitles")),
    ("filtering", None, Some("use_linear_filtering")),
    ("vsync", None, Some("vsync")),
    ("alt-intro", None, None),
    ("aspect-ratio", None, None),
    ("console", None, None),
    ("copy-protection", None, None),
    ("demo-mode", None, None),
    ("dirtyrects", None, None),
    ("disable-sdl-parachute", None, None),
    ("enable-gs", None, None),
    ("exit", None, None),
    ("multi-midi", None, None),
    ("native-mt32", None, None),
    ("show-fps", None, None),
];

/// The same for flags that take a value.
const VALUES: &[(&str, Option<char>, Option<&str>)] = &[
    ("music-volume", Some('m'), Some("music_volume")),
    ("sfx-volume", Some('s'), Some("sfx_volume")),
    ("speech-volume", Some('r'), Some("speech_volume")),
    ("screenshotpath", None, Some("screenshotpath")),
    ("soundfont", None, Some("soundfont")),
    ("random-seed", None, None),
    ("stretch-mode", None, None),
    ("window-size", None, None),
    ("boot-param", Some('b'), None),
    ("config", Some('c'), None),
    ("debuglevel", Some('d'), None),
    ("gfx-mode", Some('g'), None),
    ("initial-cfg", Some('i'), None),
    ("logfile", Some('l'), None),
    ("music-driver", Some('e'), None),
    ("cdrom", None, None),
    ("debugflags", None, None),
    ("engine-speed", None, None),
    ("extrapath", None, None),
    ("gui-theme", None, None),
    ("iconspath", None, None),
    ("joystick", None, None),
    ("midi-gain", None, None),
    ("opl-driver", None, None),
    ("output-channels", None, None),
    ("output-rate", None, None),
    ("render-mode", None, None),
    ("renderer", None, None),
    ("scale-factor", None, None),
    ("scaler", None, None),
    ("shader", None, None),
    ("talkspeed", None, None),
    ("tempo", None, None),
    ("themepath", None, None),
];

/// One of these flags, as a word gives it.
struct Extra<'a> {
    name: &'static str,
    setting: Option<&'static str>,
    /// `None` if it is the next word.
    value: Option<&'a str>,
}

pub fn is_extra(word: &str) -> bool {
    extra(word).is_some()
}

fn extra(word: &str) -> Option<Extra<'_>> {
    if word == "-F" || word == "--no-fullscreen" {
        return Some(Extra {
            name: "fullscreen",
            setting: Some("fullscreen"),
            value: Some("false"),
        });
    }
    let rest = word.strip_prefix('-')?;
    for &(name, short, setting) in SWITCHES {
        let is_short = short.is_some_and(|short| rest.chars().eq([short]));
        let value = match rest.strip_suffix(name) {
            Some("-no-") => "false",
            Some("-") => "true",
            _ if is_short => "true",
            _ => continue,
        };
        return Some(Extra { name, setting, value: Some(value) });
    }
    VALUES.iter().find_map(|&(name, short, setting)| {
        let value = match rest.strip_prefix('-') {
            // ScummVM's long flags never take the next word.
            Some(long) if long == name => Some(""),
            Some(long) => Some(long.strip_prefix(name)?.strip_prefix('=')?),
            None => Some(rest.strip_prefix(short?)?).filter(|value| !value.is_empty()),
        };
        Some(Extra { name, setting, value })
    })
}

/// Our device for one of ScummVM's.
fn music_driver(theirs: &str) -> Option<&'static str> {
    match theirs {
        "adlib" => Some("adlib"),
        "pcspk" | "pcjr" => Some("speaker"),
        "fluidsynth" | "timidity" | "alsa" | "seq" | "core" | "windows" => Some("midi"),
        _ => None,
    }
}

/// Takes them out of a command line. Gives our flags for those that we obey, and the others' names.
pub fn take(words: &mut Vec<OsString>) -> (Vec<String>, Vec<String>) {
    let (mut ours, mut ignored) = (Vec::new(), Vec::new());
    let mut rest = std::mem::take(words).into_iter();
    while let Some(word) = rest.next() {
        let text = word.to_string_lossy();
        let Some(Extra { name, setting, value }) = extra(&text) else {
            words.push(word);
            continue;
        };
        let next = || rest.next().unwrap_or_default().to_string_lossy().into_owned();
        let value = value.map_or_else(next, String::from);
        let set = |key: &str, value: &str| format!("--set={key}={value}");
        match (name, setting, value.split_once([',', 'x'])) {
            (_, Some(key), _) => ours.push(set(key, &value)),
            ("random-seed", ..) => ours.push(format!("--seed={value}")),
            ("music-driver", ..) if let Some(driver) = music_driver(&value) => {
                ours.push(set("music_driver", driver));
            }
            ("stretch-mode", ..) => ours.push(set("stretch", &(value == "stretch").to_string())),
            ("window-size", _, Some((width, height))) => {
                ours.extend([set("window_width", width), set("window_height", height)]);
            }
            _ => ignored.push(format!("--{name}")),
        }
    }
    (ours, ignored)
}
