//! A SCUMM game as a [`Game`].

use crate::console::{self, debugger};
use crate::context::Context;
use crate::controls::chord_code;
use crate::dialog::Dialog;
use crate::host::{Host, Wish};
use crate::resource::Resources;
use crate::state::{Phase, State};
use crate::vm::sentences;
use crate::vm::variables::var;
use crate::world::talk::Progress;
use crate::world::{World, input};
use crate::{check, frame, texts};
use std::sync::Arc;
use wayfarer_core::Result;
use wayfarer_core::audio::Audio;
use wayfarer_core::game::{
    After, Assist, Chord, CommandHelp, Content, Fault, Faults, Game, Identity, Input, Message,
    Output, Report, Request, SCREEN_HEIGHT, SCREEN_WIDTH, Settings, Status, Value,
};
use wayfarer_core::gfx::{Canvas, Picture, Rect};
use wayfarer_core::translation::{self, Catalogue};
use wayfarer_core::vfs::Demand;

pub use crate::state::VERSION as STATE_VERSION;

/// About ten seconds, which take a few milliseconds to play again.
const SNAPSHOT_EVERY: u64 = 300;

/// A game that is about to run its first instruction.
pub fn start(
    data: Resources,
    identity: Identity,
    seed: u64,
    settings: Settings,
) -> Result<Box<dyn Game>> {
    let state = State::new(&data, seed);
    let mut host = Host { settings, ..Host::default() };
    let lacking = data.translator.as_ref().and_then(|it| it.gaps(&data).warning());
    host.wishes.extend(lacking.map(Wish::Problem));
    Ok(Box::new(Scumm { identity: Arc::new(identity), data: Arc::new(data), state, host }))
}

#[derive(Clone)]
pub struct Scumm {
    identity: Arc<Identity>,
    pub data: Arc<Resources>,
    pub state: State,
    pub host: Host,
}

impl Scumm {
    pub fn context(&mut self) -> Context<'_> {
        Context::new(&self.data, &mut self.state, &mut self.host)
    }

    /// As it is now, or at the instruction where a breakpoint holds the game.
    pub fn world(&self) -> &World {
        self.host.debugger.halted_world().unwrap_or(&self.state.world)
    }

    fn awaits_input(&self) -> bool {
        let State { world, controls, inputs, dialog, clock, .. } = &self.state;
        let ego = world.actors.get(world.variables.get(var::EGO));
        let is_at_rest = world.input_counter > 0
            && clock.phase == Phase::BetweenFrames
            && world.talk.progress() == Progress::Silent
            && !world.camera.is_under_way()
            && ego.is_none_or(|ego| ego.motion == 0 || ego.room != world.room.number)
            && !sentences::are_under_way(world)
            && !controls.has_events();
        inputs.is_empty() && (is_at_rest || dialog.is_some())
    }

    fn request(&self, wish: Wish) -> Request {
        match wish {
            Wish::Save { slot, name } => Request::Save { slot, name, game: self.fork() },
            Wish::Load { slot } => Request::Load { slot },
            Wish::WriteFile { name, bytes } => Request::WriteFile { name, bytes },
            Wish::StoreSettings => Request::StoreSettings,
            Wish::Problem(text) => Request::Problem(text),
            Wish::Quit => Request::Quit,
        }
    }
}

impl Game for Scumm {
    fn input(&mut self, input: Input) {
        self.state.inputs.push(input);
    }

    fn tick(&mut self) {
        if let Some(reached) = &mut self.host.reached {
            reached.rooms.insert(self.state.world.room.data);
        }
        if self.host.debugger.is_armed() {
            return debugger::tick(self);
        }
        let inputs = std::mem::take(&mut self.state.inputs);
        frame::tick(&mut self.context(), &inputs);
    }

    fn fork(&self) -> Box<dyn Game> {
        let mut copy = self.clone();
        copy.host.wishes.clear();
        copy.host.debugger.disarm();
        Box::new(copy)
    }

    fn without_menus(&self) -> Box<dyn Game> {
        let mut copy = self.clone();
        copy.state.dialog.take_if(|dialog| dialog.stops_sound());
        copy.fork()
    }

    fn identity(&self) -> &Identity {
        &self.identity
    }

    fn status(&self) -> Status {
        let State { clock, dialog, .. } = &self.state;
        Status {
            play_ticks: clock.ticks,
            started: !matches!(clock.phase, Phase::Boot | Phase::Ended),
            settled: self.awaits_input(),
            paused: dialog.as_ref().is_some_and(Dialog::stops_sound),
            halted: self.host.debugger.halted_world().is_some(),
            draws_pointer: dialog.is_none(),
            repeats_keys: matches!(dialog, Some(Dialog::Saves(_))),
            thumbnail_area: [0, 0, SCREEN_WIDTH, SCREEN_HEIGHT],
        }
    }

    fn draw(&self, canvas: &mut Canvas, _between: f32) {
        let world = self.world();
        // The cursor follows the mouse between ticks.
        let mut controls = self.state.controls.clone();
        self.state.inputs.iter().for_each(|&input| _ = controls.follow(input));
        let has_cursor =
            world.cursor_counter > 0 && self.state.dialog.is_none() && !canvas.hides_cursor();
        let picture = world.graphics.frame(has_cursor.then_some(controls.mouse));
        canvas.pixel_art(&Arc::new(picture), Rect::SCREEN);
        if self.host.shows_floor {
            console::floor::plan(self, controls.mouse).draw(canvas);
        }
        if let Some(dialog) = &self.state.dialog {
            dialog.draw(canvas, &self.host.slots);
        }
    }

    fn screen(&self) -> Option<Picture> {
        // A dialog is drawn at the host's size.
        self.state.dialog.is_none().then(|| self.world().graphics.screenshot())
    }

    fn claims(&self, chord: Chord) -> bool {
        let world = &self.state.world;
        chord_code(chord).is_some_and(|key| {
            input::dialog_of(world, key).is_some() || world.verbs.with_key(key).is_some()
        })
    }

    fn assist(&self) -> &dyn Assist {
        self
    }

    fn audio(&self) -> Audio {
        match self.status().paused {
            true => Audio::default(),
            false => self.state.sound.audio(&self.data, &self.host.settings),
        }
    }

    fn snapshot(&self) -> Vec<u8> {
        self.state.write(&self.data)
    }

    fn snapshot_every(&self) -> u64 {
        SNAPSHOT_EVERY
    }

    fn restore(&mut self, state_version: u32, snapshot: &[u8]) -> Result<()> {
        self.state = State::read(&self.data, state_version, snapshot)?;
        self.host.debugger.forget_place();
        Ok(())
    }

    fn settings(&self) -> &Settings {
        &self.host.settings
    }

    fn tell(&mut self, message: Message) {
        match message {
            Message::Settings(settings) => self.host.settings = settings,
            Message::Slots(slots) => self.host.slots = slots,
            Message::Files(files) => self.state.shelf.files = files,
            // The host tells the player of a failure, and no script waits for the outcome.
            Message::Done { .. } => {}
        }
    }

    fn take_requests(&mut self) -> Vec<Request> {
        let lines = self.host.debugger.take_lines().into_iter().map(Request::Print);
        let wishes = std::mem::take(&mut self.host.wishes);
        lines.chain(wishes.into_iter().map(|wish| self.request(wish))).collect()
    }

    fn faults(&self) -> &[Fault] {
        &self.host.faults
    }

    fn commands(&self) -> Vec<CommandHelp> {
        console::help()
    }

    fn command(&mut self, words: &[String], output: &mut Output) -> Result<After> {
        console::run(self, words, output)
    }

    fn completions(&self, words: &[String]) -> Vec<String> {
        console::completions(self, words)
    }

    fn variable(&self, name: &str) -> Result<Value> {
        console::variables::value(self.world(), name).map(|value| Value::Number(value.into()))
    }

    fn facts(&self) -> Vec<(String, String)> {
        console::variables::facts(self.world())
    }

    fn start_coverage(&mut self) {
        self.host.reached = Some(Default::default());
    }

    fn coverage(&self) -> Vec<(Content, bool)> {
        self.host.reached.clone().unwrap_or_default().among_all(self)
    }

    fn named_pointer(&self, at: (i32, i32)) -> Option<String> {
        console::play::pointing_at(self, at)
    }

    fn likely_steps(&self, random: u64) -> Option<String> {
        console::likely_steps(self.world(), random)
    }

    fn texts(&self) -> Result<Catalogue> {
        Ok(texts::catalogue(&self.data))
    }

    fn demand(&self) -> Demand<'_> {
        let mut demand = Demand::new(&self.data.vfs);
        demand.may_ask = |key| {
            let is_speech =
                [b".sou", b".sof", b".sog", b".so3"].iter().any(|it| key.ends_with(*it));
            key == translation::FILE.as_bytes() || key.starts_with(b"track") || is_speech
        };
        demand.refusal = "a SCUMM game takes texts.po and whole files, but no single resources";
        demand
    }

    fn check(&self, progress: &(dyn Fn(usize, usize) + Sync)) -> Report {
        let host = Host { faults: Faults::quiet(), ..Host::default() };
        check::report(Self { state: State::new(&self.data, 1), host, ..self.clone() }, progress)
    }
}
