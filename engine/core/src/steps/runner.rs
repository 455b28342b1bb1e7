//! Performs a script. The caller supplies the ticks, so a window can show it at the game's pace.

use super::checkpoint::Facts;
use super::commands::{Purpose, value_text};
use super::listener::Listener;
use super::parse::{self, Condition, Op};
use super::recorder::version_line;
use super::script::Script;
use super::session::{Event, Session, screen};
use super::setting;
use crate::game::{After, Output, TICK_MS, Value};
use crate::gfx::Alpha;
use crate::{Error, Result};
use std::collections::VecDeque;

/// How far a channel may be from the colour that `untilpixel` waits for.
const COLOUR_REACH: u8 = 12;
/// How much of a command's output an error shows.
const MOST_LINES: usize = 12;

/// A script under way.
pub struct Runner {
    script: Script,
    /// How many lines have been started.
    line: usize,
    /// What is left of the current line.
    ops: VecDeque<Op>,
    /// The ticks that the first of `ops` has waited.
    waited: u64,
    just_ticked: bool,
    wants_screen: bool,
    quit: bool,
    facts: Facts,
    last_good_checkpoint: Option<u64>,
    /// Lines to replace, by index, if checkpoints are being rewritten instead of checked.
    blessed: Option<Vec<(usize, String)>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// Run one tick of the session, then advance again.
    NeedsTick,
    Done,
}

impl Runner {
    pub fn new(script: Script) -> Self {
        Self {
            line: 0,
            script,
            ops: VecDeque::new(),
            waited: 0,
            just_ticked: false,
            wants_screen: false,
            quit: false,
            facts: Facts::default(),
            last_good_checkpoint: None,
            blessed: None,
        }
    }

    /// A runner that takes each checkpoint's hashes from the game; see [`Self::blessed_text`].
    pub fn blessing(script: Script) -> Self {
        Self { blessed: Some(Vec::new()), ..Self::new(script) }
    }

    /// The script with its checkpoints as the game now has them, if any differs.
    pub fn blessed_text(&self) -> Option<String> {
        let old: Vec<String> = self.script.lines.iter().map(|line| format!("{line}\n")).collect();
        let mut new = old.clone();
        for (index, lines) in self.blessed.as_ref()? {
            new[*index] = with_remarks_of(&self.script.lines[*index], lines);
        }
        Some(new.concat()).filter(|text| *text != old.concat())
    }

    /// Adds lines to the end of the script.
    pub fn append(&mut self, text: &str) {
        self.script.lines.extend(text.lines().map(String::from));
    }

    /// Where the step that was started last is in the script's body.
    pub(crate) fn position(&self) -> usize {
        self.line.saturating_sub(self.script.start + 1)
    }

    /// Whether the step `quit` has ended the script.
    pub fn has_quit(&self) -> bool {
        self.quit
    }

    /// Whether a command has asked for the console to close, so that its effect can be seen.
    pub fn wants_screen(&self) -> bool {
        self.wants_screen
    }

    /// Runs to the end as fast as it can. `report` may take the session's events as they come.
    pub fn finish(
        &mut self,
        session: &mut Session,
        report: &mut dyn FnMut(&mut Session),
    ) -> Result<()> {
        loop {
            let progress = self.advance(session);
            if !session.events.is_empty() {
                report(session);
            }
            match progress? {
                Progress::NeedsTick => session.tick(),
                Progress::Done => return Ok(()),
            }
        }
    }

    /// Performs steps until one needs time to pass. An error ends the script.
    pub fn advance(&mut self, session: &mut Session) -> Result<Progress> {
        let progress = self.try_advance(session).map_err(|error| self.locate(session, error));
        self.just_ticked = progress == Ok(Progress::NeedsTick);
        progress
    }

    /// Puts the current line's file, number and text, and the tick, before an error.
    pub fn locate(&self, session: &Session, error: Error) -> Error {
        let Some(text) = self.line.checked_sub(1).map(|index| self.script.lines[index].trim())
        else {
            return error;
        };
        let (name, line, tick) = (&self.script.name, self.line, session.ticks);
        let text = match text.char_indices().nth(100) {
            Some((end, _)) => format!("{}...", &text[..end]),
            None => text.split_whitespace().collect::<Vec<_>>().join(" "),
        };
        match (name.as_str(), self.script.lines.len()) {
            ("", 1) => error,
            ("", _) => error.within(format_args!("line {line}, tick {tick}: {text}")),
            _ => error.within(format_args!("{name}:{line}: tick {tick}: {text}")),
        }
    }

    fn try_advance(&mut self, session: &mut Session) -> Result<Progress> {
        if self.just_ticked && (session.ended || session.game.status().halted) {
            // The rest of the step takes no time, but a key that it pressed still comes up.
            self.ops.retain(|op| match op {
                Op::Until(condition) => session.ended && !matches!(condition, Condition::Settled),
                op => !matches!(op, Op::Ticks(_)),
            });
        }
        loop {
            let waits = match self.ops.front() {
                Some(Op::Ticks(ticks)) => self.waited < *ticks,
                Some(Op::Until(condition)) => must_wait(session, condition, self.waited)?,
                Some(_) => false,
                None => {
                    self.line = self.line.max(self.script.start);
                    let Some(line) = self.script.lines.get(self.line) else {
                        return Ok(Progress::Done);
                    };
                    (self.line, self.waited) = (self.line + 1, 0);
                    let screen = session.game.identity().screen;
                    self.ops = parse::step(&parse::words(line)?, screen)?.into();
                    continue;
                }
            };
            if waits && session.ended {
                return Err(Error::invalid("the game has quit"));
            } else if waits {
                self.waited += 1;
                return Ok(Progress::NeedsTick);
            }
            self.waited = 0;
            if let Some(op) = self.ops.pop_front() {
                self.perform(session, op)?;
            }
        }
    }

    fn perform(&mut self, session: &mut Session, op: Op) -> Result<()> {
        match op {
            Op::Ticks(_) | Op::Until(_) => {}
            Op::Input(input) => session.input(input),
            Op::Expect(condition) => {
                if let Some(actual) = unmet(session, &condition, Purpose::Act)? {
                    return Err(mismatch("not as expected", &condition, &actual));
                }
            }
            Op::Command(words) => {
                let (after, steps) = aloud(session, &words)?;
                self.follow(after);
                for line in steps.lines() {
                    self.ops
                        .extend(parse::step(&parse::words(line)?, session.game.identity().screen)?);
                    self.wants_screen = true;
                }
            }
            Op::RecordedCommand(words) => drop(aloud(session, &words)),
            Op::Dump(name, words) => {
                let (Output { text, .. }, after) = output_of(session, &words, Purpose::Act);
                self.follow(after?);
                session.files.write(format!("{name}.txt"), text.into())?;
            }
            Op::Screenshot(name, scale) => {
                let png = screen(&*session.game, scale).to_png(Alpha::Straight)?;
                session.files.write(format!("{name}.png"), png)?;
            }
            Op::Listen(font) => session.listener = Some(Box::new(Listener::new(font)?)),
            Op::Wav(name) => {
                let missing = || Error::invalid("`wav` needs a `listen` before it");
                let wav = session.listener.take().ok_or_else(missing)?.into_wav()?;
                session.files.write(format!("{name}.wav"), wav)?;
            }
            Op::Save(place, title) => session.save_step(place, title)?,
            Op::Load(place) => session.load_step(place)?,
            Op::Rewind(ticks) => session.rewind(ticks)?,
            Op::Timeout(ticks) => session.time_limit = ticks,
            Op::Set(key, value) => session.set(&key, &value)?,
            Op::Quit => {
                (session.ended, self.quit) = (true, true);
                self.line = self.script.lines.len();
            }
            Op::Intro => session.start_intro(),
            Op::Slots(slots) => session.script_slots(slots),
            Op::Tell(message) => session.tell(message),
            Op::Restore(version, state) => {
                session.game.restore(version, &state)?;
                session.jumped();
            }
            Op::Facts(pairs) => match &mut self.blessed {
                Some(lines) => lines.push((self.line - 1, String::new())),
                None => self.facts.note(pairs),
            },
            Op::Checkpoint(hash, pixels) => self.checkpoint(session, hash, pixels)?,
        }
        Ok(())
    }

    fn follow(&mut self, after: After) {
        self.wants_screen |= after != After::Nothing;
        match after {
            After::Nothing => {}
            After::Ticks(ticks) => self.ops.push_back(Op::Ticks(ticks.into())),
            After::Settle => self.ops.extend([Op::Ticks(1), Op::Until(Condition::Settled)]),
        }
    }

    fn checkpoint(&mut self, session: &Session, hash: u64, pixels: Option<u64>) -> Result<()> {
        let actual_pixels = pixels.map(|_| session.pixels_hash());
        let own_version = u64::from(session.game.identity().state_version);
        let is_foreign = self.script.header.state_version.is_some_and(|it| it != own_version);
        if let Some(lines) = &mut self.blessed {
            if is_foreign && let Some(index) = self.script.version_line() {
                lines.push((index, format!("{}\n", version_line(&*session.game))));
            }
            lines.push((self.line - 1, self.facts.checkpoint(&*session.game, actual_pixels)));
            return Ok(());
        }
        // Another layout of the state hashes otherwise, however the game has played.
        if is_foreign {
            return self.facts.still_hold(&*session.game);
        }
        let actual = session.game.hash();
        if actual != hash {
            let since = self
                .last_good_checkpoint
                .map(|tick| format!(", though it still was at tick {tick}"));
            return Err(Error::invalid(format!(
                "the state is not as recorded{}\n  expected: {hash:016x}\n  actual:   {actual:016x}{}",
                since.unwrap_or_default(),
                self.facts.differences(&*session.game),
            )));
        }
        if let Some((expected, actual)) = pixels.zip(actual_pixels).filter(|(a, b)| a != b) {
            return Err(Error::invalid(format!(
                "the state is as recorded, but the screen is not\n  expected: {expected:016x}\n  actual:   {actual:016x}"
            )));
        }
        self.last_good_checkpoint = Some(session.ticks);
        Ok(())
    }
}

/// New lines in place of an old one, with its indentation and its comment.
fn with_remarks_of(old: &str, lines: &str) -> String {
    let words = parse::words(old).ok();
    let mut marks = old.match_indices('#').map(|(at, _)| &old[..at]);
    let step = marks.find(|before| parse::words(before).ok() == words).unwrap_or(old).trim_end();
    let (indent, comment) = (&step[..step.len() - step.trim_start().len()], &old[step.len()..]);
    let lines: Vec<_> = lines.lines().map(|line| format!("{indent}{line}")).collect();
    match (lines.is_empty(), comment.trim()) {
        (true, "") => String::new(),
        (true, comment) => format!("{indent}{comment}\n"),
        (false, _) => format!("{}{comment}\n", lines.join("\n")),
    }
}

/// Runs a command and writes the files that it makes. What it printed counts even if it failed.
fn output_of(session: &mut Session, words: &[String], purpose: Purpose) -> (Output, Result<After>) {
    let mut output = Output::default();
    let after = session.command(words, purpose, &mut output).and_then(|after| {
        if purpose == Purpose::Act {
            session.files.write_all(std::mem::take(&mut output.files))?;
        }
        Ok(after)
    });
    (output, after)
}

/// Runs a command whose output goes to the console and to `console.txt`. Gives what follows it.
fn aloud(session: &mut Session, words: &[String]) -> Result<(After, String)> {
    session.files.transcribe(&format!("> {}\n", words.join(" ")))?;
    let (Output { text, steps, .. }, after) = output_of(session, words, Purpose::Act);
    session.files.transcribe(&text)?;
    session.events.extend((!text.is_empty()).then_some(Event::Text(text)));
    Ok((after?, steps))
}

fn must_wait(session: &mut Session, condition: &Condition, waited: u64) -> Result<bool> {
    let actual = match unmet(session, condition, Purpose::Look) {
        Ok(None) => return Ok(false),
        Ok(Some(actual)) => actual,
        Err(error) if !may_come_right(session, condition) => return Err(error),
        // A variable or a listing may not exist until the game gets there.
        Err(error) => error.to_string(),
    };
    if session.ended {
        Err(mismatch("the game has quit", condition, &actual))
    } else if waited >= session.time_limit {
        let seconds = (waited as f64 * f64::from(TICK_MS) / 100.0).round() / 10.0;
        Err(mismatch(&format!("gave up after {seconds} s of game time"), condition, &actual))
    } else {
        Ok(true)
    }
}

fn may_come_right(session: &Session, condition: &Condition) -> bool {
    let Condition::Output(_, words) = condition else { return true };
    let known = session.game.commands().into_iter().chain(super::table::PRINTING.iter().copied());
    super::table::find(known, &words[0]).is_some()
}

/// What the game has instead, if the condition does not hold.
fn unmet(session: &mut Session, condition: &Condition, purpose: Purpose) -> Result<Option<String>> {
    Ok(match condition {
        Condition::Output(regex, words) => {
            let (Output { text, .. }, after) = output_of(session, words, purpose);
            after?;
            (!regex.is_match(&text)).then_some(text)
        }
        Condition::Variable(name, wanted) => {
            let value = session.game.variable(name)?;
            let met = match &value {
                Value::Number(number) => {
                    wanted.parse().ok().or_else(|| setting::flag(wanted).map(i64::from))
                        == Some(*number)
                }
                Value::Text(text) => text == wanted,
            };
            (!met).then(|| value_text(&value))
        }
        Condition::Pixel(x, y, wanted) => {
            let [red, green, blue, _] = session.pixel(*x, *y);
            let near = |(a, b): (&u8, u8)| a.abs_diff(b) <= COLOUR_REACH;
            let met = wanted.iter().zip([red, green, blue]).all(near);
            (!met).then(|| format!("{red:02x}{green:02x}{blue:02x}"))
        }
        Condition::Settled => (!session.game.status().settled).then(|| "it is still busy".into()),
    })
}

fn mismatch(what: &str, condition: &Condition, actual: &str) -> Error {
    let expected = match condition {
        Condition::Output(regex, _) => format!("output that matches `{regex}`"),
        Condition::Variable(_, value) => value.clone(),
        Condition::Pixel(_, _, [red, green, blue]) => format!("{red:02x}{green:02x}{blue:02x}"),
        Condition::Settled => "the game waits for the player".into(),
    };
    let mut lines: Vec<String> = actual.lines().take(MOST_LINES).map(String::from).collect();
    match actual.lines().count() {
        0 => lines.push("(nothing)".into()),
        all if all > MOST_LINES => lines.push(format!("... and {} more lines", all - MOST_LINES)),
        _ => {}
    }
    let actual = lines.join("\n            ");
    Error::invalid(format!("{what}\n  expected: {expected}\n  actual:   {actual}"))
}
