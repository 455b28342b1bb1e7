//! The mathematics of what Stark shows: cameras, figures, lights, particles and fonts.
//!
//! Everything here is a function of its arguments. Nothing knows the resource tree or the game's
//! state, so drawing cannot change the game, and hit tests give the same answers with no window.

mod camera;
mod explosion;
mod fonts;
mod geometry;
mod light;
mod model;
mod particles;
mod placement;
mod pose;
mod prop;
#[cfg(test)]
mod tests;
mod textures;

pub use camera::Camera;
pub use explosion::{EXPLOSION_MS, explosion};
pub use fonts::{FontSlot, Fonts};
pub use geometry::Ray;
pub use light::{Light, LightKind, Lights};
pub use model::{Figure, Model};
pub use particles::Effect;
pub use placement::{Placement, float_height, sway_degrees};
pub use pose::Pose;
pub use prop::Prop;
pub use textures::{Skin, Textures};

/// The number that a word starts with, or 0.
fn leading_number(word: &str) -> i64 {
    let (sign, digits) =
        word.strip_prefix('-').map_or((1, word.trim_start_matches('+')), |rest| (-1, rest));
    let digits = digits.chars().map_while(|digit| digit.to_digit(10));
    sign * digits.fold(0, |sum, digit| (sum * 10 + i64::from(digit)).min(1 << 32))
}
