//! The resources of SCI and SCUMM games.

use wayfarer_core::export::{Content, Indexed, Sink};
use wayfarer_core::vfs::Vfs;
use wayfarer_core::{Error, Result};

/// If a folder is such a game, and can be played, passes on each resource with its name.
pub fn game(folder: &Vfs, raw: bool, write: &mut dyn FnMut(&str, Result<Vec<u8>>)) {
    let sink: &mut Sink = &mut |name, content| {
        let bytes = content.and_then(|content| match content {
            Content::Bytes(bytes) => Ok(bytes),
            Content::Picture(picture) => {
                indexed_png(&picture).map_err(|cause| Error::invalid(cause).within(&name))
            }
        });
        write(&name, bytes);
    };
    match wayfarer_sci::export::Library::open(folder) {
        Some(Ok(library)) if raw => library.unpack(sink),
        Some(Ok(library)) => library.convert(sink),
        Some(Err(error)) => sink(String::new(), Err(error)),
        None => {}
    }
    match wayfarer_scumm::export::Library::open(folder) {
        Some(Ok(library)) if raw => library.unpack(sink),
        Some(Ok(library)) => library.convert(sink),
        Some(Err(error)) => sink(String::new(), Err(error)),
        None => {}
    }
}

fn indexed_png(picture: &Indexed) -> Result<Vec<u8>, png::EncodingError> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, picture.width as u32, picture.height as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(picture.palette.as_flattened());
    if let Some(clear) = picture.transparent {
        encoder.set_trns(Vec::from_iter((0..=clear).map(|it| if it == clear { 0 } else { 255 })));
    }
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&picture.pixels)?;
    writer.finish()?;
    Ok(file)
}
