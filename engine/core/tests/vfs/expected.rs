//! Other people's files, against what other readers made of them.

use super::make::{Tree, data, speaking, text};
use md5::{Digest, Md5};
use serde_json::{Value, json};
use wayfarer_core::ErrorKind;
use wayfarer_core::vfs::keyvalues::Platform;
use wayfarer_core::vfs::{Archive, Depots, File, Gameinfo, MapHeader, Vfs, name};

#[test]
#[cfg_attr(not(test_data), ignore = "needs WAYFARER_TEST_DATA")]
fn every_file_reads_as_other_readers_read_it() {
    let cases: Value =
        serde_json::from_slice(&std::fs::read(data("expected.json")).unwrap()).unwrap();
    let cases = cases.as_object().unwrap();
    assert!(cases.len() >= 49);
    for (path, case) in cases {
        if case["kind"] == "gameinfo" {
            check_gameinfo(path, case);
        } else if case["error"] == "unsupported" {
            let error = Archive::open_path(&data(path)).unwrap_err();
            assert_eq!(error.kind(), ErrorKind::Unsupported, "{error}");
            assert!(error.to_string().starts_with(&*data(path).to_string_lossy()));
        } else {
            check_archive(path, case);
        }
    }
}

fn check_gameinfo(path: &str, case: &Value) {
    let info = Gameinfo::parse(&std::fs::read(data(path)).unwrap(), Platform::Linux).unwrap();
    let lines = info.search_paths.iter().filter(|line| line.enabled);
    let lines: Vec<_> =
        lines.map(|line| [name::display(&line.key), name::display(&line.value)]).collect();
    assert_eq!(json!(lines), case["search_paths"], "{path}");
    assert_eq!(json!(info.app_id), case["steam_app_id"], "{path}");
    assert_eq!(json!(info.additional_content_ids), case["additional_content_ids"], "{path}");
    Vfs::game(&data(path), &speaking("german")).unwrap();
}

fn check_archive(path: &str, case: &Value) {
    let archive = Archive::open_path(&data(path)).unwrap();
    archive.verify_directory().unwrap();
    let entries = case["entries"].as_object().unwrap();
    assert_eq!(archive.members().len(), entries.len(), "{path}");
    for (name, entry) in entries {
        let member = archive.find(name).unwrap_or_else(|| panic!("{path} lacks {name}"));
        assert_eq!(json!(member.size()), entry["size"], "{path}:{name}");
        if let Some(md5) = entry["md5"].as_str() {
            let digest = Md5::digest(member.read().unwrap());
            let digest: String = digest.iter().map(|byte| format!("{byte:02x}")).collect();
            assert_eq!(digest, md5, "{path}:{name}");
            let has_checksum = case["kind"] != "pak" && member.size() > 0;
            assert!(member.verify().unwrap() >= has_checksum, "{path}:{name}");
        } else {
            let error = member.open().unwrap_err().to_string();
            let cause = entry["error"].as_str().unwrap_or(".vpk is missing");
            assert!(error.starts_with(archive.name()) && error.contains(cause), "{error}");
        }
    }
    if case["kind"] == "bsp" {
        let header = MapHeader::read(&File::open(&data(path)).unwrap()).unwrap();
        assert_eq!(json!(header.version), case["version"], "{path}");
        assert_eq!(header.swapped, case["lump_order"] == "swapped", "{path}");
        assert_eq!(
            json!([header.pakfile_offset, header.pakfile_length]),
            case["pakfile"],
            "{path}"
        );
    }
}

#[test]
#[cfg_attr(not(test_data), ignore = "needs WAYFARER_TEST_DATA")]
fn lines_are_the_outer_loop_and_depots_the_inner() {
    let mut layers = speaking("polish");
    layers.search.depots = Depots::read(&data("synthetic/depots/depots.txt")).unwrap();
    let vfs = Vfs::game(&data("synthetic/gameinfo/lantern"), &layers).unwrap();
    for (name, depot, folder) in [
        ("ui/title.txt", "harbor polish", "core"),
        ("ui/help.txt", "meadow", "core"),
        ("ui/menu.txt", "harbor", "core"),
        ("order/path_major.txt", "quarry", "core"),
        ("ui/last.txt", "quarry", "extra"),
    ] {
        assert_eq!(text(&vfs, name), format!("{depot}:{folder}/{name}\n"));
    }
    assert!(!vfs.exists("ui/hidden.txt"));
    assert_eq!(vfs.languages().iter().map(|it| it.name()).collect::<Vec<_>>(), ["polish"]);
}

#[test]
#[cfg_attr(not(test_data), ignore = "needs WAYFARER_TEST_DATA")]
fn verify_notices_one_changed_byte() {
    let tree = Tree::new(&[]);
    for (path, offset, cause) in [
        ("vpk/fall_2025_rewardfx.vpk", 30, "the MD5 stored for the tree"),
        ("vpk/fall_2025_rewardfx.vpk", 9000, "its checksum is"),
        ("vpk/fall_2025_rewardfx.vpk", 9000, "of chunk 32767"),
        ("bsp/rot_main.bsp", 760_000, "its checksum is"),
    ] {
        let mut bytes = std::fs::read(data(path)).unwrap();
        bytes[offset] ^= 1;
        if cause.contains("chunk") {
            // Fix the digest of the whole file, which is compared first.
            let end = |at: usize| u32::from_le_bytes(bytes[at..][..4].try_into().unwrap()) as usize;
            let covered = 28 + end(8) + end(12) + end(16) + 32;
            let digest = Md5::digest(&bytes[..covered]);
            bytes[covered..][..16].copy_from_slice(&digest);
        }
        tree.put(path, bytes);
        let faults = Vfs::archive(Archive::open_path(&tree.path(path)).unwrap())
            .verify(b"", &mut |_, _| {})
            .faults;
        assert!(faults.iter().any(|fault| fault.to_string().contains(cause)), "{faults:?}");
    }
    let mut depot = std::fs::read(data("synthetic/depots/harbor.gcf")).unwrap();
    let at = depot.windows(11).position(|window| window == b"harbor:core").unwrap();
    depot[at] ^= 1;
    let verdict =
        Vfs::archive(super::make::open("d.gcf", depot).unwrap()).verify(b"", &mut |_, _| {});
    assert_eq!((verdict.checksummed, verdict.faults.len()), (3, 1));
}
