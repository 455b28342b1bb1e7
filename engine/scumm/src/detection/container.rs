//! The `… Data` file of a Macintosh release, which holds the files that other releases keep loose.

use super::naming::numbered;
use wayfarer_core::bytes::Reader;
use wayfarer_core::vfs::File;
use wayfarer_core::{Error, Result};

const RECORD: u64 = 40;
const MOST_MEMBERS: u64 = 10_000;

/// A game, the pattern of its files inside, and whether that means a demo.
const PATTERNS: [(&str, &str, bool); 8] = [
    ("atlantis", "atlantis.%03d", false),
    ("tentacle", "tentacle.%03d", false),
    ("tentacle", "dottdemo.%03d", true),
    ("samnmax", "samnmax.%03d", false),
    ("samnmax", "samdemo.%03d", true),
    ("ft", "ft.la%d", false),
    ("ft", "ftdemo.la%d", true),
    ("dig", "dig.la%d", false),
];

pub struct Container {
    members: Vec<(Vec<u8>, File)>,
}

/// The game in a container.
pub struct Inner<'a> {
    pub index: &'a File,
    pub pattern: &'static str,
    pub is_demo: bool,
}

impl Container {
    pub fn open(file: &File) -> Result<Self> {
        let range = |from: &mut Reader| {
            file.slice(from.u32_be("offset")?.into(), from.u32_be("length")?.into())
        };
        let table = range(&mut Reader::new(&file.read_range(0, 8)?))?;
        if !table.len().is_multiple_of(RECORD) || table.len() / RECORD > MOST_MEMBERS {
            let cause = format!("{} bytes are no table of files", table.len());
            return Err(Error::invalid(cause).within(file.name()));
        }
        let member = |record: &[u8]| {
            let mut record = Reader::new(record);
            let member = range(&mut record)?;
            Ok((record.rest().iter().copied().take_while(|&byte| byte != 0).collect(), member))
        };
        let members = table.read_all()?.chunks(RECORD as usize).map(member).collect::<Result<_>>();
        Ok(Self { members: members? })
    }

    pub fn member(&self, name: &str) -> Option<&File> {
        let is_named = |own: &[u8]| own.eq_ignore_ascii_case(name.as_bytes());
        self.members.iter().find(|(own, _)| is_named(own)).map(|(_, file)| file)
    }

    pub fn game(&self, gameid: &str) -> Option<Inner<'_>> {
        PATTERNS.into_iter().filter(|(own, ..)| *own == gameid).find_map(|(_, pattern, is_demo)| {
            Some(Inner { index: self.member(&numbered(pattern, 0))?, pattern, is_demo })
        })
    }
}
