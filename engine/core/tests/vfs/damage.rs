//! Damaged and hostile input gets an error that names its container.

use super::make::{self, Files, Tree, open, packed_zip, poke, text};
use md5::{Digest, Md5};
use std::io::Write;
use wayfarer_core::vfs::keyvalues::Platform;
use wayfarer_core::vfs::{Archive, GameLayers, Gameinfo, Vfs, Xarc, write_pak, write_srf};
use wayfarer_core::{Result, hash};

const FILES: Files = &[("a/long.txt", "more than two clusters"), ("b", "x")];

fn samples() -> Vec<(&'static str, Vec<u8>)> {
    vec![
        ("t.pak", make::pak(FILES)),
        ("t.vpk", make::vpk(FILES)),
        ("t.zip", make::zip(FILES)),
        ("t.bsp", make::bsp(FILES)),
        ("t.gcf", make::gcf(&[("a/long.txt", "just two cluster")])),
        ("t.xarc", Xarc::new([("a", b"text".to_vec())]).to_bytes().unwrap()),
        ("t.srf", write_srf([(*b"STR ", 1, "text")]).unwrap()),
        ("deflate.zip", packed_zip(8, &deflate(b"text text"), 9, crc32fast::hash(b"text text"))),
        ("lzma.zip", packed_zip(14, &lzma(b"text text"), 9, crc32fast::hash(b"text text"))),
    ]
}

fn deflate(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::DeflateEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn lzma(mut bytes: &[u8]) -> Vec<u8> {
    let mut alone = Vec::new();
    lzma_rs::lzma_compress(&mut bytes, &mut alone).unwrap();
    // ZIP has the five property bytes of the `.lzma` header, but not its eight of size.
    [&[9, 20, 5, 0], &alone[..5], &alone[13..]].concat()
}

fn read_everything(name: &str, bytes: Vec<u8>) -> Result<()> {
    open(name, bytes)?.members().try_for_each(|member| member.read().map(drop))
}

#[track_caller]
fn assert_refused(name: &str, bytes: Vec<u8>, cause: &str) {
    let error = read_everything(name, bytes).unwrap_err().to_string();
    assert!(error.starts_with(name) && error.contains(cause), "{error}");
}

#[test]
fn an_archive_cut_at_any_byte_is_an_error() {
    for (name, bytes) in samples() {
        read_everything(name, bytes.clone()).unwrap();
        (0..bytes.len()).for_each(|length| assert_refused(name, bytes[..length].into(), ""));
    }
}

#[test]
fn absurd_counts_are_refused() {
    let samples = samples();
    for (sample, offset) in
        [(0, 8), (1, 8), (3, 652), (4, 44), (4, make::GCF_NODES - 44), (5, 4), (6, 8), (6, 16)]
    {
        let (name, mut bytes) = samples[sample].clone();
        poke(&mut bytes, offset, 0xffff_ffc0);
        assert_refused(name, bytes, "truncated");
    }
    let mut zip = make::zip(FILES);
    let count = zip.len() - 12;
    zip[count..][..2].fill(0xfe);
    assert_refused("t.zip", zip, "truncated");
}

#[test]
fn looping_chains_are_refused() {
    for (offset, link, cause) in [
        (make::GCF_NEXT_EXTENT, 0, "chain of extents forms a loop"),
        (make::GCF_NEXT_CLUSTER, 0, "chain of clusters forms a loop"),
        (make::GCF_NEXT_CLUSTER + 4, 0, "chain of clusters forms a loop"),
        (make::GCF_NEXT_CLUSTER, 0xffff, "only the first 8 of its 22 bytes"),
        (make::GCF_NODES + 28 + 16, 2, "folders form a loop"),
    ] {
        let mut depot = make::gcf(FILES);
        poke(&mut depot, offset, link);
        assert_refused("t.gcf", depot, cause);
    }
}

#[test]
fn a_missing_chunk_is_an_error_and_not_a_miss() {
    let tree = Tree::new(&[]);
    tree.put("a_dir.vpk", make::split_vpk(FILES, 12).0);
    tree.put("b.vpk", make::vpk(FILES));
    let vfs = tree.game("", &GameLayers::default());
    let error = tree.short(&vfs.read("a/long.txt").unwrap_err().to_string());
    assert_eq!(error, "a_dir.vpk:a/long.txt: its chunk a_012.vpk is missing");
    assert_eq!(text(&vfs, "b"), "x");
}

#[test]
fn compression_bombs_are_refused() {
    let zeros = vec![0; 1 << 16];
    for (method, packed) in [(8, deflate(&zeros)), (14, lzma(&zeros))] {
        assert_refused("t.zip", packed_zip(method, &packed, 900 << 20, 0), "a compression bomb");
        assert_refused("t.zip", packed_zip(method, &packed, 3 << 30, 0), "past the limit");
    }
    assert_refused("t.zip", packed_zip(8, &deflate(&zeros), 10, 0), "more than its 10 bytes");
    assert_refused("t.zip", packed_zip(14, &lzma(&zeros), 10, 0), "its checksum is");
}

#[test]
fn archives_inside_one_another_cannot_multiply_for_ever() {
    // Every entry of each PAK leads to the same bytes: the PAK of the level below.
    let mut bytes = vec![0; 1 << 20];
    for level in 0..6 {
        let size = bytes.len() as u32;
        let name = |index| format!("{index}.{}", if level == 0 { "bin" } else { "pak" });
        bytes = write_pak(
            (0..50).map(|index| (name(index), if index == 0 { &bytes[..] } else { &[] })),
        )
        .unwrap();
        for entry in (0..50).map(|index| 12 + size as usize + 64 * index) {
            poke(&mut bytes, entry + 56, 12);
            poke(&mut bytes, entry + 60, size);
        }
    }
    let vfs = Vfs::memory("game", [("bomb.pak", bytes)]).unwrap();
    let faults = vfs.verify(b"", &mut |_, _| {}).faults;
    let fault = faults[0].to_string();
    assert!(fault.starts_with("game:bomb.pak:") && fault.contains("compression bomb"), "{fault}");

    let deep = (0..10).fold(Vec::new(), |inner, _| write_pak([("a.pak", inner)]).unwrap());
    let error = Vfs::archive(open("t.pak", deep).unwrap())
        .descend("a.pak/".repeat(9).as_bytes())
        .unwrap_err();
    assert!(error.to_string().contains("archives inside one another"), "{error}");
}

#[test]
#[cfg(unix)]
fn a_loop_of_links_is_named_and_the_rest_is_listed() {
    let tree = Tree::new(&[("g/a/x", "1"), ("elsewhere/y", "2")]);
    for (link, target) in [("g/a/up", ".."), ("g/self", "self"), ("g/fine", "../elsewhere")] {
        std::os::unix::fs::symlink(target, tree.path(link)).unwrap();
    }
    let vfs = Vfs::folder(&tree.path("g"));
    let listing = vfs.files();
    assert_eq!(
        listing.files.iter().map(|it| &it.name[..]).collect::<Vec<_>>(),
        [&b"a/x"[..], b"fine/y", b"self"]
    );
    assert!(
        tree.short(&listing.faults[0].to_string()).starts_with("g/a/up: a loop of symbolic links")
    );
    assert!(
        tree.short(&vfs.read("self").unwrap_err().to_string())
            .starts_with("g/self: Too many levels")
    );
}

#[test]
fn members_with_names_outside_the_archive_are_skipped() {
    let files = [("../x", "1"), ("/x", "2"), ("C:\\y", "3"), ("a/../../z", "4"), ("ok", "5")];
    let archive = open("t.zip", make::zip(&files)).unwrap();
    assert_eq!(archive.warnings().len(), 3);
    let vfs = Vfs::archive(archive);
    assert_eq!(
        vfs.files().files.iter().map(|it| &it.name[..]).collect::<Vec<_>>(),
        [&b"ok"[..], b"x"]
    );
    assert_eq!([text(&vfs, "x"), text(&vfs, "ok")], ["2", "5"]);
}

/// Copies with a few bytes among the first `reach` changed, by a fixed rule.
fn mutants(bytes: &[u8], reach: usize, count: u64) -> impl Iterator<Item = Vec<u8>> {
    (0..count).map(move |round| {
        let mut mutant = bytes.to_vec();
        for change in 0..=round % 4 {
            let random = hash::mix(hash::mix(1, round), change);
            let values = [0, 1, 0xff, b'/', b'"', b'}', b'[', (random >> 48) as u8];
            mutant[random as u32 as usize % reach.min(bytes.len())] =
                values[(random >> 32) as usize % 8];
        }
        mutant
    })
}

/// Whether the archive is valid. Every complaint about it must name it.
fn is_valid(name: &str, archive: Result<Archive>) -> bool {
    let faults = archive
        .map_or_else(|error| vec![error], |it| Vfs::archive(it).verify(b"", &mut |_, _| {}).faults);
    assert!(faults.iter().all(|fault| fault.to_string().starts_with(name)), "{faults:?}");
    faults.is_empty()
}

#[test]
fn mutated_input_never_panics() {
    for (name, bytes) in samples() {
        let refused =
            mutants(&bytes, usize::MAX, 1500).filter(|it| !is_valid(name, open(name, it.clone())));
        assert!(refused.count() > 0, "{name}");
    }
    let info = make::gameinfo("game \"a b\" [!$X360] // note\n x { y z }");
    let refused = mutants(info.as_bytes(), usize::MAX, 3000)
        .filter(|it| Gameinfo::parse(it, Platform::Linux).is_err());
    assert!(refused.count() > 0);
}

#[test]
#[cfg_attr(not(test_data), ignore = "needs WAYFARER_TEST_DATA")]
fn mutated_real_files_never_panic() {
    for name in [
        "vpk/preload.vpk",
        "synthetic/depots/v6_fragmented.gcf",
        "synthetic/depots/v3.gcf",
        "synthetic/depots/tundra.ncf",
    ] {
        let bytes = std::fs::read(make::data(name)).unwrap();
        assert!(
            mutants(&bytes, 1700, 500).filter(|it| !is_valid(name, open(name, it.clone()))).count()
                > 0
        );
    }
}

/// A folder with `a_dir.vpk`, whose 10,000 members each claim 1 MiB of a chunk that is not there.
fn index_of_large_members() -> Tree {
    let names = Vec::from_iter((0..10_000).map(|number| format!("{number}.bin")));
    let files = Vec::from_iter(names.iter().map(|name| (name.as_str(), &b"0123456789"[..])));
    let mut index = make::split_vpk(&files, 0).0;
    // An entry ends with its length and a mark; each member now claims 1 MiB of the chunk.
    let ends = (4..index.len() - 1).filter(|&at| index[at - 4..at + 2] == [9, 0, 0, 0, 0xff, 0xff]);
    for at in Vec::from_iter(ends) {
        poke(&mut index, at - 4, 1 << 20);
    }
    let tree = Tree::new(&[]);
    tree.put("a_dir.vpk", index);
    tree
}

#[test]
fn members_that_overlap_in_a_chunk_file_are_a_bomb() {
    let tree = index_of_large_members();
    tree.put("a_000.vpk", vec![0; 2 << 20]);
    let archive = Archive::open_path(&tree.path("a_dir.vpk")).unwrap();
    let error = archive.find("7.bin").unwrap().read().unwrap_err().to_string();
    assert!(error.contains("a_000.vpk: a compression bomb"), "{error}");
}

#[test]
fn members_that_overlap_in_a_depot_are_a_bomb() {
    const NODES: usize = 201;
    let names = Vec::from_iter((1..NODES).map(|number| format!("{number:03}")));
    let mut depot = make::gcf(&Vec::from_iter(names.iter().map(|name| (name.as_str(), ""))));
    depot.resize(6 << 20, 0);
    (1..NODES).for_each(|node| poke(&mut depot, make::GCF_NODES + 28 * node + 4, 6 << 20));
    // Files that have not been downloaded have no extent, and take no room.
    assert!(open("t.gcf", depot.clone()).is_ok());
    let node_map = make::GCF_NODES + (28 + 4) * NODES + 1 + 4 * names.len() + 8;
    depot[node_map..][..4 * NODES].fill(0);
    assert_refused("t.gcf", depot, "its members overlap");
}

#[test]
fn chunk_hashes_cannot_cover_the_same_bytes_without_end() {
    let record = [0x8000_0000_u32, 0, 1 << 20].map(u32::to_le_bytes).concat();
    let data = vec![0; 1 << 20];
    let hashes = [&record[..], &Md5::digest(&data)].concat().repeat(100);
    let header = [0x55aa_1234, 2, 1, 1 << 20, hashes.len() as u32, 48, 0].map(u32::to_le_bytes);
    let mut vpk = [header.as_flattened(), &[0], &data, &hashes].concat();
    vpk.extend([Md5::digest([0]), Md5::digest(&hashes)].concat());
    vpk.extend(Md5::digest(&vpk));
    let error = open("t.vpk", vpk).unwrap().verify_directory().unwrap_err();
    assert!(error.to_string().contains("its chunk hashes overlap"), "{error}");
}

#[test]
fn a_small_index_of_large_chunks_is_no_bomb() {
    let tree = index_of_large_members();
    let archive = tree.game("", &GameLayers::default()).open_archive("a_dir.vpk").unwrap().unwrap();
    assert_eq!(archive.find("7.bin").unwrap().size() >> 20, 1);
    let mut allowance = wayfarer_core::vfs::Allowance::default();
    assert_eq!(allowance.enter(Ok(archive)).unwrap().members().len(), 10_000);
}
