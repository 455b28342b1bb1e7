//! Backgrounds, views, fonts, cursors, palettes and videos as pictures.

use crate::gfx::Rules;
use crate::gfx::format::{Cursor, Font, Palette, View, picture, seq};
use crate::gfx::maps::{Plane, WIDTH};
use crate::resource::{Kind, Resources};
use wayfarer_core::export::{Content, Indexed, Sink};
use wayfarer_core::{Error, Result};

/// The palette that a game of 256 colours starts with.
const FIRST_PALETTE: u16 = 999;
/// A background is drawn below the menu bar.
const MENU_ROWS: usize = 10;
/// Glyphs and colours are laid out in rows of this many.
const COLUMNS: usize = 16;
/// No cursor has this colour.
const CLEAR: u8 = 254;

fn indexed(width: usize, pixels: Vec<u8>, palette: &Palette, transparent: Option<u8>) -> Content {
    let palette = (0..=u8::MAX).map(|index| palette.rgb(index)).collect();
    Content::Picture(Indexed { width, height: pixels.len() / width, pixels, palette, transparent })
}

/// What a picture or view adds its own colours to.
fn first_palette(resources: &Resources) -> Palette {
    if !resources.features().is_vga() {
        return Palette::ega();
    }
    let mut palette = Palette::black_and_white();
    let own = resources.bytes(Kind::Palette, FIRST_PALETTE).unwrap_or_default();
    palette.overlay(&Palette::parse(own), 0);
    palette
}

pub fn background(resources: &Resources, bytes: &[u8], sink: &mut Sink) -> Result<()> {
    let still = picture::render(bytes, &Rules::new(resources), Some(&first_palette(resources)));
    let (maps, ega) = (&still.maps, Palette::ega());
    // A picture that changes colour 0 colours the rows above it too.
    let top = if still.palette.rgb(0) == [0; 3] { MENU_ROWS } else { 0 };
    for (ending, plane, palette) in [
        (".png", &maps.visual, &still.palette),
        (".priority.png", &maps.priority, &ega),
        (".control.png", &maps.control, &ega),
    ] {
        let pixels = plane[top * WIDTH as usize..].to_vec();
        sink(ending.into(), Ok(indexed(WIDTH as usize, pixels, palette, None)));
    }
    still.damage.map_or(Ok(()), Err)
}

pub fn view(resources: &Resources, bytes: &[u8], sink: &mut Sink) -> Result<()> {
    let view = View::parse(bytes, &Rules::new(resources));
    let mut palette = first_palette(resources);
    view.palette.iter().for_each(|own| palette.overlay(own, 0));
    let mut listing = String::from("loop\tcel\twidth\theight\tx\ty\tmirrored\n");
    for (number, own) in view.loops.iter().enumerate() {
        for (index, cel) in own.cels.iter().enumerate() {
            let (width, height, offset) = (cel.width, cel.height, cel.displacement);
            let mirrored = if own.mirrored { "yes" } else { "no" };
            listing += &format!(
                "{number}\t{index}\t{width}\t{height}\t{}\t{}\t{mirrored}\n",
                offset.x, offset.y
            );
            if !cel.pixels.is_empty() {
                let picture = indexed(width as usize, cel.pixels.clone(), &palette, Some(cel.key));
                sink(format!("/{number}-{index}.png"), Ok(picture));
            }
        }
    }
    sink("/cels.txt".into(), Ok(Content::Bytes(listing.into())));
    view.damage.map_or(Ok(()), Err)
}

/// Black glyphs, each on a white ground of its own size.
pub fn font(bytes: &[u8], sink: &mut Sink) -> Result<()> {
    const INK: u8 = 0;
    const GAP: u8 = 7;
    const GROUND: u8 = 15;
    let glyphs = Font::parse(bytes)?.glyphs;
    let cell_width = 1 + usize::from(glyphs.iter().map(|it| it.width).max().unwrap_or(0));
    let cell_height = 1 + usize::from(glyphs.iter().map(|it| it.height).max().unwrap_or(0));
    let width = COLUMNS * cell_width;
    let mut pixels = vec![GAP; width * cell_height * glyphs.len().div_ceil(COLUMNS).max(1)];
    for (code, glyph) in glyphs.iter().enumerate() {
        let corner = code / COLUMNS * cell_height * width + code % COLUMNS * cell_width;
        for row in 0..usize::from(glyph.height) {
            pixels[corner + row * width..][..glyph.width.into()].fill(GROUND);
        }
        glyph.ink().for_each(|at| pixels[corner + at.y as usize * width + at.x as usize] = INK);
    }
    sink(".png".into(), Ok(indexed(width, pixels, &Palette::ega(), None)));
    Ok(())
}

pub fn cursor(resources: &Resources, bytes: &[u8], sink: &mut Sink) -> Result<()> {
    let cursor = Cursor::parse(bytes, &Rules::new(resources))?;
    let pixels = cursor.pixels.iter().map(|pixel| pixel.unwrap_or(CLEAR)).collect();
    sink(".png".into(), Ok(indexed(cursor.width, pixels, &first_palette(resources), Some(CLEAR))));
    Ok(())
}

/// One pixel for each colour.
pub fn palette(bytes: &[u8], sink: &mut Sink) {
    let pixels = (0..=u8::MAX).collect();
    sink(".png".into(), Ok(indexed(COLUMNS, pixels, &Palette::parse(bytes), None)));
}

pub fn video(resources: &Resources, name: &str, sink: &mut Sink) -> Result<()> {
    let file = resources.file(name).ok_or_else(|| Error::not_found("unreadable").within(name))?;
    let bytes = file.read_all()?;
    let header = seq::Header::parse(&bytes).map_err(|error| error.within(name))?;
    let (mut canvas, mut offset) = (Plane::default(), header.first_frame);
    for frame in 0..header.frames {
        offset =
            seq::paint_frame(&bytes, offset, &mut canvas).map_err(|error| error.within(name))?;
        let picture = indexed(WIDTH as usize, canvas.to_vec(), &header.palette, None);
        sink(format!("video/{name}/{frame:06}.png"), Ok(picture));
    }
    Ok(())
}
