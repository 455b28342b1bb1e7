//! What `check` says that a copy lacks.

use super::*;

/// An index of version 4, or of version 3 with 256 colours.
pub fn small_index(disks: &[u8]) -> Vec<u8> {
    let mut index = Writer::default();
    index.u32(7).bytes(b"RN\0").u32(8 + 5 * disks.len() as u32).bytes(b"0R");
    index.u16(disks.len() as u16);
    disks.iter().for_each(|&disk| _ = index.u8(disk).u32(0));
    index.0
}

/// Two objects; six rooms; a costume in room 1, scripts in room 3 and nowhere, a sound in room 4.
pub fn bundle(object_bytes: usize) -> Vec<u8> {
    let mut index = Writer::default();
    index.u16(0x100).u16(2).bytes(&vec![9; 2 * object_bytes]).u8(6).bytes(&[b'1'; 18]);
    index.bytes(&[1, 1, 9, 0]).bytes(&[2, 3, 5, 9, 0, 0xff, 0xff]).bytes(&[1, 4, 9, 0]);
    decoded(index.0, 0xff)
}

/// The faults of the first candidate, with a byte in each of the files `beside`.
fn faults(name: &str, bytes: &[u8], beside: &[&str]) -> String {
    let mut files = contents(&[(name, bytes)]);
    files.extend(beside.iter().map(|name| (name.to_string(), vec![0])));
    testing::report(&testing::examine(&Recogniser, &files).0[0], &files).faults.join(", ")
}

#[test]
fn disks_are_named_once_each() {
    let floppies = index(0x69, 26, &[0, 1, 3, 0, 3, 2]);
    let (one, all) = (["MONKEY2.002"], ["monkey2.001", "monkey2.002", "monkey2.003.bin"]);
    assert_eq!(
        faults("monkey2.000", &floppies, &one),
        "monkey2.001 is missing, monkey2.003 is missing"
    );
    assert_eq!(faults("monkey2.000", &floppies, &all), "");
    assert_eq!(
        faults("comi.la0", &index(0, 176, &[0, 1, 2]), &["comi.la1"]),
        "comi.la2 is missing"
    );
    let v4 = small_index(&[0, 1, 2, 4]);
    assert_eq!(faults("000.lfl", &v4, &["disk01.lec", "disk02.lec"]), "disk04.lec is missing");
}

#[test]
fn rooms_are_named() {
    let small = &small_index(&[0, 1, 0, 1])[7..];
    assert_eq!(faults("00.lfl", small, &["93.lfl", "01.lfl"]), "03.LFL is missing");
    assert_eq!(faults("00.lfl", &bundle(1), &["03.lfl"]), "01.LFL is missing, 04.LFL is missing");
    let mac = ["Rooms 1/01.lfl", "Rooms 2/03.lfl", "Rooms 3/86.lfl"];
    assert_eq!(faults("Rooms 1/00.lfl", &bundle(4), &mac), "04.LFL is missing");
}

#[test]
fn a_demo_may_lack_rooms_of_the_whole_game() {
    let mut v1 = [vec![0xce, 0xf5], vec![0xff; 1970]].concat();
    let costumes = 2 + 800 + 3 * 55;
    for (costume, room) in [(0, 7), (34, 44)] {
        (v1[costumes + costume], v1[costumes + 35 + 2 * costume]) = (!room, 1);
    }
    assert_eq!(faults("00.lfl", &v1, &["07.lfl"]), "44.LFL is missing");
    assert_eq!(faults("00.man", &v1, &["07.man"]), "");
    assert_eq!(faults("00.man", &v1, &[]), "07.MAN is missing, 44.MAN is missing");
}

#[test]
fn humongous_files_are_named() {
    let index = index(0x69, 52, &[0, 1, 2, 0]);
    assert_eq!(faults("freddi.he0", &index, &[]), "freddi.he1 is missing");
    assert_eq!(faults("freddi4.he0", &index, &["FREDDI4.(A)"]), "freddi4.(b) is missing");
}

#[test]
fn a_container_is_checked_inside() {
    let members = [("dig.la0", &index(0, 138, &[0, 1, 2])[..]), ("dig.la1", b"")];
    let found = faults("The Dig Data", &container(&members), &["dig.la2"]);
    assert_eq!(found, "dig.la1 is empty, dig.la2 is missing");
}

#[test]
fn disk_2_must_be_there_and_be_disk_2() {
    let first = disk(0, [0x31, 0x0a]);
    assert_eq!(faults("zak1.d64", &first, &[]), "zak2.d64 is missing");
    assert_eq!(faults("zak1.d64", &first, &["ZAK2.D64"]), "ZAK2.D64 does not begin like disk 2");
    assert_eq!(faults("maniacdemo.d64", &first, &[]), "");
    for (first, name, second) in [
        (first, "maniac1.d64", disk(0, [0x32, 1])),
        (disk(142_080, [0x31, 0x0a]), "maniac1.dsk", disk(143_104, [0x32, 0])),
    ] {
        let files = contents(&[(name, &first), (&name.replace('1', "2"), &second)]);
        let game = &testing::examine(&Recogniser, &files).0[0];
        assert!(game.notes.is_empty() && testing::report(game, &files).faults.is_empty());
    }
}

#[test]
fn a_cut_index_is_a_fault_of_that_file() {
    let found = faults("tentacle.000", &index(0x69, 38, &[0, 1])[..50], &[]);
    assert_eq!(found, "game:tentacle.000: there is no DROO block");
}
