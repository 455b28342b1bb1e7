//! A game's whole state as one value, and the events that replace much of it.

use crate::control::Opening;
use crate::data::Data;
use crate::kernel::{self, Parts};
use crate::vm::Machine;
use serde::{Deserialize, Serialize};
use wayfarer_core::{Error, Result};

/// The layout of a snapshot.
pub const STATE_VERSION: u32 = 1;

#[derive(Clone, Serialize, Deserialize)]
pub struct State {
    /// The host's ticks.
    pub ticks: u64,
    pub phase: Phase,
    pub opening: Opening,
    pub machine: Machine,
    pub parts: Parts,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Phase {
    Running,
    /// It has quit or broken down, and only a load or a rewind can revive it.
    Ended,
    /// The state is that of one of the game's own saves, which its scripts resume.
    Saved,
}

impl State {
    pub fn new(data: &Data, seed: u64) -> Result<Self> {
        let (machine, parts) = (new_machine(data)?, Parts::new(data, seed));
        Ok(Self { ticks: 0, phase: Phase::Running, opening: Opening::default(), machine, parts })
    }

    pub fn restart(&mut self, data: &Data) -> Result<()> {
        self.machine = new_machine(data)?;
        self.opening = Opening::default();
        self.parts.restart(data);
        Ok(())
    }

    /// Goes on from a snapshot's state. One of the game's own saves replaces only what its scripts
    /// expect: if they asked for it, the rest stays as it is.
    pub fn continue_from(&mut self, data: &Data, saved: Self) {
        let slots = self.parts.services.catalogue.slots.clone();
        if saved.phase == Phase::Saved {
            if !self.parts.services.catalogue.is_restoring() {
                self.ticks = saved.ticks;
                self.parts = saved.parts.clone();
            }
            self.phase = Phase::Running;
            self.opening = Opening::OVER;
            self.machine = saved.machine;
            self.machine.replay();
            kernel::choose_language(data, &mut self.machine.heap);
            self.parts.restore(data, saved.parts);
        } else {
            *self = saved;
        }
        self.parts.services.catalogue.slots = slots;
    }

    /// The digest of the game's scripts, which the state points into, and then the state.
    pub fn to_bytes(&self, data: &Data) -> Vec<u8> {
        let digest = data.resources.digest().to_le_bytes();
        postcard::to_stdvec(&(digest, self)).expect("the state is plain data")
    }

    pub fn from_bytes(data: &Data, version: u32, bytes: &[u8]) -> Result<Self> {
        if version != STATE_VERSION {
            return Err(Error::unsupported(format!(
                "its state has version {version}, and this Wayfarer reads version {STATE_VERSION}"
            )));
        }
        let Some(bytes) = bytes.strip_prefix(&data.resources.digest().to_le_bytes()) else {
            return Err(Error::invalid(
                "it was saved with other scripts: by another game, another release of this one, \
                 or before its patch files changed",
            ));
        };
        let (mut state, rest) = postcard::take_from_bytes::<Self>(bytes)
            .map_err(|cause| Error::invalid(format!("its state is damaged: {cause}")))?;
        if !rest.is_empty() {
            return Err(Error::invalid("its state is damaged: bytes follow its end"));
        }
        state.machine.relink(&data.library)?;
        Ok(state)
    }
}

fn new_machine(data: &Data) -> Result<Machine> {
    let mut machine = Machine::new(&data.library)?;
    kernel::choose_language(data, &mut machine.heap);
    Ok(machine)
}
