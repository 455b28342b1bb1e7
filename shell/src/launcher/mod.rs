//! The launcher: a list of games to choose from, to which each game returns.
//!
//! [`menu`] takes the player's input and [`draw`] shows it; neither needs a window. All that is
//! slow ([`library`], [`pictures`], [`start`]) runs on threads, so the window always answers.

mod dialog;
mod draw;
mod input;
mod layout;
mod library;
mod menu;
mod pictures;
mod rows;
mod start;
#[cfg(test)]
mod tests;
mod words;

use crate::config::{self, Config, Host, Overrides};
use crate::{Event, Exit, Frontend, Notices, Play, Screen, Surroundings, Wishes};
use anyhow::{Result, anyhow};
use dialog::Dialog;
use library::Entry;
use menu::{Menu, Request};
use pictures::{Looks, Progress};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, TryRecvError, channel};
use wayfarer_core::audio::Audio;
use wayfarer_core::gfx::Canvas;

/// Shows the launcher, and each game that is chosen in it, until the player leaves.
pub fn run<F: Frontend>(open: fn(&Host) -> wayfarer_core::Result<F>) -> Result<()> {
    // Started from a desktop, Wayfarer has no terminal in which to complain.
    let (config, mistake) = match Overrides::default().load() {
        Ok(config) => (config, None),
        Err(error) => (Config::default(), Some(error)),
    };
    let mistake = mistake.inspect(|error| crate::out::note(format_args!("error: {error:#}")));
    let mut window = open(&config.host)?;
    let mut launcher = Launcher::new(config);
    launcher.menu.dialog =
        mistake.map(|error| Dialog::error("The settings have a mistake", &error));
    // The first start of a bundled game need not wait for all of its build.
    Job::spawn(|| library::bundled().iter().try_for_each(|entry| entry.build().map(drop)));
    while window.show("Wayfarer", &mut launcher)? == Exit::Done {
        let Some((play, config)) = launcher.ready.take() else { break };
        launcher.menu.leave();
        match play.run(&mut window, &config) {
            Ok(Exit::Closed) => break,
            Ok(Exit::Done) => {}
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
    config: Config,
    searches: Vec<Search>,
    saves: Option<(Arc<Entry>, Job<Option<Progress>>)>,
    picture: Option<(Arc<Entry>, Job<Option<Looks>>)>,
    /// The width at which that picture is drawn.
    picture_width: u32,
    starting: Option<Job<(Play, Config)>>,
    ready: Option<(Play, Config)>,
    has_quit: bool,
}

struct Search {
    /// The folder that was searched in the end, and its games.
    job: Job<(PathBuf, Vec<Entry>)>,
    folder: PathBuf,
    /// The player has just offered the folder.
    is_new: bool,
}

impl Launcher {
    fn new(config: Config) -> Self {
        let (menu, searches) = (Menu::new(library::bundled()), Vec::new());
        let (saves, picture, starting, ready) = (None, None, None, None);
        let mut this = Self {
            menu,
            config,
            searches,
            saves,
            picture,
            starting,
            ready,
            picture_width: 0,
            has_quit: false,
        };
        this.search_again();
        this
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
                    self.starting = Some(Job::spawn(move || order.prepare(&Overrides::default())))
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
                Ok(ready) => self.ready = Some(ready),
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
                if let Err(error) = config::add_game_folder(&folder) {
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
        if let Err(error) = config::remove_game_folder(folder) {
            return self.menu.dialog = Some(Dialog::error("The folder stays", &error));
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
            let game = entry.clone();
            self.picture_width = width;
            self.picture = Some((entry, Job::spawn(move || Looks::of(&game, width))));
        }
    }

    fn is_busy(&self) -> bool {
        let is_reading = self.saves.is_some() || self.picture.is_some();
        is_reading || self.starting.is_some() || !self.searches.is_empty()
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
            takes_paste: true,
            ..Wishes::default()
        }
    }
}

/// Work on another thread. Dropping it lets the work finish unheard.
struct Job<T>(Receiver<Result<T>>);

impl<T: Send + 'static> Job<T> {
    fn spawn(work: impl FnOnce() -> Result<T> + Send + 'static) -> Self {
        let (sender, receiver) = channel();
        // In the common pool, the renderer would wait in line behind a whole build.
        let pool = rayon::ThreadPoolBuilder::new().stack_size(8 << 20).build();
        if let Ok(pool) = pool {
            pool.spawn(move || _ = catch_unwind(AssertUnwindSafe(|| _ = sender.send(work()))));
        }
        Self(receiver)
    }

    fn result(&self) -> Option<Result<T>> {
        match self.0.try_recv() {
            Ok(result) => Some(result),
            Err(TryRecvError::Empty) => None,
            Err(TryRecvError::Disconnected) => {
                Some(Err(anyhow!("this is a fault in Wayfarer; `wayfarer check` may say more")))
            }
        }
    }
}
