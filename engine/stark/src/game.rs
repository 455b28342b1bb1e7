//! Stark behind the [`Game`] trait.

use super::console::Debugger;
use super::install::{Install, Reading};
use super::library::Library;
use super::scene::{SCENE_ORIGIN, SCENE_SIZE};
use super::state::{self, Position, ScreenKind, Snapshot, State, TreeState};
use super::tree::{Menu, Script, TreeId};
use super::update;
use super::world::{Host, View, World};
use super::{Edition, format::xrc::subtype};
use std::sync::Arc;
use wayfarer_core::audio::Audio;
use wayfarer_core::game::*;
use wayfarer_core::gfx::Canvas;
use wayfarer_core::translation::Catalogue;
use wayfarer_core::vfs::{Demand, Vfs};
use wayfarer_core::{Error, Result};

pub struct Stark {
    identity: Arc<Identity>,
    pub(super) library: Library,
    pub(super) state: State,
    pub(super) host: Host,
    pub(super) debugger: Debugger,
}

impl Stark {
    /// Opens a game at its main menu. What no play could do without is read now, so that a
    /// damaged copy is refused with the cause.
    pub fn new(vfs: Vfs, edition: Edition, seed: u64, settings: Settings) -> Result<Self> {
        let library = Library::new(Arc::new(Install::open(vfs, edition, &settings)?));
        let first = TreeId::Location(library.install.edition.first_level(), 0);
        for id in [
            TreeId::Root,
            TreeId::Static,
            TreeId::Menu(Menu::Main),
            TreeId::GLOBAL,
            first.level(),
            first,
        ] {
            library.load(id)?;
        }
        library
            .install
            .texts
            .fonts
            .faults()
            .iter()
            .for_each(|fault| library.record(Error::invalid(fault)));
        library.install.source_map_error().inspect(|&error| library.record(error.clone()));
        let lacking = library.install.texts.gaps().warning();
        let mut game = Self::with(library, State::new(seed), settings);
        game.host.requests.extend(lacking.map(Request::Problem));
        game.change(|world| {
            world.load(TreeId::Static);
            world.open_screen(ScreenKind::Main);
        });
        Ok(game)
    }

    pub fn with(library: Library, state: State, settings: Settings) -> Self {
        let Edition { gameid, title, .. } = library.install.edition.clone();
        let identity = Identity::new("stark", &gameid, &title, state::VERSION);
        let identity = Arc::new(Identity { import_extension: Some("tlj"), ..identity });
        Self {
            identity,
            library,
            state,
            host: Host { settings, ..Host::default() },
            debugger: Debugger::default(),
        }
    }

    pub fn view(&self) -> View<'_, '_> {
        View {
            library: &self.library,
            state: &self.state,
            settings: &self.host.settings,
            slots: &self.host.slots,
        }
    }

    /// Lets something change the world, and then lets go of the trees that it no longer uses.
    #[inline]
    pub fn change<T>(&mut self, change: impl FnOnce(&mut World) -> T) -> T {
        let mut world = World::new(&self.library, &mut self.state, &mut self.host);
        world.observer = self.debugger.observer();
        let result = change(&mut world);
        let state = &self.state;
        self.library.tidy(|id| {
            state.tree(id).is_some() || state.sounds.iter().any(|it| it.sound.tree == id)
        });
        result
    }

    /// A copy with the same data, state and settings.
    #[must_use]
    pub fn copy(&self) -> Self {
        let host = Host {
            settings: self.host.settings.clone(),
            slots: self.host.slots.clone(),
            ..Host::default()
        };
        let (identity, library, state) =
            (self.identity.clone(), self.library.clone(), self.state.clone());
        Self { identity, library, state, host, debugger: Debugger::default() }
    }

    /// The state alone, which only this build of the game can be trusted to continue.
    pub(super) fn bare_snapshot(&self) -> Vec<u8> {
        Snapshot::take(&self.state, |id| self.library.loaded(id)).write()
    }

    fn continue_with(&mut self, library: Library, state: State) {
        (self.library, self.state, self.host.trail) = (library, state, Default::default());
        self.debugger.forget_halt();
    }

    /// Continues from a snapshot whose addresses still hold.
    pub(super) fn resume(&mut self, library: Library, snapshot: Snapshot) -> Result<()> {
        let mut state = snapshot.state.into_owned();
        state.ui.tame();
        for (id, changes, location) in snapshot.resident {
            let mut tree = TreeState::new(library.load(id)?, &changes);
            tree.location = location;
            state.resident.push(tree);
        }
        state.sounds.iter().try_for_each(|playing| library.load(playing.sound.tree).map(drop))?;
        self.continue_with(library, state);
        self.change(|world| world.fix_after_rebuild());
        Ok(())
    }

    fn set_settings(&mut self, settings: Settings) {
        let Install { vfs, edition, reading, .. } = &*self.library.install;
        if *reading != Reading::new(edition, &settings) {
            // All that has been decoded is stale, so the same state is put on fresh data.
            let snapshot = self.bare_snapshot();
            let done_ahead = self.state.done_ahead.clone();
            let reread =
                Install::open(vfs.clone(), edition.clone(), &settings).and_then(|install| {
                    self.resume(
                        Library::new(Arc::new(install)),
                        Snapshot::read(state::VERSION, &snapshot)?,
                    )
                });
            reread.unwrap_or_else(|error| self.library.record(error));
            self.state.done_ahead = done_ahead;
        }
        self.host.settings = settings;
    }

    fn request_save(&mut self, slot: u32) {
        let name = self.library.install.texts.chapter(self.view().chapter()).0.to_owned();
        let game = self.without_menus();
        self.host.requests.push(Request::Save { slot, name, game });
    }
}

impl<'d: 's, 's> View<'d, 's> {
    /// Whether nothing is left to do but wait for the player.
    pub fn is_settled(self) -> bool {
        let (story, ui) = (&self.state.story, &self.state.ui);
        if story.order.is_some()
            || !self.state.inputs.is_empty()
            || ui.video.is_some()
            || story.destination.is_some()
            || story.ending
        {
            return false;
        }
        if let Some(screen) = ui.screens.last() {
            return screen.pending.is_none();
        }
        let is_quiet = story.talk.speaking.is_empty() && story.talk.queued.is_none();
        let is_acting = |script: Script<'d>| {
            script.subtype == subtype::SCRIPT_ACTION && self.get(script).position != Position::Entry
        };
        let has_control = || {
            story.interactive
                && story.talk.dialog.is_none()
                && self.player().is_none_or(|player| self.get(player).movement.is_none())
                && !self.awake_scripts().any(is_acting)
        };
        ui.paused || (is_quiet && (!self.choices().is_empty() || has_control()))
    }
}

impl Game for Stark {
    fn input(&mut self, input: Input) {
        self.state.inputs.push(input);
    }

    fn tick(&mut self) {
        match self.debugger.may_stop() {
            true => self.tick_under_debugger(),
            false => self.change(|world| world.tick()),
        }
        if let Some(reached) = &mut self.debugger.reached {
            reached.locations.extend(self.state.story.location());
        }
        while let Some(slot) = self.host.saves.pop() {
            self.request_save(slot);
        }
    }

    fn fork(&self) -> Box<dyn Game> {
        Box::new(self.copy())
    }

    fn without_menus(&self) -> Box<dyn Game> {
        let mut game = self.copy();
        game.change(|world| world.close_screens());
        game.change(|world| world.load_open_menu());
        game.state.ui.keys.clear();
        Box::new(game)
    }

    fn assist(&self) -> &dyn Assist {
        self
    }

    fn identity(&self) -> &Identity {
        &self.identity
    }

    fn status(&self) -> Status {
        let story = &self.state.story;
        Status {
            play_ticks: story.ticks,
            started: story.location().or(story.destination).is_some(),
            settled: self.view().is_settled(),
            paused: self.state.ui.paused,
            halted: self.debugger.is_halted(),
            draws_pointer: true,
            repeats_keys: false,
            thumbnail_area: [SCENE_ORIGIN.x, SCENE_ORIGIN.y, SCENE_SIZE.x, SCENE_SIZE.y],
        }
    }

    fn draw(&self, canvas: &mut Canvas, between: f32) {
        self.view().draw(canvas, &self.host.trail, between);
        if self.debugger.shows_floor && self.view().shows_game() {
            self.view().draw_floor(canvas);
            FloorPlan::draw_pointer(canvas, self.state.ui.pointer.into());
        }
    }

    fn audio(&self) -> Audio {
        self.view().voices().into()
    }

    fn hash(&self) -> u64 {
        wayfarer_core::hash::of_bytes(&self.bare_snapshot())
    }

    fn snapshot(&self) -> Vec<u8> {
        match &self.library.install.build {
            Some(build) => update::append(self.bare_snapshot(), &build.bytes, &self.state),
            None => self.bare_snapshot(),
        }
    }

    fn snapshot_for_rewind(&self) -> Vec<u8> {
        update::append(self.bare_snapshot(), &[], &self.state)
    }

    fn restore(&mut self, state_version: u32, snapshot: &[u8]) -> Result<()> {
        let (mut snapshot, appendix) = Snapshot::split(state_version, snapshot)?;
        let library = self.library.clone();
        let mut host = Host { settings: self.host.settings.clone(), ..Host::default() };
        let Some(state) = update::carry_over(&library, &mut host, &mut snapshot, appendix)? else {
            return self.resume(library, snapshot);
        };
        self.continue_with(library, state);
        self.change(|_| ());
        Ok(())
    }

    fn import(&mut self, file: &[u8]) -> Result<()> {
        let game = self.imported(file)?;
        self.continue_with(game.library, game.state);
        Ok(())
    }

    fn describe_import(&self, file: &[u8]) -> Result<Slot> {
        self.describe_scummvm_save(file)
    }

    fn start_intro(&mut self) {
        self.change(|world| world.offer_video(Edition::LOGO));
    }

    fn settings(&self) -> &Settings {
        &self.host.settings
    }

    fn tell(&mut self, message: Message) {
        match message {
            Message::Settings(settings) => self.set_settings(settings),
            Message::Slots(slots) => self.host.slots = slots,
            Message::Files(_) | Message::Done { .. } => {}
        }
    }

    fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.host.requests)
    }

    fn faults(&self) -> &[Fault] {
        self.library.faults()
    }

    fn commands(&self) -> Vec<CommandHelp> {
        super::console::commands()
    }

    fn command(&mut self, words: &[String], output: &mut Output) -> Result<After> {
        self.run_command(words, output)
    }

    fn completions(&self, words: &[String]) -> Vec<String> {
        self.complete(words)
    }

    fn debugger_setup(&self) -> Vec<Vec<String>> {
        self.debugger.setup()
    }

    fn facts(&self) -> Vec<(String, String)> {
        self.list_facts()
    }

    fn variable(&self, name: &str) -> Result<Value> {
        self.read_variable(name)
    }

    fn explorer(&self, quest: &Quest) -> Result<Box<dyn Explorer>> {
        Ok(Box::new(super::moves::Moves::new(self, quest)?))
    }

    fn named_moves(&self) -> Vec<String> {
        self.moves_by_name()
    }

    fn start_coverage(&mut self) {
        self.debugger.reached = Some(Default::default());
    }

    fn coverage(&self) -> Vec<(Content, bool)> {
        self.debugger.reached.clone().unwrap_or_default().among_all(self.view())
    }

    fn awaits_player(&self) -> bool {
        self.view().awaits_player()
    }

    fn broken_rule(&self) -> Option<String> {
        self.stray_walker()
    }

    fn texts(&self) -> Result<Catalogue> {
        Ok(super::catalogue::catalogue(&self.library.install))
    }

    fn demand(&self) -> Demand<'_> {
        super::mods::demand(&self.library)
    }

    fn check(&self, progress: &(dyn Fn(usize, usize) + Sync)) -> Report {
        super::check::check(self, progress)
    }
}
