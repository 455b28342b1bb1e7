//! Actors: where they stand, how they walk through a room's boxes, and how they are animated.
//!
//! Nothing here starts a script or a sound. An actor leaves a [`Cue`] for the interpreter instead.

mod boxes;
mod cast;
mod facing;
mod geometry;
mod limbs;
mod route;
#[cfg(test)]
mod tests;
mod walk;

pub use boxes::{Boxes, CLOSED, PLAYERS_ONLY, SCALE_SLOT};
pub use cast::Actors;
pub use facing::{angle_of, direction_of};
pub use limbs::Limbs;

use crate::resource::{Class, Point, Resources, Title, Version};
use serde::{Deserialize, Serialize};
use walk::Walk;

/// The flags of [`Actor::motion`], which scripts read.
pub mod motion {
    pub const NEW: u8 = 1;
    pub const IN_LEG: u8 = 2;
    pub const TURNING: u8 = 4;
    pub const LAST: u8 = 8;
}

pub const FULL_SCALE: u8 = 255;
/// Among an actor's colours: the costume's own.
pub const OWN_COLOUR: u8 = 255;

/// What an actor needs to know of the world.
#[derive(Clone, Copy)]
pub struct Stage<'a> {
    pub data: &'a Resources,
    /// The current room.
    pub room: u8,
    pub boxes: &'a Boxes,
    /// By the number of an object or actor.
    pub classes: &'a [u32],
}

impl Stage<'_> {
    fn version(self) -> Version {
        self.data.edition.version
    }
}

/// Work that an actor leaves for the interpreter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Cue {
    /// In place of the walk animation.
    WalkScript {
        script: u16,
        facing: i32,
    },
    StopScript(u16),
    Sound(u16),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Animations {
    pub initial: i32,
    pub walk: i32,
    pub stand: i32,
    pub talk_start: i32,
    pub talk_stop: i32,
}

impl Default for Animations {
    fn default() -> Self {
        Self { initial: 1, walk: 2, stand: 3, talk_start: 4, talk_stop: 5 }
    }
}

/// What the screen remembers of an actor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Drawn {
    /// It is to be taken off the screen.
    pub erase: bool,
    /// The first row of the room band that it covered, and the one after the last.
    pub rows: Option<(u8, u8)>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Actor {
    pub number: u8,
    pub name: Vec<u8>,
    pub room: u8,
    pub position: Point,
    pub elevation: i16,
    /// Degrees clockwise from north.
    pub facing: i32,
    pub shown: bool,
    /// Set by every placing.
    pub placed: bool,
    pub motion: u8,
    pub walk_box: u8,
    pub ignores_boxes: bool,
    pub ignores_turns: bool,
    pub width: i32,
    pub layer: i32,
    pub scale_x: u8,
    pub scale_y: u8,
    pub costume: u16,
    pub colours: [u8; 32],
    pub shadow_mode: i32,
    pub forced_plane: u8,
    pub animations: Animations,
    /// The animation that was started last.
    pub animation: i32,
    pub limbs: Limbs,
    pub redraw: bool,
    pub drawn: Drawn,
    pub talk_colour: u8,
    pub text_offset: Point,
    pub sounds: [u16; 8],
    pub walk_script: u16,
    pub talk_script: u16,
    pub variables: [i32; 27],
    box_scale: u16,
    /// The initial animation starts when it is next shown.
    is_newly_dressed: bool,
    walk: Walk,
    cues: Vec<Cue>,
}

impl Actor {
    fn new(number: u8) -> Self {
        let mut actor = Self { number, facing: facing::SOUTH, ..Self::default() };
        actor.reset();
        actor
    }

    /// Gives most properties their defaults. Place, costume and name stay.
    pub fn reset(&mut self) {
        self.stop();
        self.walk.reset(self.facing);
        self.scale_x = FULL_SCALE;
        self.scale_y = FULL_SCALE;
        self.box_scale = FULL_SCALE.into();
        self.elevation = 0;
        self.layer = 0;
        self.shadow_mode = 0;
        self.forced_plane = 0;
        self.width = 24;
        self.ignores_boxes = false;
        self.ignores_turns = false;
        self.animations = Animations::default();
        self.limbs.set_delay(0);
        self.talk_colour = 15;
        self.text_offset = Point::new(0, -80);
        self.sounds = [0; 8];
        self.walk_script = 0;
        self.talk_script = 0;
    }

    pub fn take_cues(&mut self) -> Vec<Cue> {
        std::mem::take(&mut self.cues)
    }

    pub fn has_class(&self, stage: Stage, class: Class) -> bool {
        let classes = stage.classes.get(usize::from(self.number)).unwrap_or(&0);
        classes & stage.data.edition.class(class) != 0
    }

    pub fn is_in(&self, stage: Stage) -> bool {
        self.room == stage.room
    }

    pub fn direction(&self) -> u8 {
        direction_of(self.facing)
    }

    pub fn scaled_width(&self) -> i32 {
        self.width.wrapping_mul(self.scale_x.into()) / i32::from(FULL_SCALE)
    }

    pub fn place(&mut self, stage: Stage, position: Point, room: u8) {
        self.position = position.wrapped();
        self.room = room;
        self.redraw = true;
        self.placed = true;
        match (self.shown, self.is_in(stage)) {
            (true, true) => {
                self.halt(stage);
                self.settle(stage);
            }
            (true, false) => self.hide(stage),
            (false, true) => self.show(stage),
            (false, false) => {}
        }
    }

    /// Moves it into the nearest box, and stops it there.
    pub fn settle(&mut self, stage: Stage) {
        let (position, walk_box) = self.snap_to_box(stage, self.position);
        self.position = position;
        self.walk.end_in(walk_box);
        self.set_box(stage, walk_box);
        self.stop();
        self.limbs.wants_sound = false;
        if stage.boxes.has_facing_rule(walk_box) {
            self.turn(self.facing);
        }
    }

    pub fn show(&mut self, stage: Stage) {
        if stage.room == 0 || self.shown {
            return;
        }
        self.settle(stage);
        if std::mem::take(&mut self.is_newly_dressed) {
            self.start_animation(stage, self.animations.initial);
        }
        self.stop();
        self.shown = true;
        self.redraw = true;
    }

    pub fn hide(&mut self, stage: Stage) {
        if !self.shown {
            return;
        }
        self.halt(stage);
        self.shown = false;
        self.limbs.wants_sound = false;
        self.redraw = false;
        self.drawn.erase = true;
    }

    pub fn stop(&mut self) {
        self.motion = 0;
        let cue = Cue::StopScript(self.walk_script);
        if self.walk_script != 0 && self.cues.last() != Some(&cue) {
            self.cues.push(cue);
        }
    }

    /// Stops it with the stand animation, if it is moving.
    fn halt(&mut self, stage: Stage) {
        if self.motion != 0 {
            self.stop();
            self.start_animation(stage, self.animations.stand);
        }
    }

    pub fn set_costume(&mut self, stage: Stage, costume: i32) {
        let was_shown = self.shown;
        self.hide(stage);
        self.limbs.clear();
        self.costume = costume as u16;
        self.colours = [OWN_COLOUR; 32];
        self.is_newly_dressed = true;
        if was_shown {
            self.show(stage);
        }
    }

    pub fn set_scale(&mut self, x: Option<i32>, y: Option<i32>) {
        self.scale_x = x.map_or(self.scale_x, |scale| scale as u8);
        self.scale_y = y.map_or(self.scale_y, |scale| scale as u8);
        self.redraw = true;
    }

    pub fn set_box_scale(&mut self, scale: i32) {
        self.box_scale = scale as u16;
    }

    pub fn set_elevation(&mut self, elevation: i32) {
        self.redraw |= self.elevation != elevation as i16;
        self.elevation = elevation as i16;
    }

    pub fn set_colour(&mut self, index: i32, colour: i32) {
        if let Some(own) = self.colours.get_mut(index as usize) {
            *own = colour as u8;
            self.redraw = true;
        }
    }

    pub fn set_animation_delay(&mut self, frames: i32) {
        self.limbs.set_delay(frames as u8);
    }

    pub fn set_ignores_boxes(&mut self, stage: Stage, ignores: bool) {
        self.ignores_boxes = ignores;
        self.forced_plane = 0;
        if self.is_in(stage) {
            self.place(stage, self.position, self.room);
        }
    }

    fn set_box(&mut self, stage: Stage, walk_box: u8) {
        self.walk_box = walk_box;
        self.take_scale_from_box(stage);
    }

    fn take_scale_from_box(&mut self, stage: Stage) {
        let is_unscaled = stage.data.edition.is(Title::SamAndMax)
            && stage.boxes.flags(self.walk_box.into()) & boxes::PLAYERS_ONLY != 0;
        if !self.ignores_boxes && !is_unscaled {
            self.box_scale = stage.boxes.scale_word(self.walk_box);
            self.scale_x = stage.boxes.scale_at(self.box_scale, self.position.y);
            self.scale_y = self.scale_x;
        }
    }

    /// Brings its scale up to date, and returns the one at which to draw it.
    pub fn scale_for_drawing(&mut self, stage: Stage) -> [u8; 2] {
        self.take_scale_from_box(stage);
        if stage.version() == Version::V4 && self.box_scale & boxes::SCALE_SLOT != 0 {
            return [stage.boxes.scale_at(self.box_scale, self.position.y); 2];
        }
        [self.scale_x, self.scale_y]
    }

    /// The z-plane that hides it, which the room need not have.
    pub fn plane(&self, stage: Stage) -> u8 {
        match self.forced_plane {
            0 if self.has_class(stage, Class::NeverClip) => 0,
            0 => stage.boxes.plane(self.walk_box),
            forced => forced,
        }
    }

    /// Sets the facing at once.
    pub fn face(&mut self, stage: Stage, angle: i32) {
        let angle = angle.rem_euclid(360);
        if angle == self.facing {
            return;
        }
        self.facing = angle;
        if let Some(costume) = stage.data.costume(self.costume.into())
            && self.is_in(stage)
        {
            self.limbs.turn(costume, direction_of(angle));
            self.redraw = true;
        }
    }

    /// Begins to turn, which abandons a walk.
    pub fn turn(&mut self, angle: i32) {
        if !self.ignores_turns {
            self.walk.target_facing = angle.rem_euclid(360) as u16;
            self.motion = motion::TURNING;
        }
    }

    /// Turns towards a thing of some width.
    pub fn turn_towards(&mut self, target: Point, width: i32, stage: Stage) {
        if self.is_in(stage) {
            self.turn(facing::towards(self.position, target.wrapped(), width, stage.version()));
        }
    }

    /// Starts an animation, or with one of the highest numbers stops, faces or turns.
    pub fn animate(&mut self, stage: Stage, number: i32) {
        let angle = angle_of(number as u8);
        match number {
            252..=255 if self.is_in(stage) => {
                self.start_animation(stage, self.animations.stand);
                self.stop();
            }
            248..=251 => {
                if self.is_in(stage) {
                    self.motion &= !motion::TURNING;
                }
                self.face(stage, angle);
            }
            244..=247 if self.is_in(stage) => self.turn(angle),
            244..=255 => {}
            _ => self.start_animation(stage, number),
        }
    }

    pub fn start_animation(&mut self, stage: Stage, number: i32) {
        let own = self.animations;
        let number = match number {
            56 => own.initial,
            57 => own.walk,
            58 => own.stand,
            59 => own.talk_start,
            60 => own.talk_stop,
            _ => number,
        };
        if !self.is_in(stage) || self.costume == 0 {
            return;
        }
        if number == own.initial {
            self.limbs.clear();
        }
        self.limbs.start(
            stage.data.costume(self.costume.into()),
            number,
            direction_of(self.facing),
        );
        self.animation = number;
        self.redraw = true;
    }

    /// One frame of its costume's animation.
    pub fn advance(&mut self, stage: Stage) {
        let Some(costume) = stage.data.costume(self.costume.into()) else { return };
        let (sounds, cues) = (&self.sounds, &mut self.cues);
        self.redraw |= self.limbs.advance(costume, stage.version(), |sound| {
            let cue = Cue::Sound(sounds[sound]);
            if sounds[sound] != 0 && !cues.contains(&cue) {
                cues.push(cue);
            }
        });
    }
}
