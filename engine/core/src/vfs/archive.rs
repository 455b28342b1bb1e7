//! An archive of any format: a list of members, a way to find one, and a way to open it.

use super::directory::{Directory, Variants};
use super::format::{self, Contents, Format, Source};
use super::name::{self, Key};
use super::place::Place;
use super::{File, Vfs};
use crate::{Error, ErrorKind, Result, limits};
use std::path::Path;
use std::sync::Arc;

/// An open archive. Only its directory has been read. Clones share it.
#[derive(Clone)]
pub struct Archive(Arc<Inner>);

struct Inner {
    file: File,
    format: Format,
    names: Names,
    contents: Box<dyn Contents>,
}

/// The names that a format's reader has met. The value of each is its index among them all.
#[derive(Default)]
pub(super) struct Names {
    directory: Directory,
    count: u32,
    warnings: Vec<String>,
}

impl Names {
    const MOST_WARNINGS: usize = 20;

    pub fn reserve(&mut self, count: usize) -> Result<()> {
        self.directory.reserve(count)
    }

    /// Adds the next member. One whose name leaves the archive is counted, but cannot be reached.
    #[inline]
    pub fn push(&mut self, spelled: &[u8]) -> Result<()> {
        let index = self.count;
        self.count += 1;
        limits::ARCHIVE_MEMBERS.check(self.count)?;
        match name::key(spelled).and_then(|key| self.directory.push(spelled, key, index)) {
            Err(error) if error.kind() == ErrorKind::Invalid => {
                if self.warnings.len() < Self::MOST_WARNINGS {
                    self.warnings.push(format!("a member is skipped: {error}"));
                }
                Ok(())
            }
            other => other,
        }
    }
}

impl Archive {
    /// Opens a file as the format that its content shows, or else its name. For a VPK with chunk
    /// files or an NCF, use [`Self::open_path`] or [`Vfs::open_archive`], which see its siblings.
    pub fn open(file: File) -> Result<Self> {
        Self::open_source(Source { file, name: &[], beside: None, content: None })
    }

    /// Opens an archive on the host.
    pub fn open_path(path: &Path) -> Result<Self> {
        let name = path.file_name().unwrap_or_default().as_encoded_bytes();
        let beside = path.parent().map(Place::disk);
        Self::open_source(Source { file: File::open(path)?, name, beside, content: None })
    }

    /// Opens a file as one format, whatever it is called.
    pub fn open_as(file: File, format: Format) -> Result<Self> {
        Self::read(Source { file, name: &[], beside: None, content: None }, format)
    }

    pub(super) fn open_source(source: Source) -> Result<Self> {
        let format = format::identify(&source).map_err(|e| e.within(source.file.name()))?;
        Self::read(source, format)
    }

    fn read(source: Source, format: Format) -> Result<Self> {
        let file = source.file.clone();
        let mut names = Names::default();
        let contents = limits::ARCHIVE_NESTING
            .check(u64::from(file.depth()) + 1)
            .and_then(|()| format.read(source, &mut names))
            .map_err(|error| error.within(file.name()))?;
        Ok(Self::new(file, format, names, contents))
    }

    pub(super) fn memory<N: AsRef<[u8]>>(
        label: &str,
        files: impl IntoIterator<Item = (N, Vec<u8>)>,
    ) -> Result<Self> {
        let (mut names, mut contents) = (Names::default(), Vec::new());
        for (name, bytes) in files {
            names.push(name.as_ref())?;
            contents.push(File::from_bytes("", bytes));
        }
        let file = File::from_bytes(label, Vec::new());
        Ok(Self::new(file, Format::Memory, names, Box::new(contents)))
    }

    fn new(file: File, format: Format, mut names: Names, contents: Box<dyn Contents>) -> Self {
        let exact = matches!(format, Format::Xarc | Format::Srf);
        names.directory.index(if exact { Variants::Kept } else { Variants::Dropped });
        for warning in &mut names.warnings {
            *warning = format!("{}: {warning}", file.name());
            log::warn!("{}", crate::typed::for_terminal(warning));
        }
        Self(Arc::new(Inner { file, format, names, contents }))
    }

    /// The name for messages, with its own containers.
    pub fn name(&self) -> &str {
        self.0.file.name()
    }

    pub fn format(&self) -> Format {
        self.0.format
    }

    /// Members that were skipped for their names.
    pub fn warnings(&self) -> &[String] {
        &self.0.names.warnings
    }

    /// The members in directory order. Of equal names only the first is among them.
    pub fn members(&self) -> impl ExactSizeIterator<Item = Member<'_>> {
        (0..self.directory().len()).map(|index| self.member(index))
    }

    /// The first member of this name in any case. In an XARC or SRF an exact match comes first.
    pub fn find(&self, name: impl AsRef<[u8]>) -> Option<Member<'_>> {
        let key = Key::new(name.as_ref()).ok()?;
        Some(self.member(self.directory().find_request(&key)?))
    }

    /// Opens a member, if there is one of this name.
    pub fn open_member(&self, name: impl AsRef<[u8]>) -> Result<Option<File>> {
        self.find(name).map(Member::open).transpose()
    }

    /// Reads a member that must exist.
    pub fn read_member(&self, name: impl AsRef<[u8]>) -> Result<Vec<u8>> {
        let shown = || name::display(name.as_ref());
        let missing = || Error::not_found(format!("{}: no member `{}`", self.name(), shown()));
        self.open_member(&name)?.ok_or_else(missing)?.read_all()
    }

    /// Checks the checksums that cover more than one member.
    pub fn verify_directory(&self) -> Result<()> {
        self.0.contents.verify_directory().map_err(|error| error.within(self.name()))
    }

    pub(super) fn file(&self) -> &File {
        &self.0.file
    }

    pub(super) fn member(&self, index: usize) -> Member<'_> {
        Member { archive: self, index }
    }

    #[inline]
    pub(super) fn directory(&self) -> &Directory {
        &self.0.names.directory
    }
}

impl From<Archive> for Vfs {
    fn from(archive: Archive) -> Self {
        Self::archive(archive)
    }
}

impl std::fmt::Debug for Archive {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} ({} members)", self.name(), self.directory().len())
    }
}

/// One file of an [`Archive`].
#[derive(Clone, Copy, Debug)]
pub struct Member<'a> {
    archive: &'a Archive,
    index: usize,
}

impl<'a> Member<'a> {
    /// The name as stored.
    pub fn name(self) -> &'a [u8] {
        self.archive.directory().name(self.index)
    }

    /// The size when unpacked.
    pub fn size(self) -> u64 {
        self.archive.0.contents.size(self.stored_index())
    }

    /// A compressed member is unpacked now, once; of any other nothing is read yet.
    pub fn open(self) -> Result<File> {
        let Inner { file, contents, .. } = &*self.archive.0;
        let member = contents.open(self.stored_index()).map_err(|error| self.blame(error))?;
        Ok(member.member_of(file, &name::display(self.name())))
    }

    pub fn read(self) -> Result<Vec<u8>> {
        self.open()?.read_all()
    }

    /// Reads all of it and compares its checksums. Says whether the format has any.
    pub fn verify(self) -> Result<bool> {
        let file = self.open()?;
        self.archive.0.contents.verify(self.stored_index(), &file)
    }

    fn stored_index(self) -> usize {
        self.archive.directory().value(self.index)
    }

    fn blame(self, error: Error) -> Error {
        error.within(format_args!("{}:{}", self.archive.name(), name::display(self.name())))
    }
}
