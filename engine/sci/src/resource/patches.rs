//! Patch files: loose files, each of which replaces or adds one resource.

use super::packed::Header;
use super::{AudioId, Edition, Features, Id, Kind, Tuple, Version};
use std::collections::BTreeMap;
use wayfarer_core::vfs::{File, Role, Vfs};
use wayfarer_core::{Result, limits};

/// Sierra's add-on banks for General MIDI, each of which is patch 4 of one game.
const GENERAL_MIDI_BANKS: [(&str, &str); 8] = [
    ("ecoquest", "eco1gm.pat"),
    ("hoyle3", "hoy3gm.pat"),
    ("lsl1sci", "ll1_gm.pat"),
    ("lsl5", "ll5_gm.pat"),
    ("longbow", "robngm.pat"),
    ("sq1sci", "sq1_gm.pat"),
    ("sq4", "sq4_gm.pat"),
    ("fairytales", "talegm.pat"),
];

/// Where `extract` writes patch files. A mod may have them there for every game.
pub const PATCHES: &str = "patches";

/// The folders that may hold a game's files, in the order in which patches win. `""` is its own.
pub fn folders(edition: &Edition) -> Vec<String> {
    let mut folders = Vec::new();
    // On some CDs of King's Quest VI it belongs to the demo of another game.
    folders.extend((edition.gameid != "kq6").then(|| PATCHES.into()));
    folders.push("patch".into());
    folders.extend((edition.gameid == "lsl5").then(|| "bonus".into()));
    folders.push(format!("{}/msg", edition.sierra_language().folder));
    folders.extend(["", "aud", "audio", "audiosfx", "sfx", "wav"].map(String::from));
    folders
}

pub fn path_in(folder: &str, name: &str) -> String {
    if folder.is_empty() { name.into() } else { format!("{folder}/{name}") }
}

/// Where a patch's data lies. The file is not kept open: a game can have thousands.
#[derive(Clone)]
pub struct Patch {
    pub path: String,
    start: u64,
}

impl Patch {
    pub fn open(&self, vfs: &Vfs) -> Result<File> {
        let file = vfs.require(&self.path)?;
        file.slice(self.start, file.len().saturating_sub(self.start))
    }

    pub fn read(&self, vfs: &Vfs) -> Result<Vec<u8>> {
        let file = self.open(vfs)?;
        limits::SCI_RESOURCE_BYTES.check(file.len()).map_err(|error| error.within(file.name()))?;
        file.read_all()
    }

    /// `None` unless the file holds a resource of this kind.
    pub fn examine(vfs: &Vfs, path: &str, kind: Kind, header: Header) -> Option<Self> {
        let file = vfs.open(path).ok()??;
        let head = file.head(6).ok()?;
        let byte = |at: usize| head.get(at).copied().map(u64::from);
        let is_audio = kind == Kind::Audio;
        let start = match least_header(kind, header) {
            _ if is_audio && head.starts_with(b"RIFF") => 0,
            _ if Kind::from_code(byte(0)? as u16) != Some(kind) => return None,
            0 => 0,
            2 => 2 + byte(1)?,
            least => least as u64 + byte(3)?,
        };
        (start < file.len()).then(|| Self { path: path.into(), start })
    }
}

/// The bytes before a patch's data, if its header does not say that there are more.
fn least_header(kind: Kind, header: Header) -> usize {
    match (header, kind) {
        (Header::Sci11, Kind::View | Kind::Pic) => 26,
        (Header::Sci11, Kind::Palette) => 4,
        // A recording's own header starts with its type.
        (Header::Sci11, Kind::Audio) => 0,
        _ => 2,
    }
}

pub fn write(kind: Kind, header: Header, data: &[u8]) -> Vec<u8> {
    let length = least_header(kind, header);
    // Sierra's interpreter knows the longer headers by these bytes.
    let form = match length {
        26 => 0x80,
        4 => 0x81,
        _ => 0,
    };
    let mut file = vec![kind.code(), form];
    file.resize(length, 0);
    file.extend(data);
    file
}

/// In the scheme that the game's own interpreter knows, where that has a name for it.
pub fn name((kind, number): Id, features: &Features) -> String {
    match extension(kind, features.is_vga()) {
        Some(ending) if features.version > Version::Sci1Ega || number > 999 => {
            format!("{number}.{ending}")
        }
        _ => format!("{kind}.{number:03}"),
    }
}

/// The patch files of a game.
#[derive(Default)]
pub struct Patches {
    pub plain: BTreeMap<Id, Patch>,
    /// The paths of speech (`Audio`) and lip sync (`Sync`), which are examined when asked for.
    pub speech: BTreeMap<(Kind, AudioId), String>,
}

impl Patches {
    pub fn find(vfs: &Vfs, edition: &Edition, header: Header, has_256_colours: bool) -> Self {
        let (mut patches, mut found) = (Self::default(), Vec::new());
        let own_folders = folders(edition);
        let for_mods = (!own_folders.iter().any(|it| it == PATCHES)).then_some(PATCHES);
        let folders = own_folders.iter().map(String::as_str).chain(for_mods);
        for (order, folder) in folders.enumerate() {
            for entry in vfs.list(folder).into_iter().filter(|entry| !entry.is_folder) {
                let Ok(name) = String::from_utf8(entry.name.to_ascii_lowercase()) else { continue };
                let path = path_in(folder, &name);
                let is_own = vfs.find(&path).is_none_or(|file| file.role == Role::Game);
                if is_own && Some(folder) == for_mods {
                    continue;
                }
                // A mod or a translation beats the game, whatever its folder and its scheme.
                let layer = vfs.rank(&path).filter(|_| !is_own).unwrap_or(usize::MAX);
                if let Some((id, scheme)) = named(&name, edition, has_256_colours) {
                    found.push((layer, order, scheme, id, path));
                } else if let Some(key) = speech_named(&name).filter(|_| header == Header::Sci11) {
                    patches.speech.entry(key).or_insert(path);
                }
            }
        }
        found.sort();
        for (.., id, path) in found {
            if !patches.plain.contains_key(&id) {
                patches.plain.extend(Patch::examine(vfs, &path, id.0, header).map(|it| (id, it)));
            }
        }
        patches
    }
}

/// The resource that a mod's file stands for, by its path in lower case.
pub fn id_at(path: &str, edition: &Edition) -> Option<Id> {
    let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
    let is_searched = folder == PATCHES || folders(edition).iter().any(|it| it == folder);
    named(name, edition, false).filter(|_| is_searched).map(|(id, _)| id)
}

/// How a file is named. Within a folder, the earlier wins.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Scheme {
    /// `0.scr`
    New,
    /// `0.v16` in a game of 256 colours, or the reverse.
    OtherColours,
    /// `script.000`
    Old,
    Special,
}

fn named(name: &str, edition: &Edition, has_256_colours: bool) -> Option<(Id, Scheme)> {
    if GENERAL_MIDI_BANKS.contains(&(edition.gameid.as_str(), name)) {
        return Some(((Kind::Patch, 4), Scheme::Special));
    }
    // That one is meant for Windows.
    if edition.gameid == "mothergoose256" && edition.is_cd && name == "sound.001" {
        return None;
    }
    let decimal = |text: &str| text.parse().ok().filter(|_| !text.starts_with('+'));
    let (stem, ending) = name.split_once('.')?;
    if let Some(&kind) = Kind::ALL.iter().find(|kind| kind.name() == stem) {
        return Some(((kind, decimal(ending).filter(|_| ending.len() == 3)?), Scheme::Old));
    }
    let number = decimal(stem)?;
    if ending == "wav" {
        return Some(((Kind::Audio, number), Scheme::Special));
    }
    let &kind = Kind::ALL.iter().find(|kind| kind.extensions().contains(&ending))?;
    let is_fitting = ending == extension(kind, has_256_colours)?;
    Some(((kind, number), if is_fitting { Scheme::New } else { Scheme::OtherColours }))
}

/// The ending of a patch file in the later scheme.
fn extension(kind: Kind, has_256_colours: bool) -> Option<&'static str> {
    let all = kind.extensions();
    if has_256_colours { all.first() } else { all.last() }.copied()
}

/// `@MMMNNVV.CCS` is speech and `#MMMNNVV.CCS` its lip sync, with the numbers in base 36.
pub fn speech_named(name: &str) -> Option<(Kind, AudioId)> {
    let kind = match name.as_bytes() {
        [b'@' | b'a' | b'b', _, _, _, _, _, _, _, b'.', _, _, _] => Kind::Audio,
        [b'#', _, _, _, _, _, _, _, b'.', _, _, _] => Kind::Sync,
        _ => return None,
    };
    let number = |start: usize, end: usize| u16::from_str_radix(name.get(start..end)?, 36).ok();
    let byte = |start, end| u8::try_from(number(start, end)?).ok();
    let tuple = Tuple::from([byte(4, 6)?, byte(6, 8)?, byte(9, 11)?, byte(11, 12)?]);
    Some((kind, AudioId::Speech { module: number(1, 4)?, tuple }))
}

/// `None` if a number has too many digits.
pub fn speech_name(kind: Kind, module: u16, tuple: Tuple) -> Option<String> {
    let digits = |number: u16, count: u32| {
        let digit = |place| char::from_digit(u32::from(number) / 36u32.pow(place) % 36, 36);
        let fits = u32::from(number) < 36u32.pow(count);
        (0..count).rev().map(digit).collect::<Option<String>>().filter(|_| fits)
    };
    let mark = if kind == Kind::Audio { '@' } else { '#' };
    let stem = [digits(module, 3)?, digits(tuple.noun.into(), 2)?, digits(tuple.verb.into(), 2)?];
    let ending = [digits(tuple.condition.into(), 2)?, digits(tuple.sequence.into(), 1)?];
    Some(format!("{mark}{}.{}", stem.concat(), ending.concat()).to_uppercase())
}
