//! The beam that shows a part of a dark room around the player.

use super::screen::{Band, REPAINT, Screen, WIDTH};
use crate::resource::{Point, Rect};
use serde::{Deserialize, Serialize};

/// The pixels that are cut off each end of the first rows and of the last.
const CORNER: [i32; 7] = [8, 5, 4, 3, 2, 1, 1];

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Flashlight {
    /// In strips.
    size: [u8; 2],
    /// In the room.
    beam: Option<Rect>,
}

impl Default for Flashlight {
    fn default() -> Self {
        Self { size: [7, 7], beam: None }
    }
}

impl Flashlight {
    /// In strips.
    pub fn set_size(&mut self, width: i32, height: i32) {
        self.size = [width as u8, height as u8];
    }

    /// The whole room has been painted over.
    pub(super) fn forget_beam(&mut self) {
        self.beam = None;
    }

    pub(super) fn shine(&mut self, screen: &mut Screen, ego: Point) {
        if let Some(old) = self.beam.take() {
            screen.mark(old.left, old.right, REPAINT);
            let old = screen.on_screen(old);
            screen.front(Band::Room).fill(old, 0);
        }
        let [width, height] = self.size.map(|strips| 8 * i32::from(strips));
        if width == 0 || height == 0 {
            return;
        }
        let scroll = screen.scroll();
        let left = ((ego.x & !7) - width / 2).min(scroll + WIDTH - width).max(scroll);
        let top = ((ego.y & !1) - height / 2).min(screen.room_height() - height).max(0);
        let beam = Rect::sized(Point::new(left, top), width, height);
        self.beam = Some(beam);
        screen.mark(beam.left, beam.right, REPAINT);

        let beam = screen.on_screen(beam);
        screen.bring_forward(beam);
        let mut front = screen.front(Band::Room);
        for (row, cut) in (0..).zip(CORNER) {
            for y in [beam.top + row, beam.bottom - 1 - row] {
                for x in [beam.left, beam.right - cut] {
                    front.fill(Rect::sized(Point::new(x, y), cut, 1), 0);
                }
            }
        }
    }
}
