//! PNG files.

use super::Picture;
use crate::{Error, Result, limits};
use png::{ColorType, DeflateCompression};

/// How a file's colours relate to its alpha.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Alpha {
    /// As the PNG standard has it, and as paint programs save.
    Straight,
    /// Already multiplied by alpha, as in the HD mod of The Longest Journey.
    Premultiplied,
}

/// The most that deflate shrinks data by, times the eight pixels that can share a byte.
const MOST_PIXELS_PER_BYTE: u64 = 1032 * 8;

impl Picture {
    /// Reads a PNG file of any colour type and depth.
    pub fn from_png(file: &[u8], alpha: Alpha) -> Result<Self> {
        let fault = |cause| Error::invalid(format!("not a valid PNG file: {cause}"));
        let most = png::Limits { bytes: limits::FILE_BYTES.most as usize };
        let mut decoder = png::Decoder::new_with_limits(std::io::Cursor::new(file), most);
        decoder.set_transformations(png::Transformations::normalize_to_color8());
        decoder.set_ignore_text_chunk(true);
        decoder.set_ignore_iccp_chunk(true);
        let mut reader = decoder.read_info().map_err(fault)?;
        let (width, height) = reader.info().size();
        Self::check_size(width, height)?;
        if u64::from(width) * u64::from(height) > file.len() as u64 * MOST_PIXELS_PER_BYTE {
            return Err(Error::invalid(format!("the PNG file is too short for {width}x{height}")));
        }
        let mut pixels = vec![[0; 4]; width as usize * height as usize];
        let frame = reader.next_frame(pixels.as_flattened_mut()).map_err(fault)?;
        match frame.color_type {
            ColorType::Rgba => {}
            ColorType::Rgb | ColorType::Indexed => widen(&mut pixels, |[r, g, b]| [r, g, b, 255]),
            ColorType::GrayscaleAlpha => widen(&mut pixels, |[y, a]| [y, y, y, a]),
            ColorType::Grayscale => widen(&mut pixels, |[y]| [y, y, y, 255]),
        }
        Ok(match alpha {
            Alpha::Straight => Self::from_straight(width, height, pixels),
            Alpha::Premultiplied => Self::new(width, height, pixels),
        })
    }

    /// Writes a PNG file: RGB if the picture is opaque, else RGBA. An empty picture is refused.
    pub fn to_png(&self, alpha: Alpha) -> Result<Vec<u8>> {
        self.encode_png(alpha, DeflateCompression::Level(2))
    }

    /// The same in a fraction of the time, as a larger file.
    pub fn to_quick_png(&self, alpha: Alpha) -> Result<Vec<u8>> {
        self.encode_png(alpha, DeflateCompression::FdeflateUltraFast)
    }

    fn encode_png(&self, alpha: Alpha, compression: DeflateCompression) -> Result<Vec<u8>> {
        let (colour, samples) = if self.is_opaque() {
            let rgb: Vec<_> = self.pixels().iter().map(|&[r, g, b, _]| [r, g, b]).collect();
            (ColorType::Rgb, rgb.into_flattened())
        } else if alpha == Alpha::Straight {
            (ColorType::Rgba, self.straight_pixels().into_flattened())
        } else {
            (ColorType::Rgba, self.bytes().to_vec())
        };
        let fault = |cause| Error::invalid(format!("cannot make a PNG file: {cause}"));
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.width(), self.height());
        encoder.set_color(colour);
        encoder.set_deflate_compression(compression);
        let mut writer = encoder.write_header().map_err(fault)?;
        writer.write_image_data(&samples).map_err(fault)?;
        writer.finish().map_err(fault)?;
        Ok(file)
    }
}

/// Spreads the `N`-byte samples at the start of the buffer over whole pixels, last one first.
fn widen<const N: usize>(pixels: &mut [[u8; 4]], pixel: impl Fn([u8; N]) -> [u8; 4]) {
    for index in (0..pixels.len()).rev() {
        pixels[index] = pixel(pixels.as_flattened().as_chunks().0[index]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::hash::mix;
    use png::BitDepth;

    fn sample() -> Picture {
        Picture::from_fn(7, 5, |x, y| [x as u8 * 9, y as u8, 0, 60 + x as u8 * 30])
    }

    #[test]
    fn a_picture_survives_both_kinds_of_alpha() {
        let opaque = Picture::from_fn(3, 3, |x, y| [x as u8, y as u8, 7, 255]);
        for picture in [sample(), opaque] {
            for alpha in [Alpha::Straight, Alpha::Premultiplied] {
                for file in [picture.to_png(alpha), picture.to_quick_png(alpha)] {
                    assert_eq!(Picture::from_png(&file.unwrap(), alpha).unwrap(), picture);
                }
            }
        }
    }

    #[test]
    fn every_colour_type_is_read() {
        let read = |colour, depth, data: &[u8]| {
            let mut file = Vec::new();
            let mut encoder = png::Encoder::new(&mut file, 2, 1);
            encoder.set_color(colour);
            encoder.set_depth(depth);
            if colour == ColorType::Indexed {
                encoder.set_palette([1, 2, 3, 4, 5, 6].as_slice());
                encoder.set_trns([0].as_slice());
            }
            encoder.write_header().unwrap().write_image_data(data).unwrap();
            Picture::from_png(&file, Alpha::Straight).unwrap().into_pixels()
        };
        assert_eq!(read(ColorType::Grayscale, BitDepth::One, &[0x80]), [[255; 4], [0, 0, 0, 255]]);
        assert_eq!(read(ColorType::Indexed, BitDepth::Four, &[1]), [[0; 4], [4, 5, 6, 255]]);
        assert_eq!(
            read(ColorType::GrayscaleAlpha, BitDepth::Sixteen, &[255, 0, 51, 0, 9, 0, 255, 255]),
            [[51; 4], [9, 9, 9, 255]]
        );
    }

    #[test]
    fn a_damaged_file_is_refused_or_read_whole() {
        let file = sample().to_png(Alpha::Straight).unwrap();
        for seed in 0..500 {
            let mut damaged = file.clone();
            damaged[mix(seed, 0) as usize % file.len()] = mix(seed, 1) as u8;
            damaged.truncate(file.len() - mix(seed, 2) as usize % 20);
            if let Ok(picture) = Picture::from_png(&damaged, Alpha::Straight) {
                assert_eq!((picture.width(), picture.height()), (7, 5));
            }
        }
    }
}
