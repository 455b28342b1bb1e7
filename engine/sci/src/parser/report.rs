//! The vocabulary, sentences and said specs as text, for `extract` and the console.
//! Classes, groups, symbols and roles are hexadecimal, and letters beyond ASCII are escaped.

use super::grammar::Body;
use super::said::{self, END, FIRST_SIGN, SIGNS, Token};
use super::words::{Reading, group};
use super::{Parser, Refusal, Spec, Vocabularies, Vocabulary};
use wayfarer_core::{Error, Result};

impl Vocabularies {
    /// Every word, suffix and rule, one to a line.
    pub fn to_text(&self) -> String {
        self.all().map(Vocabulary::to_text).collect::<Vec<_>>().join("\n# The foreign language\n")
    }
}

impl Vocabulary {
    fn to_text(&self) -> String {
        let mut lines = vec!["# Words, each with its readings as class:group".to_owned()];
        for (word, readings) in self.words.listed() {
            lines.push(format!("{}\t{}", word.escape_ascii(), readings_text(readings)));
        }
        lines
            .push("# Suffixes: the typed ending and its class, the stem's and its mask".to_owned());
        for suffix in self.words.suffixes() {
            let (typed, stem) = (suffix.typed.escape_ascii(), suffix.stem.escape_ascii());
            let (class, mask) = (suffix.new_class, suffix.class_mask);
            lines.push(format!("*{typed}\t{class:03x}\t*{stem}\t{mask:03x}"));
        }
        lines.push(
            "# Rules: number, symbol, and a word's mask or phrases as role:symbol".to_owned(),
        );
        for rule in self.grammar.rules() {
            let body = match &rule.body {
                Body::Class(mask) => format!("class {mask:03x}"),
                Body::Group(mask) => format!("group {mask:03x}"),
                Body::Phrases(parts) => {
                    let parts = parts.iter().map(|p| format!("{:03x}:{:03x}", p.role, p.symbol));
                    parts.collect::<Vec<_>>().join(" ")
                }
            };
            lines.push(format!("{}\t{:03x}\t{body}", rule.number, rule.symbol));
        }
        lines.join("\n") + "\n"
    }

    /// A stored spec, with each group written as its shortest word. `None` if it has no end.
    pub fn spec_to_text(&self, bytes: impl IntoIterator<Item = u8>) -> Option<String> {
        let text = said::tokens(bytes)?.into_iter().map(|token| match token {
            Token::Sign(sign) => char::from(sign).to_string(),
            Token::Group(group::ANYTHING) => "*".to_owned(),
            Token::Group(group::NOTHING) => "!*".to_owned(),
            Token::Group(group) => self.name_of(group),
        });
        Some(text.collect())
    }

    fn name_of(&self, group: u16) -> String {
        let words = self.words.listed();
        let words = words.filter(|(_, readings)| readings.iter().any(|it| it.group == group));
        match words.min_by_key(|(word, _)| word.len()) {
            Some((word, _)) => word.escape_ascii().to_string(),
            None => format!("{{{group:03x}}}"),
        }
    }

    /// The bytes that a script would store for a spec such as `look[<at]/tree`.
    pub fn spec_from_text(&self, text: &[u8]) -> Result<Vec<u8>> {
        let sign = |byte: &u8| (FIRST_SIGN..).zip(SIGNS).find(|(_, sign)| *sign == byte);
        let mut bytes = Vec::new();
        for piece in text.split_inclusive(|byte| sign(byte).is_some()) {
            let closing = piece.last().and_then(sign).map(|(stored, _)| stored);
            let word = piece[..piece.len() - usize::from(closing.is_some())].trim_ascii();
            if !word.is_empty() {
                bytes.extend(self.group_of(word)?.to_be_bytes());
            }
            bytes.extend(closing);
        }
        bytes.push(END);
        Ok(bytes)
    }

    /// The group by which a spec would name a word.
    pub fn group_of(&self, word: &[u8]) -> Result<u16> {
        match word {
            b"*" => Ok(group::ANYTHING),
            b"!*" => Ok(group::NOTHING),
            _ => match self.words.look_up(&word.to_ascii_lowercase()) {
                Some(readings) => Ok(readings[0].group),
                None => Err(Error::not_found(unknown(word))),
            },
        }
    }
}

impl Parser {
    /// What the game would make of a sentence now: its readings and its tree, or why it has none.
    pub fn explain(&self, vocabulary: &Vocabulary, text: &[u8]) -> String {
        let sentence = match self.read(vocabulary, text) {
            Ok(sentence) => sentence,
            Err(refusal) => return refusal.to_text(),
        };
        let words: Vec<String> = sentence.iter().map(|word| readings_text(word)).collect();
        let tree = match vocabulary.grammar.parse(&sentence) {
            Some(tree) => format!("tree: {tree}"),
            None => Refusal::Syntax.to_text(),
        };
        format!("readings: {}\n{tree}", words.join(" "))
    }

    /// Whether a sentence would match a spec now, or why it has no tree.
    pub fn try_spec(&self, vocabulary: &Vocabulary, text: &[u8], spec: &[u8]) -> Result<String> {
        let spec = Spec::read(vocabulary.spec_from_text(spec)?)
            .ok_or_else(|| Error::invalid("the spec is malformed, and would never match"))?;
        let mut trial = self.clone();
        Ok(match trial.parse(vocabulary, text) {
            Ok(()) if trial.matches(&spec) => "match".to_owned(),
            Ok(()) => "no match".to_owned(),
            Err(refusal) => refusal.to_text(),
        })
    }
}

impl Refusal {
    fn to_text(&self) -> String {
        match self {
            Self::NoWords => "no words".to_owned(),
            Self::UnknownWord(word) => unknown(word),
            Self::Syntax => "syntax error".to_owned(),
        }
    }
}

fn unknown(word: &[u8]) -> String {
    format!("unknown word: {}", word.escape_ascii())
}

pub(super) fn readings_text(readings: &[Reading]) -> String {
    let each = readings.iter().map(|it| format!("{:03x}:{:03x}", it.class, it.group));
    each.collect::<Vec<_>>().join("|")
}
