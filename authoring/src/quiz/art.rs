//! Pictures as off4 animations: a question's picture, and the cues of `art.toml`.

use super::resources::Archives;
use crate::build::document::{Field, all};
use crate::build::{Art, Sources};
use wayfarer_core::{Error, Result};
use wayfarer_jack::archive_of_art;
use wayfarer_jack::format::animation::{Animation, Casts, Frame, Item, Packed};
use wayfarer_jack::format::{Indexed, Tag, palette};

const STAGE: [i16; 4] = [0, 0, 640, 480];

pub fn compile(file: Field, archives: &mut Archives) {
    for table in file.list_at("animation") {
        let id = table.require("id").and_then(|id| id.integer(-32768..=32767));
        let bytes = animation(table, archives.sources);
        let Some(id) = id else { continue };
        if archives.has(archive_of_art(id), Tag::OFF4, id) {
            table.error::<()>(format!("another animation has the id {id}"));
        }
        archives.add(archive_of_art(id), Tag::OFF4, id, bytes);
    }
}

/// An animation of one picture in the middle of the stage.
pub fn still(field: Field, sources: &Sources) -> Option<Vec<u8>> {
    let picture = field.check(load(sources, field.text()?, field))?;
    let (width, height) = (picture.width as i16, picture.height as i16);
    let (left, top) = (320 - width / 2, 240 - height / 2);
    let items = vec![Item { channel: 1, flags: 0, bounds: [0, 0, width, height], cast: 1 }];
    let frames = vec![Some(Frame { bounds: [left, top, left + width, top + height], items })];
    field.check(
        Animation {
            frames,
            damaged: Vec::new(),
            casts: Casts::Packed(vec![Packed::new(&picture)]),
        }
        .write(),
    )
}

fn animation(table: Field, sources: &Sources) -> Option<Vec<u8>> {
    let mut pictures = Vec::new();
    let mut frames = Vec::new();
    for entry in table.require("frame")?.list() {
        let next = frames.len() as i32 + 1;
        let number = entry.integer_or("number", next..=20_000, next);
        let items = entry.require("items").map(Field::list).unwrap_or_default();
        if items.len() > 48 {
            entry.error::<()>("a frame holds at most 48 items");
        }
        let items = items
            .into_iter()
            .zip(1..=48)
            .map(|(it, channel)| item(it, channel, &mut pictures, sources));
        let mut items = all(items).unwrap_or_default();
        if let Some(last) = items.last_mut().filter(|_| entry.flag_or("hold", false)) {
            last.flags |= Item::HOLD;
        }
        frames.resize(number as usize - 1, None);
        frames.push(Some(Frame { bounds: STAGE, items }));
    }
    let casts = Casts::Packed(pictures.iter().map(|(_, picture)| Packed::new(picture)).collect());
    table.check(Animation { frames, damaged: Vec::new(), casts }.write())
}

fn item<'a>(
    table: Field<'a>,
    channel: u8,
    pictures: &mut Vec<(&'a str, Indexed)>,
    sources: &Sources,
) -> Option<Item> {
    let bounds =
        |[x, y, width, height]: [f32; 4]| [x, y, x + width, y + height].map(|edge| edge as i16);
    if let Some(field) = table.get("field") {
        let cast = field.integer(0..=6552)? * 10 + table.integer_or("style", 0..=8, 0);
        let bounds = bounds(table.require("area")?.numbers()?);
        return Some(Item { channel, flags: Item::TEXT, bounds, cast: cast as u16 });
    }
    let field = table.require("picture")?;
    let path = field.text()?;
    let index = pictures.iter().position(|(known, _)| *known == path).unwrap_or(pictures.len());
    if index == pictures.len() {
        pictures.push((path, field.check(load(sources, path, field))?));
    }
    let [x, y] = table.get("at").map_or(Some([0.0; 2]), Field::numbers)?;
    let picture = &pictures[index].1;
    let bounds = bounds([x, y, picture.width.into(), picture.height.into()]);
    Some(Item { channel, flags: 0, bounds, cast: index as u16 + 1 })
}

/// Reduces a picture to the palette of generation 2. What is less than half opaque is left out.
fn load(sources: &Sources, path: &str, field: Field) -> Result<Indexed> {
    let art = Art::read(sources, path)?;
    art.omissions.iter().for_each(|it| field.warning(format!("{path}: {it}")));
    if art.size.x > 640 || art.size.y > 480 {
        return Err(Error::invalid(format!(
            "the picture is {}x{}; the stage is 640x480",
            art.size.x, art.size.y
        )));
    }
    let (picture, palette) = (art.draw(1)?, palette::generation_2());
    let mut indices = std::collections::BTreeMap::new();
    let index = |[r, g, b, alpha]: [u8; 4]| {
        (alpha >= 128).then(|| {
            *indices.entry([r, g, b]).or_insert_with(|| palette::nearest(&palette, [r, g, b]))
        })
    };
    let pixels = picture.straight_pixels().into_iter().map(index).collect();
    Ok(Indexed { width: picture.width() as u16, height: picture.height() as u16, pixels })
}
