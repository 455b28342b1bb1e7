//! What the launcher shows, and what its commands do.

use super::dialog::Dialog;
use super::library::Entry;
use super::pictures::{Looks, Progress, SMALL};
use super::start::Order;
use crate::config::{self, Overrides};
use crate::pages::{Outcome, Page, Pages};
use crate::ui::hands::Hands;
use crate::ui::rows::Rows;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use wayfarer_core::gfx::Rect;

/// How many games keep their large picture.
const MOST_LARGE: usize = 8;
/// The widths at which covers are drawn: enough for the window, and no more than the last.
const COVER_WIDTHS: [u32; 3] = [640, 1280, 1920];

#[derive(Default)]
pub struct Menu {
    items: Vec<Item>,
    /// The items that the search lets through.
    pub shown: Vec<usize>,
    pub rows: Rows,
    pub search: String,
    /// Which of the selected game's buttons Enter presses.
    pub focus: usize,
    pub dialog: Option<Dialog>,
    /// The tick at which the selected game was asked to start.
    pub starting: Option<u32>,
    pub is_searching: bool,
    pub requests: Vec<Request>,
    pub screen: Rect,
    /// The width of the screen in the window.
    pub pixels_across: u32,
    pub ticks: u32,
    pub hands: Hands,
    /// The games that the last two clicks hit, the later one last.
    pub clicked: [Option<usize>; 2],
    /// The saves, options or keys of the selected game.
    pub pages: Option<Pages>,
}

pub struct Item {
    pub entry: Arc<Entry>,
    pub looks: Option<Looks>,
    pub progress: Option<Progress>,
    /// Which of the entry's languages is chosen.
    pub language: usize,
    /// How many of the listed folders hold this same game. One row stands for all.
    pub copies: usize,
    /// The player has picked this one of them.
    is_chosen_copy: bool,
    /// The width at which its picture was last asked for; 0 if never.
    looked_at: u32,
    saves_are_read: bool,
}

/// What the menu needs done.
pub enum Request {
    Start(Order),
    Open(Order, Page),
    UseSettings(Overrides),
    Add(PathBuf),
    Remove(PathBuf),
    SearchAgain,
    Quit,
}

/// What a button, a key or a choice does.
#[derive(Clone)]
pub enum Command {
    Play,
    Continue,
    Start(Order),
    ChooseLanguage,
    Speak(usize),
    More,
    Open(Page),
    ChooseCopy,
    UseCopy(PathBuf),
    ChooseFolder,
    AskForPath(PathBuf),
    AddTyped,
    Browse { to: PathBuf, from: Option<PathBuf> },
    Add(PathBuf),
    AskToRemove,
    Remove(PathBuf),
    SearchAgain,
    Back,
    AskToQuit,
    Quit,
}

impl Menu {
    pub fn new(bundled: Vec<Entry>) -> Self {
        let items = bundled.into_iter().map(Item::new).collect();
        let mut menu = Self { items, screen: Rect::SCREEN, ..Self::default() };
        menu.arrange(None);
        menu
    }

    pub fn item(&self, row: usize) -> Option<&Item> {
        Some(&self.items[*self.shown.get(row)?])
    }

    pub fn selected(&self) -> Option<&Item> {
        self.item(self.rows.selected)
    }

    /// Replaces the games of a game folder.
    pub fn list(&mut self, folder: &Path, entries: Vec<Entry>) {
        let selected = self.selected_game();
        self.items.retain(|item| item.entry.folder.as_deref() != Some(folder));
        self.extend(entries);
        self.arrange(selected);
    }

    /// Selects the first of these games, and says how many are new.
    pub fn add(&mut self, entries: Vec<Entry>) -> usize {
        let first = entries.iter().min_by_key(|entry| order(entry)).map(|entry| entry.game.clone());
        let selected = if self.starting.is_some() { self.selected_game() } else { first };
        let added = self.extend(entries);
        self.search.clear();
        self.arrange(selected);
        added
    }

    pub fn set_search(&mut self, search: String) {
        let selected = self.selected_game();
        self.search = search;
        self.arrange(selected);
    }

    /// A game is about to take the window. It will save, and see the release of what is held.
    pub fn leave(&mut self) {
        self.hands = Hands::new(self.hands.uses_pad);
        self.focus = 0;
        self.items.iter_mut().for_each(|item| item.saves_are_read = false);
        // Its picture may be that of its latest save.
        self.shown.get(self.rows.selected).into_iter().for_each(|at| self.items[*at].looked_at = 0);
    }

    pub fn perform(&mut self, command: Command) {
        let question = self.dialog.take();
        match command {
            Command::Play | Command::Continue => {
                let progress = self.selected().and_then(|item| item.progress.as_ref());
                let save = progress.filter(|_| matches!(command, Command::Continue));
                self.play(save.map(|progress| progress.path.clone()));
            }
            Command::Start(order) => self.start(order),
            Command::ChooseLanguage => {
                let choose = |item: &Item| Dialog::languages(&item.entry.languages, item.language);
                self.dialog = self.selected().map(choose);
            }
            Command::Speak(language) => {
                let selected = self.shown.get(self.rows.selected);
                selected.into_iter().for_each(|&at| self.items[at].language = language);
                self.focus = 0;
            }
            Command::ChooseFolder => {
                let home = etcetera::home_dir().unwrap_or(std::path::MAIN_SEPARATOR_STR.into());
                self.dialog = Some(Dialog::browser(&home, None));
            }
            Command::Browse { to, from } => {
                self.dialog = Some(Dialog::browser(&to, from.as_deref()))
            }
            Command::More => {
                self.dialog = self.selected().filter(|it| it.entry.is_playable()).map(Dialog::more)
            }
            Command::Open(page) => {
                self.starting = Some(self.ticks);
                self.requests.extend(self.order(None).map(|order| Request::Open(order, page)));
            }
            Command::ChooseCopy => {
                let key = self.selected().and_then(|item| item.entry.copy_key);
                let copies = self.items.iter().filter(|item| item.entry.copy_key == key);
                self.dialog = Some(Dialog::copies(copies.map(|item| &item.entry.game)));
            }
            Command::UseCopy(game) => self.use_copy(game),
            Command::AskForPath(folder) => {
                self.dialog = Some(Dialog::path(&folder.join("").to_string_lossy()));
            }
            Command::AddTyped => {
                let typed = question.and_then(|it| it.field).map(|it| it.text).unwrap_or_default();
                match config::typed_path(&typed) {
                    Ok(path) => self.requests.push(Request::Add(path)),
                    Err(error) => self.dialog = Some(Dialog::error("Nothing was added", &error)),
                }
            }
            Command::Add(path) => self.requests.push(Request::Add(path)),
            Command::AskToRemove => self.dialog = self.ask_to_remove(),
            Command::Remove(folder) => self.requests.push(Request::Remove(folder)),
            Command::SearchAgain => self.requests.push(Request::SearchAgain),
            Command::Back if question.is_some() || self.starting.take().is_some() => {}
            Command::Back => self.set_search(String::new()),
            Command::AskToQuit => {
                self.dialog = Some(Dialog::question("Quit Wayfarer?", "", "Quit", Command::Quit))
            }
            Command::Quit => self.requests.push(Request::Quit),
        }
        if self.dialog.is_some() {
            self.step(0);
        }
    }

    /// Does what a page has come to.
    pub fn follow(&mut self, outcome: Outcome) {
        match outcome {
            Outcome::Nothing | Outcome::Save { .. } => {}
            Outcome::Closed => self.pages = None,
            Outcome::Load(save) => {
                self.pages = None;
                self.play(Some(save));
            }
            Outcome::SavesChanged => self.items.iter_mut().for_each(|it| it.saves_are_read = false),
            Outcome::SettingsChanged(files) => self.requests.push(Request::UseSettings(files)),
        }
    }

    fn order(&self, save: Option<PathBuf>) -> Option<Order> {
        let Item { entry, language, .. } = self.selected()?;
        let language = entry.languages.get(*language).filter(|_| *language > 0).cloned();
        Some(Order { entry: entry.clone(), edition: 0, language, save })
    }

    fn play(&mut self, save: Option<PathBuf>) {
        let Some(order) = self.order(save) else { return };
        if order.entry.editions.len() > 1 {
            self.dialog = Some(Dialog::editions(&order));
        } else {
            self.start(order);
        }
    }

    fn start(&mut self, order: Order) {
        let edition = &order.entry.editions[order.edition];
        if let Some(refusal) = &edition.refusal {
            self.dialog = Some(Dialog::message(&edition.description, refusal));
            return;
        }
        self.starting = Some(self.ticks);
        self.requests.push(Request::Start(order));
    }

    fn ask_to_remove(&self) -> Option<Dialog> {
        let folder = self.selected()?.entry.folder.as_ref()?;
        let games = self.items.iter().filter(|it| it.entry.folder.as_ref() == Some(folder)).count();
        let title = match games {
            1 => "Take this game off the list?".into(),
            _ => format!("Take this folder's {games} games off the list?"),
        };
        let text = format!("{}\nIts files and your saves stay as they are.", folder.display());
        Some(Dialog::question(&title, &text, "Take it off", Command::Remove(folder.clone())))
    }

    /// The selected game, if its saves are still to be read.
    pub fn wants_progress(&self) -> Option<Arc<Entry>> {
        let item = self.selected().filter(|item| !item.saves_are_read && item.entry.is_playable());
        Some(item?.entry.clone())
    }

    pub fn set_progress(&mut self, entry: &Arc<Entry>, progress: Option<Progress>) {
        if let Some(item) = self.items.iter_mut().find(|item| Arc::ptr_eq(&item.entry, entry)) {
            (item.progress, item.saves_are_read) = (progress, true);
        }
    }

    /// The picture that is missed most, and how wide it should be.
    pub fn wants_picture(&self) -> Option<(Arc<Entry>, u32)> {
        let pixels = self.page().cover.width / self.screen.width * self.pixels_across as f32;
        let large = COVER_WIDTHS.into_iter().find(|width| *width as f32 * 1.1 >= pixels);
        let (first, large) = (COVER_WIDTHS[0], large.unwrap_or(COVER_WIDTHS[2]));
        let in_sight = self.rows.visible(self.list_shape()).map(|(row, _)| (row, SMALL));
        let selected = self.rows.selected;
        [(selected, first)].into_iter().chain(in_sight).chain([(selected, large)]).find_map(
            |(row, width)| {
                let item = self.item(row).filter(|item| item.looked_at < width)?;
                Some((item.entry.clone(), width))
            },
        )
    }

    pub fn set_looks(&mut self, entry: &Arc<Entry>, width: u32, looks: Option<Looks>) {
        let is_large = |item: &&mut Item| item.looks.is_some() && item.looked_at > SMALL;
        let large: Vec<_> = self.items.iter_mut().filter(is_large).collect();
        if large.len() >= MOST_LARGE {
            for item in large {
                item.looks.iter_mut().for_each(|looks| looks.large = looks.small.clone());
                item.looked_at = SMALL;
            }
        }
        if let Some(item) = self.items.iter_mut().find(|item| Arc::ptr_eq(&item.entry, entry)) {
            item.looked_at = if looks.is_some() { width } else { u32::MAX };
            item.looks = looks.or(item.looks.take());
        }
    }

    fn selected_game(&self) -> Option<PathBuf> {
        self.selected().map(|item| item.entry.game.clone())
    }

    /// Adds the entries that are not listed yet, and counts them.
    fn extend(&mut self, entries: Vec<Entry>) -> usize {
        let mut listed: BTreeSet<_> = self.items.iter().map(|it| it.entry.game.clone()).collect();
        let before = self.items.len();
        let new = entries.into_iter().filter(|entry| listed.insert(entry.game.clone()));
        self.items.extend(new.map(Item::new));
        self.items.sort_by_cached_key(|item| order(&item.entry));
        self.items.len() - before
    }

    /// Of the copies of a game, keeps the one that was chosen, or else the first.
    fn folded(&mut self, mut found: Vec<usize>) -> Vec<usize> {
        let mut copies = BTreeMap::<u64, Vec<usize>>::new();
        for &at in &found {
            self.items[at]
                .entry
                .copy_key
                .into_iter()
                .for_each(|key| copies.entry(key).or_default().push(at));
        }
        found.retain(|&at| {
            let Some(all) = self.items[at].entry.copy_key.map(|key| &copies[&key]) else {
                return true;
            };
            self.items[at].copies = all.len();
            *all.iter().find(|&&copy| self.items[copy].is_chosen_copy).unwrap_or(&all[0]) == at
        });
        found
    }

    fn use_copy(&mut self, game: PathBuf) {
        let key = self.selected().and_then(|item| item.entry.copy_key);
        for item in self.items.iter_mut().filter(|item| item.entry.copy_key == key) {
            item.is_chosen_copy = item.entry.game == game;
        }
        self.arrange(Some(game));
    }

    /// Applies the search, and keeps a game selected if it is still shown.
    fn arrange(&mut self, selected: Option<PathBuf>) {
        let search = self.search.to_lowercase();
        let matches =
            |item: &Item| search.split_whitespace().all(|word| item.keywords().contains(word));
        let found: Vec<_> = (0..self.items.len()).filter(|&at| matches(&self.items[at])).collect();
        self.shown = self.folded(found);
        let selected = self.items.iter().find(|item| Some(&item.entry.game) == selected.as_ref());
        let is_selected = |&at: &usize| selected.is_some_and(|it| it.is_same_game(&self.items[at]));
        let row = self.shown.iter().position(is_selected);
        self.focus = if row.is_some() { self.focus } else { 0 };
        self.rows.select(row.unwrap_or(0), self.list_shape());
    }
}

/// The bundled games as they come, then those that can be played, then the rest.
fn order(entry: &Entry) -> Option<(bool, String, PathBuf)> {
    (!entry.is_bundled())
        .then(|| (!entry.is_playable(), entry.title.to_lowercase(), entry.game.clone()))
}

impl Item {
    fn new(entry: Entry) -> Self {
        let entry = Arc::new(entry);
        Self {
            entry,
            looks: None,
            progress: None,
            language: 0,
            copies: 1,
            is_chosen_copy: false,
            looked_at: 0,
            saves_are_read: false,
        }
    }

    /// Whether it is known by now if it has a picture.
    pub fn was_looked_at(&self) -> bool {
        self.looked_at > 0 || self.looks.is_some()
    }

    fn is_same_game(&self, other: &Self) -> bool {
        let (own, other) = (&self.entry, &other.entry);
        own.game == other.game || (own.copy_key.is_some() && own.copy_key == other.copy_key)
    }

    fn keywords(&self) -> String {
        let editions = self.entry.editions.iter().flat_map(|it| [&*it.description, &it.gameid]);
        let name = self.entry.game.file_name().unwrap_or_default().to_string_lossy();
        editions.chain([&*name]).collect::<Vec<_>>().join(" ").to_lowercase()
    }
}
