//! Takes the words, marks and quoted texts of one line.

use std::str::FromStr;
use wayfarer_core::text::CodePage;
use wayfarer_core::{Error, Result};

/// So much of a line is quoted in an error.
const LONGEST_QUOTE: usize = 24;

#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    rest: &'a str,
    code_page: CodePage,
}

impl<'a> Cursor<'a> {
    pub fn new(line: &'a str, code_page: CodePage) -> Self {
        Self { rest: line, code_page }
    }

    pub fn peek(&self) -> Option<char> {
        self.rest.trim_start().chars().next()
    }

    /// Whether only a comment is left.
    pub fn is_done(&self) -> bool {
        matches!(self.peek(), None | Some('#'))
    }

    /// Takes a mark, if it comes next.
    pub fn eat(&mut self, mark: &str) -> bool {
        let rest = self.rest.trim_start().strip_prefix(mark);
        self.rest = rest.unwrap_or(self.rest);
        rest.is_some()
    }

    pub fn expect(&mut self, mark: &str) -> Result<()> {
        if self.eat(mark) { Ok(()) } else { Err(self.expected(&format!("`{mark}`"))) }
    }

    pub fn expected(&self, what: &str) -> Error {
        match self.rest.trim().chars().take(LONGEST_QUOTE).collect::<String>() {
            found if found.is_empty() => Error::invalid(format!("expected {what} at its end")),
            found => Error::invalid(format!("expected {what} at `{found}`")),
        }
    }

    /// A name or a number, or nothing.
    pub fn word(&mut self) -> &'a str {
        let rest = self.rest.trim_start();
        let end = rest.find(|c: char| !c.is_ascii_alphanumeric() && !"_.+-".contains(c));
        let word;
        (word, self.rest) = rest.split_at(end.unwrap_or(rest.len()));
        word
    }

    /// Takes a word in any letter case, if it comes next.
    pub fn keyword(&mut self, keyword: &str) -> bool {
        let mut after = *self;
        let is_next = after.word().eq_ignore_ascii_case(keyword);
        if is_next {
            *self = after;
        }
        is_next
    }

    /// Takes a name and its colon, if they come next.
    pub fn label(&mut self) -> Option<String> {
        let mut after = *self;
        let name = after.word().to_ascii_lowercase();
        let is_next = !name.is_empty() && after.eat(":");
        is_next.then(|| {
            *self = after;
            name
        })
    }

    /// `what` says which numbers fit.
    pub fn number<T: FromStr>(&mut self, what: &str) -> Result<T> {
        let before = *self;
        self.word().parse().map_err(|_| before.expected(what))
    }

    /// Entries with commas between them, up to the closing mark.
    pub fn list<T>(
        &mut self,
        close: &str,
        mut entry: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        let mut entries = Vec::new();
        while !self.eat(close) {
            entries.push(entry(self)?);
            if !self.eat(",") {
                self.expect(close)?;
                break;
            }
        }
        Ok(entries)
    }

    /// A text in quotes, as bytes of the code page.
    pub fn text(&mut self) -> Result<Vec<u8>> {
        self.expect("\"")?;
        let (mut text, mut letters) = (Vec::new(), self.rest.chars());
        let unknown = || Error::invalid(r#"a backslash goes before ", \, n, r, t or xNN"#);
        loop {
            match letters.next().ok_or_else(|| Error::invalid("a text lacks its closing quote"))? {
                '"' => break,
                '\\' => text.push(match letters.next().ok_or_else(unknown)? {
                    'n' => b'\n',
                    'r' => b'\r',
                    't' => b'\t',
                    mark @ ('"' | '\\') => mark as u8,
                    'x' => {
                        let digits = String::from_iter(letters.by_ref().take(2));
                        u8::from_str_radix(&digits, 16).map_err(|_| unknown())?
                    }
                    _ => return Err(unknown()),
                }),
                letter => text.extend(self.code_page.encode(letter.encode_utf8(&mut [0; 4]))?),
            }
        }
        self.rest = letters.as_str();
        Ok(text)
    }
}
