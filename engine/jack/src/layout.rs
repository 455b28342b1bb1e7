//! Where the things that can be clicked lie, for both the screens and the hit tests.

use super::state::{Phase, Seat, State};
use wayfarer_core::gfx::Rect;

pub fn menu_row(state: &State, row: usize, count: usize) -> Rect {
    let (row, count) = (row as f32, count as f32);
    match state.phase {
        _ if state.paused => Rect::new(40.0, 130.0 + 48.0 * row, 250.0, 40.0),
        Phase::HighScores => Rect::new(24.0 + 200.0 * row, 396.0, 192.0, 40.0),
        Phase::Players => Rect::new(180.0, 320.0 - 21.0 * count + 42.0 * row, 280.0, 36.0),
        _ => Rect::new(140.0, 190.0 + 64.0 * row, 360.0, 52.0),
    }
}

pub fn category(index: usize) -> Rect {
    Rect::new(40.0, 112.0 + 68.0 * index as f32, 560.0, 56.0)
}

pub fn choice(index: usize) -> Rect {
    Rect::new(24.0 + 300.0 * (index % 2) as f32, 204.0 + 52.0 * (index / 2) as f32, 292.0, 46.0)
}

/// A DisOrDat's two labels, then "both" and "skip".
pub fn label(index: usize) -> Rect {
    let (width, height) = (292.0, if index < 2 { 52.0 } else { 36.0 });
    Rect::new(24.0 + 300.0 * (index % 2) as f32, 208.0 + 58.0 * (index / 2) as f32, width, height)
}

pub fn desk(seat: Seat, count: usize) -> Rect {
    let centre = 320.0 + 204.0 * (seat.index() as f32 - (count as f32 - 1.0) / 2.0);
    Rect::new(centre - 94.0, 400.0, 188.0, 72.0)
}
