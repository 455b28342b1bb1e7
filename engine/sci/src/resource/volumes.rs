//! A game's maps and volumes. Only the headers that are asked about are read, so detection can use
//! this too.

use super::map::{Layout, Reading, Record};
use super::packed::{Header, Packed};
use super::unpack::{Numbering, STORED};
use super::{Id, Kind};
use std::collections::BTreeMap;
use std::sync::OnceLock;
use wayfarer_core::detection::Folder;
use wayfarer_core::vfs::File;
use wayfarer_core::{Error, Result, limits};

/// The pairs that exist. A tie goes to the earlier.
pub const FORMS: [(Layout, Header); 7] = [
    (Layout::Flat26, Header::Sci0),
    (Layout::Flat28, Header::Sci0),
    (Layout::Directory6, Header::Sci1),
    (Layout::Directory6, Header::Sci11),
    (Layout::Directory5, Header::Sci11),
    (Layout::Flat7, Header::Sci1),
    (Layout::Directory32, Header::Sci32),
];

pub const MAIN_MAP: &str = "resource.map";
/// The maps that may follow the main one, each with its one volume.
const FURTHER_MAPS: [(&str, &str); 2] =
    [("message.map", "resource.msg"), ("altres.map", "altres.000")];

/// How many of a map's records are tried in choosing its form.
#[derive(Clone, Copy)]
pub enum Scrutiny {
    All,
    /// A few, spread over the map.
    Sample,
}

const SAMPLE: usize = 16;

pub struct Volumes {
    /// Of the main map.
    pub layout: Layout,
    pub header: Header,
    /// The copies of each resource, the preferred one first.
    places: BTreeMap<Id, Vec<Place>>,
    volumes: Vec<Volume>,
    numbering: OnceLock<Numbering>,
}

#[derive(Clone, Copy)]
struct Place {
    /// An index into the volumes.
    volume: usize,
    offset: u32,
    header: Header,
}

struct Volume {
    name: String,
    file: Option<File>,
}

/// Opens each volume of one map once.
struct Shelf<'a> {
    folder: &'a Folder<'a>,
    places: &'a [String],
    map: &'a str,
    files: BTreeMap<Option<u32>, Option<File>>,
}

impl Shelf<'_> {
    fn name(&self, volume: Option<u32>) -> String {
        let further = FURTHER_MAPS.iter().find(|(map, _)| *map == self.map);
        match (further, self.map.strip_prefix("resmap.")) {
            (Some((_, only)), _) => (*only).into(),
            (None, Some(number)) => format!("ressci.{number}"),
            (None, None) => format!("resource.{:03}", volume.unwrap_or(0)),
        }
    }

    fn open(&self, name: &str) -> Option<File> {
        let item = self.places.iter().find_map(|place| self.folder.find_in(place, name))?;
        self.folder.open(&item).cloned()
    }

    fn volume(&mut self, volume: Option<u32>) -> Option<&File> {
        if !self.files.contains_key(&volume) {
            let name = self.name(volume);
            let file = self.open(&name).or_else(|| self.joined(&name));
            self.files.insert(volume, file);
        }
        self.files[&volume].as_ref()
    }

    /// Some sets of floppies hold the first volume in parts, which their installer would join.
    fn joined(&self, name: &str) -> Option<File> {
        if name != "resource.000" {
            return None;
        }
        let mut bytes = Vec::new();
        for part in (1..100).map_while(|number| self.open(&format!("resource.p{number:02}"))) {
            self.folder.or_note(limits::FILE_BYTES.check(bytes.len() as u64 + part.len()))?;
            bytes.extend(self.folder.or_note(part.read_all())?);
        }
        (!bytes.is_empty()).then(|| File::from_bytes("resource.p01 and its fellows", bytes))
    }

    /// How many records lead to their resources, and how many of those end where another begins.
    /// Where all are packed, only that tells the header of SCI1 from that of SCI1.1.
    fn score(&mut self, records: &[Record], header: Header, scrutiny: Scrutiny) -> (usize, usize) {
        let step = match scrutiny {
            Scrutiny::All => 1,
            Scrutiny::Sample => records.len().div_ceil(SAMPLE).max(1),
        };
        let first_script = records.iter().find(|record| record.id == (Kind::Script, 0));
        let end = |record: &Record| {
            let packed =
                Packed::locate(self.volume(record.volume)?, record.offset, header, record.id);
            // A run of zeros is the header of an empty view 0.
            packed.ok().filter(|it| !it.is_empty()).map(|it| it.end())
        };
        let tried = records.iter().step_by(step).chain(first_script);
        let mut ends: Vec<_> = tried.filter_map(end).collect();
        ends.sort_unstable();
        let follows_one = |it: &&Record| ends.binary_search(&it.offset.into()).is_ok();
        (ends.len(), records.iter().filter(follows_one).count())
    }

    /// The form under which most records lead to their resources. The error says why none does.
    fn choose(&mut self, scrutiny: Scrutiny) -> Result<(Layout, Header, Reading)> {
        let missing = || Error::not_found(format!("{} is missing", self.map));
        let file = self.open(self.map).ok_or_else(missing)?;
        limits::SCI_MAP_BYTES.check(file.len()).map_err(|error| error.within(self.map))?;
        let bytes = file.read_all()?;
        let (mut best, mut most) = (None, (0, 0));
        let mut wanted = Vec::new();
        for (layout, header) in FORMS {
            let Some(reading) = layout.read(&bytes) else { continue };
            let script = reading.records.iter().find(|it| it.id == (Kind::Script, 0));
            wanted.extend(script.filter(|_| reading.is_tidy).map(|record| record.volume));
            let score = self.score(&reading.records, header, scrutiny);
            if score > most {
                most = score;
                best = Some((layout, header, reading));
            }
        }
        best.ok_or_else(|| {
            let present = wanted.iter().find(|&&volume| self.volume(volume).is_some());
            let cause = match (present, wanted.first()) {
                (Some(&volume), _) => format!("does not fit {}", self.name(volume)),
                (None, Some(&volume)) => format!("needs {}, which is missing", self.name(volume)),
                (None, None) => "is damaged, or is not the map of an SCI game".into(),
            };
            let spelled = self.folder.find(self.map).map_or(self.map.into(), |item| item.name());
            Error::invalid(format!("{spelled} {cause}"))
        })
    }
}

impl Volumes {
    /// Reads one map. Its volumes may lie in any of `places`.
    pub fn open(folder: &Folder, places: &[String], map: &str, scrutiny: Scrutiny) -> Result<Self> {
        let mut shelf = Shelf { folder, places, map, files: BTreeMap::new() };
        let (layout, header, reading) = shelf.choose(scrutiny)?;
        let mut volumes = Self {
            layout,
            header,
            places: BTreeMap::new(),
            volumes: Vec::new(),
            numbering: OnceLock::new(),
        };
        volumes.add(&mut shelf, (layout, header, reading));
        Ok(volumes)
    }

    /// Reads the maps of messages and of alternatives. Returns why any of them was left out.
    pub fn add_further_maps(&mut self, folder: &Folder, places: &[String]) -> Vec<Error> {
        let mut faults = Vec::new();
        for (map, _) in FURTHER_MAPS {
            let mut shelf = Shelf { folder, places, map, files: BTreeMap::new() };
            if shelf.open(map).is_some() {
                match shelf.choose(Scrutiny::All) {
                    Ok(chosen) => self.add(&mut shelf, chosen),
                    Err(error) => faults.push(error),
                }
            }
        }
        faults
    }

    fn add(&mut self, shelf: &mut Shelf, (layout, header, reading): (Layout, Header, Reading)) {
        let mut indices = BTreeMap::new();
        let mut added = BTreeMap::<Id, Vec<Place>>::new();
        for Record { id, volume, offset } in reading.records {
            let volume = *indices.entry(volume).or_insert_with(|| {
                let file = shelf.volume(volume).cloned();
                self.volumes.push(Volume { name: shelf.name(volume), file });
                self.volumes.len() - 1
            });
            added.entry(id).or_default().push(Place { volume, offset, header });
        }
        for (id, copies) in added {
            let known = self.places.entry(id).or_default();
            if layout.is_flat() {
                known.extend(copies);
            } else {
                known.splice(..0, copies.into_iter().rev());
            }
        }
    }

    /// Every resource that the maps name, in order.
    pub fn ids(&self) -> impl Iterator<Item = Id> {
        self.places.keys().copied()
    }

    pub fn names(&self, id: Id) -> bool {
        self.places.contains_key(&id)
    }

    /// The volumes that the maps name, in order, each with whether it is present.
    pub fn files(&self) -> BTreeMap<&str, bool> {
        self.volumes.iter().map(|it| (it.name.as_str(), it.file.is_some())).collect()
    }

    /// The preferred sound copy, or else what is wrong with the preferred one.
    pub fn locate(&self, id: Id) -> Result<Packed> {
        let mut first_error = None;
        for place in self.places.get(&id).into_iter().flatten() {
            let Volume { name, file } = &self.volumes[place.volume];
            let file = file.as_ref().ok_or_else(|| Error::invalid(format!("{name} is missing")));
            match file.and_then(|file| Packed::locate(file, place.offset, place.header, id)) {
                Ok(packed) => return Ok(packed),
                Err(error) => first_error = first_error.or(Some(error)),
            }
        }
        Err(first_error.unwrap_or_else(|| Error::not_found("no map names it")))
    }

    pub fn read(&self, id: Id) -> Result<Vec<u8>> {
        self.unpack(&self.locate(id)?)
    }

    pub fn unpack(&self, packed: &Packed) -> Result<Vec<u8>> {
        let is_ambiguous = Numbering::matters_to(packed.method);
        packed.unpack(if is_ambiguous { self.numbering() } else { Numbering::New })
    }

    /// The sound views, the lowest number first.
    pub fn views(&self) -> impl Iterator<Item = Packed> {
        self.ids().take_while(|(kind, _)| *kind == Kind::View).filter_map(|id| self.locate(id).ok())
    }

    pub fn numbering(&self) -> Numbering {
        *self.numbering.get_or_init(|| {
            if !matches!(self.layout, Layout::Flat26 | Layout::Flat28) {
                return Numbering::New;
            }
            if let Some(view) = self.views().find(|view| view.method != STORED) {
                return if view.method == 1 { Numbering::Old } else { Numbering::New };
            }
            let mut all = self.ids().filter_map(|id| self.locate(id).ok());
            match all.find(|packed| Numbering::matters_to(packed.method)) {
                Some(packed) if packed.unpack(Numbering::Old).is_err() => Numbering::New,
                _ => Numbering::Old,
            }
        })
    }
}
