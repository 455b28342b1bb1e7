//! The record of what a game has got wrong. It is no part of the state.

use crate::data::Data;
use crate::kernel::Kernel;
use crate::vm::{Heap, ScriptFrame};
use std::collections::BTreeSet;
use std::fmt::Display;
use std::sync::Arc;
use wayfarer_core::game::{Fault, FaultKind, Faults};

/// The most places whose mistakes are remembered.
const MAX_PLACES: usize = 4096;

#[derive(Clone, Default)]
pub struct FaultLog {
    pub faults: Faults,
    /// The script and address of each mistake. Some are made on every step of an actor.
    places: Arc<BTreeSet<(u16, u16)>>,
    /// Faults whose place has yet to be put into words.
    unplaced: Vec<(FaultKind, String)>,
}

/// Takes the faults of one place in a script.
pub struct Reporter<'a> {
    log: &'a mut FaultLog,
    place: (u16, u16),
}

impl FaultLog {
    #[inline]
    pub fn at(&mut self, frame: &ScriptFrame) -> Reporter<'_> {
        Reporter { log: self, place: (frame.script_number, frame.pc) }
    }

    /// Records what has been reported, now that the heap can be read for names.
    #[inline]
    pub fn name_places(
        &mut self,
        data: &Data,
        heap: &Heap,
        at: &ScriptFrame,
        call: Option<Kernel>,
    ) {
        while let Some((kind, text)) = self.unplaced.pop() {
            let text = call.map_or(text.clone(), |call| format!("{}: {text}", call.name()));
            self.faults.record(Fault::new(kind, data.place(heap, at), text));
        }
    }
}

impl Reporter<'_> {
    /// Keeps a script's first mistake at this place, and every different resource that it lacks.
    #[cold]
    pub fn report(&mut self, kind: FaultKind, text: impl Display) {
        let log = &mut *self.log;
        if kind == FaultKind::Script {
            if log.places.len() >= MAX_PLACES || log.places.contains(&self.place) {
                return;
            }
            Arc::make_mut(&mut log.places).insert(self.place);
        }
        log.unplaced.push((kind, text.to_string()));
    }
}
