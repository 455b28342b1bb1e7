//! What mouse, keyboard and gamepad do in the launcher.

use super::menu::{Command, Menu};
use super::rows::{Rows, Shape};
use crate::Event;
use std::path::Path;
use wayfarer_core::game::{Button, Input, Key, PadButton};

/// A held direction of a gamepad repeats after this many ticks, and then at this pace.
const REPEAT_TICKS: (u32, u32) = (12, 3);
const LONGEST_SEARCH: usize = 40;

#[derive(Default)]
pub struct Hands {
    pub pointer: Option<(f32, f32)>,
    /// A gamepad was used last, so the hints name its buttons.
    pub uses_pad: bool,
    control: bool,
    /// The key that a gamepad stands in for, and for how many ticks it has been held.
    held: Option<(Key, u32)>,
    drags: bool,
    /// The games that the last two clicks hit, the later one last.
    clicked: [Option<usize>; 2],
}

impl Hands {
    pub fn let_go(&mut self) {
        *self = Self { uses_pad: self.uses_pad, ..Self::default() };
    }
}

impl Menu {
    pub fn event(&mut self, event: Event) {
        match event {
            Event::Resized(screen) => {
                self.screen = screen;
                self.step(0);
            }
            Event::Dropped(path) => self.perform(Command::Add(path)),
            Event::Paste(text) if Path::new(text.trim()).is_absolute() => {
                self.perform(Command::Add(text.trim().into()))
            }
            Event::Paste(text) => self.type_text(&text.replace(char::is_control, " ")),
            // The Enter that quit a game may still be down.
            Event::Repeat(Input::KeyDown(Key::Enter | Key::Escape)) | Event::Focused => {}
            Event::Input(input) | Event::Repeat(input) => self.input(input),
        }
    }

    pub fn tick(&mut self) {
        self.ticks += 1;
        let Some((key, ticks)) = &mut self.hands.held else { return };
        *ticks += 1;
        if *ticks >= REPEAT_TICKS.0 && ticks.is_multiple_of(REPEAT_TICKS.1) {
            let key = *key;
            self.key(key);
        }
    }

    /// Whether nothing changes until the next event.
    pub fn is_still(&self) -> bool {
        self.hands.held.is_none()
    }

    /// Moves the selection of the dialog, or else of the games.
    pub fn step(&mut self, by: isize) {
        if by != 0 && self.dialog.is_none() {
            self.focus = 0;
        }
        let (rows, shape) = self.active_rows();
        rows.step(by, shape);
    }

    fn active_rows(&mut self) -> (&mut Rows, Shape) {
        let shape = match &self.dialog {
            Some(dialog) => self.sheet(dialog).choices,
            None => self.list_shape(),
        };
        (self.dialog.as_mut().map_or(&mut self.rows, |dialog| &mut dialog.rows), shape)
    }

    fn input(&mut self, input: Input) {
        match input {
            Input::PadDown(..) | Input::Stick(..) => self.hands.uses_pad = true,
            Input::KeyDown(_) | Input::Press(_) => self.hands.uses_pad = false,
            _ => {}
        }
        match input {
            Input::Move(x, y) => self.point((x as f32 + 0.5, y as f32 + 0.5)),
            Input::Press(Button::Left) => self.click(),
            Input::Press(Button::Right) => self.perform(Command::Back),
            Input::Release(Button::Left) => self.hands.drags = false,
            Input::DoubleClick
                if let [Some(a), Some(b)] = self.hands.clicked
                    && a == b =>
            {
                self.key(Key::Enter)
            }
            Input::Wheel(notches) => {
                let (rows, shape) = self.active_rows();
                rows.scroll_by(-notches as f32, shape);
            }
            Input::KeyDown(Key::Control) => self.hands.control = true,
            Input::KeyUp(Key::Control) => self.hands.control = false,
            Input::KeyDown(key) => self.key(key),
            Input::Text(letter) => self.type_text(letter.encode_utf8(&mut [0; 4])),
            Input::PadDown(_, button) => self.pad(button),
            Input::PadUp(..) | Input::Stick(_, 0, 0) => self.hands.held = None,
            Input::Stick(_, x, 0) => self.hold(if x < 0 { Key::Left } else { Key::Right }),
            Input::Stick(_, _, y) => self.hold(if y < 0 { Key::Up } else { Key::Down }),
            _ => {}
        }
    }

    fn key(&mut self, key: Key) {
        let page = self.active_rows().1.page();
        match key {
            Key::Escape => self.perform(Command::Back),
            Key::Char('q') if self.hands.control => self.perform(Command::Quit),
            _ if self.starting.is_some() => {}
            Key::Up => self.step(-1),
            Key::Down => self.step(1),
            Key::PageUp => self.step(-page),
            Key::PageDown => self.step(page),
            Key::Home => self.step(isize::MIN),
            Key::End => self.step(isize::MAX),
            Key::Enter => self.confirm(),
            _ if self.dialog.is_some() => {}
            Key::Left => self.focus = self.focus.saturating_sub(1),
            Key::Right => self.focus = (self.focus + 1).min(self.buttons().len().saturating_sub(1)),
            Key::Tab => self.focus = (self.focus + 1) % self.buttons().len().max(1),
            Key::Backspace => {
                let mut rest = self.search.chars();
                rest.next_back();
                self.set_search(rest.collect());
            }
            Key::Delete => self.perform(Command::AskToRemove),
            Key::F(5) => self.perform(Command::SearchAgain),
            Key::Char('o') if self.hands.control => self.perform(Command::ChooseFolder),
            _ => {}
        }
    }

    fn confirm(&mut self) {
        let command = match &self.dialog {
            Some(dialog) => dialog.choices[dialog.rows.selected].command.clone(),
            None => self.buttons().get(self.focus).map_or(Command::Play, |it| it.command.clone()),
        };
        self.perform(command);
    }

    fn type_text(&mut self, text: &str) {
        if let Some(dialog) = &self.dialog {
            if let Some(row) = text.chars().next().and_then(|letter| dialog.next_with(letter)) {
                let (rows, shape) = self.active_rows();
                rows.select(row, shape);
            }
        } else if self.starting.is_none() {
            let search = self.search.clone() + text;
            self.set_search(search.trim_start().chars().take(LONGEST_SEARCH).collect());
        }
    }

    fn pad(&mut self, button: PadButton) {
        let is_free = self.dialog.is_none() && self.starting.is_none();
        match button {
            PadButton::Up => self.hold(Key::Up),
            PadButton::Down => self.hold(Key::Down),
            PadButton::Left => self.hold(Key::Left),
            PadButton::Right => self.hold(Key::Right),
            PadButton::LeftShoulder => self.hold(Key::PageUp),
            PadButton::RightShoulder => self.hold(Key::PageDown),
            PadButton::A | PadButton::Start => self.key(Key::Enter),
            PadButton::B => self.key(Key::Escape),
            PadButton::Y if is_free => self.perform(Command::ChooseFolder),
            PadButton::Back if is_free => self.perform(Command::AskToQuit),
            _ => {}
        }
    }

    fn hold(&mut self, key: Key) {
        if self.hands.held.is_none_or(|(held, _)| held != key) {
            self.hands.held = Some((key, 0));
            self.key(key);
        }
    }

    fn point(&mut self, pointer: (f32, f32)) {
        self.hands.pointer = Some(pointer);
        let (drags, in_dialog) = (self.hands.drags, self.dialog.is_some());
        let (rows, shape) = self.active_rows();
        if drags {
            rows.drag_to(pointer.1, shape);
        } else if let Some(row) = rows.at(pointer, shape).filter(|_| in_dialog) {
            rows.selected = row;
        }
    }

    fn click(&mut self) {
        let Some(pointer @ (x, y)) = self.hands.pointer else { return };
        self.hands.clicked = [self.hands.clicked[1], None];
        let mut targets = self.targets().into_iter();
        if let Some((_, command)) = targets.find(|(area, _)| area.contains(x, y)) {
            return self.perform(command);
        }
        let is_outside = self.dialog.as_ref().map(|it| !self.sheet(it).area.contains(x, y));
        let is_starting = self.starting.is_some();
        let (rows, shape) = self.active_rows();
        match (rows.at(pointer, shape), is_outside) {
            (_, Some(true)) => self.perform(Command::Back),
            _ if is_starting => {}
            (Some(row), Some(false)) => {
                rows.selected = row;
                self.confirm();
            }
            (Some(row), None) => {
                rows.select(row, shape);
                (self.focus, self.hands.clicked[1]) = (0, Some(row));
            }
            (None, _) => {
                self.hands.drags = shape.track().is_some_and(|track| track.contains(x, y));
                self.point(pointer);
            }
        }
    }
}
