//! The launcher: a list of games to choose from, to which each game returns.
//!
//! `menu` takes the player's input and `draw` shows it; neither needs a window. All that is
//! slow (`library`, `pictures`, `start`) runs on threads, so the window always answers.

mod dialog;
mod draw;
mod input;
mod layout;
mod library;
mod menu;
mod pictures;
mod start;
#[cfg(test)]
mod tests;
mod words;

use crate::config::{Config, Host, Overrides};
use crate::job::Job;
use crate::pages::Pages;
use crate::{Event, Exit, Frontend, Leaving, Notices, Play, Screen, Surroundings, Wishes};
use anyhow::Result;
use dialog::Dialog;
use library::Entry;
use menu::{Menu, Request};
use pictures::{Looks, Progress};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use wayfarer_core::audio::Audio;
use wayfarer_core::gfx::Canvas;

/// Shows the launcher, and each game that is chosen in it, until the player leaves.
pub fn run<F: Frontend>(
    settings: Overrides,
    open: fn(&Host) -> wayfarer_core::Result<F>,
) -> Result<()> {
    // A file that was named must be right. Of the others, the launcher shows what is wrong.
    let is_named = settings.file.is_some() || !settings.assignments.is_empty();
    let config = if is_named { settings.load()? } else { settings.load().unwrap_or_default() };
    show(&mut open(&config.host)?, settings)
}

/// The same in a window that is open already.
pub fn show(window: &mut dyn Frontend, settings: Overrides) -> Result<()> {
    let mut launcher = Launcher::new(settings);
    // The first start of a bundled game need not wait for all of its build.
    Job::spawn(|| library::bundled().iter().try_for_each(|entry| entry.build().map(drop)));
    while window.show("Wayfarer", &mut launcher)? == Exit::Done {
        let Some(play) = launcher.ready.take() else { break };
        launcher.menu.leave();
        let ending = play.run(window);
        launcher.read_settings();
        match ending {
            Ok(Some(Leaving::ForGood)) => break,
            Ok(_) => {}
            Err(error) if window.is_closed() => return Err(error),
            Err(error) => {
                crate::out::note(format_args!("error: {error:#}"));
                launcher.menu.dialog = Some(Dialog::error("The game ended badly", &error));
            }
        }
    }
    Ok(())
}

/// The menu, and the work that goes on behind it.
struct Launcher {
    menu: Menu,
    settings: Overrides,
    config: Config,
    /// The window has yet to be told of them.
    has_new_options: bool,
    searches: Vec<Search>,
    saves: Option<(Arc<Entry>, Job<Option<Progress>>)>,
    picture: Option<(Arc<Entry>, Job<Option<Looks>>)>,
    /// The width at which that picture is drawn.
    picture_width: u32,
    starting: Option<Job<Started>>,
    ready: Option<Play>,
    has_quit: bool,
}

enum Started {
    Game(Box<Play>),
    Pages(Box<Pages>),
}

struct Search {
    /// The folder that was searched in the end, and its games.
    job: Job<(PathBuf, Vec<Entry>)>,
    folder: PathBuf,
    /// The player has just offered the folder.
    is_new: bool,
}

impl Launcher {
    fn new(settings: Overrides) -> Self {
        let mut launcher = Self {
            menu: Menu::new(library::bundled()),
            settings,
            config: Config::default(),
            has_new_options: false,
            searches: Vec::new(),
            saves: None,
            picture: None,
            picture_width: 0,
            starting: None,
            ready: None,
            has_quit: false,
        };
        launcher.read_settings();
        launcher.search_again();
        launcher
    }

    /// Started from a desktop, Wayfarer has no terminal in which to complain.
    fn read_settings(&mut self) {
        match self.settings.load() {
            Ok(config) => self.config = config,
            Err(error) => {
                crate::out::note(format_args!("error: {error:#}"));
                self.menu.dialog = Some(Dialog::error("The settings have a mistake", &error));
            }
        }
        self.has_new_options = true;
    }

    fn search_again(&mut self) {
        for folder in self.config.host.game_folders.clone() {
            self.search(folder, false);
        }
    }

    fn search(&mut self, folder: PathBuf, is_new: bool) {
        if !is_new && self.searches.iter().any(|search| search.folder == folder) {
            return;
        }
        let path = folder.clone();
        let job = Job::spawn(move || match is_new {
            true => library::offered(&path),
            false => library::search(&path).map(|found| (path, found.entries)),
        });
        self.searches.push(Search { job, folder, is_new });
        self.menu.is_searching = true;
    }

    /// Does what the menu has asked for, and tells it what has been done.
    fn work(&mut self, notices: &mut Notices) {
        for request in std::mem::take(&mut self.menu.requests) {
            match request {
                Request::Start(order) => {
                    let settings = self.settings.clone();
                    let start = move || Ok(Started::Game(Box::new(order.prepare(settings)?)));
                    self.starting = Some(Job::spawn(start));
                }
                Request::Open(order, page) => {
                    let settings = self.settings.clone();
                    let open = move || Ok(Started::Pages(Box::new(order.open(page, settings)?)));
                    self.starting = Some(Job::spawn(open));
                }
                Request::UseSettings(settings) => {
                    self.settings = settings;
                    self.read_settings();
                }
                Request::Add(path) => self.search(path, true),
                Request::Remove(folder) => self.remove(&folder),
                Request::SearchAgain => self.search_again(),
                Request::Quit => self.has_quit = true,
            }
        }
        for search in std::mem::take(&mut self.searches) {
            match search.job.result() {
                Some(result) => self.searched(search, result, notices),
                None => self.searches.push(search),
            }
        }
        self.menu.is_searching = !self.searches.is_empty();
        self.starting.take_if(|_| self.menu.starting.is_none());
        if let Some(result) = self.starting.as_ref().and_then(Job::result) {
            (self.starting, self.menu.starting) = (None, None);
            match result {
                Ok(Started::Game(play)) => self.ready = Some(*play),
                Ok(Started::Pages(pages)) => self.menu.pages = Some(*pages),
                Err(error) => {
                    self.menu.dialog = Some(Dialog::error("The game cannot start", &error))
                }
            }
        }
        self.read_saves();
        self.read_pictures();
    }

    fn searched(
        &mut self,
        search: Search,
        result: Result<(PathBuf, Vec<Entry>)>,
        notices: &mut Notices,
    ) {
        match (result, search.is_new) {
            (Ok((folder, entries)), false) => self.menu.list(&folder, entries),
            (Err(error), false) => {
                self.menu.list(&search.folder, vec![Entry::missing(&search.folder, &error)])
            }
            (Ok((folder, entries)), true) => {
                let added = self.menu.add(entries);
                notices.say(&words::added(added));
                if added == 0 {
                    return;
                }
                if let Err(error) = self.settings.add_game_folder(&folder) {
                    self.menu.dialog =
                        Some(Dialog::error("The folder will not be remembered", &error));
                }
                self.config.host.game_folders.push(folder);
            }
            (Err(error), true) => {
                self.menu.dialog = Some(Dialog::error("Nothing was added", &error))
            }
        }
    }

    fn remove(&mut self, folder: &Path) {
        if let Err(error) = self.settings.remove_game_folder(folder) {
            self.menu.dialog = Some(Dialog::error("The folder stays", &error));
            return;
        }
        self.config.host.game_folders.retain(|listed| listed != folder);
        self.searches.retain(|search| search.folder != folder);
        self.menu.list(folder, Vec::new());
        // Another folder may hold some of the same games.
        self.search_again();
    }

    fn read_saves(&mut self) {
        if let Some((entry, result)) = finished(&mut self.saves) {
            self.menu.set_progress(&entry, result);
        }
        if let Some(entry) = self.menu.wants_progress().filter(|_| self.saves.is_none()) {
            let (game, folder) = (entry.clone(), self.config.save_folder());
            self.saves = Some((entry, Job::spawn(move || Progress::latest(&game, &folder?))));
        }
    }

    fn read_pictures(&mut self) {
        if let Some((entry, result)) = finished(&mut self.picture) {
            self.menu.set_looks(&entry, self.picture_width, result);
        }
        if let Some((entry, width)) = self.menu.wants_picture().filter(|_| self.picture.is_none()) {
            let (game, saves) = (entry.clone(), self.config.save_folder());
            self.picture_width = width;
            self.picture = Some((entry, Job::spawn(move || Looks::of(&game, width, &saves?))));
        }
    }

    fn is_busy(&self) -> bool {
        let is_reading = self.saves.is_some() || self.picture.is_some();
        is_reading || self.has_new_options || self.starting.is_some() || !self.searches.is_empty()
    }
}

/// What was read about a game, once it has been. A game does without what cannot be read.
fn finished<T: Send + 'static>(
    slot: &mut Option<(Arc<Entry>, Job<Option<T>>)>,
) -> Option<(Arc<Entry>, Option<T>)> {
    let result = slot.as_ref()?.1.result()?;
    let (entry, _) = slot.take()?;
    let result = result.inspect_err(|error| log::warn!("{}: {error:#}", entry.title));
    Some((entry, result.ok().flatten()))
}

impl Screen for Launcher {
    fn event(&mut self, event: Event, around: &mut Surroundings) {
        self.menu.event(event);
        self.work(&mut around.notices);
    }

    fn tick(&mut self, around: &mut Surroundings) -> Audio {
        self.menu.pixels_across = around.size.0;
        self.menu.tick();
        if std::mem::take(&mut self.has_new_options) {
            around.options = Some(self.config.host.clone());
        }
        self.work(&mut around.notices);
        Audio::default()
    }

    fn draw(&self, canvas: &mut Canvas, between: f32) {
        self.menu.draw(canvas, between);
    }

    fn wishes(&self) -> Wishes {
        Wishes {
            done: self.has_quit || self.ready.is_some(),
            still: !self.is_busy() && self.menu.is_still(),
            fills_window: true,
            takes_paste: self.menu.pages.as_ref().is_none_or(Pages::takes_paste),
            ..Wishes::default()
        }
    }
}
