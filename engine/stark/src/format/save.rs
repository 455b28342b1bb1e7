//! The saves of ScummVM and ResidualVM, versions 6 to 13.

use super::xrc::{Kind, Reference, Step, Text};
use std::io::Read;
use std::ops::RangeInclusive;
use wayfarer_core::bytes::Reader;
use wayfarer_core::gfx::Picture;
use wayfarer_core::{Error, Result, limits};

const VERSIONS: RangeInclusive<u32> = 6..=13;
const THUMBNAIL: (u32, u32) = (160, 92);

#[derive(Default)]
pub struct Save {
    pub title: Text,
    /// Hexadecimal, like `location`.
    pub level: Text,
    pub location: Text,
    /// Year, month, day, hour, minute, second.
    pub saved_at: [u16; 6],
    pub play_ms: u32,
    pub thumbnail: Option<Picture>,
    pub trees: Vec<SavedTree>,
    pub pages: Vec<Text>,
    /// File, title and disc.
    pub videos: Vec<(Text, Text, u32)>,
    pub conversations: Vec<SavedConversation>,
    pub unread: bool,
    pub open_page: u32,
    /// Level, location, and whether the inventory was open there.
    pub close_ups: Vec<(u16, u16, bool)>,
}

pub struct SavedTree {
    /// A level's name, that followed by a location's, or one of three fixed keys.
    pub key: Text,
    /// A tree keeps the version under which it was last visited.
    pub version: u32,
    /// One for each resource, in tree order.
    pub records: Vec<Record>,
}

pub struct Record {
    pub kind: Kind,
    pub subtype: u8,
    pub fields: Vec<u8>,
}

pub struct SavedConversation {
    pub chapter: i32,
    pub character: i32,
    pub character_name: Text,
    pub title: Text,
    pub lines: Vec<(Text, i32)>,
}

pub fn reference(reader: &mut Reader, field: &str) -> Result<Reference> {
    reader
        .list(field, 3, |reader| {
            Ok(Step { kind: Kind(reader.u8(field)?), index: reader.u16(field)? })
        })
        .map(Reference)
}

pub fn flag(reader: &mut Reader, field: &str) -> Result<bool> {
    Ok(reader.u32(field)? != 0)
}

fn text(reader: &mut Reader, field: &str) -> Result<Text> {
    Ok(reader.str32(field)?.to_vec())
}

fn unpack(packed: impl Read) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read = packed.take(limits::SAVE_BYTES.most + 1).read_to_end(&mut bytes);
    read.map_err(|cause| Error::invalid(format!("its compression is damaged: {cause}")))?;
    limits::SAVE_BYTES.check(bytes.len())?;
    Ok(bytes)
}

impl Save {
    /// Reads a gzip, zlib or uncompressed file.
    pub fn read(file: &[u8]) -> Result<Self> {
        if file.starts_with(&[0x1f, 0x8b]) {
            return Self::parse(&unpack(flate2::read::GzDecoder::new(file))?);
        }
        Self::parse(file).or_else(|error| {
            Self::parse(&unpack(flate2::read::ZlibDecoder::new(file)).map_err(|_| error)?)
        })
    }

    fn parse(bytes: &[u8]) -> Result<Self> {
        let reader = &mut Reader::new(bytes);
        let mut header = || -> Option<(Self, u32)> {
            let [title, level, location, version] = [(); 4].map(|()| text(reader, "header").ok());
            let version =
                str::from_utf8(version?.strip_prefix(b"Version:\t")?).ok()?.parse().ok()?;
            Some((
                Self { title: title?, level: level?, location: location?, ..Self::default() },
                version,
            ))
        };
        let (mut save, version) = header()
            .ok_or_else(|| Error::invalid("it is neither a Wayfarer nor a ScummVM save"))?;
        if !VERSIONS.contains(&version) {
            return Err(Error::unsupported(format!(
                "it is a ScummVM save of version {version}; 6 to 13 can be read"
            )));
        }
        if version >= 9 {
            save.read_metadata(reader, version)?;
        }
        save.trees = reader.list("state trees", 8, |reader| read_tree(reader, version))?;
        if version >= 7 {
            save.read_diary(reader, version)?;
        }
        if version >= 12 {
            let close_up = |reader: &mut Reader| {
                Ok((reader.u16("level")?, reader.u16("location")?, flag(reader, "inventory")?))
            };
            save.close_ups = reader.list("close-ups", 8, close_up)?;
        }
        Ok(save)
    }

    fn read_metadata(&mut self, reader: &mut Reader, version: u32) -> Result<()> {
        let ([day, month], year, [hour, minute]) =
            (reader.array("date")?, reader.u16_be("year")?, reader.array("time")?);
        self.play_ms = reader.u32("play time")?;
        let second = if version >= 10 { reader.u8("second")? } else { 0 };
        self.saved_at = [year, month.into(), day.into(), hour.into(), minute.into(), second.into()];
        if version >= 13 {
            flag(reader, "autosave")?;
        }
        let (width, height) = THUMBNAIL;
        let (pixels, _) = reader.bytes("thumbnail", (4 * width * height) as usize)?.as_chunks();
        self.thumbnail = Some(Picture::new(
            width,
            height,
            pixels.iter().map(|&[r, g, b, _]| [r, g, b, 255]).collect(),
        ));
        Ok(())
    }

    fn read_diary(&mut self, reader: &mut Reader, version: u32) -> Result<()> {
        self.pages = reader.list("diary pages", 4, |reader| text(reader, "page"))?;
        self.videos = reader.list("films", 12, |reader| {
            Ok((text(reader, "file")?, text(reader, "title")?, reader.u32("disc")?))
        })?;
        if version >= 8 {
            self.conversations = reader.list("conversations", 20, |reader| {
                Ok(SavedConversation {
                    chapter: reader.i32("chapter")?,
                    character: reader.i32("character")?,
                    character_name: text(reader, "character's name")?,
                    title: text(reader, "title")?,
                    lines: reader.list("lines", 8, |reader| {
                        Ok((text(reader, "line")?, reader.i32("speaker")?))
                    })?,
                })
            })?;
        }
        self.unread = reader.u8("unread mark")? != 0;
        self.open_page = reader.u32("open page")?;
        Ok(())
    }
}

fn read_tree(reader: &mut Reader, file_version: u32) -> Result<SavedTree> {
    let key = text(reader, "key")?;
    let version = if file_version >= 7 { reader.u32("tree version")? } else { 6 };
    let (mut body, mut records) = (Reader::new(reader.str32("state tree")?), Vec::new());
    while !body.is_empty() {
        limits::TREE_NODES.check(records.len())?;
        let [kind, subtype] = body.array("record")?;
        records.push(Record { kind: Kind(kind), subtype, fields: text(&mut body, "record")? });
    }
    Ok(SavedTree { key, version, records })
}
