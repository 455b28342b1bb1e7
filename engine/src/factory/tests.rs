//! The pass over a folder, with all engines, behind a file layer that counts.

use super::examine::{Occasion, examine};
use super::*;
use wayfarer_core::detection::testing::{Counting, HASHED, contents};
use wayfarer_core::vfs::Xarc;

fn examined(files: &Counting) -> Findings {
    examine("game".as_ref(), Folder::new(files), Occasion::Passing)
}

fn sorted(log: &[Vec<u8>]) -> Vec<String> {
    let mut names: Vec<_> = log.iter().map(|it| String::from_utf8_lossy(it).into_owned()).collect();
    names.sort();
    names
}

#[test]
fn only_known_names_are_opened_and_each_is_opened_and_hashed_once() {
    let root = Xarc::new([("x.xrc", vec![0; 9])]).to_bytes().unwrap();
    let known = [
        // Seven games use this name, and three the next.
        ("00.LFL", &b"\xff\xfe"[..]),
        ("000.lfl", b"\0\0\0\0RN"),
        ("chapters.ini", b"chapters"),
        // Script 0 is at the start of volume 1.
        ("resource.001", b"\0\x10\x06\0\x02\0\0\0\0\0"),
        ("resource.map", b"\0\x10\0\0\0\x04\xff\xff\xff\xff\xff\xff"),
        ("tentacle.000", b";'($"),
        ("x.xarc", &root),
    ];
    let others = ["58.LFL", "disk02.lec", "scummc6.000", "resource.002", "game.exe", "art/00.LFL"];
    let files = Counting::new(&contents(&[&known[..], &others.map(|it| (it, &b"x"[..]))].concat()));
    let mut ids: Vec<_> = examined(&files).candidates.iter().map(|it| it.qualified_id()).collect();
    ids.dedup();
    assert_eq!(ids, ["sci:sci", "scumm:monkey", "scumm:tentacle", "scumm:zak", "stark:tlj"]);

    assert_eq!(sorted(&files.listed.borrow()), [""]);
    assert_eq!(sorted(&files.opened.borrow()), known.map(|(name, _)| name));
    let (mut hashed, mut each) =
        (HASHED.take(), known.map(|(_, it)| wayfarer_core::hash::of_bytes(it)));
    hashed.sort_unstable();
    each.sort_unstable();
    assert_eq!(hashed, each);
}

#[test]
fn a_folder_without_known_names_costs_one_listing() {
    let names = ["a.000", "b.he0", "data.bin", "readme.txt", "sub/resource.map"];
    let files = Counting::new(&contents(&names.map(|name| (name, &b";'($"[..]))));
    let findings = examined(&files);
    assert!(findings.candidates.is_empty() && findings.notes.is_empty());
    assert_eq!((files.listed.borrow().len(), files.opened.borrow().len()), (1, 0));
    assert!(HASHED.take().is_empty());
}

#[test]
fn a_cds_version_suffix_is_a_near_miss() {
    let notes = examined(&Counting::new(&contents(&[("MONKEY.000;1", b";'($")]))).notes;
    assert!(notes[0].starts_with("MONKEY.000;1 still has the `;1` of a CD"), "{notes:?}");
}

#[test]
fn no_two_engines_share_a_name_or_an_id() {
    let mut ids: Vec<_> = ENGINES.iter().flat_map(|it| it.games()).map(|(id, _)| id).collect();
    let count = ids.len();
    ids.sort_unstable();
    ids.dedup();
    assert_eq!(ids.len(), count);
    assert!(ENGINES.is_sorted_by(|a, b| a.name() < b.name()));
}
