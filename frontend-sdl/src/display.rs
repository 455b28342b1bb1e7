//! The window's pixels: drawing at its resolution, and sending on only what changed.

use crate::failure;
use sdl2::pixels::PixelFormatEnum;
use sdl2::rect::Rect;
use sdl2::surface::{Surface, SurfaceRef};
use sdl2::video::{FullscreenType, Window};
use sdl2::{EventPump, VideoSubsystem};
use std::time::Duration;
use wayfarer_core::game::Resolution;
use wayfarer_core::gfx::{self, Canvas, Filter, Frame, Picture, Region, Renderer};
use wayfarer_core::{Error, Result};
use wayfarer_shell::config::{Host, PixelScaling};
use wayfarer_shell::{Wishes, icon, screen_filling};

const NO_DISPLAY: &str = "there is no display to open a window on. \
    `wayfarer console`, `wayfarer replay` and `wayfarer check` work without one";

pub struct Display {
    pub window: Window,
    renderer: Renderer,
    frame: Frame,
    /// The screen takes the window's shape.
    fills: bool,
}

/// Where the screen lies among the coordinates of the mouse.
#[derive(Clone, Copy, Debug)]
pub struct View {
    pub origin: (f32, f32),
    pub size: (f32, f32),
    pub screen: gfx::Rect,
}

impl View {
    pub fn to_window(self, (x, y): (i32, i32)) -> (i32, i32) {
        (
            ((x as f32 + 0.5) * self.size.0 / self.screen.width + self.origin.0) as i32,
            ((y as f32 + 0.5) * self.size.1 / self.screen.height + self.origin.1) as i32,
        )
    }

    pub fn to_screen(self, x: i32, y: i32) -> (f32, f32) {
        (
            (x as f32 + 0.5 - self.origin.0) * self.screen.width / self.size.0,
            (y as f32 + 0.5 - self.origin.1) * self.screen.height / self.size.1,
        )
    }
}

impl Display {
    pub fn open(sdl: &sdl2::Sdl, options: &Host) -> Result<Self> {
        let video =
            sdl.video().map_err(|cause| Error::unsupported(format!("{NO_DISPLAY} ({cause})")))?;
        let driver = video.current_video_driver();
        // SDL falls back on a driver that shows nothing.
        if ["offscreen", "dummy", "evdev"].contains(&driver)
            && std::env::var_os("SDL_VIDEODRIVER").is_none()
        {
            return Err(Error::unsupported(NO_DISPLAY));
        }
        // X11 takes changed rectangles straight from memory, which spares loading OpenGL.
        if options.vsync || driver == "x11" {
            sdl2::hint::set("SDL_FRAMEBUFFER_ACCELERATION", if options.vsync { "1" } else { "0" });
        }
        sdl2::hint::set("SDL_RENDER_VSYNC", if options.vsync { "1" } else { "0" });
        let (width, height) = first_size(&video, options);
        let mut builder = video.window("Wayfarer", width, height);
        builder.position_centered().resizable().allow_highdpi();
        if options.fullscreen {
            builder.fullscreen_desktop();
        }
        let mut window = builder.build().map_err(|cause| failure("open a window", cause))?;
        window.set_minimum_size(160, 120).ok();
        set_icon(&mut window);
        video.text_input().start();
        let (renderer, frame) = (Renderer::new(), Frame::new(width, height));
        Ok(Self { window, renderer, frame, fills: false })
    }

    pub fn grant(&mut self, wishes: Wishes, options: &Host) {
        self.fills = wishes.fills_window;
        self.renderer.stretch = options.stretch || self.fills;
        let has_own_pixels = wishes.pixels != Resolution::HOST && !self.fills;
        let is_whole = has_own_pixels && options.pixel_scaling == PixelScaling::Whole;
        self.renderer.multiples_of =
            is_whole.then_some((wishes.pixels.width as u32, wishes.pixels.height as u32));
        let is_smooth = options.pixel_scaling == PixelScaling::Smooth;
        self.renderer.pixel_art = if is_smooth { Filter::Smooth } else { Filter::Sharp };
        self.renderer.linear = !wishes.blocky;
    }

    pub fn toggle_fullscreen(&mut self) -> Result<(), String> {
        self.set_fullscreen(self.window.fullscreen_state() == FullscreenType::Off)
    }

    pub fn set_fullscreen(&mut self, is_on: bool) -> Result<(), String> {
        self.window.set_fullscreen(if is_on {
            FullscreenType::Desktop
        } else {
            FullscreenType::Off
        })
    }

    /// The time between frames: that of the display, or of `most` frames a second if longer.
    pub fn frame_time(&self, most: u16) -> Duration {
        let mode = self
            .window
            .display_index()
            .and_then(|at| self.window.subsystem().current_display_mode(at));
        let rate =
            mode.ok().map(|mode| mode.refresh_rate).filter(|rate| *rate > 0).unwrap_or(60) as u32;
        Duration::from_secs(1) / if most == 0 { rate } else { rate.min(most.into()) }
    }

    /// The part of the frame that shows the screen.
    pub fn region(&self) -> Region {
        self.renderer.view(self.frame.picture().width(), self.frame.picture().height())
    }

    pub fn view(&self) -> View {
        let (width, height) = self.window.size();
        let screen = if self.fills { screen_filling(width, height) } else { gfx::Rect::SCREEN };
        let Region { x, y, width, height } = self.renderer.view(width.max(1), height.max(1));
        let size = (width.max(1) as f32, height.max(1) as f32);
        View { origin: (x as f32, y as f32), size, screen }
    }

    /// Makes the next frame a whole one, since the window has lost its pixels.
    pub fn invalidate(&mut self) {
        self.frame.invalidate();
    }

    pub fn present(&mut self, pump: &EventPump, canvas: &Canvas) -> Result<(), String> {
        let mut surface = self.window.surface(pump)?;
        if surface.size() != (self.frame.picture().width(), self.frame.picture().height()) {
            self.frame = Frame::new(surface.width(), surface.height());
        }
        let regions = self.renderer.draw(canvas, &mut self.frame);
        if regions.is_empty() {
            return Ok(());
        }
        regions.iter().try_for_each(|region| copy(self.frame.picture(), *region, &mut surface))?;
        surface.update_window_rects(&regions.iter().copied().map(rect).collect::<Vec<_>>())
    }
}

/// The size that was asked for, or else the largest multiple of 320x240 that leaves the desktop
/// some room.
fn first_size(video: &VideoSubsystem, options: &Host) -> (u32, u32) {
    let (width, height) = match (options.window_width.into(), options.window_height.into()) {
        (0, 0) => {
            let (width, height) = video.display_usable_bounds(0).map_or((0, 0), |room| room.size());
            let halves = (width * 19 / 20 / 320).min(height * 19 / 20 / 240).clamp(2, 6);
            (320 * halves, 240 * halves)
        }
        (width, 0) => (width, width * 3 / 4),
        (0, height) => (height * 4 / 3, height),
        both => both,
    };
    (width.clamp(160, 8192), height.clamp(120, 8192))
}

fn set_icon(window: &mut Window) {
    let icon = icon();
    let mut bytes = icon.straight_pixels().into_flattened();
    let (width, height) = (icon.width(), icon.height());
    if let Ok(surface) =
        Surface::from_data(&mut bytes, width, height, 4 * width, PixelFormatEnum::RGBA32)
    {
        window.set_icon(surface);
    }
}

fn rect(region: Region) -> Rect {
    Rect::new(region.x as i32, region.y as i32, region.width, region.height)
}

fn copy(picture: &Picture, region: Region, surface: &mut SurfaceRef) -> Result<(), String> {
    let (left, width) = (region.x as usize, region.width as usize);
    let rows = (region.y..region.y + region.height).map(|y| &picture.row(y)[left..][..width]);
    if !matches!(surface.pixel_format_enum(), PixelFormatEnum::RGB888 | PixelFormatEnum::ARGB8888) {
        let mut bytes = rows.flatten().copied().collect::<Vec<_>>().into_flattened();
        let Region { width, height, .. } = region;
        let part =
            Surface::from_data(&mut bytes, width, height, 4 * width, PixelFormatEnum::RGBA32)?;
        return part.blit(None, surface, rect(region)).map(drop);
    }
    let pitch = surface.pitch() as usize;
    surface.with_lock_mut(|bytes| {
        for (from, to) in rows.zip(bytes.chunks_mut(pitch).skip(region.y as usize)) {
            for (from, to) in from.iter().zip(&mut to.as_chunks_mut().0[left..]) {
                // Masks and shifts, which the compiler turns into vector code on any processor.
                let pixel = u32::from_le_bytes(*from);
                *to = (pixel & 0xff00_ff00 | (pixel & 0xff) << 16 | (pixel >> 16) & 0xff)
                    .to_ne_bytes();
            }
        }
    });
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_region_arrives_alike_in_every_pixel_format() {
        let picture = Picture::from_fn(5, 4, |x, y| {
            [if x == 2 { 255 } else { 0 }, 0, if y == 1 { 255 } else { 0 }, 255]
        });
        for format in [PixelFormatEnum::RGB888, PixelFormatEnum::BGR888, PixelFormatEnum::RGB565] {
            let mut surface = Surface::new(5, 4, format).unwrap();
            copy(&picture, Region { x: 1, y: 1, width: 2, height: 2 }, &mut surface).unwrap();
            let seen = surface.convert_format(PixelFormatEnum::RGB24).unwrap();
            let at = |x: usize, y: usize| {
                seen.with_lock(|bytes| bytes[y * seen.pitch() as usize + 3 * x..][..3].to_vec())
            };
            assert_eq!(
                [at(1, 1), at(2, 1), at(2, 2), at(2, 3)],
                [[0, 0, 255], [255, 0, 255], [255, 0, 0], [0; 3]]
            );
        }
    }
}
