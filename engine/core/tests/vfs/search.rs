//! The search order of a game that has a `gameinfo.txt`.

use super::make::{self, Tree, gameinfo, pak, speaking, text, vpk};
use wayfarer_core::vfs::{GameLayers, Language, Vfs};

/// The largest case of the PackBSP article "File search order", in the order that it lists.
const LAYERS: [&str; 25] = [
    "map.bsp",
    "game/eg_spanish",
    "game/eg_spanish/pak01.pak",
    "game/eg_spanish/pak01_dir.vpk",
    "game/eg",
    "game/eg/pak01.pak",
    "game/eg/pak01_dir.vpk",
    "london spanish.gcf:foo",
    "london.gcf:foo",
    "paris spanish.gcf:foo",
    "paris.gcf:foo",
    "berlin spanish.gcf:foo",
    "berlin.gcf:foo",
    "london spanish.gcf:bar",
    "london.gcf:bar",
    "paris spanish.gcf:bar",
    "paris.gcf:bar",
    "berlin spanish.gcf:bar",
    "berlin.gcf:bar",
    "london spanish.gcf:baz",
    "london.gcf:baz",
    "paris spanish.gcf:baz",
    "paris.gcf:baz",
    "berlin spanish.gcf:baz",
    "berlin.gcf:baz",
];

/// Writes all 25 layers. From `first` on they hold `my/example.file`, whose text is their label.
fn write_layers(tree: &Tree, first: usize) {
    let name = |index| if index < first { "my/other.file" } else { "my/example.file" };
    for (index, layer) in LAYERS.into_iter().enumerate() {
        let files = &[(name(index), layer)];
        match layer.rsplit_once('.').map(|(_, ending)| ending) {
            Some("bsp") => tree.put(layer, make::bsp(files)),
            Some("pak") => tree.put(layer, pak(files)),
            Some("vpk") => tree.put(layer, vpk(files)),
            Some("gcf:foo") => {
                let inner = [(index, "foo"), (index + 6, "bar"), (index + 12, "baz")]
                    .map(|(index, folder)| (format!("{folder}/{}", name(index)), LAYERS[index]));
                let files = inner.each_ref().map(|(name, text)| (&**name, *text));
                tree.put(layer.trim_end_matches(":foo"), make::gcf(&files));
            }
            Some(_) => {}
            None => {
                _ = std::fs::remove_file(tree.path(&format!("{layer}/my/example.file")));
                tree.put(&format!("{layer}/{}", name(index)), layer);
            }
        }
    }
}

#[test]
fn removing_the_winner_25_times_shows_the_exact_order() {
    let lines = "Game |gameinfo_path|.
                 Game |all_source_engine_paths|foo
                 Game |all_source_engine_paths|bar
                 Game |all_source_engine_paths|baz";
    let tree = Tree::new(&[("game/eg/gameinfo.txt", &gameinfo(lines))]);
    let mut layers = speaking("spanish");
    for depot in ["london.gcf", "paris.gcf", "berlin.gcf"] {
        layers.search.depots.add(7, &tree.path(depot));
    }
    for first in 0..=LAYERS.len() {
        write_layers(&tree, first);
        let map = wayfarer_core::vfs::Archive::open_path(&tree.path("map.bsp")).unwrap();
        let vfs = tree.game("game/eg/gameinfo.txt", &layers).with_map_archive(map);
        assert_eq!(tree.mounted(&vfs), LAYERS);
        let winner = vfs.open("My\\Example.FILE").unwrap().map(|file| file.read_all().unwrap());
        assert_eq!(winner.as_deref(), LAYERS.get(first).map(|layer| layer.as_bytes()));
        let copies: Vec<_> =
            vfs.which("my/example.file").iter().map(|it| tree.short(&it.layer())).collect();
        assert_eq!(copies, LAYERS[first..]);
    }
}

fn order(tree: &Tree, lines: &str, layers: &GameLayers) -> Vec<String> {
    tree.put("g/GameInfo.txt", gameinfo(lines));
    tree.mounted(&tree.game("g", layers))
}

#[test]
fn every_language_has_its_twin() {
    let tree = Tree::new(&[]);
    Language::ALL.iter().for_each(|it| tree.put(&format!("G_{}/x", it.name()), ""));
    for language in Language::ALL {
        for word in [language.code(), &language.name().to_uppercase()] {
            let twin = format!("G_{}", language.name());
            assert_eq!(order(&tree, "Game |gameinfo_path|.", &speaking(word)), [&twin, "g"]);
        }
    }
    assert_eq!(order(&tree, "Game |gameinfo_path|.", &GameLayers::default()), ["g"]);
    assert_eq!(tree.game("g", &GameLayers::default()).languages(), Language::ALL);
}

#[test]
fn an_archive_that_a_line_names_is_mounted_only_by_that_line() {
    let tree = Tree::new(&[("hl2/loose", "")]);
    for name in ["vo_english", "vo_german", "vo_french", "hl2_lv", "xbox", "xbox_dutch", "B", "a"] {
        tree.put(&format!("hl2/{name}_dir.vpk"), vpk(&[]));
    }
    tree.put("hl2/a_000.vpk", "a chunk");
    tree.put("hl2/z.pak", pak(&[]));
    let lines = "game_lv hl2/hl2_lv.vpk
                 game hl2/xbox.vpk [$X360]
                 game+mod |all_source_engine_paths|HL2/vo_english.vpk
                 game hl2/absent.vpk
                 game |all_source_engine_paths|hl2
                 game ./hl2/../hl2/";
    let scan = ["hl2", "hl2/z.pak", "hl2/a_dir.vpk", "hl2/B_dir.vpk"];
    let mut layers = speaking("de");
    let voices = ["hl2/vo_german_dir.vpk", "hl2/vo_english_dir.vpk"];
    assert_eq!(order(&tree, lines, &layers), [&voices[..], &scan].concat());
    assert_eq!(tree.game("g", &layers).warnings(), [""; 0]);
    (layers.language, layers.search.low_violence) = (None, true);
    assert_eq!(
        order(&tree, lines, &layers),
        [&["hl2/hl2_lv_dir.vpk", voices[1]][..], &scan].concat()
    );
}

#[test]
fn a_wildcard_takes_folders_and_vpks_in_name_order() {
    let folders = ["C", "a", ".git", "Materials"].map(|name| format!("g/custom/{name}/x"));
    let tree = Tree::new(&folders.each_ref().map(|name| (&**name, "")));
    tree.put("g/custom/b.vpk", vpk(&[]));
    tree.put("g/custom/b_000.vpk", "a chunk");
    tree.put("g/custom/broken.vpk", "no magic");
    let order = order(&tree, "game g/custom/*", &speaking("de"));
    assert_eq!(order, ["g/custom/a", "g/custom/b.vpk", "g/custom/C"]);
    let warnings = tree.game("g", &GameLayers::default()).warnings();
    assert!(
        warnings[0].contains("broken.vpk") && warnings[1].contains("Materials"),
        "{warnings:?}"
    );
}

#[test]
fn other_path_ids_have_their_own_lines_and_no_twins() {
    let tree = Tree::new(&[("platform/x", ""), ("platform_german/x", ""), ("g_german/x", "")]);
    let mut layers = speaking("de");
    for (id, expected) in [("PLATFORM", &["platform"][..]), ("mod", &["g"]), ("vgui", &[])] {
        layers.search.path_id = Some(id.into());
        assert_eq!(order(&tree, "game g/*  game g  \"x + Platform\" platform", &layers), expected);
    }
}

#[test]
fn a_bare_path_is_a_folder_and_then_the_depots() {
    let list = r#"Depots { 7 { depot { file a.gcf language { polish voices.gcf } }
                               depot unpacked  depot gone.gcf }
                           8 { depot more.gcf } }"#;
    let tree = Tree::new(&[("g/depots.txt", list), ("core/x", ""), ("g/unpacked/core/x", "")]);
    tree.put("g/a.gcf", make::gcf(&[("core/x", ""), ("core_polish/x", "")]));
    tree.put("g/unpacked/core/p.pak", pak(&[]));
    for depot in ["voices", "a polish", "more"] {
        tree.put(&format!("g/{depot}.gcf"), make::gcf(&[("Core/x", "")]));
    }
    tree.put(
        "g/gameinfo.txt",
        gameinfo("game core").replace("Steam", "AdditionalContentId 8 Steam"),
    );
    let vfs = tree.game("g/gameinfo.txt", &speaking("pl"));
    let depots = [
        "a.gcf:core_polish",
        "voices.gcf:core",
        "a.gcf:core",
        "unpacked/core",
        "unpacked/core/p.pak",
        "more.gcf:core",
    ];
    assert_eq!(tree.mounted(&vfs)[0], "core");
    assert_eq!(tree.mounted(&vfs)[1..], depots.map(|name| format!("g/{name}")));
    assert_eq!(
        tree.short(&vfs.warnings().concat()),
        "g/gone.gcf is skipped: this depot is missing"
    );
}

#[test]
fn apps_are_found_in_a_steam_library() {
    let tree = Tree::new(&[
        (
            "second/steamapps/appmanifest_440.acf",
            r#""AppState" { "installdir" "Team Fortress 2" }"#,
        ),
        ("second/steamapps/common/Team Fortress 2/tf/x", ""),
    ]);
    let second = tree.path("second").to_string_lossy().replace('\\', "\\\\");
    tree.put(
        "first/steamapps/libraryfolders.vdf",
        format!(r#"libraryfolders {{ 1 {{ path "{second}" }} }}"#),
    );
    tree.put("first/any name.gcf", make::gcf(&[("core/x", "")]));
    let lines =
        "game |appid_440|tf  game |AppID_9|x  game |nonsense|x  game |all_source_engine_paths|core";
    let mut layers = GameLayers::default();
    layers.search.depots.set_library(&tree.path("first"));
    let expected = ["second/steamapps/common/Team Fortress 2/tf", "first/any name.gcf:core"];
    assert_eq!(order(&tree, lines, &layers), expected);
    assert_eq!(
        tree.game("g", &layers).warnings(),
        [
            "|AppID_9|x is skipped: the install folder of app 9 is not known",
            "|nonsense|x is skipped: its placeholder is unknown"
        ]
    );
}

#[test]
fn a_damaged_archive_is_an_error_only_when_it_is_named() {
    let tree = Tree::new(&[("g/bad.pak", "PACK"), ("g/gameinfo.txt", &gameinfo("game g"))]);
    assert_eq!(tree.game("g", &GameLayers::default()).warnings().len(), 1);
    assert!(tree.game("g", &GameLayers::default()).with_map("bad.pak").is_err());
    tree.put("g/gameinfo.txt", gameinfo("game g/bad.pak"));
    let error = Vfs::game(&tree.path("g"), &GameLayers::default()).unwrap_err().to_string();
    assert!(tree.short(&error).starts_with("g/bad.pak: truncated: header"), "{error}");
}

#[test]
fn a_gameinfo_inside_a_zip_is_followed_there() {
    let tree = Tree::new(&[]);
    let info = gameinfo("game |gameinfo_path|data  game |gameinfo_path|../../..");
    tree.put(
        "g.zip",
        make::zip(&[("g/gameinfo.txt", &info), ("g/data/x", "1"), ("g/data_german/x", "2")]),
    );
    assert_eq!(text(&tree.game("g.zip", &speaking("fr")), "x"), "1");
    assert_eq!(text(&tree.game("g.zip", &speaking("de")), "x"), "2");
}

#[test]
fn mods_and_translations_go_over_a_gameinfo_that_looks_elsewhere() {
    let layers = ["g/mods/m", "g_german", "g/lang/german", "g/data_german", "g/data"];
    let tree = Tree::new(&[]);
    layers.iter().for_each(|layer| tree.put(&format!("{layer}/x"), ""));
    assert_eq!(order(&tree, "game |gameinfo_path|data", &speaking("de")), layers);
}
