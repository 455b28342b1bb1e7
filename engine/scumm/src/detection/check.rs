//! Names the files that a copy lacks.

use super::container::Container;
use super::header::Header;
use super::home::Home;
use super::identify::HASHED_BYTES;
use super::naming::{Naming, Scheme};
use super::tables::{Form, Name, Variant};
use super::{index, play};
use crate::resource::naming::{INDEX, Part};
use std::collections::BTreeSet;
use wayfarer_core::detection::{Folder, Launch, Release, mac};
use wayfarer_core::game::{Game, Report};
use wayfarer_core::vfs::File;
use wayfarer_core::{Error, Result};

/// What detection has settled about a copy.
pub struct Install {
    /// The path of the file by which it was found.
    pub file: String,
    pub name: &'static Name,
    pub variant: &'static Variant,
    pub is_demo: bool,
    /// It has only borrowed the names of this game's files.
    pub is_fan_made: bool,
}

impl Release for Install {
    fn start(&self, launch: Launch) -> Result<Box<dyn Game>> {
        play::start(self, launch)
    }

    fn check(&self, folder: &Folder, report: &mut Report) {
        let Some(item) = folder.find(&self.file) else { return };
        let Some(file) = folder.open(&item) else { return };
        let file = mac::mac_binary(file).map_or_else(|| file.clone(), |forks| forks.data);
        if let Err(fault) = self.check_file(&Home::new(folder), &file, report) {
            report.faults.push(fault.to_string());
        }
    }
}

impl Install {
    fn check_file(&self, home: &Home, file: &File, report: &mut Report) -> Result<()> {
        let naming = Naming::new(self.name, self.variant);
        match self.name.form() {
            Form::Opaque => {
                report.notes.push(format!("{} has its index inside, unread", self.name.file));
            }
            Form::Index => {
                let size = |name: &str| home.folder.size(&*home.find(name)?);
                self.check_rooms(file, naming, size, report)?;
                if self.variant.he > 0 {
                    let sides = (2..=4).filter(|&it| home.has(&naming.file(Part::Side(it))));
                    report
                        .counts
                        .push(("files of speech, cursors and music".into(), sides.count()));
                }
            }
            Form::Container => {
                let container = Container::open(file)?;
                let no_index = || Error::not_found("it holds no index").within(file.name());
                let inner = container.game(self.name.gameid).ok_or_else(no_index)?;
                let naming = Naming { scheme: Scheme::Disk, pattern: inner.pattern, ..naming };
                let size = |name: &str| container.member(name).map(File::len);
                self.check_rooms(inner.index, naming, size, report)?;
            }
            Form::Image(image) => {
                report.counts.push(("disks".into(), 1 + image.second.iter().count()));
                let Some(name) = image.second else { return Ok(()) };
                let missing = || Error::not_found(format!("{name} is missing"));
                let item = home.find(name).ok_or_else(missing)?;
                if home.folder.open(&item).is_some_and(|second| !image.is_second(second)) {
                    report.faults.push(format!("{} does not begin like disk 2", item.name()));
                }
            }
        }
        Ok(())
    }

    fn check_rooms(
        &self,
        index: &File,
        naming: Naming,
        size: impl Fn(&str) -> Option<u64>,
        report: &mut Report,
    ) -> Result<()> {
        let bytes = index.head(HASHED_BYTES)?;
        let rooms = Header::read(naming.pattern, &bytes)
            .ok_or_else(|| Error::invalid("it does not begin like the index of that name"))
            .and_then(|header| index::rooms(&bytes, header, self.variant))
            .map_err(|error| error.within(index.name()))?;
        let mut files: BTreeSet<_> = rooms.into_iter().map(|room| naming.file(room)).collect();
        files.remove(&naming.file(INDEX));
        report.counts.push(("files that the index calls for".into(), files.len()));
        // A demo may have been cut from the whole game and have kept its index.
        let may_lack = self.is_demo && files.iter().any(|name| size(name).is_some());
        for name in files {
            match size(&name) {
                None if may_lack => report.notes.push(format!("{name} is not in this demo")),
                None => report.faults.push(format!("{name} is missing")),
                Some(0) => report.faults.push(format!("{name} is empty")),
                Some(_) => {}
            }
        }
        Ok(())
    }
}
