//! The text of one question, gathered from its archive.

use super::format::Tag;
use super::format::header::{Header, flag, format, kind};
use super::format::text::{self, Charset, Words};
use super::library::{Key, Source};
use serde::Serialize;
use wayfarer_core::vfs::Srf;
use wayfarer_core::{Error, Result};

/// The id of a Gibberish Question's and a Jack Attack's resources, and of every `Wrds`.
const USUAL_ID: i32 = 128;

/// Each kind of question fills the fields that it has.
#[derive(Clone, Debug, Serialize)]
pub struct Question {
    #[serde(skip)]
    pub header: Header,
    #[serde(skip)]
    floor: u8,
    pub title: String,
    /// The titles of the other two categories, when all three must lead to this question.
    pub other_titles: Vec<String>,
    /// The question, Gibberish phrase or DisOrDat subject.
    pub text: String,
    /// Where a telephone question's call goes, and to whom.
    pub call: Vec<String>,
    /// Four choices, or the labels of a DisOrDat or ThreeWay.
    pub choices: Vec<String>,
    /// A Whatshisname's clues or a Gibberish Question's hints.
    pub clues: Vec<String>,
    pub answer: String,
    #[serde(rename = "spellings")]
    pub words: Words,
    /// Three wrong answers that have their own responses; an unused one is empty.
    pub wrong: Vec<String>,
    /// What is to be sorted, or a Jack Attack's roots.
    pub items: Vec<String>,
    /// The label of each item, from 1; in a DisOrDat, 3 is both.
    pub key: Vec<u8>,
    pub matches: Vec<String>,
    pub decoys: Vec<String>,
}

impl Question {
    pub fn read(header: &Header, floor: u8, srf: &Srf, charset: Charset) -> Result<Self> {
        let mut question = Self {
            header: header.clone(),
            floor,
            title: header.title.clone(),
            other_titles: Vec::new(),
            text: String::new(),
            call: Vec::new(),
            choices: Vec::new(),
            clues: Vec::new(),
            answer: String::new(),
            words: Vec::new(),
            wrong: Vec::new(),
            items: Vec::new(),
            key: Vec::new(),
            matches: Vec::new(),
            decoys: Vec::new(),
        };
        let archive = Texts { srf, charset };
        match header.kind {
            kind::GIBBERISH => question.read_gibberish(archive)?,
            kind::DIS_OR_DAT | kind::THREE_WAY => question.read_sorting(archive)?,
            kind::JACK_ATTACK => question.read_attack(archive)?,
            kind::STANDARD | kind::FIBER_OPTIC | kind::CELEBRITY => {
                question.read_standard(archive)?
            }
            other => return Err(archive.fault(format!("questions of kind {other} are not known"))),
        }
        Ok(question)
    }

    fn read_standard(&mut self, archive: Texts) -> Result<()> {
        let optional = |ids: std::ops::RangeInclusive<i32>| ids.map(|id| archive.string(id).ok());
        self.title = archive.string(1).unwrap_or(self.title.clone());
        self.other_titles = optional(18..=19).flatten().collect();
        let format = if self.header.is_call() { format::CHOICES } else { self.header.format };
        if format == format::WHATSHISNAME {
            self.clues = (7..=10).map(|id| archive.string(id)).collect::<Result<_>>()?;
        } else {
            self.text = archive.string(2)?;
        }
        if matches!(format, format::BLANK | format::WHATSHISNAME) {
            self.answer = archive.string(3)?;
            self.wrong = optional(4..=6).map(Option::unwrap_or_default).collect();
            self.words = archive.words(&self.answer)?;
            return Ok(());
        }
        if self.header.is_call() {
            self.call = optional(7..=9).flatten().collect();
        }
        self.choices = (3..=6).map(|id| archive.string(id)).collect::<Result<_>>()?;
        let number = self.header.answer;
        let answer = self.choices.get(usize::from(number).wrapping_sub(1)).cloned();
        self.answer = answer
            .ok_or_else(|| archive.fault(format!("the right choice is {number}, not 1 to 4")))?;
        // Only quizzes that Wayfarer builds list other ways to type a choice.
        if archive.srf.contains(*b"Wrds", USUAL_ID) {
            self.words = archive.words(&self.answer)?;
        }
        Ok(())
    }

    fn read_gibberish(&mut self, archive: Texts) -> Result<()> {
        let string =
            |tag: &[u8; 4]| archive.read(tag, USUAL_ID, |bytes| Ok(archive.charset.string(bytes)));
        self.title = string(b"Gory").unwrap_or(self.title.clone());
        self.text = string(b"Gibr")?;
        self.clues = [b"Hnt1", b"Hnt2", b"Hnt3"].map(string).into_iter().collect::<Result<_>>()?;
        self.answer = string(b"Ansr")?;
        self.words = archive.words(&self.answer)?;
        Ok(())
    }

    fn read_sorting(&mut self, archive: Texts) -> Result<()> {
        let (list, labels) = if self.header.kind == kind::THREE_WAY { (2, 3) } else { (3, 2) };
        self.text = archive.string(2).unwrap_or_default();
        self.choices =
            archive.read(b"STR#", list, |bytes| archive.charset.counted_strings(bytes))?;
        self.key = archive.read(b"ANS#", list + 1, text::read_answers)?;
        self.choices.truncate(labels + 7);
        self.key.truncate(7);
        self.items = self.choices.split_off(labels.min(self.choices.len()));
        let answers = self.key.iter().filter(|answer| (1..=3).contains(*answer)).count();
        if (self.items.len(), answers) != (7, 7) {
            return Err(
                archive.fault(format!("it needs {labels} labels, 7 items and 7 answers of 1 to 3"))
            );
        }
        Ok(())
    }

    fn read_attack(&mut self, archive: Texts) -> Result<()> {
        let list = |tag| archive.read(tag, USUAL_ID, |bytes| Ok(archive.charset.strings(bytes)));
        (self.items, self.matches, self.decoys) = (list(b"Root")?, list(b"Mtch")?, list(b"Dcoy")?);
        self.items.truncate(7);
        self.matches.truncate(7);
        if (self.items.len(), self.matches.len()) != (7, 7) {
            return Err(archive.fault("it needs 7 roots and 7 matches".into()));
        }
        Ok(())
    }

    /// The header's facts and every text that the question has.
    pub fn to_json(&self) -> serde_json::Map<String, serde_json::Value> {
        use serde_json::{Value, json};
        let Value::Object(mut fields) = json!(self) else { return Default::default() };
        fields.retain(|_, value| *value != json!("") && *value != json!([]));
        let header = &self.header;
        fields.insert("name".into(), json!(header.name.to_string()));
        fields.insert("kind".into(), json!(header.kind_name()));
        fields.insert("level".into(), json!(header.level));
        for (field, link) in [("next", header.next), ("before", header.before)] {
            fields.extend(link.map(|name| (field.into(), json!(name.to_string()))));
        }
        fields
    }

    /// The address of a resource in this question's archive.
    pub fn key(&self, tag: Tag, id: i32) -> Key {
        Key { source: Source::Question(self.floor, self.header.name), tag, id }
    }

    /// Title 0 is its own.
    pub fn title_number(&self, number: u8) -> &str {
        self.other_titles.get(usize::from(number).wrapping_sub(1)).unwrap_or(&self.title)
    }

    pub fn is_gibberish(&self) -> bool {
        self.header.kind == kind::GIBBERISH
    }

    pub fn has_choices(&self) -> bool {
        self.choices.len() == 4
    }

    /// Whether a player may buzz before the choices are up, and type the answer.
    pub fn allows_early_buzz(&self) -> bool {
        !self.header.is_call() && self.header.flags & flag::HIDE == 0
    }

    pub fn offers_both(&self) -> bool {
        self.key.contains(&3)
    }

    /// The id of the host's response to the right answer.
    pub fn right_response(&self) -> i32 {
        if self.has_choices() { 6 + i32::from(self.header.answer) } else { 7 }
    }
}

#[derive(Clone, Copy)]
struct Texts<'a> {
    srf: &'a Srf,
    charset: Charset,
}

impl Texts<'_> {
    fn read<T>(self, tag: &[u8; 4], id: i32, parse: impl Fn(&[u8]) -> Result<T>) -> Result<T> {
        super::library::parse(self.srf, Tag(*tag), id, parse)
    }

    fn string(self, id: i32) -> Result<String> {
        self.read(&Tag::STRING.0, id, |bytes| Ok(self.charset.string(bytes)))
    }

    /// The table of spellings; without one, the answer is its own only spelling.
    fn words(self, answer: &str) -> Result<Words> {
        if !self.srf.contains(*b"Wrds", USUAL_ID) {
            return Ok(vec![vec![answer.into()]]);
        }
        self.read(b"Wrds", USUAL_ID, |bytes| self.charset.words(bytes))
    }

    fn fault(self, message: String) -> Error {
        Error::invalid(message).within(self.srf.name())
    }
}
