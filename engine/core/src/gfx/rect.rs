//! Rectangles on the 640x480 screen.

/// A rectangle that excludes its right and bottom edges.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
}

impl Rect {
    pub const SCREEN: Self = Self::new(0.0, 0.0, 640.0, 480.0);

    pub const fn new(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self { x, y, width, height }
    }

    /// The same from whole pixels.
    pub const fn whole(x: i32, y: i32, width: i32, height: i32) -> Self {
        Self::new(x as f32, y as f32, width as f32, height as f32)
    }

    pub const fn from_edges(left: f32, top: f32, right: f32, bottom: f32) -> Self {
        Self::new(left, top, right - left, bottom - top)
    }

    pub const fn right(self) -> f32 {
        self.x + self.width
    }

    pub const fn bottom(self) -> f32 {
        self.y + self.height
    }

    pub const fn centre(self) -> (f32, f32) {
        (self.x + self.width / 2.0, self.y + self.height / 2.0)
    }

    pub const fn contains(self, x: f32, y: f32) -> bool {
        self.x <= x && x < self.right() && self.y <= y && y < self.bottom()
    }

    #[must_use]
    pub const fn moved(self, dx: f32, dy: f32) -> Self {
        Self { x: self.x + dx, y: self.y + dy, ..self }
    }

    /// Smaller by `margin` on every side; a negative margin makes it larger.
    #[must_use]
    pub const fn inset(self, margin: f32) -> Self {
        let Self { x, y, width, height } = self;
        Self::new(x + margin, y + margin, width - 2.0 * margin, height - 2.0 * margin)
    }

    /// The part that lies in both; it has no area if they do not meet.
    #[must_use]
    pub fn intersection(self, other: Self) -> Self {
        let (left, top) = (self.x.max(other.x), self.y.max(other.y));
        let (right, bottom) = (self.right().min(other.right()), self.bottom().min(other.bottom()));
        Self::from_edges(left, top, right.max(left), bottom.max(top))
    }
}
