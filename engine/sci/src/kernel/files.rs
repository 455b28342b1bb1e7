//! The calls that open, read and write files.

use super::disk::Writes;
use super::saving::{self, CATALOGUE_ENDING};
use super::{Args, Call, Step, in_language};
use crate::exceptions::Remedy;
use crate::vm::Value;
use std::sync::Arc;

const FAILED: i16 = -1;
/// The largest of its own files that a game can open.
const MAX_READ: u64 = 4 << 20;
const MAX_LISTED_NAME: usize = 12;
/// Some fan games steer an outside sound player through files here.
const OUTSIDE_PLAYER: &[u8] = b"sciaudio\\";
const PRINTER: &str = "prn";

pub fn file_io(call: &mut Call) -> Step {
    let args = call.args.skip(1);
    match call.args.signed(0) {
        0 => open(call, args),
        1 if args.signed(0) == FAILED => Step::Done,
        1 => Step::answer(call.services.disk.close(args.value(0))),
        2 => read_bytes(call, args),
        3 => write(call, args.value(0), &call.heap.bytes(args.value(1), args.unsigned(2).into())),
        4 => delete(call, &name(call, args.value(0))),
        5 => read_line(call, args),
        6 => write(call, args.value(0), &call.heap.string(args.value(1))),
        7 => seek(call, args),
        8 => {
            let mask = name(call, args.value(0));
            let names = call.services.disk.files().keys().rev();
            call.services.disk.listing = names.filter(|it| matches(&mask, it)).cloned().collect();
            list_next(call, args.value(1))
        }
        9 => list_next(call, args.value(0)),
        10 => Step::answer(contents(call, &name(call, args.value(0))).is_some()),
        operation @ (11 | 12) => {
            let (old, new) = (name(call, args.value(0)), name(call, args.value(1)));
            let copied = contents(call, &old).is_some_and(|it| call.services.disk.store(&new, it));
            if copied && operation == 11 && old != new {
                call.services.disk.delete(&old);
            }
            Step::answer(if copied { 0 } else { FAILED })
        }
        other => call.unknown(other),
    }
}

pub fn f_open(call: &mut Call) -> Step {
    open(call, call.args)
}

pub fn f_puts(call: &mut Call) -> Step {
    write(call, call.args.value(0), &call.heap.string(call.args.value(1)))
}

pub fn f_gets(call: &mut Call) -> Step {
    read_line(call, call.args)
}

pub fn f_close(call: &mut Call) -> Step {
    call.services.disk.close(call.args.value(0));
    Step::Done
}

/// A file's name without its drive and folders, in lower case.
fn name(call: &Call, path: Value) -> String {
    let path = in_language(call, &call.heap.string(path), None);
    let name = path.rsplit(|byte| b"\\/:".contains(byte)).next().unwrap_or_default();
    call.data.code_page.decode(name).to_ascii_lowercase()
}

fn contents(call: &Call, name: &str) -> Option<Arc<[u8]>> {
    if name.ends_with(CATALOGUE_ENDING) {
        return saving::catalogue_file(call).map(Arc::from);
    }
    let own = || {
        let file = call.data.resources.vfs().open(name).ok()??;
        Some(Some(file).filter(|file| file.len() <= MAX_READ)?.read_all().ok()?.into())
    };
    let supplied = || {
        call.data.library.exceptions.all().find_map(|remedy| match *remedy {
            Remedy::SupplyFile(wanted, bytes) if wanted == name => Some(bytes.into()),
            _ => None,
        })
    };
    call.services.disk.files().get(name).cloned().or_else(own).or_else(supplied)
}

fn open(call: &mut Call, args: Args) -> Step {
    const OPEN_OR_CREATE: i16 = 0;
    const CREATE: i16 = 2;
    let (name, mode) = (name(call, args.value(0)), args.signed_or(1, 1));
    let path = call.heap.string(args.value(0)).to_ascii_lowercase();
    let vanishes = path.starts_with(OUTSIDE_PLAYER) || saving::is_save_file(&name);
    let old = contents(call, &name);
    let disk = &mut call.services.disk;
    let writes = match mode {
        _ if name.is_empty() || name == PRINTER => None,
        CREATE | OPEN_OR_CREATE if vanishes => Some(Writes::Vanish),
        CREATE => disk.store(&name, Arc::default()).then_some(Writes::AtPosition),
        OPEN_OR_CREATE => {
            (old.is_some() || disk.store(&name, Arc::default())).then_some(Writes::AtEnd)
        }
        _ => old.map(|_| Writes::Fail),
    };
    let handle = writes.and_then(|writes| disk.open(name, writes));
    handle.map_or(Step::answer(FAILED), Step::answer)
}

/// An open file's bytes, and its position within them.
fn opened(call: &mut Call, handle: Value) -> Option<(Arc<[u8]>, usize)> {
    let file = call.services.disk.file(handle)?.clone();
    let bytes = contents(call, &file.name).unwrap_or_default();
    let position = bytes.len().min(file.position as usize);
    Some((bytes, position))
}

fn move_to(call: &mut Call, handle: Value, position: usize) {
    if let Some(file) = call.services.disk.file(handle) {
        file.position = position as u32;
    }
}

fn read_bytes(call: &mut Call, args: Args) -> Step {
    let (bytes, start) = opened(call, args.value(0)).unwrap_or_default();
    let end = bytes.len().min(start + usize::from(args.unsigned(2)));
    call.heap.set_bytes(args.value(1), &bytes[start..end]);
    move_to(call, args.value(0), end);
    Step::answer(end - start)
}

fn read_line(call: &mut Call, args: Args) -> Step {
    let (buffer, handle) = (args.value(0), args.value(2));
    let (bytes, start) = opened(call, handle).unwrap_or_default();
    let rest = &bytes[start..];
    let most = usize::from(args.unsigned(1).saturating_sub(1));
    let length = rest.iter().take(most).take_while(|byte| !b"\r\n".contains(byte)).count();
    let ending = match rest[length..] {
        _ if length == most => 0,
        [b'\r', b'\n', ..] => 2,
        [] => 0,
        _ => 1,
    };
    call.heap.set_string(buffer, &rest[..length]);
    move_to(call, handle, start + length + ending);
    Step::Answer(if rest.is_empty() { Value::NULL } else { buffer })
}

fn write(call: &mut Call, handle: Value, new: &[u8]) -> Step {
    call.services.sound.conductor.overhear(new);
    let Some(file) = call.services.disk.file(handle).cloned() else { return Step::answer(0) };
    let (old, position) = opened(call, handle).unwrap_or_default();
    let start = match file.writes {
        Writes::Fail => return Step::answer(0),
        Writes::Vanish => return Step::answer(new.len()),
        Writes::AtPosition => position,
        Writes::AtEnd => old.len(),
    };
    let end = start + new.len();
    let bytes = [&old[..start], new, old.get(end..).unwrap_or_default()].concat();
    if !call.services.disk.store(&file.name, bytes.into()) {
        return Step::answer(0);
    }
    if file.writes == Writes::AtPosition {
        move_to(call, handle, end);
    }
    Step::answer(new.len())
}

fn seek(call: &mut Call, args: Args) -> Step {
    let Some((bytes, position)) = opened(call, args.value(0)) else { return Step::answer(FAILED) };
    let origin = match args.signed(2) {
        1 => position,
        2 => bytes.len(),
        _ => 0,
    };
    let position = origin.saturating_add_signed(args.signed(1).into()).min(bytes.len());
    move_to(call, args.value(0), position);
    Step::answer(true)
}

fn delete(call: &mut Call, name: &str) -> Step {
    match saving::number_of_file(name) {
        Some(number) => saving::delete(call, number),
        None => Step::answer(call.services.disk.delete(name)),
    }
}

fn list_next(call: &mut Call, buffer: Value) -> Step {
    let Some(name) = call.services.disk.listing.pop() else { return Step::answer(0) };
    let mut name = call.data.code_page.encode_lossy(&name);
    name.truncate(MAX_LISTED_NAME);
    call.heap.set_string(buffer, &name);
    Step::Answer(buffer)
}

/// Whether a name fits a mask, in which `?` stands for one character and `*` for any number.
fn matches(mask: &str, name: &str) -> bool {
    let name: Vec<_> = name.chars().collect();
    // For each length, whether that much of the name fits the mask so far.
    let mut fits = vec![false; name.len() + 1];
    fits[0] = true;
    for wanted in mask.chars() {
        if wanted == '*' {
            let shortest = fits.iter().position(|&fits| fits).unwrap_or(fits.len());
            fits[shortest..].fill(true);
        } else {
            let longer =
                name.iter().zip(&fits).map(|(&c, &fits)| fits && (wanted == '?' || wanted == c));
            fits = [false].into_iter().chain(longer).collect();
        }
    }
    mask == "*.*" || fits[name.len()]
}

#[test]
fn masks_match_as_on_dos() {
    assert!(matches("*.*", "hero") && matches("*.sav", "a.b.sav") && matches("gl?ry*", "glory"));
    assert!(!matches("*.sav", "a.save") && !matches("?", "") && !matches("a*b", "ba"));
}
