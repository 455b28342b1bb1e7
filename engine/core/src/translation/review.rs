//! What a translator should know: how far a translation goes, and which letters cannot be shown.

use super::{Catalogue, Translation, formats};
use crate::game::Report;
use crate::text::CodePage;
use std::collections::BTreeMap;

/// So many letters are named in one message.
const MOST_LETTERS: usize = 70;

/// Messages about the letters of a translation that a game's fonts lack.
#[derive(Debug, Default)]
pub struct Gaps {
    /// About those that no font has.
    pub certain: Option<String>,
    /// About those that only some fonts lack, which may never have to show them.
    pub possible: Vec<String>,
}

impl Gaps {
    /// What the player is told as the game starts.
    pub fn warning(self) -> Option<String> {
        self.certain.or(self.possible.into_iter().next())
    }
}

impl Translation {
    /// `fonts` are names, each with whether that font has a letter. `page` is theirs, if they
    /// are bitmap fonts.
    pub fn gaps<F: Fn(char) -> bool>(&self, page: Option<CodePage>, fonts: &[(String, F)]) -> Gaps {
        let (certain, others): (Vec<char>, Vec<char>) =
            self.letters().into_iter().partition(|&it| !fonts.iter().any(|(_, has)| has(it)));
        let mut by_letters = BTreeMap::<Vec<char>, Vec<&str>>::new();
        for (name, has) in fonts {
            let lacking = Vec::from_iter(others.iter().copied().filter(|&it| !has(it)));
            if !lacking.is_empty() {
                by_letters.entry(lacking).or_default().push(name);
            }
        }
        let message = |letters: &[char], fonts: &str| {
            let mut named = Vec::from_iter(letters.iter().take(MOST_LETTERS).map(char::to_string));
            named.extend((letters.len() > MOST_LETTERS).then(|| "and more".into()));
            let page = page.map(|it| format!(" (code page {})", it.number())).unwrap_or_default();
            format!("{}: letters missing from {fonts}{page}: {}", self.file, named.join(" "))
        };
        Gaps {
            certain: (!certain.is_empty()).then(|| message(&certain, "every font of the game")),
            possible: by_letters.iter().map(|(it, fonts)| message(it, &fonts.join(", "))).collect(),
        }
    }

    /// Adds to the report of `check`, which holds none of the texts.
    pub fn review(&self, game: &Catalogue, gaps: Gaps, report: &mut Report) {
        let done = game.texts().filter(|text| self.texts.contains_key(*text)).count();
        let (file, all, stray) = (&self.file, game.texts().len(), self.texts.len() - done);
        report.notes.push(format!("{file}: {done} of the game's {all} texts are translated"));
        if stray > 0 {
            report
                .notes
                .push(format!("{file}: entries whose msgid the game does not have: {stray}"));
        }
        let is_uneven = |(text, translated): &(&String, &String)| {
            formats::field_count(text) != formats::field_count(translated)
        };
        let uneven = self.texts.iter().filter(is_uneven).count();
        if uneven > 0 {
            report.notes.push(format!("{file}: entries that add or lose a % field: {uneven}"));
        }
        report.notes.extend(gaps.possible);
        report.faults.extend(gaps.certain);
    }
}
