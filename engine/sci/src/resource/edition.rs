//! What detection knows of a game and its data cannot tell.

/// The default is an unlisted game in English.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Edition {
    /// Such as `kq6`.
    pub gameid: String,
    /// A code such as `de`.
    pub language: String,
    pub is_cd: bool,
    pub is_demo: bool,
}

/// A language that Sierra's interpreter knows.
pub struct Language {
    /// Detection's code.
    pub code: &'static str,
    /// Its country's dialling code, by which scripts and settings name it.
    pub number: u16,
    /// The letters that mark it in a text of two languages.
    pub marks: &'static [u8],
    /// Where a release in several languages keeps its messages.
    pub folder: &'static str,
}

pub const LANGUAGES: [Language; 7] = [
    Language { code: "en", number: 1, marks: b"", folder: "english" },
    Language { code: "fr", number: 33, marks: b"F", folder: "french" },
    Language { code: "es", number: 34, marks: b"S", folder: "spanish" },
    Language { code: "it", number: 39, marks: b"I", folder: "italian" },
    Language { code: "de", number: 49, marks: b"G", folder: "german" },
    Language { code: "ja", number: 81, marks: b"Jj", folder: "japanese" },
    Language { code: "br", number: 351, marks: b"P", folder: "portuguese" },
];

/// The id of every game that Sierra did not make.
pub const FAN_MADE: &str = "sci-fanmade";

impl Edition {
    /// English, unless Sierra's interpreter knows the edition's language.
    pub fn sierra_language(&self) -> &'static Language {
        LANGUAGES.iter().find(|it| it.code == self.language).unwrap_or(&LANGUAGES[0])
    }

    pub fn is_fan_made(&self) -> bool {
        self.gameid.is_empty() || self.gameid == FAN_MADE
    }
}
