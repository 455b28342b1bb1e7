//! Containers.

#[allow(dead_code, reason = "the tests of the VFS use the rest")]
#[path = "../../engine/core/tests/vfs/make.rs"]
pub mod make;

use crate::target;
use std::io::Write;
use wayfarer_core::Result;
use wayfarer_core::vfs::{Archive, File, Format, Xarc, write_srf};

const FILES: make::Files = &[("a.txt", "the first member"), ("sub/Second.bin", "another one")];

target!(
    xarc,
    [Xarc::new(FILES.iter().map(|&(name, text)| (name, text.into()))).to_bytes().unwrap()],
    |bytes| {
        if let Ok(archive) = Xarc::parse(bytes) {
            let _ = archive.to_bytes();
        }
        members(bytes, Format::Xarc)
    }
);
target!(pak, [make::pak(FILES)], |bytes| members(bytes, Format::Pak));
target!(vpk, [make::vpk(FILES)], |bytes| members(bytes, Format::Vpk));
target!(zip, zips(), |bytes| members(bytes, Format::Zip));
target!(iso, ["plain.iso", "joliet.iso"].map(made_by_tools), |bytes| members(bytes, Format::Iso));
target!(bsp, [make::bsp(FILES)], |bytes| members(bytes, Format::Bsp));
target!(gcf, [make::gcf(FILES)], |bytes| members(bytes, Format::Depot));
target!(srf, [write_srf([(*b"STR ", 1, "one\0"), (*b"Wrds", -2, "two")]).unwrap()], |bytes| {
    members(bytes, Format::Srf)
});

fn members(bytes: &[u8], format: Format) -> Result<()> {
    let archive = Archive::open_as(File::from_bytes("input", bytes.into()), format)?;
    for member in archive.members().take(64).filter(|member| member.size() < 1 << 20) {
        assert!(archive.find(member.name()).is_some(), "a member that is listed is found");
        let _ = (member.read(), member.verify());
    }
    let _ = archive.verify_directory();
    Ok(())
}

fn made_by_tools(name: &str) -> Vec<u8> {
    let all = crate::in_checkout("engine/core/tests/vfs/made-by-tools.zip");
    Archive::open_path(&all).unwrap().read_member(name).unwrap()
}

fn zips() -> Vec<Vec<u8>> {
    let mut zips = vec![make::zip(FILES), deflated_zip()];
    zips.extend(["zip64.zip", "bzip2.zip", "deflate64.zip"].map(made_by_tools));
    // No program at hand writes the methods of DOS, so these start as noise.
    zips.extend((1..=6).map(|method| make::packed_zip(method, &deflated_zip(), 300, 0)));
    zips
}

fn deflated_zip() -> Vec<u8> {
    let text = FILES[0].1.repeat(9);
    let mut packer = flate2::write::DeflateEncoder::new(Vec::new(), Default::default());
    packer.write_all(text.as_bytes()).unwrap();
    make::packed_zip(
        8,
        &packer.finish().unwrap(),
        text.len() as u32,
        crc32fast::hash(text.as_bytes()),
    )
}
