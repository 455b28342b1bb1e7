//! The word list and its suffixes, and how typed text becomes readings.

use super::translation::Translation;
use std::collections::BTreeMap;
use wayfarer_core::Result;
use wayfarer_core::bytes::Reader;

/// Parts of speech. Only these few mean anything outside a game's own grammar and suffixes.
pub(super) mod class {
    pub const PREPOSITION: u16 = 0x010;
    pub const PRONOUN: u16 = 0x080;
    pub const NOUN: u16 = 0x100;
    pub const IMPERATIVE: u16 = 0x800;
}

/// The groups whose meaning is fixed.
pub(super) mod group {
    /// A number that is not itself a word.
    pub const NUMBER: u16 = 0xFFD;
    pub const NOTHING: u16 = 0xFFE;
    pub const ANYTHING: u16 = 0xFFF;
}

/// Scripts are handed an unknown word in a buffer of 256 bytes.
pub const LONGEST_WORD: usize = 255;
const OLD_INDEX: usize = 2 * 26;
const NEW_INDEX: usize = 2 * 255;
const LAST_LETTER: u8 = 0x80;

/// One meaning of a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Reading {
    /// The parts of speech that it can be, as bits.
    pub class: u16,
    /// Words of one group are interchangeable, and scripts know only groups.
    pub group: u16,
}

/// What differs between interpreters and editions.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Dialect {
    /// From SCI01 on, a word can have several readings.
    pub several_readings: bool,
    /// All but the earliest interpreters take any number for a noun.
    pub numbers: bool,
    pub translation: Translation,
}

/// How a list stores its letters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    /// Seven bits each, the eighth marking the last.
    Old,
    /// Eight bits each, then a NUL.
    New,
    /// The old form with no index, for letters that all have the eighth bit.
    Russian,
}

impl Form {
    /// Some games keep a list of the new form under the old number; its index starts blank.
    pub fn of_first_set(list: &[u8]) -> Self {
        let blank = list.iter().take(OLD_INDEX).all(|&byte| byte == 0);
        if blank { Self::New } else { Self::Old }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Suffix {
    pub typed: Vec<u8>,
    pub new_class: u16,
    pub stem: Vec<u8>,
    pub class_mask: u16,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Words {
    dialect: Dialect,
    listed: BTreeMap<Vec<u8>, Vec<Reading>>,
    suffixes: Vec<Suffix>,
}

impl Words {
    pub fn new(dialect: Dialect) -> Self {
        Self { dialect, ..Self::default() }
    }

    /// Adds the words of a list. If it is cut short, those before the cut stay.
    pub fn add_list(&mut self, list: &[u8], form: Form) -> Result<()> {
        let mut reader = Reader::new(list);
        match form {
            Form::Old => reader.seek("the first word", OLD_INDEX)?,
            Form::New => reader.seek("the first word", NEW_INDEX)?,
            Form::Russian => {}
        }
        let mut word = Vec::new();
        while !reader.is_empty() {
            word.truncate(reader.u8("the length of a word's shared start")?.into());
            read_letters(&mut reader, form, &mut word)?;
            let [high, middle, low] = reader.array("a word's class and group")?.map(u16::from);
            let readings = self.listed.entry(word.clone()).or_default();
            if !self.dialect.several_readings && form != Form::Russian {
                readings.clear();
            }
            let class = high << 4 | middle >> 4;
            readings.push(Reading { class, group: (middle & 0xF) << 8 | low });
        }
        Ok(())
    }

    /// Adds suffixes up to the first record that is not one, which is how the list closes.
    pub fn add_suffixes(&mut self, list: &[u8]) {
        let mut reader = Reader::new(list);
        let mut half = || {
            let ending = reader.until_nul("an ending").ok()?.strip_prefix(b"*")?.to_vec();
            Some((ending, reader.u16_be("a class").ok()?))
        };
        while let Some(((typed, new_class), (stem, class_mask))) = half().zip(half()) {
            self.suffixes.push(Suffix { typed, new_class, stem, class_mask });
        }
    }

    /// Every word, in the order of their bytes.
    pub fn listed(&self) -> impl Iterator<Item = (&[u8], &[Reading])> {
        self.listed.iter().map(|(word, readings)| (&word[..], &readings[..]))
    }

    pub fn suffixes(&self) -> &[Suffix] {
        &self.suffixes
    }

    /// The readings of each word of `text`, or the first word that has none.
    pub fn read(&self, text: &[u8]) -> std::result::Result<Vec<Vec<Reading>>, Vec<u8>> {
        let translation = self.dialect.translation;
        let mut sentence = Vec::new();
        for typed in text.split(|&byte| byte == b' ') {
            let word: Vec<u8> = typed
                .iter()
                .filter(|&&byte| byte.is_ascii_alphanumeric() || !byte.is_ascii() || byte == b'-')
                .skip_while(|&&byte| byte == b'-')
                .take(LONGEST_WORD)
                .map(|&byte| translation.lower(byte))
                .collect();
            if word.is_empty() {
                continue;
            }
            match self.look_up(&word) {
                Some(readings) => sentence.push(readings),
                None => sentence.extend(translation.guess(self, &word).ok_or(word)?),
            }
        }
        Ok(sentence)
    }

    /// The readings of a word in lower case: at least one.
    pub fn look_up(&self, word: &[u8]) -> Option<Vec<Reading>> {
        let bare: Vec<u8> = word.iter().copied().filter(|&byte| byte != b'-').collect();
        if let Some(readings) = self.listed.get(&bare) {
            return Some(readings.clone());
        }
        let most = if self.dialect.several_readings { usize::MAX } else { 1 };
        let derived = self.suffixes.iter().flat_map(|suffix| self.derive(word, suffix));
        let derived: Vec<Reading> = derived.take(most).collect();
        if !derived.is_empty() {
            return Some(derived);
        }
        let is_number = !bare.is_empty() && bare.iter().all(u8::is_ascii_digit);
        (self.dialect.numbers && is_number)
            .then(|| vec![Reading { class: class::NOUN, group: group::NUMBER }])
    }

    /// The readings that `word` has as a listed word with this suffix.
    fn derive(&self, word: &[u8], suffix: &Suffix) -> impl Iterator<Item = Reading> {
        let stem = word.strip_suffix(&suffix.typed[..]).map(|root| [root, &suffix.stem].concat());
        let readings = stem.and_then(|stem| self.listed.get(&stem)).into_iter().flatten();
        readings
            .filter(|reading| reading.class & suffix.class_mask != 0)
            .map(|reading| Reading { class: suffix.new_class, group: reading.group })
    }
}

fn read_letters(reader: &mut Reader, form: Form, word: &mut Vec<u8>) -> Result<()> {
    if form == Form::New {
        word.extend(reader.until_nul("a word's letters")?);
        return Ok(());
    }
    loop {
        let byte = reader.u8("a word's letters")?;
        word.push(if form == Form::Russian { byte | LAST_LETTER } else { byte & !LAST_LETTER });
        if byte & LAST_LETTER != 0 {
            return Ok(());
        }
    }
}
