//! Loose folders, and the layers over a game: map, mods and language.

use super::make::{Tree, pak, speaking, text, vpk, zip};
use wayfarer_core::ErrorKind;
use wayfarer_core::vfs::{GameLayers, Vfs, name};

fn names(vfs: &Vfs) -> Vec<String> {
    vfs.files().files.iter().map(|found| name::display(&found.name).into()).collect()
}

#[test]
fn the_order_is_map_mods_language_game() {
    let folders = ["g/mods/a", "g/mods/B", "g_german", "g/lang/german", "g/lang/french", "g"];
    let tree = Tree::new(&[]);
    folders.iter().for_each(|folder| tree.put(&format!("{folder}/x"), folder));
    for pack in ["g/45/00/00.pak", "g/mods/a/1.pak", "g_german.pak", "g/lang/german.pak", "g/z.pak"]
    {
        tree.put(pack, pak(&[("x", pack)]));
    }
    tree.put("g/a.vpk", vpk(&[("x", "g/a.vpk")]));
    tree.put("g/mods/c.zip", zip(&[("Wrapper/x", "g/mods/c.zip")]));
    let game = tree.game("g", &speaking("de"));
    let in_map = game.with_map("45/00/00.pak").unwrap();
    let copies = in_map.which("X").into_iter().map(|it| it.open().unwrap().read_all().unwrap());
    assert_eq!(
        copies.map(|bytes| String::from_utf8(bytes).unwrap()).collect::<Vec<_>>(),
        [
            "g/45/00/00.pak",
            "g/mods/B",
            "g/mods/a",
            "g/mods/a/1.pak",
            "g/mods/c.zip",
            "g_german",
            "g_german.pak",
            "g/lang/german",
            "g/lang/german.pak",
            "g",
            "g/z.pak",
            "g/a.vpk"
        ]
    );
    let handle = in_map.require("x").unwrap();
    assert_eq!(text(&in_map.with_map("45/01/01.pak").unwrap(), "x"), "g/mods/B");
    drop(in_map);
    assert_eq!(handle.read_all().unwrap(), b"g/45/00/00.pak");
    assert_eq!(text(&tree.game("g", &GameLayers::default()), "x"), "g");
    assert_eq!(game.languages().iter().map(|it| it.code()).collect::<Vec<_>>(), ["fr", "de"]);
}

#[test]
fn a_game_in_one_file_has_its_translations_and_mods_inside() {
    let files = [("x", "en"), ("y", "plain"), ("lang/german/x", "de"), ("mods/m/y", "modded")];
    let wrapped = files.map(|(name, text)| (format!("My Game/{name}"), text));
    let mut wrapped: Vec<_> = wrapped.iter().map(|(name, text)| (&**name, *text)).collect();
    wrapped.push(("__MACOSX/._x", ""));
    let tree = Tree::new(&[]);
    for (file, bytes) in
        [("a.pak", pak(&files)), ("b_dir.vpk", vpk(&files)), ("c.zip", zip(&wrapped))]
    {
        tree.put(file, bytes);
        tree.put(&format!("{}_polish/x", &file[..1]), "pl");
        let read = |language, name| text(&tree.game(file, &speaking(language)), name);
        assert_eq!([read("hu", "x"), read("de", "x"), read("pl", "x")], ["en", "de", "pl"]);
        assert_eq!(read("de", "y"), "modded");
        assert_eq!(tree.game(file, &GameLayers::default()).languages().len(), 2);
    }
}

#[test]
fn the_only_folder_of_a_zipped_mod_stays_if_the_game_has_it() {
    let tree = Tree::new(&[("g/45/x", "plain")]);
    tree.put("g/mods/m.zip", zip(&[("45/x", "modded")]));
    assert_eq!(text(&tree.game("g", &speaking("en")), "45/x"), "modded");
}

#[test]
fn a_misplaced_file_of_a_mod_is_pointed_out() {
    let tree = Tree::new(&[
        ("g/45/x.png", "1"),
        ("g/46/x.png", ""),
        ("g/mods/m/46/x.png", ""),
        ("g/mods/m/m/45/x.png", ""),
    ]);
    assert_eq!(
        tree.short(&tree.game("g", &speaking("en")).explain("45/x.png")),
        "wins      game      g/45/x.png (1 bytes)\n\
         note: g/mods/m/m/45/x.png is not it: in its layer that is named m/45/x.png\n"
    );
}

#[test]
#[cfg(target_os = "linux")]
fn folders_that_differ_in_case_merge() {
    let tree = Tree::new(&[
        ("UI/a", "upper"),
        ("ui/A", "mixed"),
        ("ui/a", "lower"),
        ("UI/Bb", "2"),
        ("Ui/BB", "1"),
        ("ui\\c", "3"),
    ]);
    let vfs = Vfs::folder(&tree.path(""));
    assert_eq!(["UI/A", "/ui/./bb", "Ui/c"].map(|name| text(&vfs, name)), ["lower", "1", "3"]);
    assert_eq!(names(&vfs), ["ui/a", "ui/BB", "ui/c"]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_name_that_is_not_utf8_is_found_by_its_bytes() {
    use std::os::unix::ffi::OsStrExt;
    let tree = Tree::new(&[]);
    std::fs::write(tree.path("").join(std::ffi::OsStr::from_bytes(b"Pupp\xe6r")), "x").unwrap();
    assert_eq!(Vfs::folder(&tree.path("")).read(b"pupp\xe6R").unwrap(), b"x");
}

#[test]
fn an_empty_file_is_a_hit_and_a_folder_is_not() {
    let top = Vfs::memory("top", [("a/empty", Vec::new())]).unwrap();
    let vfs = top
        .over(&Vfs::memory("below", [("A/Empty", b"full".into()), ("A/b/c", Vec::new())]).unwrap());
    assert_eq!(text(&vfs, "a/empty"), "");
    assert!(!vfs.exists("a") && vfs.has_folder("A/B"));
    let listed = vfs.list("a").into_iter().map(|entry| (entry.name, entry.is_folder));
    assert_eq!(listed.collect::<Vec<_>>(), [(b"b".into(), true), (b"empty".into(), false)]);
    assert_eq!(names(&vfs.subfolder("a")), ["b/c", "empty"]);
    assert_eq!(vfs.read("a/b").unwrap_err().to_string(), "a/b: no such file");
    assert_eq!(vfs.open("../a/empty").unwrap_err().kind(), ErrorKind::Invalid);
}

#[test]
fn a_new_file_is_seen_after_a_rescan() {
    let tree = Tree::new(&[("a/old", "")]);
    let vfs = Vfs::folder(&tree.path(""));
    assert!(!vfs.exists("a/new"));
    tree.put("a/new", "");
    assert!(vfs.rescanned().exists("a/new"));
}
