//! Whole games: small ones written here, and the free ones where they are at hand.

mod cases;
mod console;
mod games;
mod host;
mod wild;

use crate::game;
use crate::resource::build::GameSource;
use crate::resource::{Title, Version};
use wayfarer_core::game::{Game, Identity, Resolution, Settings};
use wayfarer_core::steps::Session;

/// The sample game with these scripts, numbered from 1.
fn small_game(version: Version, title: Title, scripts: &[&[u8]]) -> Box<dyn Game> {
    let mut source = GameSource::sample(version);
    source.scripts = (1..).zip(scripts.iter().map(|code| code.to_vec())).collect();
    start(&source, title)
}

fn start(source: &GameSource, title: Title) -> Box<dyn Game> {
    let mut identity = Identity::new("scumm", "test", "Test", game::STATE_VERSION);
    identity.screen = Resolution::CLASSIC;
    game::start(source.open_as(title), identity, 1, Settings::default()).unwrap()
}

fn session(version: Version, scripts: &[&[u8]]) -> Session {
    Session::new(small_game(version, Title::Fan, scripts))
}

/// Pieces of version 5's byte code. Variables are globals below 256.
mod code {
    pub const YIELD: &[u8] = &[0x80];
    pub const END: &[u8] = &[0xA0];
    pub const INPUT_ON: &[u8] = &[0x2C, 3];

    pub fn set(variable: u8, value: i16) -> Vec<u8> {
        [&[0x1A, variable, 0], &value.to_le_bytes()[..]].concat()
    }

    pub fn increment(variable: u8) -> Vec<u8> {
        vec![0x46, variable, 0]
    }

    pub fn start(script: u8) -> Vec<u8> {
        vec![0x0A, script, 0xFF]
    }

    /// The code, and a jump back to its start.
    pub fn repeated(code: &[&[u8]]) -> Vec<u8> {
        let code = code.concat();
        let back = -(code.len() as i16 + 3);
        [&code, &[0x18][..], &back.to_le_bytes()].concat()
    }
}
