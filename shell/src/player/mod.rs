//! A game as a screen: with its console, shortcuts, autosaves and scripts.

use crate::autosave::Autosave;
use crate::{Event, Notices, Screen, Surroundings, Wishes};
use std::path::{Path, PathBuf};
use wayfarer_core::audio::Audio;
use wayfarer_core::console::{Console, Tone};
use wayfarer_core::game::{Button, Chord, Input, Key};
use wayfarer_core::gfx::{Alpha, Canvas};
use wayfarer_core::saves::{self, Date, Kind};
use wayfarer_core::steps::{self, Progress, Runner, Script, Session};
use wayfarer_core::{Error, Result};

/// The ticks that the console takes to slide in or out.
const SLIDE_TICKS: u32 = 4;
/// The ticks that a paused game gets to react to an input.
const WAKE_TICKS: u32 = 5;

/// What the program around a player supplies.
pub struct Host<'a> {
    /// In seconds of play; 0 for no autosaves.
    pub autosave_period: u32,
    pub screenshot_folder: PathBuf,
    pub clock: fn() -> Date,
    /// The console's lines of earlier runs.
    pub history: Vec<String>,
    /// Gets each line that is entered in the console.
    pub remember: &'a dyn Fn(&str),
    /// Gets each of the session's events. An error is shown to the player.
    pub observe: &'a dyn Fn(&steps::Event) -> Result<()>,
}

pub struct Player<'a> {
    session: &'a mut Session,
    host: Host<'a>,
    console: Option<Console>,
    console_open: bool,
    /// How far the console was in, in ticks: before the last tick and after it.
    slide: [u32; 2],
    /// Steps that are being performed. Until they end, the player's input does not reach the game.
    job: Option<Job>,
    /// Why a script failed.
    pub failure: Option<Error>,
    /// Keys that are down on the keyboard.
    keys: Vec<Key>,
    pointer: Option<Input>,
    /// Where the game wants the pointer, until the window has been told.
    warp: Option<(i32, i32)>,
    /// What lets go of all that the game may think is held.
    releases: Vec<Input>,
    /// The game has missed inputs, or has been replaced by an earlier self.
    out_of_touch: bool,
    awake: u32,
    game_ticked: bool,
    autosave: Autosave,
}

struct Job {
    runner: Runner,
    typed: bool,
    /// The runner has asked for a tick that has not run yet.
    owed_a_tick: bool,
}

impl Job {
    fn new(script: Script, typed: bool) -> Self {
        Self { runner: Runner::new(script), typed, owed_a_tick: false }
    }
}

impl<'a> Player<'a> {
    pub fn new(session: &'a mut Session, host: Host<'a>) -> Self {
        Self {
            autosave: Autosave::new(host.autosave_period),
            session,
            host,
            console: None,
            console_open: false,
            slide: [0; 2],
            job: None,
            failure: None,
            keys: Vec::new(),
            pointer: None,
            warp: None,
            releases: Vec::new(),
            out_of_touch: false,
            awake: WAKE_TICKS,
            game_ticked: false,
        }
    }

    /// Plays steps at the game's pace, and then hands over to the player.
    pub fn play(&mut self, script: Script) {
        self.job = Some(Job::new(script, false));
    }

    /// Makes the autosave that is due on leaving.
    pub fn leave(&mut self) -> Result<()> {
        self.autosave.leave(self.session).map(drop)
    }

    fn console(&mut self) -> &mut Console {
        self.console.get_or_insert_with(|| Console::new(std::mem::take(&mut self.host.history)))
    }

    fn show_console(&mut self, open: bool) {
        self.console();
        (self.console_open, self.out_of_touch) = (open, true);
    }

    /// Whether a backquote is the game's to type, and not the console's key.
    fn types_backquote(&self) -> bool {
        let chord = Chord { key: Key::Char('`'), control: false, alt: false, shift: false };
        !self.console_open && self.session.game().claims(chord)
    }

    /// Handles the keys that work in every game, and says whether this was one.
    fn shortcut(&mut self, key: Key, around: &mut Surroundings) -> bool {
        let (control, alt) = (self.keys.contains(&Key::Control), self.keys.contains(&Key::Alt));
        let free = !self.console_open && self.job.is_none();
        let chord = Chord { key, control, alt, shift: self.keys.contains(&Key::Shift) };
        // Every shortcut also works with Ctrl+Alt, which no game can claim.
        if free && !(control && alt) && self.session.game().claims(chord) {
            return false;
        }
        let done = match key {
            Key::Char('`') => Ok(self.toggle_console()),
            Key::Char('d') if control && alt => Ok(self.toggle_console()),
            Key::Escape if self.job.is_some() => {
                self.end_job();
                Ok(Some("The steps were stopped".into()))
            }
            Key::Escape if self.console_open => Ok(self.toggle_console()),
            Key::F(8) => self.screenshot(around.size).map(Some),
            Key::Char('s') if control && free => {
                let saved =
                    self.session.save_as(Kind::Quick).map_err(|error| error.within("Not saved"));
                saved.map(|()| Some("Quick save made".into()))
            }
            Key::Char('l') if control && free => {
                let loaded =
                    self.session.load_quick_save().map_err(|error| error.within("Not loaded"));
                loaded.map(|()| Some("Quick save loaded".into()))
            }
            _ => return false,
        };
        self.tell(done, &mut around.notices);
        true
    }

    fn toggle_console(&mut self) -> Option<String> {
        self.show_console(!self.console_open);
        None
    }

    fn console_input(&mut self, input: Input) {
        let control = self.keys.contains(&Key::Control);
        let Some(console) = &mut self.console else { return };
        match input {
            Input::Text(character) => console.insert(character.encode_utf8(&mut [0; 4])),
            Input::Wheel(notches) => console.scroll(3 * notches as isize),
            Input::KeyDown(key) => {
                let Some(line) = console.key(self.session.game(), key, control) else { return };
                (self.host.remember)(&line);
                match &mut self.job {
                    Some(Job { runner, typed: true, .. }) => runner.append(&line),
                    Some(_) => console.print(Tone::Error, "A script is playing; Esc stops it."),
                    None => self.job = Some(Job::new(Script::typed(&line), true)),
                }
            }
            _ => {}
        }
    }

    fn game_input(&mut self, input: Input) {
        self.get_in_touch();
        let release = match input {
            Input::KeyDown(key) => Some(Input::KeyUp(key)),
            Input::Press(button) => Some(Input::Release(button)),
            Input::PadDown(pad, button) => Some(Input::PadUp(pad, button)),
            Input::Stick(pad, ..) => Some(Input::Stick(pad, 0, 0)),
            _ => None,
        };
        if let Some(release) = release {
            self.owe(release);
            self.autosave.before_press(self.session);
        }
        let owed = self.releases.contains(&input);
        self.releases.retain(|release| *release != input);
        // The game never saw the press of a shortcut, so it is spared the release.
        if owed || !matches!(input, Input::KeyUp(_)) {
            self.session.input(input);
        }
    }

    fn repeat(&mut self, input: Input) {
        if !self.session.game().status().repeats_keys {
            return;
        }
        match input {
            // The game never saw the press of a shortcut.
            Input::KeyDown(key) if !self.releases.contains(&Input::KeyUp(key)) => {}
            Input::KeyDown(key) => self.session.input(Input::Repeat(key)),
            text => self.session.input(text),
        }
    }

    fn owe(&mut self, release: Input) {
        if !self.releases.contains(&release) {
            self.releases.push(release);
        }
    }

    fn get_in_touch(&mut self) {
        if std::mem::take(&mut self.out_of_touch) {
            self.releases.drain(..).chain(self.pointer).for_each(|input| self.session.input(input));
        }
    }

    /// Performs steps, and says whether they need the game to tick.
    fn work(&mut self, notices: &mut Notices) -> bool {
        let Some(Job { runner, typed, owed_a_tick }) = &mut self.job else { return false };
        if std::mem::replace(owed_a_tick, true) {
            return true;
        }
        let (progress, typed) = (runner.advance(self.session), *typed);
        if typed && runner.wants_screen() && !self.session.game().status().halted {
            self.show_console(false);
        }
        match progress {
            Ok(Progress::NeedsTick) => return true,
            Ok(Progress::Done) if typed => {}
            Ok(Progress::Done) => notices.say("The steps have ended: over to you"),
            Err(error) if typed => {
                self.print_events(notices, (0, 0));
                self.console().print(Tone::Error, &error.to_string());
                self.show_console(true);
            }
            Err(error) => {
                self.tell(Err(error.clone()), notices);
                self.failure = Some(error);
            }
        }
        self.end_job();
        false
    }

    fn end_job(&mut self) {
        (self.job, self.out_of_touch) = (None, true);
        self.session.refresh_slots();
    }

    fn screenshot(&self, (width, height): (u32, u32)) -> Result<String> {
        let mut canvas = Canvas::new();
        self.session.game().draw(&mut canvas, 1.0);
        let png = canvas.render(width.max(640), height.max(480)).to_png(Alpha::Straight)?;
        let stem = saves::dated_stem(&self.session.game().identity().gameid, (self.host.clock)());
        let path = saves::unused_path(&self.host.screenshot_folder, &stem, "png");
        saves::write(&path, &png)?;
        Ok(format!("Screenshot: {}", path.display()))
    }

    fn dropped(&mut self, path: &Path) -> Result<Option<String>> {
        let is = |extension: &str| {
            path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
        };
        if self.job.is_some() {
            Err(Error::invalid("Steps are playing; Esc stops them"))
        } else if path.is_dir() {
            Err(Error::invalid("To add a game, quit this one and drop its folder on the launcher"))
        } else if is("steps") {
            self.play(Script::read(path)?);
            Ok(Some("Playing the steps; Esc stops them".into()))
        } else {
            self.session.load_file(path).map_err(|error| error.within("Not loaded"))?;
            Ok(Some(format!("Loaded {}", path.file_name().unwrap_or_default().display())))
        }
    }

    fn tell(&mut self, result: Result<Option<String>>, notices: &mut Notices) {
        match result {
            Ok(notice) => notice.iter().for_each(|text| notices.say(text)),
            Err(error) => {
                notices.warn(&error.to_string());
                self.console().print(Tone::Error, &error.to_string());
            }
        }
    }

    fn print_events(&mut self, notices: &mut Notices, size: (u32, u32)) {
        for event in self.session.take_events() {
            let observed = (self.host.observe)(&event);
            self.tell(observed.map(|()| None), notices);
            match event {
                steps::Event::Text(text) => self.console().print(Tone::Output, &text),
                steps::Event::Problem(text) => self.tell(Err(Error::invalid(text)), notices),
                steps::Event::Screenshot => self.tell(self.screenshot(size).map(Some), notices),
                steps::Event::Store(_) => {}
                steps::Event::WarpPointer(x, y) if self.job.is_none() => {
                    self.pointer = Some(Input::Move(x, y));
                    self.warp = Some((x, y));
                }
                steps::Event::WarpPointer(..) => {}
                steps::Event::Jumped => {
                    self.autosave.forget_past();
                    let keys = [
                        Key::Up,
                        Key::Down,
                        Key::Left,
                        Key::Right,
                        Key::Shift,
                        Key::Control,
                        Key::Alt,
                    ];
                    let others = [Input::Release(Button::Left), Input::Stick(0, 0, 0)];
                    keys.map(Input::KeyUp)
                        .into_iter()
                        .chain(others)
                        .for_each(|release| self.owe(release));
                    (self.out_of_touch, self.awake) = (true, WAKE_TICKS);
                }
            }
        }
    }
}

impl Screen for Player<'_> {
    fn event(&mut self, event: Event, around: &mut Surroundings) {
        self.awake = WAKE_TICKS;
        if let Event::Input(Input::KeyDown(key) | Input::KeyUp(key)) = event {
            self.keys.retain(|down| *down != key);
            self.keys.extend((event == Event::Input(Input::KeyDown(key))).then_some(key));
        }
        match event {
            Event::Input(Input::KeyDown(key)) if self.shortcut(key, around) => {}
            Event::Input(Input::Text('`')) | Event::Repeat(Input::Text('`'))
                if !self.types_backquote() => {}
            Event::Input(input) | Event::Repeat(input) if self.console_open => {
                self.console_input(input)
            }
            Event::Input(input) if self.job.is_none() => self.game_input(input),
            Event::Repeat(input) if self.job.is_none() => self.repeat(input),
            Event::Paste(ref text) if self.console_open => self.console().insert(text.trim_end()),
            Event::Dropped(ref path) => {
                let done = self.dropped(path);
                self.tell(done, &mut around.notices);
            }
            Event::Focused if self.job.is_none() => self.session.refresh_slots(),
            _ => {}
        }
        if let Event::Input(input @ Input::Move(..)) = event {
            self.pointer = Some(input);
        }
        // A typed line acts at once, so that an Esc right after it does not stop it.
        if self.job.as_ref().is_some_and(|job| job.typed) {
            self.work(&mut around.notices);
        }
        self.print_events(&mut around.notices, around.size);
    }

    fn tick(&mut self, around: &mut Surroundings) -> Audio {
        self.awake = self.awake.saturating_sub(1);
        self.game_ticked = self.work(&mut around.notices);
        self.print_events(&mut around.notices, around.size);
        if self.job.is_none() && !self.console_open && !self.session.has_ended() {
            self.get_in_touch();
            self.game_ticked = true;
        }
        let mut audio = Audio::default();
        if self.game_ticked {
            self.session.tick();
            self.job.iter_mut().for_each(|job| job.owed_a_tick = false);
            audio = self.session.game().audio();
            let saved = self.autosave.after_tick(self.session, self.job.is_none());
            self.tell(saved.map(|saved| saved.then(|| "Autosaved".into())), &mut around.notices);
            if self.session.game().status().halted && self.job.as_ref().is_none_or(|job| job.typed)
            {
                self.show_console(true);
            }
            self.print_events(&mut around.notices, around.size);
        }
        around.warp = self.warp.take();
        let slid =
            if self.console_open { self.slide[1] + 1 } else { self.slide[1].saturating_sub(1) };
        self.slide = [self.slide[1], slid.min(SLIDE_TICKS)];
        audio
    }

    fn draw(&self, canvas: &mut Canvas, between: f32) {
        self.session.game().draw(canvas, if self.game_ticked { between } else { 1.0 });
        if let Some(console) = self.console.as_ref().filter(|_| self.slide != [0; 2]) {
            let [before, after] = self.slide.map(|ticks| ticks as f32 / SLIDE_TICKS as f32);
            let hidden = 1.0 - (before + (after - before) * between);
            console.draw(canvas, 1.0 - hidden * hidden);
        }
    }

    fn wishes(&self) -> Wishes {
        let (game, idle) = (self.session.game(), self.job.is_none());
        let status = game.status();
        let sliding = self.slide != [if self.console_open { SLIDE_TICKS } else { 0 }; 2];
        Wishes {
            done: self.session.has_ended() && idle,
            still: (self.console_open || (status.paused && self.awake == 0)) && idle && !sliding,
            draws_pointer: status.draws_pointer && !self.console_open && idle,
            takes_paste: self.console_open,
            blocky: !game.settings().use_linear_filtering,
            fills_window: false,
        }
    }
}

#[cfg(test)]
mod tests;
