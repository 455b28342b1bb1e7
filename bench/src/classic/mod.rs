//! Free SCI and SCUMM games, which `scripts/get-games --all` brings.

pub mod headless;
pub mod window;

use crate::in_checkout;
use anyhow::{Context, Result};
use std::path::PathBuf;
use wayfarer_core::steps::Session;

struct Classic {
    name: &'static str,
    folder: &'static str,
    /// The replay test that plays it.
    test: &'static str,
    /// What takes a window from the start to the player's first room, each after so many seconds.
    opening: &'static [(f64, &'static str)],
}

const GAMES: [Classic; 3] = [
    Classic {
        name: "Betrayed Alliance",
        folder: "betrayed-alliance",
        test: "betrayed-alliance",
        opening: &[],
    },
    Classic {
        name: "squiggy",
        folder: "squiggy",
        test: "sci-squiggy-walks",
        opening: &[(6.0, "key Return")],
    },
    Classic {
        name: "Monkey Island demo",
        folder: "passport-demo",
        test: "scumm-monkey",
        opening: &[],
    },
];

impl Classic {
    fn path(&self) -> Result<PathBuf> {
        let games = std::env::var_os("WAYFARER_TEST_GAMES");
        let games = games.context("the free games are absent; run `scripts/get-games --all`")?;
        Ok(std::path::absolute(games)?.join(self.folder))
    }

    fn start(&self) -> Result<Session> {
        Ok(Session::new(crate::render::open(&self.path()?)?))
    }

    fn steps(&self) -> Result<String> {
        Ok(std::fs::read_to_string(in_checkout(&format!("tests/{}/play.steps", self.test)))?)
    }
}
