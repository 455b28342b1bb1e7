//! What scripts act on, and the rules that tie its parts together.

pub mod actors;
pub mod camera;
pub mod input;
pub mod inventory;
pub mod objects;
pub mod printing;
pub mod rooms;
pub mod table;
pub mod talk;
pub mod targets;
pub mod verbs;

use crate::actor::{Actors, Boxes};
use crate::gfx::Graphics;
use crate::resource::{Resources, Version};
use crate::vm::arrays::{Array, Arrays, Element};
use crate::vm::cutscenes::Cutscenes;
use crate::vm::sentences::Sentences;
use crate::vm::slots::Slots;
use crate::vm::stack::Stack;
use crate::vm::variables::{Variables, var};
use serde::{Deserialize, Serialize};

/// The variables that do not start at 0, with the first and last version that has each.
const AT_BOOT: &[(u16, i32, Version, Version)] = &[
    (var::LIGHTS, 11, Version::V4, Version::V5),
    (var::CHARACTER_DELAY, 3, Version::V4, Version::V6),
    (var::FREE_MEMORY, 1400, Version::V4, Version::V6),
    (var::VIDEO_MODE, 19, Version::V4, Version::V6),
    (var::HARD_DISK, 1, Version::V4, Version::V6),
    (var::TEXT_HEIGHT, -80, Version::V4, Version::V5),
    (var::EFFECT_DELAY, 3, Version::V5, Version::V6),
    (var::INPUT_DEVICE, 3, Version::V5, Version::V6),
    (var::ROOM_WIDTH, 320, Version::V6, Version::V6),
    (var::ROOM_HEIGHT, 200, Version::V6, Version::V6),
    (var::EXPANDED_MEMORY, 10_000, Version::V6, Version::V6),
];

/// All that a script's own save holds.
#[derive(Clone, Serialize, Deserialize)]
pub struct World {
    pub variables: Variables,
    pub arrays: Arrays,
    pub slots: Slots,
    pub stack: Stack,
    pub cutscenes: Cutscenes,
    pub sentences: Sentences,
    pub room: rooms::Place,
    pub objects: table::Objects,
    pub verbs: verbs::Verbs,
    pub camera: camera::Camera,
    pub printing: printing::Printing,
    pub talk: talk::Talk,
    pub actors: Actors,
    /// The one that sub-opcodes change.
    pub chosen_actor: i32,
    pub boxes: Boxes,
    pub graphics: Graphics,
    /// The cursor shows while this is above 0.
    pub cursor_counter: i8,
    /// Clicks and keys reach the scripts while this is above 0.
    pub input_counter: i8,
    /// The player's choice as version 6 was last told it. Until it changes, scripts may overrule it.
    pub subtitles: Option<bool>,
}

impl World {
    pub fn new(data: &Resources) -> Self {
        let sizes = &data.index.sizes;
        let mut variables = Variables::new(sizes.variables, sizes.bits);
        for &(variable, value, first, last) in AT_BOOT {
            if (first..=last).contains(&data.edition.version) {
                variables.set(variable, value);
            }
        }
        let mut arrays = Arrays::default();
        for start in &data.index.arrays {
            let array =
                Array::new(Element::Number, start.last_row.into(), start.last_column.into());
            let handle = array.and_then(|array| arrays.add(array));
            variables.set_global(start.variable, handle.unwrap_or(0));
        }
        Self {
            variables,
            arrays,
            slots: Slots::default(),
            stack: Stack::default(),
            cutscenes: Cutscenes::default(),
            sentences: Sentences::default(),
            room: rooms::Place::default(),
            objects: table::Objects::new(data),
            verbs: verbs::Verbs::default(),
            camera: camera::Camera::default(),
            printing: printing::Printing::default(),
            talk: talk::Talk::default(),
            actors: Actors::new(data.edition),
            chosen_actor: 0,
            boxes: Boxes::new(data.edition),
            graphics: Graphics::new(data),
            cursor_counter: 0,
            input_counter: 0,
            subtitles: None,
        }
    }

    /// Of an actor or an object, unexpanded.
    pub fn name_of<'a>(&'a self, data: &'a Resources, number: i32) -> &'a [u8] {
        match self.actors.get(number) {
            Some(actor) => &actor.name,
            None => self.objects.name(data, number),
        }
    }

    /// Plays the effect that the last room change left pending.
    pub fn fade_in(&mut self) {
        self.graphics
            .fade_in(self.room.pending_fade_in.into(), self.variables.get(var::EFFECT_DELAY));
    }

    pub fn fade_out(&mut self, effect: i32) {
        self.camera.remember();
        self.graphics.fade_out(effect, self.variables.get(var::EFFECT_DELAY));
    }
}
