//! What is known of the games: titles, variants, file names and checksums.

use super::image::Image;
use super::naming::Scheme;
use std::sync::LazyLock;
use wayfarer_core::detection::table::{self, has_word, rows};
use wayfarer_core::hash::Table;

pub const MAC: &str = "macintosh";
/// Stands for any game or variant.
pub const ANY: &str = "*";

pub fn titles() -> impl Iterator<Item = (&'static str, &'static str)> {
    table::titles(include_str!("titles.tsv"))
}

/// One way in which a game's files are named.
#[derive(Debug)]
pub struct Name {
    pub gameid: &'static str,
    /// The file by which the game is found.
    pub file: &'static str,
    pub scheme: Scheme,
    pub pattern: &'static str,
    pub platform: &'static str,
    pub language: &'static str,
    pub variant: &'static str,
}

/// What the file of a [`Name`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Index,
    Image(Image),
    /// All of a Macintosh game's files in one.
    Container,
    /// A program, a ROM or a pack, of which only a checksum can tell anything.
    Opaque,
}

impl Name {
    pub fn form(&self) -> Form {
        match self.scheme {
            Scheme::Fixed if self.file.ends_with(" Data") => Form::Container,
            Scheme::Fixed => Image::named(self.file).map_or(Form::Opaque, Form::Image),
            _ if self.variant == "Steam" => Form::Opaque,
            _ => Form::Index,
        }
    }
}

/// By the file's name in lower case.
pub static NAMES: LazyLock<Table<String, Vec<Name>>> = LazyLock::new(|| {
    let mut names = Table::<String, Vec<Name>>::default();
    for [gameid, file, scheme, pattern, platform, language, variant] in
        rows(include_str!("filenames.tsv"))
    {
        let scheme = Scheme::named(scheme);
        let name = Name { gameid, file, scheme, pattern, platform, language, variant };
        names.entry(file.to_lowercase()).or_default().push(name);
    }
    names
});

/// The rows for a file's name in lower case. A Macintosh file may have gained `.bin`.
pub fn names(file: &str) -> impl Iterator<Item = &'static Name> + use<> {
    let bare = file.strip_suffix(".bin");
    let may_be_wrapped = bare.is_some();
    let rows = NAMES.get(bare.unwrap_or(file)).into_iter().flatten();
    rows.filter(move |name| !may_be_wrapped || matches!(name.platform, "" | MAC))
}

/// One build of a game. The engine's version belongs to it, not to the game.
#[derive(Debug)]
pub struct Variant {
    pub gameid: &'static str,
    pub name: &'static str,
    pub version: u8,
    /// The version of Humongous' branch of the engine, or 0.
    pub he: u8,
    pub platform: &'static str,
    /// What each byte of the index is XORed with.
    pub key: u8,
    traits: &'static str,
}

impl Variant {
    pub fn is(&self, word: &str) -> bool {
        has_word(self.traits, word)
    }
}

pub static VARIANTS: LazyLock<Vec<Variant>> = LazyLock::new(|| {
    let row = |[gameid, name, version, he, platform, key, traits]: [&'static str; 7]| Variant {
        gameid,
        name,
        version: version.parse().unwrap_or(0),
        he: he.parse().unwrap_or(0),
        platform,
        key: u8::from_str_radix(key, 16).unwrap_or(0),
        traits,
    };
    rows(include_str!("variants.tsv")).map(row).collect()
});

/// A release that is known by its checksum.
#[derive(Clone, Copy)]
pub struct Known {
    pub gameid: &'static str,
    pub variant: &'static str,
    pub extra: &'static str,
    pub platform: &'static str,
    pub language: &'static str,
}

impl Known {
    fn of([_, _, gameid, variant, extra, platform, language]: [&'static str; 7]) -> Self {
        Self { gameid, variant, extra, platform, language }
    }

    pub fn settings(&self) -> Option<&'static Variant> {
        let fits = |cell: &str, own: &str| cell == ANY || cell.eq_ignore_ascii_case(own);
        let mut rows = VARIANTS.iter();
        rows.find(|row| fits(row.gameid, self.gameid) && fits(row.name, self.variant))
            .or_else(|| VARIANTS.iter().find(|row| row.gameid == self.gameid))
    }
}

/// The text of the two tables of checksums. Searching it costs less than indexing it would.
pub struct Checksums {
    pub indexes: &'static str,
    pub roms: &'static str,
}

pub const CHECKSUMS: Checksums =
    Checksums { indexes: include_str!("checksums.tsv"), roms: include_str!("roms.tsv") };

impl Checksums {
    /// The sizes of a game's listed files, as far as they are known.
    pub fn sizes(&self, gameid: &str) -> impl Iterator<Item = u64> {
        let own = rows(self.indexes).filter(move |row: &[&str; 7]| row[2] == gameid);
        own.filter_map(|row| row[1].parse().ok())
    }

    pub fn find(&self, md5: &str) -> Option<Known> {
        if let Some(at) = self.indexes.find(md5) {
            return rows(&self.indexes[at..]).next().map(Known::of);
        }
        let [_, language] = rows(self.roms).find(|[own, _]| *own == md5)?;
        rows(self.indexes).map(Known::of).find(|it| (it.platform, it.language) == ("nes", language))
    }
}
