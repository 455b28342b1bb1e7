//! Pictures and sound, for a frontend. Neither changes the game, so a program that needs only one
//! of them pays for only that one.

use crate::game::{Game, SCREEN_HEIGHT, SCREEN_WIDTH};
use crate::{Error, Result};
use std::path::PathBuf;
use wayfarer_core::gfx::{Canvas, Frame, Renderer};
use wayfarer_core::{audio, limits};

/// The samples that [`Mixer`] makes in a second, for each of its two channels.
pub const SAMPLE_RATE: u32 = audio::RATE;

/// Draws a game at any size, as a 4:3 picture between black bars. It paints only what has changed
/// since its last drawing, so keep it from frame to frame.
pub struct Screen {
    renderer: Renderer,
    frame: Frame,
}

impl Screen {
    /// A size of zero, or one past the limits for a picture, is refused.
    pub fn new(width: u32, height: u32) -> Result<Self> {
        if width == 0 || height == 0 {
            return Err(Error::invalid(format!("a screen of {width}x{height} has no pixels")));
        }
        limits::PICTURE_SIDE.check(width.max(height) as usize)?;
        limits::PICTURE_PIXELS.check(width as usize * height as usize)?;
        Ok(Self { renderer: Renderer::new(), frame: Frame::new(width, height) })
    }

    /// Gives red, green, blue and alpha bytes, top row first. `between` runs from 0, the tick
    /// before, to 1, the tick that was just run, for displays that are faster than the ticks.
    pub fn draw(&mut self, game: &dyn Game, between: f32) -> &[u8] {
        let between = if between.is_nan() { 1.0 } else { between.clamp(0.0, 1.0) };
        let mut canvas = Canvas::new();
        game.draw(&mut canvas, between);
        self.renderer.linear = game.settings().use_linear_filtering;
        self.renderer.draw(&canvas, &mut self.frame);
        self.frame.picture().pixels().as_flattened()
    }

    /// The point of the 640x480 screen that a pixel shows, for [`Input::Move`](crate::game::Input).
    /// A pixel in the bars gives the nearest point.
    pub fn to_game(&self, x: i32, y: i32) -> (i32, i32) {
        let picture = self.frame.picture();
        let view = self.renderer.view(picture.width(), picture.height());
        let along = |at: i32, start: u32, length: u32, whole: i32| {
            let point = (i64::from(at) - i64::from(start)) * i64::from(whole) / i64::from(length);
            point.clamp(0, i64::from(whole) - 1) as i32
        };
        (along(x, view.x, view.width, SCREEN_WIDTH), along(y, view.y, view.height, SCREEN_HEIGHT))
    }
}

/// Makes a game's sound. It follows loads and rewinds by itself.
pub struct Mixer {
    mixer: audio::Mixer,
    samples: Vec<i16>,
}

impl Mixer {
    /// General MIDI music is played with the first of `sound_fonts` that works, or else on AdLib.
    pub fn new(sound_fonts: Vec<PathBuf>) -> Self {
        Self { mixer: audio::Mixer::with_fonts(sound_fonts), samples: Vec::new() }
    }

    /// The sound of the tick that was just run, left and right in turn. Call it after every tick.
    pub fn mix(&mut self, game: &dyn Game) -> &[i16] {
        self.samples.clear();
        self.mixer.mix(&game.audio(), &mut self.samples);
        &self.samples
    }

    /// What has gone wrong since the last call, such as a SoundFont that cannot be read.
    pub fn take_problems(&mut self) -> Vec<String> {
        self.mixer.take_problems()
    }
}
