//! Blast objects of version 6: pictures that lie over the actors for one frame.

use super::screen::{Band, RESTORED, Screen};
use crate::actor::FULL_SCALE;
use crate::resource::image::{Bitmap, CLEAR};
use crate::resource::{Point, Rect, Resources};
use serde::{Deserialize, Serialize};

/// In one frame. Any more are dropped.
const MOST_BLASTS: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Blast {
    /// The room that holds the object.
    pub room: u8,
    pub object: u16,
    /// x on the screen, y in the room band.
    pub at: Point,
    /// Of what is erased afterwards. 0 stands for the object's own width or height.
    pub size: Point,
    pub scale: [u8; 2],
    pub picture: u8,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Blasts(Vec<Blast>);

impl Blasts {
    pub fn queue(&mut self, blast: Blast) {
        if self.0.len() < MOST_BLASTS {
            self.0.push(Blast { at: blast.at.wrapped(), size: blast.size.wrapped(), ..blast });
        }
    }

    /// Empties the queue, and returns the rectangles of the screen to [`erase`].
    pub(super) fn draw(&mut self, screen: &mut Screen, data: &Resources) -> Vec<Rect> {
        let draw = |blast: Blast| {
            let object = data.room(blast.room.into())?.object(blast.object.into())?;
            let at = Point::new(blast.at.x, blast.at.y + screen.room_top());
            let image = object.image(blast.picture).or(object.image(1));
            if let Some(bitmap) = image.and_then(|image| image.blast()) {
                draw_scaled(screen, &bitmap, at, blast.scale);
            }
            let or_own = |given, own| if given == 0 { own } else { given };
            Some(Rect::sized(
                at,
                or_own(blast.size.x, object.width),
                or_own(blast.size.y, object.height),
            ))
        };
        self.0.drain(..).filter_map(draw).collect()
    }
}

pub(super) fn erase(screen: &mut Screen, covered: &[Rect]) {
    for rect in covered {
        let rect = rect.intersection(screen.area(Band::Room));
        if !rect.is_empty() {
            screen.bring_forward(Rect {
                left: rect.left & !7,
                right: (rect.right | 7) + 1,
                ..rect
            });
            screen.mark(screen.scroll() + rect.left, screen.scroll() + rect.right, RESTORED);
        }
    }
}

fn draw_scaled(screen: &mut Screen, bitmap: &Bitmap, at: Point, scale: [u8; 2]) {
    let (mut columns, width) = kept_lines(bitmap.width, scale[0]);
    // The original draws the columns that it has miscounted unscaled.
    columns.extend(columns.len()..width);
    let (rows, _) = kept_lines(bitmap.height, scale[1]);
    let mut front = screen.front(Band::Room);
    for (y, row) in (at.y..).zip(rows) {
        for (x, column) in (at.x..).zip(&columns) {
            match bitmap.pixels[row * bitmap.width + column] {
                CLEAR => {}
                colour => front.put(Point { x, y }, colour),
            }
        }
    }
}

/// The lines of an axis that are kept at a scale, and the length that the original draws.
pub(super) fn kept_lines(count: usize, scale: u8) -> (Vec<usize>, usize) {
    let is_kept = |line: &usize| {
        let threshold = match (256 + (line ^ 3)).wrapping_sub(count / 2) {
            255 | 511 => 254,
            index => (index as u8).reverse_bits(),
        };
        scale == FULL_SCALE || threshold <= scale
    };
    let kept: Vec<_> = (0..count).filter(is_kept).collect();
    let surplus = (count + 1..count.next_multiple_of(8)).filter(is_kept).count();
    let length = (kept.len() + surplus).min(count);
    (kept, length)
}
