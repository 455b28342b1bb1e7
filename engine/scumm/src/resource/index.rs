//! The index file: sizes of tables, where each resource lies, and how objects begin.

use super::Version;
use super::block::{self, Block, Layout, blocks, u16_at};
use wayfarer_core::bytes::Reader;
use wayfarer_core::{Error, Result};

/// The kinds of resource that have a directory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Room,
    Script,
    Sound,
    Costume,
    Charset,
}

impl Kind {
    pub const ALL: [Self; 5] =
        [Self::Room, Self::Script, Self::Sound, Self::Costume, Self::Charset];

    /// The name, the tags of the directory, and those of the resource; version 4's come first.
    fn row(self) -> (&'static str, [&'static str; 2], [&'static str; 2]) {
        match self {
            Self::Room => ("room", ["0R", "DROO"], ["RO", "ROOM"]),
            Self::Script => ("script", ["0S", "DSCR"], ["SC", "SCRP"]),
            Self::Sound => ("sound", ["0N", "DSOU"], ["SO", "SOUN"]),
            Self::Costume => ("costume", ["0C", "DCOS"], ["CO", "COST"]),
            Self::Charset => ("charset", ["", "DCHR"], ["", "CHAR"]),
        }
    }

    pub fn name(self) -> &'static str {
        self.row().0
    }

    pub fn directory_tag(self, layout: Layout) -> &'static str {
        self.row().1[layout as usize]
    }

    pub fn tag(self, version: Version) -> &'static str {
        self.row().2[version.layout() as usize]
    }
}

/// The number of entries in each of the interpreter's tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sizes {
    pub variables: usize,
    pub bits: usize,
    pub room_objects: usize,
    /// Strings, before version 6.
    pub arrays: usize,
    pub verbs: usize,
    pub floating: usize,
    pub inventory: usize,
}

const V4_SIZES: Sizes = Sizes {
    variables: 800,
    bits: 4096,
    room_objects: 200,
    arrays: 50,
    verbs: 100,
    floating: 50,
    inventory: 80,
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ObjectStart {
    pub owner: u8,
    pub state: u8,
    pub classes: u32,
}

/// An array that exists before the first script runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ArrayStart {
    pub variable: u16,
    pub last_row: u16,
    pub last_column: u16,
}

/// A room's disk, or another resource's room and its offset from that room's block.
#[derive(Clone, Copy, Debug)]
pub struct Entry {
    pub place: u8,
    offset: u32,
}

pub struct Index {
    pub sizes: Sizes,
    pub objects: Vec<ObjectStart>,
    pub arrays: Vec<ArrayStart>,
    /// What the data files are XORed with.
    pub(super) key: u8,
    room_names: Vec<(u8, Vec<u8>)>,
    directories: [Vec<Entry>; 5],
}

impl Index {
    /// Reads an index as it is on disk.
    pub fn read(stored: &[u8], version: Version) -> Result<Self> {
        let key = block::key(stored).unwrap_or(block::KEY);
        let index = &block::decoded(stored, if version == Version::V4 { 0 } else { key });
        let layout = version.layout();
        let tag = |small, large| if layout == Layout::Small { small } else { large };
        let mut directories: [Vec<Entry>; 5] = Default::default();
        for kind in Kind::ALL {
            let tag = kind.directory_tag(layout);
            if !tag.is_empty() {
                directories[kind as usize] = directory(index, layout, tag)?;
            }
        }
        let sizes = match version {
            Version::V4 => V4_SIZES,
            _ => sizes(find(index, layout, "MAXS")?.body, version)?,
        };
        let optional = |tag| find(index, layout, tag).map_or(&[][..], |block| block.body);
        Ok(Self {
            key,
            sizes,
            objects: objects(find(index, layout, tag("0O", "DOBJ"))?.body, layout)?,
            arrays: arrays(optional("AARY")),
            room_names: room_names(optional(tag("RN", "RNAM"))),
            directories,
        })
    }

    /// The name that the authors gave a room, if they left it in.
    pub fn room_name(&self, room: u8) -> Option<&[u8]> {
        self.room_names.iter().find(|(own, _)| *own == room).map(|(_, name)| &name[..])
    }

    pub(super) fn count(&self, kind: Kind) -> usize {
        self.directories[kind as usize].len()
    }

    pub(super) fn listed(&self, kind: Kind) -> impl Iterator<Item = i32> {
        (1..self.count(kind) as i32).filter(move |&number| self.place(kind, number).is_some())
    }

    /// Each room with its disk.
    pub(super) fn rooms(&self) -> impl Iterator<Item = (u8, u8)> {
        (1..=u8::MAX).map(|room| (room, self.disk(room))).filter(|&(_, disk)| disk != 0)
    }

    pub(super) fn disk(&self, room: u8) -> u8 {
        self.directories[Kind::Room as usize].get(usize::from(room)).map_or(0, |it| it.place)
    }

    /// The room in whose bundle a resource lies, and its offset there.
    pub(super) fn place(&self, kind: Kind, number: i32) -> Option<(u8, usize)> {
        let entry = self.directories[kind as usize].get(usize::try_from(number).ok()?)?;
        if number == 0 || entry.place == 0 {
            return None;
        }
        match kind {
            Kind::Room => Some((number.try_into().ok()?, 0)),
            _ => (entry.offset != u32::MAX).then_some((entry.place, entry.offset as usize)),
        }
    }
}

pub fn find<'a>(index: &'a [u8], layout: Layout, tag: &str) -> Result<Block<'a>> {
    let block = blocks(index, layout).find(|block| block.tag == tag.as_bytes());
    block.ok_or_else(|| Error::invalid(format!("there is no {tag} block")))
}

/// The first column of a directory of the large layout, which all later versions have too.
pub fn places<'a>(from: &mut Reader<'a>) -> Result<&'a [u8]> {
    from.str16("directory")
}

pub fn directory(index: &[u8], layout: Layout, tag: &str) -> Result<Vec<Entry>> {
    let mut from = Reader::new(find(index, layout, tag)?.body);
    let entry = |place, from: &mut Reader| Ok(Entry { place, offset: from.u32("offset")? });
    let mut read = || match layout {
        Layout::Small => {
            (0..from.u16("count")?).map(|_| entry(from.u8("place")?, &mut from)).collect()
        }
        Layout::Large => places(&mut from)?.iter().map(|&place| entry(place, &mut from)).collect(),
    };
    let entries: Result<_> = read();
    entries.map_err(|error| error.within(tag))
}

fn sizes(words: &[u8], version: Version) -> Result<Sizes> {
    let word = |at: usize| {
        let short = || Error::invalid(format!("MAXS has only {} bytes", words.len()));
        u16_at(words, 2 * at).map(usize::from).ok_or_else(short)
    };
    let mut sizes = Sizes {
        variables: word(0)?,
        bits: word(2)?,
        room_objects: word(3)?,
        inventory: word(8)?,
        ..V4_SIZES
    };
    if version == Version::V6 {
        sizes.arrays = word(4)?;
        sizes.verbs = word(6)?;
        sizes.floating = word(7)?;
    }
    Ok(sizes)
}

fn objects(body: &[u8], layout: Layout) -> Result<Vec<ObjectStart>> {
    let start = |both: u8, classes| ObjectStart { owner: both & 15, state: both >> 4, classes };
    let mut from = Reader::new(body);
    if layout == Layout::Large {
        let owners = from.str16("owners of objects")?;
        return owners.iter().map(|&both| Ok(start(both, from.u32("classes")?))).collect();
    }
    (0..from.u16("count of objects")?)
        .map(|_| from.u32("object").map(|word| start((word >> 24) as u8, word & 0xff_ffff)))
        .collect()
}

fn arrays(body: &[u8]) -> Vec<ArrayStart> {
    let array = |row: &[u8]| {
        let variable = u16_at(row, 0).filter(|&variable| variable != 0)?;
        Some(ArrayStart { variable, last_row: u16_at(row, 2)?, last_column: u16_at(row, 4)? })
    };
    body.chunks(8).map_while(array).collect()
}

fn room_names(body: &[u8]) -> Vec<(u8, Vec<u8>)> {
    let name = |row: &[u8]| row.iter().map(|byte| !byte).take_while(|&byte| byte != 0).collect();
    let rows = body.chunks_exact(10).take_while(|row| row[0] != 0);
    rows.map(|row| (row[0], name(&row[1..]))).collect()
}
