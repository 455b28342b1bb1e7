//! The named fields of each payload. One list serves both writing and reading.

use super::cursor::Cursor;
use super::value::{self, Context, Value};
use crate::format::xrc::{Knowledge, Payload, Reply, Text, Topic, subtype};
use wayfarer_core::Result;

pub struct Field<'a> {
    pub name: &'static str,
    /// Its meaning is unknown or it has none, so it is written only if it is not the default.
    pub is_rare: bool,
    pub place: Box<dyn Place + 'a>,
}

/// Where a field's value is kept.
pub trait Place {
    fn get(&self, context: &Context) -> String;
    fn set(&mut self, line: &mut Cursor) -> Result<()>;
}

impl<T: Value> Place for &mut T {
    fn get(&self, context: &Context) -> String {
        T::show(self, context)
    }

    fn set(&mut self, line: &mut Cursor) -> Result<()> {
        T::read(line).map(|value| **self = value)
    }
}

struct Bytes<'a>(&'a mut Vec<u8>);

impl Place for Bytes<'_> {
    fn get(&self, _: &Context) -> String {
        format!("{:?}", self.0)
    }

    fn set(&mut self, line: &mut Cursor) -> Result<()> {
        value::bytes(line).map(|bytes| *self.0 = bytes)
    }
}

/// Mouth shapes are a text of one letter each, unless they hold more than that.
struct Shapes<'a>(&'a mut Vec<(u32, u32)>);

impl Place for Shapes<'_> {
    fn get(&self, context: &Context) -> String {
        let letter = |&(shape, word): &(u32, u32)| u8::try_from(shape).ok().filter(|_| word == 0);
        match self.0.iter().map(letter).collect::<Option<Text>>() {
            Some(letters) => letters.show(context),
            None => self.0.show(context),
        }
    }

    fn set(&mut self, line: &mut Cursor) -> Result<()> {
        *self.0 = match line.peek() {
            Some('"') => line.text()?.into_iter().map(|letter| (letter.into(), 0)).collect(),
            _ => Value::read(line)?,
        };
        Ok(())
    }
}

fn field<'a>(name: &'static str, is_rare: bool, place: impl Place + 'a) -> Field<'a> {
    Field { name, is_rare, place: Box::new(place) }
}

/// A record's fields, and after a semicolon its rare ones.
macro_rules! fields {
    ($record:ident: $($usual:ident)* $(; $($rare:ident)*)?) => {
        vec![
            $(field(stringify!($usual), false, &mut $record.$usual),)*
            $($(field(stringify!($rare), true, &mut $record.$rare),)*)?
        ]
    };
}

/// A command has none, and a dialog's topics are not among them.
pub fn of_payload(payload: &mut Payload, subtype: u8) -> Vec<Field<'_>> {
    match payload {
        Payload::None | Payload::Command(_) => Vec::new(),
        Payload::Unknown(bytes) => vec![field("bytes", false, Bytes(bytes))],
        Payload::Layer(it) => match subtype {
            subtype::LAYER_2D => fields!(it: parallax draw_order enabled),
            _ => fields!(it: parallax shadows near_clip far_clip shadow_length),
        },
        Payload::Camera(it) => fields!(it: eye look fov frame; unknown1 unknown2),
        Payload::Floor(it) => fields!(it: face_count vertices),
        Payload::FloorFace(it) => fields!(it: corners depth; unknown1 unknown2),
        Payload::FloorField(it) => vec![field("faces", false, Bytes(&mut it.faces))],
        Payload::Bookmark(it) => fields!(it: position),
        Payload::Path(it) => match subtype {
            subtype::PATH_2D => fields!(it: screen_points; unknown1 unknown2),
            _ => fields!(it: world_points depth; unknown1),
        },
        Payload::Light(it) => {
            fields!(it: colour position direction narrow_cone wide_cone falloff_start falloff_end)
        }
        Payload::Scroll(it) => fields!(it: coordinate bookmark_index; unknown1 unknown2),
        Payload::Item(it) => fields!(it: enabled character clickable face position reference),
        Payload::AnimHierarchy(it) => fields!(it: anims base; unknown),
        Payload::Anim(it) => match subtype {
            subtype::ANIM_PROP => {
                fields!(it: activity mesh_files file speed; frame_count unknown_texts)
            }
            subtype::ANIM_VIDEO => {
                fields!(it: activity frame_count file loops fps placements; size preload)
            }
            subtype::ANIM_SKELETAL => fields!(
                it: activity file loops speed casts_shadow fidget_weight; frame_count unknown_texts
            ),
            _ => fields!(it: activity frame_count; unknown_number),
        },
        Payload::Direction(words) => vec![field("unknown", false, words)],
        Payload::Image(it) => match subtype {
            subtype::IMAGE_TEXT => {
                fields!(it: text size font polygons colour; file anchor keyed key_colour)
            }
            _ => fields!(it: file anchor polygons; keyed key_colour unknown1 unknown2),
        },
        Payload::AnimScriptItem(it) => fields!(it: op duration_ms operand),
        Payload::AnimSoundTrigger(it) => fields!(it: time_ms stock_id),
        Payload::File(file) => vec![field("file", false, file)],
        Payload::Knowledge(Knowledge::Boolean(value)) => vec![field("value", false, value)],
        Payload::Knowledge(Knowledge::Integer(value)) => vec![field("value", false, value)],
        Payload::Knowledge(Knowledge::Reference(value)) => vec![field("value", false, value)],
        Payload::Script(it) => {
            fields!(it: mode trigger first_chapter end_chapter ends_fast_forward)
        }
        Payload::PatTable(it) => fields!(it: entries default_action),
        Payload::Sound(it) => fields!(
            it: file loose label bus volume pan loops loops_forever loop_ms stock_id;
            enabled unknown1 unknown2
        ),
        Payload::Speech(it) => fields!(it: text character),
        Payload::LipSync(it) => vec![
            field("shapes", false, Shapes(&mut it.shapes)),
            field("unknown", true, Bytes(&mut it.unknown)),
        ],
        Payload::Fmv(it) => fields!(it: file add_to_diary disc),
        Payload::Dialog(it) => fields!(it: character has_ask_about),
    }
}

pub fn of_topic(topic: &mut Topic) -> Vec<Field<'_>> {
    fields!(topic: drop_when_used_up)
}

/// Its lines are not among them.
pub fn of_reply(reply: &mut Reply) -> Vec<Field<'_>> {
    fields!(
        reply: condition subject condition_script negate first_chapter end_chapter speak_caption
        next_dialog next_script; unknown
    )
}
