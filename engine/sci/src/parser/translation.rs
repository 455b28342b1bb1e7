//! What fan translations add to the parser: their own capitals, and Hebrew's prefixes.

use super::words::{Reading, Words, class};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Translation {
    #[default]
    None,
    /// In code page 866.
    Russian,
    /// In code page 1255.
    Hebrew,
}

const HE: u8 = 0xE4;
const YOD: u8 = 0xE9;
const TAV: u8 = 0xFA;

/// Letters that stand for a word when they are joined to the front of another.
const HEBREW_PREFIXES: [(u8, &[u8]); 5] = [
    (0xE1, b"1hebrew1prefix1bet"),
    (HE, b"the"),
    (0xE5, b"and"),
    (0xEC, b"1hebrew1prefix1lamed"),
    (0xEE, b"1hebrew1prefix1mem"),
];

impl Translation {
    pub fn lower(self, letter: u8) -> u8 {
        if self == Self::Russian {
            return match letter {
                0x80..=0x8F => letter + 0x20,
                0x90..=0x9F => letter + 0x50,
                0xF0 | 0xF1 => 0xA5,
                0xF2 | 0xF4 | 0xF6 => letter + 1,
                _ => letter.to_ascii_lowercase(),
            };
        }
        match letter {
            0x80 => 0x87,
            0x8E => 0x84,
            0x8F => 0x86,
            0x90 => 0x82,
            0x92 => 0x91,
            0x99 => 0x94,
            0x9A => 0x81,
            0xA5 => 0xA4,
            _ => letter.to_ascii_lowercase(),
        }
    }

    /// The one or two words that an unknown word can be taken for.
    pub fn guess(self, words: &Words, word: &[u8]) -> Option<Vec<Vec<Reading>>> {
        if self != Self::Hebrew || word.len() < 2 {
            return None;
        }
        hebrew_prefix(words, word).or_else(|| Some(vec![hebrew_imperative(words, word)?]))
    }
}

fn look_up_as(words: &Words, word: &[u8], class: u16) -> Option<Vec<Reading>> {
    words.look_up(word).filter(|readings| readings[0].class & class != 0)
}

fn hebrew_prefix(words: &Words, word: &[u8]) -> Option<Vec<Vec<Reading>>> {
    let (_, prefix) = HEBREW_PREFIXES.iter().find(|(letter, _)| *letter == word[0])?;
    let rest = look_up_as(words, &word[1..], class::NOUN | class::PREPOSITION)?;
    Some(words.look_up(prefix).into_iter().chain([rest]).collect())
}

/// Players give orders in the future tense, and the list has the imperative.
fn hebrew_imperative(words: &Words, word: &[u8]) -> Option<Vec<Reading>> {
    let with_he = |rest: &[u8]| [&[HE], rest].concat();
    let mut forms = Vec::new();
    if let [TAV, rest @ ..] = word {
        forms.push(rest.to_vec());
        if let [YOD, second, third] = *rest {
            forms.push(vec![second, third]);
        }
        forms.push(with_he(rest));
        if let [middle @ .., YOD, last] = rest {
            forms.push(with_he(&[middle, &[*last]].concat()));
        }
    }
    if let [HE | TAV, YOD, rest @ ..] = word {
        forms.push(with_he(rest));
    }
    forms.iter().find_map(|form| look_up_as(words, form, class::IMPERATIVE))
}
