//! Graph: lines, fills and saved bits in the current port.

use super::{parts, point_yx, rect, restore_bits, to_handle};
use crate::gfx::maps::{Ink, Mask};
use crate::gfx::sprite;
use crate::kernel::{Call, Step};

const COLOUR_COUNT: i16 = 2;
const LINE: i16 = 4;
const SAVE: i16 = 7;
const RESTORE: i16 = 8;
const ERASE: i16 = 9;
const PAINT: i16 = 10;
const FILL: i16 = 11;
const SHOW: i16 = 12;
const REDRAW: i16 = 13;
const SET_BANDS: i16 = 14;
const SAVE_HIGH_RESOLUTION: i16 = 15;

pub fn graph(call: &mut Call) -> Step {
    let operation = call.args.signed(0);
    let args = call.args.skip(1);
    let rect = rect(args, 0).ordered();
    let mask = Mask(args.unsigned(4) as u8);
    let (screen, assets) = parts(call);
    let rules = &assets.rules;
    match operation {
        COLOUR_COUNT => return Step::answer(u16::from(rules.white()) + 1),
        LINE => {
            let given = |value: u8| (value != 255).then_some(value);
            let ink = Ink {
                colour: given(rules.cut(args.signed(4))),
                priority: given(args.signed_or(5, -1) as u8),
                control: given(args.signed_or(6, -1) as u8),
            };
            screen.line(point_yx(args, 0), point_yx(args, 2), ink);
        }
        SAVE => {
            let bits = screen.save(rect, mask);
            return Step::answer(to_handle(call.heap, bits));
        }
        RESTORE => drop(restore_bits(call, args.get(0).unwrap_or_default())),
        ERASE => screen.erase(rect),
        PAINT => screen.paint(rect),
        FILL => {
            // Space Quest IV leaves the colour out, and counts on the stack to hold it. Fan games
            // leave it out to erase text, and their stacks hold anything.
            let colour = if rules.is_game("sq4") { args.signed(5) } else { args.signed_or(5, 0) };
            let ink = Ink {
                colour: mask.has(Mask::VISUAL).then(|| rules.cut(colour)),
                priority: mask.has(Mask::PRIORITY).then(|| args.signed(6) as u8 & 15),
                control: mask.has(Mask::CONTROL).then(|| args.signed(7) as u8 & 15),
            };
            screen.fill(rect, ink);
        }
        // The sixth argument asks for the high-resolution screen of Windows.
        SHOW if args.signed_or(5, 0) != 0 => {}
        SHOW => screen.show(rect),
        REDRAW => sprite::redraw(screen, assets, rect),
        SET_BANDS => screen.bands.set_even(args.signed(0).into(), args.signed(1).into()),
        SAVE_HIGH_RESOLUTION => return Step::answer(0),
        _ => return call.unknown(operation),
    }
    Step::Done
}
