//! The disk that a game sees: one flat folder of the files that it has written, over its own
//! folder, which it can only read. It never reaches the host's file system.

use super::{Call, Step};
use crate::vm::Value;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use wayfarer_core::game::{Request, WrittenFiles};
use wayfarer_core::saves;

const MAX_OPEN: u16 = 32;
const FOLDER: &[u8] = b"C:\\";
const DEVICE: &[u8] = b"C:";
const SAVE_FOLDER_SIZE: usize = 256;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Disk {
    written: Arc<WrittenFiles>,
    /// The names whose files the host has yet to be told of.
    changed: BTreeSet<String>,
    open: BTreeMap<u16, OpenFile>,
    /// The names that a listing has yet to give, last first.
    pub(super) listing: Vec<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct OpenFile {
    pub name: String,
    pub position: u32,
    pub writes: Writes,
}

/// What becomes of what is written to an open file.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) enum Writes {
    Fail,
    Vanish,
    AtPosition,
    AtEnd,
}

impl Disk {
    pub fn files(&self) -> &WrittenFiles {
        &self.written
    }

    /// Takes the files as the host has them.
    pub fn set_files(&mut self, files: Arc<WrittenFiles>) {
        self.written = files;
    }

    /// Asks the host to make the changes since the last call last.
    pub fn flush(&mut self, requests: &mut Vec<Request>) {
        while let Some(name) = self.changed.pop_first() {
            requests.push(match self.written.get(&name) {
                Some(bytes) => Request::WriteFile { name, bytes: bytes.to_vec() },
                None => Request::DeleteFile { name },
            });
        }
    }

    /// Makes or replaces a file, unless that passes the host's limits.
    pub(super) fn store(&mut self, name: &str, bytes: Arc<[u8]>) -> bool {
        let fits = saves::check_written(&self.written, name, &bytes).is_ok();
        if fits {
            Arc::make_mut(&mut self.written).insert(name.to_owned(), bytes);
            self.changed.insert(name.to_owned());
        }
        fits
    }

    pub(super) fn delete(&mut self, name: &str) -> bool {
        let existed = Arc::make_mut(&mut self.written).remove(name).is_some();
        if existed {
            self.changed.insert(name.to_owned());
        }
        existed
    }

    /// Gives a file the lowest free handle.
    pub(super) fn open(&mut self, name: String, writes: Writes) -> Option<u16> {
        let handle = (1..=MAX_OPEN).find(|handle| !self.open.contains_key(handle))?;
        self.open.insert(handle, OpenFile { name, position: 0, writes });
        Some(handle)
    }

    pub(super) fn file(&mut self, handle: Value) -> Option<&mut OpenFile> {
        self.open.get_mut(&handle.unsigned())
    }

    pub(super) fn close(&mut self, handle: Value) -> bool {
        self.open.remove(&handle.unsigned()).is_some()
    }

    pub(super) fn close_all(&mut self) {
        self.open.clear();
        self.listing.clear();
    }
}

fn answer_in(call: &mut Call, buffer: Value, text: &[u8]) -> Step {
    call.heap.set_string(buffer, text);
    Step::Answer(buffer)
}

pub fn get_cwd(call: &mut Call) -> Step {
    answer_in(call, call.args.value(0), FOLDER)
}

/// Scripts may edit the name, which is never consulted.
pub fn get_save_dir(call: &mut Call) -> Step {
    if call.services.save_folder.is_null() {
        call.services.save_folder = call.heap.allocate(SAVE_FOLDER_SIZE);
        call.heap.set_string(call.services.save_folder, FOLDER);
    }
    Step::Answer(call.services.save_folder)
}

pub fn valid_path(_: &mut Call) -> Step {
    Step::answer(true)
}

pub fn check_free_space(call: &mut Call) -> Step {
    match call.args.signed_or(1, 2) {
        // The size of a save, the free kibibytes, and whether there is room.
        0 => Step::answer(0),
        1 => Step::answer(i16::MAX),
        2 => Step::answer(true),
        other => call.unknown(other),
    }
}

/// There is one hard disk, so no game asks for another.
pub fn device_info(call: &mut Call) -> Step {
    let args = call.args;
    let string = |index| call.heap.string(args.value(index));
    match args.signed(0) {
        // The fans' template leaves out the operation.
        _ if args.value(0).is_pointer() => write_device(call, 0),
        0 => write_device(call, 2),
        1 => write_device(call, 1),
        2 => Step::answer(string(1).eq_ignore_ascii_case(&string(2))),
        3 | 5 => Step::answer(false),
        4 => Step::Done,
        6 => Step::answer(true),
        7 => answer_in(call, args.value(1), &[&string(2), &b"sg.dir"[..]].concat()),
        8 => {
            let ending = format!("sg.{:03}", args.unsigned(3));
            answer_in(call, args.value(1), &[&string(2), ending.as_bytes()].concat())
        }
        other => call.unknown(other),
    }
}

fn write_device(call: &mut Call, index: usize) -> Step {
    call.heap.set_string(call.args.value(index), DEVICE);
    Step::Done
}
