//! The menu over a game, which stands still meanwhile.

use super::Leaving;
use crate::Event;
use crate::bindings::{Action, Bindings, Modifiers, Target};
use crate::config::Overrides;
use crate::job::Job;
use crate::pages::{Outcome, Page, Pages};
use crate::ui::dialog::{Choice, Dialog, Reply};
use crate::ui::hands::{Gesture, Hands};
use anyhow::Result;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};
use wayfarer_core::explore::{self, Supervisor};
use wayfarer_core::game::{Game, Hints, Input, Key};
use wayfarer_core::gfx::{Canvas, Picture, Rect};

/// How long the search for a hint may take.
const SEARCH_TIME: Duration = Duration::from_secs(20);

/// What the menu wants of the player that it belongs to.
#[derive(Clone)]
pub enum Order {
    Stay,
    Resume,
    Save {
        slot: u32,
        name: String,
    },
    Load(PathBuf),
    SavesChanged,
    Apply(Overrides),
    Rewind,
    /// Type this sentence into the game.
    Say(String),
    Leave(Leaving),
}

#[derive(Clone)]
enum Command {
    Give(Order),
    Open(Page),
    Hint,
    Back,
}

pub struct Menu {
    list: Dialog<Command>,
    /// A hint or an error.
    over: Option<Dialog<Command>>,
    hint: Option<Job<Dialog<Command>>>,
    /// The hint's own key has opened the menu, so closing the hint closes it.
    is_only_for_hint: bool,
    pages: Option<Pages>,
    bindings: Bindings,
    files: Overrides,
    hands: Hands,
    screen: Rect,
    picture: Arc<Picture>,
}

impl Menu {
    /// `size` is that of the game's picture in the window.
    pub fn new(
        game: &dyn Game,
        bindings: &Bindings,
        files: Overrides,
        size: (u32, u32),
        uses_pad: bool,
    ) -> Self {
        let shortcut = |action| {
            let binding = bindings.of(action)?;
            let name =
                if uses_pad { binding.button_label().into() } else { binding.key_label(game) };
            (name != "—").then_some(name)
        };
        let with_key = |choice: Choice<Command>, prefix: &str, action| {
            choice.noted(shortcut(action).map(|name| format!("{prefix}{name}")).unwrap_or_default())
        };
        let config = files.load().and_then(|all| all.for_game(&game.identity().save_name));
        let loses_play =
            game.status().started && config.is_ok_and(|it| it.host.autosave_period == 0);
        let leave = |label: &str, leaving| {
            let note = if loses_play { "without saving" } else { "" };
            Choice::new(label, Command::Give(Order::Leave(leaving))).noted(note)
        };
        let all = [
            Some(Choice::new("Resume", Command::Give(Order::Resume))),
            game.status().started.then(|| {
                with_key(
                    Choice::new("Save", Command::Open(Page::Save)),
                    "quick: ",
                    Action::QuickSave,
                )
            }),
            Some(with_key(
                Choice::new("Load", Command::Open(Page::Load)),
                "quick: ",
                Action::QuickLoad,
            )),
            Some(with_key(
                Choice::new("Rewind", Command::Give(Order::Rewind)),
                "hold ",
                Action::Rewind,
            )),
            bindings
                .of(Action::Hint)
                .map(|_| with_key(Choice::new("Hint", Command::Hint), "", Action::Hint)),
            Some(Choice::new("Options", Command::Open(Page::Options))),
            Some(Choice::new("Keys and buttons", Command::Open(Page::Keys))),
            Some(leave("Back to the launcher", Leaving::ToLauncher)),
            Some(leave("Quit", Leaving::ForGood)),
        ];
        let list =
            Dialog::new(&game.identity().title, "Paused", all.into_iter().flatten().collect());
        Self {
            list: Dialog { width: 340.0, ..list },
            over: None,
            hint: None,
            is_only_for_hint: false,
            pages: None,
            bindings: bindings.clone(),
            files,
            hands: Hands::new(uses_pad),
            screen: Rect::SCREEN,
            picture: picture_of(game, size),
        }
    }

    /// Shows the game behind it anew, since its settings have changed.
    pub fn show(&mut self, game: &dyn Game) {
        self.picture = picture_of(game, (self.picture.width(), self.picture.height()));
    }

    pub fn ask_for_hint(&mut self, game: &dyn Game, is_only_for_hint: bool) {
        let game = game.without_menus();
        self.hint = Some(Job::spawn(move || hint(&*game)));
        self.over = Some(message("Hint", "Thinking…", "Cancel"));
        self.is_only_for_hint = is_only_for_hint;
    }

    pub fn event(&mut self, event: &Event, modifiers: &Modifiers, game: &dyn Game) -> Order {
        if let Event::Resized(screen) = event {
            self.screen = *screen;
        }
        if let Some(pages) = &mut self.pages {
            let outcome = pages.event(event, self.screen, &mut self.hands);
            return self.follow(outcome);
        }
        let target = match *event {
            Event::Input(Input::KeyDown(key)) => self.bindings.of_key(modifiers.chord(key), None),
            Event::Input(Input::PadDown(_, button)) => self.bindings.of_button(button),
            _ => None,
        };
        match *event {
            _ if target == Some(Target::Shell(Action::Menu)) => Order::Resume,
            Event::Repeat(Input::KeyDown(Key::Enter | Key::Escape)) => Order::Stay,
            Event::Input(input) | Event::Repeat(input) => {
                self.hands.take(input).map_or(Order::Stay, |gesture| self.act(gesture, game))
            }
            _ => Order::Stay,
        }
    }

    pub fn tick(&mut self, game: &dyn Game) -> Order {
        if let Some(result) = self.hint.as_ref().and_then(Job::result) {
            self.hint = None;
            self.over =
                Some(result.unwrap_or_else(|it| message("No hint", &format!("{it:#}"), "Close")));
        }
        if let Some(pages) = &mut self.pages {
            let outcome = pages.tick(self.screen, &mut self.hands);
            return self.follow(outcome);
        }
        self.hands.tick().map_or(Order::Stay, |gesture| self.act(gesture, game))
    }

    pub fn is_still(&self) -> bool {
        let is_waiting = self.hint.is_some() || self.pages.as_ref().is_some_and(Pages::is_waiting);
        self.hands.are_still() && !is_waiting
    }

    pub fn takes_paste(&self) -> bool {
        self.pages.as_ref().is_some_and(Pages::takes_paste)
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let screen = canvas.screen();
        let height = screen.height.min(screen.width * 0.75);
        let (x, y) = screen.centre();
        canvas.picture(
            &self.picture,
            Rect::new(x - height / 1.5, y - height / 2.0, height / 0.75, height),
        );
        match &self.pages {
            Some(pages) => pages.draw(canvas, screen, &self.hands),
            None => self.over.as_ref().unwrap_or(&self.list).draw(canvas, screen, &self.hands),
        }
    }

    fn act(&mut self, gesture: Gesture, game: &dyn Game) -> Order {
        let dialog = self.over.as_mut().unwrap_or(&mut self.list);
        let command = match dialog.act(gesture, self.screen, &mut self.hands) {
            Reply::Nothing => return Order::Stay,
            Reply::Back => Command::Back,
            Reply::Chosen(command) => command,
        };
        self.hint = None;
        let was_over = self.over.take().is_some();
        match command {
            Command::Give(order) => return order,
            Command::Back if was_over && !self.is_only_for_hint => {}
            Command::Back => return Order::Resume,
            Command::Hint => self.ask_for_hint(game, false),
            Command::Open(page) => match Pages::open(page, game.fork(), self.files.clone()) {
                Ok(pages) => self.pages = Some(pages),
                Err(error) => {
                    self.over = Some(message("That did not work", &format!("{error:#}"), "Close"))
                }
            },
        }
        Order::Stay
    }

    fn follow(&mut self, outcome: Outcome) -> Order {
        match outcome {
            Outcome::Nothing => Order::Stay,
            Outcome::Closed => {
                self.pages = None;
                Order::Stay
            }
            Outcome::Save { slot, name } => Order::Save { slot, name },
            Outcome::Load(path) => Order::Load(path),
            Outcome::SavesChanged => Order::SavesChanged,
            Outcome::SettingsChanged(files) => {
                self.files = files.clone();
                Order::Apply(files)
            }
        }
    }
}

fn picture_of(game: &dyn Game, (width, _): (u32, u32)) -> Arc<Picture> {
    let (mut canvas, width) = (Canvas::without_cursor(), width.clamp(640, 1920));
    game.draw(&mut canvas, 1.0);
    Arc::new(canvas.render(width, width * 3 / 4))
}

fn message(title: &str, text: &str, close: &str) -> Dialog<Command> {
    Dialog::new(title, text, vec![Choice::new(close, Command::Back)])
}

fn hint(game: &dyn Game) -> Result<Dialog<Command>> {
    if game.assist().hints() == Hints::Sentences {
        let say =
            |sentence: String| Choice::new(&sentence, Command::Give(Order::Say(sentence.clone())));
        let choices: Vec<_> = game.assist().understood().into_iter().map(say).collect();
        return Ok(match choices.is_empty() {
            true => message(
                "Hint",
                "Nothing that you could type has an answer of its own just now.",
                "Close",
            ),
            false => {
                Dialog::new("What this room understands", "Choose a sentence to type it.", choices)
            }
        });
    }
    let report = explore::explore(
        game,
        &explore::Options::default(),
        &Deadline(Instant::now() + SEARCH_TIME),
    )?;
    let text = match (report.hint, report.winnable) {
        (Some(next), _) => format!("Try this next:\n{next}"),
        (None, Some(false)) => {
            "The search finds no way to an ending from here. Rewind, or load a save.".into()
        }
        (None, _) => "The search found no way to the end in the time that it had.".into(),
    };
    Ok(message("Hint", &text, "Close"))
}

struct Deadline(Instant);

impl Supervisor for Deadline {
    fn is_out_of_time(&self) -> bool {
        Instant::now() > self.0
    }
}
