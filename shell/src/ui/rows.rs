//! A list of equal rows that scrolls, with one of them selected.

use super::theme::glass;
use wayfarer_core::gfx::{Canvas, Rect};

/// The width of the strip in which the scroll bar lies.
const BAR: f32 = 8.0;

/// Where a list lies, and how much it holds.
#[derive(Clone, Copy)]
pub struct Shape {
    pub area: Rect,
    pub row_height: f32,
    pub count: usize,
}

impl Shape {
    fn most_scroll(self) -> f32 {
        (self.count as f32 * self.row_height - self.area.height).max(0.0)
    }

    /// The rows that Page Up and Page Down move by.
    pub fn page(self) -> isize {
        ((self.area.height / self.row_height) as isize - 1).max(1)
    }

    /// The strip in which the scroll bar lies, if there is anything to scroll.
    pub fn track(self) -> Option<Rect> {
        let track = Rect { x: self.area.right() - BAR, width: BAR, ..self.area };
        (self.most_scroll() > 0.0).then_some(track)
    }
}

#[derive(Clone, Default)]
pub struct Rows {
    pub selected: usize,
    scroll: f32,
}

impl Rows {
    /// Selects a row, or the nearest that there is, and brings it into sight.
    pub fn select(&mut self, row: usize, shape: Shape) {
        self.selected = row.min(shape.count.saturating_sub(1));
        let top = self.selected as f32 * shape.row_height;
        self.scroll = self.scroll(shape).max(top + shape.row_height - shape.area.height).min(top);
    }

    pub fn step(&mut self, rows: isize, shape: Shape) {
        self.select(self.selected.saturating_add_signed(rows), shape);
    }

    pub fn scroll_by(&mut self, rows: f32, shape: Shape) {
        self.scroll = self.scroll(shape) + rows * shape.row_height;
    }

    /// Scrolls so that the middle of the scroll bar is at `y`.
    pub fn drag_to(&mut self, y: f32, shape: Shape) {
        if let Some(thumb) = self.thumb(shape) {
            let travel = (shape.area.height - thumb.height).max(1.0);
            self.scroll = (y - shape.area.y - thumb.height / 2.0) / travel * shape.most_scroll();
        }
    }

    pub fn thumb(&self, shape: Shape) -> Option<Rect> {
        let (track, most) = (shape.track()?, shape.most_scroll());
        let height = (track.height * track.height / (track.height + most)).max(3.0 * BAR);
        let y = track.y + (track.height - height) * self.scroll(shape) / most;
        Some(Rect { y, height, ..track })
    }

    /// The rows of which some part is in sight.
    pub fn visible(&self, shape: Shape) -> impl Iterator<Item = (usize, Rect)> + use<> {
        let (scroll, Shape { area, row_height: height, count }) = (self.scroll(shape), shape);
        let end = (((scroll + area.height) / height).ceil() as usize).min(count);
        let width = area.width - shape.track().map_or(0.0, |track| track.width);
        let place = move |row: usize| {
            Rect::new(area.x, area.y + row as f32 * height - scroll, width, height)
        };
        ((scroll / height) as usize..end).map(move |row| (row, place(row)))
    }

    pub fn draw(&self, canvas: &mut Canvas, shape: Shape, row: impl Fn(&mut Canvas, usize, Rect)) {
        canvas.clipped(shape.area, |canvas| {
            self.visible(shape).for_each(|(number, area)| row(canvas, number, area));
        });
        if let Some(thumb) = self.thumb(shape) {
            canvas.rounded(Rect { x: thumb.right() - 4.0, width: 4.0, ..thumb }, 2.0, glass(70));
        }
    }

    pub fn at(&self, (x, y): (f32, f32), shape: Shape) -> Option<usize> {
        let is_hit = |(_, rect): &(usize, Rect)| rect.intersection(shape.area).contains(x, y);
        self.visible(shape).find(is_hit).map(|(row, _)| row)
    }

    fn scroll(&self, shape: Shape) -> f32 {
        self.scroll.clamp(0.0, shape.most_scroll())
    }
}
