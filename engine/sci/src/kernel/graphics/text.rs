//! Measuring text, and putting it on the picture.

use super::{font, parts, point, restore_bits, to_handle};
use crate::gfx::display::{self, Options};
use crate::gfx::text::{self, Size};
use crate::gfx::{Rect, sprite};
use crate::kernel::Args;
use crate::kernel::{self, Call, Step, shown};

/// What stands between a text and its subtitle.
pub(super) const SUBTITLE_RULE: &[u8] = b"\r----------\r";

const PLACE: u16 = 100;
const ALIGN: u16 = 101;
const COLOUR: u16 = 102;
const BACK: u16 = 103;
const GREYED: u16 = 104;
const FONT: u16 = 105;
const WIDTH: u16 = 106;
const SAVE: u16 = 107;
const RESTORE: u16 = 108;
const UNSHOWN: u16 = 121;
const OUTLINE: u16 = 122;

pub fn text_size(call: &mut Call) -> Step {
    let args = call.args;
    let source = call.heap.string(args.value(1));
    let separator = args.get(4).filter(|it| it.is_pointer()).map(|it| call.heap.string(it));
    let text = shown(call, &source, separator.as_deref());
    let (screen, assets) = parts(call);
    let size = match text.is_empty() {
        true => Size::default(),
        false => {
            text::measure(screen, assets, &text, font(args.signed(2)), args.signed_or(3, 0).into())
        }
    };
    for (offset, value) in [(0, 0), (2, 0), (4, size.height), (6, size.width)] {
        call.heap.set_word(args.value(0).moved(offset), value);
    }
    Step::Done
}

pub fn display(call: &mut Call) -> Step {
    let (source, used) = kernel::text(call, 0);
    let text = shown(call, &source, Some(SUBTITLE_RULE));
    let options = read_options(call, call.args.skip(used));
    let (screen, assets) = parts(call);
    let beneath = display::draw(screen, assets, &text, options);
    Step::answer(to_handle(call.heap, beneath))
}

/// Restoring happens as it is read.
fn read_options(call: &mut Call, mut args: Args) -> Options {
    let mut options = Options::default();
    while args.count() > 0 {
        let code = args.unsigned(0);
        let value = args.signed(1);
        match code {
            PLACE => options.place = Some(point(args, 1)),
            ALIGN => options.align = value.into(),
            COLOUR => options.colour = Some(value as u8),
            BACK => options.back = (value != -1).then_some(value as u8),
            GREYED => options.greyed = value != 0,
            FONT => options.font = font(value),
            WIDTH => options.width = Some(value.into()),
            SAVE => options.saves = true,
            UNSHOWN => options.unshown = true,
            OUTLINE => options.outline = value as u16,
            RESTORE => {
                let restored = restore_bits(call, args.value(1));
                let (screen, assets) = parts(call);
                let origin = screen.ports.current().origin;
                sprite::redraw(
                    screen,
                    assets,
                    restored.map_or(Rect::default(), |it| it.moved(-origin)),
                );
                break;
            }
            // Several of Sierra's games have stray words here.
            _ => {}
        }
        args = args.skip(match code {
            PLACE => 3,
            ALIGN..=WIDTH | OUTLINE => 2,
            _ => 1,
        });
    }
    options
}

pub fn text_colors(call: &mut Call) -> Step {
    call.screen.code_lists.colours = call.args.all().iter().map(|it| it.unsigned() as u8).collect();
    Step::Done
}

pub fn text_fonts(call: &mut Call) -> Step {
    call.screen.code_lists.fonts = call.args.all().iter().map(|it| it.unsigned()).collect();
    Step::Done
}
