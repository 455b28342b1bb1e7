//! Text that a script puts straight onto the picture.

use super::assets::Assets;
use super::bits::Bits;
use super::maps::{HEIGHT, Ink, Mask, WIDTH};
use super::rect::{Point, Rect};
use super::screen::Screen;
use super::text::{self, Align, TextBox};
use crate::resource::Version;

/// Where each bit of an outline puts a black copy of the text.
const OUTLINE: [(i32, i32); 8] =
    [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];

/// The options of Display.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// If none, at the pen.
    pub place: Option<Point>,
    pub align: Align,
    pub colour: Option<u8>,
    pub back: Option<u8>,
    pub greyed: bool,
    pub font: Option<u16>,
    /// If none, the text is not broken.
    pub width: Option<i32>,
    pub saves: bool,
    pub unshown: bool,
    pub outline: u16,
}

/// Draws text in the current port, and returns what it covers if that was asked for.
pub fn draw(screen: &mut Screen, assets: &Assets, text: &[u8], options: Options) -> Option<Bits> {
    let outlined = options.outline != 0;
    let colour = options.colour.unwrap_or(if outlined { 255 } else { 0 });
    let port = screen.ports.current_mut();
    let before = *port;
    port.pen = options.place.unwrap_or(port.pen);
    port.font = options.font.unwrap_or(port.font);
    port.greyed = options.greyed;
    port.colour = 0;
    let corner = port.pen;

    let size = text::measure(screen, assets, text, None, options.width.unwrap_or(-1));
    let mut rect = Rect::sized(corner, size.width, size.height);
    if assets.rules.version >= Version::Sci1Middle {
        rect = rect.moved(Point::new((WIDTH - rect.right).min(0), (HEIGHT - rect.bottom).min(0)));
    }
    rect = rect.grown(outlined.into());
    let beneath = if options.saves { screen.save(rect, Mask::VISUAL) } else { None };
    screen.fill(rect, Ink { colour: options.back, ..Ink::default() });
    for (bit, (x, y)) in OUTLINE.into_iter().enumerate() {
        if options.outline >> bit & 1 != 0 {
            let copy = TextBox::new(rect.moved(Point::new(x, y)), options.align, None);
            text::draw_box(screen, assets, text, copy);
        }
    }
    screen.ports.current_mut().colour = colour;
    text::draw_box(screen, assets, text, TextBox::new(rect, options.align, None));
    if screen.new_picture == 0 && !options.unshown {
        screen.show(rect);
    }

    if !assets.rules.old_graphics {
        let port = screen.ports.current_mut();
        *port = super::ports::Port { pen: port.pen, ..before };
    }
    beneath
}
