//! The kernel calls of graphics. They read arguments and objects, and leave the pixels to `gfx`.

pub mod animate;
mod cast;
pub mod cels;
pub mod controls;
pub mod cursor;
pub mod effects;
pub mod geometry;
pub mod graph;
mod keys;
pub mod menus;
pub mod palette;
pub mod text;
pub mod windows;

use super::Args;
use super::{Call, Resume, Step};
use crate::gfx::bits::Bits;
use crate::gfx::format::View;
use crate::gfx::{Assets, Point, Rect, Screen};
use crate::resource::Version;
use crate::vm::{Heap, Selector, Value};
use serde::{Deserialize, Serialize};

/// A call that takes time, other than Animate. How far it has come is part of the screen.
#[derive(Clone, Serialize, Deserialize)]
pub enum Waiting {
    /// It has done its work, and ends with this tick.
    Tick,
    Shake,
    Video,
    Menu,
}

impl Resume for Waiting {
    fn resume(self, call: &mut Call) -> Step {
        match self {
            Self::Tick => Step::Done,
            Self::Shake => effects::keep_shaking(call),
            Self::Video => effects::keep_playing(call),
            Self::Menu => menus::keep_open(call),
        }
    }
}

/// The screen, and what is drawn on it.
fn parts<'a, 'data>(call: &'a mut Call<'data>) -> (&'a mut Screen, &'data Assets) {
    (call.screen, &call.data.graphics)
}

/// A view. If it is missing or damaged, that is recorded.
fn view<'data>(call: &mut Call<'data>, number: u16) -> &'data View {
    let (screen, assets) = parts(call);
    let view = screen.view(assets, number);
    if let Some(damage) = &view.damage {
        call.missing(damage);
    }
    view
}

/// The flag that scripts know as picNotValid, and that keeps cels and controls from being shown.
fn scripts_picture_flag<'a>(call: &'a mut Call) -> &'a mut i16 {
    let (screen, assets) = parts(call);
    match assets.rules.version {
        Version::Sci11 => &mut screen.scripts_new_picture,
        _ => &mut screen.new_picture,
    }
}

/// Two arguments in the order x, y.
fn point(args: Args, first: usize) -> Point {
    Point::new(args.signed(first).into(), args.signed(first + 1).into())
}

/// Two arguments in the order y, x.
fn point_yx(args: Args, first: usize) -> Point {
    Point::new(args.signed(first + 1).into(), args.signed(first).into())
}

/// Four arguments in the order top, left, bottom, right.
fn rect(args: Args, first: usize) -> Rect {
    let (corner, far) = (point_yx(args, first), point_yx(args, first + 2));
    Rect::new(corner.x, corner.y, far.x, far.y)
}

/// A script's font, where -1 means the port's.
fn font(number: i16) -> Option<u16> {
    (number != -1).then_some(number as u16)
}

/// The four properties that hold one of an object's rectangles.
#[derive(Clone, Copy)]
struct Edges([Selector; 4]);

impl Edges {
    /// Where it is now seen.
    const NOW: Self =
        Self([Selector::NsLeft, Selector::NsTop, Selector::NsRight, Selector::NsBottom]);
    /// Where it was last shown.
    const LAST: Self =
        Self([Selector::LsLeft, Selector::LsTop, Selector::LsRight, Selector::LsBottom]);
    /// The floor that it stands on.
    const BASE: Self =
        Self([Selector::BrLeft, Selector::BrTop, Selector::BrRight, Selector::BrBottom]);

    fn get(self, heap: &Heap, object: Value) -> Rect {
        Rect::from(self.0.map(|edge| i32::from(heap.signed(object, edge))))
    }

    fn set(self, heap: &mut Heap, object: Value, rect: Rect) {
        for (edge, value) in self.0.into_iter().zip(<[i32; 4]>::from(rect)) {
            heap.set(object, edge, value);
        }
    }
}

/// A handle to saved bits, or 0 if there are none.
fn to_handle(heap: &mut Heap, bits: Option<Bits>) -> Value {
    bits.map_or(Value::NULL, |bits| heap.new_handle(bits.0))
}

/// Restores and frees saved bits, and returns where they were on the screen. Games pass numbers
/// and stale handles too.
fn restore_bits(call: &mut Call, handle: Value) -> Option<Rect> {
    let bits = Bits(call.heap.take_handle(handle)?);
    bits.restore(&mut call.screen.maps);
    Some(bits.rect())
}
