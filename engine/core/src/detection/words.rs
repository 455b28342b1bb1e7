//! The codes of languages and platforms, which are ScummVM's, and the ways that people spell them.

use super::table::{has_word, rows};
use crate::vfs::Language;
use crate::{Error, Result, typed};

fn languages() -> impl Iterator<Item = [&'static str; 4]> {
    rows(include_str!("languages.tsv"))
}

fn platforms() -> impl Iterator<Item = [&'static str; 3]> {
    rows(include_str!("platforms.tsv"))
}

/// The code of a language, from its code, locale, English name or an old code.
pub fn language(text: &str) -> Result<&'static str> {
    let locale = text.replace('-', "_");
    let listed = languages().find(|[code, own_locale, name, aliases]| {
        [code, name].iter().any(|word| word.eq_ignore_ascii_case(text))
            || own_locale.eq_ignore_ascii_case(&locale)
            || has_word(aliases, text)
    });
    let code = listed.map(|[code, ..]| code).or(Language::parse(text).ok().map(Language::code));
    code.ok_or_else(|| {
        let near = typed::suggestion(text, languages().map(|[_, _, name, _]| name.to_lowercase()));
        let codes = languages().map(|[code, ..]| code).collect::<Vec<_>>().join(" ");
        Error::invalid(format!("`{text}` is not a language{near}\nThe codes are: {codes}"))
    })
}

/// The English name of a language, or the code itself if it has none.
pub fn language_name(code: &str) -> &str {
    let listed = languages().find(|row| row[0] == code).map(|[_, _, name, _]| name);
    listed.or(Language::parse(code).ok().map(Language::name)).unwrap_or(code)
}

/// The code of a platform, from its code, short name or an alias.
pub fn platform(text: &str) -> Result<&'static str> {
    let listed = platforms().find(|row| row.iter().any(|cell| has_word(cell, text)));
    listed.map(|[code, ..]| code).ok_or_else(|| {
        let codes: Vec<_> = platforms().map(|[code, ..]| code).collect();
        let (near, codes) = (typed::suggestion(text, &codes), codes.join(" "));
        Error::invalid(format!("`{text}` is not a platform{near}\nThe codes are: {codes}"))
    })
}

/// The name of a platform in a description.
pub fn platform_name(code: &str) -> &str {
    platforms().find(|row| row[0] == code).map_or(code, |[_, name, _]| name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_gives_the_code() {
        for text in ["de", "DE", "german", "de_DE", "de-de"] {
            assert_eq!(language(text), Ok("de"));
        }
        let others = ["cz", "norwegian", "br", "zh-cn", "fr-ca"].map(|it| language(it).unwrap());
        assert_eq!(others, ["cs", "nb", "br", "cn", "fr-ca"]);
        let platforms = ["DOS", "mac", "Win", "st", "apple ii"].map(|it| platform(it).unwrap());
        assert_eq!(platforms, ["pc", "macintosh", "windows", "atari", "2gs"]);
    }

    #[test]
    fn a_typo_gets_a_suggestion() {
        assert!(language("germna").unwrap_err().to_string().contains("did you mean `german`?"));
        assert!(platform("windos").unwrap_err().to_string().contains("did you mean `windows`?"));
        assert!(language("").is_err() && platform("").is_err());
    }
}
