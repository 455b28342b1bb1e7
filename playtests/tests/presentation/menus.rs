//! What the menu screens do. How they look is compared in `scummvm.rs`.

use super::controls::game;
use super::*;

const PREVIOUS: &str = "click 430 452";
const NEXT: &str = "click 550 452";

#[test]
fn settings_change_by_box_label_and_slider() {
    let mut play = Play::new_game(&game());
    play.run("key F7; click 130 110; expect false get subtitles; click 104 134; expect false get enable_shadows");
    assert!(play.says("Figures cast shadows.") && !play.says("Detailed films"));
    play.run("pointer 320 360; press left; frames 1; pointer 639 100; wait 2; expect 256 get music_volume");
    assert_eq!(play.voices().len(), 1);
    play.run(
        "pointer 0 100; frames 1; release left; move 400 360; expect ^0 get music_volume; wait 1",
    );
    assert!(play.voices().is_empty());
}

#[test]
fn a_click_within_one_tick_moves_a_slider() {
    let volume = |click: &str| {
        Play::new_game(&game()).after("key F7; move 373 365").after(click).run("get music_volume")
    };
    assert_eq!(volume("press left; release left; frames 1"), volume("click 373 365"));
    assert_ne!(volume("frames 1"), volume("click 373 365"));
}

#[test]
fn the_menus_save_overwrite_and_load() {
    let mut play = Play::new_game(&game());
    play.run("changeKnowledge did i 1; key F2; click 100 100; wait 0.3; changeKnowledge did i 2");
    assert_eq!(play.screens(), []);
    assert!(play.after("key F2; click 100 100").says("Yes"));
    assert!(
        play.after("key Escape; key Escape; key F3; click 300 100").screens() == [ScreenKind::Load]
    );
    play.run("click 100 100; expectvar did 2; key Return; expectvar did 1");
    assert_eq!(play.screens(), []);
}

#[test]
fn slots_are_paged_and_the_main_menu_loads_from_the_same_page_unasked() {
    let mut play = Play::new_game(&game());
    assert!(!play.after("changeKnowledge did i 5; key F2").says("Previous"));
    assert!(!play.after(&format!("{NEXT};").repeat(10)).says("Next"));
    play.after(PREVIOUS).run("click 500 230; wait 0.3; expect ^9 get save_page");
    play.run("changeKnowledge did i 6; load 86; expectvar did 5");
    play.run("key F10; key Return; click 60 320; click 500 230; expectvar did 5");
    assert_eq!(play.screens(), []);
}

#[test]
fn long_lists_of_videos_and_conversations_are_paged() {
    let each = |line: &dyn Fn(u32) -> String| (1..=20).map(line).collect::<String>();
    let place = each(&|n| {
        format!(
            "films.f{n} = {{ file = 'f{n}.bik', name = 'Film {n}' }}
            dialogs.d{n} = {{ title = 'Talk {n}', topics = [{{ ask = 'Line {n}--', end = true }}] }}\n"
        )
    });
    let script = each(&|n| format!("film f{n}; film f1; dialog d{n};"));
    let sources = sources(
        "variables.done = 0",
        &format!("closeup = true\n{place}"),
        &format!("script all {{ {script} done = 1 }}"),
    );
    // The diary tells videos apart by their files.
    let video = |n: usize| [BINK, &vec![0; 4 * n]].concat();
    let sources = (1..=20).fold(sources, |it, n| it.with(&format!("f{n}.bik"), video(n)));
    let mut play = Play::new_game(&build(&sources));
    play.start("all").run("untilvar done 1");
    let listed = |play: &Play, word: &str| -> Vec<u32> {
        play.texts().iter().filter_map(|it| it.strip_prefix(word)?.parse().ok()).collect()
    };
    assert_eq!(listed(play.after("key F6"), "Film "), Vec::from_iter(1..=18));
    assert_eq!(listed(play.after(NEXT), "Film "), [19, 20]);
    assert_eq!(listed(play.after(PREVIOUS), "Film ").len(), 18);
    // A heading of 24 pixels, and rows 20 apart in a box of 355.
    assert_eq!(listed(play.after("key F6; key F4"), "Talk "), Vec::from_iter(1..=16));
    assert_eq!(listed(play.after(NEXT), "Talk "), [17, 18, 19, 20]);
    assert!(play.after("click 130 124").says("Line 18--"));
    assert_eq!(listed(play.after("click 300 452"), "Talk "), [17, 18, 19, 20]);
}

#[test]
fn the_diary_opens_at_the_page_last_read() {
    let pages = "diary = { one.text = 'First', two.text = 'Second' }";
    let script = "on enter { diary one; diary two }";
    let mut play = Play::new_game(&build(&sources(pages, "closeup = true", script)));
    assert!(play.after("key F5").says("First") && !play.says("Previous"));
    assert!(play.after(NEXT).after("click 50 452; key F5").says("Second") && !play.says("Next"));
}

#[test]
fn the_book_of_secrets_opens_once_a_script_has_unlocked_it() {
    let places = "closeup = true\n[places.book]\nlevel = 'extra'\ncloseup = true";
    let game =
        build(&sources("secrets = 'book'", places, "script win { bookOfSecretsOpen; end_game }"));
    let mut play = Play::open(&game);
    assert_eq!(play.after("click 60 230").screens(), [ScreenKind::Main]);
    play.after("newGame; frames 3").start("win").run("frames 3; click 60 230");
    play.run("expect '7c 00' location");
}

#[test]
fn a_button_sounds_under_the_pointer_and_a_new_game_waits_for_its_click() {
    let mut play = Play::open(&game());
    assert_eq!(play.after("pointer 60 290; frames 1").voices().len(), 1);
    assert_eq!(play.after("pointer 600 20; frames 1").voices().len(), 0);
    let click = play.after("move 60 290; wait 1; press left; frames 1").voices().remove(0);
    let in_menu = play.watch(30, |it| !it.screens().is_empty()).iter().filter(|it| **it).count();
    assert_eq!(in_menu as u32, click.sound.duration_ms().div_ceil(33));
}

#[test]
fn keys_and_pad_work_the_menus_without_a_mouse() {
    use ScreenKind::*;
    assert_eq!(Play::open(&game()).after("key Return; wait 1").screens(), []);
    for [up, down, left, right, enter, back] in [
        ["key Up", "key Down", "key Left", "key Right", "key Return", "key Escape"],
        ["pad up", "pad down", "pad left", "pad right", "pad a", "pad b"],
        ["stick 0 -1", "stick 0 1", "stick -1 0", "stick 1 0", "pad a", "pad back"],
    ] {
        let mut play = Play::open(&game());
        let press = |play: &mut Play, keys: &[&str]| {
            keys.iter().for_each(|key| _ = play.run(&format!("{key}; stick 0 0; frames 1")));
            play.screens()
        };
        assert_eq!(press(&mut play, &[down, down, down, down, up, enter]), [Main, Settings]);
        // From the last check box up to the one before, and then down to the first slider.
        play.run("move 130 214");
        press(&mut play, &[up, enter, down, down, left, left, right, enter]);
        play.run("expect false get enable_high_resolution_models; expect 176 get speech_volume");
        assert_eq!(press(&mut play, &[back]), [Main]);

        play.run("move 600 5; newGame; frames 3; key F2");
        assert_eq!(press(&mut play, &[enter, right, down, enter, "wait 0.3"]), []);
        play.run("changeKnowledge did i 1; move 600 5; key F3");
        press(&mut play, &[down, enter, right, enter, "expectvar did 1", "move 600 5"]);
        assert_eq!(press(&mut play, &[down, enter, left, enter, "expectvar did 0"]), []);
        play.run("load 4");
    }
}

#[test]
fn a_slot_shows_the_chapters_title_and_the_scene_without_the_cursor() {
    let place = "closeup = true\nbackdrop = { size = [640, 365], colour = '#00ff00' }";
    let mut play = Play::new_game(&build(&sources("chapters = ['Dawn: A start']", place, "")));
    play.run("move 320 200; key F2; click 300 230; wait 0.3; key F3; move 5 5");
    assert!(play.says("Dawn"));
    let thumbnail = play.screen().cropped(240, 191, 160, 92);
    assert!(thumbnail.pixels().iter().all(|pixel| is_near(*pixel, GREEN)));
}
