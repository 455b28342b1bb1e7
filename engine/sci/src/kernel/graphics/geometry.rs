//! Where actors are, which way they face, and what is in their way.

use super::cast::{FIXED_LOOP, GHOST, GONE, SCALED, STILL};
use super::{Edges, point, view};
use crate::gfx::maps::{self, Mask};
use crate::gfx::{Point, Rect};
use crate::kernel::{Call, Step};
use crate::resource::Version;
use crate::vm::{Selector, Value};

/// The loops of an actor's view.
const FACES_RIGHT: u16 = 0;
const FACES_LEFT: u16 = 1;
const FACES_DOWN: u16 = 2;
const FACES_UP: u16 = 3;

/// An object's cel rectangle at full size, and whether its view can be scaled.
fn plain_rect(call: &mut Call, object: Value) -> (Rect, bool) {
    let view = view(call, call.heap.unsigned(object, Selector::View));
    let get = |selector| call.heap.signed(object, selector);
    let feet = Point::new(
        get(Selector::X).into(),
        i32::from(get(Selector::Y)) - i32::from(get(Selector::Z)),
    );
    let cel = view.cel(get(Selector::Loop), get(Selector::Cel));
    (cel.rect(feet, &call.data.graphics.rules), view.scalable)
}

pub fn set_now_seen(call: &mut Call) -> Step {
    let object = call.args.value(0);
    let (rect, _) = plain_rect(call, object);
    Edges::NOW.set(call.heap, object, rect);
    Step::Done
}

pub fn base_setter(call: &mut Call) -> Step {
    let object = call.args.value(0);
    if !call.heap.has(object, Selector::BrLeft) {
        return Step::Done;
    }
    let (mut rect, scalable) = plain_rect(call, object);
    let scales = scalable && call.data.graphics.rules.version == Version::Sci11;
    if scales && call.heap.unsigned(object, Selector::ScaleSignal) & SCALED != 0 {
        rect = Edges::NOW.get(call.heap, object);
    }
    rect.bottom = i32::from(call.heap.signed(object, Selector::Y)) + 1;
    rect.top = rect.bottom - i32::from(call.heap.signed(object, Selector::YStep));
    Edges::BASE.set(call.heap, object, rect);
    Step::Done
}

pub fn dir_loop(call: &mut Call) -> Step {
    // King's Quest IV passes an object as the angle.
    if !call.args.value(1).is_pointer() {
        face(call, call.args.value(0), call.args.unsigned(1));
    }
    Step::Done
}

/// Gives an actor the loop for a heading in degrees.
pub fn face(call: &mut Call, object: Value, angle: u16) {
    if call.heap.unsigned(object, Selector::Signal) & FIXED_LOOP != 0 {
        return;
    }
    let spread = if call.data.graphics.rules.version == Version::Sci0Early { 30 } else { 45 };
    let wanted = match angle {
        _ if angle < spread || angle > 360 - spread => FACES_UP,
        _ if angle.abs_diff(180) < spread => FACES_DOWN,
        180.. => FACES_LEFT,
        _ => FACES_RIGHT,
    };
    if wanted < FACES_DOWN
        || view(call, call.heap.unsigned(object, Selector::View)).loops.len() >= 4
    {
        call.heap.set(object, Selector::Loop, wanted);
    }
}

/// A bit for each value that a map has in a rectangle of the picture window.
fn values_under(call: &Call, rect: Rect, mask: Mask) -> u16 {
    let screen = &*call.screen;
    let map = if mask.has(Mask::PRIORITY) { &screen.maps.priority } else { &screen.maps.control };
    maps::values_in(map, screen.ports.picture.on_screen(rect))
}

pub fn on_control(call: &mut Call) -> Step {
    let has_mask = matches!(call.args.count(), 3 | 5);
    let mask = if has_mask { Mask(call.args.unsigned(0) as u8) } else { Mask::CONTROL };
    let args = call.args.skip(has_mask.into());
    let corner = point(args, 0);
    let far = if args.count() > 2 { point(args, 2) } else { corner + Point::new(1, 1) };
    Step::answer(values_under(call, Rect::new(corner.x, corner.y, far.x, far.y), mask))
}

/// The control bits or the other actor that an actor's base touches, or 0.
fn obstacle(call: &Call) -> Value {
    let heap = &*call.heap;
    let object = call.args.value(0);
    let base = Edges::BASE.get(heap, object);
    if base.is_inside_out() {
        return Value::NULL;
    }
    let illegal =
        values_under(call, base, Mask::CONTROL) & heap.unsigned(object, Selector::IllegalBits);
    if illegal != 0 || heap.unsigned(object, Selector::Signal) & (GHOST | GONE) != 0 {
        return illegal.into();
    }
    let is_in_the_way = |&other: &Value| {
        if other == object || heap.unsigned(other, Selector::Signal) & (GHOST | GONE | STILL) != 0 {
            return false;
        }
        // Unlike an overlap, this holds for empty rectangles too.
        let Rect { left, top, right, bottom } = Edges::BASE.get(heap, other);
        right > base.left && left < base.right && bottom > base.top && top < base.bottom
    };
    let mut others =
        heap.nodes(call.args.get(1).unwrap_or_default()).map(|node| heap.node_value(node));
    others.find(is_in_the_way).unwrap_or_default()
}

pub fn cant_be_here(call: &mut Call) -> Step {
    Step::answer(obstacle(call))
}

pub fn can_be_here(call: &mut Call) -> Step {
    Step::answer(obstacle(call).is_null())
}

pub fn coord_pri(call: &mut Call) -> Step {
    let bands = &call.screen.bands;
    match call.args.get(1) {
        Some(priority) if call.args.signed(0) == 1 => {
            Step::answer(bands.first_row(priority.unsigned() as u8))
        }
        _ => Step::answer(bands.priority_at(call.args.signed(0).into())),
    }
}
