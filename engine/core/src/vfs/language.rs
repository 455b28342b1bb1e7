//! The languages that can have layers of their own.

use super::site::Site;
use crate::{Error, Result};

/// One of the 17 languages that Steam's folder names cover.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Language {
    name: &'static str,
    /// The first is the code that detection uses.
    codes: &'static [&'static str],
}

const fn language(name: &'static str, codes: &'static [&'static str]) -> Language {
    Language { name, codes }
}

impl Language {
    pub const ALL: [Self; 17] = [
        language("danish", &["da"]),
        language("dutch", &["nl"]),
        language("english", &["en", "gb", "us"]),
        language("finnish", &["fi"]),
        language("french", &["fr", "fr-ca"]),
        language("german", &["de"]),
        language("italian", &["it"]),
        language("japanese", &["ja", "jp"]),
        language("korean", &["ko", "kr"]),
        language("norwegian", &["nb", "no"]),
        language("polish", &["pl"]),
        language("portuguese", &["pt", "br"]),
        language("russian", &["ru"]),
        language("schinese", &["cn", "zh", "zh-cn"]),
        language("spanish", &["es"]),
        language("swedish", &["sv", "se"]),
        language("tchinese", &["tw", "zh-tw"]),
    ];

    /// The language with this name or code, in any case.
    pub fn parse(text: &str) -> Result<Self> {
        let is = |word: &&str| word.eq_ignore_ascii_case(text.trim());
        Self::ALL.into_iter().find(|it| is(&it.name) || it.codes.iter().any(is)).ok_or_else(|| {
            let names = Self::ALL.map(|it| format!("{} ({})", it.name, it.code())).join(", ");
            Error::invalid(format!("`{text}` is not one of the languages: {names}"))
        })
    }

    /// The word in folder names: `german`.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// The short form: `de`.
    pub fn code(self) -> &'static str {
        self.codes[0]
    }
}

/// Where a translation would lie.
#[derive(Clone)]
pub(super) enum Twin {
    /// In `parent`, with the language's name between `before` and `after`.
    Named {
        parent: Site,
        before: Vec<u8>,
        after: Vec<u8>,
    },
    Listed(Language, Site),
}

impl Twin {
    pub fn named(parent: &Site, before: &[u8], after: &[u8]) -> Self {
        Self::Named { parent: parent.clone(), before: before.into(), after: after.into() }
    }

    pub fn site(&self, language: Language) -> Option<Site> {
        match self {
            Self::Named { parent, before, after } => {
                Some(parent.child(&[before, language.name.as_bytes(), after].concat()))
            }
            Self::Listed(own, site) => (*own == language).then(|| site.clone()),
        }
    }

    pub fn exists(&self, language: Language) -> bool {
        let is_folder = matches!(self, Self::Named { after, .. } if after.is_empty());
        self.site(language)
            .is_some_and(|site| site.folder().is_some() || (!is_folder && site.file().is_some()))
    }
}
