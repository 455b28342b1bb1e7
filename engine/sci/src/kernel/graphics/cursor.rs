//! The cursor's shape and place.

use super::{point, rect};
use crate::gfx::cursor::{CelId, Magnifier, Shape};
use crate::gfx::{Point, Rect};
use crate::kernel::Args;
use crate::kernel::{Call, Step};

const HIDE: i16 = 0;
const END_MAGNIFIER: i16 = -1;
const END_CONFINEMENT: i16 = -2;

pub fn set_cursor(call: &mut Call) -> Step {
    if call.data.resources.features().view_cursors {
        set_from_view(call);
    } else {
        set_from_resource(call);
    }
    Step::Done
}

fn set_from_resource(call: &mut Call) {
    let args = call.args;
    if args.count() >= 4 {
        move_to(call, point(args, 2));
    }
    let number = args.unsigned(0);
    let hidden = args.signed(0) == -1 || args.signed_or(1, 1) == 0;
    if !hidden {
        if let Err(cause) = call.data.graphics.cursor(number) {
            return call.missing(cause);
        }
        call.screen.cursor.shape = Some(Shape::Resource(number));
    }
    call.screen.cursor.hidden = hidden;
}

fn cel_id(args: Args, first: usize) -> CelId {
    CelId {
        view: args.unsigned(first),
        loop_number: args.signed(first + 1),
        cel: args.signed(first + 2),
    }
}

fn set_from_view(call: &mut Call) {
    let args = call.args;
    let cursor = &mut call.screen.cursor;
    match (args.count(), args.signed(0)) {
        (1, END_MAGNIFIER) => {
            cursor.magnifier = None;
            cursor.confinement = None;
        }
        (1, END_CONFINEMENT) => cursor.confinement = None,
        (1, flag) => cursor.hidden = flag == HIDE,
        (2, _) => move_to(call, point(args, 0)),
        (count @ (3 | 5 | 9), _) => {
            let id = cel_id(args, 0);
            let cel = id.cel(&call.data.graphics);
            cursor.hidden = cel.width < 2 || cel.height < 2;
            if !cursor.hidden {
                cursor.shape =
                    Some(Shape::Cel { id, hot_spot: (count > 3).then(|| point(args, 3)) });
            }
            if let Some(damage) = &call.data.graphics.view(id.view).damage {
                call.missing(damage);
            }
        }
        (4, _) => {
            let edges = rect(args, 0);
            if !edges.is_inside_out() {
                cursor.confinement =
                    Some(Rect { right: edges.right + 1, bottom: edges.bottom + 1, ..edges });
            }
        }
        (10, zoom @ (1 | 2 | 4)) => {
            let (corner, far) = (point(args, 1), point(args, 3));
            cursor.confinement = Some(Rect::new(corner.x, corner.y, far.x, far.y));
            cursor.magnifier = Some(Magnifier {
                zoom: zoom as u8,
                corner,
                lens: cel_id(args, 5),
                picture: args.unsigned(8),
                glass: args.unsigned(9) as u8,
            });
        }
        (count, _) => call.fault(format_args!("SetCursor has no such form with {count} arguments")),
    }
}

pub fn move_cursor(call: &mut Call) -> Step {
    // King's Quest V passes one argument.
    if call.args.count() >= 2 {
        move_to(call, point(call.args, 0));
    }
    Step::Done
}

fn move_to(call: &mut Call, place: Point) {
    let screen = &*call.screen;
    if !screen.cursor.hidden {
        // The picture window's rectangle is taken as if it were in the screen's coordinates.
        let bounds = screen.ports.picture.rect;
        let place = bounds.nearest(place + screen.ports.current().origin + bounds.corner());
        warp(call, place);
    }
}

/// Puts the pointer back if it has left the rectangle that a script confined it to.
pub fn confine(call: &mut Call) {
    let (x, y) = call.input.pointer();
    if let Some(place) = call.screen.cursor.confine(Point::new(x.into(), y.into())) {
        warp(call, place);
    }
}

fn warp(call: &mut Call, place: Point) {
    let place = crate::gfx::maps::SCREEN.nearest(place);
    if call.input.pointer() != (place.x as i16, place.y as i16) {
        call.warp_pointer(place.x as i16, place.y as i16);
    }
}
