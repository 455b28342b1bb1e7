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
        opening: &[
            (3.0, "key Return"),
            (4.0, "key Escape"),
            (3.0, "type Robin"),
            (0.5, "key --delay 1000 Return Return Return Return Return"),
            (3.0, "key Return"),
        ],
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
        opening: &[(9.0, "mousemove 90 228 sleep 0.5 click 1"), (16.0, "mousemove 320 20")],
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
