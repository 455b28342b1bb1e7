//! Asset formats, sound and video.

mod assets;
mod audio;
mod ffmpeg;
mod video;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

fn hex(text: &str) -> Vec<u8> {
    let digits = Vec::from_iter(text.chars().filter_map(|digit| digit.to_digit(16)));
    digits.chunks(2).map(|pair| (pair[0] * 16 + pair[1]) as u8).collect()
}

/// Runs a check on generators with fixed seeds.
fn for_seeds(count: u64, mut check: impl FnMut(&mut Xoshiro256PlusPlus)) {
    (0..count).for_each(|seed| check(&mut Xoshiro256PlusPlus::seed_from_u64(seed)));
}

/// Feeds damaged copies of a file to a reader, which must refuse some, accept some and never panic.
fn mutate(file: &[u8], count: u64, mut accepts: impl FnMut(&[u8]) -> bool) {
    let mut accepted = 0;
    for_seeds(count, |rng| {
        let mut bytes = file.to_vec();
        for _ in 0..rng.random_range(1..4) {
            let at = rng.random_range(0..bytes.len());
            match rng.random_range(0..8) {
                0 => bytes.truncate(at + 1),
                1 => bytes[at..].iter_mut().take(4).for_each(|byte| *byte = 0xff),
                2 => bytes[at..].iter_mut().take(4).for_each(|byte| *byte = 0),
                _ => bytes[at] ^= 1 << rng.random_range(0..8),
            }
        }
        accepted += u64::from(accepts(&bytes));
    });
    assert!(0 < accepted && accepted < count, "{accepted} of {count} were accepted");
}
