//! What `showFloor` draws: boxes, where actors are heading, and what can be clicked.

use super::Outcome;
use crate::actor::CLOSED;
use crate::assist;
use crate::game::Scumm;
use crate::resource::Point;
use wayfarer_core::game::{After, FloorPlan, Output};

pub fn show(game: &mut Scumm, arguments: &[&str], _: &mut Output) -> Outcome<After> {
    Some(FloorPlan::switch(&mut game.host.shows_floor, arguments).map(|()| After::Nothing))
}

pub fn plan(game: &Scumm, pointer: Point) -> FloorPlan {
    let world = game.world();
    let screen = &world.graphics.screen;
    let on_screen = |at: Point| (at.x - screen.scroll(), at.y + screen.room_top());
    let mut plan = FloorPlan {
        marks: assist::marks(&game.data, world),
        pointer: (pointer.x, pointer.y),
        ..FloorPlan::default()
    };
    for found in (0..world.boxes.len() as i32).filter_map(|number| world.boxes.get(number)) {
        let list = if found.flags & CLOSED == 0 { &mut plan.open } else { &mut plan.closed };
        list.push(found.corners.map(on_screen).into());
    }
    for actor in world.actors.iter().filter(|it| it.room == world.room.number && it.motion != 0) {
        plan.routes.push(actor.way_ahead().into_iter().map(on_screen).collect());
    }
    plan
}
