//! Turns one line into the operations that it stands for.

use super::{names, table};
use crate::game::{Button, Input, Key, Message, Resolution, Slot, TICK_MS};
use crate::{Error, Result, saves};
use base64::prelude::{BASE64_STANDARD, Engine};
use regex_lite::{Regex, RegexBuilder};
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::sync::Arc;

/// The ticks that let a game notice an input and act on it.
const NOTICE: Op = Op::Ticks(3);
/// The longest wait, a little over 38 days, keeps a mistyped number from running for ever.
const MOST_TICKS: u64 = 100_000_000;

/// One thing that the runner does.
#[derive(Clone, Debug)]
pub enum Op {
    Input(Input),
    Ticks(u64),
    /// Ticks until the condition holds, within the time limit.
    Until(Condition),
    Expect(Condition),
    Command(Vec<String>),
    /// A command as a recording has it: the ticks that followed are steps of their own.
    RecordedCommand(Vec<String>),
    Dump(String, Vec<String>),
    Screenshot(String, u32),
    Listen(Option<String>),
    Wav(String),
    Save(Place, Option<String>),
    Load(Place),
    Rewind(u64),
    Timeout(u64),
    Set(String, String),
    Quit,
    Intro,
    Slots(Vec<Slot>),
    Tell(Message),
    Restore(u32, Vec<u8>),
    Facts(Vec<(String, String)>),
    Checkpoint(u64, Option<u64>),
}

#[derive(Clone, Debug)]
pub enum Condition {
    Output(Regex, Vec<String>),
    Variable(String, String),
    Pixel(i32, i32, [u8; 3]),
    Settled,
}

/// Where a save is.
#[derive(Clone, Debug)]
pub enum Place {
    Slot(u32),
    File(String),
    Quick,
}

/// Splits a line as a shell would; `#` starts a comment.
pub fn words(line: &str) -> Result<Vec<String>> {
    // Word processors and web pages put these where spaces and straight quotes were meant.
    let line = line.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}' || c == '\x1a');
    let split = |line: &str| shlex::split(line);
    let mut words = split(line);
    if !line.contains(['"', '\'']) && line.contains(['“', '‘', '\u{a0}']) {
        words =
            split(&line.replace(['“', '”'], "\"").replace(['‘', '’'], "'").replace('\u{a0}', " "));
    }
    words.ok_or_else(|| Error::invalid("a quotation mark is not closed"))
}

/// Writes a word so that a step reads it back whole.
pub fn quote(word: &str) -> String {
    let word = word.replace(['\n', '\r', '\0'], " ");
    let plain = |c: char| c.is_ascii_alphanumeric() || "_-+./:=,".contains(c);
    if !word.is_empty() && word.chars().all(plain) {
        word
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}

/// The operations of one step, whose points are pixels of `screen`. A first word that is no step
/// is taken for a command.
pub fn step(words: &[String], screen: Resolution) -> Result<Vec<Op>> {
    let Some(first) = words.first() else { return Ok(Vec::new()) };
    let printing = table::find(table::PRINTING.iter().copied(), first).is_some();
    let Some(row) = table::find(table::rows(), first).filter(|_| !printing) else {
        return Ok(vec![Op::Command(words.into())]);
    };
    let mut arguments = Arguments { rest: &words[1..], usage: table::usage(row), screen };
    let ops = match input_step(row.name, &mut arguments)? {
        Some(ops) => ops,
        None => vec![other_step(row.name, &mut arguments)?],
    };
    match arguments.rest.first() {
        Some(extra) => Err(arguments.misuse(&format!("`{extra}` is one word too many"))),
        None => Ok(ops),
    }
}

fn input_step(name: &str, a: &mut Arguments) -> Result<Option<Vec<Op>>> {
    let now = |input| vec![Op::Input(input)];
    // A DOS game looks at its devices as seldom as ten times a second.
    let (pause, hold) = if a.screen == Resolution::HOST { (2, 1) } else { (3, 3) };
    let tap = |down, up| vec![Op::Input(down), Op::Ticks(hold), Op::Input(up)];
    let click = |button| tap(Input::Press(button), Input::Release(button));
    let hover = |input| vec![Op::Input(input), Op::Ticks(pause)];
    let mut parts = match name {
        "move" => vec![now(a.pointer()?)],
        "click" => vec![hover(a.pointer()?), click(Button::Left)],
        "rightclick" => vec![hover(a.pointer()?), click(Button::Right)],
        "doubleclick" => {
            let mut second = click(Button::Left);
            second.insert(1, Op::Input(Input::DoubleClick));
            vec![hover(a.pointer()?), click(Button::Left), second]
        }
        "wheel" => vec![now(Input::Wheel(a.number(-1000..=1000)?))],
        "key" => vec![chord(a.word()?, hold)?],
        "type" => {
            let text = a.remaining()?.join(" ");
            let key = |c: char| Key::Char(c.to_lowercase().next().unwrap_or(c));
            let strike = |c| strike(&[key(c)], Some(c), hold);
            if a.screen != Resolution::HOST {
                return Ok(Some(
                    text.chars().flat_map(|c| [strike(c), vec![NOTICE]].concat()).collect(),
                ));
            }
            text.chars().map(strike).collect()
        }
        "pad" => {
            let (button, pad) = (a.pad_button()?, a.pad()?);
            vec![tap(Input::PadDown(pad, button), Input::PadUp(pad, button))]
        }
        _ => return Ok(instant_input(name, a)?.map(now)),
    };
    parts.push(vec![NOTICE]);
    Ok(Some(parts.concat()))
}

fn instant_input(name: &str, a: &mut Arguments) -> Result<Option<Input>> {
    let button = |word| names::named("mouse button", names::BUTTONS, word);
    let far = -100_000..=100_000;
    Ok(Some(match name {
        "pointer" => {
            let (x, y) = (a.number(far.clone())?, a.number(far)?);
            let (x, y) = a.screen.to_host(x, y);
            Input::Move(x, y)
        }
        "press" => match a.word()? {
            word if word.eq_ignore_ascii_case("double") => Input::DoubleClick,
            word => Input::Press(button(word)?),
        },
        "release" => Input::Release(button(a.word()?)?),
        "scroll" => Input::Wheel(a.number(far)?),
        "keydown" => Input::KeyDown(names::key(a.word()?)?),
        "keyup" => Input::KeyUp(names::key(a.word()?)?),
        "repeat" => Input::Repeat(names::key(a.word()?)?),
        "text" => {
            let character = names::only_char(a.word()?);
            Input::Text(character.ok_or_else(|| a.misuse("`text` takes one character"))?)
        }
        "paddown" => a.pad_button().and_then(|button| Ok(Input::PadDown(a.pad()?, button)))?,
        "padup" => a.pad_button().and_then(|button| Ok(Input::PadUp(a.pad()?, button)))?,
        "stick" => {
            let (x, y) = (a.number(-1..=1)?, a.number(-1..=1)?);
            Input::Stick(a.pad()?, x, y)
        }
        _ => return Ok(None),
    }))
}

/// The step that sends exactly this input.
pub fn input_line(input: Input, screen: Resolution) -> String {
    let key = |key| quote(&names::key_name(key));
    let pad_button = |button| names::name_in(names::PAD_BUTTONS, button);
    match input {
        Input::Move(x, y) => {
            let (x, y) = screen.to_game(x, y);
            format!("pointer {x} {y}")
        }
        Input::Press(button) => format!("press {}", names::name_in(names::BUTTONS, button)),
        Input::Release(button) => format!("release {}", names::name_in(names::BUTTONS, button)),
        Input::DoubleClick => "press double".into(),
        Input::Wheel(notches) => format!("scroll {notches}"),
        Input::KeyDown(down) => format!("keydown {}", key(down)),
        Input::KeyUp(up) => format!("keyup {}", key(up)),
        Input::Repeat(held) => format!("repeat {}", key(held)),
        Input::Text(character) => format!("text {}", quote(&character.to_string())),
        Input::PadDown(pad, button) => format!("paddown {} {pad}", pad_button(button)),
        Input::PadUp(pad, button) => format!("padup {} {pad}", pad_button(button)),
        Input::Stick(pad, x, y) => format!("stick {x} {y} {pad}"),
    }
}

/// A key with its modifiers, such as `alt+x`, and the character that a keyboard would send.
fn chord(word: &str, hold: u64) -> Result<Vec<Op>> {
    let parts: Vec<&str> = if word == "+" { vec![word] } else { word.split('+').collect() };
    let keys = parts.iter().map(|name| names::key(name)).collect::<Result<Vec<_>>>()?;
    let typed = match keys[..] {
        [Key::Char(character)] => names::only_char(word).or(Some(character)),
        [Key::Shift, Key::Char(character)] => character.to_uppercase().next(),
        [Key::Keypad(digit)] => char::from_digit(digit.into(), 10),
        _ => None,
    };
    Ok(strike(&keys, typed, hold))
}

fn strike(keys: &[Key], typed: Option<char>, hold: u64) -> Vec<Op> {
    let down = keys.iter().map(|key| Input::KeyDown(*key)).chain(typed.map(Input::Text));
    let up = keys.iter().rev().map(|key| Input::KeyUp(*key));
    down.map(Op::Input).chain([Op::Ticks(hold)]).chain(up.map(Op::Input)).collect()
}

fn other_step(name: &str, a: &mut Arguments) -> Result<Op> {
    Ok(match name {
        "wait" => Op::Ticks(a.seconds()?),
        "frames" => Op::Ticks(a.number(0..=MOST_TICKS)?),
        "settle" => Op::Until(Condition::Settled),
        "until" => Op::Until(a.output()?),
        "untilvar" => Op::Until(a.variable()?),
        "untilpixel" => {
            let ((x, y), colour) = (a.point()?, a.hex(6, "an RRGGBB colour")?.to_be_bytes());
            Op::Until(Condition::Pixel(x, y, [colour[5], colour[6], colour[7]]))
        }
        "timeout" => Op::Timeout(a.seconds()?),
        "rewind" => Op::Rewind(a.seconds()?),
        "expect" => Op::Expect(a.output()?),
        "expectvar" => Op::Expect(a.variable()?),
        "console" => Op::Command(a.command()?),
        "command" => Op::RecordedCommand(a.remaining()?.into()),
        "dump" => Op::Dump(a.file_stem("txt")?, a.command()?),
        "screenshot" => Op::Screenshot(
            a.file_stem("png")?,
            if a.rest.is_empty() { 1 } else { a.number(1..=8)? },
        ),
        "listen" => Op::Listen(a.word().ok().map(String::from)),
        "wav" => Op::Wav(a.file_stem("wav")?),
        "save" => {
            let place = a.place(|a| a.file_stem(saves::EXTENSION))?;
            Op::Save(place, a.remaining().ok().map(|words| words.join(" ")))
        }
        "load" => Op::Load(a.place(|a| a.word().map(String::from))?),
        "quicksave" => Op::Save(Place::Quick, None),
        "quickload" => Op::Load(Place::Quick),
        "set" => Op::Set(a.word()?.into(), a.word()?.into()),
        "quit" => Op::Quit,
        "intro" => Op::Intro,
        "slots" => Op::Slots(a.each(Arguments::slot)?),
        "files" => {
            let files = a.each(|a| Ok((a.word()?.into(), a.base64("the file")?.into())))?;
            Op::Tell(Message::Files(Arc::new(files.into_iter().collect())))
        }
        "done" => {
            let ok = names::named("result", &[("ok", true), ("failed", false)], a.word()?)?;
            Op::Tell(Message::Done { ok })
        }
        "restore" => {
            let version = a.number(0..=u32::MAX)?;
            Op::Restore(version, saves::inflate(&a.base64("the state")?)?)
        }
        "facts" => Op::Facts(a.each(|a| Ok((a.word()?.into(), a.word()?.into())))?),
        "checkpoint" => {
            let hash = a.hex(16, "a hash")?;
            Op::Checkpoint(hash, (!a.rest.is_empty()).then(|| a.hex(16, "a hash")).transpose()?)
        }
        _ => return Err(Error::invalid(format!("`{name}` belongs at the head of a steps file"))),
    })
}

/// The words of a step that are not yet read.
struct Arguments<'a> {
    rest: &'a [String],
    usage: String,
    screen: Resolution,
}

impl<'a> Arguments<'a> {
    fn misuse(&self, cause: &str) -> Error {
        Error::invalid(format!("{cause}; usage: {}", self.usage))
    }

    fn word(&mut self) -> Result<&'a str> {
        let (word, rest) = self.rest.split_first().ok_or_else(|| self.misuse("too few words"))?;
        self.rest = rest;
        Ok(word)
    }

    fn remaining(&mut self) -> Result<&'a [String]> {
        let all = self.rest;
        self.word()?;
        self.rest = &[];
        Ok(all)
    }

    fn each<T>(&mut self, read: impl Fn(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        std::iter::from_fn(|| (!self.rest.is_empty()).then(|| read(self))).collect()
    }

    /// A command may also be quoted whole.
    fn command(&mut self) -> Result<Vec<String>> {
        match self.remaining()? {
            [whole] => Some(words(whole)?).filter(|words| !words.is_empty()),
            several => Some(several.into()),
        }
        .ok_or_else(|| self.misuse("the command is empty"))
    }

    fn number<T>(&mut self, range: RangeInclusive<T>) -> Result<T>
    where
        T: FromStr + PartialOrd + std::fmt::Display,
    {
        let word = self.word()?;
        word.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
            self.misuse(&format!(
                "`{word}` is not a number from {} to {}",
                range.start(),
                range.end()
            ))
        })
    }

    /// A time, as the nearest number of ticks.
    fn seconds(&mut self) -> Result<u64> {
        let ticks_a_second = 1000.0 / f64::from(TICK_MS);
        let seconds = self.number(0.0..=(MOST_TICKS as f64 / ticks_a_second).floor())?;
        Ok(((seconds * ticks_a_second).round() as u64).max((seconds > 0.0).into()))
    }

    fn hex(&mut self, digits: usize, what: &str) -> Result<u64> {
        let word = self.word()?;
        let fits = word.len() == digits && word.bytes().all(|byte| byte.is_ascii_hexdigit());
        let number = u64::from_str_radix(word, 16).ok().filter(|_| fits);
        number.ok_or_else(|| self.misuse(&format!("`{word}` is not {what}")))
    }

    fn point(&mut self) -> Result<(i32, i32)> {
        Ok((self.number(0..=self.screen.width - 1)?, self.number(0..=self.screen.height - 1)?))
    }

    fn pointer(&mut self) -> Result<Input> {
        let (x, y) = self.point()?;
        let (x, y) = self.screen.to_host(x, y);
        Ok(Input::Move(x, y))
    }

    fn base64(&mut self, what: &str) -> Result<Vec<u8>> {
        let bytes = BASE64_STANDARD.decode(self.word()?);
        bytes.map_err(|cause| Error::invalid(format!("{what} is damaged: {cause}")))
    }

    fn pad_button(&mut self) -> Result<crate::game::PadButton> {
        names::named("gamepad button", names::PAD_BUTTONS, self.word()?)
    }

    fn pad(&mut self) -> Result<u8> {
        if self.rest.is_empty() { Ok(0) } else { self.number(0..=u8::MAX) }
    }

    /// The name of a file to write, without the extension that may have been typed.
    fn file_stem(&mut self, extension: &str) -> Result<String> {
        let word = self.word()?;
        let plain = |c: char| c.is_alphanumeric() || c == '_';
        if !word.starts_with(plain) || !word.chars().all(|c| plain(c) || c == '.' || c == '-') {
            return Err(self.misuse(&format!("`{word}` is not a plain file name")));
        }
        let split = word.rsplit_once('.').filter(|(_, end)| end.eq_ignore_ascii_case(extension));
        Ok(split.map_or(word, |(stem, _)| stem).into())
    }

    fn place(&mut self, file: fn(&mut Self) -> Result<String>) -> Result<Place> {
        match self.rest.first() {
            Some(word) if word.bytes().all(|byte| byte.is_ascii_digit()) => {
                self.number(0..=saves::SLOTS - 1).map(Place::Slot)
            }
            _ => file(self).map(Place::File),
        }
    }

    fn output(&mut self) -> Result<Condition> {
        let pattern = self.word()?;
        let regex = RegexBuilder::new(pattern).multi_line(true).build().map_err(|cause| {
            Error::invalid(format!("`{pattern}` is not a regular expression: {cause}"))
        })?;
        Ok(Condition::Output(regex, self.command()?))
    }

    fn variable(&mut self) -> Result<Condition> {
        Ok(Condition::Variable(self.word()?.into(), self.word()?.into()))
    }

    fn slot(&mut self) -> Result<Slot> {
        let (number, name) = (self.number(0..=saves::SLOTS - 1)?, self.word()?.into());
        let date = self.word()?;
        let parts: Option<Vec<u16>> = date.split(['-', ' ', ':']).map(|n| n.parse().ok()).collect();
        let saved_at = parts.and_then(|parts| parts.try_into().ok());
        let saved_at = saved_at.ok_or_else(|| self.misuse(&format!("`{date}` is not a date")))?;
        Ok(Slot { number, name, saved_at, play_ms: self.number(0..=u64::MAX)?, thumbnail: None })
    }
}
