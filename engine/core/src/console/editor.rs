//! One line of text with a caret and a history, edited with a shell's keys.

use crate::game::Key;

const MOST_HISTORY: usize = 500;
const MOST_CHARACTERS: usize = 4096;

pub struct Editor {
    line: Vec<char>,
    caret: usize,
    history: Vec<String>,
    /// The entry of the history that is shown; its length stands for the draft.
    recalled: usize,
    draft: String,
}

impl Editor {
    pub fn new(history: Vec<String>) -> Self {
        Self { line: Vec::new(), caret: 0, recalled: history.len(), history, draft: String::new() }
    }

    pub fn text(&self) -> String {
        self.line.iter().collect()
    }

    /// In characters.
    pub fn caret(&self) -> usize {
        self.caret
    }

    pub fn insert(&mut self, text: &str) {
        self.replace_before(0, text);
    }

    /// Replaces the `count` characters before the caret.
    pub fn replace_before(&mut self, count: usize, text: &str) {
        let room = MOST_CHARACTERS.saturating_sub(self.line.len());
        let new: Vec<_> =
            text.chars().take(room).map(|c| if c.is_control() { ' ' } else { c }).collect();
        let start = self.caret - count;
        self.line.splice(start..self.caret, new.iter().copied());
        self.caret = start + new.len();
    }

    pub fn submit(&mut self) -> String {
        let line = self.text();
        if !line.trim().is_empty() && self.history.last() != Some(&line) {
            self.history.push(line.clone());
            self.history.drain(..self.history.len().saturating_sub(MOST_HISTORY));
        }
        *self = Self::new(std::mem::take(&mut self.history));
        line
    }

    pub fn key(&mut self, key: Key, control: bool) {
        let (caret, end) = (self.caret, self.line.len());
        match (key, control) {
            (Key::Left, false) => self.caret = caret.saturating_sub(1),
            (Key::Right, false) => self.caret = (caret + 1).min(end),
            (Key::Left, true) => self.caret -= word_length(self.line[..caret].iter().rev()),
            (Key::Right, true) => self.caret += word_length(self.line[caret..].iter()),
            (Key::Home, _) | (Key::Char('a'), true) => self.caret = 0,
            (Key::End, _) | (Key::Char('e'), true) => self.caret = end,
            (Key::Backspace, false) => self.replace_before(caret.min(1), ""),
            (Key::Backspace | Key::Char('w'), true) => {
                self.replace_before(word_length(self.line[..caret].iter().rev()), "");
            }
            (Key::Delete, _) => drop(self.line.drain(caret..(caret + 1).min(end))),
            (Key::Char('u'), true) => self.replace_before(caret, ""),
            (Key::Char('k'), true) => self.line.truncate(caret),
            (Key::Char('c'), true) => (self.line, self.caret) = Default::default(),
            (Key::Up, _) => self.recall(self.recalled.saturating_sub(1)),
            (Key::Down, _) => self.recall((self.recalled + 1).min(self.history.len())),
            _ => {}
        }
    }

    fn recall(&mut self, index: usize) {
        if self.recalled == self.history.len() {
            self.draft = self.text();
        }
        self.recalled = index;
        self.line = self.history.get(index).unwrap_or(&self.draft).chars().collect();
        self.caret = self.line.len();
    }
}

/// Counts any spaces and then one word.
fn word_length<'a>(characters: impl Iterator<Item = &'a char> + Clone) -> usize {
    let spaces = characters.clone().take_while(|c| **c == ' ').count();
    spaces + characters.skip(spaces).take_while(|c| **c != ' ').count()
}
