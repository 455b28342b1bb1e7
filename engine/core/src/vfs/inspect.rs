//! Questions that people ask of a search order: why does this file win, and is all of it intact?

use super::format::vpk;
use super::place::Place;
use super::{Allowance, Archive, Format, Found, Layer, Role, State, Vfs, name};
use crate::{Error, ErrorKind, Result, limits};
use std::fmt::Write;

/// What [`Vfs::verify`] found.
#[derive(Debug, Default)]
pub struct Verdict {
    /// Files that were read to their end.
    pub files: u64,
    /// Those of them that have a checksum, which matched.
    pub checksummed: u64,
    pub faults: Vec<Error>,
}

impl Vfs {
    /// Follows a name into the archives that it passes through: `45/45.xarc:45.xrc`, or the same
    /// with a slash. Gives the layers in which the rest of the name is to be looked up.
    pub fn descend<'a>(&self, mut name: &'a [u8]) -> Result<(Self, &'a [u8])> {
        let mut vfs = self.clone();
        limits::NAME_BYTES.check(name.len())?;
        while !vfs.exists(name) {
            let mut ends = (0..name.len()).filter(|&at| b"/\\:".contains(&name[at]));
            let Some((at, found)) = ends.find_map(|at| Some((at, vfs.find(&name[..at])?))) else {
                break;
            };
            (vfs, name) =
                (Self::single(Place::packed(found.open_archive()?), found.role), &name[at + 1..]);
        }
        Ok((vfs, name))
    }

    /// What was skipped at mount, and why.
    pub fn warnings(&self) -> Vec<String> {
        let steps = self.plan().iter().filter_map(|step| match &step.state {
            State::Skipped(cause) => Some(format!("{} is skipped: {cause}", step.label)),
            State::Warning(warning) => Some(format!("{}: {warning}", step.label)),
            _ => None,
        });
        let members = self.layers.iter().filter_map(Layer::archive).flat_map(Archive::warnings);
        steps.chain(members.cloned()).collect()
    }

    /// Lines that show the winner of a name, all that it shadows, and then [`Self::hints`].
    pub fn explain(&self, name: impl AsRef<[u8]>) -> String {
        let name = name.as_ref();
        let mut text = String::new();
        for (rank, found) in self.which(name).iter().enumerate() {
            let outcome = if rank == 0 { "wins" } else { "shadowed" };
            let size =
                found.size().map_or_else(|_| String::new(), |size| format!(" ({size} bytes)"));
            _ = writeln!(text, "{outcome:8}  {:8}  {}{size}", found.role.name(), found.location());
        }
        if text.is_empty() {
            _ = writeln!(text, "no layer has {}", name::display(name));
        }
        self.hints(name).iter().for_each(|hint| _ = writeln!(text, "note: {hint}"));
        text
    }

    /// Likely reasons why a name does not give the file that somebody expects.
    pub fn hints(&self, name: &[u8]) -> Vec<String> {
        const MOST_NEAR_MISSES: usize = 5;
        let key = match name::key(name) {
            Ok(key) => key,
            Err(error) => return vec![error.to_string()],
        };
        let mut hints = Vec::new();
        if let Err(error) = self.open(name) {
            hints.push(format!("it cannot be read: {error}"));
        }
        if !self.exists(name) && self.has_folder(name) {
            hints.push("it is a folder".into());
        }
        hints.extend(self.warnings());
        for step in self.plan().iter().filter(|step| step.role == Role::Mod) {
            if let State::Unused(cause) = step.state {
                hints.push(format!("{} is not searched: {cause}", step.label));
            }
        }
        let overlays = self.layers.iter().filter(|layer| layer.role != Role::Game);
        let files = overlays.flat_map(|layer| layer.walk(b"", &mut Vec::new()));
        let near =
            files.filter(|found| self.is_near_miss(&found.key(), &key)).take(MOST_NEAR_MISSES);
        hints.extend(near.map(|found| {
            let (location, name) = (found.location(), name::display(&found.name));
            format!("{location} is not it: in its layer that is named {name}")
        }));
        hints
    }

    /// Whether a file of an overlay looks meant for `wanted`: it is in the wrong folder or has a
    /// second extension, and it replaces nothing where it is.
    fn is_near_miss(&self, key: &[u8], wanted: &[u8]) -> bool {
        let (Some(own), Some(other)) =
            (name::parts(key).next_back(), name::parts(wanted).next_back())
        else {
            return false;
        };
        let second_extension = |rest: &[u8]| rest.starts_with(b".") && other.contains(&b'.');
        let alike = own == other || own.strip_prefix(other).is_some_and(second_extension);
        alike && key != wanted && self.which(key).iter().all(|found| found.role != Role::Game)
    }

    /// Reads every file under a name (`""` for all) in every layer, shadowed ones and those in
    /// inner archives too, and compares all checksums. `progress` hears how many files are done
    /// and how many there are.
    pub fn verify(&self, name: &[u8], progress: &mut dyn FnMut(u64, u64)) -> Verdict {
        let mut check =
            Check { verdict: Verdict::default(), outer: self, allowance: Allowance::default() };
        for step in self.plan() {
            if let State::Skipped(cause) = &step.state {
                check.verdict.faults.push(Error::invalid(cause).within(&step.label));
            }
        }
        let files: Vec<Found> =
            self.layers.iter().flat_map(|layer| check.open(layer, name)).collect();
        for (done, found) in files.iter().enumerate() {
            progress(done as u64, files.len() as u64);
            check.allowance.earn(found.size().unwrap_or(0));
            check.file(found);
        }
        // An archive that is entered at several folders is checked once for each.
        let mut seen = std::collections::BTreeSet::new();
        check.verdict.faults.retain(|fault| seen.insert(fault.to_string()));
        check.verdict
    }
}

struct Check<'a> {
    verdict: Verdict,
    outer: &'a Vfs,
    allowance: Allowance,
}

impl Check<'_> {
    fn open(&mut self, layer: &Layer, name: &[u8]) -> Vec<Found> {
        if let Some(archive) = layer.archive() {
            self.verdict.faults.extend(archive.warnings().iter().map(Error::invalid));
            self.verdict.faults.extend(archive.verify_directory().err());
        }
        layer.walk(name, &mut self.verdict.faults)
    }

    fn file(&mut self, found: &Found) {
        match found.verify().and_then(|checksummed| Ok((checksummed, self.inner_archive(found)?))) {
            Err(fault) => self.verdict.faults.push(fault),
            Ok((checksummed, inner)) => {
                self.verdict.files += 1;
                self.verdict.checksummed += u64::from(checksummed);
                let layer = inner.map(|it| Layer { place: Place::packed(it), role: found.role });
                for member in layer.map(|layer| self.open(&layer, b"")).unwrap_or_default() {
                    if self.allowance.is_spent() {
                        break;
                    }
                    self.file(&member);
                }
            }
        }
    }

    /// The file as an archive, if it is named like one and is not already a layer.
    fn inner_archive(&mut self, found: &Found) -> Result<Option<Archive>> {
        let location = found.location();
        let is_layer = || {
            self.outer
                .plan()
                .iter()
                .any(|step| step.label == location && step.state == State::Mounted)
        };
        let is_chunk = || vpk::index_of_chunk(&found.name, None, || found.open()).is_some();
        if Format::by_name(&found.name).is_none() || is_layer() || is_chunk() {
            return Ok(None);
        }
        match self.allowance.enter(found.open_archive()) {
            // Other programs use these extensions too.
            Err(error) if error.kind() == ErrorKind::Unsupported => Ok(None),
            other => other.map(Some),
        }
    }
}
