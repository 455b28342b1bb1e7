//! A folder under examination. It lists each subfolder, and opens and hashes each file, at most
//! once, whichever engines ask.

use super::Fingerprint;
use crate::Result;
use crate::hash::Table;
use crate::text::CodePage;
use crate::vfs::{Entry, File, Vfs, name};
use md5::{Digest, Md5};
use std::cell::RefCell;
use std::fmt::Display;
use std::sync::{Arc, OnceLock};

/// Where a [`Folder`] gets its files. Tests put a layer that counts in place of the plain one.
pub trait Files {
    fn vfs(&self) -> &Vfs;

    fn entries(&self, folder: &[u8]) -> Vec<Entry> {
        self.vfs().list(folder)
    }

    fn file(&self, name: &[u8]) -> Result<File> {
        self.vfs().require(name)
    }
}

impl Files for Vfs {
    fn vfs(&self) -> &Vfs {
        self
    }
}

pub struct Folder<'a> {
    files: &'a dyn Files,
    /// By the key of the subfolder.
    listings: RefCell<Table<String, Arc<[Arc<Item>]>>>,
    notes: RefCell<Vec<String>>,
}

/// A file or subfolder.
pub struct Item {
    /// Its own name in lower case. A subfolder's ends with a slash.
    pub key: String,
    /// From the examined folder, as spelled there.
    path: Vec<u8>,
    size: OnceLock<Option<u64>>,
    file: OnceLock<Option<File>>,
    sample: OnceLock<Option<Sample>>,
}

/// The start of a file, and its checksum.
pub struct Sample {
    pub bytes: Vec<u8>,
    pub md5: String,
}

impl Sample {
    pub fn new(bytes: Vec<u8>) -> Self {
        Self { md5: md5(&bytes), bytes }
    }
}

impl Item {
    /// Its path for messages.
    pub fn name(&self) -> String {
        name::display(&self.path).into()
    }

    /// Its path in the form that [`Folder::find`] and [`Folder::list`] take.
    pub fn full_key(&self) -> String {
        key(&self.path)
    }
}

impl<'a> Folder<'a> {
    pub fn new(files: &'a dyn Files) -> Self {
        Self { files, listings: RefCell::default(), notes: RefCell::default() }
    }

    pub fn vfs(&self) -> &Vfs {
        self.files.vfs()
    }

    /// What a subfolder holds, in order of key. `""` is the folder itself.
    pub fn list(&self, folder: &str) -> Arc<[Arc<Item>]> {
        if let Some(listing) = self.listings.borrow().get(folder) {
            return listing.clone();
        }
        let path = match folder {
            "" => Vec::new(),
            _ => match self.find(&format!("{folder}/")) {
                Some(item) => [&item.path, &b"/"[..]].concat(),
                None => return [].into(),
            },
        };
        let item = |entry: Entry| Item {
            key: key(&entry.name) + if entry.is_folder { "/" } else { "" },
            path: [&path[..], &entry.name].concat(),
            size: OnceLock::new(),
            file: OnceLock::new(),
            sample: OnceLock::new(),
        };
        let mut items: Vec<_> =
            self.files.entries(&path).into_iter().map(item).map(Arc::new).collect();
        items.sort_by(|a, b| a.key.cmp(&b.key));
        items.dedup_by(|a, b| a.key == b.key);
        self.listings.borrow_mut().entry(folder.into()).or_insert(items.into()).clone()
    }

    /// The file at a path in any case, or the subfolder if the path ends with a slash.
    pub fn find(&self, path: &str) -> Option<Arc<Item>> {
        let path = key(path.as_bytes());
        let slash = path.strip_suffix('/').unwrap_or(&path).rfind('/');
        let (folder, own) = slash.map_or(("", &path[..]), |at| (&path[..at], &path[at + 1..]));
        let items = self.list(folder);
        items.binary_search_by(|item| item.key.as_str().cmp(own)).ok().map(|at| items[at].clone())
    }

    /// As [`Self::find`], from a subfolder.
    pub fn find_in(&self, folder: &str, path: &str) -> Option<Arc<Item>> {
        if folder.is_empty() { self.find(path) } else { self.find(&format!("{folder}/{path}")) }
    }

    pub fn has(&self, path: &str) -> bool {
        self.find(path).is_some()
    }

    /// Opens nothing.
    pub fn size(&self, item: &Item) -> Option<u64> {
        *item.size.get_or_init(|| match item.file.get() {
            Some(file) => file.as_ref().map(File::len),
            None => self.or_note(self.vfs().find(&item.path)?.size()),
        })
    }

    /// A failure leaves a note.
    pub fn open<'b>(&self, item: &'b Item) -> Option<&'b File> {
        item.file.get_or_init(|| self.or_note(self.files.file(&item.path))).as_ref()
    }

    /// The first `most` bytes. No two engines know one name, so a file is sampled at one length.
    pub fn sample<'b>(&self, item: &'b Item, most: u64) -> Option<&'b Sample> {
        let read = || self.or_note(self.open(item)?.head(most)).map(Sample::new);
        item.sample.get_or_init(read).as_ref()
    }

    /// Its name and size, with its checksum if it has been sampled.
    pub fn fingerprint(&self, item: &Item) -> Fingerprint {
        let md5 = item.sample.get().and_then(|sample| Some(sample.as_ref()?.md5.clone()));
        Fingerprint { name: item.name(), size: self.size(item).unwrap_or(0), md5 }
    }

    /// Records a near miss, or a file that could not be read.
    pub fn note(&self, note: impl Display) {
        let (note, mut notes) = (note.to_string(), self.notes.borrow_mut());
        if !notes.contains(&note) {
            notes.push(note);
        }
    }

    pub fn or_note<T>(&self, result: Result<T>) -> Option<T> {
        result.map_err(|error| self.note(error)).ok()
    }

    pub fn into_notes(self) -> Vec<String> {
        self.notes.into_inner()
    }
}

/// The form in which names compare. A name that is not UTF-8 is taken for Windows-1252.
fn key(name: &[u8]) -> String {
    match std::str::from_utf8(name) {
        Ok(text) if text.is_ascii() => text.to_ascii_lowercase(),
        // macOS stores the tables' one accented letter as two characters.
        Ok(text) => text.to_lowercase().replace("o\u{308}", "ö"),
        Err(_) => CodePage::Windows1252.decode(name).to_lowercase(),
    }
}

/// In lower-case hexadecimal.
pub fn md5(bytes: &[u8]) -> String {
    #[cfg(feature = "testing")]
    super::testing::HASHED.with_borrow_mut(|hashed| hashed.push(crate::hash::of_bytes(bytes)));
    format!("{:032x}", u128::from_be_bytes(Md5::digest(bytes).into()))
}
