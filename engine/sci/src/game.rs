//! An SCI game as its host sees it.

use crate::console::{self, Debugger, Halt};
use crate::control::has_control;
use crate::data::Data;
use crate::exceptions::Remedy;
use crate::faults::FaultLog;
use crate::gfx;
use crate::kernel::CONTROL;
use crate::resource::Resources;
use crate::state::{Phase, STATE_VERSION, State};
use crate::texts::{self, Translator};
use crate::vm::{Budget, Frame, Stop, Surroundings, Value};
use std::sync::Arc;
use wayfarer_core::Result;
use wayfarer_core::audio::Audio;
use wayfarer_core::detection::Launch;
use wayfarer_core::game::{
    self, After, Chord, CommandHelp, Fault, FaultKind, Faults, Game, Identity, Input, Key, Message,
    Output, Report, Request, Resolution, SCREEN_HEIGHT, SCREEN_WIDTH, Settings, Status,
};
use wayfarer_core::gfx::{Canvas, Picture, Rect};
use wayfarer_core::limits::Limit;
use wayfarer_core::translation::{Catalogue, Translation};
use wayfarer_core::vfs::Demand;

/// Rewinding plays up to this many of the host's ticks again.
const SNAPSHOT_EVERY: u64 = 300;
/// The host's ticks between two looks at whether the game's opening is over.
const WATCH_EVERY: u64 = 8;

pub fn start(resources: Arc<Resources>, launch: Launch) -> Result<Box<dyn Game>> {
    let mut requests = Vec::from_iter(warning(&resources.damage()));
    let translation = Translation::find(resources.vfs())?;
    let mut data = Data::new(resources);
    data.translator = translation.map(|it| Translator::new(it, data.code_page));
    let lacking = data.translator.as_ref().and_then(|it| it.gaps(&data).warning());
    requests.extend(lacking.map(Request::Problem));
    let candidate = launch.candidate;
    let identity = Identity {
        save_name: save_name(&data.resources),
        shared_files: data.library.exceptions.all().find_map(|remedy| match *remedy {
            Remedy::SharedFiles(group) => Some(group),
            _ => None,
        }),
        screen: Resolution::CLASSIC,
        wants_replies: true,
        ..Identity::new(candidate.engine, &candidate.gameid, &candidate.title, STATE_VERSION)
    };
    Ok(Box::new(Sci {
        state: State::new(&data, launch.seed)?,
        data: Arc::new(data),
        identity: Arc::new(identity),
        settings: launch.settings,
        requests,
        faults: FaultLog::default(),
        debugger: Debugger::default(),
    }))
}

/// A damaged copy may play for hours before it needs what it has lost.
fn warning(damage: &[wayfarer_core::Error]) -> Option<Request> {
    let first = damage.first()?;
    Some(Request::Problem(format!(
        "This copy is damaged ({first}). `wayfarer check` lists all that it lacks."
    )))
}

/// A save fits only the scripts that it came from, and many games and releases share one id.
fn save_name(resources: &Resources) -> String {
    let edition = resources.edition();
    let own = resources.game_name().filter(|_| edition.is_fan_made()).unwrap_or_default();
    let own = own.bytes().filter(|byte| byte.is_ascii_alphanumeric()).take(24);
    let own: String = own.map(|byte| char::from(byte.to_ascii_lowercase())).collect();
    let name = if own.is_empty() { edition.gameid.clone() } else { format!("sci-{own}") };
    format!("{name}-{:08x}", resources.digest() >> 32)
}

/// The sixtieths of a second in this many of the host's ticks.
fn sixtieths(host_ticks: u64) -> u64 {
    host_ticks * 99 / 50
}

pub struct Sci {
    pub data: Arc<Data>,
    pub state: State,
    pub debugger: Debugger,
    identity: Arc<Identity>,
    settings: Settings,
    requests: Vec<Request>,
    faults: FaultLog,
}

impl Sci {
    /// The same game at its start, with faults that are not logged.
    pub fn afresh(&self) -> Result<Self> {
        let mut game = self.copy();
        game.state = State::new(&self.data, 1)?;
        game.faults = FaultLog::default();
        game.faults.faults = Faults::quiet();
        Ok(game)
    }

    pub fn copy(&self) -> Self {
        Self {
            data: self.data.clone(),
            state: self.state.clone(),
            debugger: Debugger::default(),
            identity: self.identity.clone(),
            settings: self.settings.clone(),
            requests: Vec::new(),
            faults: self.faults.clone(),
        }
    }

    /// Runs the message that the console has sent, past any breakpoint. Returns its answer, unless
    /// it has to wait.
    pub fn run_message(&mut self) -> Option<Value> {
        let debugger = std::mem::take(&mut self.debugger);
        let answer = self.run(Budget::TICK);
        self.debugger = debugger;
        answer
    }

    /// Lets this many sixtieths of a second pass, unless a breakpoint comes first.
    fn pass(&mut self, mut sixtieths: u64) {
        while sixtieths > 0 && self.debugger.halt.is_none() {
            sixtieths -= 1;
            self.state.parts.tick(&self.data, &self.state.machine.heap);
            self.run(Budget::TICK);
        }
        if let Some(halt) = &mut self.debugger.halt {
            halt.sixtieths = sixtieths;
        }
        if self.state.ticks.is_multiple_of(WATCH_EVERY) {
            self.state.opening.watch(&self.data, &self.state.machine.heap);
        }
        if let Some(reached) = &mut self.debugger.reached {
            reached.note(&self.state.machine.heap);
        }
        self.state.parts.services.disk.flush(&mut self.requests);
    }

    /// Runs scripts until they wait. Returns the answer if that is because a message from the
    /// console has been answered.
    fn run(&mut self, budget: Budget) -> Option<Value> {
        if self.state.phase != Phase::Running {
            return None;
        }
        let stop = self.state.machine.run(
            Surroundings {
                data: &self.data,
                parts: &mut self.state.parts,
                requests: &mut self.requests,
                faults: &mut self.faults,
                debugger: &mut self.debugger,
            },
            budget,
        );
        match stop {
            Stop::Wait => {}
            Stop::Answered(answer) => return Some(answer),
            Stop::Halted(budget) => self.debugger.halt = Some(Halt { budget, sixtieths: 0 }),
            Stop::Save(entry) => {
                let mut game = Box::new(self.copy());
                game.state.phase = Phase::Saved;
                self.requests.push(Request::Save { slot: entry.slot, name: entry.name, game });
            }
            Stop::Restart => {
                if let Err(error) = self.state.restart(&self.data) {
                    self.break_down(&error.to_string());
                }
            }
            Stop::Quit => {
                self.state.phase = Phase::Ended;
                self.requests.push(Request::Quit);
            }
            Stop::Broken(Limit { what, most }) => {
                self.break_down(&format!("{what}: past the limit of {most}"));
            }
        }
        None
    }

    fn break_down(&mut self, cause: &str) {
        let machine = &self.state.machine;
        let innermost = machine.frames().iter().rev().find_map(Frame::script);
        let place = innermost.map(|frame| self.data.place(&machine.heap, frame));
        let fault = Fault::new(FaultKind::Script, place.unwrap_or_default(), cause);
        let problem = format!("The game has stopped ({fault}). Rewind it or load a save.");
        self.requests.push(Request::Problem(problem));
        self.faults.faults.record(fault);
        self.state.phase = Phase::Ended;
    }
}

impl Game for Sci {
    fn input(&mut self, input: Input) {
        if matches!(input, Input::Press(_) | Input::KeyDown(_)) {
            self.state.opening.press();
        }
        self.state.parts.input.receive(&self.data, input);
    }

    fn tick(&mut self) {
        if self.debugger.is_halted() {
            return;
        }
        if let Some(halt) = self.debugger.halt.take() {
            self.run(halt.budget);
            return self.pass(halt.sixtieths);
        }
        self.state.parts.screen.undithered = self.settings.disable_dithering;
        // The pattern of ones and twos repeats every 50 ticks.
        let phase = self.state.ticks % 50;
        self.state.ticks = self.state.ticks.wrapping_add(1);
        self.state.parts.services.sound.begin_host_tick(&self.settings);
        self.pass(sixtieths(phase + 1) - sixtieths(phase));
    }

    fn fork(&self) -> Box<dyn Game> {
        Box::new(self.copy())
    }

    fn identity(&self) -> &Identity {
        &self.identity
    }

    fn status(&self) -> Status {
        let State { ticks, phase, opening, machine, parts } = &self.state;
        let in_control = || parts.clock.is_polling() || has_control(&self.data, &machine.heap);
        Status {
            play_ticks: *ticks,
            started: *phase != Phase::Ended && opening.is_over(),
            settled: self.awaits_player() && in_control(),
            halted: self.debugger.is_halted(),
            draws_pointer: true,
            repeats_keys: true,
            thumbnail_area: [0, 0, SCREEN_WIDTH, SCREEN_HEIGHT],
            ..Status::default()
        }
    }

    fn awaits_player(&self) -> bool {
        self.state.phase == Phase::Running && self.state.parts.input.is_idle()
    }

    fn draw(&self, canvas: &mut Canvas, _between: f32) {
        let (x, y) = self.state.parts.input.pointer();
        let pointer = (!canvas.hides_cursor()).then(|| gfx::Point::new(x.into(), y.into()));
        let picture = gfx::presented(&self.state.parts.screen, &self.data.graphics, pointer);
        canvas.pixel_art(&Arc::new(picture), Rect::SCREEN);
        if self.debugger.shows_floor {
            console::floor::draw(self, canvas);
        }
    }

    fn screen(&self) -> Option<Picture> {
        Some(gfx::picture(&self.state.parts.screen))
    }

    /// Sierra's menus and icon bars use the function keys, and letters with Ctrl or with Alt.
    fn claims(&self, chord: Chord) -> bool {
        match chord.key {
            Key::F(1..=10) => !chord.control && !chord.alt,
            // Rewinding, running fast and hints are worth more than what little else these do.
            Key::Char(letter @ ('z' | 'f' | 'h')) if chord.control && !chord.alt => {
                self.state.parts.screen.menus.shortcut(letter as u16, CONTROL as u8).is_some()
            }
            Key::Char('a'..='z') => chord.control != chord.alt,
            _ => false,
        }
    }

    fn assist(&self) -> &dyn game::Assist {
        self
    }

    fn audio(&self) -> Audio {
        self.state.parts.services.sound.audio(&self.data.sounds, &self.settings)
    }

    fn snapshot(&self) -> Vec<u8> {
        self.state.to_bytes(&self.data)
    }

    fn snapshot_every(&self) -> u64 {
        SNAPSHOT_EVERY
    }

    fn restore(&mut self, state_version: u32, snapshot: &[u8]) -> Result<()> {
        let saved = State::from_bytes(&self.data, state_version, snapshot)?;
        self.state.continue_from(&self.data, saved);
        self.debugger.forget_halt();
        Ok(())
    }

    fn settings(&self) -> &Settings {
        &self.settings
    }

    fn tell(&mut self, message: Message) {
        let services = &mut self.state.parts.services;
        match message {
            Message::Settings(settings) => self.settings = settings,
            Message::Slots(slots) => services.catalogue.slots = slots,
            Message::Files(files) => services.disk.set_files(files),
            Message::Done { ok } => services.catalogue.answered(ok),
        }
    }

    fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.requests)
    }

    fn faults(&self) -> &[Fault] {
        &self.faults.faults
    }

    fn commands(&self) -> Vec<CommandHelp> {
        console::commands()
    }

    fn command(&mut self, words: &[String], output: &mut Output) -> Result<After> {
        console::command(self, words, output)
    }

    fn completions(&self, words: &[String]) -> Vec<String> {
        console::completions(self, words)
    }

    fn variable(&self, name: &str) -> Result<game::Value> {
        console::variable(&self.data, &self.state.machine.heap, name)
    }

    fn start_coverage(&mut self) {
        self.debugger.reached = Some(Default::default());
    }

    fn coverage(&self) -> Vec<(game::Content, bool)> {
        self.debugger.reached.as_ref().unwrap_or(&Default::default()).among_all(&self.data)
    }

    fn likely_steps(&self, random: u64) -> Option<String> {
        let sentence = self.data.vocabularies.as_ref()?.for_language(1).babble(random);
        (!sentence.is_empty()).then(|| format!("type {sentence}\nkey Return"))
    }

    fn facts(&self) -> Vec<(String, String)> {
        console::facts(&self.state.machine.heap)
    }

    fn texts(&self) -> Result<Catalogue> {
        Ok(texts::catalogue(&self.data))
    }

    fn demand(&self) -> Demand<'_> {
        self.data.resources.demand()
    }

    fn check(&self, progress: &(dyn Fn(usize, usize) + Sync)) -> Report {
        crate::check::check(self, progress)
    }
}
