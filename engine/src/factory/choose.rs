//! Narrowing a folder's candidates down to one, and saying what to do when that fails.

use super::examine::Findings;
use super::{ENGINES, Hints};
use std::path::Path;
use wayfarer_core::detection::{Candidate, words};
use wayfarer_core::vfs::Language;
use wayfarer_core::{Error, Result, typed};

impl Hints {
    /// These hints in the tables' own spelling. `found` may have languages that no table lists.
    #[doc(hidden)]
    pub fn normalised(&self, found: &[Candidate]) -> Result<Self> {
        let lower = |hint: &Option<String>| hint.as_ref().map(|text| text.trim().to_lowercase());
        let language = |text: String| match words::language(&text) {
            Err(_) if found.iter().any(|game| game.language.as_ref() == Some(&text)) => Ok(text),
            code => code.map(Into::into),
        };
        let platform = |text: String| words::platform(&text).map(Into::into);
        Ok(Self {
            game: lower(&self.game),
            language: lower(&self.language).map(language).transpose()?,
            platform: lower(&self.platform).map(platform).transpose()?,
            variant: lower(&self.variant),
        })
    }

    /// The first of these normalised hints that rules a candidate out, as its flag.
    #[doc(hidden)]
    pub fn objection(&self, game: &Candidate) -> Option<String> {
        let is_variant = |hint: &str| {
            game.variant.iter().chain([&game.extra]).any(|own| own.to_lowercase() == hint)
        };
        let unmet = |name, hint: &Option<String>, fits: &dyn Fn(&str) -> bool| {
            hint.as_deref().filter(|hint| !fits(hint)).map(|hint| flag(name, hint))
        };
        let is_platform = |hint: &str| game.platform.as_ref().is_none_or(|own| own == hint);
        let is_language = |hint: &str| is_language_guessed(game) || has_language(game, hint);
        unmet("game", &self.game, &|hint| has_id(game, hint))
            .or_else(|| unmet("platform", &self.platform, &is_platform))
            .or_else(|| unmet("language", &self.language, &is_language))
            .or_else(|| unmet("variant", &self.variant, &is_variant))
    }

    /// The fewest hints that pick `game` from among `all`; `None` if no hints can.
    #[doc(hidden)]
    pub fn picking(game: &Candidate, all: &[Candidate]) -> Option<Self> {
        let mut subsets: Vec<u32> = (0..32).collect();
        subsets.sort_by_key(|subset| subset.count_ones());
        subsets.into_iter().find_map(|subset| {
            let chosen = |bit: u32, value: Option<&String>| {
                value.filter(|_| subset >> bit & 1 == 1).map(|text| text.to_lowercase())
            };
            let hints = Self {
                game: chosen(0, Some(&game.gameid)),
                platform: chosen(1, game.platform.as_ref()),
                language: chosen(2, game.language.as_ref()),
                variant: chosen(3, game.variant.as_ref()).or(chosen(4, Some(&game.extra))),
            };
            (hints.best(all).len() == 1).then_some(hints)
        })
    }

    /// Those that meet the hints. A guess at another language counts only for want of a better one.
    fn best(&self, all: &[Candidate]) -> Vec<Candidate> {
        let meets = |game: &&Candidate| self.objection(&self.applied((*game).clone())).is_none();
        let mut kept: Vec<_> = all.iter().filter(meets).cloned().collect();
        let fits =
            |game: &Candidate| self.language.as_ref().is_none_or(|it| has_language(game, it));
        if kept.iter().any(fits) {
            kept.retain(fits);
        }
        kept
    }

    fn flags(&self) -> String {
        let hints = [&self.game, &self.platform, &self.language, &self.variant];
        let named = ["game", "platform", "language", "variant"].into_iter().zip(hints);
        let flags = named.filter_map(|(name, hint)| Some(flag(name, hint.as_ref()?)));
        flags.collect::<Vec<_>>().join(" ")
    }

    /// Estimates give way to the user, and unknown fields are filled. Known ones stay.
    fn applied(&self, mut game: Candidate) -> Candidate {
        if game.estimated {
            game.variant = self.variant.clone().or(game.variant);
        }
        let is_open = is_language_guessed(&game) || game.language.is_none();
        if is_open && !self.language.iter().any(|it| has_translation(&game, it)) {
            game.language = self.language.clone().or(game.language);
        }
        game.platform = game.platform.or(self.platform.clone());
        game
    }
}

fn flag(name: &str, value: &str) -> String {
    format!("--{name} {}", quoted(value))
}

pub fn quoted(word: &str) -> String {
    shlex::try_quote(word).map_or_else(|_| word.into(), Into::into)
}

fn has_id(game: &Candidate, hint: &str) -> bool {
    let (engine, id) = hint.split_once(':').unwrap_or((game.engine, hint));
    let renamed = || ENGINES.iter().find(|it| it.name() == engine)?.renamed(id);
    engine == game.engine && (id.is_empty() || id == game.gameid || renamed() == Some(&game.gameid))
}

fn is_language_guessed(game: &Candidate) -> bool {
    game.estimated || !game.exact
}

fn has_language(game: &Candidate, hint: &str) -> bool {
    speaks(game, hint) || has_translation(game, hint)
}

fn speaks(game: &Candidate, hint: &str) -> bool {
    game.language
        .as_deref()
        .is_none_or(|own| own == hint || matches!((hint, own), ("en", "gb" | "us")))
}

pub fn has_translation(game: &Candidate, hint: &str) -> bool {
    let code = Language::parse(hint).map_or(hint, |language| language.code());
    game.translations.contains(&code)
}

/// The one candidate that meets normalised hints.
pub fn choose(path: &Path, findings: &Findings, hints: &Hints) -> Result<Candidate> {
    let all = &findings.candidates;
    let kept = hints.best(all);
    let error = match &kept[..] {
        [game] => return Ok(hints.applied(game.clone())),
        [] => excluded(all, hints),
        _ if let Some(game) = one_for_all(&kept) => return Ok(hints.applied(game.clone())),
        _ => ambiguous(&kept),
    };
    Err(error.within(path.display()))
}

/// Guesses at the variant of one game, made from the same file, play alike. So there is no need
/// to ask which it is.
pub fn one_for_all(kept: &[Candidate]) -> Option<&Candidate> {
    let first = kept.iter().find(|game| game.is_playable())?;
    let is_alike = |game: &Candidate| {
        let is_same_source =
            game.engine == first.engine && game.files.first() == first.files.first();
        !game.exact && is_same_source && (game.gameid == first.gameid || !game.is_playable())
    };
    (!first.files.is_empty() && kept.iter().all(is_alike)).then_some(first)
}

pub fn nothing_here(path: &Path, findings: &Findings, is_empty: bool) -> Error {
    let mut text = String::from(if is_empty { "the folder is empty" } else { "no game is here" });
    text.extend(findings.notes.iter().map(|note| format!("\n  {note}")));
    if !is_empty && path.is_dir() {
        let path = quoted(&path.to_string_lossy());
        text += &format!(
            "\nFor near misses in the folders inside it: wayfarer detect --recursive {path}"
        );
    }
    Error::not_found(text).within(path.display())
}

fn excluded(all: &[Candidate], hints: &Hints) -> Error {
    let mut text = String::from("no game here meets the hints. It holds:");
    for game in all {
        let objection = hints.objection(&hints.applied(game.clone())).unwrap_or_default();
        let own = match objection.split(' ').next() {
            Some("--game") => {
                let near = typed::suggestion(hints.game.as_deref().unwrap_or(""), [&game.gameid]);
                format!("its id is {}{near}", game.qualified_id())
            }
            Some("--platform") => format!("it is for {}", game.platform.as_deref().unwrap_or("")),
            Some("--language") => {
                let codes = game.language.as_deref().into_iter().chain(game.translations.clone());
                format!("it has {}", codes.collect::<Vec<_>>().join(", "))
            }
            _ => {
                match game.variant.as_deref().or((!game.extra.is_empty()).then_some(&game.extra)) {
                    Some(own) => format!("its variant is {}", quoted(own)),
                    None => "it has no variant".into(),
                }
            }
        };
        text += &format!("\n  {}, ruled out by {objection}: {own}", game.description());
    }
    Error::not_found(text + "\nChange that hint, or leave it out.")
}

fn ambiguous(kept: &[Candidate]) -> Error {
    let mut text = format!("this could be any of {} games. Choose one with hints:", kept.len());
    let width = kept.iter().map(|game| game.description().chars().count()).max().unwrap_or(0);
    for game in kept {
        let how = Hints::picking(game, kept).map(|hints| hints.flags()).unwrap_or_else(|| {
            let file = game.files.first().map_or("its files", |file| &file.name);
            format!("(no hint picks it alone; it was found by {file})")
        });
        text += &format!("\n  {:width$}  {how}", game.description());
    }
    if let Some(refusal) =
        kept[0].refusal.as_ref().filter(|_| !kept.iter().any(Candidate::is_playable))
    {
        text += &format!("\n{refusal}");
    }
    Error::invalid(text)
}
