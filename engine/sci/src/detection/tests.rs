//! Small games of our own in each layout.

use super::{Recogniser, identify, releases, titles};
use crate::resource::build::encode;
use crate::resource::build::pack::{self, Resource, stored};
use crate::resource::build::scripts::Script;
use crate::resource::{Kind, Layout};
use wayfarer_core::bytes::Writer;
use wayfarer_core::detection::testing::{self, Contents, contents, examine, found_by, mac_binary};
use wayfarer_core::detection::{Candidate, Folder, md5, table, words};
use wayfarer_core::vfs::Vfs;

const LAYOUTS: [Layout; 6] = {
    use Layout::*;
    [Flat26, Flat28, Flat7, Directory6, Directory5, Directory32]
};

fn resources(layout: Layout, name: &str, scripts: u16) -> Vec<Resource> {
    let mut all: Vec<_> = (1..scripts).map(|it| stored((Kind::Script, it), b"ab")).collect();
    let script = Script::default().instance(name, 0);
    if matches!(layout, Layout::Directory5 | Layout::Directory32) {
        let (script, heap) = script.with_heap();
        all.extend([stored((Kind::Script, 0), &script), stored((Kind::Heap, 0), &heap)]);
    } else {
        all.push(stored((Kind::Script, 0), &script.blocks()));
    }
    all
}

fn pack(layout: Layout, resources: Vec<Resource>) -> Contents {
    pack::game(pack::usual_form(layout), resources)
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
    for layout in LAYOUTS {
        let found = guess(&game(layout, "Torin", 3));
        assert_eq!(found.description(), "Torin's Passage (DOS Demo en)", "{layout:?}");
        assert!(found.notes.is_empty());
        assert_eq!(found.is_playable(), layout != Layout::Directory32);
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
    let with_view =
        [resources(Directory5, "Glory", 100), vec![stored((Kind::View, 1), b"v")]].concat();
    assert_eq!(guess(&pack(Directory5, with_view)).gameid, "qfg3");
    let old = vec![stored((Kind::Script, 0), &Script::default().instance("demo", 0).old_blocks())];
    assert_eq!(guess(&pack(Flat26, old)).gameid, "christmas1988");
}

#[test]
fn other_files_give_platform_language_and_medium() {
    let with = |text: &[u8], beside: &[(&str, &[u8])]| {
        let all =
            [resources(Layout::Flat26, "Own", 1), vec![stored((Kind::Text, 0), text)]].concat();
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
    let script = Script::default().instance("Torin", 0).blocks();
    let with = |method| {
        let bytes = encode::huffman(&script);
        let packed = Resource { id: (Kind::Script, 0), method, size: script.len(), bytes };
        guess(&pack(Layout::Flat26, vec![packed])).gameid
    };
    assert_eq!([with(1), with(2), with(3)], ["torin", "torin", "sci"]);
}

#[test]
fn editions_that_cannot_be_played_say_why() {
    let refusal = |layout, beside| {
        let files = [game(layout, "Own", 1), contents(&[(beside, b"")])].concat();
        guess(&files).refusal.unwrap_or_default()
    };
    assert!(refusal(Layout::Flat26, "bank.001").contains("identifies Amiga editions"));
    assert!(refusal(Layout::Flat28, "7.pat").contains("identifies Macintosh editions"));
    assert!(refusal(Layout::Directory32, "readme").contains("of SCI2 and later"));
    // The first games of SCI2 name their files as the earlier ones do.
    let mut files = game(Layout::Directory32, "GK", 1);
    files[0].0 = "resource.map".into();
    files[1].0 = "resource.000".into();
    assert!(guess(&files).refusal.is_some_and(|it| it.contains("of SCI2 and later")));
}

#[test]
fn an_unlisted_game_is_named_by_its_project_its_folder_or_its_object() {
    let title = |folder: &str, object, project: &str| {
        let project = format!("[Game]\r\nName={project}\r\n");
        let beside = contents(&[("GAME.INI", project.as_bytes())]);
        let vfs = Vfs::memory(folder, [game(Layout::Flat26, object, 1), beside].concat()).unwrap();
        identify(&Folder::new(&vfs), &[]).remove(0).title
    };
    assert_eq!(title("games/isle", "Own", "The \x1bLost Isle"), "The Lost Isle");
    assert_eq!(title("games/lost-isle_2", "Own", "New Game"), "Lost Isle 2");
    assert_eq!(title("games/Isle of the Lost.zip", "Own", ""), "Isle of the Lost");
    assert_eq!(title("isle/DOS", "LostIsle", ""), "Lost Isle");
    assert_eq!(title("game", "Template", ""), "Fanmade SCI Game");
    assert_eq!(title("isle", "KQ4", "Mine"), "King's Quest IV: The Perils of Rosella");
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
    let cut = &whole[1].1[..whole[1].1.len() - 9];
    let truncated = "resource.map: script 0: game:resource.001: truncated: data at byte 0x12";
    assert!(note(&[map, ("resource.001", cut)]).starts_with(truncated));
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
    assert!(table::rows(include_str!("names.tsv")).all(|[_, _, _, _, id, _]| has_title(id)));
}

#[test]
fn damage_never_panics() {
    for layout in LAYOUTS {
        let damaged = testing::mutations(&game(layout, "Torin", 2), 100).collect::<Vec<_>>();
        let lost = damaged.iter().filter(|files| examine(&Recogniser, files).0.is_empty());
        assert!((1..100).contains(&lost.count()));
    }
}
