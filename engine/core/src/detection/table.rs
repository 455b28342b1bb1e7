//! The embedded tables: tab-separated text, split when first needed and never copied.

use super::{Folder, Item};

/// The rows of a table. Lines that begin with `#` are comments; an empty cell means unknown.
pub fn rows<const N: usize>(table: &'static str) -> impl Iterator<Item = [&'static str; N]> {
    table.lines().filter(|line| !line.starts_with('#')).map(|line| cells(line, '\t'))
}

fn cells<const N: usize>(text: &'static str, between: char) -> [&'static str; N] {
    let mut cells = text.splitn(N, between);
    std::array::from_fn(|_| cells.next().unwrap_or(""))
}

/// The rows of a table of ids and titles.
pub fn titles(table: &'static str) -> impl Iterator<Item = (&'static str, &'static str)> {
    rows(table).map(|[id, title]| (id, title))
}

/// A game's title, or its id if it has none.
pub fn title(mut titles: impl Iterator<Item = (&'static str, &'static str)>, id: &str) -> &str {
    titles.find(|(own, _)| *own == id).map_or(id, |(_, title)| title)
}

/// The first of these cells that is not empty.
pub fn known<const N: usize>(cells: [&str; N]) -> Option<String> {
    cells.into_iter().find(|cell| !cell.is_empty()).map(Into::into)
}

/// Whether a cell that lists words between commas has this one.
pub fn has_word(cell: &str, word: &str) -> bool {
    cell.split(',').any(|listed| !listed.is_empty() && listed.eq_ignore_ascii_case(word))
}

/// How much of a file the checksum of a [`Listed`] covers.
pub const LISTED_BYTES: u64 = 5000;

/// One file of a release. With no size, it only has to be present.
#[derive(Clone, Copy)]
pub struct Listed {
    pub name: &'static str,
    pub md5: &'static str,
    pub size: Option<u64>,
}

impl Listed {
    /// The files of a cell such as `a:md5:12;b:md5:34`.
    pub fn all(cell: &'static str) -> impl Iterator<Item = Self> {
        cell.split(';').map(|file| {
            let [name, md5, size] = cells(file, ':');
            Self { name, md5, size: size.parse().ok() }
        })
    }

    /// Opens nothing.
    pub fn has_size(&self, folder: &Folder, file: &Item) -> bool {
        self.size.is_none() || self.size == folder.size(file)
    }

    /// Opens only a file of the right size.
    pub fn is(&self, folder: &Folder, file: &Item) -> bool {
        let has_md5 = || folder.sample(file, LISTED_BYTES).is_some_and(|it| it.md5 == self.md5);
        self.size.is_none() || (self.has_size(folder, file) && has_md5())
    }
}
