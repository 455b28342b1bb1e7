//! The files by which SCUMM and SCI games are identified.

use crate::target;
use wayfarer_core::bytes::{Reader, Writer};
use wayfarer_core::detection::{Engine, Folder, mac};
use wayfarer_core::vfs::Vfs;
use wayfarer_core::{Error, Result};

/// One name for each way of reading a file. The input is in all of them at once.
const SCUMM_NAMES: [&str; 8] = [
    "00.lfl",
    "000.lfl",
    "monkey2.000",
    "comi.la0",
    "freddi.he0",
    "freddi4.he0",
    "The Dig Data",
    "maniacdemo.d64",
];
const INDEX: &[u8] = b"RNAM\0\0\0\x09\0DROO\0\0\0\x0e\x02\0\0\0\0\x01DISK\0\0\0\x0c\x02\0\0\x01";

target!(scumm, indexes(), |bytes| {
    let files = SCUMM_NAMES.map(|name| (name, bytes.to_vec()));
    identify(&wayfarer_scumm::Recogniser, &Vfs::memory("input", files)?)
});
// A map with its length before it, and then a volume.
target!(sci, maps_and_volumes(), |bytes| {
    let mut from = Reader::new(bytes);
    let (map, volume) = (from.str16("map")?, from.rest());
    let files = [("resource.map", map), ("resource.000", volume), ("data1.rsrc", volume)];
    let vfs = Vfs::memory("input", files.map(|(name, bytes)| (name, bytes.to_vec())))?;
    identify(&wayfarer_sci::Recogniser, &vfs)
});
// The MacBinary checksum is fixed, since it would turn most mutations away.
target!(forks, wrapped_forks(), |bytes| {
    let mut fixed = bytes.to_vec();
    if let Some(header) = fixed.get_mut(..126) {
        let crc = mac::crc16(&header[..124]);
        header[124..].copy_from_slice(&crc.to_be_bytes());
    }
    let vfs = Vfs::memory("input", [("Data1.bin", fixed), ("._Data1", bytes.to_vec())])?;
    let _ = identify(&wayfarer_sci::Recogniser, &vfs);
    let fork = mac::resource_fork(&Folder::new(&vfs), "Data1");
    fork.ok_or_else(|| Error::not_found("no fork"))?.read_all().map(drop)
});

fn identify(engine: &dyn Engine, vfs: &Vfs) -> Result<()> {
    let (folder, mut found) = (Folder::new(vfs), Vec::new());
    engine.detect(&folder, &mut found);
    found.iter().for_each(|game| game.release.check(&folder, &mut Default::default()));
    found.first().map(drop).ok_or_else(|| Error::not_found("no game"))
}

fn indexes() -> [Vec<u8>; 7] {
    let mut container = Writer::default();
    container.u32_be(8).u32_be(40).u32_be(48).u32_be(INDEX.len() as u32);
    container.bytes(b"dig.la0").bytes(&[0; 25]).bytes(INDEX);
    [
        INDEX.into(),
        INDEX.iter().map(|byte| byte ^ 0x69).collect(),
        container.0,
        b"\x12\0\0\x000R\x02\0\0\0\0\0\0\x01\0\0\0\0".into(),
        [&b"\xff\xfe"[..], &[0xfe, 0xff], &[0xfe; 20]].concat(),
        [&b"\xce\xf5"[..], &[0xfe; 1970]].concat(),
        [&b"\x31\x0a"[..], &[1; 800]].concat(),
    ]
}

/// A resource fork in an AppleDouble file and in a MacBinary one.
fn wrapped_forks() -> [Vec<u8>; 2] {
    let [mut fork, mut double, mut binary] = [(); 3].map(|()| Writer::default());
    fork.u32_be(16).u32_be(20).u32_be(4).u32_be(3).bytes(b"datamap");
    double.u32_be(0x51607).bytes(&[0; 20]).u16_be(1).u32_be(2).u32_be(38).u32_be(23);
    binary.bytes(b"\0\x01A").bytes(&[0; 84]).u32_be(23).bytes(&[0; 37]);
    [double, binary].map(|header| [&header.0[..], &fork.0].concat())
}

/// Script 0 under each method in a flat map, and beside its heap in a directory.
fn maps_and_volumes() -> Vec<Vec<u8>> {
    const SCRIPT: &[u8] = b"\x07\0\x08\0\x01\0\x04\0\x01\0\x08\0\x0c\0a\0\0\0";
    let flat = [0, 1, 2, 18, 32].map(|method| {
        let mut input = Writer::default();
        input.u16(12).u16(0x1000).u32(0).bytes(&[0xff; 6]);
        input.u16(0x1000).u16(22).u16(18).u16(method).bytes(SCRIPT);
        input.0
    });
    let mut input = Writer::default();
    input.u16(21).bytes(&[0x82, 9, 0, 0x91, 15, 0, 0xff, 21, 0]).u16(0).u32(0).u16(0).u32(31);
    input.u8(2).u16(0).u32(18).u32(18).u16(0).bytes(SCRIPT);
    input.u8(17).u16(0).u32(21).u32(21).u16(0).bytes(&[0; 17]).bytes(b"\x13\0a\0");
    flat.into_iter().chain([input.0]).collect()
}
