//! Every step and host command with its arguments, for `help`, completion and usage errors.

use crate::game::CommandHelp;

macro_rules! rows {
    ($($name:literal $arguments:literal $summary:literal;)*) => {
        &[$(CommandHelp { name: $name, arguments: $arguments, summary: $summary }),*]
    };
}

/// Commands that print and that every game has. They go wherever a game's own commands go.
pub const PRINTING: &[CommandHelp] = rows! {
    "help" "[NAME]" "list all steps and commands, or describe one";
    "hash" "" "print the hash of the game's state";
    "pixels" "" "print a hash of the 640x480 screen";
    "ticks" "" "print how many ticks have run";
    "var" "NAME" "print a game variable";
    "get" "[KEY]" "print one setting, or all";
    "faults" "" "print the faults in the game's data that play has gone past";
    "saves" "" "list the occupied save slots";
};

/// The rows that `help` lists, under their headings.
pub const GROUPS: &[(&str, &[CommandHelp])] = &[
    (
        "Time",
        rows! {
            "wait" "SECONDS" "let game time pass";
            "frames" "N" "run N ticks of 33 ms";
            "settle" "" "run until the game waits for the player";
            "until" "REGEX COMMAND..." "run until the command's output matches";
            "untilvar" "NAME VALUE" "run until a variable has the value";
            "untilpixel" "X Y RRGGBB" "run until a pixel has the colour, within 12 a channel";
            "timeout" "SECONDS" "set the limit of the steps that wait (60 at first)";
            "rewind" "SECONDS" "go back in game time, by up to ten minutes";
        },
    ),
    (
        "Input, followed by a few ticks",
        rows! {
            "move" "X Y" "move the pointer";
            "click" "X Y" "click the left button";
            "rightclick" "X Y" "click the right button";
            "doubleclick" "X Y" "click the left button twice";
            "wheel" "NOTCHES" "turn the wheel; positive is away from you";
            "key" "KEY" "tap a key: i, 2, F1, Escape, Return, alt+x";
            "type" "TEXT..." "type the text, key by key";
            "pad" "BUTTON [PAD]" "tap a gamepad button";
        },
    ),
    (
        "Input that takes no time",
        rows! {
            "pointer" "X Y" "put the pointer there";
            "press" "BUTTON" "press left, right or middle; `double` marks a double click";
            "release" "BUTTON" "release a mouse button";
            "scroll" "NOTCHES" "turn the wheel";
            "keydown" "KEY" "press a key";
            "keyup" "KEY" "release a key";
            "repeat" "KEY" "strike a held key again";
            "text" "CHARACTER" "send a typed character";
            "paddown" "BUTTON [PAD]" "press a gamepad button";
            "padup" "BUTTON [PAD]" "release a gamepad button";
            "stick" "X Y [PAD]" "point the walking stick right and down by -1, 0 or 1";
        },
    ),
    (
        "Checks and files",
        rows! {
            "expect" "REGEX COMMAND..." "fail unless the command's output matches";
            "expectvar" "NAME VALUE" "fail unless a variable has the value";
            "console" "COMMAND..." "run a command; the word `console` may be left out";
            "dump" "NAME COMMAND..." "write the command's output to NAME.txt";
            "screenshot" "NAME [SCALE]" "write the screen to NAME.png, 1 to 8 times its size";
            "listen" "[SOUNDFONT]" "keep the sound of the ticks that follow";
            "wav" "NAME" "write the sound since `listen` to NAME.wav, and stop listening";
        },
    ),
    (
        "Saves and settings",
        rows! {
            "save" "SLOT|NAME [TITLE...]" "save to a slot, or to NAME.wsav";
            "load" "SLOT|NAME" "load a slot, NAME.wsav or a save of ScummVM's; NAME may be a path";
            "quicksave" "" "replace the quick save";
            "quickload" "" "load the quick save";
            "set" "KEY VALUE" "change a setting for this run";
            "quit" "" "end the run";
        },
    ),
    ("Commands of every game", PRINTING),
];

/// Steps that people seldom write themselves.
pub const RECORDED: &[CommandHelp] = rows! {
    "recording" "VERSION [STATE]" "at the head of a file: the versions of the language and of the game's state";
    "game" "GAME" "at the head of a file: the game that `replay` starts";
    "hint" "NAME VALUE" "at the head of a file: game, language, platform or variant";
    "seed" "N" "at the head of a file: the seed of the game's random numbers";
    "intro" "" "start the video that comes before the main menu";
    "command" "COMMAND..." "run a game's command with no ticks after it, and go on if it fails";
    "slots" "[NUMBER NAME DATE MILLISECONDS]..." "show these slots in the game's menus";
    "files" "[NAME BASE64]..." "give the game the files that it has written";
    "done" "ok|failed" "tell the game how its saving, loading or deleting went";
    "restore" "VERSION STATE" "continue from a state that is written out here";
    "facts" "[NAME VALUE]..." "note values, to explain a failed checkpoint";
    "checkpoint" "HASH [PIXELS]" "fail unless state and screen have these hashes";
};

pub fn rows() -> impl Iterator<Item = CommandHelp> {
    GROUPS.iter().flat_map(|(_, rows)| *rows).chain(RECORDED).copied()
}

/// Finds a row by name, in any letter case.
pub fn find(rows: impl IntoIterator<Item = CommandHelp>, name: &str) -> Option<CommandHelp> {
    rows.into_iter().find(|row| row.name.eq_ignore_ascii_case(name))
}

pub fn usage(row: CommandHelp) -> String {
    format!("{} {}", row.name, row.arguments).trim_end().into()
}
