//! What the shell is told of a game: its keys, and what can be clicked.

use crate::dialog::{Dialog, readable};
use crate::game::Scumm;
use crate::resource::{Class, Point, Resources};
use crate::vm::variables::var;
use crate::world::{World, actors};
use std::collections::BTreeMap;
use wayfarer_core::game::{
    Assist, Button, Control, Gamepad, Key, Mark, PadButton, Resolution, Typing,
};

const CONTROLS: [Control; 8] = [
    Control::mouse("act", "Walk or act", Button::Left).or(PadButton::A),
    Control::mouse("usual_verb", "The usual verb", Button::Right).or(PadButton::B),
    Control::key("skip_line", "Skip a line", Key::Char('.')).or(PadButton::X),
    Control::key("skip_scene", "Skip a scene", Key::Escape).or(PadButton::Back),
    Control::key("pause", "Pause", Key::Char(' ')).or(PadButton::LeftStick),
    Control::key("saves", "The list of saves", Key::F(5)),
    Control::key("faster_text", "Faster text", Key::Char('+')).or(PadButton::RightShoulder),
    Control::key("slower_text", "Slower text", Key::Char('-')).or(PadButton::LeftShoulder),
];

/// The pixels between the points at which the room is probed. Objects lie on a grid of 8.
const PROBE_STEP: usize = 4;
/// Two marks of one name within so many pixels are one thing.
const NEAR: u32 = 32;

impl Assist for Scumm {
    fn controls(&self) -> Vec<Control> {
        CONTROLS.into()
    }

    fn gamepad(&self) -> Gamepad {
        Gamepad::Points
    }

    fn typing(&self) -> Typing {
        let name = self.state.dialog.as_ref().and_then(Dialog::typed);
        name.map_or(Typing::No, |name| Typing::Field(name.into()))
    }

    fn marks(&self) -> Option<Vec<Mark>> {
        let world = self.world();
        let takes_clicks = world.input_counter > 0 && self.state.dialog.is_none();
        let mut marks = if takes_clicks { marks(&self.data, world) } else { Vec::new() };
        if let Some(translator) = &self.data.translator {
            for Mark { name, .. } in &mut marks {
                *name = translator.translation.get(name).unwrap_or(name).into();
            }
        }
        Some(marks)
    }
}

/// Each thing in view that has a name, with a pixel near its middle at which a click finds it.
pub fn marks(data: &Resources, world: &World) -> Vec<Mark> {
    let screen = &world.graphics.screen;
    let mut found = BTreeMap::<i32, Vec<Point>>::new();
    for y in (screen.room_top()..screen.room_bottom()).step_by(PROBE_STEP) {
        for x in (0..Resolution::CLASSIC.width).step_by(PROBE_STEP) {
            let point = Point::new(x, y);
            found.entry(thing_on_screen(data, world, point)).or_default().push(point);
        }
    }
    found.remove(&0);
    found.remove(&world.variables.get(var::EGO));
    let mark = |number: i32, points: Vec<Point>| {
        let at = most_central(&points)?;
        let name = name_of(data, world, number);
        (!name.is_empty()).then_some(Mark { name, at: (at.x, at.y) })
    };
    let mut marks: Vec<Mark> = Vec::new();
    for (number, points) in found {
        // An actor is often an object too. Actors come first.
        let is_twin =
            |new: &Mark| marks.iter().any(|old| old.name == new.name && is_near(old, new));
        let new = mark(number, points).filter(|new| !is_twin(new));
        marks.extend(new);
    }
    marks
}

fn is_near(a: &Mark, b: &Mark) -> bool {
    a.at.0.abs_diff(b.at.0).max(a.at.1.abs_diff(b.at.1)) <= NEAR
}

/// An actor's number or an object's, or 0. An object often stands in for an actor without a name.
pub fn thing_on_screen(data: &Resources, world: &World, Point { x, y }: Point) -> i32 {
    let screen = &world.graphics.screen;
    let point = Point::new(x + screen.scroll(), y - screen.room_top());
    match actors::at(data, world, point) {
        actor if actor != 0 && !name_of(data, world, actor).is_empty() => actor,
        _ => world.objects.at(point, data.edition.class(Class::Untouchable)),
    }
}

fn name_of(data: &Resources, world: &World, number: i32) -> String {
    let actor = world.actors.get(number).map(|actor| actor.name.as_slice());
    readable(actor.unwrap_or_else(|| world.objects.name(data, number))).trim().into()
}

/// One of the points itself, since their middle may belong to something else.
fn most_central(points: &[Point]) -> Option<Point> {
    let count = points.len().max(1) as i32;
    let x = points.iter().map(|point| point.x).sum::<i32>() / count;
    let y = points.iter().map(|point| point.y).sum::<i32>() / count;
    points.iter().copied().min_by_key(|point| (point.x - x).pow(2) + (point.y - y).pow(2))
}
