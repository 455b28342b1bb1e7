//! A game and all that surrounds it: time, history, the recording, and answers to its requests.

use super::files::Files;
use super::history::{Cause, History};
use super::listener::Listener;
use super::parse::{self, quote};
use super::recorder::Recorder;
use super::runner::Runner;
use super::script::Script;
use super::setting::with_setting;
use super::slots::Slots;
use crate::game::{
    After, Game, Input, Message, Output, SCREEN_HEIGHT, SCREEN_WIDTH, Settings, TICK_MS,
};
use crate::gfx::{Canvas, Frame, Picture, Renderer};
use crate::{Result, hash};

/// One minute.
const TIME_LIMIT: u64 = 1818;

/// A running game that takes steps. Its saves and other files stay in memory.
pub struct Session {
    pub(super) game: Box<dyn Game>,
    pub(super) ticks: u64,
    /// How many ticks a step may wait.
    pub(super) time_limit: u64,
    pub(super) files: Files,
    pub(super) slots: Slots,
    pub(super) history: History,
    pub(super) recorder: Option<Recorder>,
    pub(super) listener: Option<Box<Listener>>,
    pub(super) events: Vec<Event>,
    pub(super) ended: bool,
    /// The settings as the host last knew them, to tell what the player changed in the game.
    pub(super) known_settings: Settings,
    /// Kept so that watching a pixel redraws only what changes.
    camera: Option<Box<(Renderer, Frame)>>,
}

/// Something for the program around a session to show or do.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// Output of the console, in whole lines.
    Text(String),
    /// Something that the game asked for went wrong; the game goes on.
    Problem(String),
    /// The state was replaced, so it may be wrong about which keys are down.
    Jumped,
    /// The player changed these settings in the game.
    Store(toml::Table),
    Screenshot,
    /// The game wants the pointer at this point of the 640x480 screen.
    WarpPointer(i32, i32),
}

impl Session {
    /// Takes over a game.
    pub fn new(game: Box<dyn Game>) -> Self {
        let mut history = History::default();
        history.copy(0, &*game);
        Self {
            known_settings: game.settings().clone(),
            game,
            ticks: 0,
            time_limit: TIME_LIMIT,
            files: Files::default(),
            slots: Slots::default(),
            history,
            recorder: None,
            listener: None,
            events: Vec::new(),
            ended: false,
            camera: None,
        }
    }

    /// Runs steps, one to a line, and returns what they print. The first that fails ends the run,
    /// and the game stays as that step left it.
    pub fn run(&mut self, steps: &str) -> Result<String> {
        let result = Runner::new(Script::typed(steps)).finish(self, &mut |_| {});
        let mut printed = String::new();
        for event in self.take_events() {
            match event {
                Event::Text(text) => printed += &text,
                Event::Problem(_) => self.events.push(event),
                _ => {}
            }
        }
        result.map(|()| printed)
    }

    /// What has gone wrong since the last call without stopping the game, for the player to read:
    /// a save that the game's own menu could not make or load, for example.
    pub fn take_problems(&mut self) -> Vec<String> {
        let problems = self.take_events().into_iter().filter_map(|event| match event {
            Event::Problem(problem) => Some(problem),
            _ => None,
        });
        problems.collect()
    }

    /// Queues an input for the next tick.
    pub fn input(&mut self, input: Input) {
        let screen = self.game.identity().screen;
        // A recording keeps only the game's pixel, so nothing finer may reach the game.
        let input = match input {
            Input::Move(x, y) => {
                let (x, y) = screen.to_game(x, y);
                let (x, y) = screen.to_host(x, y);
                Input::Move(x, y)
            }
            other => other,
        };
        self.recorded(|recorder, _| recorder.line(&parse::input_line(input, screen)));
        self.history.note(self.ticks, Cause::Input(input));
        self.game.input(input);
    }

    /// Advances the game by [`TICK_MS`].
    pub fn tick(&mut self) {
        self.recorded(|recorder, _| recorder.before_tick());
        self.game.tick();
        self.ticks += 1;
        if let Some(listener) = &mut self.listener {
            self.events.extend(listener.hear(&self.game.audio()).into_iter().map(Event::Problem));
        }
        let requests = self.game.take_requests();
        // A game that stops says so.
        self.history.is_interrupted |= !requests.is_empty() && self.game.status().halted;
        self.history.after_tick(self.ticks, &*self.game);
        self.recorded(|recorder, game| recorder.after_tick(game, game.status().halted));
        self.answer(requests);
    }

    /// Whether the game, or the step `quit`, has asked to end.
    pub fn has_ended(&self) -> bool {
        self.ended
    }

    /// The game as it stands.
    pub fn game(&self) -> &dyn Game {
        &*self.game
    }

    /// The 640x480 screen as red, green, blue and alpha bytes, top row first.
    pub fn pixels(&self) -> Vec<u8> {
        rendered(&*self.game, 1).into_pixels().into_flattened()
    }
}

#[doc(hidden)]
impl Session {
    pub fn set_files(&mut self, files: Files) {
        self.files = files;
    }

    pub fn files(&self) -> &Files {
        &self.files
    }

    /// Records from here on; call it before anything else.
    pub fn record(&mut self, mut recorder: Recorder) {
        // Its presence tells a replay that saves and loads are in the file, not to be done again.
        recorder.message(&Message::Slots(Default::default()));
        self.recorder = Some(recorder);
    }

    /// Ends the recording with a checkpoint of state and screen.
    pub fn stop_recording(&mut self) {
        if self.recorder.is_some() {
            let pixels = self.pixels_hash();
            self.recorded(|recorder, game| recorder.checkpoint(game, Some(pixels)));
            self.recorder = None;
        }
    }

    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// How many ticks a rewind can go back.
    pub fn reach(&self) -> u64 {
        self.ticks - self.history.floor()
    }

    /// A copy of the game as a rewind by so many ticks would leave it.
    pub fn past(&self, ticks: u64) -> Result<Box<dyn Game>> {
        self.history.past(self.ticks.saturating_sub(ticks), &*self.game)
    }

    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    pub fn start_intro(&mut self) {
        self.recorded(|recorder, _| recorder.line("intro"));
        self.game.start_intro();
        self.history.copy(self.ticks, &*self.game);
    }

    pub(super) fn pixel(&mut self, x: i32, y: i32) -> [u8; 4] {
        if let Some(screen) = self.game.screen() {
            return screen.pixel(x, y);
        }
        let new =
            || Box::new((Renderer::new(), Frame::new(SCREEN_WIDTH as u32, SCREEN_HEIGHT as u32)));
        let (renderer, frame) = &mut **self.camera.get_or_insert_with(new);
        let mut canvas = Canvas::new();
        self.game.draw(&mut canvas, 1.0);
        renderer.draw(&canvas, frame);
        frame.picture().pixel(x, y)
    }

    pub(super) fn pixels_hash(&self) -> u64 {
        hash::of_bytes(&self.pixels())
    }

    pub(super) fn game_command(&mut self, words: &[String], output: &mut Output) -> Result<After> {
        self.recorded(|recorder, _| recorder.command(words));
        self.history.note(self.ticks, Cause::Command(words.into()));
        self.history.is_interrupted |= self.game.status().halted;
        let after = self.game.command(words, output);
        let requests = self.game.take_requests();
        self.answer(requests);
        after
    }

    pub fn set(&mut self, key: &str, value: &str) -> Result<()> {
        let settings = with_setting(self.game.settings(), key, value)?;
        self.known_settings = with_setting(&self.known_settings, key, value)?;
        self.recorded(|recorder, _| recorder.line(&format!("set {} {}", quote(key), quote(value))));
        self.tell(Message::Settings(settings));
        Ok(())
    }

    /// Settings, slots and files stay as they are now, since they live outside the game.
    pub fn rewind(&mut self, ticks: u64) -> Result<()> {
        self.ticks = self.history.go_back(self.ticks.saturating_sub(ticks), &mut *self.game)?;
        let seconds = ticks as f64 * f64::from(TICK_MS) / 1000.0;
        self.recorded(|recorder, _| recorder.line(&format!("rewind {seconds}")));
        self.tell(Message::Settings(self.game.settings().clone()));
        self.tell_slots();
        self.refresh_files();
        self.ended = false;
        self.events.push(Event::Jumped);
        Ok(())
    }

    /// To be called when the game's state has been replaced.
    pub(super) fn jumped(&mut self) {
        self.recorded(|recorder, game| recorder.state(game));
        self.history.copy(self.ticks, &*self.game);
        self.refresh_files();
        self.ended = false;
        self.events.push(Event::Jumped);
    }

    #[inline]
    pub(super) fn recorded(&mut self, write: impl FnOnce(&mut Recorder, &dyn Game)) {
        if let Some(recorder) = &mut self.recorder {
            write(recorder, &*self.game);
            if let Some(cause) = recorder.take_failure() {
                self.events.push(Event::Problem(format!("The recording has stopped: {cause}")));
            }
        }
    }

    /// The one way by which a message reaches the game.
    pub(super) fn tell(&mut self, message: Message) {
        self.recorded(|recorder, _| recorder.message(&message));
        self.history.note(self.ticks, Cause::Message(Box::new(message.clone())));
        self.game.tell(message);
    }
}

/// What a screenshot shows: the game's own pixels or the 640x480 screen, `scale` times as large.
pub(crate) fn screen(game: &dyn Game, scale: u32) -> Picture {
    let Some(own) = game.screen() else { return rendered(game, scale) };
    Picture::from_fn(own.width() * scale, own.height() * scale, |x, y| {
        own.row(y / scale)[(x / scale) as usize]
    })
}

fn rendered(game: &dyn Game, scale: u32) -> Picture {
    let mut canvas = Canvas::new();
    game.draw(&mut canvas, 1.0);
    canvas.render(SCREEN_WIDTH as u32 * scale, SCREEN_HEIGHT as u32 * scale)
}
