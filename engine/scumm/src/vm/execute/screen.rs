//! The screen, its palette, charsets and the cursor.

use super::Operands;
use crate::context::Context;
use crate::gfx::Blast;
use crate::resource::{Point, Title};
use crate::vm::opcodes::operations::Screen;
use crate::vm::variables::var;
use crate::world::printing::Channel;
use crate::world::{rooms, verbs};

pub const ALL_COLOURS: (i32, i32) = (0, 256);
const FULL_SCALE: i32 = 255;
/// What an effect or a shadow table counts as, in instructions.
pub const SLOW: u32 = 5000;

pub fn run(cx: &mut Context, op: Screen, operands: &Operands) -> i32 {
    let Operands { values: [a, b, c, d, e, _], ref list, .. } = *operands;
    let scene = cx.scene();
    follow_grey(cx);
    if matches!(op, Screen::Shadow | Screen::Effects | Screen::Bands) {
        cx.spend(SLOW);
    }
    let graphics = &mut cx.world.graphics;
    match op {
        Screen::Bands => graphics.screen.set_bands(a, b),
        Screen::MapColour => graphics.screen.map_colour(b, a),
        Screen::ShowColour => graphics.palette.set_shadow(b, a),
        Screen::SetColour => graphics.palette.set(d, [a, b, c]),
        Screen::Shake => graphics.set_shake(a != 0),
        Screen::Intensity => graphics.palette.intensity(scene, [a; 3], b, c),
        Screen::Intensities => graphics.palette.intensity(scene, [a, b, c], d, e),
        Screen::Shadow => graphics.palette.build_shadow(scene, [a, b, c], (d, e), ALL_COLOURS),
        Screen::Effects if a == 0 => cx.world.fade_in(),
        Screen::Effects => {
            cx.world.room.fade_in = a as u8;
            cx.world.room.fade_out = (a >> 8) as u8;
        }
        Screen::TransitionToStrings => {
            let component = |string: i32, index| {
                let string = cx.world.arrays.get(a.wrapping_add(string));
                string.and_then(|string| string.get(0, index)).unwrap_or(0) as u8
            };
            let targets: Vec<_> =
                (0..256).map(|at| [0, 1, 2].map(|it| component(it, at))).collect();
            graphics.palette.transition(&targets, b, c, d);
        }
        Screen::TransitionToPalette => {
            if let Some(room) = cx.room() {
                cx.world.graphics.palette.transition(room.palette(a), b, c, d);
            }
        }
        Screen::CycleSpeed => graphics.palette.set_cycle_speed(a, b),
        Screen::UsePalette => {
            graphics.palette.load(scene, a);
            if cx.is(Title::SamAndMax) {
                cx.set(var::GREY, 0);
            }
        }
        Screen::FillBox => graphics.screen.fill_box(Point::new(a, b), Point::new(c, d), e),
        Screen::Lights => {
            match c {
                0 => cx.world.variables.set(var::LIGHTS, a),
                1 => graphics.flashlight.set_size(a, b),
                _ => {}
            }
            graphics.screen.request_full_redraw();
        }
        Screen::Pixel => return graphics.screen.pixel(Point::new(a, b)).map_or(-1, i32::from),
        Screen::Blast => blast(cx, [a, b, c, d, e, FULL_SCALE, FULL_SCALE, 1]),
        Screen::LoadCharset => graphics.text.load(cx.data, a),
        Screen::UseCharset => {
            graphics.text.select(a);
            cx.world.printing.use_charset(a);
        }
        Screen::CharsetColours => {
            graphics.text.set_colours(cx.world.printing.default_charset(Channel::Still), list);
        }
        Screen::SetCursor => set_cursor_counter(cx, a as i8),
        Screen::AddToCursor => {
            set_cursor_counter(cx, cx.world.cursor_counter.wrapping_add(a as i8))
        }
        Screen::SetInput => cx.world.input_counter = a as i8,
        Screen::AddToInput => cx.world.input_counter = cx.world.input_counter.wrapping_add(a as i8),
        Screen::PublishCounters => {
            cx.set(var::CURSOR_COUNTER, cx.world.cursor_counter.into());
            cx.set(var::INPUT_COUNTER, cx.world.input_counter.into());
        }
        Screen::CursorFromCharacter => graphics.cursor.shape_from_glyph(cx.data, a, b),
        Screen::CursorHotspotOf => graphics.cursor.set_hotspot_of(a, Point::new(b, c)),
        Screen::UseCursor => graphics.cursor.select(a),
        Screen::CursorFromObject => {
            if let Some((_, object)) = rooms::object_in(cx, b, a) {
                cx.world.graphics.cursor.load(scene, object);
            }
        }
        Screen::CursorHotspot => graphics.cursor.set_hotspot(Point::new(a, b)),
        Screen::CursorTransparent => graphics.cursor.make_transparent(a),
    }
    0
}

/// In Sam & Max, a variable says whether new colours turn grey.
pub fn follow_grey(cx: &mut Context) {
    cx.world.graphics.palette.greyed = cx.is(Title::SamAndMax) && cx.get(var::GREY) == 1;
}

fn set_cursor_counter(cx: &mut Context, counter: i8) {
    cx.world.cursor_counter = counter;
    verbs::highlight(cx, None);
}

pub fn blast(cx: &mut Context, [object, x, y, width, height, across, down, picture]: [i32; 8]) {
    let Some(entry) = cx.world.objects.entry(object) else {
        return cx.missing(format_args!("object {object} is not here to be shown"));
    };
    cx.world.graphics.blasts.queue(Blast {
        room: entry.home.room,
        object: entry.home.number,
        at: Point::new(x, y),
        size: Point::new(width, height),
        scale: [across as u8, down as u8],
        picture: picture as u8,
    });
}
