//! Folders in memory for the recognisers' tests, behind a file layer that counts.

use super::{Candidate, Engine, Files, Folder, mac};
use crate::Result;
use crate::game::Report;
use crate::vfs::{Entry, File, Vfs};
use std::cell::RefCell;

thread_local! {
    /// A digest of each input that MD5 was run on.
    pub static HASHED: RefCell<Vec<u64>> = const { RefCell::new(Vec::new()) };
}

pub type Contents = Vec<(String, Vec<u8>)>;

pub fn contents(files: &[(&str, &[u8])]) -> Contents {
    files.iter().map(|(name, bytes)| (name.to_string(), bytes.to_vec())).collect()
}

pub struct Counting {
    vfs: Vfs,
    pub listed: RefCell<Vec<Vec<u8>>>,
    pub opened: RefCell<Vec<Vec<u8>>>,
}

impl Counting {
    pub fn new(files: &Contents) -> Self {
        HASHED.take();
        let vfs = Vfs::memory("game", files.clone()).unwrap();
        Self { vfs, listed: RefCell::default(), opened: RefCell::default() }
    }

    pub fn assert_nothing_twice(&self) {
        for log in [&self.listed, &self.opened] {
            let mut names: Vec<_> = log.borrow().iter().map(|it| it.to_ascii_lowercase()).collect();
            names.sort();
            let twice = names.windows(2).find(|pair| pair[0] == pair[1]);
            assert_eq!(twice.map(|pair| String::from_utf8_lossy(&pair[0])), None);
        }
    }
}

impl Files for Counting {
    fn vfs(&self) -> &Vfs {
        &self.vfs
    }

    fn entries(&self, folder: &[u8]) -> Vec<Entry> {
        self.listed.borrow_mut().push(folder.into());
        self.vfs.list(folder)
    }

    fn file(&self, name: &[u8]) -> Result<File> {
        self.opened.borrow_mut().push(name.into());
        self.vfs.require(name)
    }
}

/// One engine's candidates and notes. Every use also proves that no file was opened twice.
pub fn examine(engine: &dyn Engine, files: &Contents) -> (Vec<Candidate>, Vec<String>) {
    let (files, mut found) = (Counting::new(files), Vec::new());
    let folder = Folder::new(&files);
    if folder.list("").iter().any(|item| engine.knows(&item.key)) {
        engine.detect(&folder, &mut found);
    }
    files.assert_nothing_twice();
    (found, folder.into_notes())
}

/// What `identify` finds, behind the counting layer.
pub fn found_by<T>(files: &Contents, identify: impl Fn(&Folder) -> T) -> T {
    let files = Counting::new(files);
    let found = identify(&Folder::new(&files));
    files.assert_nothing_twice();
    found
}

/// What `check` says of a candidate.
pub fn report(game: &Candidate, files: &Contents) -> Report {
    found_by(files, |folder| {
        let mut report = Report::default();
        game.release.check(folder, &mut report);
        report
    })
}

pub fn mac_binary(data: &[u8], resource: &[u8]) -> Vec<u8> {
    let mut file = vec![0; 128];
    file[1..3].copy_from_slice(b"\x01A");
    file[83..87].copy_from_slice(&(data.len() as u32).to_be_bytes());
    file[87..91].copy_from_slice(&(resource.len() as u32).to_be_bytes());
    let crc = mac::crc16(&file[..124]);
    file[124..126].copy_from_slice(&crc.to_be_bytes());
    file.extend(data);
    file.resize(file.len().next_multiple_of(128), 0);
    [&file, resource].concat()
}

/// Copies of a folder, each with one file cut short or a few of its bytes changed.
pub fn mutations(files: &Contents, count: u64) -> impl Iterator<Item = Contents> {
    (0..count).map(move |seed| {
        let pick = |salt, limit: usize| crate::hash::mix(seed, salt << 32) as usize % limit.max(1);
        let mut files = files.clone();
        let chosen = pick(1, files.len());
        let bytes = &mut files[chosen].1;
        if pick(2, 4) == 0 || bytes.is_empty() {
            bytes.truncate(pick(3, bytes.len()));
        } else {
            for salt in 4..5 + pick(3, 3) as u64 {
                let at = pick(salt, bytes.len());
                bytes[at] = [0, 0xff, pick(salt + 8, 256) as u8][pick(salt + 16, 3)];
            }
        }
        files
    })
}
