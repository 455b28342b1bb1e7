//! The console that drops down over a game, and the steps that are being performed.

use crate::Notices;
use wayfarer_core::Error;
use wayfarer_core::console::{Console, Tone};
use wayfarer_core::game::{Game, Input, Key};
use wayfarer_core::gfx::Canvas;
use wayfarer_core::steps::{Progress, Runner, Script, Session};

/// The ticks that the console takes to slide in or out.
const SLIDE_TICKS: u32 = 4;

pub struct Debugging {
    /// Made when it is first needed, from the lines of earlier runs.
    console: Option<Console>,
    history: Vec<String>,
    pub is_open: bool,
    /// How far the console was in, in ticks: before the last tick and after it.
    slide: [u32; 2],
    /// Until they end, the player's input does not reach the game.
    steps: Option<Steps>,
    /// Why a script failed.
    pub failure: Option<Error>,
    /// An error that belongs after the output that the session still holds.
    unprinted: Option<Error>,
}

struct Steps {
    runner: Runner,
    is_typed: bool,
    /// The runner has asked for a tick that has not run yet.
    is_owed_a_tick: bool,
}

impl Debugging {
    pub fn new(history: Vec<String>) -> Self {
        Self {
            console: None,
            history,
            is_open: false,
            slide: [0; 2],
            steps: None,
            failure: None,
            unprinted: None,
        }
    }

    pub fn play(&mut self, script: Script) {
        self.steps =
            Some(Steps { runner: Runner::new(script), is_typed: false, is_owed_a_tick: false });
    }

    pub fn is_working(&self) -> bool {
        self.steps.is_some()
    }

    pub fn is_idle(&self) -> bool {
        !self.is_open && !self.is_working()
    }

    pub fn is_sliding(&self) -> bool {
        self.slide != [if self.is_open { SLIDE_TICKS } else { 0 }; 2]
    }

    pub fn toggle(&mut self) {
        self.show(!self.is_open);
    }

    pub fn print(&mut self, text: &str) {
        self.console().print(Tone::Output, text);
    }

    pub fn print_error(&mut self, text: &str) {
        self.console().print(Tone::Error, text);
    }

    /// To be called once the session's events have been printed.
    pub fn print_failure(&mut self) {
        if let Some(error) = self.unprinted.take() {
            self.print_error(&error.to_string());
        }
    }

    pub fn paste(&mut self, text: &str) {
        if self.is_open {
            self.console().insert(text.trim_end());
        }
    }

    pub fn input(
        &mut self,
        input: Input,
        control: bool,
        session: &mut Session,
        remember: &dyn Fn(&str),
        notices: &mut Notices,
    ) {
        match input {
            Input::KeyDown(Key::Escape) if self.is_working() => {
                self.end_steps(session);
                notices.say("The steps were stopped");
            }
            _ if !self.is_open => {}
            Input::KeyDown(Key::Escape) => self.show(false),
            Input::Text(letter) => self.console().insert(letter.encode_utf8(&mut [0; 4])),
            Input::Wheel(notches) => self.console().scroll(3 * notches as isize),
            Input::KeyDown(key) => {
                let Some(line) = self.console().key(session.game(), key, control) else { return };
                remember(&line);
                self.enter(&line);
                // A typed line acts at once, so that an Esc right after it does not stop it.
                if self.steps.as_ref().is_some_and(|steps| steps.is_typed) {
                    self.work(session, notices);
                }
            }
            _ => {}
        }
    }

    /// Performs steps, and says whether they need the game to tick.
    pub fn work(&mut self, session: &mut Session, notices: &mut Notices) -> bool {
        let Some(Steps { runner, is_typed, is_owed_a_tick }) = &mut self.steps else {
            return false;
        };
        if std::mem::replace(is_owed_a_tick, true) {
            return true;
        }
        let (progress, is_typed) = (runner.advance(session), *is_typed);
        if is_typed && runner.wants_screen() && !session.game().status().halted {
            self.show(false);
        }
        match progress {
            Ok(Progress::NeedsTick) => return true,
            Ok(Progress::Done) if is_typed => {}
            Ok(Progress::Done) => notices.say("The steps have ended: over to you"),
            Err(error) => {
                if is_typed {
                    self.show(true);
                } else {
                    notices.warn(&error.to_string());
                    self.failure = Some(error.clone());
                }
                self.unprinted = Some(error);
            }
        }
        self.end_steps(session);
        false
    }

    pub fn after_tick(&mut self, game: &dyn Game) {
        self.steps.iter_mut().for_each(|steps| steps.is_owed_a_tick = false);
        if game.status().halted && self.steps.as_ref().is_none_or(|steps| steps.is_typed) {
            self.show(true);
        }
    }

    /// Moves the console by one tick.
    pub fn slide(&mut self) {
        let [_, now] = self.slide;
        self.slide =
            [now, if self.is_open { SLIDE_TICKS.min(now + 1) } else { now.saturating_sub(1) }];
    }

    pub fn draw(&self, canvas: &mut Canvas, between: f32) {
        if let Some(console) = self.console.as_ref().filter(|_| self.slide != [0; 2]) {
            let [before, after] = self.slide.map(|ticks| ticks as f32 / SLIDE_TICKS as f32);
            let hidden = 1.0 - (before + (after - before) * between);
            console.draw(canvas, 1.0 - hidden * hidden);
        }
    }

    fn console(&mut self) -> &mut Console {
        self.console.get_or_insert_with(|| Console::new(std::mem::take(&mut self.history)))
    }

    fn show(&mut self, is_open: bool) {
        self.console();
        self.is_open = is_open;
    }

    fn enter(&mut self, line: &str) {
        match &mut self.steps {
            Some(Steps { runner, is_typed: true, .. }) => runner.append(line),
            Some(_) => self.print_error("A script is playing; Esc stops it."),
            None => {
                let runner = Runner::new(Script::typed(line));
                self.steps = Some(Steps { runner, is_typed: true, is_owed_a_tick: false });
            }
        }
    }

    fn end_steps(&mut self, session: &mut Session) {
        self.steps = None;
        session.refresh_slots();
    }
}
