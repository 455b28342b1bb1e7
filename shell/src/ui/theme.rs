//! The colours, letters and shapes that all of the shell's screens share.

use wayfarer_core::gfx::{Canvas, Colour, Rect};
use wayfarer_core::text::{Face, Font, Layout};

pub const NIGHT: Colour = Colour::hex(0x0a0e1a);
pub const PANEL: Colour = Colour::hex(0x161d31);
pub const GOLD: Colour = Colour::hex(0xf0be3c);
pub const ALARM: Colour = Colour::hex(0xff8f7f);
pub const INK: Colour = Colour::hex(0xf3f1ea);
pub const SOFT: Colour = Colour::hex(0xc9cedb);
pub const FAINT: Colour = Colour::hex(0x939cb3);

pub const MARGIN: f32 = 14.0;

pub fn regular(height: f32) -> Font {
    Font::bundled(Face::Regular, height)
}

pub fn bold(height: f32) -> Font {
    Font::bundled(Face::Bold, height)
}

pub fn serif(height: f32) -> Font {
    Font::bundled(Face::Serif, height)
}

pub fn glass(alpha: u8) -> Colour {
    Colour::WHITE.with_alpha(alpha)
}

/// The ground of a dialog.
pub fn panel(canvas: &mut Canvas, area: Rect) {
    shadow(canvas, area);
    canvas.rounded(area, 9.0, PANEL);
    canvas.rounded_outline(area, 9.0, 1.0, glass(36));
}

pub fn shadow(canvas: &mut Canvas, area: Rect) {
    for reach in [2.0, 4.0, 6.0, 8.0, 10.0, 12.0] {
        canvas.rounded(
            area.inset(-reach).moved(0.0, 4.0),
            reach + 6.0,
            Colour::BLACK.with_alpha(13),
        );
    }
}

pub fn centred(canvas: &mut Canvas, text: &Layout, area: Rect, colour: Colour) {
    beside(canvas, text, area.centre().0 - text.width() / 2.0, area, colour);
}

/// Draws text from `x` on, level with the middle of `area`.
pub fn beside(canvas: &mut Canvas, text: &Layout, x: f32, area: Rect, colour: Colour) {
    canvas.text(text, x, area.centre().1 - text.height() / 2.0, colour);
}
