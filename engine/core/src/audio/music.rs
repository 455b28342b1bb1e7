//! How a game hands its music to the mixer. What scripts can observe is the game's state; what
//! only makes noise is a performer, which the mixer keeps and the state never hears of.

use super::Synths;
use serde::{Deserialize, Serialize};
use std::any::Any;

/// The device that the player has chosen for music.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum MusicDriver {
    #[default]
    Adlib,
    Midi,
    Speaker,
}

/// A volume of the settings, from 0 to 256, as a factor.
pub fn gain(volume: u32) -> f32 {
    volume.min(256) as f32 / 256.0
}

/// The music of one tick.
pub struct Music {
    /// Rises by one with each tick in which the music moves. Any other change tells the mixer of a
    /// load, a rewind or skipped ticks; none, of a pause.
    pub moment: u64,
    pub driver: MusicDriver,
    /// From 0 to 1.
    pub gain: f32,
    pub score: Box<dyn Score>,
}

/// What an engine's performer needs to know of a tick.
pub trait Score {
    /// Plays the tick that was just run, letting about as much time pass on the synthesisers.
    fn perform(&self, performer: &mut Performer, synths: &mut Synths);
}

/// An engine's drivers and their voices. The mixer empties it whenever the thread is broken.
#[derive(Default)]
pub struct Performer(Option<Box<dyn Any + Send>>);

impl Performer {
    pub fn get_or_start<T: Any + Send>(&mut self, start: impl FnOnce() -> T) -> &mut T {
        self.0.take_if(|performer| !performer.is::<T>());
        let performer = self.0.get_or_insert_with(|| Box::new(start()));
        performer.downcast_mut().expect("one of another type was just removed")
    }

    /// Returns whether there was one.
    pub(super) fn dismiss(&mut self) -> bool {
        self.0.take().is_some()
    }
}
