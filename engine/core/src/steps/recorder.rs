//! Writes all that a game is told as steps, at once, so that the file outlives a crash.

use super::checkpoint::Facts;
use super::parse::quote;
use super::script::{Header, VERSION};
use super::setting::settings_of;
use crate::game::{Game, Message, Slot};
use crate::saves;
use base64::prelude::{BASE64_STANDARD, Engine};
use std::io::Write;

/// Two seconds.
const CHECKPOINT_EVERY: u64 = 60;

/// A recording under way.
pub struct Recorder {
    file: Box<dyn Write + Send>,
    /// Ticks that are not written yet, the one that is running included.
    ticks: u64,
    since_checkpoint: u64,
    facts: Facts,
    failure: Option<std::io::Error>,
    failed: bool,
}

impl Recorder {
    /// Starts with the header. Its settings are taken from the game, which must be new.
    pub fn new(file: Box<dyn Write + Send>, header: &Header, game: &dyn Game) -> Self {
        let facts = Facts::default();
        let mut recorder =
            Self { file, ticks: 0, since_checkpoint: 0, facts, failure: None, failed: false };
        let title = game.identity().title.replace(char::is_control, " ");
        recorder.line(&format!("# {title}, recorded by Wayfarer {}", env!("CARGO_PKG_VERSION")));
        recorder.line(&header_lines(header, game).join("\n"));
        recorder
    }

    pub(super) fn line(&mut self, line: &str) {
        self.write(&format!("{line}\n"));
    }

    /// Called first, so that a tick that panics is in the recording.
    pub(super) fn before_tick(&mut self) {
        self.ticks += 1;
        self.since_checkpoint += 1;
    }

    pub(super) fn after_tick(&mut self, game: &dyn Game, halted: bool) {
        // A breakpoint cuts `frames` short, so it must be the last tick of its step.
        if halted || self.since_checkpoint >= CHECKPOINT_EVERY {
            self.checkpoint(game, None);
        }
    }

    pub(super) fn checkpoint(&mut self, game: &dyn Game, pixels: Option<u64>) {
        self.since_checkpoint = 0;
        let lines = self.facts.checkpoint(game, pixels);
        self.write(&lines);
    }

    pub(super) fn command(&mut self, words: &[String]) {
        let words: Vec<_> = words.iter().map(|word| quote(word)).collect();
        self.line(&format!("command {}", words.join(" ")));
    }

    pub(super) fn state(&mut self, game: &dyn Game) {
        self.line(&restore_line(game, &game.snapshot()));
    }

    pub(super) fn message(&mut self, message: &Message) {
        match message {
            // The step that changed them has been recorded.
            Message::Settings(_) => {}
            Message::Slots(slots) => self.slots(slots),
            Message::Files(files) => {
                let mut line = String::from("files");
                for (name, bytes) in files.iter() {
                    line += &format!(" {} {}", quote(name), quote(&BASE64_STANDARD.encode(bytes)));
                }
                self.line(&line);
            }
            Message::Done { ok } => self.line(if *ok { "done ok" } else { "done failed" }),
        }
    }

    fn slots(&mut self, slots: &[Slot]) {
        let describe = |slot: &Slot| {
            let (name, date) = (quote(&slot.name), quote(&saves::date_text(slot.saved_at)));
            format!(" {} {name} {date} {}", slot.number, slot.play_ms)
        };
        self.line(&format!("slots{}", slots.iter().map(describe).collect::<String>()));
    }

    /// Why writing stopped, once.
    pub(super) fn take_failure(&mut self) -> Option<std::io::Error> {
        self.failure.take()
    }

    fn write(&mut self, lines: &str) {
        let ticks = std::mem::take(&mut self.ticks);
        let frames = if ticks > 0 { format!("frames {ticks}\n") } else { String::new() };
        // A file with a gap would replay something else, so the first failure ends it.
        if !self.failed {
            let written = self.file.write_all((frames + lines).as_bytes());
            self.failure = written.and_then(|()| self.file.flush()).err();
            self.failed = self.failure.is_some();
        }
    }
}

/// The head of a steps file that starts a game as this one was started.
pub fn header_lines(header: &Header, game: &dyn Game) -> Vec<String> {
    let mut lines = vec![version_line(game)];
    lines.extend(header.game.iter().map(|game| format!("game {}", quote(game))));
    lines.extend(header.hints.iter().map(|(name, to)| format!("hint {name} {}", quote(to))));
    lines.extend(header.seed.map(|seed| format!("seed {seed}")));
    let settings = settings_of(game);
    lines.extend(settings.iter().map(|(key, value)| format!("set {key} {value}")));
    lines
}

pub fn version_line(game: &dyn Game) -> String {
    format!("recording {VERSION} {}", game.identity().state_version)
}

/// The step that continues from a snapshot of this game.
pub fn restore_line(game: &dyn Game, snapshot: &[u8]) -> String {
    let state = BASE64_STANDARD.encode(saves::deflate(snapshot));
    format!("restore {} {state}", game.identity().state_version)
}

impl Drop for Recorder {
    fn drop(&mut self) {
        // The panic may have come from drawing, which ticks alone do not repeat.
        self.write(if std::thread::panicking() { "# The panic came here.\npixels\n" } else { "" });
    }
}
