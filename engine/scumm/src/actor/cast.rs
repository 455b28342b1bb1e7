//! All actors together, and the order in which they are drawn.

use super::{Actor, Stage};
use crate::resource::{Edition, Title};
use serde::{Deserialize, Serialize};

/// What a layer counts for in the order of drawing, in rows.
const LAYER_ROWS: i64 = 2000;

/// Number 0 exists, but never walks and is never drawn.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Actors(Vec<Actor>);

impl Actors {
    pub fn new(edition: Edition) -> Self {
        Self((0..edition.actor_count() as u8).map(Actor::new).collect())
    }

    pub fn get(&self, number: i32) -> Option<&Actor> {
        self.0.get(number as usize)
    }

    pub fn get_mut(&mut self, number: i32) -> Option<&mut Actor> {
        self.0.get_mut(number as usize)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Actor> {
        self.0.iter().skip(1)
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Actor> {
        self.0.iter_mut().skip(1)
    }

    /// The sound of the first actor in the room whose costume has asked for it. All other
    /// requests are dropped.
    pub fn take_sound(&mut self, room: u8) -> Option<i32> {
        let asking = self.iter().find(|it| it.limbs.wants_sound && it.room == room)?;
        let sound = asking.sounds[0];
        self.iter_mut().for_each(|actor| actor.limbs.wants_sound = false);
        (sound != 0).then_some(sound.into())
    }

    /// The numbers of the actors in the room, from back to front.
    pub fn drawing_order(&self, stage: Stage) -> Vec<i32> {
        let present = self.iter().filter(|actor| actor.is_in(stage));
        let is_by_row = stage.data.edition.is(Title::SamAndMax);
        let key = |actor: &Actor| {
            i64::from(actor.position.y)
                - if is_by_row { 0 } else { LAYER_ROWS * i64::from(actor.layer) }
        };
        let mut order: Vec<_> = present.map(|it| (key(it), i32::from(it.number))).collect();
        if is_by_row {
            order.sort();
        } else {
            // Scenes depend on the order in which this very procedure leaves equal keys.
            for j in 0..order.len() {
                for i in 0..order.len() {
                    if order[j].0 < order[i].0 {
                        order.swap(i, j);
                    }
                }
            }
        }
        order.into_iter().map(|(_, number)| number).collect()
    }
}
