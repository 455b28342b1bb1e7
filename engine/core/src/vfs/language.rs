//! The languages that can have layers of their own.

use super::site::Site;
use crate::{Error, Result};

/// A language, by the name that Steam gives its folder, or else by its English one.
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
    pub const ALL: [Self; 54] = [
        language("afrikaans", &["af"]),
        language("albanian", &["sq"]),
        language("basque", &["eu"]),
        language("belarusian", &["by"]),
        language("bosnian", &["bs"]),
        language("breton", &["bre"]),
        language("bulgarian", &["bg"]),
        language("catalan", &["ca"]),
        language("croatian", &["hr"]),
        language("czech", &["cs", "cz"]),
        language("danish", &["da"]),
        language("dutch", &["nl"]),
        language("english", &["en", "gb", "us"]),
        language("estonian", &["et"]),
        language("faroese", &["fo"]),
        language("finnish", &["fi"]),
        language("french", &["fr", "fr-ca"]),
        language("frisian", &["fy"]),
        language("gaelic", &["gd"]),
        language("galician", &["gl"]),
        language("german", &["de"]),
        language("greek", &["el", "gr"]),
        language("hebrew", &["he", "hb"]),
        language("hungarian", &["hu"]),
        language("icelandic", &["is"]),
        language("indonesian", &["id"]),
        language("irish", &["ga"]),
        language("italian", &["it"]),
        language("japanese", &["ja", "jp"]),
        language("korean", &["ko", "kr"]),
        language("latin", &["la"]),
        language("latvian", &["lv"]),
        language("lithuanian", &["lt"]),
        language("luxembourgish", &["lb"]),
        language("macedonian", &["mk"]),
        language("malay", &["ms"]),
        language("norwegian", &["nb", "no"]),
        language("occitan", &["oc"]),
        language("polish", &["pl"]),
        language("portuguese", &["pt", "br"]),
        language("romanian", &["ro"]),
        language("russian", &["ru"]),
        language("schinese", &["cn", "zh", "zh-cn"]),
        language("serbian", &["sr"]),
        language("slovak", &["sk"]),
        language("slovenian", &["sl"]),
        language("spanish", &["es"]),
        language("swahili", &["sw"]),
        language("swedish", &["sv", "se"]),
        language("tagalog", &["tl"]),
        language("tchinese", &["tw", "zh-tw"]),
        language("turkish", &["tr"]),
        language("ukrainian", &["uk"]),
        language("yiddish", &["yi"]),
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
