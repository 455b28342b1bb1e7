//! The 256 colours that off4 pictures index. The games keep them in the program, not the archives.

use wayfarer_core::bytes::Reader;
use wayfarer_core::vfs::Vfs;
use wayfarer_core::{Error, Result};

pub type Palette = [[u8; 3]; 256];

/// Files in a game's folder that give its palette, in order of preference.
const FILES: [&str; 4] = ["palette.bmp", "palette.act", "palette.pal", "palette.rgb"];

/// The palette of generation 2: the Windows system colours around a colour cube and four ramps.
pub fn generation_2() -> Palette {
    const FIRST: [u32; 10] = [
        0x000000, 0x800000, 0x008000, 0x808000, 0x000080, 0x800080, 0x008080, 0xc0c0c0, 0xc0dcc0,
        0xa6caf0,
    ];
    const LAST: [u32; 11] = [
        0x000001, 0xfffbf0, 0xa0a0a4, 0x808080, 0xff0000, 0x00ff00, 0xffff00, 0x0000ff, 0xff00ff,
        0x00ffff, 0xffffff,
    ];
    let cube = (0..216u32)
        .map(|i| [i / 36, i / 6 % 6, i % 6])
        .filter(|steps| steps.iter().any(|&step| step != 0 && step != 5))
        .map(|steps| steps.iter().fold(0, |rgb, step| rgb << 8 | (0xff - 0x33 * step)));
    let ramps = [16, 8, 0]
        .into_iter()
        .flat_map(|shift| [0xee, 0xdd, 0xbb, 0xaa, 0x77, 0x44].map(|level: u32| level << shift));
    let greys = [0xee, 0xdd, 0xbb, 0xaa, 0x88, 0x77, 0x55, 0x44, 0x22].map(|g: u32| g * 0x010101);
    let mut palette = [[0; 3]; 256];
    let colours = FIRST.into_iter().chain(cube).chain(ramps).chain(greys).chain(LAST);
    for (entry, rgb) in palette.iter_mut().zip(colours) {
        entry.copy_from_slice(&rgb.to_be_bytes()[1..]);
    }
    palette
}

/// Reads 768 bytes of red, green and blue (a `palt`, or Adobe's `.act`), an 8-bit BMP's colour
/// table, or a 24-bit BMP of 256 by 1 pixels.
pub fn read(bytes: &[u8]) -> Result<Palette> {
    if matches!(bytes.len(), 768 | 772) {
        return Ok(std::array::from_fn(|i| [bytes[3 * i], bytes[3 * i + 1], bytes[3 * i + 2]]));
    }
    let refusal = "a palette is 768 bytes of RGB, an 8-bit BMP, or a 24-bit BMP of 256x1 pixels";
    if !bytes.starts_with(b"BM") {
        return Err(Error::invalid(refusal));
    }
    let mut r = Reader::new(bytes);
    r.seek("pixel offset", 10)?;
    let (pixels, header, width) = (r.u32("pixel offset")?, r.u32("header size")?, r.u32("width")?);
    r.seek("bit depth", 28)?;
    let (start, step) = match r.u16("bit depth")? {
        8 => (header.saturating_add(14), 4),
        bits @ (24 | 32) if width == 256 => (pixels, usize::from(bits / 8)),
        _ => return Err(Error::invalid(refusal)),
    };
    r.seek("colours", start as usize)?;
    let bgr = r.bytes("colours", 256 * step)?;
    Ok(std::array::from_fn(|i| [bgr[step * i + 2], bgr[step * i + 1], bgr[step * i]]))
}

/// The palette file in a game's folder, if there is one.
pub fn beside(folder: &Vfs) -> Option<Result<Palette>> {
    let name = FILES.iter().find(|name| folder.exists(name))?;
    Some(folder.read(name).and_then(|bytes| read(&bytes).map_err(|error| error.within(name))))
}

/// The index of the colour closest to `rgb`.
pub fn nearest(palette: &Palette, rgb: [u8; 3]) -> u8 {
    let distance = |index: &u8| -> u32 {
        let colour = palette[usize::from(*index)];
        colour.iter().zip(rgb).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
    };
    (0..=255).min_by_key(distance).unwrap_or(0)
}
