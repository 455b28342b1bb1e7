//! The drop-down debug console: a line editor, history, completion and scrollback, drawn over the
//! game. Whoever shows it feeds it keys and runs the lines that it gives back.

mod editor;

use crate::game::{Game, Key};
use crate::gfx::{Canvas, Colour, Rect};
use crate::text::{Face, Font};
use crate::{steps, typed};
use editor::Editor;
use std::collections::VecDeque;

const PANEL: Rect = Rect::new(0.0, 0.0, 640.0, 296.0);
const MARGIN: f32 = 8.0;
const LINE_HEIGHT: f32 = 13.0;
const ROWS: usize = 20;
const MOST_ROWS: usize = 20_000;
const MOST_CHOICES: usize = 120;
const PROMPT: &str = "> ";
const ACCENT: Colour = Colour::hex(0xf0be3c);

/// What a line of the scrollback is, which decides its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Output,
    Typed,
    Error,
    Aside,
}

pub struct Console {
    editor: Editor,
    rows: VecDeque<(Tone, String)>,
    /// How many rows the view is above the newest.
    scrolled: usize,
    font: Font,
    column_width: f32,
}

impl Console {
    /// `history` has the lines of earlier runs, oldest first.
    pub fn new(history: Vec<String>) -> Self {
        let font = Font::bundled(Face::Mono, LINE_HEIGHT);
        let column_width = font.width(&"0".repeat(100)) / 100.0;
        let editor = Editor::new(history);
        let mut console = Self { editor, rows: VecDeque::new(), scrolled: 0, font, column_width };
        console.print(
            Tone::Aside,
            "`help` lists the commands. Tab completes, Page Up scrolls, Esc closes.",
        );
        console
    }

    /// Adds lines to the scrollback, wrapped to the panel.
    pub fn print(&mut self, tone: Tone, text: &str) {
        let columns = self.columns();
        for line in typed::for_terminal(text).replace('\t', "    ").lines() {
            self.rows.extend(wrapped(line, columns).into_iter().map(|row| (tone, row)));
        }
        self.rows.drain(..self.rows.len().saturating_sub(MOST_ROWS));
        self.scrolled = 0;
    }

    /// Inserts typed or pasted text at the caret.
    pub fn insert(&mut self, text: &str) {
        self.editor.insert(text);
    }

    /// Scrolls towards older rows, or towards newer ones if negative.
    pub fn scroll(&mut self, rows: isize) {
        let most = self.rows.len().saturating_sub(ROWS);
        self.scrolled = self.scrolled.saturating_add_signed(rows).min(most);
    }

    /// Handles a key, with or without Control. Enter gives the line to run.
    pub fn key(&mut self, game: &dyn Game, key: Key, control: bool) -> Option<String> {
        match (key, control) {
            (Key::Enter, _) => {
                let line = self.editor.submit();
                self.print(Tone::Typed, &format!("{PROMPT}{line}"));
                return Some(line);
            }
            (Key::Tab, _) => self.complete(game),
            (Key::PageUp, _) => self.scroll(ROWS as isize - 1),
            (Key::PageDown, _) => self.scroll(1 - ROWS as isize),
            (Key::Home, true) => self.scroll(isize::MAX),
            (Key::End, true) => self.scrolled = 0,
            (Key::Char('l'), true) => (self.rows, self.scrolled) = Default::default(),
            _ => self.editor.key(key, control),
        }
        None
    }

    /// Draws the panel `shown` of the way in, from 0 to 1.
    pub fn draw(&self, canvas: &mut Canvas, shown: f32) {
        canvas.within(PANEL.moved(0.0, (PANEL.height * (shown - 1.0)).round()), |canvas| {
            canvas.fill(PANEL, Colour::hex(0x0d111c).with_alpha(238));
            let end = self.rows.len() - self.scrolled;
            for (above, (tone, row)) in self.rows.range(..end).rev().take(ROWS).enumerate() {
                let y = MARGIN + (ROWS - 1 - above) as f32 * LINE_HEIGHT;
                self.draw_row(canvas, row, y, tone.colour());
            }
            if self.rows.len() > ROWS {
                let track = ROWS as f32 * LINE_HEIGHT;
                let length = (track * ROWS as f32 / self.rows.len() as f32).max(12.0);
                let part = (end - ROWS) as f32 / (self.rows.len() - ROWS) as f32;
                let thumb =
                    Rect::new(PANEL.width - 5.0, MARGIN + (track - length) * part, 3.0, length);
                canvas.rounded(thumb, 1.5, Tone::Aside.colour());
            }
            self.draw_entry(canvas);
            canvas.fill(Rect::new(0.0, PANEL.height - 1.0, PANEL.width, 1.0), ACCENT);
        });
    }

    fn draw_entry(&self, canvas: &mut Canvas) {
        let y = PANEL.height - LINE_HEIGHT - 6.0;
        let strip = Rect::from_edges(0.0, y - 4.0, PANEL.width, PANEL.height);
        canvas.fill(strip, Colour::WHITE.with_alpha(18));
        let room = self.columns() - PROMPT.len() - 1;
        let hidden = self.editor.caret().saturating_sub(room);
        let text: String = self.editor.text().chars().skip(hidden).take(room + 1).collect();
        self.draw_row(canvas, &format!("{PROMPT}{text}"), y, Colour::WHITE);
        let x = MARGIN + (PROMPT.len() + self.editor.caret() - hidden) as f32 * self.column_width;
        canvas.fill(Rect::new(x.round(), y, 1.0, LINE_HEIGHT), ACCENT);
    }

    fn draw_row(&self, canvas: &mut Canvas, row: &str, y: f32, colour: Colour) {
        if !row.is_empty() {
            canvas.text(&self.font.line(row), MARGIN, y, colour);
        }
    }

    fn columns(&self) -> usize {
        ((PANEL.width - 2.0 * MARGIN) / self.column_width) as usize
    }

    /// Completes as far as all choices agree, and lists them if there are several.
    fn complete(&mut self, game: &dyn Game) {
        let before: String = self.editor.text().chars().take(self.editor.caret()).collect();
        let (start, choices) = steps::completions(game, &before);
        let word_length = before[start..].chars().count();
        let Some(first) = choices.first() else { return };
        let agreed = |choice: &String| {
            first.chars().zip(choice.chars()).take_while(|(a, b)| a.eq_ignore_ascii_case(b)).count()
        };
        let length = choices.iter().map(agreed).min().unwrap_or(0);
        if choices.len() == 1 {
            // A line's number follows a file's name.
            let space = if first.ends_with(':') { "" } else { " " };
            self.editor.replace_before(word_length, &format!("{first}{space}"));
            return;
        }
        if length >= word_length {
            self.editor.replace_before(word_length, &String::from_iter(first.chars().take(length)));
        }
        let listed = &choices[..choices.len().min(MOST_CHOICES)];
        let width = listed.iter().map(|choice| choice.chars().count() + 2).max().unwrap_or(1);
        self.print(Tone::Typed, &format!("{PROMPT}{before}"));
        for row in listed.chunks((self.columns() / width).max(1)) {
            let row: String = row.iter().map(|choice| format!("{choice:width$}")).collect();
            self.print(Tone::Aside, row.trim_end());
        }
        if choices.len() > listed.len() {
            self.print(Tone::Aside, &format!("and {} more", choices.len() - listed.len()));
        }
    }
}

/// Breaks a line into rows, after a space if there is one in the second half of the row.
fn wrapped(line: &str, columns: usize) -> Vec<String> {
    let characters: Vec<char> = line.chars().collect();
    let (mut rows, mut rest) = (Vec::new(), &characters[..]);
    while rest.len() > columns {
        let space = rest[..columns].iter().rposition(|c| *c == ' ').filter(|at| *at > columns / 2);
        let (row, more) = rest.split_at(space.map_or(columns, |at| at + 1));
        rows.push(row.iter().collect());
        rest = more;
    }
    rows.push(rest.iter().collect());
    rows
}

impl Tone {
    fn colour(self) -> Colour {
        match self {
            Self::Output => Colour::hex(0xdde2ec),
            Self::Typed => ACCENT,
            Self::Error => Colour::hex(0xff8a7a),
            Self::Aside => Colour::hex(0x8b96ad),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::steps::tests::Counter;

    fn shown(console: &Console) -> Vec<String> {
        let mut canvas = Canvas::new();
        console.draw(&mut canvas, 1.0);
        canvas.texts().map(String::from).collect()
    }

    #[test]
    fn tab_completes_as_far_as_the_choices_agree() {
        let (game, mut console) = (Counter::boxed(1), Console::new(Vec::new()));
        console.insert("UNT");
        console.key(&*game, Key::Tab, false);
        assert_eq!(console.editor.text(), "until");
        assert_eq!(shown(&console)[0], "until       untilpixel  untilvar");
        console.insert("v");
        console.key(&*game, Key::Tab, false);
        console.insert("\"cl");
        console.key(&*game, Key::Tab, false);
        assert_eq!(console.key(&*game, Key::Enter, false).unwrap(), "untilvar 'Clicks made' ");
    }

    #[test]
    fn history_keeps_the_unfinished_line() {
        let (game, mut console) =
            (Counter::boxed(1), Console::new(vec!["one".into(), "two".into()]));
        console.insert("thr");
        let mut press = |key| {
            console.key(&*game, key, false);
            console.editor.text()
        };
        let seen = [Key::Up, Key::Up, Key::Up, Key::Down, Key::Down].map(&mut press);
        assert_eq!(seen, ["two", "one", "one", "two", "thr"]);
    }

    #[test]
    fn words_are_edited_by_character_not_by_byte() {
        let (game, mut console) = (Counter::boxed(1), Console::new(Vec::new()));
        console.insert("var été hiver");
        for (key, control) in [(Key::Left, true), (Key::Char('w'), true), (Key::Delete, false)] {
            console.key(&*game, key, control);
        }
        assert_eq!(console.editor.text(), "var iver");
    }

    #[test]
    fn long_lines_break_at_spaces_where_they_can() {
        assert_eq!(
            wrapped("one two three a bcdefghijklm", 9),
            ["one two ", "three a ", "bcdefghij", "klm"]
        );
    }

    #[test]
    fn scrolling_stops_at_the_oldest_row() {
        let (game, mut console) = (Counter::boxed(1), Console::new(Vec::new()));
        console.key(&*game, Key::Char('l'), true);
        (0..50).for_each(|row| console.print(Tone::Output, &format!("{row}\x1b")));
        assert_eq!(shown(&console)[0], "49\\u{1b}");
        (0..9).for_each(|_| drop(console.key(&*game, Key::PageUp, false)));
        assert_eq!(shown(&console)[ROWS - 1], "0\\u{1b}");
    }
}
