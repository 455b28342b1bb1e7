//! The releases that are known by the sizes and checksums of their files.

use super::{MAC_FILES, MAPS, Verdict, candidate};
use std::sync::{Arc, LazyLock};
use wayfarer_core::bytes::Reader;
use wayfarer_core::detection::table::{self, LISTED_BYTES, Listed, has_word, known};
use wayfarer_core::detection::{Candidate, Fingerprint, Folder, Item, mac, md5};
use wayfarer_core::hash::Table;

/// A file that is listed without a folder may lie in one of these.
const PLACES: [&str; 9] =
    ["", "avi", "english", "french", "german", "italian", "msg", "spanish", "patches"];

const FLAGS: [(&str, &str); 3] = [
    ("pirated", "this copy is known to have been altered; ScummVM lists it as pirated"),
    ("unsupported", "ScummVM cannot run this release either"),
    ("incomplete", "the files of some of its discs are missing"),
];

pub struct Row {
    pub gameid: &'static str,
    /// If it has one of its own.
    pub title: &'static str,
    pub extra: &'static str,
    pub platform: &'static str,
    pub language: &'static str,
    flags: &'static str,
    /// Split only for a row that comes into question.
    files: &'static str,
    /// Its resource map, with that name's place in [`MAPS`]. A Macintosh release has none.
    map: Option<(usize, Listed)>,
}

pub static ROWS: LazyLock<Vec<Row>> = LazyLock::new(|| read(include_str!("checksums.tsv")));

pub fn read(table: &'static str) -> Vec<Row> {
    let row = |[gameid, title, extra, platform, language, flags, files]: [&'static str; 7]| {
        let as_map = |file: Listed| Some((MAPS.iter().position(|it| *it == file.name)?, file));
        let map = Listed::all(files).find_map(as_map);
        Row { gameid, title, extra, platform, language, flags, files, map }
    };
    table::rows(table).map(row).collect()
}

impl Row {
    pub fn files(&self) -> impl Iterator<Item = Listed> + use<> {
        Listed::all(self.files)
    }

    /// A sentence for each of its files that is absent or another.
    pub fn differences(&self, folder: &Folder) -> Vec<String> {
        let difference = |file: Listed| match find(folder, file.name) {
            None => Some(format!("{} is missing", file.name)),
            Some(item) if file.is(folder, &item) => None,
            Some(item) => Some(format!("{} differs from that of the listed release", item.name())),
        };
        self.files().filter_map(difference).collect()
    }

    /// Opens nothing unless all sizes agree.
    fn fingerprints(&self, folder: &Folder) -> Option<Vec<Fingerprint>> {
        let sized = |file: Listed| find(folder, file.name).filter(|it| file.has_size(folder, it));
        let items: Vec<_> = self.files().map(sized).collect::<Option<_>>()?;
        let same = |(file, item): (Listed, Arc<Item>)| {
            file.is(folder, &item).then(|| folder.fingerprint(&item))
        };
        self.files().zip(items).map(same).collect()
    }

    fn candidate(&self, files: Vec<Fingerprint>) -> Candidate {
        let mut game = candidate(self.gameid);
        game.title = known([self.title]).unwrap_or(game.title);
        (game.platform, game.language) = (known([self.platform]), known([self.language]));
        (game.extra, game.exact) = (self.extra.into(), true);
        game.translations.extend(has_word(self.flags, "also-en").then_some("en"));
        let flagged = FLAGS.iter().filter(|(flag, _)| has_word(self.flags, flag));
        let faults = flagged.map(|(_, remark)| remark.to_string()).collect();
        Verdict::attach(&mut game, "files of a listed release", files.len(), faults);
        game.files = files;
        game
    }
}

fn find(folder: &Folder, name: &str) -> Option<Arc<Item>> {
    PLACES.iter().find_map(|place| folder.find_in(place, name))
}

/// The rows whose resource map is in the folder.
pub fn with_map<'a>(folder: &Folder, rows: &'a [Row]) -> Vec<&'a Row> {
    let maps = MAPS.map(|name| folder.find(name));
    let is_here =
        |(at, map): (usize, Listed)| maps[at].as_ref().is_some_and(|it| map.is(folder, it));
    rows.iter().filter(|row| row.map.is_some_and(is_here)).collect()
}

/// The matching rows that list the most files: a translation lists one more than its original.
pub fn exact(folder: &Folder, rows: &[Row]) -> Vec<Candidate> {
    let loose = with_map(folder, rows).into_iter();
    let mut games: Vec<_> =
        loose.filter_map(|row| Some(row.candidate(row.fingerprints(folder)?))).collect();
    if games.is_empty() && MAC_FILES.iter().any(|name| folder.has(name)) {
        games = macintosh(folder, rows);
    }
    let most = games.iter().map(|game| game.files.len()).max();
    games.retain(|game| Some(game.files.len()) == most);
    games
}

fn macintosh(folder: &Folder, rows: &[Row]) -> Vec<Candidate> {
    let mut forks = Table::<&str, Option<Fingerprint>>::default();
    let mut same = |file: Listed| {
        let fork = forks.entry(file.name).or_insert_with(|| resources(folder, file.name)).clone();
        fork.filter(|it| Some(it.size) == file.size && it.md5.as_deref() == Some(file.md5))
    };
    let games: Vec<_> = (rows.iter().filter(|row| has_word(row.flags, "resfork")))
        .filter_map(|row| Some(row.candidate(row.files().map(&mut same).collect::<Option<_>>()?)))
        .collect();
    if let Some(Some(first)) = forks.get("Data1").filter(|_| games.is_empty()) {
        folder.note(format_args!("{first} may be of an SCI game, but no table lists this set"));
    }
    games
}

/// Of the data area of a file's resource fork.
fn resources(folder: &Folder, name: &str) -> Option<Fingerprint> {
    let fork = mac::resource_fork(folder, name)?;
    let header = fork.read_range(0, 12).ok()?;
    let word = |at: usize| Reader::new(&header[at..]).u32_be("data area").ok().map(u64::from);
    let area = fork.slice(word(0)?, word(8)?).ok()?;
    let md5 = Some(md5(&folder.or_note(area.head(LISTED_BYTES))?));
    Some(Fingerprint { name: name.into(), size: area.len(), md5 })
}
