//! Recognising an install by its structure, since no checksums of the discs are known.

use super::cues;
use super::format::header::{Header, format, kind};
use super::format::sound::{Codec, Stored};
use super::format::text::Charset;
use super::format::{Layout, Tag};
use wayfarer_core::vfs::{Srf, Vfs, name};
use wayfarer_core::{Error, Result, typed};

/// How far below the named folder the game's files are looked for.
const DEPTH: usize = 3;
const MOST_FOLDERS: usize = 2000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Generation {
    /// The 1995 game and its question pack.
    First,
    /// Volume 2, Movies, TV, Sports, and the UK, French and first German editions.
    Second,
    /// Volume 3 and HeadRush.
    Third,
    Ride,
}

impl Generation {
    const ALL: [Self; 4] = [Self::First, Self::Second, Self::Third, Self::Ride];

    /// The name of the variant.
    pub fn name(self) -> &'static str {
        ["gen1", "gen2", "gen3", "ride"][self as usize]
    }

    pub fn parse(text: &str) -> Result<Self> {
        let names = Self::ALL.map(Self::name);
        Self::ALL.into_iter().find(|it| it.name().eq_ignore_ascii_case(text)).ok_or_else(|| {
            let (known, near) = (names.join(", "), typed::suggestion(text, names));
            Error::not_found(format!("`{text}` is not one of the variants {known}{near}"))
        })
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::First => "You Don't Know Jack (1995)",
            Self::Second => "You Don't Know Jack (Volume 2 engine)",
            Self::Third => "You Don't Know Jack (Volume 3 engine)",
            Self::Ride => "You Don't Know Jack: The Ride",
        }
    }
}

/// What [`detect`] found. A caller may overwrite the generation and language with the user's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edition {
    pub generation: Generation,
    /// `en`, `gb`, `fr`, `de` or `ja`, guessed from the question titles.
    pub language: String,
    /// The folders over which the game is spread, the one with its headers first. The named
    /// folder itself is the empty path.
    pub roots: Vec<Vec<u8>>,
    /// It has questions whose rules are known. Otherwise it can only be extracted.
    pub playable: bool,
}

impl Edition {
    /// The game's files, as if they all lay in one folder.
    pub fn files(&self, vfs: &Vfs) -> Vfs {
        self.roots.iter().fold(Vfs::default(), |above, root| above.over(&vfs.subfolder(root)))
    }

    pub fn screw_key(&self) -> char {
        match &*self.language {
            "fr" => 'v',
            "de" => 'n',
            _ => 's',
        }
    }

    pub fn money(&self, amount: i32) -> String {
        let (sign, plain) = (if amount < 0 { "−" } else { "" }, amount.unsigned_abs().to_string());
        let mut grouped = plain.clone();
        (1..plain.len().div_ceil(3)).for_each(|group| grouped.insert(plain.len() - 3 * group, ','));
        match &*self.language {
            "fr" => format!("{sign}{plain}\u{a0}F"),
            "de" => format!("{sign}DM{plain}"),
            "gb" => format!("{sign}£{grouped}"),
            _ => format!("{sign}${grouped}"),
        }
    }
}

/// Looks for an install in a folder or a little below it.
pub fn detect(vfs: &Vfs) -> Option<Edition> {
    let folders = folders(vfs);
    let has_headers = |folder: &Vfs| folder.exists("QHeaders.srf") || folder.exists("5QDemo.srf");
    let is_root = |path: &&Vec<u8>| {
        let folder = vfs.subfolder(path);
        has_headers(&folder) || floors(&folder).len() > 1
    };
    let root = folders.iter().find(is_root).cloned().unwrap_or_default();
    // The original leaves some files on the disc and copies others to the hard drive.
    let is_rest = |path: &&Vec<u8>| {
        let folder = vfs.subfolder(path);
        let is_known = |stem: &&str| folder.exists(format!("{stem}.srf"));
        **path != root
            && !has_headers(&folder)
            && (folder.has_folder("QFold1") || cues::ARCHIVES.iter().any(is_known))
    };
    let roots = [&root].into_iter().chain(folders.iter().filter(is_rest)).cloned().collect();
    let mut edition =
        Edition { generation: Generation::Second, language: String::new(), roots, playable: false };

    let files = edition.files(vfs);
    let floors = floors(&files);
    let mut evidence = Evidence::default();
    for folder in [&Vec::new()].into_iter().chain(&floors) {
        archives(&files.subfolder(folder))
            .filter_map(|(_, srf)| srf.ok())
            .for_each(|srf| evidence.add(&srf));
    }
    let is_third = |h: &Header| {
        let is_late_format = matches!(h.format, format::AUDIO | format::GUEST);
        h.kind == kind::THREE_WAY || h.level == 4 || (h.kind == kind::STANDARD && is_late_format)
    };
    edition.generation = match () {
        _ if floors.len() > 1 && evidence.has_archive => Generation::Ride,
        _ if evidence.is_first => Generation::First,
        _ if evidence.headers.iter().any(is_third) => Generation::Third,
        _ if !evidence.headers.is_empty() => Generation::Second,
        _ => return None,
    };
    edition.language = guess_language(&evidence).into();
    edition.playable = evidence.headers.iter().any(Header::can_be_staged);
    Some(edition)
}

/// The floors of The Ride: folders named `h` and two letters, with archives in them.
pub fn floors(folder: &Vfs) -> Vec<Vec<u8>> {
    let is_floor = |name: &Vec<u8>| {
        matches!(name[..], [b'h' | b'H', a, b] if a.is_ascii_alphabetic() && b.is_ascii_alphabetic())
            && folder.list(name).iter().any(|entry| name::ends_with(&entry.name, ".srf"))
    };
    subfolders(folder).filter(is_floor).collect()
}

pub fn subfolders(folder: &Vfs) -> impl Iterator<Item = Vec<u8>> + use<> {
    folder.list("").into_iter().filter(|entry| entry.is_folder).map(|entry| entry.name)
}

/// The archives directly in a folder, each with its stem, in order of name.
pub fn archives(folder: &Vfs) -> impl Iterator<Item = (String, Result<Srf>)> + use<> {
    let folder = folder.clone();
    folder.list("").into_iter().filter(|entry| !entry.is_folder).filter_map(move |entry| {
        // macOS leaves a `._` file beside each file that it copies to a foreign disk.
        let stem = name::strip_suffix(&entry.name, ".srf").filter(|s| !s.starts_with(b"._"))?;
        Some((name::display(stem).into_owned(), folder.require(&entry.name).and_then(Srf::open)))
    })
}

/// The named folder and those below it, nearest first.
fn folders(vfs: &Vfs) -> Vec<Vec<u8>> {
    let mut found = vec![Vec::new()];
    let mut level = 0..1;
    for _ in 0..DEPTH {
        for index in level.clone() {
            let parent = found[index].clone();
            // One French disc has a demo of another game in `Riviera`.
            let children =
                subfolders(&vfs.subfolder(&parent))
                    .filter(|name| !name.eq_ignore_ascii_case(b"Riviera"))
                    .map(|name| {
                        if parent.is_empty() { name } else { [&parent, &b"/"[..], &name].concat() }
                    });
            found.extend(children.take(MOST_FOLDERS.saturating_sub(found.len())));
        }
        level = level.end..found.len();
    }
    found
}

#[derive(Default)]
struct Evidence {
    has_archive: bool,
    is_first: bool,
    headers: Vec<Header>,
    japanese_titles: usize,
}

impl Evidence {
    fn add(&mut self, srf: &Srf) {
        self.has_archive = true;
        self.is_first |=
            srf.resources().iter().any(|r| matches!(Tag(r.kind), Tag::OFF3 | Tag::RLEP));
        // A few sounds are sample enough, and a disc holds thousands.
        let sounds = srf.resources().iter().filter(|r| Tag(r.kind).layout() == Layout::Sound);
        for bytes in sounds.take(2).filter_map(|r| srf.read(r.kind, r.id).ok()) {
            self.is_first |= Stored::read(&bytes).is_ok_and(|s| s.codec == Codec::Disguised);
        }
        for bytes in srf.ids(Tag::HEADER.0).filter_map(|id| srf.read(Tag::HEADER.0, id).ok()) {
            let is_kana = |c| ('ぁ'..='ヶ').contains(&c);
            let kana = Header::read(&bytes, Charset::ShiftJis)
                .map_or(0, |header| header.title.matches(is_kana).count());
            self.japanese_titles += usize::from(kana >= 2);
            self.headers.extend(Header::read(&bytes, Charset::MacRoman));
        }
    }
}

fn guess_language(evidence: &Evidence) -> &'static str {
    if 2 * evidence.japanese_titles > evidence.headers.len() {
        return "ja";
    }
    let titles = evidence.headers.iter().map(|header| header.title.to_lowercase() + " ");
    let titles: String = titles.collect();
    let count = |common: &str| {
        let words = titles.split(|c: char| !c.is_alphabetic());
        words.filter(|word| common.split(' ').any(|known| known == *word)).count()
    };
    let english =
        if titles.matches('£').count() > titles.matches('$').count() { "gb" } else { "en" };
    let languages = [
        ("de", "der die das und ein eine ist mit von im nicht ich"),
        ("fr", "le la les et un une est du de pas je au pour"),
        (english, "the and of is you to with for my it"),
    ];
    languages.into_iter().max_by_key(|(_, common)| count(common)).map_or("en", |(code, _)| code)
}
