//! What a window can show: a game, or a launcher.

use crate::Notices;
use crate::config::Host;
use std::path::PathBuf;
use wayfarer_core::Result;
use wayfarer_core::audio::Audio;
use wayfarer_core::game::{Input, Resolution};
use wayfarer_core::gfx::{Alpha, Canvas, Picture, Rect};

/// A window with its input and sound devices.
pub trait Frontend {
    /// Runs a screen until it is done or the window is closed.
    fn show(&mut self, title: &str, screen: &mut dyn Screen) -> Result<Exit>;

    /// Whether the player has closed it, so that it should show nothing more.
    fn is_closed(&self) -> bool;
}

/// Why [`Frontend::show`] returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    /// The screen has finished; the window can show another.
    Done,
    /// The player closed the window.
    Closed,
}

/// Takes events and ticks, and lists what to draw, on the 640x480 screen unless it wishes for more.
pub trait Screen {
    fn event(&mut self, event: Event, around: &mut Surroundings);

    /// Lets 33 ms pass, and gives what is heard in them.
    fn tick(&mut self, around: &mut Surroundings) -> Audio;

    /// `between` runs from 0 (the tick before) to 1 (the last tick).
    fn draw(&self, canvas: &mut Canvas, between: f32);

    fn wishes(&self) -> Wishes;
}

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    Input(Input),
    /// A held key sends its `KeyDown` and `Text` again.
    Repeat(Input),
    /// Ctrl+V, with the text on the clipboard.
    Paste(String),
    /// A file or folder was dropped on the window.
    Dropped(PathBuf),
    /// The player has come back from another program.
    Focused,
    /// The coordinates of a screen that fills the window: at the start, and when they change.
    Resized(Rect),
}

/// What a screen wants of the window just now.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Wishes {
    /// It has finished, so [`Frontend::show`] returns.
    pub done: bool,
    /// Nothing changes until the next event, so the window sleeps.
    pub still: bool,
    /// Nothing moves between ticks, so a frame is drawn only after a tick or an event.
    pub steps_by_tick: bool,
    /// It draws a pointer: the system's is hidden, and a gamepad's right stick moves it.
    pub draws_pointer: bool,
    /// The left stick moves that pointer too.
    pub left_stick_points: bool,
    /// It takes Ctrl+V as [`Event::Paste`], and not as a key.
    pub takes_paste: bool,
    /// Enlarge pictures without smoothing.
    pub blocky: bool,
    /// It lays itself out in any shape: that of [`screen_filling`] the window.
    pub fills_window: bool,
    /// The pixels of the game that it shows.
    pub pixels: Resolution,
}

/// The coordinates for a window of this size: never less than 640x480. A large window gives more
/// room as well as larger letters.
pub fn screen_filling(width: u32, height: u32) -> Rect {
    let (width, height) = (width.max(1) as f32, height.max(1) as f32);
    let fitting = (width / Rect::SCREEN.width).min(height / Rect::SCREEN.height);
    let scale = fitting.min(0.45 + 0.7 * fitting);
    Rect::new(0.0, 0.0, width / scale, height / scale)
}

/// What a screen may use of its window.
#[derive(Default)]
pub struct Surroundings {
    pub notices: Notices,
    /// The size in pixels at which the screen is shown.
    pub size: (u32, u32),
    /// Asks for the pointer to be put at this point of the screen.
    pub warp: Option<(i32, i32)>,
    /// Asks the window to take up these settings.
    pub options: Option<Host>,
}

/// Wayfarer's compass rose.
pub fn icon() -> Picture {
    Picture::from_png(include_bytes!("../icon.png"), Alpha::Straight)
        .expect("the bundled icon is valid")
}
