//! What the host needs to know of a game's course, and only its scripts' objects can tell.

use crate::data::Data;
use crate::vm::{Heap, Selector, global};
use serde::{Deserialize, Serialize};

/// No title or introduction takes more keys and clicks than this.
const MOST_PRESSES: u8 = 20;

/// How far a game is through its title and introduction. Until they are over there is nothing to
/// save, and an autosave would only replace that of an earlier run.
#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Opening {
    presses: u8,
}

impl Opening {
    pub const OVER: Self = Self { presses: MOST_PRESSES };

    pub fn is_over(self) -> bool {
        self.presses >= MOST_PRESSES
    }

    /// Counts a key or a click. Card and board games never give the player an actor.
    pub fn press(&mut self) {
        self.presses = self.presses.saturating_add(1).min(MOST_PRESSES);
    }

    /// Ends the opening if the player steers an actor.
    pub fn watch(&mut self, data: &Data, heap: &Heap) {
        if self.is_over() {
            return;
        }
        let ego = heap.global(heap.shifted_global(global::EGO));
        // Animate gives it this rectangle when it first shows it.
        if !heap.get(ego, Selector::LsBottom).is_null() && has_control(data, heap) {
            *self = Self::OVER;
        }
    }
}

/// Whether the game lets the player walk or type, as far as its `User` tells.
pub fn has_control(data: &Data, heap: &Heap) -> bool {
    let flags = ["controls", "canInput", "input"].map(|name| user_flag(data, heap, name));
    flags.iter().all(Option::is_none) || flags.contains(&Some(true))
}

/// `None` if the game has no `User`, or that has no such property.
pub fn user_flag(data: &Data, heap: &Heap, name: &str) -> Option<bool> {
    const USER_SCRIPT: u16 = 996;
    let instance = Some(heap.global(global::USER));
    let instance = instance.filter(|&it| heap.ancestry(it).any(|it| heap.name(it) == "User"));
    let user = instance.or_else(|| heap.named_in(USER_SCRIPT, "User"))?;
    Some(!heap.property(user, data.resources.selectors().number(name)?)?.is_null())
}
