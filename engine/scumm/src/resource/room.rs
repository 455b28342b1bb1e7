//! A room: background, palettes, objects, scripts and boxes.

use super::block::{Block, Layout, u16_at, u32_at};
use super::boxes::{self, BoxSet, ScaleSlot};
use super::image::{Image, MOST_PLANES};
use super::object::Look;
use super::{Bytes, Object, Version};
use std::collections::BTreeMap;
use wayfarer_core::bytes::Reader;
use wayfarer_core::{Error, Result};

/// The screen's buffers are made for this. It is three times the widest known room.
pub const MOST_ROOM_WIDTH: i32 = 4096;
/// Objects name their parents with a byte.
const MOST_OBJECTS: usize = 255;
const MOST_PALETTES: usize = 256;
const V4_CYCLES: usize = 16;

pub type Rgb = [u8; 3];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ColourCycle {
    /// From 1.
    pub number: u8,
    pub rate: u16,
    pub is_backwards: bool,
    pub first: u8,
    pub last: u8,
}

#[derive(Clone, Debug, Default)]
pub struct Room {
    pub number: u8,
    pub width: i32,
    pub height: i32,
    /// Entry k of the table of objects is element k − 1.
    pub objects: Vec<Object>,
    pub entry: Option<Bytes>,
    pub exit: Option<Bytes>,
    pub locals: BTreeMap<u8, Bytes>,
    pub background: Option<Image>,
    /// The number of z-planes of everything that is drawn here.
    pub planes: usize,
    pub transparent: u8,
    pub palettes: Vec<Vec<Rgb>>,
    /// `None` if the room has no block for them.
    pub cycles: Option<Vec<ColourCycle>>,
    /// The room begins with the first.
    pub box_sets: Vec<BoxSet>,
    pub scale_slots: Vec<ScaleSlot>,
    /// The parts that could not be read, and were left out.
    pub damage: Vec<String>,
}

impl Room {
    pub fn object(&self, number: i32) -> Option<&Object> {
        self.objects.iter().find(|object| i32::from(object.number) == number)
    }

    /// Empty if there is no such palette.
    pub fn palette(&self, number: i32) -> &[Rgb] {
        usize::try_from(number).ok().and_then(|it| self.palettes.get(it)).map_or(&[], |it| it)
    }

    pub(super) fn read(
        number: u8,
        bytes: &Bytes,
        version: Version,
        has_16_colours: bool,
    ) -> Result<Self> {
        let is_v4 = version == Version::V4;
        let tag = |small: &'static str, large: &'static str| if is_v4 { small } else { large };
        let block = Block::at(bytes, 0, version.layout());
        let block = block.ok_or_else(|| Error::invalid("it has no header"))?;
        let all = |tag: &'static str| block.children().filter(move |it| it.tag == tag.as_bytes());
        let body = |tag| block.child(tag).map(|child| child.body);

        let header = body(tag("HD", "RMHD")).ok_or_else(|| Error::invalid("it has no size"))?;
        let mut header = Reader::new(header);
        let mut room = Self {
            number,
            width: header.u16("width")?.into(),
            height: header.u16("height")?.into(),
            entry: body(tag("EN", "ENCD")).map(|code| bytes.part(code)),
            exit: body(tag("EX", "EXCD")).map(|code| bytes.part(code)),
            transparent: body("TRNS").and_then(|it| it.first().copied()).unwrap_or(255),
            scale_slots: body(tag("SA", "SCAL")).map(boxes::scale_slots).unwrap_or_default(),
            palettes: palettes(block, version),
            cycles: if is_v4 { body("CC").map(v4_cycles) } else { body("CYCL").map(cycles) },
            ..Self::default()
        };
        if room.width > MOST_ROOM_WIDTH {
            let cause = format!("{} pixels of width are past {MOST_ROOM_WIDTH}", room.width);
            return Err(Error::limit(cause));
        }
        let read: usize = block.children().map(|child| child.length).sum();
        if read < block.body.len() {
            let at = read + version.header_bytes();
            room.damage.push(format!("the block at byte {at:#x} does not fit in the room"));
        }

        if is_v4 {
            room.background = body("BM").and_then(|it| Image::v4(bytes, it, has_16_colours));
            room.planes = room.background.as_ref().map_or(0, Image::plane_count);
        } else if let Some(pictures) = block.child("RMIM") {
            room.background = pictures.child("IM00").and_then(|it| Image::tagged(bytes, it));
            let planes = pictures.child("RMIH").and_then(|it| u16_at(it.body, 0));
            room.planes = usize::from(planes.unwrap_or(0)).min(MOST_PLANES);
        }

        for script in all(tag("LS", "LSCR")) {
            if let Some((&number, code)) = script.body.split_first() {
                room.locals.insert(number, bytes.part(code));
            }
        }

        let mut matrices = all("BOXM").map(|matrix| matrix.body);
        for list in all(tag("BX", "BOXD")).take(MOST_OBJECTS) {
            let matrix = (!is_v4).then(|| matrices.next().unwrap_or_default());
            let set = room.or_damage("boxes", BoxSet::read(list.body, matrix, version));
            room.box_sets.push(set);
        }

        for (entry, code) in (1..=MOST_OBJECTS).zip(all(tag("OC", "OBCD"))) {
            let object = Object::read(bytes, code, version);
            let object = room.or_damage(&format!("object entry {entry}"), object);
            room.objects.push(object);
        }
        let looks = all(tag("OI", "OBIM")).take(MOST_OBJECTS);
        for (number, look) in looks.filter_map(|it| Look::read(bytes, it, version, has_16_colours))
        {
            for object in room.objects.iter_mut().filter(|object| object.number == number) {
                object.look.images = look.images.clone();
                if version == Version::V6 {
                    object.look.walk_offsets = look.walk_offsets.clone();
                }
            }
        }
        Ok(room)
    }

    fn or_damage<T: Default>(&mut self, what: &str, result: Result<T>) -> T {
        result.unwrap_or_else(|error| {
            self.damage.push(format!("{what}: {error}"));
            T::default()
        })
    }
}

/// Whether the room at the start of a bundle of version 4 has 256 colours.
pub(super) fn has_v4_palette(bundle: &[u8]) -> bool {
    Block::at(bundle, 0, Layout::Small).is_some_and(|room| room.child("PA").is_some())
}

fn palettes(room: Block, version: Version) -> Vec<Vec<Rgb>> {
    let colours = |bytes: &[u8]| bytes.as_chunks().0.iter().take(256).copied().collect();
    if version == Version::V4 {
        let counted = |body: &[u8]| {
            let length = usize::from(u16_at(body, 0)?).min(body.len() - 2);
            Some(colours(&body[2..][..length]))
        };
        return room.child("PA").and_then(|it| counted(it.body)).into_iter().collect();
    }
    if let Some(only) = room.child("CLUT") {
        return vec![colours(only.body)];
    }
    let Some(wrap) = room.child("PALS").and_then(|it| it.child("WRAP")) else { return Vec::new() };
    let Some(offsets) = wrap.child("OFFS") else { return Vec::new() };
    let base = wrap.children().take_while(|it| it.tag != b"OFFS").map(|it| it.length).sum();
    let palette = |number: usize| {
        let offset = (u32_at(offsets.body, 4 * number)? as usize).checked_add(base)?;
        Some(colours(Block::at(wrap.body, offset, Layout::Large)?.body))
    };
    (0..MOST_PALETTES).map_while(palette).collect()
}

fn cycles(body: &[u8]) -> Vec<ColourCycle> {
    let cycle = |&[number, _, _, rate_high, rate_low, _, flags, first, last]: &[u8; 9]| {
        let rate = u16::from_be_bytes([rate_high, rate_low]);
        ColourCycle { number, rate, is_backwards: flags & 2 != 0, first, last }
    };
    body.as_chunks().0.iter().map(cycle).take_while(|cycle| cycle.number != 0).collect()
}

fn v4_cycles(body: &[u8]) -> Vec<ColourCycle> {
    let cycle = |(&[rate_high, rate_low, first, last], number): (&[u8; 4], u8)| {
        let rate = u16::from_be_bytes([rate_high, rate_low]);
        ColourCycle { number, rate, is_backwards: false, first, last }
    };
    body.as_chunks().0.iter().take(V4_CYCLES).zip(1..).map(cycle).collect()
}
