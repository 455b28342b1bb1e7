//! All that changes during play. It is saved with postcard, so any change to these types needs a
//! new [`VERSION`] and a way to read the old one; new enum variants may go last.

use super::format::header::Name;
use super::format::template::Entry;
use super::library::Key;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use wayfarer_core::game::{Input, TICK_MS};
use wayfarer_core::{Error, Result};

pub const VERSION: u32 = 1;

/// A moment, or a length of time.
pub type Tick = u64;

/// The whole ticks that cover this many milliseconds.
pub const fn ticks(ms: u32) -> Tick {
    ms.div_ceil(TICK_MS) as Tick
}

/// One of the three places at the desk.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Seat {
    #[default]
    One,
    Two,
    Three,
}

impl Seat {
    pub const ALL: [Self; 3] = [Self::One, Self::Two, Self::Three];

    pub const fn index(self) -> usize {
        self as usize
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Player {
    pub name: String,
    pub score: i32,
    pub has_screw: bool,
    /// May not answer this question any more.
    pub out: bool,
    /// The latest change of score, and when it came.
    pub change: Option<(i32, Tick)>,
    /// What the Jack Attack has brought, once the player has buzzed in it.
    pub attack: Option<i32>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Phase {
    // Signing in.
    #[default]
    Players,
    Name,
    Length,
    // Cards, which pass by themselves.
    Opening,
    Round,
    Call,
    Number,
    Bumper,
    Title,
    Rules,
    // Choosing a category.
    Category,
    Picked,
    // Questions for the buzzers.
    Reading,
    Choices,
    Open,
    Answering,
    Targeting,
    Typing,
    Right,
    Wrong,
    Scolding,
    Suspense,
    Reveal,
    // DisOrDat.
    Sorting,
    Sorted,
    // Jack Attack.
    Attack,
    Hit,
    // The end.
    Results,
    HighScores,
    Gone,
}

impl Phase {
    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    pub fn is_card(self) -> bool {
        use Phase::*;
        matches!(self, Opening | Round | Call | Number | Bumper | Title | Rules)
    }

    pub fn is_sign_in(self) -> bool {
        matches!(self, Self::Players | Self::Name | Self::Length)
    }
}

/// A category on offer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Offer {
    pub question: Name,
    /// 0 for its own title; a question that must follow another also has titles 1 and 2.
    pub title: u8,
}

/// A question for the buzzers: four choices, typed, or Gibberish.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Ask {
    pub shown_at: Tick,
    pub choices_at: Option<Tick>,
    /// When each clue or hint so far appeared.
    pub clues_at: Vec<Tick>,
    /// When each choice was found wrong.
    pub removed_at: [Option<Tick>; 4],
    pub chosen: Option<u8>,
    /// The choices or clues have all been read, so a miss leads to a fresh countdown.
    pub is_read: bool,
    pub anyone_buzzed: bool,
    pub screwer: Option<Seat>,
    /// The host has made the leader answer.
    pub forced: bool,
    /// How long a Gibberish Question's money has been falling.
    pub clock: Tick,
}

/// A DisOrDat.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Sort {
    /// The items still to sort; the first is on the screen.
    pub queue: Vec<u8>,
    /// Whether each item was sorted rightly, once it has been.
    pub marks: [Option<bool>; 7],
    pub skipped: [bool; 7],
    /// The last key, the item that it was for, and when it came.
    pub last: Option<(u8, u8, Tick)>,
    pub total: i32,
}

/// A Jack Attack.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Attack {
    /// From 0 to 6.
    pub stage: u8,
    /// A showing of this stage has already passed unsolved.
    pub missed: bool,
    pub root: u8,
    pub solved: [bool; 7],
    /// The words at positions 1 to 9, as indices into the matches followed by the decoys.
    pub candidates: [u8; 9],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Channel {
    Speech,
    Music,
    Effect,
}

/// A sound that plays or waits for its turn.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Playing {
    pub key: Key,
    pub channel: Channel,
    pub start: Tick,
    /// A loop has none.
    pub end: Option<Tick>,
}

/// What lasts from one game to the next.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Career {
    pub games: u32,
    pub uses: BTreeMap<Name, u32>,
    pub high_scores: Vec<(String, i32)>,
    pub secret_responses: u8,
    /// The takes last heard, which are avoided.
    pub recent: Vec<Key>,
    /// The floor of The Ride that the console has chosen.
    pub floor: Option<u8>,
}

/// One game's way through its template.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    /// The steps still to come.
    pub plan: Vec<Entry>,
    /// The number of this question, from 1, and of the last.
    pub number: u8,
    pub length: u8,
    pub round_two: bool,
    pub played: Vec<Name>,
    pub chooser: Seat,
    pub winner: Option<Seat>,
    pub offers: Vec<Offer>,
    pub picked: u8,
    pub question: Option<Offer>,
    /// A telephone question that has been set up.
    pub call: Option<Name>,
    pub leader_was_forced: bool,
    pub was_told_to_buzz: bool,
    pub gibberish_count: u8,
    /// Which of the install's variants of the present card is playing, from 1.
    pub variant: u8,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct State {
    pub random: Xoshiro256PlusPlus,
    pub now: Tick,
    pub inputs: Vec<Input>,
    pub pointer: (i32, i32),
    /// The last input came from a gamepad, so the screen names its buttons.
    pub uses_pad: bool,
    /// The key that is down has been acted on, so its character is not typed.
    pub key_is_spent: bool,
    pub paused: bool,
    pub cursor: u8,
    pub phase: Phase,
    /// When the phase began, and when its timer runs out.
    pub since: Tick,
    pub until: Tick,
    pub floor: u8,
    pub players: [Player; 3],
    pub last_seat: Seat,
    /// Who is signing in, answering or was last judged.
    pub seat: Seat,
    pub typed: String,
    pub typed_at: Tick,
    pub progress: Progress,
    pub ask: Ask,
    pub sort: Sort,
    pub attack: Attack,
    pub sounds: Vec<Playing>,
    pub career: Career,
}

impl State {
    pub fn new(seed: u64) -> Self {
        Self {
            random: Xoshiro256PlusPlus::seed_from_u64(seed),
            now: 0,
            inputs: Vec::new(),
            pointer: (0, 0),
            uses_pad: false,
            key_is_spent: false,
            paused: false,
            cursor: 0,
            phase: Phase::default(),
            since: 0,
            until: 0,
            floor: 0,
            players: Default::default(),
            last_seat: Seat::One,
            seat: Seat::One,
            typed: String::new(),
            typed_at: 0,
            progress: Progress::default(),
            ask: Ask::default(),
            sort: Sort::default(),
            attack: Attack::default(),
            sounds: Vec::new(),
            career: Career::default(),
        }
    }

    pub fn write(&self) -> Vec<u8> {
        postcard::to_stdvec(self).expect("the state holds only plain values")
    }

    pub fn read(version: u32, bytes: &[u8]) -> Result<Self> {
        if version != VERSION {
            return Err(Error::unsupported(format!(
                "the quiz was saved in layout {version}, and this Wayfarer reads {VERSION}"
            )));
        }
        let damaged = |cause: &dyn std::fmt::Display| {
            Error::invalid(format!("the saved quiz is damaged: {cause}"))
        };
        let state: Self = postcard::from_bytes(bytes).map_err(|cause| damaged(&cause))?;
        // Times are added to without checks, which is safe this far below the top.
        let sounds = state.sounds.iter().flat_map(|sound| [sound.start, sound.end.unwrap_or(0)]);
        let times = [state.now, state.since, state.until, state.typed_at, state.ask.clock];
        if times.into_iter().chain(sounds).any(|time| time >> 48 != 0) {
            return Err(damaged(&"a time is out of range"));
        }
        Ok(state)
    }

    pub fn seats(&self) -> &'static [Seat] {
        &Seat::ALL[..=self.last_seat.index()]
    }

    /// Those who may still answer.
    pub fn seats_in(&self) -> Vec<Seat> {
        self.seats().iter().copied().filter(|&seat| !self.player(seat).out).collect()
    }

    /// Those whose score no other beats.
    pub fn leaders(&self) -> Vec<Seat> {
        let score = |seat: &Seat| self.player(*seat).score;
        let best = self.seats().iter().map(score).max();
        self.seats().iter().copied().filter(|seat| Some(score(seat)) == best).collect()
    }

    pub fn is_alone(&self) -> bool {
        self.last_seat == Seat::One
    }

    pub fn player(&self, seat: Seat) -> &Player {
        &self.players[seat.index()]
    }

    pub fn player_mut(&mut self, seat: Seat) -> &mut Player {
        &mut self.players[seat.index()]
    }

    /// The key with which a player buzzes.
    pub fn buzzer(&self, seat: Seat) -> char {
        match (self.last_seat, seat) {
            (Seat::One, _) | (Seat::Three, Seat::Two) => 'b',
            (_, Seat::One) => 'q',
            _ => 'p',
        }
    }

    /// Whether the player who is answering may hand the question to another.
    pub fn can_screw(&self) -> bool {
        self.phase == Phase::Answering
            && self.player(self.seat).has_screw
            && self.ask.screwer.is_none()
            && !self.ask.forced
            && self.seats_in().len() > 1
    }

    pub fn elapsed(&self) -> Tick {
        self.now.saturating_sub(self.since)
    }

    /// When the host will have said all that is queued.
    pub fn quiet_at(&self) -> Tick {
        let speech = self.sounds.iter().filter(|sound| sound.channel == Channel::Speech);
        speech.filter_map(|sound| sound.end).fold(self.now, Tick::max)
    }

    /// The line that the host is saying.
    pub fn speech(&self) -> Option<&Playing> {
        self.sounds.iter().find(|sound| sound.channel == Channel::Speech && sound.start <= self.now)
    }
}
