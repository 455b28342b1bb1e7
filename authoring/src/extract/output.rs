//! The folder that is being filled, which never writes over what is being read.

use std::io::Write;
use std::path::{Path, PathBuf};
use wayfarer_core::vfs::{File, OutputFolder};
use wayfarer_core::{Error, ErrorKind, Result};

pub struct Output {
    folder: OutputFolder,
    source: PathBuf,
    /// Where the output lies within the source folder, if it does.
    within_source: Option<Vec<u8>>,
    written: usize,
    /// Why writing has stopped. A full disk would otherwise fail every file that is left.
    failure: Option<Error>,
}

impl Output {
    pub fn new(source: &Path, root: &Path) -> Result<Self> {
        std::fs::create_dir_all(root).map_err(|cause| Error::io(root, &cause))?;
        let real = |path: &Path| path.canonicalize().map_err(|cause| Error::io(path, &cause));
        let (source, real_root) = (real(source)?, real(root)?);
        if source == real_root {
            let cause = "this is the folder to be read; extract into another";
            return Err(Error::invalid(cause).within(root.display()));
        }
        let within_source = real_root.strip_prefix(&source).ok().map(|path| {
            Vec::from_iter(path.iter().map(|part| [part.as_encoded_bytes(), b"/"].concat()))
                .concat()
        });
        Ok(Self {
            folder: OutputFolder::new(&real_root),
            source,
            within_source,
            written: 0,
            failure: None,
        })
    }

    /// Whether a name in the source folder is the output of an earlier run.
    pub fn holds(&self, name: &[u8]) -> bool {
        self.within_source.as_ref().is_some_and(|folder| name.starts_with(folder))
    }

    /// How many files were written, unless one could not be.
    pub fn finish(self) -> Result<usize> {
        self.failure.map_or(Ok(self.written), Err)
    }

    pub fn has_failed(&self) -> bool {
        self.failure.is_some()
    }

    pub fn write(&mut self, name: &[u8], bytes: &[u8]) -> Result<()> {
        self.create(name, |append| append(bytes))
    }

    pub fn copy(&mut self, name: &[u8], file: &File) -> Result<()> {
        self.create(name, |append| file.for_blocks(1 << 20, append))
    }

    fn create(
        &mut self,
        name: &[u8],
        fill: impl FnOnce(&mut dyn FnMut(&[u8]) -> Result<()>) -> Result<()>,
    ) -> Result<()> {
        if self.has_failed() {
            return Ok(());
        }
        let path = match self.folder.claim(name) {
            Err(error) if error.kind() == ErrorKind::Io => {
                self.failure = Some(error);
                return Ok(());
            }
            claimed => claimed?,
        };
        if self.within_source.is_none() && path.starts_with(&self.source) {
            return Err(Error::invalid("will not write over what is read").within(path.display()));
        }
        let failure = &mut self.failure;
        let mut fail = |cause| failure.insert(Error::io(&path, &cause)).clone();
        let filled = (std::fs::File::create(&path).map_err(&mut fail))
            .and_then(|mut file| fill(&mut |bytes| file.write_all(bytes).map_err(&mut fail)));
        self.written += usize::from(filled.is_ok());
        if self.has_failed() { Ok(()) } else { filled }
    }
}
