//! The recent past, for `rewind`: a snapshot now and then, and all that the game was told since.
//!
//! A running copy would do as well as a snapshot, but would keep its location's pictures in memory.

use crate::Result;
use crate::game::{Game, Input, Message, Output, Slot, WrittenFiles};
use lz4_flex::block::{compress_prepend_size, decompress_size_prepended};
use std::collections::VecDeque;
use std::sync::Arc;

/// Ten minutes.
const REACH: u64 = 18_182;

/// Something from outside that can change a game's course.
#[derive(Clone)]
pub enum Cause {
    Input(Input),
    Command(Vec<String>),
    Message(Box<Message>),
}

struct Stretch {
    start: u64,
    /// Compressed, since most of an SCI or SCUMM snapshot is screens of few colours.
    snapshot: Box<[u8]>,
    /// What the game knew then that is no part of its snapshot.
    known: [Message; 3],
    /// Each with the number of ticks that had run before it.
    causes: Vec<(u64, Cause)>,
}

#[derive(Default)]
pub struct History {
    stretches: VecDeque<Stretch>,
    /// The earliest tick that can be returned to.
    floor: u64,
    slots: Arc<[Slot]>,
    /// The files that the game has written.
    pub files: Arc<WrittenFiles>,
    /// The next tick cannot be played again from its causes, since a breakpoint had stopped it.
    pub is_interrupted: bool,
}

impl History {
    /// Starts a stretch from the game as it is; needed after a change that is no [`Cause`].
    pub fn copy(&mut self, tick: u64, game: &dyn Game) {
        self.stretches.pop_back_if(|last| last.start == tick);
        self.stretches.push_back(Stretch {
            start: tick,
            snapshot: compress_prepend_size(&game.snapshot_for_rewind()).as_slice().into(),
            known: [
                Message::Settings(game.settings().clone()),
                Message::Slots(self.slots.clone()),
                Message::Files(self.files.clone()),
            ],
            causes: Vec::new(),
        });
        while self.stretches.get(1).is_some_and(|second| second.start <= self.floor) {
            self.stretches.pop_front();
        }
    }

    pub fn note(&mut self, tick: u64, cause: Cause) {
        if let Cause::Message(message) = &cause {
            match &**message {
                Message::Slots(slots) => self.slots = slots.clone(),
                Message::Files(files) => self.files = files.clone(),
                Message::Settings(_) | Message::Done { .. } => {}
            }
        }
        if let Some(stretch) = self.stretches.back_mut() {
            stretch.causes.push((tick, cause));
        }
    }

    pub fn after_tick(&mut self, tick: u64, game: &dyn Game) {
        self.floor = self.floor.max(tick.saturating_sub(REACH));
        if std::mem::take(&mut self.is_interrupted) || tick.is_multiple_of(game.snapshot_every()) {
            self.copy(tick, game);
        }
    }

    /// The earliest tick that can be returned to.
    pub fn floor(&self) -> u64 {
        self.floor
    }

    /// A copy of the game as it was before the inputs that followed `tick`, or at the floor.
    pub fn past(&self, tick: u64, game: &dyn Game) -> Result<Box<dyn Game>> {
        let tick = tick.max(self.floor);
        let stretch = &self.stretches[self.started_by(tick) - 1];
        let mut past = game.fork();
        stretch.known.iter().for_each(|message| past.tell(message.clone()));
        let snapshot =
            decompress_size_prepended(&stretch.snapshot).expect("it was compressed here");
        past.restore(game.identity().state_version, &snapshot)?;
        let mut now = stretch.start;
        for (at, cause) in stretch.causes.iter().filter(|cause| is_before(cause, tick)) {
            play(&mut *past, *at - now);
            now = *at;
            match cause {
                Cause::Input(input) => past.input(*input),
                Cause::Command(words) => drop(past.command(words, &mut Output::default())),
                Cause::Message(message) => past.tell((**message).clone()),
            }
        }
        play(&mut *past, tick - now);
        Ok(past)
    }

    /// Puts the game as [`Self::past`] has it, and gives the tick really reached. What came later
    /// is forgotten. The game keeps its breakpoints and watches.
    pub fn go_back(&mut self, tick: u64, game: &mut dyn Game) -> Result<u64> {
        let tick = tick.max(self.floor);
        let snapshot = self.past(tick, game)?.snapshot_for_rewind();
        game.restore(game.identity().state_version, &snapshot)?;
        self.stretches.truncate(self.started_by(tick));
        if let Some(stretch) = self.stretches.back_mut() {
            stretch.causes.retain(|cause| is_before(cause, tick));
        }
        Ok(tick)
    }

    /// How many stretches have started by a tick.
    fn started_by(&self, tick: u64) -> usize {
        self.stretches.partition_point(|stretch| stretch.start <= tick)
    }
}

/// The game's requests were answered the first time.
fn play(game: &mut dyn Game, ticks: u64) {
    for _ in 0..ticks {
        game.tick();
        game.take_requests();
    }
}

fn is_before((at, cause): &(u64, Cause), tick: u64) -> bool {
    *at < tick || (*at == tick && !matches!(cause, Cause::Input(_)))
}
