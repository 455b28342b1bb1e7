//! The ways in which installs differ.

use super::*;
use wayfarer_core::text::CodePage;

fn speaking(game: &str, line: &str) -> Built {
    build(&sources(game, "closeup = true", &format!("script speak {{ say \"{line}\" }}")))
}

/// The player's subtitle, from its left to its right edge and from its top to its bottom.
fn subtitle(play: &mut Play) -> [i32; 4] {
    let silent = play.screen();
    let screen = play.start("speak").screen();
    let changed = |x, y| screen.pixel(x, y) != silent.pixel(x, y);
    let marks =
        Picture::from_fn(640, 480, |x, y| [255 * u8::from(changed(x as i32, y as i32)), 0, 0, 255]);
    play.run("key Escape");
    extent(&marks, RED).unwrap()
}

#[test]
fn the_probe_plays_with_every_name_in_capitals() {
    fn copy(from: &Path, to: &Path) {
        std::fs::create_dir_all(to).unwrap();
        for entry in from.read_dir().unwrap().map(Result::unwrap) {
            let target = to.join(entry.file_name().to_ascii_uppercase());
            match entry.path().is_dir() {
                true => copy(&entry.path(), &target),
                false => _ = std::fs::copy(entry.path(), target).unwrap(),
            }
        }
    }
    let (probe, folder) = (
        Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/probe"),
        tempfile::tempdir().unwrap(),
    );
    copy(&probe.join("game"), folder.path());
    let steps = std::fs::read_to_string(probe.join("play.steps")).unwrap();
    let [plain, capitals] = [&probe.join("game"), folder.path()].map(|game| {
        let mut play = Play::open_folder(game, Settings::default());
        play.0.run(&steps).unwrap();
        (play.run("hash"), play.screen())
    });
    assert_eq!(plain, capitals);
}

#[test]
fn each_code_page_is_read_and_can_be_overridden_in_play() {
    for (page, line) in [
        (1250, "Zażółć gęślą"),
        (1251, "Привет, Эйприл"),
        (1252, "Café à Noël"),
        (1255, "שלום עולם"),
    ] {
        let mut game = speaking(&format!("code_page = {page}"), line);
        game.files.remove("wayfarer.toml");
        let mut play = Play::new_game(&game);
        let misread = CodePage::Windows1252
            .decode(&CodePage::from_number(page).unwrap().encode(line).unwrap());
        assert!(play.start("speak").says(&misread));
        assert!(play.after(&format!("set code_page {page}")).says(line), "{page}");
    }
}

#[test]
fn hebrew_is_set_from_the_right() {
    let game = build(&sources(
        "code_page = 1255",
        "closeup = true\ndialogs.chat.topics = [{ ask = 'כן', end = true }, { ask = 'לא', end = true }]",
        "script speak { say \"ש וווווווווו\" }\nscript chat { dialog chat }",
    ));
    let mut play = Play::new_game(&game);
    let [left, _, right, _] = subtitle(play.after("set code_page 1255"));
    assert!(left > 500 && (626..=631).contains(&right), "{left}, {right}");
    // The first word, one wide letter, is the rightmost: a space lies within 20 pixels of the end.
    let screen = play.start("speak").screen();
    let is_clear = |x| (405..424).all(|y| screen.pixel(x, y)[0] < 90);
    let is_space = |x: i32| (x..x + 5).all(is_clear);
    assert!((right - 20..right - 5).any(is_space) && !(left..left + 25).any(is_space));
    play.after("key Escape").start("chat").run("move 100 433; click 100 433; expect כן choices");
    assert_eq!(play.after("move 624 433; click 624 433").texts(), ["לא"]);
}

#[test]
fn language_ini_gives_the_words_in_the_games_code_page_and_may_be_missing() {
    let mut game = speaking("", "Hello");
    let words = "Read me [first]\r\n-----\r\n[language]\r\n356=Выйти?\r\n358=&Да\r\n353=Сумка\r\n";
    game.add("language.ini", CodePage::Windows1251.encode(words).unwrap());
    let mut play = Play::new_game(&game);
    assert_eq!(play.after("set code_page 1251; move 40 10").texts(), ["Сумка"]);
    assert_eq!(play.after("key F10").texts(), ["Выйти?", "Да", "No"]);
    game.files.remove("language.ini");
    let asked = Play::new_game(&game).after("key F10").texts();
    assert_eq!(asked, ["Are you sure you want to quit this game ?", "Yes", "No"]);
}

#[test]
fn gui_ini_chooses_fonts_except_in_english_and_fonts_may_be_missing() {
    let mut game = speaking("", "IIIIIIII");
    let size = |game: &Built, language: &str, setting: bool| {
        let vfs = Vfs::memory("game", game.files.clone()).unwrap();
        let edition = Edition { language: Some(language.into()), ..Edition::guess(&vfs) };
        let mut settings = Settings::default();
        settings.use_font_settings = setting;
        let mut play =
            Play(Session::new(wayfarer_stark::create(vfs, edition, 1, settings).unwrap()));
        let [left, top, right, bottom] = subtitle(play.after("newGame; frames 3"));
        IVec2::new(right - left, bottom - top)
    };
    let stand_in = size(&game, "de", false);
    game.add("Fonts/FLORNT.ttf", dejavu::sans_mono::regular());
    let usual = size(&game, "de", false);
    assert!(usual.x > 2 * stand_in.x, "{usual}, {stand_in}");

    game.add("GUI.INI", "[TEXT95]\nbigfont=Slurry\nbigheight=38\n");
    assert_eq!(size(&game, "de", false), usual);
    game.add("fonts/slurry.ttf", dejavu::sans_mono::regular());
    let chosen = size(&game, "de", false);
    assert!((chosen - 2 * usual).abs().max_element() <= 6, "{chosen}, {usual}");
    assert_eq!([false, true].map(|setting| size(&game, "en", setting)), [usual, chosen]);
}

#[test]
fn subtitles_grow_by_keys_and_then_cover_the_scene_to_fit() {
    let mut play = Play::new_game(&speaking("", "IIIIIIII"));
    let width = |[left, _, right, _]: [i32; 4]| right - left;
    let usual = width(subtitle(&mut play));
    let doubled = width(subtitle(play.after("key +; key =; key +; key +; key +")));
    assert!((doubled - 2 * usual).abs() <= 3, "{usual}, {doubled}");
    play.run("expect 200 get subtitle_size; key -; expect 175 get subtitle_size");

    let mut play = Play::new_game(&speaking("", &"Many words. ".repeat(16)));
    assert!(subtitle(&mut play)[1] >= 401);
    let [_, top, _, bottom] = subtitle(play.after("set subtitle_size 200"));
    assert!(top < 380 && bottom > 470, "{top}, {bottom}");
}

/// A Windows executable with nothing but bitmap 147: 2x300 green pixels.
fn executable() -> Vec<u8> {
    let mut file = vec![0; 0x1000];
    let mut put = |at: usize, words: &[u32]| {
        let bytes: Vec<_> = words.iter().flat_map(|word| word.to_le_bytes()).collect();
        file[at..at + bytes.len()].copy_from_slice(&bytes);
    };
    put(0, &[0x5a4d]);
    put(0x3c, &[0x40, 0x4550, 0x1_014c, 0, 0, 0, 0x102_00e0, 0x10b]);
    // Sixteen data directories, of which the third gives the resources, and one section.
    put(0xb4, &[16, 0, 0, 0, 0, 0x1000, 0xe00]);
    put(0x138, &[0x7273_722e, 0x63, 0xe00, 0x1000, 0xe00, 0x200]);
    for (level, entry) in [[2, 0x8000_0018], [147, 0x8000_0030], [0x409, 0x48]].iter().enumerate() {
        put(0x20c + 0x18 * level, &[0x1_0000, entry[0], entry[1]]);
    }
    put(0x248, &[0x1060, 1064 + 4 * 300]);
    put(0x260, &[40, 2, 300, 0x8_0001, 0, 0, 0, 0, 0, 0, GREEN]);
    file
}

#[test]
fn a_question_is_backed_by_the_executables_bitmap_or_else_a_plain_colour() {
    let plain = 0x1a_1c39;
    for (name, bytes, colour) in [
        ("readme.txt", executable(), plain),
        ("Game.exe", executable(), GREEN),
        ("game.dll", executable(), GREEN),
        ("game.exe", executable()[..0x280].to_vec(), plain),
    ] {
        let mut game = speaking("", "Hello");
        game.add(name, bytes);
        let [left, _, right, _] =
            Play::new_game(&game).after("key F10").extent(colour).expect(name);
        assert!(left < 280 && right > 360, "{name}");
    }
}

#[test]
fn a_demo_starts_in_its_own_level_and_has_no_credits() {
    let mut game =
        build(&sources("credits = 'film.bik'", "closeup = true", "").with("film.bik", BINK));
    game.edit_tree("45/45.xarc", |level| level.index = 0x4f).unwrap();
    let moved = game.files.into_iter().map(|(path, bytes)| match path.strip_prefix("45/") {
        Some(rest) => (format!("4f/{}", rest.replace("45.xarc", "4f.xarc")), bytes),
        None => (path, bytes),
    });
    let mut play = Play::open(&Built { files: moved.collect() });
    assert_eq!(
        play.after("pointer 60 260; press left").watch(20, |it| it.says("Credits")),
        [true; 20]
    );
    play.0.run("release left\nclick 60 290\nuntil '4f 00' location").unwrap();
}
