//! One thing that a folder may be.

use super::{Release, words};
use std::path::PathBuf;
use std::sync::Arc;

/// A game that a folder or archive holds, or may hold.
#[derive(Clone)]
#[non_exhaustive]
pub struct Candidate {
    /// The folder or archive.
    pub path: PathBuf,
    /// Such as `stark`.
    pub engine: &'static str,
    /// Such as `tlj`.
    pub gameid: String,
    /// Such as `The Longest Journey`.
    pub title: String,
    /// Which of the game's variants it is. The empty string is the usual one.
    pub variant: Option<String>,
    /// A code such as `pc`, if known.
    pub platform: Option<String>,
    /// A code such as `de`, if known.
    pub language: Option<String>,
    /// Words for the description, such as `CD` or `Demo`. May be empty.
    pub extra: String,
    /// A checksum or a `wayfarer.toml` says so. Otherwise it is a guess from names and content.
    pub exact: bool,

    /// The files that decided, the chief one first.
    #[doc(hidden)]
    pub files: Vec<Fingerprint>,
    /// What a player should know about this copy.
    #[doc(hidden)]
    pub notes: Vec<String>,
    /// Why it cannot be played, and what to do about it.
    #[doc(hidden)]
    pub refusal: Option<String>,
    /// A sentence or two about a built game.
    #[doc(hidden)]
    pub blurb: String,
    /// Further languages that the copy holds.
    #[doc(hidden)]
    pub translations: Vec<&'static str>,
    /// Its variant and language are only estimates, which a hint may overrule.
    #[doc(hidden)]
    pub estimated: bool,
    #[doc(hidden)]
    pub release: Arc<dyn Release>,
}

/// What to report of a file, so that its version can be added to the tables.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fingerprint {
    /// From the game's folder, as spelled there.
    pub name: String,
    pub size: u64,
    /// Of the part of the file that its engine's table covers.
    pub md5: Option<String>,
}

impl std::fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let md5 = self.md5.as_deref().unwrap_or("unknown");
        write!(f, "{} ({} bytes, MD5 {md5})", self.name, self.size)
    }
}

impl Candidate {
    /// Such as `The Secret of Monkey Island (DOS CD fr)`.
    pub fn description(&self) -> String {
        match self.edition() {
            edition if edition.is_empty() => self.title.clone(),
            edition => format!("{} ({edition})", self.title),
        }
    }

    /// Whether Wayfarer can play it, and not only name it.
    pub fn is_playable(&self) -> bool {
        self.refusal.is_none()
    }
}

#[doc(hidden)]
impl Candidate {
    /// A guess of which nothing more is known. The factory fills in its path.
    pub fn new(engine: &'static str, gameid: &str, title: &str) -> Self {
        Self {
            path: PathBuf::new(),
            engine,
            gameid: gameid.into(),
            title: title.into(),
            variant: None,
            platform: None,
            language: None,
            extra: String::new(),
            exact: false,
            files: Vec::new(),
            notes: Vec::new(),
            refusal: None,
            blurb: String::new(),
            translations: Vec::new(),
            estimated: false,
            release: Arc::new(()),
        }
    }

    pub fn qualified_id(&self) -> String {
        format!("{}:{}", self.engine, self.gameid)
    }

    /// The part of the description between the parentheses.
    pub fn edition(&self) -> String {
        let platform = self.platform.as_deref().map_or("", words::platform_name);
        let extra = match self.extra.strip_prefix(platform) {
            Some(rest) if rest.is_empty() || rest.starts_with(' ') => rest.trim_start(),
            _ => &self.extra,
        };
        let mut parts = vec![platform, extra, self.language.as_deref().unwrap_or("")];
        parts.retain(|part| !part.is_empty());
        parts.join(" ")
    }
}

impl std::fmt::Debug for Candidate {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} {} in {}", self.qualified_id(), self.description(), self.path.display())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::detection::table::known;

    #[test]
    fn a_description_holds_what_is_known() {
        for (title, platform, extra, language, expected) in [
            ("Loom", "macintosh", "", "", "Loom (Mac)"),
            ("Monkey Island", "pc", "CD", "fr", "Monkey Island (DOS CD fr)"),
            ("Broken Sword 2", "", "Demo", "en", "Broken Sword 2 (Demo en)"),
            ("Maniac Mansion", "c64", "C64 Demo", "", "Maniac Mansion (C64 Demo)"),
            ("Loom", "windows", "Windows 95", "", "Loom (Win Windows 95)"),
            ("Day of the Tentacle", "", "", "", "Day of the Tentacle"),
        ] {
            let mut game = Candidate::new("scumm", "id", title);
            (game.platform, game.language) = (known([platform]), known([language]));
            game.extra = extra.into();
            assert_eq!(game.description(), expected);
        }
    }
}
