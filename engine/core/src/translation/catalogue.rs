//! All that a game says, and the PO file that a translator starts from.

use super::{formats, po};
use crate::Result;
use ferrocat_po::{Header, MsgStr, PoFile, PoItem, SerializeOptions};
use std::collections::BTreeMap;
use std::fmt::Display;

/// Of the places where one text is used, so many are listed.
const MOST_PLACES: usize = 8;

/// Each text once, in the order in which the game's files first have it.
#[derive(Debug, Default)]
pub struct Catalogue {
    entries: Vec<Entry>,
    positions: BTreeMap<String, usize>,
}

#[derive(Debug)]
struct Entry {
    text: String,
    places: Vec<String>,
}

impl Catalogue {
    /// Notes a text, unless it has no words. `place` is the file that `extract` shows it in.
    pub fn add(&mut self, place: impl Display, text: &str) {
        let text = text.trim();
        if text.chars().nth(1).is_none() || !formats::has_words(text) {
            return;
        }
        let position = *self.positions.entry(text.into()).or_insert(self.entries.len());
        if position == self.entries.len() {
            self.entries.push(Entry { text: text.into(), places: Vec::new() });
        }
        let place = place.to_string().replace(|c: char| c.is_whitespace() || c.is_control(), "_");
        let places = &mut self.entries[position].places;
        if places.len() < MOST_PLACES && !places.contains(&place) {
            places.push(place);
        }
    }

    pub fn texts(&self) -> impl ExactSizeIterator<Item = &str> {
        self.entries.iter().map(|entry| entry.text.as_str())
    }

    pub fn contains(&self, text: &str) -> bool {
        self.positions.contains_key(text)
    }

    /// A PO file of these texts. Of an `earlier` one it keeps the header, translations and
    /// comments; those of texts that the game no longer has become obsolete entries.
    pub fn to_po(&self, title: &str, earlier: Option<&str>) -> Result<String> {
        let mut file = earlier.map(po::parse).transpose()?.unwrap_or_default();
        if file.headers.is_empty() {
            file.headers = headers(title);
        }
        let (mut known, mut obsolete) = (BTreeMap::new(), Vec::new());
        for item in std::mem::take(&mut file.items) {
            let text = po::text_of(&item);
            if self.contains(&text) && !known.contains_key(&text) {
                known.insert(text, item);
            } else if item.msgstr.iter().any(|it| !it.is_empty()) || !item.comments.is_empty() {
                obsolete.push(PoItem { obsolete: true, references: Default::default(), ..item });
            }
        }
        for Entry { text, places } in &self.entries {
            let empty = || PoItem { msgstr: MsgStr::Singular(String::new()), ..PoItem::default() };
            file.items.push(PoItem {
                msgid: po::with_pictures(text),
                references: places.iter().cloned().collect(),
                obsolete: false,
                ..known.remove(text).unwrap_or_else(empty)
            });
        }
        file.items.extend(obsolete);
        Ok(written(&file))
    }
}

fn headers(title: &str) -> Vec<Header> {
    let title = title.replace(char::is_control, " ");
    let headers = [
        ("Project-Id-Version", title.as_str()),
        ("Language", ""),
        ("MIME-Version", "1.0"),
        ("Content-Type", "text/plain; charset=UTF-8"),
        ("Content-Transfer-Encoding", "8bit"),
    ];
    headers.map(|(key, value)| Header { key: key.into(), value: value.into() }).into()
}

/// Long lines stay whole, so that a search for a sentence finds it.
fn written(file: &PoFile) -> String {
    ferrocat_po::stringify_po(file, &SerializeOptions::default().with_fold_length(0))
}
