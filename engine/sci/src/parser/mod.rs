//! The text parser: typed text becomes readings of words, those become one tree, and scripts test
//! that tree against said specs. [`Vocabulary`] is the game's data, and [`Parser`] is the state.

mod alternatives;
mod babble;
mod grammar;
mod help;
mod report;
mod said;
#[cfg(test)]
mod tests;
mod translation;
mod tree;
mod vocabulary;
mod words;

pub use help::{groups_of, specs_in};
pub use said::Spec;
pub use vocabulary::{Vocabularies, Vocabulary};
pub use words::LONGEST_WORD;

use serde::{Deserialize, Serialize};
use std::sync::Arc;
use tree::Tree;
use words::{Reading, class};

/// Why a sentence has no tree.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Refusal {
    NoWords,
    /// The first word that has no reading, in lower case and without punctuation.
    UnknownWord(Vec<u8>),
    Syntax,
}

/// What the parser remembers between calls.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Parser {
    /// Pairs of groups, from and to, applied in order.
    synonyms: Arc<Vec<(u16, u16)>>,
    /// The group that a pronoun stands for: that of the latest direct object.
    referent: Option<u16>,
    tree: Option<Arc<Tree>>,
}

impl Parser {
    /// Replaces the tree by that of `text`, or by none.
    pub fn parse(&mut self, vocabulary: &Vocabulary, text: &[u8]) -> Result<(), Refusal> {
        self.tree = None;
        let sentence = self.read(vocabulary, text)?;
        let tree = vocabulary.grammar.parse(&sentence).ok_or(Refusal::Syntax)?;
        self.referent = tree.direct_object().or(self.referent);
        self.tree = Some(Arc::new(tree));
        Ok(())
    }

    /// Whether there is a tree, and it says what `spec` asks for.
    pub fn matches(&self, spec: &Spec) -> bool {
        self.tree.as_ref().is_some_and(|tree| spec.matches(tree))
    }

    pub fn set_synonyms(&mut self, synonyms: Vec<(u16, u16)>) {
        self.synonyms = Arc::new(synonyms);
    }

    /// A game's own save keeps the synonyms and the referent, but not the sentence.
    pub fn forget_sentence(&mut self) {
        self.tree = None;
    }

    /// The readings of each word, as the grammar is to see them.
    fn read(&self, vocabulary: &Vocabulary, text: &[u8]) -> Result<Vec<Vec<Reading>>, Refusal> {
        let mut sentence = vocabulary.words.read(text).map_err(Refusal::UnknownWord)?;
        if sentence.is_empty() {
            return Err(Refusal::NoWords);
        }
        for reading in sentence.iter_mut().flatten() {
            for &(from, to) in self.synonyms.iter() {
                if reading.group == from {
                    reading.group = to;
                }
            }
            if let Some(group) = self.referent
                && reading.class & class::PRONOUN != 0
            {
                *reading = Reading { class: class::NOUN, group };
            }
        }
        Ok(sentence)
    }
}
