//! Writes small games in the real formats, for tests.

mod art;
mod room;

pub use art::{CelSource, Picture, charset, costume};
pub use room::{ObjectSource, RoomSource, rectangular_box};

use super::block::{self, Layout};
use super::{CHARSET_ROOMS, ColourCycle, Edition, Kind, Point, Resources, Title, Version, naming};
use std::collections::BTreeMap;
use wayfarer_core::bytes::Writer;
use wayfarer_core::vfs::Vfs;

const OBJECTS: u16 = 200;
/// In each directory but that of the charsets.
const ENTRIES: u16 = 100;
const CHARSETS: u16 = 9;
/// The owner of an object that lies in its room.
const IN_ROOM: u8 = 15;

/// A block with its header.
pub fn block(version: Version, tag: &str, body: &[u8]) -> Vec<u8> {
    let (mut out, length) = (Writer::default(), (version.header_bytes() + body.len()) as u32);
    match version.layout() {
        Layout::Small => out.u32(length).bytes(tag.as_bytes()),
        Layout::Large => out.bytes(tag.as_bytes()).u32_be(length),
    };
    out.bytes(body);
    out.0
}

fn words(words: impl IntoIterator<Item = i32>) -> Vec<u8> {
    words.into_iter().flat_map(|word| (word as u16).to_le_bytes()).collect()
}

/// A game on one disk. All but the rooms is stored with the first room.
#[derive(Clone)]
pub struct GameSource {
    pub version: Version,
    pub rooms: BTreeMap<u8, RoomSource>,
    /// Of up to nine letters. Version 4 leaves them out.
    pub room_names: BTreeMap<u8, String>,
    /// Byte code.
    pub scripts: BTreeMap<u8, Vec<u8>>,
    /// The payloads of their blocks.
    pub sounds: BTreeMap<u8, Vec<u8>>,
    /// From [`costume`].
    pub costumes: BTreeMap<u8, Vec<u8>>,
    /// From [`charset`].
    pub charsets: BTreeMap<u8, Vec<u8>>,
    /// Version 4 can have either.
    pub has_16_colours: bool,
}

impl GameSource {
    /// A game with one room, one costume and one charset, whose first script just ends.
    pub fn sample(version: Version) -> Self {
        let end = if version == Version::V6 { 0x66 } else { 0xa0 };
        Self {
            version,
            rooms: [(1, RoomSource::sample(version))].into(),
            room_names: BTreeMap::new(),
            scripts: [(1, vec![end])].into(),
            sounds: BTreeMap::new(),
            costumes: [(1, art::sample_costume(version))].into(),
            charsets: [(1, art::sample_charset())].into(),
            has_16_colours: version == Version::V4,
        }
    }

    /// A few kilobytes with something of every format, which its first script shows.
    pub fn tiny(version: Version) -> Self {
        let mut game = Self::sample(version);
        let stripes = Picture::from_fn(48, 8, |x, _| 3 * (x % 2) as u8).with_plane(|x, y| x > y);
        let mut room = RoomSource::sample(version);
        room.background = Picture { codes: vec![1, 14, 27, 48, 68, 125], ..stripes };
        room.objects[0].pictures[0].is_blast = version == Version::V6;
        room.cycles =
            vec![ColourCycle { number: 1, rate: 9000, is_backwards: true, first: 1, last: 9 }];
        room.boxes[0].scale = 0x8000;
        room.scale_slots[0] = [100, 80, 255, 127];
        game.rooms.insert(1, room);
        let glyph = (b'A', Picture::from_fn(4, 4, |x, _| x as u8), Point::new(1, 1));
        game.charsets.insert(1, charset(5, &[glyph]));
        // Enter room 1; dress actor 1, place it, send it walking, and let it speak.
        let script: &[u8] = match version {
            Version::V6 => {
                b"\0\x01\x7b\0\x01\x9d\xc5\0\x01\x9d\x4c\0\x01\0\x96\0\x5a\0\x01\x7f\
                  \0\x01\0\xd2\0\x6e\x7e\0\x01\xbaA A\0\0\x14\0\x09\0\x09\0\0\0\0\0\0\x63\x66"
            }
            _ => {
                b"\x72\x01\x13\x01\x01\x01\xff\x2d\x01\x01\x01\x01\x96\0\x5a\0\
                  \x1e\x01\xd2\0\x6e\0\x14\x01\x0fA A\0\xa0"
            }
        };
        game.scripts.insert(1, script.into());
        game
    }

    /// Each file with its name. Version 4 has no use for `stem`.
    pub fn files(&self, stem: &str) -> Vec<(String, Vec<u8>)> {
        let (data, places) = self.data();
        let (index, data) = (self.index(&places), block::decoded(data, block::KEY));
        if self.version > Version::V4 {
            let index = block::decoded(index, block::KEY);
            return vec![(format!("{stem}.000"), index), (format!("{stem}.001"), data)];
        }
        let charsets = self.charsets.iter().map(|(&number, font)| {
            (naming::v4_file(CHARSET_ROOMS + u16::from(number), 0), font.clone())
        });
        let chief = [(naming::v4_file(0, 0), index), (naming::v4_file(1, 1), data)];
        chief.into_iter().chain(charsets).collect()
    }

    pub fn open(&self) -> Resources {
        self.open_as(Title::Fan)
    }

    pub fn open_as(&self, title: Title) -> Resources {
        let vfs = Vfs::memory("test", self.files("game")).expect("the names are plain");
        let edition = Edition { version: self.version, title };
        Resources::named(vfs, edition, "game").expect("what is written can be read")
    }

    /// The data file, and the room and offset of each resource in it.
    fn data(&self) -> (Vec<u8>, Places) {
        let version = self.version;
        let is_v4 = version == Version::V4;
        let [outer, table, bundle] = super::data_tags(version.layout());
        let header = version.header_bytes();
        let (mut places, mut bundles, mut offsets) = (Places::new(), Vec::new(), Writer::default());
        offsets.u8(self.rooms.len() as u8);
        for (&number, room) in &self.rooms {
            let start = 2 * header + 1 + 5 * self.rooms.len() + bundles.len();
            offsets.u8(number).u32((start + if is_v4 { 0 } else { header }) as u32);
            let mut body = room.write(version, self.has_16_colours);
            places.insert((Kind::Room as u8, number), (1, 0));
            let others = [
                (Kind::Script, &self.scripts),
                (Kind::Sound, &self.sounds),
                (Kind::Costume, &self.costumes),
                (Kind::Charset, &self.charsets),
            ];
            for (kind, all) in others.into_iter().filter(|_| bundles.is_empty()) {
                for (&own, payload) in all.iter().filter(|_| !kind.tag(version).is_empty()) {
                    places.insert((kind as u8, own), (number, body.len() as u32));
                    body.extend(block(version, kind.tag(version), payload));
                }
            }
            let prefix = if is_v4 { vec![number, 0] } else { Vec::new() };
            bundles.extend(block(version, bundle, &[prefix, body].concat()));
        }
        (block(version, outer, &[block(version, table, &offsets.0), bundles].concat()), places)
    }

    fn index(&self, places: &Places) -> Vec<u8> {
        let version = self.version;
        let [entries, charsets, objects] = [ENTRIES, CHARSETS, OBJECTS].map(i32::from);
        let names = self.room_names.iter().flat_map(|(&number, name)| {
            let letters = name.bytes().chain(std::iter::repeat(0)).take(9);
            std::iter::once(number).chain(letters.map(|letter| !letter))
        });
        let mut index = match version {
            // ScummVM loses its place after an empty list, so room 1 has an empty name.
            Version::V4 => block(version, "RN", &[&[1][..], &[0xff; 9], &[0]].concat()),
            _ => block(version, "RNAM", &Vec::from_iter(names.chain([0]))),
        };
        let sizes = match version {
            Version::V4 => Vec::new(),
            Version::V5 => words([800, 16, 2048, 200, 50, charsets, 100, 50, 80]),
            Version::V6 => words([
                800, 16, 2048, 200, 50, 0, 100, 50, 80, entries, entries, entries, charsets,
                entries, objects,
            ]),
        };
        if !sizes.is_empty() {
            index.extend(block(version, "MAXS", &sizes));
        }
        for kind in Kind::ALL.into_iter().filter(|kind| !kind.tag(version).is_empty()) {
            let count = if kind == Kind::Charset { CHARSETS } else { ENTRIES };
            let rows = (0..count as u8).map(|number| {
                let (place, offset) =
                    places.get(&(kind as u8, number)).copied().unwrap_or_default();
                (vec![place], offset.to_le_bytes().to_vec())
            });
            index.extend(table(version, kind.directory_tag(version.layout()), rows.collect()));
        }
        let rows = (0..OBJECTS).map(|number| {
            let all = self.rooms.values().flat_map(|room| &room.objects);
            let own = all.clone().find(|object| object.number == number);
            let both = vec![own.map_or(0, |object| object.state << 4 | IN_ROOM)];
            if version == Version::V4 { (vec![0; 3], both) } else { (both, vec![0; 4]) }
        });
        index.extend(table(
            version,
            if version == Version::V4 { "0O" } else { "DOBJ" },
            rows.collect(),
        ));
        if version == Version::V6 {
            index.extend(block(version, "AARY", &[0, 0]));
        }
        index
    }
}

/// By kind and number.
type Places = BTreeMap<(u8, u8), (u8, u32)>;

/// Version 4 stores two columns by rows, and later versions one after the other.
fn table(version: Version, tag: &str, rows: Vec<(Vec<u8>, Vec<u8>)>) -> Vec<u8> {
    let mut body = words([rows.len() as i32]);
    if version == Version::V4 {
        body.extend(rows.iter().flat_map(|(first, second)| [&first[..], second].concat()));
    } else {
        body.extend(rows.iter().flat_map(|(first, _)| first));
        body.extend(rows.iter().flat_map(|(_, second)| second));
    }
    block(version, tag, &body)
}
