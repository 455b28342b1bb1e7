//! The objects of a room: rectangle, verbs, name and pictures.

use super::block::{Block, u16_at};
use super::image::Image;
use super::{Bytes, Point, Version, message};
use std::collections::BTreeMap;
use wayfarer_core::bytes::Reader;
use wayfarer_core::{Error, Result};

/// In a verb table: the entry for every verb that has no earlier one.
const ANY_VERB: u8 = 0xff;

#[derive(Clone, Debug, Default)]
pub struct Object {
    pub number: u16,
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
    /// An entry of the room's table of objects, counted from 1.
    pub parent: u8,
    pub parent_state: u8,
    /// The way an actor faces to use it.
    pub direction: u8,
    /// A message, without its final 0.
    pub name: Bytes,
    /// The whole block that holds the verb table and the byte code.
    pub code: Bytes,
    /// Where `code` lies in the object's own block.
    pub code_offset: u16,
    /// Each verb with its offset in `code`.
    pub verbs: Vec<(u8, u16)>,
    pub(super) look: Look,
}

/// What an object's image block holds.
#[derive(Clone, Debug, Default)]
pub(super) struct Look {
    /// By state. State 0 stands for all.
    pub images: BTreeMap<u8, Image>,
    /// By state from 1, relative to the object.
    pub walk_offsets: Vec<Point>,
}

impl Object {
    /// The offset in `code` at which a verb begins.
    pub fn entry(&self, verb: i32) -> Option<u16> {
        let found = self.verbs.iter().find(|(own, _)| i32::from(*own) == verb || *own == ANY_VERB);
        found.map(|&(_, offset)| offset)
    }

    /// From the object's corner to where an actor stands to use it.
    pub fn walk_offset(&self, state: u8) -> Point {
        let offsets = &self.look.walk_offsets;
        offsets.get(usize::from(state.max(1)) - 1).or(offsets.last()).copied().unwrap_or_default()
    }

    pub fn image(&self, state: u8) -> Option<&Image> {
        let images = &self.look.images;
        images.get(&state).or(images.get(&0)).filter(|_| state != 0)
    }

    /// Each picture with the first state that shows it.
    pub fn images(&self) -> impl Iterator<Item = (u8, &Image)> {
        self.look.images.iter().map(|(&state, image)| (state.max(1), image))
    }

    /// Reads a code block, which lies in `room`.
    pub(super) fn read(room: &Bytes, block: Block, version: Version) -> Result<Self> {
        if version == Version::V4 {
            return Self::read_v4(room, block);
        }
        let header = block.child("CDHD").ok_or_else(|| Error::invalid("there is no CDHD block"))?;
        let mut from = Reader::new(header.body);
        let mut object = Self { number: from.u16("object number")?, ..Self::default() };
        if version == Version::V5 {
            [object.x, object.y, object.width, object.height] =
                from.array("rectangle")?.map(|strips: u8| 8 * i32::from(strips));
        } else {
            object.x = from.i16("x")?.into();
            object.y = from.i16("y")?.into();
            object.width = from.u16("width")?.into();
            object.height = from.u16("height")?.into();
        }
        object.parent_state = match from.u8("parent's state")? {
            0x80 => 1,
            state => state & 15,
        };
        object.parent = from.u8("parent")?;
        let walk_offset = object.read_walk_point(&mut from)?;
        if version == Version::V5 {
            object.look.walk_offsets.push(walk_offset);
        }
        object.direction = from.u8("direction")? & 3;
        if let Some(verbs) = block.child("VERB") {
            object.code = room.part(verbs.bytes);
            object.code_offset = (verbs.bytes.as_ptr().addr() - block.bytes.as_ptr().addr()) as u16;
            object.verbs = verb_table(verbs.body);
        }
        object.name = block.child("OBNA").map(|it| name(room, it.body)).unwrap_or_default();
        Ok(object)
    }

    fn read_v4(room: &Bytes, block: Block) -> Result<Self> {
        let mut from = Reader::new(block.body);
        let number = from.u16("object number")?;
        let [_, x, y, width, parent] = from.array("rectangle")?;
        let mut object = Self {
            number,
            x: 8 * i32::from(x),
            y: 8 * i32::from(y & 0x7f),
            width: 8 * i32::from(width),
            parent,
            parent_state: y >> 7,
            code: room.part(block.bytes),
            ..Self::default()
        };
        object.look.walk_offsets = vec![object.read_walk_point(&mut from)?];
        let [height, name_offset] = from.array("height and name")?;
        object.height = i32::from(height & 0xf8);
        object.direction = height & 3;
        object.name = name(room, block.bytes.get(name_offset.into()..).unwrap_or_default());
        object.verbs = verb_table(from.rest());
        Ok(object)
    }

    fn read_walk_point(&self, from: &mut Reader) -> Result<Point> {
        let point = Point::from([from.i16("walk point")?, from.i16("walk point")?]);
        Ok(Point::new(point.x - self.x, point.y - self.y))
    }
}

impl Look {
    /// Reads an image block, which lies in `room`, and the number of its object.
    pub fn read(
        room: &Bytes,
        block: Block,
        version: Version,
        has_16_colours: bool,
    ) -> Option<(u16, Self)> {
        let mut look = Self::default();
        if version == Version::V4 {
            let image = Image::v4(room, block.body.get(2..)?, has_16_colours);
            look.images.extend(image.map(|image| (0, image)));
            return Some((u16_at(block.body, 0)?, look));
        }
        for child in block.children() {
            let digits = child.tag.strip_prefix(b"IM").and_then(|it| str::from_utf8(it).ok());
            if let Some(state @ 1..) = digits.and_then(|it| u8::from_str_radix(it, 16).ok())
                && let Some(image) = Image::tagged(room, child)
            {
                look.images.entry(state).or_insert(image);
            }
        }
        let header = block.child("IMHD")?.body;
        if version == Version::V6 {
            let word = |at| u16_at(header, at).map(|word| word as i16);
            let pair = |n: usize| Some(Point::from([word(18 + 4 * n)?, word(20 + 4 * n)?]));
            look.walk_offsets =
                (0..u16_at(header, 16).unwrap_or(0).into()).map_while(pair).collect();
        }
        Some((u16_at(header, 0)?, look))
    }
}

fn verb_table(table: &[u8]) -> Vec<(u8, u16)> {
    let entries = table.chunks_exact(3).take_while(|entry| entry[0] != 0);
    entries.map(|entry| (entry[0], u16::from_le_bytes([entry[1], entry[2]]))).collect()
}

fn name(room: &Bytes, text: &[u8]) -> Bytes {
    room.part(&text[..message::length(text).unwrap_or(text.len())])
}
