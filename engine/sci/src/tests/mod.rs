//! Small games of our own in each layout.

mod packing;

use super::map::{HEAP, Id, Layout, SCRIPT, TEXT, VIEW};
use super::{Recogniser, identify, releases, titles};
use wayfarer_core::bytes::Writer;
use wayfarer_core::detection::testing::{self, Contents, contents, examine, found_by, mac_binary};
use wayfarer_core::detection::{Candidate, md5, table, words};

/// A resource's id, its method, its size when unpacked, and its bytes.
type Resource = (Id, u16, usize, Vec<u8>);

fn stored(id: Id, bytes: &[u8]) -> Resource {
    (id, 0, bytes.len(), bytes.into())
}

/// A script 0 of blocks: exports, an object, strings.
fn early_script(name: &str, prefix: &[u8]) -> Vec<u8> {
    let (mut script, base) = (Writer::default(), prefix.len() as u16);
    script.bytes(prefix).u16(7).u16(8).u16(1).u16(base + 12);
    script.u16(1).u16(12).bytes(&[0; 6]).u16(base + 24);
    script.u16(5).u16(5 + name.len() as u16).bytes(name.as_bytes()).u8(0).u16(0);
    script.0
}

fn resources(layout: Layout, name: &str, scripts: u16) -> Vec<Resource> {
    let mut all: Vec<_> = (1..scripts).map(|number| stored((SCRIPT, number), b"ab")).collect();
    if matches!(layout, Layout::Directory5 | Layout::Directory32) {
        let heap = [&[0; 18][..], &[20, 0], name.as_bytes(), &[0]].concat();
        all.extend([
            stored((SCRIPT, 0), &[0, 0, 0, 0, 0, 0, 1, 0, 2, 0]),
            stored((HEAP, 0), &heap),
        ]);
    } else {
        all.push(stored((SCRIPT, 0), &early_script(name, &[])));
    }
    all
}

/// A map and its one volume.
fn pack(layout: Layout, mut resources: Vec<Resource>) -> Contents {
    use Layout::*;
    resources.sort_by_key(|((kind, _), ..)| *kind);
    let (mut volume, mut records) = (Writer::default(), Writer::default());
    let mut directory = Vec::new();
    for ((kind, number), method, size, bytes) in resources {
        let (at, packed) = (volume.0.len() as u32, bytes.len() as u16);
        let id = (u16::from(kind) << 11) | number;
        if directory.last().is_none_or(|(last, _)| *last != kind | 0x80) {
            directory.push((kind | 0x80, records.0.len()));
        }
        match layout {
            Flat26 => records.u16(id).u32((1 << 26) | at),
            Flat28 => records.u16(id).u32((1 << 28) | at),
            Flat7 => records.u8(kind).u16(number).u32((1 << 28) | at),
            Directory6 => records.u16(number).u32((1 << 28) | at),
            Directory5 => records.u16(number).bytes(&(at / 2).to_le_bytes()[..3]),
            Directory32 => records.u16(number).u32(at),
        };
        match layout {
            Flat26 | Flat28 => volume.u16(id).u16(packed + 4).u16(size as u16),
            Flat7 | Directory6 => {
                volume.u8(kind | 0x80).u16(number).u16(packed + 4).u16(size as u16)
            }
            Directory5 => volume.u8(kind | 0x80).u16(number).u16(packed).u16(size as u16),
            Directory32 => volume.u8(kind).u16(number).u32(packed.into()).u32(size as u32),
        };
        volume.u16(method).bytes(&bytes);
        volume.0.resize(volume.0.len().next_multiple_of(2), 0);
    }
    let mut map = Writer::default();
    if matches!(layout, Flat26 | Flat28 | Flat7) {
        // Two terminators, as editors leave them.
        map.bytes(&records.0).bytes(&[0xff; 14]);
    } else {
        directory.push((0xff, records.0.len()));
        let start = 3 * directory.len() + 4;
        directory.iter().for_each(|&(kind, at)| _ = map.u8(kind).u16((start + at) as u16));
        map.u32(0).bytes(&records.0);
    }
    let names = match layout {
        Directory32 => ["RESMAP.001", "RESSCI.001"],
        Directory5 => ["resource.map", "resource.000"],
        _ => ["Resource.Map", "resource.001"],
    };
    contents(&[(names[0], &map.0), (names[1], &volume.0)])
}

fn game(layout: Layout, name: &str, scripts: u16) -> Contents {
    pack(layout, resources(layout, name, scripts))
}

fn guess(files: &Contents) -> Candidate {
    let (mut games, notes) = examine(&Recogniser, files);
    assert!(games.len() == 1 && !games[0].exact && notes.is_empty(), "{games:?} {notes:?}");
    games.remove(0)
}

fn listed(name: &str, bytes: &[u8]) -> String {
    format!("{name}:{}:{}", md5(&bytes[..bytes.len().min(5000)]), bytes.len())
}

fn by_table(table: String, files: &[(&str, &[u8])]) -> Vec<Candidate> {
    let rows = releases::read(table.leak());
    found_by(&contents(files), |folder| identify(folder, &rows))
}

fn editions(games: &[Candidate]) -> Vec<String> {
    games.iter().map(Candidate::edition).collect()
}

#[test]
fn every_layout_gives_the_game_objects_name() {
    for layout in Layout::ALL {
        let found = guess(&game(layout, "Torin", 3));
        assert_eq!(found.description(), "Torin's Passage (DOS Demo en)", "{layout:?}");
        assert!(found.notes.is_empty() && !found.is_playable());
        assert!(found.files.len() == 2 && found.files.iter().all(|it| it.md5.is_some()));
    }
}

#[test]
fn the_era_and_the_number_of_scripts_choose_among_games_of_one_name() {
    use Layout::*;
    for (layout, name, scripts, expected, extra) in [
        (Flat26, "Glory", 100, "qfg1", ""),
        (Directory32, "Glory", 99, "qfg4", "Demo"),
        (Directory5, "Glory", 100, "qfg1vga", ""),
        (Flat26, "SQ3", 20, "astrochicken", ""),
        (Flat26, "SQ3", 21, "sq3", "Demo"),
        (Directory5, "SQ5", 86, "sci-fanmade", ""),
        (Directory5, "SQ5", 209, "sq5", ""),
        (Flat26, "demo", 2, "sci-fanmade", ""),
    ] {
        let found = guess(&game(layout, name, scripts));
        assert_eq!((&*found.gameid, &*found.extra), (expected, extra));
    }
    let with_view = [resources(Directory5, "Glory", 100), vec![stored((VIEW, 1), b"v")]].concat();
    assert_eq!(guess(&pack(Directory5, with_view)).gameid, "qfg3");
    let old = vec![stored((SCRIPT, 0), &early_script("demo", &[9, 0]))];
    assert_eq!(guess(&pack(Flat26, old)).gameid, "christmas1988");
}

#[test]
fn other_files_give_platform_language_and_medium() {
    let with = |text: &[u8], beside: &[(&str, &[u8])]| {
        let all = [resources(Layout::Flat26, "Own", 1), vec![stored((TEXT, 0), text)]].concat();
        guess(&[pack(Layout::Flat26, all), contents(beside)].concat()).edition()
    };
    let settings = ("RESOURCE.CFG", &b"mode = 1\r\n Language = 49\r\n\x1a"[..]);
    assert_eq!(with(b"#1", &[("bank.001", b"")]), "Amiga en");
    assert_eq!(with(b"#1", &[("7.pat", b""), settings]), "Mac de");
    assert_eq!(with(b"Yes#FOui", &[settings]), "DOS fr");
    assert_eq!(with(b"Yes%J", &[("resource.aud", &vec![0; (10 << 20) + 1])]), "DOS CD ja");
}

#[test]
fn a_packed_script_is_read_and_an_unreadable_one_leaves_the_family() {
    let script = early_script("Torin", &[]);
    // A tree of one node, whose right link says that a byte follows.
    let bits = script.iter().map(|byte| format!("1{byte:08b}")).collect::<String>();
    let packed = [vec![1, 0xee, 0, 0x10], packing::high_first(&bits)].concat();
    let with = |method| {
        guess(&pack(Layout::Flat26, vec![((SCRIPT, 0), method, script.len(), packed.clone())]))
            .gameid
    };
    assert_eq!([with(1), with(2), with(3)], ["torin", "torin", "sci"]);
}

#[test]
fn near_misses_say_what_is_wrong() {
    let whole = game(Layout::Flat26, "Own", 2);
    let note = |files: &[(&str, &[u8])]| {
        let (games, notes) = examine(&Recogniser, &contents(files));
        assert!(games.is_empty());
        notes[0].clone()
    };
    let map = ("resource.map", &whole[0].1[..]);
    assert_eq!(note(&[map]), "resource.map needs resource.001, which is missing");
    assert_eq!(note(&[map, ("resource.001", &[7; 99])]), "resource.map does not fit resource.001");
    assert!(note(&[map, ("RESOURCE.P01", b"")]).contains("joined into resource.000"));
    assert!(
        note(&[("resource.map", b"junk"), ("resource.001", &whole[1].1)]).contains("not the map")
    );
}

#[test]
fn a_volume_that_the_map_names_is_missed() {
    let mut files = game(Layout::Flat26, "Own", 2);
    files[0].1[5] = 3 << 2;
    assert_eq!(testing::report(&guess(&files), &files).faults, ["resource.003 is missing"]);
}

#[test]
fn the_rows_with_most_files_win_and_ties_stay() {
    let volume = vec![1; 6000];
    let base = format!("{};{}", listed("resource.map", b"map"), listed("resource.001", &volume));
    let table = format!(
        "kq5\t\t\tpc\ten\t\t{base}\nkq5\t\t\twindows\ten\t\t{base}\n\
         kq5\tOwn title\t\tpc\tru\talso-en,pirated\t{base};0.fon::"
    );
    let (map, volume) = (("RESOURCE.MAP", &b"map"[..]), ("resource.001", &volume[..]));
    assert_eq!(editions(&by_table(table.clone(), &[map, volume])), ["DOS en", "Win en"]);
    let games = by_table(table.clone(), &[map, volume, ("Patches/0.FON", b"any")]);
    assert_eq!((games.len(), games[0].description()), (1, "Own title (DOS ru)".into()));
    assert!(
        games[0].exact && games[0].translations == ["en"] && games[0].notes[0].contains("pirated")
    );

    let games = by_table(table, &[map, ("resource.001", &volume.1[1..])]);
    assert_eq!(
        (&*games[0].gameid, games[0].exact, editions(&games)),
        ("kq5", false, vec!["en".into()])
    );
    assert_eq!(games[0].notes, ["resource.001 differs from that of the listed release"]);
}

#[test]
fn a_resource_fork_is_found_however_it_was_copied() {
    let mut fork = Writer::default();
    fork.u32_be(16).u32_be(20).u32_be(4).u32_be(3).bytes(b"datamap");
    let mut double = Writer::default();
    double.u32_be(0x51607).bytes(&[0; 20]).u16_be(1).u32_be(2).u32_be(38).u32_be(23).bytes(&fork.0);
    let wrapped = mac_binary(b"", &fork.0);
    let table = format!("gk1\t\t\tmacintosh\ten\tresfork\t{}", listed("Data1", b"data"));
    for files in [
        &[("Data1.rsrc", &fork.0[..])][..],
        &[("Data1.rsrc", &double.0)],
        &[("data1.bin", &wrapped)],
        &[("Data1", &wrapped)],
        &[("Data1", b""), ("._Data1", &double.0)],
        &[("Data1", b""), ("__MACOSX/._Data1", &double.0)],
    ] {
        assert_eq!(editions(&by_table(table.clone(), files)), ["Mac en"], "{}", files[0].0);
    }
    assert!(by_table(table, &[("Data1", &fork.0)]).is_empty());
}

#[test]
fn the_tables_agree_with_one_another() {
    assert_eq!(releases::ROWS.len(), 639);
    let has_title = |id: &str| titles().any(|(own, _)| own == id);
    for row in &*releases::ROWS {
        assert!(has_title(row.gameid), "{}", row.gameid);
        assert!(row.platform.is_empty() || words::platform(row.platform) == Ok(row.platform));
        assert!(row.language.is_empty() || words::language(row.language) == Ok(row.language));
        assert!(row.files().any(|it| super::MAPS.contains(&it.name) || it.name == "Data1"));
    }
    assert!(table::rows(include_str!("../names.tsv")).all(|[_, _, _, _, id, _]| has_title(id)));
}

#[test]
fn damage_never_panics() {
    for layout in Layout::ALL {
        let damaged = testing::mutations(&game(layout, "Torin", 2), 100).collect::<Vec<_>>();
        let lost = damaged.iter().filter(|files| examine(&Recogniser, files).0.is_empty());
        assert!((1..100).contains(&lost.count()));
    }
}
