//! Game files to PNG, WAV, glTF and text: walking folders and archives, and writing what they hold.

mod convert;
mod figure;
mod glb;
mod kit;
mod mesh;
mod output;
mod resources;

pub use convert::wav;

use crate::quiz;
use convert::Converted;
use kit::Kit;
use output::Output;
use rayon::prelude::*;
use std::path::Path;
use wayfarer_core::gfx::Alpha;
use wayfarer_core::text::CodePage;
use wayfarer_core::vfs::{Allowance, Archive, File, Format, Found, Member, Srf, Vfs, name};
use wayfarer_core::video::Video;
use wayfarer_core::{Error, Result};
use wayfarer_engine::factory::built;
use wayfarer_jack::format::palette;

/// How many files or frames are converted side by side before they are written, in order.
const BATCH: usize = 16;

#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// Unpack the outermost archives and convert nothing.
    pub raw: bool,
    /// Copy videos, whose frames would take much room.
    pub keep_videos: bool,
    /// Of the text in resource trees. A built game declares its own.
    pub code_page: Option<CodePage>,
    /// The palette and encoding of a quiz's archives.
    pub quiz: quiz::extract::Options,
}

/// What happens along the way.
pub enum Event<'a> {
    Progress {
        done: usize,
        total: usize,
        name: &'a str,
    },
    /// Something could not be converted. The rest goes on.
    Fault(Error),
}

/// Extracts a file, an archive or a folder into `out`, and returns how many files were written.
pub fn extract(
    path: &Path,
    out: &Path,
    options: Options,
    report: &mut dyn FnMut(Event),
) -> Result<usize> {
    let file = if path.is_dir() { None } else { Some(File::open(path)?) };
    let output = Output::new(path, out)?;
    let mut run =
        Run { options, output, report, progress: (0, 0), allowance: Allowance::default() };
    match file {
        None => run.folder(path),
        Some(file) => run.file(path, file)?,
    }
    run.output.finish()
}

/// A file that is not open yet, since an install can have more than may be open at once.
#[derive(Clone)]
enum Item<'a> {
    Loose(Found),
    Member(Member<'a>),
    Given(&'a [u8], File),
}

impl Item<'_> {
    fn name(&self) -> &[u8] {
        match self {
            Self::Loose(found) => &found.name,
            Self::Member(member) => member.name(),
            Self::Given(name, _) => name,
        }
    }

    fn size(&self) -> u64 {
        match self {
            Self::Loose(found) => found.size().unwrap_or(0),
            Self::Member(member) => member.size(),
            Self::Given(_, file) => file.len(),
        }
    }

    fn open(&self) -> Result<File> {
        match self {
            Self::Loose(found) => found.open(),
            Self::Member(member) => member.open(),
            Self::Given(_, file) => Ok(file.clone()),
        }
    }
}

/// A name's folder, with its final slash, and the rest.
fn split_folder(name: &[u8]) -> (&[u8], &[u8]) {
    name.split_at(name.iter().rposition(|byte| b"/\\".contains(byte)).map_or(0, |at| at + 1))
}

struct Run<'a> {
    options: Options,
    output: Output,
    report: &'a mut dyn FnMut(Event),
    /// Counts the outermost files only, so that the total never changes.
    progress: (usize, usize),
    allowance: Allowance,
}

impl Run<'_> {
    fn folder(&mut self, path: &Path) {
        let vfs = Vfs::folder(path);
        self.game(&vfs);
        let listing = vfs.files();
        listing.faults.into_iter().for_each(|fault| self.note(Err(fault)));
        let files = listing.files.into_iter().filter(|found| !self.output.holds(&found.name));
        self.items(Vec::from_iter(files.map(Item::Loose)), b"");
    }

    fn file(&mut self, path: &Path, file: File) -> Result<()> {
        let name = path.file_name().unwrap_or_default().as_encoded_bytes();
        let parent = path.parent().filter(|parent| *parent != Path::new(""));
        let folder = Vfs::folder(parent.unwrap_or(Path::new(".")));
        let beside = folder.list("").into_iter().filter_map(|entry| folder.find(entry.name));
        // An animation that is asked for by itself is written by itself.
        let beside = beside.filter(|_| !name::ends_with(name, ".ani"));
        let beside = Vec::from_iter(beside.map(Item::Loose));
        match convert::convert(&Item::Given(name, file.clone()), &Kit::new(&beside), self.options) {
            Converted::Quiz(srf) => {
                self.options.quiz.palette =
                    self.options.quiz.palette.or(palette::beside(&folder).transpose()?);
                self.quiz(&srf, b"");
            }
            Converted::Archive(_) => self.outermost(Archive::open_path(path)?),
            Converted::Video(video) => self.video(&video, b"")?,
            Converted::Unknown(_) => match Archive::open_path(path) {
                Ok(archive) => self.outermost(archive),
                // A VPK's chunk, for one: the error says what to open.
                Err(error) if Format::by_name(name).is_some() => return Err(error),
                Err(_) if self.options.raw => self.output.copy(name, &file)?,
                Err(_) => {
                    let cause = "not an archive, picture, sound, model, video or resource tree";
                    return Err(Error::unsupported(cause).within(path.display()));
                }
            },
            Converted::Failed(error, _) => return Err(error),
            other => self.store(&Item::Given(name, file), other, b""),
        }
        Ok(())
    }

    /// An archive that was named, which may be a whole game.
    fn outermost(&mut self, archive: Archive) {
        self.game(&archive.clone().into());
        self.archive(&archive, b"");
    }

    fn archive(&mut self, archive: &Archive, prefix: &[u8]) {
        archive.warnings().iter().for_each(|warning| self.note(Err(Error::invalid(warning))));
        self.items(Vec::from_iter(archive.members().map(Item::Member)), prefix);
    }

    /// Converts files folder by folder, since a model is put together from its neighbours.
    fn items(&mut self, mut items: Vec<Item>, prefix: &[u8]) {
        let outermost = prefix.is_empty();
        if outermost {
            self.progress = (0, items.len());
        }
        let folder = |item: &Item| split_folder(item.name()).0.to_ascii_lowercase();
        items.sort_by_cached_key(folder);
        for neighbours in items.chunk_by(|a, b| folder(a) == folder(b)) {
            let (kit, options) = (Kit::new(neighbours), self.options);
            for batch in neighbours.chunks(BATCH) {
                let converted = batch.par_iter().map(|item| convert::convert(item, &kit, options));
                for (item, converted) in batch.iter().zip(converted.collect::<Vec<_>>()) {
                    if self.output.has_failed() {
                        return;
                    } else if outermost {
                        self.allowance.earn(item.size());
                    } else if self.allowance.is_spent() {
                        return;
                    }
                    self.show(&[prefix, item.name()].concat());
                    self.store(item, converted, prefix);
                    self.progress.0 += usize::from(outermost);
                }
            }
        }
    }

    fn store(&mut self, item: &Item, converted: Converted, prefix: &[u8]) {
        let name = [prefix, item.name()].concat();
        let inside = [&name[..], b"/"].concat();
        match converted {
            Converted::Files(files) => {
                for (ending, bytes) in files {
                    let outcome =
                        self.output.write(&[stem(&name), ending.as_bytes()].concat(), &bytes);
                    self.note(outcome);
                }
            }
            Converted::Archive(file) => {
                let opened = match item {
                    Item::Loose(found) => found.open_archive(),
                    _ => Archive::open(file.clone()),
                };
                match self.allowance.enter(opened) {
                    Ok(archive) => self.archive(&archive, &inside),
                    Err(error) => self.store(item, Converted::Failed(error, Some(file)), prefix),
                }
            }
            Converted::Quiz(srf) => self.quiz(&srf, &inside),
            Converted::Video(video) => {
                let outcome = self.video(&video, &inside);
                self.note(outcome);
            }
            Converted::Kept(file) | Converted::Unknown(file) => {
                let outcome = self.output.copy(&name, &file);
                self.note(outcome);
            }
            // The stored bytes are better than nothing.
            Converted::Failed(error, file) => {
                self.note(Err(error));
                file.into_iter().for_each(|file| self.store(item, Converted::Kept(file), prefix));
            }
        }
    }

    /// If a folder is a game, adopts its encoding and writes the resources in its volumes. Of a quiz
    /// it adopts the palette too, and lists the questions.
    fn game(&mut self, folder: &Vfs) {
        self.options.code_page = self.options.code_page.or_else(|| declared_code_page(folder));
        resources::game(folder, self.options.raw, &mut |name, bytes| {
            self.show(name.as_bytes());
            let outcome = bytes.and_then(|bytes| self.output.write(name.as_bytes(), &bytes));
            self.note(outcome);
        });
        let Some(edition) = wayfarer_jack::detect(folder).filter(|_| !self.options.raw) else {
            return;
        };
        let library = wayfarer_jack::Library::open(folder, edition, 0);
        let palette = self.options.quiz.palette.or(library.palette);
        self.options.quiz = quiz::extract::Options { palette, charset: library.charset };
        let (json, faults) = quiz::extract::questions(&library);
        faults.into_iter().for_each(|fault| self.note(Err(fault)));
        let outcome = self.output.write(b"questions.json", &json);
        self.note(outcome);
    }

    fn quiz(&mut self, srf: &Srf, prefix: &[u8]) {
        quiz::extract::archive(srf, &self.options.quiz.clone(), &mut |name, bytes| {
            let name = [prefix, name.as_bytes()].concat();
            let outcome = bytes.and_then(|bytes| self.output.write(&name, &bytes));
            self.note(outcome);
        });
    }

    fn video(&mut self, video: &Video, prefix: &[u8]) -> Result<()> {
        for numbers in Vec::from_iter(0..video.frames()).chunks(BATCH) {
            let frames = numbers.iter().map(|&number| video.frame(number));
            let frames = frames.collect::<Result<Vec<_>>>()?;
            let files = frames.par_iter().map(|frame| frame.to_png(Alpha::Straight));
            for (number, png) in numbers.iter().zip(files.collect::<Vec<_>>()) {
                let name = [prefix, format!("{number:06}.png").as_bytes()].concat();
                if prefix.is_empty() {
                    self.progress = (*number as usize, video.frames() as usize);
                }
                self.show(&name);
                self.output.write(&name, &png?)?;
            }
        }
        if let Some(sound) = video.sound()? {
            self.output.write(&[prefix, b"audio.wav"].concat(), &wav(&sound)?)?;
        }
        video.fault().map_or(Ok(()), Err)
    }

    fn show(&mut self, name: &[u8]) {
        let (done, total) = self.progress;
        (self.report)(Event::Progress { done, total, name: &name::display(name) });
    }

    fn note(&mut self, outcome: Result<()>) {
        if let Err(error) = outcome {
            (self.report)(Event::Fault(error));
        }
    }
}

fn declared_code_page(game: &Vfs) -> Option<CodePage> {
    built::Description::read(&game.open(built::NAME).ok()??).ok()?.code_page()
}

/// A name without its extension.
fn stem(name: &[u8]) -> &[u8] {
    let (folder, own) = split_folder(name);
    let dot = own.iter().rposition(|&byte| byte == b'.').filter(|&at| at > 0);
    &name[..folder.len() + dot.unwrap_or(own.len())]
}
