//! A game's files, read once and never changed: index, rooms, scripts, costumes and charsets.

pub mod block;
pub mod boxes;
#[cfg(any(test, feature = "testing"))]
pub mod build;
pub mod charset;
pub mod costume;
mod edition;
mod geometry;
pub mod image;
pub mod index;
pub mod message;
pub mod naming;
mod object;
mod room;
pub mod strip;
#[cfg(test)]
mod tests;

pub use block::Bytes;
pub use edition::{Class, Edition, Title, Version};
pub use geometry::{Point, Rect};
pub use index::{Index, Kind};
pub use object::Object;
pub use room::{ColourCycle, MOST_ROOM_WIDTH, Rgb, Room};

use block::{Block, Layout};
use charset::Charset;
use costume::Costume;
use naming::{INDEX, Part};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::OnceLock;
use wayfarer_core::bytes::Reader;
use wayfarer_core::text::CodePage;
use wayfarer_core::vfs::Vfs;
use wayfarer_core::{Error, Result, hash};

/// Version 4 keeps charset n in the file of room 900 + n.
const CHARSET_ROOMS: u16 = 900;
const V4_CHARSETS: u16 = 9;

/// All of a game's data. A resource is parsed when it is first asked for.
pub struct Resources {
    pub edition: Edition,
    pub index: Index,
    pub vfs: Vfs,
    /// The index's name without its extension, which the file of speech may share.
    pub stem: String,
    /// Of the index and the data files. Saved state fits only the data that it came from.
    pub digest: u64,
    /// The data files that the index calls for and that are not there.
    pub missing: Vec<String>,
    /// What has been decoded of its sounds.
    pub sound_library: crate::sound::Library,
    pub translator: Option<crate::texts::Translator>,
    bundles: BTreeMap<u8, Result<Bytes>>,
    has_16_colours: bool,
    rooms: Cache<Room>,
    scripts: Cache<Bytes>,
    sounds: Cache<Bytes>,
    costumes: Cache<Costume>,
    charsets: Cache<Charset>,
    charset_files: BTreeMap<i32, Bytes>,
}

struct Cache<T>(Vec<OnceLock<Result<T>>>);

impl<T> Cache<T> {
    fn new(count: usize) -> Self {
        Self((0..count).map(|_| OnceLock::new()).collect())
    }

    fn get(&self, number: i32, read: impl FnOnce() -> Result<T>) -> Option<&Result<T>> {
        Some(self.0.get(usize::try_from(number).ok()?)?.get_or_init(read))
    }
}

impl Resources {
    /// Reads the index and the data files, whose names come from `name_of`.
    pub fn open(vfs: Vfs, edition: Edition, name_of: &dyn Fn(Part) -> String) -> Result<Self> {
        let version = edition.version;
        let index_name = name_of(INDEX);
        let stored = vfs.read(&index_name)?;
        let mut digest = hash::of_bytes(&stored);
        let index = Index::read(&stored, version).map_err(|error| error.within(&index_name))?;

        let (mut bundles, mut missing) = (BTreeMap::new(), Vec::new());
        let disks: BTreeSet<_> = index.rooms().map(|(_, disk)| disk).collect();
        for disk in disks {
            let name = name_of(Part::Room { number: 1, disk });
            let Some(file) = vfs.open(&name)? else {
                missing.push(name);
                continue;
            };
            let data = Bytes::from(block::decoded(file.read_all()?, index.key));
            digest = hash::mix(digest, hash::of_bytes(&data));
            let found = read_bundles(&data, version).map_err(|error| error.within(file.name()))?;
            let own = found.into_iter().filter(|(room, _)| index.disk(*room) == disk);
            bundles.extend(own.map(|(room, it)| (room, it.map_err(|error| error.within(&name)))));
        }

        let mut charset_files = BTreeMap::new();
        let mut charsets = index.count(Kind::Charset);
        if version == Version::V4 {
            charsets = V4_CHARSETS.into();
            for number in 1..V4_CHARSETS {
                let name = name_of(Part::Room { number: CHARSET_ROOMS + number, disk: 0 });
                if let Some(file) = vfs.open(&name)? {
                    charset_files.insert(number.into(), file.read_all()?.into());
                }
            }
        }
        let has_16_colours = version == Version::V4
            && !bundles.values().flatten().any(|bundle| room::has_v4_palette(bundle));
        Ok(Self {
            edition,
            vfs,
            stem: index_name.rsplit_once('.').map_or(&*index_name, |(stem, _)| stem).into(),
            digest,
            missing,
            bundles,
            has_16_colours,
            rooms: Cache::new(index.count(Kind::Room)),
            scripts: Cache::new(index.count(Kind::Script)),
            sounds: Cache::new(index.count(Kind::Sound)),
            costumes: Cache::new(index.count(Kind::Costume)),
            charsets: Cache::new(charsets),
            charset_files,
            sound_library: Default::default(),
            translator: None,
            index,
        })
    }

    /// Opens files with the usual names: `000.lfl` and `disk01.lec`, or `STEM.000` and `STEM.001`.
    #[cfg(any(test, feature = "testing"))]
    pub fn named(vfs: Vfs, edition: Edition, stem: &str) -> Result<Self> {
        Self::open(vfs, edition, &|part| match part {
            Part::Room { number, disk } if edition.version == Version::V4 => {
                naming::v4_file(number, disk)
            }
            Part::Room { disk, .. } | Part::Side(disk) => format!("{stem}.{disk:03}"),
        })
    }

    /// What is shown in place of a text, if the game has been translated.
    pub fn translated(&self, text: &[u8]) -> Option<Vec<u8>> {
        self.translator.as_ref()?.translate(text)
    }

    /// That of the texts which are shown.
    pub fn code_page(&self) -> CodePage {
        self.translator.as_ref().map_or(crate::texts::CODE_PAGE, |it| it.code_page)
    }

    /// Refuses a copy that could not be played through. A demo may have kept the index of the
    /// whole game, and so lack some of its disks.
    pub fn require_start(&self, is_demo: bool) -> Result<()> {
        if !self.missing.is_empty() && (!is_demo || self.bundles.is_empty()) {
            let verb = if self.missing.len() == 1 { "is" } else { "are" };
            let files = self.missing.join(", ");
            return Err(Error::not_found(format!(
                "{files} {verb} missing; copy the files of every disk into the game's folder"
            )));
        }
        self.stored(Kind::Script, 1).map_err(|error| error.within("its first script"))?;
        if self.edition.version == Version::V4 && !self.charset_files.contains_key(&1) {
            return Err(Error::not_found(format!(
                "{} is missing",
                naming::v4_file(CHARSET_ROOMS + 1, 0)
            )));
        }
        Ok(())
    }

    pub fn room(&self, number: i32) -> Option<&Room> {
        self.read_room(number)?.as_ref().ok()
    }

    /// The byte code of a global script.
    pub fn script(&self, number: i32) -> Option<&Bytes> {
        let header = self.edition.version.header_bytes();
        let read = || Ok(self.stored(Kind::Script, number)?.tail(header));
        self.scripts.get(number, read)?.as_ref().ok()
    }

    /// A sound's whole block, with its header.
    pub fn sound(&self, number: i32) -> Option<&Bytes> {
        self.sounds.get(number, || self.stored(Kind::Sound, number))?.as_ref().ok()
    }

    pub fn costume(&self, number: i32) -> Option<&Costume> {
        self.read_costume(number)?.as_ref().ok()
    }

    pub fn charset(&self, number: i32) -> Option<&Charset> {
        self.read_charset(number)?.as_ref().ok()
    }

    /// The room with which a resource is stored.
    pub fn home(&self, kind: Kind, number: i32) -> Option<&Room> {
        self.room(self.index.place(kind, number)?.0.into())
    }

    /// The numbers that have an entry in the index, which may be stale.
    pub fn listed(&self, kind: Kind) -> Vec<i32> {
        match kind {
            Kind::Charset if self.edition.version == Version::V4 => {
                self.charset_files.keys().copied().collect()
            }
            _ => self.index.listed(kind).collect(),
        }
    }

    /// The numbers for which there is a block.
    pub fn numbers(&self, kind: Kind) -> Vec<i32> {
        self.listed(kind).into_iter().filter(|&it| self.stored(kind, it).is_ok()).collect()
    }

    /// Why a resource whose block is there cannot be used.
    pub fn damage(&self, kind: Kind, number: i32) -> Option<&Error> {
        match kind {
            Kind::Room => self.read_room(number)?.as_ref().err(),
            Kind::Costume => self.read_costume(number)?.as_ref().err(),
            Kind::Charset => self.read_charset(number)?.as_ref().err(),
            Kind::Script | Kind::Sound => None,
        }
    }

    /// A resource's block as it is in the data file, but decrypted.
    pub fn stored(&self, kind: Kind, number: i32) -> Result<Bytes> {
        let version = self.edition.version;
        let absent = || Error::not_found("the index does not list it");
        if kind == Kind::Charset && version == Version::V4 {
            return self.charset_files.get(&number).cloned().ok_or_else(absent);
        }
        let (room, offset) = self.index.place(kind, number).ok_or_else(absent)?;
        let no_room = || Error::not_found(format!("no data file holds room {room}"));
        let bundle = self.bundles.get(&room).ok_or_else(no_room)?.as_ref().map_err(Clone::clone)?;
        let tag = kind.tag(version);
        let found = Block::at(bundle, offset, version.layout());
        let found = found.filter(|block| block.tag == tag.as_bytes() && block.is_whole());
        let stale = || Error::invalid(format!("room {room} has no {tag} block at {offset:#x}"));
        Ok(bundle.part(found.ok_or_else(stale)?.bytes))
    }

    fn read_room(&self, number: i32) -> Option<&Result<Room>> {
        self.rooms.get(number, || {
            let block = self.stored(Kind::Room, number)?;
            Room::read(number as u8, &block, self.edition.version, self.has_16_colours)
        })
    }

    fn read_costume(&self, number: i32) -> Option<&Result<Costume>> {
        let read = || Costume::read(&self.stored(Kind::Costume, number)?, self.edition.version);
        self.costumes.get(number, read)
    }

    fn read_charset(&self, number: i32) -> Option<&Result<Charset>> {
        let read = || Charset::read(&self.stored(Kind::Charset, number)?, self.edition.version);
        self.charsets.get(number, read)
    }
}

/// The tags of a whole data file, of its table of rooms, and of a room's bundle.
fn data_tags(layout: Layout) -> [&'static str; 3] {
    match layout {
        Layout::Small => ["LE", "FO", "LF"],
        Layout::Large => ["LECF", "LOFF", "LFLF"],
    }
}

/// The rooms of a data file: for each, the bytes from its room block to the end of its bundle.
fn read_bundles(data: &Bytes, version: Version) -> Result<Vec<(u8, Result<Bytes>)>> {
    let layout = version.layout();
    let [outer, table, bundle] = data_tags(layout);
    let tagged = |offset: usize, tag: &str| {
        Block::at(data, offset, layout)
            .filter(|block| block.tag == tag.as_bytes())
            .ok_or_else(|| Error::invalid(format!("there is no {tag} block at byte {offset:#x}")))
    };
    tagged(0, outer)?;
    let mut offsets = Reader::new(tagged(layout.header_bytes(), table)?.body);
    let mut rooms = Vec::new();
    for _ in 0..offsets.u8("count of rooms")? {
        let room = offsets.u8("room number")?;
        let offset = offsets.u32("room offset")? as usize;
        // Version 4 points at the bundle, whose payload opens with its number.
        let (start, skipped) = match layout {
            Layout::Small => (offset, 2),
            Layout::Large => (offset.saturating_sub(layout.header_bytes()), 0),
        };
        let block = tagged(start, bundle);
        if start >= data.len() || block.as_ref().is_ok_and(|block| !block.is_whole()) {
            let size = data.len();
            let cause = format!("truncated: room {room} does not fit in the file's {size} bytes");
            return Err(Error::invalid(cause));
        }
        rooms.push((room, block.map(|block| data.part(block.body).tail(skipped))));
    }
    Ok(rooms)
}
