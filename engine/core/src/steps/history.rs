//! The recent past, for `rewind`: a snapshot now and then, and all that the game was told since.
//!
//! A running copy would do as well as a snapshot, but would keep its location's pictures in memory.

use crate::Result;
use crate::game::{Game, Input, Output, Settings, Slot};
use std::collections::VecDeque;
use std::sync::Arc;

/// Ten minutes.
const REACH: u64 = 18_182;
/// A minute: few snapshots are kept, and playing that much again takes milliseconds.
const COPY_EVERY: u64 = 1800;

/// Something from outside that can change a game's course.
#[derive(Clone)]
pub enum Cause {
    Input(Input),
    Command(Vec<String>),
    Settings(Box<Settings>),
    Slots(Arc<[Slot]>),
}

struct Stretch {
    start: u64,
    snapshot: Box<[u8]>,
    settings: Settings,
    slots: Arc<[Slot]>,
    /// Each with the number of ticks that had run before it.
    causes: Vec<(u64, Cause)>,
}

#[derive(Default)]
pub struct History {
    stretches: VecDeque<Stretch>,
    /// The earliest tick that can be returned to.
    floor: u64,
    slots: Arc<[Slot]>,
    /// The next tick cannot be played again from its causes, since a breakpoint had stopped it.
    pub is_interrupted: bool,
}

impl History {
    /// Starts a stretch from the game as it is; needed after a change that is no [`Cause`].
    pub fn copy(&mut self, tick: u64, game: &dyn Game) {
        self.stretches.pop_back_if(|last| last.start == tick);
        self.stretches.push_back(Stretch {
            start: tick,
            snapshot: game.snapshot().into(),
            settings: game.settings().clone(),
            slots: self.slots.clone(),
            causes: Vec::new(),
        });
        while self.stretches.get(1).is_some_and(|second| second.start <= self.floor) {
            self.stretches.pop_front();
        }
    }

    pub fn note(&mut self, tick: u64, cause: Cause) {
        if let Cause::Slots(slots) = &cause {
            self.slots = slots.clone();
        }
        if let Some(stretch) = self.stretches.back_mut() {
            stretch.causes.push((tick, cause));
        }
    }

    pub fn after_tick(&mut self, tick: u64, game: &dyn Game) {
        self.floor = self.floor.max(tick.saturating_sub(REACH));
        if std::mem::take(&mut self.is_interrupted) || tick.is_multiple_of(COPY_EVERY) {
            self.copy(tick, game);
        }
    }

    /// Puts the game as it was before the inputs that followed `tick`, and gives the tick really
    /// reached. What came later is forgotten. The game keeps its breakpoints and watches.
    pub fn go_back(&mut self, tick: u64, game: &mut dyn Game) -> Result<u64> {
        let tick = tick.max(self.floor);
        let kept = self.stretches.partition_point(|stretch| stretch.start <= tick);
        let stretch = &mut self.stretches[kept - 1];
        let earlier = stretch.causes.iter().filter(|cause| is_before(cause, tick));
        let (version, mut past) = (game.identity().state_version, game.fork());
        past.set_settings(stretch.settings.clone());
        past.set_slots(stretch.slots.clone());
        past.restore(version, &stretch.snapshot)?;
        let mut now = stretch.start;
        for (at, cause) in earlier {
            (std::mem::replace(&mut now, *at)..*at).for_each(|_| past.tick());
            match cause {
                Cause::Input(input) => past.input(*input),
                Cause::Command(words) => drop(past.command(words, &mut Output::default())),
                Cause::Settings(settings) => past.set_settings((**settings).clone()),
                Cause::Slots(slots) => past.set_slots(slots.clone()),
            }
        }
        (now..tick).for_each(|_| past.tick());
        game.restore(version, &past.snapshot())?;
        stretch.causes.retain(|cause| is_before(cause, tick));
        self.stretches.truncate(kept);
        Ok(tick)
    }
}

fn is_before((at, cause): &(u64, Cause), tick: u64) -> bool {
    *at < tick || (*at == tick && !matches!(cause, Cause::Input(_)))
}
