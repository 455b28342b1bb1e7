//! Placing, scaling and drawing one cel of a costume.

use super::screen::{STRIPS, WIDTH};
use crate::actor::FULL_SCALE;
use crate::resource::costume::Cel;
use crate::resource::image::MOST_SIDE;
use crate::resource::{Point, Rect};

/// A line is kept at scales above the threshold of its index. The figures are LucasArts'.
const THRESHOLDS: [u8; 256] = [
    255, 253, 125, 189, 61, 221, 93, 157, 29, 237, 109, 173, 45, 205, 77, 141, 13, 245, 117, 181,
    53, 213, 85, 149, 21, 229, 101, 165, 37, 197, 69, 133, 5, 249, 121, 185, 57, 217, 89, 153, 25,
    233, 105, 169, 41, 201, 73, 137, 9, 241, 113, 177, 49, 209, 81, 145, 17, 225, 97, 161, 33, 193,
    65, 129, 1, 251, 123, 187, 59, 219, 91, 155, 27, 235, 107, 171, 43, 203, 75, 139, 11, 243, 115,
    179, 51, 211, 83, 147, 19, 227, 99, 163, 35, 195, 67, 131, 3, 247, 119, 183, 55, 215, 87, 151,
    23, 231, 103, 167, 39, 199, 71, 135, 7, 239, 111, 175, 47, 207, 79, 143, 15, 223, 95, 159, 31,
    191, 63, 127, 0, 128, 64, 192, 32, 160, 96, 224, 16, 144, 80, 208, 48, 176, 112, 240, 8, 136,
    72, 200, 40, 168, 104, 232, 24, 152, 88, 216, 56, 184, 120, 248, 4, 132, 68, 196, 36, 164, 100,
    228, 20, 148, 84, 212, 52, 180, 116, 244, 12, 140, 76, 204, 44, 172, 108, 236, 28, 156, 92,
    220, 60, 188, 124, 252, 2, 130, 66, 194, 34, 162, 98, 226, 18, 146, 82, 210, 50, 178, 114, 242,
    10, 138, 74, 202, 42, 170, 106, 234, 26, 154, 90, 218, 58, 186, 122, 250, 6, 134, 70, 198, 38,
    166, 102, 230, 22, 150, 86, 214, 54, 182, 118, 246, 14, 142, 78, 206, 46, 174, 110, 238, 30,
    158, 94, 222, 62, 190, 126, 254,
];
/// The index of the line at the actor's feet.
const MIDDLE: i32 = 128;
/// A cel that reaches this row before it is scaled is not drawn.
const ROW_LIMIT: i32 = 256;

/// How an actor's cels are put on the screen.
#[derive(Clone, Copy)]
pub struct Pose {
    /// The actor's feet: x on the screen, y in the room band.
    pub origin: Point,
    pub scale: [u8; 2],
    /// −1 if it is mirrored, else 1.
    pub sense: i32,
}

impl Pose {
    fn is_scaled(&self) -> bool {
        self.scale != [FULL_SCALE; 2]
    }

    /// How many of some lines on an axis take up room.
    fn count(&self, axis: usize, first_index: i32, step: i32, lines: i32) -> i32 {
        if !self.is_scaled() {
            return lines;
        }
        let counts = |line: &i32| is_below(first_index + step * line, self.scale[axis]);
        let among = |lines: i32| (0..lines).filter(counts).count() as i32;
        among(lines % 256) + if lines < 256 { 0 } else { lines / 256 * among(256) }
    }

    /// Whether a line moves the pen while drawing, where full scale keeps them all.
    fn keeps(&self, axis: usize, index: i32) -> bool {
        self.scale[axis] == FULL_SCALE || is_below(index, self.scale[axis])
    }
}

fn is_below(index: i32, scale: u8) -> bool {
    THRESHOLDS[usize::from(index as u8)] < scale
}

/// The room band, as a cel is drawn into it.
pub struct Canvas<'a> {
    pub front: &'a mut [u8],
    pub mask: &'a [u8],
    pub scroll: i32,
    pub height: i32,
    /// For each colour of the costume an index, or `None` for the shadow of what is beneath.
    pub inks: &'a [Option<u8>; 32],
    pub shadow: &'a [u8; 256],
}

/// A cel with its place on the screen.
pub struct Placement<'a> {
    cel: Cel<'a>,
    pose: Pose,
    /// The indices of the first column and of the first row.
    indices: [i32; 2],
    /// The first column's x, and where the one after the last would be.
    start: i32,
    end: i32,
    pub bounds: Rect,
}

impl<'a> Placement<'a> {
    /// `dx` and `dy` lead from the feet to the cel's first pixel, before scaling and mirroring.
    pub fn new(cel: Cel<'a>, dx: i32, dy: i32, pose: Pose) -> Option<Self> {
        if cel.width.max(cel.height) > MOST_SIDE as i32 {
            return None;
        }
        let sense = pose.sense;
        let indices = [MIDDLE - sense * dx.abs(), MIDDLE - dy.abs()];
        let start =
            pose.origin.x + sense * dx.signum() * pose.count(0, indices[0], sense, dx.abs());
        let end = start + sense * pose.count(0, indices[0], sense, cel.width);
        let top = pose.origin.y + dy.signum() * pose.count(1, indices[1], 1, dy.abs());
        let bottom = top + pose.count(1, indices[1], 1, cel.height);
        let bounds = Rect { left: start.min(end), top, right: start.max(end), bottom };
        Some(Self { cel, pose, indices, start, end, bounds })
    }

    /// Draws a cel whose bounds touch the band. Returns whether a side of the screen cuts it.
    pub fn draw(&self, canvas: &mut Canvas) -> bool {
        let Self { cel, pose, .. } = self;
        if cel.height + self.bounds.top.max(0) >= ROW_LIMIT {
            return false;
        }
        let (mut x, mut index) = (self.start, self.indices[0]);
        let mut columns = 0..cel.width;
        let skipped = self.skipped_columns();
        let beyond = if pose.sense > 0 { self.end - WIDTH } else { -1 - self.end };
        if skipped > 0 {
            columns.start = skipped;
            x = if pose.sense > 0 { 0 } else { WIDTH - 1 };
            index += pose.sense * skipped;
        } else if beyond > 0 {
            columns.end -= beyond;
        }

        // The row of the band at which each row of the cel begins.
        let mut rows = [0; ROW_LIMIT as usize];
        let mut y = self.bounds.top;
        for (line, row) in (0..=cel.height).zip(&mut rows) {
            *row = y.clamp(0, canvas.height) as usize;
            y += i32::from(pose.keeps(1, self.indices[1] + line));
        }

        let mut source = cel.columns();
        for column in 0..columns.end {
            let is_drawn = column >= columns.start && (0..WIDTH).contains(&x);
            let decoded = source.next(cel.height as usize, |lines, colour| {
                if is_drawn {
                    canvas.run(x, rows[lines.start]..rows[lines.end], colour);
                }
            });
            if decoded.is_none() {
                break;
            }
            if column >= columns.start {
                x += if pose.keeps(0, index) { pose.sense } else { 0 };
                index += pose.sense;
            }
        }
        skipped > 0 || beyond > 0
    }

    /// Of the columns before the screen begins. The original mostly skips one too few, which moves
    /// the cel a pixel inwards.
    fn skipped_columns(&self) -> i32 {
        let pose = &self.pose;
        let outside = if pose.sense > 0 { -self.start } else { self.start - (WIDTH - 1) };
        if !pose.is_scaled() {
            return if pose.sense > 0 { outside } else { outside - 1 };
        }
        let (mut columns, mut covered) = (0, 0);
        while covered < outside && columns < self.cel.width {
            covered += i32::from(is_below(self.indices[0] + pose.sense * columns, pose.scale[0]));
            columns += 1;
        }
        columns - 1
    }
}

impl Canvas<'_> {
    #[inline]
    fn run(&mut self, x: i32, rows: std::ops::Range<usize>, colour: u8) {
        let x = (x + self.scroll) as usize;
        let (ink, bit) = (self.inks[usize::from(colour & 31)], 0x80 >> (x & 7));
        for y in rows {
            if self.mask[y * STRIPS as usize + x / 8] & bit == 0 {
                let pixel = &mut self.front[y * WIDTH as usize + x];
                *pixel = ink.unwrap_or(self.shadow[usize::from(*pixel)]);
            }
        }
    }
}
