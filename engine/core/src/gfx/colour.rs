//! Colours as people write them.

/// An RGB colour and its opacity. The channels are straight, not premultiplied.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Colour {
    pub r: u8,
    pub g: u8,
    pub b: u8,
    pub a: u8,
}

impl Colour {
    pub const BLACK: Self = Self::hex(0);
    pub const WHITE: Self = Self::hex(0xff_ffff);
    pub const CLEAR: Self = Self::rgba(0, 0, 0, 0);

    pub const fn rgb(r: u8, g: u8, b: u8) -> Self {
        Self { r, g, b, a: 255 }
    }

    pub const fn rgba(r: u8, g: u8, b: u8, a: u8) -> Self {
        Self { r, g, b, a }
    }

    /// An opaque colour from `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        Self::rgb((rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8)
    }

    #[must_use]
    pub const fn with_alpha(self, a: u8) -> Self {
        Self { a, ..self }
    }

    /// The colour with its alpha multiplied by `opacity`, from 0 to 1.
    #[must_use]
    pub fn faded(self, opacity: f32) -> Self {
        self.with_alpha((f32::from(self.a) * opacity.clamp(0.0, 1.0) + 0.5) as u8)
    }

    /// The colour that lies `part` of the way, from 0 to 1, towards `other`.
    #[must_use]
    pub fn mix(self, other: Self, part: f32) -> Self {
        let part = part.clamp(0.0, 1.0);
        let mix = |a: u8, b: u8| (f32::from(a) + (f32::from(b) - f32::from(a)) * part + 0.5) as u8;
        Self {
            r: mix(self.r, other.r),
            g: mix(self.g, other.g),
            b: mix(self.b, other.b),
            a: mix(self.a, other.a),
        }
    }

    /// The colour as a pixel of a [`Picture`](super::Picture).
    #[inline]
    pub const fn premultiplied(self) -> [u8; 4] {
        [times(self.r, self.a), times(self.g, self.a), times(self.b, self.a), self.a]
    }

    /// The colour of a pixel of a [`Picture`](super::Picture).
    #[inline]
    pub fn from_premultiplied([r, g, b, a]: [u8; 4]) -> Self {
        if a == 255 {
            return Self::rgb(r, g, b);
        }
        let straight = |channel: u8| {
            let scaled = u32::from(channel) * 255 + u32::from(a / 2);
            scaled.checked_div(a.into()).unwrap_or(0).min(255) as u8
        };
        Self::rgba(straight(r), straight(g), straight(b), a)
    }
}

/// `a * b / 255`, rounded to the nearest.
#[inline(always)]
pub(super) const fn times(a: u8, b: u8) -> u8 {
    let product = a as u16 * b as u16 + 128;
    ((product + (product >> 8)) >> 8) as u8
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_premultiplied_pixel_survives_a_trip_through_straight_alpha() {
        for a in 0..=255 {
            for c in 0..=a {
                assert_eq!(Colour::from_premultiplied([c, 0, a, a]).premultiplied(), [c, 0, a, a]);
                assert_eq!(u32::from(times(a, c)), (u32::from(a) * u32::from(c) * 2 + 255) / 510);
            }
        }
    }
}
