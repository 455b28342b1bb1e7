//! You Don't Know Jack, for the factory. No checksums of the discs are known, so every match is a
//! guess from the install's structure.

use super::{ENGINE, Edition, Generation};
use std::sync::Arc;
use wayfarer_core::detection::{Candidate, Engine, Folder, Launch, Release};
use wayfarer_core::game::Game;
use wayfarer_core::{Error, Result};

const GAME: (&str, &str) = ("ydkj", "You Don't Know Jack");

pub struct Recogniser;

impl Engine for Recogniser {
    fn name(&self) -> &'static str {
        ENGINE
    }

    fn games(&self) -> Vec<(&'static str, &'static str)> {
        vec![GAME]
    }

    fn knows(&self, name: &str) -> bool {
        has_headers(name) || is_floor(name)
    }

    fn detect(&self, folder: &Folder, found: &mut Vec<Candidate>) {
        if is_root(folder, "") {
            found.extend(identify(folder));
        }
    }

    /// A disc keeps the game a few folders down, and an install spreads it over two.
    fn search(&self, folder: &Folder, found: &mut Vec<Candidate>) {
        let mut level = vec![String::new()];
        let mut roots = 0;
        for _ in 0..3 {
            let items = level.iter().flat_map(|parent| folder.list(parent).to_vec());
            // One French disc has a demo of another game in `Riviera`.
            let below = items.filter(|item| item.key.ends_with('/') && item.key != "riviera/");
            level = below.take(500).map(|item| item.full_key()).collect();
            roots += level.iter().filter(|path| is_root(folder, path)).count();
        }
        let has_archives = folder.list("").iter().any(|item| item.key.ends_with(".srf"));
        // Several are a collection, of which none may be chosen silently.
        if !is_root(folder, "") && (roots == 1 || has_archives) {
            found.extend(identify(folder));
        }
    }

    fn built(&self, folder: &Folder) -> Option<Result<Arc<dyn Release>>> {
        Some(match super::detect(folder.vfs()) {
            Some(edition) => Ok(Arc::new(edition)),
            None => Err(Error::not_found("there are no question headers beside it")),
        })
    }
}

fn has_headers(name: &str) -> bool {
    matches!(name, "qheaders.srf" | "5qdemo.srf")
}

fn is_floor(name: &str) -> bool {
    matches!(name.as_bytes(), [b'h', b'a'..=b'z', b'a'..=b'z', b'/'])
}

fn is_root(folder: &Folder, path: &str) -> bool {
    let items = folder.list(path);
    let has_archives = |floor: &str| folder.list(floor).iter().any(|it| it.key.ends_with(".srf"));
    let floors = items.iter().filter(|item| is_floor(&item.key) && has_archives(&item.full_key()));
    items.iter().any(|item| has_headers(&item.key)) || floors.count() > 1
}

fn identify(folder: &Folder) -> Option<Candidate> {
    let Some(edition) = super::detect(folder.vfs()) else {
        if let Some(headers) = folder.list("").iter().find(|item| has_headers(&item.key)) {
            folder.note(format_args!("{} holds no question headers of {}", headers.name(), GAME.1));
        }
        return None;
    };
    let mut game = Candidate::new(ENGINE, GAME.0, edition.generation.title());
    game.variant = Some(edition.generation.name().into());
    game.language = Some(edition.language.clone());
    game.estimated = true;
    game.refusal = (!edition.playable).then(|| {
        "Its questions have no known layout. `wayfarer extract` can still unpack it".into()
    });
    game.release = Arc::new(edition);
    Some(game)
}

impl Release for Edition {
    fn start(&self, launch: Launch) -> Result<Box<dyn Game>> {
        let Launch { candidate, vfs, seed, settings, .. } = launch;
        let mut edition = self.clone();
        let mut title = candidate.title.as_str();
        if let Some(variant) = &candidate.variant {
            edition.generation = Generation::parse(variant)?;
            title = if candidate.exact { title } else { edition.generation.title() };
        }
        edition.language = candidate.language.clone().unwrap_or(edition.language);
        super::create(&vfs, edition, &candidate.gameid, title, seed, settings)
    }
}
