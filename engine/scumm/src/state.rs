//! Everything that changes as a game is played, and its form in a save.

use crate::controls::Controls;
use crate::dialog::Dialog;
use crate::resource::Resources;
use crate::shelf::Shelf;
use crate::sound::Sound;
use crate::world::World;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use serde::{Deserialize, Serialize};
use wayfarer_core::game::{Input, TICK_MS};
use wayfarer_core::{Error, Result};

/// Of the layout that [`State::write`] gives.
pub const VERSION: u32 = 1;

#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Phase {
    /// The boot script has yet to run.
    #[default]
    Boot,
    BetweenFrames,
    /// A frame has been shown, and its last steps wait for a screen effect to end.
    Effect,
    Ended,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Clock {
    pub ticks: u64,
    /// The jiffies, or sixtieths of a second, that no frame has spent yet.
    pub unspent: u16,
    pub phase: Phase,
}

impl Clock {
    pub fn jiffies(&self) -> u64 {
        self.ticks * u64::from(TICK_MS) * 60 / 1000
    }

    /// Counts a tick, and returns the jiffies that it brings.
    pub fn advance(&mut self) -> u16 {
        let before = self.jiffies();
        self.ticks += 1;
        (self.jiffies() - before) as u16
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct State {
    pub world: World,
    pub sound: Sound,
    pub controls: Controls,
    pub shelf: Shelf,
    /// While there is one, the game stands still.
    pub dialog: Option<Dialog>,
    pub clock: Clock,
    pub random: Xoshiro256PlusPlus,
    /// For the next tick.
    pub inputs: Vec<Input>,
}

impl State {
    pub fn new(data: &Resources, seed: u64) -> Self {
        Self {
            world: World::new(data),
            sound: Sound::default(),
            controls: Controls::default(),
            shelf: Shelf::default(),
            dialog: None,
            clock: Clock::default(),
            random: Xoshiro256PlusPlus::seed_from_u64(seed),
            inputs: Vec::new(),
        }
    }

    /// It names code by its place in the game's files, so it begins with their digest.
    pub fn write(&self, data: &Resources) -> Vec<u8> {
        postcard::to_stdvec(&(data.digest, self)).expect("the state holds only plain values")
    }

    pub fn read(data: &Resources, version: u32, bytes: &[u8]) -> Result<Self> {
        if version != VERSION {
            return Err(Error::unsupported(format!(
                "the game was saved in layout {version}, and this Wayfarer reads {VERSION}"
            )));
        }
        let damaged = |cause: &dyn std::fmt::Display| {
            Error::invalid(format!("the saved game is damaged: {cause}"))
        };
        let (digest, rest) = postcard::take_from_bytes::<u64>(bytes).map_err(|it| damaged(&it))?;
        if digest != data.digest {
            return Err(Error::unsupported(
                "the save belongs to another release of this game, whose scripts differ",
            ));
        }
        let state: Self = postcard::from_bytes(rest).map_err(|cause| damaged(&cause))?;
        if state.clock.ticks >> 48 != 0 {
            return Err(damaged(&"its clock is out of range"));
        }
        Ok(state)
    }
}
