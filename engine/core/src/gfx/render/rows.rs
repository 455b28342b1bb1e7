//! Arithmetic on rows of premultiplied pixels, sixteen at a time.

use crate::gfx::colour::times;
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64, u16x32, u32x16};

type Pixel = [u8; 4];
const LANES: usize = 16;
/// The bits of alpha in a pixel that is read as a number.
pub const ALPHA: u32 = u32::from_ne_bytes([0, 0, 0, 255]);

/// Draws `source` over `row`.
pub fn over(level: Level, row: &mut [Pixel], source: &[Pixel]) {
    dispatch!(level, simd => {
        let (whole, rest) = row.as_chunks_mut::<LANES>();
        let (sources, source_rest) = source.as_chunks::<LANES>();
        for (under, source) in whole.iter_mut().zip(sources) {
            let source = load(simd, source);
            if source.simd_eq(0).all_true() {
                continue;
            }
            let opaque = (source & ALPHA).simd_eq(ALPHA).all_true();
            store(under, if opaque { source } else { blend(source, load(simd, under)) });
        }
        for (under, source) in rest.iter_mut().zip(source_rest) {
            pixel_over(under, *source);
        }
    });
}

/// Draws one colour over `row`.
#[inline]
pub fn colour_over(level: Level, row: &mut [Pixel], colour: Pixel) {
    if colour[3] == 255 {
        return row.fill(colour);
    }
    let (whole, rest) = row.as_chunks_mut::<LANES>();
    if !whole.is_empty() {
        dispatch!(level, simd => {
            let source = u32x16::splat(simd, u32::from_ne_bytes(colour));
            for under in whole {
                store(under, blend(source, load(simd, under)));
            }
        });
    }
    for under in rest {
        pixel_over(under, colour);
    }
}

/// Sets `row` to `a` moved `part` 256ths of the way to `b`.
pub fn mix(level: Level, row: &mut [Pixel], a: &[Pixel], b: &[Pixel], part: u16) {
    dispatch!(level, simd => {
        let parts = u16x32::splat(simd, part);
        let (whole, rest) = row.as_chunks_mut::<LANES>();
        let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<LANES>(), b.as_chunks::<LANES>());
        for ((out, a), b) in whole.iter_mut().zip(a).zip(b) {
            store(out, Channels::of(load(simd, a)).mix(Channels::of(load(simd, b)), parts).pixels());
        }
        for ((out, a), b) in rest.iter_mut().zip(a_rest).zip(b_rest) {
            *out = pixel_mix(*a, *b, part);
        }
    });
}

/// Adds `brightness` 255ths of alpha to each colour, then multiplies all by `opacity` 255ths.
pub fn adjust(level: Level, row: &mut [Pixel], brightness: i16, opacity: u8) {
    dispatch!(level, simd => {
        for pixels in row.chunks_mut(LANES) {
            let mut padded = [[0; 4]; LANES];
            padded[..pixels.len()].copy_from_slice(pixels);
            let source = load(simd, &padded);
            let amount = u16x32::splat(simd, brightness.unsigned_abs());
            let change = scaled(alpha(source), amount);
            let change: u8x64<_> = (Channels(change, change).pixels() & !ALPHA).bitcast();
            let bytes: u8x64<_> = source.bitcast();
            let lit = if brightness < 0 { bytes.saturating_sub(change) } else { bytes.saturating_add(change) };
            let faded = Channels::of(lit.bitcast()).scaled(u16x32::splat(simd, opacity.into()));
            store(&mut padded, faded.pixels());
            pixels.copy_from_slice(&padded[..pixels.len()]);
        }
    });
}

#[inline(always)]
fn pixel_over(under: &mut Pixel, source: Pixel) {
    for channel in 0..4 {
        under[channel] = source[channel].saturating_add(times(under[channel], 255 - source[3]));
    }
}

/// [`mix`] for one pixel, with its four channels side by side in one number.
#[inline(always)]
pub fn pixel_mix(a: Pixel, b: Pixel, part: u16) -> Pixel {
    const LOW_BYTES: u64 = 0x00ff_00ff_00ff_00ff;
    let (a, b) = (u64::from(u32::from_le_bytes(a)), u64::from(u32::from_le_bytes(b)));
    let (a, b) = ((a | a << 24) & LOW_BYTES, (b | b << 24) & LOW_BYTES);
    let part = u64::from(part);
    let mixed = (a * (256 - part) + b * part + 0x0080_0080_0080_0080) >> 8 & LOW_BYTES;
    ((mixed | mixed >> 24) as u32).to_le_bytes()
}

/// Sixteen pixels with 16 bits for each channel: the first and third, and the second and fourth.
#[derive(Clone, Copy)]
pub struct Channels<S: Simd>(pub u16x32<S>, pub u16x32<S>);

impl<S: Simd> Channels<S> {
    #[inline(always)]
    pub fn of(pixels: u32x16<S>) -> Self {
        let pairs: u16x32<S> = pixels.bitcast();
        Self(pairs & 0xff, pairs >> 8)
    }

    #[inline(always)]
    pub fn pixels(self) -> u32x16<S> {
        (self.0 | self.1 << 8).bitcast()
    }

    /// Moves `part` 256ths of the way to `other`.
    #[inline(always)]
    pub fn mix(self, other: Self, part: u16x32<S>) -> Self {
        // The true result fits 16 bits, so a difference that wraps round does no harm.
        Self(
            ((self.0 << 8) + (other.0 - self.0) * part + 128) >> 8,
            ((self.1 << 8) + (other.1 - self.1) * part + 128) >> 8,
        )
    }

    #[inline(always)]
    fn scaled(self, by: u16x32<S>) -> Self {
        Self(scaled(self.0, by), scaled(self.1, by))
    }
}

/// [`times`] in each lane.
#[inline(always)]
pub fn scaled<S: Simd>(a: u16x32<S>, b: u16x32<S>) -> u16x32<S> {
    let product = a * b + 128;
    (product + (product >> 8)) >> 8
}

/// Each number in both halves of its lane.
#[inline(always)]
pub fn doubled<S: Simd>(numbers: u32x16<S>) -> u16x32<S> {
    (numbers | numbers << 16).bitcast()
}

#[inline(always)]
fn alpha<S: Simd>(pixels: u32x16<S>) -> u16x32<S> {
    doubled((pixels & ALPHA) >> ALPHA.trailing_zeros())
}

#[inline(always)]
fn blend<S: Simd>(source: u32x16<S>, under: u32x16<S>) -> u32x16<S> {
    let kept: u8x64<S> = Channels::of(under).scaled(alpha(!source)).pixels().bitcast();
    kept.saturating_add(source.bitcast::<u8x64<S>>()).bitcast()
}

#[inline(always)]
pub fn load<S: Simd>(simd: S, pixels: &[Pixel; LANES]) -> u32x16<S> {
    u32x16::load_array(simd, bytemuck::cast(*pixels))
}

#[inline(always)]
pub fn store<S: Simd>(place: &mut [Pixel; LANES], pixels: u32x16<S>) {
    *place = bytemuck::cast(pixels.to_array());
}
