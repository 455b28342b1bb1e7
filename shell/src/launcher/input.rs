//! What mouse, keyboard and gamepad do in the launcher.

use super::dialog::Dialog;
use super::menu::{Command, Menu};
use crate::Event;
use crate::ui::dialog::Reply;
use crate::ui::hands::Gesture;
use std::path::Path;
use wayfarer_core::game::{Input, Key, PadButton};

const LONGEST_SEARCH: usize = 40;

impl Menu {
    pub fn event(&mut self, event: Event) {
        if let Event::Resized(screen) = event {
            self.screen = screen;
            self.step(0);
        }
        if let Some(pages) = &mut self.pages {
            let outcome = pages.event(&event, self.screen, &mut self.hands);
            return self.follow(outcome);
        }
        let has_dialog = self.dialog.is_some();
        let field = self.dialog.as_mut().and_then(|dialog| dialog.field.as_mut());
        match (event, field) {
            (Event::Dropped(path), _) => self.perform(Command::Add(path)),
            (Event::Paste(text), Some(field)) => {
                field.is_proposal |= Path::new(text.trim()).is_absolute();
                field.insert(text.trim());
            }
            (Event::Paste(text), _) if Path::new(text.trim()).is_absolute() => {
                self.perform(Command::Add(text.trim().into()))
            }
            (Event::Paste(text), _) if !has_dialog => {
                self.type_text(&text.replace(char::is_control, " "))
            }
            // The Enter that quit a game may still be down.
            (Event::Repeat(Input::KeyDown(Key::Enter | Key::Escape)), _) => {}
            (Event::Input(input) | Event::Repeat(input), _) => {
                self.hands.take(input).into_iter().for_each(|gesture| self.act(gesture));
            }
            _ => {}
        }
    }

    pub fn tick(&mut self) {
        self.ticks += 1;
        if let Some(pages) = &mut self.pages {
            let outcome = pages.tick(self.screen, &mut self.hands);
            self.follow(outcome);
        } else if let Some(gesture) = self.hands.tick() {
            self.act(gesture);
        }
    }

    /// Whether nothing changes until the next event.
    pub fn is_still(&self) -> bool {
        self.hands.are_still() && self.pages.as_ref().is_none_or(|pages| !pages.is_waiting())
    }

    /// Moves the selection among the games, and keeps that of a dialog in sight.
    pub fn step(&mut self, by: isize) {
        if by != 0 {
            self.focus = 0;
        }
        self.rows.step(by, self.list_shape());
        self.dialog.iter_mut().for_each(|dialog| dialog.settle(self.screen, &self.hands));
    }

    fn act(&mut self, gesture: Gesture) {
        let has_field = self.dialog.as_ref().is_some_and(|dialog| dialog.field.is_some());
        match gesture {
            Gesture::Key(Key::Char('q')) if self.hands.control => {
                return self.perform(Command::Quit);
            }
            // No game's name begins as a path does.
            Gesture::Text(start @ ('/' | '~'))
                if !has_field && self.search.is_empty() && self.starting.is_none() =>
            {
                self.dialog = Some(Dialog::path(&start.to_string()));
                return;
            }
            _ => {}
        }
        if let Some(dialog) = &mut self.dialog {
            return match dialog.act(gesture, self.screen, &mut self.hands) {
                Reply::Nothing => {}
                Reply::Back => self.perform(Command::Back),
                Reply::Chosen(command) => self.perform(command),
            };
        }
        match gesture {
            Gesture::Key(Key::Escape) => self.perform(Command::Back),
            Gesture::Click => self.click(),
            _ if self.starting.is_some() => {}
            Gesture::Key(key) => self.key(key),
            Gesture::Text(letter) => self.type_text(letter.encode_utf8(&mut [0; 4])),
            Gesture::Point => self.drag(),
            Gesture::DoubleClick if matches!(self.clicked, [Some(a), Some(b)] if a == b) => {
                self.key(Key::Enter)
            }
            Gesture::Wheel(notches) => self.rows.scroll_by(-notches as f32, self.list_shape()),
            Gesture::Pad(PadButton::Start) => self.key(Key::Enter),
            Gesture::Pad(PadButton::X) => self.perform(Command::More),
            Gesture::Pad(PadButton::Y) => self.perform(Command::ChooseFolder),
            Gesture::Pad(PadButton::Back) => self.perform(Command::AskToQuit),
            Gesture::DoubleClick | Gesture::Pad(_) => {}
        }
    }

    fn key(&mut self, key: Key) {
        let page = self.list_shape().page();
        match key {
            Key::Up => self.step(-1),
            Key::Down => self.step(1),
            Key::PageUp => self.step(-page),
            Key::PageDown => self.step(page),
            Key::Home => self.step(isize::MIN),
            Key::End => self.step(isize::MAX),
            Key::Enter => {
                let button = self.buttons().into_iter().nth(self.focus);
                self.perform(button.map_or(Command::Play, |button| button.command));
            }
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

    fn type_text(&mut self, text: &str) {
        if self.starting.is_none() {
            let search = self.search.clone() + text;
            self.set_search(search.trim_start().chars().take(LONGEST_SEARCH).collect());
        }
    }

    fn drag(&mut self) {
        if let Some((_, y)) = self.hands.pointer.filter(|_| self.hands.drags) {
            self.rows.drag_to(y, self.list_shape());
        }
    }

    fn click(&mut self) {
        let Some(pointer @ (x, y)) = self.hands.pointer else { return };
        self.clicked = [self.clicked[1], None];
        let mut targets = self.targets().into_iter();
        if let Some((_, command)) = targets.find(|(area, _)| area.contains(x, y)) {
            return self.perform(command);
        }
        let shape = self.list_shape();
        match self.rows.at(pointer, shape) {
            _ if self.starting.is_some() => {}
            Some(row) => {
                self.rows.select(row, shape);
                self.focus = 0;
                self.clicked[1] = Some(row);
            }
            None => {
                self.hands.drags = shape.track().is_some_and(|track| track.contains(x, y));
                self.drag();
            }
        }
    }
}
