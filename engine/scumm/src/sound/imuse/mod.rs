//! iMUSE, LucasArts' sequencer: players that scripts steer, query and wait for.

mod commands;
mod events;
mod part;
mod player;
mod report;
mod sequencer;
mod triggers;

pub use commands::{Command, command, queues_start, run};
pub use part::{Instrument, Voicing};
pub use report::{Cause, Cue, Spot};

use super::tables::Patch;
use crate::resource::{Edition, Resources, Title};
use part::Part;
use player::Player;
use sequencer::Sequencer;
use serde::{Deserialize, Serialize};
use triggers::{Queue, Triggers};

/// The sequencer's step.
pub const STEP_US: u32 = 4000;
pub const PARTS: usize = 32;
const PLAYERS: usize = 8;
const GROUPS: usize = 8;

#[derive(Clone, Serialize, Deserialize)]
pub struct Imuse {
    /// Whether the sounds that start now take a MIDI variant before AdLib's.
    pub prefers_midi: bool,
    players: [Option<Player>; PLAYERS],
    /// The time towards each player's next step of a fade. It outlasts the sound.
    fade_clocks: [u32; PLAYERS],
    parts: Vec<Option<Part>>,
    /// Those that no tune has set are all zeros.
    shared_patches: Vec<Patch>,
    master_volume: u8,
    groups: [Group; GROUPS],
    queue: Queue,
    triggers: Triggers,
    /// Commands, each with the microseconds until it runs.
    delayed: [Option<(u32, Command)>; 4],
    unspent_us: u32,
    /// What has happened since this tick began. It is for the performer, and no part of the state.
    #[serde(skip)]
    pub report: Vec<Cue>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Group {
    volume: u8,
    limit: i32,
}

impl Default for Imuse {
    fn default() -> Self {
        Self {
            prefers_midi: false,
            players: Default::default(),
            fade_clocks: [0; PLAYERS],
            parts: Vec::new(),
            shared_patches: Vec::new(),
            master_volume: 255,
            groups: [Group { volume: 127, limit: 127 }; GROUPS],
            queue: Queue::default(),
            triggers: Triggers::default(),
            delayed: Default::default(),
            unspent_us: 0,
            report: Vec::new(),
        }
    }
}

impl Imuse {
    pub fn with<'a>(&'a mut self, data: &'a Resources) -> Sequencer<'a> {
        Sequencer::new(self, data)
    }

    /// 1 if the sound plays, 2 if a command to start it waits, and else 0.
    pub fn status(&self, edition: Edition, sound: i32) -> i32 {
        let counts = |player: &&Player| !(edition.is(Title::Monkey2) && player.is_fading_out());
        let mut playing = self.players.iter().flatten().filter(counts).map(|player| player.sound);
        if sound == -1 {
            return playing.next().unwrap_or(0);
        }
        let delayed = self.delayed.iter().flatten().map(|(_, command)| command);
        let mut waiting = self.queue.commands().chain(delayed);
        match playing.any(|own| own == sound) {
            true => 1,
            false => 2 * i32::from(waiting.any(|command| commands::starts(command) == Some(sound))),
        }
    }

    /// How far the furthest player has come.
    pub fn half_beats(&self) -> u32 {
        self.players.iter().flatten().map(Player::half_beats).max().unwrap_or(0)
    }

    /// The settings of every part, for a performer who joins.
    pub fn voicings(&self, edition: Edition) -> impl Iterator<Item = (usize, Voicing)> {
        (0..self.parts.len()).filter_map(move |index| Some((index, self.voicing(edition, index)?)))
    }

    /// Where every player stands, for a performer who joins.
    pub fn spots(&self, data: &Resources) -> impl Iterator<Item = Spot> {
        self.players.iter().flatten().filter_map(|player| player.spot(data))
    }

    fn slot_of(&self, sound: i32) -> Option<usize> {
        self.players.iter().position(|it| it.as_ref().is_some_and(|player| player.sound == sound))
    }

    fn player(&self, slot: usize) -> Option<&Player> {
        self.players.get(slot)?.as_ref()
    }

    fn voicing(&self, edition: Edition, index: usize) -> Option<Voicing> {
        let part = self.parts.get(index)?.as_ref()?;
        let player = self.player(part.player)?;
        let master = u32::from(self.master_volume);
        let group = player.group.and_then(|group| self.groups.get(group));
        let most = group.map_or(master / 2, |group| u32::from(group.volume) * master / 255);
        let volume = match player.has_set_volume {
            true => (most * (u32::from(player.volume) + 1)) >> 7,
            false => master / 2,
        };
        Some(part.voicing(player, volume, edition))
    }
}
