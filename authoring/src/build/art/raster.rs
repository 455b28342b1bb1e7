//! PNG and JPEG files as pixels.

use std::io::Cursor;
use wayfarer_core::gfx::{Alpha, Picture};
use wayfarer_core::{Error, Result};
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

pub fn is_png(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\x89PNG")
}

pub fn is_jpeg(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\xff\xd8\xff")
}

/// The width and height, from the header alone.
pub fn size(bytes: &[u8]) -> Result<(u32, u32)> {
    let (width, height) = if is_jpeg(bytes) {
        Jpeg::open(bytes)?.upright_size()
    } else {
        png::Decoder::new(Cursor::new(bytes))
            .read_header_info()
            .map(|info| info.size())
            .map_err(|cause| Error::invalid(format!("not a valid PNG file: {cause}")))?
    };
    Picture::check_size(width, height)?;
    Ok((width, height))
}

pub fn decode(bytes: &[u8]) -> Result<Picture> {
    size(bytes)?;
    match is_jpeg(bytes) {
        true => Jpeg::open(bytes)?.decode(),
        false => Picture::from_png(bytes, Alpha::Straight),
    }
}

struct Jpeg<'a> {
    decoder: JpegDecoder<Cursor<&'a [u8]>>,
    /// As stored.
    size: (u32, u32),
    /// Exif's number, from 1 to 8, for how a camera was held.
    orientation: u16,
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    let cause = cause.to_string();
    Error::invalid(format!("not a valid JPEG file: {}; save it again, or as PNG", cause.trim()))
}

impl<'a> Jpeg<'a> {
    fn open(bytes: &'a [u8]) -> Result<Self> {
        // Without vector code, every CPU gives the same pixels. Strictness refuses a cut-off file.
        let options = DecoderOptions::new_safe()
            .set_use_unsafe(false)
            .set_strict_mode(true)
            .jpeg_set_out_colorspace(ColorSpace::RGB);
        let mut decoder = JpegDecoder::new_with_options(Cursor::new(bytes), options);
        decoder.decode_headers().map_err(damaged)?;
        let info = decoder.info().ok_or_else(|| damaged("it has no size"))?;
        let orientation = decoder.exif().and_then(|it| orientation(it)).unwrap_or(1);
        Ok(Self { decoder, size: (info.width.into(), info.height.into()), orientation })
    }

    fn is_on_its_side(&self) -> bool {
        (5..=8).contains(&self.orientation)
    }

    fn upright_size(&self) -> (u32, u32) {
        if self.is_on_its_side() { (self.size.1, self.size.0) } else { self.size }
    }

    fn decode(mut self) -> Result<Picture> {
        let bytes = self.decoder.decode().map_err(damaged)?;
        let (pixels, _) = bytes.as_chunks::<3>();
        let (width, height) = self.size;
        if pixels.len() != (width * height) as usize {
            return Err(damaged("its colours are of an unknown kind"));
        }
        let upright = self.upright_size();
        Ok(Picture::from_fn(upright.0, upright.1, |x, y| {
            let (x, y) = if self.is_on_its_side() { (y, x) } else { (x, y) };
            let x = if matches!(self.orientation, 2 | 3 | 7 | 8) { width - 1 - x } else { x };
            let y = if matches!(self.orientation, 3 | 4 | 6 | 7) { height - 1 - y } else { y };
            let [red, green, blue] = pixels[(y * width + x) as usize];
            [red, green, blue, 255]
        }))
    }
}

/// Finds the orientation in the first directory of Exif's TIFF structure.
fn orientation(tiff: &[u8]) -> Option<u16> {
    const TAG: usize = 0x112;
    const ENTRY_BYTES: usize = 12;
    let number = |at: usize, length: usize| {
        let bytes = tiff.get(at..)?.get(..length)?.iter();
        let add = |sum: usize, byte: &u8| sum << 8 | usize::from(*byte);
        Some(if tiff.starts_with(b"MM") { bytes.fold(0, add) } else { bytes.rfold(0, add) })
    };
    let directory = number(4, 4)?;
    let mut entries = (0..number(directory, 2)?).map(|it| directory + 2 + ENTRY_BYTES * it);
    Some(number(entries.find(|&at| number(at, 2) == Some(TAG))? + 8, 2)? as u16)
}
