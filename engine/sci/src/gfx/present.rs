//! The screen as RGBA pixels, which are made only when the host asks for them.

use super::assets::Assets;
use super::maps::{self, HEIGHT, PIXELS, SCREEN, WIDTH, offset};
use super::rect::Point;
use super::screen::Screen;
use wayfarer_core::gfx::Picture;

const BLACK: [u8; 4] = [0, 0, 0, 255];

/// The game's own pixels.
pub fn picture(screen: &Screen) -> Picture {
    Picture::new(WIDTH as u32, HEIGHT as u32, pixels(screen, &colours(screen)))
}

/// What a player sees: the same, but shaken, and with the cursor if the pointer is given.
pub fn presented(screen: &Screen, assets: &Assets, pointer: Option<Point>) -> Picture {
    let colours = colours(screen);
    let mut pixels = pixels(screen, &colours);
    let busy = screen.transition.is_some() || screen.video.is_some();
    let wanted = !screen.cursor.hidden || screen.menus.is_open();
    if let Some(pointer) = pointer.filter(|_| wanted && !busy)
        && let Some(image) = screen.cursor.image(assets, pointer)
    {
        for (y, row) in (0..).zip(image.pixels.chunks(image.width)) {
            for (x, pixel) in (0..).zip(row) {
                let point = pointer - image.hot_spot + Point::new(x, y);
                if let Some(colour) = pixel.filter(|_| SCREEN.contains(point)) {
                    pixels[offset(point)] = colours[usize::from(colour)];
                }
            }
        }
    }
    let shift = screen.monitor.shift();
    if shift != Point::default() {
        let still = std::mem::replace(&mut pixels, vec![BLACK; PIXELS]);
        for (to, from) in maps::spans(SCREEN.moved(shift)).zip(maps::spans(SCREEN.moved(-shift))) {
            pixels[to].copy_from_slice(&still[from]);
        }
    }
    Picture::new(WIDTH as u32, HEIGHT as u32, pixels)
}

fn colours(screen: &Screen) -> [[u8; 4]; 256] {
    std::array::from_fn(|index| {
        let [r, g, b] = screen.colours.on_screen().rgb(index as u8);
        [r, g, b, 255]
    })
}

fn pixels(screen: &Screen, colours: &[[u8; 4]; 256]) -> Vec<[u8; 4]> {
    screen.monitor.pixels.iter().map(|&index| colours[usize::from(index)]).collect()
}
