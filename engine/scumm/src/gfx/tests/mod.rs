//! Scenes in a room of our own, with the pixels that the rules call for.

mod actors;
mod colours;
mod rooms;
mod texts;
mod wild;

use super::screen::WIDTH;
use super::*;
use crate::actor::{Actor, Boxes};
use crate::resource::build::{GameSource, RoomSource};
use crate::resource::{Rect, Title};

const LIGHTS_ON: i32 = 11;
/// The first row of the room band.
const TOP: i32 = 16;

/// Room 1, entered and shown.
struct Set {
    data: Resources,
    graphics: Graphics,
    boxes: Boxes,
    actors: Actors,
    lights: i32,
}

impl Set {
    fn new(version: Version) -> Self {
        Self::with(version, |_| {})
    }

    fn with(version: Version, change: impl FnOnce(&mut RoomSource)) -> Self {
        let mut game = GameSource::sample(version);
        change(game.rooms.get_mut(&1).unwrap());
        Self::of(&game, Title::Fan)
    }

    fn of(game: &GameSource, title: Title) -> Self {
        let data = game.open_as(title);
        let (mut graphics, mut boxes) = (Graphics::new(&data), Boxes::new(data.edition));
        graphics.enter_room(Scene::new(&data, 1, LIGHTS_ON));
        boxes.enter(data.room(1).unwrap());
        let actors = Actors::new(data.edition);
        let mut set = Self { data, graphics, boxes, actors, lights: LIGHTS_ON };
        set.frame();
        set
    }

    fn parts(&mut self) -> (&mut Graphics, Scene<'_>) {
        (&mut self.graphics, Scene::new(&self.data, 1, self.lights))
    }

    fn frame(&mut self) {
        self.frame_with(0, 1);
    }

    /// One frame in which the camera has moved, with all objects in some state.
    fn frame_with(&mut self, moved: i32, state: u8) {
        let Self { data, graphics, boxes, actors, lights } = self;
        let (scene, stage) =
            (Scene::new(data, 1, *lights), Stage { data, room: 1, boxes, classes: &[] });
        let hides_all = data.edition.is(Title::SamAndMax);
        let objects = data.room(1).unwrap().objects.iter();
        graphics.screen.set_scroll(graphics.screen.scroll() + moved);
        graphics.redraw(
            scene,
            moved,
            objects.map(|object| Placed { object, x: object.x, y: object.y, state, hides_all }),
        );
        let ego = actors.get(1).map(|actor| actor.position);
        graphics.draw_actors(scene, stage, actors, ego);
        graphics.show(scene);
    }

    /// Puts actor 1 anywhere, changes it, and runs a frame.
    fn pose(&mut self, x: i32, y: i32, change: impl FnOnce(&mut Actor, Stage)) {
        let stage = Stage { data: &self.data, room: 1, boxes: &self.boxes, classes: &[] };
        let actor = self.actors.get_mut(1).unwrap();
        actor.ignores_boxes = true;
        actor.set_costume(stage, 1);
        actor.place(stage, Point::new(x, y), 1);
        change(actor, stage);
        self.frame();
    }

    /// What the player sees.
    fn pixels(&self) -> Vec<u8> {
        self.graphics.seen().pixels.to_vec()
    }

    fn at(&self, x: i32, y: i32) -> u8 {
        self.graphics.seen().pixels[(y * WIDTH + x) as usize]
    }

    /// The rectangle of the screen around all that differs from an earlier picture.
    fn changed(&self, before: &[u8]) -> Rect {
        let differing =
            (0..).zip(self.pixels().into_iter().zip(before)).filter(|(_, (a, b))| a != *b);
        let (xs, ys): (Vec<i32>, Vec<i32>) =
            differing.map(|(at, _)| (at % WIDTH, at / WIDTH)).unzip();
        let least = |all: &[i32]| all.iter().min().copied().unwrap_or(0);
        let end = |all: &[i32]| all.iter().max().map_or(0, |most| most + 1);
        Rect::new(least(&xs), least(&ys), end(&xs), end(&ys))
    }
}

/// The sample room's background.
fn chequer(x: i32, y: i32) -> u8 {
    1 + ((x / 16 + y / 16) % 3) as u8
}
