//! The wipes, slides and dissolves between rooms. The game does not wait inside a frame for them:
//! they are queued with their pictures, and played before the next frame.

use super::buffer::Buffer;
use super::display::Display;
use super::screen::{Band, HEIGHT, PIXELS, STRIPS, Screen, WIDTH};
use crate::resource::{Edition, Title, Version};
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;
use wayfarer_core::game::TICK_MS;
use wayfarer_core::hash::mix;

/// Effects are timed in quarter jiffies, of which a second has this many.
const QUARTERS_A_SECOND: u64 = 240;
/// In one frame. Any more take no time.
const MOST_QUEUED: usize = 16;
/// For one step, in quarter jiffies.
const LONGEST_WAIT: i32 = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Kind {
    Cut,
    ClosingIris,
    FromTopLeft,
    FromBottomRight,
    ToTopLeft,
    OpeningIris,
    FromLeft,
    SlideRight,
    SlideLeft,
    SlideDown,
    SlideUp,
    DissolveBlocks,
    DissolvePixels,
    DissolveColumns,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fade {
    kind: Kind,
    /// After each step, in quarter jiffies.
    wait: u8,
}

impl Fade {
    pub fn new(effect: i32, speed: i32, edition: Edition) -> Self {
        let wait =
            if edition.version == Version::V4 { 4 } else { speed.clamp(0, LONGEST_WAIT) as u8 };
        let (kind, wait) = match effect {
            1 => (Kind::ClosingIris, wait),
            2 => (Kind::FromTopLeft, wait),
            3 => (Kind::FromBottomRight, wait),
            4 => (Kind::ToTopLeft, wait),
            5 => (Kind::OpeningIris, wait),
            6 => (Kind::FromLeft, wait),
            128 if edition.is(Title::Loom) => (Kind::DissolvePixels, 1),
            128 => (Kind::DissolveBlocks, 1),
            130 => (Kind::SlideRight, wait),
            131 => (Kind::SlideLeft, wait),
            132 => (Kind::SlideDown, wait),
            133 => (Kind::SlideUp, wait),
            134 => (Kind::DissolvePixels, 1),
            135 => (Kind::DissolveColumns, 1),
            _ => (Kind::Cut, 0),
        };
        Self { kind, wait }
    }

    /// Nothing slides out to black.
    pub fn without_slide(self) -> Self {
        if self.is_slide() { Self { kind: Kind::Cut, wait: 0 } } else { self }
    }

    fn is_slide(self) -> bool {
        matches!(self.kind, Kind::SlideRight | Kind::SlideLeft | Kind::SlideDown | Kind::SlideUp)
    }
}

/// An effect with its pictures.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Playing {
    fade: Fade,
    from: Display,
    to: Buffer<PIXELS>,
    /// Of the room band.
    top: u8,
    height: u8,
    seed: u64,
}

impl Playing {
    fn top(&self) -> i32 {
        i32::from(self.top).min(HEIGHT)
    }

    fn height(&self) -> i32 {
        i32::from(self.height).min(HEIGHT - self.top())
    }

    fn steps(&self) -> i32 {
        let rows = self.height() / 8;
        let steps = match self.fade.kind {
            Kind::Cut => 1,
            Kind::ClosingIris => 13,
            Kind::FromTopLeft | Kind::FromBottomRight | Kind::ToTopLeft => 25,
            Kind::OpeningIris => 9,
            Kind::FromLeft => 16,
            Kind::SlideRight | Kind::SlideLeft => STRIPS - 1,
            Kind::SlideDown | Kind::SlideUp => rows - 1,
            Kind::DissolveBlocks | Kind::DissolvePixels => rows,
            Kind::DissolveColumns => self.height(),
        };
        steps.max(1)
    }

    /// In quarter jiffies.
    fn length(&self) -> u64 {
        self.steps() as u64 * u64::from(self.fade.wait)
    }

    /// The display after a step, counted from 0.
    fn after(&self, step: i32) -> Display {
        let mut display = self.from.clone();
        let (pixels, top, height) = (display.pixels.edit(), self.top(), self.height());
        let index = |x: i32, y: i32| (y * WIDTH + x) as usize;
        let old = |x, y| self.from.pixels.get(index(x, y)).copied().unwrap_or(0);
        let new = |x, y| self.to.get(index(x, top + y)).copied().unwrap_or(0);
        if self.fade.is_slide() {
            // The original slides the display's first rows wherever the band is, a pixel off.
            let moved = (8 * (step + 1)).min(WIDTH - 8);
            for (x, y) in (0..height).flat_map(|y| (0..WIDTH).map(move |x| (x, y))) {
                pixels[index(x, y)] = match self.fade.kind {
                    Kind::SlideRight if x < moved => new(WIDTH - 1 - moved + x, y),
                    Kind::SlideRight => old(x - moved, y),
                    Kind::SlideLeft if x >= WIDTH - moved => new(x + moved - WIDTH + 1, y),
                    Kind::SlideLeft => old(x + moved, y),
                    Kind::SlideDown if y < moved => new(x, (height - 1 - moved + y).max(0)),
                    Kind::SlideDown => old(x, y - moved),
                    _ if y >= height - moved => new(x, y + moved - height + 1),
                    _ => old(x, y + moved),
                };
            }
            return display;
        }
        let piece = match self.fade.kind {
            Kind::DissolvePixels | Kind::DissolveColumns if step + 1 < self.steps() => 1,
            _ => 8,
        };
        for y in 0..height {
            for x in (0..WIDTH).step_by(piece).filter(|&x| self.has_reached(x, y, step)) {
                let piece = index(x, top + y)..index(x, top + y) + piece;
                pixels[piece.clone()].copy_from_slice(&self.to[piece]);
            }
        }
        display
    }

    /// Whether a pixel of the band shows the new picture after a step.
    fn has_reached(&self, x: i32, y: i32, step: i32) -> bool {
        let (column, row) = (x / 8, y / 8);
        let (from_right, from_bottom) = (STRIPS - 1 - column, self.height() / 8 - 1 - row);
        let has_dissolved = |x: i32, y: i32| {
            mix(self.seed, (y * WIDTH + x) as u64) % self.steps() as u64 <= step as u64
        };
        match self.fade.kind {
            Kind::ClosingIris => column.min(row).min(from_right).min(from_bottom) <= step,
            Kind::FromTopLeft => column / 2 <= step && row <= step,
            Kind::FromBottomRight => from_right / 2 <= step && from_bottom <= step,
            Kind::ToTopLeft => from_right / 2 <= step || from_bottom <= step,
            Kind::OpeningIris => {
                column.min(from_right) >= 7 - step && (7 - step..=8 + step).contains(&row)
            }
            Kind::FromLeft => column / 2 <= step && row < 16,
            Kind::DissolveBlocks => has_dissolved(column, y / 4),
            Kind::DissolvePixels => has_dissolved(x, y),
            Kind::DissolveColumns => has_dissolved(x, 0),
            _ => true,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Effects {
    /// Since the last fade-out.
    pub(super) has_faded_in: bool,
    queue: VecDeque<Playing>,
    /// Since the first of the queue began, in thousandths of a quarter jiffy.
    elapsed: u32,
    /// Seeds the dissolves, so that they leave the scripts' random numbers alone.
    played: u32,
}

impl Effects {
    pub fn is_playing(&self) -> bool {
        !self.queue.is_empty()
    }

    /// Queues an effect from the display to the screen's room band, and leaves its outcome on the
    /// display for the next to start from.
    pub(super) fn play(&mut self, fade: Fade, screen: &Screen, display: &mut Display) {
        let mut to = display.pixels.clone();
        screen.copy_band(Band::Room, to.edit());
        if !fade.is_slide() {
            screen.copy_speech(Band::Room, to.edit());
        }
        self.played = self.played.wrapping_add(1);
        let playing = Playing {
            fade,
            from: display.clone(),
            to,
            top: screen.room_top() as u8,
            height: screen.room_height() as u8,
            seed: mix(0, self.played.into()),
        };
        *display = playing.after(playing.steps() - 1);
        display.is_stale = true;
        if playing.length() > 0 && self.queue.len() < MOST_QUEUED {
            self.queue.push_back(playing);
        }
    }

    pub(super) fn tick(&mut self) {
        let mut elapsed = u64::from(self.elapsed) + u64::from(TICK_MS) * QUARTERS_A_SECOND;
        while let Some(over) = self.queue.pop_front_if(|head| elapsed >= 1000 * head.length()) {
            elapsed -= 1000 * over.length();
        }
        self.elapsed = if self.is_playing() { elapsed as u32 } else { 0 };
    }

    /// The display as the running effect has it.
    pub(super) fn showing(&self) -> Option<Display> {
        let head = self.queue.front()?;
        let step = self.elapsed / 1000 / u32::from(head.fade.wait.max(1));
        Some(head.after((step as i32).min(head.steps() - 1)))
    }
}
