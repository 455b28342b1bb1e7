//! Which resources make up a game's vocabulary, and their loading.

use super::alternatives::Alternatives;
use super::grammar::Grammar;
use super::translation::Translation;
use super::words::{Dialect, Form, Words};
use crate::resource::{Kind, Resources, Version};
use std::sync::Arc;

/// The numbers of the vocab resources for words, grammar and suffixes.
const FIRST_SET: [u16; 3] = [0, 900, 901];
const SECOND_SET: [u16; 3] = [900, 901, 902];
/// What is added to each number for the foreign language.
const FOREIGN: u16 = 10;
const RUSSIAN_WORDS: u16 = 1;
const ALTERNATIVES: u16 = 913;

/// The words and rules of one language.
#[derive(Clone, Debug)]
pub struct Vocabulary {
    pub(super) words: Words,
    pub(super) grammar: Grammar,
}

/// All of the parser's data.
#[derive(Clone, Debug)]
pub struct Vocabularies {
    base: Vocabulary,
    foreign: Option<Vocabulary>,
    pub alternatives: Alternatives,
    /// What had to be left out, each naming its resource.
    pub problems: Vec<String>,
}

impl Vocabularies {
    /// `None` if the game has no parser.
    pub fn load(resources: &Resources) -> Option<Self> {
        let version = resources.version();
        // Of later games only multilingual editions parse, and they keep the first set.
        if version > Version::Sci1Ega && !resources.has(Kind::Vocab, FIRST_SET[0]) {
            return None;
        }
        let translation = match &resources.edition().language[..] {
            "ru" => Translation::Russian,
            "he" => Translation::Hebrew,
            _ => Translation::None,
        };
        let dialect = Dialect {
            several_readings: version >= Version::Sci01,
            numbers: version > Version::Sci0Early,
            translation,
        };
        Self::read(dialect, &|number| resources.get(Kind::Vocab, number).ok())
    }

    pub(super) fn read(dialect: Dialect, get: &dyn Fn(u16) -> Option<Arc<[u8]>>) -> Option<Self> {
        let set = if get(FIRST_SET[0]).is_some() { FIRST_SET } else { SECOND_SET };
        let mut problems = Vec::new();
        let base = Vocabulary::read(set, dialect, get, &mut problems)?;
        let foreign_set =
            set.map(|base| if get(base + FOREIGN).is_some() { base + FOREIGN } else { base });
        let foreign = (foreign_set != set)
            .then(|| Vocabulary::read(foreign_set, dialect, get, &mut problems))
            .flatten();
        let alternatives = Alternatives::read(&get(ALTERNATIVES).unwrap_or_default());
        Some(Self { base, foreign, alternatives, problems })
    }

    /// The vocabulary for a value of the game object's `parseLang`.
    pub fn for_language(&self, parse_language: u16) -> &Vocabulary {
        self.foreign.as_ref().filter(|_| parse_language > 1).unwrap_or(&self.base)
    }

    pub(super) fn all(&self) -> impl Iterator<Item = &Vocabulary> {
        [&self.base].into_iter().chain(&self.foreign)
    }
}

impl Vocabulary {
    fn read(
        [list_number, grammar_number, suffixes_number]: [u16; 3],
        dialect: Dialect,
        get: &dyn Fn(u16) -> Option<Arc<[u8]>>,
        problems: &mut Vec<String>,
    ) -> Option<Self> {
        let list = get(list_number)?;
        let form = if list_number < SECOND_SET[0] { Form::of_first_set(&list) } else { Form::New };
        let russian = get(RUSSIAN_WORDS).filter(|_| dialect.translation == Translation::Russian);
        let russian = russian.map(|list| (RUSSIAN_WORDS, list, Form::Russian));
        let mut words = Words::new(dialect);
        for (number, list, form) in [(list_number, list, form)].into_iter().chain(russian) {
            if let Err(error) = words.add_list(&list, form) {
                problems.push(format!("vocab {number}: {error}"));
            }
        }
        words.add_suffixes(&get(suffixes_number).unwrap_or_default());

        let mut flaws = Vec::new();
        let grammar = Grammar::read(&get(grammar_number).unwrap_or_default(), &mut flaws);
        if grammar.rules().is_empty() {
            flaws.push("there is no grammar, so no sentence can be understood".to_owned());
        }
        problems.extend(flaws.iter().map(|flaw| format!("vocab {grammar_number}: {flaw}")));
        Some(Self { words, grammar })
    }
}
