//! A keyboard on the screen, for typing with a gamepad.

use super::hands::{Gesture, Hands};
use super::text::fitted;
use super::theme::{GOLD, INK, NIGHT, centred, glass, regular};
use wayfarer_core::game::{Key, PadButton};
use wayfarer_core::gfx::{Canvas, Rect};
use wayfarer_core::text::Align;

const LETTERS: [&str; 4] = ["1234567890", "qwertyuiop", "asdfghjkl'", "zxcvbnm,./"];
const SHIFTED: [&str; 4] = ["!?:\\-_()&~", "QWERTYUIOP", "ASDFGHJKL\"", "ZXCVBNM;+="];
const KEY_HEIGHT: f32 = 24.0;

/// What a key of it types.
#[derive(Clone, Debug, PartialEq)]
pub enum Stroke {
    Letter(char),
    /// One of the words that are offered.
    Word(String),
    Shift,
    Erase,
    Done,
    Close,
}

#[derive(Clone)]
pub struct Keyboard {
    /// Offered in a row above the keys, if it has such a row.
    pub words: Option<Vec<String>>,
    /// Counted from the bottom, which stays put when words come and go.
    row: usize,
    /// From 0 to 1, so that it holds in rows of any length.
    across: f32,
    is_shifted: bool,
}

impl Default for Keyboard {
    fn default() -> Self {
        Self { words: None, row: 2, across: 0.45, is_shifted: false }
    }
}

impl Keyboard {
    pub fn height(&self) -> f32 {
        KEY_HEIGHT * (LETTERS.len() + 1 + usize::from(self.words.is_some())) as f32
    }

    /// The keys and what they do, for a footer.
    pub fn hints<C>() -> Vec<(&'static str, &'static str, Option<C>)> {
        let all =
            [("A", "Type"), ("X", "Erase"), ("Y", "Space"), ("Start", "Done"), ("B", "Close")];
        all.into_iter().map(|(button, label)| (button, label, None)).collect()
    }

    pub fn act(&mut self, gesture: Gesture) -> Option<Stroke> {
        let rows = self.rows();
        self.row = self.row.min(rows.len() - 1);
        let width = 1.0 / rows[self.row].len() as f32;
        let column = self.column(&rows[self.row]);
        match gesture {
            Gesture::Key(Key::Up) => self.row = (self.row + 1) % rows.len(),
            Gesture::Key(Key::Down) => self.row = (self.row + rows.len() - 1) % rows.len(),
            Gesture::Key(Key::Left) => self.across = (self.across - width).rem_euclid(1.0),
            Gesture::Key(Key::Right) => self.across = (self.across + width).rem_euclid(1.0),
            Gesture::Key(Key::Enter) => match &rows[self.row][column] {
                Stroke::Shift => self.is_shifted = !self.is_shifted,
                stroke => return Some(stroke.clone()),
            },
            Gesture::Key(Key::PageUp) => self.is_shifted = !self.is_shifted,
            Gesture::Key(Key::PageDown) => {
                return self.words.as_ref()?.first().cloned().map(Stroke::Word);
            }
            Gesture::Key(Key::Escape) => return Some(Stroke::Close),
            Gesture::Pad(PadButton::X) => return Some(Stroke::Erase),
            Gesture::Pad(PadButton::Y) => return Some(Stroke::Letter(' ')),
            Gesture::Pad(PadButton::Start) => return Some(Stroke::Done),
            _ => {}
        }
        None
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect, hands: &Hands) {
        let rows = self.rows();
        for (number, row) in rows.iter().enumerate() {
            let width = area.width / row.len() as f32;
            let y = area.bottom() - KEY_HEIGHT * (number + 1) as f32;
            for (column, stroke) in row.iter().enumerate() {
                let key =
                    Rect::new(area.x + width * column as f32, y, width, KEY_HEIGHT).inset(1.5);
                let is_here = number == self.row.min(rows.len() - 1) && column == self.column(row);
                let is_selected = is_here && hands.uses_pad;
                canvas.rounded(key, 4.0, if is_selected { GOLD } else { glass(18) });
                let label = fitted(&regular(13.0), &stroke.label(), key.width, 1, Align::Left);
                let ink = if matches!(stroke, Stroke::Word(_)) { GOLD } else { INK };
                centred(canvas, &label, key, if is_selected { NIGHT } else { ink });
            }
        }
    }

    /// From the bottom.
    fn rows(&self) -> Vec<Vec<Stroke>> {
        let letters = if self.is_shifted { SHIFTED } else { LETTERS };
        let mut rows = vec![vec![Stroke::Shift, Stroke::Letter(' '), Stroke::Erase, Stroke::Done]];
        rows.extend(letters.iter().rev().map(|row| row.chars().map(Stroke::Letter).collect()));
        let words = self.words.as_ref().filter(|words| !words.is_empty());
        rows.extend(words.map(|words| words.iter().cloned().map(Stroke::Word).collect()));
        rows
    }

    fn column(&self, row: &[Stroke]) -> usize {
        ((self.across * row.len() as f32) as usize).min(row.len() - 1)
    }
}

impl Stroke {
    fn label(&self) -> String {
        match self {
            Self::Letter(' ') => "Space".into(),
            Self::Letter(letter) => letter.to_string(),
            Self::Word(word) => word.clone(),
            Self::Shift => "Shift".into(),
            Self::Erase => "Erase".into(),
            Self::Done => "Done".into(),
            Self::Close => "Close".into(),
        }
    }
}
