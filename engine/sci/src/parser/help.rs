//! Help for a player who types: completion, respelling, and sentences for a script's specs.

use super::said::{Token, tokens};
use super::words::group;
use super::{Parser, Spec, Vocabulary};
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

/// From this many letters on, a word may have two slips and not just one.
const LONG_WORD: usize = 6;
/// What is tried before an indirect object, after the spec's own preposition.
const PREPOSITIONS: [&str; 5] = ["to", "with", "on", "in", "about"];

/// The bytes of each spec in a script's block of them.
pub fn specs_in(mut block: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let length = |token: &Token| if matches!(token, Token::Group(_)) { 2 } else { 1 };
        let length: usize = tokens(block.iter().copied())?.iter().map(length).sum();
        block.split_off(..length + 1)
    })
}

/// The groups that a spec names.
pub fn groups_of(spec: &[u8]) -> impl Iterator<Item = u16> {
    tokens(spec.iter().copied()).into_iter().flatten().filter_map(|token| match token {
        Token::Group(group) => Some(group),
        Token::Sign(_) => None,
    })
}

/// A verb or an object, as a spec first offers it.
#[derive(Clone, Default)]
struct Part {
    head: Option<u16>,
    modifiers: Vec<u16>,
}

/// The verb and the two objects, with the first of each choice and nothing that is optional.
fn parts_of(spec: &[u8]) -> [Part; 3] {
    let mut parts = <[Part; 3]>::default();
    let (mut at, mut brackets, mut before) = (0, 0, 0);
    for token in tokens(spec.iter().copied()).unwrap_or_default() {
        match token {
            Token::Sign(b'[') => brackets += 1,
            Token::Sign(b']') => brackets -= 1,
            Token::Sign(b'(' | b')') => {}
            Token::Sign(sign) => {
                at = (at + usize::from(sign == b'/')).min(2);
                before = sign;
            }
            Token::Group(_) if brackets > 0 || before == b',' => {}
            Token::Group(group::NUMBER..) => {}
            Token::Group(group) if before == b'<' => parts[at].modifiers.push(group),
            Token::Group(group) => _ = parts[at].head.get_or_insert(group),
        }
    }
    parts
}

impl Vocabulary {
    /// The words that can be typed, each with its first group.
    fn typable(&self) -> impl Iterator<Item = (&[u8], u16)> {
        let words = self.words.listed().filter_map(|(word, it)| Some((word, it.first()?.group)));
        words.filter(|(word, group)| {
            let is_letter = |byte: &u8| byte.is_ascii_alphanumeric() || !byte.is_ascii();
            *group < group::NUMBER && !word.is_empty() && word.iter().all(is_letter)
        })
    }

    /// One word of each group that begins so. Those that some script asks for come first.
    pub fn completions(&self, start: &[u8], live: &BTreeSet<u16>) -> Vec<&[u8]> {
        let mut words: Vec<_> =
            self.typable().filter(|(word, _)| word.starts_with(start)).collect();
        words.sort_by_key(|(word, group)| (!live.contains(group), word.len()));
        let mut seen = BTreeSet::new();
        words.into_iter().filter(|(_, group)| seen.insert(*group)).map(|(word, _)| word).collect()
    }

    /// The sentence with each unknown word replaced by a near one, if it has any and all have one.
    pub fn respelt(&self, sentence: &[u8], live: &BTreeSet<u16>) -> Option<Vec<u8>> {
        self.words.read(sentence).err()?;
        let fix = |typed: &[u8]| match self.words.read(typed) {
            Ok(_) => Some(typed.to_vec()),
            Err(unknown) => self.nearest(&unknown, live).or_else(|| self.as_two_words(&unknown)),
        };
        let words: Option<Vec<_>> = sentence.split(|&byte| byte == b' ').map(fix).collect();
        Some(words?.join(&b' '))
    }

    fn nearest(&self, unknown: &[u8], live: &BTreeSet<u16>) -> Option<Vec<u8>> {
        let most = if unknown.len() >= LONG_WORD { 2 } else { 1 };
        let rated = self.typable().map(|(word, group)| {
            (strsim::generic_damerau_levenshtein(word, unknown), !live.contains(&group), word)
        });
        rated.min().filter(|(slips, ..)| *slips <= most).map(|(.., word)| word.to_vec())
    }

    fn as_two_words(&self, unknown: &[u8]) -> Option<Vec<u8>> {
        let mut halves = (2..unknown.len().saturating_sub(1)).map(|at| unknown.split_at(at));
        let is_known = |word| self.words.look_up(word).is_some();
        let (first, second) = halves.find(|(first, second)| is_known(first) && is_known(second))?;
        Some([first, second].join(&b' '))
    }

    /// For each group, the word of it that is most often in `text`, or else the shortest.
    pub fn usual_words(&self, text: &[u8]) -> BTreeMap<u16, &[u8]> {
        let text = text.to_ascii_lowercase();
        let mut counts = BTreeMap::<&[u8], usize>::new();
        for word in text.split(|byte| !byte.is_ascii_alphabetic()).filter(|it| it.len() > 2) {
            *counts.entry(word).or_default() += 1;
        }
        let mut words: Vec<_> = self.typable().collect();
        // Of a group's words the last is kept. Abbreviations are the worst.
        words.sort_by_key(|(word, _)| {
            (counts.get(word).copied(), word.len() > 2, Reverse(word.len()))
        });
        words.into_iter().map(|(word, group)| (group, word)).collect()
    }
}

impl Parser {
    /// A sentence for each spec of a block for which one is found. A spec that lacks a verb goes on
    /// from the last one that left the sentence open.
    pub fn sentences_for(
        &self,
        vocabulary: &Vocabulary,
        block: &[u8],
        names: &BTreeMap<u16, &[u8]>,
    ) -> Vec<Vec<u8>> {
        let mut open = <[Part; 3]>::default();
        let mut sentences = Vec::new();
        for bytes in specs_in(block) {
            let Some(spec) = Spec::read(bytes.iter().copied()) else { continue };
            let mut parts = parts_of(bytes);
            if parts[0].head.is_none() {
                for (part, earlier) in parts.iter_mut().zip(&open) {
                    part.head = part.head.or(earlier.head);
                }
            }
            if !spec.claims {
                open = parts;
                continue;
            }
            sentences.extend(wordings(&parts, names).into_iter().find(|sentence| {
                let mut trial = self.clone();
                trial.parse(vocabulary, sentence).is_ok() && trial.matches(&spec)
            }));
        }
        sentences
    }
}

/// The orders in which the parts might be said, likeliest first.
fn wordings(parts: &[Part; 3], names: &BTreeMap<u16, &[u8]>) -> Vec<Vec<u8>> {
    let words = |groups: &[u16]| -> Vec<&[u8]> {
        groups.iter().filter_map(|group| names.get(group).copied()).collect()
    };
    let noun = |part: &Part| [words(&part.modifiers), words(part.head.as_slice())].concat();
    let (verb, adverbs) = (words(parts[0].head.as_slice()), words(&parts[0].modifiers));
    let (direct, indirect) = (noun(&parts[1]), noun(&parts[2]));
    let mut orders = vec![
        [&verb[..], &direct, &adverbs, &indirect].concat(),
        [&adverbs[..], &verb, &direct, &indirect].concat(),
    ];
    if indirect.is_empty() {
        orders.insert(0, [&verb[..], &adverbs, &direct].concat());
    } else {
        let linked = PREPOSITIONS
            .map(|link| [&verb[..], &adverbs, &direct, &[link.as_bytes()], &indirect].concat());
        let at = usize::from(!adverbs.is_empty());
        orders.splice(at..at, linked);
    }
    orders.iter().map(|words| words.join(&b' ')).collect()
}
