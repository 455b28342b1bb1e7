//! Undithering: an option that shows each dithered pair of EGA colours as its blend. Only the
//! display plane gets the blends, so nothing that a script can see changes.

use super::format::Cel;
use super::maps::Plane;
use super::shared_bytes::SharedBytes;
use serde::{Deserialize, Serialize};

/// A pair with more pixels than this in the picture is blended in cels too.
const RARE_IN_PICTURE: usize = 200;
/// A pair with no more patches than this in a cel is taken for detail.
const RARE_IN_CEL: usize = 5;

/// The palette entry that stands for two colours.
pub fn blend(a: u8, b: u8) -> u8 {
    match a {
        _ if a == b => a,
        0 => b << 4,
        _ => a << 4 | b,
    }
}

/// The blends of which the present picture has many.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct CommonBlends(SharedBytes<256>);

impl CommonBlends {
    /// `also` counts whatever the picture has.
    pub fn of(display: &Plane, also: Option<u8>) -> Self {
        let mut counts = [0; 256];
        display.iter().for_each(|&colour| counts[usize::from(colour)] += 1);
        let common = |index: usize| counts[index] > RARE_IN_PICTURE || also == Some(index as u8);
        Self(SharedBytes::from_fn(|index| u8::from(index > 15 && common(index))))
    }

    /// A cel's pixels, with the dithers blended that it shares with the picture.
    pub fn applied_to(&self, cel: &Cel) -> Vec<u8> {
        let width = cel.width.max(1) as usize;
        let rows = || cel.pixels.chunks(width);
        let mut patches = [[0; 16]; 16];
        for (upper, lower) in rows().zip(rows().skip(1)) {
            for (upper, lower) in upper.windows(4).zip(lower.windows(4)) {
                let (a, b) = (upper[0] & 15, upper[1] & 15);
                if upper == [a, b, a, b] && lower == [b, a, b, a] {
                    patches[usize::from(a)][usize::from(b)] += 1;
                }
            }
        }
        let qualifies = |a: u8, b: u8| {
            patches[usize::from(a)][usize::from(b)] > RARE_IN_CEL
                && self.0[usize::from(blend(a, b))] != 0
                && ![a, b].contains(&cel.key)
        };
        let mut pixels = cel.pixels.clone();
        for (from, to) in rows().zip(pixels.chunks_mut(width)) {
            for (x, pair) in from.windows(2).enumerate() {
                let (a, b) = (pair[0] & 15, pair[1] & 15);
                if qualifies(a, b) || qualifies(b, a) {
                    to[x..x + 2].fill(blend(a, b));
                }
            }
        }
        pixels
    }
}
