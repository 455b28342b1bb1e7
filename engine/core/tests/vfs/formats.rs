//! Each format's own rules, and writers against readers.

use super::make::{self, Tree, open, text};
use proptest::prelude::*;
use wayfarer_core::vfs::{
    Archive, File, Format, Srf, Vfs, Xarc, XarcMember, write_pak, write_srf, write_zip,
};

#[test]
fn an_xarc_has_the_layout_that_the_game_reads() {
    let bytes = Xarc::new([("x.xrc", vec![7; 57])]).to_bytes().unwrap();
    assert_eq!(bytes[..26], *b"\x01\0\0\0\x01\0\0\0\x1a\0\0\0x.xrc\0\x39\0\0\0\0\0\0\0");
    assert_eq!(bytes.len(), 83);
    assert_eq!(open("no extension", bytes).unwrap().format(), Format::Xarc);
}

#[test]
fn every_xarc_of_the_probe_game_survives_a_round_trip() {
    let game = Vfs::folder(concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/probe/game").as_ref());
    let mut files = game.files().files;
    files.retain(|found| found.name.ends_with(b".xarc"));
    assert!(files.len() > 10);
    for bytes in files.iter().map(|found| found.open().unwrap().read_all().unwrap()) {
        assert_eq!(Xarc::parse(&bytes).unwrap().to_bytes().unwrap(), bytes);
    }
}

#[test]
fn in_an_xarc_an_exact_name_beats_an_earlier_one_in_another_case() {
    let members = [("Map.xmg", "1"), ("map.xmg", "2"), ("map.xmg", "3")];
    let xarc = Xarc::new(members.map(|(name, text)| (name, text.into())));
    let vfs = Vfs::archive(open("a.xarc", xarc.to_bytes().unwrap()).unwrap());
    assert_eq!(["Map.xmg", "map.xmg", "MAP.XMG"].map(|name| text(&vfs, name)), ["1", "2", "1"]);
    assert_eq!(vfs.files().files.len(), 2);
    assert_eq!(text(&open("a.pak", make::pak(&members)).unwrap().into(), "map.xmg"), "1");
}

#[test]
fn srf_resources_go_by_type_and_id() {
    let one = write_srf([(*b"STR ", -2, "hi")]).unwrap();
    assert_eq!(
        one,
        b"srf1\0\0\0\x22\0\0\0\x14STR \0\0\0\x01\xff\xff\xff\xfe\0\0\0\x20\0\0\0\x02hi"
    );
    let resources = [
        (*b"STR ", 9, "a"),
        (*b"Mb01", 1, "b"),
        (*b"MB01", 1, "c"),
        (*b"STR ", -1, "d"),
        (*b"STR ", 9, "e"),
        (*b"../x", 1, "f"),
    ];
    let file = File::from_bytes("q.srf", write_srf(resources).unwrap());
    let srf = Srf::open(file.clone()).unwrap();
    assert_eq!(srf.ids(*b"STR ").collect::<Vec<_>>(), [9, -1]);
    assert_eq!(srf.read(*b"STR ", 9).unwrap(), b"a");
    assert_eq!(srf.read(*b"str ", 9).unwrap_err().to_string(), "q.srf: no resource str/9");
    let vfs = Vfs::archive(Archive::open(file).unwrap());
    let names = ["STR/-1", "Mb01/1", "MB01/1", "%2E%2E%2Fx/1"];
    assert_eq!(names.map(|name| text(&vfs, name)), ["d", "b", "c", "f"]);
}

#[test]
fn of_an_srf2_only_the_plain_resources_are_read() {
    let words = [0, 40, u32::from_be_bytes(*b"STR "), 2, 1, 52, 1, 1, 2, 52, 9, 1u32];
    let bytes = [b"srf2", words.map(u32::to_be_bytes).as_flattened(), b"x"].concat();
    let archive = open("a.srf", bytes).unwrap();
    assert_eq!(archive.read_member("STR/1").unwrap(), b"x");
    assert!(
        archive
            .read_member("STR/2")
            .unwrap_err()
            .to_string()
            .starts_with("a.srf:STR/2: it is compressed")
    );
}

#[test]
fn a_name_too_long_for_a_pak_is_refused() {
    assert!(write_pak([("n".repeat(55), "")]).is_ok());
    assert!(write_pak([("n".repeat(56), "")]).unwrap_err().to_string().contains("56 bytes"));
}

#[test]
fn a_zip_after_a_program_is_read() {
    let bytes = [b"MZ a program".to_vec(), make::zip(&[("folder/", ""), ("x", "1")])].concat();
    let archive = open("setup.zip", bytes).unwrap();
    assert_eq!((archive.members().len(), archive.read_member("x").unwrap()), (1, b"1".into()));
}

#[test]
fn archives_open_inside_one_another() {
    let (index, chunk) = make::split_vpk(&[("deep.txt", "found")], 3);
    let inner = write_zip([("v/a_dir.vpk", index), ("v/A_003.vpk", chunk)]).unwrap();
    let outer =
        write_pak([("inner.zip", inner), ("maps/m.bsp", make::bsp(&[("x", "map")]))]).unwrap();
    let vfs = Vfs::archive(open("outer.pak", outer).unwrap());
    assert_eq!(text(&vfs.with_map("maps/m.bsp").unwrap(), "x"), "map");
    let (inside, name) = vfs.descend(b"inner.zip/v/a_dir.vpk:deep.txt").unwrap();
    let file = inside.require(name).unwrap();
    assert_eq!(file.name(), "outer.pak:inner.zip:v/a_dir.vpk:deep.txt");
    assert_eq!(file.read_all().unwrap(), b"found");
    let verdict = vfs.verify(b"", &mut |_, _| {});
    assert_eq!((verdict.files, verdict.checksummed, verdict.faults), (6, 4, vec![]));
}

#[test]
fn a_chunk_opened_directly_names_its_index() {
    let tree = Tree::new(&[("a.b_000.vpk", "PACK")]);
    tree.put("a.b.vpk", make::vpk(&[]));
    let error = Archive::open_path(&tree.path("a.b_000.vpk")).unwrap_err().to_string();
    assert_eq!(
        tree.short(&error),
        "a.b_000.vpk: this is one chunk of a VPK; open its index, a.b.vpk"
    );
}

fn bytes() -> impl Strategy<Value = Vec<u8>> {
    prop::collection::vec(any::<u8>(), 0..20)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64,
        rng_seed: prop::test_runner::RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn an_xarc_keeps_everything(
        version: u32,
        members in prop::collection::vec(("[^\\x00]{0,9}", any::<u32>(), bytes()), 0..5),
        gap in bytes(),
        trailing in bytes(),
    ) {
        let member = |(name, flag, data): (String, _, _)| XarcMember { name: name.into(), flag, data };
        let xarc = Xarc { version, members: members.into_iter().map(member).collect(), gap, trailing };
        prop_assert_eq!(Xarc::parse(&xarc.to_bytes().unwrap()).unwrap(), xarc);
    }

    #[test]
    fn the_first_layer_with_a_name_wins(
        layers in prop::collection::vec(prop::collection::vec(("[aAb]/[cCd]{1,2}", bytes()), 0..8), 1..5),
        wanted in "[aAb]/[cCd]{1,2}",
    ) {
        let mount = |(index, files): (usize, &Vec<_>)| {
            let bytes = if index % 2 == 0 { write_pak(files.clone()) } else { write_zip(files.clone()) };
            Vfs::archive(open("layer", bytes.unwrap()).unwrap())
        };
        let vfs = layers.iter().enumerate().map(mount).fold(Vfs::default(), |above, next| above.over(&next));
        let first = layers.iter().flatten().find(|(name, _)| name.eq_ignore_ascii_case(&wanted));
        prop_assert_eq!(vfs.read(&wanted).ok(), first.map(|(_, bytes)| bytes.clone()));
    }

    #[test]
    fn no_name_leads_out_of_the_output_folder(name in "([./\\\\:\\x00 ]|c|nul){0,12}") {
        let path = wayfarer_core::vfs::safe_path(&name);
        prop_assert!(path.components().count() > 0);
        prop_assert!(path.components().all(|part| matches!(part, std::path::Component::Normal(_))));
        prop_assert!(!path.to_string_lossy().contains([':', '\0']));
    }
}
