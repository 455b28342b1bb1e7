//! A game as a screen, with all that lies over it: menu, console, rewinding and help with typing.

mod controls;
mod debugging;
mod menu;
mod overlays;
mod reloading;
mod rewinding;
#[cfg(test)]
mod tests;
mod typing;

use crate::autosave::Autosave;
use crate::bindings::{Action, Bindings, Modifiers, Target};
use crate::config::{Config, Overrides, Section};
use crate::{Event, Screen, Surroundings, Wishes};
use anyhow::{Context, Result, bail};
use controls::Controls;
use debugging::Debugging;
use menu::{Menu, Order};
pub use reloading::Reloading;
use rewinding::Rewinding;
use std::path::Path;
use typing::TypingHelp;
use wayfarer_core::audio::Audio;
use wayfarer_core::game::{Gamepad, Input, Key, Resolution, Typing};
use wayfarer_core::gfx::{Alpha, Canvas};
use wayfarer_core::saves::{self, Date, Kind};
use wayfarer_core::steps::{self, Script, Session, plain, settings_of};

/// The ticks that a paused game gets to react to an input.
const WAKE_TICKS: u32 = 5;
/// How many ticks run in the time of one while the key for it is held.
const FAST: u32 = 6;

/// What the program around a player supplies.
pub struct Host<'a> {
    pub files: Overrides,
    /// What those files give for this game.
    pub config: Config,
    pub clock: fn() -> Date,
    /// The console's lines of earlier runs.
    pub history: Vec<String>,
    /// Gets each line that is entered in the console.
    pub remember: &'a dyn Fn(&str),
    /// Gets each of the session's events. An error is shown to the player.
    pub observe: &'a dyn Fn(&steps::Event) -> Result<()>,
}

/// Where the player has asked to go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Leaving {
    ToLauncher,
    ForGood,
}

pub struct Player<'a> {
    session: &'a mut Session,
    host: Host<'a>,
    bindings: Bindings,
    modifiers: Modifiers,
    controls: Controls,
    debugging: Debugging,
    typing: TypingHelp,
    autosave: Autosave,
    menu: Option<Menu>,
    rewinding: Option<Rewinding>,
    pub reloading: Option<Reloading<'a>>,
    /// What ends the fast running, while it lasts.
    fast_until: Option<Input>,
    /// The last key was bound to something, so its character is not typed.
    is_key_spent: bool,
    /// That character has yet to arrive.
    awaits_spent_text: bool,
    shows_marks: bool,
    uses_pad: bool,
    has_started: bool,
    awake: u32,
    game_ticked: bool,
    pub leaving: Option<Leaving>,
}

impl<'a> Player<'a> {
    pub fn new(session: &'a mut Session, mut host: Host<'a>) -> Self {
        Self {
            bindings: Bindings::new(session.game(), &host.config),
            autosave: Autosave::new(host.config.host.autosave_period),
            debugging: Debugging::new(std::mem::take(&mut host.history)),
            session,
            host,
            modifiers: Modifiers::default(),
            controls: Controls::default(),
            typing: TypingHelp::default(),
            menu: None,
            rewinding: None,
            reloading: None,
            fast_until: None,
            is_key_spent: false,
            awaits_spent_text: false,
            shows_marks: false,
            uses_pad: false,
            has_started: false,
            awake: WAKE_TICKS,
            game_ticked: false,
            leaving: None,
        }
    }

    /// Plays steps at the game's pace, and then hands over to the player.
    pub fn play(&mut self, script: Script) {
        self.debugging.play(script);
    }

    /// Makes the autosave that is due on leaving. Fails also if a script has.
    pub fn leave(&mut self) -> Result<()> {
        let saved = self.autosave.leave(self.session);
        Ok(self.debugging.failure.take().map_or(saved.map(drop), Err)?)
    }

    /// Whether the player's input reaches the game.
    fn has_control(&self) -> bool {
        self.debugging.is_idle() && self.menu.is_none() && self.rewinding.is_none()
    }

    /// A held shortcut must not act again.
    fn repeat_in_console(&mut self, input: Input, around: &mut Surroundings) {
        if self.target(input).is_none() {
            self.input(input, around);
        }
    }

    /// What a press stands for, if not for itself.
    fn target(&self, input: Input) -> Option<Target> {
        let game = self.session.game();
        match input {
            Input::PadDown(_, button) => self.bindings.of_button(button),
            Input::KeyDown(key) => {
                let chord = self.modifiers.chord(key);
                let is_letter = matches!(key, Key::Char(_)) && !chord.control && !chord.alt;
                let target = self.bindings.of_key(chord, self.has_control().then_some(game))?;
                let is_typed = self.debugging.is_open
                    || matches!(game.assist().typing(), Typing::Sentence(_) | Typing::Field(_));
                let is_console = target == Target::Shell(Action::Console);
                (!is_letter || !is_typed || is_console).then_some(target)
            }
            _ => None,
        }
    }

    fn input(&mut self, input: Input, around: &mut Surroundings) {
        let target = self.target(input);
        if let Input::KeyDown(key) = input {
            self.is_key_spent = target.is_some();
            self.awaits_spent_text = self.is_key_spent && !self.modifiers.chord(key).control;
        }
        self.fast_until.take_if(|end| *end == input);
        if self.has_control() && self.typing.takes(input, self.session.game()) {
            return;
        }
        match target {
            Some(Target::Shell(action))
                if self.has_control() || matches!(action, Action::Console | Action::Screenshot) =>
            {
                let done = self.act(action, input, around);
                self.tell(done, around);
            }
            _ if matches!(input, Input::Text(_)) && std::mem::take(&mut self.awaits_spent_text) => {
            }
            _ if !self.has_control() => {
                let remember = self.host.remember;
                let chord = self.modifiers.chord(Key::Control);
                self.debugging.input(
                    input,
                    chord.control,
                    self.session,
                    remember,
                    &mut around.notices,
                );
                self.controls.lose_touch();
            }
            target => {
                if controls::is_press(input) {
                    self.autosave.before_press(self.session);
                }
                let control = if let Some(Target::Game(it)) = target { Some(it) } else { None };
                self.controls.input(input, control, self.session);
            }
        }
    }

    /// `press` is the key or button that asked for it.
    fn act(
        &mut self,
        action: Action,
        press: Input,
        around: &Surroundings,
    ) -> Result<Option<String>> {
        match action {
            Action::Menu => self.open_menu(around)?,
            Action::Hint => {
                self.open_menu(around)?;
                self.menu.iter_mut().for_each(|menu| menu.ask_for_hint(self.session.game(), true));
            }
            Action::Rewind => self.rewinding = Some(Rewinding::new(controls::release_of(press))),
            Action::Fast => self.fast_until = controls::release_of(press),
            Action::Hotspots => self.shows_marks = !self.shows_marks,
            Action::Keyboard => self.typing.open_keyboard(self.session.game()),
            Action::Console => self.debugging.toggle(),
            Action::Screenshot => return self.screenshot(around.size).map(Some),
            Action::QuickSave => {
                self.session.save_as(Kind::Quick).context("Not saved")?;
                return Ok(Some("Quick save made".into()));
            }
            Action::QuickLoad => {
                self.session.load_quick_save().context("Not loaded")?;
                return Ok(Some("Quick save loaded".into()));
            }
        }
        if !self.has_control() {
            self.controls.lose_touch();
            self.fast_until = None;
        }
        Ok(None)
    }

    fn open_menu(&mut self, around: &Surroundings) -> Result<()> {
        let (game, files) = (self.session.game(), self.host.files.clone());
        self.menu = Some(Menu::new(game, &self.bindings, files, around.size, self.uses_pad));
        if std::mem::take(&mut self.host.config.host.menu_hint) {
            self.host.files.store(&Section::All, "menu_hint", Some(&false.into()))?;
        }
        Ok(())
    }

    fn obey(&mut self, order: Order, around: &mut Surroundings) -> Result<Option<String>> {
        let mut notice = None;
        match order {
            Order::Stay => return Ok(None),
            Order::SavesChanged => {
                self.session.refresh_slots();
                return Ok(None);
            }
            Order::Apply(files) => return self.apply(files, around).map(|()| None),
            Order::Resume => {}
            Order::Save { slot, name } => {
                self.session.save_named(slot, name).context("Not saved")?;
                notice = Some("Saved".into());
            }
            Order::Load(path) => self.session.load_file(&path).context("Not loaded")?,
            Order::Rewind => self.rewinding = Some(Rewinding::new(None)),
            Order::Say(sentence) => self.typing.say(&sentence, self.session.game()),
            Order::Leave(leaving) => self.leaving = Some(leaving),
        }
        self.menu = None;
        Ok(notice)
    }

    /// Takes up the settings as the files now have them.
    fn apply(&mut self, files: Overrides, around: &mut Surroundings) -> Result<()> {
        let config = files.load()?.for_game(&self.session.game().identity().save_name)?;
        let (before, after) = (self.host.config.values(), config.values());
        for (key, _) in settings_of(self.session.game()) {
            if before[&key] != after[&key] {
                self.session.set(&key, &plain(&after[&key]))?;
            }
        }
        self.bindings = Bindings::new(self.session.game(), &config);
        self.autosave.set_period(config.host.autosave_period);
        around.options = Some(config.host.clone());
        self.host.config = config;
        self.host.files = files;
        self.menu.iter_mut().for_each(|menu| menu.show(self.session.game()));
        Ok(())
    }

    /// Keeps what the player has changed in the game's own menu.
    fn store(&mut self, changes: &toml::Table) -> Result<()> {
        let name = &self.session.game().identity().save_name;
        for (key, value) in changes {
            let is_own = self.host.config.own_keys(name).contains(key);
            let section = if is_own { Section::Game(name.clone()) } else { Section::All };
            self.host.files.store(&section, key, Some(value))?;
            self.host.files.forget(key);
        }
        self.host.config = self.host.files.load()?.for_game(name)?;
        Ok(())
    }

    fn screenshot(&self, (width, height): (u32, u32)) -> Result<String> {
        let mut canvas = Canvas::new();
        self.session.game().draw(&mut canvas, 1.0);
        let png = canvas.render(width.max(640), height.max(480)).to_png(Alpha::Straight)?;
        let stem = saves::dated_stem(&self.session.game().identity().gameid, (self.host.clock)());
        let path = saves::unused_path(&self.host.config.screenshot_folder()?, &stem, "png");
        saves::write(&path, &png)?;
        Ok(format!("Screenshot: {}", path.display()))
    }

    fn dropped(&mut self, path: &Path) -> Result<Option<String>> {
        if self.debugging.is_working() {
            bail!("Steps are playing; Esc stops them");
        } else if path.is_dir() {
            bail!("To add a game, go back to the launcher and drop its folder there");
        }
        (self.menu, self.rewinding) = (None, None);
        if path.extension().is_some_and(|own| own.eq_ignore_ascii_case("steps")) {
            self.play(Script::read(path)?);
            return Ok(Some("Playing the steps; Esc stops them".into()));
        }
        self.session.load_file(path).context("Not loaded")?;
        Ok(Some(format!("Loaded {}", path.file_name().unwrap_or_default().display())))
    }

    fn tell(&mut self, result: Result<Option<String>>, around: &mut Surroundings) {
        match result {
            Ok(notice) => notice.iter().for_each(|text| around.notices.say(text)),
            Err(error) => {
                around.notices.warn(&format!("{error:#}"));
                self.debugging.print_error(&format!("{error:#}"));
            }
        }
    }

    fn take_events(&mut self, around: &mut Surroundings) {
        for event in self.session.take_events() {
            let observed = (self.host.observe)(&event).map(|()| None);
            self.tell(observed, around);
            let done = match event {
                steps::Event::Problem(text) => Err(anyhow::Error::msg(text)),
                steps::Event::Screenshot => self.screenshot(around.size).map(Some),
                steps::Event::Store(changes) => {
                    self.store(&changes).map(|()| None).context("The settings were not stored")
                }
                steps::Event::Text(text) => {
                    self.debugging.print(&text);
                    continue;
                }
                steps::Event::WarpPointer(x, y) => {
                    around.warp = self.has_control().then_some((x, y));
                    self.controls.pointer =
                        around.warp.map(|_| Input::Move(x, y)).or(self.controls.pointer);
                    continue;
                }
                steps::Event::Jumped => {
                    self.autosave.forget_past();
                    self.controls.after_jump();
                    self.typing.after_jump();
                    self.awake = WAKE_TICKS;
                    continue;
                }
            };
            self.tell(done, around);
        }
        self.debugging.print_failure();
    }

    fn greet(&mut self, around: &mut Surroundings) {
        around.options = Some(self.host.config.host.clone());
        for mistake in self.bindings.mistakes(self.session.game(), &self.host.config) {
            around.notices.warn(&mistake);
        }
        let menu = self.bindings.of(Action::Menu).filter(|_| self.host.config.host.menu_hint);
        if let Some(menu) = menu.filter(|_| self.debugging.is_idle()) {
            let (key, button) = (menu.key_label(self.session.game()), menu.button_label());
            let text = format!(
                "{key} opens the menu: saves, options and keys.\nOn a gamepad it is {button}."
            );
            around.notices.teach(&text);
        }
    }

    fn tick_game(&mut self, around: &mut Surroundings) {
        self.session.tick();
        self.debugging.after_tick(self.session.game());
        let saved = self.autosave.after_tick(self.session, self.has_control());
        self.tell(saved.map(|saved| saved.then(|| "Autosaved".into())).map_err(Into::into), around);
        self.take_events(around);
    }

    /// Steps, the menu and rewinding count on the game staying the same.
    fn may_reload(&self) -> bool {
        !self.debugging.is_working() && self.menu.is_none() && self.rewinding.is_none()
    }

    fn reload(&mut self, around: &mut Surroundings) {
        if self.may_reload() && self.reloading.as_mut().is_some_and(|it| it.tick(self.session)) {
            around.notices.say("Reloaded");
        }
    }

    fn end_rewinding(&mut self, ticks: Option<u64>, around: &mut Surroundings) {
        let Some(ticks) = ticks else { return };
        self.rewinding = None;
        if ticks > 0 {
            let done = self.session.rewind(ticks).map(|()| None).context("Not rewound");
            self.tell(done, around);
        }
    }
}

impl Screen for Player<'_> {
    fn event(&mut self, event: Event, around: &mut Surroundings) {
        self.awake = WAKE_TICKS;
        if let Event::Input(input) = event {
            self.modifiers.note(input);
            self.uses_pad = matches!(input, Input::PadDown(..) | Input::Stick(..))
                || (self.uses_pad && !matches!(input, Input::KeyDown(_) | Input::Press(_)));
        }
        match (&event, &mut self.menu, &mut self.rewinding) {
            (Event::Dropped(path), ..) => {
                let done = self.dropped(path);
                self.tell(done, around);
            }
            (Event::Focused, ..) if !self.debugging.is_working() => self.session.refresh_slots(),
            (_, Some(menu), _) => {
                let order = menu.event(&event, &self.modifiers, self.session.game());
                let done = self.obey(order, around);
                self.tell(done, around);
            }
            (Event::Input(input), _, Some(rewinding)) => {
                let ticks = rewinding.input(*input);
                self.end_rewinding(ticks, around);
            }
            (Event::Input(input), ..) => {
                if let Input::Move(..) = input {
                    self.controls.pointer = Some(*input);
                }
                self.input(*input, around);
            }
            (Event::Repeat(Input::Text(_)), ..) if self.is_key_spent => {}
            (Event::Repeat(input), _, None) if self.debugging.is_idle() => {
                self.controls.repeat(*input, self.session);
            }
            (Event::Repeat(input), _, None) => self.repeat_in_console(*input, around),
            (Event::Paste(text), ..) => self.debugging.paste(text),
            _ => {}
        }
        self.take_events(around);
    }

    fn tick(&mut self, around: &mut Surroundings) -> Audio {
        if !std::mem::replace(&mut self.has_started, true) {
            self.greet(around);
        }
        self.awake = self.awake.saturating_sub(1);
        if let Some(order) = self.menu.as_mut().map(|menu| menu.tick(self.session.game())) {
            let done = self.obey(order, around);
            self.tell(done, around);
        }
        if let Some(rewinding) = &mut self.rewinding {
            let shown = rewinding.tick(self.session).map(|()| None).context("Not rewound");
            self.rewinding.take_if(|_| shown.is_err());
            self.tell(shown, around);
        }
        self.reload(around);
        let was_working = self.debugging.is_working();
        self.game_ticked = self.debugging.work(self.session, &mut around.notices);
        self.take_events(around);
        if was_working {
            self.controls.lose_touch();
        }
        if self.game_ticked {
            self.tick_game(around);
        }
        for _ in 0..if self.fast_until.is_some() { FAST } else { 1 } {
            if self.has_control() && !self.session.has_ended() && !(was_working && self.game_ticked)
            {
                self.controls.get_in_touch(self.session);
                self.typing.tick(self.session, self.uses_pad, self.host.config.host.parser_help);
                self.game_ticked = true;
                self.tick_game(around);
            }
        }
        self.debugging.slide();
        // Pieces of sound would only crackle.
        let is_heard = self.game_ticked && self.fast_until.is_none();
        if is_heard { self.session.game().audio() } else { Audio::default() }
    }

    fn draw(&self, canvas: &mut Canvas, between: f32) {
        let game = self.session.game();
        if let Some(menu) = &self.menu {
            return menu.draw(canvas);
        } else if let Some(rewinding) = &self.rewinding {
            return rewinding.draw(canvas, game, self.uses_pad);
        }
        game.draw(canvas, if self.game_ticked { between } else { 1.0 });
        if self.shows_marks {
            overlays::marks(canvas, game);
        }
        self.typing.draw(canvas);
        self.reloading.iter().for_each(|reloading| reloading.draw(canvas));
        if self.reloading.as_ref().is_some_and(Reloading::is_building) {
            overlays::badge(canvas, "Building…");
        } else if self.fast_until.is_some() {
            overlays::badge(canvas, "▶▶  Fast");
        } else if game.status().paused {
            overlays::badge(canvas, "Paused");
        }
        self.debugging.draw(canvas, between);
    }

    fn wishes(&self) -> Wishes {
        let (game, status) = (self.session.game(), self.session.game().status());
        let is_idle = !self.debugging.is_working() && self.rewinding.is_none() && self.has_started;
        let still = match &self.menu {
            Some(menu) => menu.is_still(),
            None => self.debugging.is_open || (status.paused && self.awake == 0),
        };
        let has_news =
            self.may_reload() && self.reloading.as_ref().is_some_and(Reloading::has_news);
        Wishes {
            done: self.leaving.is_some() || (self.session.has_ended() && is_idle),
            still: still && is_idle && !has_news && !self.debugging.is_sliding(),
            steps_by_tick: game.identity().screen == Resolution::CLASSIC
                && self.has_control()
                && !self.debugging.is_sliding(),
            draws_pointer: status.draws_pointer && self.has_control(),
            left_stick_points: game.assist().gamepad() == Gamepad::Points,
            takes_paste: self.debugging.is_open
                || self.menu.as_ref().is_some_and(Menu::takes_paste),
            blocky: !game.settings().use_linear_filtering && self.menu.is_none(),
            fills_window: self.menu.is_some(),
            pixels: game.identity().screen,
        }
    }
}
