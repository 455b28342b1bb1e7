//! Expands a source's guards, names, macros and repetitions into plain statements.

use super::syntax::{head, number, split};
use std::collections::BTreeMap;

#[derive(Default)]
pub struct Expander {
    /// The words that a guard such as `[v4 v5]` may name to let its line in.
    tags: Vec<String>,
    names: BTreeMap<String, String>,
    macros: BTreeMap<String, Vec<String>>,
    statements: Vec<String>,
}

pub fn expand(text: &str, tags: Vec<String>) -> Vec<String> {
    let mut expander = Expander { tags, ..Expander::default() };
    for line in text.lines() {
        expander.line(line.split("//").next().unwrap_or_default().trim());
    }
    expander.statements
}

impl Expander {
    fn line(&mut self, line: &str) {
        if let Some((guard, rest)) = line.strip_prefix('[').and_then(|it| it.split_once(']')) {
            if guard.split(' ').any(|word| self.tags.iter().any(|tag| tag == word)) {
                self.line(rest.trim());
            }
            return;
        }
        let (word, rest) = head(line);
        let arrow = || rest.split_once(" => ").unwrap_or_else(|| panic!("no arrow in `{line}`"));
        match word {
            ".name" => {
                for (name, value) in split(rest, ',').into_iter().map(head) {
                    self.names.insert(name.into(), value.into());
                }
            }
            ".macro" => self.macros.entry(arrow().0.into()).or_default().push(arrow().1.into()),
            ".each" => {
                let (values, body) = arrow();
                for value in split(values, ',').into_iter().flat_map(spelled_out) {
                    self.line(&body.replace("$_", &value));
                }
            }
            _ => split(line, ';').into_iter().for_each(|statement| self.statement(statement)),
        }
    }

    fn statement(&mut self, statement: &str) {
        let (word, rest) = head(statement);
        if word.ends_with(':') && !rest.is_empty() {
            self.statements.push(word.into());
            return self.statement(rest);
        }
        let Some(lines) = self.macros.get(word).cloned() else {
            return self.statements.push(self.with_names(statement));
        };
        for line in lines {
            let mut line = line.replace("$*", rest);
            for (place, argument) in (1..).zip(split(rest, ',')) {
                // Braces keep several statements or sub-opcodes together as one argument.
                let bare = argument.strip_prefix('{').and_then(|it| it.strip_suffix('}'));
                line = line.replace(&format!("${place}"), bare.unwrap_or(argument));
            }
            self.line(&line);
        }
    }

    fn with_names(&self, statement: &str) -> String {
        let is_boundary = |character: char| !character.is_alphanumeric() && character != '_';
        let pieces = statement.split_inclusive(is_boundary).flat_map(|piece| {
            let word = piece.trim_end_matches(is_boundary);
            [self.names.get(word).map_or(word, String::as_str), &piece[word.len()..]]
        });
        pieces.collect()
    }
}

/// `3..5` stands for 3 and 4.
fn spelled_out(value: &str) -> Vec<String> {
    match value.split_once("..") {
        Some((first, end)) => (number(first)..number(end)).map(|it| it.to_string()).collect(),
        None => vec![value.into()],
    }
}
