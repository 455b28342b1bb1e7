//! A box over a screen: a message, a question, a list, or a field to type in.

use super::footer;
use super::hands::{Gesture, Hands};
use super::keyboard::{Keyboard, Stroke};
use super::rows::Rows;
use super::sheet::{Part, Sheet};
use std::sync::Arc;
use wayfarer_core::game::{Key, PadButton};
use wayfarer_core::gfx::{Canvas, Picture, Rect};

/// Each choice carries a command of the type `C`.
#[derive(Clone)]
pub struct Dialog<C> {
    pub title: String,
    pub text: String,
    pub field: Option<Field>,
    pub choices: Vec<Choice<C>>,
    pub rows: Rows,
    /// Which part of the selected row Enter presses: the row, and then its buttons.
    pub column: usize,
    pub is_error: bool,
    /// It keeps one size whatever it lists.
    pub is_tall: bool,
    pub width: f32,
}

#[derive(Clone)]
pub struct Choice<C> {
    pub label: String,
    /// Small print on the right; or the value, if it has `steps`.
    pub note: String,
    /// A second line. A list in which a row has one has tall rows with pictures.
    pub detail: String,
    pub picture: Option<Arc<Picture>>,
    pub command: C,
    /// What left and right do to its value.
    pub steps: Option<[C; 2]>,
    pub buttons: Vec<(String, C)>,
}

/// A line of text, which the first choice accepts.
#[derive(Clone)]
pub struct Field {
    pub text: String,
    /// The text was only proposed, so the first letter replaces it.
    pub is_proposal: bool,
    pub longest: usize,
    pub keyboard: Keyboard,
}

pub enum Reply<C> {
    Nothing,
    Back,
    Chosen(C),
}

impl<C> Choice<C> {
    pub fn new(label: impl Into<String>, command: C) -> Self {
        Self {
            label: label.into(),
            note: String::new(),
            detail: String::new(),
            picture: None,
            command,
            steps: None,
            buttons: Vec::new(),
        }
    }

    #[must_use]
    pub fn noted(self, note: impl Into<String>) -> Self {
        Self { note: note.into(), ..self }
    }
}

impl Field {
    pub fn new(text: &str, longest: usize) -> Self {
        Self { text: text.into(), is_proposal: false, longest, keyboard: Keyboard::default() }
    }

    pub fn insert(&mut self, text: &str) {
        if std::mem::take(&mut self.is_proposal) {
            self.text.clear();
        }
        let room = self.longest.saturating_sub(self.text.chars().count());
        self.text.extend(text.chars().filter(|c| !c.is_control()).take(room));
    }

    fn erase(&mut self, all: bool) {
        if std::mem::take(&mut self.is_proposal) || all {
            self.text.clear();
        }
        self.text.pop();
    }
}

impl<C: Clone> Dialog<C> {
    pub fn new(title: &str, text: impl Into<String>, choices: Vec<Choice<C>>) -> Self {
        Self {
            title: title.into(),
            text: text.into(),
            field: None,
            choices,
            rows: Rows::default(),
            column: 0,
            is_error: false,
            is_tall: false,
            width: 460.0,
        }
    }

    /// Takes over the place in the list from the dialog that this one replaces.
    #[must_use]
    pub fn at_place_of(mut self, old: &Self) -> Self {
        self.rows = old.rows.clone();
        self.rows.selected = self.rows.selected.min(self.choices.len().saturating_sub(1));
        self.column = old.column.min(self.selected().map_or(0, |it| it.buttons.len()));
        self
    }

    pub fn selected(&self) -> Option<&Choice<C>> {
        self.choices.get(self.rows.selected)
    }

    pub fn sheet(&self, screen: Rect, hands: &Hands) -> Sheet {
        Sheet::of(self, Rect { height: footer::area(screen).y, ..screen }, hands)
    }

    /// Brings the selected row into sight.
    pub fn settle(&mut self, screen: Rect, hands: &Hands) {
        self.rows.step(0, self.sheet(screen, hands).choices);
    }

    /// Draws it over a darkened screen, with its footer.
    pub fn draw(&self, canvas: &mut Canvas, screen: Rect, hands: &Hands) {
        self.sheet(screen, hands).draw(canvas, self, screen, hands);
        footer::draw(canvas, footer::area(screen), &self.hints(screen, hands), hands);
    }

    pub fn act(&mut self, gesture: Gesture, screen: Rect, hands: &mut Hands) -> Reply<C> {
        if let Some(reply) = self.edit(gesture, hands) {
            return reply;
        }
        let sheet = self.sheet(screen, hands);
        let (shape, before) = (sheet.choices, self.rows.selected);
        match gesture {
            Gesture::Key(Key::Escape) => return Reply::Back,
            Gesture::Key(Key::Enter) | Gesture::Pad(PadButton::Start) => return self.press(),
            Gesture::Key(Key::Left) => return self.sideways(0),
            Gesture::Key(Key::Right | Key::Tab) => return self.sideways(1),
            Gesture::Key(Key::Up) => self.rows.step(-1, shape),
            Gesture::Key(Key::Down) => self.rows.step(1, shape),
            Gesture::Key(Key::PageUp) => self.rows.step(-shape.page(), shape),
            Gesture::Key(Key::PageDown) => self.rows.step(shape.page(), shape),
            Gesture::Key(Key::Home) => self.rows.step(isize::MIN, shape),
            Gesture::Key(Key::End) => self.rows.step(isize::MAX, shape),
            Gesture::Text(letter) => self.rows.select(self.next_with(letter), shape),
            Gesture::Wheel(notches) => self.rows.scroll_by(-notches as f32, shape),
            Gesture::Point => _ = self.point(&sheet, hands),
            Gesture::Click => return self.click(&sheet, screen, hands),
            _ => {}
        }
        // The column is kept, as in a table.
        if self.rows.selected != before {
            self.column = self.column.min(self.selected().map_or(0, |it| it.buttons.len()));
        }
        Reply::Nothing
    }

    fn hints(&self, screen: Rect, hands: &Hands) -> Vec<footer::Hint<()>> {
        let sideways = match self.selected() {
            Some(choice) if choice.steps.is_some() => "Change",
            Some(choice) if !choice.buttons.is_empty() => "More",
            _ => "",
        };
        let all = match self.field {
            Some(_) if hands.uses_pad => Keyboard::hints(),
            None if self.choices.is_empty() => Vec::new(),
            _ => vec![
                ("↑↓", "Choose", None),
                (if sideways.is_empty() { "" } else { "←→" }, sideways, None),
                (hands.name("Enter", "A"), "Confirm", None),
                (hands.name("Esc", "B"), "Back", Some(())),
            ],
        };
        footer::lay_out(footer::area(screen), all)
    }

    /// Handles what goes to the field.
    fn edit(&mut self, gesture: Gesture, hands: &Hands) -> Option<Reply<C>> {
        let field = self.field.as_mut()?;
        let stroke = match gesture {
            Gesture::Text(letter) => Stroke::Letter(letter),
            Gesture::Key(Key::Backspace) => Stroke::Erase,
            Gesture::Key(_) | Gesture::Pad(_) if hands.uses_pad => {
                match field.keyboard.act(gesture) {
                    Some(stroke) => stroke,
                    None => return Some(Reply::Nothing),
                }
            }
            Gesture::Key(Key::Left | Key::Right | Key::End) => {
                field.is_proposal = false;
                return Some(Reply::Nothing);
            }
            _ => return None,
        };
        match stroke {
            Stroke::Letter(letter) => field.insert(letter.encode_utf8(&mut [0; 4])),
            Stroke::Erase => field.erase(hands.control),
            Stroke::Done => return Some(Reply::Chosen(self.choices.first()?.command.clone())),
            Stroke::Close => return Some(Reply::Back),
            Stroke::Word(_) | Stroke::Shift => {}
        }
        Some(Reply::Nothing)
    }

    fn press(&self) -> Reply<C> {
        let Some(choice) = self.selected() else { return Reply::Back };
        let button = self.column.checked_sub(1).and_then(|at| choice.buttons.get(at));
        Reply::Chosen(button.map_or(&choice.command, |(_, command)| command).clone())
    }

    /// Side 0 is left.
    fn sideways(&mut self, side: usize) -> Reply<C> {
        let Some(choice) = self.selected() else { return Reply::Nothing };
        if let Some(steps) = &choice.steps {
            return Reply::Chosen(steps[side].clone());
        }
        self.column = (self.column + 2 * side).saturating_sub(1).min(choice.buttons.len());
        Reply::Nothing
    }

    /// The next choice whose label starts with this letter, or else the selected one.
    fn next_with(&self, letter: char) -> usize {
        let (letter, count) = (letter.to_lowercase().to_string(), self.choices.len());
        let mut round = (1..=count).map(|on| (self.rows.selected + on) % count);
        let starts = |at: &usize| self.choices[*at].label.to_lowercase().starts_with(&letter);
        round.find(starts).unwrap_or(self.rows.selected)
    }

    /// Selects what is under the pointer.
    fn point(&mut self, sheet: &Sheet, hands: &Hands) -> Option<Part> {
        let pointer = hands.pointer?;
        if hands.drags {
            self.rows.drag_to(pointer.1, sheet.choices);
            return None;
        }
        let (row, part) = sheet.at(self, pointer)?;
        self.rows.selected = row;
        self.column = if let Part::Button(at) = part { at + 1 } else { 0 };
        Some(part)
    }

    fn click(&mut self, sheet: &Sheet, screen: Rect, hands: &mut Hands) -> Reply<C> {
        let Some((x, y)) = hands.pointer else { return Reply::Nothing };
        if !sheet.area.contains(x, y) {
            let is_hint = |it: &footer::Hint<()>| it.command.is_none() && it.area.contains(x, y);
            let is_idle = self.hints(screen, hands).iter().any(is_hint);
            return if is_idle { Reply::Nothing } else { Reply::Back };
        }
        hands.drags = sheet.choices.track().is_some_and(|track| track.contains(x, y));
        match self.point(sheet, hands) {
            Some(Part::Step(side)) => self.sideways(side),
            Some(_) => self.press(),
            None => Reply::Nothing,
        }
    }
}
