//! The pages for saves, options and keys, which the launcher and the menu in a game both open.

mod keys;
mod options;
mod saves;

pub use saves::summary;

use crate::Event;
use crate::bindings::Modifiers;
use crate::config::{Config, Overrides, Section};
use crate::ui::dialog::{Choice, Dialog, Reply};
use crate::ui::hands::{Gesture, Hands};
use anyhow::Result;
use std::path::PathBuf;
use toml::Value;
use wayfarer_core::game::{Game, Input, Key};
use wayfarer_core::gfx::{Canvas, Rect};
use wayfarer_core::saves::{Entry, Folder};

/// How long a page waits for a new key. A gamepad has no other way out.
const CAPTURE_TICKS: u32 = 180;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Page {
    Save,
    Load,
    Options,
    Keys,
}

/// What the screen below has to do.
pub enum Outcome {
    Nothing,
    Closed,
    Save {
        slot: u32,
        name: String,
    },
    Load(PathBuf),
    SavesChanged,
    /// The settings are now what these give.
    SettingsChanged(Overrides),
}

#[derive(Clone)]
enum Command {
    Back,
    Open(Page),
    NameSave(Option<Box<Entry>>),
    Save(u32),
    Load(PathBuf),
    AskToRename(Box<Entry>),
    Rename(u32),
    AskToDelete(Box<Entry>),
    Delete(u32),
    SwitchScope,
    /// With no value, the setting is taken out of the file.
    Set(&'static str, Option<Value>),
    AskForFile(&'static str),
    SetFile(&'static str),
    Capture(keys::Capture),
    ResetKeys,
    ResetOptions,
}

/// A page, and any box over it.
pub struct Pages {
    game: Box<dyn Game>,
    folder: Folder,
    files: Overrides,
    page: Page,
    /// The page that Back returns to.
    below: Option<Page>,
    list: Dialog<Command>,
    over: Option<Dialog<Command>>,
    is_for_one_game: bool,
    /// The key that is waited for, and for how many ticks more.
    capture: Option<(keys::Capture, u32)>,
    modifiers: Modifiers,
}

impl Pages {
    pub fn open(page: Page, game: Box<dyn Game>, files: Overrides) -> Result<Self> {
        let name = &game.identity().save_name;
        let folder = Folder::new(&files.load()?.for_game(name)?.save_folder()?, name);
        let mut pages = Self {
            game,
            folder,
            files,
            page,
            below: None,
            list: Dialog::new("", "", Vec::new()),
            over: None,
            is_for_one_game: false,
            capture: None,
            modifiers: Modifiers::default(),
        };
        pages.list = pages.list()?;
        Ok(pages)
    }

    pub fn event(&mut self, event: &Event, screen: Rect, hands: &mut Hands) -> Outcome {
        let input = match *event {
            Event::Paste(ref text) => {
                let field = self.over.as_mut().and_then(|over| over.field.as_mut());
                field.into_iter().for_each(|field| field.insert(text.trim()));
                return Outcome::Nothing;
            }
            Event::Repeat(Input::KeyDown(Key::Enter | Key::Escape)) => return Outcome::Nothing,
            Event::Input(input) | Event::Repeat(input) => input,
            _ => return Outcome::Nothing,
        };
        self.modifiers.note(input);
        if let Some((capture, _)) = self.capture.clone() {
            let Some(value) = capture.value(input, &self.modifiers) else {
                return Outcome::Nothing;
            };
            self.capture = None;
            self.over = None;
            let bound = value.map(|value| capture.store(value, &*self.game, &self.files));
            return self.settle(bound.unwrap_or(Ok(())).map(|()| self.settings_changed()));
        }
        hands.take(input).map_or(Outcome::Nothing, |gesture| self.act(gesture, screen, hands))
    }

    pub fn tick(&mut self, screen: Rect, hands: &mut Hands) -> Outcome {
        if let Some((_, ticks)) = &mut self.capture {
            *ticks -= 1;
            if *ticks == 0 {
                self.capture = None;
                self.over = None;
            }
            return Outcome::Nothing;
        }
        hands.tick().map_or(Outcome::Nothing, |gesture| self.act(gesture, screen, hands))
    }

    /// Whether it needs ticks although no key is held.
    pub fn is_waiting(&self) -> bool {
        self.capture.is_some()
    }

    /// Whether it has a field for pasted text.
    pub fn takes_paste(&self) -> bool {
        self.capture.is_none()
    }

    pub fn draw(&self, canvas: &mut Canvas, screen: Rect, hands: &Hands) {
        self.over.as_ref().unwrap_or(&self.list).draw(canvas, screen, hands);
    }

    pub fn show_error(&mut self, error: &anyhow::Error) {
        let close = vec![Choice::new("Close", Command::Back)];
        let dialog = Dialog::new("That did not work", format!("{error:#}"), close);
        self.over = Some(Dialog { is_error: true, ..dialog });
    }

    fn act(&mut self, gesture: Gesture, screen: Rect, hands: &mut Hands) -> Outcome {
        let dialog = self.over.as_mut().unwrap_or(&mut self.list);
        let reply = match dialog.selected().and_then(|row| saves::shortcut(row, gesture)) {
            Some(command) => Reply::Chosen(command),
            None => dialog.act(gesture, screen, hands),
        };
        let command = match reply {
            Reply::Nothing => return Outcome::Nothing,
            Reply::Back => Command::Back,
            Reply::Chosen(command) => command,
        };
        let outcome = self.perform(command);
        if self.capture.is_some() {
            // The release of the button that chose this goes to the capture.
            *hands = Hands::new(hands.uses_pad);
        }
        self.settle(outcome)
    }

    /// Lists the page anew, or shows what went wrong.
    fn settle(&mut self, outcome: Result<Outcome>) -> Outcome {
        let listed = outcome.and_then(|outcome| {
            self.list = self.list()?.at_place_of(&self.list);
            Ok(outcome)
        });
        listed.inspect_err(|error| self.show_error(error)).unwrap_or(Outcome::Nothing)
    }

    fn perform(&mut self, command: Command) -> Result<Outcome> {
        let over = self.over.take();
        let typed = over.as_ref().and_then(|it| it.field.as_ref()).map(|it| it.text.trim());
        let typed = typed.unwrap_or_default();
        match command {
            Command::Back if over.is_some() => {}
            Command::Back => match self.below.take() {
                Some(page) => self.turn_to(page)?,
                None => return Ok(Outcome::Closed),
            },
            Command::Open(page) => {
                self.below = Some(self.page);
                self.turn_to(page)?;
            }
            Command::NameSave(old) => self.over = Some(saves::naming(old, &self.entries()?)?),
            Command::Save(slot) => {
                return Ok(Outcome::Save { slot, name: saves::name_or_usual(typed) });
            }
            Command::Load(path) => return Ok(Outcome::Load(path)),
            Command::AskToRename(entry) => self.over = Some(saves::renaming(&entry)),
            Command::AskToDelete(entry) => self.over = Some(saves::deleting(&entry)),
            Command::Rename(slot) => {
                self.folder.rename(slot, &saves::name_or_usual(typed))?;
                return Ok(Outcome::SavesChanged);
            }
            Command::Delete(slot) => {
                self.folder.delete(slot)?;
                return Ok(Outcome::SavesChanged);
            }
            Command::SwitchScope => self.is_for_one_game = !self.is_for_one_game,
            Command::AskForFile(key) => {
                self.over = Some(options::file_prompt(key, &self.config()?))
            }
            Command::SetFile(key) => return self.set(key, Some(options::existing_file(typed)?)),
            Command::Set(key, value) => return self.set(key, value),
            Command::Capture(capture) => {
                self.over = Some(capture.prompt());
                self.capture = Some((capture, CAPTURE_TICKS));
            }
            Command::ResetKeys => {
                keys::reset(&*self.game, &self.files)?;
                return Ok(self.settings_changed());
            }
            Command::ResetOptions => {
                self.files.clear(&self.section())?;
                return Ok(self.settings_changed());
            }
        }
        Ok(Outcome::Nothing)
    }

    fn turn_to(&mut self, page: Page) -> Result<()> {
        self.page = page;
        self.list = self.list()?;
        Ok(())
    }

    fn set(&mut self, key: &str, value: Option<Value>) -> Result<Outcome> {
        self.files.store(&self.section(), key, value.as_ref())?;
        // What the player has just chosen beats what the command line said before.
        self.files.forget(key);
        let is_overruled = value.is_some_and(|it| !it.is_str() && self.value(key).ok() != Some(it));
        anyhow::ensure!(!is_overruled, "./config.toml or the file of --config also sets `{key}`");
        Ok(self.settings_changed())
    }

    fn settings_changed(&self) -> Outcome {
        Outcome::SettingsChanged(self.files.clone())
    }

    fn section(&self) -> Section {
        match self.is_for_one_game {
            true => Section::Game(self.game.identity().save_name.clone()),
            false => Section::All,
        }
    }

    /// The settings for all games or for this one, whichever is being changed.
    fn config(&self) -> Result<Config> {
        let all = self.files.load()?;
        if self.is_for_one_game { all.for_game(&self.game.identity().save_name) } else { Ok(all) }
    }

    fn value(&self, key: &str) -> Result<Value> {
        Ok(self.config()?.values().remove(key).unwrap_or(false.into()))
    }

    fn entries(&self) -> Result<Vec<Entry>> {
        Ok(self.folder.list(Some(&*self.game))?)
    }

    fn list(&self) -> Result<Dialog<Command>> {
        Ok(match self.page {
            Page::Save | Page::Load => saves::list(self.page, self.entries()?),
            Page::Options => options::list(&*self.game, &self.config()?, self.is_for_one_game),
            Page::Keys => keys::list(&*self.game, &self.files.load()?),
        })
    }
}
