//! Which of a mod's files a game does not use, and why.

use super::place::Found;
use super::{Language, Layer, Role, State, Vfs, name};
use crate::{Error, Result, typed};
use rayon::prelude::*;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

/// What a game asks of its layers. Besides this, it is taken to read each file that it came with.
pub struct Demand<'a> {
    vfs: Vfs,
    pub slots: Vec<Slot<'a>>,
    /// Whether the game may ask for a name, in lower case, that is in no slot.
    pub may_ask: fn(&[u8]) -> bool,
    /// Why it never asks for any other.
    pub refusal: &'static str,
}

/// One thing that a game needs, such as a picture.
pub struct Slot<'a> {
    /// Every name under which it can be supplied.
    pub names: Vec<Vec<u8>>,
    /// The file that does supply it, if one of those does.
    pub winner: Option<Found>,
    /// Reads a file of one of the names as the game would.
    pub read: Reader<'a>,
}

type Reader<'a> = Box<dyn Fn(&Found) -> Result<()> + Sync + 'a>;

/// A mod, or a file of one, that has no effect.
#[derive(Debug)]
pub struct Unused {
    pub location: String,
    pub cause: String,
    /// The game wants it, and cannot read it.
    pub is_damaged: bool,
}

impl fmt::Display for Unused {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} is not used: {}", self.location, self.cause)
    }
}

impl<'a> Demand<'a> {
    /// That of a game which reads nothing but the files that it came with.
    pub fn new(vfs: &Vfs) -> Self {
        Self {
            vfs: vfs.clone(),
            slots: Vec::new(),
            may_ask: |_| false,
            refusal: "the game never asks for a file of this name",
        }
    }

    /// Without mods, an engine need not list its slots.
    pub fn has_mods(&self) -> bool {
        self.vfs.layers.iter().any(|layer| layer.role == Role::Mod)
    }

    /// The mods that are left out on purpose.
    pub fn unused_mods(&self) -> Vec<Unused> {
        let mods = self.vfs.plan().iter().filter(|step| step.role == Role::Mod);
        let unused = mods.filter_map(|step| match &step.state {
            State::Unused(cause) => Some((step.label.clone(), cause.to_string())),
            _ => None,
        });
        unused.map(|(location, cause)| Unused { location, cause, is_damaged: false }).collect()
    }

    /// Of the files that are `asked` about, those that have no effect.
    pub fn unused_files(&self, asked: impl Fn(&Found) -> bool) -> Vec<Unused> {
        let mut files = self.vfs.mod_files();
        files.retain(asked);
        if files.is_empty() {
            return Vec::new();
        }
        let judge = Judge::new(self);
        files.par_iter().filter_map(|file| judge.verdict(file)).collect()
    }
}

impl Vfs {
    /// The files of every mod, hidden ones too, without what a file manager leaves behind.
    #[doc(hidden)]
    pub fn mod_files(&self) -> Vec<Found> {
        let mods = || self.layers.iter().filter(|layer| layer.role == Role::Mod);
        let labels: BTreeSet<String> = mods().map(|layer| layer.place.label()).collect();
        // A mod's paks and its translation are layers, whose files count there.
        let is_in_inner_layer = |layer: &Layer, found: &Found| {
            let ends = (0..=found.name.len())
                .filter(|&at| matches!(found.name.get(at), None | Some(b'/')));
            ends.map(|at| layer.place.label_of(&found.name[..at])).any(|it| labels.contains(&it))
        };
        let is_litter = |found: &Found| {
            name::parts(&found.name).any(|part| part.starts_with(b".") || part == b"__MACOSX")
        };
        let own_files = |layer: &Layer| {
            let mut files = layer.walk(b"", &mut Vec::new());
            files.retain(|found| !is_litter(found) && !is_in_inner_layer(layer, found));
            files.sort_by_cached_key(Found::key);
            files
        };
        mods().flat_map(own_files).collect()
    }
}

struct Judge<'a> {
    demand: &'a Demand<'a>,
    /// Every name that the game reads, in lower case, with the slots that it can fill.
    known: BTreeMap<Vec<u8>, Vec<&'a Slot<'a>>>,
}

impl<'a> Judge<'a> {
    fn new(demand: &'a Demand<'a>) -> Self {
        let mut known = BTreeMap::<_, Vec<_>>::new();
        for layer in demand.vfs.layers.iter().filter(|layer| layer.role != Role::Mod) {
            let keys = layer.walk(b"", &mut Vec::new()).into_iter().map(|found| found.key());
            let own = keys.filter(|key| !key.starts_with(b"mods/") && !key.starts_with(b"lang/"));
            known.extend(own.map(|key| (key, Vec::new())));
        }
        for slot in &demand.slots {
            for key in slot.names.iter().filter_map(|it| name::key(it).ok()) {
                known.entry(key.into_owned()).or_default().push(slot);
            }
        }
        Self { demand, known }
    }

    fn verdict(&self, file: &Found) -> Option<Unused> {
        let (key, location) = (file.key(), file.location());
        let unused = |cause| Some(Unused { location: location.clone(), cause, is_damaged: false });
        let damaged = |error: Error| {
            let text = error.to_string();
            let cause = text.strip_prefix(&format!("{location}: ")).unwrap_or(&text).into();
            Unused { location: location.clone(), cause, is_damaged: true }
        };
        if key == b"wayfarer.toml" {
            return unused("a mod cannot change a game's description".into());
        }
        let is_offered = |it: &Language| self.demand.vfs.languages().contains(it);
        if let Some(language) = language_of(&key).filter(is_offered) {
            return unused(format!("it counts only with --language {}", language.name()));
        }
        let slots = match self.known.get(&key) {
            Some(slots) => &slots[..],
            None if (self.demand.may_ask)(&key) => &[],
            None => return unused(self.why_unknown(&key)),
        };
        let is_it = |found: &Found| found.location() == location;
        if let Some(slot) = slots.iter().find(|slot| slot.winner.as_ref().is_some_and(is_it)) {
            return (slot.read)(file).err().map(damaged);
        }
        let Some(slot) = slots.first() else {
            return match self.demand.vfs.find(&key).filter(|winner| !is_it(winner)) {
                Some(winner) => unused(format!("it is hidden by {}", winner.location())),
                None => file.open().err().map(damaged),
            };
        };
        // An engine may pass over a file that it cannot read.
        match ((slot.read)(file), &slot.winner) {
            (Err(error), _) => Some(damaged(error)),
            (Ok(()), Some(winner)) => unused(format!("it is hidden by {}", winner.location())),
            (Ok(()), None) => unused("the game reads another file in its place".into()),
        }
    }

    /// The likeliest mistake in a name that the game does not read.
    fn why_unknown(&self, key: &[u8]) -> String {
        let (folder, file) = split(key);
        let names = || self.known.keys().map(Vec::as_slice);
        let neighbours = || names().map(split).filter(|it| it.0 == folder).map(|it| it.1);
        let kinds: Vec<_> =
            neighbours().filter(|it| stem(it) == stem(file)).map(name::display).collect();
        let alike = |other: &&[u8]| {
            let shared = |one: &[u8]| {
                name::parts(one).filter(|part| name::parts(key).any(|it| it == *part)).count()
            };
            (key.ends_with(other), shared(other))
        };
        if !kinds.is_empty() {
            format!("it is the wrong kind of file; the game takes {}", kinds.join(" or "))
        } else if let Some(right) = names().rev().filter(|it| split(it).1 == file).max_by_key(alike)
        {
            format!("its path is wrong; in a mod the game looks for {}", name::display(right))
        } else {
            let near = typed::suggestion(&name::display(file), neighbours().map(name::display));
            format!("{}{near}", self.demand.refusal)
        }
    }
}

/// The language of a name that begins `lang/LANGUAGE/`.
fn language_of(key: &[u8]) -> Option<Language> {
    let rest = key.strip_prefix(b"lang/")?;
    let folder = &rest[..rest.iter().position(|&byte| byte == b'/')?];
    Language::parse(str::from_utf8(folder).ok()?).ok().filter(|it| it.name().as_bytes() == folder)
}

/// A key's folder, with its final slash, and the rest.
fn split(key: &[u8]) -> (&[u8], &[u8]) {
    key.split_at(key.iter().rposition(|&byte| byte == b'/').map_or(0, |slash| slash + 1))
}

/// A file's name before its extensions. Digits after a dot number a file, as in `script.000`.
fn stem(file: &[u8]) -> &[u8] {
    let starts_extension = |pair: &[u8]| pair[0] == b'.' && !pair[1].is_ascii_digit();
    &file[..file.windows(2).position(starts_extension).unwrap_or(file.len())]
}
