//! The quiz as a [`Game`].

use super::edition::Edition;
use super::library::Library;
use super::rules::{Rules, Wish};
use super::screen::Screen;
use super::state::{self, Channel, Phase, Playing, State, Tick};
use super::{check, commands};
use std::sync::Arc;
use wayfarer_core::audio::{Audio, Voice};
use wayfarer_core::game::{
    After, Assist, CommandHelp, Fault, Faults, Game, Identity, Input, Message, Output, Report,
    Request, SCREEN_HEIGHT, SCREEN_WIDTH, Settings, Slot, Status, TICK_MS, Value,
};
use wayfarer_core::gfx::Canvas;
use wayfarer_core::vfs::{Demand, Vfs};
use wayfarer_core::{Error, Result};

pub const ENGINE: &str = "jack";

/// Opens an install that [`super::detect`] has found in `vfs`, at its title screen.
pub fn create(
    vfs: &Vfs,
    edition: Edition,
    gameid: &str,
    title: &str,
    seed: u64,
    settings: Settings,
) -> Result<Box<dyn Game>> {
    let library = Library::open(vfs, edition, settings.code_page);
    let headers = || library.floors.iter().flat_map(|floor| floor.headers.values());
    if !headers().any(|header| header.can_be_staged()) {
        let cause = library
            .faults
            .first()
            .map_or("it has no question headers of a known layout", |fault| &fault.text);
        return Err(Error::unsupported(format!(
            "{title} can be extracted but not played: {cause}"
        )));
    }
    for note in check::passed_over(&library) {
        log::warn!("{note}");
    }
    let mut faults = Faults::default();
    library.faults.iter().for_each(|fault| _ = faults.record(fault.clone()));
    Ok(Box::new(Quiz {
        identity: Arc::new(Identity::new(ENGINE, gameid, title, state::VERSION)),
        faults,
        library: Arc::new(library),
        state: State::new(seed),
        settings,
        slots: Arc::default(),
        wishes: Vec::new(),
    }))
}

#[derive(Clone)]
pub struct Quiz {
    identity: Arc<Identity>,
    pub library: Arc<Library>,
    pub state: State,
    settings: Settings,
    slots: Arc<[Slot]>,
    faults: Faults,
    wishes: Vec<Wish>,
}

impl Quiz {
    pub fn rules(&mut self) -> Rules<'_> {
        let Self { state, library, slots, faults, wishes, .. } = self;
        Rules { state, library, slots, faults, wishes }
    }

    fn voice(&self, playing: &Playing) -> Option<Voice> {
        let played = self.state.now.checked_sub(playing.start)? * Tick::from(TICK_MS);
        let volume = match playing.channel {
            Channel::Speech => self.settings.speech_volume,
            Channel::Effect => self.settings.sfx_volume,
            // The music makes way for the host.
            Channel::Music if self.state.speech().is_some() => self.settings.music_volume / 2,
            Channel::Music => self.settings.music_volume,
        };
        let voice = Voice::new(self.library.sound(&playing.key)?.ok()?, played as u32);
        Some(Voice {
            looping: playing.end.is_none(),
            gain: volume.min(256) as f32 / 256.0,
            ..voice
        })
    }

    fn request(&self, wish: Wish) -> Option<Request> {
        Some(match wish {
            Wish::Save => {
                let is_free = |number: &u32| self.slots.iter().all(|slot| slot.number != *number);
                let name = format!("Question {}", self.state.progress.number.max(1));
                Request::Save { slot: (1..).find(is_free)?, name, game: self.fork() }
            }
            Wish::Load => {
                let last = self.slots.iter().max_by_key(|slot| (slot.saved_at, slot.number))?;
                Request::Load { slot: last.number }
            }
            Wish::Quit => Request::Quit,
        })
    }
}

impl Game for Quiz {
    fn input(&mut self, input: Input) {
        self.state.inputs.push(input);
    }

    fn tick(&mut self) {
        self.rules().tick();
    }

    fn fork(&self) -> Box<dyn Game> {
        Box::new(Self { wishes: Vec::new(), ..self.clone() })
    }

    fn assist(&self) -> &dyn Assist {
        self
    }

    fn identity(&self) -> &Identity {
        &self.identity
    }

    fn status(&self) -> Status {
        let phase = self.state.phase;
        let waits = phase.is_sign_in() || matches!(phase, Phase::Category | Phase::HighScores);
        Status {
            play_ticks: self.state.now,
            started: !phase.is_sign_in(),
            settled: (waits || self.state.paused) && self.state.inputs.is_empty(),
            paused: self.state.paused,
            thumbnail_area: [0, 0, SCREEN_WIDTH, SCREEN_HEIGHT],
            ..Status::default()
        }
    }

    fn draw(&self, canvas: &mut Canvas, between: f32) {
        let Self { state, library, settings, slots, .. } = self;
        let (question, title) = (library.current(state), &self.identity.title);
        let question = question.as_deref();
        Screen { canvas, state, library, question, title, settings, slots, between }.draw();
    }

    fn audio(&self) -> Audio {
        let sounds = self.state.sounds.iter().filter(|_| !self.state.paused);
        Audio::from(sounds.filter_map(|playing| self.voice(playing)).collect::<Vec<_>>())
    }

    fn snapshot(&self) -> Vec<u8> {
        self.state.write()
    }

    fn restore(&mut self, state_version: u32, snapshot: &[u8]) -> Result<()> {
        let state = State::read(state_version, snapshot)?;
        if let Some(offer) = state.progress.question {
            self.library.question(state.floor, offer.question)?;
        }
        self.state = state;
        Ok(())
    }

    fn settings(&self) -> &Settings {
        &self.settings
    }

    fn tell(&mut self, message: Message) {
        match message {
            Message::Settings(settings) => self.settings = settings,
            Message::Slots(slots) => self.slots = slots,
            Message::Files(_) | Message::Done { .. } => {}
        }
    }

    fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.wishes).into_iter().filter_map(|wish| self.request(wish)).collect()
    }

    fn faults(&self) -> &[Fault] {
        &self.faults
    }

    fn commands(&self) -> Vec<CommandHelp> {
        commands::HELP.into()
    }

    fn command(&mut self, words: &[String], output: &mut Output) -> Result<After> {
        commands::run(self, words, output)
    }

    fn completions(&self, words: &[String]) -> Vec<String> {
        commands::completions(self, words)
    }

    fn variable(&self, name: &str) -> Result<Value> {
        let mut variables = commands::variables(self);
        let Some(index) = variables.iter().position(|(own, _)| own.eq_ignore_ascii_case(name))
        else {
            let near = wayfarer_core::typed::suggestion(name, variables.iter().map(|(own, _)| own));
            return Err(Error::not_found(format!("there is no variable `{name}`{near}")));
        };
        Ok(variables.swap_remove(index).1)
    }

    fn facts(&self) -> Vec<(String, String)> {
        commands::variables(self)
            .into_iter()
            .map(|(name, value)| (name, commands::show(value)))
            .collect()
    }

    fn demand(&self) -> Demand<'_> {
        Demand::new(&self.library.files)
    }

    fn check(&self, progress: &(dyn Fn(usize, usize) + Sync)) -> Report {
        check::check(&self.library, progress)
    }
}
