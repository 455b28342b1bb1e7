//! What `showFloor` draws: the control map, the room's polygons, the cast, and where it is heading.

use super::{listings, names};
use crate::game::Sci;
use crate::gfx::format::Palette;
use crate::gfx::maps::{HEIGHT, WIDTH};
use crate::kernel::outline;
use crate::vm::{Selector, Value, global};
use std::sync::Arc;
use wayfarer_core::Result;
use wayfarer_core::game::{After, FloorPlan, Mark, Output};
use wayfarer_core::gfx::{Canvas, Picture, Rect};

/// The type of a polygon inside which actors must stay.
const CONTAINED: i16 = 3;
const CONTROL_ALPHA: u8 = 140;

pub fn show(game: &mut Sci, words: &[String], _: &mut Output) -> Result<After> {
    FloorPlan::switch(&mut game.debugger.shows_floor, words).map(|()| After::Nothing)
}

pub fn draw(game: &Sci, canvas: &mut Canvas) {
    let ega = Palette::ega();
    let tint = |&control: &u8| {
        let alpha = if control == 0 { 0 } else { CONTROL_ALPHA };
        let [r, g, b] = ega.rgb(control).map(|it| (u32::from(it) * u32::from(alpha) / 255) as u8);
        [r, g, b, alpha]
    };
    let pixels = game.state.parts.screen.maps.control.iter().map(tint).collect();
    canvas.picture(&Arc::new(Picture::new(WIDTH as u32, HEIGHT as u32, pixels)), Rect::SCREEN);
    plan(game).draw(canvas);
}

fn plan(game: &Sci) -> FloorPlan {
    let heap = &game.state.machine.heap;
    let origin = game.state.parts.screen.ports.picture.origin;
    let on_screen = |x: i32, y: i32| (x + origin.x, y + origin.y);
    let place = |object: Value| {
        on_screen(heap.signed(object, Selector::X).into(), heap.signed(object, Selector::Y).into())
    };
    let (x, y) = game.state.parts.input.pointer();
    let mut plan = FloorPlan { pointer: (x.into(), y.into()), ..FloorPlan::default() };

    let room = names::object(heap, "room").unwrap_or_default();
    let obstacles = names::selector(&game.data, "obstacles").ok();
    let obstacles =
        obstacles.and_then(|selector| heap.property(room, selector)).unwrap_or_default();
    for polygon in heap.values(heap.get(obstacles, Selector::Elements)) {
        let is_open = heap.signed(polygon, Selector::Type) == CONTAINED;
        let list = if is_open { &mut plan.open } else { &mut plan.closed };
        list.push(outline(heap, polygon).map(|point| on_screen(point.x, point.y)).collect());
    }
    for actor in listings::members(heap, global::CAST, "cast") {
        plan.marks.push(Mark { name: heap.name(actor).into(), at: place(actor) });
        let mover = heap.get(actor, Selector::Mover);
        if heap.has(mover, Selector::X) {
            plan.routes.push(vec![place(actor), place(mover)]);
        }
    }
    plan
}
