//! An install's data: its headers and templates, read at once, and its questions, sounds and
//! animations, read when they are first needed.

use super::art::Art;
use super::cache::Cache;
use super::cues::Sequence;
use super::edition::{self, Edition, Generation};
use super::format::header::{Header, Name};
use super::format::palette::{self, Palette};
use super::format::sound::Stored;
use super::format::template::{self, Entry, Order};
use super::format::text::Charset;
use super::format::{Layout, Tag};
use super::question::Question;
use super::state::State;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::Arc;
use wayfarer_core::audio::Sound;
use wayfarer_core::game::Fault;
use wayfarer_core::vfs::{Srf, Vfs, name};
use wayfarer_core::{Error, Result};

/// The address of a resource. Saves hold these.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Key {
    pub source: Source,
    pub tag: Tag,
    pub id: i32,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Source {
    /// An archive of the whole game, by its stem in lower case.
    Shared(Arc<str>),
    /// A question's own archive, by floor and name.
    Question(u8, Name),
}

/// A set of questions. The Ride has one for each of its folders, and every other game has one.
#[derive(Default)]
pub struct Floor {
    pub name: String,
    /// In The Ride: the floor's folder, over the folders of all the others.
    files: Vfs,
    pub headers: BTreeMap<Name, Header>,
    /// The questions that may be drawn, and how often the install has used each.
    pub pool: Vec<(Name, u32)>,
    pub short_games: BTreeMap<i32, Vec<Entry>>,
    pub long_games: BTreeMap<i32, Vec<Entry>>,
    pub order: Vec<Order>,
}

pub struct Library {
    pub edition: Edition,
    pub charset: Charset,
    /// The install, seen from the folder of its headers.
    pub(super) files: Vfs,
    /// The install's own, if it gives one.
    pub palette: Option<Palette>,
    pub floors: Vec<Floor>,
    /// The archives that are not a question's, by their stems in lower case.
    pub shared: BTreeMap<Arc<str>, Srf>,
    /// What could not be read on opening.
    pub faults: Vec<Fault>,
    takes: BTreeMap<Tag, Vec<Key>>,
    questions: Cache<(u8, Name), Result<Arc<Question>>, 2048>,
    archives: Cache<(u8, Name), Result<Srf>, 16>,
    sounds: Cache<Key, Result<Arc<Sound>>, 128>,
    art: Cache<Key, Result<Arc<Art>>, 32>,
}

/// Reads one resource, and names it in any error.
pub fn parse<T>(srf: &Srf, tag: Tag, id: i32, parse: impl Fn(&[u8]) -> Result<T>) -> Result<T> {
    let bytes = srf.read(tag.0, id)?;
    parse(&bytes).map_err(|error| error.within(format_args!("{}:{tag}/{id}", srf.name())))
}

impl Library {
    /// `code_page` 932 reads the text as Japanese, whatever the edition's language.
    pub fn open(vfs: &Vfs, edition: Edition, code_page: u32) -> Self {
        let files = edition.files(vfs);
        let mut library = Self {
            charset: Charset::of_code_page(if edition.language == "ja" { 932 } else { code_page }),
            edition,
            files: files.clone(),
            palette: None,
            floors: Vec::new(),
            shared: BTreeMap::new(),
            faults: Vec::new(),
            takes: BTreeMap::new(),
            questions: Cache::default(),
            archives: Cache::default(),
            sounds: Cache::default(),
            art: Cache::default(),
        };
        for (stem, srf) in
            edition::archives(&files).chain(edition::archives(&files.subfolder("Grooves")))
        {
            if let Some(srf) = library.survive(srf) {
                library.shared.entry(stem.to_lowercase().into()).or_insert(srf);
            }
        }
        library.list_takes();
        library.find_palette(&files);
        library.open_floors(&files);
        library
    }

    fn list_takes(&mut self) {
        for (stem, srf) in &self.shared {
            for resource in srf.resources() {
                let (tag, id) = (Tag(resource.kind), resource.id);
                // A built game's line may be a caption with no sound.
                let sound = Tag([b'M', tag.0[1], tag.0[2], tag.0[3]]);
                if sound.layout() != Layout::Sound || (tag != sound && tag != sound.captions()) {
                    continue;
                }
                let key = Key { source: Source::Shared(stem.clone()), tag: sound, id };
                let takes = self.takes.entry(sound).or_default();
                // The first archive that has a take wins, except that every groove counts.
                let hides =
                    |take: &Key| *take == key || (take.id == id && !stem.starts_with("groove"));
                if !takes.iter().any(hides) {
                    takes.push(key);
                }
            }
        }
    }

    fn find_palette(&mut self, files: &Vfs) {
        let resource = || {
            let first = |srf| {
                Some(parse(srf, Tag::PALETTE, srf.ids(Tag::PALETTE.0).next()?, palette::read))
            };
            self.shared.values().find_map(first)
        };
        self.palette =
            palette::beside(files).or_else(resource).and_then(|palette| self.survive(palette));
    }

    fn open_floors(&mut self, files: &Vfs) {
        if self.edition.generation != Generation::Ride {
            let archives: Vec<Srf> = self.shared.values().cloned().collect();
            return self.add_floor(Floor { files: files.clone(), ..Floor::default() }, archives);
        }
        let names = edition::floors(files);
        for own in names.iter().take(256) {
            let folder = files.subfolder(own);
            let others = names.iter().filter(|other| *other != own);
            let files =
                others.fold(folder.clone(), |above, other| above.over(&files.subfolder(other)));
            let archives = edition::archives(&folder).filter_map(|(_, srf)| srf.ok());
            let name = name::display(own).into_owned();
            self.add_floor(Floor { name, files, ..Floor::default() }, archives);
        }
    }

    fn add_floor(&mut self, mut floor: Floor, archives: impl IntoIterator<Item = Srf>) {
        let (mut used, mut withdrawn) = (None, Vec::new());
        for srf in archives {
            for resource in srf.resources() {
                let (tag, id, charset) = (Tag(resource.kind), resource.id, self.charset);
                let read = match tag.layout() {
                    Layout::Header => parse(&srf, tag, id, |bytes| Header::read(bytes, charset))
                        .map(|header| _ = floor.headers.entry(header.name).or_insert(header)),
                    Layout::Template => parse(&srf, tag, id, template::read_template).map(|plan| {
                        let is_short = &tag.0 == b"GT07";
                        let games =
                            if is_short { &mut floor.short_games } else { &mut floor.long_games };
                        games.extend((!plan.is_empty()).then_some((id, plan)));
                    }),
                    Layout::Order => {
                        parse(&srf, tag, id, template::read_order).map(|it| floor.order = it)
                    }
                    Layout::Used => {
                        srf.read(tag.0, id).map(|it| used = Some(template::read_used(&it)))
                    }
                    Layout::Withdrawn => srf
                        .read(tag.0, id)
                        .map(|it| withdrawn.extend(template::read_withdrawn(&it))),
                    _ => Ok(()),
                };
                self.survive(read);
            }
        }
        let used =
            used.filter(|used| used.iter().any(|(name, _)| floor.headers.contains_key(name)));
        floor.pool = used.unwrap_or_else(|| floor.headers.keys().map(|&name| (name, 0)).collect());
        floor.pool.retain(|(name, _)| !withdrawn.contains(name));
        if !floor.headers.is_empty() {
            self.floors.push(floor);
        }
    }

    fn survive<T>(&mut self, result: Result<T>) -> Option<T> {
        result.map_err(|error| self.faults.push(error.into())).ok()
    }

    pub fn floor(&self, floor: u8) -> Option<&Floor> {
        self.floors.get(usize::from(floor))
    }

    fn header(&self, floor: u8, name: Name) -> Result<(&Floor, &Header)> {
        let found = self.floor(floor).and_then(|floor| Some((floor, floor.headers.get(&name)?)));
        found.ok_or_else(|| Error::not_found(format!("there is no question {name}")))
    }

    /// A question's archive: where its header says, or else wherever a file has its name.
    pub fn archive(&self, floor: u8, name: Name) -> Result<Srf> {
        self.archives.get((floor, name), || {
            let (Floor { files, .. }, header) = self.header(floor, name)?;
            let (stated, own) = (header.file(), format!("{name}.srf"));
            let in_folders = edition::subfolders(files)
                .filter(|folder| folder.to_ascii_lowercase().starts_with(b"qfold"))
                .map(|folder| [&folder, &b"/"[..], own.as_bytes()].concat());
            let mut paths =
                [&stated, &own].map(|it| it.clone().into_bytes()).into_iter().chain(in_folders);
            let path = paths.find(|path| files.exists(path)).ok_or_else(|| {
                Error::not_found(format!("question {name}: no folder holds {own}"))
            })?;
            Srf::open(files.require(path)?)
        })
    }

    pub fn question(&self, floor: u8, name: Name) -> Result<Arc<Question>> {
        self.questions.get((floor, name), || {
            let (_, header) = self.header(floor, name)?;
            Question::read(header, floor, &self.archive(floor, name)?, self.charset).map(Arc::new)
        })
    }

    /// The question that is being played.
    pub(super) fn current(&self, state: &State) -> Option<Arc<Question>> {
        self.question(state.floor, state.progress.question?.question).ok()
    }

    pub(super) fn takes(&self, slot: &str) -> &[Key] {
        Tag::of_slot(slot).and_then(|tag| self.takes.get(&tag)).map_or(&[], Vec::as_slice)
    }

    pub(super) fn take(&self, slot: &str, id: i32) -> Option<Key> {
        self.takes(slot).iter().find(|key| key.id == id).cloned()
    }

    pub(super) fn key_in(&self, archive: &str, tag: Tag, id: i32) -> Key {
        Key { source: Source::Shared(archive.to_lowercase().into()), tag, id }
    }

    pub(super) fn keys_in(&self, archive: &str, tag: Tag) -> Vec<Key> {
        let ids =
            self.shared.get(&*archive.to_lowercase()).into_iter().flat_map(|srf| srf.ids(tag.0));
        ids.map(|id| self.key_in(archive, tag, id)).collect()
    }

    /// Where an animation is: in its usual archive, or else in the first that has its id.
    pub(super) fn key_of(&self, sequence: Sequence) -> Key {
        let id = sequence.id;
        let usual = self.key_in(super::archive_of_art(id), Tag::OFF4, id);
        let has = |srf: &Srf| srf.contains(Tag::OFF4.0, id) || srf.contains(Tag::OFF3.0, id);
        match self.shared.iter().find(|(_, srf)| has(srf)) {
            Some((stem, _)) if !self.source(&usual).is_some_and(|srf| has(&srf)) => {
                Key { source: Source::Shared(stem.clone()), ..usual }
            }
            _ => usual,
        }
    }

    fn source(&self, key: &Key) -> Option<Srf> {
        match &key.source {
            Source::Shared(stem) => self.shared.get(stem).cloned(),
            &Source::Question(floor, name) => self.archive(floor, name).ok(),
        }
    }

    /// `None` if the install has no such sound.
    pub(super) fn sound(&self, key: &Key) -> Option<Result<Arc<Sound>>> {
        let srf = self.source(key).filter(|srf| srf.contains(key.tag.0, key.id))?;
        let read =
            || parse(&srf, key.tag, key.id, |bytes| Stored::read(bytes)?.sound().map(Arc::new));
        Some(self.sounds.get(key.clone(), read))
    }

    pub(super) fn caption(&self, key: &Key) -> Option<String> {
        Some(self.charset.string(&self.source(key)?.read(key.tag.captions().0, key.id).ok()?))
    }

    /// The numbers of the cues are those of generation 2. Another edition's animations may mean
    /// other things by them, so they play only once the player has supplied its palette.
    pub(super) fn plays_cue_art(&self) -> bool {
        self.edition.generation == Generation::Second || self.palette.is_some()
    }

    /// `None` if the install has no such animation.
    pub(super) fn art(&self, key: &Key) -> Option<Result<Arc<Art>>> {
        let is_cue = matches!(key.source, Source::Shared(_));
        let srf = self.source(key).filter(|_| !is_cue || self.plays_cue_art())?;
        let tag = [Tag::OFF4, Tag::OFF3].into_iter().find(|tag| srf.contains(tag.0, key.id))?;
        let read = || Art::read(&srf, tag, key.id, self.palette).map(Arc::new);
        Some(self.art.get(key.clone(), read))
    }
}
