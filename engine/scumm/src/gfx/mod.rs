//! Everything that is drawn. Scripts read the screen back, so all of it is state, and nothing is
//! composed afresh in a frame. Only the conversion to RGB waits until somebody looks.

mod blast;
mod buffer;
mod cel;
mod cursor;
mod display;
mod effects;
mod flashlight;
mod palette;
pub mod picture;
mod screen;
mod sprites;
#[cfg(test)]
mod tests;
mod text;
mod wrap;

pub use blast::{Blast, Blasts};
pub use cursor::Cursor;
pub use effects::Effects;
pub use flashlight::Flashlight;
pub use palette::{EGA, Palette};
pub use picture::Placed;
pub use screen::Screen;
pub use text::{Layer, Speech, Style, Text};

use crate::actor::{Actors, Stage};
use crate::resource::{Edition, Point, Resources, Room, Version};
use display::{Display, Shake};
use effects::Fade;
use serde::{Deserialize, Serialize};
use sprites::Sprites;
use wayfarer_core::gfx::Picture;

const LIT: i32 = 2;
const FLASHLIGHT: i32 = 4;
const ACTORS_IN_COLOUR: i32 = 8;

/// The room that is being drawn, and its light.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    data: &'a Resources,
    /// `None` in room 0.
    room: Option<&'a Room>,
    lights: i32,
}

impl<'a> Scene<'a> {
    /// `room` is the one whose data is used. `lights` is a variable of versions 4 and 5.
    pub fn new(data: &'a Resources, room: i32, lights: i32) -> Self {
        let is_v6 = data.edition.version == Version::V6;
        Self {
            data,
            room: data.room(room),
            lights: if is_v6 { LIT | ACTORS_IN_COLOUR } else { lights },
        }
    }

    fn edition(self) -> Edition {
        self.data.edition
    }

    fn version(self) -> Version {
        self.data.edition.version
    }

    fn is_lit(self) -> bool {
        self.lights & LIT != 0
    }

    /// Whether the back buffer holds something that may be seen.
    fn shows_room(self) -> bool {
        self.is_lit() && self.room.is_some()
    }

    fn transparent(self) -> u8 {
        self.room.map_or(255, |room| room.transparent)
    }
}

/// The parts of the picture, and the steps of a frame that need several of them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Graphics {
    pub screen: Screen,
    pub palette: Palette,
    pub text: Text,
    pub cursor: Cursor,
    pub blasts: Blasts,
    pub flashlight: Flashlight,
    pub effects: Effects,
    sprites: Sprites,
    display: Display,
    shake: Shake,
    edition: Edition,
}

impl Graphics {
    pub fn new(data: &Resources) -> Self {
        let palette = Palette::new(data.edition.version);
        Self {
            screen: Screen::new(),
            display: Display::new(&palette),
            palette,
            text: Text::new(data),
            cursor: Cursor::new(data.edition.version),
            blasts: Blasts::default(),
            flashlight: Flashlight::default(),
            effects: Effects::default(),
            sprites: Sprites::default(),
            shake: Shake::default(),
            edition: data.edition,
        }
    }

    pub fn leave_room(&mut self) {
        self.palette.leave_room();
        self.blasts = Blasts::default();
        self.screen.leave_room();
    }

    pub fn enter_room(&mut self, scene: Scene) {
        self.palette.enter_room(scene);
        self.screen.enter_room(scene.room.map_or(0, |room| room.width));
    }

    pub fn set_shake(&mut self, is_on: bool) {
        if self.shake.is_on() != is_on {
            self.screen.request_full_redraw();
        }
        self.shake.restart(is_on);
    }

    /// Repaints what a move of the camera or a change of objects calls for. `objects` are all
    /// that can be seen, in the order of painting.
    pub fn redraw<'a>(
        &mut self,
        scene: Scene,
        moved: i32,
        objects: impl Iterator<Item = Placed<'a>>,
    ) {
        if self.screen.needs_full_redraw() || !matches!(moved, -8 | 0 | 8) {
            self.flashlight.forget_beam();
        }
        picture::redraw(&mut self.screen, scene, moved, objects);
    }

    /// Paints an object over whatever is there.
    pub fn paint_object(&mut self, scene: Scene, placed: Placed) {
        let strips = self.screen.visible_strips();
        picture::paint_object(&mut self.screen, scene, placed, strips);
    }

    /// Erases and draws the actors that need it, and advances every costume.
    pub fn draw_actors(
        &mut self,
        scene: Scene,
        stage: Stage,
        actors: &mut Actors,
        ego: Option<Point>,
    ) {
        sprites::flag_for_redraw(&self.screen, actors);
        sprites::erase(&mut self.screen, scene, actors);
        if !scene.is_lit() && scene.lights & FLASHLIGHT != 0 {
            self.flashlight.shine(&mut self.screen, ego.unwrap_or_default().wrapped());
            sprites::flag_for_redraw(&self.screen, actors);
        }
        for number in actors.drawing_order(stage) {
            let Some(actor) = actors.get_mut(number).filter(|it| it.costume != 0) else { continue };
            if std::mem::take(&mut actor.redraw) {
                self.sprites.draw(&mut self.screen, &self.palette, scene, stage, actor);
            }
            actor.advance(stage);
        }
        self.screen.finish_full_redraw();
    }

    /// The number of the actor that was last drawn at a point of the room, or 0.
    pub fn actor_at(&self, stage: Stage, actors: &Actors, point: Point) -> i32 {
        sprites::actor_at(&self.screen, stage, actors, point).map_or(0, Into::into)
    }

    /// Blackens the room, if it has faded in. `speed` is a variable of versions 5 and 6.
    pub fn fade_out(&mut self, effect: i32, speed: i32) {
        if std::mem::take(&mut self.effects.has_faded_in) && effect != 0 {
            self.screen.blacken_front();
            let fade = Fade::new(effect, speed, self.edition).without_slide();
            self.effects.play(fade, &self.screen, &mut self.display);
        }
    }

    pub fn fade_in(&mut self, effect: i32, speed: i32) {
        self.display.take_colours(&self.palette);
        self.effects.has_faded_in = true;
        if effect != 0 {
            let fade = Fade::new(effect, speed, self.edition);
            self.effects.play(fade, &self.screen, &mut self.display);
        }
    }

    /// One of the host's ticks has passed.
    pub fn tick(&mut self) {
        self.effects.tick();
        self.shake.tick();
    }

    /// Brings the display up to date.
    pub fn show(&mut self, scene: Scene) {
        let covered = self.blasts.draw(&mut self.screen, scene.data);
        self.display.take_pixels(&mut self.screen);
        blast::erase(&mut self.screen, &covered);
        if scene.room.is_some() {
            self.display.take_colours(&self.palette);
        }
    }

    fn seen(&self) -> Display {
        self.effects.showing().unwrap_or_else(|| self.display.clone())
    }

    /// The game's own pixels, neither shaken nor with the cursor.
    pub fn screenshot(&self) -> Picture {
        self.seen().picture(0)
    }

    /// What the player sees, with the cursor if it has a place.
    pub fn frame(&self, cursor: Option<Point>) -> Picture {
        let seen = self.seen();
        let mut picture = seen.picture(self.shake.offset(self.edition.version));
        if let Some(pointer) = cursor {
            self.cursor.draw(pointer.wrapped(), |at, colour| seen.put(&mut picture, at, colour));
        }
        picture
    }
}
