//! From the files with known names to candidates.

use super::check::Install;
use super::container::Container;
use super::header::Header;
use super::home::Home;
use super::tables::{self, ANY, Checksums, Form, Known, MAC, Name, Variant};
use super::{ENGINE, guess, play};
use crate::resource::Index;
use std::sync::Arc;
use wayfarer_core::detection::table::{self, known};
use wayfarer_core::detection::{Candidate, Fingerprint, Folder, Item, Sample, mac, title};
use wayfarer_core::vfs::File;

/// How much of a file its checksum covers.
pub const HASHED_BYTES: u64 = 1 << 20;

pub fn games(folder: &Folder, checksums: &Checksums) -> Vec<Candidate> {
    installs(folder, checksums).into_iter().map(attach).collect()
}

fn attach((mut game, install): Found) -> Candidate {
    game.release = Arc::new(install);
    game
}

pub type Found = (Candidate, Install);

pub fn installs(folder: &Folder, checksums: &Checksums) -> Vec<Found> {
    let home = Home::new(folder);
    let (mut found, mut unlisted) = (Vec::new(), Vec::new());
    for item in home.items() {
        let names: Vec<_> = tables::names(&item.key).collect();
        let Some(first) = names.first() else { continue };
        let suspect = Suspect { home: &home, item: &item, names: &names, checksums };
        let Some(games) = suspect.games() else { continue };
        if games.is_empty() && first.form() == Form::Opaque {
            unlisted.push((folder.fingerprint(&item), title(first.gameid)));
        } else if games.is_empty() {
            let is_shared = names.iter().any(|name| name.gameid != first.gameid);
            let game = if is_shared { "a SCUMM game" } else { title(first.gameid) };
            folder.note(format_args!(
                "{} is named like a file of {game}, but its header or the files beside it do not fit",
                item.name()
            ));
        }
        found.extend(games);
    }
    // Beside a game that was found, `LOOM.EXE` is only its program.
    for (file, title) in unlisted.iter().filter(|_| found.is_empty()) {
        folder.note(format_args!("{file} is named like a file of {title}, but no table lists it"));
    }
    found
}

fn title(gameid: &str) -> &str {
    table::title(tables::titles(), gameid)
}

/// A file with a known name.
struct Suspect<'a> {
    home: &'a Home<'a>,
    item: &'a Item,
    /// At least one, and all of one [`Form`].
    names: &'a [&'static Name],
    checksums: &'a Checksums,
}

/// What was read of it.
struct Evidence<'a> {
    file: &'a File,
    sample: &'a Sample,
    /// If the content says so.
    platform: &'static str,
}

impl Suspect<'_> {
    /// `None` if it cannot be read, for which a note has been left.
    fn games(&self) -> Option<Vec<Found>> {
        let folder = self.home.folder;
        let file = folder.open(self.item)?;
        let judge = |it: &Evidence| self.exact(it).map_or_else(|| self.guesses(it), |it| vec![it]);
        if let Form::Image(image) = self.names[0].form() {
            let Some(index) = image.index(file) else { return Some(Vec::new()) };
            return Some(judge(&Evidence { file, sample: &Sample::new(index), platform: "" }));
        }
        let plain =
            Evidence { file, sample: folder.sample(self.item, HASHED_BYTES)?, platform: "" };
        Some(match mac::mac_binary(file) {
            Some(forks) if self.checksums.find(&plain.sample.md5).is_none() => {
                let sample = &Sample::new(folder.or_note(forks.data.head(HASHED_BYTES))?);
                judge(&Evidence { file: &forks.data, sample, platform: MAC })
            }
            _ => judge(&plain),
        })
    }

    fn exact(&self, evidence: &Evidence) -> Option<Found> {
        let mut release = self.checksums.find(&evidence.sample.md5)?;
        let name = self.names.iter().find(|name| name.gameid == release.gameid);
        let name = *name.unwrap_or(&self.names[0]);
        // The demo has the index of the whole game.
        if name.file == "00.MAN" && (release.gameid, release.variant) == ("maniac", "V1") {
            (release.variant, release.extra) = (name.variant, name.variant);
        }
        let mut game = self.candidate(evidence, name, release.settings()?, release);
        game.0.exact = true;
        Some(game)
    }

    fn guesses(&self, evidence: &Evidence) -> Vec<Found> {
        let mut games = Vec::<Found>::new();
        for game in self.names.iter().flat_map(|name| self.guesses_as(evidence, name)) {
            let is_same = |(other, _): &Found| {
                other.gameid == game.0.gameid && other.edition() == game.0.edition()
            };
            if !games.iter().any(is_same) {
                games.push(game);
            }
        }
        self.fan_game(evidence, &mut games).map_or(games, |game| vec![game])
    }

    /// A sound index of quite another size than any of the game's is of a game that a fan has made.
    /// A translation keeps the size, since that follows from the numbers of resources.
    fn fan_game(&self, evidence: &Evidence, guesses: &mut Vec<Found>) -> Option<Found> {
        let size = evidence.file.len();
        let is_like_listed = |(game, _): &Found| {
            self.checksums.sizes(&game.gameid).any(|listed| listed.abs_diff(size) <= listed / 20)
        };
        let first = guesses.iter().position(|(game, _)| game.is_playable())?;
        let version = play::version(guesses[first].1.variant)?;
        if guesses.iter().any(is_like_listed)
            || Index::read(&evidence.sample.bytes, version).is_err()
        {
            return None;
        }
        let (mut game, mut install) = guesses.swap_remove(first);
        game.notes.push(format!("This is a fan's game with the file names of {}", game.title));
        game.title = title::of(self.home.folder, None, None).unwrap_or("SCUMM fan game".into());
        game.extra.clear();
        game.language = None;
        // No variant of the borrowed game fits better than another.
        game.estimated = true;
        install.is_fan_made = true;
        Some((game, install))
    }

    fn guesses_as(&self, evidence: &Evidence, name: &'static Name) -> Vec<Found> {
        let platform = if evidence.platform.is_empty() { name.platform } else { evidence.platform };
        let mut variants = guess::variants(name, platform);
        let mut sift = |pattern: &str, index: &[u8]| {
            let header = Header::read(pattern, index);
            variants.retain(|variant| {
                header.is_some_and(|header| guess::agrees(self.home, name, index, header, variant))
            });
            header
        };
        let (header, is_demo) = match name.form() {
            Form::Opaque => return Vec::new(),
            Form::Image(_) => (None, false),
            Form::Index => (sift(name.pattern, &evidence.sample.bytes), false),
            Form::Container => {
                let container = self.home.folder.or_note(Container::open(evidence.file));
                let inner = container.as_ref().and_then(|it| it.game(name.gameid));
                let Some(inner) = inner else { return Vec::new() };
                let index = self.home.folder.or_note(inner.index.head(HASHED_BYTES));
                (sift(inner.pattern, &index.unwrap_or_default()), inner.is_demo)
            }
        };
        if is_demo && variants.iter().any(|variant| variant.is("demo")) {
            variants.retain(|variant| variant.is("demo"));
        }
        let platform = if let Some(Header::Extracted(platform)) = header { platform } else { "" };
        let guess = |variant: &'static Variant| {
            let own = if variant.name == ANY { "" } else { variant.name };
            let release =
                Known { gameid: name.gameid, variant: own, extra: own, platform, language: "" };
            let mut game = self.candidate(evidence, name, variant, release);
            if is_demo && !variant.is("demo") {
                game.0.extra = format!("{own} Demo").trim().into();
            }
            game
        };
        variants.into_iter().map(guess).collect()
    }

    fn candidate(
        &self,
        evidence: &Evidence,
        name: &'static Name,
        variant: &'static Variant,
        release: Known,
    ) -> Found {
        let Known { gameid, extra, platform, language, .. } = release;
        let mut game = Candidate::new(ENGINE, gameid, title(gameid));
        (game.variant, game.extra) = (Some(release.variant.into()), extra.into());
        game.platform = known([evidence.platform, platform, name.platform, variant.platform]);
        game.language = known([language, name.language]);
        if game.language.as_ref().is_none_or(|language| language == "en") {
            game.language = self.home.language(gameid).map(Into::into).or(game.language);
        }
        let md5 = Some(evidence.sample.md5.clone());
        game.files = vec![Fingerprint { name: self.item.name(), size: evidence.file.len(), md5 }];
        if let Form::Image(image) = name.form()
            && let Some(second) = image.second.filter(|second| !self.home.has(second))
        {
            game.notes.push(format!("{second} is missing"));
        }
        let is_demo = variant.is("demo") || extra.contains("Demo");
        let file = self.item.full_key();
        let install = Install { file, name, variant, is_demo, is_fan_made: false };
        game.refusal = play::refusal(&install, game.platform.as_deref());
        (game, install)
    }
}
