//! Ports and windows.

use super::{parts, point_yx, rect};
use crate::gfx::Point;
use crate::gfx::bands::Bands;
use crate::gfx::ports::PortId;
use crate::gfx::window::{self, Request};
use crate::kernel::{Call, Step, shown};
use crate::vm::Selector;

/// With this many arguments, NewWindow is given a second rectangle.
const WITH_SAVED_RECT: usize = 13;

pub fn get_port(call: &mut Call) -> Step {
    Step::answer(call.screen.ports.current_id().0)
}

pub fn set_port(call: &mut Call) -> Step {
    let args = call.args;
    let (screen, assets) = parts(call);
    if args.count() == 1 && !screen.ports.choose(PortId(args.signed(0))) {
        call.fault(format_args!("there is no port {}", args.value(0)));
    } else if matches!(args.count(), 6 | 7) {
        screen.ports.picture.rect = rect(args, 0);
        screen.ports.picture.origin = point_yx(args, 4);
        if args.count() == 7 {
            screen.bands = Bands::new(&assets.rules);
        }
    }
    Step::Done
}

pub fn global_to_local(call: &mut Call) -> Step {
    move_object(call, -call.screen.ports.current().origin)
}

pub fn local_to_global(call: &mut Call) -> Step {
    move_object(call, call.screen.ports.current().origin)
}

fn move_object(call: &mut Call, by: Point) -> Step {
    let object = call.args.value(0);
    for (axis, distance) in [(Selector::X, by.x), (Selector::Y, by.y)] {
        call.heap.set(object, axis, i32::from(call.heap.signed(object, axis)) + distance);
    }
    Step::Done
}

pub fn new_window(call: &mut Call) -> Step {
    let has_saved = call.args.count() >= WITH_SAVED_RECT;
    let rest = call.args.skip(if has_saved { 8 } else { 4 });
    let title = call.heap.string(rest.value(0));
    let rules = &call.data.graphics.rules;
    let request = Request {
        content: rect(call.args, 0),
        saved: Some(rect(call.args, 4)).filter(|it| has_saved && it.bottom != 0 && it.right != 0),
        title: shown(call, &title, None),
        style: rest.unsigned(1),
        has_priority: rest.signed_or(2, -1) != -1,
        colour: rules.cut(rest.signed_or(3, 0)),
        back: rules.cut(rest.signed_or(4, 255)),
    };
    let (screen, assets) = parts(call);
    let id = window::open(screen, assets, &request);
    if id.is_none() {
        call.fault("too many windows are open");
    }
    Step::answer(id.map_or(0, |id| id.0))
}

pub fn dispose_window(call: &mut Call) -> Step {
    let id = call.args.signed(0);
    let with_actors = call.args.count() != 2 || call.args.signed(1) == 0;
    let (screen, assets) = parts(call);
    if !window::close(screen, assets, PortId(id), with_actors) {
        call.fault(format_args!("window {id} is not open"));
    }
    Step::Done
}
