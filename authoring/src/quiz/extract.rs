//! SRF resources to text, JSON, WAV, PNG and animated PNG.

use crate::extract::wav;
use serde_json::{Value, json};
use std::ops::RangeInclusive;
use wayfarer_core::gfx::{Alpha, Picture};
use wayfarer_core::vfs::{Srf, SrfResource};
use wayfarer_core::{Error, Result};
use wayfarer_jack::format::animation::{Animation, Casts, FRAME_MS, Frame, Item};
use wayfarer_jack::format::header::{Header, Name};
use wayfarer_jack::format::palette::{self, Palette};
use wayfarer_jack::format::rlep::Rlep;
use wayfarer_jack::format::sound::Stored;
use wayfarer_jack::format::text::{self, Charset};
use wayfarer_jack::format::{Layout, Tag, template};
use wayfarer_jack::{Art, Library};

const STAGE: [i32; 2] = [640, 480];

#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// For off4 pictures; by default that of generation 2.
    pub palette: Option<Palette>,
    pub charset: Charset,
}

/// Takes each converted file by the ending that follows the resource's name, or a fault.
pub type Emit<'a> = &'a mut dyn FnMut(&str, Result<Vec<u8>>);

/// Converts every resource. What cannot be converted is reported and then given as it is stored.
pub fn archive(srf: &Srf, options: &Options, emit: Emit) {
    for resource in srf.resources() {
        let (name, tag) = (resource.name(), Tag(resource.kind));
        let place = format!("{}:{name}", srf.name());
        let mut emit = |ending: &str, bytes| emit(&format!("{name}{ending}"), bytes);
        let mut placed =
            |ending: &str, bytes: Result<_>| emit(ending, bytes.map_err(|it| it.within(&place)));
        let outcome = match tag.layout() {
            Layout::Animation => Art::read(srf, tag, resource.id, options.palette)
                .map(|art| animation(&art, &mut placed)),
            layout => read(srf, resource).and_then(|bytes| {
                convert(layout, &bytes, options, &mut placed).map_err(|it| it.within(&place))
            }),
        };
        if let Err(error) = outcome {
            emit("", Err(error));
            read(srf, resource).into_iter().for_each(|bytes| emit(".bin", Ok(bytes)));
        }
    }
}

fn read(srf: &Srf, resource: &SrfResource) -> Result<Vec<u8>> {
    srf.read(resource.kind, resource.id)
}

/// The type of a resource that has been taken out of its archive, by its first bytes.
pub fn recognise(head: &[u8]) -> Option<Tag> {
    match head {
        [b'R', b'L', b'I', b'D', ..] => Some(Tag::RLEP),
        [0, 1, 0, 1, 0, 5, ..] => Some(Tag::SOUND),
        [0x01, 0x2c, 0, 6 | 12 | 18, ..] => Some(Tag::OFF3),
        [_, _, _, _, 0x01, 0x90, 0, 6 | 12 | 18, ..] => Some(Tag::OFF4),
        _ => None,
    }
}

/// Converts such a resource. An off3's pictures are elsewhere, so it shows only its rectangles.
pub fn loose(tag: Tag, bytes: &[u8], options: &Options) -> Result<Vec<(String, Vec<u8>)>> {
    let mut files = Vec::new();
    let emit: Emit = &mut |ending, bytes| files.push(bytes.map(|bytes| (ending.to_owned(), bytes)));
    let art = |script| Art::new(script, Vec::new(), options.palette);
    match tag {
        Tag::OFF3 => animation(&art(Animation::read_off3(bytes)?), emit),
        Tag::OFF4 => animation(&art(Animation::read_off4(bytes)?), emit),
        _ => convert(tag.layout(), bytes, options, emit)?,
    }
    files.into_iter().collect()
}

/// All of an install's questions as one JSON array, and the faults of those that are left out.
pub fn questions(library: &Library) -> (Vec<u8>, Vec<Error>) {
    let (mut list, mut faults) = (Vec::new(), Vec::new());
    for (floor, number) in library.floors.iter().zip(0..=u8::MAX) {
        for &name in floor.headers.keys() {
            match library.question(number, name) {
                Ok(question) => {
                    let mut fields = question.to_json();
                    fields.extend(
                        (!floor.name.is_empty()).then(|| ("floor".into(), json!(floor.name))),
                    );
                    list.push(fields);
                }
                Err(error) => faults.push(error),
            }
        }
    }
    (pretty(&json!(list)), faults)
}

fn pretty(value: &Value) -> Vec<u8> {
    format!("{value:#}\n").into()
}

fn convert(layout: Layout, bytes: &[u8], options: &Options, emit: Emit) -> Result<()> {
    let charset = options.charset;
    let lines = |lines: Vec<String>| {
        (".txt", lines.into_iter().map(|line| line + "\n").collect::<String>().into())
    };
    let data = |value: Value| (".json", pretty(&value));
    let names = |names: &mut dyn Iterator<Item = Name>| {
        json!(Vec::from_iter(names.map(|it| it.to_string())))
    };
    let (ending, converted) = match layout {
        Layout::String => lines(vec![charset.string(bytes)]),
        Layout::Strings => lines(charset.strings(bytes)),
        Layout::CountedStrings => lines(charset.counted_strings(bytes)?),
        Layout::Answers => data(json!(text::read_answers(bytes)?)),
        Layout::Words => data(json!(charset.words(bytes)?)),
        Layout::Header => {
            let it = Header::read(bytes, charset)?;
            data(json!({
                "name": it.name.to_string(), "kind": it.kind_name(), "level": it.level,
                "title": it.title, "path": it.path, "answer": it.answer,
                "set": it.set, "intro": it.intro, "topic": it.topic, "flags": it.flags,
                "next": it.next.map(|name| name.to_string()),
                "before": it.before.map(|name| name.to_string()),
            }))
        }
        Layout::Template => {
            let entry = |it: template::Entry| {
                json!({
                    "fixed": names(&mut it.fixed.into_iter().flatten()),
                    "set": it.set, "intro": it.intro, "kind": it.kind,
                    "level": it.level, "topic": it.topic, "format": it.format,
                })
            };
            data(template::read_template(bytes)?.into_iter().map(entry).collect())
        }
        Layout::Order => data(json!(template::read_order(bytes)?)),
        Layout::Used => {
            data(names(&mut template::read_used(bytes).into_iter().map(|(name, _)| name)))
        }
        Layout::Withdrawn => data(names(&mut template::read_withdrawn(bytes).into_iter())),
        Layout::Sound => (".wav", wav(&Stored::read(bytes)?.sound()?)?),
        Layout::Palette => (".act", palette::read(bytes)?.as_flattened().into()),
        Layout::Rlep => {
            let rlep = Rlep::read(bytes)?;
            for number in rlep.numbers() {
                let picture = rlep.picture(number).map(|indexed| indexed.picture(&rlep.colours));
                emit_picture(
                    &format!("/{number}.png"),
                    picture.as_ref().map_err(Error::clone),
                    emit,
                );
            }
            return Ok(());
        }
        Layout::Animation | Layout::Unknown => (".bin", bytes.into()),
    };
    emit(ending, Ok(converted));
    Ok(())
}

/// PNG has no way to hold a picture without pixels.
fn emit_picture(ending: &str, picture: Result<&Picture>, emit: Emit) {
    if !picture.as_ref().is_ok_and(|picture| picture.pixels().is_empty()) {
        emit(ending, picture.and_then(|picture| picture.to_png(Alpha::Straight)));
    }
}

fn animation(art: &Art, emit: Emit) {
    let casts = art.casts();
    for &cast in &casts {
        let picture = art.picture(cast, [false; 2]);
        emit_picture(&format!("/cast-{cast}.png"), picture.as_deref().map_err(Error::clone), emit);
    }
    emit("/frames.json", Ok(pretty(&script(&art.animation))));
    for run in art.animation.sequences() {
        if let Some(file) = film(art, !casts.is_empty(), run.clone()).transpose() {
            emit(
                &format!("/frames-{}-{}.png", run.start(), run.end()),
                file.map_err(Error::invalid),
            );
        }
    }
}

fn script(animation: &Animation) -> Value {
    let frame = |(frame, number): (&Option<Frame>, u32)| {
        let frame = frame.as_ref()?;
        let items = frame.items.iter().map(|item| {
            let mut fields =
                json!({ "channel": item.channel, "flags": item.flags, "rect": item.bounds });
            match item.text() {
                Some((field, style)) => {
                    (fields["field"], fields["style"]) = (json!(field), json!(style))
                }
                None => fields["cast"] = json!(item.cast),
            }
            fields
        });
        Some(json!({ "number": number, "rect": frame.bounds, "items": Vec::from_iter(items) }))
    };
    let frames: Vec<Value> = animation.frames.iter().zip(1..).filter_map(frame).collect();
    let mut script = json!({ "frames": frames, "damaged": animation.damaged });
    if let Casts::Strips(strips) = &animation.casts {
        script["strips"] = strips
            .iter()
            .map(|it| json!({ "rlep": it.rlep, "first": it.first, "last": it.last }))
            .collect();
    }
    script
}

/// One sequence as an animated PNG, cut down to what it covers of the stage; `None` if that is
/// nothing. Text is left out. Without `has_pictures`, each item is a white rectangle.
fn film(
    art: &Art,
    has_pictures: bool,
    run: RangeInclusive<u16>,
) -> Result<Option<Vec<u8>>, png::EncodingError> {
    let frames: Vec<&Frame> = run.filter_map(|number| art.animation.frame(number)).collect();
    let pieces = |frame: &Frame| -> Vec<_> {
        let piece = |(item, [x, y, mut width, mut height]): (&Item, [i32; 4])| {
            let picture = if has_pictures {
                Some(art.picture(item.cast, item.mirrors()).ok()?)
            } else {
                None
            };
            if let Some(picture) = &picture {
                (width, height) = (picture.width() as i32, picture.height() as i32);
            }
            let (across, down) =
                (x.max(0)..(x + width).min(STAGE[0]), y.max(0)..(y + height).min(STAGE[1]));
            (!across.is_empty() && !down.is_empty()).then_some((across, down, [x, y], picture))
        };
        frame.placed().filter(|(item, _)| item.text().is_none()).filter_map(piece).collect()
    };
    let covered = frames
        .iter()
        .flat_map(|frame| pieces(frame))
        .map(|(x, y, ..)| [x.start, y.start, x.end, y.end]);
    let union =
        |a: [i32; 4], b: [i32; 4]| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])];
    let Some([left, top, right, bottom]) = covered.reduce(union) else { return Ok(None) };

    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, (right - left) as u32, (bottom - top) as u32);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Fast);
    encoder.set_animated(frames.len() as u32, 0)?;
    encoder.set_frame_delay(FRAME_MS as u16, 1000)?;
    let mut writer = encoder.write_header()?;
    for frame in frames {
        let mut pixels = vec![[0; 4]; ((right - left) * (bottom - top)) as usize];
        for (across, down, origin, picture) in pieces(frame) {
            for (x, y) in down.flat_map(|y| across.clone().map(move |x| (x, y))) {
                let pixel =
                    picture.as_ref().map_or([255; 4], |it| it.pixel(x - origin[0], y - origin[1]));
                if pixel[3] != 0 {
                    pixels[((y - top) * (right - left) + x - left) as usize] = pixel;
                }
            }
        }
        writer.write_image_data(pixels.as_flattened())?;
    }
    writer.finish()?;
    Ok(Some(file))
}
