//! The sentences that wait for the sentence script.

use super::scheduler;
use super::slots::Name;
use super::variables::var;
use crate::context::Context;
use crate::world::World;
use serde::{Deserialize, Serialize};

const MOST_SENTENCES: usize = 6;

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Sentence {
    verb: i32,
    objects: [i32; 2],
    freezes: u8,
}

/// The newest runs first.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Sentences(Vec<Sentence>);

impl Sentences {
    pub fn push(&mut self, verb: i32, objects: [i32; 2]) {
        if self.0.len() < MOST_SENTENCES {
            self.0.push(Sentence { verb, objects, freezes: 0 });
        }
    }

    pub fn freeze(&mut self) {
        self.0.iter_mut().for_each(|it| it.freezes = it.freezes.saturating_add(1));
    }

    pub fn thaw(&mut self) {
        self.0.iter_mut().for_each(|it| it.freezes = it.freezes.saturating_sub(1));
    }
}

fn script(world: &World) -> Name {
    Name::Script(world.variables.get(var::SENTENCE_SCRIPT))
}

/// Whether a sentence is being carried out, or one is ready to be.
pub fn are_pending(world: &World) -> bool {
    world.slots.named(script(world)).next().is_some()
        || world.sentences.0.last().is_some_and(|top| top.freezes == 0)
}

pub fn run_next(cx: &mut Context) {
    let world = &mut *cx.world;
    if world.sentences.0.is_empty() || world.slots.named(script(world)).any(|it| it.freezes == 0) {
        return;
    }
    let Some(next) = world.sentences.0.pop_if(|top| top.freezes == 0) else { return };
    let [first, second] = next.objects;
    if second == 0 || first != second {
        scheduler::run_hook(cx, var::SENTENCE_SCRIPT, &[next.verb, first, second]);
    }
}

pub fn stop(cx: &mut Context) {
    cx.world.sentences.0.clear();
    scheduler::stop(cx, script(cx.world));
    cx.controls.drop_events();
}

/// The same, but not while the sentence's script is frozen, as it is in a conversation.
pub fn are_under_way(world: &World) -> bool {
    world.slots.named(script(world)).any(|slot| slot.freezes == 0)
        || world.sentences.0.last().is_some_and(|top| top.freezes == 0)
}
