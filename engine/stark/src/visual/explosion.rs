//! The icon of a new inventory item, which dissolves and swirls into the chest.

use super::particles::Dice;
use glam::Vec2;
use std::f32::consts::TAU;
use wayfarer_core::game::TICK_MS;
use wayfarer_core::gfx::Picture;

/// How long the icon is shown.
pub const EXPLOSION_MS: u32 = 4224;
const STILL_MS: u32 = 1089;
/// For this long after that, the centre pulls three times as hard.
const RUSH_MS: u32 = 825;
/// Every pixel is a particle, so a picture far larger than an icon is thinned out.
const LONGEST_SIDE: u32 = 160;

/// The icon as it is `elapsed_ms` after it appeared. `width` and `height` are its size on the
/// 640x480 screen, and the result is to be drawn at that size.
pub fn explosion(icon: &Picture, width: u32, height: u32, seed: u64, elapsed_ms: u32) -> Picture {
    let icon = icon.resized(width.min(LONGEST_SIDE), height.min(LONGEST_SIDE));
    let (width, height) = (icon.width() as i32, icon.height() as i32);
    let centre = Vec2::new((width / 2) as f32, (height / 2) as f32);
    let steps = elapsed_ms.min(EXPLOSION_MS).saturating_sub(STILL_MS) / TICK_MS;
    let mut particles = Vec::new();
    for (index, &pixel) in (0..).zip(icon.pixels()).filter(|(_, pixel)| pixel[3] > 0) {
        let home = Vec2::new((index % width) as f32, (index / width) as f32);
        particles.extend(
            swirl(home, centre, Dice(seed).of(index as u64), steps).map(|spot| (spot, pixel)),
        );
    }
    let mut pixels = vec![[0; 4]; icon.pixels().len()];
    let mut put = |spot: Vec2, pixel| {
        let (x, y) = (spot.x.floor() as i32, spot.y.floor() as i32);
        if (0..width).contains(&x) && (0..height).contains(&y) {
            pixels[(y * width + x) as usize] = pixel;
        }
    };
    // All the halos first, or they would dim the particles that are drawn before them.
    for &(spot, [r, g, b, a]) in &particles {
        for side in [Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y] {
            put(spot + side, [r / 2, g / 2, b / 2, a]);
        }
    }
    particles.into_iter().for_each(|(spot, pixel)| put(spot, pixel));
    Picture::new(icon.width(), icon.height(), pixels)
}

/// Where a particle is after some steps; nowhere once it is close to the centre.
fn swirl(home: Vec2, centre: Vec2, dice: Dice, steps: u32) -> Option<Vec2> {
    if steps == 0 {
        return Some(home);
    }
    let angles = dice.point(Vec2::splat(TAU));
    let mut steering = home - Vec2::new(48.0 * libm::cosf(angles.x), 16.0 * libm::sinf(angles.y));
    let mut spot = home;
    for step in 0..steps {
        if spot.distance_squared(centre) <= 1.0 {
            return None;
        }
        let stride = steering.normalize_or_zero() * 0.6;
        spot += stride;
        let pull = if step < RUSH_MS / TICK_MS { 3.0 } else { 1.0 };
        steering += (centre - spot) * pull - stride * 2.5;
    }
    (spot.distance_squared(centre) > 4.0).then_some(spot)
}

#[cfg(test)]
mod tests {
    use super::*;
    use wayfarer_core::gfx::Colour;

    #[test]
    fn the_icon_waits_and_then_dwindles() {
        let icon = Picture::filled(64, 64, Colour::WHITE);
        let at = |time| explosion(&icon, 32, 32, 1, time);
        assert_eq!(at(1089), Picture::filled(32, 32, Colour::WHITE));
        let left = [1400, 2000, EXPLOSION_MS]
            .map(|time| at(time).pixels().iter().filter(|pixel| **pixel == [255; 4]).count());
        assert!(1024 > left[0] && left[0] > left[1] && left[1] > left[2], "{left:?}");
    }
}
