//! How far each limb of an actor's costume has come in its animation.

use crate::resource::Version;
use crate::resource::costume::{Costume, LIMBS, Run, command};
use serde::{Deserialize, Serialize};

/// A run may hold nothing but commands that are stepped over.
const MOST_STEPS: usize = 128;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Limb {
    /// In the costume's commands. `None` while the limb is off.
    position: Option<u16>,
    first: u16,
    last: u16,
    is_once: bool,
    is_hidden: bool,
    /// The animation record that set it.
    record: Option<u8>,
}

impl Limb {
    fn take(&mut self, costume: &Costume, record: u8, run: Option<Run>) {
        let Some(Run { first, last, is_once }) = run else {
            self.position = None;
            self.record = Some(record);
            return;
        };
        match costume.command(first) {
            Some(command::HIDE) => self.is_hidden = true,
            Some(command::UNHIDE) => self.is_hidden = false,
            _ => {
                let (position, record) = (Some(first), Some(record));
                *self = Self { position, first, last, is_once, record, ..*self };
            }
        }
    }

    fn after(&self, position: u16) -> u16 {
        match position < self.last {
            true => position + 1,
            false if self.is_once => position,
            false => self.first,
        }
    }

    fn cel(&self, costume: &Costume) -> Option<u8> {
        Some(costume.command(self.position?)? & 0x7f)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Limbs {
    /// Counted up by the animation, for scripts to wait on.
    pub counter: i32,
    pub(super) wants_sound: bool,
    limbs: [Limb; LIMBS],
    /// Frames for each step.
    delay: u8,
    waited: u8,
}

impl Limbs {
    pub(super) fn clear(&mut self) {
        *self = Self { delay: self.delay, waited: self.waited, ..Self::default() };
    }

    pub(super) fn set_delay(&mut self, frames: u8) {
        self.delay = frames;
        self.waited = 0;
    }

    /// Limbs that the animation does not name carry on.
    pub(super) fn start(&mut self, costume: Option<&Costume>, animation: i32, direction: u8) {
        self.counter = 0;
        self.waited = 0;
        let record = u8::try_from(4 * i64::from(animation) + i64::from(direction));
        let (Some(costume), Ok(record)) = (costume, record) else { return };
        for (limb, run) in costume.record(record.into()) {
            self.limbs[limb].take(costume, record, run);
        }
    }

    /// Restarts each limb's animation in another direction.
    pub(super) fn turn(&mut self, costume: &Costume, direction: u8) {
        for (number, limb) in self.limbs.iter_mut().enumerate() {
            let Some(old) = limb.record.filter(|old| old & 3 != direction) else { continue };
            let record = old & !3 | direction;
            if let Some((_, run)) = costume.record(record.into()).iter().find(|it| it.0 == number) {
                limb.take(costume, record, *run);
            }
        }
    }

    /// One frame. Returns whether the picture has changed. Version 6 calls `play` with the number
    /// of one of the actor's eight sounds.
    pub(super) fn advance(
        &mut self,
        costume: &Costume,
        version: Version,
        mut play: impl FnMut(usize),
    ) -> bool {
        self.waited = self.waited.saturating_add(1);
        if self.waited < self.delay {
            return false;
        }
        self.waited = 0;
        let mut has_changed = false;
        for limb in &mut self.limbs {
            let Some(mut position) = limb.position else { continue };
            let before = limb.cel(costume);
            for _ in 0..MOST_STEPS {
                position = limb.after(position);
                match (costume.command(position), version) {
                    (Some(command::COUNT), _) => self.counter = self.counter.wrapping_add(1),
                    (Some(sound @ command::FIRST_SOUND..=command::LAST_SOUND), Version::V6) => {
                        play((sound - command::FIRST_SOUND).into());
                    }
                    (Some(command::LAST_SOUND), _) => self.wants_sound = true,
                    _ => break,
                }
                if limb.after(position) == position {
                    break;
                }
            }
            limb.position = Some(position);
            has_changed |= limb.cel(costume) != before;
        }
        has_changed
    }

    /// The limbs that show a cel, each with its number, in the order of drawing.
    pub fn cels(&self, costume: &Costume) -> impl Iterator<Item = (usize, u8)> {
        let shown = self.limbs.iter().enumerate().filter(|(_, limb)| !limb.is_hidden);
        shown
            .filter_map(|(number, limb)| Some((number, limb.cel(costume)?)))
            .filter(|&(_, cel)| cel != command::BLANK)
    }
}
