//! Rooms with their objects and boxes.

use super::{Picture, block, words};
use crate::resource::boxes::{ScaleSlot, WalkBox};
use crate::resource::{ColourCycle, Point, Rect, Rgb, Version};
use std::collections::BTreeMap;

/// A box that is open and does not scale. All four edges belong to it.
pub fn rectangular_box(left: i32, top: i32, right: i32, bottom: i32) -> WalkBox {
    let corners = [(left, top), (right, top), (right, bottom), (left, bottom)];
    WalkBox { corners: corners.map(|(x, y)| Point::new(x, y)), plane: 0, flags: 0, scale: 255 }
}

#[derive(Clone, Debug, Default)]
pub struct ObjectSource {
    pub number: u16,
    /// In multiples of 8.
    pub rect: Rect,
    pub state: u8,
    pub parent: u8,
    pub parent_state: u8,
    pub walk_point: Point,
    pub direction: u8,
    pub name: Vec<u8>,
    /// Each verb with its byte code.
    pub verbs: Vec<(u8, Vec<u8>)>,
    /// By state from 1. Version 4 has only the first.
    pub pictures: Vec<Picture>,
}

impl ObjectSource {
    /// The verb table, if it is followed by `between` and the code, and is `before` bytes into
    /// its block.
    fn verbs(&self, before: usize, between: &[u8]) -> Vec<u8> {
        let (mut table, mut code) = (Vec::new(), between.to_vec());
        for (verb, own) in &self.verbs {
            table.push(*verb);
            table.extend(words([(before + 3 * self.verbs.len() + 1 + code.len()) as i32]));
            code.extend(own);
        }
        [table, vec![0], code].concat()
    }

    fn write_code(&self, version: Version) -> Vec<u8> {
        let Rect { left, top, right, bottom } = self.rect;
        let [x, y, width, height] = [left, top, right - left, bottom - top];
        let strips = [x, y, width, height].map(|pixels| (pixels / 8) as u8);
        let (number, name) = (words([self.number.into()]), [&self.name[..], &[0]].concat());
        let walk = words([self.walk_point.x, self.walk_point.y]);
        if version == Version::V4 {
            let place = [0, strips[0], strips[1] | self.parent_state << 7, strips[2], self.parent];
            let rest = [height as u8 | self.direction, (20 + 3 * self.verbs.len()) as u8];
            let body = [&number[..], &place, &walk, &rest, &self.verbs(19, &name)].concat();
            return block(version, "OC", &body);
        }
        let place =
            if version == Version::V5 { strips.into() } else { words([x, y, width, height]) };
        let parent = vec![self.parent_state, self.parent];
        let header = [number, place, parent, walk, vec![self.direction]].concat();
        let parts = [("CDHD", header), ("VERB", self.verbs(8, &[])), ("OBNA", name)];
        block(version, "OBCD", &parts.map(|(tag, body)| block(version, tag, &body)).concat())
    }

    fn write_pictures(&self, version: Version, has_16_colours: bool) -> Vec<u8> {
        let number = i32::from(self.number);
        if version == Version::V4 {
            let picture = self.pictures.first().map(|it| it.write_v4(has_16_colours));
            return block(version, "OI", &[words([number]), picture.unwrap_or_default()].concat());
        }
        let Rect { left, top, right, bottom } = self.rect;
        let planes = self.pictures.first().map_or(0, |it| it.planes.len() as i32);
        let count = self.pictures.len() as i32;
        let mut header = words([number, count, planes, 0, left, top, right - left, bottom - top]);
        if version == Version::V6 {
            header.extend(words([count.max(1)]));
            let offset = words([self.walk_point.x - left, self.walk_point.y - top]);
            header.extend(offset.repeat(self.pictures.len().max(1)));
        }
        let mut body = block(version, "IMHD", &header);
        body.extend((1..).zip(&self.pictures).flat_map(|(state, it)| it.write(version, state)));
        block(version, "OBIM", &body)
    }
}

#[derive(Clone, Debug, Default)]
pub struct RoomSource {
    /// It gives the room its size and its number of z-planes.
    pub background: Picture,
    pub palettes: Vec<Vec<Rgb>>,
    pub cycles: Vec<ColourCycle>,
    pub objects: Vec<ObjectSource>,
    /// Without the dummy that later versions have for box 0. Each leads to the next and back.
    pub boxes: Vec<WalkBox>,
    pub scale_slots: [ScaleSlot; 4],
    pub entry: Vec<u8>,
    pub exit: Vec<u8>,
    pub locals: BTreeMap<u8, Vec<u8>>,
}

impl RoomSource {
    /// A chequered room of 320 by 128 pixels. A pillar from x = 200 to 216 hides actors in the
    /// second of two boxes, and object 20 is a door that is shown.
    pub fn sample(version: Version) -> Self {
        let end = vec![if version == Version::V6 { 0x65 } else { 0x00 }];
        let background = Picture::from_fn(320, 128, |x, y| 1 + ((x / 16 + y / 16) % 3) as u8);
        let door =
            Picture::from_fn(16, 32, |x, y| 9 + ((x + y) % 2) as u8).with_plane(|_, _| false);
        let shade = |index: u8| [index, index.wrapping_mul(37), index.wrapping_mul(101)];
        Self {
            background: background.with_plane(|x, _| (200..216).contains(&x)),
            palettes: vec![(0..=255).map(shade).collect()],
            objects: vec![ObjectSource {
                number: 20,
                rect: Rect::new(40, 48, 56, 80),
                state: 1,
                walk_point: Point::new(48, 90),
                direction: 3,
                name: b"door".into(),
                verbs: vec![(1, end.clone())],
                pictures: vec![door],
                ..ObjectSource::default()
            }],
            boxes: vec![
                rectangular_box(0, 80, 160, 127),
                WalkBox { plane: 1, ..rectangular_box(160, 100, 319, 127) },
            ],
            entry: end.clone(),
            exit: end,
            ..Self::default()
        }
    }

    pub(super) fn write(&self, version: Version, has_16_colours: bool) -> Vec<u8> {
        let is_v4 = version == Version::V4;
        let own =
            |small, large, body: &[u8]| block(version, if is_v4 { small } else { large }, body);
        let picture = &self.background;
        let size = [picture.width, picture.height, self.objects.len()].map(|it| it as i32);
        let mut out = own("HD", "RMHD", &words(size));
        if !has_16_colours {
            out.extend(own("CC", "CYCL", &self.write_cycles(version)));
            out.extend(self.write_palettes(version));
        }
        if is_v4 {
            out.extend(block(version, "BM", &picture.write_v4(has_16_colours)));
        } else {
            let planes = block(version, "RMIH", &words([picture.planes.len() as i32]));
            out.extend(block(version, "TRNS", &[5, 0]));
            out.extend(block(version, "RMIM", &[planes, picture.write(version, 0)].concat()));
        }
        out.extend(self.objects.iter().flat_map(|it| it.write_pictures(version, has_16_colours)));
        out.extend(self.objects.iter().flat_map(|it| it.write_code(version)));
        out.extend(own("EX", "EXCD", &self.exit));
        out.extend(own("EN", "ENCD", &self.entry));
        out.extend(own("LC", "NLSC", &words([self.locals.len() as i32])));
        for (number, code) in &self.locals {
            out.extend(own("LS", "LSCR", &[&[*number], &code[..]].concat()));
        }
        out.extend(self.write_boxes(version));
        out.extend(own("SA", "SCAL", &words(self.scale_slots.concat().into_iter().map(i32::from))));
        own("RO", "ROOM", &out)
    }

    fn write_cycles(&self, version: Version) -> Vec<u8> {
        let cycle = |it: &ColourCycle| {
            let [high, low] = it.rate.to_be_bytes();
            match version {
                Version::V4 => vec![high, low, it.first, it.last],
                _ => vec![
                    it.number,
                    0,
                    0,
                    high,
                    low,
                    0,
                    2 * u8::from(it.is_backwards),
                    it.first,
                    it.last,
                ],
            }
        };
        let mut out: Vec<_> = self.cycles.iter().flat_map(cycle).collect();
        out.resize(if version == Version::V4 { 64 } else { out.len() + 2 }, 0);
        out
    }

    fn write_palettes(&self, version: Version) -> Vec<u8> {
        let first = self.palettes.first().map_or(&[][..], |it| it.as_flattened());
        match version {
            Version::V4 => block(version, "PA", &[&words([first.len() as i32]), first].concat()),
            Version::V5 => block(version, "CLUT", first),
            Version::V6 => {
                let count = self.palettes.len() as u32;
                let offset = |number: u32| (8 + 4 * count + (8 + 768) * number).to_le_bytes();
                let mut all = block(version, "OFFS", &Vec::from_iter((0..count).flat_map(offset)));
                all.extend(
                    self.palettes.iter().flat_map(|it| block(version, "APAL", it.as_flattened())),
                );
                block(version, "PALS", &block(version, "WRAP", &all))
            }
        }
    }

    fn write_boxes(&self, version: Version) -> Vec<u8> {
        let dummy =
            (version > Version::V4).then(|| rectangular_box(-32000, -32000, -32000, -32000));
        let boxes: Vec<_> = dummy.iter().chain(&self.boxes).collect();
        let (mut list, mut matrix) = (Vec::new(), Vec::new());
        for (number, walk_box) in (0..).zip(&boxes) {
            list.extend(words(walk_box.corners.iter().flat_map(|corner| [corner.x, corner.y])));
            list.extend([walk_box.plane, walk_box.flags]);
            list.extend(walk_box.scale.to_le_bytes());
            for to in u8::from(dummy.is_some())..boxes.len() as u8 {
                matrix.extend([to, to, to.clamp(u8::saturating_sub(number, 1), number + 1)]);
            }
            matrix.push(0xff);
        }
        if version == Version::V4 {
            return block(version, "BX", &[vec![boxes.len() as u8], list, matrix].concat());
        }
        let list = [words([boxes.len() as i32]), list].concat();
        [block(version, "BOXD", &list), block(version, "BOXM", &matrix)].concat()
    }
}
