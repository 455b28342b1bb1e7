//! `qhdr`: what the game knows of a question before it opens the question's archive.

use super::text::{self, Charset};
use serde::{Deserialize, Serialize};
use std::fmt;
use wayfarer_core::bytes::Reader;
use wayfarer_core::{Error, Result};

/// A question's name of three characters, which is also the stem of its archive.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Name([u8; 3]);

impl Name {
    /// Three ASCII letters or digits, in any case.
    pub fn parse(text: &str) -> Option<Self> {
        let valid = text.len() == 3 && text.bytes().all(|byte| byte.is_ascii_alphanumeric());
        Self::stored(text.as_bytes()).filter(|_| valid)
    }

    /// The name in a stored field, whose fourth byte is ignored. A leading NUL means none.
    pub fn stored(field: &[u8]) -> Option<Self> {
        let letters: [u8; 3] = *field.first_chunk()?;
        (letters[0] != 0).then(|| Self(letters.map(|byte| byte.to_ascii_uppercase())))
    }

    /// The stored field, which read as a number is also the header's resource id.
    pub fn field(name: Option<Self>) -> [u8; 4] {
        name.map_or([0; 4], |Self([a, b, c])| [a, b, c, 0])
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0.escape_ascii().to_string())
    }
}

/// The values of [`Header::kind`]. The last three occur only in game templates.
pub mod kind {
    pub const STANDARD: u8 = 0;
    pub const GIBBERISH: u8 = 2;
    pub const DIS_OR_DAT: u8 = 3;
    pub const JACK_ATTACK: u8 = 4;
    pub const FIBER_OPTIC: u8 = 5;
    pub const CELEBRITY: u8 = 10;
    pub const THREE_WAY: u8 = 12;
    pub const ASK_FIBER_OPTIC: u8 = 6;
    pub const ROUND_TWO: u8 = 7;
    pub const ASK_CELEBRITY: u8 = 11;
}

/// The values of [`Header::format`]; 8 to 10 are variants of the first.
pub mod format {
    pub const CHOICES: u8 = 1;
    pub const BLANK: u8 = 2;
    pub const WHATSHISNAME: u8 = 3;
    pub const PICTURE: u8 = 4;
    pub const AUDIO: u8 = 5;
    pub const GUEST: u8 = 6;
}

/// The bits of [`Header::flags`].
pub mod flag {
    /// The question leaves the screen once it has been read.
    pub const HIDE: u8 = 0x40;
    /// When nobody scores, the right choice's response or the closing remark precedes the reveal.
    pub const RESPONSE_BEFORE: u8 = 0x20;
    pub const CLOSING_BEFORE: u8 = 0x10;
    /// Or follows it.
    pub const RESPONSE_AFTER: u8 = 0x08;
    pub const CLOSING_AFTER: u8 = 0x04;
    /// In a Gibberish Question that nobody solves, sound 11 stands for 14, and 13 for 16.
    pub const REUSE_11: u8 = 0x02;
    pub const REUSE_13: u8 = 0x01;
}

const LENGTH: usize = 158;
const TEXT_FIELD: usize = 64;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Header {
    pub name: Name,
    /// Codes that game templates filter on.
    pub set: u8,
    pub intro: u8,
    pub topic: u8,
    /// 1 to 3; 4 is an Impossible Question.
    pub level: u8,
    pub kind: u8,
    pub format: u8,
    pub title: String,
    /// From the game's root, with `:` before each part.
    pub path: String,
    /// The right choice, from 1.
    pub answer: u8,
    /// Which optional sounds exist. Play asks the archive instead.
    pub sounds: u8,
    pub flags: u8,
    /// The questions that must come next and must come before.
    pub next: Option<Name>,
    pub before: Option<Name>,
}

impl Header {
    pub fn new(name: Name, kind: u8) -> Self {
        Self {
            name,
            set: 0,
            intro: 0,
            topic: 0,
            level: 1,
            kind,
            format: 0,
            title: String::new(),
            path: String::new(),
            answer: 0,
            sounds: 0,
            flags: 0,
            next: None,
            before: None,
        }
    }

    /// Fields past the end of a short record read as zero.
    pub fn read(bytes: &[u8], charset: Charset) -> Result<Self> {
        Reader::new(bytes).bytes("question header", 16 + TEXT_FIELD)?;
        let mut b = bytes.to_vec();
        b.resize(LENGTH, 0);
        let name = Name::stored(&b[2..]).ok_or_else(|| Error::invalid("the name is empty"))?;
        let kind = b[9];
        let links = links_at(kind);
        let (answer, sounds, flags) = match kind {
            kind::STANDARD => (b[146], b[148], b[149]),
            kind::FIBER_OPTIC | kind::CELEBRITY => (b[146], 0, 0),
            kind::GIBBERISH => (0, b[144] & 0xf8, b[144] & 0x03),
            _ => (0, 0, 0),
        };
        Ok(Self {
            name,
            set: b[6],
            intro: b[7],
            level: b[8],
            kind,
            topic: b[10],
            format: b[11],
            title: charset.string(&b[16..80]),
            path: charset.string(&b[80..144]),
            answer,
            sounds,
            flags,
            next: links.and_then(|at| Name::stored(&b[at..])),
            before: links.and_then(|at| Name::stored(&b[at + 4..])),
        })
    }

    pub fn write(&self) -> Result<Vec<u8>> {
        let mut b = vec![0; LENGTH];
        b[1] = LENGTH as u8;
        b[2..6].copy_from_slice(&Name::field(Some(self.name)));
        b[6..12].copy_from_slice(&[
            self.set,
            self.intro,
            self.level,
            self.kind,
            self.topic,
            self.format,
        ]);
        for (at, what, value) in [(16, "title", &self.title), (80, "path", &self.path)] {
            let stored = text::encode(value)?;
            if stored.len() >= TEXT_FIELD {
                return Err(Error::limit(format!("a {what} holds at most 63 characters")));
            }
            b[at..at + stored.len()].copy_from_slice(&stored);
        }
        match self.kind {
            kind::STANDARD => (b[146], b[148], b[149]) = (self.answer, self.sounds, self.flags),
            kind::FIBER_OPTIC | kind::CELEBRITY => b[146] = self.answer,
            kind::GIBBERISH => b[144] = self.sounds | self.flags,
            _ => {}
        }
        if let Some(at) = links_at(self.kind) {
            b[at..at + 4].copy_from_slice(&Name::field(self.next));
            b[at + 4..at + 8].copy_from_slice(&Name::field(self.before));
        }
        Ok(b)
    }

    pub fn id(&self) -> i32 {
        i32::from_be_bytes(Name::field(Some(self.name)))
    }

    /// The path with `/` between its parts.
    pub fn file(&self) -> String {
        self.path.trim_start_matches([':', '\\', '/']).replace([':', '\\'], "/")
    }

    /// A standard question that is more than four choices.
    pub fn has_special_format(&self) -> bool {
        self.kind == kind::STANDARD && (format::BLANK..=format::GUEST).contains(&self.format)
    }

    pub fn is_call(&self) -> bool {
        matches!(self.kind, kind::FIBER_OPTIC | kind::CELEBRITY)
    }

    /// The kind and format in one word.
    pub fn kind_name(&self) -> &'static str {
        match (self.kind, self.format) {
            (kind::STANDARD, _) if self.level == 4 => "impossible",
            (kind::STANDARD, format::CHOICES | 8..=10) => "choice",
            (kind::STANDARD, format::BLANK) => "blank",
            (kind::STANDARD, format::WHATSHISNAME) => "whatshisname",
            (kind::STANDARD, format::PICTURE) => "picture",
            (kind::STANDARD, format::AUDIO) => "audio",
            (kind::STANDARD, format::GUEST) => "guest",
            (kind::GIBBERISH, _) => "gibberish",
            (kind::DIS_OR_DAT, _) => "disordat",
            (kind::JACK_ATTACK, _) => "attack",
            (kind::FIBER_OPTIC, _) => "fiberoptic",
            (kind::CELEBRITY, _) => "celebrity",
            (kind::THREE_WAY, _) => "threeway",
            _ => "unknown",
        }
    }

    /// Whether the rules of this kind of question are known.
    pub fn can_be_staged(&self) -> bool {
        !matches!(self.kind_name(), "impossible" | "threeway" | "unknown")
    }
}

fn links_at(kind: u8) -> Option<usize> {
    match kind {
        kind::STANDARD => Some(150),
        kind::GIBBERISH => Some(146),
        kind::DIS_OR_DAT => Some(148),
        _ => None,
    }
}
