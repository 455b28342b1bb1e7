//! Bubbles, fireflies and fish: the effects that a text image starting with `GFX_` stands for.
//!
//! Every random choice is a hash of the seed and of what it is for, so any moment can be drawn
//! without running the ones before it, and nothing needs saving.

use super::leading_number;
use glam::Vec2;
use wayfarer_core::game::TICK_MS;
use wayfarer_core::gfx::{Canvas, Colour, Rect};
use wayfarer_core::hash::mix;

/// Larger than any backdrop. It bounds the work of following a bubble from its source.
const LONGEST_SIDE: u32 = 4096;
/// The shoal retraces its way after this many turns, so that finding it takes bounded time.
const SHOAL_TURNS: u64 = 256;

/// A particle effect in a box of some size.
#[derive(Clone, Debug, PartialEq)]
pub struct Effect {
    kind: Kind,
    step_ms: u64,
    count: u64,
    colour: Colour,
    size: Vec2,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    /// `large` is the number of quarters of the bubbles that are.
    Bubbles {
        large: u64,
        source: f32,
        rise: u64,
        drift: u64,
    },
    FireFlies,
    Fish {
        shoal: Vec2,
        reach: f32,
    },
}

/// A source of random numbers that is split by purpose instead of being advanced.
#[derive(Clone, Copy)]
pub(super) struct Dice(pub u64);

impl Dice {
    pub fn of(self, purpose: u64) -> Self {
        Self(mix(mix(self.0, 0), purpose))
    }

    fn below(self, count: u64) -> u64 {
        ((self.0 >> 32) * count) >> 32
    }

    /// A point in a box of this size.
    pub fn point(self, size: Vec2) -> Vec2 {
        Vec2::new(f32::from(self.0 as u16), f32::from((self.0 >> 16) as u16)) / 65536.0 * size
    }
}

impl Effect {
    /// Whether a text image's text names an effect, known or not. Such an image shows no text and
    /// is never hit.
    pub fn is_named_by(text: impl AsRef<[u8]>) -> bool {
        text.as_ref().starts_with(b"GFX_")
    }

    /// Reads a name and its parameters. Nothing if the name is unknown.
    pub fn parse(text: &str, width: u32, height: u32) -> Option<Self> {
        let mut words = text.split(['(', ')', ',', ' ']).filter(|word| !word.is_empty());
        let name = words.next()?;
        let mut next = |least: i64, most: i64, default: i64| {
            words.next().map_or(default, leading_number).clamp(least, most) as u64
        };
        let size = Vec2::new(width.min(LONGEST_SIDE) as f32, height.min(LONGEST_SIDE) as f32);
        let step_ms = next(0, 1000, 3).max(1) * u64::from(TICK_MS);
        let count = next(1, 300, if name == "GFX_Bubbles" { 50 } else { 10 });
        let (mut kind, colour) = match name {
            "GFX_Bubbles" => {
                let large = [0, 4, 3][next(1, 3, 1) as usize - 1];
                let source = (size.x * next(0, 100, 50) as f32 / 100.0).floor();
                let (rise, drift) = (next(1, 5, 3), next(1, 10, 1));
                (Kind::Bubbles { large, source, rise, drift }, [128, 128, 180])
            }
            "GFX_FireFlies" => (Kind::FireFlies, [44, 20, 33]),
            "GFX_Fish" => {
                let percent = Vec2::new(next(0, 100, 20) as f32, next(0, 100, 30) as f32);
                (Kind::Fish { shoal: size * percent / 100.0, reach: 0.0 }, [44, 97, 133])
            }
            _ => return None,
        };
        let [r, g, b] = colour.map(|default| next(0, 255, default) as u8);
        if let Kind::Fish { reach, .. } = &mut kind {
            let _ignored = next(0, 0, 0);
            *reach = next(30, 200, 100) as f32;
        }
        Some(Self { kind, step_ms, count, colour: Colour::rgb(r, g, b), size })
    }

    /// Draws the effect as it is `elapsed_ms` after it appeared, with its box's corner at (x, y).
    pub fn draw(&self, canvas: &mut Canvas, x: f32, y: f32, seed: u64, elapsed_ms: u64) {
        let step = elapsed_ms / self.step_ms;
        let particles = (0..self.count).map(|number| (number, Dice(seed).of(number)));
        canvas.within(Rect::new(x, y, self.size.x, self.size.y), |canvas| match self.kind {
            Kind::Bubbles { large, source, rise, drift } => {
                // One is released in each step.
                for (number, dice) in particles.take_while(|&(number, _)| number <= step) {
                    let spot = self.bubble(dice, step - number, source, rise, drift);
                    if dice.below(4) < large {
                        for side in [Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y] {
                            dot(canvas, spot + side, self.colour.mix(Colour::BLACK, 0.25));
                        }
                    }
                    dot(canvas, spot, self.colour);
                }
            }
            Kind::FireFlies => particles.for_each(|(_, dice)| self.draw_fly(canvas, dice, step)),
            Kind::Fish { shoal, reach } => {
                let steps = [step, step + 1].map(|step| (step / 20, (step % 20 + 1) as f32 / 20.0));
                let way = Dice(seed).of(u64::MAX);
                let room = self.size - shoal;
                let corners = steps.map(|(turn, part)| {
                    spline(|at| shoal_point(way, (turn + at).saturating_sub(3), room, reach), part)
                });
                for (_, dice) in particles {
                    let own = steps
                        .map(|(turn, part)| spline(|at| dice.of(turn + at).point(shoal), part));
                    self.draw_fish(canvas, corners[0] + own[0], corners[1] + own[1]);
                }
            }
        });
    }

    /// Where a bubble is, some steps after its release. Each of its trips takes equally long.
    fn bubble(&self, dice: Dice, age: u64, source: f32, rise: u64, drift: u64) -> Vec2 {
        let climb = |step: u64| (1 + dice.of(step).below(rise)) as f32;
        let (mut trip, mut y) = (1, self.size.y);
        while y > 1.0 {
            y -= climb(trip);
            trip += 1;
        }
        let wobble = dice.of(!(age / trip));
        let mut spot = Vec2::new(source, self.size.y);
        for step in 1..=age % trip {
            let [right, left] =
                [0, 1].map(|side| wobble.of(2 * step + side).below(drift + 1) as f32);
            let right = if spot.x < self.size.x - drift as f32 { right } else { 0.0 };
            let left = if spot.x > drift as f32 { left } else { 0.0 };
            spot += Vec2::new(right - left, -climb(step));
        }
        spot
    }

    fn draw_fly(&self, canvas: &mut Canvas, dice: Dice, step: u64) {
        let step = step + dice.below(40);
        let (turn, within) = (step / 40, (step % 40) as f32);
        let part = (1.0 + libm::cosf(2.1415 * (40.0 - within) / 40.0 + 0.5)) / 2.0;
        let glow = (5.0 - within).max(within - 36.0) / 5.0;
        let colour = self.colour.mix(Colour { g: 255, ..self.colour }, glow);
        dot(canvas, spline(|at| dice.of(turn + at).point(self.size), part), colour);
    }

    fn draw_fish(&self, canvas: &mut Canvas, from: Vec2, to: Vec2) {
        let [from, to] = [from, to].map(|end| end.floor() + 0.5);
        let paler = |part| self.colour.mix(Colour::WHITE, part);
        let turning = Colour { b: paler(1.0 / 3.0).b, ..paler(0.25) };
        let colour = if from.distance(to) >= 2.0 { self.colour } else { turning };
        canvas.line(from.into(), to.into(), 1.0, colour);
    }
}

fn dot(canvas: &mut Canvas, spot: Vec2, colour: Colour) {
    canvas.fill(Rect::new(spot.x.floor(), spot.y.floor(), 1.0, 1.0), colour);
}

/// The uniform cubic B-spline over four points.
fn spline(point: impl Fn(u64) -> Vec2, t: f32) -> Vec2 {
    let end = |t: f32| t * t * t / 6.0;
    let middle = |t: f32| (3.0 * t * t * t - 6.0 * t * t + 4.0) / 6.0;
    let weights = [end(1.0 - t), middle(t), middle(1.0 - t), end(t)];
    (0..).zip(weights).map(|(at, weight)| point(at) * weight).sum()
}

/// A point of the shoal's way through `room`. Each lies anywhere within `reach` of the one before.
fn shoal_point(dice: Dice, turn: u64, room: Vec2, reach: f32) -> Vec2 {
    let there_and_back = SHOAL_TURNS - (turn % (2 * SHOAL_TURNS)).abs_diff(SHOAL_TURNS);
    (0..there_and_back).fold(dice.point(room), |last, turn| {
        let (least, most) = ((last - reach).max(Vec2::ZERO), (last + reach).min(room));
        let mut tries = (0..8).map(|attempt| least + dice.of(turn).of(attempt).point(most - least));
        tries.find(|point| point.distance(last) <= reach).unwrap_or(last)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The pixels that are not black, with their places.
    fn lit(text: &str, elapsed_ms: u64) -> Vec<(Vec2, [u8; 4])> {
        let mut canvas = Canvas::new();
        Effect::parse(text, 100, 60).unwrap().draw(&mut canvas, 0.0, 0.0, 5, elapsed_ms);
        let picture = canvas.render(640, 480);
        let spots = (0..64).flat_map(|y| (0..104).map(move |x| (x, y)));
        let pixels = spots.map(|(x, y)| (Vec2::new(x as f32, y as f32), picture.pixel(x, y)));
        pixels.filter(|(_, pixel)| *pixel != [0, 0, 0, 255]).collect()
    }

    #[test]
    fn parameters_are_clamped_or_default() {
        let effect = Effect::parse("GFX_Bubbles( 0, 999,3 25x,-4)", 200, 50).unwrap();
        assert_eq!(effect.kind, Kind::Bubbles { large: 3, source: 50.0, rise: 1, drift: 1 });
        assert_eq!(
            (effect.step_ms, effect.count, effect.colour),
            (33, 300, Colour::rgb(128, 128, 180))
        );
        let fish = Effect::parse("GFX_Fish(2,5,50,10,1,2,3,77,40)", 200, 50).unwrap();
        assert_eq!(fish.kind, Kind::Fish { shoal: Vec2::new(100.0, 5.0), reach: 40.0 });
        assert_eq!(Effect::parse("GFX_Rain(1)", 9, 9), None);
    }

    #[test]
    fn a_bubble_rises_from_its_source_and_returns() {
        let height =
            |step: u64| lit("GFX_Bubbles(1,1,1,50,1)", step * 33).first().map(|lit| lit.0.y);
        assert_eq!(
            [1, 2, 59, 60, 61].map(height),
            [Some(59.0), Some(58.0), Some(1.0), None, Some(59.0)]
        );
        let large = lit("GFX_Bubbles(1,1,2,50,1,1,200,100,40)", 330);
        let count = |colour| large.iter().filter(|(_, pixel)| *pixel == colour).count();
        assert_eq!((count([200, 100, 40, 255]), count([150, 75, 30, 255])), (1, 4));
    }

    #[test]
    fn a_fly_glides_and_glows_once_in_forty_steps() {
        let path: Vec<_> = (0..40).map(|step| lit("GFX_FireFlies(1,1)", step * 33)[0]).collect();
        assert!(path.windows(2).all(|pair| pair[0].0.distance(pair[1].0) < 12.0));
        assert_eq!(path.iter().filter(|(_, pixel)| pixel[1] > 20).count(), 8);
        assert_eq!(path.iter().filter(|(_, pixel)| pixel[1] == 255).count(), 1);
    }

    #[test]
    fn fish_keep_together_at_any_time() {
        for elapsed in [0, 5000, 256 * 20 * 99, u64::MAX] {
            let spots = lit("GFX_Fish(3,30,10,10)", elapsed);
            assert!(spots.iter().all(|(spot, _)| spot.distance(spots[0].0) < 20.0));
            assert!(!spots.is_empty());
        }
    }
}
