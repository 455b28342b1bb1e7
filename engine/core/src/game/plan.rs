//! What `showFloor` draws over a game that has a screen of its own.

use super::{Mark, Resolution};
use crate::gfx::{Canvas, Colour, Rect};
use crate::text::{Face, Font};
use crate::{Error, Result};

const OPEN: Colour = Colour::hex(0x3c_ff78);
const CLOSED: Colour = Colour::hex(0xff_3c3c);
const ROUTE: Colour = Colour::hex(0xff_dc00);
const LABEL: Colour = Colour::rgba(0, 0, 0, 190);
const TEXT_HEIGHT: f32 = 12.0;

/// All points are pixels of the game's 320x200 screen.
#[derive(Default)]
pub struct FloorPlan {
    /// The outlines of where actors may walk, and of where they may not.
    pub open: Vec<Vec<(i32, i32)>>,
    pub closed: Vec<Vec<(i32, i32)>>,
    pub routes: Vec<Vec<(i32, i32)>>,
    pub marks: Vec<Mark>,
    pub pointer: (i32, i32),
}

impl FloorPlan {
    /// Follows the arguments of `showFloor`.
    pub fn switch(is_shown: &mut bool, arguments: &[impl AsRef<str>]) -> Result<()> {
        *is_shown = match arguments {
            [] => !*is_shown,
            [word] if word.as_ref() == "on" => true,
            [word] if word.as_ref() == "off" => false,
            _ => return Err(Error::invalid("usage: showFloor [on|off]")),
        };
        Ok(())
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        for (outlines, colour) in [(&self.open, OPEN), (&self.closed, CLOSED)] {
            for corners in outlines {
                for (from, to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
                    canvas.line(on_screen(*from), on_screen(*to), 1.5, colour);
                }
            }
        }
        for leg in self.routes.iter().flat_map(|route| route.windows(2)) {
            canvas.line(on_screen(leg[0]), on_screen(leg[1]), 2.0, ROUTE);
        }
        for mark in &self.marks {
            label(canvas, &mark.name, on_screen(mark.at));
        }
        Self::draw_pointer(canvas, self.pointer);
    }

    /// Writes where the pointer is, as steps would give it, in the corner of the screen.
    pub fn draw_pointer(canvas: &mut Canvas, (x, y): (i32, i32)) {
        label(canvas, &format!("{x} {y}"), (Rect::SCREEN.width - 30.0, 10.0));
    }
}

fn on_screen((x, y): (i32, i32)) -> (f32, f32) {
    let Resolution { width, height } = Resolution::CLASSIC;
    let across = Rect::SCREEN.width / width as f32;
    let down = Rect::SCREEN.height / height as f32;
    ((x as f32 + 0.5) * across, (y as f32 + 0.5) * down)
}

/// Centred on a point of the 640x480 screen.
fn label(canvas: &mut Canvas, text: &str, (x, y): (f32, f32)) {
    let line = Font::bundled(Face::Regular, TEXT_HEIGHT).line(text);
    let area =
        Rect::new(x - line.width() / 2.0, y - line.height() / 2.0, line.width(), line.height());
    canvas.rounded(area.inset(-2.0), 3.0, LABEL);
    canvas.text(&line, area.x, area.y, Colour::WHITE);
}
