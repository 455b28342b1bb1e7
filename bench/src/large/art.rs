//! The large game's pictures. Noise costs as much to store, decode and draw as a painting.

use super::{PLACES_A_LEVEL, Plan};
use anyhow::Result;
use glam::vec2;
use wayfarer_authoring::build::Sources;
use wayfarer_core::gfx::{Alpha, Colour, Picture};
use wayfarer_core::hash::mix;

/// Places take turns at this many backdrops. Each archive still holds its own copy.
const BACKDROPS: usize = 2 * PLACES_A_LEVEL;
const HEIGHT: u32 = 365;
/// The rows at the top of a backdrop that have one colour, by which it can be told from the last.
const SKY: u32 = 8;

pub fn width(place: usize) -> u32 {
    if place.is_multiple_of(PLACES_A_LEVEL) { 960 } else { 640 }
}

pub fn name(plan: Plan, stem: &str) -> String {
    if plan.detail > 1 { format!("{stem}@{}x.png", plan.detail) } else { format!("{stem}.png") }
}

pub fn backdrop_name(plan: Plan, place: usize) -> String {
    name(plan, &format!("backdrop{}", place % BACKDROPS))
}

/// An opaque picture with coarse and fine detail.
pub fn noise(width: u32, height: u32, seed: u64) -> Picture {
    Picture::from_fn(width, height, |x, y| {
        let at = |shift: u32| mix(seed, u64::from(x >> shift) << 32 | u64::from(y >> shift));
        let [r, g, b, ..] = at(6).to_le_bytes().map(|coarse| 64 + coarse / 2 + at(1) as u8 / 8);
        [r, g, b, 255]
    })
}

pub fn add(sources: Sources, plan: Plan) -> Result<Sources> {
    let detail = plan.detail;
    let leaves = Picture::from_fn(400 * detail, 175 * detail, |x, y| {
        let at = vec2(x as f32, y as f32) / detail as f32;
        let alpha = (at / 10.0).map(f32::sin).element_sum() * 900.0 + (at.y - 125.0) * 16.0;
        Colour::rgba(30, 110, 50, alpha as u8).premultiplied()
    });
    let mut pictures = vec![(name(plan, "leaves"), leaves), ("icon.png".into(), noise(48, 48, 20))];
    pictures.extend((0..8).map(|frame| (format!("flag{frame}.png"), noise(80, 64, 30 + frame))));
    for place in 0..plan.places.min(BACKDROPS) {
        let mut backdrop = noise(width(place) * detail, HEIGHT * detail, place as u64);
        let sky = (backdrop.width() * SKY * detail) as usize;
        backdrop.pixels_mut()[..sky].fill([30 * place as u8, 120, 220, 255]);
        pictures.push((backdrop_name(plan, place), backdrop));
    }
    pictures.into_iter().try_fold(sources, |sources, (name, picture)| {
        Ok(sources.with(&name, picture.to_png(Alpha::Straight)?))
    })
}
