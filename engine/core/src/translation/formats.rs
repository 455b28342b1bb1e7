//! Texts with `printf` fields, which are recognised after a script has filled them in.

use super::{Translation, padded_like};
use regex_lite::{Captures, Regex};
use std::sync::LazyLock;

/// `%%`, or a field: its place among the fields if that is given, its width, and its letter.
static FIELD: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"%%|%(?:([1-9])\$)?[-=]?[0-9]*([duxcs])").expect("the pattern is valid")
});

/// The entries of a translation that have fields.
#[derive(Debug)]
pub struct Formats(Vec<Format>);

#[derive(Debug)]
struct Format {
    /// A word that every filled-in text has, to spare most of them the pattern.
    word: String,
    pattern: Regex,
    translated: String,
}

impl Formats {
    pub fn of(translation: &Translation) -> Self {
        let has_fields = |(text, _): &(&String, _)| FIELD.is_match(text) && has_words(text);
        let mut entries = Vec::from_iter(translation.texts.iter().filter(has_fields));
        // The most exacting pattern is tried first.
        entries.sort_by_cached_key(|(text, _)| usize::MAX - FIELD.replace_all(text, "").len());
        let format = |(text, translated): (&String, &String)| {
            let words = FIELD.split(text).flat_map(str::split_whitespace);
            let word = words.max_by_key(|word| word.len())?.into();
            Some(Format { word, pattern: pattern(text)?, translated: translated.clone() })
        };
        Self(entries.into_iter().filter_map(format).collect())
    }

    /// The translation of a filled-in text. What its fields hold is translated too.
    pub fn translate(&self, translation: &Translation, text: &str) -> Option<String> {
        let mut likely = self.0.iter().filter(|format| text.contains(&format.word));
        let (format, values) =
            likely.find_map(|it| Some((it, it.pattern.captures(text.trim())?)))?;
        let mut next = 0;
        let filled = FIELD.replace_all(&format.translated, |field: &Captures| {
            if field.get(2).is_none() {
                return "%".into();
            }
            next += 1;
            let place = field.get(1).and_then(|it| it.as_str().parse().ok()).unwrap_or(next);
            let value = values.get(place).map_or("", |value| value.as_str());
            translation.translate(value).unwrap_or_else(|| value.into())
        });
        Some(padded_like(text, &filled))
    }
}

/// `None` for a text that is too long to be one.
fn pattern(text: &str) -> Option<Regex> {
    // An empty field at either end takes the space beside it away.
    let literal = |text: &str| Vec::from_iter(text.split(' ').map(regex_lite::escape)).join(" ?");
    let (mut pattern, mut done) = (String::from("(?s)^"), 0);
    for field in FIELD.captures_iter(text) {
        let whole = field.get(0)?;
        pattern += &literal(&text[done..whole.start()]);
        pattern += match field.get(2).map(|letter| letter.as_str()) {
            None => "%",
            Some("s") => "(.*?)",
            Some("c") => "( *.? *?)",
            Some("x") => "( *[0-9a-f]+ *?)",
            Some(_) => "( *-?[0-9]+ *?)",
        };
        done = whole.end();
    }
    Regex::new(&format!("{pattern}{}$", literal(&text[done..]))).ok()
}

/// Whether a text has letters besides those of its fields.
pub(super) fn has_words(text: &str) -> bool {
    FIELD.split(text).any(|part| part.contains(char::is_alphabetic))
}

pub(super) fn field_count(text: &str) -> usize {
    FIELD.captures_iter(text).filter(|field| field.get(2).is_some()).count()
}
