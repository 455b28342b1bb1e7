//! A file of cases, and the games that it makes.

use super::assembler::{Assembler, Script};
use super::syntax::{head, number};
use super::{assets, macros};
use crate::resource::build::{GameSource, RoomSource};
use crate::resource::{Title, Version};
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

/// It is part of every game.
const LIBRARY: &str = "library";
/// Its results are written by hand.
pub const SPECIFIED: &str = "specified";
const FIRST_LOCAL_SCRIPT: u8 = 200;

/// By ScummVM's ids, which also name the files.
const TITLES: [(&str, Version, Title); 6] = [
    ("pass", Version::V4, Title::Passport),
    ("loom", Version::V4, Title::Loom),
    ("monkey2", Version::V5, Title::Monkey2),
    ("atlantis", Version::V5, Title::Atlantis),
    ("tentacle", Version::V6, Title::Tentacle),
    ("samnmax", Version::V6, Title::SamAndMax),
];

pub fn path(file: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src/tests/cases/sources").join(file)
}

pub fn read(file: &str) -> String {
    fs::read_to_string(path(file)).unwrap_or_else(|error| panic!("{file}: {error}"))
}

pub fn names() -> Vec<String> {
    let files = fs::read_dir(path("")).unwrap().map(|entry| entry.unwrap().file_name());
    let names = files.filter_map(|file| Some(file.to_str()?.strip_suffix(".scu")?.to_owned()));
    let mut names: Vec<_> = names.filter(|name| name != LIBRARY).collect();
    names.sort();
    names
}

pub fn version_name(version: Version) -> String {
    format!("{version:?}").to_lowercase()
}

pub struct Case {
    pub name: String,
    /// The input that it waits for.
    pub steps: Vec<String>,
}

pub struct CaseGame {
    /// The id, and `+` if numbers are passed in variables.
    pub name: String,
    pub id: &'static str,
    pub title: Title,
    pub source: GameSource,
    pub cases: Vec<Case>,
    pub scripts: BTreeMap<u8, Script>,
}

/// One game for each word of the source's `.for` line.
pub fn games(name: &str) -> Vec<CaseGame> {
    let text = read(&format!("{LIBRARY}.scu")) + &read(&format!("{name}.scu"));
    let names = text.lines().find_map(|line| line.strip_prefix(".for ")).expect("a .for line");
    names.split(' ').map(|name| CaseGame::new(name, &text)).collect()
}

/// Whose code the statements are.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Section {
    Global(u8),
    Local { room: u8, number: u8 },
    Entry { room: u8 },
    Exit { room: u8 },
    Verb { room: u8, object: usize, verb: u8 },
}

impl CaseGame {
    pub fn new(name: &str, text: &str) -> Self {
        let found = TITLES.into_iter().find(|row| row.0 == name.trim_end_matches('+'));
        let (id, version, title) = found.unwrap_or_else(|| panic!("`{name}` is no game"));
        let source = assets::empty_game(version, title);
        let scripts = BTreeMap::new();
        let mut game = Self { name: name.into(), id, title, source, cases: Vec::new(), scripts };
        let sections = game.read(macros::expand(text, vec![id.into(), version_name(version)]));
        let mut assembler = Assembler::new(version, name.ends_with('+'));
        for (section, mut statements) in sections {
            statements.push("end".into());
            game.store(section, assembler.assemble(&statements));
        }
        game
    }

    pub fn files(&self) -> Vec<(String, Vec<u8>)> {
        self.source.files(self.id)
    }

    fn room(&mut self, number: u8) -> &mut RoomSource {
        self.source.rooms.get_mut(&number).expect("a .room line comes first")
    }

    /// Carries out the directives, and sorts the other statements by section.
    fn read(&mut self, statements: Vec<String>) -> BTreeMap<Section, Vec<String>> {
        let version = self.source.version;
        let mut sections = BTreeMap::<_, Vec<_>>::new();
        let mut sounds = BTreeMap::<_, String>::new();
        let (mut section, mut room) = (Section::Global(1), 0);
        for statement in statements {
            let (word, rest) = head(&statement);
            let first = || number(head(rest).0) as u8;
            match word {
                ".for" => {}
                ".case" => self.cases.push(Case { name: rest.into(), steps: Vec::new() }),
                ".step" => self.cases.last_mut().expect("a case").steps.push(rest.into()),
                ".script" if first() < FIRST_LOCAL_SCRIPT => section = Section::Global(first()),
                ".script" => section = Section::Local { room, number: first() },
                ".entry" => section = Section::Entry { room },
                ".exit" => section = Section::Exit { room },
                ".verb" => {
                    let object = self.room(room).objects.len() - 1;
                    section = Section::Verb { room, object, verb: first() };
                }
                ".room" => {
                    let (number, source) = assets::room(version, rest);
                    self.source.rooms.insert(number, source);
                    room = number;
                }
                ".title" => _ = self.source.room_names.insert(room, rest.into()),
                ".box" => self.room(room).boxes.push(assets::walk_box(rest)),
                ".slot" => assets::set_scale_slot(self.room(room), rest),
                ".cycle" => self.room(room).cycles.push(assets::cycle(rest)),
                ".object" => self.room(room).objects.push(assets::object(rest)),
                ".costume" => {
                    self.source.costumes.insert(first(), assets::costume_of(version, head(rest).1));
                }
                ".sound" => *sounds.entry(first()).or_default() += &format!(" {}", head(rest).1),
                _ => sections.entry(section).or_default().push(statement),
            }
        }
        self.source.sounds = sounds.iter().map(|(&it, text)| (it, assets::bytes(text))).collect();
        sections
    }

    fn store(&mut self, section: Section, script: Script) {
        let code = script.bytes.clone();
        match section {
            Section::Global(number) => {
                self.source.scripts.insert(number, code);
                self.scripts.insert(number, script);
            }
            Section::Local { room, number } => _ = self.room(room).locals.insert(number, code),
            Section::Entry { room } => self.room(room).entry = code,
            Section::Exit { room } => self.room(room).exit = code,
            Section::Verb { room, object, verb } => {
                self.room(room).objects[object].verbs.push((verb, code));
            }
        }
    }
}
