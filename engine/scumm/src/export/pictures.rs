//! Backgrounds, z-planes, objects, cels and charsets as pictures.

use super::{Content, Indexed, Output, Rgb};
use crate::gfx::EGA;
use crate::resource::costume::{Cel, Costume};
use crate::resource::image::{Bitmap, CLEAR, Image, MOST_SIDE};
use crate::resource::{Kind, Resources, Room, Version};
use wayfarer_core::Error;

/// Along each side of a charset's sheet.
const GLYPHS_A_ROW: usize = 16;

fn palette_of(room: Option<&Room>) -> Vec<Rgb> {
    let own = room.map(|room| room.palette(0)).filter(|colours| !colours.is_empty());
    own.unwrap_or(&EGA).to_vec()
}

/// Passes on as much of a picture as there is, and says if that is not all.
fn emit(out: &mut Output, name: &str, bitmap: Bitmap, palette: &[Rgb], transparent: Option<u8>) {
    let Bitmap { width, height, pixels, is_whole } = bitmap;
    if !is_whole {
        let cause = Error::invalid("its data is damaged or ends too soon").within(name);
        out.fault(cause);
    }
    if !pixels.is_empty() {
        let mut palette = palette.to_vec();
        palette.resize(256, [0; 3]);
        let picture = Indexed { width, height, pixels, palette, transparent };
        out.put(format!("{name}.png"), Ok(Content::Picture(picture)));
    }
}

fn planes(out: &mut Output, name: &str, image: &Image, count: usize, size: [usize; 2]) {
    for plane in 1..=count {
        if let Some(bitmap) = image.plane_bitmap(plane, size[0], size[1]) {
            emit(out, &format!("z-plane/{name}-{plane}"), bitmap, &[[0; 3], [255; 3]], None);
        }
    }
}

pub fn room(data: &Resources, room: &Room, out: &mut Output) {
    let palette = palette_of(Some(room));
    let name = format!("{:03}", room.number);
    if let Some(image) = &room.background {
        let size = [room.width, room.height].map(|side| side as usize);
        let bitmap = image.bitmap(size[0], size[1], room.transparent, 0);
        emit(out, &format!("room/{name}"), bitmap, &palette, None);
        planes(out, &format!("room-{name}"), image, room.planes, size);
    }
    for object in &room.objects {
        let size = [object.width, object.height].map(|side| side as usize & !7);
        for (state, image) in object.images() {
            if out.is_full() {
                return;
            }
            let name = format!("{name}-{:04}-{state}", object.number);
            let clear = if image.is_blast() { CLEAR } else { room.transparent };
            let bitmap = image.bitmap(size[0], size[1], clear, clear);
            let transparent = (data.edition.version > Version::V4).then_some(clear);
            emit(out, &format!("object/{name}"), bitmap, &palette, transparent);
            planes(out, &format!("object-{name}"), image, room.planes, size);
        }
    }
}

/// The cels that its animations show, in the colours of the room that it is stored with.
pub fn costume(data: &Resources, number: i32, out: &mut Output) {
    let Some(costume) = data.costume(number) else { return };
    let palette = costume_palette(costume, &palette_of(data.home(Kind::Costume, number)));
    for (limb, cel) in costume.shown_cels() {
        if out.is_full() {
            return;
        }
        // Real costumes name cels that they do not have, which the games never show.
        let Some(bitmap) = costume.cel(limb, cel).and_then(cel_bitmap) else { continue };
        emit(out, &format!("costume/{number:03}/{limb:02}-{cel:03}"), bitmap, &palette, Some(0));
    }
}

fn costume_palette(costume: &Costume, room: &[Rgb]) -> Vec<Rgb> {
    let colour = |&index: &u8| room.get(usize::from(index)).copied().unwrap_or_default();
    costume.palette().iter().map(colour).collect()
}

fn cel_bitmap(cel: Cel) -> Option<Bitmap> {
    let (width, height) = (cel.width as usize, cel.height as usize);
    if width.max(height) > MOST_SIDE {
        return None;
    }
    let mut pixels = vec![0; width * height];
    let mut columns = cel.columns();
    let is_whole = (0..width).all(|x| {
        columns
            .next(height, |rows, colour| rows.for_each(|y| pixels[y * width + x] = colour))
            .is_some()
    });
    Some(Bitmap { width, height, pixels, is_whole })
}

/// A sheet of all 256 characters, whose indices are the values of the glyphs' pixels.
pub fn charset(data: &Resources, number: i32, out: &mut Output) {
    let Some(charset) = data.charset(number) else { return };
    let glyphs =
        || (0..=u8::MAX).filter_map(|code| Some((usize::from(code), charset.glyph(code)?)));
    let above = glyphs().map(|(_, glyph)| -glyph.y_offset).fold(0, i32::max);
    let cell_width = glyphs().map(|(_, glyph)| glyph.width).fold(0, i32::max) as usize + 1;
    let below = glyphs().map(|(_, glyph)| glyph.y_offset + glyph.height).fold(0, i32::max);
    let cell_height = (above + below) as usize + 1;
    let (width, height) = (GLYPHS_A_ROW * cell_width, GLYPHS_A_ROW * cell_height);
    let mut sheet = Bitmap { width, height, pixels: vec![0; width * height], is_whole: true };
    for (code, glyph) in glyphs() {
        let top = code / GLYPHS_A_ROW * cell_height + (above + glyph.y_offset) as usize;
        let corner = top * width + code % GLYPHS_A_ROW * cell_width;
        for (x, y) in (0..glyph.height).flat_map(|y| (0..glyph.width).map(move |x| (x, y))) {
            sheet.pixels[corner + y as usize * width + x as usize] = glyph.pixel(x, y);
        }
        sheet.is_whole &= glyph.is_whole();
    }
    // Scripts choose the real colours. These show white letters with black outlines.
    let greys = [0, 255, 0, 96].into_iter().chain((4..=255).rev());
    let palette: Vec<_> = greys.map(|grey| [grey; 3]).collect();
    emit(out, &format!("charset/{number:03}"), sheet, &palette, Some(0));
}
